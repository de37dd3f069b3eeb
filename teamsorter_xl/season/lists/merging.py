"""A three-way merge of the season's own list, a newer one, and the last that was imported.

What only the organiser changed stays, what only the list changed is taken, and a clash is asked.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple
from unicodedata import normalize

from teamsorter_xl.core.wording import counted, listed, quoted
from teamsorter_xl.reading.cells.dates import written_date
from teamsorter_xl.reading.cells.grid import Cell, Unreadable, text_of
from teamsorter_xl.reading.cells.values import number_of
from teamsorter_xl.reading.columns.headers import role_of, says_rating
from teamsorter_xl.reading.findings import Findings
from teamsorter_xl.reading.questions import THIS_TIME, Question
from teamsorter_xl.reading.settings.definitions import EVERYONE
from teamsorter_xl.report.copies import as_typed
from teamsorter_xl.report.tables import as_data, from_data, value_in
from teamsorter_xl.season.lists.player_list import COURTS, Cells, PlayerList
from teamsorter_xl.season.storage.memory import Memory, Register

_MOST_ASKED_ONE_BY_ONE = 3
_WORKBOOK, _LIST = "workbook", "list"
_NOT_KNOWN = "?"
_MOSTLY = 0.8


class Hashes(NamedTuple):
    """A cell at the last import."""

    listed: str = ""
    written: str = ""
    """In the season's own sheet, which may have just what was read of it."""

    @classmethod
    def of(cls, stored: str) -> "Hashes":
        listed, is_apart, written = stored.partition(" ")
        return cls(listed, written if is_apart else listed)

    def __str__(self) -> str:
        return self.listed if self.listed == self.written else " ".join(self)


def hash_of(cell: Cell, memory: Memory) -> str:
    """Return the same for a cell in a text file as in a workbook, however a number is spelt."""
    return memory.hashed("=" if _is_an_unsaved_formula(cell) else _meaning(text_of(cell)))[:6]


@lru_cache(maxsize=4096)
def _meaning(text: str) -> str:
    number = number_of(text) if any(map(str.isdigit, text)) and "/" not in text else None
    return (
        normalize("NFC", text_of(as_typed(text))) if number is None else f"{number.normalize():f}"
    )


def _is_an_unsaved_formula(cell: Cell) -> bool:
    """Tell a formula whose value is not in its file. Its text changes with its row."""
    return isinstance(cell, Unreadable) and cell.shown.startswith("=")


def renamed_columns(ours: PlayerList, theirs: PlayerList, register: Register) -> dict[str, str]:
    """Return the new key of each imported column that the newer list has under another header."""
    imported = register.last_list.columns if register.last_list else []
    gone = (set(imported) - theirs.headers.keys()) & ours.filled_columns
    new = theirs.filled_columns & theirs.headers.keys() - {*ours.headers, *imported}
    pairs = [(old, key) for old in gone for key in new if _are_one_column(ours, old, theirs, key)]
    times = Counter(key for pair in pairs for key in pair)
    return {old: key for old, key in pairs if times[old] == times[key] == 1}


def _are_one_column(ours: PlayerList, old: str, theirs: PlayerList, new: str) -> bool:
    """Tell whether two headers are for the same thing, or else have just the same under them."""
    headers = ours.headers[old], theirs.headers[new]
    if any(map(written_date, headers)):
        return False
    roles = {"rating" if says_rating(text_of(h)) else role_of(h) for h in headers}
    if None not in roles:
        return len(roles) == 1 and not roles & set(EVERYONE)
    players = ours.cells.keys() & theirs.cells.keys()
    both = [(text_of(ours.cells[n].get(old)), text_of(theirs.cells[n].get(new))) for n in players]
    same = [mine for mine, listed in both if _meaning(mine) == _meaning(listed)]
    return len(set(same)) > 2 and len(same) >= _MOSTLY * len(both)


