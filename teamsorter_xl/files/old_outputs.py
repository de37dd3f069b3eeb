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

from teamsorter_xl.core.wording import listed
from teamsorter_xl.files.finding import Disk, FoundSeason, Tie, ending_of
from teamsorter_xl.files.saving import way_to
from teamsorter_xl.jobs.catalogue import FIXTURES, JOBS, ROUNDS, SCHEDULE, SORT, latest_job
from teamsorter_xl.jobs.job import AnyJob
from teamsorter_xl.season.joining import gather
from teamsorter_xl.season.season import Season
from teamsorter_xl.season.steps import result_part
from teamsorter_xl.season.storage.memory import Step
from teamsorter_xl.season.storage.migration import FILE_ENDINGS, old_origin

_ENDINGS = "|".join(FILE_ENDINGS.values())
_LEFT_IN_PLACE = (ROUNDS, FIXTURES)
"""The jobs whose own outputs are no longer written."""
_LIKELY_ORDER = [ROUNDS, SORT, FIXTURES, SCHEDULE]
"""Results of one day count as made in this order, since nothing in their files tells."""
_CALENDAR_FOLDERS = {FIXTURES.name: "Team calendars", SCHEDULE.name: "Calendars"}
_SUFFIXES = (".csv", ".tsv", ".txt", ".xls", ".ods", ".xlsx", ".xlsm")
_CALENDAR_MARK = re.compile(r"^X-TEAMSORTER-(\w+):(\w+)", re.MULTILINE)


def tie_of(disk: Disk, path: Path) -> Tie | None:
    """Return a workbook's tie. That of an old output has no name, and holds just its list."""
    marks = disk.marks_of(path)
    if (tie := Tie.among(marks)) or not (origin := old_origin(marks)):
        return tie
    return Tie(0, "", frozenset(), frozenset([origin.source]))


def untied_outputs(disk: Disk, folder: Path, source: Path) -> list[Path]:
    """Return a list's outputs that have no tie. One that does not name its list goes by name."""

    def is_its_output(path: Path) -> bool:
        if origin := old_origin(disk.marks_of(path)):
            return origin.source == way_to(source, path)
        return ending_of(path, source.stem, _ENDINGS) is not None

    return [path for path in _untied(disk, folder) if path != source and is_its_output(path)]


def left_in_place(disk: Disk, folder: Path) -> list[Path]:
    """Return a folder's old outputs of rounds and fixtures, which are read but not written."""
    endings = {FILE_ENDINGS[job.name] for job in _LEFT_IN_PLACE}
    return [path for path in _untied(disk, folder) if ending_of(path, None, _ENDINGS) in endings]


def stand_ins_for(disk: Disk, path: Path) -> list[Path]:
    """Return all the outputs of the season that an old output of rounds or fixtures is part of.

    Return none for any other file, and for one that has no output of teams beside it.
    """
    left = left_in_place(disk, path.parent)
    if path not in left:
        return []
    lists = {other: _lists_of(disk, other) for other in disk.folder(path.parent).marks}
    made_from = [
        other for other in lists if ending_of(other) and way_to(other, path) in lists[path]
    ]
    own_lists = lists[made_from[0] if made_from else path]
    related = {path, *made_from, *(other for other in lists if lists[other] & own_lists)}
    return sorted(related) if related.difference(left) else []


