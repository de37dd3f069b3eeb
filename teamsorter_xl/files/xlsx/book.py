"""Read an .xlsx or .xlsm file.

How its cells look is read through openpyxl, which is slow, and so is used only when that is asked.
"""

from collections import deque
from collections.abc import Container, Iterator, Mapping, Sequence
from functools import cached_property
from io import BytesIO
from itertools import islice
from typing import Any

from teamsorter_xl.core.limits import MAX_ROWS
from teamsorter_xl.files.damage import refusing_damage
from teamsorter_xl.files.xlsx.markup import tag, unescaped_text
from teamsorter_xl.files.xlsx.package import Package
from teamsorter_xl.files.xlsx.parsing import streamed
from teamsorter_xl.files.xlsx.scan import scan_sheet
from teamsorter_xl.files.xlsx.sheet_reader import Formulas, SheetReader
from teamsorter_xl.files.xlsx.sheet_text import outline
from teamsorter_xl.files.xlsx.workbook_part import WorkbookPart
from teamsorter_xl.reading.cells.grid import Cell, Grid, TooLargeError, text_of
from teamsorter_xl.reading.sheets import XLWINGS_SETTINGS
from teamsorter_xl.report.theme import FILLS, INKS
from teamsorter_xl.season.storage.marks import FORMAT_MARK, MACROS_MARK, WRITTEN_MARK
from teamsorter_xl.season.storage.ownership import CELLS_LOOKED_AT

_ADDITIONS = (".//{*}sparkline", tag("sheetProtection"))
_HEADINGS = (tag("oddHeader"), tag("oddFooter"))
_USUAL_LINKS = {"drawing", "printerSettings", "hyperlink"}
_MOST_BYTES_COMPARED = 1_500_000


