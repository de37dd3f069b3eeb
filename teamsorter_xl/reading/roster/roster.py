"""The players of a sheet, and what each of its columns has been used for."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from teamsorter_xl.core.contacts import without_contacts
from teamsorter_xl.core.names import name_key
from teamsorter_xl.core.wording import counted, listed, quoted
from teamsorter_xl.reading.cells.grid import Cell, Grid, Unreadable, text_of, words_of
from teamsorter_xl.reading.cells.values import (
    crosses_as_no,
    crosses_in_doubt,
    is_cross,
    means_nothing,
)
from teamsorter_xl.reading.columns.contents import are_few_answers, is_private
from teamsorter_xl.reading.columns.roles import IGNORED, RATING, SPREAD, Role
from teamsorter_xl.reading.columns.table import Column, Table
from teamsorter_xl.reading.findings import Findings, SheetError
from teamsorter_xl.reading.mentions.name_matching import NameIndex, split_names
from teamsorter_xl.reading.questions import ColumnReading, Question
from teamsorter_xl.reading.roster.copying import fit_to_copy
from teamsorter_xl.reading.settings.advice import Advice
from teamsorter_xl.reading.settings.definitions import RosterSettings
from teamsorter_xl.solvers.league.model.divisions import gathered

NOTES = "notes on who is playing"
"""The use of a column of notes that leaves somebody out."""

_SETTLED_BY_NOW = ("names", "IDs", "who is playing", NOTES)
"""The uses that are known before anyone is left out."""
_MOST_WORDS_IN_A_LABEL = 4
_ROWS_SAMPLED, _MOST_EXAMPLES = 50, 3


class Hint(NamedTuple):
    """Weak evidence that an unused column, or the note in one of its rows, could matter."""

    column: Column
    about: str
    """The column's label, or for a note the key of the answer about it."""
    evidence: str
    uses: list[str]
    row: int | None = None


