"""A season as its organiser lives it: read, edited, replanned and sent out."""

import datetime as dt
from collections import Counter
from pathlib import Path

import openpyxl
import pytest
from icalendar import Calendar
from pypdf import PdfReader

from teamsorter_xl import schedule_workbook
from tests.books import cells, fill_in, loaded, refusal, said, schedule

NAMES = ["Ann", "Bob", "Cy", "Dee", "Eli", "Flo", "Gus", "Hal", "Ivy", "Jo"]
FIRST = dt.date.today() + dt.timedelta(30)
DATES = [FIRST + dt.timedelta(weeks=week) for week in range(10)]

pytestmark = pytest.mark.sweep(3)


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def rows(names=NAMES, dates=DATES, away=(), **columns):
    def row(n, name):
        marks = ("" if (name, date) in away else "x" for date in dates)
        return [
            name,
            *(
                column_cells[n] if n < len(column_cells) else ""
                for column_cells in columns.values()
            ),
            *marks,
        ]

    headers = ["Name", *(header.replace("_", " ") for header in columns), *map(str, dates)]
    return [headers, *(row(n, name) for n, name in enumerate(names))]


def plan(table=None, **settings):
    if table or not Path("club.csv").exists():
        lines = (",".join(map(str, row)) for row in table or rows(Rating=[3.37, 3.61] * 5))
        Path("club.csv").write_text("\n".join(lines))
    return schedule_workbook("club.csv", **{"time_limit": 0.2} | settings)


def type_in(path, row, **values):
    workbook = loaded(path)
    sheet = workbook["Schedule"]
    for header, value in values.items():
        headers = [cell.value for cell in sheet[1]]
        sheet.cell(row, headers.index(header.replace("_", " ")) + 1).value = value
    workbook.save(path)


def games(run):
    return Counter(name for session in run.result.sessions for name in session.players)


def dates_of(run, name):
    return next(player.dates for player in run.result.players if player.name == name)


@pytest.mark.parametrize(
    "column",
    [
        {"Share": [0.5] * 4},
        {"Share": ["half", "50%", "1/2", "½", "Full", "100%"]},
        {"Games_wanted": [4] * 4},
        {"Max_games": [4] * 4 + ["any"]},
    ],
)
def test_a_half_share_plays_half_as_often(column):
    run = schedule(rows(dates=DATES[:8], **column), courts=2, time_limit=1)
    assert [games(run)[name] for name in NAMES] == [4] * 4 + [8] * 6


def test_a_share_that_is_none_is_named_and_a_substitute_only_fills_in():
    assert 'B2: "lots" is not a share' in refusal(schedule, rows(Share=["lots"]))
    table = rows(NAMES[:5], away=[("Bob", FIRST)], Share=["sub"])
    assert dates_of(schedule(table), "Ann") == [FIRST]


@pytest.mark.parametrize("is_on_the_roster", [False, True])
def test_couples_keep_aparts_and_genders_are_read_from_either_sheet(is_on_the_roster):
    columns = {"Couple": ["Lee", "lee."], "Keep_Apart": ["", "", "Dee, Eli"], "Gender": "FM" * 5}
    book = {"Availability": rows(Rating=[3.5] * 10, **{} if is_on_the_roster else columns)}
    book |= {"Roster": rows(dates=(), **columns)} if is_on_the_roster else {}
    run = schedule(book, mixed=True, time_limit=1)
    assert dates_of(run, "Ann") == dates_of(run, "Bob") != []
    for session in run.result.sessions:
        assert "Cy" not in session.players or not {"Dee", "Eli"} & {*session.players}
        assert all(sum(NAMES.index(name) % 2 for name in side) == 1 for side in session.sides)


def test_what_cannot_be_applied_is_said():
    assert "needs a column headed Gender" in refusal(schedule, rows(), mixed=True)
    assert "1 keep-apart was not applied" in schedule(rows(Keep_Apart=["Nobody Known"])).verdict
    assert "groups were not applied" in schedule(rows(Group="aa"), method="published").verdict
    assert "--singles" in said(schedule(rows(NAMES[:6]), courts=2))


@pytest.mark.parametrize("where", ["Status", "Note", "Pair_1a"])
def test_a_rain_out_counts_for_nobody_and_stays_marked(where):
    first = plan(court_cost=20)
    type_in(first.path, 2, **{where: "rained out"})
    for turn in range(2):
        run = plan(keep_until=DATES[1])
        assert (games(run).total(), sum(p.owes for p in run.result.players)) == (36, 180)
        assert "Rained out" in cells(run.path, "Schedule")[1]
        assert (" is off for " in "".join(run.changes)) == (turn == 0)
    assert max(games(run).values()) - min(games(run).values()) == 1


def test_a_swap_by_hand_is_fixed_and_a_name_rubbed_out_is_filled():
    first = plan()
    before = first.result.sessions[5].players
    stand_in = next(name for name in NAMES if name not in before)
    type_in(first.path, 7, Pair_1a=stand_in)
    type_in(first.path, 9, Pair_2b=None)
    for _ in range(2):
        sessions = (run := plan(keep=True)).result.sessions
        assert (sessions[5].players, sessions[5].fixed) == ([stand_in, *before[1:]], True)
        assert (len(sessions[7].players), sessions[7].fixed) == (4, None)
    assert set(games(run).values()) == {4}
    run = plan(rows(away=[(stand_in, DATES[5])], Rating=[3.5] * 10), keep=True)
    assert f"though {stand_in} is not marked as available" in said(run)


