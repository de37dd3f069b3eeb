"""A result's table as plain cells: as it was written, or as the organiser has left it."""

import datetime as dt
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import count, islice
from typing import Any

from teamsorter_xl.core.names import name_key
from teamsorter_xl.reading.cells.dates import time_of
from teamsorter_xl.reading.cells.grid import Cell, Grid, Row, Unreadable, text_of
from teamsorter_xl.report.model import Content, Formula, Style, Styled, Value
from teamsorter_xl.report.own_formulas import OwnFormula

Entry = Value | OwnFormula

NOTE, OWN_NOTE = "Note", "Your note"
WORKED_OUT = TEAM_TOTAL, TEAM_AVERAGE, CHECK = "Team total", "Team average", "Check"
_ROWS_SEARCHED = 50
_KINDS = {"datetime": dt.datetime, "date": dt.date, "time": dt.time}
_HINT_OF_A_TIME = re.compile(r"^\W*(?:at\W+)?\d|noon", re.IGNORECASE)


@dataclass(frozen=True)
class ResultTable:
    headers: list[str]
    rows: list[list[Entry]]

    @classmethod
    def of(cls, headers: Sequence[str], rows: Iterable[Sequence[Entry]]) -> "ResultTable":
        """A header that is there twice gets a number."""
        return cls(list(_distinct(dict(enumerate(headers))).values()), [list(row) for row in rows])

    def find(self, header: str) -> int | None:
        keys = list(map(name_key, self.headers))
        return keys.index(name_key(header)) if name_key(header) in keys else None

    def values(self, header: str) -> list[Value]:
        """Blanks, if there is no such column."""
        column = self.find(header)
        return [None if column is None else plain(row[column]) for row in self.rows]

    def texts(self, header: str) -> list[str]:
        return list(map(text_of, self.values(header)))

    def keys(self, headers: Sequence[str]) -> list[str]:
        columns = ([_key(value) for value in self.values(header)] for header in headers)
        return ["|".join(parts) for parts in zip(*columns, strict=True)]

    def plain_rows(self) -> list[Row]:
        """Return the headers and then the rows, with values in place of formulas."""
        return [self.headers, *(list(map(plain, row)) for row in self.rows)]

    def with_cells(self, cells: Mapping[tuple[int, int], Entry]) -> "ResultTable":
        rows = [list(row) for row in self.rows]
        for (row, column), entry in cells.items():
            rows[row][column] = entry
        return ResultTable(self.headers, rows)

    def with_rows_swapped(self, one: int, other: int, but_for: Iterable[str]) -> "ResultTable":
        """The cells under those headers stay where they are."""
        columns = set(range(len(self.headers))) - set(map(self.find, but_for))
        pairs = ((one, other), (other, one))
        return self.with_cells({(to, c): self.rows[of][c] for to, of in pairs for c in columns})

    def styled(self, row: int, column: int, style: Style) -> Styled:
        """As it stands below a header in the sheet's first row."""
        entry = self.rows[row][column]
        content: Content = plain(entry)
        if isinstance(entry, OwnFormula) and (text := entry.at(row + 2, self.headers)):
            content = Formula(text, entry.value, entry.is_array)
            style = style.but(number_format="General")
        if style.number_format == "General" and isinstance(plain(entry), dt.date | dt.time):
            style = style.but(number_format=date_format(plain(entry)))
        return Styled(content, style)

    def as_data(self) -> list[Any]:
        return [self.headers, *([as_data(entry) for entry in row] for row in self.rows)]

    @classmethod
    def from_data(cls, data: list[Any]) -> "ResultTable":
        headers, *rows = data
        return cls(headers, [[from_data(entry) for entry in row] for row in rows])


@dataclass(frozen=True)
class FoundTable:
    table: ResultTable
    loose: list[str]
    """The texts that are in no row of it, such as a title or a remark below."""


def table_in(
    grid: Grid, formulas: Mapping[tuple[int, int], str], keys: Sequence[str]
) -> FoundTable | None:
    """None if its headers are gone. An empty formula stands for one of ours, which is left out."""
    wanted, top = {name_key(keys[0]), name_key(keys[-1])}, islice(grid.rows.items(), _ROWS_SEARCHED)
    header_row = next((n for n, row in top if wanted <= {name_key(text_of(c)) for c in row}), None)
    if header_row is None:
        return None
    typed = {c for row in grid.rows.values() for c, cell in enumerate(row) if cell is not None}
    headers = _distinct({c: text_of(grid.cell(header_row, c)) for c in sorted(typed)})
    key_columns = [c for c in headers if name_key(headers[c]) in wanted]

    def entry(row: int, column: int) -> Entry:
        value = value_in(grid.cell(row, column))
        if (row, column) not in formulas:
            return value
        return OwnFormula.of(text, row, headers, value) if (text := formulas[row, column]) else None

    rows, loose = [], list[str]()
    for row in (row for row in grid.rows if row != header_row):
        entries = [entry(row, column) for column in headers]
        if row > header_row and all(grid.cell(row, c) is not None for c in key_columns):
            rows.append(entries)
        else:
            loose += filter(
                None, (getattr(each, "pattern", text_of(plain(each))) for each in entries)
            )
    return FoundTable(ResultTable(list(headers.values()), rows), loose)


def plain(entry: Entry) -> Value:
    return entry.value if isinstance(entry, OwnFormula) else entry


def date_format(value: Value) -> str:
    if isinstance(value, dt.time):
        return "hh:mm:ss" if value.second else "hh:mm"
    has_time = isinstance(value, dt.datetime) and value.time() != dt.time()
    return "yyyy-mm-dd hh:mm" if has_time else "yyyy-mm-dd"


def as_data(entry: Entry) -> Any:
    if isinstance(entry, OwnFormula):
        kinds = {"array": entry.is_array, "block": entry.fills_more_cells}
        flags = {kind: True for kind in kinds if kinds[kind]}
        return {"formula": entry.pattern, "value": as_data(entry.value), **flags}
    if isinstance(entry, dt.date | dt.time):
        return {next(name for name, kind in _KINDS.items() if isinstance(entry, kind)): str(entry)}
    return entry


def from_data(data: Any) -> Any:
    if not isinstance(data, dict):
        return data
    if "formula" in data:
        return OwnFormula(
            data["formula"], from_data(data["value"]), "array" in data, "block" in data
        )
    ((name, text),) = data.items()
    return _KINDS[name].fromisoformat(text)  # type: ignore[attr-defined]


def value_in(cell: Cell) -> Value:
    if isinstance(cell, Unreadable):
        return cell.shown if cell.shown.startswith("#") else None
    return text_of(cell) if isinstance(cell, dt.timedelta) else cell


def _key(value: Value) -> str:
    could_be_a_time = not isinstance(value, str) or _HINT_OF_A_TIME.search(value)
    time = time_of(value) if could_be_a_time else None
    return f"{time:%H:%M}" if time else name_key(text_of(value))


def _distinct(headers: dict[int, str]) -> dict[int, str]:
    taken: set[str] = set()
    for column, header in headers.items():
        options = (f"{header or OWN_NOTE}{f' {n}' if n > 1 else ''}" for n in count(1))
        headers[column] = next(each for each in options if name_key(each) not in taken)
        taken.add(name_key(headers[column]))
    return headers
