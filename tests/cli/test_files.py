import json
import shutil
import subprocess
import sys
from datetime import date, datetime

import openpyxl
import pytest
from icalendar import Calendar

from tests.books import ROSTER, SAMPLES, cells, edit, saved


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_bad_file_does_not_stop_the_rest(run, tmp_path):
    saved(tmp_path / "bad.xlsx", [*ROSTER, ["Ivy", "good"], ["ann", 5]])
    saved(tmp_path / "good.xlsx", ROSTER)
    code, out, err = run("sort", "bad.xlsx", "none.csv", "good.xlsx", "--teams", 2)
    assert code == 1
    assert all(words in err for words in ("Roster!B10", "Roster!A11", "none.csv: There is no such"))
    assert "good-teams.xlsx" in out
    assert sorted(path.name for path in tmp_path.iterdir()) == [
        "bad.xlsx",
        "good-teams.xlsx",
        "good.xlsx",
    ]


def test_json_writes_a_workbook_only_when_asked(run, tmp_path):
    saved(tmp_path / "a.xlsx", ROSTER)
    answer = json.loads(run("sort", "a.xlsx", "--team-size", 3, "--json")[1])
    assert [len(team["members"]) for team in answer["teams"]] == [3, 3, 3]
    assert len(list(tmp_path.iterdir())) == 1
    assert run("sort", "a.xlsx", "--teams", 2, "--json", "-o", "b.xlsx")[0] == 0
    assert cells("b.xlsx", "Teams")[0][:2] == ["Team", "Name"]


@pytest.mark.parametrize(
    "flags",
    [
        ["--teams", "x"],
        ["--teams", 1],
        ["--method", "published"],
        ["-o", "x", "--in-place"],
        ["b.csv", "-o", "x.xlsx"],
    ],
)
def test_bad_usage_exits_with_2(run, flags):
    assert run("sort", "a.csv", *flags)[0] == 2


def test_solution_picks_a_listed_line_up_whatever_the_seed(run, tmp_path):
    shutil.copy(SAMPLES / "volleyball.csv", "v.csv")
    run("sort", "v.csv", "--teams", 3, "--max-solutions", 20)
    headline, _, _, *rows = cells("v-teams.xlsx", "All Solutions")
    count = next(
        row[1] for row in cells("v-teams.xlsx", "Meta") if row[0] == "Equally fair line-ups"
    )
    assert headline[0].endswith(f"showing 20 of {count:,}")
    assert [row[1] == "Chosen" for row in rows] == [True] * 3 + [False] * 57
    assert [row[3:] for row in rows[:3]] == list(
        map(list, zip(*cells("v-teams.xlsx", "Handout")[2:], strict=True))
    )
    teams = json.loads(run("sort", "v.csv", "--teams", 3, "--solution", rows[-1][0], "--json")[1])[
        "teams"
    ]
    assert [[member["name"] for member in team["members"]] for team in teams] == [
        row[2:] for row in rows[-3:]
    ]
    assert "no line-up" in run("sort", "v.csv", "--teams", 3, "--solution", count + 1)[2]


def test_late_sign_ups_join_the_teams_as_the_organiser_left_them(run, tmp_path):
    saved(tmp_path / "a.xlsx", ROSTER)
    run("sort", "a.xlsx", "--teams", 2, "--team-names", "Reds, Blues")
    edit("a-teams.xlsx", "Teams", A3="Blues")
    before = {row[1]: row[0] for row in cells("a-teams.xlsx", "Teams")[1:]}
    saved(tmp_path / "a.xlsx", [*ROSTER[:-1], ["Ivy", 5], ["Jo", 6], ["Kit", 7]])
    _, out, err = run("sort", "a.xlsx", "--keep", "--json")
    after = {m["name"]: team["name"] for team in json.loads(out)["teams"] for m in team["members"]}
    del before["Hal"]
    assert after.items() > before.items()
    assert sorted(after.values()) == ["Blues"] * 5 + ["Reds"] * 5
    assert "Taken off their teams, as they are not among those playing: Hal" in err


def events(path):
    return {
        str(event["UID"]): event for event in Calendar.from_ical(path.read_bytes()).walk("VEVENT")
    }


