"""Read several dates, or several weekdays, from one cell."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from teamsorter_xl.reading.cells.dates import MONTHS, WrittenDate, time_of, weekday_of, written_date
from teamsorter_xl.reading.cells.grid import Cell, text_of, words_of
from teamsorter_xl.reading.cells.values import means_nothing

DateRange = tuple[WrittenDate, WrittenDate]
"""The first and last dates of a range, which are the same for a single day."""

_DASH = r" ?(?:[-\u2013\u2014]|\b(?:to|through|thru|until)\b) ?"
_LETTERS = {"m": 0, "t": 1, "w": 2, "r": 3, "f": 4}
_SETS_OF_DAYS = {"weekday": range(5), "weeknight": range(5), "weekend": range(5, 7)}
_NOT_WEEKDAYS = {"we", "the", "us", "fr"}


def in_season_order(days: list[WrittenDate]) -> list[WrittenDate]:
    """Return dates sorted by month and day, starting after the longest gap between months."""
    months = sorted({day.month for day in days})
    gap_before = {month: (month - before) % 12 for before, month in pairwise([months[-1], *months])}
    first = max(months, key=gap_before.__getitem__)
    return sorted(days, key=lambda day: ((day.month - first) % 12, day.day))


def date_items(cell: Cell) -> Iterator[Cell]:
    """Yield each item of a cell that lists dates, whether or not the item is a date.

    Commas inside a date, as in `Thu, Oct 1, 2026, 6pm`, do not split it. A day that has no month is
    given the month that was named before it.
    """
    if not isinstance(cell, str):
        yield cell
        return
    items: list[str] = []
    for part in filter(None, map(str.strip, re.split("[,;\n]", cell))):
        continues_a_date = re.fullmatch(r"\d{4}(?: .*)?", part) or time_of(part)
        if items and (continues_a_date or weekday_of(words_of(items[-1])) is not None):
            items[-1] += f", {part}"
        else:
            items.append(part)
    month = ""
    for item in items:  # in "January Tue 5th, Wed 6th" the month carries on
        is_a_day = re.fullmatch(r"(?:[^\W\d]+,? )?\d\d?(?:st|nd|rd|th)?(?:,? .*)?", item)
        carried = f"{month} {item}" if month and is_a_day and not written_date(item) else item
        day = written_date(carried)
        if (
            day
            and not day.in_numbers
            and re.match(rf"(?:\w+ )?{MONTHS[day.month - 1][:3]}", carried, re.IGNORECASE)
        ):
            month = MONTHS[day.month - 1]
        yield carried if day else item


def date_ranges_in(cell: Cell) -> list[DateRange] | None:
    """Return the date ranges in a cell such as `3, 10 Oct and 1-8 Nov`.

    None means that some part of the cell is not a date.
    """
    with_commas = re.sub(r" ?(?:&|\band\b|\|) ?", ",", cell) if isinstance(cell, str) else cell
    items = [item for item in date_items(with_commas) if not means_nothing(item)]
    parts = [_split_range(item) for item in items]
    days = _dates_sharing_months([end for ends in parts for end in ends])
    if days is None:
        return None
    remaining = iter(days)
    return [(first := next(remaining), next(remaining) if ends[1:] else first) for ends in parts]


def weekdays_in(cell: Cell) -> set[int]:
    """Return the weekdays named in a cell such as `Tues & Thurs`, `M/W` or `Mon-Wed`.

    Monday is 0.
    """
    days: set[int] = set()
    words = re.findall(r"[^\W\d]+|[-\u2013]", re.sub(_DASH, "-", text_of(cell).casefold()))
    are_letters = all(len(word) <= 2 for word in words)
    last, is_a_range = None, False
    for word in words:
        days.update(_SETS_OF_DAYS.get(word.removesuffix("s"), ()))
        day = _LETTERS.get(word) if are_letters and len(word) == 1 else weekday_of(word)
        if day is not None and (are_letters or word not in _NOT_WEEKDAYS):
            start = last if is_a_range and last is not None else day
            days.update((start + step) % 7 for step in range((day - start) % 7 + 1))
        is_a_range, last = word == "-", last if word == "-" else day
    return days


def _split_range(item: Cell) -> list[Cell]:
    """Return the two ends of a range such as `1-8 Nov`, or any other item alone in a list."""
    if not isinstance(item, str):
        return [item]
    is_days_of_a_month = re.fullmatch(rf"\d\d?{_DASH}\d\d? \D+|\D+ \d\d?{_DASH}\d\d?", item)
    if written_date(item) and not is_days_of_a_month:
        return [item]
    cuts = ((item[: dash.start()], item[dash.end() :]) for dash in re.finditer(_DASH, item))
    ends = (list[Cell](cut) for cut in cuts if _dates_sharing_months(cut))
    return next(ends, [item])


def _dates_sharing_months(items: Sequence[Cell]) -> list[WrittenDate] | None:
    """Return each item as a date, taking the month of a bare day from a neighbour.

    A bare day has the month after it in `3, 10 Oct`, and the month before it in `Oct 3, 10`. None
    means that some item is not a date.
    """
    dates = list(map(written_date, items))
    named = [n for n, date in enumerate(dates) if date and not date.in_numbers]
    month_leads = bool(named) and not re.match(r"(?:\w+ )?\d+\w* \D", text_of(items[named[0]]))
    found = []
    for position, (item, date) in enumerate(zip(items, dates, strict=True)):
        day = re.fullmatch(r"([12]?\d|3[01])(?:st|nd|rd|th)?", words_of(item))
        near = [n for n in named[:: -1 if month_leads else 1] if (n < position) == month_leads]
        if date is None and day and near and (neighbour := dates[near[0]]):
            date = replace(neighbour, day=int(day[1]))
        if date is None:
            return None
        found.append(date)
    return found
