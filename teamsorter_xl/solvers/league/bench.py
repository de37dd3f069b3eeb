"""Who sits out: in turns, or else by lot, whatever their rating, as far as the rules allow."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from teamsorter_xl.core.budget import Budget
from teamsorter_xl.core.errors import InputError
from teamsorter_xl.core.wording import counted
from teamsorter_xl.solvers.league.explanations.conflicts import refuse_plain_conflicts
from teamsorter_xl.solvers.league.mixing.pairs import Turns
from teamsorter_xl.solvers.league.model.league import League
from teamsorter_xl.solvers.league.params import SHARE
from teamsorter_xl.solvers.league.rules.units import FREE
from teamsorter_xl.solvers.league.searches.draft import draft
from teamsorter_xl.solvers.league.searches.repair import meet_limits

_FAIR_DRAWS, _GUARDED_DRAWS = 200, 200
_WORK_A_PLAYER = 100_000
_DRAWS_IN_TURN = 30
_MOST_LOOSENESS, _LEAST_LOOSENESS = 3, 0.5
"""How many turns on the bench chance may make up for. Below the least, the order is strict."""


class Trouble(NamedTuple):
    """With the players that a bench leaves. Less is better, and earlier parts matter more."""

    rules_conflict: bool
    breaks_a_rule: bool
    """After a quick search, as is the next."""
    has_uneven_sizes: bool


def benches(league: League, size: int, turns: Sequence[Turns], rng: Random) -> Iterator[set[int]]:
    """Yield benches of `size` players that leave enough for every count that is never broken.

    A group sits out whole, and nobody who is pinned to a team sits out.
    """
    free = [unit for unit in range(len(league.units)) if league.pins[unit] == FREE]
    needed = {}
    for column in league.hard_columns:
        count, total = league.columns[column], int(league.counts[:, column].sum())
        needed[column] = min(
            count.limits[0] * league.teams if count.limits else league.teams, total
        )
    if _exactly(league, free, size) is None:
        raise InputError(
            f"{counted(size, 'player')} would have to sit out, which the groups and the pinned or "
            "kept players do not allow. Change the team size, or give just the number of teams."
        )

    def leaves_enough(out: list[int]) -> bool:
        left = league.counts.sum(axis=0) - league.counts[out].sum(axis=0)
        return all(left[column] >= least for column, least in needed.items())

    def players_of(units: list[int]) -> set[int]:
        return {player for unit in units for player in league.members[unit]}

    for order in _in_turn(league, free, turns, rng) if len(set(turns)) > 1 else ():
        for own in (order, _needed_last(league, order, needed)):
            if leaves_enough(next_up := _exactly(league, own, size) or []):
                yield players_of(next_up)
                break
    fallback: list[int] = []
    for draw in range(_FAIR_DRAWS + _GUARDED_DRAWS):
        order = rng.sample(free, len(free))
        if draw < _FAIR_DRAWS:
            out = _in_proportion(league, order, size, rng)
        else:
            out = _exactly(league, _needed_last(league, order, needed), size)
        if out is not None:
            fallback = out
            if leaves_enough(out):
                yield players_of(out)
    yield players_of(fallback)


def trouble_in(league: League, rng: Random, budget: Budget) -> Trouble:
    budget.charge(_WORK_A_PLAYER * len(league.names))
    try:
        refuse_plain_conflicts(league, [""] * league.teams)
    except InputError:
        return Trouble(True, True, True)
    limits, later = league.even_limits.copy(), slice(league.size_column + 1, None)
    limits[:, later] = [[0], [len(league.names)]]
    with budget.using(SHARE.trial):
        team_of = meet_limits(league, draft(league), limits, rng, budget)
    sizes = league.team_sums(league.sizes, team_of)
    return Trouble(False, not league.keeps_the_rules(team_of), bool(sizes.max() > sizes.min()))


def _in_turn(
    league: League, free: list[int], turns: Sequence[Turns], rng: Random
) -> Iterator[list[int]]:
    """Yield orders that start with those who have sat out least. Later ones are less strict."""
    of_unit = {unit: max(turns[player] for player in league.members[unit]) for unit in free}
    for draw in range(_DRAWS_IN_TURN):
        order, looseness = rng.sample(free, len(free)), draw * _MOST_LOOSENESS / _DRAWS_IN_TURN
        if looseness < _LEAST_LOOSENESS:
            yield sorted(order, key=of_unit.__getitem__)
        else:
            yield sorted(order, key=lambda unit: of_unit[unit].times + looseness * rng.random())


def _in_proportion(league: League, order: list[int], size: int, rng: Random) -> list[int] | None:
    """Return a bench that takes a fair share of the groups of each size, or None.

    Each share is rounded by chance, and the smallest groups make up the rest.
    """
    by_size: defaultdict[int, list[int]] = defaultdict(list)
    for unit in order:
        by_size[len(league.members[unit])].append(unit)
    share, smallest = size / sum(own * len(units) for own, units in by_size.items()), min(by_size)
    out: list[int] = []
    for own in sorted(by_size.keys() - {smallest}):
        out += by_size[own][: int(share * len(by_size[own]) + rng.random())]
    rest, odd = divmod(size - sum(len(league.members[unit]) for unit in out), smallest)
    if odd or not 0 <= rest <= len(by_size[smallest]):
        return None
    return out + by_size[smallest][:rest]


def _needed_last(league: League, order: list[int], needed: dict[int, int]) -> list[int]:
    held, spare, kept = league.counts[league.pins != FREE].sum(axis=0), [], []
    for unit in reversed(order):
        if any(league.counts[unit, column] and held[column] < n for column, n in needed.items()):
            held += league.counts[unit]
            kept.append(unit)
        else:
            spare.append(unit)
    return (kept + spare)[::-1]


def _exactly(league: League, order: list[int], size: int) -> list[int] | None:
    """Return the earliest units that come to `size` players, or None if none do."""
    reachable = [1]  # a bit for each number of players that the units from here on can make
    for unit in reversed(order):
        reachable.append(reachable[-1] | reachable[-1] << len(league.members[unit]))
    if not reachable.pop() >> size & 1:
        return None
    out = []
    for unit in order:
        later, own = reachable.pop(), len(league.members[unit])
        if own <= size and later >> (size - own) & 1:
            out.append(unit)
            size -= own
    return out
