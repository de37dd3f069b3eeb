"""Copy input that is not a workbook, such as a CSV, to sheets that can be read again."""

import re
from collections.abc import Iterable
from datetime import date, time
from itertools import count
from types import NoneType

from teamsorter_xl.core.limits import MAX_TITLE_LENGTH
from teamsorter_xl.reading.cells.grid import Cell, Grid, Row, text_of
from teamsorter_xl.reading.columns.table import find_header
from teamsorter_xl.report import theme
from teamsorter_xl.report.model import WIDEST_UPRIGHT, Sheet, StyledCell, Value
from teamsorter_xl.report.tables import date_format

_COPIED_AS_IT_IS = (NoneType, int, float, date, time)
_LONGEST_TEXT = 32_000
_UNUSED_COLUMN_WIDTH = 2
_PLAIN_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]{0,8})(?:\.(?:[0-9]{1,2}|[0-9]{4,6}))?")


def allowed_title(wanted: str, taken: Iterable[str]) -> str:
    """Return a sheet title close to `wanted` that Excel accepts and that is not taken.

    Other programs allow some titles that Excel would have to repair.
    """
    plain = re.sub(r"[\[\]:*?/\\]", " ", wanted).strip("' ") or "Sheet"
    barred = {"history", *(title.casefold() for title in taken)}  # Excel keeps History for itself

    def with_ending(ending: str) -> str:
        """Return the title plus `ending`, with the title cut so that Excel takes the whole."""
        units = plain.encode("utf-16-le")[: 2 * (MAX_TITLE_LENGTH - len(ending))]
        return units.decode("utf-16-le", "ignore").rstrip("' ") + ending

    options = (with_ending(f" ({number})" if number > 1 else "") for number in count(1))
    return next(title for title in options if title.casefold() not in barred)


def sheet_from_grid(grid: Grid) -> Sheet:
    """Return a sheet with the grid's cells, a styled header row and fitted columns."""
    sheet = Sheet(grid.title)
    header_row = find_header(grid) or int(_is_all_words(grid.rows.get(1, ())))
    for number in range(1, max(grid.rows) + 1):
        sheet.add(copy_cell(cell, number == header_row) for cell in grid.rows.get(number, ()))
    sheet.header_row = header_row - 1 if header_row else None
    sheet.fit_widths()
    used = {c for row in grid.rows.values() for c, cell in enumerate(row) if cell is not None}
    sheet.widths = [w if c in used else _UNUSED_COLUMN_WIDTH for c, w in enumerate(sheet.widths)]
    sheet.landscape, sheet.title_columns = sum(sheet.widths) > WIDEST_UPRIGHT, 1
    return sheet


def _is_all_words(row: Row) -> bool:
    """Return whether a row looks like headers: several texts, none starting with a digit."""
    return len(row) > 1 and all(isinstance(cell, str) and not cell[0].isdigit() for cell in row)


def copy_cell(cell: Cell, is_header: bool) -> StyledCell:
    """Return an input cell as a styled cell, with a date format where it needs one."""
    style = theme.HEADER if is_header else theme.PLAIN
    if isinstance(cell, date | time):
        return StyledCell(cell, style.copy_with(number_format=date_format(cell)))
    return StyledCell(writable_value(cell), style)


def writable_value(cell: Cell) -> Value:
    """Return an input cell as a value that can be written to a sheet.

    Text that is plainly a number becomes one, and very long text is cut short.
    """
    if isinstance(cell, _COPIED_AS_IT_IS):
        return cell
    return number_or_text(text_of(cell)[:_LONGEST_TEXT])


def number_or_text(text: str) -> str | float:
    """Return the text as a number if it is plainly one, and otherwise unchanged.

    7.5 becomes a number, but 007 and 1.250 do not.
    """
    return float(text) if _PLAIN_NUMBER.fullmatch(text) else text
