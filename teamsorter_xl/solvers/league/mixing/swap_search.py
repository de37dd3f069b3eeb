"""Tabu search over swaps within rounds.

It may pass through teams that break a count or the tolerance. Such faults have a price, which
rises for as long as there are any, and only rounds without a fault are kept.
"""

from random import Random

import numpy as np

from teamsorter_xl.core.arrays import Bools, Floats, Ints
from teamsorter_xl.core.budget import Budget
from teamsorter_xl.solvers.league.mixing.faults import Faults
from teamsorter_xl.solvers.league.mixing.pairs import PairCosts
from teamsorter_xl.solvers.league.mixing.params import WALK

_WORK_A_STEP, _WORK_A_SWAP, _WORK_A_MATE_AND_ROUND = 190_000, 30, 130
_NEVER = np.int64(2**62)
_ROUNDING = 1e-9


class SwapSearch:
    """`team_of` has shape (rounds, units), and the number of teams stands for the bench.

    Any units past those of `costs` are empty places, one on each team. To swap with one is to move.
    """

    def __init__(
        self, costs: PairCosts, faults: Faults, team_of: Ints, others: Ints, rng: Random
    ) -> None:
        """Start from `team_of`. `others` has how often each two units meet in other rounds."""
        self._faults, self._teams, self._real = faults, faults.teams, team_of.shape[1]
        self._noise, self._rng = np.random.default_rng(rng.getrandbits(63)), rng
        empty = np.arange(faults.units - self._real)
        self._team_of = np.hstack((team_of, np.tile(empty, (len(team_of), 1))))
        padding = 0, len(empty)
        self._costs = PairCosts(np.pad(costs.each_time, padding), np.pad(costs.pairs, padding))
        self._times = np.pad(others + times_together(team_of, self._teams), padding)
        self.cost = self._costs.in_all(self._times)
        self.best, self.least = team_of, np.inf
        """With no fault."""

        self._joining = self._costs.of_meeting(self._times)
        self._parting = self._costs.of_meeting(self._times - 1)
        self._to_join = np.array([self._by_team(self._joining, own) for own in self._team_of])
        """Shape (rounds, units, teams): what a unit would add to the cost on each."""
        self._to_leave = np.array([self._by_team(self._parting, own) for own in self._team_of])
        self._at_best = np.minimum(self._costs.each_time, 0).sum(axis=1)
        self._barred_until = np.where(faults.is_open, np.int64(0), _NEVER)
        self._price = WALK.first_price
        self._step = 0
        faults.place(self._team_of)
        self._keep_if_best()

    def search(self, floor: float, patience: int, budget: Budget) -> None:
        """Walk until the cost is down to `floor`, or `patience` steps have gained nothing."""
        idle = at_fault_for = 0
        while self.least > floor and (idle < patience or 0 < at_fault_for < WALK.longest_at_fault):
            self._step += 1
            self.swap(*self._best_swap(budget), budget)
            at_fault_for = at_fault_for + 1 if self._faults.of_teams.any() else 0
            idle = 0 if self._keep_if_best() else idle + 1
            if at_fault_for:
                self._price *= 1 + min(WALK.price_rise * at_fault_for, WALK.steepest_rise)
            elif idle:
                self._price *= WALK.price_fall
            self._price = min(max(self._price, WALK.price_range[0]), WALK.price_range[1])

    def free_swaps(self, round_: int, movers: Ints, budget: Budget) -> Bools:
        """Return which swaps of each mover with each unit bring no fault and cost nothing."""
        rounds = np.full(len(movers), round_)
        change, faults, barred_until = self._weighed(rounds, movers, self._own_costs(), budget)
        is_free = (change <= 0) & (faults <= 0) & (barred_until < _NEVER)
        return np.asarray(is_free[:, : self._real])

    @property
    def team_of(self) -> Ints:
        return self._team_of[:, : self._real].copy()

    def _by_team(self, values: Floats, team_of: Ints) -> Floats:
        sums = np.zeros((self._teams + 1, len(values)))
        np.add.at(sums, team_of, values)
        return sums.T

    def _keep_if_best(self) -> bool:
        if is_best := self.cost < self.least and not self._faults.of_teams.any():
            self.best, self.least = self.team_of, self.cost
        return is_best

    def _own_costs(self) -> Floats:
        """Return what each unit, in each round, would take off the cost by leaving its team."""
        rounds, units = self._team_of.shape
        return self._to_leave[np.arange(rounds)[:, None], np.arange(units), self._team_of]

    def _movers(self, own: Floats) -> tuple[Ints, Ints]:
        """Return the rounds and the units that have a repeat, or whose team has a fault."""
        team_of, every = self._team_of, np.arange(len(own))[:, None]
        is_at_fault = self._faults.of_teams[every, team_of] > 0
        can_move = self._faults.can_move
        wanted = ((own > self._at_best) | is_at_fault) & can_move
        places = np.flatnonzero(wanted if wanted.any() else can_move)
        most = max(WALK.most_swaps_weighed // own.shape[1], 2)
        if len(places) > most:
            urgency = self._noise.random(len(places)) * (1 + is_at_fault.ravel()[places])
            places = places[np.sort(np.argsort(-urgency, kind="stable")[:most])]
        return np.divmod(places, own.shape[1])

    def _weighed(
        self, rounds: Ints, movers: Ints, own: Floats, budget: Budget
    ) -> tuple[Floats, Floats, Ints]:
        """Return the cost, the faults and the first free step of each mover's each swap."""
        homes, targets = self._team_of[rounds, movers], self._team_of[rounds]
        r, m = rounds[:, None], movers[:, None]
        budget.spend(_WORK_A_STEP + targets.size * (_WORK_A_SWAP + self._faults.work_a_swap))
        change = self._to_join[r, m, targets] + self._to_join[rounds, :, homes]
        change -= 2 * self._joining[movers] + own[r, m] + own[rounds]
        barred_until = np.maximum(
            self._barred_until[r, m, targets], self._barred_until[rounds, :, homes]
        )
        barred_until[targets == homes[:, None]] = _NEVER
        return change, self._faults.changes(rounds, movers, homes, targets), barred_until

    def _best_swap(self, budget: Budget) -> tuple[int, int, int]:
        """Return a round and two units to swap, or one unit twice if no swap is allowed.

        A barred swap is taken only if it beats the best.
        """
        own = self._own_costs()
        rounds, movers = self._movers(own)
        change, faults, barred_until = self._weighed(rounds, movers, own, budget)
        is_a_record = (self.cost + change < self.least) & (barred_until < _NEVER)
        is_a_record &= faults + self._faults.of_teams.sum() < _ROUNDING
        change += faults * self._price
        change[(barred_until > self._step) & ~is_a_record] = np.inf
        ties = np.flatnonzero(change.ravel() == change.min())
        row, other = divmod(int(ties[self._rng.randrange(len(ties))]), change.shape[1])
        mover = int(movers[row])
        return int(rounds[row]), mover, other if np.isfinite(change[row, other]) else mover

    def swap(self, round_: int, first: int, second: int, budget: Budget) -> None:
        if first == second:
            return
        home, away = self._team_of[round_, [first, second]].tolist()
        moves = [(first, home, away)]
        if second < self._real:  # an empty place stays on its team
            moves.append((second, away, home))
        for unit, left, joined in moves:
            budget.charge(self._move(round_, unit, left, joined))
            self._barred_until[round_, unit, left] = self._step + self._rng.randint(*WALK.tenure)
            self._faults.move(round_, unit, left, joined)
        self._faults.refresh(round_)

    def _move(self, round_: int, unit: int, left: int, joined: int) -> int:
        """Move a unit to another team, and return the work that it took."""
        team_of = self._team_of[round_]
        self.cost += self._to_join[round_, unit, joined] - self._to_leave[round_, unit, left]
        team_of[unit] = -1
        mates = np.flatnonzero((team_of == left) | (team_of == joined))
        team_of[unit] = joined
        times = self._times[unit, mates] + np.where(team_of[mates] == joined, 1, -1)
        self._times[unit, mates] = self._times[mates, unit] = times

        every, teams = np.arange(len(self._team_of))[:, None], self._team_of
        for costs, sums, own in (
            (self._joining, self._to_join, times),
            (self._parting, self._to_leave, times - 1),
        ):
            sums[round_, :, left] -= costs[unit]
            sums[round_, :, joined] += costs[unit]
            now = self._costs.of_meeting(own, (np.array(unit), mates))
            more = now - costs[unit, mates]
            costs[unit, mates] = costs[mates, unit] = now
            sums[every, mates, teams[:, [unit]]] += more
            np.add.at(sums, (every, np.array(unit), teams[:, mates]), more)
        return _WORK_A_MATE_AND_ROUND * len(mates) * len(teams)


def times_together(rounds: Ints, teams: int) -> Ints:
    """Return how often each two units are on one team. The bench is no team."""
    times = np.zeros((rounds.shape[1],) * 2, np.int64)
    for own in rounds:
        times += (own[:, None] == own) & (own < teams)
    np.fill_diagonal(times, 0)
    return times