def test_a_season_is_replanned_from_its_sheet_and_calendars_follow(run, tmp_path):
    names = ["Ann", "../Bob;x", "CON", "con.", "Eli", "Flo"]
    slots = [datetime(2026, 10, day, 18) for day in range(1, 7)]
    rows = [["Name", *slots], *([name, *"xxxxxx"] for name in names)]
    saved(tmp_path / "s.xlsx", {"Availability": rows})
    options = ("--in-place", "--ics", "cal", "--json", "--time-limit", 0.5)
    first = json.loads(run("schedule", "s.xlsx", *options)[1])["sessions"]
    assert first[0].items() >= {"date": "2026-10-01", "time": "18:00", "court": 1}.items()
    files = ["Ann.ics", "Eli.ics", "Flo.ics", "_Bob_x.ics", "_CON.ics", "con_.ics"]
    assert sorted(path.name for path in (tmp_path / "cal").iterdir()) == files
    before = events(tmp_path / "cal/Ann.ics")
    assert [e["DTSTART"].dt.date().isoformat() for e in before.values()] == [
        s["date"] for s in first if "Ann" in s["players"]
    ]

    stand_in = next(name for name in names if name not in first[0]["players"])
    edit("s.xlsx", "Schedule", G2=stand_in)
    edit("s.xlsx", "Availability", **{f"{column}2": None for column in "DEFG"})
    second = json.loads(run("schedule", "s.xlsx", "--keep-until", "2 Oct 2026", *options)[1])[
        "sessions"
    ]
    assert [s["players"] for s in second[:2]] == [
        [*first[0]["players"][:3], stand_in],
        first[1]["players"],
    ]
    assert cells("s.xlsx", "Schedule")[1][6] == stand_in
    assert len(cells("s.xlsx", "Schedule")) == 7
    assert ["What changed"] in cells("s.xlsx", "Season Meta")
    after = events(tmp_path / "cal/Ann.ics")
    dropped = [
        uid for uid, event in before.items() if event["DTSTART"].dt.date() > date(2026, 10, 2)
    ]
    assert dropped
    assert all(
        (after[uid]["STATUS"], after[uid]["SEQUENCE"]) == ("CANCELLED", 1) for uid in dropped
    )


def test_a_calendar_of_someone_elses_is_not_overwritten(run, tmp_path):
    (tmp_path / "Ann.ics").write_text("mine")
    (tmp_path / "s.csv").write_text("Name,2026-10-01\nAnn,x\nBob,x\nCy,x\nDee,x\n")
    assert run("schedule", "s.csv", "--ics", ".")[0] == 0
    assert (tmp_path / "Ann.ics").read_text() == "mine"
    assert [event["DTSTART"].dt for event in events(tmp_path / "Ann-2.ics").values()] == [
        date(2026, 10, 1)
    ]


@pytest.mark.parametrize("name", ["t.xlsx", "t.xlsm"])
def test_a_template_works_at_once_and_is_never_overwritten_unasked(run, tmp_path, name):
    assert run("template", name)[0] == 0
    made = (tmp_path / name).read_bytes()
    assert run("template", name, "--teams", 4)[0] == 1
    assert (tmp_path / name).read_bytes() == made
    assert run("template", name, "--teams", 4, "--force")[0] == 0
    assert "Team 4" in run("sort", name)[1]
    assert "16 of 16 courts filled" in run("schedule", name, "--time-limit", 0.3)[1]
    assert (tmp_path / name.replace("t.", "t-teams.")).exists()


