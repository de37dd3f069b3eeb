"""Try every way to move a few players, so that the best mended teams are proven best.

Moves are taken team by team: first those that touch the first team, then those that touch the
second, and so on. The search leaves a team behind only when that team is as good as a better league
needs it to be.
"""

from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

import numpy as np

from teamsorter_xl.core.arrays import Bools, Floats, Ints, concatenated_ranges
from teamsorter_xl.core.budget import Budget, OutOfReachError
from teamsorter_xl.solvers.league.model.league import League
from teamsorter_xl.solvers.league.searches.front import Mend, ParetoFront
from teamsorter_xl.solvers.league.searches.steps import Batch

_WORK_PER_BATCH, _WORK_PER_GLANCE = 400_000, 70
_MOST_BYTES = 12_000_000
"""The arrangements in one batch may take up this many bytes."""
_LEAST_GROWTH = 5
"""Allowing one more move multiplies the work by at least this."""
_ROUNDING = 1e-5


class _Target(NamedTuple):
    """A target is what every team must meet for the league to match or beat the best so far."""

    limits: Ints
    reach: float = np.inf
    """A team's strength may be this far from the mean."""


class _Branches(NamedTuple):
    """Branches are arrangements still to expand, each with the range of options to try next."""

    batch: Batch
    starts: Ints
    stops: Ints
    is_off: Bools
    """This marks the teams that must change to meet any target, as (arrangements, teams)."""
    reach: Floats
    """This is the widest reach among the targets that each arrangement could still meet."""

    def take(self, rows: Ints | slice) -> "_Branches":
        """Return only the selected rows of these branches."""
        return _Branches(
            self.batch[rows],
            self.starts[rows],
            self.stops[rows],
            self.is_off[rows],
            self.reach[rows],
        )


