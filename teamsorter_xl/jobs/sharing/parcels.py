"""Send a job's result out as it stands, with no new draw."""

import re
from collections.abc import Mapping
from dataclasses import replace
from importlib import import_module
from typing import Any

from teamsorter_xl.core.arithmetic import exact_decimals
from teamsorter_xl.core.wording import capitalised
from teamsorter_xl.jobs.catalogue import shared_with, without_endings
from teamsorter_xl.jobs.job import AnyJob, Context, Desk
from teamsorter_xl.jobs.sharing.guard import RatingGuard
from teamsorter_xl.jobs.weekly import quiet_roster
from teamsorter_xl.reading.cells.grid import Book
from teamsorter_xl.reading.findings import Findings
from teamsorter_xl.reading.settings.definitions import EVERYONE
from teamsorter_xl.report.documents import Parcel
from teamsorter_xl.report.ownership import Shown


def jobs_to_share(job: AnyJob, book: Book) -> list[AnyJob]:
    """It, and those that go out with it and have a result in this workbook."""
    return [own for own in shared_with(job) if own is job or Shown(book, own.results).stamp]


@exact_decimals()
def parcel_of(job: AnyJob, desk: Desk, flags: Mapping[str, Any], file_stem: str) -> Parcel:
    findings = Findings()
    context = job.context(desk, flags, findings, needs_earlier=True)
    if context.earlier is None or context.earlier.grid is None:
        raise findings.fatal(
            "",
            f"There is nothing to share yet. Make the {job.results.noun} first, "
            "or name the workbook that has them.",
        )
    made_from = context.earlier.file_name
    title = context.settings.title or capitalised(
        re.sub("[-_]+", " ", without_endings(file_stem)).strip()
    )
    context = replace(context, settings=replace(context.settings, title=title))
    _refuse_ratings_in_names(context)
    parcel: Parcel = import_module(job.module).share(context)
    parcel.made_from = made_from
    return parcel


def _refuse_ratings_in_names(context: Context) -> None:
    roster = quiet_roster(context, EVERYONE)
    if roster is None or not context.book.formulas(roster.table.grid.title):
        return
    for column in RatingGuard(context, roster).names_with_ratings():
        raise context.findings.fatal(
            column.table.header_place(column.column),
            f"A formula puts the ratings into {column.label}, and those are never shared. "
            "Leave just the names there, and run it again.",
        )
