"""Coaches, as the roster has them beside their children: by name, or as head or assistant."""

import re
from collections import Counter
from typing import NamedTuple

from teamsorter_xl.core.contacts import shareable_name
from teamsorter_xl.core.wording import listed, quoted
from teamsorter_xl.reading.cells.grid import Cell, text_of, words_of
from teamsorter_xl.reading.cells.values import number_of, yes_or_no
from teamsorter_xl.reading.columns.table import Column
from teamsorter_xl.reading.roster.roster import Roster

HEAD, ASSISTANT = "coach", "assistant_coach"

_HEAD = re.compile(r"\b(?:head|lead|hc)\b")
_ASSISTANT = re.compile(r"\b(?:assist\w*|asst|ac|co ?coach)\b")
_ROLE = r"(?:(?:head|lead|assistant|asst\.?)(?: coach)?|hc|ac)\b"
_ROLE_BESIDE_A_NAME = re.compile(rf"^{_ROLE}[ :\u2013-]*|[ ,(\u2013-]+{_ROLE}\)?$", re.IGNORECASE)
_NOT_A_NAME = re.compile(
    r"\b(?:i|we|to|or|and|yes|coach(?:ing)?$|assist\w*|parent|manager|mom|mum|ref|referee|snacks?"
    r"|volunteer|help\w*|child|kid|any|tbd|tba|unassigned|needed|sponsor)\b"
)
_HEDGE = re.compile(r"\b(?:not|no|dont|cant|cannot|wont|if|maybe|unless|possibly|perhaps|unsure)\b")
_MOST_WORDS_IN_A_NAME = 4


class Coach(NamedTuple):
    field: str
    """Of `LeaguePlayer`."""
    name: str = ""


def holds_ratings(roster: Roster, column: Column) -> bool:
    """As a column headed Coach may."""
    numbers = [number_of(cell) for cell in roster.answers(column).values()]
    return 2 * numbers.count(None) < len(numbers) and not set(numbers) <= {0, 1, None}


def read_coaches(roster: Roster, column: Column) -> dict[int, Coach]:
    header, said = words_of(column.header), roster.answers(column)
    readings = {cell: _coach_in(cell, header) for cell in said.values()}
    spellings: dict[str, str] = {}
    for name in sorted((c.name for c in readings.values() if c), key=lambda n: (-len(n), n)):
        spellings.setdefault(_person(name), name)
    coaches = {}
    for player, cell in said.items():
        if coach := readings[cell]:
            coaches[player] = coach = coach._replace(name=spellings[_person(coach.name)])
        role = coach and ("Head coach" if coach.field == HEAD else "Assistant coach")
        roster.copy_as(player, column, f"{role} {coach.name}".strip() if coach else "No")

    def reading(cell: Cell) -> str:
        coach = readings[cell]
        return "no coach" if not coach else "head coach" if coach.field == HEAD else "assistant"

    if words := Counter(c for c in said.values() if not ((own := readings[c]) and own.name)):
        shown = (f"{quoted(text_of(c))} as {reading(c)} ({n:,})" for c, n in words.most_common())
        roster.findings.notes.append(f"{column.label} was read: {listed(shown, most=12)}.")
    return coaches


def _coach_in(cell: Cell, header: str) -> Coach | None:
    words, answer = words_of(cell), yes_or_no(cell)
    is_about_coaching = "coach" in header
    is_assistant = _ASSISTANT.search(words) or (
        _ASSISTANT.search(header) and not _HEAD.search(header)
    )
    field = ASSISTANT if is_assistant and not _HEAD.search(words) else HEAD
    if answer is False or _HEDGE.search(words):
        return None
    name = shareable_name(_ROLE_BESIDE_A_NAME.sub("", text_of(cell)))
    has_a_role = name != shareable_name(text_of(cell))
    is_a_question = re.search(r"\b(?:you|willing|interested|volunteer|coaching|is)\b", header)
    may_be_named = (is_about_coaching and not is_a_question) or (has_a_role and "coach" in words)
    is_wordy = len(name.split()) > _MOST_WORDS_IN_A_NAME or _NOT_A_NAME.search(words_of(name))
    if may_be_named and words_of(name) and answer is None and not is_wordy:
        return Coach(field, name)
    says_yes = is_about_coaching and (answer or words.startswith("yes"))
    says_coach = "coach" in words or not words_of(name) or words in ("assist", "assisting")
    return Coach(field) if says_yes or says_coach else None


def _person(name: str) -> str:
    """Coach Fox is Fox."""
    return words_of(name).removeprefix("coach ")
