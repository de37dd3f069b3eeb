"""Data as compact text, which the cells of a workbook can hold."""

import json
import zlib
from base64 import b64decode, b64encode
from hashlib import sha256
from typing import Any

from teamsorter_xl.core.limits import MAX_FILE_BYTES

_LONGEST_CELL = 8_000  # Excel takes no longer text in a block of cells


def pack(data: object) -> str:
    """Return data that JSON can hold as text. None becomes the empty text."""
    if data is None:
        return ""
    return b64encode(zlib.compress(json.dumps(data, separators=(",", ":")).encode())).decode()


def unpack(packed: str) -> Any:
    """Return what was packed, or None if the text is empty or has been tampered with."""
    try:
        return json.loads(zlib.decompressobj().decompress(b64decode(packed), MAX_FILE_BYTES))
    except (ValueError, zlib.error):
        return None


def in_cells(text: str) -> list[str]:
    """Return the text in pieces that each fit a cell."""
    return [text[n : n + _LONGEST_CELL] for n in range(0, len(text), _LONGEST_CELL)]


def digest_of(value: object) -> str:
    """Return a short text that is the same for equal values, and differs for others."""
    return sha256(value if isinstance(value, bytes) else ascii(value).encode()).hexdigest()[:16]
