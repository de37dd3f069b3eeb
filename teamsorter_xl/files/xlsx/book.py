"""An .xlsx or .xlsm file, read through openpyxl."""

import re
from collections.abc import Iterator
from functools import cached_property
from io import BytesIO
from typing import Any

from openpyxl import load_workbook

from teamsorter_xl.core.limits import MAX_ROWS
from teamsorter_xl.files.damage import refusing_damage
from teamsorter_xl.files.xlsx.contents import Contents
from teamsorter_xl.files.xlsx.markup import tag
from teamsorter_xl.files.xlsx.package import Package
from teamsorter_xl.files.xlsx.survey import survey
from teamsorter_xl.reading.cells.grid import Cell, Grid, Row, TooLargeError, Unreadable
from teamsorter_xl.report.ownership import Look, Stamp, looks_checksum, values_digest, vba_color
from teamsorter_xl.report.theme import FILLS

# Things that we never put on a sheet, so the user must have.
_ADDITIONS = ("conditionalFormatting", "dataValidations", "hyperlinks", "sheetProtection")
_OUR_LINKS = {"drawing", "printerSettings"}
_OUR_FILLS = set(map(vba_color, ("FFFFFF", *FILLS)))
_ESCAPED = re.compile("_x([0-9A-Fa-f]{4})_")


class XlsxBook:
    encoding = None

    def __init__(self, data: bytes) -> None:
        self.data = data
        self._grids: dict[str, Grid] = {}
        self._package = Package(data)
        contents = Contents(self._package)
        self._parts = contents.worksheets
        self.titles, self.marks = list(self._parts), contents.marks
        self.taken_titles = contents.titles
        self.has_macros = b"macroEnabled" in b"".join(self._package.chunks("[Content_Types].xml"))

    def grid(self, title: str) -> Grid:
        if title not in self._grids:
            self._grids[title] = self._read(title)
        return self._grids[title]

    has_the_input = True

    def stamp_now(self, title: str) -> Stamp | None:
        """The sheet's fingerprint as it stands, or None if it has things that ours never do."""
        package, part = self._package, self._parts.get(title)
        if part is None or any(link.kind not in _OUR_LINKS for link in package.links(part)):
            return None
        root = package.peek(part)
        if next(root.iter(tag("f"), "{*}sparkline", *map(tag, _ADDITIONS)), None) is not None:
            return None
        drawn = sum(len(package.peek(link.part)) for link in package.links(part, "drawing"))
        rows = list(_rows(self._values, title))
        headings = root.iter(tag("oddHeader"), tag("oddFooter"))
        if any(each.text for each in headings) or any(_is_marked(c) for r in rows for c in r):
            return None
        looks = (_look(cell) for row in rows for cell in row if cell.value not in (None, ""))
        values = values_digest([cell.value for cell in row] for row in rows)
        return Stamp(values, looks_checksum(looks), drawn, title)

    @cached_property
    def _values(self) -> Any:
        return self._load(data_only=True)

    @cached_property
    def _formulas(self) -> Any:
        return self._load(data_only=False)

    def _load(self, *, data_only: bool) -> Any:
        with refusing_damage():
            stream = BytesIO(self.data)
            return load_workbook(stream, read_only=True, data_only=data_only, keep_links=False)

    def _read(self, title: str) -> Grid:
        found = survey(self._package.chunks(self._parts[title]))
        if found.filled_rows > MAX_ROWS:
            raise TooLargeError(title)
        if found.last_row == 0:
            self._package.peek(self._parts[title])  # an empty sheet parses, and a cut one does not
            return Grid(title, {})
        saved = _rows(self._values, title, found.last_row)
        rows: Iterator[Row] = ([_value(cell) for cell in row] for row in saved)
        if found.has_formulas:
            typed = _rows(self._formulas, title, found.last_row)
            rows = (list(map(_value, *pair)) for pair in zip(saved, typed, strict=True))
        return Grid.of(title, rows, found.has_hidden_rows)


def _rows(workbook: Any, title: str, last: int | None = None) -> Iterator[Any]:
    with refusing_damage():
        sheet = workbook[title]
        sheet.reset_dimensions()  # some programs write a wrong size, which would cut players off
        yield from sheet.iter_rows(max_row=last)


def _value(saved: Any, typed: Any = None) -> Cell:
    value: Cell = saved.value
    if saved.data_type == "e":
        return Unreadable(str(value or "#VALUE!"))
    if value is None and typed is not None and typed.data_type == "f" and saved.data_type != "str":
        return Unreadable(typed.value if isinstance(typed.value, str) else "=")
    if isinstance(value, str):
        return _ESCAPED.sub(lambda match: chr(int(match[1], 16)), value)
    return value


def _is_marked(cell: Any) -> bool:
    """A border, or a colour that is not ours on an empty cell."""
    with refusing_damage():  # a cell may point to a style that is not there
        border, _, _ = cell.border, cell.font, cell.fill
    if border is None:
        return False
    return bool(border.bottom and border.bottom.style) or (
        cell.value is None and _look(cell).fill not in _OUR_FILLS
    )


def _look(cell: Any) -> Look:
    def color(given: Any) -> int:
        return vba_color(given.rgb) if given is not None and given.type == "rgb" else 1

    font, fill = cell.font, cell.fill
    shade = (
        vba_color("FFFFFF")
        if getattr(fill, "patternType", 1) is None
        else color(getattr(fill, "fgColor", None))
    )
    return Look(
        shade,
        color(font.color),
        bool(font.b),
        bool(font.i),
        round(font.sz or 0),
        bool(font.strike or font.u),
    )
