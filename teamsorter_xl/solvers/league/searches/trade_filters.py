"""Select the trades between two offers that do best by the limits and the constraints."""

from typing import Protocol

import numpy as np

from teamsorter_xl.core.arrays import Bools, Floats, Ints, concatenated_ranges, row_dot_products
from teamsorter_xl.core.budget import Budget
from teamsorter_xl.solvers.league.rules.counts import Priority
from teamsorter_xl.solvers.league.rules.offers import Offer, Trades
from teamsorter_xl.solvers.league.searches.teams import TradingTeams

_WORD_BITS = 62
_HARM_BITS, _MOST_BITS_PER_PRIORITY = 42, 10  # so that sums of harm are exact in a float


class TradeFilter(Protocol):
    """A trade filter decides which of the trades between two offers may be made."""

    def allowed_trades(self, one: Offer, other: Offer, budget: Budget) -> Trades:
        """Return a list of the allowed trades, of which there is always at least one."""


class WithinLimitsFilter:
    """This filter allows only trades that keep valid teams within the limits and the rules.

    For speed, counts are packed into integer words. A word holds two fields for each of several
    counts, one for each limit. A field's top bit stays set while its limit is kept, so one sum and
    one mask check all of those counts at once.
    """

    def __init__(self, teams: TradingTeams, limits: Ints) -> None:
        self._teams, league = teams, teams.league
        largest = int(limits[1, league.size_column])
        self._least, self._most = limits.clip(0, largest)
        bits = largest.bit_length() + 2
        word, field = np.divmod(np.arange(len(league.columns)), _WORD_BITS // (2 * bits))
        self._lower = np.zeros((len(league.columns), word[-1] + 1), np.int64)
        """This has the place value of each count's first field, in shape (columns, words)."""
        self._lower[np.arange(len(word)), word] = 1 << 2 * bits * field.astype(np.int64)
        self._upper = self._lower << bits
        self._guards = (self._lower + self._upper).sum(axis=0) << bits - 1
        self._codes = league.counts @ (self._lower - self._upper)
        self._alone = np.flatnonzero(league.never_alone).tolist()

    def allowed_trades(self, one: Offer, other: Offer, budget: Budget) -> Trades:
        """Return the trades that keep every limit and rule."""
        teams, least, most = self._teams, self._least, self._most
        first, second = teams.sums[[one.team, other.team], teams.counts].astype(np.int64)
        may_lose = np.minimum(first - least, most - second)
        may_gain = np.minimum(most - first, second - least)
        given, taken = (
            offer.bundle_sums(self._codes).T @ offer.choices.T.astype(np.int64)
            for offer in (one, other)
        )
        given = (self._guards + may_lose @ self._lower + may_gain @ self._upper)[:, None] - given
        words = given[0, :, None] + taken[0]
        words &= self._guards[0]
        trades = Trades.marked(one, other, words == self._guards[0])
        for constraint in teams.constraints:
            budget.charge(constraint.work)
            if (changes := constraint.changes(trades)) is not None:
                trades = trades.where(changes <= 0)
        for word, guards in enumerate(self._guards[1:], start=1):
            budget.charge(10_000 + 5 * len(trades.one_choices))
            trades = trades.where(trades.sums(given[word], taken[word]) & guards == guards)
        for column in self._alone:
            counts = teams.values[:, column]
            gain = trades.sums(-one.sums(counts), other.sums(counts))
            trades = trades.where((first[column] + gain != 1) & (second[column] - gain != 1))
        return trades


class LeastHarmFilter:
    """This filter allows the trades that leave any teams closest to the limits and rules.

    Harm measures how far the teams are from those. A count that is one past its limit outweighs any
    likely harm at the next priority.
    """

    def __init__(self, teams: TradingTeams, limits: Ints) -> None:
        self._teams, self._league, self._limits = teams, teams.league, limits
        priorities = sorted({Priority.NEVER_BROKEN, *(c.priority for c in self._league.columns)})
        step = 2.0 ** min(_HARM_BITS // (len(priorities) - 1), _MOST_BITS_PER_PRIORITY)
        ranks = [priorities[::-1].index(count.priority) for count in self._league.columns]
        self._weights = step ** np.array(ranks)
        self._breach: float = 4 * step ** (len(priorities) - 1)

    def is_past_limits(self, teams: list[int]) -> Bools:
        """Return which of these teams' counts are past their limits, in shape (teams, columns)."""
        counts = self._teams.sums[teams, self._teams.counts]
        return self._harm(counts, np.arange(counts.shape[1])) > 0

    def allowed_trades(self, one: Offer, other: Offer, budget: Budget) -> Trades:
        """Return the trades that come closest to the limits and rules."""
        harm, trades = self._harm_by_counts(one, other, budget), Trades.all_between(one, other)
        for constraint in self._teams.constraints:
            budget.charge(constraint.work)
            if (changes := constraint.changes(trades)) is not None:
                harm += np.float64(self._breach) * changes
        return Trades.marked(one, other, harm == harm.min())

    def _harm_by_counts(self, one: Offer, other: Offer, budget: Budget) -> Floats:
        """Return the penalty for the two teams' counts being past their limits, after each trade.

        The shape is (choices of `one`, choices of `other`). This harm is a sum over the columns,
        each of which has few different amounts to give. So the harm of each gain is worked out
        once, and a matrix product adds up the right ones.
        """
        teams = self._teams
        counts = teams.values[:, teams.counts]
        given, taken = (offer.sums(counts).T.astype(np.intp) for offer in (one, other))
        tops = given.max(axis=1)
        reach = int(max(tops.max(), taken.max()))
        gains, columns = np.arange(-reach, reach + 1)[:, None], np.arange(len(tops))
        by_gain = self._harm(teams.sums[one.team, teams.counts] + gains, columns)
        by_gain += self._harm(teams.sums[other.team, teams.counts] - gains, columns)

        of_column = np.repeat(columns, tops + 1)
        amounts = concatenated_ranges(np.zeros_like(tops), tops + 1)[:, None]
        budget.charge(150_000 + len(amounts) * taken.shape[1] * (6 + given.shape[1] / 8))
        places = taken[of_column] + (of_column[:, None] * len(gains) + reach - amounts)
        harms, is_some = by_gain.T.take(places), amounts[:, 0] > 0
        # Only what giving something adds to giving nothing needs the product, which is slow.
        giving_nothing, of_column = harms[~is_some], of_column[is_some]
        gives = (given[of_column] == amounts[is_some]).astype(np.float64)
        harm = row_dot_products(gives.T, (harms[is_some] - giving_nothing[of_column]).T)
        harm += giving_nothing.sum(axis=0)
        return harm

    def _harm(self, counts: Floats, columns: Ints) -> Floats:
        """Return a weighted penalty for how far each count is past its limits.

        The last axis of `counts` runs over `columns`. An empty team costs as much as a broken
        constraint.
        """
        beyond = self._league.limit_violations(counts, self._limits, columns)
        is_empty = (counts == 0) & (columns == self._league.size_column)
        harm: Floats = beyond * beyond * self._weights[columns] + self._breach * is_empty
        return harm
