"""Teams that change in place by trades."""

from collections.abc import Sequence
from random import Random

import numpy as np

from teamsorter_xl.core.arrays import Floats, Ints
from teamsorter_xl.solvers.league.model.league import League
from teamsorter_xl.solvers.league.params import OfferShape
from teamsorter_xl.solvers.league.rules.offers import Offer, subsets
from teamsorter_xl.solvers.league.rules.rule import Follower
from teamsorter_xl.solvers.league.rules.units import FREE

_FEW_BUNDLES = 7
"""Every choice among so few is offered, whatever the shape."""


class Teams:
    """An arrangement, with its teams' sums and a follower for each condition kept up to date."""

    def __init__(self, league: League, team_of: Ints, rng: Random) -> None:
        self.league, self._rng = league, rng
        self.team_of: Ints = team_of.astype(np.int64)
        self._free: list[list[int]] = [[] for _ in range(league.teams)]
        for unit in np.flatnonzero(league.pins == FREE).tolist():
            self._free[team_of[unit]].append(unit)
        self.values: Floats = np.column_stack((league.counts, league.ratings, league.features))
        """Shape (units, values). The next three say which value is where."""
        self.rating = len(league.columns)
        self.counts, self.features = slice(self.rating), slice(self.rating + 1, None)
        self.sums: Floats = league.team_sums(self.values, team_of)
        self.constraints = [rule.follow(self.team_of) for rule in league.constraints]
        self.wishes = [rule.follow(self.team_of) for rule in league.wishes]

    @property
    def strengths(self) -> Floats:
        sizes = self.sums[:, self.league.size_column]
        return self.sums[:, self.rating] / self.league.divisors(sizes)

    @staticmethod
    def troubles(followers: Sequence[Follower]) -> Ints:
        """Return two units to trade about for each breach that the followers see."""
        return np.concatenate([np.zeros((0, 2), np.int64), *(f.troubles() for f in followers)])

    def offer(
        self, team: int, to: int, shape: OfferShape, keep_friends: bool, about: tuple[int, ...]
    ) -> Offer:
        """Return an offer that has the team's units in `about`, and then others by chance.

        A bundle is a unit, or with `keep_friends` a unit and the friends that it already has.
        """
        free, choices, friends = self._free[team], self.league.choices, self.league.friends
        left = {unit for unit in free if to in choices.get(unit, (to,))} if choices else set(free)
        is_all = len(free) <= shape.bundles
        drawn = free if is_all else self._rng.sample(free, min(len(free), 2 * shape.bundles))
        bundles: list[list[int]] = []
        for unit in (*about, *drawn):
            if unit in left and len(bundles) < shape.bundles:
                left.remove(unit)
                bundles.append(bundle := [unit])
                for member in bundle if keep_friends and friends[unit] else ():
                    joining = [friend for friend in friends[member] if friend in left]
                    bundle += joining
                    left.difference_update(joining)
        at_once = len(bundles) if len(bundles) <= _FEW_BUNDLES else shape.at_once
        units = [unit for bundle in bundles for unit in bundle]
        return Offer(team, bundles, units, subsets(len(bundles), at_once))

    def exchange(self, one: Offer, mine: int, other: Offer, theirs: int) -> None:
        """Carry out a trade: `one` gives its choice `mine`, and `other` its choice `theirs`."""
        for offer, choice, to in ((one, mine, other.team), (other, theirs, one.team)):
            for unit in offer.units_in(choice):
                self._free[offer.team].remove(unit)
                self._free[to].append(unit)
                self.team_of[unit] = to
                self.sums[offer.team] -= self.values[unit]
                self.sums[to] += self.values[unit]
        for follower in (*self.constraints, *self.wishes):
            follower.traded(one.team, other.team)
