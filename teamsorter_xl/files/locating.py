"""Find and load the season that a command on a file is about."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from teamsorter_xl.core.packing import digest_of
from teamsorter_xl.files import old_outputs, saving
from teamsorter_xl.files.finding import PICK, Disk, FoundSeason, Tie, newest, season_in
from teamsorter_xl.files.opening import File, path_of, read_bytes
from teamsorter_xl.files.workbooks import Source, previous_file, season_from, where_to_look
from teamsorter_xl.jobs.catalogue import JOBS, latest_job
from teamsorter_xl.jobs.job import AnyJob
from teamsorter_xl.reading.findings import Findings, SheetError
from teamsorter_xl.report.titles import TEAM_RESULTS
from teamsorter_xl.season.joining import go_on_from
from teamsorter_xl.season.lists.importing import is_superseded, was_taken_back
from teamsorter_xl.season.season import Season

_THE_SOURCE = "source"
"""Among the workbooks that a season has taken in, this stands for the file of its list."""


@dataclass(frozen=True)
class Wanted:
    """What a command says of where its season is, and where that is to go."""

    file: File | bytes
    flags: Mapping[str, Any]
    job: "AnyJob | None" = None
    """The job whose result the command is about, if it says."""
    is_a_run: bool = False
    """Whether the command runs that job. Any other saves the season where it finds it."""
    target: File | None = None
    """A file, a folder or a stream."""
    reads_the_list: bool = True
    """Whether the file's list is offered to a season that is found in another workbook."""
    new_list: Path | None = None
    """Another file that is to lead to this season from now on."""


