"""Try every way to move a few players, which proves the best mended teams best.

Moves are taken team by team: first those that touch the first team, then those that touch the
second, and so on. A team is left behind only when it is as good as a better league needs it to be.
"""

from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

import numpy as np

from teamsorter_xl.core.arrays import Bools, Floats, Ints, ranges
from teamsorter_xl.core.budget import Budget, OutOfReachError
from teamsorter_xl.solvers.league.model.league import League
from teamsorter_xl.solvers.league.searches.front import Front, Mend
from teamsorter_xl.solvers.league.searches.steps import Batch

_WORK_A_BATCH, _WORK_A_GLANCE = 400_000, 70
_MOST_BYTES = 12_000_000
"""Of the arrangements in one batch."""
_LEAST_GROWTH = 5
"""One more move takes at least so many times the work."""
_ROUNDING = 1e-5


class _Target(NamedTuple):
    """What every team must meet, for the league to be as good as the best in one way."""

    limits: Ints
    reach: float = np.inf
    """How far its strength may be from the mean."""


class _Branches(NamedTuple):
    """Arrangements, each with the range of the options that may follow."""

    batch: Batch
    starts: Ints
    stops: Ints
    is_off: Bools
    """Shape (arrangements, teams): which teams must still change, whichever target is met."""
    reach: Floats
    """The widest of the targets that each could still meet."""

    def take(self, rows: Ints | slice) -> "_Branches":
        return _Branches(
            self.batch[rows],
            self.starts[rows],
            self.stops[rows],
            self.is_off[rows],
            self.reach[rows],
        )