class Merge:
    """`listing` is the result, and `typed` has those of its cells that are the organiser's."""

    def __init__(
        self,
        ours: PlayerList,
        theirs: PlayerList,
        memory: Memory,
        register: Register,
        findings: Findings,
        *,
        is_another_file: bool,
        renamed: Mapping[str, str],
    ) -> None:
        """`renamed` has the new key of each column that `ours` had under another."""
        self._ours, self._theirs, self._memory, self._register = ours, theirs, memory, register
        self._base, imported_columns = self._last_import()
        for old, new in renamed.items():
            imported_columns = imported_columns - {old} | {new}
            for row in self._base.values():
                row[new] = row.pop(old, Hashes())
        self._lacking = self._lacking_columns(is_another_file=is_another_file)
        self._clashes = defaultdict[str, list[int]](list)
        self.typed = set[tuple[int, str]]()
        self.own_columns = self._own_columns(imported_columns)

        deleted = imported_columns - ours.headers.keys() if ours.cells else set()
        wanted = (theirs.headers.keys() | self.own_columns) - deleted
        headers = {key: h for key, h in (theirs.headers | ours.headers).items() if key in wanted}
        staying = filter(self._stays, theirs.cells | ours.cells)
        cells = {number: self._row(number, list(headers)) for number in staying}
        self.listing = PlayerList(headers, cells, columns=theirs.columns)
        self._settle_clashes(findings)

    @property
    def is_just_theirs(self) -> bool:
        """Whether nothing of the organiser's has changed the newer list."""
        merged, theirs = self.listing, self._theirs
        has_its_rows = merged.cells.keys() == theirs.cells.keys()
        return not self.typed and has_its_rows and merged.headers.keys() >= theirs.headers.keys()

    def _last_import(self) -> tuple[dict[int, dict[str, Hashes]], set[str]]:
        """Return each row as it was imported last, and the columns that came with it."""
        ours, base = self._ours, dict[int, dict[str, Hashes]]()
        if last := self._register.last_list:
            players = self._register.players.items()
            rows = {number: player.listed.cells for number, player in players if player.listed}
            for number, cells in (rows | {COURTS: last.courts} if last.courts else rows).items():
                base[number] = {key: Hashes.of(stored) for key, stored in cells.items()}
            return base, set(last.columns)
        if not self._memory.is_an_output:  # then all that is there was typed or pasted
            return {number: {} for number in ours.cells if number != COURTS}, set()
        for number, typed in ours.cells.items():
            base[number] = {key: Hashes(_NOT_KNOWN, self._hash(typed[key])) for key in typed}
        return base, ours.headers.keys() & self._theirs.headers

    def _hash(self, cell: Cell) -> str:
        return hash_of(cell, self._memory)

    def _own_columns(self, imported_columns: set[str]) -> set[str]:
        """Return the columns that are the organiser's, and so stay whatever the list has."""
        ours = self._ours.headers.keys()
        typed_on = filter(self._has_typing, ours - self._theirs.headers.keys())
        return (ours - imported_columns).union(self._lacking, typed_on) - self._dates_of_nobody()

    def _settle_clashes(self, findings: Findings) -> None:
        """Ask which side counts, for each player or else for a whole column at once."""
        for key, numbers in self._clashes.items():
            are_many = len(numbers) > _MOST_ASKED_ONE_BY_ONE
            for group in [numbers] if are_many else [[number] for number in numbers]:
                if findings.settle(self._question(key, group)) == _LIST:
                    for number in group:
                        self.listing.cells[number][key] = self._theirs.cells[number].get(key)
                        self.typed.remove((number, key))

    def _lacking_columns(self, *, is_another_file: bool) -> set[str]:
        """Return the columns that stay though the newer list has nothing under them.

        They may have been typed into an earlier export. Who played, and when, goes with its list.
        """
        filled, had = self._theirs.filled_columns, self._ours.filled_columns
        has_ratings = any(says_rating(text_of(self._theirs.headers[key])) for key in filled)

        def stays(header: Cell) -> bool:
            if says_rating(text_of(header)):
                return not has_ratings
            return is_another_file and role_of(header) not in EVERYONE and not written_date(header)

        unused = self._ours.headers.keys() - had - self._theirs.headers.keys()
        lacking = {key for key in had - filled if stays(self._ours.headers[key])}
        return lacking | (unused if is_another_file else set())

    def _dates_of_nobody(self) -> set[str]:
        """Return the dates that were marked just for players who are gone, such as the examples."""
        ours, players = self._ours, self._ours.cells.keys() - {COURTS}
        marked, still_marked = (
            PlayerList(cells={n: ours.cells[n] for n in numbers}).filled_columns
            for numbers in (players, filter(self._stays, players))
        )
        return {key for key in marked - still_marked if written_date(ours.headers[key])}

    def _stays(self, number: int) -> bool:
        """Tell whether a row stays: either side may add one, and either may take one away."""
        is_on_both = number in self._ours.cells and number in self._theirs.cells
        return is_on_both or number not in self._base or not self._ours.cells

    def _as_imported(self, number: int, key: str) -> Hashes:
        return self._base.get(number, {}).get(key, Hashes())

    def _is_typed(self, number: int, key: str) -> bool:
        now = self._hash(self._ours.cells[number].get(key))
        return key in self._ours.headers and now != self._as_imported(number, key).written

    def _has_typing(self, key: str) -> bool:
        return any(self._is_typed(number, key) for number in self._ours.cells.keys() & self._base)

    def remember_those_who_left(self) -> None:
        """Have the register keep the organiser's cells of each player whose row has gone."""
        for number in self._ours.cells.keys() & self._register.players.keys():
            cells = {} if number in self.listing.cells else self._ours.cells[number]
            filled = (key for key in cells if cells[key] is not None)
            typed = [
                key for key in filled if key in self.own_columns or self._is_typed(number, key)
            ]
            player = self._register.players[number]
            player.own_cells = {key: as_data(value_in(cells[key])) for key in typed}
            player.listed_as = {key: self._as_imported(number, key).listed for key in typed}

    def _row(self, number: int, keys: list[str]) -> Cells:
        """Return a player's merged cells, and note which are the organiser's and which clash."""
        theirs = self._theirs.cells.get(number, {})
        row = {key: theirs.get(key) for key in keys}
        if (ours := self._ours.cells.get(number)) is None:
            return row | self._typed_before_they_left(number, row)
        for key in keys:
            if (new := self._hash(row[key])) == self._hash(ours.get(key)):
                if _is_an_unsaved_formula(row[key]):
                    row[key] = ours[key]
                continue
            is_on_the_list = number in self._theirs.cells and key in self._theirs.headers
            is_just_ours = key in self._lacking or not is_on_the_list
            if is_just_ours or self._is_typed(number, key):
                row[key] = ours.get(key)
                self.typed.add((number, key))
                if not is_just_ours and new != self._as_imported(number, key).listed:
                    self._clashes[key].append(number)
        return row

    def _typed_before_they_left(self, number: int, row: Cells) -> Cells:
        """Return the organiser's cells of one who is back, where the list has nothing new."""
        if (player := self._register.players.get(number)) is None:
            return {}
        cells = {
            key: from_data(player.own_cells[key])
            for key in row.keys() & player.own_cells.keys()
            if self._hash(row[key]) in ("", player.listed_as.get(key))
        }
        self.typed |= {(number, key) for key in cells}
        return cells

    def _question(self, key: str, numbers: list[int]) -> Question:
        header, players = text_of(self.listing.headers[key]), self._register.players
        names = [players[number].label if number in players else "Courts" for number in numbers]
        if len(numbers) > 1:
            who = f"{counted(len(numbers), 'player')}: {listed(names, most=5)}"
            return Question(
                f"{THIS_TIME}{header} of {len(numbers)} players",
                f"The new list differs from what you typed under {header} for {who}. Which counts?",
                {_WORKBOOK: "What you typed", _LIST: "The new list"},
            )
        mine, new = (_in_words(side.cells[numbers[0]], key) for side in (self._ours, self._theirs))
        return Question(
            f"{THIS_TIME}{header} of {names[0]}",
            f"{names[0]}, under {header}: you typed {mine}, and the new list has {new}. "
            "Which counts?",
            {_WORKBOOK: f"Yours: {mine}", _LIST: f"The new list's: {new}"},
        )


def _in_words(cells: Mapping[str, Cell], key: str) -> str:
    return "nothing" if cells.get(key) is None else quoted(text_of(cells[key]))
