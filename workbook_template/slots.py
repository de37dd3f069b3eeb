"""The dates across the top of a new Availability sheet."""

from datetime import date, datetime, time, timedelta

from teamsorter_xl.core.errors import InputError
from teamsorter_xl.core.limits import MAX_SLOTS
from teamsorter_xl.reading.cells.dates import time_of, weekday_of
from teamsorter_xl.reading.settings.kinds import split_list


def coming_weeks() -> list[datetime]:
    monday = date.today() + timedelta(days=7 - date.today().weekday())
    return [datetime.combine(monday + timedelta(weeks=week), time(18)) for week in range(8)]


def slots_between(first: date, last: date, weekdays: str, times: str) -> list[datetime]:
    days = [weekday_of(word.casefold()) for word in split_list([weekdays])] or [first.weekday()]
    clocks = [time_of(text) for text in split_list([times])] or [time()]
    if None in days:
        raise InputError("Give the weekdays like Mon,Thu.")
    if None in clocks:
        raise InputError("Give the times like 18:00,19:30.")
    dates = (first + timedelta(days=offset) for offset in range((last - first).days + 1))
    starts = sorted({clock for clock in clocks if clock is not None})
    slots = [
        datetime.combine(day, start) for day in dates if day.weekday() in days for start in starts
    ]
    if not 1 <= len(slots) <= MAX_SLOTS:
        raise InputError(f"Those dates make {len(slots):,} slots. Give from 1 to {MAX_SLOTS:,}.")
    return slots
