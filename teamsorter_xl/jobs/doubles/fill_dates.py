"""Lay out an Availability sheet for the season's dates and players, keeping its marks."""

import datetime as dt
from dataclasses import dataclass

from teamsorter_xl.core.names import name_key
from teamsorter_xl.core.wording import count_of, day_and_year
from teamsorter_xl.reading.availability.dates_from_settings import slots_of
from teamsorter_xl.reading.cells.dates import written_date
from teamsorter_xl.reading.cells.grid import Book, Cell, Grid, Row, text_of, words_of
from teamsorter_xl.reading.findings import Findings
from teamsorter_xl.reading.roster import examples
from teamsorter_xl.reading.roster.players import read_roster
from teamsorter_xl.reading.settings.definitions import DateSettings
from teamsorter_xl.reading.settings.sheet import read_settings
from teamsorter_xl.reading.sheets import AVAILABILITY, ROSTER, find_title
from teamsorter_xl.report import theme
from teamsorter_xl.report.model import Area, DropDown, Sheet, StyledCell, text_width
from teamsorter_xl.report.tables import cell_value

_COURTS = "Courts"
_HEADER_HEIGHT = 56  # the buttons float in its top
_SPARE_ROWS = 200


@dataclass(frozen=True)
class NewAvailability:
    """A newly laid out Availability sheet, with a summary for the organiser."""

    sheet: Sheet
    loses_something: bool
    """This is true if the old sheet has anything of the organiser's that the new one lacks."""
    summary: str


def fill_dates_sheet(book: Book, findings: Findings) -> NewAvailability:
    """Return a new Availability sheet with a column for each slot and a row for each player.

    Marks on the old sheet are carried over wherever their player and slot are still there.
    """
    settings = read_settings(DateSettings, book, {}, findings)
    findings.stop_on_problems()
    slots = slots_of(settings, findings)
    title = find_title(book, AVAILABILITY) or AVAILABILITY
    old = book.grid(title) if title in book.titles else Grid(title, {})
    headers, *below = list(old.rows.values()) or [["Name"]]
    rows = [row for row in below if row[0] not in examples.NAMES]
    has_our_layout = words_of(headers[0]) == "name"
    keys = [_slot_in(cell) or cell for cell in headers]
    old_marks = {
        name_key(text_of(row[0])): dict(zip(keys, row, strict=False))
        for row in rows
        if has_our_layout
    }
    other_headers = [key for key in keys[1:] if isinstance(key, str)] if has_our_layout else []

    names = _names_on_the_roster(book, settings, findings)
    known = {name_key(name) for name in (*names, _COURTS, "")}
    names += (
        text_of(row[0]) for row in rows if has_our_layout and name_key(text_of(row[0])) not in known
    )
    columns: list[Cell] = [*other_headers, *slots]
    table: list[Row] = [
        [name, *map(old_marks.get(name_key(name), {}).get, columns)] for name in (_COURTS, *names)
    ]
    marks = (cell for row in rows if row[0] != _COURTS for cell in row[1:] if cell is not None)
    carried = (cell for row in table[1:] for cell in row[1:] if cell is not None)
    first, last = day_and_year(slots[0]), day_and_year(slots[-1])
    return NewAvailability(
        _availability_sheet(title, ["Name", *columns], table, len(other_headers) + 1),
        len(list(marks)) > len(list(carried)) or not has_our_layout,
        f"{title} now has {count_of(len(slots), 'slot')}, from {first} to {last}, and "
        f"{count_of(len(names), 'player')}. Type x where a player can come.",
    )


def _slot_in(cell: Cell) -> dt.datetime | None:
    """Return the date and time that a header cell names, or None if it is not a full date."""
    written = written_date(cell)
    date = written.plain_date if written else None
    return dt.datetime.combine(date, written.time or dt.time()) if written and date else None


def _names_on_the_roster(book: Book, settings: DateSettings, findings: Findings) -> list[str]:
    """Return the names on the Roster sheet, even if they are only the template's examples.

    The list is empty if there is no such sheet. Any problem in reading it is raised.
    """
    title = find_title(book, ROSTER)
    rows = list(book.grid(title).rows.values())[1:] if title else []
    if title is None or all(examples.NAMES.intersection(row) for row in rows):
        return [text_of(row[0]) for row in rows]
    names = read_roster(book.grid(title), settings, findings).names
    findings.stop_on_problems()
    return names


def _availability_sheet(title: str, headers: Row, rows: list[Row], first_slot: int) -> Sheet:
    """Return the styled Availability sheet, with a drop-down in each cell that takes a mark."""
    has_times = any(":" in text_of(header) for header in headers[first_slot:])
    header_style = theme.HEADER.copy_with(
        align="center", number_format="ddd d mmm" + " hh:mm" * has_times
    )
    name_width = min(max(24, *(text_width(text_of(row[0])) + 3 for row in rows)), 40)
    widths = [
        name_width,
        *[14] * (first_slot - 1),
        *[18 if has_times else 12] * len(headers[first_slot:]),
    ]
    sheet = Sheet(title, list(map(float, widths)), landscape=True, is_input=True, title_columns=1)
    styles = [header_style.copy_with(align="left"), *[header_style] * len(headers[1:])]
    sheet.add(map(StyledCell, map(cell_value, headers), styles), _HEADER_HEIGHT)
    styles = [
        theme.PLAIN.copy_with(number_format="@"),
        *[theme.PLAIN.copy_with(align="center")] * len(headers[1:]),
    ]
    for row in rows:
        sheet.add(map(StyledCell, map(cell_value, row), styles))
    marks = Area(2, first_slot, len(rows) + _SPARE_ROWS, len(headers) - 1)
    sheet.drop_downs.append(DropDown(marks, ("x", "if need be")))
    return sheet