class XlsxBook:
    """An .xlsx or .xlsm file, whose sheets are each read when first needed."""

    encoding = None

    def __init__(self, data: bytes) -> None:
        self.data = data
        self._grids: dict[str, Grid] = {}
        self._formulas_on: dict[str, Formulas] = {}
        self._package = Package(data)
        contents = WorkbookPart(self._package)
        self._reader = SheetReader(self._package, contents)
        self._parts = contents.worksheets
        self.titles, self.marks = list(self._parts), contents.marks
        self.taken_titles, self._hidden = contents.titles, contents.hidden_titles
        self.has_macros = b"macroEnabled" in b"".join(self._package.chunks("[Content_Types].xml"))

    def grid(self, title: str) -> Grid:
        """Return the saved values of the sheet with this title, reading it on first use."""
        if title not in self._grids:
            self._grids[title] = self._read(title)
        return self._grids[title]

    @property
    def takes_formulas(self) -> bool:
        """Return whether result sheets in this workbook may be given formulas.

        They may not in a template of format 1, whose macros take any formula for the organiser's.
        """
        is_a_template = (
            self.has_macros and XLWINGS_SETTINGS in self.titles and FORMAT_MARK in self.marks
        )
        return MACROS_MARK in self.marks or not is_a_template

    def formulas(self, title: str) -> Mapping[tuple[int, int], str]:
        """Return the text of each formula on a sheet, by its row (from 1) and column (from 0)."""
        self.grid(title)
        return self._formulas_on.get(title, {})

    def is_hidden(self, title: str) -> bool:
        """Return whether the sheet with this title is hidden."""
        return title in self._hidden

    def is_untouched(self, title: str) -> bool:
        """Return whether a sheet's checksum shows it to be exactly as Team Sorter wrote it."""
        return (
            self._package.checksum(self._parts[title]) in self.marks.get(WRITTEN_MARK, "").split()
        )

    def objects_on(self, title: str) -> int | None:
        """Return the number of drawn objects and conditional formats on a sheet.

        Return None if the sheet has other additions, such as a note, a page header or a coloured
        cell.
        """
        root = outline(self._package, self._parts[title])
        if self._attachments(title) or any(map(root.findall, _ADDITIONS)):
            return None
        if any(heading.text for name in _HEADINGS for heading in root.iter(name)):
            return None
        if not self.is_untouched(title):
            cells = (cell for row in islice(_rows(self._styled, title), 1, None) for cell in row)
            if any(map(_is_marked, islice(cells, CELLS_LOOKED_AT))):
                return None
        return self._drawing_count(title) + len(root.findall(tag("conditionalFormatting")))

    def fingerprints(
        self, titles: Sequence[str], but_for: Container[tuple[str, int, int]]
    ) -> list[object] | None:
        """Return a summary of each sheet's contents that survives saving in another program.

        Return None if the sheets are too large to compare. `but_for` has the title, row and column
        of each cell to leave out.
        """
        parts = [self._parts[title] for title in titles if title in self._parts]
        if sum(map(self._package.size_of, parts)) > _MOST_BYTES_COMPARED:
            return None

        def fingerprint(title: str) -> object:
            """Return a sheet's cells and formulas, which are coloured, and what is attached."""
            cells = (
                c for row in _rows(self._styled, title) for c in row if c.value not in (None, "")
            )
            wanted = (c for c in cells if (title, c.row, c.column - 1) not in but_for)
            typed = [(c.coordinate, text_of(_value(c)), _fill_of(c) is None) for c in wanted]
            return typed, self._attachments(title), self._drawing_count(title)

        return [(title, title in self._parts and fingerprint(title)) for title in titles]

    def _attachments(self, title: str) -> list[str]:
        """Return the kinds of unusual parts attached to a sheet, such as notes and tables."""
        return sorted(
            {link.kind for link in self._package.links(self._parts[title])} - _USUAL_LINKS
        )

    def _drawing_count(self, title: str) -> int:
        """Return the number of charts, pictures and shapes on a sheet."""
        drawings = self._package.links(self._parts[title], "drawing")
        return sum(len(self._package.peek(link.part)) for link in drawings)

    @cached_property
    def _styled(self) -> Any:
        """Return the workbook as openpyxl reads it, with its styles, and its formulas as text."""
        from openpyxl import load_workbook

        with refusing_damage():
            stream = BytesIO(self.data)
            return load_workbook(stream, read_only=True, keep_links=False)

    def _read(self, title: str) -> Grid:
        """Read and return a sheet's values, noting its formulas along the way."""
        scan = scan_sheet(self._package.chunks(self._parts[title]))
        if scan.filled_rows > MAX_ROWS:
            raise TooLargeError(title)
        if scan.last_row == 0:  # an empty sheet parses, and a cut one does not
            deque(streamed(self._package.chunks(self._parts[title]), tag("sheetData")), maxlen=0)
            return Grid(title, {})
        formulas = self._formulas_on[title] = {}
        rows = self._reader.rows(self._parts[title], scan.last_row, formulas)
        return Grid.of(title, rows, scan.has_hidden_rows)


def _rows(workbook: Any, title: str) -> Iterator[Any]:
    """Yield the rows of openpyxl cells on a sheet."""
    with refusing_damage():
        sheet = workbook[title]
        sheet.reset_dimensions()  # some programs write a wrong size, which would cut players off
        yield from sheet.iter_rows()


def _value(cell: Any) -> Cell:
    """Return what was typed in an openpyxl cell."""
    value: Cell = cell.value
    return unescaped_text(value) if isinstance(value, str) else value


def _is_marked(cell: Any) -> bool:
    """Return whether a cell is struck through or has a colour that Team Sorter does not use.

    The colour of text counts only in the first two columns, since elsewhere it may be a link's.
    """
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
    """Return a cell's fill colour as hex or "of the theme", or None if it is unfilled or white."""
    with refusing_damage():
        fill = cell.fill
    if fill is None or getattr(fill, "patternType", "gradient") is None:
        return None
    color = getattr(fill, "fgColor", None)
    rgb = color.rgb[-6:] if color is not None and color.type == "rgb" else "of the theme"
    return None if rgb == "FFFFFF" else rgb