def test_a_template_takes_a_roster_and_lays_out_slots(run, tmp_path):
    (tmp_path / "r.csv").write_text(
        "Autumn\n\nPlayer;Skill;Sex;Phone\n=1+1;7,5;F;007\nBob;5;M;\nCy;3;F;\n"
    )
    slots = (
        "--first-date",
        "2026-12-28",
        "--last-date",
        "2027-01-04",
        "--weekdays",
        "Mon,thursday",
        "--times",
        "6pm,19:30",
    )
    assert run("template", "t.xlsx", "--from", "r.csv", "--teams", 2, "--courts", 3, *slots)[0] == 0
    header, first, *_ = cells("t.xlsx", "Roster")
    assert header == ["Player", "Skill", "Sex", "Phone"]
    assert (first[0], first[3], openpyxl.load_workbook("t.xlsx")["Roster"]["A2"].data_type) == (
        "=1+1",
        "007",
        "s",
    )
    dates, courts, *names = cells("t.xlsx", "Availability")
    assert [f"{day:%d %H:%M}" for day in dates[1:]] == [
        f"{d} {t}" for d in ("28", "31", "04") for t in ("18:00", "19:30")
    ]
    assert (courts, names) == (["Courts", *[3] * 6], [["=1+1"], ["Bob"], ["Cy"]])
    assert (
        run("sort", "t.xlsx", "--seed", 1, "--json")[1]
        == run("sort", "r.csv", "--teams", 2, "--seed", 1, "--json")[1]
    )


def test_check_shows_how_a_file_is_read_and_writes_nothing(run, tmp_path):
    saved(tmp_path / "bad.xlsx", [*ROSTER, ["Ivy", "good"]])
    saved(
        tmp_path / "dated.xlsx",
        [["Name", "Joined", "Rating"], *([f"P{n}", date(2026, 1, n), n % 5] for n in range(1, 25))],
    )
    code, out, err = run(
        "check", SAMPLES / "volleyball.csv", SAMPLES / "tennis-season.csv", "dated.xlsx", "bad.xlsx"
    )
    assert (code, "Roster!B10" in err, len(list(tmp_path.iterdir()))) == (1, True, 2)
    assert (out.count("ready to sort"), out.count("ready to schedule")) == (2, 1)
    assert all(words in out for words in ("Read 18 players", "Rating (ratings)", "Read 23 slots"))


def test_a_template_takes_availability(run):
    assert run("template", "t.xlsx", "--from", SAMPLES / "tennis-season.csv")[0] == 0
    options = ("--method", "published", "--seed", 1, "--json")
    assert (
        run("schedule", "t.xlsx", *options)[1]
        == run("schedule", SAMPLES / "tennis-season.csv", *options)[1]
    )


def test_two_inputs_of_one_name_get_an_output_each(run, tmp_path):
    for folder in ("a", "b", "out"):
        (tmp_path / folder).mkdir()
    inputs = [saved(tmp_path / folder / "r.xlsx", ROSTER) for folder in "ab"]
    for _ in range(2):
        assert run("sort", *inputs, "--teams", 2, "-o", "out")[0] == 0
    assert sorted(path.name for path in (tmp_path / "out").iterdir()) == [
        "r-teams-2.xlsx",
        "r-teams.xlsx",
    ]


def test_games_on_a_dropped_date_or_of_a_player_who_left_are_cancelled(run, tmp_path):
    season = tmp_path / "s.csv"
    season.write_text("Name,2026-10-01,2026-10-08\nAnn,x,x\nBob,x,x\nCy,x,x\nDee,x,x\n")
    run("schedule", season, "--ics", "cal")
    season.write_text("Name,2026-10-01\nAnn,x\nBob,x\nCy,x\nEli,x\n")
    run("schedule", season, "--ics", "cal")
    statuses = [
        [e["STATUS"] for e in events(tmp_path / f"cal/{n}.ics").values()] for n in ("Ann", "Dee")
    ]
    assert statuses == [["CONFIRMED", "CANCELLED"], ["CANCELLED"] * 2]
    edit("s-schedule.xlsx", "Schedule", D2="Ann", E2="Ann")
    assert (
        "Schedule!D2: Ann is down twice" in run("schedule", season, "--keep-until", "2026-10-01")[2]
    )


def test_a_csv_is_sorted_without_the_slow_imports_that_it_does_not_need(tmp_path):
    (roster := tmp_path / "list.csv").write_text("Name,Rating\nAnn,1\nBo,2\nCy,3\nDee,4\n")
    command = [sys.executable, "-X", "importtime", "-m", "teamsorter_xl", "sort", roster]
    done = subprocess.run([*command, "--teams", "2"], capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "teamsorter_xl.files.xlsx.graft" in imported
    assert not imported & {"openpyxl", "highspy", "xlwings", "teamsorter_xl.solvers.league.solve"}
