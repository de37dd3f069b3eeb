"""The best plan of a small season, by a dynamic programme over everyone's number of games."""

from collections.abc import Iterator
from itertools import combinations
from math import comb, prod
from operator import add, sub
from typing import NamedTuple

from teamsorter_xl.core.budget import Budget, OutOfReachError
from teamsorter_xl.solvers.season.instance import Court, Plan, Season, copy_of


class _Turnout(NamedTuple):
    games: tuple[int, ...]
    called_on: frozenset[int]


class _Costs(NamedTuple):
    outside_band: int = 0
    seats_changed: int = 0
    distance_from_target: int = 0


_MOST_WAYS = 30_000
_MOST_STEPS = 150_000


def best_plan(season: Season, budget: Budget) -> Plan:
    best = {_Turnout(tuple(season.played), frozenset()): (_Costs(), Plan())}
    if sum(_ways(season, slots) for slots in season.days) > _MOST_WAYS:
        raise OutOfReachError
    steps = 0
    for slots in season.days:
        options = _best_for_each_turnout(season, slots, budget)
        steps += len(best) * len(options)
        if steps > _MOST_STEPS:
            raise OutOfReachError
        budget.spend(len(best) * len(options) * (1_500 + 50 * len(season.names)))
        following: dict[_Turnout, tuple[_Costs, Plan]] = {}
        for (games, called_on), (costs, plan) in best.items():
            for date, (more, courts) in options.items():
                state = _Turnout(tuple(map(add, games, date.games)), called_on | date.called_on)
                total = _Costs(*map(add, costs, more))
                if state not in following or total < following[state][0]:
                    following[state] = total, plan + courts
        best = following

    budget.spend(len(best) * 1_500 * len(season.names))
    ranks = {state: (season.claims_unmet(*state), best[state][0].outside_band) for state in best}
    least = min(ranks.values())
    tied = [state for state in best if ranks[state] == least]
    budget.spend(len(tied) * 5_000 * len(season.names))
    winner = min(tied, key=lambda state: (season.fairness(state.games), best[state][0]))
    return copy_of(best[winner][1])


def _ways(season: Season, slots: list[int]) -> int:
    """At least as many as there are ways to fill a date's courts."""
    free = {slot: len(season.firm[slot]) + len(season.reserve[slot]) for slot in slots}
    return prod(
        1 + comb(free[slot] - number * season.size, season.size)
        for slot in slots
        for number in range(min(season.slots[slot].courts, free[slot] // season.size))
    )


def _best_for_each_turnout(
    season: Season, slots: list[int], budget: Budget
) -> dict[_Turnout, tuple[_Costs, Plan]]:
    """Of the ways with most courts and fewest reserves, the best for each set of players."""
    options: dict[_Turnout, tuple[_Costs, Plan]] = {}
    fullest = (0, 0)
    for courts in _fillings(season, slots, frozenset(), 1):
        budget.spend(8_000 + 100 * len(season.names))
        games = tuple(map(sub, season.games(courts), season.played))
        turnout, fullness = _Turnout(games, season.called_on(courts)), (len(courts), sum(games))
        if fullness > fullest:
            fullest, options = fullness, {}
        totals = [season.total(court.players) for court in courts]
        costs = _Costs(
            sum(not season.band.holds(total) for total in totals),
            sum(map(season.newcomers, courts)),
            sum(abs(total - season.band.target) for total in totals),
        )
        if fullness == fullest and costs <= options.get(turnout, (costs,))[0]:
            options[turnout] = costs, courts
    return options


def _fillings(
    season: Season, slots: list[int], playing: frozenset[int], number: int
) -> Iterator[Plan]:
    """Every way to fill courts from court `number` of the first of `slots` on."""
    if not slots:
        yield []
        return
    slot = slots[0]
    yield from _fillings(season, slots[1:], playing, 1)
    if number <= season.slots[slot].courts:
        free = [p for p in season.firm[slot] + season.reserve[slot] if p not in playing]
        for players in combinations(free, season.size):
            for rest in _fillings(season, slots, playing.union(players), number + 1):
                yield [Court(slot, number, list(players)), *rest]
