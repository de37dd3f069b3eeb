"""Teams that change in place, and what one of them can offer another."""

from dataclasses import dataclass
from functools import cache
from itertools import accumulate, combinations
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from teamsorter_xl.core.arrays import Bools, Floats, Ints, row_dot_products
from teamsorter_xl.solvers.league.instance import FREE, League, Links
from teamsorter_xl.solvers.league.params import TRADE, OfferShape


@dataclass(frozen=True)
class Offer:
    team: int
    units: list[int]
    bundles: list[list[int]]
    """The same units, in the sets that go together."""
    choices: Floats
    """Shape (choices, bundles): which bundles each choice gives away. The first gives none."""
    sums: Floats
    """Shape (choices, values)."""


class Teams:
    """A unit's values are its counts, its rating, the slots that it bars, and its features."""

    def __init__(self, league: League, team_of: Ints, rng: Random) -> None:
        self.league, self._rng = league, rng
        self.team_of: list[int] = team_of.tolist()
        self.free: list[list[int]] = [[] for _ in range(league.teams)]
        for unit in np.flatnonzero(league.pins == FREE).tolist():
            self.free[self.team_of[unit]].append(unit)
        table, barred = league.timetable, league.barred
        self.rating = len(league.columns)
        self.counts = slice(self.rating)
        self.clashes = slice(self.rating + 1, self.rating + 1 + barred.shape[1])
        self.features = slice(self.clashes.stop, None)
        self._values = np.column_stack((league.counts, league.ratings, barred, league.features))
        self.sums: Floats = league.team_sums(self._values, team_of)
        """Shape (teams, values)."""
        self.slot_of = table.nearest(league.team_sums(barred, team_of)) if table else []
        self._room = table.room.copy() if table else np.zeros(0, np.int64)
        np.subtract.at(self._room, np.array(self.slot_of, np.intp), 1)

    @property
    def strengths(self) -> Floats:
        sizes = self.sums[:, self.league.size_column]
        return self.sums[:, self.rating] / self.league.divisors(sizes)

    def slots_open_to(self, first: int, second: int) -> tuple[Bools, Bools]:
        """Each team's own, and those that have room even if the first team moves there too."""
        assert self.league.timetable
        one, other = (
            self.league.timetable.open[team] & (self._room > ahead)
            for ahead, team in enumerate((first, second))
        )
        one[self.slot_of[first]] = other[self.slot_of[second]] = True
        return one, other

    def offer(
        self, team: int, to: int, shape: OfferShape, keep_friends: bool, about: tuple[int, ...]
    ) -> Offer:
        """Bundles are units, or units together with the friends that they already have."""
        free, choices, requests = self.free[team], self.league.choices, self.league.requests
        team_of, offered = self.team_of, set[int]()
        bundles: list[list[int]] = []

        def may_go(unit: int) -> bool:
            is_open = unit not in choices or to in choices[unit]
            return is_open and team_of[unit] == team and unit not in offered

        is_all = len(free) <= shape.bundles
        drawn = free if is_all else self._rng.sample(free, min(len(free), 2 * shape.bundles))
        for unit in (*about, *drawn):
            if len(bundles) < shape.bundles and may_go(unit):
                bundles.append(bundle := [unit])
                offered.add(unit)
                for member in bundle if keep_friends and requests[unit] else ():
                    friends = [u for u, wish in requests[member].items() if wish > 0 and may_go(u)]
                    bundle += friends
                    offered.update(friends)
        units = [unit for bundle in bundles for unit in bundle]
        subsets = _subsets(len(bundles), shape.at_once)
        sums = subsets @ by_bundle(self._values, units, bundles)
        return Offer(team, units, bundles, subsets, sums)

    def links_gained(self, links: Links, one: Offer, other: Offer) -> Floats:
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

    def exchange(self, one: Offer, mine: int, other: Offer, theirs: int) -> None:
        for offer, choice, to in ((one, mine, other.team), (other, theirs, one.team)):
            for bundle, goes in zip(offer.bundles, offer.choices[choice].tolist(), strict=True):
                for unit in bundle if goes else ():
                    self.free[offer.team].remove(unit)
                    self.free[to].append(unit)
                    self.team_of[unit] = to
        gain = other.sums[theirs] - one.sums[mine]
        self.sums[one.team] += gain
        self.sums[other.team] -= gain
        if self.slot_of:
            teams = one.team, other.team
            for team, is_open in zip(teams, self.slots_open_to(*teams), strict=True):
                clashes = np.where(is_open, self.sums[team, self.clashes], np.inf)
                own = self.slot_of[team]
                self.slot_of[team] = own if clashes[own] == clashes.min() else int(clashes.argmin())
                self._room[own] += 1
                self._room[self.slot_of[team]] -= 1


def by_bundle(values: NDArray[Any], units: list[int], bundles: list[list[int]]) -> NDArray[Any]:
    """From a row for each of the league's units, to the sum for each bundle."""
    rows = values.take(units, axis=0)
    if len(units) == len(bundles):
        return rows
    return np.add.reduceat(rows, [0, *accumulate(map(len, bundles[:-1]))])


@cache
def _subsets(bundles: int, most: int) -> Floats:
    most = bundles if bundles <= max(shape.at_once for shape in TRADE.shapes) else most
    sets = [chosen for size in range(most + 1) for chosen in combinations(range(bundles), size)]
    subsets = np.zeros((len(sets), bundles))
    for row, chosen in enumerate(sets):
        subsets[row, chosen] = 1
    return subsets
