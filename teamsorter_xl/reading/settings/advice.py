"""Describe the setting that mends a problem, so that each door can word the advice."""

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
    """A wording is one door's way to tell the organiser to change a setting or to answer."""

    setting: Callable[[Setting, str], str]
    """This function words how to give a setting a value, such as `add --teams 4`.

    An empty value stands for any value.
    """
    choices: Callable[[Question], str]
    """This function returns the text that follows a question, such as its choices."""


def _sheet_instruction(setting: Setting, value: str) -> str:
    """Return the words that say how to change a setting on the Settings or Questions sheet."""
    if setting.role:
        use = IGNORED if value == "none" else setting.role.value.read_as
        return f'choose "{use}" for that column on the Questions sheet'
    where = "" if setting.name in EVERYDAY else f", under {MORE_SETTINGS}"
    return f'set "{setting.label}"{f" to {value}" if value else ""} on the Settings sheet{where}'


def _as_a_flag(setting: Setting, value: str) -> str:
    """Return a setting's flag with a value, or with a placeholder if the value is empty."""
    if isinstance(setting.kind, YesNo):
        return setting.flag
    return f"{setting.flag} {_shell_quote(value) if value else setting.kind.metavar}"


def _shell_quote(value: str) -> str:
    """Return a value as it is typed at a terminal, quoted if a shell would change it."""
    if re.fullmatch(r"[\w.=-]+", value):
        return value
    return shlex.quote(value) if re.search(r'["$`\\!%]', value) else f'"{value}"'


def _choices_with_flags(question: Question) -> str:
    """Return a line for each of a question's choices, with the `--answer` flag that picks it."""
    flags = (
        f"{text}: --answer {_shell_quote(question.flag_value(answer))}"
        for answer, text in question.choices.items()
    )
    other = [f"Or give {question.or_else} after the = sign."] if question.or_else else []
    return "".join(f"\n    {line}" for line in (*flags, *other))


on_the_sheet = Wording(_sheet_instruction, lambda _: "")
at_a_terminal = Wording(
    lambda setting, value: (
        f"add {_as_a_flag(setting, value)}, or {_sheet_instruction(setting, value)}"
    ),
    _choices_with_flags,
)
either_way = Wording(
    lambda setting, value: f"{_sheet_instruction(setting, value)} ({_as_a_flag(setting, value)})",
    _choices_with_flags,
)
"""This wording suits a result sheet or the library, whose reader may be at any door."""


_ON_THE_PAGE = {
    re.compile(r" To have a game planned again, delete its row\."): "",
    re.compile(r"(?<=\S)![A-Z]{1,3}([0-9]+)\b"): r" row \1",
    re.compile(r" on the Settings sheet(?=, under| \(--)"): " in Settings",
    re.compile(r" on the Questions sheet(?= \(--)"): " under How it was read",
    re.compile(r""" \(--[a-z-]+(?: (?:"[^"]*"|'[^']*'|[^ ()]+))?\)"""): "",
}


def for_the_page(text: str) -> str:
    """Return a message in the `either_way` wording, reworded for the web page.

    A workbook stores its warnings in that wording.
    """
    for pattern, words in _ON_THE_PAGE.items():
        text = pattern.sub(words, text)
    return text


@dataclass(frozen=True)
class Advice:
    """A piece of advice names the setting that would mend a problem, and perhaps its value."""

    purpose: str
    """The purpose starts the sentence, as in `To ignore it`."""
    setting: str
    value: str = ""

    def as_sentence(self, wording: Wording = either_way) -> str:
        """Return the advice as a sentence in one door's wording."""
        setting = next(candidate for candidate in settings_of() if candidate.name == self.setting)
        return f"{self.purpose}, {wording.setting(setting, self.value)}."


SAME_SEED = Advice("With the seed that All Solutions shows", "seed")
