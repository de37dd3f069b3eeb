"""Search exactly, with a dynamic programme that fields one team at each level.

A state holds the players who are still free, and how far apart the teams are already bound to be.
The next team always includes the first free player, so the order of the teams never makes a new
split. Partial splits that reach the same state are merged, and bounds prune the rest. What is left
is a graph whose paths are the splits.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from teamsorter_xl.core.arrays import Ints
from teamsorter_xl.core.budget import Budget, OutOfReachError
from teamsorter_xl.solvers.exact.bounds import Bounds
from teamsorter_xl.solvers.exact.instance import Split, SplitInstance, as_split
from teamsorter_xl.solvers.exact.methods.candidates import (
    CandidateLister,
    PlayerSets,
    tighten_bounds,
)
from teamsorter_xl.solvers.exact.methods.packing import Packing
from teamsorter_xl.solvers.exact.objective import SplitScore, fairest_columns, within_limit

Positions = NDArray[np.int32]

# Together these keep a sweep under a gigabyte.
_MAX_EDGES = 25_000_000
_MAX_STATE_CELLS = 16_000_000
_BLOCK = 1 << 16


@dataclass(frozen=True)
class Level:
    """A level holds the states after some number of teams, and the edges that lead to them.

    `free` has each state's code of free players. The edges are sorted by parent.
    """

    free: Ints
    parents: Positions
    children: Positions


@dataclass(frozen=True)
class Graph:
    """A graph holds the levels of a sweep. The players left at its last level are the last team."""

    levels: list[Level]
    """This list is empty if no split was found within the limit."""
    goals: Ints
    """The goals are the states of the last level that have the best score."""
    complete: bool
    """This is true if every state was followed, so that no split within the limit is missing."""

    def any_split(self, packing: Packing) -> Split:
        """Return one of the best splits, by tracing a path back from the first goal."""
        state = int(self.goals[0])
        free = [0]
        for level in reversed(self.levels):
            free.append(int(level.free[state]))
            state = int(level.parents[np.argmax(level.children == state)])
        free.append(packing.everyone)
        return as_split(packing.pattern(int(team)) for team in np.diff(free))


@dataclass(frozen=True)
class _States:
    """A table with one state of a sweep in each column.

    Its shape is (1 + 3 * measures, states). The first row is the code of the free players. The
    bounds `low` and `high` follow, and then `rest`, which has the free players' totals.
    """

    table: Ints

    def __len__(self) -> int:
        return len(self.free)

    @property
    def free(self) -> Ints:
        """Return each state's code of the players who are not yet on a team."""
        free: Ints = self.table[0]
        return free

    def low_high_rest(self) -> Ints:
        """Return a view of the bounds and remaining totals, with shape (3, measures, states)."""
        return self.table[1:].reshape(3, len(self.table) // 3, len(self))

    def take(self, columns: Ints) -> "_States":
        """Return a copy of the states at the given positions."""
        return _States(self.table.take(columns, axis=1))

    def merge_duplicates(self) -> tuple["_States", Positions]:
        """Return the distinct states sorted by code, and each original state's new position."""
        identity = self.free
        for bounds in self.low_high_rest()[:2]:  # the code decides `rest`
            for bound in bounds:
                identity = _combine_keys(identity, bound - bound.min())
        distinct, positions = np.unique(identity, return_inverse=True)
        examples = np.empty(len(distinct), dtype=np.int64)
        examples[positions] = np.arange(len(positions))
        return self.take(examples), positions.astype(np.int32)


class Sweeper:
    """Searches one instance team by team, and raises `OutOfReachError` if that is too large."""

    def __init__(self, instance: SplitInstance, bounds: Bounds, budget: Budget) -> None:
        self.packing = Packing(instance)
        self._instance, self._bounds, self._budget = instance, bounds, budget

    @cached_property
    def _candidates(self) -> CandidateLister:
        """Return the lister of candidate teams, which is built on first use."""
        return CandidateLister(self._instance, self.packing, self._bounds, self._budget)

    def sweep(self, limit: SplitScore, width: int | None = None) -> Graph:
        """Return the graph of the fairest splits whose score is within `limit`.

        With a `width`, only that many of the most promising states are followed at each level.
        """
        teams, bounds = self._candidates.teams_within(limit)
        start = ([self.packing.everyone], bounds.low, bounds.high, self._instance.totals)
        states = _States(np.concatenate(start)[:, None])
        levels, edges, complete = list[Level](), 0, True
        for teams_left in range(self._instance.teams - 1, 0, -1):
            followed = np.arange(len(states))
            if width is not None and len(states) > width:
                complete = False
                promise = self._spreads(states).sum(axis=0)
                followed = np.sort(np.argsort(promise, kind="stable")[:width])
            # Half of the levels to come are likely to be as large as this one.
            room = (_MAX_EDGES - edges) // max(1, teams_left // 2)
            blocks = self._successors(states.take(followed), teams, teams_left, limit)
            level = self._merge_level(blocks, room)
            if level is None:
                return Graph([], np.empty(0, dtype=np.int64), complete)
            states, parents, children = level
            edges += len(parents)
            levels.append(Level(states.free.copy(), followed.astype(np.int32)[parents], children))
        return Graph(levels, fairest_columns(self._spreads(states)), complete)

    def _spreads(self, states: _States) -> Ints:
        """Return the least spread in each measure that each state can lead to."""
        low, high, _ = states.low_high_rest()
        spreads: Ints = (high - low) * self._instance.steps[:, None]
        return spreads

    def _successors(
        self, states: _States, teams: PlayerSets, teams_left: int, limit: SplitScore
    ) -> Iterator[tuple[Ints, _States, float]]:
        """Yield, in blocks, the states within `limit` that result from fielding one more team.

        Each block is (the parents' positions, the child states, the share of the level done).
        """
        packing = self.packing
        runs = zip(
            packing.runs_by_anchor(states.free), packing.runs_by_anchor(teams.codes), strict=True
        )
        pairings = [(a, b) for a, b in runs if a.stop > a.start and b.stop > b.start]
        pairs = sum((a.stop - a.start) * (b.stop - b.start) for a, b in pairings)
        self._budget.spend(pairs / 4 + 150 * len(states))
        done = 0
        for pools, anchored in reversed(pairings):
            codes = teams.codes[anchored]
            self._budget.spend(300_000 + 300 * len(codes))
            for parent, team, covered in packing.fitting_pairs(states.free[pools], codes):
                self._budget.spend(len(parent) * (10 + 25 * self._instance.measures))
                for start in range(0, len(parent), _BLOCK):
                    parents = parent[start : start + _BLOCK] + pools.start
                    chosen = team[start : start + _BLOCK] + anchored.start
                    children = self._field_teams(states.take(parents), teams, chosen, teams_left)
                    keep = within_limit(self._spreads(children), limit)
                    keep &= packing.class_count(children.free, -1) <= teams_left
                    kept = np.flatnonzero(keep)
                    share = (done + covered * len(codes)) / pairs
                    yield parents[kept], children.take(kept), share
                done += covered * len(codes)

    @staticmethod
    def _field_teams(states: _States, teams: PlayerSets, chosen: Ints, teams_left: int) -> _States:
        """Field the chosen team in each state, changing `states` in place, and return them."""
        low, high, rest = states.low_high_rest()
        totals = teams.totals.take(chosen, axis=1)
        states.free[:] -= teams.codes[chosen]
        rest -= totals
        low[:], high[:] = tighten_bounds(low, high, totals, rest, teams_left)
        return states

    def _merge_level(
        self, blocks: Iterator[tuple[Ints, _States, float]], room: int
    ) -> tuple[_States, Positions, Positions] | None:
        """Merge blocks of child states into a level, and return (states, parents, children).

        Parents and children are the two ends of each edge. Return None if there are no edges. Raise
        `OutOfReachError` as soon as it is clear that the level will exceed `room` edges, the memory
        or the budget.
        """
        parents: list[Positions] = []
        children: list[Positions] = []
        pending: list[Ints] = []
        edges = states_held = 0
        work_before = self._budget.left

        def merge_pending() -> _States:
            """Merge the duplicates among the states so far, repoint the edges, and return them."""
            self._budget.spend(states_held * (80 + 25 * self._instance.measures) + 4 * edges)
            states, moved = _States(np.concatenate(pending, axis=1)).merge_duplicates()
            for positions in children:
                positions[:] = moved[positions]
            pending[:] = [states.table]
            return states

        for parent, states, share in blocks:
            if not len(states):
                continue
            parents.append(parent.astype(np.int32))
            children.append(np.arange(states_held, states_held + len(states), dtype=np.int32))
            pending.append(states.table)
            edges += len(states)
            states_held += len(states)
            if states_held * len(states.table) > _MAX_STATE_CELLS:
                states_held = len(merge_pending())
                if states_held * len(states.table) > _MAX_STATE_CELLS * 0.6:
                    raise OutOfReachError
            if edges > min(room, _BLOCK * 4):
                if edges / share > room * (2 - share):
                    raise OutOfReachError
                self._budget.expect((work_before - self._budget.left) * (1 / share - 1) / 2)
        if not edges:
            return None
        return merge_pending(), np.concatenate(parents), np.concatenate(children)


def _combine_keys(major: Ints, minor: Ints) -> Ints:
    """Return one integer for each (major, minor) pair, which sorts in the same order.

    Values are replaced by their ranks where the result would not fit in 64 bits.
    """
    if not minor.any():
        return major
    if (int(major.max()) + 1) * (int(minor.max()) + 1) >= 1 << 63:
        major = np.unique(major, return_inverse=True)[1]
    if (int(major.max()) + 1) * (int(minor.max()) + 1) >= 1 << 63:
        minor = np.unique(minor, return_inverse=True)[1]
    paired: Ints = major.astype(np.int64, copy=False) * (int(minor.max()) + 1) + minor
    return paired
