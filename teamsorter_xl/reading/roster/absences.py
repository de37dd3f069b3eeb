"""Who is on the roster but not playing: by a status, or by a mark for this week."""

import re
from collections.abc import Iterator

from teamsorter_xl.core.contacts import without_contacts
from teamsorter_xl.core.wording import listed, quoted
from teamsorter_xl.reading.cells.date_lists import stretches_in, weekdays_in
from teamsorter_xl.reading.cells.grid import Cell, text_of, words_of
from teamsorter_xl.reading.cells.values import (
    CROSS_IN_DOUBT,
    crosses_as_no,
    crosses_in_doubt,
    means_nothing,
    yes_or_no,
)
from teamsorter_xl.reading.columns.roles import Role, role_of
from teamsorter_xl.reading.columns.table import Column
from teamsorter_xl.reading.roster.roster import Roster
from teamsorter_xl.reading.settings.definitions import SeasonSettings

# At the start, since "Confirmed (was waitlisted)" is playing.
_NOT_PLAYING = re.compile(
    r"(?:(?:on|on the|order|registration|fully) )?"
    r"(?:cancell?ed|inactive|wait ?list(?:ed)?|waiting(?: list)?$|withdrawn|withdrew|refunded|quit"
    r"|dropped|declined|absent|away|out|injured|removed|unavailable|unregistered"
    r"|not (?:playing|active|attending|coming|registered|available))\b"
)
_FOR_NOW = re.compile(r"\b(?:today|tonight|this week)$")
"""Who is away for one evening says nothing of a season."""


def absences(roster: Roster) -> dict[int, str]:
    """The reason for each row that is left out."""
    reasons: dict[int, str] = {}
    lasting_only = isinstance(roster.settings, SeasonSettings)
    for role in (Role.STATUS, Role.ABSENT, Role.PLAYING):
        for column in roster.claim(role, "who is playing"):
            is_for_now = lasting_only and _FOR_NOW.search(words_of(column.header))
            if is_for_now or _lists_days(roster, column):
                del roster.uses[column]
                continue
            cells = crosses_as_no(roster.read(column))
            out = set(
                _by_status(roster, column, cells)
                if role is Role.STATUS
                else _by_mark(roster, column, cells, role)
            )
            for player in sorted(out):
                shown = _NOT_PLAYING.match(words_of(cells[player]))
                why = shown[0] if shown else without_contacts(text_of(cells[player])) or "blank"
                if shown and shown[0] != words_of(cells[player]):
                    roster.copy_as(player, column, why)
                reasons[roster.table.rows[player]] = f"{column.label}: {why}"
    return dict(sorted(reasons.items()))


def _lists_days(roster: Roster, column: Column) -> bool:
    """Under Away may stand the dates or the nights, which leave nobody out."""
    said = [cell for cell in roster.table.cells(column) if not means_nothing(cell)]
    listing = (c for c in said if yes_or_no(c) is None and not _NOT_PLAYING.match(words_of(c)))
    return 2 * sum(bool(stretches_in(cell) or weekdays_in(cell)) for cell in listing) > len(said)


def _by_status(roster: Roster, column: Column, cells: list[Cell]) -> Iterator[int]:
    playing: dict[str, None] = {}
    for player, cell in enumerate(cells):
        if _NOT_PLAYING.match(words_of(cell)) or yes_or_no(cell) is False:
            yield player
        elif cell is not None:
            playing[quoted(text_of(cell))] = None
    if playing:
        roster.findings.notes.append(
            f"{column.label} was read as playing: {listed(playing, most=12)}."
        )


def _by_mark(roster: Roster, column: Column, cells: list[Cell], role: Role) -> Iterator[int]:
    def is_in(cell: Cell) -> bool | None:
        if (answer := yes_or_no(cell)) is not None:
            return answer is (role is Role.PLAYING)
        if _NOT_PLAYING.match(words_of(cell)):
            return False
        return True if role_of(cell) is Role.PLAYING else None

    answers = list(map(is_in, cells))
    for player in crosses_in_doubt(cells, yes_is_rare=role is Role.ABSENT):
        roster.complain(player, column, CROSS_IN_DOUBT)
    # Where the only marks say who is coming, the unmarked are not.
    blank_plays = role is Role.ABSENT or False in answers
    if role is Role.PLAYING and blank_plays and None in cells:
        roster.findings.warn(f"A blank under {column.label} was read as playing.")
    for player, (cell, answer) in enumerate(zip(cells, answers, strict=True)):
        if answer is None and not means_nothing(cell):
            said = f"{column.label} cannot be {quoted(text_of(cell))}."
            roster.complain(player, column, f"{said} Type yes or no.")
        elif not (blank_plays if answer is None else answer):
            yield player
