"""Columns under dates: a sign-in sheet of who is here tonight, or else a season's game dates."""

from datetime import date
from typing import NamedTuple

from teamsorter_xl.reading.cells.dates import (
    Written,
    dates_by_order,
    from_serial,
    written_date,
)
from teamsorter_xl.reading.cells.grid import Cell, words_of
from teamsorter_xl.reading.cells.values import means_nothing, number_of, yes_or_no
from teamsorter_xl.reading.columns.table import Column, Table
from teamsorter_xl.reading.findings import Findings
from teamsorter_xl.reading.questions import Kept, Question, key_of

_KEY, _TONIGHT, _SEASON = "columns under dates", "tonight", "season"
_CHOICES = {_TONIGHT: "Who is here tonight", _SEASON: "Who can come to each game of a season"}
_HERE = {"here", "in", "present", "available", "playing", "maybe", "if need be"}
_AWAY = {"away", "out", "absent", "unavailable", "missing", "off"}
_RECENT_DAYS = 35
_USUAL_TURNOUT = 0.7
"""A league's players come to more of their games than this, and a pickup's regulars to fewer."""


class SignIn(NamedTuple):
    column: Column
    is_todays: bool


def is_here(cell: Cell, yes_is_away: bool = False) -> bool | None:
    if (answer := yes_or_no(cell)) is not None:
        return answer != yes_is_away
    if words_of(cell) in _HERE or cell == "?":
        return True
    return False if words_of(cell) in _AWAY else None


def date_over(column: Column) -> Written | None:
    return written_date(from_serial(column.header) or column.header)


def dated_columns(table: Table) -> dict[Column, date]:
    """Where day and month could go either way, as nearest to today."""
    free = (column for column in table.columns if not column.read_as and column.role is None)
    written = {column: own for column in free if (own := date_over(column))}
    if not written:
        return {}
    today = date.today()
    readings = dates_by_order(list(written.values()), today).values()

    def doubt(days: list[date | None]) -> tuple[int, bool, int]:
        known = [day for day in days if day]
        nearest = min((abs((day - today).days) for day in known), default=0)
        return days.count(None), known not in (sorted(known), sorted(known)[::-1]), nearest

    days = min(readings, key=doubt)
    return {column: day for column, day in zip(written, days, strict=True) if day}


def sign_in_column(table: Table, findings: Findings) -> SignIn | None:
    """Today's, or else the latest that has any marks."""
    dated = dated_columns(table)
    marks = {column: table.cells(column) for column in dated}
    days = {column: day for column, day in dated.items() if _are_marks(marks[column])}
    said = [cell for column in marks for cell in marks[column] if not means_nothing(cell)]
    if not days or any(number_of(cell) not in (None, 0, 1) for cell in said):
        return None
    today = date.today()
    chosen = next(
        (column for column in days if days[column] == today), max(days, key=days.__getitem__)
    )
    answers = [is_here(cell) for column in days for cell in marks[column]]
    turnout = 1 - answers.count(False) / len(answers) if False in answers else _share(answers)
    to_come, is_full = sum(day > today for day in days.values()), turnout > _USUAL_TURNOUT
    if len(marks) == 1:
        is_tonight, is_sure = True, True
    elif days[chosen] == today:
        is_opening_day = to_come > 1 and min(days.values()) == today
        is_tonight, is_sure = not (is_opening_day and is_full), to_come < 2
    elif to_come > 1:
        is_tonight, is_sure = False, True
        # So that it is still a season when most of its dates are past.
        findings.answers.questions.setdefault(key_of(_KEY), Kept(_KEY, _SEASON))
    else:
        is_recent = abs((days[chosen] - today).days) <= _RECENT_DAYS
        is_tonight, is_sure = is_recent or not is_full, is_recent

    answer = _TONIGHT if is_tonight else _SEASON
    if not is_sure or findings.answers.to(_KEY):
        choices = {answer: _CHOICES[answer]} | _CHOICES
        text = "What do the columns under dates say?"
        answer = findings.settle(
            Question(_KEY, text, choices, table.header_place(chosen), stops=False)
        )
    return SignIn(chosen, days[chosen] == today) if answer == _TONIGHT else None


def _are_marks(cells: list[Cell]) -> bool:
    said = [cell for cell in cells if not means_nothing(cell)]
    return 2 * sum(is_here(cell) is not None for cell in said) > len(said)


def _share(answers: list[bool | None]) -> float:
    return answers.count(True) / len(answers)
