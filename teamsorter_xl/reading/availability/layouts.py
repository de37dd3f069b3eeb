"""Bring each shape of availability sheet to one layout: players down, and slots across."""

import re
from collections import Counter
from dataclasses import dataclass, field, replace
from itertools import islice

from teamsorter_xl.reading.availability.form_answers import ExpandedGrid, expand_date_lists
from teamsorter_xl.reading.cells.dates import (
    WrittenDate,
    from_serial,
    time_of,
    weekday_of,
    written_date,
)
from teamsorter_xl.reading.cells.grid import Cell, Grid, Row, text_of, words_of
from teamsorter_xl.reading.columns.headers import header_says, role_of
from teamsorter_xl.reading.columns.roles import Role
from teamsorter_xl.reading.columns.table import find_header, read_table

_ROWS_SEARCHED, _COLUMNS_SEARCHED = 30, 6
_MOST_OTHER_HEADERS = 3
_KINDS_OF_MARK, _FEWEST_MARKS_DOWN = 4, 12


@dataclass(frozen=True)
class AvailabilityLayout:
    """Where the dates are, in an availability grid that has a row for each player."""

    grid: Grid
    header_rows: list[int]
    slots: dict[int, WrittenDate]
    """The date of each slot is keyed by its column."""
    stray: list[tuple[str, str]] = field(default_factory=list)
    """The address and text of each item that should have been a date, but is not."""

    @property
    def is_certain(self) -> bool:
        """Return whether there are enough marks under the dates to rule out a plain roster.

        A roster can have dates too, but it does not have marks under them.
        """
        below = (row for row in self.grid.rows if row > self.header_rows[-1])
        cells = [
            self.grid.cell(row, column)
            for row in islice(below, _ROWS_SEARCHED)
            for column in self.slots
        ]
        marks = Counter(words_of(cell) for cell in cells if cell is not None)
        usual = sum(times for _, times in marks.most_common(_KINDS_OF_MARK))
        # Transposed, a roster with a column of dates has only a few rows that could pass for
        # players.
        fewest = _FEWEST_MARKS_DOWN if isinstance(self.grid, _TransposedGrid) else len(self.slots)
        if isinstance(
            self.grid, ExpandedGrid
        ):  # one date each is a birthday, or a height such as 6-2
            fewest = max(fewest, len(cells) // len(self.slots))
        return len(self.slots) > 1 and usual > max(0.8 * marks.total(), fewest)


class _TransposedGrid(Grid):
    """A grid with its rows and columns exchanged, which still gives the original addresses."""

    def place(self, row: int, column: int) -> str:
        """Return the address that a cell had before the grid was transposed."""
        return super().place(column + 1, row - 1)


def find_layout(grid: Grid, name_header: str | None) -> AvailabilityLayout | None:
    """Return the layout of a sheet with dates across, down or in lists, or None if no dates.

    `DatesAwayError` is raised if the sheet lists the dates that players cannot come.
    """
    header_row = find_header(grid, name_header)
    across = _dates_across(grid)
    if across and header_row in across.header_rows:
        return across
    is_form = header_row and (across is None or header_row < across.header_rows[0])
    if is_form and (form := expand_date_lists(table := read_table(grid, name_header))):
        return AvailabilityLayout(form, [table.header_row], form.slots, form.stray)
    if header_row and any(header_says("timestamp", cell) for cell in grid.rows[header_row]):
        return across  # the dates down the side are when people signed up
    down = _dates_across(transpose(grid), _COLUMNS_SEARCHED) if _has_dates_down(grid) else None
    return down if down and (across is None or len(down.slots) > len(across.slots)) else across


def _dates_across(grid: Grid, searched: int = _ROWS_SEARCHED) -> AvailabilityLayout | None:
    """Return the layout of a grid that has dates across its top, or None if it has none.

    The dates are in one row or, as in Doodle, the months are merged above the days. Rows of
    weekdays and times may follow.
    """
    numbers = list(islice(grid.rows, searched))
    options = []
    for above, number in zip([None, *numbers], numbers, strict=False):
        row = grid.rows[number]
        options.append(
            ([number], _dates_in(row, is_first=above is None or len(grid.rows[above]) < 2))
        )
        if above == number - 1:
            months = _fill_rightwards(grid.rows[above], len(row))
            days_with_months = [
                f"{text_of(day)} {text_of(month)}" if day and isinstance(month, str) else None
                for day, month in zip(row, months, strict=True)
            ]
            options.append(([above, number], _dates_in(days_with_months)))
    most = max((len(slots) for _, slots in options), default=0)
    if not most:
        return None
    header_rows, slots = next(option for option in options if len(option[1]) == most)

    date_row = header_rows[-1]
    if all(weekday_of(words_of(grid.cell(date_row + 1, column))) is not None for column in slots):
        header_rows.append(date_row + 1)
    below = header_rows[-1] + 1
    cells = grid.rows.get(below, ())
    timed = [column for column, cell in enumerate(cells) if column >= min(slots) and time_of(cell)]
    if 2 * len(timed) >= len(slots):
        header_rows.append(below)
        for column in timed:
            # A date that is merged over several times stands in the first of their columns only.
            is_merged = column not in slots and grid.cell(date_row, column) is None
            if day := slots.get(column - 1 if is_merged else column):
                slots[column] = replace(day, time=time_of(cells[column]))
    return AvailabilityLayout(grid, header_rows, dict(sorted(slots.items())))


def _dates_in(row: Row, *, is_first: bool = False) -> dict[int, WrittenDate]:
    """Return the dates in a row, keyed by column.

    `is_first` says that the row is the top one, apart from any title. Only there can numbers such
    as 14.01 be dates.
    """
    if any(role_of(cell) is Role.NAME for cell in row[:_COLUMNS_SEARCHED]):
        row = [from_serial(cell) or cell for cell in row]
    dotted = [
        c
        for c in row
        if isinstance(c, str | float) and re.fullmatch(r"\d\d?\.(?:0\d|1[0-2])", text_of(c))
    ]
    if (
        len(dotted) > 1
        and len(dotted) >= sum(cell is not None for cell in row) - _MOST_OTHER_HEADERS
    ):
        # Alone, 14.01 is a number. A top row of such numbers, all different, holds dates.
        days = [written_date(f"{text_of(cell)}.") for cell in dotted]
        if all(days) and len(set(dotted)) == len(dotted) and is_first:
            row = [f"{text_of(cell)}." if cell in dotted else cell for cell in row]
    return {column: day for column, cell in enumerate(row) if cell and (day := written_date(cell))}


def _fill_rightwards(row: Row, width: int) -> list[Cell]:
    """Return a row of `width` cells, in which each blank repeats the cell on its left."""
    carried: list[Cell] = []
    for column in range(width):
        cell = row[column] if column < len(row) else None
        carried.append(carried[-1] if cell is None and carried else cell)
    return carried


def _has_dates_down(grid: Grid) -> bool:
    """Return whether there is any date in the first columns of a grid's top rows."""
    rows = islice(grid.rows.values(), _ROWS_SEARCHED)
    return any(written_date(cell) for row in rows for cell in row[:_COLUMNS_SEARCHED])


def transpose(grid: Grid) -> Grid:
    """Return the grid with its rows and columns exchanged."""
    columns: dict[int, list[Cell]] = {}
    for number, row in grid.rows.items():
        for column, cell in enumerate(row):
            if cell is not None:
                cells = columns.setdefault(column + 1, [])
                cells += [*[None] * (number - 1 - len(cells)), cell]
    return _TransposedGrid(grid.title, dict(sorted(columns.items())), grid.has_hidden_rows)
