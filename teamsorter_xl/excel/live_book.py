"""The workbook that is open in Excel, saved or not."""

import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, Literal

import xlwings as xw

from teamsorter_xl.core.limits import MAX_CELLS
from teamsorter_xl.excel.calls import ExcelError, calling_excel
from teamsorter_xl.excel.values import cell_of, times_in
from teamsorter_xl.reading.cells.grid import Cell, Grid, TooLargeError, column_letter
from teamsorter_xl.report.model import Area, Value
from teamsorter_xl.report.own_formulas import as_array
from teamsorter_xl.report.titles import is_a_summary
from teamsorter_xl.season.storage.marks import MACROS_MARK, MACROS_VERSION, MARK_PREFIX, MEMORY

_TITLE = "Team Sorter"
_ANSWERED = "done:"

# On a Mac, xlwings' own calls give up after a minute, while a message may stay open for longer.
_NO_TIMEOUT = -1


@calling_excel()
def alert(book: xw.Book, text: str, mode: Literal["info", "critical"]) -> None:
    if sys.platform == "darwin":
        import appscript
        import osax

        excel = osax.OSAX(pid=book.app.pid)
        excel.activate()
        kind = appscript.k.critical if mode == "critical" else appscript.k.informational
        excel.display_alert(_TITLE, message=text, as_=kind, timeout=_NO_TIMEOUT)
    else:
        book.app.alert(text, title=_TITLE, mode=mode)


def set_status(book: xw.Book, doing: str | None) -> None:
    """Say on the status bar what is going on. With None, give the bar back to Excel."""
    with suppress(ExcelError), calling_excel():
        book.app.status_bar = f"{_TITLE}: {doing}..." if doing else False


