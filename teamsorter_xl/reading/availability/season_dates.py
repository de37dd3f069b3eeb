"""Ask for the season's dates, where a sheet has only weekdays or only the dates away."""

import datetime as dt
import re
from collections.abc import Collection, Sequence
from dataclasses import replace

from teamsorter_xl.core.limits import MAX_SLOTS
from teamsorter_xl.core.wording import count_of, day_of_month, list_of
from teamsorter_xl.reading.availability.form_answers import ExpandedGrid
from teamsorter_xl.reading.availability.layouts import AvailabilityLayout
from teamsorter_xl.reading.cells.dates import WEEKDAYS, WrittenDate, settle_dates
from teamsorter_xl.reading.cells.grid import Row
from teamsorter_xl.reading.findings import Findings
from teamsorter_xl.reading.questions import Question
from teamsorter_xl.reading.settings.advice import Advice
from teamsorter_xl.reading.settings.kinds import Day

_USUAL_WEEKS = 12
_RANGE_HINT = "the first and last dates, such as 2027-01-04 to 2027-03-29"


def layout_from_dates_away(
    away: ExpandedGrid, header_row: int, order: str | None, findings: Findings
) -> AvailabilityLayout:
    """Return a layout in which each player is free on every date that they did not list.

    `away` has the dates that players cannot come. The organiser is asked for the season's dates.
    """
    written, today = list(away.slots.values()), dt.date.today()
    dates = settle_dates(written, order, today)
    if dates is None or None in dates:
        advice = Advice("If the day comes first", "date_order", "day-first")
        cause = "These dates are not all clear. Type them like 2026-10-01."
        raise findings.fatal(away.place(header_row, min(away.slots)), cause, advice)
    column_of = {date: column for column, date in zip(away.slots, dates, strict=True) if date}
    season = _ask_season_dates(sorted(column_of), away.place(header_row, min(away.slots)), findings)
    first, time = min(away.slots), written[0].time

    def invert_row(number: int) -> Row:
        """Return a row with a tick for each date of the season when its player is not away."""
        is_away = (date in column_of and away.cell(number, column_of[date]) for date in season)
        is_a_player = number != header_row and any(away.rows[number][:first])
        return [
            *away.rows[number][:first],
            *((is_a_player and not absent) or None for absent in is_away),
        ]

    slots = {
        first + n: WrittenDate(d.day, d.month, d.year, time=time) for n, d in enumerate(season)
    }
    rows = {number: invert_row(number) for number in away.rows}
    sources = dict.fromkeys(slots, away.sources[first])
    return AvailabilityLayout(
        replace(away, rows=rows, slots=slots, sources=sources), [header_row], slots, away.stray
    )


def ask_weekly_dates(weekdays: Sequence[int], place: str, findings: Findings) -> list[dt.date]:
    """Ask when a weekly season runs, and return its dates.

    `weekdays` has the weekday of each slot in a week.
    """
    most_weeks = max(MAX_SLOTS // len(weekdays), 1)
    today = dt.date.today()
    monday = today + dt.timedelta(7 - today.weekday())
    choices = {
        f"{monday} to {monday + dt.timedelta(7 * weeks - 1)}": (
            f"{count_of(weeks, 'week')} from {day_of_month(monday)}"
        )
        for weeks in (min(_USUAL_WEEKS, most_weeks), 1)
    }
    text = "These are days of the week. What are the season's dates?"
    question = Question("season's dates", text, choices, place, _RANGE_HINT)
    return _dates_in_answer(
        findings.settle(question, lambda answer: _dates_in_answer(answer, weekdays)), weekdays
    )


def _ask_season_dates(dates_away: list[dt.date], place: str, findings: Findings) -> list[dt.date]:
    """Ask for the season's dates, and return them.

    The first choice is the weekdays of `dates_away`, every week from its first date to its last.
    """
    weekdays = sorted({date.weekday() for date in dates_away})
    day_names = list_of(WEEKDAYS[weekday].title() for weekday in weekdays)
    stretch = f"from {day_of_month(dates_away[0])} to {day_of_month(dates_away[-1])}"
    choices = {f"{dates_away[0]} to {dates_away[-1]}": f"Every {day_names} {stretch}"}
    if _dates_in_answer(next(iter(choices)), weekdays) != dates_away:
        choices[", ".join(map(str, dates_away))] = "Just the dates that someone has listed"
    text = "These are dates when players cannot come. What are the season's dates?"

    def is_this_season(answer: str) -> bool:
        days = _dates_in_answer(answer, weekdays)
        return bool(days) and any(days[0] <= date <= days[-1] for date in dates_away)

    question = Question("season's dates", text, choices, place, _RANGE_HINT)
    return _dates_in_answer(findings.settle(question, is_this_season), weekdays)


def _dates_in_answer(answer: str, weekdays: Collection[int]) -> list[dt.date]:
    """Return the dates in a typed answer, or an empty list if it cannot be read.

    The answer is a list of dates, or is `A to B`, which gives every one of the `weekdays` from A to
    B.
    """
    ends = [Day().read(part.strip()) for part in answer.split(" to ")]
    if len(ends) == 2 and (first := ends[0]) and (last := ends[1]):
        days = (first + dt.timedelta(n) for n in range(min((last - first).days + 1, 7 * MAX_SLOTS)))
        return [day for day in days if day.weekday() in weekdays]
    typed_days = [Day().read(part.strip()) for part in re.split("[,;]", answer)]
    return sorted({day for day in typed_days if day}) if all(typed_days) else []
