"""Detect what the organiser has changed on the sheets that we wrote."""

from collections.abc import Container, Mapping
from functools import lru_cache
from hashlib import sha256
from typing import Protocol

from teamsorter_xl.core.limits import TEXT_CACHE_SIZE
from teamsorter_xl.reading.cells.grid import Book, Row, text_of
from teamsorter_xl.reading.fixtures.deductions import deductions_header_row
from teamsorter_xl.report.model import Formula, Sheet
from teamsorter_xl.report.own_formulas import OwnFormula
from teamsorter_xl.report.record import Record
from teamsorter_xl.report.tables import FoundTable, entry_value, find_table
from teamsorter_xl.report.titles import QUESTIONS, TEAM_NAMES, WORKINGS, ResultSheets
from teamsorter_xl.season.storage.memory import Stamp

CELLS_LOOKED_AT = 10_000
"""Excel gives colours one cell at a time, so only this many cells are checked."""
NOTHING_HERE = "Team Sorter has nothing on this sheet for now."
"""An unused sheet is hidden with this text, not deleted, so formulas that refer to it hold."""


class Workbook(Book, Protocol):
    """A book that can hold a season, and can tell what else is on its sheets."""

    @property
    def taken_titles(self) -> list[str]:
        """Return every title that a new sheet cannot have."""

    @property
    def takes_formulas(self) -> bool:
        """Return whether we may write formulas, which old macros would take for the organiser's."""

    def is_hidden(self, title: str) -> bool:
        """Return whether a sheet is hidden."""

    def is_untouched(self, title: str) -> bool:
        """Return whether a sheet is sure to be just as we wrote it, without reading its cells."""

    def objects_on(self, title: str) -> int | None:
        """Return how many charts and conditional formats a sheet has.

        None is returned if it has a note, a colour or another addition by the organiser.
        """


def is_plain(book: Workbook, title: str) -> bool:
    """Return whether a sheet holds only values, with no formulas, charts, notes or colours."""
    return book.objects_on(title) == 0 and not book.formulas(title)


def is_emptied(book: Book, title: str) -> bool:
    """Return whether a sheet holds only our notice that there is nothing on it."""
    return [list(row) for row in book.grid(title).rows.values()] == [[NOTHING_HERE]]


def stamp_of(sheet: Sheet) -> Stamp:
    """Return the stamp by which later changes to a sheet that we write can be detected."""
    typed = ([None if isinstance(cell, Formula) else cell for cell, _ in row] for row in sheet.rows)
    digest = "-" if sheet.is_hidden else rows_digest(_without_deductions(dict(enumerate(typed))))
    return Stamp(sheet.title, digest, (sheet.chart is not None) + len(sheet.cautions))


def rows_digest(rows: Mapping[int, Row], formulas: Container[tuple[int, int]] = ()) -> str:
    """Return a digest of a sheet's typed cells that ignores formulas and the order of the rows."""
    lines = (
        ascii([(c, text) for c, text in enumerate(typed_texts(n, row, formulas)) if text])
        for n, row in rows.items()
    )
    return sha256("".join(sorted(line for line in lines if line != "[]")).encode()).hexdigest()[:20]


def typed_texts(number: int, row: Row, formulas: Container[tuple[int, int]] = ()) -> list[str]:
    """Return the text of each cell in a row. A blank or a formula gives an empty text."""
    texts = list(map(_as_in_any_program, map(text_of, row)))
    if not formulas:
        return texts
    return ["" if (number, column) in formulas else text for column, text in enumerate(texts)]


@lru_cache(maxsize=TEXT_CACHE_SIZE)  # All Solutions has each name a thousand times
def _as_in_any_program(text: str) -> str:
    """Return a text without what programs differ on: line ends and escaping `_x`."""
    return " ".join(text.replace("x005F_", "").split())


def organiser_formulas(book: Book, title: str) -> dict[tuple[int, int], str]:
    """Return a sheet's formulas by cell, with an empty text in place of each of ours.

    Our formulas are those that refer to the workings.
    """
    return {cell: "" if WORKINGS in text else text for cell, text in book.formulas(title).items()}


def is_as_written(book: Book, stamp: Stamp) -> bool:
    """Return whether a sheet still has the cells that we wrote, and no added formulas."""
    grid, formulas = book.grid(stamp.title), organiser_formulas(book, stamp.title)
    digest = rows_digest(_without_deductions(grid.rows), formulas)
    return digest == stamp.digest and not any(formulas.values())


def _without_deductions(rows: Mapping[int, Row]) -> Mapping[int, Row]:
    """Return a sheet's rows but for any deductions, which the season reads and writes back."""
    top = deductions_header_row(rows)
    return rows if top is None else {number: row for number, row in rows.items() if number <= top}


def table_on(book: Book, stamp: Stamp | None, results: ResultSheets) -> FoundTable | None:
    """Return a result's table as the organiser left it.

    None is returned if its sheet or its headers are gone.
    """
    if stamp is None or stamp.title not in book.titles:
        return None
    return find_table(book.grid(stamp.title), organiser_formulas(book, stamp.title), results.keys)


def can_refresh(
    book: Workbook, role: str, stamp: Stamp, results: ResultSheets, shown: Record | None
) -> bool:
    """Return whether a result's sheet can be redrawn without losing the organiser's work.

    `shown` is the result with all that was typed in its table, which the season carries over.
    """
    if role != results.roles[0]:
        return can_refresh_summary(book, role, stamp)
    if (is_safe := _judge_by_its_look(book, stamp)) is not None:
        return is_safe
    if shown is None or (found := table_on(book, stamp, results)) is None:
        return not book.grid(stamp.title).rows
    entries = (entry for row in found.table.rows for entry in row)
    if any(isinstance(entry, OwnFormula) and entry.fills_more_cells for entry in entries):
        return False
    written = shown.current_table(results.keys), shown.table
    known = {
        text_of(entry_value(entry)) for table in written for row in table.rows for entry in row
    }
    return known.issuperset(found.stray_texts)


def can_refresh_summary(book: Workbook, role: str, stamp: Stamp) -> bool:
    """Return whether a sheet other than a result's table can be redrawn with nothing lost.

    Questions and the workings can always be redrawn.
    """
    if role == QUESTIONS or WORKINGS in role:
        return True
    if (is_safe := _judge_by_its_look(book, stamp)) is not None:
        return is_safe
    return (
        _holds_just_names(book, stamp.title) if role == TEAM_NAMES else is_as_written(book, stamp)
    )


def _judge_by_its_look(book: Workbook, stamp: Stamp) -> bool | None:
    """Return whether a sheet can be redrawn, or None if that depends on what its cells hold."""
    if book.is_untouched(stamp.title) or is_emptied(book, stamp.title):
        return True
    objects = book.objects_on(stamp.title)
    return False if objects is None or objects > stamp.objects else None


def _holds_just_names(book: Book, title: str) -> bool:
    """Return whether the Team Names sheet has nothing to the right of its headers."""
    rows = book.grid(title).rows
    return max(map(len, rows.values()), default=0) <= len(rows.get(1, ()))
