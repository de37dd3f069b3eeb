"""Describe a problem for HiGHS, and its outcome, in a form that suits every build."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import Enum, auto

import numpy as np
from numpy.typing import NDArray

from teamsorter_xl.core.arrays import Floats

Options = Mapping[str, bool | int | float | str]
"""Options map the names of HiGHS's options to their values."""
ShouldStop = Callable[[int], bool]
"""This is told how many nodes have been searched so far, and returns True to end the search."""


@dataclass(frozen=True)
class Problem:
    """A problem is to minimise a linear cost, with variables from zero up and bounded rows."""

    costs: Floats
    uppers: Floats
    are_whole: bool
    """This is true if the variables must be whole numbers."""
    row_lowers: Floats
    row_uppers: Floats
    row_starts: NDArray[np.int32]
    """The entries of row `r` are those from `row_starts[r]` up to `row_starts[r + 1]`."""
    entry_variables: NDArray[np.int32]
    entry_factors: Floats


class Status(Enum):
    """A status says why HiGHS stopped."""

    OPTIMAL = auto()
    INFEASIBLE = auto()
    OUT_OF_TIME = auto()
    UNFINISHED = auto()


@dataclass(frozen=True)
class Outcome:
    """An outcome holds what one run of HiGHS found, and how much work it did."""

    status: Status
    values: Floats
    is_feasible: bool
    """This is true if the values keep to every constraint."""
    cost: float
    iterations: int
