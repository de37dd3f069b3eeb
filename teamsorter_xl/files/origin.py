"""What ties an output to the file that it was made from."""

import os
from collections.abc import Sequence
from contextlib import suppress
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from typing import NamedTuple
from zipfile import BadZipFile, ZipFile

from teamsorter_xl.files.saving import real
from teamsorter_xl.reading.cells.grid import Book, TooLargeError
from teamsorter_xl.report.ownership import latest, mark_of, values_digest

ORIGIN_MARK = "Origin"
_SEAL = b"Team Sorter "


class Origin(NamedTuple):
    """Kept in a hidden name, so that it outlasts the output being edited and saved."""

    source: str
    """A digest of the way from the output to its source. The two may move together."""
    number: int
    """Higher than that of any earlier output of this source."""
    outdates: str
    """A digest of the source's own results at the time."""

    def __str__(self) -> str:
        return f"{self.source} {self.number} {self.outdates}"

    @classmethod
    def of(cls, book: Book) -> "Origin | None":
        match book.marks.get(ORIGIN_MARK, "").split():
            case [source, number, outdates] if number.isdecimal():
                return cls(source, int(number), outdates)
        return None


def way_to(source: Path, output: Path) -> str:
    way = str(real(source))
    with suppress(ValueError):  # on another drive
        way = Path(os.path.relpath(way, real(output).parent)).as_posix()
    return _digest(way.casefold())


def results_digest(book: Book, roles: Sequence[str]) -> str:
    """It changes when a job is run in the workbook itself, and when its first sheet is edited."""
    grid = None
    with suppress(TooLargeError):
        grid = latest(book, roles[0])
    values = grid and values_digest(grid.rows.values())
    return _digest((values, [book.marks.get(mark_of(role)) for role in roles]))


def sealed(data: bytes, path: Path, source: Path | None) -> bytes:
    """Mark a result as made from `source` alone. Saving it in any program breaks the seal."""
    stream = BytesIO(data)
    with ZipFile(stream, "a") as archive:
        archive.comment = _seal(archive, path, source)
    return stream.getvalue()


def seal_fits(path: Path, source: Path | None) -> bool | None:
    """Whether `path` is as a run from `source` left it. None if it has no seal at all."""
    with suppress(OSError, BadZipFile), ZipFile(path) as archive:
        if archive.comment.startswith(_SEAL):
            return archive.comment == _seal(archive, path, source)
    return None


def is_replaceable(path: Path, source: Path | None) -> bool:
    """Whether `path` holds nothing that another run could not make again."""
    try:
        return path.stat().st_size == 0 or bool(seal_fits(path, source))
    except (FileNotFoundError, NotADirectoryError):
        return True


def _seal(archive: ZipFile, path: Path, source: Path | None) -> bytes:
    is_beside = source is None or real(source).parent == real(path).parent
    origin = source and (source.name if is_beside else str(real(source)))  # a folder may move
    parts = [(entry.filename, entry.CRC) for entry in archive.infolist()]
    return _SEAL + sha256(ascii((origin, parts)).encode()).hexdigest().encode()


def _digest(value: object) -> str:
    return sha256(ascii(value).encode()).hexdigest()[:16]
