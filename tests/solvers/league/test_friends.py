"""Everyone who asks gets one friend before anybody gets a second."""

import random
from fractions import Fraction
from itertools import islice, product

import numpy as np
import pytest

from benchmarks.rosters import year_with_favourites
from teamsorter_xl import ConflictError, InputError, LeagueRequest, form_league, plan_rounds
from teamsorter_xl.core.budget import Budget
from teamsorter_xl.solvers.league import promises, search
from teamsorter_xl.solvers.league.model.clashes import clashes
from teamsorter_xl.solvers.league.params import TRADE, WALK
from teamsorter_xl.solvers.league.rules.offers import Trades
from teamsorter_xl.solvers.league.searches.teams import TradingTeams
from teamsorter_xl.solvers.league.searches.walking.neighbourhood import Neighbourhood
from teamsorter_xl.solvers.league.searches.walking.walk import Walk
from teamsorter_xl.solvers.league.solve import LeagueSolver
from tests.solvers.league.test_solve import gap, league, out_of_reach, team_of


def small_class(seed, count=None):
    rng = random.Random(seed)
    teams, count = (3, count) if count else rng.choice([(2, 8), (2, 9), (3, 7), (3, 8)])
    names = [f"P{n:02}" for n in range(count)]
    pupils = [
        {
            "rating": rng.randint(1, 5),
            "group": rng.choice(["A", *[""] * 7]),
            "plays_with": rng.sample([o for o in names if o != name], rng.choice([0, 1, 2, 2, 3])),
            "keep_apart": rng.sample([o for o in names if o != name], rng.random() < 0.2),
            "pin": rng.randint(1, teams) if rng.random() < 0.08 else None,
        }
        for name in names
    ]
    return league(teams, *pupils, tolerance=0.7)


def asking(teams, *friends, **more):
    return league(teams, *({"plays_with": [f"P{n:02}" for n in each]} for each in friends), **more)


def alone_in(request, teams):
    return [
        p["name"]
        for p in request["participants"]
        if p["plays_with"] and all(teams[f] != teams[p["name"]] for f in p["plays_with"])
    ]


def judge(request, teams):
    """Return the gaps in size and averages, the pupils alone and the unmet requests, or None."""
    pupils = request["participants"]
    ratings = [
        [p["rating"] for p in pupils if teams[p["name"]] == team]
        for team in range(request["number_of_teams"])
    ]
    alone = len(alone_in(request, teams))
    if (
        not all(ratings)
        or len({teams[p["name"]] for p in pupils if p["group"]}) > 1
        or any(teams[p["name"]] == teams[other] for p in pupils for other in p["keep_apart"])
        or any(p["pin"] not in (None, teams[p["name"]] + 1) for p in pupils)
        or (alone and request.get("one_friend_each"))
    ):
        return None
    unmet = sum(teams[f] != teams[p["name"]] for p in pupils for f in p["plays_with"])
    averages = gap([Fraction(sum(team), len(team)) for team in ratings])
    return max(gap(list(map(len, ratings))), 1), max(averages, Fraction(7, 10)), alone, unmet


def every_way(request):
    names = [pupil["name"] for pupil in request["participants"]]
    ways = product(range(request["number_of_teams"]), repeat=len(names))
    return [dict(zip(names, way, strict=True)) for way in ways]


def league_of(request):
    return LeagueSolver(LeagueRequest.parse(request)).rules()[""]


@pytest.mark.sweep(10)
@pytest.mark.parametrize("is_promised", [False, True])
@pytest.mark.parametrize("seed", range(40))
def test_small_classes_match_brute_force(seed, is_promised, monkeypatch):
    request = small_class(seed) | {"one_friend_each": is_promised}
    best = min(filter(None, (judge(request, way) for way in every_way(request))), default=None)
    unpromised = (judge(request | {"one_friend_each": False}, way) for way in every_way(request))
    if best is None or best[0] > min(filter(None, unpromised))[0]:
        with pytest.raises(InputError):
            form_league(request, seed=seed)
        return
    for _ in ("enumerated", "searched"):
        result = form_league(request, seed=seed, time_limit=1)
        assert judge(request, team_of(result)) == best
        assert result.meta.without_a_friend == alone_in(request, team_of(result))
        monkeypatch.setattr(search, "every_arrangement", out_of_reach)
        monkeypatch.setattr(promises, "every_arrangement", out_of_reach)


