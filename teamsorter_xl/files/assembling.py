"""Put a report into the workbook that was read, or into a new one beside copies of the input."""

from collections.abc import Sequence

from teamsorter_xl.files.opening import FileBook
from teamsorter_xl.files.plain_book import PlainBook
from teamsorter_xl.files.xlsx.book import XlsxBook
from teamsorter_xl.files.xlsx.graft import graft
from teamsorter_xl.files.xlsx.package import Package
from teamsorter_xl.jobs.job import Input
from teamsorter_xl.jobs.publishing import Report
from teamsorter_xl.reading.cells.grid import Book
from teamsorter_xl.reading.league.quotas import rules_extract
from teamsorter_xl.reading.settings.sheet import settings_extract
from teamsorter_xl.report.copies import copies_of
from teamsorter_xl.report.placing import Placement


class _NewBook(PlainBook):
    """Holds just the copies of what was read."""

    has_the_input, takes_formulas = False, True

    def __init__(self, taken_titles: list[str]) -> None:
        super().__init__([])
        self.taken_titles = taken_titles

    def objects_on(self, title: str) -> int | None:
        return None


def with_results(
    book: FileBook,
    report: Report,
    inputs: Sequence[Input],
    books: Sequence[Book],
    replaced: Book | None,
) -> Package:
    """The last two are as for `Report.place`."""
    if isinstance(book, XlsxBook):
        package = Package(book.data)
        graft(package, report.place(book, books, replaced))
        return package
    grids = [*(each.extract() for each in inputs), settings_extract(book), rules_extract(book)]
    package, copies = Package.blank(), copies_of(grid for grid in grids if grid.rows)
    placed = report.place(_NewBook([copy.title for copy in copies]), books, replaced)
    graft(package, Placement(sorted([*placed.sheets, *copies], key=lambda s: s.is_hidden)))
    return package
