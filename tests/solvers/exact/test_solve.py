import random
from collections import Counter
from itertools import count, islice, product
from math import factorial, sqrt

import pytest

from benchmarks.rosters import SHAPES, random_request, request_of
from teamsorter_xl import Scale, list_solutions, sort_teams
from teamsorter_xl.core import budget
from tests.solvers.exact import brute_force
from tests.solvers.exact.brute_force import as_lineup, as_solution
from tests.solvers.exact.rosters import names_by_team, small_request


def as_list(figure):
    return figure if isinstance(figure, list) else [figure]


def assert_sound(request, result):
    """Assert that everyone plays once, in equal teams, and that the figures are the teams'."""
    teams, ratings = names_by_team(result), brute_force.measures(request)
    assert sorted(name for team in teams for name in team) == sorted(ratings)
    assert {len(team) for team in teams} == {result.meta.members_per_team}
    assert all(sum(member.is_placeholder for member in t.members) <= 1 for t in result.teams)
    assert as_list(result.meta.rating_diff) == [
        float(spread) for spread in brute_force.spreads_of(teams, ratings)
    ]
    assert [team.total_rating for team in result.teams] == [
        float(sum(ratings[name][-1] for name in team)) for team in teams
    ]
    assert result.meta.rating_diff_lower_bound <= result.meta.largest_spread


def assert_matches_brute_force(request):
    spreads, expected = brute_force.solve(request)
    result = sort_teams(request, seed=1)
    assert_sound(request, result)
    assert as_list(result.meta.rating_diff) == spreads
    assert result.meta.rating_diff_lower_bound == max(spreads)
    assert (result.meta.optimal, result.meta.solution_count_exact) == (True, True)
    assert result.meta.solution_count == len(expected)
    assert result.meta.lineup_count == len({as_lineup(solution) for solution in expected})
    listed = [as_solution(teams.values()) for teams in list_solutions(request)]
    assert Counter(listed) == Counter(expected)


@pytest.mark.sweep(5)
@pytest.mark.parametrize("seed", range(200))
def test_small_rosters_match_brute_force(seed):
    assert_matches_brute_force(small_request(seed))


@pytest.mark.sweep(5)
@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize(("players", "teams", "criteria"), [(12, 3, 1), (10, 4, 2)])
def test_twelve_places_match_brute_force(players, teams, criteria, shape):
    assert_matches_brute_force(random_request(players, teams, criteria, shape))


def test_numbered_placeholders_double_the_count():
    meta = sort_teams(request_of(3, [10, 10, 10, 9])).meta
    assert (meta.solution_count, meta.lineup_count, meta.rating_diff) == (12, 6, 1.0)
    assert (meta.min_team_rating, meta.max_team_rating) == (19.0, 20.0)


def test_averages_and_medians_round_half_away_from_zero():
    result = sort_teams(request_of(3, [[1.0, 1.1], [2.0, 2.1], [2.1, 2.2], [9, 9]]))
    placeholder = next(m for team in result.teams for m in team.members if m.is_placeholder)
    assert placeholder.rating == [2.1, 2.2]
    assert round(sum(team.total_rating for team in result.teams), 1) == 1.1 + 2.1 + 2.2 + 9 + 4.4


def test_a_finer_scale_keeps_its_digits():
    request = request_of(2, [-1.001, 1500, 1500.003, -1])
    assert sort_teams(request, scale=Scale(3, -5, 3000)).meta.rating_diff == 0.002


@pytest.mark.sweep(3)
@pytest.mark.parametrize(
    "request_",
    [
        request_of(3, [10, 10, 10, 9]),
        request_of(2, [1, 1, 2, 2, 2, 3, 3, 4]),
        request_of(3, [1, 2, 3, 4, 5, 6, 7, 8, 10]),
        request_of(2, [[1, 2], [2, 1], [1, 2], [2, 1], [3, 3], [3, 3], [2, 2], [2, 2]]),
        request_of(3, [5] * 5),
    ],
)
def test_the_draw_is_uniform(request_):
    _, expected = brute_force.solve(request_)
    assert len(expected) > 4
    draws = 40 * len(expected)
    seen = Counter(as_solution(names_by_team(sort_teams(request_, seed=s))) for s in range(draws))
    assert set(seen) == expected
    chi_square = sum((times - 40) ** 2 / 40 for times in seen.values())
    freedom = len(expected) - 1
    assert chi_square < freedom + 4 * sqrt(2 * freedom)


def test_unrated_players_are_shuffled_evenly_and_show_no_ratings():
    request = request_of(3, [None, [], None, [], None, None, None])
    results = [sort_teams(request, seed=seed) for seed in range(2100)]
    seen = Counter(as_lineup(names_by_team(result)) for result in results)
    assert (results[0].meta.lineup_count, results[0].meta.solution_count) == (105, 210)
    assert len(seen) == 105
    assert sum((times - 20) ** 2 / 20 for times in seen.values()) < 104 + 4 * sqrt(208)
    assert "rating" not in results[0].to_json()


