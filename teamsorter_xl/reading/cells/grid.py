"""A sheet's cells as plain values, wherever they came from."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime, time, timedelta
from typing import Protocol

from teamsorter_xl.core.errors import InputError
from teamsorter_xl.core.limits import MAX_CELLS, MAX_PLAYERS, MAX_ROWS
from teamsorter_xl.core.vocabulary import plain_words


@dataclass(frozen=True)
class Unreadable:
    """An error value such as #DIV/0!, or a formula whose result was never saved."""

    shown: str

    @property
    def complaint(self) -> str:
        if self.shown.startswith("#"):
            return f"shows the error {self.shown}. Mend the formula, or type the value"
        return (
            "is a formula with no saved result. "
            "Open the file in Excel and save it, or type the value"
        )


Cell = str | bool | int | float | date | time | timedelta | Unreadable | None
Row = Sequence[Cell]

_ERROR_VALUE = re.compile(r"#(?:N/A|(?:DIV/0|VALUE|REF|NUM|NULL|SPILL|CALC|ERROR)!|NAME\?)")
_UNSEEN = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f\xad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u206f"
    "\ufeff\ufffe\uffff\ud800-\udfff]"
)


class TooLargeError(InputError):
    def __init__(self, title: str) -> None:
        super().__init__(
            f"{title} is too large: Team Sorter takes up to {MAX_PLAYERS:,} players "
            f"and {MAX_CELLS:,} cells a sheet."
        )


@dataclass(frozen=True)
class Grid:
    title: str
    rows: Mapping[int, Row]
    """The rows that hold anything, by their number on the sheet."""
    has_hidden_rows: bool = False
    origin: Callable[[int, int], str] | None = field(default=None, compare=False)
    """For a grid that was made from another, it gives the place that a cell came from."""

    @classmethod
    def of(cls, title: str, rows: Iterable[Row], has_hidden_rows: bool = False) -> "Grid":
        filled: dict[int, Row] = {}
        cells = 0
        for number, row in enumerate(rows, start=1):
            tidied = [None if cell is None else _tidy(cell) for cell in row]
            while tidied and tidied[-1] is None:
                tidied.pop()
            if tidied:
                filled[number] = tidied
                cells += len(tidied)
                if len(filled) > MAX_ROWS or cells > MAX_CELLS:
                    raise TooLargeError(title)
        return cls(title, filled, has_hidden_rows)

    def cell(self, row: int, column: int) -> Cell:
        cells = self.rows.get(row, ())
        return cells[column] if column < len(cells) else None

    def place(self, row: int, column: int) -> str:
        if self.origin:
            return self.origin(row, column)
        return f"{self.title}!{column_letter(column)}{row}"

    def with_cells(self, cells: Mapping[tuple[int, int], Cell]) -> "Grid":
        """Return a copy that has these cells, which go by row and column."""
        rows = {number: list(row) for number, row in self.rows.items()}
        for (number, column), cell in cells.items():
            row = rows.setdefault(number, [])
            row += [None] * (column + 1 - len(row))
            row[column] = cell
        return replace(self, rows=rows)


class Book(Protocol):
    """A file, or a workbook that is open in Excel."""

    @property
    def titles(self) -> Sequence[str]: ...

    @property
    def marks(self) -> Mapping[str, str]:
        """What Team Sorter has recorded in the workbook's hidden names."""

    @property
    def encoding(self) -> str | None:
        """Of a text file."""

    def grid(self, title: str) -> Grid: ...

    def formulas(self, title: str) -> Mapping[tuple[int, int], str]:
        """Without their equals signs, by row from 1 and column from 0, as in a grid."""


def column_letter(column: int) -> str:
    """A for 0, B for 1, and so on."""
    return (column_letter(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def text_of(cell: Cell) -> str:
    """The cell as its owner would read it out. Excel hands over every number as a float."""
    if isinstance(cell, str):  # the commonest by far, and quicker than `match`
        return cell
    match cell:
        case None:
            return ""
        case bool():
            return str(cell).upper()
        case float():
            return f"{cell:.15g}"
        case datetime():
            return f"{cell:%Y-%m-%d %H:%M}".removesuffix(" 00:00")
        case Unreadable():
            return cell.shown
        case _:
            return str(cell)


def is_same(one: Cell, other: Cell) -> bool:
    """Tell whether two cells read the same, as 7 and "7" do."""
    return text_of(one) == text_of(other)


def words_of(cell: Cell) -> str:
    return plain_words(text_of(cell))


def squeezed(cell: Cell) -> str:
    """Without spaces too. Text that has no letters or digits is all there is to go by."""
    return words_of(cell).replace(" ", "") or text_of(cell)


def is_error(cell: Cell) -> bool:
    return isinstance(_tidy(cell), Unreadable)


def _tidy(cell: Cell) -> Cell:
    if not isinstance(cell, str):
        return cell
    if cell.isprintable():  # so it is one line, with nothing unseen in it
        text = " ".join(cell.split())
    else:
        lines = (" ".join(line.split()) for line in _UNSEEN.sub("", cell).splitlines())
        text = "\n".join(filter(None, lines))
    return Unreadable(text) if _ERROR_VALUE.fullmatch(text) else text or None