@pytest.mark.sweep(4)
@pytest.mark.parametrize("seed", range(16))
def test_mending_with_few_moves_matches_brute_force(seed):
    request, rng = small_class(seed) | {"moves": 3}, random.Random(seed)
    now = {p["name"]: rng.randrange(request["number_of_teams"]) for p in request["participants"]}
    for pupil in request["participants"]:
        pupil |= {"current_team": now[pupil["name"]] + 1, "pin": None, "keep_apart": []}
    near = (w for w in every_way(request) if sum(w[name] != now[name] for name in now) <= 3)
    best = min(filter(None, (judge(request, way) for way in near)))
    assert judge(request, team_of(form_league(request, seed=seed))) == best


def test_one_friend_comes_before_the_total_of_requests():
    # The first three could have six requests met between them, which would leave two alone.
    request = asking(2, [1, 2, 3], [0, 2], [0, 1, 4], [0], [2], [4])
    meta = form_league(request).meta
    assert (meta.without_a_friend, meta.requests_met) == ([], 7)


@pytest.mark.parametrize("seed", range(6))
def test_a_trade_changes_the_number_alone_as_foreseen(seed):
    rng, rules = random.Random(seed), league_of(small_class(seed + 100, 24))
    teams = TradingTeams(rules, np.array(rng.choices(range(3), k=len(rules.units))), rng)
    follower = rules.needs[0].follow(teams.team_of)
    for shape in TRADE.shapes:
        one, other = (teams.offer(a, b, shape, seed % 2, ()) for a, b in ((0, 1), (1, 0)))
        changes = follower.changes(Trades.all_between(one, other))
        for share in (0.02, 0.9):  # Few trades are weighed one by one, and many all at once.
            marks = np.random.default_rng(seed).random(changes.shape) < share
            assert (follower.changes(Trades.marked(one, other, marks)) == changes[marks]).all()
        for gives, takes in (map(rng.randrange, changes.shape) for _ in range(30)):
            after = teams.team_of.copy()
            after[list(one.units_in(gives))], after[list(other.units_in(takes))] = 1, 0
            before, now = rules.unmet_needs(np.array([teams.team_of, after]))
            assert changes[gives, takes] == now - before


@pytest.mark.parametrize(("teams", "ties_needs"), [([0, 1, 2], False), ([2, 0], True)])
def test_a_walk_keeps_true_count_of_what_is_broken(teams, ties_needs):
    request = year_with_favourites(45, 1) | {"number_of_teams": 3}
    rules, placed = league_of(request), team_of(form_league(request, time_limit=0.1, seed=1))
    start, limits, seen = np.array([placed[name] for name in rules.names]), rules.even_limits, set()
    part = Neighbourhood(rules, start, teams, ties_needs=ties_needs)
    walk = Walk(part, limits, (0, 99), WALK.for_needs)

    def uncounted():
        now = walk.team_of[None]
        return tuple(np.hstack((rules.unmet_needs(now), rules.unmet_wishes(now))) - walk.unmet)

    at_the_start = uncounted()
    for _ in islice(walk.take_steps(random.Random(1), Budget(10)), 600):
        assert walk.is_within_limits == rules.is_within(limits, walk.team_of)
        assert uncounted() == at_the_start or not walk.is_within_limits
        seen.add(walk.is_within_limits)
    assert seen == {True, False}


def test_clashes_are_real_and_each_asker_in_them_is_needed():
    sizes = set()
    for request in map(small_class, range(40)):
        try:
            rules = league_of(request)
        except InputError:
            continue
        found = list(clashes(rules, rules.needed_company))
        ways = np.array(list(product(range(rules.teams), repeat=len(rules.units))))
        ways = ways[rules.broken_constraints(ways) == 0]
        ways = ways[rules.open_teams()[np.arange(ways.shape[1]), ways].all(axis=1)]
        for clash in found:
            met = [(ways[:, others] == ways[:, [asker]]).any(axis=1) for asker, others in clash]
            assert not np.all(met, axis=0).any()
            assert not any(clashes(rules, clash[1:]))
            sizes.add(len(clash))
    assert sizes >= {1, 2}


