from datetime import date

import pytest

from teamsorter_xl import InputError
from teamsorter_xl.reading.availability.dates_from_settings import slots_of
from teamsorter_xl.reading.findings import Findings
from teamsorter_xl.reading.settings.definitions import DateSettings


def slots(**settings):
    ends = {"first_date": date(2026, 12, 14), "last_date": date(2027, 1, 11)}
    return [f"{s:%d.%m %H}" for s in slots_of(DateSettings(**ends | settings), Findings())]


@pytest.mark.parametrize(
    "skip",
    ["21 Dec to 4 Jan", "Dec 21, Dec 28 and Jan 4", "2026-12-20 to 2027-01-05", "12/21 - 1/4"],
)
def test_holidays_are_skipped_however_they_are_typed(skip):
    assert slots(skip=(skip,), times="6pm") == ["14.12 18", "11.01 18"]


def test_weekdays_and_times_multiply():
    assert slots(weekdays="Tues & Thurs", times="18:00 and 7:30pm")[:3] == [
        "15.12 18",
        "15.12 19",
        "17.12 18",
    ]


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"skip": ("Christmas",)}, 'Cannot skip "Christmas"'),
        ({"weekdays": "Mon, Someday"}, "weekdays like"),
        ({"times": "teatime"}, "times like"),
        ({"last_date": None}, "start and end"),
        ({"last_date": date(2026, 1, 1)}, "before the First date"),
    ],
)
def test_what_cannot_be_read_is_named(settings, words):
    with pytest.raises(InputError, match=words):
        slots(**settings)
