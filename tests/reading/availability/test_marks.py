import re
from datetime import date, datetime, time

import pytest

from teamsorter_xl.reading.cells.dates import settle_dates, written_date
from teamsorter_xl.reading.findings import SheetError
from tests.books import by_first_choices, refusal, schedule

NAMES = ["Ann", "Bob", "Cy", "Dee", "Eli"]
CAN = [(1, 1, 0), (1, 1, 1), (1, 0, 1), (1, 1, 1), (0, 1, 1)]
SLOTS = ["2026-12-29 18:00", "2026-12-31 18:00", "2027-01-05 19:30"]

pytestmark = pytest.mark.sweep(3)


def across(headers, yes="x", no=None):
    return [
        ["Name", *headers],
        *([name, *(yes if c else no for c in can)] for name, can in zip(NAMES, CAN, strict=True)),
    ]


def form(items, separator):
    answers = (separator.join(i for i, c in zip(items, can, strict=True) if c) for can in CAN)
    return [
        ["Timestamp", "Name", "When can you play?"],
        *([datetime(2026, 9, 1 + n, 9), NAMES[n], a] for n, a in enumerate(answers)),
    ]


DOODLE = [
    ['Poll "Winter"'], [],
    [None, "December 2026", None, "January 2027"],
    [None, "Tue 29", "Thu 31", "Tue 5"],
    [None, "6:00 PM \u2013 7:00 PM", "6:00 PM \u2013 7:00 PM", "7:30 PM \u2013 8:30 PM"],
    *across(SLOTS, "OK")[1:],
    ["Count", 4, 4, 4],
]  # fmt: skip
DOWN = [
    ["Club"],
    [None, None, *NAMES],
    [None, None, *(f"{name}@example.org" for name in NAMES)],
    *(
        [slot[:10], slot[11:], *("Play" if can[n] else "NA" for can in CAN)]
        for n, slot in enumerate(SLOTS)
    ),
]


@pytest.mark.parametrize(
    "rows",
    [
        across([datetime.fromisoformat(slot) for slot in SLOTS], True, False),
        across(["29/12/2026 18:00", "31.12.26 18.00", "5/1/2027 7:30pm"], 1, 0),
        across(["12/29/26 6pm", "12/31/26 6-8pm", "1/5/27 19h30"], "✓", "-"),
        across(
            ["Tue 29 Dec 2026 18:00", "Dec 31st - 18:00", "Play? [5 January at 7.30 pm]"],
            "Yes",
            "no",
        ),
        across([46385.75, "46387.75", 46392.8125]),
        DOODLE,
        DOWN,
        form(SLOTS, "; "),
        form(
            ["Tue, Dec 29, 2026, 6pm", "Thu, Dec 31, 2026, 6pm", "Tue, Jan 5, 2027, 7:30pm"], ", "
        ),
    ],
)
def test_every_layout_gives_the_same_season(rows):
    result = schedule(rows).result
    assert result == schedule(across(SLOTS)).result
    assert [(s.date, s.time) for s in result.sessions][1:] == [
        (date(2026, 12, 31), time(18)),
        (date(2027, 1, 5), time(19, 30)),
    ]


def test_day_and_month_are_never_swapped_in_silence():
    rows = across(["1/10/2026", "2/10/2026", "3/10/2026"])
    assert "date order=day-first" in refusal(schedule, rows)
    assert schedule(rows, date_order="month-first").result.sessions[1].date == date(2026, 2, 10)
    assert schedule(across(["Thu 1/10/2026", "Fri 2/10/2026", "Sat 3/10/2026"])).result.sessions[
        1
    ].date == date(2026, 10, 2)
    assert "does not fit" in refusal(schedule, across(["13/10/2026", "10/14/2026", "15/10/2026"]))


def test_a_season_without_years_may_cross_new_year():
    written = [written_date(text) for text in ("22 Dec", "29 Dec", "5 Jan")]
    for today in (date(2026, 9, 1), date(2027, 1, 2)):
        assert settle_dates(written, None, today) == [
            date(2026, 12, 22),
            date(2026, 12, 29),
            date(2027, 1, 5),
        ]


def test_unknown_marks_and_broken_headers_are_reported_by_cell():
    rows = across([SLOTS[0], "2026-13-45", SLOTS[2]])
    rows[1][1], rows[2][3] = "perhaps", "?"
    assert re.findall(r"(?m)^[\w!]+", refusal(schedule, rows)) == [
        "Roster!C1",
        "Roster!B2",
        "Roster!D3",
    ]
    assert refusal(schedule, [*DOWN[:-1], ["2027-01-05", "19:30", "Play", "hm"]]).startswith(
        "Roster!D6: The mark"
    )
    assert "twice" in refusal(schedule, across([SLOTS[0]] * 3))


def test_if_need_be_the_courts_row_and_ratings_from_the_roster():
    rows = across(SLOTS)
    rows[1][3], rows[2][3] = "(OK)", None
    roster = [
        ["Name", "Rating", "Absent tonight"],
        *([name.upper(), 3.5, "yes"] for name in NAMES[:-1]),
    ]
    run = schedule({"Roster": roster, "Availability": [*rows, ["Courts", 0, 2]]})
    assert [(s.date.day, s.total, s.if_need_be) for s in run.result.sessions] == [
        (31, 14, None),
        (5, 14, ["Ann"]),
    ]
    assert [(court.date.day, court.court) for court in run.result.empty_courts] == [(31, 2)]
    assert run.warnings[0] == "Not on Roster, so given the median rating, 3.5: Eli."


