"""The Past Teams sheet. It is the organiser's, so only rows that we recorded are changed."""

from collections.abc import Iterable, Mapping, Sequence

from teamsorter_xl.core.errors import InputError
from teamsorter_xl.core.limits import MAX_ROWS
from teamsorter_xl.core.names import name_key
from teamsorter_xl.reading.cells.grid import Book, Grid, Row, text_of
from teamsorter_xl.reading.history.layouts import is_a_header
from teamsorter_xl.reading.history.occasions import HEADERS, histories_in, history_in
from teamsorter_xl.reading.sheets import PAST_TEAMS
from teamsorter_xl.report import theme
from teamsorter_xl.report.model import Sheet, Styled
from teamsorter_xl.report.tables import date_format, value_in
from teamsorter_xl.season.sheets import Sheets

DATE, TEAM, NAME, ROUND = range(len(HEADERS))
"""The columns of a row that we recorded."""


def past_teams_in(book: Book) -> Grid:
    """Return the sheet that teams are recorded on, which may be yet to be made."""
    return history_in(book) or Grid(PAST_TEAMS, {})


def occasion_of(row: Row) -> str:
    """Return the date and round of a recorded row, which tell its set of teams from the others."""
    return f"{text_of(row[DATE])} {text_of(row[ROUND])}" if row[ROUND:] else ""


def rows_of(history: Grid, occasion: str) -> dict[int, Row]:
    return {number: row for number, row in history.rows.items() if occasion_of(row) == occasion}


def with_occasion(history: Grid, occasion: str, rows: Sequence[Row]) -> Grid:
    """Return the sheet with these rows in place of the occasion's, or at its end if it has none."""
    if not (old := rows_of(history, occasion)):
        return with_rows(history, dict(enumerate(rows, start=1)))
    every: list[Row] = []
    for number in range(1, max(history.rows) + 1):
        if number == min(old):
            every += rows
        elif number not in old:
            every.append(history.rows.get(number, ()))
    return Grid.of(history.title, every)


def with_rows(history: Grid, added: Mapping[int, Row]) -> Grid:
    """Return the sheet with rows below its own. They are under our headers unless they bring some.

    `added` count from 1.
    """
    rows, end = dict(history.rows), max(history.rows, default=0)
    if not added:
        return history
    headers = [list(map(text_of, row)) for row in rows.values() if is_a_header(row)]
    is_headed = is_a_header(next(iter(added.values())))
    if not is_headed and [own[: len(HEADERS)] for own in headers[-1:]] != [list(HEADERS)]:
        end += 1 + bool(rows)
        rows[end] = HEADERS
    rows |= {end + number: row for number, row in added.items()}
    if len(rows) > MAX_ROWS:
        raise InputError(
            f"{history.title.strip()} is full, at {MAX_ROWS:,} rows. Delete its oldest teams."
        )
    return Grid(history.title, rows)


def rename_past_players(sheets: Sheets, names: Mapping[str, str]) -> None:
    """Give players their new names, which go by the key of the old, in any cell of their own."""
    for grid in histories_in(sheets):
        cells = (
            ((number, column), name_key(text_of(cell)))
            for number, row in grid.rows.items()
            if not is_a_header(row)
            for column, cell in enumerate(row)
            if column == NAME or not occasion_of(row)[:1].isdecimal()
        )
        sheets.set_cells(grid.title, {at: names[key] for at, key in cells if key in names})


def past_teams_sheet(history: Grid) -> Sheet:
    sheet = Sheet(history.title)
    for number in range(1, max(history.rows) + 1):
        row = history.rows.get(number, ())
        sheet.add(_styled(row, is_header=bool(row) and is_a_header(row)))
    sheet.header_row = 0 if is_a_header(history.rows.get(1, ())) else None
    sheet.fit_widths(least=13)
    return sheet


def _styled(row: Row, *, is_header: bool) -> Iterable[Styled]:
    style = theme.HEADER if is_header else theme.PLAIN
    for value in map(value_in, row):
        is_plain_value = value is None or isinstance(value, str | int | float)
        yield Styled(
            value, style if is_plain_value else style.but(number_format=date_format(value))
        )
