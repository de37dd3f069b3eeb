"""Read the dates and times that people and polls write.

The order of day and month is never guessed.
"""

import datetime as dt
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise

from teamsorter_xl.core.limits import TEXT_CACHE_SIZE
from teamsorter_xl.reading.cells.grid import Cell
from teamsorter_xl.reading.cells.values import number_of

MONTHS = (
    *("january", "february", "march", "april", "may", "june", "july"),
    *("august", "september", "october", "november", "december"),
)
WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_CLOCK = r"(\d{1,2})(?:[:.h](\d\d)(?::\d\d(?:\.\d+)?)?)? ?(?:([ap])\.?m\b\.?|h\b)?"
_TIME = re.compile(
    rf"(?:^|(?<=[ ,(t@]))({_CLOCK})(?: ?(?:-|to) ?({_CLOCK}))?(?:z|[+]\d\d:?\d\d)?\)?$"
)
_USUAL_HOURS = {"am": 9, "morning": 9, "pm": 14, "afternoon": 14, "evening": 19}
_PART_OF_DAY = re.compile(rf"\b({'|'.join(_USUAL_HOURS)})\)?$")
_NUMBERS = re.compile(r"(\d{1,4})([-/.]) ?(\d{1,2})(?:\2 ?(\d{1,4}))?\.?")
_FIRST_YEAR, _LAST_YEAR = 1990, 2100
_FEWEST_WEEKDAYS, _YEARS_BACK = 4, 11
LEAP_YEAR = 2000
"""A date with no year is checked against this one, so that 29 February is accepted."""


@dataclass(frozen=True)
class WrittenDate:
    """A date as one cell gives it, perhaps with no year, and perhaps with a weekday or time."""

    day: int
    month: int
    year: int | None = None
    weekday: int | None = None
    time: dt.time | None = None
    in_numbers: bool = False
    """This is true for a date like 1/10, which is held here with the day first."""

    @property
    def month_first(self) -> "WrittenDate":
        """Return the date as read with the month first. Only a date like 1/10 changes."""
        return replace(self, day=self.month, month=self.day) if self.in_numbers else self

    @property
    def plain_date(self) -> dt.date | None:
        """Return the full date, or None if the year is missing or day and month are in doubt."""
        dates = {
            reading.in_year(reading.year) for reading in (self, self.month_first) if reading.year
        } - {None}
        return dates.pop() if len(dates) == 1 else None

    def in_year(self, year: int) -> dt.date | None:
        """Return this day and month in the given year, or None if there is no such date."""
        with suppress(ValueError):
            return dt.date(year, self.month, self.day)
        return None


def time_of(cell: Cell) -> dt.time | None:
    """Return the time in a cell that holds only a time, or None for any other cell.

    For a range such as 6-8pm, the start is returned.
    """
    if isinstance(cell, dt.datetime):
        return cell.time() if cell.year < _FIRST_YEAR else None
    if isinstance(cell, float) and 0 < cell < 1:
        return (dt.datetime.min + dt.timedelta(minutes=round(cell * 1440))).time()
    if isinstance(cell, str):
        rest, time = _split_time(_normalise_text(cell))
        return None if rest else time
    return cell if isinstance(cell, dt.time) else None


def written_date(cell: Cell) -> WrittenDate | None:
    """Return the date and any time that a cell gives, or None if it is not a date."""
    if isinstance(cell, dt.date):
        exact = cell + dt.timedelta(seconds=30) if isinstance(cell, dt.datetime) else None
        time = dt.time(exact.hour, exact.minute) if exact and (exact.hour or exact.minute) else None
        when = exact or cell
        return (
            WrittenDate(when.day, when.month, when.year, time=time)
            if when.year >= _FIRST_YEAR
            else None
        )
    if not isinstance(cell, str) or len(cell) > 200:
        return None
    return _parse_date(cell)


