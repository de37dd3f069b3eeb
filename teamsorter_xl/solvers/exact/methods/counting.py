"""Count and number the line-ups in a sweep's graph, without listing them."""

from collections import Counter
from functools import lru_cache
from math import comb
from typing import Any

import numpy as np
from numpy.typing import NDArray

from teamsorter_xl.core.arrays import Ints
from teamsorter_xl.core.budget import Budget
from teamsorter_xl.solvers.exact.instance import SplitInstance
from teamsorter_xl.solvers.exact.lineups import Lineup
from teamsorter_xl.solvers.exact.methods.packing import Packing
from teamsorter_xl.solvers.exact.methods.sweep import Graph, Level

Counts = NDArray[Any]
"""Counts are 64-bit integers where that is sure to be enough, and Python integers otherwise."""

_BLOCK = 1 << 18
_PASCAL = np.array([[comb(have, take) for take in range(64)] for have in range(64)])
_binomial = lru_cache(maxsize=1 << 16)(comb)


class GraphLineups:
    """Every line-up on a path to one of the goals of a sweep's graph.

    An edge stands for every choice of players that fills its team's pattern and includes the first
    free player. So a state's count is the sum of its children's counts, each multiplied by that
    number of choices.
    """

    def __init__(
        self, instance: SplitInstance, packing: Packing, graph: Graph, budget: Budget
    ) -> None:
        self._instance, self._packing = instance, packing
        nowhere = np.empty(0, dtype=np.int32)
        self._levels = [
            Level(np.array([packing.everyone], np.int64), nowhere, nowhere),
            *graph.levels,
        ]
        self._classes_of_several = [
            c for c, players in enumerate(instance.members) if len(players) > 1
        ]
        at_goals = np.zeros(len(graph.levels[-1].free), dtype=np.int64)
        at_goals[graph.goals] = 1
        self._completions: dict[int, Counts] = {len(graph.levels): at_goals}
        for depth in reversed(range(len(graph.levels))):
            self._completions[depth] = self._count_level(depth, budget)
        self.count = int(self._completions[0][0])
        self._branches = lru_cache(maxsize=4096)(self._find_branches)
        self._needs = lru_cache(maxsize=4096)(lambda code: Counter(packing.pattern(code)).items())

    def lineup(self, index: int) -> Lineup:
        """Return the line-up at an index, by following the index down the graph team by team."""
        free = [list(players) for players in self._instance.members]
        teams: Lineup = []
        state = 0
        for depth in range(len(self._levels) - 1):
            children, starts = self._branches(depth, state)
            branch = int(starts.searchsorted(index, side="right")) - 1
            child = int(children[branch])
            choice, index = divmod(
                index - int(starts[branch]), int(self._completions[depth + 1][child])
            )
            code = int(self._levels[depth].free[state] - self._levels[depth + 1].free[child])
            team: list[int] = []
            for of_class, needed in self._needs(code):
                choice = _pick_players(free[of_class], needed, choice, team)
            teams.append(team)
            state = child
        return [*teams, [player for players in free for player in players]]

    def _count_level(self, depth: int, budget: Budget) -> Counts:
        """Return the number of ways to complete a line-up from each state at this depth."""
        below, level = self._completions[depth + 1], self._levels[depth + 1]
        size = self._instance.team_size
        most_choices = comb((self._instance.teams - depth) * size - 1, size - 1)
        may_overflow = int(below.max()) * most_choices >= 1 << 63
        if may_overflow or self._instance.counts.max() >= len(_PASCAL):
            self._completions[depth + 1] = below = below.astype(object)
        counts = np.zeros(len(self._levels[depth].free), dtype=below.dtype)
        alive = below > 0
        work_an_edge = (30 + 12 * len(self._classes_of_several)) * (
            1 if below.dtype != object else 3 + most_choices.bit_length() // 20
        )
        for start in range(0, len(level.parents), _BLOCK):
            edges = np.flatnonzero(alive[level.children[start : start + _BLOCK]]) + start
            budget.spend(len(edges) * work_an_edge)
            parents = level.parents[edges]
            np.add.at(
                counts, parents, self._completions_through(depth, parents, level.children[edges])
            )
        return counts

    def _completions_through(
        self, depth: int, parents: NDArray[Any], children: NDArray[Any]
    ) -> Counts:
        """Return the number of ways to complete a line-up along each of these edges."""
        packing = self._packing
        free = self._levels[depth].free[parents]
        teams = free - self._levels[depth + 1].free[children]
        counts: Counts = self._completions[depth + 1][children]
        for of_class in self._classes_of_several:
            field_end = (packing.masks[of_class] + 1) << packing.shifts[of_class]
            # If this class holds the first free player, that player must be on the team.
            is_forced = (free < field_end) & (free >> packing.shifts[of_class] > 0)
            have = packing.class_count(free, of_class) - is_forced
            take = packing.class_count(teams, of_class) - is_forced
            counts = counts * _binomials(have, take)
        return counts

    def _find_branches(self, depth: int, state: int) -> tuple[NDArray[np.int32], Counts]:
        """Return the children of a state, and the first line-up index under each child."""
        level = self._levels[depth + 1]
        first, last = level.parents.searchsorted(np.array([state, state + 1], dtype=np.int32))
        children = level.children[first:last]
        through = self._completions_through(depth, level.parents[first:last], children)
        return children, np.cumsum(through) - through


def _binomials(have: Ints, take: Ints) -> Counts:
    """Return the binomial coefficient "`have` choose `take`" for each pair of elements."""
    if have.max(initial=0) < len(_PASCAL):
        return _PASCAL[have, take]
    return np.array(list(map(_binomial, have.tolist(), take.tolist())), dtype=object)


def _pick_players(free: list[int], needed: int, choice: int, team: list[int]) -> int:
    """Move `needed` players from `free` to `team`, using `choice` to select the combination.

    An empty team always takes the first free player. Return the part of `choice` that is not used
    up.
    """
    if not team:
        team.append(free.pop(0))
        needed -= 1
    choice, index = divmod(choice, comb(len(free), needed))
    position = 0
    while needed:
        with_this_player = comb(len(free) - position - 1, needed - 1)
        if index < with_this_player:
            team.append(free.pop(position))
            needed -= 1
        else:
            index -= with_this_player
            position += 1
    return choice
