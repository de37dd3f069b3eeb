"""Gather one season from the files that earlier versions left side by side.

Up to format 2, each job on a list had an output of its own, and only the calendars in a share
folder knew their IDs. `migration.py` reads one such workbook, and this module finds the rest.
A workbook from the page is tied to no list either, so it is found in the same way.
"""

import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from teamsorter_xl.core.wording import list_of
from teamsorter_xl.files.finding import DiskCache, FoundSeason, OutputTie, ending_of
from teamsorter_xl.files.saving import relative_path_digest
from teamsorter_xl.jobs.catalogue import FIXTURES, JOBS, ROUNDS, SCHEDULE, SORT, latest_job
from teamsorter_xl.jobs.job import AnyJob
from teamsorter_xl.season.joining import gather_results
from teamsorter_xl.season.season import Season
from teamsorter_xl.season.steps import result_part
from teamsorter_xl.season.storage.memory import Step
from teamsorter_xl.season.storage.migration import FILE_ENDINGS, old_origin

_ENDINGS = "|".join(FILE_ENDINGS.values())
_RETIRED_OUTPUT_JOBS = (ROUNDS, FIXTURES)
"""These jobs once had separate outputs, which are still read but no longer written."""
_LIKELY_ORDER = [ROUNDS, SORT, FIXTURES, SCHEDULE]
"""Results of one day count as made in this order, since nothing in their files tells."""
_CALENDAR_FOLDERS = {FIXTURES.name: "Team calendars", SCHEDULE.name: "Calendars"}
_SUFFIXES = (".csv", ".tsv", ".txt", ".xls", ".ods", ".xlsx", ".xlsm")
_CALENDAR_MARK = re.compile(r"^X-TEAMSORTER-(\w+):(\w+)", re.MULTILINE)


def tie_of(disk: DiskCache, path: Path) -> OutputTie | None:
    """Return a workbook's tie, which links it to its lists, or None if it has no such link.

    An old output is given a tie that holds only its list, with no number or name.
    """
    marks = disk.marks_of(path)
    if (tie := OutputTie.from_marks(marks)) or not (origin := old_origin(marks)):
        return tie
    return OutputTie(0, "", frozenset(), frozenset([origin.source]))


def untied_outputs(disk: DiskCache, folder: Path, source: Path) -> list[Path]:
    """Return a list's outputs in a folder that have no tie, being old or from the page.

    An output that does not record its list is recognised by its file name.
    """

    def is_its_output(path: Path) -> bool:
        """Return whether a workbook's list is `source`, going by its marks or else its name."""
        if origin := old_origin(disk.marks_of(path)):
            return origin.source == relative_path_digest(source, path)
        return ending_of(path, source.stem, _ENDINGS) is not None

    return [
        path for path in _untied_workbooks(disk, folder) if path != source and is_its_output(path)
    ]


def retired_outputs(disk: DiskCache, folder: Path) -> list[Path]:
    """Return a folder's old outputs of rounds and fixtures, which are read but not written."""
    endings = {FILE_ENDINGS[job.name] for job in _RETIRED_OUTPUT_JOBS}
    return [
        path
        for path in _untied_workbooks(disk, folder)
        if ending_of(path, None, _ENDINGS) in endings
    ]


def stand_ins_for(disk: DiskCache, path: Path) -> list[Path]:
    """Return all the outputs of the season that an old output of rounds or fixtures is part of.

    Return an empty list for any other file, and for one that has no output of teams beside it.
    """
    retired = retired_outputs(disk, path.parent)
    if path not in retired:
        return []
    lists = {other: _lists_of(disk, other) for other in disk.folder(path.parent).marks}
    made_from = [
        other
        for other in lists
        if ending_of(other) and relative_path_digest(other, path) in lists[path]
    ]
    season_lists = lists[made_from[0] if made_from else path]
    related = {path, *made_from, *(other for other in lists if lists[other] & season_lists)}
    return sorted(related) if related.difference(retired) else []


