"""Every team that could be formed within the limits, where most players come in groups.

The units are cut into two halves, each half's parts of a team are listed, and those are paired up.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from teamsorter_xl.core.arrays import Bools, Ints, ranges
from teamsorter_xl.core.budget import Budget, OutOfReachError
from teamsorter_xl.solvers.league.model.league import League
from teamsorter_xl.solvers.league.params import COVER
from teamsorter_xl.solvers.league.rules.units import FREE

Masks = NDArray[np.uint64]
"""Sets of units, a bit for each."""

BITS = 64
_ROUNDING = 1e-7


class PartialTeams(NamedTuple):
    """Sets of units that may share a team, and their sums. Each array has a row for each set."""

    masks: Masks
    counts: NDArray[np.int16]
    """Shape (sets, columns)."""
    ratings: Ints

    def take(self, rows: NDArray[np.integer | np.bool_] | slice) -> "PartialTeams":
        return PartialTeams(self.masks[rows], self.counts[rows], self.ratings[rows])

    def plus(self, other: "PartialTeams") -> "PartialTeams":
        sums = self.counts + other.counts, self.ratings + other.ratings
        return PartialTeams(self.masks | other.masks, *sums)


def stacked(parts: list[PartialTeams]) -> PartialTeams:
    return PartialTeams(*map(np.concatenate, zip(*parts, strict=True)))


@dataclass(frozen=True)
class CandidateTeams:
    teams: PartialTeams
    classes: Ints
    """Which of the league's sets of alike teams each one could be."""
    is_complete: bool
    """False if there were too many, and these are a sample."""

    def take(self, rows: NDArray[np.integer | np.bool_]) -> "CandidateTeams":
        return CandidateTeams(self.teams.take(rows), self.classes[rows], self.is_complete)


