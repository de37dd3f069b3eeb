"""Find the table on a sheet: under any titles, and without its blank or repeated rows."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import dropwhile, islice

from teamsorter_xl.core.contacts import without_contacts
from teamsorter_xl.core.wording import listed, quoted
from teamsorter_xl.reading.cells.dates import WrittenDate
from teamsorter_xl.reading.cells.grid import Cell, Grid, Row, column_letter, squeezed, text_of
from teamsorter_xl.reading.cells.values import number_of
from teamsorter_xl.reading.columns.contents import kind_of
from teamsorter_xl.reading.columns.headers import heads_names, is_familiar, role_of
from teamsorter_xl.reading.columns.roles import Role
from teamsorter_xl.reading.findings import Findings

_ROWS_SEARCHED = 50


@dataclass(frozen=True)
class Column:
    index: int
    header: str
    is_a_repeat: bool = False
    """Of an earlier column's header."""
    read_as: str = ""
    """What the organiser says that it is."""
    is_overruled: bool = False
    """Whether the organiser has given its role to another column, or has said that it has none."""
    seems: Role | None = None
    """What its values say, where its header says nothing."""
    date: WrittenDate | None = None
    """The date that the organiser has given it, where its header is none."""

    @property
    def label(self) -> str:
        header, letter = without_contacts(self.header), column_letter(self.index)
        return (
            f"{header} ({letter})" if header and self.is_a_repeat else header or f"Column {letter}"
        )

    @property
    def role(self) -> Role | None:
        if self.read_as:
            return next((role for role in Role if role.value.read_as == self.read_as), None)
        return None if self.is_overruled else self.seems or role_of(self.header)


@dataclass(frozen=True)
class Table:
    grid: Grid
    header_row: int
    """Zero where there is none."""
    columns: Sequence[Column]
    rows: Sequence[int]

    def cells(self, column: Column) -> list[Cell]:
        return [self.grid.cell(row, column.index) for row in self.rows]

    def place(self, row: int, column: Column) -> str:
        return self.grid.place(row, column.index)

    def header_place(self, column: Column) -> str:
        return self.place(self.header_row, column) if self.header_row else self.grid.title

    def is_blank(self, column: Column) -> bool:
        return all(self.grid.cell(row, column.index) is None for row in self.rows)

    def with_changed(self, old: Column, new: Column) -> "Table":
        return replace(self, columns=[new if column == old else column for column in self.columns])

    def with_added(
        self, header: str, cells: Mapping[int, Cell], source: Column, role: Role | None = None
    ) -> "Table":
        """Return a copy with one more column, whose cells go by row and came from `source`."""
        added, place = max(map(len, self.grid.rows.values())), self.grid.place
        grid = replace(
            self.grid.with_cells({(row, added): cell for row, cell in cells.items()}),
            origin=lambda row, index: place(row, source.index if index == added else index),
        )
        return replace(self, grid=grid, columns=[*self.columns, Column(added, header, seems=role)])

    def with_role(self, role: Role) -> list[Column]:
        return [column for column in self.columns if column.role is role]

    def find(self, wanted: str) -> Column | None:
        """The column with this header, or else with this letter."""
        tests: tuple[Callable[[Column], bool], ...] = (
            lambda column: column.header == wanted,
            lambda column: column.label == without_contacts(wanted),
            lambda column: squeezed(column.label) == squeezed(wanted),
            lambda column: column_letter(column.index) == wanted.upper(),
        )
        return next((column for test in tests for column in self.columns if test(column)), None)

    def require(self, wanted: str, findings: Findings) -> Column:
        column = self.find(wanted)
        if column is None:
            raise findings.fatal(self.grid.title, self.no_such_column(wanted))
        return column

    def no_such_column(self, wanted: str) -> str:
        labels = listed((column.label for column in self.columns), most=40)
        return f"There is no column {quoted(wanted)}. The columns are {labels}."


def find_header(grid: Grid, name_header: str | None = None) -> int | None:
    """The row that heads a column of names. A title such as `Players` above it does not count."""

    def heads_wanted_names(cell: Cell) -> bool:
        if name_header and squeezed(cell) == squeezed(name_header):
            return True
        return heads_names(cell)

    top = dict(islice(grid.rows.items(), _ROWS_SEARCHED))
    candidates = [number for number, row in top.items() if any(map(heads_wanted_names, row))]
    if len(candidates) > 1:
        first, second = (_filled(top[number]) for number in candidates[:2])
        if len(first) == 1 and first != second and candidates[1] in islice(top, 5):
            del candidates[0]
    return max(candidates, key=lambda number: sum(map(is_familiar, top[number])), default=None)


def read_table(grid: Grid, name_header: str | None = None) -> Table:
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
    columns = [Column(i, own, first_with[own.casefold()] != i) for i, own in headers.items()]
    return Table(grid, header_row, columns, rows)


def _guess_header(grid: Grid) -> int:
    """With no familiar name header: the first wide row, if it is familiar or unlike the rest."""
    wide = [n for n, row in islice(grid.rows.items(), _ROWS_SEARCHED) if len(_filled(row)) > 1]
    widest = max((len(_filled(grid.rows[number])) for number in wide), default=0)
    familiar = [number for number in wide if sum(map(is_familiar, grid.rows[number])) > 1]
    wide = wide[wide.index(familiar[0]) :] if familiar and wide.index(familiar[0]) < 5 else wide
    wide = list(dropwhile(lambda n: 2 * len(_filled(grid.rows[n])) < widest, wide))
    if not wide or any(kind_of(cell) in ("number", "contact") for cell in grid.rows[wide[0]]):
        return 0
    first = grid.rows[wide[0]]

    def heads_others(index: int) -> bool:
        kinds = {kind_of(grid.cell(below, index)) for below in wide[1:6]} - {None}
        return kind_of(first[index]) == "text" and bool(kinds) and "text" not in kinds

    is_known = any(is_familiar(cell) and kind_of(cell) == "text" for cell in first)
    return wide[0] if is_known or any(map(heads_others, range(len(first)))) else 0


def _is_second_header(top: Row, below: Row) -> bool:
    """Under a merged header such as `Skills` come the words that name its columns."""
    if not top or any(number_of(cell) is not None for cell in below):
        return False
    if sum(role_of(cell) in (Role.FIRST_NAME, Role.LAST_NAME) for cell in below) == 2:
        return True
    names = [i for i, cell in enumerate(top) if heads_names(cell)]
    nameless = all(index >= len(below) or below[index] is None for index in names)
    fills_gap = any(cell and (i >= len(top) or top[i] is None) for i, cell in enumerate(below))
    return bool(names) and nameless and fills_gap


def _filled(row: Row) -> list[Cell]:
    return [cell for cell in row if cell is not None]


def _in_lower_case(row: Row) -> list[str]:
    return [text_of(cell).casefold() for cell in row]
