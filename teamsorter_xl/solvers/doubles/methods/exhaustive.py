"""The best plan of a small season, by a dynamic programme over everyone's number of games."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations
from math import comb, prod
from operator import add, le, sub
from typing import NamedTuple

from teamsorter_xl.core.budget import Budget, OutOfReachError
from teamsorter_xl.solvers.doubles.instance import Court, DoublesInstance, Plan, copy_of
from teamsorter_xl.solvers.doubles.rules import SINGLES


class _Turnout(NamedTuple):
    games: tuple[int, ...]
    called_on: frozenset[int]
    limited: tuple[int, ...]
    """All the games of each player who has a limit."""


class _PlanCost(NamedTuple):
    """Those that add up date by date: the parts of a `SeasonScore`, and one to break ties."""

    negated_courts: int = 0
    reserves_called: int = 0
    negated_singles: int = 0
    uneven_evenings: int = 0
    outside_band: int = 0
    seats_changed: int = 0
    distance_from_target: int = 0

    @property
    def fullness(self) -> tuple[int, int, int]:
        return self.negated_courts, self.reserves_called, self.negated_singles


_MOST_WAYS = 30_000
_MOST_STEPS = 150_000


def best_plan(season: DoublesInstance, budget: Budget) -> Plan:
    start = _Turnout(tuple(season.played), frozenset(), (0,) * len(season.room))
    best, room = {start: (_PlanCost(), Plan())}, tuple(season.room.values())
    if sum(_ways(season, slots) for slots in season.days) > _MOST_WAYS:
        raise OutOfReachError
    steps = 0
    for day in range(len(season.days)):
        options = _best_for_each_turnout(season, day, budget)
        steps += len(best) * len(options)
        if steps > _MOST_STEPS:
            raise OutOfReachError
        budget.spend(len(best) * len(options) * (2_000 + 50 * len(season.names)))
        following: dict[_Turnout, tuple[_PlanCost, Plan]] = {}
        for (games, called_on, limited), (costs, plan) in best.items():
            for date, (more, courts) in options.items():
                state = _Turnout(
                    tuple(map(add, games, date.games)),
                    called_on | date.called_on,
                    tuple(map(add, limited, date.limited)),
                )
                total = _PlanCost(*map(add, costs, more))
                if all(map(le, state.limited, room)) and (
                    state not in following or total < following[state][0]
                ):
                    following[state] = total, plan + courts
        best = following

    budget.spend(len(best) * 1_500 * len(season.names))
    ranks = {
        state: (
            costs.fullness,
            season.claims_unmet(state.games, state.called_on),
            costs.uneven_evenings,
            costs.outside_band,
        )
        for state, (costs, _) in best.items()
    }
    least = min(ranks.values())
    tied = [state for state in best if ranks[state] == least]
    budget.spend(len(tied) * 5_000 * len(season.names))
    winner = min(tied, key=lambda state: (season.fairness(state.games), best[state][0]))
    return copy_of(best[winner][1])


def _ways(season: DoublesInstance, slots: list[int]) -> int:
    """At least as many as there are ways to fill a date's courts."""
    free = {slot: len(season.firm[slot]) + len(season.reserve[slot]) for slot in slots}
    least = SINGLES if season.has_singles else season.size
    return prod(
        1 + sum(comb(free[slot] - number * least, size) for size in {least, season.size})
        for slot in slots
        for number in range(min(len(season.courts[slot]), free[slot] // least))
    )


def _best_for_each_turnout(
    season: DoublesInstance, day: int, budget: Budget
) -> dict[_Turnout, tuple[_PlanCost, Plan]]:
    """The best way for each set of players. Without limits, just the fullest ways matter."""
    options: dict[_Turnout, tuple[_PlanCost, Plan]] = {}
    fullest = _PlanCost().fullness
    for courts in _fillings(season, season.days[day], [], 0):
        budget.spend(8_000 + 100 * len(season.names))
        seats = [player for court in courts for player in court.players]
        if any(len({player in seats for player in group}) > 1 for group in season.groups_on(day)):
            continue
        games = tuple(map(sub, season.games(courts), season.played))
        turnout = _Turnout(games, season.called_on(courts), tuple(map(seats.count, season.room)))
        totals = [season.total(c.players) for c in courts if len(c.players) == season.size]
        costs = _PlanCost(
            -len(totals),
            len(seats) - sum(games),
            len(totals) - len(courts),
            season.evenings.unevenness(season.games_by_day(courts)),
            sum(not season.band.holds(total) for total in totals),
            sum(map(season.seats_changed, courts)),
            sum(abs(total - season.band.target) for total in totals),
        )
        if costs.fullness < fullest and not season.room:
            fullest, options = costs.fullness, {}
        to_beat, _ = options.get(turnout, (costs, courts))
        if (costs.fullness == fullest or season.room) and costs <= to_beat:
            options[turnout] = costs, courts
    return options


def _fillings(
    season: DoublesInstance, slots: list[int], so_far: Plan, court: int
) -> Iterator[Plan]:
    """Every way to go on, from this court of the first of `slots`."""
    if not slots:
        yield so_far
        return
    slot = slots[0]
    yield from _fillings(season, slots[1:], so_far, 0)
    if court == len(season.courts[slot]):
        return
    had = Counter(player for each in so_far for player in each.players)
    busy = {player for each in so_far if each.slot == slot for player in each.players}
    able = season.firm[slot] + season.reserve[slot]
    free = [p for p in able if p not in busy and had[p] < season.games_left(p, slot)]
    for size in {season.size, SINGLES if season.has_singles else season.size}:
        for players in combinations(free, size):
            seated = (
                [list(players)] if season.is_plain else season.rules.arranged(players, [size], {})
            )
            if seated:
                filled = Court(slot, season.courts[slot][court], seated[0])
                yield from _fillings(season, slots, [*so_far, filled], court + 1)
