"""Change single cells of a sheet, leaving its formatting, notes and other cells alone."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from datetime import date, time
from typing import Any

from teamsorter_xl.files.xlsx.cell_xml import cell_xml
from teamsorter_xl.files.xlsx.markup import Element, tag
from teamsorter_xl.files.xlsx.package import Package
from teamsorter_xl.files.xlsx.sheet_reader import column_number
from teamsorter_xl.files.xlsx.sheet_text import (
    CELL,
    ROW_START,
    SheetText,
    editing_outline,
    formula_cells,
)
from teamsorter_xl.files.xlsx.styles import Styles
from teamsorter_xl.reading.cells.grid import column_letter
from teamsorter_xl.report.model import StyledCell, value_of
from teamsorter_xl.season.storage.titles import Edits

_ROW_NUMBER = re.compile(rb"""\sr\s*=\s*["'](\d+)""")
_COLUMN_LETTERS = re.compile(rb"""\sr\s*=\s*["']([A-Za-z]+)""")
_STYLE_NUMBER = re.compile(rb"""[^>]*?\ss\s*=\s*["'](\d+)""")
_SPANS = re.compile(rb"""\sspans\s*=\s*["'][^"']*["']""")
_BEFORE_A_NAME = re.compile(rb"</?")


def edit_cells(package: Package, part: str, edits: Edits, styles: Styles, epoch: date) -> None:
    """Write new values into cells of a worksheet, keeping each cell's formatting."""
    with editing_outline(package, part, formulas_with="shared") as root:
        _unshare_formulas(root)
        for dimension in root.findall(tag("dimension")):  # it is optional, and would now be wrong
            root.remove(dimension)
    by_row: defaultdict[int, dict[int, StyledCell]] = defaultdict(dict)
    for (number, column), styled in sorted(edits.items()):
        by_row[number][column] = styled
    column_styles = {column: _column_style(root, column + 1) for column in {c for _, c in edits}}
    before, rows, after, usual_prefix = SheetText.of(package, part)
    starts = dict(_row_starts(rows, max(by_row, default=0)))
    numbers, offsets = list(starts), [*starts.values(), len(rows)]
    pieces, done = [before], 0
    for number, changes in by_row.items():
        start, end = offsets[bisect_left(numbers, number)], offsets[bisect_right(numbers, number)]
        row = _Row(rows[start:end] or b'<%brow r="%d"/>' % (usual_prefix, number))
        is_a_header = number - 1 not in starts and number - 1 not in by_row
        for column, styled in changes.items():
            # A new cell looks like its column, and a new header like the one beside it.
            model = column - 1 if is_a_header and column not in row.cells else column
            style_number = row.style_of(model)
            look = column_styles[column] if style_number is None else style_number
            look = _suitable_style(styled, look, styles)
            row.put(column, cell_xml(f"{column_letter(column)}{number}", look, styled.value, epoch))
        pieces += rows[done:start], row.xml()
        done = end
    package.write(part, b"".join([*pieces, rows[done:], after]))


def _row_starts(rows: bytes, last: int) -> Iterator[tuple[int, int]]:
    """Yield the number of each row and where its text starts, up to the first row after `last`."""
    number = 0
    for start in ROW_START.finditer(rows):
        given = _ROW_NUMBER.search(start[0])  # some programs leave out addresses
        number = int(given[1]) if given else number + 1
        yield number, start.start()
        if number > last:
            return


class _Row:
    """The text of a row, cut into its cells."""

    def __init__(self, xml: bytes) -> None:
        start = ROW_START.match(xml)
        assert start is not None
        self._start, self._prefix = _SPANS.sub(b"", start[0]).rstrip(b"/>"), start[1]
        self.cells: dict[int, bytes] = {}
        """Each cell's XML is keyed by its column, from 0."""
        column = -1
        for cell in CELL.finditer(xml):
            given = _COLUMN_LETTERS.search(cell[1])
            column = column_number(given[1].decode()) if given else column + 1
            self.cells[column] = cell[0]

    def style_of(self, column: int) -> int | None:
        """Return the style number of the cell in a column, or None if there is none."""
        given = _STYLE_NUMBER.match(self.cells.get(column, b""))
        return int(given[1]) if given else None

    def put(self, column: int, cell: str) -> None:
        """Add or replace the cell in a column, giving its tags the prefix of the row."""
        xml = cell.encode()
        self.cells[column] = (
            _BEFORE_A_NAME.sub(rb"\g<0>" + self._prefix, xml) if self._prefix else xml
        )

    def xml(self) -> bytes:
        """Return the row's XML, without the span of its cells, which might now be wrong."""
        cells = b"".join(map(self.cells.__getitem__, sorted(self.cells)))
        return b"%b>%b</%brow>" % (self._start, cells, self._prefix)


def _suitable_style(styled: StyledCell, style_number: int, styles: Styles) -> int:
    """Return a cell's existing style number, unless it would confuse dates and numbers.

    In that case, return the number of the style that comes with the new value.
    """
    if styled.value is None or isinstance(styled.value, str):
        return style_number
    if isinstance(value_of(styled.value), date | time) == styles.shows_a_date(style_number):
        return style_number
    return styles.number(styled.style, stays_text=False)


def _column_style(root: Element, column: int) -> int:
    """Return the default style number of a column (from 1)."""
    for span in root.iterfind(f"{tag('cols')}/{tag('col')}"):
        if int(span.get("min", 0)) <= column <= int(span.get("max", 0)):
            return int(span.get("style") or 0)
    return 0


def _unshare_formulas(root: Element) -> None:
    """Give each cell of a filled-down formula its own text, as the first may be overwritten."""
    first: dict[str | None, Any] = {}
    for cell, formula in formula_cells(root):
        if formula.get("t") != "shared":
            continue
        address = cell.get("r", "A1")
        if formula.text:
            from openpyxl.formula.translate import Translator

            first[formula.get("si")] = Translator(f"={formula.text}", address)
        elif formula.get("si") in first:
            formula.text = first[formula.get("si")].translate_formula(address)[1:]
        for name in ("t", "si", "ref"):
            formula.attrib.pop(name, "")
