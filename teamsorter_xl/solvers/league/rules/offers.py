"""Describe what one team offers another team in a trade."""

from collections.abc import Iterator
from functools import cache
from itertools import accumulate, combinations
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from teamsorter_xl.core.arrays import Floats


class Offer(NamedTuple):
    """An offer holds a few bundles of a team's units, and each choice of them to give away.

    A bundle is one or more units that move together in the trade.
    """

    team: int
    bundles: list[list[int]]
    units: list[int]
    """This lists the bundles' units, one bundle after another."""
    choices: Floats
    """The shape is (choices, bundles), with 1 for a bundle that goes. Choice 0 gives nothing."""

    def bundle_sums(self, values: NDArray[Any]) -> NDArray[Any]:
        """Return each bundle's sum of `values`, which has a row for each unit of the league."""
        rows = values.take(self.units, axis=0)
        if len(self.units) == len(self.bundles):
            return rows
        return np.add.reduceat(rows, [0, *accumulate(map(len, self.bundles[:-1]))])

    def sums(self, values: Floats) -> Floats:
        """Return the sum of `values` that each choice gives away, given a row for each unit."""
        sums: Floats = self.choices @ self.bundle_sums(values)
        return sums

    def units_in(self, choice: int) -> Iterator[int]:
        """Yield the units that the choice with this index gives away."""
        for bundle, goes in zip(self.bundles, self.choices[choice].tolist(), strict=True):
            yield from bundle if goes else ()


@cache
def subsets(bundles: int, most: int) -> Floats:
    """Return a row of zeros and ones for each way to choose up to `most` of the bundles."""
    chosen = [subset for size in range(most + 1) for subset in combinations(range(bundles), size)]
    rows = np.zeros((len(chosen), bundles))
    for row, subset in enumerate(chosen):
        rows[row, subset] = 1
    return rows
