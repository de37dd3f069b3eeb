"""Values of which every team has about the same average, or the same total."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import fsum
from statistics import fmean

import numpy as np

from teamsorter_xl.core.arithmetic import deviation
from teamsorter_xl.core.arrays import Floats
from teamsorter_xl.solvers.league.params import UNSEEN
from teamsorter_xl.solvers.league.rules.rule import Rule
from teamsorter_xl.solvers.league.rules.units import Arrangements


@dataclass(frozen=True)
class Average(Rule):
    """It is a feature: it is weighed against everything else that is left to even."""

    values: Sequence[float | None]
    """One for each player. Those with None take no part."""
    weight: float
    figure: str | None = None
    title: str = ""
    summed: bool = False
    """Whether it is the teams' totals that should agree."""
    empty_place: float = 0
    """What a total gains for each player that the team has fewer than the largest."""

    def feature(self) -> Floats | None:
        if not self.weight:
            return None
        # As distances from the mean, a team with the league's average sums to zero.
        centre = self.empty_place if self.summed else fmean(self._known)
        totals, sizes = self._in_each_unit
        return (totals - centre * sizes) * (self.weight / (self._deviation or np.inf))

    def seen_gaps(self, team_of: Arrangements) -> Floats | None:
        if self.weight < UNSEEN.weight or self.summed:
            return None
        totals, sizes = (self.units.totals(team_of, values) for values in self._in_each_unit)
        means = totals / np.maximum(sizes, 1)
        highest = np.where(sizes, means, -np.inf).max(axis=1)
        lowest = np.where(sizes, means, np.inf).min(axis=1)
        return np.asarray(np.maximum(highest - lowest, UNSEEN.gap * self._deviation))

    def measure(self, players: Sequence[int], largest_team: int) -> float | None:
        """Return a team's average or total, or None if none of its players has a value."""
        values = [value for player in players if (value := self.values[player]) is not None]
        if not values:
            return None
        if self.summed:
            return round(fsum(values) + self.empty_place * (largest_team - len(players)), 10)
        return round(fmean(values), 10)

    @cached_property
    def _known(self) -> list[float]:
        return [value for value in self.values if value is not None]

    @cached_property
    def _deviation(self) -> float:
        return deviation(self._known)

    @cached_property
    def _in_each_unit(self) -> tuple[Floats, Floats]:
        """Each unit's total, and how many of its players have a value."""
        known = [
            (unit, value)
            for player, unit in self.units.of_player.items()
            if (value := self.values[player]) is not None
        ]
        units = np.array([unit for unit, _ in known], np.intp)
        totals = np.bincount(units, [value for _, value in known], len(self.units))
        return totals.astype(np.float64), np.bincount(units, minlength=len(self.units)).astype(
            np.float64
        )
