"""The setting that mends something, as data. Each door has its own words for changing one."""

from collections.abc import Callable
from dataclasses import dataclass

from teamsorter_xl.reading.settings.definitions import Setting, settings_of

Wording = Callable[[Setting, str], str]
"""Says how to give a setting a value, or if that is empty any value: `add --teams 4`."""


def on_the_sheet(setting: Setting, value: str) -> str:
    return f'set "{setting.label}"{f" to {value}" if value else ""} on the Settings sheet'


def as_a_flag(setting: Setting, value: str) -> str:
    is_one_word = value.replace("-", "").replace(".", "").isalnum()
    typed = value if is_one_word else f'"{value}"'
    return f"{setting.flag} {typed if value else setting.kind.metavar}"


def either_way(setting: Setting, value: str) -> str:
    """For a result sheet or the library's messages, whose reader may be at any door."""
    return f"{on_the_sheet(setting, value)} ({as_a_flag(setting, value)})"


@dataclass(frozen=True)
class Advice:
    purpose: str
    """Starts the sentence: `To ignore it`."""
    setting: str
    value: str = ""

    def worded(self, wording: Wording = either_way) -> str:
        setting = next(each for each in settings_of() if each.name == self.setting)
        return f"{self.purpose}, {wording(setting, self.value)}."