class Located:
    """The season that a command is about, and where it was found.

    That is the first there is of: the file that `--previous` names, the file itself if it is an
    output, the workbook that `-o` names, the file's newest output, and the file's own results.
    """

    def __init__(self, wanted: Wanted) -> None:
        self.wanted, self.path, self.disk = wanted, path_of(wanted.file), Disk()
        self._source = Source.of(wanted.file, (wanted.job or JOBS[0]).input_title)
        if self.path:
            self.disk.as_read[self.path] = self._source.data
        beside, target = self.path.parent if self.path else None, path_of(wanted.target)
        with saving.writing(target or Path()):
            is_a_folder = bool(self.path and target and target.is_dir())
            self.named = None if is_a_folder else target
            """The workbook that the command is to write, if it names one."""
            self.is_in_place = _is_the_same(self.named, self.path)
        self.folder = target if is_a_folder else beside
        """Where an output with the usual name belongs."""
        self._settings = where_to_look(self._source.book, wanted.flags)
        self.previous = previous_file(self._settings, wanted.flags, beside)
        self.gathering = old_outputs.Gathering(self.disk, self.path)

        earlier = self._earlier()
        self.holds_just_draws = earlier is None or old_outputs.is_as_made(earlier.season)
        """Whether nothing but runs has changed the season since it left the file."""
        self._is_new = earlier is None and not (self._own_work or self._is_an_output)
        self.is_the_source = self._goes_on_in_the_source(earlier)
        """Whether the season is that of the file itself."""
        self.holder = self.path if self.is_the_source else earlier.path if earlier else None
        """The workbook that the season was found in."""
        self.season = self._own(earlier) if self.is_the_source else self._with_the_list(earlier)

    @cached_property
    def outputs(self) -> dict[Path, Tie | None]:
        """The file's outputs with their ties, beside it and in the folder that is written to."""
        if self.path is None:
            return {}
        if self._stand_ins:
            ties = self.disk.folder(self.path.parent).ties
            return {path: ties.get(path) for path in self._stand_ins}
        found: dict[Path, Tie | None] = {}
        for folder in dict.fromkeys([self.path.parent, self.folder or self.path.parent]):
            found |= self.disk.folder(folder).outputs_of(self.path)
            found |= dict.fromkeys(old_outputs.untied_outputs(self.disk, folder, self.path))
        return found

    @property
    def ending(self) -> str:
        """The ending of the usual name of the season's workbook."""
        return (self.wanted.job or latest_job(self.season)).file_ending

    @cached_property
    def tie(self) -> Tie | None:
        """The tie of the workbook that the season was found in."""
        return old_outputs.tie_of(self.disk, self.holder) if self.holder else None

    @property
    def is_a_draw_apart(self) -> bool:
        """Whether it is a fresh draw under another name, which leaves the list's season alone."""
        return bool(self._settings.fresh and self.named and self.outputs.keys() - {self.named})

    @property
    def leaves_its_own_results(self) -> bool:
        """Whether the season is just leaving the organiser's own workbook for an output."""
        return self._own_work is not None and self.holder is None

    @property
    def has_stand_ins(self) -> bool:
        """Whether the file is an output that is just read, since its season goes on in another."""
        return bool(self._stand_ins)

    @cached_property
    def hint(self) -> str:
        """A sentence that points to a season with the same players, if this list has none."""
        if self.path is None or not self._is_new or self._settings.fresh:
            return ""
        folder, source = self.disk.folder(self.path.parent), self._source
        if (
            found := folder.with_the_same_players(self.path, source.book, source.list_title)
        ) is None:
            return ""
        return (
            f"{found.name} has a season with most of the same players. To go on with that one, "
            f'run: teamsorter import "{self.path}" "{found}"'
        )

    @cached_property
    def _stand_ins(self) -> list[Path]:
        """The outputs in which the file's season goes on, if the file is no longer written to."""
        if self.path is None or self.wanted.target or self._settings.fresh:
            return []
        is_an_output = self._source.season and self._source.season.memory.is_an_output
        return old_outputs.stand_ins_for(self.disk, self.path) if is_an_output else []

    @property
    def _is_an_output(self) -> bool:
        """Whether the file is a season's workbook, as opposed to a list of the organiser's."""
        own = self._source.season
        return own is not None and own.memory.is_an_output and not self._stand_ins

    @cached_property
    def _own_work(self) -> str | None:
        """The digest of the results that the file itself has, if it has any."""
        own = self._source.season
        return own.work if own and own.on_the_sheets and not self._stand_ins else None

    def _earlier(self) -> FoundSeason | None:
        """Return the season in another workbook that the command goes on from, if there is one."""
        output = None if self._is_an_output or self._settings.fresh else self._in_an_output()
        means_the_file = _is_the_same(self.previous, self.path) and not self._stand_ins
        if self.previous and not means_the_file:
            return self._in_the_previous(self.previous, output)
        if output and self._own_work and (means_the_file or self._has_outrun(output)):
            return None
        return output

    def _goes_on_in_the_source(self, earlier: FoundSeason | None) -> bool:
        """Tell whether the season belongs in the file itself, and not in an output of it."""
        if self._source.season is None:
            return False
        has_nowhere_else = earlier is None and not self.wanted.is_a_run
        return self._is_an_output or self.is_in_place or has_nowhere_else

    def _own(self, earlier: FoundSeason | None) -> Season:
        """Return the file's own season, with any earlier one brought into it."""
        own = self._source.season
        assert own
        if earlier:
            go_on_from(own, earlier.season)
        elif self._is_an_output and self.path and not self._settings.fresh:
            found = self.gathering.made_whole(FoundSeason(self.path, own))
            self._mind_work_left_behind(found, ())
        return own

    def _with_the_list(self, earlier: FoundSeason | None) -> Season:
        """Return the earlier season or a new one, with the file's list offered to it."""
        if earlier and not self._reads_the_list_into(earlier.season):
            return earlier.season
        before = earlier.season if earlier else None
        is_their_own = bool(before and self.holder == self.named and not before.memory.is_an_output)
        season = season_from(self._as_a_list_for(before), before, stays_where_it_is=is_their_own)
        if self._own_work:
            season.memory.taken_in[_THE_SOURCE] = self._source.digest, self._own_work
        return season

    def _reads_the_list_into(self, season: Season) -> bool:
        """Tell whether the file's list counts. A superseded one counts only if insisted on."""
        if not self.wanted.reads_the_list or self._stand_ins:
            return False
        name, digest = self._source.name, self._source.digest
        if not self.wanted.is_a_run and was_taken_back(season, name, digest):
            return False
        return bool(self.previous or self.named) or not is_superseded(season, name, digest)

    def _as_a_list_for(self, season: Season | None) -> Source:
        """Return the file as the kind of list that the job reads, or that it was imported as."""
        if self.wanted.job or season is None:
            return self._source
        for title, register in season.memory.registers.items():
            if register.last_list and register.last_list.file == self._source.name:
                return self._source.taken_for(title)
        return self._source.taken_for(latest_job(season).input_title)

    def _in_an_output(self) -> FoundSeason | None:
        """Return the season in the workbook that is named, or else in the file's newest output."""
        job = self.wanted.job
        tied = {
            path: tie
            for path, tie in self.outputs.items()
            if tie and (job is None or job.file_ending in tie.endings)
        }
        named = self._in_the_named()
        if named and named.path not in tied:
            return named
        if not tied:
            untied = [path for path, tie in self.outputs.items() if tie is None]
            return self.gathering.season_among(untied, job)
        found = self._where_it_went_on(named or self._in_the_newest(tied), tied)
        self._mind_work_left_behind(found, self.outputs)
        return found

    def _in_the_named(self) -> FoundSeason | None:
        """Return the season in the workbook that is to be written, if it has one.

        Bytes and streams may be anybody's list, so for them it is read only to carry on from it.
        """
        may_read = self.path or self._settings.carries_on or self.wanted.flags.get("keep")
        if not (self.named and may_read) or self.is_in_place or not self.disk.marks_of(self.named):
            return None
        found = self.disk.load(self.named)
        return None if found.season.is_empty else self.gathering.made_whole(found)

    def _in_the_newest(self, outputs: dict[Path, Tie]) -> FoundSeason:
        """Return the season in the newest output, or in the one that this says it has moved to."""
        assert self.path
        in_the_folder = {path: tie for path, tie in outputs.items() if path.parent == self.folder}
        found = self.disk.load(newest(in_the_folder or outputs, self.path))
        moved = found.path.parent / found.season.memory.moved_to
        return (
            self.disk.load(moved) if self.folder == self.path.parent and moved.is_file() else found
        )

    def _where_it_went_on(self, found: FoundSeason, outputs: dict[Path, Tie]) -> FoundSeason:
        """Return the newest output if that has carried on from this one, and else this one."""
        assert self.path
        own = outputs.get(found.path)
        later = {path: tie for path, tie in outputs.items() if own and tie.number > own.number}
        if not later:
            return found
        successor = self.disk.load(newest(later, self.path))
        has_carried_on = self.disk.key_of(found.path) in successor.season.memory.taken_in
        return successor if has_carried_on else found

    def _mind_work_left_behind(self, found: FoundSeason, outputs: Iterable[Path]) -> None:
        """Stop if something was typed in an output after the season had moved on from it.

        With `--previous` the choice between them has been made, and is not asked for again.
        """
        taken_in = found.season.memory.taken_in
        left_behind = {*outputs, *old_outputs.left_in_place(self.disk, found.path.parent)}
        for path in sorted(left_behind - {found.path}):
            if self.previous and not _is_the_same(path, self.previous):
                taken_in.pop(self.disk.key_of(path), None)
            elif not self.previous and _has_changed(path, taken_in.get(self.disk.key_of(path))):
                raise _changed_in_both(*told_apart(path, found.path))

    def _in_the_previous(self, previous: Path, current: FoundSeason | None) -> FoundSeason:
        """Return the season in the file that is named to carry on from."""
        if current and _is_the_same(previous, current.path):
            found = current
        else:
            named = self.disk.load(previous, (self.wanted.job or JOBS[0]).results)
            found = self.gathering.with_previous(current, named)
        self._mind_work_left_behind(found, self.outputs)
        return found

    def _has_outrun(self, output: FoundSeason) -> bool:
        """Tell whether the file's own results are newer than its output's. If both are, stop."""
        own, other = self._source.season, output.season
        assert own
        _, work_taken_in = other.memory.taken_in.get(_THE_SOURCE, ("", ""))
        is_in_the_output = own.work == work_taken_in or old_outputs.has_gone_on_from(other, own)
        if is_in_the_output or output.path == self.named:
            return False
        if has_taken_in(own, other) or old_outputs.were_all_taken_in(other, by=own):
            return True
        if self.gathering.takes_in_the_source(other, own):
            return False
        if old_outputs.has_gone_on_from(own, other):
            return True
        if old_outputs.is_as_made(other) and (
            self.wanted.is_a_run or not _has_a_later_draw(other, own)
        ):
            return True
        raise _changed_in_both(self._source.name, other.file_name)


