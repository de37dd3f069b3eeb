"""Read attendance that is given as games missed, games attended or a percentage."""

from decimal import Decimal
from typing import NamedTuple

from teamsorter_xl.core.limits import MAX_RATING
from teamsorter_xl.core.wording import quote
from teamsorter_xl.reading.cells.grid import text_of, words_of
from teamsorter_xl.reading.cells.values import means_nothing, numbers_of
from teamsorter_xl.reading.columns.table import Column
from teamsorter_xl.reading.roster.roster import Roster

_MOST_GAMES = 50


class AttendanceColumn(NamedTuple):
    """The label to show for an attendance column, and each player's figure in it."""

    label: str
    figures: dict[int, Decimal]


def read_attendance(roster: Roster, column: Column) -> AttendanceColumn:
    """Return each player's figure in an attendance column, and the label to show for it.

    Percentages are scaled to run from 0 to 100. A blank is zero in a column of absences, and is
    otherwise left out.
    """
    cells, words = roster.read(column), words_of(column.header)
    numbers: dict[int, Decimal] = {}
    for player, (cell, number) in enumerate(zip(cells, numbers_of(cells), strict=True)):
        if number is not None and 0 <= number <= MAX_RATING:
            numbers[player] = number
        elif not means_nothing(cell):
            cause = f"{column.label} cannot be {quote(text_of(cell))}."
            roster.complain(player, column, f"{cause} Type a number of games, or a percentage.")

    counts_absence = "miss" in words or "absen" in words
    bare_numbers = {player: n for player, n in numbers.items() if "%" not in text_of(cells[player])}
    top = max(bare_numbers.values(), default=0)
    # A spreadsheet holds 80% as 0.8.
    has_fractions = any(0 < n < 1 for n in bare_numbers.values()) and (
        top <= 1 or not counts_absence
    )
    has_percent_sign = (
        len(bare_numbers) < len(numbers) or "%" in column.header or "percent" in words
    )
    is_percent = has_percent_sign or has_fractions or (not counts_absence and top > _MOST_GAMES)
    for player, number in bare_numbers.items() if is_percent else ():
        if number < 1 or (number == 1 and has_fractions):
            numbers[player] = number * 100
        elif number <= _MOST_GAMES / 2 and (has_fractions or len(bare_numbers) < len(numbers)):
            ask = f"Is {number:f} games or a percentage? Others give percentages"
            roster.complain(player, column, f"{ask}, so type one with a % sign.")

    note = f"{column.label} was read as {'a percentage' if is_percent else 'a number of games'}."
    if numbers and len(numbers) < len(cells):
        note += " A blank is zero." if counts_absence else " A blank counts as the average."
        numbers = dict.fromkeys(range(len(cells)) if counts_absence else (), Decimal(0)) | numbers
    roster.findings.notes.append(note)
    label = f"{column.label} %" if is_percent and "%" not in column.label else column.label
    return AttendanceColumn(label, numbers)
