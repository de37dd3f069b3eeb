"""A job's desk when there is no Excel: it reads one file, and writes that one or another."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import BinaryIO, cast

from teamsorter_xl.core.errors import FileError, reason_for
from teamsorter_xl.files import saving
from teamsorter_xl.files.destination import Destination
from teamsorter_xl.files.opening import File, FileBook, path_of, read_bytes
from teamsorter_xl.files.origin import ORIGIN_MARK, results_digest
from teamsorter_xl.files.previous import previous_result, questions_in, sheet_in
from teamsorter_xl.files.xlsx.book import XlsxBook
from teamsorter_xl.files.xlsx.graft import graft
from teamsorter_xl.files.xlsx.package import Package
from teamsorter_xl.jobs.job import AnyJob, Input
from teamsorter_xl.reading.cells.grid import Grid
from teamsorter_xl.reading.findings import Findings
from teamsorter_xl.reading.league.quotas import rules_extract
from teamsorter_xl.reading.settings.sheet import settings_extract
from teamsorter_xl.report.copies import copies_of
from teamsorter_xl.report.ownership import Report, Stamp, check_format


@dataclass(frozen=True)
class _NewBook:
    """Holds just the copies of what was read."""

    taken_titles: Sequence[str]
    marks: Mapping[str, str] = field(default_factory=dict)
    has_the_input: bool = False

    def stamp_now(self, title: str) -> Stamp | None:
        return None


class FileDesk:
    """`target` is a path, a folder, a stream, or None for the usual name beside the source."""

    def __init__(
        self,
        job: AnyJob,
        book: FileBook,
        source: File | bytes,
        target: File | None,
        *,
        writes: bool,
    ) -> None:
        self._job, self.book = job, book
        self._source = path_of(source)
        self._stream = None if target is None or path_of(target) else cast(BinaryIO, target)
        if self._stream is not None and not hasattr(self._stream, "write"):
            raise FileError("The target must be a path, or a stream that is open for writing.")
        has_macros = isinstance(self.book, XlsxBook) and self.book.has_macros
        is_xlsm = has_macros or (self._source and self._source.suffix.lower() == ".xlsm")
        suffix = ".xlsm" if is_xlsm else ".xlsx"
        self._destination = Destination(self._source, path_of(target), job.file_ending, suffix)
        # Settled before the search as well as after it, so that a locked file does not waste it.
        self.path = self._destination.settle([]) if writes and self._stream is None else None
        """Where the workbook is written, if it goes to a file."""

    def previous(self, named: Path | None, findings: Findings) -> Grid | None:
        roles = self._job.roles
        if named:
            return sheet_in(named, roles[0], findings)
        return previous_result(
            self.book, self._source, self._destination.outputs(), roles, findings
        )

    def earlier_questions(self, named: Path | None) -> list[Grid]:
        """That of the output that was saved last, which is where an answer was last changed."""
        ours = [output.path for output in self._destination.outputs() if output.is_from_source]
        return questions_in(named or max(ours, key=lambda p: p.stat().st_mtime_ns, default=None))

    @property
    def folder(self) -> Path | None:
        return self._source and self._source.parent

    def publish(self, report: Report, inputs: Sequence[Input]) -> None:
        if self._stream is not None:
            data = self._with_results(report, inputs, {})
            try:
                self._stream.write(data)
            except (OSError, TypeError, ValueError) as error:
                raise FileError(f"Cannot write to the stream: {reason_for(error)}.") from None
        elif self.path:
            with saving.taking_turns(self.path):
                if self._destination.is_the_source:
                    self._replace_source(self.path, report)
                else:
                    self._write_beside(report, inputs)

    def _write_beside(self, report: Report, inputs: Sequence[Input]) -> None:
        about_files: list[str] = []
        self.path = path = cast(Path, self._destination.settle(about_files))
        origin = self._destination.origin(path, results_digest(self.book, self._job.roles))
        data = self._with_results(report, inputs, {ORIGIN_MARK: str(origin)} if origin else {})
        self._destination.write(path, data, about_files)
        for warning in about_files:
            report.findings.warn(warning)

    def _replace_source(self, path: Path, report: Report) -> None:
        """Whatever was saved during the search is kept, and the results are added to that."""
        book = opened = cast(XlsxBook, self.book)
        warnings = list(report.findings.warnings)
        while True:
            saving.check_writable(path)
            if (data := read_bytes(path)) != book.data:
                book = XlsxBook(data)
                check_format(book)
                report.findings.warnings[:] = warnings
                report.findings.warn(_changed_meanwhile(path))
            package = Package(book.data)
            graft(package, report.placed(book, known=opened.marks), [], {})
            if saving.write_atomically(
                path, package.to_bytes(), only_if=partial(_holds, path, data)
            ):
                return

    def _with_results(
        self, report: Report, inputs: Sequence[Input], marks: dict[str, str]
    ) -> bytes:
        if isinstance(self.book, XlsxBook):
            package = Package(self.book.data)
            graft(package, report.placed(self.book), [], marks)
        else:
            grids = [*(each.extract() for each in inputs), settings_extract(self.book)]
            grids.append(rules_extract(self.book))
            package, copies = Package.blank(), copies_of(grid for grid in grids if grid.rows)
            graft(package, report.placed(_NewBook([c.title for c in copies])), copies, marks)
        return package.to_bytes()


def _holds(path: Path, data: bytes) -> bool:
    return read_bytes(path) == data


def _changed_meanwhile(path: Path) -> str:
    return (
        f"{path.name} was saved during the search. Those changes are kept, but these results are "
        "from the players as they were before. If the players changed, run it again."
    )
