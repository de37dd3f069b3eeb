"""Open a path, a stream or bytes as a book of cells, or refuse it in one line."""

from os import PathLike
from pathlib import Path, PurePath
from typing import BinaryIO

from teamsorter_xl.core.errors import FileError, reason_for
from teamsorter_xl.core.limits import MAX_FILE_BYTES
from teamsorter_xl.core.wording import list_of
from teamsorter_xl.files.damage import PASSWORD
from teamsorter_xl.files.plain_book import PlainBook, read_other_spreadsheet
from teamsorter_xl.files.text_file import read_text
from teamsorter_xl.files.xlsx.book import XlsxBook
from teamsorter_xl.files.xlsx.package import open_zip

File = str | PathLike[str] | BinaryIO
FileBook = XlsxBook | PlainBook

_KINDS = {
    ".xlsx": "an Excel workbook",
    ".xlsm": "an Excel workbook",
    ".xls": "an old Excel workbook",
    ".ods": "an OpenDocument spreadsheet",
    ".csv": "plain text",
    ".tsv": "plain text",
    ".txt": "plain text",
}
_ENCRYPTED = "EncryptedPackage".encode("utf-16-le")


def path_of(file: File | bytes | None) -> Path | None:
    """Return a file as a `Path`, or None if it is a stream, bytes or missing."""
    return Path(file) if isinstance(file, str | PathLike) else None


def known_suffix(path: PurePath) -> str:
    """Return a path's suffix in lower case, or raise `FileError` if it is not supported.

    A path with no suffix gives "".
    """
    if (suffix := path.suffix.lower()) and suffix not in _KINDS:
        raise FileError(f"Team Sorter reads {list_of(_KINDS)} files. Save this as one of those.")
    return suffix


def open_book(source: File | bytes, text_title: str, path: Path | None = None) -> FileBook:
    """Open a spreadsheet or a text file by its contents, and return it as a book.

    A text file becomes one sheet called `text_title`. If `source` is bytes, `path` says where they
    were read from.

    Raises:
        FileError: The file is empty, unreadable, or not the kind that its suffix says.
    """
    path = path or path_of(source)
    suffix = known_suffix(path) if path else ""
    data = read_bytes(source)
    if not data:
        raise FileError("This file is empty.")
    actual = _suffix_for(data)
    if suffix and _KINDS[suffix] != _KINDS[actual]:
        what = f"not {_KINDS[suffix]}. If it is" if actual == ".csv" else "really"
        raise FileError(
            f"This file is named {suffix}, but is {what} {_KINDS[actual]}: "
            f"rename it to end in {actual}."
        )
    if actual == ".xlsx":
        return XlsxBook(data)
    return read_text(data, text_title) if actual == ".csv" else read_other_spreadsheet(data)


def read_bytes(source: File | bytes) -> bytes:
    """Return a file's bytes, or raise `FileError` if it is unreadable or over the size limit."""
    data: object
    try:
        if isinstance(source, str | PathLike):
            with Path(source).open("rb") as stream:
                data = stream.read(MAX_FILE_BYTES + 1)
        elif isinstance(source, bytes | bytearray | memoryview):
            data = bytes(source)
        else:
            data = source.read(MAX_FILE_BYTES + 1) if hasattr(source, "read") else None
    except FileNotFoundError:
        raise FileError("There is no such file. Check its name and folder.") from None
    except (OSError, ValueError) as error:
        raise FileError(f"This file cannot be opened: {reason_for(error)}.") from None
    if not isinstance(data, bytes):
        raise FileError("Give a path, bytes, or a stream that was opened in binary mode.")
    if len(data) > MAX_FILE_BYTES:
        raise FileError(f"This file is larger than the limit of {MAX_FILE_BYTES // 10**6} MB.")
    return data


def _suffix_for(data: bytes) -> str:
    """Return the suffix that suits a file's contents, or raise if the file has a password."""
    if data.startswith(b"PK\x03\x04"):
        return ".ods" if "content.xml" in open_zip(data).namelist() else ".xlsx"
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        if _ENCRYPTED in data:
            raise FileError(PASSWORD)
        return ".xls"
    return ".csv"
