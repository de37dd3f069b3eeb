"""Reduce repeated teammates by a tabu search over swaps within rounds.

The search may pass through teams that break a count or the tolerance. Such faults have a price,
which rises for as long as there are any, and only rounds without a fault are kept.
"""

from random import Random
from typing import NamedTuple

import numpy as np

from teamsorter_xl.core.arrays import Bools, Floats, Ints
from teamsorter_xl.core.budget import Budget
from teamsorter_xl.solvers.league.mixing.faults import Faults
from teamsorter_xl.solvers.league.mixing.pairs import PairCosts
from teamsorter_xl.solvers.league.mixing.params import SWAP_SEARCH

_WORK_PER_STEP, _WORK_PER_SWAP, _WORK_PER_MATE_AND_ROUND = 190_000, 30, 130
_NEVER = np.int64(2**62)
_ROUNDING = 1e-9


class _SwapEffects(NamedTuple):
    """These are the effects of swapping each mover with each unit, in shape (movers, units)."""

    cost_change: Floats
    fault_change: Floats
    barred_until: Ints
    """This is the first step at which the swap is no longer tabu."""


class SwapSearch:
    """This tabu search swaps units between the teams of a round, to lower the cost of repeats.

    `team_of` has shape (rounds, units), and a team number equal to the number of teams stands for
    the bench. Any units past those of `costs` are empty places, one on each team, and a swap with
    an empty place is a move. `best` holds the cheapest rounds seen that have no fault, and `least`
    is their cost.
    """

    def __init__(
        self, costs: PairCosts, faults: Faults, team_of: Ints, others: Ints, rng: Random
    ) -> None:
        """Start from `team_of`, given in `others` how often each two units meet in other rounds."""
        self._faults, self._teams, self._real_units = faults, faults.teams, team_of.shape[1]
        self._noise, self._rng = np.random.default_rng(rng.getrandbits(63)), rng
        empty = np.arange(faults.units - self._real_units)
        self._team_of = np.hstack((team_of, np.tile(empty, (len(team_of), 1))))
        padding = 0, len(empty)
        self._costs = PairCosts(np.pad(costs.each_time, padding), np.pad(costs.pairs, padding))
        self._times = np.pad(others + times_together(team_of, self._teams), padding)
        self.cost = self._costs.total(self._times)
        self.best, self.least = team_of, np.inf

        self._joining = self._costs.meeting_cost(self._times)
        self._parting = self._costs.meeting_cost(self._times - 1)
        self._to_join = np.array([self._sum_by_team(self._joining, row) for row in self._team_of])
        """This is what each unit would add to the cost on each team: (rounds, units, teams)."""
        self._to_leave = np.array([self._sum_by_team(self._parting, row) for row in self._team_of])
        self._least_savings = np.minimum(self._costs.each_time, 0).sum(axis=1)
        self._barred_until = np.where(faults.is_open, np.int64(0), _NEVER)
        self._price = SWAP_SEARCH.first_price
        self._step = 0
        faults.place(self._team_of)
        self._keep_if_best()

    def search(self, floor: float, patience: int, budget: Budget) -> None:
        """Make swaps until the cost is down to `floor`, or `patience` steps have gained nothing.

        While some team is outside its limits, the search goes on for longer. The result is left in
        `best`.
        """
        idle = at_fault_for = 0
        while self.least > floor and (
            idle < patience or 0 < at_fault_for < SWAP_SEARCH.longest_at_fault
        ):
            self._step += 1
            self.swap(*self._best_swap(budget), budget)
            at_fault_for = at_fault_for + 1 if self._faults.of_teams.any() else 0
            idle = 0 if self._keep_if_best() else idle + 1
            if at_fault_for:
                self._price *= 1 + min(
                    SWAP_SEARCH.price_rise * at_fault_for, SWAP_SEARCH.steepest_rise
                )
            elif idle:
                self._price *= SWAP_SEARCH.price_fall
            self._price = min(
                max(self._price, SWAP_SEARCH.price_range[0]), SWAP_SEARCH.price_range[1]
            )

    def free_swaps(self, round_: int, movers: Ints, budget: Budget) -> Bools:
        """Return which swaps of each of `movers` with each unit are allowed and do no harm.

        Such a swap adds nothing to the cost of repeats, and takes the teams no further outside
        their limits.
        """
        rounds = np.full(len(movers), round_)
        change, faults, barred_until = self._weigh_swaps(
            rounds, movers, self._leaving_savings(), budget
        )
        is_free = (change <= 0) & (faults <= 0) & (barred_until < _NEVER)
        return np.asarray(is_free[:, : self._real_units])

    @property
    def team_of(self) -> Ints:
        """Return a copy of each unit's present team in each round, without the empty places."""
        return self._team_of[:, : self._real_units].copy()

    def _sum_by_team(self, values: Floats, team_of: Ints) -> Floats:
        """Return each unit's sum of pair `values` with the members of each team and the bench."""
        sums = np.zeros((self._teams + 1, len(values)))
        np.add.at(sums, team_of, values)
        return sums.T

    def _keep_if_best(self) -> bool:
        """Keep the present rounds if they are the cheapest so far and within all limits.

        Return whether they were kept.
        """
        if is_best := self.cost < self.least and not self._faults.of_teams.any():
            self.best, self.least = self.team_of, self.cost
        return is_best

    def _leaving_savings(self) -> Floats:
        """Return what each unit, in each round, would take off the cost by leaving its team."""
        rounds, units = self._team_of.shape
        return self._to_leave[np.arange(rounds)[:, None], np.arange(units), self._team_of]

    def _choose_movers(self, savings: Floats) -> tuple[Ints, Ints]:
        """Return the rounds and the units to consider swapping next, as two matching arrays.

        These are units that have a repeat or whose team has a fault, or failing that any units that
        can move. If there are too many, a random sample is taken.
        """
        team_of, all_rounds = self._team_of, np.arange(len(savings))[:, None]
        is_at_fault = self._faults.of_teams[all_rounds, team_of] > 0
        can_move = self._faults.can_move
        wanted = ((savings > self._least_savings) | is_at_fault) & can_move
        places = np.flatnonzero(wanted if wanted.any() else can_move)
        most = max(SWAP_SEARCH.most_swaps_weighed // savings.shape[1], 2)
        if len(places) > most:
            urgency = self._noise.random(len(places)) * (1 + is_at_fault.ravel()[places])
            places = places[np.sort(np.argsort(-urgency, kind="stable")[:most])]
        return np.divmod(places, savings.shape[1])

    def _weigh_swaps(
        self, rounds: Ints, movers: Ints, savings: Floats, budget: Budget
    ) -> _SwapEffects:
        """Return the changes in cost and fault from swapping each mover with each unit.

        The result also says until which step each swap is tabu.
        """
        homes, targets = self._team_of[rounds, movers], self._team_of[rounds]
        r, m = rounds[:, None], movers[:, None]
        budget.spend(_WORK_PER_STEP + targets.size * (_WORK_PER_SWAP + self._faults.work_per_swap))
        change = self._to_join[r, m, targets] + self._to_join[rounds, :, homes]
        change -= 2 * self._joining[movers] + savings[r, m] + savings[rounds]
        barred_until = np.maximum(
            self._barred_until[r, m, targets], self._barred_until[rounds, :, homes]
        )
        barred_until[targets == homes[:, None]] = _NEVER
        fault_change = self._faults.changes(rounds, movers, homes, targets)
        return _SwapEffects(change, fault_change, barred_until)

    def _best_swap(self, budget: Budget) -> tuple[int, int, int]:
        """Return the round and the two units of the best swap.

        If no swap is allowed, the same unit is returned twice. A tabu swap is taken only if it
        gives rounds that beat the best.
        """
        savings = self._leaving_savings()
        rounds, movers = self._choose_movers(savings)
        change, faults, barred_until = self._weigh_swaps(rounds, movers, savings, budget)
        is_a_record = (self.cost + change < self.least) & (barred_until < _NEVER)
        is_a_record &= faults + self._faults.of_teams.sum() < _ROUNDING
        change += faults * self._price
        change[(barred_until > self._step) & ~is_a_record] = np.inf
        ties = np.flatnonzero(change.ravel() == change.min())
        row, other = divmod(int(ties[self._rng.randrange(len(ties))]), change.shape[1])
        mover = int(movers[row])
        return int(rounds[row]), mover, other if np.isfinite(change[row, other]) else mover

    def swap(self, round_: int, first: int, second: int, budget: Budget) -> None:
        """Swap two units in a round, and forbid each to go back for a few steps."""
        if first == second:
            return
        home, away = self._team_of[round_, [first, second]].tolist()
        moves = [(first, home, away)]
        if second < self._real_units:  # an empty place stays on its team
            moves.append((second, away, home))
        for unit, left, joined in moves:
            budget.charge(self._move(round_, unit, left, joined))
            self._barred_until[round_, unit, left] = self._step + self._rng.randint(
                *SWAP_SEARCH.tenure
            )
            self._faults.move(round_, unit, left, joined)
        self._faults.refresh(round_)

    def _move(self, round_: int, unit: int, left: int, joined: int) -> int:
        """Move a unit to another team, update the tables of costs, and return the work it took."""
        team_of = self._team_of[round_]
        self.cost += self._to_join[round_, unit, joined] - self._to_leave[round_, unit, left]
        team_of[unit] = -1
        mates = np.flatnonzero((team_of == left) | (team_of == joined))
        team_of[unit] = joined
        times = self._times[unit, mates] + np.where(team_of[mates] == joined, 1, -1)
        self._times[unit, mates] = self._times[mates, unit] = times

        all_rounds, teams = np.arange(len(self._team_of))[:, None], self._team_of
        for costs, sums, meetings in (
            (self._joining, self._to_join, times),
            (self._parting, self._to_leave, times - 1),
        ):
            sums[round_, :, left] -= costs[unit]
            sums[round_, :, joined] += costs[unit]
            now = self._costs.meeting_cost(meetings, (np.array(unit), mates))
            more = now - costs[unit, mates]
            costs[unit, mates] = costs[mates, unit] = now
            sums[all_rounds, mates, teams[:, [unit]]] += more
            np.add.at(sums, (all_rounds, np.array(unit), teams[:, mates]), more)
        return _WORK_PER_MATE_AND_ROUND * len(mates) * len(teams)


def times_together(rounds: Ints, teams: int) -> Ints:
    """Return how often each two units are on the same team. The bench does not count."""
    times = np.zeros((rounds.shape[1],) * 2, np.int64)
    for team_of in rounds:
        times += (team_of[:, None] == team_of) & (team_of < teams)
    np.fill_diagonal(times, 0)
    return times
