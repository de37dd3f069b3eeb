import pytest

from benchmarks.rosters import mixed_pairs
from teamsorter_xl import form_league
from tests.solvers.league.test_solve import team_of


def test_many_mixed_pairs_are_as_even_as_sorting_makes_them_and_keep_their_rules():
    request = mixed_pairs(1600)
    players = request["participants"]
    women, men = (sorted(players[start::2], key=lambda p: p["rating"]) for start in (0, 1))
    by_sorting = [(a["rating"] + b["rating"]) / 2 for a, b in zip(women, men[::-1], strict=True)]
    for woman, man in zip(women[300:320], men[::-1][300:], strict=False):
        woman["keep_apart"] = [man["name"]]
    result = form_league(request, seed=1, time_limit=2)
    assert result.meta.gaps.average_rating == pytest.approx(max(by_sorting) - min(by_sorting))
    assert result.meta.gaps.women == 0
    teams = team_of(result)
    assert all(teams[p["name"]] != teams[other] for p in women for other in p.get("keep_apart", ()))
