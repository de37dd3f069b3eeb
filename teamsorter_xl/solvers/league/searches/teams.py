"""Hold teams that trades change in place."""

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
"""With no more bundles than this, every choice of them is offered, whatever the shape."""


class TradingTeams:
    """These teams keep their sums, and their conditions' breaches, up to date as they trade."""

    def __init__(self, league: League, team_of: Ints, rng: Random) -> None:
        self.league, self._rng = league, rng
        self.team_of: Ints = team_of.astype(np.int64)
        self._free: list[list[int]] = [[] for _ in range(league.teams)]
        for unit in np.flatnonzero(league.pins == FREE).tolist():
            self._free[team_of[unit]].append(unit)
        self.values: Floats = np.column_stack((league.counts, league.ratings, league.features))
        """Each unit has a row of values, which `counts`, `rating` and `features` index into."""
        self.rating = len(league.columns)
        self.counts, self.features = slice(self.rating), slice(self.rating + 1, None)
        self.sums: Floats = league.team_sums(self.values, team_of)
        self.constraints = [rule.follow(self.team_of) for rule in league.constraints]
        self.wishes = [rule.follow(self.team_of) for rule in league.wishes]

    @property
    def strengths(self) -> Floats:
        """Return each team's present strength: its average rating, or its scaled total."""
        sizes = self.sums[:, self.league.size_column]
        return self.sums[:, self.rating] / self.league.divisors(sizes)

    @staticmethod
    def units_in_breach(followers: Sequence[Follower]) -> Ints:
        """Return a row of two units involved in each breach of the given tracked conditions."""
        return np.concatenate(
            [np.zeros((0, 2), np.int64), *(f.units_in_breach() for f in followers)]
        )

    def offer(
        self, team: int, to: int, shape: OfferShape, keep_friends: bool, about: tuple[int, ...]
    ) -> Offer:
        """Return what `team` offers the team `to`: its units in `about`, then others at random.

        Each bundle in the offer is one unit, or with `keep_friends` a unit and its friends on the
        same team. Units whose pins keep them off the team `to` are never offered.
        """
        free, choices, friends = self._free[team], self.league.choices, self.league.friends
        available = (
            {unit for unit in free if to in choices.get(unit, (to,))} if choices else set(free)
        )
        offers_all = len(free) <= shape.bundles
        drawn = free if offers_all else self._rng.sample(free, min(len(free), 2 * shape.bundles))
        bundles: list[list[int]] = []
        for unit in (*about, *drawn):
            if unit in available and len(bundles) < shape.bundles:
                available.remove(unit)
                bundles.append(bundle := [unit])
                for member in bundle if keep_friends and friends[unit] else ():
                    joining = [friend for friend in friends[member] if friend in available]
                    bundle += joining
                    available.difference_update(joining)
        at_once = len(bundles) if len(bundles) <= _FEW_BUNDLES else shape.at_once
        units = [unit for bundle in bundles for unit in bundle]
        return Offer(team, bundles, units, subsets(len(bundles), at_once))

    def exchange(self, one: Offer, one_choice: int, other: Offer, other_choice: int) -> None:
        """Carry out a trade, in which each of two teams gives the other one choice of its offer."""
        for offer, choice, to in ((one, one_choice, other.team), (other, other_choice, one.team)):
            for unit in offer.units_in(choice):
                self._free[offer.team].remove(unit)
                self._free[to].append(unit)
                self.team_of[unit] = to
                self.sums[offer.team] -= self.values[unit]
                self.sums[to] += self.values[unit]
        for follower in (*self.constraints, *self.wishes):
            follower.record_trade(one.team, other.team)
