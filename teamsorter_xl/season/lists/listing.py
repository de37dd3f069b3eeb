"""A list of players as cells by player and column, and laid out on a sheet again."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from itertools import count

from teamsorter_xl.reading.availability.marks import Availability
from teamsorter_xl.reading.cells.grid import Book, Cell, Grid, is_same, squeezed, text_of
from teamsorter_xl.reading.columns.roles import Role
from teamsorter_xl.reading.columns.table import Column, read_table
from teamsorter_xl.reading.roster.roster import Roster
from teamsorter_xl.season.lists.players import listed_labels
from teamsorter_xl.season.storage.memory import Clues
from teamsorter_xl.season.storage.ownership import Workbook

ListAsRead = Roster | Availability
Cells = dict[str, Cell]
"""A player's, by the key of their column."""
COURTS = 0
"""The number that stands for the row of courts, which no player has."""
NAME, FIRST_NAME, LAST_NAME = "name", "first name", "last name"
"""The keys of the columns of names, however they are headed."""


@dataclass
class Listing:
    """Players go by their numbers. One who has none yet goes by minus their row."""

    headers: dict[str, Cell] = field(default_factory=dict)
    cells: dict[int, Cells] = field(default_factory=dict)
    grid: Grid | None = None
    """The sheet that it stands on, if more can be written there."""
    header_row: int = 1
    columns: dict[str, int] = field(default_factory=dict)
    rows: dict[int, int] = field(default_factory=dict)
    repeated_rows: Collection[int] = ()
    """Those whose place a later row has taken."""

    @classmethod
    def of(cls, read: ListAsRead) -> "Listing":
        roster = roster_in(read)
        table, rows = (
            roster.table,
            {roster.ids.get(row, -row): row for row in sorted(listed_labels(roster))},
        )
        columns = keyed_columns(roster)
        listing = cls(
            {key: column.header or column.label for key, column in columns.items()},
            {
                n: {key: table.grid.cell(row, c.index) for key, c in columns.items()}
                for n, row in rows.items()
            },
            table.grid if table.header_row else None,
            table.header_row,
            {key: column.index for key, column in columns.items()},
            rows,
            set(roster.player_rows) - set(rows.values()),
        )
        return listing._with_marks(read) if isinstance(read, Availability) else listing

    @classmethod
    def of_no_players(cls, grid: Grid) -> "Listing":
        table = read_table(grid)
        columns = {
            NAME if c.role is Role.NAME else f"{squeezed(c.label)}.": c
            for c in table.columns
            if c.header
        }
        return cls(
            {key: column.header for key, column in columns.items()},
            grid=grid if table.header_row else None,
            header_row=table.header_row,
            columns={key: column.index for key, column in columns.items()},
        )

    def _with_marks(self, read: Availability) -> "Listing":
        """Return the listing with a column for each slot, in which marks are spelt our way."""
        (_, *starts), (_, *courts), *marks = read.laid_out(
            ["Name"], {row: [None] for row in self.rows.values()}
        )
        keys = list(map(text_of, starts))
        self.headers |= zip(keys, starts, strict=True)
        self.columns |= zip(keys, read.columns, strict=True)
        for cells, (_, *row) in zip(self.cells.values(), marks, strict=True):
            cells |= zip(keys, row, strict=False)
        if read.courts_row:
            self.cells = {
                COURTS: {next(iter(self.headers)): "Courts", **dict(zip(keys, courts, strict=True))}
            } | self.cells
            self.rows[COURTS] = read.courts_row
        return self

    def with_names_as_in(self, other: "Listing") -> "Listing":
        """Return the listing with its names in one column or in two, as the other has them."""
        if not other.headers or (NAME in self.headers) == (NAME in other.headers):
            return self
        old = [key for key in (NAME, FIRST_NAME, LAST_NAME) if key in self.headers]
        new = [NAME] if NAME in other.headers else [FIRST_NAME, LAST_NAME]

        def reshaped(cells: Cells) -> Cells:
            name = " ".join(text_of(cells.get(key)) for key in old).strip()
            parts = name.rsplit(" ", len(new) - 1)
            return dict(zip(new, parts, strict=False)) | {
                k: c for k, c in cells.items() if k not in old
            }

        headers = {key: other.headers.get(key, key) for key in new} | {
            k: h for k, h in self.headers.items() if k not in old
        }
        return Listing(headers, {number: reshaped(cells) for number, cells in self.cells.items()})

    def with_typing(self, typed: Collection[tuple[int, str]]) -> "Listing":
        """Return the listing without its empty columns. Those that were emptied by hand stay."""
        filled = {
            key for cells in self.cells.values() for key, cell in cells.items() if cell is not None
        }
        filled |= {key for _, key in typed} | self.columns.keys()
        return replace(
            self, headers={key: header for key, header in self.headers.items() if key in filled}
        )

    def laid_over(self, layout: "Listing", title: str, *, closes_gaps: bool = False) -> "Listing":
        """Return the listing on the other's sheet, where every row and column stays in its place.

        New ones go after those. With `closes_gaps`, rows move up into those of players who left.
        """
        layout = layout if layout.grid else Listing(grid=Grid(title, {}))
        assert layout.grid
        grid, top = layout.grid, layout.header_row
        spare = count(max([0, *(len(row) for row in grid.rows.values())]))
        columns = {
            key: layout.columns[key] if key in layout.columns else next(spare)
            for key in self.headers
        }
        changes: dict[tuple[int, int], Cell] = {
            (top, c): self.headers[k] for k, c in columns.items() if k not in layout.columns
        }
        for column in set(layout.columns.values()) - set(columns.values()):
            changes |= {(row, column): None for row in (top, *layout.rows.values())}
        rows = self._rows_on(layout, closes_gaps=closes_gaps)
        staying = {row for number, row in rows.items() if layout.rows.get(number) == row}
        for row in {*layout.rows.values(), *layout.repeated_rows} - staying:
            changes |= {(row, column): None for column in range(len(grid.rows.get(row, ())))}
        for number, row in rows.items():
            there = layout.cells[number] if row in staying else {}
            cells = ((key, self.cells[number].get(key)) for key in columns)
            changes |= {
                (row, columns[key]): cell
                for key, cell in cells
                if not is_same(there.get(key), cell)
            }
        laid = replace(grid.with_cells(changes), title=title)
        filled = {
            n: row for n, row in sorted(laid.rows.items()) if any(cell is not None for cell in row)
        }
        return Listing(self.headers, self.cells, replace(laid, rows=filled), top, columns, rows)

    def _rows_on(self, layout: "Listing", *, closes_gaps: bool) -> dict[int, int]:
        assert layout.grid
        staying = sorted(self.cells.keys() & layout.rows.keys(), key=layout.rows.__getitem__)
        new = [number for number in self.cells if number not in layout.rows]
        players = sorted({*layout.rows.values(), *layout.repeated_rows})
        others = layout.grid.rows.keys() - set(players)
        if closes_gaps or not set(staying) - {COURTS}:
            start, rows, new = min(players, default=layout.header_row + 1), {}, [*staying, *new]
        else:
            start, rows = players[-1] + 1, {number: layout.rows[number] for number in staying}
        return rows | dict(
            zip(new, (row for row in count(start) if row not in others), strict=False)
        )


