"""Show how a workbook is read, without solving anything."""

from collections.abc import Mapping
from importlib import import_module
from typing import Any

from teamsorter_xl.core.arithmetic import exact_decimals
from teamsorter_xl.jobs.catalogue import JOBS
from teamsorter_xl.jobs.job import AnyJob, Desk
from teamsorter_xl.reading.cells.grid import Book
from teamsorter_xl.reading.settings.advice import Wording
from teamsorter_xl.reading.settings.definitions import settings_of


def job_for(book: Book, flags: Mapping[str, Any]) -> AnyJob:
    """The job whose module's `recognises` says that the workbook is for it alone."""
    usual, *others = JOBS
    return next((j for j in others if import_module(j.module).recognises(book, flags)), usual)


@exact_decimals()
def check_input(job: AnyJob, desk: Desk, flags: Mapping[str, Any], wording: Wording) -> list[str]:
    """A verdict, then the warnings and the notes. Problems are raised as a run would raise them."""
    own = {setting.name: flags.get(setting.name) for setting in settings_of(job.settings)}
    findings = job.read(desk, own, is_a_check=True)[0].findings
    verdict = f"The {job.input_title.lower()} is ready to {job.name}."
    return [verdict, *findings.worded_warnings(wording), *findings.notes]
