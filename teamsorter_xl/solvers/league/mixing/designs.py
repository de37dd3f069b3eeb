"""Build rounds with few repeats by algebra, as a start for the search."""

from functools import cache
from itertools import product
from math import isqrt

import numpy as np

from teamsorter_xl.core.arrays import Ints


def from_a_finite_field(players: int, teams: int, rounds: int) -> Ints | None:
    """Return each player's team in up to `rounds` rounds, from a finite-field design.

    None is returned unless the number of teams is a prime power, and its square is at least the
    number of players.

    The players, numbered from 0, stand in columns as long as there are teams. In round `r`, the
    player at height `h` of column `c` is on team `h + r * c` of the field, so two players from
    different columns meet in just one round. One more round is cut from the columns themselves.
    """
    field = _finite_field(teams)
    if field is None or players > teams * teams:
        return None
    (sums, products), (columns, heights) = field, np.divmod(np.arange(players), teams)
    across = sums[heights, products[:rounds][:, columns]]
    down = np.arange(players) * teams // players
    return np.vstack((across, down))[:rounds]


@cache
def _finite_field(order: int) -> tuple[Ints, Ints] | None:
    """Return the addition and multiplication tables of the finite field of this order.

    None means that no field has this order. An element is a polynomial, written as the digits of a
    number.
    """
    prime = next((n for n in range(2, isqrt(order) + 1) if order % n == 0), order)
    degree = next(n for n in range(1, order + 1) if prime**n >= order)
    if order < 2 or prime**degree != order:
        return None
    places = prime ** np.arange(degree)
    digits = np.arange(order)[:, None] // places % prime
    sums = (digits[:, None] + digits) % prime @ places
    for remainder in product(range(prime), repeat=degree):  # what x to the degree is taken to be
        shifted, total = digits, np.zeros((order, order, degree), np.int64)
        for place in range(degree):
            total += digits[:, None, place, None] * shifted
            carried = shifted[:, -1:] * np.array(remainder)
            shifted = (np.pad(shifted[:, :-1], ((0, 0), (1, 0))) + carried) % prime
        products = total % prime @ places
        if products[1:, 1:].all():
            return sums, products
    raise AssertionError("every prime power has a field")