@dataclass
class Merged:
    """A newer list with the organiser's changes in it."""

    listing: Listing
    """Laid out as the job reads it."""
    ours: Listing
    theirs: Listing
    clues: Mapping[int, Clues]
    """Of each player, as the newer list has them."""
    typed: set[tuple[int, str]]
    """The cells that are the organiser's."""
    own_columns: set[str]


@dataclass
class NewList:
    """A list that has been offered to a season, and how far its import has come."""

    book: Book
    file: str
    digest: str
    in_place_of: Workbook | None = None
    """The season's earlier workbook, where the season has moved into the list's own."""
    source_grid: Grid | None = None
    own_title: str = ""
    merged: Merged | None = None
    read: ListAsRead | None = None


def roster_in(read: ListAsRead) -> Roster:
    return read.roster if isinstance(read, Availability) else read


def keyed_columns(roster: Roster) -> dict[str, Column]:
    """Return the columns that have a header or any cell, by a key that does not go by position."""
    names = [column for column, use in roster.uses.items() if use == "names"]
    keys = dict(zip(names, [NAME] if len(names) == 1 else [FIRST_NAME, LAST_NAME], strict=False))
    columns = (
        c for c in roster.table.columns if c.header or c in keys or not roster.table.is_blank(c)
    )
    return {keys.get(column) or f"{squeezed(column.label)}.": column for column in columns}