class LiveBook:
    """Reads whole sheets at once. What xlwings has no call for, the template's macros do.

    It keeps what it has read, so a new one is needed to see what has been written since.
    A call that fails raises `ExcelError`.
    """

    encoding = None

    def __init__(self, book: xw.Book) -> None:
        self.book = book
        with calling_excel():
            self.name: str = book.name
        self.marks = dict(
            line.split("=", 1) for line in self._macro("Marks", MARK_PREFIX).splitlines()
        )
        self.titles = self._ask("Titles", "work").splitlines()
        self.taken_titles = self._ask("Titles", "all").splitlines()
        if not self.titles:
            raise ExcelError("The workbook's macros gave no answer")
        self._extents: dict[str, tuple[int, int, bool]] = {}
        self._grids: dict[str, Grid] = {}
        self._formulas: dict[str, dict[tuple[int, int], str]] = {}
        self._objects: dict[str, int | None] = {}

    @property
    def takes_formulas(self) -> bool:
        """Whether its macros are later than those of 0.1.0, which know nothing of formulas."""
        return MACROS_MARK in self.marks

    @property
    def has_current_macros(self) -> bool:
        version = self.marks.get(MACROS_MARK, "")
        return version.isdecimal() and int(version) >= MACROS_VERSION

    @calling_excel()
    def _macro(self, name: str, *arguments: object) -> str:
        app, macro = self.book.app, "'" + self.name.replace("'", "''") + f"'!TeamSorter{name}"
        if sys.platform == "darwin":
            numbered = {f"arg{number}": each for number, each in enumerate(arguments, start=1)}
            return str(app.api.run_VB_macro(macro, **numbered, timeout=_NO_TIMEOUT) or "")
        return str(app.macro(macro)(*arguments) or "")

    def _ask(self, what: str, about: str = "") -> str:
        """Return a looking macro's answer. Through Ask, an error does not open the debugger."""
        if not self.has_current_macros:
            return self._macro(what, *filter(None, [about]))
        if not (answer := self._macro("Ask", what, about)).startswith(_ANSWERED):
            raise ExcelError(answer)
        return answer.removeprefix(_ANSWERED)

    def do(self, what: str, title: str, first: object = "", second: object = "") -> None:
        if (answer := self._macro("Do", what, title, first, second)) != "done":
            raise ExcelError(f"{answer.rstrip('.')}, on the sheet {title}")

    def show(self, title: str, cell: str = "A1") -> None:
        """Through our macro: xlwings' own way scripts System Events, which a Mac asks about."""
        with suppress(ExcelError):
            self.do("show", title, cell)

    @property
    def path(self) -> Path:
        """Its file. One that has none on this computer counts as being in Documents."""
        # xlwings raises this for a OneDrive or SharePoint address that it cannot trace to a folder.
        with calling_excel(), suppress(xw.XlwingsError, OSError):
            if (path := Path(self.book.fullname)).is_absolute() and path.is_file():
                return path
        return _documents() / self.name

    @property
    def active_title(self) -> str:
        return self._ask("Active") if self.takes_formulas else self.titles[0]

    @property
    def is_locked(self) -> bool:
        return bool(self._ask("Locked"))

    def grid(self, title: str) -> Grid:
        if title not in self._grids:
            height, width, has_hidden_rows = self.extent(title)
            if height * width > MAX_CELLS:
                raise TooLargeError(title)
            rows = self.read(title, height, width)
            for column in range(0 if title == MEMORY or is_a_summary(title) else width):
                format_of = partial(self._number_format, title, column)
                for row, time in times_in([cells[column] for cells in rows], format_of):
                    rows[row][column] = time
            self._grids[title] = Grid.of(title, rows, has_hidden_rows)
        return self._grids[title]

    def extent(self, title: str) -> tuple[int, int, bool]:
        """Return the last filled row and column, and whether a row up to there is hidden."""
        if title not in self._extents:
            height, width, hidden = map(int, self._ask("Extent", title).split(","))
            self._extents[title] = height, width, bool(hidden)
        return self._extents[title]

    @calling_excel()
    def read(self, title: str, height: int, width: int) -> list[list[Cell]]:
        # Never a single row or cell, which would come back in another shape.
        block = self._range(title, Area(0, 0, max(height, 2) - 1, max(width, 2) - 1))
        if sys.platform == "darwin":
            # There, err_to_str fails on a block in xlwings 0.37.8, and errors read as blanks.
            pairs = zip(block.options(ndim=2).value, block.api.string_value.get(), strict=True)
            values = [
                [shown if value is None else value for value, shown in zip(*pair, strict=True)]
                for pair in pairs
            ]
        else:
            values = block.options(ndim=2, err_to_str=True).value
        return [list(map(cell_of, row)) for row in values]

    @calling_excel()
    def _number_format(self, title: str, column: int, top: int, bottom: int) -> object:
        return self._range(title, Area(top, column, bottom, column)).number_format

    def _range(self, title: str, area: Area) -> Any:
        return self.book.sheets[title].range(area.address())

    def formulas(self, title: str) -> Mapping[tuple[int, int], str]:
        if title not in self._formulas:
            can_ask = self.takes_formulas and self.extent(title)[0]  # it fails on an empty sheet
            lines = self._ask("Formulas", title).split("\n")[:-1] if can_ask else []
            parts = (line.split(",", 2) for line in lines)
            found = {(int(row), int(column) - 1): text for row, column, text in parts}
            for (row, column), text in found.items() if not self.has_current_macros else ():
                if ":" in text and not text.startswith("{="):  # else it can make no difference
                    found[row, column] = self._marked_if_an_array(title, row - 1, column, text)
            self._formulas[title] = found
        return self._formulas[title]

    @calling_excel()
    def _marked_if_an_array(self, title: str, row: int, column: int, text: str) -> str:
        """Return the formula as the current macros give it. Earlier ones do not mark arrays."""
        cell = self._range(title, Area(row, column, row, column)).api
        if sys.platform == "darwin":
            if cell.has_array.get():
                return as_array(text, fills_more_cells=":" in cell.current_array.get_address())
        elif cell.HasArray:
            return as_array(text, fills_more_cells=cell.CurrentArray.Count > 1)
        elif getattr(cell, "SavedAsArray", False):
            return as_array(text, fills_more_cells=cell.HasSpill)
        return text

    def is_untouched(self, title: str) -> bool:
        return False

    def objects_on(self, title: str) -> int | None:
        if title not in self._objects:
            answer = self._ask("Objects" if self.takes_formulas else "Looks", title)
            self._objects[title] = int(answer.rpartition(",")[2]) if answer else None
        return self._objects[title]

    def can_copy(self, title: str) -> bool:
        """Whether the sheet can be kept as a copy, and then be written over where it stands."""
        return self.takes_formulas and not self._ask("Protected", title)

    @calling_excel()
    def keep_a_copy(self, title: str, new_title: str) -> None:
        self.book.sheets[title].copy(name=new_title)
        self.do("aside", title, new_title)

    @calling_excel()
    def write(self, title: str, top: int, rows: Sequence[Sequence[Value]], left: int = 0) -> None:
        """Write rows of one length in a single call, from a row and a column counted from 0."""
        self.book.sheets[title].range(f"{column_letter(left)}{top + 1}").value = rows

    @calling_excel()
    def enter_array(self, title: str, row: int, column: int, formula: str) -> None:
        self.book.sheets[title].range(f"{column_letter(column)}{row + 1}").formula_array = formula

    @calling_excel()
    def rename(self, title: str, new_title: str) -> None:
        self.book.sheets[title].name = new_title

    @calling_excel()
    def hide(self, title: str) -> None:
        self.book.sheets[title].visible = False

    @calling_excel()
    def delete(self, title: str) -> None:
        self.book.sheets[title].delete()

    @property
    def calculation(self) -> str:
        with calling_excel():
            return str(self.book.app.calculation)

    @calling_excel()
    def set_updating(self, calculation: str, *, screen: bool) -> None:
        try:
            self.book.app.calculation = calculation
        finally:
            self.book.app.screen_updating = screen


def _documents() -> Path:
    if sys.platform == "win32":  # where OneDrive may have moved it
        from win32com.shell import shell, shellcon

        return Path(shell.SHGetFolderPath(0, shellcon.CSIDL_PERSONAL, None, 0))
    return Path.home() / "Documents"
