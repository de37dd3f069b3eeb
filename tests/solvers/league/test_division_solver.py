from collections import Counter

import pytest

from teamsorter_xl import ConflictError, InputError, form_league
from teamsorter_xl.solvers.league import search
from tests.solvers.league.brute_force import best_of, judge, random_club
from tests.solvers.league.test_solve import league, out_of_reach, team_of


def check_nights_and_turnout(request, result):
    players = {player["name"]: player for player in request["participants"]}
    for team in result.teams:
        team_players = [players[member.name] for member in team.members]
        assert not any(team.night in (player["cannot_practise"] or ()) for player in team_players)
        for date, present in (team.present or {}).items():
            assert present == sum(date not in (player["away"] or ()) for player in team_players)
    if "nights" in request:
        nights = Counter(team.night for team in result.teams)
        assert None not in nights
        assert max(nights.values()) <= (request["teams_a_night"] or len(result.teams))


@pytest.mark.sweep(7)
@pytest.mark.parametrize("seed", range(120))
def test_every_rule_matches_brute_force_with_and_without_enumeration(seed, monkeypatch):
    request = random_club(seed)
    if (best := best_of(request)) is None:
        with pytest.raises(InputError, match=r"cannot|leave one empty"):
            form_league(request)
        return
    for _ in ("enumerated", "searched"):
        result = form_league(request, seed=seed, time_limit=1)
        assert judge(request, team_of(result)) == best
        assert (result.meta.average_gap_lower_bound or 0) <= best[-1] + 1e-7
        check_nights_and_turnout(request, result)
        monkeypatch.setattr(search, "every_arrangement", out_of_reach)


def test_girls_go_in_twos_and_that_is_no_fault():
    pupils = ({"gender": "Girl" if n < 7 else "Boy", "rating": 40 + n * 7 % 53} for n in range(28))
    alone = {"column": "gender", "answer": "F", "never_alone": True}
    result = form_league(league(7, *pupils, quotas=[alone]), seed=1, time_limit=2)
    assert sorted(team.women for team in result.teams) == [0, 0, 0, 0, 2, 2, 3]
    assert (result.meta.gaps.size, result.meta.compromises) == (0, [])


@pytest.mark.parametrize(
    ("limits", "words"),
    [
        ({"at_least": 1}, "3 teams need 3, and there is 1 (P00)"),
        ({"at_most": 0}, "3 teams have room for 0, and there is 1"),
        ({"never_alone": True}, "there is 1 (P00), with nobody to join them"),
    ],
)
def test_a_quota_that_the_numbers_defeat_says_so(limits, words):
    quota = {"column": "position", "answer": "gk", **limits}
    with pytest.raises(InputError) as caught:
        form_league(league(3, {"spread": {"Position": "GK"}}, *[{}] * 5, quotas=[quota]))
    assert words in str(caught.value)


def test_the_players_whose_nights_clash_are_named():
    only = {night: {"cannot_practise": sorted({"M", "T", "W"} - {night})} for night in "MTW"}
    with pytest.raises(ConflictError, match="P00 cannot practise on T or W") as caught:
        form_league(league(2, *only.values(), {"cannot_practise": "M"}, {}, {}))
    assert caught.value.names == ["P00", "P01", "P02"]
    with pytest.raises(ConflictError, match=r"in one group \(Fox\)") as caught:
        form_league(league(2, only["M"] | {"family": "Fox"}, only["T"] | {"family": "Fox"}, {}))
    assert caught.value.names == ["P00", "P01"]


def test_a_team_keeps_its_night_and_the_rest_are_spread_over_the_week():
    request = league(4, *[{}] * 8, nights=["Mon", "Tue"], team_nights={"Team 3": "Tue"})
    for seed in range(5):
        nights = [team.night for team in form_league(request, seed=seed).teams]
        assert (nights[2], nights.count("Mon")) == ("Tue", 2)


def test_the_turnout_says_what_holds_it_down():
    meta = form_league(league(2, *[{"away": "3 Oct"}] * 3, *[{}] * 5)).meta
    assert meta.turnout == [
        "The fewest players that any team has on any date is 2. "
        "It cannot be higher, as only 5 can come on 3 Oct."
    ]
    meta = form_league(league(2, *[{"away": "3 Oct", "family": "A"}] * 3, *[{}] * 5)).meta
    assert "is 1. It cannot be higher without breaking a rule" in meta.turnout[0]


def test_ties_do_not_make_a_quarter_of_half_the_league():
    result = form_league(league(2, *({"rating": r} for r in [1] * 4 + [2] * 6 + [3] * 10)))
    assert result.meta.titles == {"weakest": "Rated 1 or less"}
    assert [(team.weakest, team.strongest) for team in result.teams] == [(2, None)] * 2


def test_a_night_that_is_listed_twice_is_one_night():
    request = league(2, *[{"cannot_practise": "Mon"}] * 4, nights=["Mon", "Tue", "mon"])
    assert [team.night for team in form_league(request, seed=1).teams] == ["Tue", "Tue"]
