"""What a season remembers beside its visible sheets, and the hidden sheet that holds it.

The sheet has a row for each sheet that we wrote, one for each result that is shown, and one for
each packed part that those or the steps refer to. Its last row has all the rest.
"""

import secrets
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from hashlib import sha256
from typing import Any, NamedTuple

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from teamsorter_xl.core.packing import digest_of, in_cells, pack, unpack
from teamsorter_xl.reading.cells.grid import Book, text_of
from teamsorter_xl.report import theme
from teamsorter_xl.report.model import Sheet, Styled
from teamsorter_xl.season.storage.marks import MEMORY

_ABOUT = "Team Sorter keeps your season's steps here, for Undo. Please do not change this sheet."
_SHEET, _CURRENT, _PART, _SEASON = "written", "current", "part", "season"


class Stored(BaseModel):
    """Workbooks keep these. A field that is added needs a default.

    What they keep for each player is a plain dataclass, which takes a tenth of the memory.
    """

    model_config = ConfigDict(defer_build=True)


class Stamp(NamedTuple):
    """A sheet as we wrote it."""

    title: str
    digest: str
    objects: int
    """How many charts and conditional formats it had."""


@dataclass(slots=True)
class Clues:
    """What a row says of who its player is. All but the name are salted hashes."""

    name: str
    id: str = ""
    is_id_a_count: bool = False
    """Whether the IDs just count the rows, so that a newcomer may have taken this one over."""
    contacts: list[str] = field(default_factory=list)
    traits: list[str] = field(default_factory=list)
    """From the row's other cells. They tell namesakes apart where nothing else does."""


@dataclass(slots=True)
class Listed:
    """A player's row on the last list that was imported."""

    clues: Clues
    cells: dict[str, str] = field(default_factory=dict)
    """By column, the hash of the list's cell, and after a space that of the copy if it differs."""


@dataclass(slots=True)
class KnownPlayer:
    label: str
    """The name on the results. No two players have the same."""
    clues: Clues
    listed: Listed | None = None
    left_at: int | None = None
    """The number of the step since which they are not on the list."""
    own_cells: dict[str, Any] = field(default_factory=dict)
    """What the organiser had typed in their row when they left, in case they come back."""
    listed_as: dict[str, str] = field(default_factory=dict)
    """The hash of what the list then had in each of those cells."""


class LastList(Stored):
    """The list that was imported last."""

    file: str
    digest: str
    title: str
    """Of the season's own sheet for it."""
    columns: list[str] = []
    """Those of that sheet which came from the list."""
    courts: dict[str, str] = {}
    """The cells of its row of courts, as for a player."""
    sheet_digest: str = ""
    has_own_changes: bool = False
    """Whether that sheet then held anything of the organiser's."""
    earlier: dict[str, str] = {}
    """The digest of each other file that it took the place of, by name."""


class Register(Stored):
    """Everyone who is on one list, Roster or Availability, or whom Undo could bring back to it."""

    players: dict[int, KnownPlayer] = {}
    last_list: LastList | None = None


class SourceSheets(Stored):
    """The other sheets of the file that the season is made from, as hashes of how they were."""

    digest: str = ""
    settings: dict[str, str] = {}
    rules: dict[str, str] = {}
    past_teams: list[str] = []
    tonight: str = ""
    others: str = ""


class SetAside(Stored):
    """What was typed on Teams beside a player who is not on a team now."""

    since: int
    cells: dict[str, Any]


class Step(Stored):
    number: int = 0
    label: str
    """Finishes the sentence `Took back ...`."""
    changes: dict[str, tuple[str, str]]
    """Each part that it changed, packed as it was before and after."""
    drawn: str = ""
    """The job that made a result, if one did."""
    imported: str = ""
    """The digest of the file that it imported, if it did."""
    is_typing: bool = False


