"""Suggest the single trades that would do most good, or least harm."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from teamsorter_xl.core.arrays import Ints
from teamsorter_xl.solvers.league.searches.steps import WORK_PER_LOOK, Stepper

_MOST_LISTED = 5


class Suggestion(NamedTuple):
    """A suggestion holds the teams after one trade, and says whether they beat the present."""

    team_of: Ints
    is_better: bool


def best_trades(stepper: Stepper, team_of: Ints) -> Iterator[Suggestion]:
    """Yield the teams after each of the best few swaps, no two of which share a unit.

    No swap adds to the broken rules or leaves a count less even, but it may be worse in strength or
    requests.
    """
    now, most = stepper.batch(team_of), max(WORK_PER_LOOK // stepper.work, 1)
    traded = stepper.neighbours(now, len(stepper.league.names), most, only_swaps=True)
    before, after = stepper.measure(now), stepper.measure(traded)
    rows = np.flatnonzero((after.rules_and_counts <= before.rules_and_counts).all(axis=1))
    sort_keys = after.offsets[rows].sum(axis=1), after.gap[rows], *after.keys[rows].T[::-1]
    used, found = np.zeros(len(team_of), bool), 0
    for row in rows[np.lexsort(sort_keys)]:
        moved = traded.team_of[row] != team_of
        if not used[moved].any():
            used, found = used | moved, found + 1
            is_better = tuple(after.keys[row]) < tuple(before.keys[0])
            yield Suggestion(traded.team_of[row].astype(np.int64), is_better)
            if found == _MOST_LISTED:
                return
