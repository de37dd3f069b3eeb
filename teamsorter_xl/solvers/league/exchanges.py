"""One step of the league search: the best way for two teams to trade any few of their units.

Tens of thousands of trades are weighed at once, so one step finds what a long chain of single
swaps would, and it can keep counts and averages in place while it mends something else.
"""

from dataclasses import dataclass
from random import Random

import numpy as np

from teamsorter_xl.core.arrays import Floats, Ints, row_dot_products
from teamsorter_xl.core.budget import Budget
from teamsorter_xl.solvers.league.instance import FEATURE_UNIT, League
from teamsorter_xl.solvers.league.offers import Offer, Teams
from teamsorter_xl.solvers.league.params import TRADE
from teamsorter_xl.solvers.league.screens import KeepLimits, Screen

_WORK_A_STEP, _WORK_FOR_REQUESTS, _WORK_A_TRADE, _WORK_A_PASSING_TRADE = 150_000, 90_000, 3, 25
_SLOWER_ONE_BY_ONE = 12  # than a matrix product, for each trade
_GAIN_AND_LOSS = np.array([[1.0], [-1.0]])


@dataclass(frozen=True)
class Aim:
    """Strengths are wanted between `low` and `high`."""

    low: float
    high: float
    penalty: float
    """The cost of a unit outside them, squared. When infinite, nothing else can make up for it."""
    noise: float = 0.0
    """The most that chance adds to a trade's cost, on the scale of `TradeParams`."""


class Trader:
    def __init__(self, teams: Teams, screen: Screen, rng: Random) -> None:
        self.teams, self._screen, self._rng = teams, screen, rng
        self._noise = np.random.Generator(np.random.PCG64(rng.getrandbits(64)))

    def trade(
        self, first: int, second: int, aim: Aim, budget: Budget, about: tuple[int, ...] = ()
    ) -> None:
        """The units in `about` are sure to be on offer."""
        teams, league = self.teams, self.teams.league
        shape = self._rng.choice(TRADE.shapes)
        keep_friends = self._rng.random() < TRADE.keep_friends
        one = teams.offer(first, second, shape, keep_friends, about)
        other = teams.offer(second, first, shape, keep_friends, about)
        budget.spend(_WORK_A_STEP + _WORK_A_TRADE * len(one.choices) * len(other.choices))

        mine, theirs = self._screen.passing(one, other, budget)
        budget.charge(_WORK_A_PASSING_TRADE * len(mine))
        excess = self._excess(one, other, mine, theirs, aim)
        if aim.penalty == np.inf:
            closest = np.flatnonzero(excess <= excess.min())
            mine, theirs, cost = mine[closest], theirs[closest], np.zeros(len(closest))
        else:
            cost = aim.penalty * excess
        cost += self._unevenness(one, other, mine, theirs)
        if league.request_pairs:
            budget.charge(_WORK_FOR_REQUESTS)
            gained = teams.links_gained(league.requests, one, other)[mine, theirs]
            cost -= TRADE.request_cost * FEATURE_UNIT**2 * gained
        if aim.noise:
            cost += aim.noise * FEATURE_UNIT**2 * self._noise.random(len(cost))
        best = cost.argmin()
        if mine[best] or theirs[best]:
            teams.exchange(one, int(mine[best]), other, int(theirs[best]))

    def _excess(self, one: Offer, other: Offer, mine: Ints, theirs: Ints, aim: Aim) -> Floats:
        """For each trade, how far it leaves the two strengths outside the aim, squared."""
        teams, columns = self.teams, (self.teams.rating, self.teams.league.size_column)
        ratings, sizes = (
            teams.sums[[one.team, other.team], column][:, None]
            + _GAIN_AND_LOSS * (other.sums[:, column].take(theirs) - one.sums[:, column].take(mine))
            for column in columns
        )
        from_the_middle = abs(ratings / teams.league.divisors(sizes) - (aim.low + aim.high) / 2)
        beyond = np.maximum(from_the_middle - ((aim.high - aim.low) / 2 + 1e-7), 0)
        beyond *= beyond
        excess: Floats = beyond[0] + beyond[1]
        return excess

    def _unevenness(self, one: Offer, other: Offer, mine: Ints, theirs: Ints) -> Floats:
        """Half the change in the features' squared team totals."""
        features, sums = self.teams.features, self.teams.sums
        given, taken = one.sums[:, features], other.sums[:, features]
        gap = sums[other.team, features] - sums[one.team, features]
        if len(mine) * _SLOWER_ONE_BY_ONE < len(given) * len(taken):
            moved = given.take(mine, axis=0) - taken.take(theirs, axis=0)
            return np.asarray(np.einsum("ij,ij->i", moved, moved + gap))
        change: Floats = np.einsum("ij,ij->i", given, given + gap).take(mine)
        change += np.einsum("ij,ij->i", taken, taken - gap).take(theirs)
        change -= 2 * row_dot_products(given, taken).take(mine * len(taken) + theirs)
        return change


def trader_within(league: League, team_of: Ints, limits: Ints, rng: Random) -> Trader:
    """For teams that are within the limits and keep the rules."""
    teams = Teams(league, team_of, rng)
    return Trader(teams, KeepLimits(teams, limits), rng)


def another_team(first: int, suggestion: int, teams: int, rng: Random) -> int:
    return suggestion if suggestion != first else (first + rng.randrange(1, teams)) % teams
