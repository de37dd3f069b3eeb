"""Change, import into or share the season in a file, without making a new draw."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from teamsorter_xl.core.errors import FileError
from teamsorter_xl.files.locating import FileRequest, LocatedSeason
from teamsorter_xl.files.season_file import SeasonFile, apply_to_season
from teamsorter_xl.files.workbooks import offer_file
from teamsorter_xl.jobs.import_list import import_list
from teamsorter_xl.jobs.job import AnyJob
from teamsorter_xl.jobs.sharing.mailings import jobs_to_share, prepare_mailings
from teamsorter_xl.report.documents import Mailing
from teamsorter_xl.season.season import Season


class ShareOutcome(NamedTuple):
    """The mailings that were prepared, and messages about them."""

    mailings: list[Mailing]
    summaries: list[str]
    """Each mailing has a summary of its files. The list is empty if nothing was written."""
    notes: list[str]


def change_in_file(request: FileRequest, change: Callable[[Season], list[str]]) -> list[str]:
    """Apply a change to a file's season, save it where it was found, and return the messages."""
    messages, saved = apply_to_season(request, change)
    where = [f"The season is in {saved.path}."] if saved.path else []
    return [*messages, *saved.warnings, *where]


def import_into_file(new_list: Path, workbook: Path, flags: Mapping[str, Any]) -> list[str]:
    """Import a newer list into a workbook's season, and return the messages for the organiser."""

    def change(season: Season) -> list[str]:
        """Import the list into the season, and return the messages. A text file is refused."""
        if season.book.encoding or not season.book.titles:
            raise FileError("It has no season to import into. Name an .xlsx or .xlsm workbook.")
        offer_file(season, new_list)
        return import_list(season, flags)

    return change_in_file(
        FileRequest(workbook, flags, reads_the_list=False, new_list=new_list), change
    )


def share_file(
    source: Path,
    job: "AnyJob | None",
    flags: Mapping[str, Any],
    folder: Path | None,
    *,
    writes: bool,
) -> ShareOutcome:
    """Prepare the mailings for a file's season, and write their files if `writes` is true.

    With no `job`, the latest result is shared, along with any results that go out with it. The
    season is saved if it has changed, whatever `writes` is. Return the mailings with the messages
    about them.
    """
    file = SeasonFile(LocatedSeason(FileRequest(source, flags, job)), writes=True)
    season, summaries = file.season, []
    jobs = [job] if job else jobs_to_share(season)
    mailings = file.attempt(
        partial(prepare_mailings, jobs=jobs, flags=flags, file_stem=source.stem)
    )
    if writes:
        from teamsorter_xl.files.share.folder import write_mailing

        file_names = (
            season.results[shared_job.name].grid.title.partition("]")[0].lstrip("[")
            for shared_job in jobs
        )
        summaries = [
            f"Read {name}. {write_mailing(mailing, source, folder, season).summary}"
            for name, mailing in zip(file_names, mailings, strict=True)
        ]
    notes = season.all_news
    try:
        notes += saved.warnings if (saved := file.save()) else []
    except FileError as error:  # what was shared is sound all the same
        notes.append(f"The files were written, but the workbook could not be updated. {error}")
    return ShareOutcome(mailings, summaries, notes)
