"""A hidden sheet of sums, whose formulas are written with names in place of addresses."""

import re
from collections.abc import Iterable
from functools import cache
from itertools import zip_longest

from teamsorter_xl.reading.cells.grid import column_letter
from teamsorter_xl.report import theme
from teamsorter_xl.report.model import Content, Formula, Sheet, Styled, reference
from teamsorter_xl.report.titles import WORKINGS

_MARK = re.compile(r"\[([a-z_]+\d*)(?:@(\d*)(?::(\d+))?)?\]")
_THIS_ROW = "\0"
_WILDCARDS = {"~": "{t}", "*": "{s}", "?": "{q}"}


def lookup_key(name: str) -> str:
    """MATCH would read `A*`, `007` and `=1` as patterns."""
    return "k" + name.translate(str.maketrans(_WILDCARDS))


def lookup_formula(text: str) -> str:
    """The same, of what a formula comes to."""
    for wildcard, stand_in in _WILDCARDS.items():
        text = f'SUBSTITUTE({text},"{wildcard}","{stand_in}")'
    return f'"k"&{text}'


def cell_beside(title: str, column: int | None) -> str:
    """In the same row of another sheet. Sorting, inserting and deleting its rows do no harm."""
    if column is None:
        return '""'
    return _in_this_row(title, column_letter(column))


def _in_this_row(title: str, letter: str) -> str:
    return f"INDEX({reference(title, f'${letter}:${letter}')},ROW())"


class NamedColumns:
    """In a formula, `[name]` is a column, `[name@]` its cell in the same row, `[name@3]` its cell
    at that position from zero, and `[name@3:5]` a stretch of it.
    """

    def __init__(self, title: str) -> None:
        self._title = title
        self._cells: dict[str, list[Content]] = {}
        self._letters: dict[str, str] = {}

    def put(self, name: str, cells: Iterable[Content]) -> None:
        self._letters[name], self._cells[name] = column_letter(len(self._cells)), list(cells)

    def from_outside(self, text: str) -> str:
        """A formula for another sheet."""
        return _MARK.sub(lambda mark: reference(self._title, self._address(mark, "2", "$")), text)

    def in_the_same_row(self, name: str) -> str:
        """For another sheet. It holds wherever the formula is moved to."""
        return _in_this_row(self._title, self._letters[name])

    def sheet(self, role: str = WORKINGS) -> Sheet:
        sheet = Sheet(role, [12.0] * len(self._cells), is_hidden=True)
        sheet.add(Styled(name, theme.PLAIN) for name in self._cells)
        for_any_row = cache(self._for_any_row)  # a column has one formula all the way down

        def resolved(cell: Content, row: int) -> Content:
            if not isinstance(cell, Formula):
                return cell
            return Formula(for_any_row(cell.text).replace(_THIS_ROW, str(row)), cell.value)

        for row, cells in enumerate(zip_longest(*self._cells.values()), start=2):
            sheet.add(Styled(resolved(cell, row), theme.PLAIN) for cell in cells)
        return sheet

    def _for_any_row(self, text: str) -> str:
        """Return a formula with addresses, in which `_THIS_ROW` stands for its row's number."""
        return _MARK.sub(lambda mark: self._address(mark, _THIS_ROW), text)

    def _address(self, mark: re.Match[str], this_row: str, anchor: str = "") -> str:
        name, first, last = mark.groups()
        if first is None:
            first, last = "0", str(max(len(self._cells[name]) - 1, 0))
        column = f"{anchor}{self._letters[name]}{anchor}"
        row = int(first) + 2 if first else this_row
        return f"{column}{row}" + (f":{column}{int(last) + 2}" if last else "")
