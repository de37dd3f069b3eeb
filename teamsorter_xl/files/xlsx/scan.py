"""A quick look over a sheet's XML, for what openpyxl would take long to find or cannot tell."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from teamsorter_xl.core.limits import MAX_ROWS
from teamsorter_xl.files.xlsx.package import CHUNK_BYTES

_CONTENT = re.compile(rb"</(?:\w+:)?(?:v|is|f)>")
_FORMULA = re.compile(rb"</(?:\w+:)?f>")
_ROW_START = re.compile(rb"<(?:\w+:)?row\b([^>]*)>")
_NUMBER = re.compile(rb"""\br=["'](\d+)""")
_HIDDEN = re.compile(rb"""\bhidden=["'](?:1|true)""")


@dataclass
class SheetScan:
    filled_rows: int = 0
    last_row: int | None = 0
    """None where rows carry no numbers. Formatting often goes on far below it."""
    has_hidden_rows: bool = False
    has_formulas: bool = False


def survey(chunks: Iterable[bytes]) -> SheetScan:
    """Stops as soon as the sheet is past the limit."""
    found = SheetScan()
    for chunk in _whole_rows(chunks):
        if not _CONTENT.search(chunk):
            continue
        found.has_formulas |= _FORMULA.search(chunk) is not None
        pieces = _ROW_START.split(chunk)
        for attributes, cells in zip(pieces[1::2], pieces[2::2], strict=True):
            if _CONTENT.search(cells):
                number = _NUMBER.search(attributes)
                found.last_row = int(number[1]) if number else None
                # Formulas that are filled far down and show nothing do not make a sheet large.
                found.filled_rows += b"</v>" in cells.replace(b"<v></v>", b"") or b"is>" in cells
                found.has_hidden_rows |= _HIDDEN.search(attributes) is not None
        if found.filled_rows > MAX_ROWS:
            break
    return found


def _whole_rows(chunks: Iterable[bytes]) -> Iterator[bytes]:
    carried = b""
    for chunk in chunks:
        data = carried + chunk
        end = data.rfind(b"row>") + len(b"row>") if b"row>" in chunk else 0
        if not end and not _CONTENT.search(data):
            end = max(0, len(data) - CHUNK_BYTES // 2)
        yield data[:end]
        carried = data[end:]
    yield carried
