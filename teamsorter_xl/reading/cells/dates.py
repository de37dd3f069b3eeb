"""Dates and times, as people and polls write them. Day and month are never swapped on a guess."""

import datetime as dt
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise

from teamsorter_xl.core.limits import TEXTS_REMEMBERED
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
"""For a date with no year, so that 29 February passes until the real one is known."""


@dataclass(frozen=True)
class WrittenDate:
    """A date as far as its own cell tells."""

    day: int
    month: int
    year: int | None = None
    weekday: int | None = None
    time: dt.time | None = None
    in_numbers: bool = False
    """Written like 1/10, and read here with the day first."""

    @property
    def swapped(self) -> "WrittenDate":
        return replace(self, day=self.month, month=self.day) if self.in_numbers else self

    @property
    def plain_date(self) -> dt.date | None:
        """The date, if the cell alone leaves no doubt about it."""
        dates = {each.on(each.year) for each in (self, self.swapped) if each.year} - {None}
        return dates.pop() if len(dates) == 1 else None

    def on(self, year: int) -> dt.date | None:
        with suppress(ValueError):
            return dt.date(year, self.month, self.day)
        return None


def time_of(cell: Cell) -> dt.time | None:
    """A cell that is a time and nothing else. Of a range such as 6-8pm, its start."""
    if isinstance(cell, dt.datetime):
        return cell.time() if cell.year < _FIRST_YEAR else None
    if isinstance(cell, float) and 0 < cell < 1:
        return (dt.datetime.min + dt.timedelta(minutes=round(cell * 1440))).time()
    if isinstance(cell, str):
        rest, time = _split_time(_plain(cell))
        return None if rest else time
    return cell if isinstance(cell, dt.time) else None


def written_date(cell: Cell) -> WrittenDate | None:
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
    return _date_in(cell)


@lru_cache(maxsize=TEXTS_REMEMBERED)
def _date_in(typed: str) -> WrittenDate | None:
    text = _plain(typed)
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
    found = _in_numbers(text.strip(" ,()-")) or _in_words(text)
    if found is None or not (
        found.on(found.year or LEAP_YEAR) or found.swapped.on(found.year or LEAP_YEAR)
    ):
        return None
    return replace(found, weekday=weekday, time=time)


def from_serial(cell: Cell) -> dt.datetime | None:
    """A date that has lost its format, and shows as the spreadsheet's count of days."""
    days = number_of(cell)
    if days is None or not 40_000 < days < 60_000:
        return None
    return dt.datetime(1899, 12, 30) + dt.timedelta(days=float(days))


def weekday_of(word: str) -> int | None:
    word = word.removesuffix("s") if word.endswith(("days", "eds")) else word
    return next(
        (n for n, name in enumerate(WEEKDAYS) if len(word) > 1 and name.startswith(word)), None
    )


def settle_dates(
    written: Sequence[WrittenDate], order: str | None, today: dt.date
) -> list[dt.date | None] | None:
    """The dates, with None for any that cannot be; or None if day and month are in doubt.

    One reading must fit every date. Missing years are the nearest to `today` that fit.
    """
    readings = [
        own for name, own in dates_by_order(written, today).items() if order in (None, name)
    ]
    fewest = min(dates.count(None) for dates in readings)
    best = [dates for dates in readings if dates.count(None) == fewest]
    # Where neither reading fits, the dates that do not are the thing to report.
    return best[0] if fewest or best[0] == best[-1] else None


def dates_by_order(
    written: Sequence[WrittenDate], today: dt.date
) -> dict[str, list[dt.date | None]]:
    """The dates with the day first, and with the month first."""
    return {
        "day-first": _with_years(written, today),
        "month-first": _with_years([each.swapped for each in written], today),
    }


def _with_years(written: Sequence[WrittenDate], today: dt.date) -> list[dt.date | None]:
    """A month that falls far back, as from December to January, starts a new year."""
    turns = [0]
    for before, each in pairwise(written):
        turns.append(turns[-1] + (before.month - each.month > 3))

    def dates(first_year: int) -> list[dt.date | None]:
        days = (
            each.on(each.year or first_year + turn)
            for each, turn in zip(written, turns, strict=True)
        )
        return [
            day if day and each.weekday in (None, day.weekday()) else None
            for day, each in zip(days, written, strict=True)
        ]

    def doubt(days: list[dt.date | None]) -> tuple[int, int]:
        known = [day for day in days if day]
        if not known:
            return len(days), 0
        # A season to come is likelier than one that is over.
        return days.count(None), max((min(known) - today).days, 4 * (today - max(known)).days, 0)

    stated = [each.year - turn for each, turn in zip(written, turns, strict=True) if each.year]
    near = list(map(dates, stated[:1] or range(today.year - 1, today.year + 2)))
    # An old poll shows its year by weekdays that all agree on it.
    is_telling = (
        not stated and sum(each.weekday is not None for each in written) >= _FEWEST_WEEKDAYS
    )
    older = map(dates, range(today.year - _YEARS_BACK, today.year - 1) if is_telling else ())
    return min([*near, *(days for days in older if None not in days)], key=doubt)


def _plain(text: str) -> str:
    text = " ".join(re.sub("[\u2013\u2014]", "-", text.casefold()).split())
    text = re.sub(
        r"\b(12(?::\d\d)?) ?(?:m\b\.?|noon\b)|\bnoon\b", lambda m: f"{m[1] or 12}pm", text
    )
    return re.sub(r"(?<=\d )([ap])\. m\.", r"\1m", text)


def _split_time(text: str) -> tuple[str, dt.time | None]:
    """The time at the end of `text`. A bare number is not one."""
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


def _in_numbers(text: str) -> WrittenDate | None:
    match = _NUMBERS.fullmatch(text)
    if match is None:
        return None
    first, separator, second, third = match.groups()
    if len(first) == 4:
        return (
            WrittenDate(int(third), int(second), _year(first)) if third and _year(first) else None
        )
    if third is None:  # 3.5 is a rating, and 1.10. a date
        return (
            WrittenDate(int(first), int(second), in_numbers=True)
            if separator != "." or text[-1] == "."
            else None
        )
    return (
        WrittenDate(int(first), int(second), _year(third), in_numbers=True)
        if _year(third)
        else None
    )


def _in_words(text: str) -> WrittenDate | None:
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
    if month is None or len(day) > 2 or (year and not _year(year[0])):
        return None
    return WrittenDate(int(day), month, _year(year[0]) if year else None)


def _year(digits: str) -> int | None:
    year = int(digits) + 2000 * (len(digits) == 2)
    return year if _FIRST_YEAR <= year <= _LAST_YEAR else None