def has_taken_in(season: Season, other: Season) -> bool:
    """Tell whether a season has gone on from another as that stands now."""
    return other.work in (work for _, work in season.memory.taken_in.values())


def _has_a_later_draw(output: Season, source: Season) -> bool:
    """Tell whether an output has other teams than its source, which has made none since."""
    theirs, own = output.record(TEAM_RESULTS), source.record(TEAM_RESULTS)
    are_others = theirs is not None and own is not None and theirs.draw != own.draw
    return (
        are_others
        and not output.is_migrated
        and source.memory.last_result < output.memory.last_result
    )


def _has_changed(path: Path, as_taken_in: tuple[str, str] | None) -> bool:
    """Tell whether a workbook has other results now than when a season took it in."""
    if as_taken_in is None:
        return False
    (digest, work), data = as_taken_in, read_bytes(path)
    return digest_of(data) != digest and season_in(path, data).work != work


def told_apart(one: Path, other: Path) -> tuple[str, str]:
    """Return the names of two files, with their folders if that is all they differ in."""
    return (str(one), str(other)) if one.name == other.name else (one.name, other.name)


def _changed_in_both(one: str, other: str) -> SheetError:
    return Findings().fatal("", f"The results have changed both in {one} and in {other}.", PICK)


def _is_the_same(one: Path | None, other: Path | None) -> bool:
    return bool(one and other and one.exists() and other.exists() and one.samefile(other))
