"""Load a season from files that are held in memory, without touching the disk."""

from collections.abc import Mapping
from typing import Any

from teamsorter_xl.core.errors import FileError
from teamsorter_xl.files.workbooks import SourceFile, location_settings, previous_file, season_from
from teamsorter_xl.season.season import Season


def uploaded_season(
    source: SourceFile,
    previous: SourceFile | None,
    flags: Mapping[str, Any],
    *,
    is_a_newer_list: bool = False,
) -> Season:
    """Return the season in `previous`, with the list in `source` offered to it for import.

    With no `previous`, or for a fresh draw, return the source's season or a new one. With
    `is_a_newer_list`, the season stays in its workbook, whatever kind of file the list is.
    """
    settings = location_settings(source.book, flags)
    previous_file(settings, {}, None)
    if previous is None or settings.fresh:
        source_season = source.season
        return (
            source_season
            if source_season and source_season.memory.is_an_output
            else season_from(source, None)
        )
    if previous.season is None:
        raise FileError("The previous results must be in an .xlsx or .xlsm workbook.")
    return season_from(source, previous.season, stays_where_it_is=is_a_newer_list)
