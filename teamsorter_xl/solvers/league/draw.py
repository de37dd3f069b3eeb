"""Draw among the teams that an organiser could not tell from the best."""

from contextlib import suppress
from dataclasses import replace
from itertools import cycle, islice
from random import Random

import numpy as np

from teamsorter_xl.core.arrays import Bools, Floats, Ints
from teamsorter_xl.core.budget import Budget, OutOfReachError
from teamsorter_xl.solvers.league.exchanges import Aim, trader_within
from teamsorter_xl.solvers.league.instance import League, deviation
from teamsorter_xl.solvers.league.objective import Objective, sums_by_team
from teamsorter_xl.solvers.league.params import DRAW
from teamsorter_xl.solvers.league.rule_kinds import Average, Count


def looks_as_good(objective: Objective, best: Ints, others: Ints) -> Bools:
    """For each of `others`: as good in strength and requests, and no gap is seen to be wider."""
    every = np.vstack((best, others))
    scores, gaps = objective.scores(every), _seen_gaps(objective.league, every)
    measures = np.hstack((scores[:, :2], gaps))
    return np.asarray((measures[1:] <= measures[0] + 1e-9).all(axis=1))


def wandered(objective: Objective, best: Ints, limits: Ints, rng: Random, budget: Budget) -> Ints:
    """One of those that chance trades lead to. In a small league every run finds the same best."""
    league = objective.league
    trader, strengths = trader_within(league, best, limits, rng), league.strengths(best)
    # A firm aim keeps the gap, and a loose one gets away from where no trade would keep it.
    loose = Aim(strengths.min(), strengths.max(), DRAW.penalty * league.unit_penalty, DRAW.noise)
    aims = loose, *[replace(loose, penalty=np.inf)] * DRAW.firm_trades
    seen = {_grouping(best.tolist()): best.tolist()}
    with suppress(OutOfReachError):
        for aim in islice(cycle(aims), DRAW.trades):
            first, second = rng.sample(range(league.teams), 2)
            trader.trade(first, second, aim, budget)
            seen[_grouping(trader.teams.team_of)] = list(trader.teams.team_of)
    others = np.array(list(seen.values()), np.int64)
    alike = others[looks_as_good(objective, best, others)]
    return np.asarray(alike[rng.randrange(len(alike))])


def _grouping(team_of: list[int]) -> tuple[int, ...]:
    """The same for the same teams, whatever their numbers."""
    return tuple(map(team_of.index, team_of))


def _seen_gaps(league: League, every: Ints) -> Floats:
    """Shape (arrangements, figures): the gap in each, or the least that would be noticed."""
    totals, sizes = (sums_by_team(league, every, own) for own in (league.ratings, league.sizes))
    unseen = DRAW.unseen_strength_gap * deviation(league.player_ratings)
    gaps = [np.maximum(np.ptp(totals / league.divisors(sizes), axis=1), unseen)]
    for rule in league.rules:
        if isinstance(rule, Count) and rule.weight >= DRAW.least_weight:
            counts = sums_by_team(league, every, league.counted(rule))
            gaps.append(np.maximum(np.ptp(counts, axis=1), 1))
        elif isinstance(rule, Average) and rule.weight >= DRAW.least_weight and not rule.summed:
            known = [[v for p in own if (v := rule.values[p]) is not None] for own in league.units]
            totals, sizes = (
                sums_by_team(league, every, np.array([*map(f, known)])) for f in (sum, len)
            )
            means = totals / np.maximum(sizes, 1)
            highest, lowest = (np.where(sizes, means, end * np.inf) for end in (-1, 1))
            unseen = DRAW.unseen_gap * deviation([value for own in known for value in own])
            gaps.append(np.maximum(highest.max(axis=1) - lowest.min(axis=1), unseen))
    return np.column_stack(gaps)
