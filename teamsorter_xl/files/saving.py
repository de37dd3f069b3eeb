"""Write a file whole or not at all, and keep it as private as the file it was made from."""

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


def numbered_paths(path: Path, word: str = "") -> Iterator[Path]:
    """Yield `teams.xlsx`, `teams-2.xlsx` and so on without end, with `word` after the stem."""
    for number in count(1):
        yield path.with_stem(path.stem + word + (f"-{number}" if number > 1 else ""))


def safe_stem(name: str) -> str:
    """Return a name changed and shortened so that it is a valid file stem on any system."""
    plain = (
        letter if letter in "_' -" or unicodedata.category(letter)[0] in "LMN" else "_"
        for letter in name
    )
    stem = re.sub("_+", "_", "".join(plain))[:50].strip(" -") or "_"
    return f"_{stem}" if _DEVICE_NAMES.fullmatch(stem) else stem


def real_path(path: Path) -> Path:
    """Return the absolute path with symbolic links followed.

    Unlike `Path.resolve`, this leaves a loop of links for the system to report.
    """
    return Path(os.path.realpath(path))


def relative_path_digest(source: Path, output: Path) -> str:
    """Return a digest of the path from an output's folder to its source.

    The digest stays the same if both files are moved together.
    """
    path = str(real_path(source))
    with suppress(ValueError):  # on another drive
        path = Path(os.path.relpath(path, real_path(output).parent)).as_posix()
    return digest_of(path.casefold())


@contextmanager
def explaining_write_errors(path: Path) -> Iterator[None]:
    """Turn the system's errors in writing to a path into a `FileError` in plain words."""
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
def folder_lock(path: Path) -> Iterator[None]:
    """Hold a lock on the folder of `path`, so that only one run at a time works in it.

    Temporary files that a killed run left there are removed. `FileError` is raised if the lock is
    not free within a minute.
    """
    from filelock import SoftFileLock, Timeout

    lock = SoftFileLock(real_path(path).with_name(_LOCK), timeout=_LOCK_SECONDS, is_singleton=True)
    with explaining_write_errors(path):
        try:
            lock.acquire()
        except Timeout:
            raise FileError(
                f"Another run is writing beside {path.name}. "
                f"If none is, delete the leftover file {_LOCK} there."
            ) from None
    try:
        if lock.lock_counter == 1:
            remove_drafts(real_path(path).parent)
        yield
    finally:
        lock.release()


def remove_drafts(folder: Path) -> None:
    """Delete the temporary files that interrupted writes have left in a folder."""
    for draft in folder.glob(_DRAFT.format("*")):
        with suppress(OSError):  # another user's draft must not stop this run
            draft.unlink()


def check_writable(path: Path) -> None:
    """Raise `FileError` if a file is read-only, is open elsewhere or has no folder.

    A path that leads to a folder or a device is refused too.
    """
    with explaining_write_errors(path):
        folder = real_path(path).parent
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
    """Write a file whole or not at all, and return whether it was written.

    `only_if` is called at the last moment before the file is replaced, and can cancel the write.
    The file is made no more readable than `made_from`.
    """
    with explaining_write_errors(path), folder_lock(path):
        path = real_path(path)  # a link stays a link
        draft = path.with_name(_DRAFT.format(secrets.token_hex(4)))
        try:
            with draft.open("xb") as stream:
                if path.exists():
                    _copy_permissions(draft, path)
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
    """Remove from `path` any permissions that other users do not have on `source`.

    Nothing changes if everyone may read `source`. If its group may, `path` is given to that group
    where possible.
    """
    if not source.is_file():
        return
    source_stat, mode = source.stat(), stat.S_IMODE(path.stat().st_mode)
    allowed = source_stat.st_mode | stat.S_IRWXU
    if source_stat.st_mode & stat.S_IROTH:
        return
    if source_stat.st_mode & stat.S_IRGRP and not _try_setting_group(path, source_stat.st_gid):
        allowed &= ~stat.S_IRWXG
    path.chmod(mode & allowed)


def _copy_permissions(draft: Path, old: Path) -> None:
    """Give a draft the permissions, and if possible the group, of the file that it replaces."""
    before = old.stat()
    mode = stat.S_IMODE(before.st_mode)
    # What the old file's group may do must not pass to another group.
    others_only = mode & ~stat.S_IRWXG | (mode & stat.S_IRWXO) << 3
    draft.chmod(mode if _try_setting_group(draft, before.st_gid) else others_only)


def _try_setting_group(path: Path, group: int) -> bool:
    """Try to give a file to a group, and return whether the file now belongs to that group."""
    if path.stat().st_gid != group and sys.platform != "win32":
        with suppress(OSError):
            os.chown(path, -1, group)
    return path.stat().st_gid == group
