"""A form's answers, where one cell lists all the dates that a player ticked."""

import re
from dataclasses import dataclass, field, replace

from teamsorter_xl.reading.cells.date_lists import date_items, in_season_order
from teamsorter_xl.reading.cells.dates import WrittenDate, written_date
from teamsorter_xl.reading.cells.grid import Cell, Grid, Row, text_of, words_of
from teamsorter_xl.reading.cells.values import means_nothing
from teamsorter_xl.reading.columns.headers import heads_names, question_in, says
from teamsorter_xl.reading.columns.table import Column, Table

_ROWS_SAMPLED = 30
_EVERY_DATE = re.compile(
    r"(?:all|any|every)(?: of)?(?: the)?(?: dates?| days?| weeks?| them| above)?"
)
_TIMESTAMP = re.compile(r"time ?stamp|submitted|submission|completion|start time|created|birth|dob")


@dataclass(frozen=True)
class Unpacked(Grid):
    """The lists turned into a column of ticks for each date, to the right of the others."""

    slots: dict[int, WrittenDate] = field(default_factory=dict)
    sources: dict[int, int] = field(default_factory=dict)
    """The column of lists that each added column came from."""
    stray: list[tuple[str, str]] = field(default_factory=list)
    """The place and text of what should have been a date."""

    def place(self, row: int, column: int) -> str:
        return super().place(row, self.sources.get(column, column))


class DatesAwayError(Exception):
    """The lists are of dates when players cannot come, so the other dates are not known."""

    def __init__(self, listed: Unpacked, header_row: int, *, is_all_there_is: bool) -> None:
        super().__init__()
        self.listed, self.header_row = listed, header_row
        self.is_all_there_is = is_all_there_is
        """Beside the names. With more, it is likely a league's roster."""


def unpack(table: Table) -> Unpacked | None:
    grid, packed = table.grid, _columns_of_dates(table)
    if not packed:
        return None
    ticked: dict[WrittenDate, set[int]] = {}
    fullest: dict[WrittenDate, tuple[WrittenDate, int]] = {}
    stray, always = [], set()
    cells = (cell for column in packed for cell in set(table.cells(column)))
    known = {day for cell in cells for item in date_items(cell) if (day := written_date(item))}
    for column in packed:
        for row, cell in zip(table.rows, table.cells(column), strict=True):
            for item in date_items(cell):
                if day := written_date(item) or _named_in_other_rows(item, known):
                    same = replace(day, year=None, weekday=None)  # 7 Jan is 7 Jan 2027
                    ticked.setdefault(same, set()).add(row)
                    if day.year or same not in fullest:
                        fullest[same] = day, column.index
                elif _EVERY_DATE.fullmatch(words_of(item)):
                    always.add(row)
                elif not means_nothing(item) and not words_of(item).startswith("none "):
                    stray.append((table.place(row, column), text_of(item)))

    width, gone = max(map(len, grid.rows.values())), {column.index for column in packed}
    order = in_season_order(list(ticked))
    rows: dict[int, Row] = {
        row: [None if index in gone else grid.cell(row, index) for index in range(width)]
        + [row in ticked[day] or row in always or None for day in order]
        for row in (table.header_row, *table.rows)
    }
    slots = {width + offset: fullest[day][0] for offset, day in enumerate(order)}
    sources = {width + offset: fullest[day][1] for offset, day in enumerate(order)}
    unpacked = Unpacked(
        grid.title, rows, grid.has_hidden_rows, slots=slots, sources=sources, stray=stray
    )
    if any(says("cannot", question_in(column.header)) for column in packed):
        others = (c for c in table.columns if c not in packed and not says("not_skill", c.header))
        raise DatesAwayError(unpacked, table.header_row, is_all_there_is=len(list(others)) == 1)
    return unpacked


def _named_in_other_rows(item: Cell, known: set[WrittenDate]) -> WrittenDate | None:
    """Return the date of a day with no month, such as `Wed 6th`, if just one of `known` fits it."""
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


def _columns_of_dates(table: Table) -> list[Column]:
    """A column of single dates beside one of lists is when they signed up, or the like."""

    def most_dates_in_a_cell(column: Column) -> int:
        lists = map(date_items, table.cells(column)[:_ROWS_SAMPLED])
        return max((sum(bool(written_date(item)) for item in own) for own in lists), default=0)

    most = {
        column: most_dates_in_a_cell(column)
        for column in table.columns
        if not _TIMESTAMP.search(words_of(column.header)) and not says("timestamp", column.header)
        if not heads_names(column.header)  # a corner's Name may be that of the names across
    }
    return [c for c in most if most[c] > 1] or [c for c in most if most[c]][-1:]
