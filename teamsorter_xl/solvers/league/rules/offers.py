"""Describe what one team offers another team, and the trades between two offers."""

from collections.abc import Iterator
from functools import cache
from itertools import accumulate, combinations
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from teamsorter_xl.core.arrays import Bools, Floats, Ints, row_dot_products

# This is about how many times slower it is to weigh each trade alone than in a matrix product.
_SLOWER_ONE_BY_ONE = 6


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


class Trades(NamedTuple):
    """Each of these trades exchanges a choice from one offer for a choice from the other.

    The two arrays of choices are either equally long lists, or a column and a row that broadcast to
    every trade. Whatever is worked out for the trades has the same shape as they do.
    """

    one: Offer
    other: Offer
    one_choices: Ints
    other_choices: Ints

    @classmethod
    def all_between(cls, one: Offer, other: Offer) -> "Trades":
        """Return every trade, in shape (choices of `one`, choices of `other`)."""
        return cls(one, other, np.arange(len(one.choices))[:, None], np.arange(len(other.choices)))

    @classmethod
    def marked(cls, one: Offer, other: Offer, marks: Bools) -> "Trades":
        """Return a list of the trades that are marked in a table of every trade."""
        return cls(one, other, *np.divmod(marks.ravel().nonzero()[0], len(other.choices)))

    def where(self, keep: Bools) -> "Trades":
        """Return those of a list of trades for which `keep` is true."""
        return Trades(self.one, self.other, self.one_choices[keep], self.other_choices[keep])

    def sums(self, of_one: NDArray[Any], of_other: NDArray[Any]) -> NDArray[Any]:
        """Return each trade's sum of two values, given one for each choice of each offer."""
        sums: NDArray[Any] = of_one[self.one_choices] + of_other[self.other_choices]
        return sums

    def dot_products(self, of_one: Floats, of_other: Floats) -> Floats:
        """Return each trade's dot product of two rows, given one for each choice of each offer."""
        ones, others = self.one_choices, self.other_choices
        if ones.ndim > 1:
            return row_dot_products(of_one, of_other)
        if len(ones) * _SLOWER_ONE_BY_ONE > len(of_one) * len(of_other):
            return row_dot_products(of_one, of_other).take(ones * len(of_other) + others)
        rows = of_one.take(ones, axis=0), of_other.take(others, axis=0)
        products: Floats = np.einsum("ij,ij->i", *rows)
        return products


@cache
def subsets(bundles: int, most: int) -> Floats:
    """Return a row of zeros and ones for each way to choose up to `most` of the bundles."""
    chosen = [subset for size in range(most + 1) for subset in combinations(range(bundles), size)]
    rows = np.zeros((len(chosen), bundles))
    for row, subset in enumerate(chosen):
        rows[row, subset] = 1
    return rows