@dataclass
class Roster:
    """A `player` is a position in `names` and in `table.rows`. A `row` is a number on the sheet."""

    table: Table
    settings: RosterSettings
    findings: Findings
    names: list[str] = field(default_factory=list)
    ids: dict[int, int] = field(default_factory=dict)
    """By row, the lasting number of each player whom the season knows."""
    divisions: list[str] = field(default_factory=list)
    """Each player's, where there are any."""
    left_out: dict[int, str] = field(default_factory=dict)
    """The names of those who are not playing, by row."""
    register: dict[str, bool] = field(default_factory=dict)
    """Whether each is playing, by a name that tonight's list can give them."""
    is_for_tonight: bool = False
    """Whether a list or a date's column says who is here."""
    has_a_list: bool = False
    guest_rows: Sequence[int] = ()
    ratings_tonight: dict[int, str] = field(default_factory=dict)
    """By row, the ratings that tonight's list gives."""
    uses: dict[Column, str] = field(default_factory=dict)
    hints: list[Hint] = field(default_factory=list)
    player_rows: Sequence[int] = ()
    """Every row that is a player's, also where a later one has taken its place."""
    listed_rows: Sequence[int] = ()
    """Those of `table`, and those of the players who are left out."""
    shareable: dict[tuple[int, int], str | None] = field(default_factory=dict)
    """By row and column: what to copy in place of a cell that has a contact or a remark in it."""

    facts: defaultdict[int, dict[str, object]] = field(default_factory=lambda: defaultdict(dict))
    """By player: what else has been read, to show."""
    readers: list[Callable[["Roster"], object]] = field(default_factory=list)
    """What has read its columns, for `with_everyone` to run again."""
    only_copied: Collection[int] = ()
    """In `with_everyone`, the rows of those who were left out."""
    _copied: dict[int, dict[int, Cell]] = field(default_factory=dict, init=False, compare=False)

    def readings(self) -> list[ColumnReading]:
        columns = (c for c in self.table.columns if c.header or not self.table.is_blank(c))
        return [
            ColumnReading(
                c.label, self._read_as(c), self._examples(c), c in self.uses, bool(c.read_as)
            )
            for c in columns
        ]

    def players(self) -> list[dict[str, object]]:
        return [{"name": name, **self.facts[player]} for player, name in enumerate(self.names)]

    def _read_as(self, column: Column) -> str:
        if column.read_as:
            return column.read_as
        use, named = self.uses.get(column, ""), self.settings.columns.items()
        role = next(
            (own for own, header in named if self.table.find(header) == column), column.role
        )
        if not use:  # an empty column is still ready for its role
            return role.value.read_as if role and self.table.is_blank(column) else IGNORED
        if use.startswith("ratings"):
            return RATING
        role = Role.FAMILY if role is Role.PARENT else role or _role_for(use)
        return role.value.read_as if role else use

    def _examples(self, column: Column) -> list[str]:
        rows = self.table.rows[:_ROWS_SAMPLED]
        if column in self.uses:
            texts = (text_of(self._fit_to_copy(row, column)) for row in rows)
        else:
            texts = (text_of(self.table.grid.cell(row, column.index)) for row in rows)
        return [quoted(text)[1:-1] for text in dict.fromkeys(filter(None, texts))][:_MOST_EXAMPLES]

    def division_of(self, player: int) -> str:
        return self.divisions[player] if self.divisions else ""

    def by_division(self) -> dict[str, list[int]]:
        """The players of each. With no divisions, all are in one that has no name."""
        return gathered(map(self.division_of, range(len(self.names))))

    def claim(self, role: Role, use: str, most: int | None = None) -> list[Column]:
        """The filled columns of a role: the one that a setting names, or those with its header."""
        wanted = self.settings.columns.get(role)
        if wanted and words_of(wanted) == "none":
            return []
        if wanted:
            columns = [self.table.require(wanted, self.findings)]
        else:
            columns = [c for c in self.table.with_role(role) if not self.is_named_in_settings(c)]
            if most:  # the plainest header first
                columns.sort(key=lambda column: len(column.header.split()))
        columns = [c for c in columns if c not in self.uses and not self.table.is_blank(c)][:most]
        self.uses |= dict.fromkeys(columns, use)
        return columns

    def unclaimed(self) -> list[Column]:
        """The columns that have no use yet, and of which the organiser has said nothing."""
        return [c for c in self.table.columns if c not in self.uses and not c.read_as]

    def read(self, column: Column) -> list[Cell]:
        """A column that is in use. Its errors and unsaved formulas are problems, not blanks."""
        cells = self.table.cells(column)
        for row, cell in zip(self.table.rows, cells, strict=True):
            if isinstance(cell, Unreadable):
                self.findings.problem(self.table.place(row, column), f"This cell {cell.complaint}.")
        return cells

    def answers(self, column: Column) -> dict[int, Cell]:
        """By player, the cells that say something."""
        return {p: cell for p, cell in enumerate(self.read(column)) if not means_nothing(cell)}

    def copy_as(self, player: int, column: Column, text: str | None) -> None:
        """What was read from a cell that may hold more than that, for a copy to use."""
        self.shareable[self.table.rows[player], column.index] = text

    def is_only_copied(self, player: int) -> bool:
        return self.table.rows[player] in self.only_copied

    @cached_property
    def index(self) -> NameIndex:
        """Of the players, and after them those who are left out."""
        return NameIndex([*self.names, *self.left_out.values()])

    @cached_property
    def name_in_row(self) -> dict[int, str]:
        """The names of the players and of those who are left out, by row."""
        return dict(zip(self.table.rows, self.names, strict=True)) | self.left_out

    def with_names_for_ids(self, text: str) -> str:
        """Return a list of players in which each ID has given way to its player's name."""
        parts = split_names(text) if self._name_with_id else []
        names = [self._name_with_id.get(name_key(part), part) for part in parts]
        return text if names == parts else ", ".join(names)

    @cached_property
    def _name_with_id(self) -> dict[str, str]:
        """Of several ID columns, the first has the last word. An ID that two share names nobody."""
        names: dict[str, str] = {}
        told = self.table.find(self.settings.columns.get(Role.ID, "none"))
        for column in reversed([told] if told else self.table.with_role(Role.ID)):
            ids = {
                row: name_key(text_of(self.table.grid.cell(row, column.index)))
                for row in self.name_in_row
            }
            times = Counter(ids.values())
            names |= {id_: self.name_in_row[r] for r, id_ in ids.items() if id_ and times[id_] == 1}
        return names

    def complain(self, player: int, column: Column, cause: str, *advice: Advice) -> None:
        """Unless the cell is unreadable, which `read` has reported."""
        if not isinstance(self.cell(player, column), Unreadable):
            self.findings.problem(self.place(player, column), cause, *advice)

    def cell(self, player: int, column: Column) -> Cell:
        return self.table.grid.cell(self.table.rows[player], column.index)

    def place(self, player: int, column: Column) -> str:
        return self.table.place(self.table.rows[player], column)

    def marks(self, column: Column, *, yes_is_rare: bool) -> list[Cell]:
        """A column of yes and no, with any x that is in doubt replaced by what it means."""
        cells = crosses_as_no(self.read(column))
        for player in crosses_in_doubt(cells, yes_is_rare=yes_is_rare):
            text = f"Under {column.label}, x could mean yes or no. Which is it?"
            choices = {"no": "x means no", "yes": "x means yes"}
            meaning = self.findings.settle(
                Question(f"{column.label}: x", text, choices, self.place(player, column))
            )
            return [meaning if is_cross(cell) else cell for cell in cells]
        return cells

    @property
    def name_column(self) -> Column:
        return next(column for column, use in self.uses.items() if use == "names")

    def describe_columns(self) -> list[str]:
        by_use: defaultdict[str, list[str]] = defaultdict(list)
        for column in sorted(self.uses, key=lambda column: column.index):
            by_use[self.uses[column]].append(column.label)
        used = "; ".join(f"{listed(labels)} ({use})" for use, labels in by_use.items())
        ignored = [
            c for c in self.table.columns if c not in self.uses and not self.table.is_blank(c)
        ]
        answers = ((c, self.table.cells(c)) for c in ignored if not c.read_as)
        few = [
            column.label
            for column, cells in answers
            if are_few_answers(cells) and not is_private(column.header, set(cells))
        ]
        offers = []
        if few and self.settings.has_league_columns:
            spread = Advice(f"To share out the answers under {listed(few, 'or', most=6)}", "spread")
            offers.append(spread.worded())
        return [
            f"Read {counted(len(self.names), 'player')} from {quoted(self.table.grid.title)}.",
            f"Columns used: {used}.",
            f"Columns ignored: {listed(column.label for column in ignored) or 'none'}.",
            *offers,
        ]

    def describe_encoding(self, encoding: str | None) -> list[str]:
        """An encoding is a guess, which only the organiser can check."""
        if encoding is None:
            return []
        accented = max(self.names, key=lambda name: sum(not letter.isascii() for letter in name))
        check = (
            f", which gives names such as {quoted(accented)}. "
            'If that is wrong, save the file as "CSV UTF-8"'
        )
        return [f"The file's encoding was read as {encoding}{'' if accented.isascii() else check}."]

    @cached_property
    def with_everyone(self) -> "Roster":
        """The roster read again with nobody left out, since its copy must serve next week too."""
        if not self.left_out:
            return self
        whole = Roster(
            replace(self.table, rows=[*self.table.rows, *self.left_out]),
            self.settings,
            Findings(deepcopy(self.findings.answers)),
            names=list(self.index.names),
            is_for_tonight=self.is_for_tonight,
            uses={column: use for column, use in self.uses.items() if use in _SETTLED_BY_NOW},
            listed_rows=self.listed_rows,
            shareable=dict(self.shareable),
            only_copied=self.left_out.keys(),
        )
        for read in self.readers:
            with suppress(SheetError):  # what stops next week's run must not stop this one
                read(whole)
        whole.uses = self.uses | whole.uses
        return whole

    def used_cells(self, row: int) -> dict[int, Cell]:
        """Return a row's cells by column, fit to be passed on. Reading must be over."""
        if row not in self._copied:
            self._copied[row] = {c.index: self._fit_to_copy(row, c) for c in self.uses}
        return self._copied[row]

    def _fit_to_copy(self, row: int, column: Column) -> Cell:
        if (row, column.index) in self.shareable:
            return self.shareable[row, column.index]
        cell, is_a_remark = (
            self.table.grid.cell(row, column.index),
            self.may_be_a_remark(row, column),
        )
        return fit_to_copy(cell, column, self.uses[column], may_be_a_remark=is_a_remark)

    def may_be_a_remark(self, row: int, column: Column) -> bool:
        """A long answer of somebody who is not playing. One that others give too is a form's."""
        if row in self._playing_rows:
            return False
        text = text_of(self.table.grid.cell(row, column.index))
        is_long = len(text.split()) > _MOST_WORDS_IN_A_LABEL
        return is_long and self._times_given[column.index, text] < 2

    @cached_property
    def _playing_rows(self) -> set[int]:
        return set(self.table.rows).difference(self.only_copied)

    @cached_property
    def _times_given(self) -> Counter[tuple[int, str]]:
        rows = (self.table.grid.rows[row] for row in self.table.rows)
        return Counter((index, text_of(cell)) for row in rows for index, cell in enumerate(row))

    def extract(self) -> Grid:
        """The players and the columns that were used, each in its place, and nothing else."""
        table, whole = self.table, self.with_everyone
        # A repeated header is told apart by its place, so even an unused twin keeps its header.
        used_headers = {column.header.casefold() for column in whole.uses} - {""}
        kept = [
            c
            for c in whole.table.columns
            if c in whole.uses or whole.table.is_blank(c) or c.header.casefold() in used_headers
        ]
        headers: dict[int, Cell] = {c.index: without_contacts(c.header) for c in kept if c.header}
        rows = {table.header_row: headers} if table.header_row else {}
        rows |= {row: whole.used_cells(row) for row in self.listed_rows}
        width = max(column.index for column in kept) + 1
        return Grid(table.grid.title, {n: list(map(rows[n].get, range(width))) for n in rows})

    def is_named_in_settings(self, column: Column) -> bool:
        return column in map(self.table.find, self.settings.columns.values())


def _role_for(use: str) -> Role | None:
    """Of a column that was found by its values."""
    if use == "names":
        return Role.NAME
    roles = (role for role in Role if role.value.league and role.value.league.use == use)
    return None if use == SPREAD else next(roles, None)