class OldOutputGatherer:
    """One command's helper for merging the results of old outputs into one season.

    `given` is the file that the command names.
    """

    def __init__(self, disk: DiskCache, given: Path | None) -> None:
        self._disk, self._given = disk, given
        self._taken: dict[str, Path] = {}
        """Each result's noun maps to the file that the result was taken from."""

    def notes(self, saved_in: Path) -> list[str]:
        """Return a message, if one is needed, that the old outputs now go on in `saved_in`."""
        taken = [f"the {noun} from {path.name}" for noun, path in self._taken.items()]
        advice = "Make your changes there from now on."
        if taken:
            return [f"{saved_in.name} now also holds {list_of(taken)}. {advice}"]
        given = self._given
        if given and given != saved_in and given in retired_outputs(self._disk, given.parent):
            return [f"The season of {given.name} goes on in {saved_in.name}. {advice}"]
        return []

    def season_among(self, outputs: Collection[Path], job: "AnyJob | None") -> FoundSeason | None:
        """Return one season gathered from a list's untied outputs, or None if they have none.

        It is the season that `job` belongs to, or with no job, the season that was worked on last.
        """
        latest = _latest_by_job(self._disk, outputs)
        if not latest:
            return None
        ending = (job or _job_of(max(latest, key=_day_made))).file_ending
        found = [output for output in latest if _job_of(output).file_ending == ending]
        return self._gather_outputs(found[0], found[1:], but_for=outputs) if found else None

    def gather_into(self, found: FoundSeason) -> FoundSeason:
        """Add to a season the results of any old outputs made beside it, and return the season."""
        return self._gather_outputs(found, [], but_for=())

    def resolve_previous(self, current: FoundSeason | None, previous: FoundSeason) -> FoundSeason:
        """Return the season to go on with when `--previous` names a file.

        A file in an old format is merged into the current season, if there is one. Otherwise the
        file's season is returned, with the results of its old outputs unless those were gathered
        before.
        """
        if current and previous.season.is_migrated:
            gather_results(current.season, previous.season, [job.results for job in JOBS])
            return current
        is_gathered_already = (
            self._given and self._given in self._disk.folder(self._given.parent).ties
        )
        return previous if is_gathered_already else self.gather_into(previous)

    def try_adding_source(self, output: Season, source: Season) -> bool:
        """Add a source's later results to a newly gathered season, and return whether it did.

        Nothing is added unless `output` is unedited or `source` has carried on from it. To go on
        from the source alone would leave the gathered rounds and fixtures behind.
        """
        if not (self._taken and (is_as_made(output) or has_gone_on_from(source, output))):
            return False
        gather_results(output, source, [job.results for job in JOBS])
        return True

    def _gather_outputs(
        self, home: FoundSeason, related: list[FoundSeason], but_for: Collection[Path]
    ) -> FoundSeason:
        """Merge the results of `related` and of other old outputs into `home`, and return it.

        Only a result that `home` lacks, or a later one, is taken. The other old outputs are those
        of the same list, apart from `but_for`. An old-format season also takes in their calendars.
        """
        season, disk = home.season, self._disk
        neighbours = _related_outputs(disk, home.path) if season.is_migrated else []
        others = _latest_by_job(disk, [path for path in neighbours if path not in but_for])
        taken = []
        for other_output in (*related, *others):
            if _adds_to(home, other_output):
                results = _job_of(other_output).results
                gather_results(season, other_output.season, [results])
                self._taken[results.noun] = other_output.path
                taken.append(other_output)
        if taken:
            given = (_job_of(output) for output in (home, *taken) if output.path == self._given)
            _renumber_by_age(season, last=next(given, None))
        if season.is_migrated:
            _take_in_calendars(disk, season, [home.path, *(output.path for output in taken)])
        return home


def has_gone_on_from(season: Season, other: Season) -> bool:
    """Return whether `season` is in an old format, with all `other`'s results in its steps."""
    kept = season.steps.parts_kept
    return season.is_migrated and all(
        record.packed in kept for record in other.on_the_sheets.values()
    )


def were_all_taken_in(gathered: Season, by: Season) -> bool:
    """Return whether `gathered` came from old outputs, all of which `by` has carried on from."""
    gathered_work, taken_work = (
        {work for _, work in season.memory.taken_in.values()} for season in (gathered, by)
    )
    return gathered.is_migrated and gathered_work <= taken_work


def is_as_made(output: Season) -> bool:
    """Return whether an output's results are unedited since a run made them.

    An old output has no digest of that state, so its records are checked for typing instead.
    """
    if output.is_migrated:
        return not any(record.left for record in output.on_the_sheets.values())
    return output.work_digest == output.memory.work_as_made


def _untied_workbooks(disk: DiskCache, folder: Path) -> list[Path]:
    """Return Team Sorter's workbooks in a folder that have no tie to a list."""
    index = disk.folder(folder)
    return [path for path in index.marks if path not in index.ties]


def _lists_of(disk: DiskCache, output: Path) -> frozenset[str]:
    """Return a digest of the relative path to each list that an output was made from."""
    tie = tie_of(disk, output)
    return tie.sources if tie else frozenset()


def _related_outputs(disk: DiskCache, output: Path) -> list[Path]:
    """Return the other old outputs of an output's list, and any made from the output itself."""
    sources = {relative_path_digest(output, output), *_lists_of(disk, output)}
    origins = {
        path: old_origin(disk.marks_of(path)) for path in _untied_workbooks(disk, output.parent)
    }
    return [
        path
        for path, origin in origins.items()
        if origin and origin.source in sources and path != output
    ]


def _latest_by_job(disk: DiskCache, outputs: Collection[Path]) -> list[FoundSeason]:
    """Load the outputs, and return the latest for each job, in the order of the jobs."""

    def age(found: FoundSeason) -> tuple[str, int, int, Path]:
        """Return a key that sorts outputs from the oldest to the newest."""
        origin = old_origin(disk.marks_of(found.path))
        return _day_made(found), origin.number if origin else 0, len(found.path.name), found.path

    loaded = [found for found in map(disk.load, outputs) if not found.season.is_empty]
    latest = {_job_of(found).name: found for found in sorted(loaded, key=age)}
    return [latest[job.name] for job in JOBS if job.name in latest]


