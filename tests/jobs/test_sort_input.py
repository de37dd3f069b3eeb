"""What a run that keeps the teams makes of the organiser's edits."""

import openpyxl
import pytest

from teamsorter_xl import InputError, sort_workbook
from teamsorter_xl.report.own_formulas import OwnFormula
from tests.books import ROSTER, SAMPLES, column, fill_in, refusal, said, saved, sort


@pytest.fixture
def source(tmp_path):
    return saved(tmp_path / "club.xlsx", ROSTER)


def keep(source, **settings):
    return sort_workbook(source, keep=True, time_limit=0.5, **settings)


@pytest.mark.parametrize("moves", [None, 2])
def test_a_player_who_is_benched_by_hand_stays_there(source, moves):
    path = sort_workbook(source, teams=2).path
    fill_in(path, "Team", {"Ann": "Bench"})
    for _ in range(2):
        run = keep(source, moves=moves)
        assert [member.name for member in run.result.bench] == ["Ann"]
        assert "by lot" not in run.verdict


def test_a_drawn_bench_fills_the_place_of_one_who_is_benched_by_hand(source):
    run = sort_workbook(source, teams=2, team_size=3)
    out = run.result.teams[0].members[0].name
    fill_in(run.path, "Team", {out: "Bench"})
    after = keep(source).result
    assert out in [member.name for member in after.bench]
    assert [len(team.members) for team in after.teams] == [3, 3]


def test_a_new_name_and_a_stranger_are_told_of(source):
    path = sort_workbook(source, teams=2).path
    teams = column(path, "Team")
    fill_in(path, "Team", {name: "Reds" for name in teams if teams[name] == "Team 1"})
    workbook = openpyxl.load_workbook(path)
    workbook["Teams"].append(["Team 2", "Guest"])
    workbook.save(path)
    run = keep(source)
    assert run.changes == ["Team 1 is now called Reds.", "Guest leaves Team 2."]
    assert "not on the roster: Guest. Add them" in said(run)


def test_fewer_teams_than_are_kept_is_one_problem(source):
    sort_workbook(source, teams=4)
    with pytest.raises(InputError, match="4 teams to keep, but just 3") as caught:
        keep(source, teams=3)
    assert len(caught.value.problems) == 1


def test_an_output_of_a_template_that_was_saved_again_is_replaced(tmp_path):
    source = tmp_path / "league.xlsx"
    source.write_bytes((SAMPLES / "ultimate-league.xlsx").read_bytes())
    path = sort_workbook(source, time_limit=0.3).path
    openpyxl.load_workbook(path).save(path)
    assert sort_workbook(source, time_limit=0.3).path == path


@pytest.mark.parametrize(
    ("typed", "moved"),
    [("SUM(B2:B9)", "SUM(B2:B9)"), ("SUM(B$2:B9)", "SUM(B$2:B4)"), ("SUM(A9:B9)", "SUM(A4:B4)")],
)
def test_a_range_follows_its_row_only_if_it_is_about_that_row(typed, moved):
    assert (
        OwnFormula.from_text(typed, 9, {0: "x", 1: "y"}, None).text_for_row(4, ["x", "y"]) == moved
    )


def test_no_part_of_a_weight_or_of_team_names_is_passed_over():
    roster = [["Name", "Attack", "Defence"], ["Ann", 1, 2], ["Bo", 3, 1]]
    assert "There is no column" in refusal(sort, roster, rating="Attack:2 and Defence")
    assert "have no divisions" in refusal(sort, roster, team_names="U8: Lions; U10: Bears")
