"""The search stops on counted work without a gain, and a longer time limit buys more of it."""

import pytest

from benchmarks.rosters import random_league, year_group, youth_division
from teamsorter_xl import LeagueRequest
from teamsorter_xl.core.budget import Budget
from teamsorter_xl.solvers.league.solve import LeagueSolver


def solved(request, time_limit):
    budget = Budget(time_limit)
    result = LeagueSolver(LeagueRequest.parse(request)).solve(1, budget)
    return result.meta, budget.total - budget.left


@pytest.mark.sweep(3)
@pytest.mark.parametrize("request_", [random_league(60), random_league(120), youth_division(2)])
def test_once_every_bound_is_reached_most_of_the_work_is_left(request_):
    meta, work = solved(request_, 10)
    assert meta.optimal
    assert work < 0.15 * Budget(10).total
    assert solved(request_, 90)[1] > 2 * work


@pytest.mark.parametrize("seed", range(5))
def test_the_counts_and_the_averages_come_first(seed):
    assert solved(random_league(120, seed), 0.1)[0].optimal


@pytest.mark.trial
def test_it_goes_on_where_requests_are_unmet():
    request = year_group(90, 0)
    (hurried, _), (meta, work) = solved(request, 0.2), solved(request, 4)
    assert meta.requests_met > hurried.requests_met
    assert work > 0.3 * Budget(4).total
