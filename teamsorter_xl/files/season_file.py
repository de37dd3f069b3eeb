"""Load the season for a command on a file, and decide where and how to save it."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO, TypeVar, cast

from teamsorter_xl.core.errors import FileError, TeamSorterError, reason_for
from teamsorter_xl.files import old_outputs, saving
from teamsorter_xl.files.finding import (
    TIE_MARK,
    OutputTie,
    ending_of,
    name_digest,
    relative_path,
    season_in,
)
from teamsorter_xl.files.locating import FileRequest, LocatedSeason, distinct_names, has_taken_in
from teamsorter_xl.files.opening import File, path_of
from teamsorter_xl.files.workbooks import build_workbook, has_other_work
from teamsorter_xl.files.xlsx.book import XlsxBook
from teamsorter_xl.files.xlsx.package import Package
from teamsorter_xl.files.xlsx.workbook_part import WorkbookPart
from teamsorter_xl.reading.findings import SheetError
from teamsorter_xl.season.past_teams import past_teams_in
from teamsorter_xl.season.season import Season
from teamsorter_xl.season.storage.drawing import needs_saving

ActionValue = TypeVar("ActionValue")
_MOST_TRIES = 6
_TIED_TO_NOTHING = OutputTie(0, "", frozenset(), frozenset())


@dataclass(frozen=True)
class SaveOutcome:
    """Where a season was saved, with any messages about that."""

    path: Path | None
    """This workbook holds the season. It is None if the season went to a stream or nowhere."""
    warnings: list[str]


def apply_to_season(
    request: FileRequest, action: Callable[[Season], ActionValue], *, writes: bool = True
) -> tuple[ActionValue, SaveOutcome]:
    """Load a season, apply an action to it, and save it.

    Return the action's value and the outcome of saving. If somebody else saves the workbook in the
    meantime, everything is done again from their version.
    """
    retry_notes: list[str] = []
    for _ in range(_MOST_TRIES):
        file = SeasonFile(LocatedSeason(request), writes=writes)
        value = file.attempt(action)
        if outcome := file.save():
            return value, SaveOutcome(outcome.path, [*retry_notes, *outcome.warnings])
        retry_notes = [
            f"{file.name} was saved while Team Sorter was working, "
            "so it started again from the saved file."
        ]
    raise FileError(f"{file.name} keeps being saved by another program. Close that, and try again.")


class SeasonFile:
    """A located season, with the workbook or stream that it will be saved to."""

    def __init__(self, located: LocatedSeason, *, writes: bool) -> None:
        self._located, self._request, self.season = located, located.request, located.season
        self._stream = _stream_in(self._request.target)
        self._path = self._destination() if writes and self._stream is None else None
        self._as_found: bytes | None = None
        if self._path:
            self._as_found = located.disk.as_read.get(self._path) or _bytes_of(self._path)

    @property
    def name(self) -> str:
        """Return what to call the destination in a message."""
        return self._path.name if self._path else "The workbook"

    def attempt(self, action: Callable[[Season], ActionValue]) -> ActionValue:
        """Apply an action to the season, and return the action's value.

        A run first checks that the workbook can be written. If the action fails on a list that has
        no season yet, the error also points to any season nearby with the same players.
        """
        if self._path and self._request.is_a_run:  # a locked file must not waste the search
            saving.check_writable(self._path)
        try:
            return action(self.season)
        except SheetError as error:
            are_all_questions = all(problem.question for problem in error.problems)
            if are_all_questions or not self._located.hint:
                raise
            raise error.findings.fatal("", self._located.hint) from None

    def save(self) -> SaveOutcome | None:
        """Write the season if it needs saving, and return where it now is.

        Return None, with nothing written, if the workbook has changed on disk since it was read.
        """
        if self._stream is not None:
            return self._save_to_stream(self._stream)
        if self._path is None:
            return SaveOutcome(None, [])
        if self.season.is_empty or not needs_saving(self.season):
            return SaveOutcome(self._located.found_in, [])
        return self._save_to_path(self._path)

    def _destination(self) -> Path | None:
        """Return the path of the workbook to write, or None for bytes or a stream with no target.

        `FileError` is raised if the named target has the wrong suffix.
        """
        located, suffix = self._located, self._suffix()
        if located.named_target is None:
            return located.found_in if self._stays_where_it_is(suffix) else self._usual_path(suffix)
        if located.named_target.suffix.lower() != suffix:
            raise FileError(
                _wrong_suffix_message(
                    located.named_target, suffix, is_the_source=located.is_in_place
                )
            )
        return located.named_target

    def _suffix(self) -> str:
        """Return `.xlsm` for a workbook that has macros or that suffix, and otherwise `.xlsx`."""
        book, read_from = self.season.book, self._located.found_in or self._located.path
        has_macros = isinstance(book, XlsxBook) and book.has_macros
        is_named_so = bool(book.titles and read_from and read_from.suffix.lower() == ".xlsm")
        return ".xlsm" if has_macros or is_named_so else ".xlsx"

    def _usual_path(self, suffix: str) -> Path | None:
        """Return the first default output name that is free or is already this list's output.

        Return None if the source is not a path.
        """
        located = self._located
        if located.path is None or located.folder is None:
            return None
        ending = "" if located.is_in_the_source else located.ending
        options = saving.numbered_paths(located.folder / f"{located.path.stem}{ending}{suffix}")
        return next(path for path in options if path in located.outputs or not _bytes_of(path))

    def _stays_where_it_is(self, suffix: str) -> bool:
        """Return whether the season is saved where it was found, not under a default name."""
        located, found_in = self._located, self._located.found_in
        if found_in is None or found_in.suffix.lower() != suffix:
            return False
        is_in_the_folder = found_in.parent == located.folder
        if located.is_in_the_source or located.has_stand_ins:
            return is_in_the_folder
        if found_in in old_outputs.retired_outputs(located.disk, found_in.parent):
            return False
        if not self._request.is_a_run:
            return True
        was_renamed = located.tie is not None and located.tie.was_renamed_to(found_in)
        has_a_lasting_name = was_renamed or ending_of(found_in) == located.ending
        return is_in_the_folder and has_a_lasting_name and found_in != located.previous

    def _save_to_stream(self, stream: BinaryIO) -> SaveOutcome:
        """Write the season's workbook to a stream, and return an outcome with no path."""
        package, warnings = build_workbook(self.season)
        try:
            stream.write(package.to_bytes())
        except (OSError, TypeError, ValueError) as error:
            raise FileError(f"Cannot write to the stream: {reason_for(error)}.") from None
        return SaveOutcome(None, warnings)

    def _save_to_path(self, path: Path) -> SaveOutcome | None:
        """Write the season's workbook to a path, after backing up any other work that is there.

        Return the outcome, or None, with nothing replaced, if the file has changed since it was
        read.
        """
        located = self._located
        hint = located.hint if self._request.is_a_run else ""
        if self._request.is_a_run and located.holds_just_draws and not located.is_in_the_source:
            self.season.memory.work_as_made = self.season.work_digest
        if path == located.found_in and located.disk.marks_of(path).get(TIE_MARK):
            # a workbook is not its own source
            self.season.memory.taken_in.pop(located.disk.key_of(path), None)
        package, warnings = build_workbook(self.season)
        if tie := self._new_tie(path):
            WorkbookPart(package).set_mark(TIE_MARK, str(tie))

        def is_as_found() -> bool:
            """Return whether the file's bytes are still those that were read at the start."""
            return _bytes_of(path) == self._as_found

        is_the_source = located.is_in_the_source and path == located.found_in
        made_from = None if is_the_source else located.path
        with saving.folder_lock(path):
            saving.check_writable(path)
            if not is_as_found():
                return None
            warnings += self._back_up(path)
            if not saving.write_atomically(path, package.to_bytes(), made_from, is_as_found):
                return None
        warnings += self._announce_move(path) + located.gatherer.notes(path)
        return SaveOutcome(path, [*warnings, hint] if hint else warnings)

    def _new_tie(self, path: Path) -> OutputTie | None:
        """Return a new link from the workbook at `path` to its lists, or None to leave it as is."""
        located, before = self._located, self._located.tie or _TIED_TO_NOTHING
        if located.is_a_separate_draw and path not in located.outputs:
            return None
        is_made_from_the_file = not (located.is_in_the_source or located.has_stand_ins)
        lists = [located.path if is_made_from_the_file else None, self._request.new_list]
        sources = {saving.relative_path_digest(source, path) for source in lists if source}
        # A workbook that records no list is found by its file name, and a tie would end that.
        is_settled = bool(before.name) or (located.path is not None and not before.sources)
        if not self.season.memory.is_an_output or (
            path == located.found_in and is_settled and not sources
        ):
            return None
        if self._keeps_its_lists_at(path):
            sources |= before.sources
        number = 1 + max(tie.number for tie in (before, *located.outputs.values()) if tie)
        # A workbook that was renamed keeps its first name here, so that it stays where it is.
        name = before.name if before.name and path == located.found_in else name_digest(path)
        serves_another = self._request.is_a_run or not before.endings
        endings = before.endings | {located.ending} if serves_another else before.endings
        return OutputTie(number, name, endings, frozenset(sources))

    def _keeps_its_lists_at(self, path: Path) -> bool:
        """Return whether the lists tied to the season's old workbook should be tied to `path`.

        Their relative paths hold only within the same folder, and a workbook that `--previous`
        names keeps its lists to itself.
        """
        found_in = self._located.found_in
        if found_in is None or found_in.parent != path.parent:
            return False
        return found_in == path or found_in != self._located.previous

    def _back_up(self, path: Path) -> list[str]:
        """Back up a file that is about to be replaced, if it has other work in it.

        Return a message that names the backup, or an empty list if none was needed.
        """
        data = self._as_found
        if not data or path == self._located.found_in or self._is_replaceable(path, data):
            return []
        backup = next(
            option for option in saving.numbered_paths(path, "-backup") if not option.exists()
        )
        saving.write_atomically(backup, _without_tie(data), made_from=path)
        return [f"{path.name} had other work in it, which is now in {backup.name}."]

    def _is_replaceable(self, path: Path, data: bytes) -> bool:
        """Return whether a file is an output that can be replaced with no backup.

        It is if it holds only what this season has, or what a run can make again.
        """
        with suppress(TeamSorterError):
            existing = season_in(path, data)
            has_no_lasting_work = _is_one_draw(existing) or has_taken_in(self.season, existing)
            return (
                existing.memory.is_an_output
                and has_no_lasting_work
                and not has_other_work(existing)
            )
        return False

    def _announce_move(self, new: Path) -> list[str]:
        """Return a message on where the season has gone, if it has left its old workbook.

        There is none if `--previous` named that workbook. Other folders are not searched, so if the
        season moved to one, the new path is also written into the old workbook.
        """
        source, old = self._located.path, self._located.found_in
        if source and self._located.is_leaving_the_source:
            advice = "To change that workbook itself, give --in-place."
            return [f"The season goes on in {new.name}, and no longer in {source.name}. {advice}"]
        if source is None or old is None or old in (new, source) or self._located.previous:
            return []
        is_tied = old in self._located.disk.folder(old.parent).ties
        if is_tied and new.parent.resolve() != source.parent.resolve():
            _record_move(old, new)
        return ["The season goes on in {}, and no longer in {}.".format(*distinct_names(new, old))]


