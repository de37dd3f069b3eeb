"""A parcel as files in a folder. Only files that an earlier Share left there are replaced."""

from collections import Counter
from collections.abc import Iterable
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from teamsorter_xl.core.wording import capitalised, counted, listed
from teamsorter_xl.files.saving import (
    numbered,
    safe_stem,
    taking_turns,
    way_to,
    write_atomically,
    writing,
)
from teamsorter_xl.files.share.contents import FOR_EVERYONE, PRIVATE, files_of
from teamsorter_xl.files.share.manifest import LIST, Manifest
from teamsorter_xl.files.share.one_folder import sort_into_two
from teamsorter_xl.report.documents import Mailing, Name
from teamsorter_xl.report.titles import ALL_RESULTS
from teamsorter_xl.season.season import Season


class WrittenFiles(NamedTuple):
    folder: Path
    paths: list[Path]
    calendars: str = ""

    @property
    def summary(self) -> str:
        sentences = (self._about(self.folder / name) for name in (FOR_EVERYONE, PRIVATE))
        return " ".join(filter(None, [*sentences, self.calendars]))

    def _about(self, folder: Path) -> str:
        top = [path.name for path in self.paths if path.parent == folder]
        below = Counter(path.parent.name for path in self.paths if path.parent.parent == folder)
        files = [*top, *(f"{counted(count, 'file')} in {name}" for name, count in below.items())]
        return f"Wrote {listed(files)}, in {folder}." if files else ""


def write_parcel(
    parcel: Mailing, source: Path, folder: Path | None, season: Season
) -> WrittenFiles:
    folder = folder or source.with_name(f"{source.stem}-share")
    contents = list(files_of(parcel))
    with writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
    with writing(folder), taking_turns(folder / LIST):
        listing = Manifest(folder, source)
        sort_into_two(folder, listing, source)
        key = f"{way_to(source, folder / LIST)} {parcel.text_name[-1]}"
        ours = {path for k, path in listing.files() if k == key and listing.is_untouched(k, path)}
        _remove_what_has_ended(listing, folder, source, season)
        files = _with_paths(contents, folder, ours)
        listing.add(key, files)
        for stale in ours - files.keys():
            stale.unlink()
        _write(files, source)
        listing.replace(key, files)
    calendars = ""
    if parcel.diary:
        from teamsorter_xl.files.calendars import write_calendars

        calendars = write_calendars(
            parcel.diary, folder / FOR_EVERYONE / parcel.diary.folder, source, season
        )
    return WrittenFiles(folder, list(files), calendars)


def _remove_what_has_ended(listing: Manifest, folder: Path, source: Path, season: Season) -> None:
    """Remove the untouched files of results that the season once had, such as last year's."""
    for results in ALL_RESULTS:
        if season.result(results) or not season.memory.stamp(results.roles[0]):
            continue
        key = f"{way_to(source, folder / LIST)} {capitalised(results.noun)} for the chat"
        for path in (path for listed_as, path in listing.files() if listed_as == key):
            if listing.is_untouched(key, path):
                path.unlink()
        calendars = {
            text.encode() for text in season.memory.calendars.get(results.job, {}).values()
        }
        for path in (folder / FOR_EVERYONE).glob("*/*.ics") if calendars else ():
            if path.read_bytes() in calendars:
                path.unlink()


def _with_paths(
    contents: Iterable[tuple[Name, str, bytes]], folder: Path, ours: set[Path]
) -> dict[Path, bytes]:
    """A file gets a number where its name is taken by another, or by one of the user's."""
    files, taken = dict[Path, bytes](), set[str]()
    for name, ending, data in contents:
        paths = numbered(folder.joinpath(*name[:-1], safe_stem(name[-1]) + ending))
        path = next(
            p for p in paths if str(p).casefold() not in taken and (p in ours or not p.exists())
        )
        files[path] = data
        taken.add(str(path).casefold())
    return files


def _write(files: dict[Path, bytes], source: Path) -> None:
    for folder, grouped in groupby(files, key=lambda path: path.parent):
        paths = list(grouped)
        folder.mkdir(parents=True, exist_ok=True)
        with taking_turns(paths[0]):  # once for all, since each turn looks through the folder
            for path in paths:
                write_atomically(path, files[path], made_from=source)
