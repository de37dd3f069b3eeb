"""Meet the limits where there are so many rivals that trades between two teams get stuck.

It is the tabu search of graph colouring. One unit moves at a time, even if that breaks a rule, and
may not go back for a while. Counts that are past their limits add a little to the cost.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import cycle, islice
from random import Random
from typing import NamedTuple

import numpy as np

from teamsorter_xl.core.arithmetic import deviation
from teamsorter_xl.core.arrays import Ints
from teamsorter_xl.core.budget import Budget, OutOfReachError
from teamsorter_xl.solvers.league.model.league import League
from teamsorter_xl.solvers.league.params import TABU

_WORK_A_STEP, _WORK_A_MOVE, _WORK_A_TABLE, _WORK_A_TABLE_ENTRY = 6_000, 160, 30_000, 50
_STEPS_A_CHECK, _MOST_TABLES = 100, 20_000
_CLOSED = 1_000  # as many rivals as a team counts for that a unit may not be on


class _Harm(NamedTuple):
    """Of one team's counts. The lists have the change for each kind of unit."""

    now: float
    joining: list[float]
    leaving: list[float]


def is_tangled(league: League) -> bool:
    moves, pairs = len(league.units) * league.teams, league.pairs_of_rivals
    return pairs > TABU.fewest_pairs_a_unit * len(league.units) and moves <= TABU.most_moves


def untangle(league: League, start: Ints, limits: Ints, rng: Random, budget: Budget) -> Ints:
    """Return teams within the limits, or the nearest that keep the rules, or else `start`."""
    walk, nearest, least_harm = _TabuSearch(league, start, limits, 0.0, rng), start, np.inf
    for harm in walk.sound_places(TABU.steps_a_unit, budget):
        if harm < least_harm and league.keeps_the_rules(team_of := np.array(walk.team_of)):
            nearest, least_harm = team_of, harm
        if not least_harm:
            break
    return nearest


def walk_closer(
    league: League, start: Ints, limits: Ints, enough: float, rng: Random, budget: Budget
) -> Ints:
    """Return teams within the limits that are closer in strength, reached by way of any."""
    closest, gap = start, league.strength_gap(start)
    for weight in islice(cycle(TABU.strength_weights), TABU.walks):
        walk = _TabuSearch(league, closest, limits, weight, rng)
        for harm in walk.sound_places(TABU.steps_a_unit / TABU.walks, budget):
            if gap <= enough:
                return closest
            if not harm:
                budget.charge(_WORK_A_TABLE)
                own = league.strength_gap(team_of := np.array(walk.team_of))
                if own < gap and league.keeps_the_rules(team_of):
                    closest, gap = team_of, own
    return closest


