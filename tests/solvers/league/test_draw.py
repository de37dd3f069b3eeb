import random

import pytest

from teamsorter_xl import form_league, sort_teams
from tests.solvers.league.test_solve import league, team_of


def line_up(result):
    return frozenset(frozenset(member.name for member in team.members) for team in result.teams)


@pytest.mark.sweep(3)
@pytest.mark.parametrize(("players", "teams", "decimals"), [(24, 2, 1), (24, 4, 0), (14, 2, 0)])
def test_each_click_draws_other_teams_that_are_just_as_fair(players, teams, decimals):
    rng = random.Random(players + teams)
    roster = [
        {"rating": round(rng.uniform(1, 10), decimals), "gender": "FMM"[n % 3]}
        for n in range(players)
    ]
    results = [form_league(league(teams, *roster), seed=seed, time_limit=1) for seed in range(8)]
    assert len(set(map(line_up, results))) >= 6
    assert len({result.meta.gaps.average_rating for result in results}) == 1
    assert max(result.meta.gaps.women for result in results) <= 1


@pytest.mark.parametrize("solve", [form_league, sort_teams])
def test_which_team_is_first_is_drawn_even_with_one_best_line_up(solve):
    request = league(3, *({"rating": rating} for rating in (1, 2, 4, 7, 9, 10)))
    results = [solve(request, seed=seed) for seed in range(20)]
    assert len(set(map(line_up, results))) == 1
    assert {team_of(result)["P00"] for result in results} == {0, 1, 2}
