"""List every team that could be formed within the limits, where most players come in groups.

The units are cut into two halves, the partial teams of each half are listed, and those are paired
up.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from teamsorter_xl.core.arrays import Bools, Ints, concatenated_ranges
from teamsorter_xl.core.budget import Budget, OutOfReachError
from teamsorter_xl.solvers.league.model.league import League
from teamsorter_xl.solvers.league.params import COVER
from teamsorter_xl.solvers.league.rules.units import FREE

Masks = NDArray[np.uint64]
"""Each mask is a set of units, with a bit for each unit."""

BITS = 64
_ROUNDING = 1e-7


class PartialTeams(NamedTuple):
    """These are sets of units that may share a team. Each array has a row for each set."""

    masks: Masks
    counts: NDArray[np.int16]
    """This has each set's counts, in shape (sets, columns)."""
    ratings: Ints

    def take(self, rows: NDArray[np.integer | np.bool_] | slice) -> "PartialTeams":
        """Return only the selected rows of these partial teams."""
        return PartialTeams(self.masks[rows], self.counts[rows], self.ratings[rows])

    def plus(self, other: "PartialTeams") -> "PartialTeams":
        """Return each of these partial teams merged with the matching row of `other`."""
        sums = self.counts + other.counts, self.ratings + other.ratings
        return PartialTeams(self.masks | other.masks, *sums)


def concatenate_parts(parts: list[PartialTeams]) -> PartialTeams:
    """Return several lists of partial teams joined into one list."""
    return PartialTeams(*map(np.concatenate, zip(*parts, strict=True)))


@dataclass(frozen=True)
class CandidateTeams:
    """Candidates are whole teams that meet the limits, from which a league can be chosen."""

    teams: PartialTeams
    classes: Ints
    """Each candidate is meant for the set of `League.alike_teams` that has this index."""
    is_complete: bool
    """This is False if there were too many candidates, so that these are only a sample."""

    def take(self, rows: NDArray[np.integer | np.bool_]) -> "CandidateTeams":
        """Return only the selected rows of these candidates."""
        return CandidateTeams(self.teams.take(rows), self.classes[rows], self.is_complete)


