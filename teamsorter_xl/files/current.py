"""What can be done with a file's current result, with no new draw."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from teamsorter_xl.files.desk import FileDesk
from teamsorter_xl.files.opening import open_book
from teamsorter_xl.files.xlsx.book import XlsxBook
from teamsorter_xl.jobs.catalogue import JOBS
from teamsorter_xl.jobs.job import AnyJob
from teamsorter_xl.jobs.sharing import parcel_of
from teamsorter_xl.jobs.undo import last_job, step
from teamsorter_xl.reading.findings import Findings
from teamsorter_xl.reading.settings.definitions import settings_of
from teamsorter_xl.report.documents import Parcel


def step_in_file(source: Path, job: "AnyJob | None", direction: int) -> list[str]:
    """Undo or redo, in `source` or else in the output of it that has the result."""
    job = job or _last_job(source)
    path = _reading(job, source).holder_of_the_result() or source
    book = open_book(path, job.input_title)
    is_a_workbook = isinstance(book, XlsxBook)
    said = step(
        job,
        FileDesk(job, book, path, path if is_a_workbook else None, writes=is_a_workbook),
        direction,
    )
    return [*said, f"Wrote {path}."]


def parcel_of_file(source: Path, job: "AnyJob | None", flags: Mapping[str, Any]) -> Parcel:
    named = flags.get("previous")
    job = job or _last_job(Path(named) if named else source)
    own = {setting.name: flags.get(setting.name) for setting in settings_of(job.settings)}
    return parcel_of(job, _reading(job, source), own, source.stem)


def _reading(job: AnyJob, source: Path) -> FileDesk:
    return FileDesk(job, open_book(source, job.input_title), source, None, writes=False)


def _last_job(source: Path) -> AnyJob:
    """Of those with a result, the one whose workbook was saved last, and that ran last in it."""
    found = []
    for job in JOBS:
        desk = _reading(job, source)
        if earlier := desk.earlier(None, Findings()):
            saved = (desk.holder_of_the_result() or source).stat().st_mtime_ns
            found.append(((saved, last_job(earlier.book) is job), job))
    return max(found, key=lambda each: each[0])[1] if found else JOBS[0]
