"""Doubts as questions, and the answers that are known. They go by header and name, not place."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from teamsorter_xl.core.contacts import without_contacts
from teamsorter_xl.core.names import name_key

THIS_TIME = "this time: "
"""Starts the key of a question whose answer is not remembered once it has been used."""
THEN = " < "
"""What stands between the words of an answer that gives an order."""


@dataclass(frozen=True)
class Question:
    key: str
    """What its answer is kept under, such as `Status: incomplete`."""
    text: str
    choices: Mapping[str, str] = field(hash=False)
    """What each answer is called. While the question is open, reading goes on with the first."""
    place: str = ""
    or_else: str = ""
    """What else may be typed, if anything."""
    stops: bool = True
    """Whether the run waits for the answer."""
    has_default: bool = False
    """Whether something in the file speaks for the first choice, so that Enter may take it."""
    to_order: tuple[str, ...] = ()
    """The words that the answer puts in order, where it is such a question."""

    def flag_value(self, answer: str) -> str:
        return f"{self.key}={answer.replace('=', ' ')}"  # only one may part key and answer

    def chosen_by(self, typed: str) -> str | None:
        """An answer may be given as it is, or by what it is called."""
        for named in (dict(zip(self.choices, self.choices, strict=True)), self.choices):
            for answer, text in named.items():
                if _loosely(typed) == _loosely(text):
                    return answer
        return None


class ColumnReading(NamedTuple):
    """How one column was read."""

    header: str
    read_as: str
    examples: list[str]
    is_used: bool
    is_as_told: bool


class Kept(NamedTuple):
    about: str
    """The header, or the question."""
    answer: str


@dataclass
class Answers:
    columns: dict[str, Kept] = field(default_factory=dict)
    questions: dict[str, Kept] = field(default_factory=dict)

    def read_as(self, header: str) -> str:
        return self.columns.get(key_of(header), Kept("", "")).answer

    def to(self, key: str) -> str:
        return self.questions.get(key_of(key), Kept("", "")).answer

    def update(self, newer: "Answers") -> None:
        self.columns |= newer.columns
        self.questions |= newer.questions


def _loosely(answer: str) -> list[str]:
    return name_key(answer).replace("=", " ").split()


def key_of(text: str) -> str:
    return name_key(" ".join(fit_for_a_key(text).split()))


def fit_for_a_key(text: str) -> str:
    return without_contacts(text).replace("=", " ")


def pairs_in(texts: Iterable[str]) -> dict[str, Kept]:
    """Of `KEY=ANSWER`. One with no `=` has an empty answer."""
    pairs = (text.rpartition("=") if "=" in text else (text, "", "") for text in texts)
    return {key_of(key): Kept(key.strip(), answer.strip()) for key, _, answer in pairs}
