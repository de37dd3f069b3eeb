"""One step of the league search: the best way for two teams to trade any few of their units.

Tens of thousands of trades are weighed at once, so one step finds what a long chain of single
swaps would, and it can keep counts and averages in place while it mends something else.
"""

from random import Random
from typing import NamedTuple

import numpy as np

from teamsorter_xl.core.arrays import Floats, Ints, row_dot_products
from teamsorter_xl.core.budget import Budget
from teamsorter_xl.solvers.league.model.league import FEATURE_UNIT, League
from teamsorter_xl.solvers.league.params import TRADE
from teamsorter_xl.solvers.league.rules.offers import Offer
from teamsorter_xl.solvers.league.searches.teams import Teams
from teamsorter_xl.solvers.league.searches.trade_filters import KeepLimits, TradeFilter

_WORK_A_STEP, _WORK_A_TRADE, _WORK_A_PASSING_TRADE = 130_000, 3, 20
_SLOWER_ONE_BY_ONE = 12  # than a matrix product, for each trade


class Aim(NamedTuple):
    """Strengths are wanted between `low` and `high`."""

    low: float
    high: float
    penalty: float
    """The cost of a unit outside them, squared. When infinite, nothing else can make up for it."""
    noise: float = 0.0
    """The most that chance adds to a trade's cost, on the scale of `TradeParams`."""
    heat: float = 0.0
    """The temperature, in wishes, at which a trade that meets fewer of them is still made."""


class Trader:
    """Makes the cheapest of the trades that its screen lets through."""

    def __init__(self, teams: Teams, screen: TradeFilter, rng: Random) -> None:
        self.teams, self._screen, self._rng = teams, screen, rng
        self._noise = np.random.Generator(np.random.PCG64(rng.getrandbits(64)))

    def trade(
        self, first: int, second: int, aim: Aim, budget: Budget, about: tuple[int, ...] = ()
    ) -> None:
        """Let two teams trade, with the units in `about` sure to be on offer."""
        teams, shape = self.teams, self._rng.choice(TRADE.shapes)
        keep_friends = self._rng.random() < TRADE.keep_friends
        one = teams.offer(first, second, shape, keep_friends, about)
        other = teams.offer(second, first, shape, keep_friends, about)
        budget.spend(_WORK_A_STEP + _WORK_A_TRADE * len(one.choices) * len(other.choices))

        mine, theirs = self._screen.passing(one, other, budget)
        budget.charge(_WORK_A_PASSING_TRADE * len(mine))
        gives, takes = self._cheapest(one, other, mine, theirs, aim, budget)
        if gives or takes:
            teams.exchange(one, gives, other, takes)

    def _cheapest(
        self, one: Offer, other: Offer, mine: Ints, theirs: Ints, aim: Aim, budget: Budget
    ) -> tuple[int, int]:
        """Return the two choices of the trade that costs least, among these."""
        teams, first, second = self.teams, one.team, other.team
        given, taken = one.sums(teams.values), other.sums(teams.values)
        cost = self._excess(first, second, given, taken, mine, theirs, aim)
        if aim.penalty == np.inf:
            closest = (cost == cost.min()).nonzero()[0]
            mine, theirs, cost = mine[closest], theirs[closest], np.zeros(len(closest))
        else:
            cost *= aim.penalty
        if len(mine) == 1:
            return int(mine[0]), int(theirs[0])

        cost += self._unevenness(first, second, given, taken, mine, theirs)
        for wish in teams.wishes:
            budget.charge(wish.work)
            if (changes := wish.changes(one, other)) is not None:
                cost += TRADE.wish_cost * FEATURE_UNIT**2 * changes[mine, theirs]
        if aim.heat:
            temperature = aim.heat * TRADE.wish_cost * FEATURE_UNIT**2
            cost -= temperature * self._noise.gumbel(size=len(cost))
        elif aim.noise:
            cost += aim.noise * FEATURE_UNIT**2 * self._noise.random(len(cost))
        best = cost.argmin()
        return int(mine[best]), int(theirs[best])

    def _excess(
        self,
        first: int,
        second: int,
        given: Floats,
        taken: Floats,
        mine: Ints,
        theirs: Ints,
        aim: Aim,
    ) -> Floats:
        """Return how far each trade leaves the two strengths outside the aim, squared."""
        teams, league = self.teams, self.teams.league
        rating, size = teams.rating, league.size_column
        ratings = taken[:, rating].take(theirs) - given[:, rating].take(mine)
        sizes = taken[:, size].take(theirs) - given[:, size].take(mine)
        strengths = np.empty((2, len(mine)))
        for row, team, apply in ((0, first, np.add), (1, second, np.subtract)):
            divisors = league.divisors(apply(teams.sums[team, size], sizes))
            np.divide(apply(teams.sums[team, rating], ratings), divisors, out=strengths[row])
        beyond = abs(strengths - (aim.low + aim.high) / 2)
        beyond -= (aim.high - aim.low) / 2 + 1e-7
        beyond *= np.maximum(beyond, 0)
        excess: Floats = beyond[0] + beyond[1]
        return excess

    def _unevenness(
        self, first: int, second: int, given: Floats, taken: Floats, mine: Ints, theirs: Ints
    ) -> Floats:
        """Return half of each trade's change in the features' squared team totals."""
        features, sums = self.teams.features, self.teams.sums
        given, taken = given[:, features], taken[:, features]
        gap = sums[second, features] - sums[first, features]
        if len(mine) * _SLOWER_ONE_BY_ONE < len(given) * len(taken):
            moved = given[mine] - taken[theirs]
            return np.asarray(np.einsum("ij,ij->i", moved, moved + gap))
        change: Floats = np.einsum("ij,ij->i", given, given + gap).take(mine)
        change += np.einsum("ij,ij->i", taken, taken - gap).take(theirs)
        change -= 2 * row_dot_products(given, taken).take(mine * len(taken) + theirs)
        return change


def trader_within(league: League, team_of: Ints, limits: Ints, rng: Random) -> Trader:
    """Return a trader for teams that are within the limits and keep the rules, and will stay so."""
    teams = Teams(league, team_of, rng)
    return Trader(teams, KeepLimits(teams, limits), rng)


def another_team(first: int, suggestion: int, teams: int, rng: Random) -> int:
    """Return the suggestion, or if that is the first team, any other."""
    return suggestion if suggestion != first else (first + rng.randrange(1, teams)) % teams
