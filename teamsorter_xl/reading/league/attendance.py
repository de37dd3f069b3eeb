"""Attendance, whether it is given as games missed, games attended or a percentage."""

from decimal import Decimal

from teamsorter_xl.core.limits import MAX_RATING
from teamsorter_xl.core.wording import quoted
from teamsorter_xl.reading.cells.grid import text_of, words_of
from teamsorter_xl.reading.cells.values import means_nothing, numbers_of
from teamsorter_xl.reading.columns.table import Column
from teamsorter_xl.reading.roster.roster import Roster

_MOST_GAMES = 50


def read_attendance(roster: Roster, column: Column) -> tuple[str, dict[int, Decimal]]:
    """The column's label, and each player's figure. Percentages run from 0 to 100."""
    cells, words = roster.read(column), words_of(column.header)
    numbers: dict[int, Decimal] = {}
    for player, (cell, number) in enumerate(zip(cells, numbers_of(cells), strict=True)):
        if number is not None and 0 <= number <= MAX_RATING:
            numbers[player] = number
        elif not means_nothing(cell):
            said = f"{column.label} cannot be {quoted(text_of(cell))}."
            roster.complain(player, column, f"{said} Type a number of games, or a percentage.")

    counts_absence = "miss" in words or "absen" in words
    bare = {player: n for player, n in numbers.items() if "%" not in text_of(cells[player])}
    top = max(bare.values(), default=0)
    # A spreadsheet holds 80% as 0.8.
    has_shares = any(0 < n < 1 for n in bare.values()) and (top <= 1 or not counts_absence)
    says_so = len(bare) < len(numbers) or "%" in column.header or "percent" in words
    is_percent = says_so or has_shares or (not counts_absence and top > _MOST_GAMES)
    for player, number in bare.items() if is_percent else ():
        if number < 1 or (number == 1 and has_shares):
            numbers[player] = number * 100
        elif number <= _MOST_GAMES / 2 and (has_shares or len(bare) < len(numbers)):
            ask = f"Is {number:f} games or a percentage? Others give percentages"
            roster.complain(player, column, f"{ask}, so type one with a % sign.")

    note = f"{column.label} was read as {'a percentage' if is_percent else 'a number of games'}."
    if numbers and len(numbers) < len(cells):
        note += " A blank is zero." if counts_absence else " A blank counts as the average."
        numbers = dict.fromkeys(range(len(cells)) if counts_absence else (), Decimal(0)) | numbers
    roster.findings.notes.append(note)
    return f"{column.label} %" if is_percent and "%" not in column.label else column.label, numbers
