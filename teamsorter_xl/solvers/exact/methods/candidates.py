"""List every team that could be in a split within a limit, by meeting in the middle."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from teamsorter_xl.core.arrays import Ints
from teamsorter_xl.core.budget import Budget, OutOfReachError
from teamsorter_xl.solvers.exact.bounds import Bounds
from teamsorter_xl.solvers.exact.instance import SplitInstance
from teamsorter_xl.solvers.exact.methods.packing import Packing
from teamsorter_xl.solvers.exact.objective import SplitScore, within_limit

_MAX_HALF_CELLS = 6_000_000
_MAX_TEAM_CELLS = 12_000_000
_MOST_TO_COMPARE = 30_000
_BLOCK = 1 << 16


@dataclass(frozen=True)
class PlayerSets:
    """An array of sets of players, each of which is a team or a piece of one.

    `codes` has shape (sets,) and holds their `Packing` codes. `totals` has shape (measures, sets).
    """

    codes: Ints
    totals: Ints

    def take(self, columns: Ints) -> "PlayerSets":
        """Return the sets at the given positions."""
        return PlayerSets(self.codes[columns], self.totals.take(columns, axis=1))


class CandidateLister:
    """Lists candidate teams by joining part-teams from two halves of the classes.

    The part-teams are built once, and can then be joined for any limit on the score.
    """

    def __init__(
        self, instance: SplitInstance, packing: Packing, bounds: Bounds, budget: Budget
    ) -> None:
        self._instance, self._packing = instance, packing
        self._bounds, self._budget = bounds, budget
        most = np.minimum(instance.counts, instance.team_size)
        most[-1] = min(most[-1], 1)
        halves = [list(range(first, len(most), 2)) for first in (0, 1)]
        cells = instance.measures * sum(_count_parts(most[h], instance.team_size) for h in halves)
        if cells > _MAX_HALF_CELLS:
            raise OutOfReachError
        budget.spend(cells * (40 + 260 / instance.measures))
        self._left, self._right = (_parts_by_size(instance, packing, h, most) for h in halves)

    def teams_within(self, limit: SplitScore) -> tuple[PlayerSets, Bounds]:
        """Return the teams that could be in a split within `limit`, and bounds for such splits.

        Every player must be on some team, so the most favourable team of each player bounds the
        whole split. The most unusual player goes first, because a star's teams alone rule out most
        others.
        """
        first_class = 1 << self._packing.shifts[0]
        with_first_class = [
            part.take(np.flatnonzero(part.codes >= first_class)) for part in self._left
        ]
        teams = self._list_teams(with_first_class, limit, self._bounds, 0)
        if not len(teams.codes):
            return teams, self._bounds
        low, high = self._bounds_after(teams, self._bounds)
        bounds = Bounds(low.max(axis=1), high.min(axis=1))
        if self._instance.teams > 2:
            least_spread = int(self._spreads(low, high).max(axis=0).min())
            others = [part.take(np.flatnonzero(part.codes < first_class)) for part in self._left]
            teams = _concatenate([self._list_teams(others, limit, bounds, least_spread), teams])

        while 0 < len(teams.codes) <= _MOST_TO_COMPARE and self._instance.teams > 2:
            classes = range(len(self._instance.members))
            self._budget.spend(len(classes) * (20_000 + 10 * teams.totals.size))
            low, high = self._bounds_after(teams, bounds)
            has_class = [
                self._packing.class_count(teams.codes, of_class) > 0 for of_class in classes
            ]
            if not all(mask.any() for mask in has_class):
                return teams.take(np.arange(0)), bounds
            bounds = Bounds(
                np.min([low[:, mask].max(axis=1) for mask in has_class], axis=0),
                np.max([high[:, mask].min(axis=1) for mask in has_class], axis=0),
            )
            keep = within_limit(self._spreads(*self._bounds_after(teams, bounds)), limit)
            if keep.all():
                break
            teams = teams.take(np.flatnonzero(keep))
        return teams, bounds

    def _list_teams(
        self, lefts: list[PlayerSets], limit: SplitScore, bounds: Bounds, least_spread: int
    ) -> PlayerSets:
        """Return the teams made from these left parts that could be within `limit`, sorted by code.

        `least_spread` is a known lower bound on the largest spread of any split.
        """
        instance = self._instance
        slack = limit.largest_spread // instance.steps
        if least_spread == limit.largest_spread:
            slack[-1] = min(slack[-1], limit.spread_of_averages // instance.steps[-1])
        # If a team were further from the mean than this, the others could not all be near it.
        reach = (instance.teams - 1) * slack
        lowest = np.maximum(-((reach - instance.totals) // instance.teams), bounds.high - slack)
        highest = np.minimum((instance.totals + reach) // instance.teams, bounds.low + slack)

        found, cells = [lefts[0].take(np.arange(0))], 0
        for left, right in zip(lefts, reversed(self._right), strict=True):
            for teams in self._join(left, right, lowest, highest):
                self._budget.spend(25 * teams.totals.size)
                keep = within_limit(self._spreads(*self._bounds_after(teams, bounds)), limit)
                found.append(teams.take(np.flatnonzero(keep)))
                cells += found[-1].totals.size
                if cells > _MAX_TEAM_CELLS:
                    raise OutOfReachError
        teams = _concatenate(found)
        self._budget.spend(160 * len(teams.codes))
        return teams.take(np.argsort(teams.codes))

    def _bounds_after(self, teams: PlayerSets, bounds: Bounds) -> tuple[Ints, Ints]:
        """Return bounds on the lowest and highest team total, for a split with each given team.

        Both arrays have shape (measures, teams).
        """
        rest, others = self._instance.totals[:, None] - teams.totals, self._instance.teams - 1
        return tighten_bounds(bounds.low[:, None], bounds.high[:, None], teams.totals, rest, others)

    def _spreads(self, low: Ints, high: Ints) -> Ints:
        """Return the spreads that these bounds imply, in the roster's units."""
        spreads: Ints = (high - low) * self._instance.steps[:, None]
        return spreads

    def _join(
        self, left: PlayerSets, right: PlayerSets, lowest: Ints, highest: Ints
    ) -> Iterator[PlayerSets]:
        """Yield, in blocks, each team of a left and a right part whose totals are within range."""
        self._budget.spend(60_000 + 30 * len(left.codes))
        first = np.searchsorted(right.totals[-1], lowest[-1] - left.totals[-1])
        last = np.searchsorted(right.totals[-1], highest[-1] - left.totals[-1], side="right")
        matches = np.maximum(last - first, 0)
        ends = np.cumsum(matches, dtype=np.int64)
        pairs = int(matches.sum(dtype=np.int64))
        self._budget.spend(30 * pairs)
        block_starts = np.arange(0, pairs, _BLOCK, dtype=np.int64)
        cuts = np.unique(np.searchsorted(ends, block_starts, side="right")).tolist()
        for block in map(slice, cuts, [*cuts[1:], len(ends)]):
            run_starts = np.cumsum(matches[block]) - matches[block]
            lefts = np.repeat(np.arange(block.start, block.stop), matches[block])
            rights = np.arange(len(lefts)) + np.repeat(first[block] - run_starts, matches[block])
            for measure in range(len(lowest) - 1):
                totals = left.totals[measure][lefts] + right.totals[measure][rights]
                keep = np.flatnonzero((totals >= lowest[measure]) & (totals <= highest[measure]))
                lefts, rights = lefts[keep], rights[keep]
            yield PlayerSets(
                left.codes[lefts] + right.codes[rights],
                left.totals.take(lefts, axis=1) + right.totals.take(rights, axis=1),
            )


