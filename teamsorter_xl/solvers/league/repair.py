"""Trade teams into their limits."""

from contextlib import suppress
from random import Random
from statistics import fmean

import numpy as np

from teamsorter_xl.core.arrays import Floats, Ints
from teamsorter_xl.core.budget import Budget, OutOfReachError
from teamsorter_xl.solvers.league.exchanges import Aim, Teams, another_team
from teamsorter_xl.solvers.league.instance import League
from teamsorter_xl.solvers.league.params import REPAIR

_ANYWHERE = Aim(-np.inf, np.inf, 0.0, REPAIR.noise)


def meet_limits(league: League, team_of: Ints, limits: Ints, rng: Random, budget: Budget) -> Ints:
    """The closest to the limits and the rules that trades get, for as long as they seem to help.

    Many counts can leave no trade open afterwards, so the averages are kept in sight meanwhile.
    """
    mean = fmean(league.player_ratings)
    aim = Aim(mean, mean, REPAIR.average_penalty * league.unit_penalty, REPAIR.noise)
    teams = Teams(league, team_of, limits, rng)
    is_past = teams.violations(list(range(league.teams))) > 0  # (teams, columns)
    offenders = is_past.sum(axis=0)
    priorities = np.array([count.priority for count in league.columns], np.intp)
    patience = REPAIR.patience * len(league.columns) + REPAIR.patience_a_team * league.teams
    best, fewest, idle = team_of, None, 0
    with suppress(OutOfReachError):
        while idle < patience:
            barred = teams.holding_a_barred_pair()
            faults = (len(barred), *np.bincount(priorities, offenders).tolist())
            idle += 1
            if fewest is None or faults < fewest:
                best, fewest, idle = np.array(teams.team_of), faults, 0
                budget.charge(30 * len(best))
            if not any(faults):
                break
            if barred and (rng.random() < 0.5 or not offenders.any()):
                first = rng.choice(barred)
                second = another_team(first, rng.choice([first, *barred]), league.teams, rng)
            else:
                open_columns = np.flatnonzero(offenders)
                is_urgent = rng.random() < REPAIR.most_urgent_first
                column = int(open_columns[0 if is_urgent else rng.randrange(len(open_columns))])
                first = int(rng.choice(np.flatnonzero(is_past[:, column]).tolist()))
                second = _partner(teams.counts[:, column], first, limits[1, column], rng)
                if idle and idle % league.teams == 0:
                    teams.weigh_more(column)
            teams.trade(first, second, aim, budget)
            now = teams.violations([first, second]) > 0
            offenders += now.sum(axis=0) - is_past[[first, second]].sum(axis=0)
            is_past[[first, second]] = now
    return best


def _partner(counts: Floats, team: int, most: int, rng: Random) -> int:
    """Of a few teams, the one that is best placed to take what `team` has too much of, or give."""
    drawn = [another_team(team, team, len(counts), rng) for _ in range(REPAIR.partners_drawn)]
    pick = min if counts[team] > most else max
    return pick(drawn, key=lambda other: float(counts[other]))


def another_start(league: League, team_of: Ints, limits: Ints, rng: Random, budget: Budget) -> Ints:
    """Other teams within the same limits, reached by way of looser ones.

    Where the limits are tight, trades between two teams cannot get from every start to every other.
    """
    teams = Teams(league, team_of, limits + np.array([[-1], [1]]), rng)
    with suppress(OutOfReachError):
        for _ in range(REPAIR.shaking_trades):
            first, second = rng.sample(range(league.teams), 2)
            teams.trade(first, second, _ANYWHERE, budget)
    shaken = meet_limits(league, np.array(teams.team_of), limits, rng, budget)
    return shaken if league.is_within(limits, shaken) else team_of
