"""The narrowest window that all teams' strengths can fit in, found and proven by exact covers."""

from collections.abc import Iterator
from itertools import islice, product
from math import gcd

import numpy as np

from teamsorter_xl.core.arrays import Floats, Ints
from teamsorter_xl.core.budget import Budget, OutOfReachError
from teamsorter_xl.solvers.league.candidates import CandidateFinder, Candidates
from teamsorter_xl.solvers.league.cover import Cover
from teamsorter_xl.solvers.league.evenness import Evenness
from teamsorter_xl.solvers.league.instance import League
from teamsorter_xl.solvers.league.params import COVER

_ROUNDING = 1e-6


class Narrowing:
    """`team_of` is replaced whenever teams that are closer in strength are found."""

    def __init__(self, league: League, team_of: Ints, enough: float, budget: Budget) -> None:
        """No gap below `enough` is looked for."""
        self._league, self._enough, self._budget = league, enough + _ROUNDING, budget
        self._mean = int(league.ratings.sum()) / len(league.names)
        self.team_of, self.is_proven = team_of, True

    @property
    def _gap(self) -> float:
        return float(np.ptp(self._league.strengths(self.team_of)))

    def search(self, evenness: Evenness) -> None:
        """Among all teams whose counts are as even as these."""
        every = list(islice(_limits_as_even(self._league, evenness), COVER.most_limits + 1))
        self.is_proven = len(every) <= COVER.most_limits
        for number, limits in enumerate(every := every[: COVER.most_limits]):
            try:
                with self._budget.holding_back(0.3 if every[number + 1 :] else 0):
                    self._within(limits)
            except OutOfReachError:
                self.is_proven = False
        self.is_proven |= self._gap <= self._enough

    def _within(self, limits: Ints) -> None:
        if self._gap <= self._enough:
            return
        self._finder = CandidateFinder(self._league, limits, self._budget)
        self._widest = self._finder.between(
            self._mean - self._gap, self._mean + self._gap, COVER.most_listed
        )
        self._hopeless: list[tuple[float, float]] = []
        levels = self._levels(limits)
        lows, highs = levels[levels <= self._mean + _ROUNDING], levels
        too_narrow = self._enough / 2
        # Narrow windows have few candidates and are settled quickly, so it works up from those.
        while self._gap > self._enough:
            is_last = self._gap - too_narrow <= self._gap * COVER.last_step
            width = too_narrow + (self._gap - too_narrow) * COVER.step
            width = self._gap - 2 * _ROUNDING if is_last else max(width, self._enough)
            self._undecided = False
            if not self._fit(lows[lows >= self._mean - width - _ROUNDING], highs, width):
                if is_last:
                    self.is_proven &= not self._undecided
                    return
                too_narrow = width

    def _fit(self, lows: Floats, highs: Floats, width: float) -> bool:
        """Whether closer teams were found, in a window of this width from one of `lows`.

        One wider window holds all of those, so a failure there rules them out at once.
        """
        if not len(lows):
            return False
        high = highs[np.searchsorted(highs, lows[-1] + width + _ROUNDING / 2) - 1]
        is_one = len(lows) == 1 or high - lows[0] <= width + _ROUNDING / 2
        try:
            team_of = self._cover(lows[0], high, is_one)
            if team_of is None:
                return False
            if np.ptp(self._league.strengths(team_of)) < self._gap - _ROUNDING:
                self.team_of = team_of
                return True
        except OutOfReachError:
            self._budget.expect(0)
            self._undecided |= is_one
        halves = [lows[: len(lows) // 2], lows[len(lows) // 2 :]] if not is_one else []
        return any(self._fit(half, highs, width) for half in halves)

    def _cover(self, low: float, high: float, is_needed: bool) -> Ints | None:
        if high < self._mean - _ROUNDING or any(a <= low and high <= b for a, b in self._hopeless):
            return None
        share = COVER.window_share if is_needed else COVER.wider_window_share
        with self._budget.at_most(int(share * self._budget.left)):
            team_of = Cover(self._finder, self._candidates(low, high), self._budget).team_of()
        if team_of is None:
            self._hopeless.append((low, high))
        return team_of

    def _candidates(self, low: float, high: float) -> Candidates:
        if not self._widest.is_complete:
            return self._finder.between(low, high, COVER.most_listed)
        league, teams = self._league, self._widest.teams
        self._budget.spend(20 * len(teams.masks))
        strengths = teams.ratings / league.divisors(teams.counts[:, league.size_column])
        return self._widest.take((low - _ROUNDING <= strengths) & (strengths <= high + _ROUNDING))

    def _levels(self, limits: Ints) -> Floats:
        """The strengths near the mean that a team could have, in order."""
        league, ratings = self._league, self._league.player_ratings
        step = gcd(*(rating - ratings[0] for rating in ratings)) or 1
        least, most = limits[:, league.size_column].tolist()
        ends = np.array([self._mean - self._gap, self._mean + self._gap])
        levels = []
        for size in range(least, most + 1):
            divisor, base = float(league.divisors(np.array(size))), size * ratings[0]
            first, last = np.floor((ends * divisor - base) / step).astype(np.int64).tolist()
            stride = 1 + (last - first) // COVER.most_levels
            self.is_proven &= stride == 1
            levels.append((base + step * np.arange(first, last + 2, stride)) / divisor)
        return np.unique(np.concatenate(levels).round(9))


def _limits_as_even(league: League, evenness: Evenness) -> Iterator[Ints]:
    """A count that is more than one apart can be so from several leasts. Its own comes first."""
    sure = league.closest_limits
    floors = {column for columns in league.floors for column in columns}
    loose = [c for c in league.soft_columns if evenness.gaps[c] > 1 and c not in floors]

    def leasts(column: int) -> list[int]:
        lowest = max(sure[1, column] - evenness.gaps[column], int(column == league.size_column))
        others = range(lowest, sure[0, column] + 1)
        return list(dict.fromkeys([int(evenness.limits[0, column]), *others]))

    for least in product(*map(leasts, loose)):
        limits = evenness.limits.copy()
        limits[0, loose] = least
        limits[1, loose] = limits[0, loose] + np.array(evenness.gaps)[loose]
        yield limits
