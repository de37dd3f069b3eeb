"""An .xlsx or .xlsm file, read through openpyxl, whose slow import a CSV is spared."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, partial
from io import BytesIO
from itertools import islice
from typing import Any

from teamsorter_xl.core.limits import MAX_ROWS
from teamsorter_xl.files.damage import refusing_damage
from teamsorter_xl.files.xlsx.contents import Contents
from teamsorter_xl.files.xlsx.markup import tag
from teamsorter_xl.files.xlsx.package import Package
from teamsorter_xl.files.xlsx.scan import survey
from teamsorter_xl.reading.cells.grid import Cell, Grid, Row, TooLargeError, Unreadable, text_of
from teamsorter_xl.reading.sheets import XLWINGS_SETTINGS
from teamsorter_xl.report.own_formulas import as_array
from teamsorter_xl.report.theme import FILLS, INKS
from teamsorter_xl.season.storage.marks import FORMAT_MARK, MACROS_MARK, WRITTEN_MARK
from teamsorter_xl.season.storage.ownership import CELLS_LOOKED_AT

_ADDITIONS = ("{*}sparkline", tag("sheetProtection"))
_USUAL_LINKS = {"drawing", "printerSettings", "hyperlink"}
_MOST_BYTES_COMPARED = 1_500_000
_ESCAPED = re.compile("_x([0-9A-Fa-f]{4})_")


class XlsxBook:
    encoding = None

    def __init__(self, data: bytes) -> None:
        self.data = data
        self._grids: dict[str, Grid] = {}
        self._formulas_on: dict[str, dict[tuple[int, int], str]] = {}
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

    @property
    def takes_formulas(self) -> bool:
        is_a_template = (
            self.has_macros and XLWINGS_SETTINGS in self.titles and FORMAT_MARK in self.marks
        )
        return MACROS_MARK in self.marks or not is_a_template

    def formulas(self, title: str) -> Mapping[tuple[int, int], str]:
        self.grid(title)
        return self._formulas_on.get(title, {})

    def is_untouched(self, title: str) -> bool:
        return (
            self._package.checksum(self._parts[title]) in self.marks.get(WRITTEN_MARK, "").split()
        )

    def objects_on(self, title: str) -> int | None:
        root = self._package.peek(self._parts[title])
        if self._attachments(title) or next(root.iter(*_ADDITIONS), None) is not None:
            return None
        if any(heading.text for heading in root.iter(tag("oddHeader"), tag("oddFooter"))):
            return None
        cells = (cell for row in islice(_rows(self._values, title), 1, None) for cell in row)
        if not self.is_untouched(title) and any(map(_is_marked, islice(cells, CELLS_LOOKED_AT))):
            return None
        return self._drawn_on(title) + len(root.findall(tag("conditionalFormatting")))

    def fingerprints(self, titles: Sequence[str]) -> list[object] | None:
        """What outlasts being saved by another program. None if the sheets are too large."""
        parts = [self._parts[title] for title in titles if title in self._parts]
        if sum(map(self._package.size_of, parts)) > _MOST_BYTES_COMPARED:
            return None

        def of(title: str) -> object:
            cells = (
                c for row in _rows(self._formulas, title) for c in row if c.value not in (None, "")
            )
            typed = [(c.coordinate, text_of(_value(c)), _fill_of(c) is None) for c in cells]
            return typed, self._attachments(title), self._drawn_on(title)

        return [(title, title in self._parts and of(title)) for title in titles]

    def _attachments(self, title: str) -> list[str]:
        """Such as notes and tables."""
        return sorted(
            {link.kind for link in self._package.links(self._parts[title])} - _USUAL_LINKS
        )

    def _drawn_on(self, title: str) -> int:
        drawings = self._package.links(self._parts[title], "drawing")
        return sum(len(self._package.peek(link.part)) for link in drawings)

    @cached_property
    def _values(self) -> Any:
        return self._load(data_only=True)

    @cached_property
    def _formulas(self) -> Any:
        return self._load(data_only=False)

    def _load(self, *, data_only: bool) -> Any:
        from openpyxl import load_workbook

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
            typed = map(
                partial(self._noting_formulas, title), _rows(self._formulas, title, found.last_row)
            )
            rows = (list(map(_value, *pair)) for pair in zip(saved, typed, strict=True))
        return Grid.of(title, rows, found.has_hidden_rows)

    def _noting_formulas(self, title: str, row: Sequence[Any]) -> Sequence[Any]:
        own = self._formulas_on.setdefault(title, {})
        for cell in (cell for cell in row if cell.data_type == "f"):
            own[cell.row, cell.column - 1] = _formula_text(cell.value)
        return row


def _formula_text(formula: Any) -> str:
    from openpyxl.worksheet.formula import ArrayFormula

    if not isinstance(formula, ArrayFormula):
        return str(formula)[1:]
    corners = set(formula.ref.split(":"))
    return as_array(str(formula.text)[1:], fills_more_cells=len(corners) > 1)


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
    """Struck through, or in a colour that is not ours. In other columns, a link has its colour."""
    with refusing_damage():  # a cell may point to a style that is not there
        font, fill = cell.font, _fill_of(cell)
    if font is None:
        return False
    color = font.color
    is_plain = color is None or (
        color.rgb[-6:] in INKS if color.type == "rgb" else color.value in (1, 8)
    )
    return bool(font.strike or fill not in (None, *FILLS) or (cell.column <= 2 and not is_plain))


def _fill_of(cell: Any) -> str | None:
    with refusing_damage():
        fill = cell.fill
    if fill is None or getattr(fill, "patternType", "gradient") is None:
        return None
    color = getattr(fill, "fgColor", None)
    rgb = color.rgb[-6:] if color is not None and color.type == "rgb" else "of the theme"
    return None if rgb == "FFFFFF" else rgb
