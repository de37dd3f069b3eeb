"""Find and load the season that a command on a file is about."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from teamsorter_xl.core.errors import FileError
from teamsorter_xl.core.packing import digest_of
from teamsorter_xl.files import saving
from teamsorter_xl.files.finding import PICK, Folder, Output, Tie, name_digest, newest, season_in
from teamsorter_xl.files.opening import File, path_of, read_bytes
from teamsorter_xl.files.workbooks import Source, previous_file, season_from, where_to_look
from teamsorter_xl.jobs.catalogue import JOBS, latest_job
from teamsorter_xl.jobs.job import AnyJob
from teamsorter_xl.reading.findings import Findings, SheetError
from teamsorter_xl.season.joining import gather, go_on_from
from teamsorter_xl.season.lists.importing import is_superseded
from teamsorter_xl.season.season import Season
from teamsorter_xl.season.storage.migration import old_origin

_THE_SOURCE = "source"


@dataclass(frozen=True)
class Wanted:
    """What a command says of where its season is, and where that is to go."""

    file: File | bytes
    flags: Mapping[str, Any]
    job: "AnyJob | None" = None
    """The one whose result it is about, if it says."""
    is_a_run: bool = False
    """Whether it runs that job. Any other command saves the season where it finds it."""
    target: File | None = None
    """A file, a folder or a stream."""
    reads_the_list: bool = True
    new_list: Path | None = None
    """Another file that is to lead to this season from now on."""


class Located:
    """`season` is the file's own, or else that of its output with the file's list offered to it."""

    def __init__(self, wanted: Wanted) -> None:
        self.wanted, self.path, target = wanted, path_of(wanted.file), path_of(wanted.target)
        self._source = Source.of(wanted.file, (wanted.job or JOBS[0]).input_title)
        self._folder = cache(Folder)
        with saving.writing(target or Path()):
            self.named = None if target and self.path and target.is_dir() else target
            self.is_in_place = bool(
                self.path and self.named and _is_the_same(self.named, self.path)
            )
        self.folder = target if target and not self.named else self.path and self.path.parent
        self._settings = where_to_look(self._source.book, wanted.flags)
        self.previous = previous_file(self._settings, wanted.flags, self.path and self.path.parent)
        self.holder: Path | None = None
        """The workbook that the season was found in."""
        self.as_read: dict[Path, bytes] = {self.path: self._source.data} if self.path else {}
        self.is_the_source = False
        """Whether that is the file itself."""
        self.season = self._loaded()

    @cached_property
    def outputs(self) -> list[Output]:
        folders = dict.fromkeys(filter(None, (self.path and self.path.parent, self.folder)))
        return [
            each
            for folder in folders
            if self.path
            for each in self._folder(folder).outputs_of(self.path)
        ]

    @property
    def ending(self) -> str:
        """Return the ending of the usual name of the season's workbook."""
        return (self.wanted.job or latest_job(self.season)).file_ending

    @cached_property
    def tie(self) -> Tie | None:
        """That of the workbook which the season was found in."""
        marks = self._folder(self.holder.parent).marks_of(self.holder) if self.holder else {}
        old = old_origin(marks)
        return Tie.among(marks) or (old and Tie(0, "", frozenset(), frozenset([old.source])))

    @cached_property
    def hint(self) -> str:
        """A sentence that points to a season with the same players, if this list has none."""
        if self.path is None or not self._is_new or self._settings.fresh:
            return ""
        found = self._folder(self.path.parent).with_the_same_players(self.path, self._source.book)
        return (
            (
                f"{found.name} has a season with most of the same players. To go on with that one, "
                f'run: teamsorter import "{self.path}" "{found}"'
            )
            if found
            else ""
        )

    def _loaded(self) -> Season:
        source, own = self._source, self._source.season
        own_work = own.work if own and own.on_the_sheets else None
        is_an_output = bool(own and own.memory.is_an_output)
        earlier = None if is_an_output or self._settings.fresh else self._in_an_output()
        if self.previous and not (self.path and _is_the_same(self.previous, self.path)):
            earlier = self._in_the_previous(earlier)
        elif earlier and own and own_work and (self.previous or self._has_outrun(own, earlier)):
            earlier = self.holder = None
        self._is_new = earlier is None and own_work is None and not is_an_output
        if own and (is_an_output or self.is_in_place or not (earlier or self.wanted.is_a_run)):
            if earlier:
                go_on_from(own, earlier)
            elif is_an_output and self.path:
                self._gather_fellows(own, self.path)
            self.holder, self.is_the_source = self.path, True
            return own
        is_meant = self.previous or self.named
        if earlier and (
            not self.wanted.reads_the_list
            or (not is_meant and is_superseded(earlier, source.name, source.digest))
        ):
            return earlier
        is_their_own = (
            earlier is not None and self.holder == self.named and not earlier.memory.is_an_output
        )
        season = season_from(self._as_a_list_for(earlier), earlier, stays_where_it_is=is_their_own)
        if own_work:
            season.memory.taken_in[_THE_SOURCE] = source.digest, own_work
        return season

    def _as_a_list_for(self, season: Season | None) -> Source:
        """Return the file as the kind of list that the job reads, or that it was imported as."""
        if self.wanted.job or season is None:
            return self._source
        registers = season.memory.registers.items()
        titles = (
            title for title, r in registers if r.last_list and r.last_list.file == self._source.name
        )
        return self._source.taken_for(next(titles, latest_job(season).input_title))

    def _load(self, path: Path) -> Season:
        """Load a workbook's season, and have it remember that it goes on from there."""
        try:
            data = self.as_read[path] = read_bytes(path)
        except FileError as error:
            raise Findings().fatal(path.name, str(error)) from None
        season = season_in(path, data)
        season.memory.taken_in[name_digest(path)] = digest_of(data), season.work
        return season

    def _in_an_output(self) -> Season | None:
        named = self.named if self.named and not self.is_in_place else None
        may_read = (
            self.path is not None or self._settings.carries_on or self.wanted.flags.get("keep")
        )
        is_ours = named and may_read and self._folder(named.parent).marks_of(named)
        if named and is_ours and not (season := self._load(named)).is_empty:
            self.holder = named
            return season
        ending = self.wanted.job and self.wanted.job.file_ending
        tied = [
            each
            for each in self.outputs
            if each.tie and (ending is None or ending in each.tie.endings)
        ]
        if not tied or self.path is None:
            return self._gathered([each for each in self.outputs if not each.tie])
        in_the_folder = [each for each in tied if each.path.parent == self.folder]
        self.holder = newest(in_the_folder or tied, self.path).path
        season = self._load(self.holder)
        moved = self.holder.parent / season.memory.moved_to
        if season.memory.moved_to and moved.is_file() and self.folder == self.path.parent:
            self.holder, season = moved, self._load(moved)
        if not self.previous:
            self._refuse_work_left_behind(season, self.holder)
        return season

    def _refuse_work_left_behind(self, season: Season, holder: Path) -> None:
        for path in (each.path for each in self.outputs if each.path != holder):
            digest, work = season.memory.taken_in.get(name_digest(path), (None, None))
            if (
                digest
                and digest != digest_of(data := read_bytes(path))
                and season_in(path, data).work != work
            ):
                raise _changed_in_both(path.name, holder.name)

    def _gathered(self, outputs: list[Output]) -> Season | None:
        """Return one season from the outputs that earlier versions made for each job."""
        latest: dict[str, tuple[Path, Season]] = {}
        for path, *_ in sorted(
            outputs, key=lambda each: (each.old_number, len(each.path.name), each.path)
        ):
            if not (season := self._load(path)).is_empty:
                latest[latest_job(season).name] = path, season
        jobs = [job for job in JOBS if job.name in latest]
        if not jobs:
            return None
        ending = (
            self.wanted.job or max(jobs, key=lambda job: _day_of(latest[job.name][1], job))
        ).file_ending
        if not (jobs := [job for job in jobs if job.file_ending == ending]):
            return None
        self.holder, season = latest[jobs[0].name]
        for job in jobs[1:]:
            gather(season, latest[job.name][1], [job.results])
        self._gather_fellows(
            season,
            self.holder,
            but_for={path for path, _ in latest.values()} | {each.path for each in outputs},
        )
        return season

    def _gather_fellows(self, season: Season, path: Path, but_for: set[Path] | None = None) -> None:
        """Add to an old output the results that it lacks, from those that were made beside it."""
        if not season.is_migrated:
            return
        fellows = (
            each
            for each in self._folder(path.parent).made_beside(path)
            if each.path not in (but_for or ())
        )
        for fellow in sorted(fellows, key=lambda each: -each.old_number):
            job = latest_job(other := self._load(fellow.path))
            if job.file_ending == latest_job(season).file_ending and not season.record(job.results):
                gather(season, other, [job.results])

    def _in_the_previous(self, current: Season | None) -> Season:
        """Return the season in the file that is named. An old one adds to the current season."""
        assert self.previous
        if current and self.holder and _is_the_same(self.previous, self.holder):
            season = current
        else:
            season = self._load(self.previous)
            if current and season.is_migrated:
                gather(current, season, [job.results for job in JOBS])
                season = current
            else:
                self._gather_fellows(season, self.previous)
                self.holder = self.previous
        for path in (each.path for each in self.outputs if each.path != self.holder):
            season.memory.taken_in.pop(name_digest(path), None)  # the choice has been made
        return season

    def _has_outrun(self, own: Season, output: Season) -> bool:
        """Tell whether the file's own results are newer than its output's. If both are, ask."""
        kept = {
            packed
            for step in output.memory.steps
            for both in step.changes.values()
            for packed in both
        }
        is_in_its_steps = output.is_migrated and all(
            record.packed in kept for record in own.on_the_sheets.values()
        )
        if (
            self.holder == self.named
            or is_in_its_steps
            or own.work == output.memory.taken_in.get(_THE_SOURCE, ("", ""))[1]
        ):
            return False
        is_untouched = (
            not any(record.left for record in output.on_the_sheets.values())
            if output.is_migrated
            else output.work == output.memory.work_as_made
        )
        if is_untouched or output.work in (work for _, work in own.memory.taken_in.values()):
            return True
        raise _changed_in_both(self._source.name, output.file_name)


def _changed_in_both(one: str, other: str) -> SheetError:
    return Findings().fatal("", f"The results have changed both in {one} and in {other}.", PICK)


def _day_of(season: Season, job: AnyJob) -> str:
    record = season.record(job.results)
    return record.day if record else ""


def _is_the_same(one: Path, other: Path) -> bool:
    return one.exists() and other.exists() and one.samefile(other)
