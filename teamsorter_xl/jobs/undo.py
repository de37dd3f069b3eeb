"""Bring back the result before the one that is shown, or the one that Undo took away."""

from collections.abc import Sequence

from teamsorter_xl.core.errors import InputError
from teamsorter_xl.jobs.catalogue import JOBS
from teamsorter_xl.jobs.job import AnyJob, Desk
from teamsorter_xl.jobs.publishing import OldResult, described
from teamsorter_xl.reading.cells.grid import Book
from teamsorter_xl.reading.findings import Findings
from teamsorter_xl.report.ledger import Ledger, check_format, shown_among
from teamsorter_xl.report.ownership import Shown

UNDO, REDO = -1, 1


def last_job(book: Book, among: Sequence[AnyJob] = JOBS) -> AnyJob:
    """The one whose result was last made or brought back."""
    entries = reversed(Ledger.of(book).entries)
    return next((job for entry in entries for job in among if job.name == entry.job), among[0])


def step(job: AnyJob, desk: Desk, direction: int) -> list[str]:
    """Returns what to say of it. What it replaces is kept, with its edits."""
    check_format(desk.book)
    shown, results = Shown(desk.book, job.results), job.results
    entries = shown.entries
    now = shown_among(entries)
    positions = range(now - 1, -1, -1) if direction == UNDO else range(now + 1, len(entries))
    found = ((position, entries[position].record()) for position in positions)
    position, record = next((each for each in found if each[1]), (now, None))
    if record is None:
        what, which = ("undo", "earlier") if direction == UNDO else ("redo", "later")
        raise InputError(
            f"There is nothing to {what}: this workbook holds no {which} {results.noun}."
        )
    said, findings = f"Brought back {described(results, record)}.", Findings()
    if shown.record:
        record = record.with_columns_of(shown.record.to_pass_on(results.keys), results.keys)
        as_it_was, record = record, job.view_class.brought_back(record, shown.record)
        if record.verdict != as_it_was.verdict:
            findings.warn(f"{record.verdict} {job.view_class.of(record).detail}")
        back = "Redo" if direction == UNDO else "Undo"
        said += f" {back} returns to {described(results, shown.record)}."
    desk.publish(OldResult(results, findings, job.view_class, entries, position, record), [])
    return [said, *findings.worded_warnings()]
