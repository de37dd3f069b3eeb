"""Define which split is fairest, for one split and for arrays of many splits."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from teamsorter_xl.core.arrays import Ints

_UNLIMITED = 1 << 62


class SplitScore(NamedTuple):
    """A split score ranks splits by their spreads, and smaller is fairer.

    A spread is the highest team total minus the lowest, in one measure. No part of the score falls
    when a spread rises, so bounds on the spreads also bound the score.
    """

    largest_spread: int
    spread_of_averages: int
    """With a single criterion, this is the spread of that rating."""
    sum_of_spreads: int
    spreads: tuple[int, ...]

    @classmethod
    def of(cls, spreads: Ints) -> "SplitScore":
        """Return the score of a split that has these spreads, one for each measure."""
        values = tuple(spreads.tolist())
        return cls(max(values), values[-1], sum(values), values)

    @classmethod
    def limit_on_spreads(cls, largest_spread: int) -> "SplitScore":
        """Return a limit that admits every split whose spreads are all at most `largest_spread`."""
        return cls(largest_spread, _UNLIMITED, _UNLIMITED, ())

    def strict_limit(self) -> "SplitScore":
        """Return a limit that admits only the splits that are strictly fairer than this score."""
        return self._replace(spreads=(*self.spreads[:-1], self.spreads[-1] - 1))


def _score_parts(spreads: Ints) -> Iterator[Ints]:
    """Yield each part of the score, most important first, for many splits at once.

    `spreads` has shape (measures, splits), and each part has one value for each split.
    """
    yield spreads.max(axis=0)
    yield spreads[-1]
    yield spreads.sum(axis=0)
    yield from spreads


def within_limit(spreads: Ints, limit: SplitScore) -> NDArray[np.bool_]:
    """Return a mask of the splits (columns of `spreads`) whose score is at most `limit`."""
    *leading, spread_limits = limit
    fairer = np.zeros(spreads.shape[1], dtype=np.bool_)
    tied = ~fairer
    for part, bound in zip(_score_parts(spreads), (*leading, *spread_limits), strict=False):
        fairer |= tied & (part < bound)
        tied &= part == bound
    return fairer | tied


def fairest_columns(spreads: Ints) -> Ints:
    """Return the positions of the splits (columns of `spreads`) that share the best score."""
    tied = np.arange(spreads.shape[1])
    for part in _score_parts(spreads):
        tied = tied[part[tied] == part[tied].min()]
    return tied
