"""Split a share folder from version 0.2.0 into the For everyone and Private folders."""

import re
from contextlib import suppress
from pathlib import Path

from teamsorter_xl.files.saving import (
    numbered_paths,
    relative_path_digest,
    remove_drafts,
    write_atomically,
)
from teamsorter_xl.files.share.contents import FOR_EVERYONE, PRIVATE
from teamsorter_xl.files.share.manifest import Manifest

_CALENDARS = ("Calendars", "Team calendars")
_OUR_PAPER = re.compile(rb"/MediaBox \[0 0 (?:595(?:\.00)? 792|792(?:\.00)? 595)\b")
_EARLIER = "Earlier files"


def split_old_folder(folder: Path, manifest: Manifest, source: Path) -> None:
    """Move the files that version 0.2.0 shared into the For everyone and Private folders.

    Files that the user put there stay where they are.
    """
    new_folders = {folder / FOR_EVERYONE, folder / PRIVATE}
    old = [(key, path) for key, path in manifest.files() if new_folders.isdisjoint(path.parents)]
    untouched = {path: key for key, path in old if manifest.is_untouched(key, path)}
    listed = {path for _, path in old}
    # A share that failed left its files unlisted.
    sheets = (p for p in folder.glob("Captains/*.pdf") if p.is_file())
    private = {p for p in sheets if p in listed or _OUR_PAPER.search(p.read_bytes())}
    private |= {path for path in listed if path.suffix == ".csv"}
    if not (untouched or private):
        return
    for name in _CALENDARS:
        _move_calendars(folder / name, folder / FOR_EVERYONE / name, source)
    for path in private - untouched.keys():
        path.rename(_free_path(folder / PRIVATE / _EARLIER / path.relative_to(folder)))
    for path, key in untouched.items():
        new = _free_path(
            folder / (PRIVATE if path in private else FOR_EVERYONE) / path.relative_to(folder)
        )
        manifest.add(key, {new: path.read_bytes()})
        path.rename(new)
    for name in (*_CALENDARS, "Captains", "Fixtures by team"):
        remove_drafts(folder / name)
        with suppress(OSError):  # it is not there, or has files of the user's
            (folder / name).rmdir()


def _move_calendars(old: Path, new: Path, source: Path) -> None:
    """Move Team Sorter's calendars to a new folder, updating the digest that names their source.

    The digest is of a relative path, which is longer from the new folder.
    """
    old_way, new_way = (
        relative_path_digest(source, folder / "calendar").encode() for folder in (old, new)
    )
    for path in old.glob("*.ics"):
        if b"X-TEAMSORTER-PLAYER" in (data := path.read_bytes()):
            write_atomically(_free_path(new / path.name), data.replace(old_way, new_way), path)
            path.unlink()


def _free_path(path: Path) -> Path:
    """Create a path's folder, and return the path, with a number added if it is taken."""
    path.parent.mkdir(parents=True, exist_ok=True)
    return next(option for option in numbered_paths(path) if not option.exists())
