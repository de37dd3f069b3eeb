"""Read the coaches who stand beside their children on a roster, by name or by role."""

import re
from collections import Counter
from typing import NamedTuple

from teamsorter_xl.core.contacts import shareable_name
from teamsorter_xl.core.wording import list_of
from teamsorter_xl.reading.cells.grid import Cell, text_of, words_of
from teamsorter_xl.reading.cells.values import number_of, yes_or_no
from teamsorter_xl.reading.columns.table import Column
from teamsorter_xl.reading.mentions.name_matching import MOST_WORDS_IN_A_NAME, split_names
from teamsorter_xl.reading.roster.roster import Roster

HEAD, ASSISTANT = "coach", "assistant_coach"

_HEAD = re.compile(r"\b(?:head|lead|hc)\b")
_ASSISTANT = re.compile(r"\b(?:assist\w*|asst|ac|co ?coach)\b")
_ROLE = r"(?:(?:head|lead|assistant|asst\.?)(?: coach)?|hc|ac)\b"
_ROLE_BESIDE_A_NAME = re.compile(rf"^{_ROLE}[ :\u2013-]*|[ ,\u2013-]+{_ROLE}$", re.IGNORECASE)
_REMARK = re.compile(r" ?\(.*| [-\u2013] .*")
_JUST_A_ROLE = re.compile(
    r"(?:\b(?:yes|i|id|am|can|will|would|love|like|happy|willing|to|be|a|an|the|as|or|either|head"
    r"|lead|hc|ac|co|asst|assist\w*|coach\w*|child|kid|mom|mum|dad|mother|father|parent)\b ?)+"
)
_NOT_A_NAME = re.compile(
    r"\b(?:i|we|to|or|yes|no|not|dont|if|maybe|unsure|coach(?:ing)?$|assist\w*|parent|manager|mom"
    r"|mum|dad|mother|father|ref|referee|snacks?|volunteer|help\w*|child|kid|any|tbd|tba|unknown"
    r"|pending|unassigned|needed|sponsor)\b"
)
_MOST_LISTED = 60
_ROLES = {HEAD: "Head coach", ASSISTANT: "Assistant coach"}


class Coach(NamedTuple):
    """A head coach or an assistant, whose name may be unknown."""

    field: str
    """This names the field of `LeaguePlayer` to set: `coach` or `assistant_coach`."""
    name: str = ""


def holds_ratings(roster: Roster, column: Column) -> bool:
    """Return whether a column's answers are mostly numbers, and not just 0 and 1.

    A column headed Coach may hold the coach's ratings.
    """
    numbers = [number_of(cell) for cell in roster.answers(column).values()]
    return 2 * numbers.count(None) < len(numbers) and not set(numbers) <= {0, 1, None}


def read_coaches(roster: Roster, column: Column) -> dict[int, Coach]:
    """Return the coach of each player who has one in a column, and note how it was read.

    Different spellings of one coach's name are all given the longest spelling.
    """
    header, answers = words_of(column.header), roster.answers(column)
    readings = {cell: coach_in(cell, header) for cell in answers.values()}
    spellings: dict[str, str] = {}
    for name in sorted((c.name for c in readings.values() if c), key=lambda n: (-len(n), n)):
        spellings.setdefault(person_key(name), name)
    coaches = {}
    for player, cell in answers.items():
        if coach := readings[cell]:
            coaches[player] = coach = coach._replace(name=spellings[person_key(coach.name)])
        roster.copy_as(
            player, column, f"{_ROLES[coach.field]} {coach.name}".strip() if coach else "No"
        )

    roster.findings.notes.append(
        f"{column.label} was read as: {_describe_coaches(coaches, len(answers))}."
    )
    return coaches


def _describe_coaches(coaches: dict[int, Coach], answer_count: int) -> str:
    """Return a phrase that counts the players of each coach, and the answers with no coach.

    An answer may be a private remark, so the answers themselves are never quoted.
    """
    counts = Counter(coach.name or _ROLES[coach.field] for coach in coaches.values())
    parts = [f"{who} ({count:,})" for who, count in sorted(counts.items())]
    others = (
        f"no coach ({answer_count - len(coaches):,}, whose answer is not Head coach or Assistant)"
    )
    return list_of([*parts[:_MOST_LISTED], *[others] * (answer_count > len(coaches))])


def coach_in(cell: Cell, header: str) -> Coach | None:
    """Return the coach that a cell names or volunteers, or None if it gives no coach."""
    words, is_about_coaching = words_of(cell), "coach" in header
    is_assistant_column = _ASSISTANT.search(header) and not _HEAD.search(header)
    field = (
        ASSISTANT
        if (_ASSISTANT.search(words) or is_assistant_column) and not _HEAD.search(words)
        else HEAD
    )
    if (answer := yes_or_no(cell)) is not None:
        return Coach(field) if answer and is_about_coaching else None
    roles = [
        part_words
        for part in re.split("[,;/]", text_of(cell))
        if _JUST_A_ROLE.fullmatch(part_words := words_of(part))
    ]
    if any(re.search("coach|head|assist|asst", role) for role in roles) and not re.match(
        r"no\b", words
    ):
        return Coach(field)
    if _JUST_A_ROLE.fullmatch(words) and is_about_coaching:
        return Coach(field)

    without_role = _ROLE_BESIDE_A_NAME.sub("", text_of(cell))
    name = shareable_name(_REMARK.sub("", without_role))
    is_a_question = re.search(r"\b(?:you|willing|interested|volunteer|coaching|is)\b", header)
    says_coach = without_role != text_of(cell) and "coach" in words
    people = list(map(words_of, split_names(name)))
    are_names = all(
        0 < len(p.split()) <= MOST_WORDS_IN_A_NAME and not _NOT_A_NAME.search(p) for p in people
    )
    if are_names and ((is_about_coaching and not is_a_question) or says_coach):
        return Coach(field, name)
    return Coach(field) if says_coach and not re.search(r"\b(?:not?|if|maybe)\b", words) else None


def person_key(name: str) -> str:
    """Return a key that is the same for one coach's spellings, such as Coach Fox and Fox."""
    return " ".join(sorted(words_of(part).removeprefix("coach ") for part in split_names(name)))
