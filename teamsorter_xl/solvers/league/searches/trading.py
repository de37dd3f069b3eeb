"""Take one step of the league search: the best trade of a few units between two teams.

Tens of thousands of trades are weighed at once. So one step finds what a long chain of single swaps
would, and it can keep counts and averages in place while it improves something else.
"""

from random import Random
from typing import NamedTuple

import numpy as np

from teamsorter_xl.core.arrays import Floats, Ints
from teamsorter_xl.core.budget import Budget
from teamsorter_xl.solvers.league.model.league import FEATURE_UNIT, League
from teamsorter_xl.solvers.league.params import TRADE
from teamsorter_xl.solvers.league.rules.offers import Trades
from teamsorter_xl.solvers.league.searches.teams import TradingTeams
from teamsorter_xl.solvers.league.searches.trade_filters import TradeFilter, WithinLimitsFilter

_WORK_PER_STEP, _WORK_PER_TRADE, _WORK_PER_PASSING_TRADE = 130_000, 3, 20


class Aim(NamedTuple):
    """An aim tells a trade to bring both teams' strengths between `low` and `high`."""

    low: float
    high: float
    penalty: float
    """This multiplies a strength's squared distance from the range.

    When it is infinite, nothing else can make up for that distance.
    """
    noise: float = 0.0
    """Chance adds at most this much to a trade's cost, on the scale of `TradeParams`."""
    heat: float = 0.0
    """This temperature, in wishes, lets a trade be made although it meets fewer wishes."""


class Trader:
    """A trader makes the cheapest of the trades that its filter lets through."""

    def __init__(self, teams: TradingTeams, trade_filter: TradeFilter, rng: Random) -> None:
        self.teams, self._filter, self._rng = teams, trade_filter, rng
        self._noise = np.random.Generator(np.random.PCG64(rng.getrandbits(64)))

    def trade(
        self, first: int, second: int, aim: Aim, budget: Budget, about: tuple[int, ...] = ()
    ) -> None:
        """Make the best trade between two teams, which may be to trade nothing.

        Each team offers a random few of its units, starting with any in `about` that may move.
        """
        teams, shape = self.teams, self._rng.choice(TRADE.shapes)
        keep_friends = self._rng.random() < TRADE.keep_friends
        one = teams.offer(first, second, shape, keep_friends, about)
        other = teams.offer(second, first, shape, keep_friends, about)
        budget.spend(_WORK_PER_STEP + _WORK_PER_TRADE * len(one.choices) * len(other.choices))

        trades = self._filter.allowed_trades(one, other, budget)
        budget.charge(_WORK_PER_PASSING_TRADE * len(trades.one_choices))
        gives, takes = self._cheapest_trade(trades, aim, budget)
        if gives or takes:
            teams.exchange(one, gives, other, takes)

    def _cheapest_trade(self, trades: Trades, aim: Aim, budget: Budget) -> tuple[int, int]:
        """Return each team's choice in the trade that costs least, among the given trades.

        The cost adds up the distance from the aim, the unevenness, the unmet wishes and some noise.
        """
        teams = self.teams
        given, taken = trades.one.sums(teams.values), trades.other.sums(teams.values)
        cost = self._distance_from_aim(trades, given, taken, aim)
        if aim.penalty == np.inf:
            trades = trades.where(cost == cost.min())
            cost = np.zeros(len(trades.one_choices))
        else:
            cost *= aim.penalty
        if len(cost) == 1:
            return int(trades.one_choices[0]), int(trades.other_choices[0])

        cost += self._unevenness(trades, given, taken)
        for wish, follower in zip(teams.league.wishes, teams.wishes, strict=True):
            budget.charge(follower.work)
            if (changes := follower.changes(trades)) is not None:
                # While annealing, a need that cost so much would hold the strengths apart.
                is_firm = wish.is_a_need and aim.penalty == np.inf
                each = TRADE.need_cost if is_firm else TRADE.wish_cost
                cost += each * FEATURE_UNIT**2 * changes
        if aim.heat:
            temperature = aim.heat * TRADE.wish_cost * FEATURE_UNIT**2
            cost -= temperature * self._noise.gumbel(size=len(cost))
        elif aim.noise:
            cost += aim.noise * FEATURE_UNIT**2 * self._noise.random(len(cost))
        best = cost.argmin()
        return int(trades.one_choices[best]), int(trades.other_choices[best])

    def _distance_from_aim(self, trades: Trades, given: Floats, taken: Floats, aim: Aim) -> Floats:
        """Return how far each trade leaves the two teams' strengths outside the aim, squared."""
        teams, league = self.teams, self.teams.league
        rating, size = teams.rating, league.size_column
        ratings = trades.sums(-given[:, rating], taken[:, rating])
        sizes = trades.sums(-given[:, size], taken[:, size])
        strengths = np.empty((2, len(sizes)))
        for row, team, apply in ((0, trades.one.team, np.add), (1, trades.other.team, np.subtract)):
            divisors = league.divisors(apply(teams.sums[team, size], sizes))
            np.divide(apply(teams.sums[team, rating], ratings), divisors, out=strengths[row])
        beyond = abs(strengths - (aim.low + aim.high) / 2)
        beyond -= (aim.high - aim.low) / 2 + 1e-7
        beyond *= np.maximum(beyond, 0)
        excess: Floats = beyond[0] + beyond[1]
        return excess

    def _unevenness(self, trades: Trades, given: Floats, taken: Floats) -> Floats:
        """Return how much each trade adds to the unevenness of the lesser aims.

        This is half of the change in the sum of the squared team totals of the features.
        """
        features, sums = self.teams.features, self.teams.sums
        given, taken = given[:, features], taken[:, features]
        gap = sums[trades.other.team, features] - sums[trades.one.team, features]
        change = trades.sums(
            np.einsum("ij,ij->i", given, given + gap), np.einsum("ij,ij->i", taken, taken - gap)
        )
        change -= 2 * trades.dot_products(given, taken)
        return change


def trader_within(league: League, team_of: Ints, limits: Ints, rng: Random) -> Trader:
    """Return a trader that keeps the teams within the limits and the rules.

    The given teams must already meet both.
    """
    teams = TradingTeams(league, team_of, rng)
    return Trader(teams, WithinLimitsFilter(teams, limits), rng)


def another_team(first: int, suggestion: int, teams: int, rng: Random) -> int:
    """Return the suggested team, or a random other team if the suggestion is `first`."""
    return suggestion if suggestion != first else (first + rng.randrange(1, teams)) % teams
