"""What can be done with a file's current result, with no new draw."""

from collections.abc import Mapping, Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any

from teamsorter_xl.files.desk import FileDesk
from teamsorter_xl.files.opening import open_book, read_bytes
from teamsorter_xl.files.origin import seal_fits, sealed
from teamsorter_xl.files.saving import taking_turns, write_atomically
from teamsorter_xl.files.xlsx.book import XlsxBook
from teamsorter_xl.jobs.catalogue import JOBS, TEAM_JOBS, shared_with
from teamsorter_xl.jobs.job import AnyJob
from teamsorter_xl.jobs.recording import record
from teamsorter_xl.jobs.sharing.parcels import jobs_to_share, parcel_of
from teamsorter_xl.jobs.undo import last_job, step
from teamsorter_xl.reading.findings import Findings
from teamsorter_xl.report.documents import Parcel


def step_in_file(source: Path, job: "AnyJob | None", direction: int) -> list[str]:
    """Undo or redo, in `source` or else in the output of it that has the result."""
    job = job or _last_job(source, JOBS)
    desk = _where_the_result_is(job, source)
    return [*step(job, desk, direction), f"Wrote {desk.path}."]


def record_in_file(source: Path, job: "AnyJob | None", flags: Mapping[str, Any]) -> list[str]:
    job = job or _last_job(source, TEAM_JOBS)
    desk = _where_the_result_is(job, source)
    was_sealed = desk.path and seal_fits(desk.path, source)
    said = record(job, desk, flags)
    if desk.path and was_sealed:  # its teams are still as they were written
        with taking_turns(desk.path):
            write_atomically(desk.path, sealed(read_bytes(desk.path), desk.path, source))
    return [*said, f"The teams and the past teams are in {desk.path}."]


def parcels_of_file(source: Path, job: "AnyJob | None", flags: Mapping[str, Any]) -> list[Parcel]:
    """Of that job; or else of the last to run, and those that go out with it."""
    if job:
        jobs = [job]
    elif named := flags.get("previous"):
        book = open_book(named, JOBS[0].input_title)
        jobs = jobs_to_share(last_job(book), book)
    else:
        last = _last_job(source, JOBS)
        jobs = [own for own in shared_with(last) if own is last or _has_a_result(own, source)]

    return [
        parcel_of(own, _reading(own, source), own.flags_among(flags), source.stem) for own in jobs
    ]


def _reading(job: AnyJob, source: Path) -> FileDesk:
    return FileDesk(job, open_book(source, job.input_title), source, None, writes=False)


def _where_the_result_is(job: AnyJob, source: Path) -> FileDesk:
    path = _reading(job, source).holder_of_the_result() or source
    book = open_book(path, job.input_title)
    is_a_workbook = isinstance(book, XlsxBook)
    return FileDesk(job, book, path, path if is_a_workbook else None, writes=is_a_workbook)


def _has_a_result(job: AnyJob, source: Path) -> bool:
    earlier = _reading(job, source).earlier(None, Findings())
    return earlier is not None and earlier.record is not None


def _last_job(source: Path, among: Sequence[AnyJob]) -> AnyJob:
    """Of those with a result, the one whose workbook was saved last, and that ran last in it."""
    found, books = [], cache(partial(open_book, source))
    for job in among:
        desk = FileDesk(job, books(job.input_title), source, None, writes=False)
        if earlier := desk.earlier(None, Findings()):
            saved = (desk.holder_of_the_result() or source).stat().st_mtime_ns
            is_ours = earlier.record is not None
            found.append(((is_ours, saved, last_job(earlier.book, among) is job), job))
    return max(found, key=lambda each: each[0])[1] if found else among[0]