class CandidateFinder:
    """The units that are pinned to one team move as one, and share a bit."""

    def __init__(self, league: League, limits: Ints, budget: Budget) -> None:
        self.league, self.limits, self._budget = league, limits, budget
        self.most_listed = COVER.most_listed_counts // (len(league.columns) + 1)
        free = np.flatnonzero(league.pins == FREE).tolist()
        free.sort(key=lambda unit: (-league.sizes[unit], league.ratings[unit]))
        pinned = np.unique(league.pins[league.pins != FREE]).tolist()
        if len(free) + len(pinned) > BITS or limits[1, league.size_column] > BITS:
            raise OutOfReachError
        self.units_of_bit = [[unit] for unit in free]
        self.units_of_bit += [np.flatnonzero(league.pins == team).tolist() for team in pinned]
        self._bit_of = {unit: bit for bit, own in enumerate(self.units_of_bit) for unit in own}
        self._left, self._left_clashes = self._parts_of(free[::2])
        self._right, _ = self._parts_of(free[1::2])
        self._pairings = [self._pairing(alike[0]) for alike in league.alike_teams]

    def count(self, low: float, high: float) -> int:
        """Return the most candidates that `between` could find."""
        return sum(int(each.spans(low, high, self._budget)[1].sum()) for each in self._pairings)

    def between(self, low: float, high: float) -> CandidateTeams:
        """Return the candidates whose strength is from `low` to `high`."""
        most = self.most_listed
        spans = [pairing.spans(low, high, self._budget) for pairing in self._pairings]
        total = sum(int(lengths.sum()) for _, lengths in spans)
        found = [
            self._joined(pairing, starts, lengths, int(lengths.sum()) * most // max(total, 1))
            for pairing, (starts, lengths) in zip(self._pairings, spans, strict=True)
        ]
        classes = np.repeat(np.arange(len(found)), [len(teams.masks) for teams in found])
        return CandidateTeams(stacked(found), classes, is_complete=total <= most)

    def _joined(self, pairing: "_Pairing", starts: Ints, lengths: Ints, most: int) -> PartialTeams:
        total = int(lengths.sum())
        self._budget.spend(min(total, most) * (120 + 12 * len(self.league.columns)))
        picks, ends = np.arange(min(total, most), dtype=np.int64), np.cumsum(lengths)
        picks = picks * total // max(most, 1) if total > most else picks
        spans = np.searchsorted(ends, picks, side="right")
        lefts = pairing.left_rows[spans]
        right = pairing.right.take(starts[spans] + picks - (ends - lengths)[spans])
        teams = self._left.take(lefts).plus(right).plus(pairing.pinned)
        is_sound = (self._left_clashes[lefts] & right.masks) == 0
        is_sound &= ~self.league.beyond(teams.counts, self.limits).any(axis=1)
        for rule in self.league.constraints:
            is_sound &= rule.admits(partial(self._has_any, teams.masks), pairing.team)
        return teams.take(is_sound)

    def _has_any(self, masks: Masks, units: Iterable[int]) -> Bools:
        """Return which of the sets have any of these units."""
        return np.asarray(masks & self._mask(units) != 0)

    def _one_part(self, units: list[int]) -> tuple[PartialTeams, np.uint64]:
        """Return these units as a part, and the mask of their rivals."""
        league = self.league
        part = PartialTeams(
            np.array([self._mask(units)]),
            league.counts[units].sum(axis=0, keepdims=True).astype(np.int16),
            league.ratings[units].sum(keepdims=True),
        )
        return part, self._mask([other for unit in units for other in league.rivals[unit]])

    def _mask(self, units: Iterable[int]) -> np.uint64:
        return np.uint64(sum({1 << self._bit_of[unit] for unit in units}))

    def _parts_of(self, units: list[int]) -> tuple[PartialTeams, Masks]:
        parts, clashes = self._one_part([])[0], np.zeros(1, np.uint64)
        for unit in units:
            self._budget.spend(len(clashes) * (30 + 6 * len(self.league.columns)))
            own, own_clashes = self._one_part([unit])
            fits = (parts.counts <= self.limits[1] - own.counts).all(axis=1)
            fits &= (parts.masks & own_clashes) == 0
            if len(clashes) + fits.sum() > self.most_listed:
                raise OutOfReachError
            parts = stacked([parts, parts.take(fits).plus(own)])
            clashes = np.concatenate((clashes, clashes[fits] | own_clashes))
        return parts, clashes

    def _pairing(self, team: int) -> "_Pairing":
        league, keys = self.league, slice(self.league.size_column + 1)
        pinned, closed = self._one_part(np.flatnonzero(league.pins == team).tolist())
        closed |= self._mask([unit for unit, own in league.choices.items() if team not in own])
        lefts = np.flatnonzero((self._left.masks & closed) == 0)
        right = self._right.take((self._right.masks & closed) == 0)
        self._budget.spend(250 * (len(lefts) + len(right.masks)))
        left_order, left_kinds, left_sizes = _by_kind(self._left.take(lefts), keys)
        right_order, right_kinds, right_sizes = _by_kind(right, keys)
        self._budget.spend(20 * len(left_kinds) * right_kinds.size)

        sums = left_kinds[:, None] + right_kinds + pinned.counts[0, keys]
        mine, theirs = np.nonzero(~league.beyond(sums, self.limits, keys).any(axis=2))
        times = left_sizes[mine]
        if times.sum() > COVER.most_pairings:
            raise OutOfReachError
        left_rows = lefts[left_order][ranges((np.cumsum(left_sizes) - left_sizes)[mine], times)]
        right = right.take(right_order)
        span = 2 * int(abs(league.ratings).sum()) + 3
        return _Pairing(
            pinned,
            team,
            left_rows,
            self._left.ratings[left_rows] + pinned.ratings,
            league.divisors(np.repeat(sums[mine, theirs, -1], times)),
            np.repeat(theirs.astype(np.int64) * span, times),
            right,
            np.repeat(np.arange(len(right_kinds), dtype=np.int64) * span, right_sizes)
            + right.ratings,
            span // 2,
        )


@dataclass(frozen=True)
class _Pairing:
    """For one team, each left part with each kind of right part that brings it within the limits.

    The right parts are in order of kind and then of rating, so those that fit are a span.
    """

    pinned: PartialTeams
    team: int
    left_rows: Ints
    left_ratings: Ints
    divisors: NDArray[np.float64]
    kind_keys: Ints
    right: PartialTeams
    right_keys: Ints
    largest_rating: int

    def spans(self, low: float, high: float, budget: Budget) -> tuple[Ints, Ints]:
        """Return the first right part that fits each left part, and how many do."""
        budget.spend(50_000 + 90 * len(self.left_rows))

        def keys(totals: NDArray[np.float64]) -> Ints:
            needed: Ints = totals.astype(np.int64) - self.left_ratings
            return self.kind_keys + np.clip(needed, -self.largest_rating, self.largest_rating)

        least, most = np.ceil(low * self.divisors - _ROUNDING), high * self.divisors + _ROUNDING
        starts = np.searchsorted(self.right_keys, keys(least))
        ends = np.searchsorted(self.right_keys, keys(np.floor(most)), side="right")
        return starts, np.maximum(ends - starts, 0)


def bits_in(mask: int) -> Iterator[int]:
    return (bit for bit in range(mask.bit_length()) if mask >> bit & 1)


def _by_kind(parts: PartialTeams, keys: slice) -> tuple[Ints, NDArray[np.int16], Ints]:
    """Return an order by counts and rating, the counts that differ, and how many have each."""
    order = np.lexsort((parts.ratings, *parts.counts[:, keys].T))
    counts = parts.counts[order, keys]
    firsts = np.flatnonzero(np.r_[True, (counts[1:] != counts[:-1]).any(axis=1)])
    return order, counts[firsts], np.diff(firsts, append=len(order))