def test_a_game_that_is_moved_is_not_played_twice_and_a_deleted_one_is_told_of():
    first = plan(court_cost=20)
    type_in(first.path, 4, Date=DATES[2] + dt.timedelta(1))
    type_in(first.path, 2, Pair_1a="Guest", Pair_2a="Guest")
    workbook = openpyxl.load_workbook(first.path)
    workbook["Schedule"].delete_rows(8)
    workbook["Schedule"]["A14"] = "Fees are due"
    workbook.save(first.path)
    run = plan(keep_until=FIRST)
    dates = [session.date for session in run.result.sessions]
    assert dates == [*DATES[:2], DATES[2] + dt.timedelta(1), *DATES[3:]]
    assert "you deleted was planned again" in said(run)
    assert run.result.meta.owed_by_guests == {"Guest": 10}
    assert ["Fees are due"] in cells(first.path, "Schedule (old)")


def test_a_new_template_carries_on_with_the_same_courts(run):
    first = plan(courts=2, singles=True)
    run("template", "new.xlsx", "--from", first.path)
    after = schedule_workbook("new.xlsx", keep=True, time_limit=1)
    assert after.result.summary() == first.result.summary()


def test_a_couple_may_give_first_names_and_is_named_if_it_has_no_date():
    names = ["Ada Smith", "Abe Smith", *NAMES[2:]]
    away = [(names[n % 2], date) for n, date in enumerate(DATES)]
    run = schedule(rows(names, away=away, Couple=["Abe", "Ada"]))
    assert "no game for Abe Smith and Ada Smith" in run.verdict


@pytest.mark.parametrize("labels", [(5, 6), ("Centre", "Back"), (2, 1)])
def test_other_court_numbers_or_names_move_nobody(labels):
    first = plan(courts=2)
    for row, session in enumerate(first.result.sessions, start=2):
        type_in(first.path, row, Court=labels[session.court - 1])
    run = plan(keep_until=DATES[2])
    assert (run.result.meta.seats_changed, run.changes) == (0, [])
    assert {row[1] for row in cells(run.path, "Schedule")[1:]} == set(labels)
    assert not any(session.fixed for session in run.result.sessions)


def test_an_added_column_follows_its_game_when_the_courts_are_named():
    first = plan()
    fill_in(first.path, "Score", {dt.datetime.combine(FIRST, dt.time()): "6-4"}, "Schedule", "Date")
    row = cells(plan(keep_until=FIRST, court_names="Centre").path, "Schedule")[1]
    assert (row[1], row[-1]) == ("Centre", "6-4")


def test_a_club_night_is_replanned_round_by_round():
    first = plan(rows(dates=DATES[:2]), courts=2, games_per_date=3)
    run = plan(keep_until=FIRST)
    assert (run.result.summary(), run.changes) == (first.result.summary(), [])
    assert cells(run.path, "Grid")[2][1].endswith("R1")


def test_who_joins_or_leaves_gets_a_share_in_proportion_and_no_guarantee():
    plan(rows(NAMES[:8]), guaranteed_up_to=4)
    gone = [("Ann", date) for date in DATES[4:] if date != DATES[8]] + [("Ann", DATES[0])]
    for _ in range(2):
        run = plan(rows(NAMES[:9], away=gone), keep_until=DATES[5])
        assert run.result.meta.guaranteed_count == 0
        assert (run.result.players[-1].requested, games(run)["Ivy"]) == (4, 2)


def test_an_old_keep_until_leaves_last_season_behind():
    plan()
    later = [date + dt.timedelta(weeks=20) for date in DATES]
    run = plan(rows(dates=later), keep_until=DATES[4])
    assert [session.date for session in run.result.sessions] == later
    assert "a new season" in said(run)


def test_the_grid_and_what_is_shared_follow_the_sheet_and_give_no_rating_away(run):
    first = plan()
    grid = cells(first.path, "Grid")
    assert {row[0]: len(row) - 2 for row in grid[3:13]} == games(first)
    assert openpyxl.load_workbook(first.path)["Grid"].page_setup.fitToHeight == 1
    run("share", "club.csv")
    off = first.result.sessions[0].players[0]
    type_in(first.path, 2, Status="Rained out")
    type_in(first.path, 3, Pair_1a="A Guest")
    assert run("share", "club.csv")[0] == 0
    (page,) = PdfReader("club-share/For everyone/Grid.pdf").pages
    listing = PdfReader("club-share/For everyone/Games.pdf").pages[0].extract_text()
    texts = [
        page.extract_text(),
        listing,
        Path("club-share/For everyone/Schedule for the chat.txt").read_text(),
    ]
    assert all("A Guest" in text and "off" in text.lower() for text in texts)
    assert not any(figure in text for text in (*texts, str(grid)) for figure in ("3.", "14."))
    calendar = Calendar.from_ical(Path(f"club-share/For everyone/Calendars/{off}.ics").read_bytes())
    assert calendar.walk("VEVENT")[0]["STATUS"] == "CANCELLED"


def test_a_club_night_is_one_event_in_a_calendar(run):
    plan(rows(NAMES[:4], dates=DATES[:1]), games_per_date=3)
    run("share", "club.csv")
    (event,) = Calendar.from_ical(
        Path("club-share/For everyone/Calendars/Ann.ics").read_bytes()
    ).walk("VEVENT")
    assert [line[:7] for line in event["DESCRIPTION"].splitlines()] == [
        "Round 1",
        "Round 2",
        "Round 3",
    ]
