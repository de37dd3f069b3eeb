"""The exact search: a dynamic programme that fields one team a level, with bounds to prune.

A state is the players still free and how far apart the teams are already bound to be. The next
team always holds the first free player, so team order never makes a new split, and part-splits
that reach the same state are merged. What is left is a graph whose paths are the splits.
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
from teamsorter_xl.solvers.exact.methods.candidates import CandidateLister, Groups, narrow
from teamsorter_xl.solvers.exact.methods.packing import Packing
from teamsorter_xl.solvers.exact.objective import SplitScore, fairest, within

Positions = NDArray[np.int32]

# Together these keep a sweep under a gigabyte.
_MAX_EDGES = 25_000_000
_MAX_STATE_CELLS = 16_000_000
_BLOCK = 1 << 16


@dataclass(frozen=True)
class Level:
    """The states after some number of teams, and the edges that lead to them, by parent."""

    free: Ints
    parents: Positions
    children: Positions


@dataclass(frozen=True)
class Graph:
    """The levels of a sweep. The players left at the last level are the last team."""

    levels: list[Level]
    """Empty if no split was found within the limit."""
    goals: Ints
    """The states of the last level that have the best score."""
    complete: bool
    """Whether every state was followed, so that no split within the limit is missing."""

    def any_split(self, packing: Packing) -> Split:
        state = int(self.goals[0])
        free = [0]
        for level in reversed(self.levels):
            free.append(int(level.free[state]))
            state = int(level.parents[np.argmax(level.children == state)])
        free.append(packing.everyone)
        return as_split(packing.pattern(int(team)) for team in np.diff(free))


@dataclass(frozen=True)
class _States:
    """Shape (1 + 3 measures, states): the free players' code, then `low`, `high` and `rest`."""

    table: Ints

    def __len__(self) -> int:
        return len(self.free)

    @property
    def free(self) -> Ints:
        free: Ints = self.table[0]
        return free

    def low_high_rest(self) -> Ints:
        return self.table[1:].reshape(3, len(self.table) // 3, len(self))

    def take(self, columns: Ints) -> "_States":
        return _States(self.table.take(columns, axis=1))

    def merged(self) -> tuple["_States", Positions]:
        """The distinct states sorted by code, and where each of these went."""
        identity = self.free
        for bounds in self.low_high_rest()[:2]:  # the code decides `rest`
            for bound in bounds:
                identity = _paired(identity, bound - bound.min())
        distinct, positions = np.unique(identity, return_inverse=True)
        examples = np.empty(len(distinct), dtype=np.int64)
        examples[positions] = np.arange(len(positions))
        return self.take(examples), positions.astype(np.int32)


class Sweeper:
    """Runs sweeps over one instance. Raises `OutOfReachError` where one would not fit."""

    def __init__(self, instance: SplitInstance, bounds: Bounds, budget: Budget) -> None:
        self.packing = Packing(instance)
        self._instance, self._bounds, self._budget = instance, bounds, budget

    @cached_property
    def _candidates(self) -> CandidateLister:
        return CandidateLister(self._instance, self.packing, self._bounds, self._budget)

    def sweep(self, limit: SplitScore, width: int | None = None) -> Graph:
        """Find the fairest splits within `limit`, following at most `width` states a level."""
        teams, bounds = self._candidates.within(limit)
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
            level = self._gather(blocks, room)
            if level is None:
                return Graph([], np.empty(0, dtype=np.int64), complete)
            states, parents, children = level
            edges += len(parents)
            levels.append(Level(states.free.copy(), followed.astype(np.int32)[parents], children))
        return Graph(levels, fairest(self._spreads(states)), complete)

    def _spreads(self, states: _States) -> Ints:
        low, high, _ = states.low_high_rest()
        spreads: Ints = (high - low) * self._instance.steps[:, None]
        return spreads

    def _successors(
        self, states: _States, teams: Groups, teams_left: int, limit: SplitScore
    ) -> Iterator[tuple[Ints, _States, float]]:
        """In blocks: each edge's parent and child, and the share of the level that is done."""
        packing = self.packing
        runs = zip(packing.by_anchor(states.free), packing.by_anchor(teams.codes), strict=True)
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
                    children = self._after_placing(states.take(parents), teams, chosen, teams_left)
                    keep = within(self._spreads(children), limit)
                    keep &= packing.held(children.free, -1) <= teams_left
                    kept = np.flatnonzero(keep)
                    share = (done + covered * len(codes)) / pairs
                    yield parents[kept], children.take(kept), share
                done += covered * len(codes)

    @staticmethod
    def _after_placing(states: _States, teams: Groups, chosen: Ints, teams_left: int) -> _States:
        """Turn `states`, in place, into what each becomes once its chosen team is fielded."""
        low, high, rest = states.low_high_rest()
        totals = teams.totals.take(chosen, axis=1)
        states.free[:] -= teams.codes[chosen]
        rest -= totals
        low[:], high[:] = narrow(low, high, totals, rest, teams_left)
        return states

    def _gather(
        self, blocks: Iterator[tuple[Ints, _States, float]], room: int
    ) -> tuple[_States, Positions, Positions] | None:
        """Merge a level's children as they come, and give up once it is plain they won't fit."""
        parents: list[Positions] = []
        children: list[Positions] = []
        pending: list[Ints] = []
        edges = held = 0
        work_before = self._budget.left

        def merge_pending() -> _States:
            self._budget.spend(held * (80 + 25 * self._instance.measures) + 4 * edges)
            states, moved = _States(np.concatenate(pending, axis=1)).merged()
            for positions in children:
                positions[:] = moved[positions]
            pending[:] = [states.table]
            return states

        for parent, states, share in blocks:
            if not len(states):
                continue
            parents.append(parent.astype(np.int32))
            children.append(np.arange(held, held + len(states), dtype=np.int32))
            pending.append(states.table)
            edges += len(states)
            held += len(states)
            if held * len(states.table) > _MAX_STATE_CELLS:
                held = len(merge_pending())
                if held * len(states.table) > _MAX_STATE_CELLS * 0.6:
                    raise OutOfReachError
            if edges > min(room, _BLOCK * 4):
                if edges / share > room * (2 - share):
                    raise OutOfReachError
                self._budget.expect((work_before - self._budget.left) * (1 / share - 1) / 2)
        if not edges:
            return None
        return merge_pending(), np.concatenate(parents), np.concatenate(children)


def _paired(major: Ints, minor: Ints) -> Ints:
    """One number for each pair, in the pairs' order. Ranks stand in where 64 bits would not do."""
    if not minor.any():
        return major
    if (int(major.max()) + 1) * (int(minor.max()) + 1) >= 1 << 63:
        major = np.unique(major, return_inverse=True)[1]
    if (int(major.max()) + 1) * (int(minor.max()) + 1) >= 1 << 63:
        minor = np.unique(minor, return_inverse=True)[1]
    paired: Ints = major.astype(np.int64, copy=False) * (int(minor.max()) + 1) + minor
    return paired
