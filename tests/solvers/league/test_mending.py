"""Few moves, against trying every arrangement."""

import random
from fractions import Fraction
from itertools import combinations, product

import numpy as np
import pytest

from benchmarks.league import after_drop_outs
from benchmarks.rosters import random_request
from teamsorter_xl import InputError, form_league
from teamsorter_xl.solvers.league import mending
from tests.solvers.league.test_solve import out_of_reach


def league(seed):
    rng = random.Random(seed)
    teams = rng.choice([2, 3, 3])
    players = [
        {
            "name": f"P{n}",
            "rating": rng.randint(1, 12),
            "gender": rng.choice("FMM"),
            "current_team": rng.randint(1, teams) if rng.random() < 0.85 else None,
        }
        for n in range(rng.randint(6, 14 - 2 * teams + 1))
    ]
    a, b, c, d = rng.sample(players, 4)
    if rng.random() < 0.4:
        a["group"] = b["group"] = "car"
    if rng.random() < 0.4:
        c["keep_apart"] = [d["name"]]
    if rng.random() < 0.3:
        a["pin"] = rng.randint(1, teams)
    if rng.random() < 0.4:
        d["plays_with"] = [a["name"]]
    return {
        "number_of_teams": teams,
        "participants": players,
        "moves": rng.randint(1, 4),
        "tolerance": 0,
    }


def score(request, team_of):
    """Return the teams' score, ending in the number of moves, or None if a rule is broken."""
    players, teams = request["participants"], range(1, request["number_of_teams"] + 1)
    on = [[p for p in players if team_of[p["name"]] == team] for team in teams]
    if (
        not all(on)
        or len({team_of[p["name"]] for p in players if "group" in p}) > 1
        or any(team_of[p["name"]] == team_of[o] for p in players for o in p.get("keep_apart", ()))
        or any(team_of[p["name"]] != p["pin"] for p in players if "pin" in p)
    ):
        return None
    counts = (
        [sum(p["gender"] in kinds for p in members) for members in on] for kinds in ("F", "FM", "M")
    )
    averages = [Fraction(sum(p["rating"] for p in members), len(members)) for members in on]
    return (
        *(max(max(team_counts) - min(team_counts), 1) for team_counts in counts),
        max(averages) - min(averages),
        sum(team_of[p["name"]] != team_of[o] for p in players for o in p.get("plays_with", ())),
        sum(p["current_team"] not in (None, team_of[p["name"]]) for p in players),
    )


def best_by_brute_force(request):
    names = [player["name"] for player in request["participants"]]
    every = product(range(1, request["number_of_teams"] + 1), repeat=len(names))
    scores = filter(
        None, (score(request, dict(zip(names, arrangement, strict=True))) for arrangement in every)
    )
    return min(
        (candidate for candidate in scores if candidate[-1] <= request["moves"]), default=None
    )


def teams_in(result):
    return {m.name: n for n, team in enumerate(result.teams, start=1) for m in team.members}


@pytest.mark.sweep(7)
@pytest.mark.parametrize("seed", range(60))
@pytest.mark.parametrize("only", ["beam", "every way"])
def test_each_search_alone_finds_the_best_teams_with_the_fewest_moves(seed, only, monkeypatch):
    if only == "beam":
        monkeypatch.setattr(mending, "FewMoves", out_of_reach)
        monkeypatch.setattr(mending.Beam, "rebuild", out_of_reach)
    else:
        monkeypatch.setattr(mending, "Beam", None)
    request = league(seed)
    if (best := best_by_brute_force(request)) is None:
        with pytest.raises(InputError):
            form_league(request, seed=seed)
        return
    result = form_league(request, seed=seed)
    assert score(request, teams_in(result)) == best
    assert len(result.meta.moved) == best[-1]


@pytest.mark.parametrize("seed", range(15))
def test_the_first_trade_is_the_best_single_one(seed):
    rng = random.Random(seed)
    players = [
        {
            "name": f"P{n}",
            "rating": rng.randint(1, 30),
            "gender": "FM"[n < 6],
            "current_team": n % 3 + 1,
        }
        for n in range(12)
    ]
    request = {"number_of_teams": 3, "participants": players}
    result = form_league(request)
    now = teams_in(result)
    swapped = (now | {a: now[b], b: now[a]} for a, b in combinations(now, 2) if now[a] != now[b])
    best = min(score(request, arrangement)[:4] for arrangement in swapped)
    first = result.meta.trades[0]
    assert (first.gap, first.is_better) == (pytest.approx(best[3]), best < score(request, now)[:4])


def test_the_moves_are_shared_over_the_divisions_where_they_do_most_good():
    players = [
        {
            "name": f"{division}{n}",
            "division": division,
            "rating": rating,
            "current_team": 1 + n // 2,
        }
        for division, ratings in (("A", (5, 5, 6, 6)), ("B", (1, 1, 9, 9)))
        for n, rating in enumerate(ratings)
    ]
    request = {"number_of_teams": 2, "participants": players}
    moved = (form_league(request | {"moves": moves}).meta.moved for moves in (3, 9))
    assert [sorted(move.name[0] for move in moves) for moves in moved] == [[*"BB"], [*"AABB"]]


@pytest.mark.trial
def test_a_large_league_is_mended_within_its_moves():
    rng = random.Random(1)
    players = [
        {"name": f"P{n}", "rating": rng.randint(10, 100) / 10, "gender": "FMM"[n % 3]}
        for n in range(240)
    ]
    request = {"number_of_teams": 16, "participants": players}
    first = form_league(request, seed=1, time_limit=2)
    gone = {member.name for member in first.teams[0].members[:4]}
    rest = [
        p | {"current_team": teams_in(first)[p["name"]]} for p in players if p["name"] not in gone
    ]
    meta = form_league(request | {"participants": rest, "moves": 6}, seed=1, time_limit=4).meta
    assert (meta.uneven, len(meta.moved) <= 6, meta.gaps.average_rating < 0.1) == ([], True, True)


def kept(players, teams, moves, seed, ratings=1):
    """Return a request to keep teams that were dealt with no thought of their strength."""
    request = random_request(players, teams, ratings, seed=seed) | {"moves": moves}
    for number, player in enumerate(request["participants"]):
        player["current_team"] = number % teams + 1
    return request


def within_moves(request):
    """Yield each arrangement with even sizes, as an array of teams from zero."""
    now = np.array([player["current_team"] - 1 for player in request["participants"]])
    teams = request["number_of_teams"]
    for movers in combinations(range(len(now)), request["moves"]):
        for targets in product(range(teams), repeat=len(movers)):
            way = now.copy()
            way[list(movers)] = targets
            if np.ptp(np.bincount(way, minlength=teams)) <= 1:
                yield way


@pytest.mark.sweep(5)
@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("ratings", [1, 3])
def test_among_more_teams_the_proof_rules_out_nothing_better(seed, ratings):
    request = kept(13 + seed % 3, 4 + seed % 2, 3, seed, ratings) | {"widest_of_the_ratings": True}
    columns = np.array([player["rating"] for player in request["participants"]]).T

    def widest(way):
        return max(np.ptp(np.bincount(way, column) / np.bincount(way)) for column in columns)

    result = form_league(request, seed=seed)
    ours = np.array([team - 1 for _, team in sorted(teams_in(result).items())])
    assert widest(ours) == pytest.approx(min(map(widest, within_moves(request))), abs=1e-6)
    assert result.meta.optimal


@pytest.mark.parametrize("seed", range(3))
def test_five_moves_among_sixty_players_are_proven_best(seed):
    assert form_league(after_drop_outs(60, 5, seed), seed=1).meta.optimal