class Gathering:
    """The gathering that one command does. `given` is the file that the command names."""

    def __init__(self, disk: Disk, given: Path | None) -> None:
        self._disk, self._given = disk, given
        self._taken: dict[str, Path] = {}
        """By its noun, the file that each result was taken from."""

    def notes(self, saved_in: Path) -> list[str]:
        """Return what to say of the old outputs, once their season has been saved."""
        taken = [f"the {noun} from {path.name}" for noun, path in self._taken.items()]
        advice = "Make your changes there from now on."
        if taken:
            return [f"{saved_in.name} now also holds {listed(taken)}. {advice}"]
        given = self._given
        if given and given != saved_in and given in left_in_place(self._disk, given.parent):
            return [f"The season of {given.name} goes on in {saved_in.name}. {advice}"]
        return []

    def season_among(self, outputs: Collection[Path], job: "AnyJob | None") -> FoundSeason | None:
        """Return one season from a list's untied outputs: that of this job, or else the latest."""
        latest = _latest_by_job(self._disk, outputs)
        if not latest:
            return None
        ending = (job or _job_of(max(latest, key=_day_made))).file_ending
        found = [each for each in latest if _job_of(each).file_ending == ending]
        return self._made_whole(found[0], found[1:], but_for=outputs) if found else None

    def made_whole(self, found: FoundSeason) -> FoundSeason:
        """Return a season with the results of any old outputs that were made beside its own."""
        return self._made_whole(found, [], but_for=())

    def with_previous(self, current: FoundSeason | None, previous: FoundSeason) -> FoundSeason:
        """Return the season that `--previous` means. An old file adds to the current season."""
        if current and previous.season.is_migrated:
            gather(current.season, previous.season, [job.results for job in JOBS])
            return current
        is_gathered_already = (
            self._given and self._given in self._disk.folder(self._given.parent).ties
        )
        return previous if is_gathered_already else self.made_whole(previous)

    def takes_in_the_source(self, output: Season, source: Season) -> bool:
        """Add a source's later results to a season that has just been gathered. Tell if it did.

        To go on from the source alone would leave the gathered rounds and fixtures behind.
        """
        if not (self._taken and (is_as_made(output) or has_gone_on_from(source, output))):
            return False
        gather(output, source, [job.results for job in JOBS])
        return True

    def _made_whole(
        self, home: FoundSeason, fellows: list[FoundSeason], but_for: Collection[Path]
    ) -> FoundSeason:
        """Gather `fellows` into `home`, and then the outputs beside it that are not passed over."""
        season, disk = home.season, self._disk
        beside = _made_beside(disk, home.path) if season.is_migrated else []
        others = _latest_by_job(disk, [path for path in beside if path not in but_for])
        taken = []
        for fellow in (*fellows, *others):
            if _adds_to(home, fellow):
                results = _job_of(fellow).results
                gather(season, fellow.season, [results])
                self._taken[results.noun] = fellow.path
                taken.append(fellow)
        if taken:
            given = (_job_of(each) for each in (home, *taken) if each.path == self._given)
            _put_in_order(season, last=next(given, None))
        if season.is_migrated:
            _take_in_calendars(disk, season, [home.path, *(each.path for each in taken)])
        return home


def has_gone_on_from(season: Season, other: Season) -> bool:
    """Tell whether an old workbook has all the results of another among its steps."""
    kept = season.steps.parts_kept
    return season.is_migrated and all(each.packed in kept for each in other.on_the_sheets.values())


def were_all_taken_in(gathered: Season, by: Season) -> bool:
    """Tell whether a season has gone on from each old output that another was gathered from."""
    theirs, own = ({work for _, work in each.memory.taken_in.values()} for each in (gathered, by))
    return gathered.is_migrated and theirs <= own


def is_as_made(output: Season) -> bool:
    """Tell whether an output's results are as a run left them. An old one has no digest of that."""
    if output.is_migrated:
        return not any(record.left for record in output.on_the_sheets.values())
    return output.work == output.memory.work_as_made


def _untied(disk: Disk, folder: Path) -> list[Path]:
    there = disk.folder(folder)
    return [path for path in there.marks if path not in there.ties]


def _lists_of(disk: Disk, output: Path) -> frozenset[str]:
    """Return a digest of the way to each list that an output was made from."""
    tie = tie_of(disk, output)
    return tie.sources if tie else frozenset()


def _made_beside(disk: Disk, output: Path) -> list[Path]:
    """Return the other old outputs of an output's list, and those that were made from it."""
    sources = {way_to(output, output), *_lists_of(disk, output)}
    origins = {path: old_origin(disk.marks_of(path)) for path in _untied(disk, output.parent)}
    return [
        path for path, own in origins.items() if own and own.source in sources and path != output
    ]


def _latest_by_job(disk: Disk, outputs: Collection[Path]) -> list[FoundSeason]:
    """Return the last output of each job that has one, in the order of the jobs."""

    def age(found: FoundSeason) -> tuple[str, int, int, Path]:
        origin = old_origin(disk.marks_of(found.path))
        return _day_made(found), origin.number if origin else 0, len(found.path.name), found.path

    loaded = [found for found in map(disk.load, outputs) if not found.season.is_empty]
    latest = {_job_of(found).name: found for found in sorted(loaded, key=age)}
    return [latest[job.name] for job in JOBS if job.name in latest]