def _stream_in(target: File | None) -> BinaryIO | None:
    """Return the target if it is a stream, or None if it is a path or None. Refuse all else."""
    if target is None or path_of(target):
        return None
    if not hasattr(target, "write"):
        raise FileError("The target must be a path, or a stream that is open for writing.")
    return cast(BinaryIO, target)


def _bytes_of(path: Path) -> bytes | None:
    """Return the bytes of a file that is to be written, or None if there is no such file."""
    with saving.explaining_write_errors(path):
        return path.read_bytes() if path.is_file() else None


def _is_one_draw(season: Season) -> bool:
    """Return whether a season has no steps, no past teams and no edits to its results."""
    is_typed_on = any(result.record and result.record.left for result in season.results.values())
    return not (season.memory.steps or past_teams_in(season.sheets).rows or is_typed_on)


def _record_move(old: Path, new: Path) -> None:
    """Write a season's new path into its old workbook, unless that file cannot be written."""
    season = season_in(old)
    season.memory.moved_to = relative_path(new, beside=old)
    with suppress(FileError):
        saving.check_writable(old)
        saving.write_atomically(old, build_workbook(season)[0].to_bytes())


def _without_tie(data: bytes) -> bytes:
    """Return a workbook's bytes, changed so that it is no longer taken for a list's output."""
    with suppress(TeamSorterError):
        contents = WorkbookPart(package := Package(data))
        if TIE_MARK in contents.marks:
            contents.set_mark(TIE_MARK, str(_TIED_TO_NOTHING))
            return package.to_bytes()
    return data


def _wrong_suffix_message(path: Path, suffix: str, *, is_the_source: bool) -> str:
    """Return the message that refuses a target whose suffix does not suit the workbook."""
    if is_the_source:
        return f"A {path.suffix} file cannot take result sheets. Leave out --in-place."
    if not path.suffix:
        return f"There is no folder {path}. Make it, or give a name that ends in {suffix}."
    return f"The result is a {suffix} workbook, so {path.name} must end in {suffix}."
