"""Changes to single cells of the organiser's sheets, as blocks that each take one call."""

from collections.abc import Iterator, Mapping
from datetime import time
from itertools import groupby
from typing import NamedTuple

from teamsorter_xl.excel.live_book import LiveBook
from teamsorter_xl.excel.values import writable
from teamsorter_xl.reading.cells.grid import text_of
from teamsorter_xl.report.model import Content, Formula, Value
from teamsorter_xl.report.tables import value_in
from teamsorter_xl.season.storage.placing import Edits


class Patch(NamedTuple):
    title: str
    top: int
    left: int
    rows: list[list[Value]]

    def write(self, live: LiveBook) -> None:
        live.write(self.title, self.top, self.rows, self.left)


def patches_for(edits: Mapping[str, Edits]) -> list[Patch]:
    cells = {title: {at: cell.value for at, cell in own.items()} for title, own in edits.items()}
    return [patch for title in cells for patch in _patches(title, cells[title])]


def patches_back(live: LiveBook, edits: Mapping[str, Edits]) -> list[Patch]:
    """Return the patches that would put these cells back as they are now."""

    def as_it_is(title: str, at: tuple[int, int]) -> Content:
        value, formula = value_in(live.grid(title).cell(*at)), live.formulas(title).get(at, "")
        return Formula(formula, value) if formula and formula[0] not in "{[" else value

    return [
        p
        for title in edits
        for p in _patches(title, {at: as_it_is(title, at) for at in edits[title]})
    ]


def _patches(title: str, cells: Mapping[tuple[int, int], Content]) -> Iterator[Patch]:
    """Yield a block for each unbroken run of cells down a column."""
    by_column = enumerate(sorted((column, row) for row, column in cells))
    for _, group in groupby(by_column, key=lambda each: (each[1][0], each[1][1] - each[0])):
        run = [(row, column) for _, (column, row) in group]
        yield Patch(title, run[0][0] - 1, run[0][1], [[_entered(cells[at])] for at in run])


def _entered(content: Content) -> Value:
    """No macro follows to enter a formula or to format a time, so those go as they are typed."""
    if isinstance(content, Formula):
        return f"={content.text}"
    return writable(text_of(content) if isinstance(content, time) else content)
