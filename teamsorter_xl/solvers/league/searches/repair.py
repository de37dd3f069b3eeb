"""Bring teams within the limits of their counts, and within the rules, by trades."""

from contextlib import suppress
from random import Random

import numpy as np

from teamsorter_xl.core.arrays import Floats, Ints
from teamsorter_xl.core.budget import Budget, OutOfReachError
from teamsorter_xl.solvers.league.model.league import League
from teamsorter_xl.solvers.league.params import REPAIR
from teamsorter_xl.solvers.league.rules.counts import Priority
from teamsorter_xl.solvers.league.searches.teams import TradingTeams
from teamsorter_xl.solvers.league.searches.trade_filters import LeastHarmFilter, WithinLimitsFilter
from teamsorter_xl.solvers.league.searches.trading import Aim, Trader, another_team

_RANDOM_AIM = Aim(0.0, 0.0, 0.0, noise=1e6)
_WORK_PER_REVIEW = 60_000


def meet_limits(league: League, team_of: Ints, limits: Ints, rng: Random, budget: Budget) -> Ints:
    """Trade towards the limits and the rules, and return the closest teams that were reached.

    It stops once the trades no longer seem to help, so the teams may still break a limit or a rule.
    Many counts can leave no trade open afterwards, so it also keeps the averages close meanwhile.
    """
    mean = league.mean_rating
    aim = Aim(mean, mean, REPAIR.average_penalty * league.unit_penalty, REPAIR.noise)
    teams = TradingTeams(league, team_of, rng)
    trader = Trader(teams, trade_filter := LeastHarmFilter(teams, limits), rng)
    is_past = trade_filter.is_past_limits(list(range(league.teams)))  # (teams, columns)
    offenders = is_past.sum(axis=0)
    priorities = np.array([count.priority for count in league.columns], np.intp)
    best, fewest, patience = team_of, None, 1.0
    with suppress(OutOfReachError):
        while (patience := patience - 1) >= 0:
            in_breach = teams.units_in_breach(teams.constraints)
            faults = (len(in_breach), *np.bincount(priorities, offenders).tolist())
            if fewest is None or faults < fewest:
                best, fewest = teams.team_of.copy(), faults
                patience = _patience(league, faults) * budget.effort
            if not any(faults):
                break
            about: tuple[int, ...] = ()
            if len(in_breach) and (rng.random() < 0.5 or not offenders.any()):
                about = tuple(in_breach.item(rng.randrange(in_breach.size)) for _ in range(2))
                first, other = map(teams.team_of.item, about)
                second = another_team(first, rng.choice([first, other]), league.teams, rng)
            else:
                column = rng.choice(np.flatnonzero(offenders).tolist())
                past = np.flatnonzero(is_past[:, column])
                first = past.item(rng.randrange(len(past)))
                second = _choose_partner(teams.sums[:, column], first, limits[:, column], past, rng)
            trader.trade(first, second, aim, budget, about)
            now = trade_filter.is_past_limits([first, second])
            offenders += now.sum(axis=0) - is_past[[first, second]].sum(axis=0)
            is_past[[first, second]] = now
            budget.charge(_WORK_PER_REVIEW + league.work_per_check)
    return best


def _patience(league: League, faults: tuple[float, ...]) -> int:
    """Return how many trades may pass with no gain before the repair gives up.

    `faults` has the number of broken constraints, and then the number of counts past their limits
    at each priority.
    """
    are_just_floors = not any(faults[: 1 + Priority.FIRST_FLOOR])
    per_count = REPAIR.patience_for_floors if are_just_floors else REPAIR.patience
    return per_count * len(league.goals) + REPAIR.patience_per_team * league.teams


def _choose_partner(counts: Floats, team: int, limits: Ints, past: Ints, rng: Random) -> int:
    """Return the best of a few random teams to take a team's surplus or fill its shortfall."""
    suggested = [int(past[rng.randrange(len(past))]), *[team] * REPAIR.partners_drawn]
    drawn = [another_team(team, other, len(counts), rng) for other in suggested]
    pick = min if counts[team] > limits[1] else max
    return pick(drawn, key=lambda other: float(counts[other]))


def another_start(league: League, team_of: Ints, limits: Ints, rng: Random, budget: Budget) -> Ints:
    """Return different teams within the same limits, for a new run to start from.

    Where the limits are tight, trades between two teams cannot get from every start to every other.
    So the teams are shaken within looser limits and then repaired. If the repair fails, the given
    teams are returned.
    """
    teams, looser = TradingTeams(league, team_of, rng), limits + np.array([[-1], [1]])
    looser[0, league.size_column] = max(looser[0, league.size_column], 1)
    trader = Trader(teams, WithinLimitsFilter(teams, looser), rng)
    with suppress(OutOfReachError):
        for _ in range(REPAIR.shaking_trades):
            first, second = rng.sample(range(league.teams), 2)
            trader.trade(first, second, _RANDOM_AIM, budget)
    shaken = meet_limits(league, teams.team_of, limits, rng, budget)
    return shaken if league.is_within(limits, shaken) else team_of
