"""What one team offers another in a trade."""

from collections.abc import Iterator
from functools import cache
from itertools import accumulate, combinations
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from teamsorter_xl.core.arrays import Floats


class Offer(NamedTuple):
    """A few bundles of a team's units, and each choice among them that it could give away."""

    team: int
    bundles: list[list[int]]
    units: list[int]
    """The bundles' units, one bundle after another."""
    choices: Floats
    """Shape (choices, bundles), with 1 for a bundle that goes. The first choice gives nothing."""

    def by_bundle(self, values: NDArray[Any]) -> NDArray[Any]:
        """Return the sum for each bundle, of values that have a row for each unit of the league."""
        rows = values.take(self.units, axis=0)
        if len(self.units) == len(self.bundles):
            return rows
        return np.add.reduceat(rows, [0, *accumulate(map(len, self.bundles[:-1]))])

    def sums(self, values: Floats) -> Floats:
        """Return the sum that each choice gives away, of values with a row for each unit."""
        sums: Floats = self.choices @ self.by_bundle(values)
        return sums

    def units_in(self, choice: int) -> Iterator[int]:
        for bundle, goes in zip(self.bundles, self.choices[choice].tolist(), strict=True):
            yield from bundle if goes else ()


@cache
def subsets(bundles: int, most: int) -> Floats:
    """Return a row of zeros and ones for each way to choose up to `most` of the bundles."""
    chosen = [some for size in range(most + 1) for some in combinations(range(bundles), size)]
    rows = np.zeros((len(chosen), bundles))
    for row, some in enumerate(chosen):
        rows[row, some] = 1
    return rows
