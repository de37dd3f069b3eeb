"""Define the array types, and two NumPy helpers that the solvers share.

In a browser NumPy's default integer has 32 bits, and wraps round in silence. That is the type of
indexes, of `arange`, of an array made from a list, and of sums of these. So whatever can pass two
billion, such as ratings, prices and counts of combinations, is given the type `np.int64`.
"""

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Bools = NDArray[np.bool_]

# Above this many multiplications OpenBLAS starts threads, which at our sizes is three times slower.
_ONE_THREAD = 1 << 18


def row_dot_products(left: Floats, right: Floats) -> Floats:
    """Return the dot product of each row of `left` with each row of `right`.

    The shape is (rows of `left`, rows of `right`). The work is done in blocks that are small enough
    to stay on one thread.
    """
    # A browser's NumPy has no BLAS, and is four times slower unless each row lies in one piece.
    left, columns = np.ascontiguousarray(left), np.ascontiguousarray(right).T
    products = np.empty((len(left), len(right)))
    step = max(_ONE_THREAD // max(right.size, 1), 1)
    for start in range(0, len(left), step):
        np.matmul(left[start : start + step], columns, out=products[start : start + step])
    return products


def concatenated_ranges(starts: Ints, lengths: Ints) -> Ints:
    """Return `range(start, start + length)` for each start and length, joined in one array."""
    repeats = lengths.astype(np.intp)
    offsets: Ints = np.repeat(starts - np.cumsum(lengths) + lengths, repeats)
    return offsets + np.arange(len(offsets))
