"""Trade teams into their limits."""

from collections.abc import Iterable
from contextlib import suppress
from random import Random

import numpy as np

from teamsorter_xl.core.arrays import Floats, Ints
from teamsorter_xl.core.budget import Budget, OutOfReachError
from teamsorter_xl.solvers.league.exchanges import Aim, Trader, another_team
from teamsorter_xl.solvers.league.instance import League
from teamsorter_xl.solvers.league.offers import Teams
from teamsorter_xl.solvers.league.params import REPAIR
from teamsorter_xl.solvers.league.screens import KeepLimits, MendLimits

_ANYWHERE = Aim(0.0, 0.0, 0.0, REPAIR.noise)


def meet_limits(league: League, team_of: Ints, limits: Ints, rng: Random, budget: Budget) -> Ints:
    """The closest to the limits and the rules that trades get, for as long as they seem to help.

    Many counts can leave no trade open afterwards, so the averages are kept in sight meanwhile.
    """
    mean = league.mean_rating
    aim = Aim(mean, mean, REPAIR.average_penalty * league.unit_penalty, REPAIR.noise)
    teams = Teams(league, team_of, rng)
    trader = Trader(teams, screen := MendLimits(teams, limits), rng)
    is_past = screen.is_past(list(range(league.teams)))  # (teams, columns)
    offenders = is_past.sum(axis=0)
    priorities = np.array([count.priority for count in league.columns], np.intp)
    patience = REPAIR.patience * len(league.goals) + REPAIR.patience_a_team * league.teams
    misplaced = _misplaced(teams, range(len(team_of)))
    best, fewest, idle = list(teams.team_of), None, 0
    with suppress(OutOfReachError):
        while idle < patience:
            faults = (len(misplaced), *np.bincount(priorities, offenders).tolist())
            idle += 1
            if fewest is None or faults < fewest:
                best, fewest, idle = list(teams.team_of), faults, 0
                budget.charge(5 * len(best))
            if not any(faults):
                break
            about: tuple[int, ...] = ()
            if misplaced and (rng.random() < 0.5 or not offenders.any()):
                about = rng.choice(misplaced), rng.choice(misplaced)
                first, other = (teams.team_of[unit] for unit in about)
                second = another_team(first, rng.choice([first, other]), league.teams, rng)
            else:
                open_columns = np.flatnonzero(offenders)
                is_urgent = rng.random() < REPAIR.most_urgent_first
                column = int(open_columns[0 if is_urgent else rng.randrange(len(open_columns))])
                past = np.flatnonzero(is_past[:, column])
                first = int(past[rng.randrange(len(past))])
                second = _partner(teams.sums[:, column], first, limits[:, column], past, rng)
                if idle and idle % league.teams == 0:
                    screen.weigh_more(column)
            before = [*teams.free[first], *teams.free[second]]
            trader.trade(first, second, aim, budget, about)
            now = screen.is_past([first, second])
            offenders += now.sum(axis=0) - is_past[[first, second]].sum(axis=0)
            is_past[[first, second]] = now
            budget.charge(60_000 + 400 * len(misplaced))
            misplaced = _misplaced(teams, sorted({*misplaced, *before}))
    return np.array(best, np.int64)


def _misplaced(teams: Teams, units: Iterable[int]) -> list[int]:
    """Those that are with someone whom they are kept apart from, or in a slot that they bar."""
    league, team_of, table = teams.league, teams.team_of, teams.league.timetable
    return [
        unit
        for unit in units
        if (table and table.barred[unit, teams.slot_of[team_of[unit]]])
        or any(team_of[other] == team_of[unit] for other in league.apart[unit])
    ]


def _partner(counts: Floats, team: int, limits: Ints, past: Ints, rng: Random) -> int:
    """Of a few teams, the one that is best placed to take what `team` has too much of, or give."""
    suggested = [int(past[rng.randrange(len(past))]), *[team] * REPAIR.partners_drawn]
    drawn = [another_team(team, other, len(counts), rng) for other in suggested]
    pick = min if counts[team] > limits[1] else max
    return pick(drawn, key=lambda other: float(counts[other]))


def another_start(league: League, team_of: Ints, limits: Ints, rng: Random, budget: Budget) -> Ints:
    """Other teams within the same limits, reached by way of looser ones.

    Where the limits are tight, trades between two teams cannot get from every start to every other.
    """
    teams, looser = Teams(league, team_of, rng), limits + np.array([[-1], [1]])
    looser[0, league.size_column] = max(looser[0, league.size_column], 1)
    trader = Trader(teams, KeepLimits(teams, looser), rng)
    with suppress(OutOfReachError):
        for _ in range(REPAIR.shaking_trades):
            first, second = rng.sample(range(league.teams), 2)
            trader.trade(first, second, _ANYWHERE, budget)
    shaken = meet_limits(league, np.array(teams.team_of), limits, rng, budget)
    return shaken if league.is_within(limits, shaken) else team_of