@lru_cache(maxsize=TEXT_CACHE_SIZE)
def _parse_date(typed: str) -> WrittenDate | None:
    """Return the date, weekday and time that a text gives, or None if it is not a date."""
    text = _normalise_text(typed)
    if (bracketed := re.search(r"\[(.+)\]$", text)) or (
        bracketed := re.fullmatch(r"(?:week|wk|round|session|match|game|day) ?\d+\W+(.+?)\)?", text)
    ):  # a form's grid: Can you play? [Thu 1 Oct]
        text = bracketed[1]
    text, time = _split_time(text)
    words = re.findall(r"[^\W\d]+", text)
    weekday = next((day for word in words if (day := weekday_of(word)) is not None), None)
    text = re.sub(
        r"[^\W\d]+\.?", lambda m: "" if weekday_of(m[0].rstrip(".")) is not None else m[0], text
    )
    found = _parse_numeric_date(text.strip(" ,()-")) or _parse_worded_date(text)
    if found is None or not (
        found.in_year(found.year or LEAP_YEAR) or found.month_first.in_year(found.year or LEAP_YEAR)
    ):
        return None
    return replace(found, weekday=weekday, time=time)


def from_serial(cell: Cell) -> dt.datetime | None:
    """Return the date for a spreadsheet's serial number of days, or None for any other cell.

    A date shows as such a number when it has lost its format. Only numbers between 40,000 and
    60,000 count.
    """
    days = number_of(cell)
    if days is None or not 40_000 < days < 60_000:
        return None
    return dt.datetime(1899, 12, 30) + dt.timedelta(days=float(days))


def weekday_of(word: str) -> int | None:
    """Return the weekday that a lower-case word names or abbreviates, or None. Monday is 0."""
    word = word.removesuffix("s") if word.endswith(("days", "eds")) else word
    return next(
        (n for n, name in enumerate(WEEKDAYS) if len(word) > 1 and name.startswith(word)), None
    )


def settle_dates(
    written: Sequence[WrittenDate], order: str | None, today: dt.date
) -> list[dt.date | None] | None:
    """Return the written dates as full dates, or None if day and month are in doubt.

    One order of day and month must fit every date, and `order` may name it. An impossible date is
    None in the list. Missing years are the nearest to `today` that fit.
    """
    readings = [
        dates for name, dates in dates_by_order(written, today).items() if order in (None, name)
    ]
    fewest = min(dates.count(None) for dates in readings)
    best = [dates for dates in readings if dates.count(None) == fewest]
    # If neither order fits, return one anyway, so that the impossible dates are reported.
    return best[0] if fewest or best[0] == best[-1] else None


def dates_by_order(
    written: Sequence[WrittenDate], today: dt.date
) -> dict[str, list[dt.date | None]]:
    """Return the dates as read both ways, under the keys `day-first` and `month-first`.

    An impossible date is None in its list.
    """
    return {
        "day-first": _with_years(written, today),
        "month-first": _with_years([date.month_first for date in written], today),
    }


def _with_years(written: Sequence[WrittenDate], today: dt.date) -> list[dt.date | None]:
    """Return full dates with the likeliest years filled in.

    A date that is impossible, or does not fit its written weekday, is None. A month that is well
    before the previous one, as January is after December, starts a new year.
    """
    year_offsets = [0]
    for before, entry in pairwise(written):
        year_offsets.append(year_offsets[-1] + (before.month - entry.month > 3))

    def dates_from_year(first_year: int) -> list[dt.date | None]:
        days = (
            entry.in_year(entry.year or first_year + offset)
            for entry, offset in zip(written, year_offsets, strict=True)
        )
        return [
            day if day and entry.weekday in (None, day.weekday()) else None
            for day, entry in zip(days, written, strict=True)
        ]

    def implausibility(days: list[dt.date | None]) -> tuple[int, int]:
        """Return the count of impossible dates, then the dates' distance from today."""
        known = [day for day in days if day]
        if not known:
            return len(days), 0
        # A season to come is likelier than one that is over.
        return days.count(None), max((min(known) - today).days, 4 * (today - max(known)).days, 0)

    stated = [
        entry.year - offset
        for entry, offset in zip(written, year_offsets, strict=True)
        if entry.year
    ]
    near = list(map(dates_from_year, stated[:1] or range(today.year - 1, today.year + 2)))
    # The year of an old poll shows in its weekdays, if they all agree on it.
    weekdays_show_year = (
        not stated and sum(entry.weekday is not None for entry in written) >= _FEWEST_WEEKDAYS
    )
    older = map(
        dates_from_year,
        range(today.year - _YEARS_BACK, today.year - 1) if weekdays_show_year else (),
    )
    return min([*near, *(days for days in older if None not in days)], key=implausibility)


