"""Follow a workbook's formulas, to find the cells that are worked out from ratings."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from enum import IntEnum
from typing import NamedTuple

from openpyxl.formula.tokenizer import Token, Tokenizer, TokenizerError
from openpyxl.utils.cell import range_boundaries

from teamsorter_xl.core.limits import MAX_SHEET_COLUMNS, MAX_SHEET_ROWS
from teamsorter_xl.reading.cells.grid import Book

_CELLS = re.compile(r"[A-Z]{1,3}\d+(?::[A-Z]{1,3}\d+)?|[A-Z]{1,3}:[A-Z]{1,3}|\d+:\d+")
_COLUMN_ARGUMENT = {"VLOOKUP(": (1, 2), "INDEX(": (0, 2)}
"""Each lookup function maps to the positions of its table and column number arguments."""
_INDIRECT_FUNCTIONS = ("INDIRECT(", "OFFSET(")


class Trace(IntEnum):
    """Whether following a formula leads to ratings. Higher values are worse."""

    CLEAR = 0
    LOST = 1
    """The formula reads cells that its text does not reveal, as through a defined name."""
    RATINGS = 2


class ReferencedCells(NamedTuple):
    """A block of cells that a formula reads.

    Rows count from 1 and columns from 0, as in a grid.
    """

    title: str
    rows: range
    columns: range


class SheetColumns(NamedTuple):
    """Where a sheet has its ratings, its names and its table."""

    ratings: Collection[int]
    names: Collection[int]
    """Names are shared anyway, so it does not matter how these columns are worked out."""
    header_row: int
    rows: Collection[int]
    """These are the rows of the sheet's table, without any totals."""


class FormulaTracer:
    """A search through formulas' references, from cell to cell, for ratings."""

    def __init__(
        self, book: Book, layouts: Mapping[str, SheetColumns], secret: Collection[str]
    ) -> None:
        """Set up a tracer for a workbook, given the layout of each sheet by its title.

        `secret` holds the titles of the sheets on which any cell may come from ratings.
        """
        self._book, self._layouts, self._secret = book, layouts, secret
        self._titles = {title.casefold(): title for title in book.titles}

    def trace(self, title: str, rows: Iterable[int], column: int) -> Trace:
        """Return whether a column's formulas lead to ratings, cannot be followed, or are clear.

        Only the given rows count. References are followed however indirect, and the worst finding
        wins.
        """
        formulas = self._book.formulas(title)
        waiting = [(title, row, column) for row in rows if (row, column) in formulas]
        seen_cells, seen_areas, found = set(waiting), set[ReferencedCells](), Trace.CLEAR
        while waiting:
            title, row, column = waiting.pop()
            for area in self._areas_read_by(title, self._book.formulas(title)[row, column]):
                if area is None:
                    found = Trace.LOST
                elif area not in seen_areas:
                    if self._has_ratings(area):
                        return Trace.RATINGS
                    seen_areas.add(area)
                    waiting += (new := set(self._formulas_in(area)) - seen_cells)
                    seen_cells |= new
        return found

    def _has_ratings(self, area: ReferencedCells) -> bool:
        """Return whether a block of cells includes ratings, or is on one of the `secret` sheets."""
        if area.title in self._secret:
            return True
        sheet = self._layouts[area.title]
        is_below_the_header = area.rows.stop > sheet.header_row + 1
        return is_below_the_header and any(column in area.columns for column in sheet.ratings)

    def _formulas_in(self, area: ReferencedCells) -> Iterator[tuple[str, int, int]]:
        """Yield the sheet, row and column of each formula in a block that is worth following.

        Columns of names are skipped, and so are totals outside the table if the block has several
        rows.
        """
        formulas, sheet = self._book.formulas(area.title), self._layouts[area.title]
        is_small = len(area.rows) * len(area.columns) < len(formulas)
        cells = ((r, c) for r in area.rows for c in area.columns) if is_small else formulas
        for row, column in cells:
            is_within = (row, column) in formulas and row in area.rows and column in area.columns
            # A lookup in a whole column is not after the total at its foot.
            is_meant = len(area.rows) == 1 or row in sheet.rows
            if is_within and is_meant and column not in sheet.names:
                yield area.title, row, column

    def _areas_read_by(self, title: str, formula: str) -> Iterator[ReferencedCells | None]:
        """Yield each block of cells that a formula reads, or None where that cannot be told."""
        try:
            tokens = [t for t in Tokenizer(f"={formula}").items if t.type != Token.WSPACE]
        except (TokenizerError, IndexError):
            yield None
            return
        picked = _picked_columns(tokens)
        for position, token in enumerate(tokens):
            if token.type == Token.FUNC and token.value.upper() in _INDIRECT_FUNCTIONS:
                yield None
            if token.subtype != Token.RANGE:
                continue
            area = self._parse_reference(title, token.value)
            if area is None or position not in picked or len(area.columns) == 1:
                yield area
            elif columns := picked[position]:
                yield from (area._replace(columns=area.columns[n - 1 : n]) for n in columns)
            else:
                yield None

    def _parse_reference(self, title: str, reference: str) -> ReferencedCells | None:
        """Return the cells that a reference names, or None if it is no plain range in this book."""
        sheet, _, cells = reference.rpartition("!")
        sheet = sheet.removeprefix("'").removesuffix("'").replace("''", "'") or title
        cells = cells.replace("$", "").upper()
        if sheet.casefold() not in self._titles or not _CELLS.fullmatch(cells):
            return None
        left, top, right, bottom = range_boundaries(cells)
        rows = range(top or 1, (bottom or MAX_SHEET_ROWS) + 1)
        columns = range((left or 1) - 1, right or MAX_SHEET_COLUMNS)
        return ReferencedCells(self._titles[sheet.casefold()], rows, columns)


def _picked_columns(tokens: list[Token]) -> dict[int, list[int]]:
    """Return the columns that each VLOOKUP or INDEX reads, by the position of its table token.

    Columns count from 1. The list is empty where another formula chooses the column.
    """
    picked: dict[int, list[int]] = {}
    calls: list[tuple[str, list[list[int]]]] = []
    for position, token in enumerate(tokens):
        if calls and token.subtype == Token.ARG:
            calls[-1][1].append([])
        elif calls and token.subtype == Token.CLOSE:
            function, arguments = calls.pop()
            table, column = _COLUMN_ARGUMENT.get(function, (0, len(arguments)))
            if column < len(arguments) and len(arguments[table]) == 1:
                typed = "".join(tokens[n].value for n in arguments[column])
                is_fixed = re.fullmatch("[1-9][0-9]{0,4}", typed)
                keys = [1] if function == "VLOOKUP(" else []
                picked[arguments[table][0]] = [*keys, int(typed)] if is_fixed else []
        else:
            if calls:
                calls[-1][1][-1].append(position)
            if token.subtype == Token.OPEN:
                calls.append((token.value.upper(), [[]]))
    return picked
