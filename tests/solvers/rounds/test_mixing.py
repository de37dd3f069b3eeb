"""New teammates, against pairs that are counted here and against every arrangement."""

import random
from collections import Counter
from fractions import Fraction
from itertools import combinations, product

import numpy as np
import pytest

from benchmarks.rosters import random_request
from teamsorter_xl import InputError, form_league, plan_rounds
from teamsorter_xl.solvers.league.mixing import plan
from teamsorter_xl.solvers.league.mixing.designs import from_a_finite_field
from tests.solvers.league.brute_force import gap, groups_of, judge, random_club


def unrated(players, teams, **more):
    names = [{"name": f"P{n:02}"} for n in range(players)]
    return {"number_of_teams": teams, "participants": names, **more}


def rated(players, teams, seed=1, **more):
    rng, request = random.Random(seed), unrated(players, teams, **more)
    for player in request["participants"]:
        player["rating"] = rng.randint(40, 95)
    return request


def names_in(teams):
    return [[member.name for member in team.members] for team in teams]


def pairs_in(teams):
    return [pair for team in teams for pair in combinations(sorted(team), 2)]


def repeats_in(rounds):
    times = Counter(pair for teams in rounds for pair in pairs_in(teams))
    return sum(times.values()) - len(times)


def rounds_of(result):
    return [names_in(round_.teams) for round_ in result.rounds]


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.parametrize(("teams", "size", "rounds"), [(5, 3, 7), (7, 4, 6), (8, 4, 9), (5, 5, 6)])
def test_the_golfers_meet_nobody_twice(teams, size, rounds, seed):
    request = unrated(teams * size, teams)
    result = plan_rounds(request, rounds, seed=seed)
    everyone = sorted(player["name"] for player in request["participants"])
    for round_teams in rounds_of(result):
        assert (sorted(sum(round_teams, [])), set(map(len, round_teams))) == (everyone, {size})  # noqa: RUF017
    assert (len(result.rounds), repeats_in(rounds_of(result))) == (rounds, 0)
    assert (result.meta.repeated_pairs, result.meta.optimal) == (0, True)


@pytest.mark.parametrize("order", [2, 3, 4, 7, 8, 9, 16, 25, 27])
def test_a_field_gives_every_pair_one_meeting(order):
    design = from_a_finite_field(order**2, order, order + 1)
    meetings = sum(team_numbers[:, None] == team_numbers for team_numbers in design)
    assert sorted(set(meetings.ravel())) == [1, order + 1]
    assert from_a_finite_field(4 * 6, 6, 3) is None


def weights_of(history):
    weights = Counter()
    for age, past in enumerate(reversed(history)):
        weights.update(dict.fromkeys(pairs_in(past["teams"]), 8 + round(24 * 0.7**age)))
    return weights


@pytest.mark.sweep(5)
@pytest.mark.parametrize("may_try_all", [True, False])
@pytest.mark.parametrize("seed", range(12))
def test_a_history_is_repeated_as_little_as_the_tolerance_allows(seed, may_try_all, monkeypatch):
    if not may_try_all:
        monkeypatch.setattr(plan._RoundsSearch, "try_all", lambda _: False)
    rng = random.Random(seed)
    players, teams = rng.choice([(8, 2), (9, 3), (8, 3), (7, 2)])
    request = rated(players, teams, seed, tolerance=rng.choice([0, 3, 8]))
    ratings = {player["name"]: player["rating"] for player in request["participants"]}
    shuffled = (rng.sample(list(ratings), players) for _ in range(3))
    history = [{"teams": [order[n::teams] for n in range(teams)]} for order in shuffled]
    weights = weights_of(history)

    def score(lineup):
        apart = gap([Fraction(sum(map(ratings.get, team)), len(team)) for team in lineup])
        return max(apart, request["tolerance"]), sum(weights[pair] for pair in pairs_in(lineup))

    ways = product(range(teams), repeat=players)
    lineups = (
        [
            [n for n, t in zip(ratings, way, strict=True) if t == team_number]
            for team_number in range(teams)
        ]
        for way in ways
    )
    every = [lineup for lineup in lineups if gap(list(map(len, lineup))) <= 1]
    result = form_league(request | {"history": history}, seed=seed, time_limit=0.6)
    found, repeats = names_in(result.teams), result.meta.repeats
    assert score(found) == min(map(score, every))
    assert repeats.repeated_pairs == sum(pair in weights for pair in pairs_in(found))
    assert repeats.lower_bound <= min(
        sum(p in weights for p in pairs_in(round_teams)) for round_teams in every
    )
    assert repeats.all_tried == result.meta.optimal == may_try_all


def test_the_oldest_teammates_are_the_ones_to_repeat():
    splits = (
        [["P00", "P01"], ["P02", "P03"]],
        [["P00", "P02"], ["P01", "P03"]],
        [["P00", "P03"], ["P01", "P02"]],
    )
    for first in range(3):
        history = [{"teams": splits[(first + n) % 3]} for n in range(3)]
        assert sorted(names_in(form_league(unrated(4, 2, history=history)).teams)) == splits[first]


