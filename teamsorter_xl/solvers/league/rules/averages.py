"""Define the rule that gives every team about the same average, or total, of some value."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import fsum
from statistics import fmean

import numpy as np

from teamsorter_xl.core.arithmetic import standard_deviation
from teamsorter_xl.core.arrays import Floats
from teamsorter_xl.solvers.league.params import NOTICEABLE
from teamsorter_xl.solvers.league.rules.rule import Rule
from teamsorter_xl.solvers.league.rules.units import Arrangements


@dataclass(frozen=True)
class Average(Rule):
    """An average asks that teams agree in the mean or total of a value, such as a skill.

    It is never enforced, but is weighed as a feature against the other lesser aims.
    """

    values: Sequence[float | None]
    """Each player has a value here. A player whose value is None takes no part."""
    weight: float
    figure: str | None = None
    title: str = ""
    by_total: bool = False
    """If true, the teams' totals should agree, and not their means."""
    empty_place: float = 0
    """A team's total gains this much for each player that it has fewer than the largest team."""

    def feature(self) -> Floats | None:
        """Return each unit's weighted distance from the mean, or None if the weight is zero.

        Where totals are evened, the distance is from the value of an empty place.
        """
        if not self.weight:
            return None
        # As distances from the mean, a team with the league's average sums to zero.
        centre = self.empty_place if self.by_total else fmean(self._known_values)
        totals, sizes = self._unit_totals_and_sizes
        return (totals - centre * sizes) * (self.weight / (self._deviation or np.inf))

    def visible_gaps(self, team_of: Arrangements) -> Floats | None:
        """Return each arrangement's gap between team averages, raised to the least noticeable.

        None means that nobody would look at this average, or that it is a total.
        """
        if self.weight < NOTICEABLE.weight or self.by_total:
            return None
        totals, sizes = (
            self.units.totals(team_of, values) for values in self._unit_totals_and_sizes
        )
        means = totals / np.maximum(sizes, 1)
        highest = np.where(sizes, means, -np.inf).max(axis=1)
        lowest = np.where(sizes, means, np.inf).min(axis=1)
        return np.asarray(np.maximum(highest - lowest, NOTICEABLE.gap * self._deviation))

    def measure(self, players: Sequence[int], largest_team: int) -> float | None:
        """Return a team's average or total, or None if none of its players has a value."""
        values = [value for player in players if (value := self.values[player]) is not None]
        if not values:
            return None
        if self.by_total:
            return round(fsum(values) + self.empty_place * (largest_team - len(players)), 10)
        return round(fmean(values), 10)

    @cached_property
    def _known_values(self) -> list[float]:
        """Return the values of the players who have one."""
        return [value for value in self.values if value is not None]

    @cached_property
    def _deviation(self) -> float:
        """Return the standard deviation of the players' values."""
        return standard_deviation(self._known_values)

    @cached_property
    def _unit_totals_and_sizes(self) -> tuple[Floats, Floats]:
        """Return each unit's total value, and how many of each unit's players have a value."""
        known = [
            (unit, value)
            for player, unit in self.units.of_player.items()
            if (value := self.values[player]) is not None
        ]
        units = np.array([unit for unit, _ in known], np.intp)
        totals = np.bincount(units, [value for _, value in known], len(self.units))
        sizes = np.bincount(units, minlength=len(self.units))
        return totals.astype(np.float64), sizes.astype(np.float64)
