import pytest

from teamsorter_xl.reading.cells.date_lists import weekdays_in
from tests.books import refusal, said, sort, with_columns


@pytest.mark.parametrize(
    ("text", "days"),
    [
        ("Tues & Thurs", {1, 3}),
        ("M/W", {0, 2}),
        ("Tu, Th", {1, 3}),
        ("Mon - Wed, Fri", {0, 1, 2, 4}),
        ("Mondays after 6pm; we can do the rest", {0}),
        ("weekends", {5, 6}),
        ("piano lessons", set()),
    ],
)
def test_weekdays_as_people_type_them(text, days):
    assert weekdays_in(text) == days


def night_of(run):
    return {member.name: team.night for team in run.result.teams for member in team.members}


@pytest.mark.parametrize(
    ("header", "cells"),
    [
        ("Cannot Practise", ["Mon", "tuesday", "None"]),
        ("Which night can your child NOT practice?", ["Mon", "Tue", "No conflicts"]),
        ("Unavailable", ["Mon", "Only Mon", "N/A", "Tue"]),
        ("Away", ["Mon", "Tue"]),
        ("Available nights", ["Tue", "Mon", "Any", "Mon, Tue"]),
        ("Practice availability", ["Monday does not work", "Mon, not Tue"]),
        ("Days you cannot practice after 5pm", ["Can do Tue", "Tue", "Mon is bad, Tue is fine"]),
        ("Which nights can you practice? (do not leave blank)", ["Tue", "Mon"]),
        ("Which nights work for you?", ["Tue", "Mon"]),
        ("Practice Night", ["any but Monday", "not Tue"]),
    ],
)
def test_can_and_cannot_are_told_by_the_header(header, cells):
    run = sort(with_columns(**{header: cells}))
    assert (night_of(run)["Ann"], night_of(run)["Bob"], run.warnings) == ("Tuesday", "Monday", [])


@pytest.mark.parametrize("marks", [("No", "Yes"), (None, "x"), ("Unavailable", "Available")])
def test_a_forms_grid(marks):
    columns = {"Practice [Monday]": marks, "Practice [Tuesday]": marks[::-1]}
    assert (night_of(run := sort(with_columns(**columns)))["Ann"], night_of(run)["Bob"]) == (
        "Tuesday",
        "Monday",
    )


@pytest.mark.parametrize(
    "header", ["Which days can you help at the bar?", "Preferred practice night"]
)
def test_other_columns_of_weekdays_are_only_offered(header):
    run = sort(with_columns(**{header: ["Sat", "Sun", "Fri"]}))
    assert "Exact split" in said(run)
    assert f"{header}: practice nights" in run.questions[0].choices


def test_a_setting_lists_the_nights_and_limits_them():
    roster = with_columns(Cannot_Practise=["Mon"])
    assert "Ann can make none of the nights: Monday" in refusal(sort, roster)
    assert 'Wensday". Type just the days' in refusal(sort, roster, nights="Tue, Wensday")
    assert "Tuesday twice" in refusal(sort, roster, nights="Tue, Tuesday")
    run = sort(roster, teams=3, nights="Mon, Wed, Fri", teams_a_night=1)
    assert sorted(team.night for team in run.result.teams) == ["Friday", "Monday", "Wednesday"]
    assert night_of(run)["Ann"] != "Monday"


def test_an_answer_that_is_not_understood_is_in_the_verdict():
    run = sort(with_columns(Cannot_Practise=["Mon", "Tue", "when it rains"]))
    assert run.verdict.startswith("Check these teams: the nights of 1 player were not read")
    assert "Roster row 4" in said(run)
