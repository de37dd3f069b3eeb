"""The library's way to run a job on a file, with no Excel."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from teamsorter_xl.core.budget import Watcher
from teamsorter_xl.core.errors import InputError
from teamsorter_xl.files.locating import Wanted
from teamsorter_xl.files.opening import File, path_of
from teamsorter_xl.files.season_file import on_the_season
from teamsorter_xl.jobs.catalogue import FIXTURES, SCHEDULE, SORT, job_meant
from teamsorter_xl.jobs.job import AnyResult, Job
from teamsorter_xl.jobs.running import JobRun, run_job
from teamsorter_xl.reading.settings.advice import Wording, either_way
from teamsorter_xl.season.season import Season

if TYPE_CHECKING:
    from teamsorter_xl.jobs.teams.job import TeamsResult
    from teamsorter_xl.solvers.doubles.result import SeasonResult
    from teamsorter_xl.solvers.fixtures.result import FixturesResult
    from teamsorter_xl.solvers.rounds.result import RoundsResult


@dataclass(frozen=True)
class WorkbookRun(JobRun[AnyResult]):
    path: Path | None
    """Where the workbook was written, if it went to a file."""


def sort_workbook(
    source: File | bytes, target: File | None = None, **settings: Any
) -> "WorkbookRun[TeamsResult | RoundsResult]":
    """Sort a roster into teams, and write it out with the result sheets.

    Args:
        source: The roster, as a path, a binary stream or bytes.
        target: A path, a folder or a binary stream. By default a path's season is kept in
            `NAME-teams.xlsx` beside it, and any other source gets no workbook.
        settings: Named like the flags: `teams=4`, `team_size=5`. With `rounds`, the result is
            a `RoundsResult`. With `fresh=True`, no earlier output is read.

    Raises:
        InputError: The roster or a setting is not sound. It has a line for each problem.
        FileError: A file cannot be read or written.
    """
    return run_on_file(SORT, source, target, settings)


def schedule_workbook(
    source: File | bytes, target: File | None = None, **settings: Any
) -> "WorkbookRun[SeasonResult]":
    """Plan a season from everyone's availability, and write it out with the result sheets.

    The arguments and errors are those of `sort_workbook`. The usual output is `NAME-schedule.xlsx`.
    """
    return run_on_file(SCHEDULE, source, target, settings)


def fixtures_workbook(
    source: File | bytes, target: File | None = None, **settings: Any
) -> "WorkbookRun[FixturesResult]":
    """Make a round robin for the current teams, and write it out with the standings.

    The arguments and errors are those of `sort_workbook`, and so is the usual output.
    """
    return run_on_file(FIXTURES, source, target, settings)


def run_on_file(
    job: Job[AnyResult],
    source: File | bytes,
    target: File | None,
    settings: Mapping[str, Any],
    watcher: Watcher | None = None,
    wording: Wording = either_way,
    *,
    write_by_default: bool = True,
) -> WorkbookRun[AnyResult]:
    writes = write_by_default or target is not None
    if not isinstance(settings.get("previous") or "", str | PathLike):
        raise InputError(
            "`previous` must be a path. For a season in memory, give it as the source."
        )

    def run(season: Season) -> JobRun[AnyResult]:
        meant = cast(Job[AnyResult], job_meant(job, season, settings))
        return run_job(
            meant,
            season,
            settings,
            watcher,
            wording,
            is_kept=writes and (target is not None or path_of(source) is not None),
        )

    done, saved = on_the_season(
        Wanted(source, settings, job, is_a_run=True, target=target), run, writes=writes
    )
    done = replace(done, warnings=[*done.warnings, *saved.warnings])
    return WorkbookRun(**vars(done), path=saved.path)
