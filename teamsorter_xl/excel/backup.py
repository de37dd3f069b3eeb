"""The sheet that holds the way back while a click replaces other sheets.

It is written in one call before anything is cleared, and is emptied once all is in place. So
wherever Excel stops, the workbook holds either the new sheets or all it takes to restore the old.
"""

import json
import zlib
from base64 import b64decode, b64encode
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from teamsorter_xl.core.errors import FileError
from teamsorter_xl.core.limits import MAX_UNPACKED_BYTES
from teamsorter_xl.core.packing import in_cells
from teamsorter_xl.core.wording import quoted
from teamsorter_xl.excel.calls import ExcelError
from teamsorter_xl.excel.live_book import LiveBook
from teamsorter_xl.excel.paint import Block, Painting, padded
from teamsorter_xl.excel.patches import Patch
from teamsorter_xl.excel.values import writable
from teamsorter_xl.reading.cells.grid import text_of
from teamsorter_xl.report.tables import as_data, from_data
from teamsorter_xl.season.storage.marks import BACKUP, MEMORY

_ABOUT = (
    "A click did not finish. Click the button again, or Undo, and your sheets are put back. "
    "Until then, do not change this sheet."
)
_PACKED = "(for Team Sorter)"


class Backup(NamedTuple):
    paintings: list[Painting]
    """They restore the sheets that are replaced."""
    added: list[str]
    """The titles that the workbook did not have."""
    renamed: dict[str, str]
    """The sheets that make way by taking another title."""
    calculation: str
    table_title: str
    """That of the sheet which the organiser types on."""
    table_digests: list[str]
    """What that sheet may hold if nobody has typed on it since."""
    patches: Sequence[Patch] = ()
    """They restore the single cells that are changed."""

    def write(self, live: LiveBook) -> None:
        """Fill the sheet and leave it in view. It starts with the earlier table, to be read."""
        data = json.dumps(self, default=as_data, separators=(",", ":")).encode()
        is_readable = self.table_title in live.titles and self.table_title != MEMORY
        table = live.grid(self.table_title).rows if is_readable else {}
        rows: list[Sequence[str]] = [
            [_ABOUT],
            *(list(map(text_of, row)) for row in table.values()),
            [],
            *([_PACKED, piece] for piece in in_cells(b64encode(zlib.compress(data)).decode())),
        ]
        live.do("prepare", BACKUP)
        live.write(BACKUP, 0, padded([list(map(writable, row)) for row in rows]))

    @classmethod
    def in_book(cls, live: LiveBook) -> "Backup | None":
        """Return what an unfinished click has left, if there was one."""
        height = live.extent(BACKUP)[0] if BACKUP in live.titles else 0
        rows = live.read(BACKUP, height, 2) if height else []
        if not any(map(any, rows)):
            return None
        try:
            packed = b64decode("".join(text_of(piece) for kind, piece in rows if kind == _PACKED))
            data = zlib.decompressobj().decompress(packed, MAX_UNPACKED_BYTES)
            paintings, *rest = json.loads(data)
            backup = cls([_painting(*each) for each in paintings], *rest)
            patches = [Patch(t, top, left, _values(rows)) for t, top, left, rows in backup.patches]
            return backup._replace(patches=patches)
        except (ValueError, zlib.error, TypeError, LookupError):
            raise FileError(
                f"The sheet {quoted(BACKUP)} has been changed, so nothing can be put back from it. "
                "Rename it, check your result sheets against it, and click again."
            ) from None


def drop_backup(live: LiveBook) -> None:
    live.do("prepare", BACKUP)
    with suppress(ExcelError):  # it is empty now, and the next click hides it
        live.hide(BACKUP)


def _painting(
    title: str, values: list[list[object]], steps: list[list[object]], is_hidden: bool
) -> Painting:
    return Painting(title, _values(values), _values(steps), is_hidden)


def _values(block: Sequence[Sequence[object]]) -> Block:
    return [list(map(from_data, row)) for row in block]
