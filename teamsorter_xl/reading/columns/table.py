"""Find the table on a sheet, below any titles and without blank rows or repeated headers."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import dropwhile, islice

from teamsorter_xl.core.contacts import without_contacts
from teamsorter_xl.core.wording import list_of, quote
from teamsorter_xl.reading.cells.dates import WrittenDate
from teamsorter_xl.reading.cells.grid import Cell, Grid, Row, column_letter, letters_of, text_of
from teamsorter_xl.reading.cells.values import number_of
from teamsorter_xl.reading.columns.contents import kind_of
from teamsorter_xl.reading.columns.headers import is_known_header, is_name_header, role_of
from teamsorter_xl.reading.columns.roles import Role
from teamsorter_xl.reading.findings import Findings

_ROWS_SEARCHED = 50


@dataclass(frozen=True)
class Column:
    """A column's position and header, and whatever has been decided about its role."""

    index: int
    header: str
    is_a_repeat: bool = False
    """This is true if an earlier column has the same header."""
    read_as: str = ""
    """The organiser has said to read the column as this. It is empty if they have not."""
    is_overruled: bool = False
    """This is true if the organiser gave its role to another column, or said it has none."""
    inferred_role: Role | None = None
    """This role was worked out from the values or an answer, and not from the header."""
    date: WrittenDate | None = None
    """The organiser has given the column this date, because its header is not a date."""

    @property
    def label(self) -> str:
        """Return the column's name for messages: its header, with its letter if that is needed."""
        header, letter = without_contacts(self.header), column_letter(self.index)
        return (
            f"{header} ({letter})" if header and self.is_a_repeat else header or f"Column {letter}"
        )

    @property
    def role(self) -> Role | None:
        """Return the column's role, or None if it has none.

        What the organiser has said comes first, then any inferred role, and then the header.
        """
        if self.read_as:
            return next((role for role in Role if role.value.read_as == self.read_as), None)
        return None if self.is_overruled else self.inferred_role or role_of(self.header)


@dataclass(frozen=True)
class Table:
    """The part of a grid that holds the data: its columns and its row numbers."""

    grid: Grid
    header_row: int
    """This is the number of the header's row, or zero if there is no header."""
    columns: Sequence[Column]
    rows: Sequence[int]

    def cells(self, column: Column) -> list[Cell]:
        """Return a column's cell in each row of the table."""
        return [self.grid.cell(row, column.index) for row in self.rows]

    def place(self, row: int, column: Column) -> str:
        """Return the address of a cell, such as `Roster!B7`."""
        return self.grid.place(row, column.index)

    def header_place(self, column: Column) -> str:
        """Return the address of a column's header, or the sheet's title if there is no header."""
        return self.place(self.header_row, column) if self.header_row else self.grid.title

    def is_blank(self, column: Column) -> bool:
        """Return whether every cell of the given column is empty, apart from its header."""
        return all(self.grid.cell(row, column.index) is None for row in self.rows)

    def with_column_replaced(self, old: Column, new: Column) -> "Table":
        """Return a copy of the table with one column replaced by another."""
        return replace(self, columns=[new if column == old else column for column in self.columns])

    def with_column_added(
        self, header: str, cells: Mapping[int, Cell], source: Column, role: Role | None = None
    ) -> "Table":
        """Return a copy of the table with one more column, whose cells are keyed by row.

        Messages about the new cells point to the `source` column, which they were made from.
        """
        new_index, place = max(map(len, self.grid.rows.values())), self.grid.place
        grid = replace(
            self.grid.with_cells({(row, new_index): cell for row, cell in cells.items()}),
            origin=lambda row, index: place(row, source.index if index == new_index else index),
        )
        return replace(
            self, grid=grid, columns=[*self.columns, Column(new_index, header, inferred_role=role)]
        )

    def with_role(self, role: Role) -> list[Column]:
        """Return the columns that have the given role."""
        return [column for column in self.columns if column.role is role]

    def find(self, wanted: str) -> Column | None:
        """Return the column whose header, or else whose letter, is `wanted`, or None.

        An exact header is preferred, but case and punctuation may differ.
        """
        tests: tuple[Callable[[Column], bool], ...] = (
            lambda column: column.header == wanted,
            lambda column: column.label == without_contacts(wanted),
            lambda column: letters_of(column.label) == letters_of(wanted),
            lambda column: column_letter(column.index) == wanted.upper(),
        )
        return next((column for test in tests for column in self.columns if test(column)), None)

    def require(self, wanted: str, findings: Findings) -> Column:
        """Return the column with this header or letter, or raise `SheetError` if there is none."""
        column = self.find(wanted)
        if column is None:
            raise findings.fatal(self.grid.title, self.missing_column_message(wanted))
        return column

    def missing_column_message(self, wanted: str) -> str:
        """Return a message that says that a column is missing, and lists those that exist."""
        labels = list_of((column.label for column in self.columns), most=40)
        return f"There is no column {quote(wanted)}. The columns are {labels}."


