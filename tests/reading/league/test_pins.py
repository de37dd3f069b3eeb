import pytest

from tests.books import refusal, said, sort, team_of, with_columns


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
