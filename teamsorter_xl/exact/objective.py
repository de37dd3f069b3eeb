"""What "fairest" means, for one split and for many at once."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from teamsorter_xl.arrays import Ints

Key = tuple[int, ...]
"""Smaller is fairer. As a limit a key may be cut short: `(5,)` admits any largest spread to 5.

No part of a key falls when a spread rises, so lower bounds on the spreads bound the key.
"""


def _key_parts(spreads: Ints) -> Iterator[Ints]:
    yield spreads.max(axis=0)
    yield spreads[-1]  # the spread of averages, or of the only rating
    yield spreads.sum(axis=0)
    yield from spreads


def key_of(spreads: Ints) -> Key:
    return tuple(int(part) for part in _key_parts(spreads))


def just_below(key: Key) -> Key:
    """The limit that admits only what is strictly fairer than `key`."""
    return (*key[:-1], key[-1] - 1)


def within(spreads: Ints, limit: Key) -> NDArray[np.bool_]:
    """Which columns of `spreads` have a key of at most `limit`."""
    fairer = np.zeros(spreads.shape[1], dtype=np.bool_)
    tied = ~fairer
    for part, bound in zip(_key_parts(spreads), limit, strict=False):
        fairer |= tied & (part < bound)
        tied &= part == bound
    return fairer | tied


def fairest(spreads: Ints) -> Ints:
    """The columns of `spreads` that share the smallest key."""
    tied = np.arange(spreads.shape[1])
    for part in _key_parts(spreads):
        tied = tied[part[tied] == part[tied].min()]
    return tied
