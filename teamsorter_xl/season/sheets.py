"""Hold the organiser's sheets, with the changes that have yet to be saved to them."""

from collections.abc import Mapping
from typing import Any

from teamsorter_xl.reading.cells.grid import Cell, Grid, is_same
from teamsorter_xl.report.tables import cell_value, entry_as_data, entry_from_data
from teamsorter_xl.season.storage.ownership import Workbook, is_emptied, rows_digest

Formulas = Mapping[tuple[int, int], str]


class Sheets:
    """A workbook with unsaved changes laid over it, which reads as it will once saved."""

    def __init__(self, book: Workbook) -> None:
        self._book, self.marks, self.encoding = book, book.marks, book.encoding
        self.changed: dict[str, tuple[Grid, Formulas]] = {}

    @property
    def titles(self) -> list[str]:
        """Return the titles of the workbook's sheets, followed by those of any new sheets."""
        return list(dict.fromkeys([*self._book.titles, *self.changed]))

    def grid(self, title: str) -> Grid:
        """Return a sheet's cells, or an empty grid if the sheet is missing or emptied."""
        if title in self.changed:
            return self.changed[title][0]
        is_there = title in self._book.titles and not is_emptied(self._book, title)
        return self._book.grid(title) if is_there else Grid(title, {})

    def formulas(self, title: str) -> Formulas:
        """Return a sheet's formulas by row and column, with any unsaved changes."""
        if title in self.changed:
            return self.changed[title][1]
        return self._book.formulas(title) if title in self._book.titles else {}

    def put(self, grid: Grid, formulas: Formulas | None = None) -> None:
        """Replace a sheet's cells and formulas, to be saved later.

        If `formulas` is None, each formula stays wherever its cell's value is unchanged.
        """
        old, last = self.grid(grid.title), max(grid.rows, default=0)
        new = Grid.of(grid.title, (grid.rows.get(number, ()) for number in range(1, last + 1)))
        if formulas is None:
            existing = self.formulas(grid.title).items()
            formulas = {at: text for at, text in existing if is_same(old.cell(*at), new.cell(*at))}
        if differences(old, new) or formulas != self.formulas(grid.title):
            self.changed[grid.title] = new, formulas

    def set_cells(self, title: str, cells: Mapping[tuple[int, int], Cell]) -> None:
        """Change some cells of a sheet, given by row and column, and leave the rest."""
        self.put(self.grid(title).with_cells(cells))

    def as_data(self, title: str) -> dict[str, Any] | None:
        """Return a sheet in a form that can be packed, or None if it is empty."""
        if not (rows := self.grid(title).rows.items()):
            return None
        return {
            "rows": [
                [number, *(entry_as_data(cell_value(cell)) for cell in row)] for number, row in rows
            ],
            "formulas": [[*at, text] for at, text in self.formulas(title).items()],
        }

    def restore(self, title: str, data: dict[str, Any] | None) -> None:
        """Set a sheet to the contents that `as_data` once returned. None empties it."""
        self.put(Grid(title, _rows_in(data)), _formulas_in(data))


def differences(old: Grid, new: Grid) -> list[tuple[int, int]]:
    """Return the row and column of each cell in which two grids differ."""
    return [
        (row, column)
        for row in sorted(old.rows.keys() | new.rows.keys())
        if old.rows.get(row) != new.rows.get(row)
        for column in range(max(len(grid.rows.get(row, ())) for grid in (old, new)))
        if not is_same(old.cell(row, column), new.cell(row, column))
    ]


def has_the_same_rows(one: dict[str, Any] | None, other: dict[str, Any] | None) -> bool:
    """Return whether two sheets from `Sheets.as_data` have the same rows, in any order.

    Cells that hold formulas are ignored.
    """
    return len({rows_digest(_rows_in(data), _formulas_in(data)) for data in (one, other)}) == 1


def _rows_in(data: dict[str, Any] | None) -> dict[int, list[Cell]]:
    """Return the rows of a sheet, by number, from the data that `Sheets.as_data` made."""
    return (
        {number: list(map(entry_from_data, cells)) for number, *cells in data["rows"]}
        if data
        else {}
    )


def _formulas_in(data: dict[str, Any] | None) -> Formulas:
    """Return the formulas of a sheet, by cell, from the data that `Sheets.as_data` made."""
    return {(row, column): text for row, column, text in data["formulas"]} if data else {}
