"""Encode a set of players as one integer, with a bit field that counts each class."""

from collections.abc import Iterator
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from teamsorter_xl.core.arrays import Ints
from teamsorter_xl.core.budget import OutOfReachError
from teamsorter_xl.solvers.exact.instance import Pattern, SplitInstance

_CODE_BITS = 62
_CHUNK_BITS = 8
_BLOCK_PAIRS = 1 << 22


class Packing:
    """The layout of the bit fields in the codes that stand for sets of players.

    The first class takes the highest bits, and placeholders take the lowest. Sorted codes are
    therefore grouped by their anchor, which is the first class that they hold.
    """

    def __init__(self, instance: SplitInstance) -> None:
        widths = [int(count).bit_length() for count in instance.counts]
        if sum(widths) > _CODE_BITS:
            raise OutOfReachError
        self.shifts = [sum(widths) - above for above in accumulate(widths)]
        self.masks = [(1 << width) - 1 for width in widths]
        self.everyone = sum(
            int(count) << shift for count, shift in zip(instance.counts, self.shifts, strict=True)
        )
        self._field_starts = sum({1 << shift for shift in (*self.shifts, sum(widths))})
        self._chunks = [0]
        for mask, shift in zip(self.masks, self.shifts, strict=True):
            if self._chunks[-1].bit_count() >= _CHUNK_BITS:
                self._chunks.append(0)
            self._chunks[-1] |= mask << shift

    def class_count(self, codes: Ints, of_class: int) -> Ints:
        """Return how many players of one class each code holds."""
        return (codes >> self.shifts[of_class]) & self.masks[of_class]

    def pattern(self, code: int) -> Pattern:
        """Return the sorted rating classes of the real players in a coded set."""
        fields = zip(self.shifts[:-1], self.masks[:-1], strict=True)
        return tuple(
            of_class
            for of_class, (shift, mask) in enumerate(fields)
            for _ in range((code >> shift) & mask)
        )

    def runs_by_anchor(self, sorted_codes: Ints) -> list[slice]:
        """Return, for each class of real players, the slice of codes that start with that class."""
        starts = np.searchsorted(sorted_codes, [1 << shift for shift in self.shifts[:-1]]).tolist()
        return list(map(slice, starts, [len(sorted_codes), *starts]))

    def fitting_pairs(self, pools: Ints, teams: Ints) -> Iterator[tuple[Ints, Ints, int]]:
        """Yield, in blocks, every pair of a pool of free players and a team that it can field.

        Each block is (positions of pools, positions of teams, number of pools covered). A few bits
        of a pool take only a few values. For each value a bit set lists the teams that fit it, so
        one AND tests many teams.
        """
        tables = []
        for chunk in self._chunks:
            pool_values, pool_rows = np.unique(pools & chunk, return_inverse=True)
            team_values, team_columns = np.unique(teams & chunk, return_inverse=True)
            fits = self._fits(pool_values[:, None], team_values)
            tables.append((np.packbits(fits.take(team_columns, axis=1), axis=1), pool_rows))

        block = max(1, _BLOCK_PAIRS // len(teams))
        for start in range(0, len(pools), block):
            rows = (table[pool_rows[start : start + block]] for table, pool_rows in tables)
            fitting = next(rows)
            for row in rows:
                fitting &= row
            pool, team = _set_bits(fitting)
            yield pool + start, team, len(fitting)

    def _fits(self, pools: Ints, teams: Ints) -> NDArray[np.bool_]:
        """Return whether each pool has at least as many players of every class as each team."""
        # A team fits unless subtracting it makes one field borrow from the next.
        fits: NDArray[np.bool_] = ((pools - teams) ^ pools ^ teams) & self._field_starts == 0
        return fits


def _set_bits(packed: NDArray[np.uint8]) -> tuple[Ints, Ints]:
    """Return the rows and the columns of the bits that are set in a bit-packed matrix."""
    flat = packed.ravel()
    used = np.flatnonzero(flat != 0)
    bits = np.flatnonzero(np.unpackbits(flat[used]).view(np.bool_))
    positions = (used[bits >> 3] << 3) | (bits & 7)
    rows = positions // (packed.shape[1] * 8)
    return rows, positions - rows * (packed.shape[1] * 8)
