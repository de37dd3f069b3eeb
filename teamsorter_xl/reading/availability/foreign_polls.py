"""Find the layout of a poll whose dates are in another language, or are Unix timestamps."""

import datetime as dt
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from itertools import islice
from zoneinfo import ZoneInfo

from teamsorter_xl.reading.availability.form_answers import DatesAwayError
from teamsorter_xl.reading.availability.layouts import AvailabilityLayout, find_layout
from teamsorter_xl.reading.availability.season_dates import layout_from_dates_away
from teamsorter_xl.reading.availability.weekly import weekly_layout
from teamsorter_xl.reading.cells.dates import WEEKDAYS, dates_by_order
from teamsorter_xl.reading.cells.foreign_dates import translators
from teamsorter_xl.reading.cells.grid import Cell, Grid, text_of
from teamsorter_xl.reading.findings import Findings
from teamsorter_xl.reading.questions import Question
from teamsorter_xl.reading.settings.definitions import SeasonSettings
from teamsorter_xl.reading.settings.kinds import Zone

_ROWS_SEARCHED, _COLUMNS_SEARCHED, _KINDS_OF_MARK = 30, 3, 3
_HALF_A_YEAR = 180  # days
_SECONDS_SINCE_1970 = range(1_200_000_000, 4_000_000_000)
_ANY_WEEK = range(279_000_000, 281_000_000)
"""When2meet gives a poll of weekdays these timestamps, which are in November 1978."""
_USUAL_ZONES = (
    "America/New_York",
    "America/Chicago",
    "America/Los_Angeles",
    "Europe/London",
    "Europe/Berlin",
)


def holds_availability(grid: Grid, name_header: str | None) -> bool:
    """Return whether a sheet clearly holds availability by date, and is not just a roster."""
    if _timestamp_column(grid) is not None:
        return True
    try:
        layout = find_layout(grid, name_header)
        if layout is None and _has_many_marks(grid):
            layout = _layout_in_any_language(grid, name_header)
    except DatesAwayError as error:
        return error.has_only_names_and_dates
    return layout is not None and layout.is_certain


def read_layout(
    grid: Grid, settings: SeasonSettings, findings: Findings
) -> AvailabilityLayout | None:
    """Return an availability sheet's layout, or None if it has no dates or weekdays.

    Timestamps and foreign dates are converted first. The organiser is asked for the season's dates
    if the sheet has only weekdays, or only the dates away.
    """
    if (column := _timestamp_column(grid)) is not None:

        def to_local_time(cell: Cell) -> Cell:
            if (seconds := _timestamp_in(cell)) is None:
                return cell
            if seconds in _ANY_WEEK:
                time = dt.datetime.fromtimestamp(seconds, dt.UTC)
                return f"{WEEKDAYS[time.weekday()]} {time:%H:%M}"
            return dt.datetime.fromtimestamp(seconds, zone()).replace(tzinfo=None)

        zone = cache(lambda: ZoneInfo(settings.time_zone or _ask_time_zone(grid, findings)))

        rows = {
            n: [to_local_time(c) if i == column else c for i, c in enumerate(row)]
            for n, row in grid.rows.items()
        }
        grid = replace(grid, rows=rows)
    try:
        return _layout_in_any_language(grid, settings.name_column) or weekly_layout(grid, findings)
    except DatesAwayError as error:
        return layout_from_dates_away(
            error.dates_away, error.header_row, settings.date_order, findings
        )


def _layout_in_any_language(grid: Grid, name_header: str | None) -> AvailabilityLayout | None:
    """Return the best layout with the dates read in any language, or None if there is none.

    English is used, unless another language makes dates of more of the cells.
    """
    best = find_layout(grid, name_header)
    if best and not best.stray and _has_no_missed_dates(best):
        return best
    top = list(islice(grid.rows.values(), _ROWS_SEARCHED))
    for translate in translators(cell for row in top for cell in row if isinstance(cell, str)):
        layout = find_layout(_translate_grid(grid, translate), name_header)
        best = max(best, layout, key=_layout_score)
    return best


def _has_no_missed_dates(layout: AvailabilityLayout) -> bool:
    """Return whether no header among the dates looks like a date that was not read.

    Any header with a digit counts, from the column before the first date onwards.
    """
    first, grid = min(layout.slots), layout.grid
    width = max(len(grid.rows.get(row, ())) for row in layout.header_rows)
    others = (column for column in range(max(first - 1, 1), width) if column not in layout.slots)
    headers = (text_of(grid.cell(row, column)) for column in others for row in layout.header_rows)
    return not any(letter.isdigit() for header in headers for letter in header)


def _layout_score(layout: AvailabilityLayout | None) -> tuple[int, ...]:
    """Return a sort key that is higher for a likelier reading of a sheet's dates.

    The most valid dates win, then the fewest unread items, and then the dates nearest to today.
    """
    if layout is None:
        return (-1,)
    today = dt.date.today()
    readings = dates_by_order(list(layout.slots.values()), today).values()
    dates = max(([day for day in days if day] for days in readings), key=len)
    return (
        len(dates),
        -len(layout.stray),
        -min((abs(d - today).days // _HALF_A_YEAR for d in dates), default=0),
    )


def _translate_grid(grid: Grid, translate: Callable[[str], str]) -> Grid:
    """Return the grid with `translate` applied to every text cell."""
    rows = {
        n: [translate(c) if isinstance(c, str) else c for c in row] for n, row in grid.rows.items()
    }
    return replace(grid, rows=rows)


def _has_many_marks(grid: Grid) -> bool:
    """Return whether three distinct texts make up most of the filled cells in the top rows.

    Availability marks do so in any language. The first column is not counted.
    """
    cells = [cell for row in islice(grid.rows.values(), _ROWS_SEARCHED) for cell in row[1:] if cell]
    usual = Counter(cell for cell in cells if isinstance(cell, str)).most_common(_KINDS_OF_MARK)
    return 2 * sum(times for _, times in usual) > len(cells)


def _timestamp_in(cell: Cell) -> int | None:
    """Return the Unix timestamp in a cell, or None if it has no plausible one."""
    text = text_of(cell)
    seconds = int(text) if len(text) <= 10 and text.isdecimal() else 0
    return seconds if seconds in _SECONDS_SINCE_1970 or seconds in _ANY_WEEK else None


def _timestamp_column(grid: Grid) -> int | None:
    """Return the index of a column of Unix timestamps among the first three, or None.

    Each must be a whole quarter of an hour, as in When2meet's exports.
    """
    below = list(islice(grid.rows, 1, _ROWS_SEARCHED))
    for column in range(_COLUMNS_SEARCHED) if below[1:] else ():
        times = (_timestamp_in(grid.cell(row, column)) for row in below)
        if all(seconds and seconds % 900 == 0 for seconds in times):
            return column
    return None


def _ask_time_zone(grid: Grid, findings: Findings) -> str:
    """Ask which time zone the group plays in, and return its name."""
    from tzlocal import get_localzone_name

    zones = dict.fromkeys(filter(None, (Zone().read(get_localzone_name()), *_USUAL_ZONES)))
    text = "These times are in universal time (UTC). Which time zone do you play in?"
    question = Question(
        "time zone",
        text,
        {zone: zone for zone in zones},
        grid.title,
        "another zone, such as Asia/Tokyo",
        has_default="/" in next(iter(zones)).removeprefix("Etc/"),  # a server's UTC is no guide
    )
    return Zone().read(findings.settle(question, Zone().read)) or "UTC"
