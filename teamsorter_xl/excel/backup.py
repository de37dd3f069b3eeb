"""Keep a backup sheet from which to restore the workbook while a click replaces other sheets.

The backup is written in one call before anything is cleared, and is emptied once all is in place.
So wherever Excel stops, the workbook holds either the new sheets or all it takes to restore the old
ones.
"""

import json
import zlib
from base64 import b64decode, b64encode
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from teamsorter_xl.core.errors import FileError
from teamsorter_xl.core.limits import MAX_UNPACKED_BYTES
from teamsorter_xl.core.packing import split_for_cells
from teamsorter_xl.core.wording import quote
from teamsorter_xl.excel.calls import ExcelError
from teamsorter_xl.excel.live_book import LiveBook
from teamsorter_xl.excel.paint import Painting, ValueBlock, pad_rows
from teamsorter_xl.excel.patches import Patch
from teamsorter_xl.excel.values import value_to_write
from teamsorter_xl.reading.cells.grid import text_of
from teamsorter_xl.report.tables import entry_as_data, entry_from_data
from teamsorter_xl.season.storage.marks import BACKUP, MEMORY

_ABOUT = (
    "A click did not finish. Click the button again, or Undo, and your sheets are put back. "
    "Until then, do not change this sheet."
)
_PACKED = "(for Team Sorter)"


class Backup(NamedTuple):
    """Everything needed to undo a click that stopped part-way."""

    paintings: list[Painting]
    """These paintings restore the sheets that the click replaces."""
    added: list[str]
    """The click adds sheets with these titles, which the workbook did not have."""
    renamed: dict[str, str]
    """This maps the title of each sheet that is renamed to make way to its new title."""
    calculation: str
    """Excel was in this calculation mode before the click."""
    table_title: str
    """The title of the first sheet that is replaced, usually a result's editable table."""
    table_digests: list[str]
    """That sheet has one of these digests if nobody has typed on it since the click."""
    patches: Sequence[Patch] = ()
    """These patches restore the single cells that the click changes."""

    def write(self, live: LiveBook) -> None:
        """Write this backup to the backup sheet, and leave that sheet in view.

        The sheet starts with a readable copy of the earlier table, and ends with the packed data.
        """
        data = json.dumps(self, default=entry_as_data, separators=(",", ":")).encode()
        is_readable = self.table_title in live.titles and self.table_title != MEMORY
        table = live.grid(self.table_title).rows if is_readable else {}
        rows: list[Sequence[str]] = [
            [_ABOUT],
            *(list(map(text_of, row)) for row in table.values()),
            [],
            *(
                [_PACKED, piece]
                for piece in split_for_cells(b64encode(zlib.compress(data)).decode())
            ),
        ]
        live.do("prepare", BACKUP)
        live.write(BACKUP, 0, pad_rows([list(map(value_to_write, row)) for row in rows]))

    @classmethod
    def read_from(cls, live: LiveBook) -> "Backup | None":
        """Return the backup that an unfinished click left, or None if there is none.

        Raise `FileError` if the backup sheet has been edited and can no longer be read.
        """
        height = live.extent(BACKUP).height if BACKUP in live.titles else 0
        rows = live.read(BACKUP, height, 2) if height else []
        if not any(map(any, rows)):
            return None
        try:
            packed = b64decode("".join(text_of(piece) for kind, piece in rows if kind == _PACKED))
            data = zlib.decompressobj().decompress(packed, MAX_UNPACKED_BYTES)
            paintings, *rest = json.loads(data)
            backup = cls([_painting_from_json(*fields) for fields in paintings], *rest)
            patches = [
                Patch(t, top, left, _values_from_json(rows))
                for t, top, left, rows in backup.patches
            ]
            return backup._replace(patches=patches)
        except (ValueError, zlib.error, TypeError, LookupError):
            raise FileError(
                f"The sheet {quote(BACKUP)} has been changed, so nothing can be put back from it. "
                "Rename it, check your result sheets against it, and click again."
            ) from None


def drop_backup(live: LiveBook) -> None:
    """Empty the backup sheet and hide it."""
    live.do("prepare", BACKUP)
    with suppress(ExcelError):  # it is empty now, and the next click hides it
        live.hide(BACKUP)


def _painting_from_json(
    title: str, values: list[list[object]], steps: list[list[object]], is_hidden: bool
) -> Painting:
    """Return a `Painting` from its fields as they were stored in the backup's JSON."""
    return Painting(title, _values_from_json(values), _values_from_json(steps), is_hidden)


def _values_from_json(block: Sequence[Sequence[object]]) -> ValueBlock:
    """Return a block of cell values from the form in which the backup's JSON stores them."""
    return [list(map(entry_from_data, row)) for row in block]