class CandidateFinder:
    """A finder lists the single teams that meet the limits and have a given strength.

    The units that are pinned to one team move as one, and share a bit in the masks.
    """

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
        self._bit_of = {unit: bit for bit, units in enumerate(self.units_of_bit) for unit in units}
        self._left, self._left_clashes = self._parts_of(free[::2])
        self._right, _ = self._parts_of(free[1::2])
        self._pairings = [self._pairing(alike[0]) for alike in league.alike_teams]

    def count(self, low: float, high: float) -> int:
        """Return an upper bound on how many candidates have a strength from `low` to `high`."""
        return sum(
            int(pairing.spans(low, high, self._budget)[1].sum()) for pairing in self._pairings
        )

    def candidates_between(self, low: float, high: float) -> CandidateTeams:
        """Return the candidate teams whose strength is from `low` to `high`.

        If there are too many, an evenly spaced sample is returned.
        """
        most = self.most_listed
        spans = [pairing.spans(low, high, self._budget) for pairing in self._pairings]
        total = sum(int(lengths.sum()) for _, lengths in spans)
        found = [
            self._join_halves(pairing, starts, lengths, int(lengths.sum()) * most // max(total, 1))
            for pairing, (starts, lengths) in zip(self._pairings, spans, strict=True)
        ]
        classes = np.repeat(np.arange(len(found)), [len(teams.masks) for teams in found])
        return CandidateTeams(concatenate_parts(found), classes, is_complete=total <= most)

    def _join_halves(
        self, pairing: "_Pairing", starts: Ints, lengths: Ints, most: int
    ) -> PartialTeams:
        """Return the valid teams made by joining each left part to its span of right parts.

        Left and right parts are partial teams from the two halves of the units. If there are more
        than `most` such pairs, an evenly spaced sample of them is used.
        """
        total = int(lengths.sum())
        self._budget.spend(min(total, most) * (120 + 12 * len(self.league.columns)))
        picks, ends = np.arange(min(total, most), dtype=np.int64), np.cumsum(lengths)
        picks = picks * total // max(most, 1) if total > most else picks
        spans = np.searchsorted(ends, picks, side="right")
        lefts = pairing.left_rows[spans]
        right = pairing.right.take(starts[spans] + picks - (ends - lengths)[spans])
        teams = self._left.take(lefts).plus(right).plus(pairing.pinned)
        is_sound = (self._left_clashes[lefts] & right.masks) == 0
        is_sound &= ~self.league.limit_violations(teams.counts, self.limits).any(axis=1)
        for rule in self.league.constraints:
            is_sound &= rule.admits(partial(self._has_any, teams.masks), pairing.team)
        return teams.take(is_sound)

    def _has_any(self, masks: Masks, units: Iterable[int]) -> Bools:
        """Return which of the masks contain any of the given units."""
        return np.asarray(masks & self._mask(units) != 0)

    def _one_part(self, units: list[int]) -> tuple[PartialTeams, np.uint64]:
        """Return the given units as a single partial team, and the mask of their rivals."""
        league = self.league
        part = PartialTeams(
            np.array([self._mask(units)]),
            league.counts[units].sum(axis=0, keepdims=True).astype(np.int16),
            league.ratings[units].sum(keepdims=True),
        )
        return part, self._mask([other for unit in units for other in league.rivals[unit]])

    def _mask(self, units: Iterable[int]) -> np.uint64:
        """Return a mask in which the bit of each given unit is set."""
        return np.uint64(sum({1 << self._bit_of[unit] for unit in units}))

    def _parts_of(self, units: list[int]) -> tuple[PartialTeams, Masks]:
        """Return every subset of the units that could share a team, and each one's rivals' mask."""
        parts, clashes = self._one_part([])[0], np.zeros(1, np.uint64)
        for unit in units:
            self._budget.spend(len(clashes) * (30 + 6 * len(self.league.columns)))
            part, part_clashes = self._one_part([unit])
            fits = (parts.counts <= self.limits[1] - part.counts).all(axis=1)
            fits &= (parts.masks & part_clashes) == 0
            if len(clashes) + fits.sum() > self.most_listed:
                raise OutOfReachError
            parts = concatenate_parts([parts, parts.take(fits).plus(part)])
            clashes = np.concatenate((clashes, clashes[fits] | part_clashes))
        return parts, clashes

    def _pairing(self, team: int) -> "_Pairing":
        """Return the ways to complete `team` with a partial team from each half of the units.

        Only the limits of the counts up to the team's size are checked here.
        """
        league, keys = self.league, slice(self.league.size_column + 1)
        pinned, closed = self._one_part(np.flatnonzero(league.pins == team).tolist())
        closed |= self._mask(
            [unit for unit, choice in league.choices.items() if team not in choice]
        )
        lefts = np.flatnonzero((self._left.masks & closed) == 0)
        right = self._right.take((self._right.masks & closed) == 0)
        self._budget.spend(250 * (len(lefts) + len(right.masks)))
        left_order, left_kinds, left_sizes = _group_by_counts(self._left.take(lefts), keys)
        right_order, right_kinds, right_sizes = _group_by_counts(right, keys)
        self._budget.spend(20 * len(left_kinds) * right_kinds.size)

        sums = left_kinds[:, None] + right_kinds + pinned.counts[0, keys]
        left_matches, right_matches = np.nonzero(
            ~league.limit_violations(sums, self.limits, keys).any(axis=2)
        )
        times = left_sizes[left_matches]
        if times.sum(dtype=np.int64) > COVER.most_pairings:
            raise OutOfReachError
        left_rows = lefts[left_order][
            concatenated_ranges((np.cumsum(left_sizes) - left_sizes)[left_matches], times)
        ]
        right = right.take(right_order)
        span = 2 * int(abs(league.ratings).sum()) + 3
        return _Pairing(
            pinned,
            team,
            left_rows,
            self._left.ratings[left_rows] + pinned.ratings,
            league.divisors(np.repeat(sums[left_matches, right_matches, -1], times)),
            np.repeat(right_matches.astype(np.int64) * span, times),
            right,
            np.repeat(np.arange(len(right_kinds), dtype=np.int64) * span, right_sizes)
            + right.ratings,
            span // 2,
        )


@dataclass(frozen=True)
class _Pairing:
    """A pairing matches each left part with each kind of right part that completes one team.

    Parts of one kind have the same counts. The right parts are in order of kind and then of rating,
    so those that give a strength in some window form a span.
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
        """Return where each left part's span of fitting right parts starts, and its length.

        Left and right parts are partial teams from the two halves of the units. A right part fits
        if together they have a strength from `low` to `high`.
        """
        budget.spend(50_000 + 90 * len(self.left_rows))

        def keys(totals: NDArray[np.float64]) -> Ints:
            """Return the search keys of the right parts that would give the teams these totals."""
            needed: Ints = totals.astype(np.int64) - self.left_ratings
            return self.kind_keys + np.clip(needed, -self.largest_rating, self.largest_rating)

        least, most = np.ceil(low * self.divisors - _ROUNDING), high * self.divisors + _ROUNDING
        starts = np.searchsorted(self.right_keys, keys(least))
        ends = np.searchsorted(self.right_keys, keys(np.floor(most)), side="right")
        return starts, np.maximum(ends - starts, 0, dtype=np.int64)


def bits_in(mask: int) -> Iterator[int]:
    """Yield the position of each bit that is set in a mask."""
    return (bit for bit in range(mask.bit_length()) if mask >> bit & 1)


class _Kinds(NamedTuple):
    """Partial teams are of one kind when they have the same counts."""

    order: Ints
    """This order sorts the partial teams by kind, and then by rating."""
    counts: NDArray[np.int16]
    """Each kind has a row of counts."""
    sizes: Ints
    """Each kind has this many partial teams."""


def _group_by_counts(parts: PartialTeams, keys: slice) -> _Kinds:
    """Return partial teams grouped into kinds, by their counts in the columns `keys`."""
    order = np.lexsort((parts.ratings, *parts.counts[:, keys].T))
    counts = parts.counts[order, keys]
    firsts = np.flatnonzero(np.r_[True, (counts[1:] != counts[:-1]).any(axis=1)])
    return _Kinds(order, counts[firsts], np.diff(firsts, append=len(order)))
