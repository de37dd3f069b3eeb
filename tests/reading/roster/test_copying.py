"""The copy of a CSV is next week's roster, also for those who were left out this week."""

import json

import pytest

from teamsorter_xl import schedule_workbook, sort_workbook
from tests.books import cells, edit, is_anywhere, ratings

NAMES = ["Amy Fox", "Cal Orr", "Dee Poe", "Eli Roe", "Ben Fox", "Gus Wu", "Hal Ng", "Ida May"]
TONIGHT = "\n".join(NAMES[:4])


def roster(folder, header, answers):
    rows = (f"{name};{answers.get(name.split()[0], '')}\n" for name in NAMES)
    (path := folder / "a.csv").write_text(f"Name;{header}\n{''.join(rows)}", "utf-8")
    return path


def players(run, path):
    return json.loads(run("check", path, "--json")[1])["players"]


@pytest.mark.sweep(4)
@pytest.mark.parametrize(
    ("header", "answers"),
    [
        ("Sibling", {"Amy": "Ben", "Gus": "Hal Ng (asthma)"}),
        ("Family", {"Amy": "asthma@example.org", "Ben": "asthma@example.org"}),
        ("Coach;Parent Email", {"Gus": "Head;asthma@example.org", "Hal": ";asthma@example.org"}),
        ("Baggage", {"Amy": "Ben Fox"}),
        ("Dates Away;Gender", {"Amy": "3 Oct;F", "Ben": "3 Oct, 10 Oct, 17 Oct"}),
        ("Dates Away;Gender", {"Amy": "3 Oct;F", "Gus": "10 Oct (asthma)"}),
        ("Cannot Practise", {"Ben": "Mon - he has an asthma clinic", "Gus": "Tue"}),
        ("Plays With", {"Amy": "Ben Fox as he has asthma", "Ben": "Amy Fox, Gus Wu, Hal Ng"}),
        ("Keep Apart", {"Ben": "Gus Wu (asthma)", "Hal": "asthma"}),
        ("Captain", {"Ben": "Yes please, my asthma is much better now"}),
        ("Status", {"Ben": "injured: asthma", "Gus": "active (asthma)", "Hal": "in attesa"}),
        ("Absent", {"Ben": "\u2713 asthma"}),
        ("Division", {name[:3]: "U8" if n < 4 else "U10" for n, name in enumerate(NAMES)}),
        ("Position", dict.fromkeys(["Ben", "Gus"], "Anywhere on the left wing") | {"Amy": "GK"}),
        ("Level", {n[:3]: "Expert" for n in NAMES} | {"Ben": "Novice, as he has asthma"}),
    ],
)
def test_those_who_are_not_here_keep_what_was_read_and_no_remark(run, tmp_path, header, answers):
    source = roster(tmp_path, header, answers)
    output = sort_workbook(source, teams=2, seed=1, tonight=TONIGHT).path
    assert not is_anywhere("asthma", output)
    (elsewhere := tmp_path / "elsewhere").mkdir()
    next_week = output.rename(elsewhere / "next.xlsx")
    assert players(run, next_week) == players(run, source)
    assert any(len(player) > 1 for player in players(run, source)) or header in ("Status", "Absent")


@pytest.mark.parametrize("header", ["Pin to Team", "Position", "Group", "Dates Away", "Coach"])
def test_a_remark_in_place_of_an_answer_is_not_copied(tmp_path, header):
    answers = {"Amy": "3 Oct" if header == "Dates Away" else "Reds", "Ben": "he has had bad asthma"}
    run = sort_workbook(roster(tmp_path, header, answers), teams=2, seed=1, tonight=TONIGHT)
    assert not is_anywhere("asthma", run.path)


def test_somebody_who_is_marked_absent_keeps_their_family(run, tmp_path):
    source = roster(tmp_path, "Absent;Sibling", {"Amy": ";Ben", "Ben": "yes;"})
    edit(output := sort_workbook(source, teams=2, seed=1).path, "Roster", B6=None)
    assert [p["name"] for p in players(run, output) if "family" in p] == ["Amy Fox", "Ben Fox"]


def test_somebody_who_is_out_of_a_season_keeps_their_marks_and_their_partner(tmp_path):
    answers = {name[:3]: ";;x;x" for name in NAMES} | {"Amy": ";Ben Fox;x;x", "Ben": "yes;;;x"}
    source = roster(tmp_path, "Absent;Couple;2027-03-01;2027-03-08", answers)
    rows = cells(schedule_workbook(source, seed=1, time_limit=0.2).path, "Availability")
    assert (rows[1], rows[5]) == (["Amy Fox", "Ben Fox", "x", "x"], ["Ben Fox", "yes", "x"])


def test_a_plus_handicap_keeps_its_sign_without_its_remark(tmp_path):
    answers = {name[:3]: n + 3 for n, name in enumerate(NAMES)} | {"Amy": "+2 last year"}
    run = sort_workbook(roster(tmp_path, "Handicap", answers), teams=2, seed=1)
    assert ratings(sort_workbook(run.path, teams=2, seed=1)) == ratings(run)
