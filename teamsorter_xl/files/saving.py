"""Write a file whole or not at all, and no more readable than what it was made from."""

import os
import re
import secrets
import stat
import sys
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from teamsorter_xl.core.errors import FileError, reason_for
from teamsorter_xl.core.packing import digest_of

_DEVICE_NAMES = re.compile(r"con|prn|aux|nul|(?:com|lpt)\d", re.IGNORECASE)
_LOCK, _LOCK_SECONDS = ".teamsorter.lock", 60
_DRAFT = ".teamsorter-{}.tmp"


def numbered(path: Path, word: str = "") -> Iterator[Path]:
    """`teams.xlsx`, `teams-2.xlsx` and so on, with `word` after the stem."""
    for number in count(1):
        yield path.with_stem(path.stem + word + (f"-{number}" if number > 1 else ""))


def safe_stem(name: str) -> str:
    """For a file's name on any system."""
    plain = (own if own in "_' -" or unicodedata.category(own)[0] in "LMN" else "_" for own in name)
    stem = re.sub("_+", "_", "".join(plain))[:50].strip(" -") or "_"
    return f"_{stem}" if _DEVICE_NAMES.fullmatch(stem) else stem


def real(path: Path) -> Path:
    """With links followed. Unlike `Path.resolve`, it leaves a loop for the system to report."""
    return Path(os.path.realpath(path))


def way_to(source: Path, output: Path) -> str:
    """Return a digest of the way from an output to its source, which holds if both are moved."""
    way = str(real(source))
    with suppress(ValueError):  # on another drive
        way = Path(os.path.relpath(way, real(output).parent)).as_posix()
    return digest_of(way.casefold())


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Puts the system's refusals into plain words."""
    if "\0" in str(path):
        raise FileError("A file's name cannot hold a null character.")
    try:
        yield
    except PermissionError:
        raise FileError(
            f"Cannot write {path.name}. Close it if it is open in Excel, and check that you may "
            "write in its folder."
        ) from None
    except OSError as error:
        raise FileError(f"Cannot write {path.name}: {reason_for(error)}.") from None


@contextmanager
def taking_turns(path: Path) -> Iterator[None]:
    """One run at a time looks at what is in the folder of `path`, and writes to it.

    So any draft that is there when a turn starts was left by a run that was killed.
    """
    from filelock import SoftFileLock, Timeout

    lock = SoftFileLock(real(path).with_name(_LOCK), timeout=_LOCK_SECONDS, is_singleton=True)
    with writing(path):
        try:
            lock.acquire()
        except Timeout:
            raise FileError(
                f"Another run is writing beside {path.name}. "
                f"If none is, delete the leftover file {_LOCK} there."
            ) from None
    try:
        if lock.lock_counter == 1:
            remove_drafts(real(path).parent)
        yield
    finally:
        lock.release()


def remove_drafts(folder: Path) -> None:
    for draft in folder.glob(_DRAFT.format("*")):
        with suppress(OSError):  # another user's must not stop this run
            draft.unlink()


def check_writable(path: Path) -> None:
    with writing(path):
        folder = real(path).parent
        try:
            mode = path.stat().st_mode
        except (FileNotFoundError, NotADirectoryError):
            if folder.is_dir():
                return
            raise FileError(
                f"Cannot write {path.name}: there is no folder {path.parent}."
            ) from None
    if not stat.S_ISREG(mode):
        raise FileError(f"Cannot write {path.name}: it is a folder or a device. Give a file name.")
    for lock in (f"~${path.name}", f".~lock.{path.name}#"):
        if os.path.lexists(folder / lock):
            raise FileError(
                f"{path.name} is open in another program. Close it and try again. "
                f"If it is not open, delete the leftover file {lock} beside it."
            )
    if not os.access(path, os.W_OK) or not mode & stat.S_IWUSR:
        raise FileError(
            f"{path.name} is read-only. Make it writable, or choose another file with -o."
        )


def write_atomically(
    path: Path,
    data: bytes,
    made_from: Path | None = None,
    only_if: Callable[[], bool] = lambda: True,
) -> bool:
    """`only_if` is asked at the last moment before the file is replaced. Returns its answer."""
    with writing(path), taking_turns(path):
        path = real(path)  # a link stays a link
        draft = path.with_name(_DRAFT.format(secrets.token_hex(4)))
        try:
            with draft.open("xb") as stream:
                if path.exists():
                    _take_permissions(draft, path)
                if made_from:
                    keep_as_private(draft, made_from)
                stream.write(data)
                stream.flush()
                os.fsync(stream.fileno())
            if go_ahead := only_if():
                draft.replace(path)
            return go_ahead
        finally:
            if os.path.lexists(draft):
                draft.unlink()


def keep_as_private(path: Path, source: Path) -> None:
    """Take from `path` what others may do with it but not with `source`."""
    if not source.is_file():
        return
    theirs, own = source.stat(), stat.S_IMODE(path.stat().st_mode)
    allowed = theirs.st_mode | stat.S_IRWXU
    if theirs.st_mode & stat.S_IROTH:
        return
    if theirs.st_mode & stat.S_IRGRP and not _join_group(path, theirs.st_gid):
        allowed &= ~stat.S_IRWXG
    path.chmod(own & allowed)


def _take_permissions(draft: Path, old: Path) -> None:
    before = old.stat()
    mode = stat.S_IMODE(before.st_mode)
    # What the old file's group may do must not pass to another group.
    others_only = mode & ~stat.S_IRWXG | (mode & stat.S_IRWXO) << 3
    draft.chmod(mode if _join_group(draft, before.st_gid) else others_only)


def _join_group(path: Path, group: int) -> bool:
    if path.stat().st_gid != group and sys.platform != "win32":
        with suppress(OSError):
            os.chown(path, -1, group)
    return path.stat().st_gid == group
