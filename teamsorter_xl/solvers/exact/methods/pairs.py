"""Solve teams of two, by branching on the lowest and highest totals and testing by matching.

A sweep is at its worst here, with many levels and little to prune by. But some split fits within
given bounds exactly when the pairs within those bounds have a perfect matching.
"""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from teamsorter_xl.core.arrays import Ints
from teamsorter_xl.core.budget import Budget, OutOfReachError
from teamsorter_xl.solvers.exact.bounds import Bounds
from teamsorter_xl.solvers.exact.instance import Split, SplitInstance, as_split
from teamsorter_xl.solvers.exact.methods.matching import UNMATCHED, complete_matching
from teamsorter_xl.solvers.exact.objective import SplitScore, within_limit

_MOST_PLACES = 400


@dataclass(frozen=True)
class _Node:
    """A node of the search holds the pairs still allowed, and a lower bound on each side.

    A side is a measure's highest team total, or its lowest total negated, so that both only rise.
    """

    allowed: Ints
    """These are the positions of the pairs that may still be used."""
    forced: Ints
    """Each side is at least this. The shape is (2 * measures,)."""
    mates: list[int]


class PairSearch:
    """Finds the fairest teams of two by branch and bound."""

    def __init__(self, instance: SplitInstance, budget: Budget) -> None:
        if 2 * instance.teams > _MOST_PLACES:
            raise OutOfReachError
        self._instance, self._budget = instance, budget
        self._classes = np.repeat(np.arange(len(instance.counts)), instance.counts)
        first, second = np.triu_indices(len(self._classes), 1)
        has_a_player = self._classes[first] < len(instance.members)
        self._first, self._second = first[has_a_player], second[has_a_player]
        ratings = (instance.ratings * instance.steps[:, None])[:, self._classes]
        totals = ratings[:, self._first] + ratings[:, self._second]
        self._sides = np.concatenate((totals, -totals))
        self._pair_of = np.zeros((len(self._classes),) * 2, dtype=np.int64)
        self._pair_of[self._first, self._second] = np.arange(len(self._first))
        self._pair_of += self._pair_of.T

    def best_bounds(
        self, root: Bounds, score: SplitScore, on_better: Callable[[Split], None]
    ) -> list[Bounds]:
        """Return every combination of lowest and highest team totals that an optimal split has.

        `score` is the best score known so far. `on_better` is called with each split that beats it.
        """
        steps, measures = self._instance.steps, self._instance.measures
        forced = np.concatenate((root.high * steps, -root.low * steps))
        stack = [_Node(np.arange(len(self._first)), forced, [UNMATCHED] * len(self._classes))]
        found: set[tuple[int, ...]] = set()
        while stack:
            node = self._prune_and_match(stack.pop(), score)
            if node is None:
                continue
            used = self._pair_of[np.arange(len(node.mates)), node.mates]
            reached = self._sides[:, used].max(axis=1)
            if (matching_score := SplitScore.of(self._spreads(reached))) < score:
                score, found = matching_score, set()
                on_better(self._as_split(node.mates))
            if matching_score == score:
                found.add(tuple(reached.tolist()))
            if (reached > node.forced).any():
                stack += self._branch(node, reached, score)
        sides = (np.array(optimum).reshape(2, measures) // steps for optimum in sorted(found))
        return [Bounds(-low, high) for high, low in sides]

    def _branch(self, node: _Node, reached: Ints, score: SplitScore) -> list[_Node]:
        """Return two child nodes, by halving the range of one measure's highest or lowest total.

        That total is one where the matching exceeds the node's bound, preferably in the measure
        that the score ranks first.
        """
        over, spreads = reached - node.forced, self._spreads(reached)
        is_largest_open = self._spreads(node.forced).max() < score.largest_spread
        urgency = np.where(is_largest_open & (spreads >= score.largest_spread), 2, 0)
        urgency[-1] += spreads[-1] >= score.spread_of_averages
        side = int(np.where(over > 0, over + np.tile(urgency, 2) * over.max(), -1).argmax())
        cut = node.forced[side] + (over[side] - 1) // 2
        values = self._sides[side, node.allowed]
        raised = node.forced.copy()
        raised[side] = values[values > cut].min()
        return [
            _Node(node.allowed, raised, node.mates),
            _Node(node.allowed[values <= cut], node.forced, node.mates),
        ]

    def _prune_and_match(self, node: _Node, score: SplitScore) -> _Node | None:
        """Return the node without pairs that would exceed `score`, and with a perfect matching.

        Return None if the remaining pairs have no perfect matching.
        """
        self._budget.spend(110_000 + 12 * len(node.allowed) * len(node.forced))
        sides = np.maximum(self._sides[:, node.allowed], node.forced[:, None])
        allowed = node.allowed[within_limit(self._spreads(sides), score)]
        is_edge = np.zeros(self._pair_of.shape, dtype=np.bool_)
        is_edge[self._first[allowed], self._second[allowed]] = True
        is_edge |= is_edge.T
        mates = np.where(
            is_edge[np.arange(len(is_edge)), node.mates], node.mates, UNMATCHED
        ).tolist()
        if UNMATCHED in node.mates:
            mates = list(node.mates)
        if UNMATCHED in mates:
            places, others = np.nonzero(is_edge)
            cuts = np.searchsorted(places, np.arange(len(is_edge) + 1)).tolist()
            flat = others.tolist()
            if not complete_matching([flat[a:b] for a, b in pairwise(cuts)], mates):
                return None
        return _Node(allowed, node.forced, mates)

    def _spreads(self, sides: Ints) -> Ints:
        """Return each measure's spread, by adding its highest and its negated lowest total."""
        return sides[: self._instance.measures] + sides[self._instance.measures :]

    def _as_split(self, mates: list[int]) -> Split:
        """Return a perfect matching of the players as a split."""
        pairs = (
            self._classes[[one, other]].tolist() for one, other in enumerate(mates) if one < other
        )
        return as_split([c for c in pair if c < len(self._instance.members)] for pair in pairs)
