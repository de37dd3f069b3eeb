from benchmarks.rosters import league_kept_apart
from teamsorter_xl import form_league
from tests.solvers.league.test_solve import judge, team_of


def test_even_teams_are_found_among_hundreds_of_keep_aparts():
    request = league_kept_apart(1, players=100, pairs=560) | {"tolerance": 0}
    *counts, _, gap, _ = judge(request, team_of(form_league(request, seed=1, time_limit=5)))
    assert counts == [1, 1, 1]
    assert gap <= 0.4