class _TabuSearch:
    def __init__(
        self, league: League, start: Ints, limits: Ints, strength_weight: float, rng: Random
    ) -> None:
        self._league, self._limits, self._rng = league, limits, rng
        self.team_of: list[int] = start.tolist()
        self._work = 0
        ratings = league.player_ratings
        offsets = league.ratings - league.sizes * league.mean_rating * (not league.by_total)
        offsets *= (2 * strength_weight) ** 0.5 / (deviation(ratings) or 1)
        self._offsets: list[float] = offsets.tolist()
        """Half of the sum of the squares of the teams' totals of these is a cost."""
        self._totals: list[float] = league.team_sums(offsets, start).tolist()
        self._kinds, kind_of = np.unique(league.counts, axis=0, return_inverse=True)
        self._kind_of, self._counts = kind_of.ravel().tolist(), league.counts.tolist()
        self._weights = np.full(len(league.columns), TABU.count_weight)
        self._weights[league.hard_columns] = TABU.hard_count_weight
        self._harm_of = lru_cache(_MOST_TABLES)(self._work_out_harm)
        self._held = list(map(tuple, league.team_sums(league.counts, start).tolist()))
        self._harms = list(map(self._harm_of, self._held))

        rivals = np.zeros((len(start), league.teams), np.int64)
        for unit, teams in league.choices.items():
            rivals[unit, sorted(set(range(league.teams)) - teams)] = _CLOSED
        for rule in league.constraints:
            with suppress(OutOfReachError):  # whatever the walk finds is checked
                rivals += _CLOSED * rule.closed_around(start)
        for unit, others in enumerate(league.rivals):
            np.add.at(rivals[unit], start[list(others)], 1)
        self._rivals: list[list[int]] = rivals.tolist()
        """For each unit and team, how many are there who are its rivals."""
        self._tabu_until = [[0] * league.teams for _ in start]
        self._misplaced: dict[int, None] = {}
        self._free_to_move: dict[int, None] = {}
        self._review(range(len(start)))

    def sound_places(self, steps_a_unit: float, budget: Budget) -> Iterator[float]:
        """Walk on, and wherever nobody is misplaced, yield how far the counts are off."""
        with suppress(OutOfReachError):
            for step in range(int(steps_a_unit * len(self.team_of) * budget.effort)):
                if step % _STEPS_A_CHECK == 0:
                    budget.spend(self._work)
                    self._work = 0
                if not self._misplaced:
                    yield sum(harm.now for harm in self._harms)
                self._move(step)

    def _move(self, step: int) -> None:
        """Move a misplaced unit, or now and then any that has somewhere to go."""
        units: Iterable[int] = self._misplaced or range(len(self.team_of))
        if self._misplaced and step % TABU.wider_every == 0:
            units = self._misplaced | self._free_to_move
        if not (moves := self._best_moves(units, step)):
            return
        unit, team = moves[int(self._rng.random() * len(moves))]
        old, self.team_of[unit] = self.team_of[unit], team
        tenure = self._rng.random() * TABU.tenure + TABU.tenure_a_misplaced * len(self._misplaced)
        self._tabu_until[unit][old] = step + 1 + int(tenure)
        for own, sign in ((old, -1), (team, 1)):
            self._totals[own] += sign * self._offsets[unit]
            pairs = zip(self._held[own], self._counts[unit], strict=True)
            self._held[own] = tuple([held + sign * count for held, count in pairs])
            self._harms[own] = self._harm_of(self._held[own])
        for rival in self._league.rivals[unit]:
            self._rivals[rival][old] -= 1
            self._rivals[rival][team] += 1
        self._review((unit, *self._league.rivals[unit]))

    def _best_moves(self, units: Iterable[int], step: int) -> list[tuple[int, int]]:
        moves: list[tuple[int, int]] = []
        least, looked_at, totals = _CLOSED / 2, 0, self._totals
        joining = list(zip(*[harm.joining for harm in self._harms], strict=True))
        for unit in units:
            own, kind, rivals = self.team_of[unit], self._kind_of[unit], self._rivals[unit]
            offset, looked_at = self._offsets[unit], looked_at + 1
            leaving = self._harms[own].leaving[kind] - rivals[own] + offset * (offset - totals[own])
            for team, harm in enumerate(joining[kind]):
                change = leaving + harm + rivals[team] + offset * totals[team]
                if change <= least and team != own and self._tabu_until[unit][team] <= step:
                    if change < least:
                        least, moves = change, []
                    moves.append((unit, team))
        self._work += _WORK_A_STEP + _WORK_A_MOVE * self._league.teams * (
            looked_at + len(joining) // 4
        )
        return moves

    def _review(self, units: Iterable[int]) -> None:
        for unit in units:
            rivals = self._rivals[unit]
            if rivals[self.team_of[unit]]:
                self._misplaced[unit] = None
            else:
                self._misplaced.pop(unit, None)
            if rivals.count(0) > 1:
                self._free_to_move[unit] = None
            else:
                self._free_to_move.pop(unit, None)

    def _work_out_harm(self, held: tuple[int, ...]) -> _Harm:
        self._work += _WORK_A_TABLE + _WORK_A_TABLE_ENTRY * self._kinds.size
        counts = np.vstack((held, held + self._kinds, held - self._kinds))
        harms = self._league.beyond(counts, self._limits) ** 2 @ self._weights
        joining, leaving = (harms[1:] - harms[0]).reshape(2, -1).tolist()
        return _Harm(float(harms[0]), joining, leaving)