def find_header(grid: Grid, name_header: str | None = None) -> int | None:
    """Return the number of the row that has a header for names, or None if no row does.

    Of several near the top, the one with the most known headers wins. A title such as `Players`
    above the header does not count. `name_header` is another header to accept.
    """

    def heads_wanted_names(cell: Cell) -> bool:
        if name_header and letters_of(cell) == letters_of(name_header):
            return True
        return is_name_header(cell)

    top = dict(islice(grid.rows.items(), _ROWS_SEARCHED))
    candidates = [number for number, row in top.items() if any(map(heads_wanted_names, row))]
    if len(candidates) > 1:
        first, second = (_filled_cells(top[number]) for number in candidates[:2])
        if len(first) == 1 and first != second and candidates[1] in islice(top, 5):
            del candidates[0]
    return max(candidates, key=lambda number: sum(map(is_known_header, top[number])), default=None)


def read_table(grid: Grid, name_header: str | None = None) -> Table:
    """Return the table in a grid, with its header row, its columns and its rows of data.

    A header in two rows is merged into one, and rows that repeat the header are left out.
    """
    header_row = find_header(grid, name_header) or _guess_header(grid)
    top = list(grid.rows.get(header_row, ()))
    rows = [number for number in grid.rows if number > header_row]
    repeats = [_in_lower_case(top)]
    if rows and _is_second_header(top, grid.rows[rows[0]]):
        header_row = rows.pop(0)
        repeats.append(_in_lower_case(grid.rows[header_row]))
        top += [None] * (len(grid.rows[header_row]) - len(top))
        top = [grid.cell(header_row, index) or above for index, above in enumerate(top)]
    widths = {len(repeat) for repeat in repeats}
    rows = [
        row
        for row in rows
        if len(grid.rows[row]) not in widths or _in_lower_case(grid.rows[row]) not in repeats
    ]
    used = {
        i
        for row in (top, *(grid.rows[r] for r in rows))
        for i, c in enumerate(row)
        if c is not None
    }
    headers = {i: " ".join(text_of(top[i]).split()) if i < len(top) else "" for i in sorted(used)}
    first_with = {header.casefold(): index for index, header in reversed(headers.items())}
    columns = [
        Column(i, header, first_with[header.casefold()] != i) for i, header in headers.items()
    ]
    return Table(grid, header_row, columns, rows)


def _guess_header(grid: Grid) -> int:
    """Return the likely header row of a grid that has no known header for names, or 0.

    The first wide row is the header if it has a known header, or is unlike the rows below.
    """
    wide = [
        n for n, row in islice(grid.rows.items(), _ROWS_SEARCHED) if len(_filled_cells(row)) > 1
    ]
    widest = max((len(_filled_cells(grid.rows[number])) for number in wide), default=0)
    familiar = [number for number in wide if sum(map(is_known_header, grid.rows[number])) > 1]
    wide = wide[wide.index(familiar[0]) :] if familiar and wide.index(familiar[0]) < 5 else wide
    wide = list(dropwhile(lambda n: 2 * len(_filled_cells(grid.rows[n])) < widest, wide))
    if not wide or any(kind_of(cell) in ("number", "contact") for cell in grid.rows[wide[0]]):
        return 0
    first = grid.rows[wide[0]]

    def is_text_above_values(index: int) -> bool:
        kinds = {kind_of(grid.cell(below, index)) for below in wide[1:6]} - {None}
        return kind_of(first[index]) == "text" and bool(kinds) and "text" not in kinds

    is_known = any(is_known_header(cell) and kind_of(cell) == "text" for cell in first)
    return wide[0] if is_known or any(map(is_text_above_values, range(len(first)))) else 0


def _is_second_header(top: Row, below: Row) -> bool:
    """Return whether the row `below` continues the header in the row `top`.

    Under a merged header such as `Skills` come the words that name its columns.
    """
    if not top or any(number_of(cell) is not None for cell in below):
        return False
    if sum(role_of(cell) in (Role.FIRST_NAME, Role.LAST_NAME) for cell in below) == 2:
        return True
    names = [i for i, cell in enumerate(top) if is_name_header(cell)]
    nameless = all(index >= len(below) or below[index] is None for index in names)
    fills_gap = any(cell and (i >= len(top) or top[i] is None) for i, cell in enumerate(below))
    return bool(names) and nameless and fills_gap


def _filled_cells(row: Row) -> list[Cell]:
    """Return a row's cells without the empty ones."""
    return [cell for cell in row if cell is not None]


def _in_lower_case(row: Row) -> list[str]:
    """Return the text of each cell of a row, in lower case."""
    return [text_of(cell).casefold() for cell in row]
