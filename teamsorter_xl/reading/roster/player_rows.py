"""Which rows of a table are players, and which are titles, notes and totals."""

import re
from collections.abc import Mapping
from decimal import Decimal

from teamsorter_xl.core.wording import counted, listed
from teamsorter_xl.reading.cells.grid import Grid, words_of
from teamsorter_xl.reading.cells.values import number_of, numbers_of
from teamsorter_xl.reading.columns.roles import Role, role_of
from teamsorter_xl.reading.columns.table import Column, Table
from teamsorter_xl.reading.findings import Findings
from teamsorter_xl.reading.roster import examples

NAMELESS = "This row has no name. Type one, or clear the row."

_TOTAL = re.compile(
    r"(?:grand |sub ?|team |club )?(?:totals?|sum|average|avg|mean|count|available)"
    r"(?: (?:players|ratings?|skill|score|available))?(?: \d+)?"
)
_CAPTION = re.compile(
    r"(?:wo)?mens?|ladies|boys|girls|(?:last )?(?:updated|exported|printed|generated)\b.*"
)
_RESERVES = re.compile(r"wait(?:ing)? ?list|reserves|subs|substitutes")
_FEWEST_TO_SUM = 3
_FEWEST_OF_THEIR_OWN = 3


def player_rows(
    table: Table, names: Mapping[int, str], name_column: Column, findings: Findings
) -> list[int]:
    """A row that has a player's data but no name is a problem."""
    grid = table.grid
    named = [row for row in table.rows if names[row]]
    if not table.header_row:
        named = _without_titles(grid, named)
    totals: set[int] = set()
    for row in reversed(named):
        # In the middle of a block, Sum is somebody's name.
        ends_block = not names.get(row + 1) or row + 1 in totals
        words, is_alone = words_of(names[row]), _filled(grid, row) == 1
        if (ends_block and _TOTAL.fullmatch(words)) or (is_alone and _CAPTION.fullmatch(words)):
            totals.add(row)
        elif is_alone and _RESERVES.fullmatch(words):
            message = "Are those below playing? Delete this row, or mark them in a Status column."
            findings.problem(table.place(row, name_column), message)
            totals.add(row)
    named = [row for row in named if row not in totals]

    leftover = _leftover_examples(table, names, named)
    if leftover:
        findings.warn(
            f"{counted(len(leftover), 'made-up example was', 'made-up examples were')} left out. "
            f"Click Clear Examples, or delete {'row' if len(leftover) == 1 else 'rows'} "
            f"{listed(sorted(leftover))} of {grid.title}."
        )
        named = [row for row in named if row not in leftover]

    skipped = sorted(set(table.rows) - set(named) - leftover)
    for row in skipped:
        if not names[row] and _looks_like_a_player(table, row, named):
            findings.problem(table.place(row, name_column), NAMELESS)
    if skipped:
        findings.notes.append(
            f"Rows skipped as titles, notes or totals: {listed(skipped, most=30)}."
        )
    return named


def _leftover_examples(table: Table, names: Mapping[int, str], named: list[int]) -> set[int]:
    """The template's rows that a paste did not cover. It may have put Name in another column."""

    def is_example(row: int) -> bool:
        cells = table.grid.rows[row]
        shown = next((cell for cell in cells if cell in examples.NAMES), None)
        is_nameless = not names[row] or number_of(names[row]) is not None
        return isinstance(shown, str) and (is_nameless or shown in names[row])

    found = set(filter(is_example, table.rows))
    # With just a name or two typed over, somebody is still trying the template out.
    return found if len(set(named) - found) >= _FEWEST_OF_THEIR_OWN else set()


def _filled(grid: Grid, row: int) -> int:
    return sum(cell is not None for cell in grid.rows[row])


def _without_titles(grid: Grid, rows: list[int]) -> list[int]:
    """With no header to go by: lone cells above the first row of a wider table."""
    wide = [row for row in rows if _filled(grid, row) > 1]
    set_apart = len(wide) > len(rows) / 2 and wide[0] - 1 not in grid.rows
    return [row for row in rows if row >= wide[0]] if set_apart else rows


def _looks_like_a_player(table: Table, row: int, named: list[int]) -> bool:
    if any(isinstance(c, str) and _TOTAL.fullmatch(words_of(c)) for c in table.grid.rows[row]):
        return False
    is_just_below = bool(named) and 0 < row - named[-1] <= _FEWEST_TO_SUM + 2
    for column in table.columns:
        cell, role = table.grid.cell(row, column.index), role_of(column.header)
        number = number_of(cell)
        if cell is None or role is Role.ID or not words_of(column.header):
            continue  # blank rows of a form are often numbered in advance
        if number is None:
            if isinstance(cell, str) and (role is not None or "@" in cell):
                return True
        elif number and not (is_just_below and _sums_up(table, column, named, row)):
            return True
    return False


def _sums_up(table: Table, column: Column, named: list[int], row: int) -> bool:
    """Whether this cell is its column's total, or a mean that is too fine to be one more rating."""
    *above, number = numbers_of([table.grid.cell(r, column.index) for r in (*named, row)])
    values = [value for value in above if value is not None]
    if len(values) < _FEWEST_TO_SUM or number is None:
        return False
    is_mean = abs(number - Decimal(sum(values)) / len(values)) * 200 <= 1 and number * 2 % 1 != 0
    return abs(number - sum(values)) * 20 < 1 or (is_mean and number not in values)