def _normalise_text(text: str) -> str:
    """Return text in lower case, with plain dashes and spaces, and noon written as 12pm."""
    text = " ".join(re.sub("[\u2013\u2014]", "-", text.casefold()).split())
    text = re.sub(
        r"\b(12(?::\d\d)?) ?(?:m\b\.?|noon\b)|\bnoon\b", lambda m: f"{m[1] or 12}pm", text
    )
    return re.sub(r"(?<=\d )([ap])\. m\.", r"\1m", text)


def _split_time(text: str) -> tuple[str, dt.time | None]:
    """Return a text without the time at its end, and that time or None.

    A bare number is not a time. A word such as `evening` stands for a usual hour.
    """
    if part := _PART_OF_DAY.search(text):
        rest = text[: part.start()]
        if part[1] not in ("am", "pm") or not re.search(r"\d ?$", rest):
            return rest.strip(" ,(-"), dt.time(_USUAL_HOURS[part[1]])
    for start in (digits.start() for digits in re.finditer(r"\d+", text)):
        match, rest = _TIME.match(text, start), text[:start].removesuffix("at ")
        # 18.30 is a time only after a date that is complete without it.
        after_date = re.search(r"\d[-/.]\d|\d.*[a-z]{3}|[a-z]{3}.*\d", rest)
        if not match or not re.search(r"[:hm]|\.\d\d" if after_date else "[:hm]", match[0]):
            continue
        hour, minute, half = int(match[2]), int(match[3] or 0), match[4]
        if match[5] and not (match[3] or half) and (match[7] or (rest and not after_date)):
            continue  # the 1 of "Oct 1 - 18:00"
        if not half and match[8]:  # in 6-8pm the start shares the end's half of the day
            half = match[8] if hour % 12 <= int(match[6]) % 12 else "a"
        hour = hour % 12 + 12 * (half == "p") if half else hour
        if hour < 24 and minute < 60:
            return re.sub(r"(?<=\d)t$", "", rest).strip(" ,(@-"), dt.time(hour, minute)
    return text, None


def _parse_numeric_date(text: str) -> WrittenDate | None:
    """Return the date in a text such as `1/10` or `2026-10-01`, or None if it has none."""
    match = _NUMBERS.fullmatch(text)
    if match is None:
        return None
    first, separator, second, third = match.groups()
    if len(first) == 4:
        return (
            WrittenDate(int(third), int(second), _parse_year(first))
            if third and _parse_year(first)
            else None
        )
    if third is None:  # 3.5 is a rating, and 1.10. a date
        return (
            WrittenDate(int(first), int(second), in_numbers=True)
            if separator != "." or text[-1] == "."
            else None
        )
    return (
        WrittenDate(int(first), int(second), _parse_year(third), in_numbers=True)
        if _parse_year(third)
        else None
    )


def _parse_worded_date(text: str) -> WrittenDate | None:
    """Return the date in a text such as `1st of October 2026`, or None if it has none."""
    words = [
        w for w in re.findall(r"[^\W\d]+", text) if w not in ("st", "nd", "rd", "th", "of", "the")
    ]
    numbers = re.findall(r"\d+", text)
    if re.search(r"\d[./]\d", text):  # in Mar 12/01 the word is some language's weekday
        return None
    if len(words) != 1 or len(words[0]) < 3 or not 1 <= len(numbers) <= 2:
        return None
    month = next((n for n, name in enumerate(MONTHS, start=1) if name.startswith(words[0])), None)
    day, *year = sorted(numbers, key=lambda number: len(number) == 4)
    if month is None or len(day) > 2 or (year and not _parse_year(year[0])):
        return None
    return WrittenDate(int(day), month, _parse_year(year[0]) if year else None)


def _parse_year(digits: str) -> int | None:
    """Return the year that two or four digits stand for, or None if it is implausible."""
    year = int(digits) + 2000 * (len(digits) == 2)
    return year if _FIRST_YEAR <= year <= _LAST_YEAR else None