def _job_of(output: FoundSeason) -> AnyJob:
    """Return the job that an output is named for, or else the job that ran last in it."""
    ending = ending_of(output.path, None, _ENDINGS)
    named = (job for job in JOBS if FILE_ENDINGS.get(job.name) == ending)
    with_a_result = (job for job in named if output.season.record(job.results))
    return next(with_a_result, latest_job(output.season))


def _adds_to(home: FoundSeason, other: FoundSeason) -> bool:
    """Return whether `other` has a result that the season of `home` lacks, or a later one.

    A result of the same day counts as later. A doubles schedule and teams never add to each other.
    """
    job, home_job = _job_of(other), _job_of(home)
    if job.file_ending != home_job.file_ending:
        return False
    if (home_record := home.season.record(job.results)) is None:
        return True
    if job is home_job:  # such as club-teams-teams.xlsx, from a run on club-teams.xlsx
        is_made_from_it = ending_of(other.path, home.path.stem) is not None
        return is_made_from_it and home_record.packed in other.season.steps.parts_kept
    return _day_made(other) >= home_record.day


def _day_made(output: FoundSeason) -> str:
    """Return the ISO date on which an output's main result was made, or "" if unknown."""
    return _day_of(output.season, _job_of(output))


def _day_of(season: Season, job: AnyJob) -> str:
    """Return the ISO date on which a job's result was made, or "" if the season has none."""
    record = season.record(job.results)
    return record.day if record else ""


def _renumber_by_age(season: Season, last: "AnyJob | None") -> None:
    """Number gathered results and steps by age, since each old file counted from one.

    The result of the job `last`, if given, counts as the newest.
    """
    jobs = sorted(_LIKELY_ORDER, key=lambda job: (job is last, _day_of(season, job)))
    memory, number = season.memory, 0
    for job in jobs:
        if record := season.record(job.results):
            number = max(number + 1, record.number)
            if number != record.number:
                season.put(job.results, replace(record, number=number))
    season.steps.forget_changes()

    def position(step: Step) -> int:
        """Return the last place in `jobs` whose result a step changed, or else the end."""
        changed = (n for n, job in enumerate(jobs) if result_part(job.results) in step.changes)
        return max(changed, default=len(jobs))

    memory.steps = [*sorted(season.steps.done, key=position), *season.steps.undone]
    for count, step in enumerate(memory.steps, start=1):
        step.number = count
    memory.last_result = max(memory.last_result, number)
    memory.last_step = max(memory.last_step, len(memory.steps), number)


def _take_in_calendars(disk: DiskCache, season: Season, outputs: list[Path]) -> None:
    """Store in a season the calendars that were shared from its outputs or their list.

    The games then keep their IDs, whichever file is shared next and to whichever folder. A job that
    has calendars stored already keeps those.
    """
    for source in _shared_files(disk, outputs):
        for job in (job for job in JOBS if job.name in _CALENDAR_FOLDERS):
            folder = source.with_name(f"{source.stem}-share") / _CALENDAR_FOLDERS[job.name]
            if season.record(job.results) and (sent := dict(_calendars_from(source, folder))):
                season.memory.calendars.setdefault(job.name, sent)


def _shared_files(disk: DiskCache, outputs: list[Path]) -> Iterator[Path]:
    """Yield each output, and each roster file that one was made from, that has a share folder.

    A roster file is yielded even if it no longer exists.
    """
    lists = {source for path in outputs for source in _lists_of(disk, path)}
    for folder in sorted(outputs[0].parent.glob("?*-share")):
        for suffix in _SUFFIXES:
            file = folder.with_name(folder.name.removesuffix("-share") + suffix)
            if file in outputs or relative_path_digest(file, outputs[0]) in lists:
                yield file


def _calendars_from(source: Path, folder: Path) -> Iterator[tuple[str, str]]:
    """Yield the player or team ID and the text of each calendar shared from `source`.

    Only `folder` is searched. Each calendar is given its file's stem as the owner's name.
    """
    paths = sorted(folder.glob("*.ics"))
    if not paths:
        return
    from icalendar import Calendar  # slow to import, and seldom needed

    for path in paths:
        with suppress(OSError, ValueError):
            calendar = Calendar.from_ical(text := path.read_text("utf-8"))
            marks = dict(_CALENDAR_MARK.findall(text))
            is_whole = marks.keys() >= {"CLUB", "PLAYER", "SEASON"}
            if is_whole and marks.get("SOURCE") == relative_path_digest(source, path):
                calendar["X-TEAMSORTER-NAME"] = path.stem
                yield marks["PLAYER"], calendar.to_ical().decode()
