"""What the API and the page both do with an order, inside a worker."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from teamsorter_xl.core.budget import Watcher
from teamsorter_xl.files.saving import safe_stem
from teamsorter_xl.files.uploads import UploadDesk
from teamsorter_xl.files.xlsx.book import XlsxBook
from teamsorter_xl.jobs.catalogue import JOBS, without_endings
from teamsorter_xl.jobs.job import AnyJob, JobRun, run_job
from teamsorter_xl.reading.findings import Findings
from teamsorter_xl.reading.settings.advice import either_way
from teamsorter_xl.reading.settings.sheet import read_settings
from teamsorter_xl.web.messages import Order


def job_of(order: Order) -> AnyJob:
    return next((job for job in JOBS if job.name == order.job), JOBS[0])


def desk_of(order: Order, job: AnyJob) -> UploadDesk:
    previous = order.previous.data if order.previous else None
    return UploadDesk.of(job, order.file.data, previous)


def run_within_the_limit(
    order: Order, job: AnyJob, desk: UploadDesk, flags: Mapping[str, Any], watcher: Watcher
) -> JobRun[Any]:
    """Neither a field nor the Settings sheet gets more time than the server gives."""
    wanted = read_settings(job.settings, desk.book, flags, Findings()).time_limit
    if wanted <= order.time_limit:
        return run_job(job, desk, flags, watcher, either_way)
    run = run_job(job, desk, {**flags, "time_limit": order.time_limit}, watcher, either_way)
    cut = f"The search was given {order.time_limit:g} seconds, which is this server's most."
    return replace(run, warnings=[*run.warnings, cut])


def stem_of(order: Order) -> str:
    return without_endings(order.file.name.stem)


def name_of(order: Order, job: AnyJob, workbook: XlsxBook) -> tuple[str, str]:
    """The stem and the ending that a workbook is downloaded with."""
    return safe_stem(stem_of(order)) + job.file_ending, ".xlsm" if workbook.has_macros else ".xlsx"
