"""Read a form's answers, where one cell lists all the dates that a player ticked."""

import re
from dataclasses import dataclass, field, replace

from teamsorter_xl.reading.cells.date_lists import date_items, in_season_order
from teamsorter_xl.reading.cells.dates import WrittenDate, written_date
from teamsorter_xl.reading.cells.grid import Cell, Grid, Row, text_of, words_of
from teamsorter_xl.reading.cells.values import means_nothing
from teamsorter_xl.reading.columns.headers import header_says, is_name_header, question_in
from teamsorter_xl.reading.columns.table import Column, Table

_ROWS_SAMPLED = 30
_EVERY_DATE = re.compile(
    r"(?:all|any|every)(?: of)?(?: the)?(?: dates?| days?| weeks?| them| above)?"
)
_TIMESTAMP = re.compile(r"time ?stamp|submitted|submission|completion|start time|created|birth|dob")


@dataclass(frozen=True)
class ExpandedGrid(Grid):
    """A grid with a column of marks added on the right for each date.

    The new columns replace those that held lists of dates, or a usual week.
    """

    slots: dict[int, WrittenDate] = field(default_factory=dict)
    sources: dict[int, int] = field(default_factory=dict)
    """This maps each added column to the original column that it came from."""
    stray: list[tuple[str, str]] = field(default_factory=list)
    """The address and text of each item that should have been a date, but is not."""

    def place(self, row: int, column: int) -> str:
        """Return a cell's address. An added column gives that of the column it came from."""
        return super().place(row, self.sources.get(column, column))


class DatesAwayError(Exception):
    """This is raised when a form lists the dates that players cannot come.

    The season's other dates are then unknown.
    """

    def __init__(
        self, dates_away: ExpandedGrid, header_row: int, *, has_only_names_and_dates: bool
    ) -> None:
        super().__init__()
        self.dates_away, self.header_row = dates_away, header_row
        self.has_only_names_and_dates = has_only_names_and_dates
        """If the form has other columns too, it is probably a league's roster."""


def expand_date_lists(table: Table) -> ExpandedGrid | None:
    """Return the table's grid with a column of ticks for each listed date, or None if no lists.

    `DatesAwayError` is raised if the lists are of the dates that players cannot come.
    """
    grid, list_columns = table.grid, _date_list_columns(table)
    if not list_columns:
        return None
    ticked: dict[WrittenDate, set[int]] = {}
    fullest: dict[WrittenDate, tuple[WrittenDate, int]] = {}
    stray, always_free = [], set()
    cells = (cell for column in list_columns for cell in set(table.cells(column)))
    known = {day for cell in cells for item in date_items(cell) if (day := written_date(item))}
    for column in list_columns:
        for row, cell in zip(table.rows, table.cells(column), strict=True):
            for item in date_items(cell):
                if day := written_date(item) or _complete_bare_day(item, known):
                    day_key = replace(day, year=None, weekday=None)  # 7 Jan is 7 Jan 2027
                    ticked.setdefault(day_key, set()).add(row)
                    if day.year or day_key not in fullest:
                        fullest[day_key] = day, column.index
                elif _EVERY_DATE.fullmatch(words_of(item)):
                    always_free.add(row)
                elif not means_nothing(item) and not words_of(item).startswith("none "):
                    stray.append((table.place(row, column), text_of(item)))

    width, list_indexes = (
        max(map(len, grid.rows.values())),
        {column.index for column in list_columns},
    )
    order = in_season_order(list(ticked))
    rows: dict[int, Row] = {
        row: [None if index in list_indexes else grid.cell(row, index) for index in range(width)]
        + [row in ticked[day] or row in always_free or None for day in order]
        for row in (table.header_row, *table.rows)
    }
    slots = {width + offset: fullest[day][0] for offset, day in enumerate(order)}
    sources = {width + offset: fullest[day][1] for offset, day in enumerate(order)}
    unpacked = ExpandedGrid(
        grid.title, rows, grid.has_hidden_rows, slots=slots, sources=sources, stray=stray
    )
    if any(header_says("cannot", question_in(column.header)) for column in list_columns):
        others = (
            c
            for c in table.columns
            if c not in list_columns and not header_says("not_skill", c.header)
        )
        raise DatesAwayError(
            unpacked, table.header_row, has_only_names_and_dates=len(list(others)) == 1
        )
    return unpacked


def _complete_bare_day(item: Cell, known: set[WrittenDate]) -> WrittenDate | None:
    """Return the one known date that fits a day with no month, such as `Wed 6th`, or None."""
    bare = written_date(f"January {text_of(item)}")
    if not bare:
        return None
    fitting = {
        (day.month, day.time): day
        for day in known
        if (bare.day, bare.time) == (day.day, day.time)
        if None in (bare.weekday, day.weekday) or bare.weekday == day.weekday
    }
    return fitting.popitem()[1] if len(fitting) == 1 else None


def _date_list_columns(table: Table) -> list[Column]:
    """Return the columns whose cells list dates, or else the last column of single dates.

    A column of single dates beside one of lists is ignored, since it holds something like the day
    of signing up.
    """

    def most_dates_in_a_cell(column: Column) -> int:
        lists = map(date_items, table.cells(column)[:_ROWS_SAMPLED])
        return max((sum(bool(written_date(item)) for item in items) for items in lists), default=0)

    most = {
        column: most_dates_in_a_cell(column)
        for column in table.columns
        if not _TIMESTAMP.search(words_of(column.header))
        and not header_says("timestamp", column.header)
        # a Name in the corner may belong to the names across the top
        if not is_name_header(column.header)
    }
    return [c for c in most if most[c] > 1] or [c for c in most if most[c]][-1:]
