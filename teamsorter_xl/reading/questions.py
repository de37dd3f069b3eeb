"""Define the questions that reading asks, and the answers that are remembered.

Answers are keyed by headers and names, never by position, so they survive edits to a sheet.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from teamsorter_xl.core.contacts import without_contacts
from teamsorter_xl.core.names import name_key

THIS_TIME = "this time: "
"""If a question's key starts with this, its answer is forgotten once it has been used."""
THEN = " < "
"""This separates the words of an answer that gives an order."""


@dataclass(frozen=True)
class Question:
    """Something unclear in the organiser's file, which they are asked to settle."""

    key: str
    """The answer is stored under this key, such as `Status: incomplete`."""
    text: str
    choices: Mapping[str, str] = field(hash=False)
    """Each answer is mapped to its label. Until one is chosen, reading uses the first."""
    place: str = ""
    or_else: str = ""
    """This describes what may be typed besides the choices, if anything."""
    stops: bool = True
    """This says whether the run waits for the answer."""
    has_default: bool = False
    """This is true if something in the file supports the first choice, so Enter may take it."""
    to_order: tuple[str, ...] = ()
    """If the question asks for an order, these are the words to put in order."""

    def flag_value(self, answer: str) -> str:
        """Return the `KEY=ANSWER` text that gives this answer through the `--answer` flag."""
        return f"{self.key}={answer.replace('=', ' ')}"  # only one = may separate them

    def match_choice(self, typed: str) -> str | None:
        """Return the choice whose value or label was typed, or None if there is no such choice."""
        for spellings in (dict(zip(self.choices, self.choices, strict=True)), self.choices):
            for answer, text in spellings.items():
                if _answer_words(typed) == _answer_words(text):
                    return answer
        return None


class ColumnReading(NamedTuple):
    """How one column was understood, for showing to the organiser."""

    header: str
    read_as: str
    examples: list[str]
    is_used: bool
    is_as_told: bool
    """This is true if the organiser chose the column's use, and false if it was detected."""


class StoredAnswer(NamedTuple):
    """What the organiser said about one column or question."""

    about: str
    """This is the column's header, or the question."""
    answer: str


@dataclass
class Answers:
    """The organiser's choices of how to read columns, and their answers to questions."""

    columns: dict[str, StoredAnswer] = field(default_factory=dict)
    questions: dict[str, StoredAnswer] = field(default_factory=dict)

    def read_as(self, header: str) -> str:
        """Return the use that the organiser chose for a column, or an empty string if none."""
        return self.columns.get(key_of(header), StoredAnswer("", "")).answer

    def answer_to(self, key: str) -> str:
        """Return the stored answer to the question with this key, or an empty string if none."""
        return self.questions.get(key_of(key), StoredAnswer("", "")).answer

    def update(self, newer: "Answers") -> None:
        """Add newer answers, which replace any that are stored under the same keys."""
        self.columns |= newer.columns
        self.questions |= newer.questions


def _answer_words(answer: str) -> list[str]:
    """Return an answer's words in a form that ignores case, spacing and `=` signs."""
    return name_key(answer).replace("=", " ").split()


def key_of(text: str) -> str:
    """Return the normalised key under which the answer about a header or question is stored."""
    return name_key(" ".join(clean_key_text(text).split()))


def clean_key_text(text: str) -> str:
    """Return a text without contact details or `=` signs, so that it can be part of a key."""
    return without_contacts(text).replace("=", " ")


def parse_answers(texts: Iterable[str]) -> dict[str, StoredAnswer]:
    """Return the answers in texts of the form `KEY=ANSWER`, by normalised key.

    A text with no `=` has an empty answer.
    """
    pairs = (text.rpartition("=") if "=" in text else (text, "", "") for text in texts)
    return {key_of(key): StoredAnswer(key.strip(), answer.strip()) for key, _, answer in pairs}
