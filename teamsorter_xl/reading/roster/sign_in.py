"""Read columns under dates as a sign-in sheet for tonight, or as a season's game dates."""

from datetime import date
from typing import NamedTuple

from teamsorter_xl.reading.cells.dates import WrittenDate, dates_by_order, from_serial, written_date
from teamsorter_xl.reading.cells.grid import Cell
from teamsorter_xl.reading.cells.values import NO, mark_of, means_nothing, number_of, yes_or_no
from teamsorter_xl.reading.columns.table import Column, Table
from teamsorter_xl.reading.findings import Findings
from teamsorter_xl.reading.questions import Question, StoredAnswer, key_of

_KEY, _TONIGHT, _SEASON = "columns under dates", "tonight", "season"


class SignIn(NamedTuple):
    """The dated column that says who is here, and whether its date is today."""

    column: Column
    is_todays: bool


def is_here(cell: Cell, yes_is_away: bool = False) -> bool | None:
    """Return whether a mark says that somebody may come, or None if it is blank or unclear.

    A maybe or a `?` counts as coming. With `yes_is_away`, yes and no are reversed.
    """
    if (answer := yes_or_no(cell)) is not None:
        return answer != yes_is_away
    if cell == "?":
        return True
    return None if means_nothing(cell) or mark_of(cell) is None else mark_of(cell) != NO


def header_date(column: Column) -> WrittenDate | None:
    """Return the date that heads a column, or None if its header is not a date."""
    return column.date or written_date(from_serial(column.header) or column.header)


def dated_columns(table: Table) -> dict[Column, date]:
    """Return the date of each column that is headed by one and has no other role.

    If day and month could go either way, the reading that is valid, in order and nearest to today
    is taken.
    """
    free = (column for column in table.columns if not column.read_as and column.role is None)
    written = {column: day for column in free if (day := header_date(column))}
    if not written:
        return {}
    today = date.today()
    readings = dates_by_order(list(written.values()), today).values()

    def implausibility(days: list[date | None]) -> tuple[int, bool, int]:
        """Return a sort key that is lower for dates that are valid, in order and near today."""
        known = [day for day in days if day]
        nearest = min((abs((day - today).days) for day in known), default=0)
        return days.count(None), known not in (sorted(known), sorted(known)[::-1]), nearest

    days = min(readings, key=implausibility)
    return {column: day for column, day in zip(written, days, strict=True) if day}


def sign_in_column(table: Table, findings: Findings) -> SignIn | None:
    """Return the dated column that says who is here: today's, or the latest with any marks.

    None is returned if there is no such column, or if the dates are those of a season's games. The
    organiser is asked where that is unclear, and several future dates are remembered as a season.
    """
    dated, today = dated_columns(table), date.today()
    filled = {c: [cell for cell in table.cells(c) if not means_nothing(cell)] for c in dated}
    days = {column: day for column, day in dated.items() if _are_marks(filled[column])}
    if not days or any(number_of(cell) not in (None, 0, 1) for c in filled for cell in filled[c]):
        return None
    chosen = max(days, key=lambda column: (days[column] == today, days[column]))
    is_todays, is_ahead = days[chosen] == today, sum(day > today for day in days.values()) > 1
    if is_ahead and not is_todays:
        # This is remembered, so that it is still a season when most of its dates are past.
        findings.answers.questions.setdefault(key_of(_KEY), StoredAnswer(_KEY, _SEASON))
    if findings.answers.answer_to(_KEY) or (len(dated) > 1 and (is_ahead or not is_todays)):
        choices = {
            _TONIGHT: f"Who is here tonight: only those marked under {chosen.label} play",
            _SEASON: "Who can come to each game of a season: everyone plays",
        }
        choices = dict(reversed(choices.items())) if is_ahead else choices
        text = "What do the columns under dates say?"
        if findings.settle(Question(_KEY, text, choices, table.header_place(chosen))) == _SEASON:
            return None
    return SignIn(chosen, is_todays)


def _are_marks(cells: list[Cell]) -> bool:
    """Return whether most of these cells are marks that say whether somebody is coming."""
    return 2 * sum(is_here(cell) is not None for cell in cells) > len(cells)
