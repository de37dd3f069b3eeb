import datetime as dt

import pytest
from babel.dates import format_date

from teamsorter_xl.reading.cells.dates import WEEKDAYS
from tests.books import by_first_choices, schedule

DAYS = [dt.date(2027, 2, 23), dt.date(2027, 3, 2), dt.date(2027, 5, 13)]
NAMES = ["Ann", "Bo", "Cy", "Di"]

pytestmark = pytest.mark.sweep(3)


def slots(run):
    return [(session.date, session.time) for session in run.result.sessions]


@pytest.mark.parametrize(
    "language", ["es", "fr", "de", "it", "pt", "nl", "nb", "pl", "fi", "hr", "ru", "tr"]
)
def test_doodle_in_any_language(language):
    months, days = (
        [format_date(d, pattern, language) for d in DAYS] for pattern in ("LLLL y", "EEE d")
    )
    rows = [["Poll"], [], [None, *months], [None, *days], [None, *["18:00 - 20:00"] * 3]]
    rows += [*([name, "OK", "OK", "OK"] for name in NAMES), ["Zzz", 4, 4, 4]]
    run = schedule(rows)
    assert (slots(run), len(run.result.players)) == ([(day, dt.time(18)) for day in DAYS], 4)


@pytest.mark.parametrize("language", ["es", "pt", "de", "fr", "ja"])
def test_a_forms_grid_with_dates_in_full(language):
    headers = (
        f"Q [{format_date(day, 'long' if language == 'ja' else 'full', language)}]" for day in DAYS
    )
    run = schedule([["Name", *headers], *([name, "Sí", "Oui", "Ja"] for name in NAMES)])
    assert slots(run) == [(day, None) for day in DAYS]


@pytest.mark.parametrize(
    "text",
    [
        ",23.02,02.03,13.05\n" + "{},x,x,x\n" * 4,
        "Name,Free\n" + '{},"February Tue 23rd, March Tue 2nd, May Thu 13th"\n' * 4,
        "Name,Email,Responded On,Tue 23 Feb 2027,Tue 2 Mar 2027,Thu 13 May 2027\n"
        + "{},,2027-01-05 09:00,Yes,Under reserve,If need be\n" * 4,
    ],
)
def test_other_polls(text):
    assert [day.strftime("%d %m") for day, _ in slots(schedule(text.format(*NAMES)))] == [
        "23 02",
        "02 03",
        "13 05",
    ]


def test_a_month_carries_on_along_a_list():
    run = schedule(
        "Name,Free\n" + "".join(f'{name},"Jan 5 2027, 6, Tue 12th, Feb 2"\n' for name in NAMES)
    )
    assert [f"{day:%d %m}" for day, _ in slots(run)] == ["05 01", "06 01", "12 01", "02 02"]


def test_a_computers_times_need_a_zone():
    text = "Time,Ann,Bo,Cy,Di\n1799344800,1,1,1,1\n1799949600,1,1,1,1\n"
    assert "Which time zone do you play in?" in by_first_choices(schedule, text)[1][0]
    for settings in ({"time_zone": "Asia/Tokyo"}, {"answer": "time zone=asia/tokyo"}):
        assert slots(schedule(text, **settings))[0] == (dt.date(2027, 1, 8), dt.time(3))


def test_dates_that_players_cannot_make_need_the_seasons_dates():
    text = "Name,Dates I cannot play\nAnn,4 Jan 2027\nBo,18 Jan 2027\nCy,\nDi,none\n"
    run, texts = by_first_choices(schedule, text)
    assert (len(texts), slots(run)) == (1, [(dt.date(2027, 1, 11), None)])
    longer = schedule(text, answer="season's dates=2027-01-01 to 2027-01-31")
    assert [day.day for day, _ in slots(longer)] == [11, 25]
    assert by_first_choices(
        schedule, text.replace("Jan", "Mar"), answers=["season's dates=2027-01-01 to 2027-01-31"]
    )[1]


@pytest.mark.parametrize(
    "header",
    ["¿Qué días NO puedes?", "Indisponibilités", "Wann kannst du nicht?", "Blackout dates"],
)
def test_dates_that_cannot_be_made_in_other_words(header):
    text = f"Name,{header}\nAnn,2027-01-04\nBo,2027-01-18\nCy,\nDi,\n"
    assert slots(by_first_choices(schedule, text)[0]) == [(dt.date(2027, 1, 11), None)]


def test_a_grid_of_the_dates_that_cannot_be_made():
    headers = (f"Which can you NOT make? [{day:%d %b %Y}]" for day in DAYS)
    rows = [["Name", *headers], ["Ann", "x"], ["Bo", None, "x"], ["Cy"], ["Di"]]
    assert slots(schedule(rows)) == [(DAYS[2], None)]


@pytest.mark.parametrize("header", ["Mon,Wed 18:00", "lundi,mercredi 18h", "Mo,Mi 6 pm"])
def test_a_usual_week_is_repeated_over_the_season(header):
    text = f"Name,{header}\n" + "".join(f"P{n},{int(n < 3)},1\n" for n in range(4))
    run = schedule(text, answer="season's dates=2027-01-04 to 2027-01-17")
    assert slots(run) == [(dt.date(2027, 1, day), dt.time(18)) for day in (6, 13)]
    assert len(slots(by_first_choices(schedule, text)[0])) == 12


def test_parts_of_a_day_are_slots():
    rows = [["Name", "2 Jan 2027 (Sat) AM", "3 Jan 2027 evening"], *([n, "x", "x"] for n in "ABCD")]
    assert [time for _, time in slots(schedule(rows))] == [dt.time(9), dt.time(19)]


def test_a_month_may_be_named_in_another_row():
    rows = ['A,"March Tue 2nd 2027, Tue 9th"', "B,Tue 9th", 'C,"Tue 2nd, 9th"', "D,March 9"]
    assert slots(schedule("\n".join(["Name,Free", *rows]))) == [(dt.date(2027, 3, 9), None)]


def test_each_length_of_season_that_is_offered_fits_the_limit():
    times = [f"{day} {hour}:00" for day in WEEKDAYS for hour in range(7, 22)]
    rows = [["Name", *times], *([name, "x"] for name in NAMES)]
    assert len(slots(by_first_choices(schedule, rows)[0])) == 1000 // len(times)


@pytest.mark.parametrize("weekday", ["Di", "Mar", "mar."])
def test_a_weekday_before_a_date_in_numbers_is_no_month(weekday):
    today = dt.date.today()
    days = [today + dt.timedelta((1 - today.weekday()) % 7 + 7 * week) for week in range(1, 6)]
    rows = [["Name", *(f"{weekday} {d:%d.%m.}" for d in days)], *([n, *"xxxxx"] for n in NAMES)]
    assert slots(schedule(rows)) == [(day, None) for day in days]


def test_words_among_the_dates_are_asked_about():
    text = "Name,Free\n" + "".join(f'{n},"4 Jan 2027, 11 Jan 2027"\n' for n in "ABC") + "D,altijd"
    assert len(slots(schedule(text, answer="dates altijd=all"))) == 2
    assert slots(schedule(text, answer="dates altijd=2027-01-11")) == [(dt.date(2027, 1, 11), None)]
