"""One result, with all that it takes to bring it back, and what passes from it to the next."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, fields, replace
from datetime import date
from functools import cached_property
from typing import Any

from teamsorter_xl.core.names import name_key
from teamsorter_xl.core.packing import pack, unpack
from teamsorter_xl.core.wording import day_of_month
from teamsorter_xl.reading.cells.grid import text_of
from teamsorter_xl.report.own_formulas import OwnFormula
from teamsorter_xl.report.tables import (
    NOTE,
    OWN_NOTE,
    WORKED_OUT,
    Entry,
    ResultTable,
    as_data,
    from_data,
    plain,
)

Added = dict[str, dict[str, Entry]]
"""The organiser's own columns: by header, and then by the key of a row."""

NUMBER = "number"
"""Among the facts of a player, the one that is their lasting number."""


@dataclass(frozen=True)
class Record:
    day: str
    seed: int | None
    verdict: str
    table: ResultTable
    """Our own columns, as they were written."""
    view: dict[str, Any] | None = None
    """What else its job draws the sheets from. One known just by its sheet has none."""
    flags: dict[str, str] = field(default_factory=dict)
    """The settings that an update has to know that it was made with."""
    added: Added = field(default_factory=dict)
    left: ResultTable | None = None
    """As the organiser left it, if that is not as it was written."""
    number: int = 0
    """Higher than that of every result that was made before it."""
    draw: str = ""
    """Stays the same through updates and trades. Fixtures have that of their teams."""
    tonight: list[str] = field(default_factory=list)
    """Those who were here, if a list said so."""
    made_from: dict[str, dict[str, str]] = field(default_factory=dict)
    """For each player, a hash of each fact that was read of them."""

    @property
    def was_changed(self) -> bool:
        """Since it was first drawn: by hand, or by an update."""
        return bool(self.left) or (self.view or {}).get("changes") is not None

    def described(self, noun: str) -> str:
        """Return words such as `the teams of 3 Oct (seed 12)`."""
        day = self.day and f" of {day_of_month(date.fromisoformat(self.day))}"
        about = [f"seed {self.seed}"] * (self.seed is not None)
        about += ["with your changes"] * bool(self.left and self.view)
        return f"the {noun}{day}" + f" ({', '.join(about)})" * bool(about)

    def current(self, keys: Sequence[str]) -> ResultTable:
        """With every edit."""
        if self.left:
            return self.left
        if not self.added:
            return self.table
        headers = (f"{h} (yours)" if self.table.find(h) is not None else h for h in self.added)
        rows = zip(self.table.rows, self.table.keys(keys), strict=True)
        return ResultTable(
            [*self.table.headers, *headers],
            [[*row, *(own.get(key) for own in self.added.values())] for row, key in rows],
        )

    def as_left(self, left: ResultTable, keys: Sequence[str]) -> "Record":
        """What stands in a column that is worked out when it is drawn is no edit."""
        written, ours = replace(self, left=None) if self.left else self, self.table
        worked_out = {left.find(h) for h in WORKED_OUT if self.view and ours.find(h) is not None}
        rows = ([None if c in worked_out else e for c, e in enumerate(row)] for row in left.rows)
        left = ResultTable(left.headers, list(rows))
        return (
            written if _texts(left) == _texts(written.current(keys)) else replace(self, left=left)
        )

    def to_pass_on(self, keys: Sequence[str]) -> Added:
        """A note that is typed over one of ours goes in a column of its own."""
        if self.left is None:
            return self.added
        left, row_keys, added = self.left, self.left.keys(keys), Added()
        for column, header in enumerate(left.headers):
            if self.table.find(header) is None:
                typed = zip(row_keys, (row[column] for row in left.rows), strict=True)
                added[header] = self.added.get(header, {}) | dict(typed)
        ours = set(self.table.texts(NOTE))
        notes = zip(row_keys, left.texts(NOTE), strict=True) if ours and NOTE not in added else ()
        for key, note in notes:
            if note and note not in ours:
                own = added.setdefault(OWN_NOTE, {})
                own[key] = f"{text_of(plain(own.get(key)))} {note}".strip()
        return {
            header: {key: entry for key, entry in own.items() if entry is not None}
            for header, own in added.items()
        }

    def changed_columns(self, keys: Sequence[str]) -> list[str]:
        """Those of ours in which something has been typed over."""
        if self.left is None:
            return []
        left, table = self.left, self.table
        old_keys, new_keys = table.keys(keys), left.keys(keys)

        def is_changed(header: str) -> bool:
            was = dict(zip(old_keys, table.texts(header), strict=True))
            now = zip(new_keys, left.texts(header), strict=True)
            return any(text and was.get(key, text) != text for key, text in now)

        return list(filter(is_changed, table.headers))

    @cached_property
    def packed(self) -> str:
        added = {h: {key: as_data(e) for key, e in own.items()} for h, own in self.added.items()}
        tables = {"table": self.table.as_data(), "left": self.left and self.left.as_data()}
        return pack(
            {f.name: getattr(self, f.name) for f in fields(self)} | tables | {"added": added}
        )

    @classmethod
    def unpacked(cls, packed: str) -> "Record | None":
        """Return the record that was packed, or None if there is none or it was tampered with."""
        data = unpack(packed)
        with suppress(ValueError, TypeError, LookupError, AttributeError):
            added = {
                h: {k: from_data(e) for k, e in own.items()} for h, own in data["added"].items()
            }
            left = data["left"] and ResultTable.from_data(data["left"])
            record = replace(
                cls(**data), table=ResultTable.from_data(data["table"]), added=added, left=left
            )
            vars(record)["packed"] = packed  # spares packing it again
            return record
        return None


def typed_rows(table: ResultTable) -> list[list[str]]:
    """Return a table's headers, and its rows in an order that sorting the sheet leaves alone."""
    headers, *rows = _texts(table)
    return [headers, *sorted(rows)]


def _texts(table: ResultTable) -> list[list[str]]:
    def typed(entry: Entry) -> str:
        return repr(replace(entry, value=None)) if isinstance(entry, OwnFormula) else text_of(entry)

    rows = (list(map(typed, row)) for row in table.rows)
    return [list(map(name_key, table.headers)), *rows]
