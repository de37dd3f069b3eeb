import pytest

from teamsorter_xl import sort_workbook
from tests.books import ROSTER, refusal, said, saved, sort, team_of, with_columns

pytestmark = pytest.mark.sweep(3)


@pytest.mark.parametrize(
    ("pin", "teams"),
    [
        ("Reds or Blues", {"Reds", "Blues"}),
        ("reds/3", {"Reds", "Win or Lose"}),
        ("not Reds", {"Blues", "Win or Lose"}),
        ("Not Reds or Blues", {"Win or Lose"}),
        ("any but Team 2", {"Reds", "Win or Lose"}),
        ("Win or Lose", {"Win or Lose"}),
        ("not Win or Lose", {"Reds", "Blues"}),
    ],
)
def test_a_pin_may_be_a_choice(pin, teams):
    roster = [["Name", "Pin to Team"], ["Ann", pin], *([name] for name in "BCDEF")]
    names = "Reds, Blues, Win or Lose"
    runs = (sort(roster, teams=3, team_names=names, seed=seed) for seed in range(12))
    assert {team_of(run)["Ann"] for run in runs} == teams


def test_teams_take_their_names_from_choices_too():
    run = sort(with_columns(Pin_to_Team=["Owls or Larks", "not Owls"]))
    assert team_of(run)["Bob"] == "Larks"


def test_a_choice_of_nothing_is_refused():
    assert "rules out every team" in refusal(sort, with_columns(Pin_to_Team=["not 1 or 2"]))
    assert 'no team "Team 7"' in refusal(sort, with_columns(Pin_to_Team=["1 or Team 7"]))


@pytest.mark.parametrize(
    ("pins", "team"),
    [(["Reds", "Reds", "Blues"], "Reds"), ([2, 2], "Team 2"), (["Team 2", "not 1"], "Team 2")],
)
def test_a_column_headed_just_pin_holds_pins(pins, team):
    for seed in range(4):
        teams = team_of(sort(with_columns(Pin=pins), seed=seed))
        assert teams["Ann"] == teams["Bob"] == team


@pytest.mark.parametrize(
    "cells",
    [
        [4821, 1177, 4821, 9034, 2210, 7755, 1002, 3619],
        ["0001", "0002"],
        ["A7X9", "k2p4"],
        ["otter", "maple", "tiger", "cloud", "amber", "river", "stone", "lemon"],
        ["yes", "no", "yes"],
    ],
)
def test_a_secret_under_pin_is_neither_a_team_nor_a_rating(cells):
    with_ratings = with_columns(PIN=cells)
    for rows in (with_ratings, [[name, pin] for name, _, pin in with_ratings]):
        assert "Columns ignored: PIN." in said(sort(rows))


@pytest.mark.parametrize(
    ("names", "pin", "team"),
    [
        ("Team 4,Team 5,Team 6", "5", "Team 5"),
        ("101,102,103", "Team 103", "103"),
        ("3,1,2", "Team 1", "1"),
        ("Team 2,Team 1,Reds", "1", "Team 1"),
    ],
)
def test_a_number_means_the_team_that_bears_it(names, pin, team):
    assert team_of(sort(with_columns(Pin_to_Team=[pin]), teams=3, team_names=names))["Ann"] == team


@pytest.mark.parametrize("has_divisions", [False, True])
@pytest.mark.parametrize(
    "names",
    [
        *("Team 4,Team 5,Team 6", "101,102,103", "1,2,3", "3,1,2", "2024,2025", "Team 2,Team 1"),
        *("0,1", "Reds,7,Team 1", "007,08"),
    ],
)
def test_teams_with_numbers_for_names_are_kept(names, has_divisions, tmp_path):
    source = tmp_path / "a.csv"
    rows = [f"P{n}x,{n % 7},{('U8', 'U10')[n % 2] * has_divisions}\n" for n in range(13)]
    source.write_text("".join(["Name,Rating,Division\n", *rows[:12]]))
    quickly = {"seed": 1, "time_limit": 0.1}
    before = team_of(sort_workbook(source, teams=names.count(",") + 1, team_names=names, **quickly))
    source.write_text("".join(["Name,Rating,Division\n", *rows]))
    for _ in range(2):
        after = team_of(sort_workbook(source, keep=True, **quickly))
        assert after.pop("P12x") in before.values()
        assert after == before


def test_a_team_that_is_added_takes_a_number_that_is_free(tmp_path):
    source = saved(tmp_path / "a.xlsx", ROSTER)
    sort_workbook(source, team_names="1,3")
    run = sort_workbook(source, keep=True, teams=3, moves=4, time_limit=0.2)
    assert [team.name for team in run.result.teams] == ["1", "3", "Team 2"]


@pytest.mark.parametrize("names", ["7,007", "2,Team 2"])
def test_two_teams_with_one_number_are_both_kept(tmp_path, names):
    first = sort(with_columns(), teams=None, team_names=names, target=tmp_path / "a.xlsx")
    assert team_of(sort(with_columns(), teams=None, previous=first.path)) == team_of(first)
