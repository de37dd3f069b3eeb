"""The dates and times that the settings give: for a new Availability sheet, or for fixtures."""

import re
from datetime import date, datetime, time, timedelta

from teamsorter_xl.core.limits import MAX_SLOTS
from teamsorter_xl.core.wording import listed, quoted
from teamsorter_xl.reading.cells.date_lists import Stretch, stretches_in, weekdays_in
from teamsorter_xl.reading.cells.dates import WrittenDate, time_of
from teamsorter_xl.reading.findings import Findings
from teamsorter_xl.reading.settings.advice import Advice
from teamsorter_xl.reading.settings.definitions import DateSettings
from teamsorter_xl.reading.settings.kinds import split_list

_LONGEST_SEASON = timedelta(weeks=MAX_SLOTS)
_BARE_TIME = re.compile(r"([0-9]{1,2})(?:[:.]([0-9]{2}))?")
_EARLIEST_HOUR = 7


def coming_weeks() -> list[datetime]:
    monday = date.today() + timedelta(days=7 - date.today().weekday())
    return [datetime.combine(monday + timedelta(weeks=week), time(18)) for week in range(8)]


def slots_of(settings: DateSettings, findings: Findings) -> list[datetime]:
    if settings.first_date is None or settings.last_date is None:
        ends = Advice("To start", "first_date"), Advice("To end", "last_date")
        raise findings.fatal("", "When does the season start and end?", *ends)
    dates, times = dates_and_times(settings, settings.first_date, settings.last_date, findings)
    slots = [datetime.combine(day, start) for day in dates for start in times or [time()]]
    if not 1 <= len(slots) <= MAX_SLOTS:
        message = f"Those dates make {len(slots):,} slots. Give from 1 to {MAX_SLOTS:,}."
        raise findings.fatal("", message)
    return slots


def dates_and_times(
    settings: DateSettings, first: date, last: date, findings: Findings
) -> tuple[list[date], list[time]]:
    if last < first:
        raise findings.fatal("", "The Last date is before the First date. Change one of them.")
    weekdays = weekdays_in(settings.weekdays or f"{first:%A}")
    if not weekdays or not all(map(weekdays_in, split_list([settings.weekdays]))):
        findings.problem("", "Give the weekdays like Mon, Thu.")
    times = _times(split_list([settings.times.replace(" and ", ",")]), findings)
    days = (first + timedelta(n) for n in range(min(last - first, _LONGEST_SEASON).days + 1))
    dates = [day for day in days if day.weekday() in weekdays]
    skipped = _skipped(settings.skip, dates, findings)
    findings.stop_on_problems()
    return [day for day in dates if day not in skipped], sorted(set(times))


def _times(texts: list[str], findings: Findings) -> list[time]:
    """Nobody plays at 2:00 in the night, and 8:30 that follows 7:30pm is in the evening too."""
    times, guessed = list[time](), list[str]()
    follows_the_evening = any(
        re.match(r"(?:[7-9]|1[01])\b.*p", text.lower()) for text in texts[1:2]
    )
    for text in texts:
        bare = _BARE_TIME.fullmatch(text)
        if (own := time_of(f"{bare[1]}:{bare[2] or '00'}" if bare else text)) is None:
            findings.problem("", f"{quoted(text)} is no time. Give the times like 18:00, 19:30.")
            continue
        is_later = (
            bool(times) and (guessed or "p" in texts[len(times) - 1].lower()) and own < times[-1]
        )
        starts_the_evening = not times and follows_the_evening and own.hour < 9
        if bare and not text.startswith("0") and own.hour < 12:
            if (
                own.hour < _EARLIEST_HOUR
                or (times and own.hour == _EARLIEST_HOUR and own < times[-1])
                or is_later
                or starts_the_evening
            ):
                own = own.replace(hour=own.hour + 12)
                guessed.append(f"{text} as {own:%H:%M}")
            elif own.hour == _EARLIEST_HOUR:
                findings.warn(f"{text} was read as in the morning. For the evening, type {text}pm.")
        times.append(own)
    if guessed:
        findings.notes.append(f"Among the times, read {listed(guessed)}.")
    return times


def _skipped(texts: tuple[str, ...], dates: list[date], findings: Findings) -> set[date]:
    """Dates in numbers are read in the order that takes in more of the season, with each entry."""
    stretches, typed = list[Stretch](), list[str]()
    for text in texts:
        if (own := stretches_in(text)) is None:
            findings.problem("", f"Cannot skip {quoted(text)}. Type dates like 21 Dec to 3 Jan.")
        stretches += own or ()
        parts = split_list([text])
        typed += parts if len(parts) == len(own or ()) else [text] * len(own or ())
    readings = [
        [{day for day in dates if _is_within(day, *ends)} for ends in own]
        for own in (stretches, [(start.swapped, end.swapped) for start, end in stretches])
    ]
    hits = [sum(map(bool, reading)) for reading in readings]
    if hits[0] == hits[1] and readings[0] != readings[1]:
        findings.problem("", "In the dates to skip, day and month are in doubt. Type 4 Jan.")
    best = readings[hits[1] > hits[0]]
    if missed := [own for own, days in zip(typed, best, strict=True) if not days]:
        among = listed(map(quoted, dict.fromkeys(missed)))
        findings.warn(f"Some of the dates to skip are not among the season's dates: {among}.")
    return set().union(*best)


def _is_within(day: date, start: WrittenDate, end: WrittenDate) -> bool:
    """Without years, a stretch may run across New Year."""
    crosses = (end.month, end.day) < (start.month, start.day)
    known = start.year or (end.year and end.year - crosses)
    for year in [known] if known else [day.year - 1, day.year]:
        first, last = start.on(year), end.on(end.year or year + crosses)
        if first and last and first <= day <= last:
            return True
    return False
