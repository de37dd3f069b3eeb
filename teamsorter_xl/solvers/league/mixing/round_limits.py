"""Describe the limits that the teams of one round must keep to."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import ceil, floor, gcd
from random import Random

import numpy as np

from teamsorter_xl.core.arrays import Bools, Ints
from teamsorter_xl.core.budget import OutOfReachError
from teamsorter_xl.solvers.league.model.evenness import Evenness
from teamsorter_xl.solvers.league.model.league import League
from teamsorter_xl.solvers.league.model.objective import Window

_ROUNDING = 1e-6
_MOST_WINDOWS = 50


@dataclass(frozen=True)
class RoundLimits:
    """These limits hold a round's teams to the standard of the best that ignore repeats."""

    league: League
    """The league has only the players who do not sit this round out."""
    players: Sequence[int]
    """This gives each of the league's players' position among all of the division's players."""
    evenness: Evenness
    """These are the best teams that were found with no thought of repeats."""
    tolerance: float

    @cached_property
    def units(self) -> list[tuple[int, ...]]:
        """Return each unit's players, as positions among all of the division's players."""
        return [tuple(self.players[p] for p in unit) for unit in self.league.members]

    @cached_property
    def widest_gap(self) -> float:
        """Return the allowed gap in strength: the tolerance, or the best teams' gap if wider."""
        return max(self.tolerance, self.league.strength_gap(self.evenness.team_of))

    @cached_property
    def is_open(self) -> Bools:
        """Return which teams the conditions let each unit move to, in shape (units, teams).

        This is judged from the best teams. If some condition cannot say, every unit must stay where
        it is.
        """
        league = self.league
        is_open = league.open_teams()
        try:
            for rule in league.conditions:
                is_open &= np.logical_not(rule.teams_to_close(self.evenness.team_of))
        except OutOfReachError:
            return np.asarray(self.evenness.team_of[:, None] == np.arange(league.teams))
        return is_open

    def shuffle_alike_units(self, rng: Random) -> Ints:
        """Return a copy of the best teams in which interchangeable units are shuffled."""
        team_of = self.evenness.team_of.copy()
        for units in self._alike_units:
            team_of[units] = team_of[rng.sample(units, len(units))]
        return team_of

    @cached_property
    def _alike_units(self) -> list[list[int]]:
        """Return the sets of two or more units that have the same counts, rating and open teams.

        Units that have rivals or friends are left out.
        """
        league, kinds = self.league, defaultdict[bytes, list[int]](list)
        for unit, traits in enumerate(
            np.column_stack((league.counts, league.ratings, self.is_open))
        ):
            if not (league.rivals[unit] or league.friends[unit]):
                kinds[traits.tobytes()].append(unit)
        return [units for units in kinds.values() if len(units) > 1]

    def windows(self, team_of: Ints | None) -> list[Window]:
        """Return ranges of strength as wide as the allowed gap, with the most central first.

        Given teams, it returns the more central half of the windows that hold all their strengths.
        Given None, it returns the windows that hold the mean. Totals move in whole steps, so each
        window starts on a step, and very many steps are thinned out evenly.
        """
        league, gap = self.league, self.widest_gap + _ROUNDING
        strengths = np.array([league.mean_rating]) if team_of is None else league.strengths(team_of)
        step = gcd(*league.player_ratings) or 1
        sizes = np.unique(self.evenness.limits[:, league.size_column])
        strides = (step / league.divisors(sizes)).tolist()
        least, most = min(strengths.max() - gap, strengths.min()), strengths.min()

        def starts(stride: float) -> range:
            """Return the multiples of a stride at which a window may start."""
            first, last = ceil(least / stride), floor(most / stride + _ROUNDING)
            return range(first, last + 1, max((last - first) // _MOST_WINDOWS, 1))

        def distance_from_centre(low: float) -> float:
            """Return how far the middle of the window that starts at `low` is from the mean."""
            high = max(floor((low + gap) / stride) * stride for stride in strides)
            return float(abs((low + high) / 2 - league.mean_rating))

        steps = {round(n * stride, 9) for stride in strides for n in starts(stride)}
        lows = sorted(steps or {most}, key=lambda low: (distance_from_centre(low), low))
        lows = lows if team_of is None else lows[: len(lows) // 2 + 1]
        return [(low - _ROUNDING / 2, low + gap) for low in lows]