def _job_of(output: FoundSeason) -> AnyJob:
    """Return the job that an output is named for, or else the one that ran last in it."""
    ending = ending_of(output.path, None, _ENDINGS)
    named = (job for job in JOBS if FILE_ENDINGS.get(job.name) == ending)
    with_a_result = (job for job in named if output.season.record(job.results))
    return next(with_a_result, latest_job(output.season))


def _adds_to(home: FoundSeason, fellow: FoundSeason) -> bool:
    """Tell whether another output has a result of this season that it lacks, or a later one."""
    job, own_job = _job_of(fellow), _job_of(home)
    if job.file_ending != own_job.file_ending:
        return False
    if (own := home.season.record(job.results)) is None:
        return True
    if job is own_job:  # such as club-teams-teams.xlsx, from a run on club-teams.xlsx
        is_made_from_it = ending_of(fellow.path, home.path.stem) is not None
        return is_made_from_it and own.packed in fellow.season.steps.parts_kept
    return _day_made(fellow) >= own.day


def _day_made(output: FoundSeason) -> str:
    return _day_of(output.season, _job_of(output))


def _day_of(season: Season, job: AnyJob) -> str:
    record = season.record(job.results)
    return record.day if record else ""


def _put_in_order(season: Season, last: "AnyJob | None") -> None:
    """Number gathered results and their steps by age, since each file counted its own from one."""
    jobs = sorted(_LIKELY_ORDER, key=lambda job: (job is last, _day_of(season, job)))
    memory, number = season.memory, 0
    for job in jobs:
        if record := season.record(job.results):
            number = max(number + 1, record.number)
            if number != record.number:
                season.put(job.results, replace(record, number=number))
    season.steps.forget_changes()

    def position(step: Step) -> int:
        changed = (n for n, job in enumerate(jobs) if result_part(job.results) in step.changes)
        return max(changed, default=len(jobs))

    memory.steps = [*sorted(season.steps.done, key=position), *season.steps.undone]
    for count, step in enumerate(memory.steps, start=1):
        step.number = count
    memory.last_result = max(memory.last_result, number)
    memory.last_step = max(memory.last_step, len(memory.steps), number)


def _take_in_calendars(disk: Disk, season: Season, outputs: list[Path]) -> None:
    """Have a season remember the calendars that were shared from its outputs or their list.

    Their games then keep their IDs, whichever file is shared next and to whichever folder.
    """
    for source in _shared_files(disk, outputs):
        for job in (job for job in JOBS if job.name in _CALENDAR_FOLDERS):
            folder = source.with_name(f"{source.stem}-share") / _CALENDAR_FOLDERS[job.name]
            if season.record(job.results) and (sent := dict(_calendars_from(source, folder))):
                season.memory.calendars.setdefault(job.name, sent)


def _shared_files(disk: Disk, outputs: list[Path]) -> Iterator[Path]:
    """Yield those of the outputs and their lists that have a share folder. A list may be gone."""
    lists = {source for path in outputs for source in _lists_of(disk, path)}
    for folder in sorted(outputs[0].parent.glob("?*-share")):
        for suffix in _SUFFIXES:
            file = folder.with_name(folder.name.removesuffix("-share") + suffix)
            if file in outputs or way_to(file, outputs[0]) in lists:
                yield file


def _calendars_from(source: Path, folder: Path) -> Iterator[tuple[str, str]]:
    """Yield the owner and the text of each calendar in a folder that came from this file."""
    paths = sorted(folder.glob("*.ics"))
    if not paths:
        return
    from icalendar import Calendar  # slow to import, and seldom needed

    for path in paths:
        with suppress(OSError, ValueError):
            calendar = Calendar.from_ical(text := path.read_text("utf-8"))
            marks = dict(_CALENDAR_MARK.findall(text))
            is_whole = marks.keys() >= {"CLUB", "PLAYER", "SEASON"}
            if is_whole and marks.get("SOURCE") == way_to(source, path):
                calendar["X-TEAMSORTER-NAME"] = path.stem
                yield marks["PLAYER"], calendar.to_ical().decode()
