"""One step of the league search: the best way for two teams to trade any few of their units.

Tens of thousands of trades are weighed at once, so one step finds what a long chain of single
swaps would, and it can keep counts and averages in place while it mends something else.
"""

from dataclasses import dataclass
from functools import cache
from itertools import combinations
from random import Random

import numpy as np

from teamsorter_xl.core.arrays import Floats, Ints, row_dot_products
from teamsorter_xl.core.budget import Budget
from teamsorter_xl.solvers.league.instance import FEATURE_UNIT, FREE, League, Links, pairs_of
from teamsorter_xl.solvers.league.params import TRADE, OfferShape
from teamsorter_xl.solvers.league.rule_kinds import Priority

# What it costs to be one past a limit. Each priority outweighs anything likely of the next.
_PRIORITY_STEP = 1024.0
_BROKEN_RULE = 4 * _PRIORITY_STEP**Priority.BEFORE_AVERAGES


@dataclass(frozen=True)
class Aim:
    """Averages are wanted between `low` and `high`."""

    low: float
    high: float
    penalty: float
    """The cost of a unit outside them, squared. When infinite, nothing else can make up for it."""
    noise: float = 0.0
    """The most that chance adds to a trade's cost, on the scale of `TradeParams`."""


@dataclass(frozen=True)
class _Offer:
    team: int
    bundles: list[list[int]]
    choices: Floats
    """Shape (choices, bundles): which bundles each choice gives away. The first gives none."""
    sums: Floats
    """Shape (choices, values)."""


