"""Solve two teams with one rating by a subset-sum table, for up to hundreds of players.

One player is fixed on the first team, so that the two teams are distinct. The rest are cut into a
weaker and a stronger half, whose tables are far smaller than one table for all would be.
"""

from bisect import bisect_right
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np

from teamsorter_xl.core.budget import Budget, OutOfReachError
from teamsorter_xl.solvers.exact.instance import SplitInstance
from teamsorter_xl.solvers.exact.lineups import Lineup
from teamsorter_xl.solvers.exact.methods.counting import Counts

_MOST_CELLS = 9_000_000
_MOST_PLAYERS = 600
_WORK_A_CELL = 70


class _HalvesTotal(NamedTuple):
    """One way for the weaker and the stronger half to make up a team's total together."""

    total: int
    weak_size: int
    weak_total: int
    weak_sets: int
    """This many sets of the weaker half have that size and total."""
    strong_sets: int


class _Half:
    """The subset-sum tables for the weaker or the stronger half of the players.

    For each i and j, a row counts the sets of j among the first i players that have each sum, from
    the smallest possible sum up.
    """

    def __init__(self, players: list[tuple[int, int]]) -> None:
        """Start the tables for players given as (rating, number), the weakest first."""
        self.players = players
        self.prefix_sums = [0, *accumulate(rating for rating, _ in players)]
        self._tables: list[list[Counts]] = [[np.ones(1, dtype=np.int64)]]

    def width(self, first: int, size: int) -> int:
        """Return the length of the range of sums for `size` players among the first `first`."""
        return self.prefix_sums[first] - self.prefix_sums[first - size] - self.prefix_sums[size] + 1

    def fill(self) -> None:
        """Build the tables, adding one player at a time."""
        for first, (rating, _) in enumerate(self.players, start=1):
            above, rows = self._tables[-1], []
            for size in range(first + 1):
                row = np.zeros(self.width(first, size), dtype=np.int64 if first < 64 else object)
                if size < first:
                    row[: len(above[size])] = above[size]
                if size:
                    row[rating - self.players[size - 1][0] :] += above[size - 1]
                rows.append(row)
            self._tables.append(rows)

    def row(self, size: int) -> Counts:
        """Return how many sets of `size` players have each sum, from the smallest sum up."""
        return self._tables[-1][size]

    def pick(self, size: int, total: int, index: int) -> list[int]:
        """Return the players of set number `index`, among the sets of this size and total."""
        chosen = []
        for first in reversed(range(len(self.players))):
            above, offset = self._tables[first], total - self.prefix_sums[size]
            without = int(above[size][offset]) if size <= first and offset < len(above[size]) else 0
            if index >= without:
                rating, player = self.players[first]
                chosen.append(player)
                size, total, index = size - 1, total - rating, index - without
        return chosen


class TwoTeamLineups:
    """Every optimal line-up of two teams with one rating.

    Building it raises `OutOfReachError` if the tables would be too large.
    """

    def __init__(self, instance: SplitInstance, budget: Budget) -> None:
        *ratings, placeholder = instance.ratings[0].tolist()
        players = sorted(
            (r, p) for r, members in zip(ratings, instance.members, strict=True) for p in members
        )
        if len(players) > _MOST_PLAYERS:
            raise OutOfReachError
        self._everyone = {player for _, player in players}
        fixed_rating, fixed = (placeholder, None) if instance.placeholders else players.pop()
        self._fixed, self._size = [] if fixed is None else [fixed], instance.team_size - 1
        self._halves = _Half(players[: len(players) // 2]), _Half(players[len(players) // 2 :])
        cells = sum(
            h.width(i, j)
            for h in self._halves
            for i in range(len(h.prefix_sums))
            for j in range(i + 1)
        )
        if max(cells, len(players) * (players[-1][0] - players[0][0])) > _MOST_CELLS:
            raise OutOfReachError
        budget.spend(_WORK_A_CELL * cells + 1_000 * len(players) ** 2)
        for half in self._halves:
            half.fill()

        gaps = {
            total: abs(2 * (fixed_rating + total) - int(instance.totals[0]))
            for total in _reachable_totals([rating for rating, _ in players], self._size)
        }
        least = min(gaps.values())
        self.spread = least * int(instance.steps[0])
        self._shares = [
            share for total in gaps if gaps[total] == least for share in self._ways_to_make(total)
        ]
        self._starts = [
            0,
            *accumulate(share.weak_sets * share.strong_sets for share in self._shares),
        ]
        self.count = self._starts[-1]

    def _ways_to_make(self, total: int) -> list[_HalvesTotal]:
        """Return each way for the two halves to supply a team's players with this total."""
        weak, strong = self._halves
        fewest, most = max(self._size - len(strong.players), 0), min(self._size, len(weak.players))
        shares = []
        for size in range(fewest, most + 1):
            weak_counts = weak.row(size).tolist()
            strong_counts = strong.row(self._size - size).tolist()
            spare = total - weak.prefix_sums[size] - strong.prefix_sums[self._size - size]
            for offset in range(
                max(spare - len(strong_counts) + 1, 0), min(spare + 1, len(weak_counts))
            ):
                sets = weak_counts[offset], strong_counts[spare - offset]
                if all(sets):
                    shares.append(_HalvesTotal(total, size, weak.prefix_sums[size] + offset, *sets))
        return shares

    def lineup(self, index: int) -> Lineup:
        """Return the line-up at an index, by picking a set of players from each half."""
        position = bisect_right(self._starts, index) - 1
        share, (weak, strong) = self._shares[position], self._halves
        weak_index, strong_index = divmod(index - self._starts[position], share.strong_sets)
        team = (
            self._fixed
            + weak.pick(share.weak_size, share.weak_total, weak_index)
            + strong.pick(
                self._size - share.weak_size, share.total - share.weak_total, strong_index
            )
        )
        return [team, sorted(self._everyone.difference(team))]


def _reachable_totals(ratings: list[int], size: int) -> list[int]:
    """Return every total that exactly `size` of these ratings can add up to, in rising order."""
    base = min(ratings)
    by_size = [1] + [0] * size  # bit sets of totals
    for rating in ratings:
        by_size[1:] = [totals | fewer << rating - base for fewer, totals in pairwise(by_size)]
    return [
        base * size + total for total, bit in enumerate(reversed(bin(by_size[-1]))) if bit == "1"
    ]
