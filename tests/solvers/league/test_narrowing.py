from random import Random

import numpy as np
import pytest

from benchmarks.rosters import grouped_league
from teamsorter_xl import InputError, LeagueRequest, form_league
from teamsorter_xl.core.budget import Budget
from teamsorter_xl.solvers.league.model.objective import Objective
from teamsorter_xl.solvers.league.params import CoverParams
from teamsorter_xl.solvers.league.proofs import cover
from teamsorter_xl.solvers.league.proofs.exhaustive import every_arrangement
from teamsorter_xl.solvers.league.proofs.narrowing import Narrowing
from teamsorter_xl.solvers.league.searches.draft import draft
from teamsorter_xl.solvers.league.settling import settle_counts
from teamsorter_xl.solvers.league.solve import LeagueSolver
from tests.solvers.league.brute_force import random_club
from tests.solvers.league.test_solve import judge, team_of


@pytest.mark.sweep(7)
@pytest.mark.parametrize("seed", range(60))
def test_from_the_worst_teams_it_reaches_and_proves_the_best_of_all(seed, monkeypatch):
    """Enumeration, which is checked against brute force, is the judge at this size."""
    if seed % 2:
        monkeypatch.setattr(cover, "COVER", CoverParams(most_to_relax=0))
    request, budget = random_club(seed, *[(3, 13), (4, 13), (4, 12)][seed % 3]), Budget(60)
    try:
        league = LeagueSolver(LeagueRequest.parse(request))._solvers[0].league
        evenness = settle_counts(league, draft(league), "ABCD", Random(seed), budget)
    except InputError as error:
        assert "cannot" in str(error)  # noqa: PT017 (most of these leagues are sound)
        return
    every = every_arrangement(league, evenness, budget)
    gaps = Objective(league, 0.0).scores(every)[:, 0]
    narrowing = Narrowing(league, every[gaps.argmax()], 0, budget)
    narrowing.search(evenness)
    assert league.keeps_the_rules(narrowing.team_of)
    assert np.ptp(league.strengths(narrowing.team_of)) == pytest.approx(gaps.min(), abs=1e-6)
    assert narrowing.is_proven


@pytest.mark.parametrize(("seed", "gap"), [(0, 1 / 12), (10, 0.1), (17, 0.8), (45, 1 / 3)])
def test_grouped_leagues_reach_the_gap_that_cp_sat_proves(seed, gap):
    request = grouped_league(seed) | {"tolerance": 0}
    result = form_league(request, seed=1)
    assert judge(request, team_of(result))[:5] == (1, 1, 1, [], pytest.approx(gap))
    assert result.meta.optimal
    assert result.meta.average_gap_lower_bound == pytest.approx(gap)


def test_a_search_that_is_cut_short_claims_nothing():
    meta = form_league(grouped_league(93), seed=1, time_limit=0.1).meta
    assert not meta.optimal
    assert meta.average_gap_lower_bound < meta.gaps.average_rating
