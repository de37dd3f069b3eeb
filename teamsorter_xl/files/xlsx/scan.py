"""Scan a sheet's raw XML for its extent, which is far quicker than parsing it."""

import re
from codecs import BOM_UTF16_BE, BOM_UTF16_LE, iterdecode
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain

from teamsorter_xl.core.limits import MAX_ROWS
from teamsorter_xl.files.xlsx.package import CHUNK_BYTES

_CONTENT = re.compile(rb"</(?:\w+:)?(?:v|is|f)>")
_ROW_START = re.compile(rb"<(?:\w+:)?row\b([^>]*)>")
_NUMBER = re.compile(rb"""\br=["'](\d+)""")
_HIDDEN = re.compile(rb"""\bhidden=["'](?:1|true)""")


@dataclass
class SheetScan:
    """How far a sheet's contents go, and whether it has hidden rows."""

    filled_rows: int = 0
    last_row: int | None = 0
    """This is the last row with contents, or None if the rows carry no numbers.

    Formatting often goes on far below it.
    """
    has_hidden_rows: bool = False


def scan_sheet(chunks: Iterable[bytes]) -> SheetScan:
    """Scan the chunks of a sheet's XML, and return its extent and what kinds of rows it has.

    The scan stops as soon as the sheet is past the limit on rows.
    """
    scan = SheetScan()
    for chunk in _whole_rows(_without_utf_16(iter(chunks))):
        if not _CONTENT.search(chunk):
            continue
        pieces = _ROW_START.split(chunk)
        for attributes, cells in zip(pieces[1::2], pieces[2::2], strict=True):
            if _CONTENT.search(cells):
                number = _NUMBER.search(attributes)
                scan.last_row = max(scan.last_row or 0, int(number[1])) if number else None
                # Formulas that are filled far down and show nothing do not make a sheet large.
                scan.filled_rows += b"</v>" in cells.replace(b"<v></v>", b"") or b"is>" in cells
                scan.has_hidden_rows |= _HIDDEN.search(attributes) is not None
        if scan.filled_rows > MAX_ROWS:
            break
    return scan


def _without_utf_16(chunks: Iterator[bytes]) -> Iterator[bytes]:
    """Return the chunks in an encoding that has one byte for each letter of a tag."""
    first = next(chunks, b"")
    chunks = chain([first], chunks)
    is_utf_16 = first.startswith((BOM_UTF16_BE, BOM_UTF16_LE))
    return map(str.encode, iterdecode(chunks, "utf-16", "replace")) if is_utf_16 else chunks


def _whole_rows(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """Yield a sheet's XML in new chunks, cut so that no row with contents is split."""
    carried = b""
    for chunk in chunks:
        data = carried + chunk
        end = data.rfind(b"row>") + len(b"row>") if b"row>" in chunk else 0
        if not end and not _CONTENT.search(data):
            end = max(0, len(data) - CHUNK_BYTES // 2)
        yield data[:end]
        carried = data[end:]
    yield carried
