"""HiGHS solves what it is given, is charged for it, and stops when told, in either build."""

import random
from itertools import count

import numpy as np
import pytest

from teamsorter_xl.core.budget import Budget
from teamsorter_xl.core.mip import Model, solve_in_fractions, with_ties_broken

SEARCHES = {
    "within the budget": lambda model, cost, budget: model.minimise_within_budget(cost, budget),
    "within nodes": lambda model, cost, budget: model.minimise(cost, budget, 10**6),
}
each_search = pytest.mark.parametrize("search", SEARCHES.values(), ids=SEARCHES)


def workshop():
    """Return a model and a cost. The best is 3 and 1 in whole numbers, but 3 and 1.5 if not."""
    model = Model()
    chairs, tables = model.add_variables([3, 10])
    model.require({chairs: 2, tables: 2}, most=9)
    return model, {chairs: -3, tables: -2}


def market_split(rows):
    """Return a model and a cost that take hours with 6 rows, and a moment with 2."""
    rng, model = random.Random(1), Model()
    chosen, misses = model.add_variables([1] * 10 * (rows - 1)), model.add_variables([999] * rows)
    for miss in misses:
        weights = {item: rng.randrange(100) for item in chosen}
        half = sum(weights.values()) // 2
        model.require({**weights, miss: 1}, half, half)
    return model, dict.fromkeys(misses, 1)


@each_search
def test_the_optimum_is_found_and_proven(search):
    solution = search(*workshop(), Budget(10))
    assert (solution.values.tolist(), solution.proven) == ([3, 1], True)


@each_search
@pytest.mark.parametrize(("terms", "least", "most"), [({0: 2}, 3, 3), ({0: 1}, 2, 1), ({}, 1, 1)])
def test_an_impossible_model_is_proven_so(search, terms, least, most):
    model, cost = workshop()
    model.require(terms, least, most)
    solution = search(model, cost, Budget(10))
    assert (solution.values, solution.proven) == (None, True)


@each_search
def test_a_model_may_have_no_constraints_or_no_variables(search):
    model = Model()
    assert search(model, {}, Budget(10)).values is None
    model.add_variables([4])
    assert search(model, {0: -1}, Budget(10)).values.tolist() == [4]


def test_a_tie_goes_the_same_way_whatever_the_order_of_the_variables():
    winners = set()
    for seed in range(8):
        model = Model()
        variables = random.Random(seed).sample(model.add_variables([1] * 12), 12)
        model.require(dict.fromkeys(variables, 1), 3, 3)
        cost = with_ties_broken(dict.fromkeys(variables[:6], 1), variables, 1 / 3)
        values = model.minimise_within_budget(cost, Budget(10)).values
        winners.add(tuple(values[variables].tolist()))
    (winner,) = winners
    assert sum(winner[6:]) == 3


def test_fractions_give_a_bound():
    model, cost = workshop()
    assert model.least_in_fractions(cost, Budget(10)) == pytest.approx(-12)


def test_amounts_add_up_to_what_is_needed_if_they_can():
    columns = np.array([[2, 0, 0], [1, 1, 0]])
    amounts = solve_in_fractions(columns, np.array([2.0, 1, 0]), Budget(10))
    assert amounts.tolist() == pytest.approx([0.5, 1])
    assert solve_in_fractions(columns, np.array([0.0, 1, 0]), Budget(10)) is None


def test_a_search_ends_when_its_work_runs_out():
    budget = Budget(60)
    with budget.use_at_most(50_000_000):
        solution = Model.minimise_within_budget(*market_split(6), budget)
        assert budget.left == -1
    assert not solution.proven
    assert not budget.timed_out


def test_the_watcher_sees_a_search_make_progress():
    shares = []
    budget = Budget(60, lambda share: shares.append(share) or len(shares) > 9)
    Model.minimise_within_budget(*market_split(6), budget)
    assert shares == sorted(set(shares))
    assert len(shares) == 10


@each_search
def test_an_error_in_the_watcher_is_not_lost(search):
    answers = [False, False]
    with pytest.raises(IndexError):
        search(*market_split(6), Budget(60, lambda share: answers.pop()))


@each_search
def test_the_watcher_can_stop_a_search_and_the_best_so_far_is_kept(search):
    askings = count()
    budget = Budget(60, lambda share: next(askings) > 20)
    solution = search(*market_split(6), budget)
    assert next(askings) < 30
    assert budget.timed_out
    assert solution.values is not None
    assert not solution.proven


@each_search
def test_a_watcher_that_never_stops_changes_nothing(search):
    alone, watched = Budget(10), Budget(10, lambda share: False)
    found = [search(*market_split(2), budget).values.tolist() for budget in (alone, watched)]
    assert found[0] == found[1]
    assert alone.left == watched.left < alone.total