class FewMoves:
    """An option puts one unit on another team than it starts on."""

    def __init__(self, front: Front, first: Batch, budget: Budget) -> None:
        self._front, self._first, self._budget = front, first, budget
        self._stepper = stepper = front.stepper
        self._league, start = stepper.league, first.team_of[0].astype(np.int64)
        self._bytes_a_row = first.team_of.nbytes + first.sums.nbytes
        if stepper.cost.size * self._bytes_a_row > 2 * _MOST_BYTES:
            raise OutOfReachError
        budget.expect(stepper.cost.size * stepper.work)
        every_team = np.arange(self._league.teams)
        units, teams = np.nonzero(stepper.is_open & (every_team != start[:, None]))
        extras = (stepper.cost[units, teams] - stepper.cost[units, start[units]]).astype(np.int64)
        # New players, and groups that were split, change teams for less than their number. The
        # bounds do not hold for those, so they are all placed before the first team's turn.
        is_cheap = np.isin(units, units[extras < self._league.sizes[units]])
        self._in_turn = np.argsort(-stepper.measure(first).offsets[0], kind="stable")
        turn_of = np.argsort(self._in_turn)
        turns = np.where(is_cheap, -1, np.minimum(turn_of[teams], turn_of[start[units]]))
        order = np.argsort(turns, kind="stable")
        self._units, self._teams, self._extras = units[order], teams[order], extras[order]
        self._homes, self._cheap = start[self._units], int(is_cheap.sum())
        ends = np.searchsorted(turns[order], np.r_[every_team, len(every_team)], "right")
        self._end_of_turn: Ints = np.asarray(ends, np.int64)

    def prove(self) -> None:
        """Make the front the best for each number of moves, or raise `OutOfReachError`."""
        moves = int(self._first.moves[0])
        while moves <= self._front.most_moves:
            before = self._budget.left
            self._try_all(moves)
            if (moves := moves + 1) <= self._front.most_moves:
                self._budget.expect(_LEAST_GROWTH * (before - self._budget.left))

    def _try_all(self, most: int) -> None:
        at_once = _MOST_BYTES // self._bytes_a_row
        stack = [self._branches(self._first, np.zeros(1, np.int64), most)]
        while stack:
            parents = stack.pop()
            fitting = int(np.searchsorted(np.cumsum(parents.stops - parents.starts), at_once)) + 1
            if fitting < len(parents.batch):
                stack.append(parents.take(slice(fitting, None)))
                parents = parents.take(slice(fitting))
            rows, options = self._hopeful_options(parents, most)
            self._budget.spend(_WORK_A_BATCH + len(rows) * self._stepper.work // 2)
            changes = self._units[options], self._teams[options]
            children = self._stepper.stepped(parents.batch, rows, changes)
            if len((branches := self._branches(children, options + 1, most)).batch):
                stack.append(branches)

    def _hopeful_options(self, parents: _Branches, most: int) -> tuple[Ints, Ints]:
        """Return rows and their options, but none that leave too many teams off in strength."""
        league, batch, lengths = self._league, parents.batch, parents.stops - parents.starts
        self._budget.spend(_WORK_A_GLANCE * lengths.sum())
        options = ranges(parents.starts, lengths)
        rows = np.repeat(np.arange(len(batch)), lengths.astype(np.intp))
        left = most - batch.moves[rows] - self._extras[options]
        fits = np.flatnonzero(left >= 0)
        rows, options, left = rows[fits], options[fits], left[fits]
        units, off = self._units[options], parents.is_off.sum(axis=1)[rows]
        for teams, sign in ((self._homes, -1), (self._teams, 1)):
            places = rows * league.teams + teams[options]
            totals = batch.sums[..., -1].take(places) + sign * league.ratings[units]
            sizes = batch.sums[..., league.size_column].take(places) + sign * league.sizes[units]
            off += abs(totals / league.divisors(sizes) - league.mean_rating) > parents.reach[rows]
            off -= parents.is_off.take(places)
        hopeful = np.flatnonzero((off <= 2 * left) | (options < self._cheap))
        rows, options = rows[hopeful], options[hopeful]
        is_unmoved = batch.team_of[rows, self._units[options]] == self._homes[options]
        return rows[is_unmoved], options[is_unmoved]

    def _branches(self, batch: Batch, starts: Ints, most: int) -> _Branches:
        """Offer the front the arrangements that meet a target, and return those that could yet."""
        league = self._league
        # With the arrangements along the last axis, the sums over teams and columns are quick.
        sums = np.ascontiguousarray(batch.sums.transpose(2, 1, 0))
        held = sums[:-1]
        strengths = sums[-1] / league.divisors(held[league.size_column])
        distances, left = abs(strengths - league.mean_rating), most - batch.moves
        stops, reach = np.full(len(batch), self._cheap), np.zeros(len(batch))
        is_met, is_off = np.zeros(len(batch), bool), np.ones(distances.shape, bool)
        for target in _targets(league, self._front.best_within(most)):
            least, greatest = target.limits[:, :, None, None]
            over, under = np.maximum(held - greatest, 0), np.maximum(least - held, 0)
            off = (over + under).any(axis=0) | (distances > target.reach)
            players = np.maximum(over.sum(axis=1), under.sum(axis=1)).max(axis=0)
            teams = off.sum(axis=0)
            is_met |= teams == 0
            first_off = np.where(teams, np.argmax(off[self._in_turn], axis=0), league.teams)
            may_meet = (left > 0) & (players <= left) & (teams <= 2 * left)
            stops = np.maximum(stops, self._end_of_turn[first_off] * may_meet)
            reach = np.where(may_meet, np.maximum(reach, target.reach), reach)
            is_off &= off | ~may_meet
        if is_met.any():
            self._front.consider(batch[is_met], self._budget)
        branches = _Branches(batch, starts, stops, is_off.T, reach)
        return branches.take(np.flatnonzero(starts < stops))


def _targets(league: League, best: Mend | None) -> Iterator[_Target]:
    """Yield a target for each count that could be more even, and one for being as even in all."""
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
    """Return limits that take in all teams with no more than this gap in one goal."""
    narrowed, total = limits.copy(), int(league.counts[:, goal].sum())
    if league.columns[goal].is_a_floor:
        narrowed[0, league.with_its_floor(goal)] = league.even_limits[0, goal] + 1 - gap
    else:  # a team above its share leaves another below it
        least, most = total // league.teams + 1 - gap, -(-total // league.teams) - 1 + gap
        narrowed[:, goal] = max(least, limits[0, goal]), most
    return narrowed
