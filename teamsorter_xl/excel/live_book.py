"""The workbook that is open in Excel, saved or not."""

import sys
from collections.abc import Mapping
from decimal import Decimal
from typing import Any, Literal

import xlwings as xw

from teamsorter_xl.core.errors import FileError
from teamsorter_xl.core.limits import MAX_CELLS
from teamsorter_xl.reading.cells.grid import Cell, Grid, TooLargeError, Unreadable, column_letter
from teamsorter_xl.report.ledger import MACROS_MARK, MARK_PREFIX

_ERROR_CODES = range(-2_146_826_300, -2_146_826_200)  # how Windows hands over an error value
_TITLE = "Team Sorter"

# On a Mac, xlwings' own calls give up after a minute, while a message may stay open for longer.
_NO_TIMEOUT = -1


class LiveBook:
    """Reads whole sheets at once. What xlwings has no call for, the template's macros do."""

    encoding = None
    has_the_input = True

    def __init__(self, book: xw.Book) -> None:
        self.book = book
        self._macro_prefix = "'" + book.name.replace("'", "''") + "'!TeamSorter"
        self.titles = self.macro("Titles", "work").splitlines()
        self.taken_titles = self.macro("Titles", "all").splitlines()
        self.marks = dict(
            line.split("=", 1) for line in self.macro("Marks", MARK_PREFIX).splitlines()
        )
        self._grids: dict[str, Grid] = {}
        self._formulas: dict[str, dict[tuple[int, int], str]] = {}

    def macro(self, name: str, *arguments: object) -> str:
        app, macro = self.book.app, self._macro_prefix + name
        if sys.platform == "darwin":
            numbered = {f"arg{number}": each for number, each in enumerate(arguments, start=1)}
            return str(app.api.run_VB_macro(macro, **numbered, timeout=_NO_TIMEOUT) or "")
        return str(app.macro(macro)(*arguments) or "")

    def alert(self, text: str, mode: Literal["info", "critical"]) -> None:
        if sys.platform == "darwin":
            import appscript
            import osax

            excel = osax.OSAX(pid=self.book.app.pid)
            excel.activate()
            kind = appscript.k.critical if mode == "critical" else appscript.k.informational
            excel.display_alert(_TITLE, message=text, as_=kind, timeout=_NO_TIMEOUT)
        else:
            self.book.app.alert(text, title=_TITLE, mode=mode)

    def status(self, doing: str) -> None:
        self.book.app.status_bar = f"{_TITLE}: {doing}..."

    def show(self, title: str, cell: str = "A1") -> None:
        """Through our macro: xlwings' own way scripts System Events, which a Mac asks about."""
        self.do("show", title, cell)

    def do(self, what: str, title: str, first: object = "", second: object = "") -> None:
        if (answer := self.macro("Do", what, title, first, second)) != "done":
            raise FileError(f"Excel could not finish the sheet {title}: {answer}")

    def grid(self, title: str) -> Grid:
        if title not in self._grids:
            rows, has_hidden_rows = self._read(title)
            self._grids[title] = Grid.of(title, rows, has_hidden_rows)
        return self._grids[title]

    @property
    def takes_formulas(self) -> bool:
        """Whether it has the macros of format 2, which alone have the calls that follow."""
        return MACROS_MARK in self.marks

    @property
    def active_title(self) -> str:
        return self.macro("Active")

    def formulas(self, title: str) -> Mapping[tuple[int, int], str]:
        if title not in self._formulas:
            lines = self.macro("Formulas", title).split("\n")[:-1] if self.takes_formulas else []
            parts = (line.split(",", 2) for line in lines)
            self._formulas[title] = {(int(row), int(c) - 1): text for row, c, text in parts}
        return self._formulas[title]

    def objects_on(self, title: str) -> int | None:
        answer = self.macro("Objects" if self.takes_formulas else "Looks", title)
        return int(answer.rpartition(",")[2]) if answer else None

    def set_aside(self, title: str, new_title: str) -> None:
        if self.takes_formulas and not self.macro("Protected", title):
            self.book.sheets[title].copy(name=new_title)
            self.do("aside", title, new_title)
        else:
            self.book.sheets[title].name = new_title

    def _read(self, title: str) -> tuple[list[list[Cell]], bool]:
        rows, columns, hidden = map(int, self.macro("Extent", title).split(","))
        if rows * columns > MAX_CELLS:
            raise TooLargeError(title)
        # Never a single row or cell, which would come back in another shape.
        block = self.book.sheets[title].range(
            f"A1:{column_letter(max(columns, 2) - 1)}{max(rows, 2)}"
        )
        if sys.platform == "darwin":
            # There, err_to_str fails on a block in xlwings 0.37.8, and errors read as blanks.
            pairs = zip(block.options(ndim=2).value, block.api.string_value.get(), strict=True)
            values = [
                [shown if value is None else value for value, shown in zip(*pair, strict=True)]
                for pair in pairs
            ]
        else:
            values = block.options(ndim=2, err_to_str=True).value
        return [list(map(cell_of, row)) for row in values], bool(hidden)


def cell_of(value: Any) -> Cell:
    if isinstance(value, Decimal):  # a cell formatted as money
        return float(value)
    if isinstance(value, int) and value in _ERROR_CODES:
        return Unreadable("#VALUE!")
    cell: Cell = value
    return cell