def test_a_huge_count_is_exact():
    meta = sort_teams(request_of(100, [None] * 2000)).meta
    assert meta.solution_count == factorial(2000) // factorial(20) ** 100 // factorial(100)
    assert meta.solution_count_exact


def test_a_count_past_64_bits_matches_its_formula():
    # Every optimal team has four of each rating.
    meta = sort_teams(request_of(6, [3] * 24 + [8] * 24)).meta
    assert meta.solution_count == (factorial(24) // factorial(4) ** 6) ** 2 // factorial(6) > 2**64


@pytest.mark.parametrize(("players", "teams", "criteria"), [(22, 4, 1), (24, 4, 3), (90, 7, 1)])
def test_row_order_does_not_matter_but_the_seed_is_recorded(players, teams, criteria):
    request = random_request(players, teams, criteria)
    first = sort_teams(request)
    random.Random(0).shuffle(request["participants"])
    assert sort_teams(request, seed=first.meta.seed) == first


def test_line_up_numbers_do_not_depend_on_the_seed():
    request = random_request(16, 4, shape="half-point")
    assert list_solutions(request, seed=1).names(7) == list_solutions(request, seed=2).names(7)


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("criteria", [1, 3])
def test_24_players_in_4_teams_are_proven_on_a_second_of_work(criteria, shape):
    request = random_request(24, 4, criteria, shape)
    result = sort_teams(request, time_limit=1)
    assert_sound(request, result)
    assert (result.meta.optimal, result.meta.solution_count_exact) == (True, True)


@pytest.mark.sweep(5)
@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize(("players", "teams", "criteria"), [(203, 12, 1), (67, 9, 3), (99, 50, 2)])
def test_large_rosters_list_distinct_equally_fair_splits(players, teams, criteria, shape):
    request = random_request(players, teams, criteria, shape)
    solutions = list_solutions(request, seed=3, time_limit=0.5)
    result = solutions.draw()
    assert_sound(request, result)
    numbers = range(1, min(solutions.meta.lineup_count, 30) + 1)
    assert len({as_solution(solutions.names(number)) for number in numbers}) == len(numbers)
    for teams_ in islice(solutions, 30):
        spreads = brute_force.spreads_of(teams_.values(), brute_force.measures(request))
        assert list(map(float, spreads)) == as_list(result.meta.rating_diff)


@pytest.mark.parametrize("seed", range(60))
def test_a_search_short_of_work_claims_only_what_is_true(seed):
    request = small_request(seed)
    spreads, expected = brute_force.solve(request)
    result = sort_teams(request, seed=seed, time_limit=0.0005 * (1 + seed % 8))
    assert_sound(request, result)
    assert result.meta.rating_diff_lower_bound <= max(spreads)
    if result.meta.optimal:
        assert as_list(result.meta.rating_diff) == spreads
    if result.meta.solution_count_exact:
        assert result.meta.solution_count == len(expected)
    assert result.meta.solution_count <= len(expected)


def test_a_result_that_the_clock_cut_short_says_so(monkeypatch):
    request = random_request(40, 5, 3)
    assert not sort_teams(request, time_limit=0.2, seed=1).meta.solution_count_exact
    monkeypatch.setattr(budget, "monotonic", count(step=4).__next__)
    result = sort_teams(request)
    assert_sound(request, result)
    assert (result.meta.timed_out, result.meta.optimal) == (True, False)


@pytest.mark.parametrize("seed", range(40))
def test_teams_that_play_short_have_the_closest_totals_and_no_placeholder(seed):
    rng = random.Random(seed)
    teams, players = rng.choice([(2, 7), (3, 7), (3, 8), (4, 7), (3, 4), (2, 2)])
    ratings = [rng.randint(2, 20) / 2 for _ in range(players)]
    request = request_of(teams, ratings) | {
        "short_teams": "total",
        "team_size": -(-players // teams),
    }
    gaps = []
    for way in product(range(teams), repeat=players):
        team_ratings = [
            [r for r, t in zip(ratings, way, strict=True) if t == team] for team in range(teams)
        ]
        if max(map(len, team_ratings)) - min(map(len, team_ratings)) <= 1:
            gaps.append(max(map(sum, team_ratings)) - min(map(sum, team_ratings)))
    result = sort_teams(request, seed=seed)
    assert sorted(m.rating for team in result.teams for m in team.members) == sorted(ratings)
    assert (result.meta.rating_diff, result.meta.optimal) == (min(gaps), True)
    assert result.meta.solution_count * factorial(teams) == gaps.count(min(gaps))
