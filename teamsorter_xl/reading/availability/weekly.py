"""Read availability that is given for a usual week, and repeat it over the season."""

import datetime as dt
from itertools import islice

from teamsorter_xl.core.limits import MAX_SLOTS
from teamsorter_xl.reading.availability.form_answers import ExpandedGrid
from teamsorter_xl.reading.availability.layouts import AvailabilityLayout, transpose
from teamsorter_xl.reading.availability.season_dates import ask_weekly_dates
from teamsorter_xl.reading.cells.dates import WrittenDate, time_of
from teamsorter_xl.reading.cells.foreign_dates import weekday_names
from teamsorter_xl.reading.cells.grid import Grid, Row, words_of
from teamsorter_xl.reading.findings import Findings

_ROWS_SEARCHED = 30

_Week = dict[int, tuple[int, dt.time | None]]
"""The weekday and time of each column."""


def weekly_layout(grid: Grid, findings: Findings) -> AvailabilityLayout | None:
    """Return a dated layout for a sheet that is headed by weekdays, or None if it is not.

    The weekdays may run across or down. The organiser is asked for the season's dates.
    """
    for oriented in (grid, transpose(grid)):
        for number, row in islice(oriented.rows.items(), _ROWS_SEARCHED):
            week = max((_week_in(row, names) for names in weekday_names()), key=len)
            if len(set(week.values())) > 1:
                return _repeat_over_season(oriented, number, week, findings)
    return None


def is_just_a_week(grid: Grid) -> bool:
    """Return whether a sheet's top row has weekdays in all of its columns but one.

    Beside anything more than the names, weekdays are more likely to be a roster's practice nights.
    """
    header = next(iter(grid.rows.values()), ())
    return any(len(_week_in(header, names)) == len(header) - 1 > 1 for names in weekday_names())


def _week_in(row: Row, names: dict[str, int]) -> _Week:
    """Return the weekday and time of each cell like `Mon 18:00` in a row, by column."""
    week: _Week = {}
    for column, cell in enumerate(row):
        if isinstance(cell, str):
            day, _, rest = cell.rpartition("[")[2].rstrip("]").partition(" ")
            time = time_of(rest)
            weekday = names.get(words_of(day).replace(" ", ""))
            if weekday is not None and (time or not rest):
                week[column] = weekday, time
    return week


def _repeat_over_season(
    grid: Grid, header_row: int, week: _Week, findings: Findings
) -> AvailabilityLayout:
    """Ask for the season's dates, and return a layout that repeats the week over them."""
    weekdays = [weekday for weekday, _ in week.values()]
    season = ask_weekly_dates(weekdays, grid.place(header_row, min(week)), findings)
    sessions = [
        (day, column) for day in season for column in week if week[column][0] == day.weekday()
    ]
    if not sessions or len(sessions) > MAX_SLOTS:
        cause = (
            f"A season has from 1 to {MAX_SLOTS:,} slots, and those dates make {len(sessions):,}."
        )
        raise findings.fatal(grid.title, cause)
    width = max(map(len, grid.rows.values()))
    rows: dict[int, Row] = {
        row: [None if column in week else grid.cell(row, column) for column in range(width)]
        + [grid.cell(row, column) for _, column in sessions]
        for row in grid.rows
    }
    slots = {
        width + offset: WrittenDate(day.day, day.month, day.year, time=week[column][1])
        for offset, (day, column) in enumerate(sessions)
    }
    sources = {width + offset: column for offset, (_, column) in enumerate(sessions)}
    return AvailabilityLayout(
        ExpandedGrid(grid.title, rows, grid.has_hidden_rows, slots=slots, sources=sources),
        [header_row],
        slots,
    )
