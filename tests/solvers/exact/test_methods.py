"""The fast paths against each other, at sizes past brute force, and their parts against it."""

import random
from itertools import combinations

import numpy as np
import pytest

from benchmarks.rosters import SHAPES, random_request
from teamsorter_xl import list_solutions, sort_teams
from teamsorter_xl.core.arithmetic import with_average
from teamsorter_xl.core.budget import Budget, OutOfReachError
from teamsorter_xl.solvers.exact import search
from teamsorter_xl.solvers.exact.bounds import Bounds
from teamsorter_xl.solvers.exact.instance import SplitInstance
from teamsorter_xl.solvers.exact.lineups import DealtLineups
from teamsorter_xl.solvers.exact.methods.matching import UNMATCHED, complete_matching
from teamsorter_xl.solvers.exact.params import PARAMS
from tests.solvers.exact.brute_force import as_solution, partitions


def out_of_reach(*_):
    raise OutOfReachError


def answer(request):
    meta = sort_teams(request, seed=0).meta
    assert meta.solution_count_exact
    return meta.rating_diff, meta.solution_count


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("players", [19, 24, 27])
def test_the_two_team_table_agrees_with_the_sweep(players, shape, monkeypatch):
    request = random_request(players, 2, shape=shape)
    by_table = answer(request)
    monkeypatch.setattr(search, "TwoTeamLineups", out_of_reach)
    assert answer(request) == by_table


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize(("players", "teams", "criteria"), [(18, 9, 2), (15, 10, 3), (17, 9, 4)])
def test_the_pair_search_agrees_with_the_sweep(players, teams, criteria, shape, monkeypatch):
    request = random_request(players, teams, criteria, shape)
    by_matching = answer(request)
    monkeypatch.setattr(
        search.SplitSearch, "_prove_by_matching", search.SplitSearch._prove_by_sweeps
    )
    assert answer(request) == by_matching


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize(("players", "teams"), [(24, 4), (22, 5), (23, 3)])
def test_local_search_alone_finds_what_the_sweep_proves(players, teams, shape, monkeypatch):
    request = random_request(players, teams, shape=shape)
    spread, count = answer(request)
    monkeypatch.setattr(search, "Sweeper", out_of_reach)
    meta = sort_teams(request, seed=0, time_limit=1).meta
    assert meta.rating_diff_lower_bound <= spread == meta.rating_diff
    assert meta.solution_count <= count


def test_two_hundred_players_in_two_teams_are_counted():
    request = random_request(200, 2)
    ratings = {p["name"]: round(10 * p["rating"][0]) for p in request["participants"]}
    solutions = list_solutions(request)
    assert solutions.meta.solution_count_exact
    ways = np.zeros((101, sum(ratings.values()) + 1))
    ways[0, 0] = 1
    for rating in ratings.values():
        ways[1:, rating:] += ways[:-1, :-rating].copy()
    half, odd = divmod(sum(ratings.values()), 2)
    assert solutions.meta.solution_count == pytest.approx(ways[100, half] / (2 - odd), rel=1e-9)
    lineups = [solutions.names(number) for number in (1, 2, 10**40, solutions.meta.lineup_count)]
    assert len(set(map(as_solution, lineups))) == 4
    assert {abs(sum(map(ratings.get, a)) - sum(map(ratings.get, b))) for a, b in lineups} == {odd}


@pytest.mark.parametrize("seed", range(60))
def test_root_bounds_hold_for_every_split(seed):
    rng = random.Random(seed)
    teams, size = rng.choice([(2, 4), (3, 3), (4, 2), (5, 2)])
    ratings = [
        (rng.choice([0, 10, 20, 30, 200]),) for _ in range(teams * size - rng.randrange(teams))
    ]
    problem = SplitInstance.of(ratings, (rng.choice([10, 15]),), teams)
    classes = np.repeat(range(len(problem.counts)), problem.counts)
    bounds = Bounds.of(problem)
    for split in partitions(list(range(teams * size)), size):
        if all((classes[list(team)] == len(problem.members)).sum() < 2 for team in split):
            totals = problem.ratings[0][classes[np.array(split)]].sum(axis=1)
            assert totals.min() <= bounds.low[0]
            assert totals.max() >= bounds.high[0]


def test_dealing_numbers_each_lineup_once():
    members, split = [(0, 1, 2, 3), (4, 5, 6), (7,)], ((0, 0), (0, 1), (0, 1), (1, 2))
    class_of = {player: n for n, players in enumerate(members) for player in players}
    expected = {
        as_solution(teams)
        for teams in partitions(list(range(8)), 2)
        if tuple(sorted(tuple(class_of[p] for p in team) for team in teams)) == split
    }
    lineups = DealtLineups(members, split)
    assert lineups.count == len(expected)
    assert {as_solution(lineups.lineup(index)) for index in range(lineups.count)} == expected


@pytest.mark.parametrize("seed", range(150))
def test_a_perfect_matching_is_found_exactly_when_there_is_one(seed):
    rng = random.Random(seed)
    edges = {edge for edge in combinations(range(10), 2) if rng.random() < 0.28}
    neighbours = [
        [b for b in rng.sample(range(10), 10) if tuple(sorted((a, b))) in edges] for a in range(10)
    ]
    mates = [UNMATCHED] * 10
    exists = any(edges.issuperset(pairs) for pairs in partitions(list(range(10)), 2))
    assert complete_matching(neighbours, mates) == exists
    assert not exists or all(mates[b] == a and b in neighbours[a] for a, b in enumerate(mates))


@pytest.mark.parametrize(("players", "teams"), [(300, 299), (1000, 700), (1000, 500)])
def test_pairs_on_one_rating_are_proven_at_any_size(players, teams):
    assert sort_teams(random_request(players, teams), time_limit=0.5).meta.optimal


@pytest.mark.parametrize(
    "case",
    [(24, 4, 1, "bell"), (28, 7, 1, "uniform"), (24, 4, 2, "one-to-five"), (36, 6, 1, "one-star")],
)
def test_the_forecast_is_near_the_work_that_a_count_takes(case, monkeypatch):
    forecasts, real = [], search.count_work
    monkeypatch.setattr(search, "count_work", lambda *a: forecasts.append(real(*a)) or 0)
    work = count_with_its_work(case)[1]
    assert work / 8 < forecasts[0] < work * 8


@pytest.mark.parametrize(
    "case", [(32, 4, 1, "uniform"), (40, 8, 1, "bell"), (150, 5, 1, "one-to-five")]
)
def test_a_count_that_is_out_of_reach_is_given_up_after_a_glance(case):
    lineups, work = count_with_its_work(case)
    assert lineups is None
    assert work <= PARAMS.glance_work


def count_with_its_work(case):
    ratings = (p["rating"] for p in random_request(*case, seed=1)["participants"])
    players = [
        with_average([round(10 * rating) for rating in player_ratings])
        for player_ratings in ratings
    ]
    budget = Budget(10)
    attack = search.SplitSearch(
        SplitInstance.of(players, sorted(players)[case[0] // 2], case[1]), random.Random(1), budget
    )
    assert attack.prove()
    before = budget.left
    return attack.count(), before - budget.left


def test_codes_keep_their_high_bits_where_an_index_has_32(monkeypatch):
    request, nonzero = random_request(36, 12, 2), np.nonzero
    usual = sort_teams(request, seed=1)
    monkeypatch.setattr(np, "nonzero", lambda a: tuple(i.astype(np.int32) for i in nonzero(a)))
    assert sort_teams(request, seed=1) == usual
