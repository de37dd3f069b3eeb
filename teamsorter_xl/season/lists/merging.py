"""A three-way merge of the season's own list, a newer one, and the last that was imported.

What only the organiser changed stays, what only the list changed is taken, and a clash is asked.
"""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from teamsorter_xl.core.wording import counted, listed, quoted
from teamsorter_xl.reading.cells.dates import written_date
from teamsorter_xl.reading.cells.grid import Cell, text_of
from teamsorter_xl.reading.columns.headers import role_of, says_rating
from teamsorter_xl.reading.findings import Findings
from teamsorter_xl.reading.questions import THIS_TIME, Question
from teamsorter_xl.reading.settings.definitions import EVERYONE
from teamsorter_xl.report.copies import as_typed
from teamsorter_xl.report.tables import from_data
from teamsorter_xl.season.lists.listing import COURTS, Cells, Listing
from teamsorter_xl.season.storage.memory import Memory, Register

_MOST_ASKED_ONE_BY_ONE = 3
_WORKBOOK, _LIST = "workbook", "list"
_NOT_KNOWN = "?"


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
    """Return the same for a cell in a text file as in a workbook."""
    return memory.hashed(text_of(as_typed(text_of(cell))))[:6]


class Merge:
    """`listing` is the result, and `typed` has those of its cells that are the organiser's."""

    def __init__(
        self,
        ours: Listing,
        theirs: Listing,
        memory: Memory,
        register: Register,
        findings: Findings,
        *,
        is_another_file: bool,
    ) -> None:
        self._ours, self._theirs, self._memory, self._register = ours, theirs, memory, register
        self._base, came_from_the_list = self._last_import()
        self._clashes = defaultdict[str, list[int]](list)
        self.typed = set[tuple[int, str]]()
        self.own_columns = ours.headers.keys() - came_from_the_list
        deleted = came_from_the_list - ours.headers.keys() if ours.cells else set()
        keys = [key for key in theirs.headers | ours.headers if key not in deleted]
        self._lacking = self._lacking_columns(is_another_file=is_another_file)
        self.own_columns |= self._lacking | {
            k for k in keys if k not in theirs.headers and self._has_typing(k)
        }
        self.own_columns -= self._dates_of_nobody()
        keys = [key for key in keys if key in theirs.headers or key in self.own_columns]
        self.listing = Listing(
            {key: (theirs.headers | ours.headers)[key] for key in keys},
            {
                number: self._row(number, keys)
                for number in theirs.cells | ours.cells
                if self._stays(number)
            },
            columns=theirs.columns,
        )
        for key, numbers in self._clashes.items():
            groups = (
                [numbers] if numbers[_MOST_ASKED_ONE_BY_ONE:] else [[number] for number in numbers]
            )
            for group in (each for each in groups if self._asked(key, each, findings) == _LIST):
                for number in group:
                    self.listing.cells[number][key] = theirs.cells[number].get(key)
                    self.typed.remove((number, key))

    def _last_import(self) -> tuple[dict[int, dict[str, Hashes]], set[str]]:
        """Return each row as it was imported last, and the columns that came with it."""
        if last := self._register.last_list:
            listed = {
                n: player.listed.cells
                for n, player in self._register.players.items()
                if player.listed
            }
            rows = listed | ({COURTS: last.courts} if last.courts else {})
            return {
                n: {k: Hashes.of(h) for k, h in cells.items()} for n, cells in rows.items()
            }, set(last.columns)
        if not self._memory.is_an_output:  # then all that is there was typed or pasted
            return {number: {} for number in self._ours.cells if number != COURTS}, set()
        return {
            number: {
                key: Hashes(_NOT_KNOWN, hash_of(cell, self._memory)) for key, cell in cells.items()
            }
            for number, cells in self._ours.cells.items()
        }, self._ours.headers.keys() & self._theirs.headers

    def _lacking_columns(self, *, is_another_file: bool) -> set[str]:
        """Return the columns that stay though the newer list has nothing under them.

        They may have been typed into an earlier export. Who played, and when, goes with its list.
        """
        filled, had = _filled_columns(self._theirs), _filled_columns(self._ours)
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
            _filled_columns(Listing(cells={n: ours.cells[n] for n in numbers}))
            for numbers in (players, filter(self._stays, players))
        )
        return {key for key in marked - still_marked if written_date(ours.headers[key])}

    def _stays(self, number: int) -> bool:
        """Tell whether a row stays: either side may add one, and either may take one away."""
        is_on_both = number in self._ours.cells and number in self._theirs.cells
        return is_on_both or number not in self._base or not self._ours.cells

    def _is_typed(self, number: int, key: str) -> bool:
        was = self._base.get(number, {}).get(key, Hashes()).written
        return (
            key in self._ours.headers
            and hash_of(self._ours.cells[number].get(key), self._memory) != was
        )

    def _has_typing(self, key: str) -> bool:
        return any(
            self._is_typed(number, key) for number in self._ours.cells if number in self._base
        )

    def typed_in_row(self, number: int) -> Cells:
        """Return the cells of one of our rows that are the organiser's."""
        cells = self._ours.cells[number]
        return {
            k: c
            for k, c in cells.items()
            if c is not None and (k in self.own_columns or self._is_typed(number, k))
        }

    def _row(self, number: int, keys: list[str]) -> Cells:
        ours, theirs = self._ours.cells.get(number), self._theirs.cells.get(number, {})
        if ours is None:
            player = self._register.players.get(number)
            kept = {
                k: from_data(c)
                for k, c in (player.own_cells if player else {}).items()
                if theirs.get(k) is None
            }
            self.typed |= {(number, key) for key in kept}
            return {key: (theirs | kept).get(key) for key in keys}
        row = {key: theirs.get(key) for key in keys}
        for key in keys:
            new, mine = (hash_of(cells.get(key), self._memory) for cells in (theirs, ours))
            is_just_ours = (
                key in self._lacking
                or key not in self._theirs.headers
                or number not in self._theirs.cells
            )
            if new != mine and (is_just_ours or self._is_typed(number, key)):
                row[key] = ours.get(key)
                self.typed.add((number, key))
                if not is_just_ours and new != self._base.get(number, {}).get(key, Hashes()).listed:
                    self._clashes[key].append(number)
        return row

    def _asked(self, key: str, numbers: list[int], findings: Findings) -> str:
        header, players = text_of(self.listing.headers[key]), self._register.players
        names = [players[number].label if number in players else "Courts" for number in numbers]
        if numbers[1:]:
            who = f"{counted(len(numbers), 'player')}: {listed(names, most=5)}"
            text = (
                f"The new list differs from what you typed under {header} for {who}. Which counts?"
            )
            choices, about = (
                {_WORKBOOK: "What you typed", _LIST: "The new list"},
                f"{len(numbers)} players",
            )
        else:
            mine, new = (
                _in_words(side.cells[numbers[0]], key) for side in (self._ours, self._theirs)
            )
            text = f"{names[0]}, under {header}: you typed {mine}, and the new list has {new}."
            text += " Which counts?"
            choices, about = (
                {_WORKBOOK: f"Yours: {mine}", _LIST: f"The new list's: {new}"},
                names[0],
            )
        return findings.settle(Question(f"{THIS_TIME}{header} of {about}", text, choices))


def _filled_columns(listing: Listing) -> set[str]:
    return {
        key for cells in listing.cells.values() for key, cell in cells.items() if cell is not None
    }


def _in_words(cells: Mapping[str, Cell], key: str) -> str:
    return "nothing" if cells.get(key) is None else quoted(text_of(cells[key]))