class FewMoves:
    """This branch-and-bound search tries every way to move a few players.

    An option puts one unit on a team other than the one that it starts on.
    """

    def __init__(self, front: ParetoFront, first: Batch, budget: Budget) -> None:
        self._front, self._first, self._budget = front, first, budget
        self._stepper = stepper = front.stepper
        self._league, start = stepper.league, first.team_of[0].astype(np.int64)
        self._bytes_per_row = first.team_of.nbytes + first.sums.nbytes
        if stepper.cost.size * self._bytes_per_row > 2 * _MOST_BYTES:
            raise OutOfReachError
        budget.expect(stepper.cost.size * stepper.work)
        every_team = np.arange(self._league.teams)
        units, teams = np.nonzero(stepper.is_open & (every_team != start[:, None]))
        extras = (stepper.cost[units, teams] - stepper.cost[units, start[units]]).astype(np.int64)
        # New players, and groups that were split, change teams for less than their number. The
        # bounds do not hold for those, so they are all placed before the first team's turn.
        is_cheap = np.isin(units, units[extras < self._league.sizes[units]])
        self._team_order = np.argsort(-stepper.measure(first).offsets[0], kind="stable")
        turn_of = np.argsort(self._team_order)
        turns = np.where(is_cheap, -1, np.minimum(turn_of[teams], turn_of[start[units]]))
        order = np.argsort(turns, kind="stable")
        self._units, self._teams, self._extras = units[order], teams[order], extras[order]
        self._homes, self._cheap = start[self._units], int(is_cheap.sum())
        ends = np.searchsorted(turns[order], np.r_[every_team, len(every_team)], "right")
        self._end_of_turn: Ints = np.asarray(ends, np.int64)

    def prove(self) -> None:
        """Record the proven best teams for each number of moves in the Pareto front.

        `OutOfReachError` is raised if there is not enough work left for that.
        """
        moves = int(self._first.moves[0])
        while moves <= self._front.most_moves:
            before = self._budget.left
            self._try_all(moves)
            if (moves := moves + 1) <= self._front.most_moves:
                self._budget.expect(_LEAST_GROWTH * (before - self._budget.left))

    def _try_all(self, most: int) -> None:
        """Try all arrangements within `most` moves, and record any that beat the best known."""
        at_once = _MOST_BYTES // self._bytes_per_row
        stack = [self._branches(self._first, np.zeros(1, np.int64), most)]
        while stack:
            parents = stack.pop()
            fitting = int(np.searchsorted(np.cumsum(parents.stops - parents.starts), at_once)) + 1
            if fitting < len(parents.batch):
                stack.append(parents.take(slice(fitting, None)))
                parents = parents.take(slice(fitting))
            rows, options = self._hopeful_options(parents, most)
            self._budget.spend(_WORK_PER_BATCH + len(rows) * self._stepper.work // 2)
            changes = self._units[options], self._teams[options]
            children = self._stepper.apply_changes(parents.batch, rows, changes)
            if len((branches := self._branches(children, options + 1, most)).batch):
                stack.append(branches)

    def _hopeful_options(self, parents: _Branches, most: int) -> tuple[Ints, Ints]:
        """Return the single moves worth trying next, as arrays of parent rows and of options.

        An option puts one unit on another team. It is dropped if that unit has moved already, if it
        exceeds `most` moves, or if it leaves more teams off in strength than the remaining moves
        could mend.
        """
        league, batch, lengths = self._league, parents.batch, parents.stops - parents.starts
        self._budget.spend(_WORK_PER_GLANCE * lengths.sum())
        options = concatenated_ranges(parents.starts, lengths)
        rows = np.repeat(np.arange(len(batch)), lengths.astype(np.intp))
        moves_left = most - batch.moves[rows] - self._extras[options]
        fits = np.flatnonzero(moves_left >= 0)
        rows, options, moves_left = rows[fits], options[fits], moves_left[fits]
        units, off = self._units[options], parents.is_off.sum(axis=1)[rows]
        for teams, sign in ((self._homes, -1), (self._teams, 1)):
            places = rows * league.teams + teams[options]
            totals = batch.sums[..., -1].take(places) + sign * league.ratings[units]
            sizes = batch.sums[..., league.size_column].take(places) + sign * league.sizes[units]
            off += abs(totals / league.divisors(sizes) - league.mean_rating) > parents.reach[rows]
            off -= parents.is_off.take(places)
        hopeful = np.flatnonzero((off <= 2 * moves_left) | (options < self._cheap))
        rows, options = rows[hopeful], options[hopeful]
        is_unmoved = batch.team_of[rows, self._units[options]] == self._homes[options]
        return rows[is_unmoved], options[is_unmoved]

    def _branches(self, batch: Batch, starts: Ints, most: int) -> _Branches:
        """Record any arrangements that may match the best, and return those worth expanding.

        An arrangement is worth expanding if further moves, up to `most` in all, could still make it
        match or beat the best.
        """
        league = self._league
        # With the arrangements along the last axis, the sums over teams and columns are quick.
        sums = np.ascontiguousarray(batch.sums.transpose(2, 1, 0))
        team_counts = sums[:-1]
        strengths = sums[-1] / league.divisors(team_counts[league.size_column])
        distances, moves_left = abs(strengths - league.mean_rating), most - batch.moves
        stops, reach = np.full(len(batch), self._cheap), np.zeros(len(batch))
        is_met, is_off = np.zeros(len(batch), bool), np.ones(distances.shape, bool)
        for target in _targets(league, self._front.best_within(most)):
            least, greatest = target.limits[:, :, None, None]
            over, under = np.maximum(team_counts - greatest, 0), np.maximum(least - team_counts, 0)
            off = (over + under).any(axis=0) | (distances > target.reach)
            players = np.maximum(over.sum(axis=1), under.sum(axis=1)).max(axis=0)
            teams = off.sum(axis=0)
            is_met |= teams == 0
            first_off = np.where(teams, np.argmax(off[self._team_order], axis=0), league.teams)
            may_meet = (moves_left > 0) & (players <= moves_left) & (teams <= 2 * moves_left)
            stops = np.maximum(stops, self._end_of_turn[first_off] * may_meet)
            reach = np.where(may_meet, np.maximum(reach, target.reach), reach)
            is_off &= off | ~may_meet
        if is_met.any():
            self._front.consider(batch[is_met], self._budget)
        branches = _Branches(batch, starts, stops, is_off.T, reach)
        return branches.take(np.flatnonzero(starts < stops))


def _targets(league: League, best: Mend | None) -> Iterator[_Target]:
    """Yield the targets, of which teams must meet one in order to match or beat `best`.

    There is a target for each count that could be more even, and one for being as even in all
    counts and as close in strength. With no `best`, the only target is to keep the hard counts.
    """
    limits = league.even_limits.copy()
    limits[:, league.soft_columns] = [[0], [len(league.names)]]
    limits[0, league.size_column] = 1
    if best is None:
        yield _Target(limits)
        return
    for goal, gap in zip(league.goals, best.count_gaps, strict=True):
        if gap > league.closest_gaps[goal]:
            yield _Target(_with_gap(league, limits, goal, ceil(gap) - 1))
        limits = _with_gap(league, limits, goal, int(gap))
    yield _Target(limits, best.gap + _ROUNDING)


def _with_gap(league: League, limits: Ints, goal: int, gap: int) -> Ints:
    """Return a copy of the limits narrowed in the column `goal` to suit the given gap.

    They still include all teams whose gap in that count is at most `gap`.
    """
    narrowed, total = limits.copy(), int(league.counts[:, goal].sum())
    if league.columns[goal].is_a_floor:
        narrowed[0, league.floor_columns(goal)] = league.even_limits[0, goal] + 1 - gap
    else:  # a team above its share leaves another below it
        least, most = total // league.teams + 1 - gap, -(-total // league.teams) - 1 + gap
        narrowed[:, goal] = max(least, limits[0, goal]), most
    return narrowed
