"""A season on disk: where a command on a file finds it, and where it is saved."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO, TypeVar, cast

from teamsorter_xl.core.errors import FileError, TeamSorterError, reason_for
from teamsorter_xl.files import saving
from teamsorter_xl.files.finding import (
    TIE_MARK,
    Tie,
    ending_of,
    name_digest,
    relative_way,
    season_in,
)
from teamsorter_xl.files.locating import Located, Wanted
from teamsorter_xl.files.opening import path_of
from teamsorter_xl.files.workbooks import has_other_work, saved
from teamsorter_xl.files.xlsx.book import XlsxBook
from teamsorter_xl.files.xlsx.contents import Contents
from teamsorter_xl.files.xlsx.package import Package
from teamsorter_xl.reading.findings import SheetError
from teamsorter_xl.season.past_teams import past_teams_in
from teamsorter_xl.season.season import Season
from teamsorter_xl.season.storage.drawing import needs_saving

Done = TypeVar("Done")
_MOST_TRIES = 6


@dataclass(frozen=True)
class Saved:
    path: Path | None
    """The workbook that holds the season, unless it went to a stream or nowhere."""
    warnings: list[str]


def on_the_season(
    wanted: Wanted, action: Callable[[Season], Done], *, writes: bool = True
) -> tuple[Done, Saved]:
    """Load a season, do something with it and save it.

    If its workbook is saved by somebody else meanwhile, all is done again from that.
    """
    for tries in range(_MOST_TRIES):
        file = SeasonFile(Located(wanted), writes=writes)
        done = file.attempt(action)
        if (outcome := file.save()) is not None:
            again = [f"{file.name} was saved during the search, so that was done again."]
            return done, Saved(outcome.path, again * bool(tries) + outcome.warnings)
    raise FileError(f"{file.name} keeps being saved by another program. Close that, and try again.")


class SeasonFile:
    def __init__(self, located: Located, *, writes: bool) -> None:
        self._located, self._wanted, self.season = located, located.wanted, located.season
        target = self._wanted.target
        self._stream = None if target is None or path_of(target) else cast(BinaryIO, target)
        if self._stream is not None and not hasattr(self._stream, "write"):
            raise FileError("The target must be a path, or a stream that is open for writing.")
        self._path = self._settled_path() if writes and self._stream is None else None
        self._as_found = (
            located.as_read.get(self._path) or _bytes_of(self._path) if self._path else None
        )

    @property
    def name(self) -> str:
        return self._path.name if self._path else "The workbook"

    def attempt(self, action: Callable[[Season], Done]) -> Done:
        """Run the action. If it stops for want of a result, point to a season that has one."""
        if self._path and self._wanted.is_a_run:  # a locked file must not waste the search
            saving.check_writable(self._path)
        try:
            return action(self.season)
        except SheetError as error:
            if not any(problem.question for problem in error.problems) and (
                hint := self._located.hint
            ):
                raise error.findings.fatal("", hint) from None
            raise

    def save(self) -> Saved | None:
        """Write the season. Return None if its workbook is no longer as it was read."""
        if self._stream is not None:
            package, warnings = saved(self.season)
            try:
                self._stream.write(package.to_bytes())
            except (OSError, TypeError, ValueError) as error:
                raise FileError(f"Cannot write to the stream: {reason_for(error)}.") from None
            return Saved(None, warnings)
        if self._path is None or self.season.is_empty or not needs_saving(self.season):
            return Saved(self._path and self._located.holder, [])
        return self._save_at(self._path)

    def _settled_path(self) -> Path | None:
        located, book = self._located, self.season.book
        has_macros = isinstance(book, XlsxBook) and book.has_macros
        is_xlsm = has_macros or (
            book.titles and (located.holder or located.path or Path()).suffix.lower() == ".xlsm"
        )
        suffix, path = ".xlsm" if is_xlsm else ".xlsx", located.named
        if path is None and self._stays_where_it_is(suffix):
            return located.holder
        if path is None and located.path and located.folder:
            stem = located.path.stem + located.ending * (not located.is_the_source)
            ours = {output.path for output in located.outputs}
            options = saving.numbered(located.folder / f"{stem}{suffix}")
            path = next(each for each in options if each in ours or not _bytes_of(each))
        if path and path.suffix.lower() != suffix:
            raise FileError(_wrong_name(path, suffix, is_the_source=located.is_in_place))
        return path

    def _stays_where_it_is(self, suffix: str) -> bool:
        """Tell whether the season is saved where it was found, and not under its usual name."""
        located, holder = self._located, self._located.holder
        if holder is None or holder.suffix.lower() != suffix:
            return False
        if located.is_the_source:
            return located.folder == holder.parent
        ending = ending_of(holder)
        if not self._wanted.is_a_run:  # an old output of rounds or fixtures is left in place
            return ending in (None, located.ending) or located.previous is not None
        was_renamed = located.tie is not None and located.tie.name not in ("", name_digest(holder))
        return (
            holder != located.previous
            and located.folder == holder.parent
            and (ending == located.ending or was_renamed)
        )

    def _save_at(self, path: Path) -> Saved | None:
        located, memory = self._located, self.season.memory
        hint = located.hint if self._wanted.is_a_run else ""
        if not located.is_the_source:
            memory.work_as_made = self.season.work
        package, warnings = saved(self.season)
        if tie := self._tie(path):
            Contents(package).set_mark(TIE_MARK, str(tie))

        def is_as_found() -> bool:
            return _bytes_of(path) == self._as_found

        with saving.taking_turns(path):
            saving.check_writable(path)
            if not is_as_found():
                return None
            if (
                self._as_found
                and path != located.holder
                and not self._is_replaceable(path, self._as_found)
            ):
                backup = next(
                    each for each in saving.numbered(path, "-backup") if not each.exists()
                )
                saving.write_atomically(backup, _untied(self._as_found), made_from=path)
                warnings.append(f"{path.name} had other work in it, which is now in {backup.name}.")
            source = None if located.is_the_source and path == located.holder else located.path
            if not saving.write_atomically(path, package.to_bytes(), source, is_as_found):
                return None
        if located.holder and located.holder not in (path, located.path):
            warnings += self._leave_word(located.holder, path)
        return Saved(path, [*warnings, *filter(None, [hint])])

    def _tie(self, path: Path) -> Tie | None:
        """Return what ties the workbook to its lists, unless that stays as it is."""
        located, before = self._located, self._located.tie
        lists = [*[located.path] * (not located.is_the_source), self._wanted.new_list]
        sources = {saving.way_to(source, path) for source in lists if source}
        is_tied_already = (
            path == located.holder and before is not None and before.name and not sources
        )
        if not self.season.memory.is_an_output or is_tied_already:
            return None
        endings = {located.ending, *(before.endings if before else ())}
        is_beside = located.holder is not None and located.holder.parent == path.parent
        if before and is_beside and (path == located.holder or located.holder != located.previous):
            sources |= before.sources
        numbers = [
            tie.number for tie in (before, *(output.tie for output in located.outputs)) if tie
        ]
        return Tie(
            max(numbers, default=0) + 1,
            before.name if before and before.name and path == located.holder else name_digest(path),
            frozenset(endings),
            frozenset(sources or "-"),
        )

    def _is_replaceable(self, path: Path, data: bytes) -> bool:
        """Tell whether a file holds nothing but what this season has, or what a run makes again."""
        with suppress(TeamSorterError):
            there = season_in(path, data)
            records = [result.record for result in there.results.values()]
            is_one_draw = not (
                there.memory.steps
                or past_teams_in(there.sheets).rows
                or any(r and r.left for r in records)
            )
            is_taken_in = there.work in (work for _, work in self.season.memory.taken_in.values())
            return (
                there.memory.is_an_output
                and (is_one_draw or is_taken_in)
                and not has_other_work(there)
            )
        return False

    def _leave_word(self, old: Path, new: Path) -> list[str]:
        """Say where the season has gone. If that is another folder, note it in the old workbook."""
        source = self._located.path
        if self._located.previous or source is None:
            return []
        if (
            new.parent.resolve() != source.parent.resolve()
            and (earlier := season_in(old)).memory.is_an_output
            and not earlier.is_migrated
        ):
            earlier.memory.moved_to = relative_way(new, beside=old)
            with suppress(FileError):
                saving.check_writable(old)
                saving.write_atomically(old, saved(earlier)[0].to_bytes())
        return [f"The season goes on in {new.name}, and no longer in {old.name}."]


def _bytes_of(path: Path) -> bytes | None:
    with saving.writing(path):
        return path.read_bytes() if path.is_file() else None


def _untied(data: bytes) -> bytes:
    """Return a file so that it is no longer taken for a list's output."""
    with suppress(TeamSorterError):
        contents = Contents(package := Package(data))
        if TIE_MARK in contents.marks:
            contents.set_mark(TIE_MARK, "0 - - -")
            return package.to_bytes()
    return data


def _wrong_name(path: Path, suffix: str, *, is_the_source: bool) -> str:
    if is_the_source:
        return f"A {path.suffix} file cannot take result sheets. Leave out --in-place."
    if not path.suffix:
        return f"There is no folder {path}. Make it, or give a name that ends in {suffix}."
    return f"The result is a {suffix} workbook, so {path.name} must end in {suffix}."
