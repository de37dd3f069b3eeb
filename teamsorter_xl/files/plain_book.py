"""Read the files that cannot take result sheets: text, .xls and .ods."""

from collections.abc import Mapping
from io import BytesIO

from teamsorter_xl.core.errors import FileError
from teamsorter_xl.core.limits import MAX_CELLS
from teamsorter_xl.files.damage import PASSWORD, refusing_damage
from teamsorter_xl.reading.cells.grid import Grid, TooLargeError, Unreadable


class PlainBook:
    """A book of just its sheets' values, with no formulas, hidden names or charts."""

    takes_formulas = True

    def __init__(self, grids: list[Grid], encoding: str | None = None) -> None:
        self._grids = {grid.title: grid for grid in grids}
        self.titles, self.encoding = list(self._grids), encoding
        self.taken_titles = self.titles
        self.marks: Mapping[str, str] = {}

    def grid(self, title: str) -> Grid:
        """Return the cells of the sheet with this title."""
        return self._grids[title]

    def formulas(self, title: str) -> Mapping[tuple[int, int], str]:
        """Return no formulas, since only values were read."""
        return {}

    def is_hidden(self, title: str) -> bool:
        """Return False, since only values were read."""
        return False

    def is_untouched(self, title: str) -> bool:
        """Return False, since Team Sorter wrote none of these sheets."""
        return False

    def objects_on(self, title: str) -> int | None:
        """Return 0, since no charts or conditional formats were read."""
        return 0


def read_other_spreadsheet(data: bytes) -> PlainBook:
    """Return the values in an .xls or .ods file as a book."""
    try:
        from python_calamine import CalamineWorkbook, CellError, PasswordError
    except ModuleNotFoundError:  # see pyproject.toml
        raise FileError("This computer cannot read .xls or .ods files. Save it as .xlsx.") from None

    with refusing_damage():
        try:
            workbook = CalamineWorkbook.from_filelike(BytesIO(data))
        except PasswordError:
            raise FileError(PASSWORD) from None
    grids = []
    for title in workbook.sheet_names:
        with refusing_damage():
            sheet = workbook.get_sheet_by_name(title, load_merged_cells=False)
            if sheet.total_height * sheet.total_width > MAX_CELLS:
                raise TooLargeError(sheet.name)
            rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
        cells = (
            [Unreadable(c.value) if isinstance(c, CellError) else c for c in row] for row in rows
        )
        grids.append(Grid.of(sheet.name, cells))
    return PlainBook(grids)
