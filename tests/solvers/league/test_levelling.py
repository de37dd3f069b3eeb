"""A late sign-up joins a short team wherever the rules, and the spread of women, allow."""

import random
from itertools import product

import numpy as np
import pytest

from teamsorter_xl import InputError, form_league
from teamsorter_xl.core.budget import OutOfReachError
from teamsorter_xl.solvers.league import search
from tests.claims.leagues import Ways, as_formed

SEEDS = [*range(25), 53, 109]  # in the last two, the move that is allowed must go to the sizes


def kept_teams(sizes, rng, **fields):
    return [
        {
            "name": f"{fields.get('division', '')}K{team}{n}",
            "rating": rng.randint(1, 9),
            "gender": "FM"[n > 0 and rng.random() < 0.7],
            "current_team": team,
            **fields,
        }
        for team, size in enumerate(sizes, start=1)
        for n in range(size)
    ]


def late_league(seed):
    rng = random.Random(seed)
    sizes = [rng.randint(2, 7) for _ in range(rng.randint(3, 5))]
    kept = kept_teams(sizes, rng)
    late = [
        {"name": f"L{n}", "rating": rng.randint(1, 9), "gender": rng.choice("FMM")}
        | rng.choice([{}, {}, {"group": "A"}, {"keep_apart": [rng.choice(kept)["name"]]}])
        for n in range(rng.randint(1, 4))
    ]
    return {"number_of_teams": len(sizes), "participants": kept + late}


def most_even(ways):
    """Return the best evenness of any arrangement that keeps the rules.

    The women come first, then the sizes: their gap, and then how near they all are to the mean.
    """
    gaps = (np.maximum(ways.gap_in(who), 1) for who in ("female players", "players"))
    rows = np.column_stack((*gaps, (ways.sizes**2).sum(axis=1)))
    return min(rows[ways.keeping(ways.rules)].tolist())


def ways_to_place(request):
    """Return the arrangements that place the new players.

    With one move allowed, those that move any one of the kept players are included.
    """
    players, teams = request["participants"], range(request["number_of_teams"])
    rows = np.array(
        list(product(*([p["current_team"] - 1] if "current_team" in p else teams for p in players)))
    )
    moves = product(range(len(players)), teams) if request.get("moves") else ()
    moved = [np.where(np.arange(len(players)) == player, team, rows) for player, team in moves]
    return Ways(request, players, np.concatenate([rows, *moved]))


def out_of_reach(*_):
    raise OutOfReachError


def is_as_even_as_can_be(request):
    try:
        teams = form_league(request, seed=1, time_limit=0.3).teams
    except InputError:
        return not (ways := ways_to_place(request)).keeping(ways.rules).any()
    ours = as_formed(request, request["participants"], teams)
    return most_even(ours) == most_even(ways_to_place(request))


@pytest.mark.sweep(3)
@pytest.mark.parametrize("how", ["every way", "search", "one move"])
def test_late_sign_ups_leave_the_sizes_as_even_as_brute_force_does(how, monkeypatch):
    if how == "search":
        monkeypatch.setattr(search, "every_arrangement", out_of_reach)
    moves = {"moves": 1} if how == "one move" else {}
    assert [n for n in SEEDS if not is_as_even_as_can_be(late_league(n) | moves)] == []


def test_many_late_sign_ups_fill_the_short_teams_of_each_division():
    rng, sizes = random.Random(1), [14, 11, 9, 9, 8, 8, 8, 8]
    players = [p for name in "AB" for p in kept_teams(sizes, rng, division=name, gender="")]
    players += [
        {"name": f"{d}L{n}", "rating": 1 + n % 9, "division": d} for d in "AB" for n in range(13)
    ]
    result = form_league({"number_of_teams": 8, "participants": players}, seed=1, time_limit=2)
    for division in result.by_division().values():
        assert sorted(team.size for team in division.teams) == [10, 10, 10, 11, 11, 11, 11, 14]
