"""Write a mailing into a folder, replacing only the files that an earlier Share wrote."""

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
    """This lists the files that one mailing wrote into a share folder."""

    folder: Path
    paths: list[Path]
    calendars: str = ""
    """This is the summary of the calendars that were written, or "" if there were none."""

    @property
    def summary(self) -> str:
        """Return a few sentences that tell the organiser which files were written, and where."""
        sentences = (self._about(self.folder / name) for name in (FOR_EVERYONE, PRIVATE))
        return " ".join(filter(None, [*sentences, self.calendars]))

    def _about(self, folder: Path) -> str:
        """Return a sentence on the files written under one folder, or "" if there were none."""
        top = [path.name for path in self.paths if path.parent == folder]
        below = Counter(path.parent.name for path in self.paths if path.parent.parent == folder)
        files = [*top, *(f"{counted(count, 'file')} in {name}" for name, count in below.items())]
        return f"Wrote {listed(files)}, in {folder}." if files else ""


def write_parcel(
    mailing: Mailing, source: Path, folder: Path | None, season: Season
) -> WrittenFiles:
    """Write a mailing's files and calendars into the share folder, and return what was written.

    The folder is `NAME-share` beside the source by default. Unedited files from an earlier share of
    the same result are replaced or removed.
    """
    folder = folder or source.with_name(f"{source.stem}-share")
    contents = list(files_of(mailing))
    with writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
    with writing(folder), taking_turns(folder / LIST):
        manifest = Manifest(folder, source)
        sort_into_two(folder, manifest, source)
        key = f"{way_to(source, folder / LIST)} {mailing.text_name[-1]}"
        replaceable = {
            path for k, path in manifest.files() if k == key and manifest.is_untouched(k, path)
        }
        _remove_what_has_ended(manifest, folder, source, season)
        files = _with_paths(contents, folder, replaceable)
        manifest.add(key, files)
        for stale in replaceable - files.keys():
            stale.unlink()
        _write(files, source)
        manifest.replace(key, files)
    calendars = ""
    if mailing.diary:
        from teamsorter_xl.files.calendars import write_calendars

        calendars = write_calendars(
            mailing.diary, folder / FOR_EVERYONE / mailing.diary.folder, source, season
        )
    return WrittenFiles(folder, list(files), calendars)


def _remove_what_has_ended(manifest: Manifest, folder: Path, source: Path, season: Season) -> None:
    """Delete the unedited files of results that the season no longer has, such as last year's."""
    for results in ALL_RESULTS:
        if season.result(results) or not season.memory.stamp(results.roles[0]):
            continue
        key = f"{way_to(source, folder / LIST)} {capitalised(results.noun)} for the chat"
        for path in (path for listed_as, path in manifest.files() if listed_as == key):
            if manifest.is_untouched(key, path):
                path.unlink()
        calendars = {
            text.encode() for text in season.memory.calendars.get(results.job, {}).values()
        }
        for path in (folder / FOR_EVERYONE).glob("*/*.ics") if calendars else ():
            if path.read_bytes() in calendars:
                path.unlink()


def _with_paths(
    contents: Iterable[tuple[Name, str, bytes]], folder: Path, replaceable: set[Path]
) -> dict[Path, bytes]:
    """Return each file's bytes by the path to write them to.

    A name gets a number if another of the files has it, or an existing file that may not be
    replaced.
    """
    files, taken = dict[Path, bytes](), set[str]()
    for name, ending, data in contents:
        paths = numbered(folder.joinpath(*name[:-1], safe_stem(name[-1]) + ending))
        path = next(
            p
            for p in paths
            if str(p).casefold() not in taken and (p in replaceable or not p.exists())
        )
        files[path] = data
        taken.add(str(path).casefold())
    return files


def _write(files: dict[Path, bytes], source: Path) -> None:
    """Write each file atomically, creating its folder, and keep it as private as the source."""
    for folder, grouped in groupby(files, key=lambda path: path.parent):
        paths = list(grouped)
        folder.mkdir(parents=True, exist_ok=True)
        with taking_turns(paths[0]):  # lock once, since each lock scans the folder
            for path in paths:
                write_atomically(path, files[path], made_from=source)
