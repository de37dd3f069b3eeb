"""What the API and the page both do with an order, inside a worker."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from teamsorter_xl.core.budget import Watcher
from teamsorter_xl.files.saving import safe_stem
from teamsorter_xl.files.uploads import uploaded_season
from teamsorter_xl.files.workbooks import Source
from teamsorter_xl.files.xlsx.book import XlsxBook
from teamsorter_xl.jobs.catalogue import JOBS, without_endings
from teamsorter_xl.jobs.job import AnyJob
from teamsorter_xl.jobs.running import JobRun, run_job
from teamsorter_xl.reading.findings import Findings
from teamsorter_xl.reading.settings.advice import either_way
from teamsorter_xl.reading.settings.sheet import read_settings
from teamsorter_xl.season.season import Season
from teamsorter_xl.web.messages import Order, Upload


def job_of(order: Order) -> AnyJob:
    return next((job for job in JOBS if job.name == order.job), JOBS[0])


def source_of(upload: Upload, job: AnyJob) -> Source:
    return Source.of(upload.data, job.input_title, upload.name.name)


def season_of(order: Order, job: AnyJob, flags: Mapping[str, Any]) -> Season:
    previous = source_of(order.previous, job) if order.previous else None
    return uploaded_season(source_of(order.file, job), previous, flags)


def run_within_the_limit(
    order: Order,
    job: AnyJob,
    season: Season,
    flags: Mapping[str, Any],
    watcher: Watcher,
    *,
    is_kept: bool = True,
) -> JobRun[Any]:
    """Neither a field nor the Settings sheet gets more time than the server gives."""
    wanted = read_settings(job.settings, season.sheets, flags, Findings()).time_limit
    if wanted <= order.time_limit:
        return run_job(job, season, flags, watcher, either_way, is_kept=is_kept)
    run = run_job(
        job, season, {**flags, "time_limit": order.time_limit}, watcher, either_way, is_kept=is_kept
    )
    cut = f"The search was given {order.time_limit:g} seconds, which is this server's most."
    return replace(run, warnings=[*run.warnings, cut])


def name_of(upload: Upload, job: AnyJob, season: Season) -> tuple[str, str]:
    """Return the stem and the ending that the workbook of an upload is downloaded with."""
    has_macros = isinstance(season.book, XlsxBook) and season.book.has_macros
    stem = safe_stem(without_endings(upload.name.stem))
    return stem + job.file_ending, ".xlsm" if has_macros else ".xlsx"