def test_a_form_with_several_columns_of_dates():
    rows = [
        ["Name", "Date", "December", "January"],
        *([n, "2026-09-01", "29 Dec, 31 Dec 2026", "5 Jan, 7 Jan"] for n in NAMES),
    ]
    assert [str(s.date) for s in schedule(rows).result.sessions] == [
        "2026-12-29",
        "2026-12-31",
        "2027-01-05",
        "2027-01-07",
    ]
    rows[0][2] = "When can you NOT play?"
    assert refusal(schedule, rows).startswith("Roster!C1: These are dates when players cannot")


def marked(*rows):
    return [["Name", *SLOTS], *([name, *row] for name, row in zip(NAMES, rows, strict=False))]


def asked(run):
    return [player.requested for player in run.result.players]


@pytest.mark.parametrize("yes", ["Y", "yes", "✓", "OK", 1])
def test_beside_another_yes_x_means_no(yes):
    run = schedule(across(SLOTS, yes, "X"))
    assert run.result == schedule(across(SLOTS)).result
    assert "was read as no" in run.warnings[0]


def test_x_stays_yes_for_those_who_have_no_other():
    assert asked(schedule(marked("x x", "xx ", " xx", ["x", "yes", None]))) == [2] * 4
    assert asked(schedule(marked("Y Y", "YY ", " YY", "xx "))) == [2] * 4
    assert asked(schedule(marked("YXY", "YYY", "YYY", ["X", "OK", "Y"]))) == [2, 3, 3, 2]
    assert asked(schedule(marked("YXY", "YX ", " YY", "XXX"))) == [2, 1, 2, 0]


@pytest.mark.parametrize(
    "rows", [("YXN", "YYY", "YYN"), ("YYY", "XXX", "YYY"), ("YXY", "YYY", "YY ", "X  ")]
)
def test_an_x_that_could_mean_either_is_asked_about(rows):
    assert "could mean yes or no" in refusal(schedule, marked(*rows))


def test_a_mark_that_is_not_known_is_asked_about():
    assert "is not known" in refusal(schedule, across(SLOTS, "●"))


def test_months_in_order_stay_in_one_year():
    written = [written_date(text) for text in ("Week 1 (Mar 4)", "Apr 1", "Nov 4")]
    assert [day.year for day in settle_dates(written, None, date(2026, 12, 31))] == [2027] * 3


@pytest.mark.parametrize("has_own_ratings", [False, True])
@pytest.mark.parametrize(
    ("header", "out", "playing"),
    [("Status", "Cancelled", None), ("Absent", "Yes", None), ("Playing", "no", "yes")],
)
def test_the_roster_rules_a_player_out_of_the_season(header, out, playing, has_own_ratings):
    roster = [["Name", header], ["Ann", out], *([name, playing] for name in NAMES[1:])]
    rows = across(SLOTS)
    if has_own_ratings:
        rows = [[*row, 3.5 if number else "Rating"] for number, row in enumerate(rows)]
    run = schedule({"Roster": roster, "Availability": rows})
    assert [player.name for player in run.result.players] == NAMES[1:]
    assert run.warnings[0].startswith("Left out: Ann")


def test_the_commonest_mark_is_not_taken_for_no_unasked():
    rows = (f"P{n},yes,x,x,{'x' * (n % 2)}" for n in range(6))
    data = "\n".join(["Name,2040-01-02,2040-01-09,2040-01-16,2040-01-23", *rows]).encode()
    assert "x could mean yes or no" in str(refusal(schedule, data))


def test_a_strange_mark_has_no_default_and_one_with_a_not_is_likely_a_no():
    with pytest.raises(SheetError) as caught:
        schedule(across(SLOTS, "Love to!", "Would rather not"))
    questions = [problem.question for problem in caught.value.problems]
    assert [(next(iter(q.choices)), q.has_default) for q in questions] == [
        ("yes", False),
        ("no", False),
    ]


@pytest.mark.parametrize("position", range(3))
@pytest.mark.parametrize("marks", [("x", None), ("Keen", "Rather not")])
def test_marks_beside_the_dates_are_never_dropped_in_silence(position, marks):
    headers = [*SLOTS[:position], "Finals night", *SLOTS[position + 1 :]]
    answers = ["mark Keen=yes", "mark Rather not=no"]
    assert "but is not a date" in refusal(schedule, across(headers, *marks), answer=answers)
    answers.append(f"date of Finals night={SLOTS[position]}")
    assert (
        schedule(across(headers, *marks), answer=answers).result == schedule(across(SLOTS)).result
    )


@pytest.mark.parametrize("noon", ["12:00 m. - 3:59 p.m.", "noon", "12 noon", "12:00 p. m."])
def test_noon(noon):
    assert written_date(f"9 Jan 2027 {noon}").time == time(12)


@pytest.mark.parametrize(
    "other", [["bank", 1, 0, 0], ["monday", "x", None, None], ["Venue", "Park", "Hall", "Dome"]]
)
def test_a_row_about_the_dates_is_asked_about(other):
    down = [list(row) for row in zip(*across(SLOTS), other, strict=True)]
    run, texts = by_first_choices(schedule, down)
    assert (run.result, len(texts)) == (schedule(across(SLOTS)).result, 1)
