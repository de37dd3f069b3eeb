"""What can be done with a file's season, with no new draw."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from teamsorter_xl.core.errors import FileError
from teamsorter_xl.files.locating import Located, Wanted
from teamsorter_xl.files.season_file import SeasonFile, on_the_season
from teamsorter_xl.files.workbooks import offer_file
from teamsorter_xl.jobs.import_list import import_list
from teamsorter_xl.jobs.job import AnyJob
from teamsorter_xl.jobs.sharing.mailings import jobs_to_share, parcels_of
from teamsorter_xl.report.documents import Mailing
from teamsorter_xl.season.season import Season


class Shared(NamedTuple):
    parcels: list[Mailing]
    said: list[str]
    """A sentence for each parcel, on the files that were written."""
    notes: list[str]


def change_in_file(wanted: Wanted, change: Callable[[Season], list[str]]) -> list[str]:
    """Change the season of a file where it is, and return what to say."""
    said, saved = on_the_season(wanted, change)
    where = [f"The season is in {saved.path}."] if saved.path else []
    return [*said, *saved.warnings, *where]


def import_into_file(new_list: Path, workbook: Path, flags: Mapping[str, Any]) -> list[str]:
    """Import a newer list into the season of a workbook, and return what to say."""

    def change(season: Season) -> list[str]:
        if season.book.encoding or not season.book.titles:
            raise FileError("It has no season to import into. Name an .xlsx or .xlsm workbook.")
        offer_file(season, new_list)
        return import_list(season, flags)

    return change_in_file(Wanted(workbook, flags, reads_the_list=False, new_list=new_list), change)


def share_file(
    source: Path,
    job: "AnyJob | None",
    flags: Mapping[str, Any],
    folder: Path | None,
    *,
    writes: bool,
) -> Shared:
    """Send out that job's result, or else the last one and those that go out with it."""
    file = SeasonFile(Located(Wanted(source, flags, job)), writes=True)
    season, said = file.season, []
    jobs = [job] if job else jobs_to_share(season)
    parcels = file.attempt(partial(parcels_of, jobs=jobs, flags=flags, file_stem=source.stem))
    if writes:
        from teamsorter_xl.files.share.folder import write_parcel

        read = (season.results[each.name].grid.title.partition("]")[0].lstrip("[") for each in jobs)
        said = [
            f"Read {name}. {write_parcel(parcel, source, folder, season).summary}"
            for name, parcel in zip(read, parcels, strict=True)
        ]
    notes = season.all_news
    try:
        notes += saved.warnings if (saved := file.save()) else []
    except FileError as error:  # what was shared is sound all the same
        notes.append(f"The workbook does not remember this share. {error}")
    return Shared(parcels, said, notes)
