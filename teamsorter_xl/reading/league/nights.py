"""The practice nights that each player cannot make."""

import re
from typing import NamedTuple

from teamsorter_xl.core.wording import counted, listed, quoted
from teamsorter_xl.reading.cells.date_lists import weekdays_in
from teamsorter_xl.reading.cells.dates import WEEKDAYS
from teamsorter_xl.reading.cells.grid import words_of
from teamsorter_xl.reading.cells.values import yes_or_no
from teamsorter_xl.reading.columns.table import Column
from teamsorter_xl.reading.league.calendar_columns import CANNOT, says_something
from teamsorter_xl.reading.roster.roster import Roster
from teamsorter_xl.reading.settings.advice import Advice

_NOT_THESE = re.compile(r"^(?:no|not|cannot|cant|never)\b|\b(?:but|except)\b(?! only)")
_JUST_THESE = re.compile(r"\bonly\b|^(?:all|any|every)\w* .*\b(?:but|except)\b")


class Nights(NamedTuple):
    names: list[str]
    barred: dict[int, list[str]]


def read_nights(roster: Roster, columns: list[Column], listed_nights: tuple[str, ...]) -> Nights:
    findings, table = roster.findings, roster.table
    answers: list[tuple[int, set[int], bool]] = []  # the player, the days, and whether they can
    unread = []
    for column in columns:
        means_can = not CANNOT.search(words_of(column.header))
        for player, cell in roster.answers(column).items():
            days, words = weekdays_in(cell), words_of(cell)
            can = not _NOT_THESE.search(words) if means_can else bool(_JUST_THESE.search(words))
            if days:
                answers.append((player, days, can))
            elif says_something(cell) or yes_or_no(cell) is (not means_can):
                unread.append(table.place(table.rows[player], column))
            start = "" if can == means_can else "Only " if can else "Not "
            roster.copy_as(player, column, start + ", ".join(_names(days)) if days else None)
        verb = "can" if means_can else "cannot"
        findings.notes.append(f"{column.label} was read as the nights when a player {verb} come.")
    if unread:
        findings.not_applied(
            f"the nights of {counted(len(unread), 'player')} were not read",
            f"No weekday was found in {listed(unread, most=12)}, so any night may be given. "
            "Type days such as Mon, Thu.",
        )

    days = {day for _, own, _ in answers for day in own}
    if listed_nights:
        days = weekdays_in(", ".join(listed_nights))
        if not days:
            typed = quoted(", ".join(listed_nights))
            findings.problem("", f"Practice nights cannot be {typed}. Type days such as Mon, Thu.")
    barred: dict[int, set[int]] = {}
    for player, own, can in answers:
        barred.setdefault(player, set()).update(days - own if can else days & own)
    for player in (player for player, own in barred.items() if own == days):
        cause = f"{roster.names[player]} can make none of the nights: {listed(_names(days))}."
        others = Advice("To offer other nights", "nights")
        roster.complain(player, columns[0], cause, others)
    if days:
        findings.notes.append(f"The practice nights are {listed(_names(days))}.")
    return Nights(_names(days), {player: _names(own) for player, own in barred.items() if own})


def _names(days: set[int]) -> list[str]:
    return [WEEKDAYS[day].capitalize() for day in sorted(days)]
