"""What "fairest" means, for one split and for many at once."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from teamsorter_xl.core.arrays import Ints

_UNLIMITED = 1 << 62


class SplitScore(NamedTuple):
    """Smaller is fairer. No part falls when a spread rises, so bounds on the spreads bound it."""

    largest_spread: int
    spread_of_averages: int
    """Or of the only rating."""
    sum_of_spreads: int
    spreads: tuple[int, ...]

    @classmethod
    def of(cls, spreads: Ints) -> "SplitScore":
        own = tuple(spreads.tolist())
        return cls(max(own), own[-1], sum(own), own)

    @classmethod
    def all_up_to(cls, largest_spread: int) -> "SplitScore":
        """As a limit, it admits every split whose spreads are all at most this."""
        return cls(largest_spread, _UNLIMITED, _UNLIMITED, ())

    def just_below(self) -> "SplitScore":
        """As a limit, it admits only what is strictly fairer."""
        return self._replace(spreads=(*self.spreads[:-1], self.spreads[-1] - 1))


def _score_parts(spreads: Ints) -> Iterator[Ints]:
    """Of many splits at once, from shape (measures, splits)."""
    yield spreads.max(axis=0)
    yield spreads[-1]
    yield spreads.sum(axis=0)
    yield from spreads


def within(spreads: Ints, limit: SplitScore) -> NDArray[np.bool_]:
    """Which columns of `spreads` have a score of at most `limit`."""
    *leading, own = limit
    fairer = np.zeros(spreads.shape[1], dtype=np.bool_)
    tied = ~fairer
    for part, bound in zip(_score_parts(spreads), (*leading, *own), strict=False):
        fairer |= tied & (part < bound)
        tied &= part == bound
    return fairer | tied


def fairest(spreads: Ints) -> Ints:
    """The columns of `spreads` that share the smallest score."""
    tied = np.arange(spreads.shape[1])
    for part in _score_parts(spreads):
        tied = tied[part[tied] == part[tied].min()]
    return tied
