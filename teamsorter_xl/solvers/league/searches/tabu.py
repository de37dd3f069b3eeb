"""Meet the limits by tabu search, where so many players are kept apart that trades get stuck.

This is the tabu search of graph colouring. One unit moves at a time, even if that breaks a rule,
and may not go back for a while. Counts that are past their limits add a little to the cost.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import cycle, islice
from math import fsum
from random import Random
from typing import NamedTuple

import numpy as np

from teamsorter_xl.core.arithmetic import standard_deviation
from teamsorter_xl.core.arrays import Ints
from teamsorter_xl.core.budget import Budget, OutOfReachError
from teamsorter_xl.solvers.league.model.league import League
from teamsorter_xl.solvers.league.params import TABU

_WORK_PER_STEP, _WORK_PER_MOVE, _WORK_PER_TABLE, _WORK_PER_TABLE_ENTRY = 6_000, 160, 30_000, 50
_STEPS_PER_CHECK, _MOST_TABLES = 100, 20_000
_CLOSED = 1_000  # A team that is closed to a unit counts as holding this many of its rivals.


class _Harm(NamedTuple):
    """Harm is the penalty for one team's counts being past their limits.

    `joining` and `leaving` give the change in it when each kind of unit joins or leaves.
    """

    now: float
    joining: list[float]
    leaving: list[float]


def is_tangled(league: League) -> bool:
    """Return whether a league has so many keep-aparts that tabu search should be used.

    It is False for a league that is too large for that search.
    """
    moves, pairs = len(league.units) * league.teams, league.pairs_of_rivals
    return pairs > TABU.fewest_pairs_per_unit * len(league.units) and moves <= TABU.most_moves


def untangle(league: League, start: Ints, limits: Ints, rng: Random, budget: Budget) -> Ints:
    """Search by single moves, and return teams that keep the rules and are within the limits.

    Failing that, it returns the teams nearest to the limits that keep the rules, or else `start`.
    """
    search, nearest, least_harm = _TabuSearch(league, start, limits, 0.0, rng), start, np.inf
    for harm in search.run(TABU.steps_per_unit, budget):
        if harm < least_harm and league.keeps_the_rules(team_of := np.array(search.team_of)):
            nearest, least_harm = team_of, harm
        if not least_harm:
            break
    return nearest


def walk_closer(
    league: League, start: Ints, limits: Ints, enough: float, rng: Random, budget: Budget
) -> Ints:
    """Return teams within the limits that tabu search has brought closer in strength.

    The search may pass through teams that break the limits. It stops once the gap is down to
    `enough`, and returns `start` if it finds nothing closer.
    """
    closest, gap = start, league.strength_gap(start)
    for weight in islice(cycle(TABU.strength_weights), TABU.strength_searches):
        search = _TabuSearch(league, closest, limits, weight, rng)
        for harm in search.run(TABU.steps_per_unit / TABU.strength_searches, budget):
            if gap <= enough:
                return closest
            if not harm:
                budget.charge(_WORK_PER_TABLE)
                new_gap = league.strength_gap(team_of := np.array(search.team_of))
                if new_gap < gap and league.keeps_the_rules(team_of):
                    closest, gap = team_of, new_gap
    return closest


class _TabuSearch:
    """This search moves single units away from their rivals and towards even counts.

    A unit is misplaced if it shares a team with a rival, or is on a team that is closed to it.
    """

    def __init__(
        self, league: League, start: Ints, limits: Ints, strength_weight: float, rng: Random
    ) -> None:
        self._league, self._limits, self._rng = league, limits, rng
        self.team_of: list[int] = start.tolist()
        self._work = 0
        ratings = league.player_ratings
        offsets = league.ratings - league.sizes * league.mean_rating * (not league.by_total)
        offsets *= (2 * strength_weight) ** 0.5 / (standard_deviation(ratings) or 1)
        self._offsets: list[float] = offsets.tolist()
        """The cost of uneven strength is half the sum of the squared team totals of these."""
        self._totals: list[float] = league.team_sums(offsets, start).tolist()
        self._kinds, kind_of = np.unique(league.counts, axis=0, return_inverse=True)
        self._kind_of, self._counts = kind_of.ravel().tolist(), league.counts.tolist()
        self._weights = np.full(len(league.columns), TABU.count_weight)
        self._weights[league.hard_columns] = TABU.hard_count_weight
        self._harm_of = lru_cache(_MOST_TABLES)(self._work_out_harm)
        self._team_counts = list(map(tuple, league.team_sums(league.counts, start).tolist()))
        self._harms = list(map(self._harm_of, self._team_counts))

        # Whatever the search finds is checked afterwards.
        rivals = _CLOSED * league.closed_teams(start).astype(np.int64)
        for unit, others in enumerate(league.rivals):
            np.add.at(rivals[unit], start[list(others)], 1)
        self._rivals: list[list[int]] = rivals.tolist()
        """This counts each unit's rivals on each team."""
        self._tabu_until = [[0] * league.teams for _ in start]
        self._misplaced: dict[int, None] = {}
        self._free_to_move: dict[int, None] = {}
        self._reclassify(range(len(start)))

    def run(self, steps_a_unit: float, budget: Budget) -> Iterator[float]:
        """Keep moving units, and yield a penalty whenever all rivals are apart and pins hold.

        The penalty says how far the counts are past their limits. The teams at that moment are in
        `team_of`.
        """
        with suppress(OutOfReachError):
            for step in range(int(steps_a_unit * len(self.team_of) * budget.effort)):
                if step % _STEPS_PER_CHECK == 0:
                    budget.spend(self._work)
                    self._work = 0
                if not self._misplaced:
                    yield fsum(harm.now for harm in self._harms)
                self._move(step)

    def _move(self, step: int) -> None:
        """Make the best allowed move of a misplaced unit, or now and then of another unit.

        A unit is misplaced if it is with a rival or on a team that is closed to it. If none is, all
        units are considered.
        """
        units: Iterable[int] = self._misplaced or range(len(self.team_of))
        if self._misplaced and step % TABU.wider_every == 0:
            units = self._misplaced | self._free_to_move
        if not (moves := self._best_moves(units, step)):
            return
        unit, team = moves[int(self._rng.random() * len(moves))]
        old, self.team_of[unit] = self.team_of[unit], team
        tenure = self._rng.random() * TABU.tenure + TABU.tenure_per_misplaced_unit * len(
            self._misplaced
        )
        self._tabu_until[unit][old] = step + 1 + int(tenure)
        for changed_team, sign in ((old, -1), (team, 1)):
            self._totals[changed_team] += sign * self._offsets[unit]
            pairs = zip(self._team_counts[changed_team], self._counts[unit], strict=True)
            self._team_counts[changed_team] = tuple([held + sign * count for held, count in pairs])
            self._harms[changed_team] = self._harm_of(self._team_counts[changed_team])
        for rival in self._league.rivals[unit]:
            self._rivals[rival][old] -= 1
            self._rivals[rival][team] += 1
        self._reclassify((unit, *self._league.rivals[unit]))

    def _best_moves(self, units: Iterable[int], step: int) -> list[tuple[int, int]]:
        """Return the (unit, team) moves of these units that tie for cheapest and are not tabu."""
        moves: list[tuple[int, int]] = []
        least, looked_at, totals = _CLOSED / 2, 0, self._totals
        joining = list(zip(*[harm.joining for harm in self._harms], strict=True))
        for unit in units:
            home, kind, rivals = self.team_of[unit], self._kind_of[unit], self._rivals[unit]
            offset, looked_at = self._offsets[unit], looked_at + 1
            leaving = (
                self._harms[home].leaving[kind] - rivals[home] + offset * (offset - totals[home])
            )
            for team, harm in enumerate(joining[kind]):
                change = leaving + harm + rivals[team] + offset * totals[team]
                if change <= least and team != home and self._tabu_until[unit][team] <= step:
                    if change < least:
                        least, moves = change, []
                    moves.append((unit, team))
        self._work += _WORK_PER_STEP + _WORK_PER_MOVE * self._league.teams * (
            looked_at + len(joining) // 4
        )
        return moves

    def _reclassify(self, units: Iterable[int]) -> None:
        """Note whether each of these units is misplaced, and whether it is free to move.

        It is misplaced if its team has a rival or is closed to it, and free to move if at least two
        teams would suit it.
        """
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

    def _work_out_harm(self, team_counts: tuple[int, ...]) -> _Harm:
        """Return the penalty for a team's counts being past their limits.

        The result also has the change in that penalty if each kind of unit joins or leaves.
        """
        self._work += _WORK_PER_TABLE + _WORK_PER_TABLE_ENTRY * self._kinds.size
        counts = np.vstack((team_counts, team_counts + self._kinds, team_counts - self._kinds))
        harms = self._league.limit_violations(counts, self._limits) ** 2 @ self._weights
        joining, leaving = (harms[1:] - harms[0]).reshape(2, -1).tolist()
        return _Harm(float(harms[0]), joining, leaving)
