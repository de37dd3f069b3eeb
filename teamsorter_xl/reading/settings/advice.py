"""The setting that mends something, as data. Each door has its own words for changing one."""

import re
import shlex
from collections.abc import Callable
from dataclasses import dataclass

from teamsorter_xl.reading.columns.roles import IGNORED
from teamsorter_xl.reading.questions import Question
from teamsorter_xl.reading.settings.definitions import EVERYDAY, MORE_SETTINGS, Setting, settings_of
from teamsorter_xl.reading.settings.kinds import YesNo


@dataclass(frozen=True)
class Wording:
    """How one door says what to do."""

    setting: Callable[[Setting, str], str]
    """How to give a setting a value, or if that is empty any value: `add --teams 4`."""
    choices: Callable[[Question], str]
    """What follows a question."""


def _in_a_cell(setting: Setting, value: str) -> str:
    if setting.role:
        use = IGNORED if value == "none" else setting.role.value.read_as
        return f'choose "{use}" for that column on the Questions sheet'
    where = "" if setting.name in EVERYDAY else f", under {MORE_SETTINGS}"
    return f'set "{setting.label}"{f" to {value}" if value else ""} on the Settings sheet{where}'


def _as_a_flag(setting: Setting, value: str) -> str:
    if isinstance(setting.kind, YesNo):
        return setting.flag
    return f"{setting.flag} {_typed(value) if value else setting.kind.metavar}"


def _typed(value: str) -> str:
    """In quotes that a shell leaves alone."""
    if re.fullmatch(r"[\w.=-]+", value):
        return value
    return shlex.quote(value) if re.search(r'["$`\\!%]', value) else f'"{value}"'


def _with_their_flags(question: Question) -> str:
    flags = (
        f"{text}: --answer {_typed(question.flag_value(own))}"
        for own, text in question.choices.items()
    )
    other = [f"Or give {question.or_else} after the = sign."] if question.or_else else []
    return "".join(f"\n    {line}" for line in (*flags, *other))


on_the_sheet = Wording(_in_a_cell, lambda _: "")
at_a_terminal = Wording(
    lambda setting, value: f"add {_as_a_flag(setting, value)}, or {_in_a_cell(setting, value)}",
    _with_their_flags,
)
either_way = Wording(
    lambda setting, value: f"{_in_a_cell(setting, value)} ({_as_a_flag(setting, value)})",
    _with_their_flags,
)
"""For a result sheet or the library's messages, whose reader may be at any door."""


_ON_THE_PAGE = {
    re.compile(r" To have a game planned again, delete its row\."): "",
    re.compile(r"(?<=\S)![A-Z]{1,3}([0-9]+)\b"): r" row \1",
    re.compile(r" on the Settings sheet(?=, under| \(--)"): " in Settings",
    re.compile(r" on the Questions sheet(?= \(--)"): " under How it was read",
    re.compile(r""" \(--[a-z-]+(?: (?:"[^"]*"|'[^']*'|[^ ()]+))?\)"""): "",
}


def for_the_page(text: str) -> str:
    """Rewords what was said `either_way`, since that is how a workbook keeps its warnings."""
    for pattern, words in _ON_THE_PAGE.items():
        text = pattern.sub(words, text)
    return text


@dataclass(frozen=True)
class Advice:
    purpose: str
    """Starts the sentence: `To ignore it`."""
    setting: str
    value: str = ""

    def worded(self, wording: Wording = either_way) -> str:
        setting = next(each for each in settings_of() if each.name == self.setting)
        return f"{self.purpose}, {wording.setting(setting, self.value)}."


SAME_SEED = Advice("With the seed that All Solutions shows", "seed")