@pytest.mark.sweep(5)
@pytest.mark.parametrize("seed", range(25))
def test_every_round_keeps_every_rule_and_is_as_even_as_one_alone(seed):
    request = random_club(seed, 3, 10)
    try:
        alone = form_league(request, seed=1, time_limit=0.3)
    except InputError:
        with pytest.raises(InputError):
            plan_rounds(request, 3, seed=1, time_limit=0.3)
        return

    def judged(teams):
        return judge(request, {m.name: n for n, team in enumerate(teams) for m in team.members})

    *counts, closest = judged(alone.teams)
    result, group = (
        plan_rounds(request, 3, seed=1, time_limit=0.5),
        groups_of(request["participants"]),
    )
    for round_ in result.rounds:
        *round_counts, apart = judged(round_.teams)
        assert round_counts == counts
        assert apart <= max(closest, result.meta.tolerance + 1e-9)
    pins = {p["name"]: p["pin"] for p in request["participants"] if p["pin"]}
    if not pins:
        times = Counter(
            p
            for round_teams in rounds_of(result)
            for p in pairs_in(round_teams)
            if group[p[0]] != group[p[1]]
        )
        assert result.meta.repeated_pairs == times.total() - len(times)
    assert result.meta.repeated_pairs_lower_bound <= result.meta.repeated_pairs


def test_friends_stay_together_and_rivals_apart_and_neither_is_a_repeat():
    request = unrated(28, 7)
    request["participants"][0] |= {
        "plays_with": ["P01"],
        "keep_apart": [f"P{n}" for n in range(10, 15)],
    }
    result = plan_rounds(request, 3, seed=1, time_limit=1)
    for round_teams in rounds_of(result):
        (team,) = (team for team in round_teams if "P00" in team)
        assert "P01" in team
        assert not any("P10" <= name < "P15" for name in team)
    assert (
        result.meta.repeated_pairs,
        result.meta.requests_met,
        repeats_in(rounds_of(result)),
    ) == (0, 3, 2)


def test_they_do_so_even_where_that_costs_repeats():
    request = unrated(9, 3)
    request["participants"][0] |= {
        "plays_with": ["P01"],
        "keep_apart": ["P02", "P03", "P04", "P05"],
    }
    for round_teams in rounds_of(plan_rounds(request, 5, seed=1, time_limit=0.5)):
        (team,) = (team for team in round_teams if "P00" in team)
        assert (team[:2], team[2] > "P05") == (["P00", "P01"], True)


def test_a_rated_class_has_three_even_rounds_with_no_repeat():
    result = plan_rounds(rated(28, 7), 3, seed=1)
    assert repeats_in(rounds_of(result)) == 0
    for round_ in result.rounds:
        assert gap([sum(m.rating for m in team.members) / 4 for team in round_.teams]) <= 0.55


def test_where_pairs_must_repeat_they_meet_the_bound_and_are_spread():
    result = plan_rounds(unrated(8, 2), 7, seed=1, time_limit=1)
    times = Counter(pair for round_teams in rounds_of(result) for pair in pairs_in(round_teams))
    assert (result.meta.repeated_pairs, result.meta.optimal, set(times.values())) == (56, True, {3})


def test_what_is_left_is_evened_where_that_costs_no_repeat():
    request = unrated(40, 8)
    for player in request["participants"][:8]:
        player["new"] = True
    result = plan_rounds(request, 2, seed=1, time_limit=1)
    assert {team.newcomers for round_ in result.rounds for team in round_.teams} == {1}
    assert result.meta.repeated_pairs == 0


def test_the_bench_goes_round_over_rounds_and_over_weeks():
    request = unrated(11, 2, team_size=4)
    result = plan_rounds(request, 7, seed=1, time_limit=0.5)
    weekly, history = [], []
    for week in range(7):
        league = form_league(request | {"history": history}, seed=week, time_limit=0.2)
        weekly.append(league.bench)
        history.append({"teams": names_in(league.teams), "bench": [m.name for m in league.bench]})
    for benches in ([round_.bench for round_ in result.rounds], weekly):
        turns = Counter(dict.fromkeys((p["name"] for p in request["participants"]), 0))
        for before, bench in zip([[], *benches], benches, strict=False):
            turns.update(member.name for member in bench)
            assert gap(turns.values()) <= 1
            assert not {m.name for m in before} & {m.name for m in bench}


def test_a_captain_who_is_needed_does_not_sit_out_in_their_turn():
    request = unrated(5, 2, team_size=2)
    for player in request["participants"][:2]:
        player["captain"] = True
    history = [{"teams": [], "bench": [name]} for name in ("P03", "P02", "P04")]
    assert form_league(request | {"history": history}, seed=1).bench[0].name == "P03"


def test_a_seed_repeats_the_rounds():
    first, second = (plan_rounds(rated(18, 4), 3, seed=5, time_limit=0.3) for _ in range(2))
    assert first == second


@pytest.mark.parametrize(
    ("players", "rounds", "more", "said"),
    [
        (8, 0, {}, "from 1 to 50"),
        (8, 2, {"method": "draft"}, "just one set"),
        (900, 12, {}, "Ask for fewer rounds"),
        (1_001, 2, {}, "up to 1,000 in a division"),
    ],
)
def test_refusals(players, rounds, more, said):
    with pytest.raises(InputError, match=said):
        plan_rounds(unrated(players, 2, **more), rounds)


@pytest.mark.parametrize("seed", range(1, 5))
def test_turns_on_the_bench_come_in_an_order_that_keeps_the_tolerance(seed):
    request = unrated(8, 3, team_size=2, tolerance=0.5)
    for player, rating in zip(request["participants"], (2, 4, 4, 2, 4, 3, 4, 3), strict=True):
        player["rating"] = rating
    assert plan_rounds(request, 3, seed=seed, time_limit=1).meta.within_tolerance


def test_rounds_are_the_same_where_numpys_own_integer_has_32_bits(monkeypatch):
    request, where = random_request(12, 3), np.where
    expected = plan_rounds(request, 3, seed=1, time_limit=0.3)

    def narrow_where(condition, *choices):
        are_plain = all(type(choice) is int for choice in choices)
        return where(condition, *(map(np.int32, choices) if are_plain else choices))

    monkeypatch.setattr(np, "where", narrow_where)
    assert plan_rounds(request, 3, seed=1, time_limit=0.3) == expected
