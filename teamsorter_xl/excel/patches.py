"""Change single cells of the organiser's sheets, in blocks that each take one call to Excel."""

from collections.abc import Iterator, Mapping
from datetime import time
from itertools import groupby
from typing import NamedTuple

from teamsorter_xl.excel.live_book import LiveBook
from teamsorter_xl.excel.values import value_to_write
from teamsorter_xl.reading.cells.grid import text_of
from teamsorter_xl.report.model import Content, Formula, Value
from teamsorter_xl.report.tables import cell_value
from teamsorter_xl.season.storage.titles import Edits


class Patch(NamedTuple):
    """A block of values to write on a sheet, at a row and column counted from 0."""

    title: str
    top: int
    left: int
    rows: list[list[Value]]

    def write(self, live: LiveBook) -> None:
        """Write the block into the open workbook."""
        live.write(self.title, self.top, self.rows, self.left)


def patches_for(edits: Mapping[str, Edits]) -> list[Patch]:
    """Return the patches that make these edits, which are keyed by the title of their sheet."""
    cells = {
        title: {position: cell.value for position, cell in sheet_edits.items()}
        for title, sheet_edits in edits.items()
    }
    return [patch for title in cells for patch in _patches(title, cells[title])]


def undo_patches(live: LiveBook, edits: Mapping[str, Edits]) -> list[Patch]:
    """Return the patches that would restore the cells of these edits to what they hold now.

    An array formula would be restored only as its value.
    """

    def current_content(title: str, position: tuple[int, int]) -> Content:
        value = cell_value(live.grid(title).cell(*position))
        formula = live.formulas(title).get(position, "")
        return Formula(formula, value) if formula and formula[0] not in "{[" else value

    return [
        p
        for title in edits
        for p in _patches(
            title, {position: current_content(title, position) for position in edits[title]}
        )
    ]


def _patches(title: str, cells: Mapping[tuple[int, int], Content]) -> Iterator[Patch]:
    """Yield a patch for each unbroken run of these cells down a column."""
    by_column = enumerate(sorted((column, row) for row, column in cells))
    for _, group in groupby(
        by_column, key=lambda numbered: (numbered[1][0], numbered[1][1] - numbered[0])
    ):
        run = [(row, column) for _, (column, row) in group]
        yield Patch(
            title, run[0][0] - 1, run[0][1], [[_as_typed(cells[position])] for position in run]
        )


def _as_typed(content: Content) -> Value:
    """Return the value to write for a cell's content, with a formula or a time as it is typed.

    No macro runs after a patch, so nothing else would enter the formula or format the time.
    """
    if isinstance(content, Formula):
        return f"={content.text}"
    return value_to_write(text_of(content) if isinstance(content, time) else content)