class Teams:
    """Teams that trades change in place."""

    def __init__(self, league: League, team_of: Ints, limits: Ints, rng: Random) -> None:
        self._league, self._limits, self._rng = league, limits, rng
        self._noise = np.random.Generator(np.random.PCG64(rng.getrandbits(64)))
        self.team_of: list[int] = team_of.tolist()
        self._free: list[list[int]] = [[] for _ in range(league.teams)]
        for unit in np.flatnonzero(league.pins == FREE).tolist():
            self._free[self.team_of[unit]].append(unit)
        self._size, self._rating = league.size_column, len(league.columns)
        self._values = np.column_stack((league.counts, league.ratings, league.features))
        """Shape (units, values): the counts, the rating, then the features."""
        self._sums: Floats = league.team_sums(self._values, team_of)
        ranks = [Priority.BEFORE_AVERAGES - count.priority for count in league.columns]
        self._usual_weights = _PRIORITY_STEP ** np.array(ranks)
        self._weights = self._usual_weights.copy()
        self._has_requests, self._apart = any(league.requests), pairs_of(league.apart)

    @property
    def averages(self) -> Floats:
        return self._sums[:, self._rating] / np.maximum(self._sums[:, self._size], 1)

    @property
    def counts(self) -> Floats:
        """Shape (teams, columns)."""
        return self._sums[:, : self._rating]

    def violations(self, teams: list[int]) -> Floats:
        """Shape (teams, columns): what it costs that each is past its limits."""
        return self._violations(self.counts[teams], np.arange(self._rating))

    def holding_a_barred_pair(self) -> list[int]:
        """A team for each pair that it holds and may not."""
        return [self.team_of[a] for a, b, _ in self._apart if self.team_of[a] == self.team_of[b]]

    def weigh_more(self, column: int) -> None:
        """For a count that trades keep failing to mend. It never outranks a higher priority."""
        usual = self._usual_weights[column]
        self._weights[column] = min(self._weights[column] + usual, TRADE.most_stress * usual)

    def trade(
        self, first: int, second: int, aim: Aim, budget: Budget, about: tuple[int, ...] = ()
    ) -> None:
        """The units in `about` are sure to be on offer."""
        shape = self._rng.choice(TRADE.shapes)
        keep_friends = self._rng.random() < TRADE.keep_friends
        one = self._offer(first, second, shape, keep_friends, about)
        other = self._offer(second, first, shape, keep_friends, about)
        trades = len(one.choices) * len(other.choices)
        budget.spend(220_000 + 60_000 * self._has_requests + trades * (4 + 3 * bool(self._apart)))

        mine, theirs = self._least_violating(one, other, budget)
        excess = self._average_excess(one, other, mine, theirs, aim)
        if aim.penalty == np.inf:
            closest = np.flatnonzero(excess <= excess.min())
            mine, theirs, cost = mine[closest], theirs[closest], 0.0 * excess[closest]
        else:
            cost = aim.penalty * excess
        cost += self._unevenness(one, other, mine, theirs)
        if self._has_requests:
            gained = self._links_gained(self._league.requests, one, other)[mine, theirs]
            cost -= TRADE.request_cost * FEATURE_UNIT**2 * gained
        if aim.noise:
            cost += aim.noise * FEATURE_UNIT**2 * self._noise.random(len(cost))
        best = int(cost.argmin())
        self._send(one, int(mine[best]), second)
        self._send(other, int(theirs[best]), first)

    def _offer(
        self, team: int, to: int, shape: OfferShape, keep_friends: bool, about: tuple[int, ...]
    ) -> _Offer:
        """Bundles are units, or units together with the friends that they already have."""
        free, choices = self._free[team], self._league.choices
        bundles: list[list[int]] = []
        offered: set[int] = set()

        def may_go(unit: int) -> bool:
            is_open = unit not in choices or to in choices[unit]
            return is_open and self.team_of[unit] == team and unit not in offered

        for unit in (*about, *self._rng.sample(free, min(len(free), 2 * shape.bundles))):
            if len(bundles) == shape.bundles or not may_go(unit):
                continue
            bundle = [unit]
            offered.add(unit)
            for member in bundle if keep_friends else ():
                for friend, weight in self._league.requests[member].items():
                    if weight > 0 and may_go(friend):
                        bundle.append(friend)
                        offered.add(friend)
            bundles.append(bundle)
        values = np.zeros((len(bundles), self._values.shape[1]))
        np.add.at(
            values,
            [n for n, b in enumerate(bundles) for _ in b],
            self._values[[u for b in bundles for u in b]],
        )
        subsets = _subsets(len(bundles), shape.at_once)
        return _Offer(team, bundles, subsets, subsets @ values)

    def _least_violating(self, one: _Offer, other: _Offer, budget: Budget) -> tuple[Ints, Ints]:
        """The choices, mine and theirs, of the trades that do best by the limits and the rules."""
        tops = np.maximum(*(offer.sums[:, : self._rating].max(axis=0) for offer in (one, other)))
        columns = np.flatnonzero(tops)
        given, given_kind = _distinct_rows(one.sums[:, columns], tops[columns])
        taken, taken_kind = _distinct_rows(other.sums[:, columns], tops[columns])

        # A trade's harm is a sum over the columns, each of which has few different amounts to give.
        # So the harm of each amount is worked out once, and a product adds up the right ones.
        levels = tops[columns].astype(np.intp) + 1
        of_column = np.repeat(np.arange(len(columns)), levels)
        amount = np.arange(len(of_column)) - (np.cumsum(levels) - levels)[of_column]
        budget.charge(len(amount) * len(taken) * (40 + len(given) / 4))
        gain, column = taken[:, of_column] - amount, columns[of_column]
        by_amount = self._violations(self._sums[one.team, column] + gain, column)
        by_amount += self._violations(self._sums[other.team, column] - gain, column)
        harm = row_dot_products((given[:, of_column] == amount).astype(np.float64), by_amount)

        if self._apart and any(
            self._league.apart[u] for o in (one, other) for b in o.bundles for u in b
        ):
            harm = harm[given_kind][:, taken_kind]
            harm += _BROKEN_RULE * self._links_gained(self._league.apart, one, other)
            least = harm == harm.min()
        else:
            least = (harm == harm.min())[given_kind].take(taken_kind, axis=1)
        return np.divmod(np.flatnonzero(least), len(taken_kind))

    def _violations(self, counts: Floats, columns: Ints) -> Floats:
        """The cost of each of `counts`, whose last axis runs over `columns`."""
        least, most = self._limits[:, columns]
        beyond = np.maximum(np.maximum(least - counts, counts - most), 0)
        is_empty = (counts == 0) & (columns == self._size)
        harm: Floats = beyond * beyond * self._weights[columns] + _BROKEN_RULE * is_empty
        return harm

    def _average_excess(
        self, one: _Offer, other: _Offer, mine: Ints, theirs: Ints, aim: Aim
    ) -> Floats:
        """For each trade, how far it leaves the two averages outside the aim, squared."""
        rating, size = (
            other.sums[:, c][theirs] - one.sums[:, c][mine] for c in (self._rating, self._size)
        )
        excess = np.zeros(len(mine))
        for sums, sign in ((self._sums[one.team], 1), (self._sums[other.team], -1)):
            players = np.maximum(sums[self._size] + sign * size, 1)
            average = (sums[self._rating] + sign * rating) / players
            beyond = np.maximum(np.maximum(aim.low - average, average - aim.high) - 1e-7, 0)
            excess += beyond * beyond
        return excess

    def _unevenness(self, one: _Offer, other: _Offer, mine: Ints, theirs: Ints) -> Floats:
        """Half the change in the features' squared team totals."""
        features = slice(self._rating + 1, None)
        given, taken = one.sums[:, features], other.sums[:, features]
        gap = self._sums[other.team, features] - self._sums[one.team, features]
        change: Floats = (given * (given + gap)).sum(axis=1)[mine]
        change += (taken * (taken - gap)).sum(axis=1)[theirs]
        change -= 2 * row_dot_products(given, taken)[mine, theirs]
        return change

    def _links_gained(self, links: Links, one: _Offer, other: _Offer) -> Floats:
        """Shape (my choices, their choices): the weight of links that a trade brings together."""
        bundles = [*one.bundles, *other.bundles]
        bundle_of = {unit: n for n, bundle in enumerate(bundles) for unit in bundle}
        alone, both = np.zeros(len(bundles)), np.zeros((len(bundles), len(bundles)))
        for unit, n in bundle_of.items():
            for linked, count in links[unit].items():
                if self.team_of[linked] in (one.team, other.team) and bundle_of.get(linked) != n:
                    gain = -count if self.team_of[linked] == self.team_of[unit] else count
                    alone[n] += gain
                    if linked in bundle_of:  # if both move, they stay as they were
                        both[n, bundle_of[linked]] -= gain
        mine, theirs = slice(len(one.bundles)), slice(len(one.bundles), None)
        given, taken = (
            (offer.choices * (alone[side] + offer.choices @ both[side, side])).sum(axis=1)
            for offer, side in ((one, mine), (other, theirs))
        )
        gained: Floats = row_dot_products(one.choices @ (2 * both[mine, theirs]), other.choices)
        gained += given[:, None] + taken
        return gained

    def _send(self, offer: _Offer, choice: int, to: int) -> None:
        for bundle in np.flatnonzero(offer.choices[choice]).tolist():
            for unit in offer.bundles[bundle]:
                self._free[offer.team].remove(unit)
                self._free[to].append(unit)
                self.team_of[unit] = to
        self._sums[offer.team] -= offer.sums[choice]
        self._sums[to] += offer.sums[choice]


def another_team(first: int, suggestion: int, teams: int, rng: Random) -> int:
    return suggestion if suggestion != first else (first + rng.randrange(1, teams)) % teams


def _distinct_rows(counts: Floats, tops: Floats) -> tuple[Floats, Ints]:
    """The rows that differ, and which of them each row is. No count is above its column's top."""
    places = np.cumprod(np.concatenate(([1.0], tops + 1)))
    is_exact = places[-1] < 2.0**53
    codes = counts @ places[:-1] if is_exact else np.arange(len(counts))
    _, examples, kinds = np.unique(codes, return_index=True, return_inverse=True)
    return counts[examples], kinds


@cache
def _subsets(bundles: int, most: int) -> Floats:
    most = bundles if bundles <= max(shape.at_once for shape in TRADE.shapes) else most
    sets = [chosen for size in range(most + 1) for chosen in combinations(range(bundles), size)]
    subsets = np.zeros((len(sets), bundles))
    for row, chosen in enumerate(sets):
        subsets[row, chosen] = 1
    return subsets
