"""What the organiser has done to the sheets that we wrote."""

from collections.abc import Container, Iterable, Mapping
from hashlib import sha256
from typing import Protocol

from teamsorter_xl.reading.cells.grid import Book, Row, text_of
from teamsorter_xl.report.model import Formula, Sheet
from teamsorter_xl.report.own_formulas import OwnFormula
from teamsorter_xl.report.record import Record
from teamsorter_xl.report.tables import FoundTable, plain, table_in
from teamsorter_xl.report.titles import QUESTIONS, TEAM_NAMES, WORKINGS, Results
from teamsorter_xl.season.storage.memory import Stamp

CELLS_LOOKED_AT = 10_000
"""Reading colours out of Excel goes cell by cell, so only this many are looked at."""
NOTHING_HERE = "Team Sorter has nothing on this sheet for now."
"""A sheet is emptied and hidden, not deleted, so that formulas which lead to it hold."""


class Workbook(Book, Protocol):
    """A book that can hold a season."""

    @property
    def taken_titles(self) -> list[str]: ...

    @property
    def takes_formulas(self) -> bool:
        """Not if its macros take any formula for the organiser's."""

    def is_untouched(self, title: str) -> bool:
        """Tell whether a sheet is sure to be just as we wrote it, without reading it."""

    def objects_on(self, title: str) -> int | None:
        """How many charts and conditional formats. None if it has a note, a colour or the like."""


def is_plain(book: Workbook, title: str) -> bool:
    """Tell whether a sheet's values are all that there is to it."""
    return book.objects_on(title) == 0 and not book.formulas(title)


def is_emptied(book: Book, title: str) -> bool:
    return [list(row) for row in book.grid(title).rows.values()] == [[NOTHING_HERE]]


def stamp_of(sheet: Sheet) -> Stamp:
    typed = ([None if isinstance(cell, Formula) else cell for cell, _ in row] for row in sheet.rows)
    digest = "-" if sheet.is_hidden else rows_digest(dict(enumerate(typed)))
    return Stamp(sheet.title, digest, (sheet.chart is not None) + len(sheet.cautions))


def rows_digest(rows: Mapping[int, Row], formulas: Container[tuple[int, int]] = ()) -> str:
    """Return a digest of what is typed, in whatever order the rows are."""
    lines = (
        ascii([(c, text) for c, text in enumerate(typed_texts(n, row, formulas)) if text])
        for n, row in rows.items()
    )
    return sha256("".join(sorted(line for line in lines if line != "[]")).encode()).hexdigest()[:20]


def typed_texts(number: int, row: Row, formulas: Container[tuple[int, int]] = ()) -> Iterable[str]:
    """Yield a row's cells alike from every program. They differ on line ends, and on `_x`."""
    for column, cell in enumerate(row):
        is_typed = cell is not None and (number, column) not in formulas
        yield " ".join(text_of(cell).replace("x005F_", "").split()) if is_typed else ""


def their_formulas(book: Book, title: str) -> dict[tuple[int, int], str]:
    """Return a sheet's formulas. Ours all lead to the workings, and are given as empty."""
    return {cell: "" if WORKINGS in text else text for cell, text in book.formulas(title).items()}


def is_as_written(book: Book, stamp: Stamp) -> bool:
    grid, formulas = book.grid(stamp.title), their_formulas(book, stamp.title)
    return rows_digest(grid.rows, formulas) == stamp.digest and not any(formulas.values())


def table_on(book: Book, stamp: Stamp | None, results: Results) -> FoundTable | None:
    """Return a result's table as the organiser has left it, unless it or its headers are gone."""
    if stamp is None or stamp.title not in book.titles:
        return None
    return table_in(book.grid(stamp.title), their_formulas(book, stamp.title), results.keys)


def can_refresh(
    book: Workbook, role: str, stamp: Stamp, results: Results, shown: Record | None
) -> bool:
    """Tell whether a result sheet holds nothing of theirs that the season would not carry on.

    `shown` is the result with all that was typed in its table.
    """
    if role == QUESTIONS or WORKINGS in role:
        return True
    if book.is_untouched(stamp.title) or is_emptied(book, stamp.title):
        return True
    objects = book.objects_on(stamp.title)
    if objects is None or objects > stamp.objects:
        return False
    if role == TEAM_NAMES:
        return _holds_just_names(book, stamp.title)
    if role != results.roles[0]:
        return is_as_written(book, stamp)
    if shown is None or (found := table_on(book, stamp, results)) is None:
        return not book.grid(stamp.title).rows
    entries = (entry for row in found.table.rows for entry in row)
    if any(isinstance(each, OwnFormula) and each.fills_more_cells for each in entries):
        return False
    written = shown.current(results.keys), shown.table
    known = {text_of(plain(entry)) for table in written for row in table.rows for entry in row}
    return known.issuperset(found.loose)


def _holds_just_names(book: Book, title: str) -> bool:
    rows = book.grid(title).rows
    return max(map(len, rows.values()), default=0) <= len(rows.get(1, ()))