def test_each_reason_is_named():
    def pupil(name, division="U8", **more):
        return {"name": name, "division": division, **more}

    pupils = [
        pupil("Ann", plays_with=["Bo"], keep_apart=["Bo"]),
        pupil("Bo", absent_friends=["Zed"], unknown_friends=["Yan"]),
        pupil("Cy", plays_with=["Gus"]),
        pupil("Di", plays_with=["Ed"]),
        pupil("Ed", sits_out=True, plays_with=["Di"]),
        pupil("Gus", "U10", plays_with=["Hal"], keep_apart=["Ivo"]),
        pupil("Hal", "U10"),
        pupil("Ivo", "U10", plays_with=["Hal"]),
        pupil("Jo", "U10"),
    ]
    meta = form_league({"number_of_teams": 2, "participants": pupils}, seed=1).meta
    why = dict(zip(meta.without_a_friend, meta.why_without_a_friend, strict=True))
    assert why.pop("Ann") == "Ann is without the only friend they asked for: Bo (kept apart)."
    assert why.pop("Bo").endswith("they asked for: Zed (absent) and Yan (not matched on the list).")
    assert why.pop("Cy").endswith(": Gus (in another division).")
    assert why.pop("Di").endswith(": Ed (sits out).")
    (last,) = why.values()
    assert last.endswith(": Hal. Gus and Ivo cannot both have a friend, because of a keep-apart.")


def test_a_promise_comes_before_the_averages():
    request = asking(2, [1], [0], [3], [2])
    for pupil, rating in zip(request["participants"], [5, 5, 1, 1], strict=True):
        pupil["rating"] = rating
    assert len(form_league(request).meta.without_a_friend) == 4
    meta = form_league(request | {"one_friend_each": True}).meta
    assert (meta.without_a_friend, meta.gaps.average_rating) == ([], 4)


def test_a_broken_promise_in_a_large_year_names_the_fewest_pupils():
    request = year_with_favourites(210, 3) | {"one_friend_each": True}
    pupils = request["participants"]
    for pupil in pupils:
        pupil["keep_apart"] = []
    pupils[5] |= {"plays_with": ["P100"], "keep_apart": ["P200"]}
    pupils[100]["plays_with"] = ["P200"]
    with pytest.raises(ConflictError, match="P005 is promised a friend, and asked only") as caught:
        form_league(request)
    assert caught.value.names == ["P005", "P100", "P200"]


@pytest.mark.parametrize("is_searched", [False, True])
def test_a_promise_never_makes_new_teams_uneven(is_searched, monkeypatch):
    if is_searched:
        monkeypatch.setattr(promises, "every_arrangement", out_of_reach)
    request = asking(2, [1], *[[0]] * 4, [6], [5], [5], one_friend_each=True)
    with pytest.raises(InputError, match="were found" if is_searched else "No teams can") as caught:
        form_league(request)
    assert "leave 1 player without:\n  - P0" in str(caught.value)


def test_a_newcomer_joins_a_promised_friend_and_a_drop_out_stops_nothing():
    request = asking(2, [], [], [3], [], [], [0], one_friend_each=True)
    for pupil, team in zip(request["participants"], [1, 1, 1, 2, 2], strict=False):
        pupil["current_team"] = team
    result = form_league(request)
    assert (team_of(result)["P05"], result.meta.without_a_friend) == (0, ["P02"])


def test_every_round_keeps_the_promise():
    request = year_with_favourites(24, 1) | {"number_of_teams": 2, "one_friend_each": True}
    for round_ in plan_rounds(request, 3, seed=1, time_limit=1).rounds:
        assert alone_in(request, team_of(round_)) == round_.without_a_friend == []


@pytest.mark.sweep(6)
@pytest.mark.parametrize("is_promised", [False, True])
@pytest.mark.parametrize(("pupils", "seed"), [(60, 1), (118, 4), (180, 5)])
def test_a_year_group_gets_even_classes_with_nobody_alone(pupils, seed, is_promised):
    request = year_with_favourites(pupils, seed) | {"one_friend_each": is_promised}
    result = form_league(request, seed=1)
    assert alone_in(request, team_of(result)) == result.meta.compromises == []
    assert result.meta.gaps.average_rating <= 0.04