class Memory(Stored):
    salt: str = Field(default_factory=lambda: secrets.token_hex(8))
    is_an_output: bool = False
    """Whether we made the workbook, as opposed to it being the organiser's own."""
    is_a_copy: bool = False
    """Whether it holds just the columns of the list that are used."""
    last_player: int = 0
    last_step: int = 0
    last_result: int = 0
    registers: dict[str, Register] = {}
    source: SourceSheets = Field(default_factory=SourceSheets)
    steps: list[Step] = []
    undone: int = 0
    """How many of the last steps have been taken back."""
    set_aside: dict[str, SetAside] = {}
    """By the key of a name."""
    given_as_flags: list[str] = []
    recorded: dict[str, str] = {}
    """The draw behind each of the latest day's sets of past teams."""
    outdated: dict[str, str] = {}
    """By job, what its sheets say of being out of date."""
    calendars: dict[str, dict[str, str]] = {}
    """By job and then by team or player, the calendar that was last sent out."""
    taken_in: dict[str, tuple[str, str]] = {}
    """For each other workbook that it carries on from, a digest of its bytes and of its work."""
    work_as_made: str = ""
    """The digest of its work after the last run on the file that it is made from."""
    moved_to: str = ""
    """The way to the workbook in another folder where the season goes on."""
    stamps: dict[str, Stamp] = Field(default={}, exclude=True)
    """By role, without spaces."""
    results: dict[str, str] = Field(default={}, exclude=True)
    """By job, the packed record that its sheets were drawn from."""

    def hashed(self, text: str) -> str:
        """Return a hash from which the text cannot be looked up. The empty text stays empty."""
        return text and sha256(f"{self.salt}{text}".encode(errors="replace")).hexdigest()[:10]

    def stamp(self, role: str) -> Stamp | None:
        return self.stamps.get(role.replace(" ", ""))

    def set_stamp(self, role: str, stamp: Stamp) -> None:
        self.stamps[role.replace(" ", "")] = stamp

    def register(self, list_title: str) -> Register:
        return self.registers.setdefault(list_title, Register())

    def sheet(self) -> Sheet:
        parts: dict[str, str] = {}

        def key_of(packed: str) -> str:
            return packed and parts.setdefault(packed, digest_of(packed))

        rows = [[_ABOUT], *([_SHEET, role, *map(str, own)] for role, own in self.stamps.items())]
        rows += ([_CURRENT, job, key_of(packed)] for job, packed in self.results.items())
        data = self.model_dump(mode="json", exclude_defaults=True)
        for step in data.get("steps", ()):
            step["changes"] = {name: [*map(key_of, both)] for name, both in step["changes"].items()}
        rows += ([_PART, key, *in_cells(packed)] for packed, key in parts.items())
        rows.append([_SEASON, *in_cells(pack(data))])
        cells = [[Styled(text, theme.PLAIN) for text in row] for row in rows]
        return Sheet(MEMORY, [16.0] * max(map(len, rows)), cells, is_hidden=True)


def memory_rows(book: Book) -> list[list[str]]:
    rows = book.grid(MEMORY).rows.values() if MEMORY in book.titles else ()
    return [list(map(text_of, row)) for row in rows]


def read_memory(rows: list[list[str]]) -> Memory | None:
    """Return the memory in these rows, or None if they have none of this format.

    What has been tampered with is passed over, so that the rest still serves.
    """
    memory, stamps, parts, current = Memory(), dict[str, Stamp](), {"": ""}, dict[str, str]()
    for row in rows:
        match row:
            case [kind, role, title, digest, objects] if kind == _SHEET and objects.isdecimal():
                stamps[role] = Stamp(title, digest, int(objects))
            case [kind, job, key] if kind == _CURRENT:
                current[job] = key
            case [kind, key, *cells] if kind == _PART and digest_of("".join(cells)) == key:
                parts[key] = "".join(cells)
            case [kind, *cells] if kind == _SEASON:
                with suppress(ValidationError):
                    memory = Memory.model_validate(unpack("".join(cells)))
    if not any(row[0] in (_SHEET, _SEASON) for row in rows):
        return None
    memory.stamps = stamps
    memory.results = {job: parts[key] for job, key in current.items() if key in parts}
    _fill_in_steps(memory, parts)
    return memory


def _fill_in_steps(memory: Memory, parts: Mapping[str, str]) -> None:
    """Give each step the parts that it refers to, and drop any that lacks the side it leads to."""
    first_undone, steps = len(memory.steps) - memory.undone, memory.steps
    memory.steps, memory.undone = [], 0
    for position, step in enumerate(steps):
        is_undone = position >= first_undone
        if all(
            (after if is_undone else before) in parts for before, after in step.changes.values()
        ):
            step.changes = {
                name: (parts.get(before, ""), parts.get(after, ""))
                for name, (before, after) in step.changes.items()
            }
            memory.steps.append(step)
            memory.undone += is_undone
