"""Find the narrowest window that all teams' strengths fit in, and prove it narrowest."""

from itertools import islice
from math import gcd

import numpy as np

from teamsorter_xl.core.arrays import Floats, Ints
from teamsorter_xl.core.budget import Budget, OutOfReachError
from teamsorter_xl.solvers.league.model.evenness import Evenness, limits_with_gaps
from teamsorter_xl.solvers.league.model.league import League
from teamsorter_xl.solvers.league.params import COVER, SHARE
from teamsorter_xl.solvers.league.proofs.windows import WindowSolver

_ROUNDING = 1e-6


class Narrowing:
    """This exact search narrows the gap in strength by trying ever smaller windows.

    `team_of` is replaced whenever closer teams are found. After `search`, `is_proven` says whether
    its gap is the narrowest or is narrow enough.
    """

    def __init__(self, league: League, team_of: Ints, enough: float, budget: Budget) -> None:
        """Start from the teams `team_of`, and look for no gap below `enough`."""
        self._league, self._enough, self._budget = league, enough + _ROUNDING, budget
        self._mean = league.mean_rating
        self.team_of, self.is_proven = team_of, True

    @property
    def _gap(self) -> float:
        """Return the gap in strength of the closest teams so far."""
        return self._league.strength_gap(self.team_of)

    def search(self, evenness: Evenness) -> None:
        """Narrow the gap in strength, among all teams whose counts are as even as `evenness`.

        The result is left in `team_of`, and `is_proven` is false if any part of the search was
        skipped or cut short.
        """
        ways = limits_with_gaps(self._league, evenness.gaps, evenness.limits)
        all_limits = list(islice(ways, COVER.most_limits))
        self.is_proven = next(ways, None) is None
        for limits in all_limits:
            try:
                with self._budget.use_share(1 if limits is all_limits[-1] else SHARE.bulk):
                    self._narrow_within(limits)
            except OutOfReachError:
                self.is_proven = False
        self.is_proven |= self._gap <= self._enough

    def _narrow_within(self, limits: Ints) -> None:
        """Narrow the gap in strength as far as possible, among teams within one set of limits."""
        if self._gap <= self._enough:
            return
        widest = self._mean - self._gap, self._mean + self._gap
        self._solver = WindowSolver(self._league, limits, widest, self._budget)
        self._hopeless: list[tuple[float, float]] = []
        self._undecided: set[tuple[float, float]] = set()
        levels = self._possible_strengths(limits)
        while self._gap > self._enough:
            self._is_decided, width = True, self._gap - 2 * _ROUNDING
            holds_the_mean = abs(levels + width / 2 - self._mean) <= width / 2 + _ROUNDING
            if not self._try_windows(levels[holds_the_mean], levels, width):
                self.is_proven &= self._is_decided
                return

    def _try_windows(self, lows: Floats, highs: Floats, width: float) -> bool:
        """Look for closer teams in a window of this width, and return whether any were found.

        The window may start at any of `lows`. One wider window holds all of those windows, so a
        failure there rules them out at once. Otherwise `lows` is split in half.
        """
        if not len(lows):
            return False
        high = highs[np.searchsorted(highs, lows[-1] + width + _ROUNDING / 2) - 1]
        is_one_window = len(lows) == 1 or high - lows[0] <= width + _ROUNDING / 2
        try:
            team_of = self._teams_in_window(lows[0], high, is_one_window)
            if team_of is None:
                return False
            if self._league.strength_gap(team_of) < self._gap - _ROUNDING:
                self.team_of = team_of
                return True
        except OutOfReachError:
            self._budget.expect(0)
            self._is_decided &= not is_one_window
        halves = [lows[: len(lows) // 2], lows[len(lows) // 2 :]] if not is_one_window else []
        return any(self._try_windows(half, highs, width) for half in halves)

    def _teams_in_window(self, low: float, high: float, is_needed: bool) -> Ints | None:
        """Return teams with strengths from `low` to `high`, or None if there are none.

        Windows that failed are remembered. `OutOfReachError` is raised if the window cannot be
        decided, and a window that the proof needs gets more work.
        """
        if high < self._mean - _ROUNDING or any(a <= low and high <= b for a, b in self._hopeless):
            return None
        if (low, high) in self._undecided:
            raise OutOfReachError
        self._undecided |= {(low, high)} if is_needed else set()
        share = SHARE.attempt if is_needed else SHARE.trial**2
        with self._budget.use_at_most(int(share * self._budget.left)):
            team_of = self._solver.teams_between(low, high)
        self._undecided.discard((low, high))
        if team_of is None:
            self._hopeless.append((low, high))
        return team_of

    def _possible_strengths(self, limits: Ints) -> Floats:
        """Return the strengths near the mean that a team could have, in rising order.

        If there are too many, only a sample is returned, and the proof is given up.
        """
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
            levels.append(
                (base + step * np.arange(first, last + 2, stride, dtype=np.int64)) / divisor
            )
        return np.unique(np.concatenate(levels).round(9))
