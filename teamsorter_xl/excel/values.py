"""Convert values on their way to and from Excel, which has no type for a time of day."""

import re
from collections.abc import Callable, Iterator, Sequence
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from typing import Any

from teamsorter_xl.reading.cells.grid import Cell, Unreadable, text_of
from teamsorter_xl.report.model import Content, Formula, Value

_ERROR_CODES = range(-2_146_826_300, -2_146_826_200)  # how Windows hands over an error value
_FIRST_YEAR = 1900
_DAY_ZERO, _A_DAY = datetime(1899, 12, 30), timedelta(days=1)
_TIME_FORMAT = re.compile(r"[hm]\]?[:.][ms]|h AM/PM", re.IGNORECASE)


def cell_of(value: Any) -> Cell:
    """Return a value from xlwings as a cell, converting money, error codes and times of day."""
    if isinstance(value, Decimal):  # a cell formatted as money
        return float(value)
    if isinstance(value, int) and value in _ERROR_CODES:
        return Unreadable("#VALUE!")
    if isinstance(value, datetime) and value.year < _FIRST_YEAR:
        return value.time()
    cell: Cell = value
    return cell


def value_to_write(value: Content) -> Value:
    """Return what to hand to xlwings so that a cell ends up holding `value`.

    Text gets a leading apostrophe, without which Excel would convert 007, 1-2 and =1+1. A formula
    is written as text too, and the macro enters it, which works in every language of Excel.
    """
    match value:
        case Formula():
            return f"'={value.text}"
        case str():
            return f"'{value}" if value else None
        case time():
            return (datetime.combine(_DAY_ZERO, value) - _DAY_ZERO) / _A_DAY
        case date() if value.year < _FIRST_YEAR:
            return f"'{text_of(value)}"
        case date() if not isinstance(value, datetime):
            return datetime.combine(value, time())
    return value


def times_in(
    cells: Sequence[Cell], format_of: Callable[[int, int], object]
) -> Iterator[tuple[int, time]]:
    """Yield the position and time of each number from 0 to below 1 that is formatted as a time.

    `cells` is one column. `format_of(first, last)` returns the number format of those cells, or a
    non-string if their formats differ. A column with one format therefore costs one call.
    """

    def times_among(fractions: list[tuple[int, float]]) -> Iterator[tuple[int, time]]:
        """Yield the times among these numbers, halving the list wherever its formats differ."""
        code = format_of(fractions[0][0], fractions[-1][0])
        if not isinstance(code, str) and len(fractions) > 1:
            half = len(fractions) // 2
            yield from times_among(fractions[:half])
            yield from times_among(fractions[half:])
        elif _TIME_FORMAT.search(str(code)):
            for position, fraction in fractions:
                since_midnight = timedelta(milliseconds=round(fraction * 86_400_000))
                yield position, (_DAY_ZERO + since_midnight).time()

    fractions = [
        (n, cell) for n, cell in enumerate(cells) if isinstance(cell, float) and 0 <= cell < 1
    ]
    return times_among(fractions) if fractions else iter(())