def tighten_bounds(
    low: Ints, high: Ints, team: Ints, rest: Ints, teams_left: int
) -> tuple[Ints, Ints]:
    """Return the `low` and `high` bounds after fielding a team with the totals `team`.

    The remaining teams share the totals `rest`, so one is at most their mean and one at least.
    """
    return (
        np.minimum(np.minimum(low, team), rest // teams_left),
        np.maximum(np.maximum(high, team), (rest + (teams_left - 1)) // teams_left),
    )


def _concatenate(groups: list[PlayerSets]) -> PlayerSets:
    """Return several arrays of player sets as one."""
    return PlayerSets(
        np.concatenate([group.codes for group in groups]),
        np.concatenate([group.totals for group in groups], axis=1),
    )


def _count_parts(most: Ints, team_size: int) -> float:
    """Return how many part-teams of up to `team_size` take at most `most` from each class."""
    by_size = np.ones(1)
    for count in most:
        by_size = np.convolve(by_size, np.ones(count + 1))[: team_size + 1]
    return float(by_size.sum())


def _parts_by_size(
    instance: SplitInstance, packing: Packing, classes: list[int], most: Ints
) -> list[PlayerSets]:
    """Return all the part-teams that can be made from these classes, grouped by size.

    The sizes run from empty to a full team, and each group is sorted by its last measure.
    """
    codes = np.zeros(1, dtype=np.int64)
    sizes = np.zeros(1, dtype=np.int64)
    totals = np.zeros((instance.measures, 1), dtype=np.int64)
    for of_class in classes:
        options = np.arange(most[of_class] + 1)
        taken, part = np.nonzero(options[:, None] + sizes <= instance.team_size)
        codes = codes[part] + (taken.astype(np.int64) << packing.shifts[of_class])
        sizes = sizes[part] + taken
        totals = totals.take(part, axis=1) + instance.ratings[:, [of_class]] * taken
    order = np.lexsort((totals[-1], sizes))
    cuts = np.searchsorted(sizes[order], np.arange(1, instance.team_size + 1))
    return [PlayerSets(codes, totals).take(part) for part in np.split(order, cuts)]
