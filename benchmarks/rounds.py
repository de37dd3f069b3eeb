"""Rounds with few repeated pairs, beside round-by-round greedy."""

import random
from collections import Counter
from itertools import combinations
from statistics import fmean
from typing import Any

from benchmarks.measure import isolated, table
from teamsorter_xl.solvers.rounds.solve import plan_rounds

_SEEDS = range(1, 6)
_GOLFERS = {(5, 3, 7): 8, (7, 4, 6): 1, (8, 4, 9): 19, (5, 5, 6): 24}
"""This maps teams, their size and rounds to the repeats measured for Good-Enough Golfers."""
_HARDER = [(6, 3, 8), (6, 4, 6), (75, 4, 10), (20, 15, 10)]
_RATED = [
    (7, 4, 3, 100),
    (7, 4, 5, 100),
    (6, 5, 4, 10),
    (2, 7, 5, 10),
    (75, 4, 10, 100),
    (60, 5, 10, 10),
    (20, 15, 10, 100),
]

Lineup = list[list[int]]


def beside_greedy() -> None:
    cases = [*((*shape, 0) for shape in (*_GOLFERS, *_HARDER)), *_RATED]
    headers = [
        "Teams x size x rounds",
        "Ratings",
        "Repeats",
        "Bound",
        "Greedy",
        "Good-Enough Golfers",
    ]
    headers += ["Widest gap", "Greedy's", "Slowest", "Peak memory"]
    table("Rounds", headers, (_row(*case) for case in cases))


def _row(teams: int, size: int, rounds: int, top: int) -> list[Any]:
    rng = random.Random(teams)
    ratings = [rng.randint(1, top) if top else 0 for _ in range(teams * size)]
    players = [{"name": str(n), "rating": [rating] * bool(top)} for n, rating in enumerate(ratings)]
    request = {"number_of_teams": teams, "participants": players}
    runs = [isolated(plan_rounds, request, rounds, seed=seed) for seed in _SEEDS]
    ours = [
        [[[int(m.name) for m in t.members] for t in round_.teams] for round_ in run.value.rounds]
        for run in runs
    ]
    allowed = max(
        runs[0].value.meta.tolerance or 0, min(round_.gap or 0 for round_ in runs[0].value.rounds)
    )
    theirs = [_greedy(ratings, teams, rounds, allowed, random.Random(seed)) for seed in _SEEDS]

    def repeats(plans: list[list[Lineup]]) -> str:
        least, most = (pick(map(_repeats, plans)) for pick in (min, max))
        return f"{least:,}" if least == most else f"{least:,} to {most:,}"

    def widest(plans: list[list[Lineup]]) -> str:
        return (
            f"{max(_gap(round_teams, ratings) for plan in plans for round_teams in plan):.2f}"
            if top
            else "-"
        )

    return [
        f"{teams} x {size} x {rounds}",
        f"1 to {top}" if top else "none",
        repeats(ours),
        runs[0].value.meta.repeated_pairs_lower_bound,
        repeats(theirs),
        "-" if top else _GOLFERS.get((teams, size, rounds), "-"),
        widest(ours),
        widest(theirs),
        f"{max(run.seconds for run in runs):.1f} s",
        f"{max(run.megabytes for run in runs)} MB",
    ]


def _repeats(rounds: list[Lineup]) -> int:
    times = Counter(
        pair
        for round_teams in rounds
        for team in round_teams
        for pair in combinations(sorted(team), 2)
    )
    return times.total() - len(times)


def _gap(lineup: Lineup, ratings: list[int]) -> float:
    averages = [fmean(ratings[player] for player in team) for team in lineup]
    return max(averages) - min(averages)


def _greedy(
    ratings: list[int], teams: int, rounds: int, gap: float, rng: random.Random
) -> list[Lineup]:
    """Return a plan of rounds that is made by greedy swaps.

    Each round is shuffled, and takes any swap that helps until none does: first towards teams
    within `gap`, and then towards fewer repeats of the rounds before.
    """
    met = [set[int]() for _ in ratings]
    mean, plan = fmean(ratings), []

    def beyond(total: int, size: int) -> float:
        return max(abs(total / size - mean) - gap / 2, 0) ** 2

    def best_swap(one: list[int], other: list[int]) -> tuple[float, int, int, int]:
        size, (first, second) = len(one), (sum(ratings[p] for p in side) for side in (one, other))
        now = beyond(first, size) + beyond(second, size)
        more = {
            player: len(met[player].intersection(to)) - len(met[player].intersection(side))
            for side, to in ((one, other), (other, one))
            for player in side
        }

        def change(a: int, b: int) -> tuple[float, int, int, int]:
            moved = ratings[b] - ratings[a]
            after = beyond(first + moved, size) + beyond(second - moved, size)
            return round(after - now, 9), more[a] + more[b] - 2 * (b in met[a]), a, b

        return min(change(a, b) for a in one for b in other)

    for _ in range(rounds):
        order = rng.sample(range(len(ratings)), len(ratings))
        lineup, has_changed = [order[team::teams] for team in range(teams)], True
        while has_changed:
            has_changed = False
            for one, other in combinations(lineup, 2):
                *change, a, b = best_swap(one, other)
                if change < [0, 0]:
                    one[one.index(a)], other[other.index(b)], has_changed = b, a, True
        for team in lineup:
            for player in team:
                met[player].update(set(team) - {player})
        plan.append(lineup)
    return plan
