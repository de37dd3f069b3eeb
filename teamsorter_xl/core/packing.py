"""Pack data into compact text that the cells of a workbook can hold."""

import json
import zlib
from base64 import b64decode, b64encode
from hashlib import sha256
from typing import Any

from teamsorter_xl.core.limits import MAX_FILE_BYTES

_LONGEST_CELL = 8_000  # Excel refuses longer text when a block of cells is written


def pack(data: object) -> str:
    """Return data as compressed JSON in base 64. None becomes the empty text."""
    if data is None:
        return ""
    return b64encode(zlib.compress(json.dumps(data, separators=(",", ":")).encode())).decode()


def unpack(packed: str) -> Any:
    """Return the data that `pack` was given, or None if the text is empty or damaged."""
    try:
        return json.loads(zlib.decompressobj().decompress(b64decode(packed), MAX_FILE_BYTES))
    except (ValueError, zlib.error):
        return None


def split_for_cells(text: str) -> list[str]:
    """Return a text cut into pieces that each fit in a cell."""
    return [text[n : n + _LONGEST_CELL] for n in range(0, len(text), _LONGEST_CELL)]


def digest_of(value: object) -> str:
    """Return a short hash of a value, for telling whether two values are equal."""
    return sha256(value if isinstance(value, bytes) else ascii(value).encode()).hexdigest()[:16]
