"""The single trades that would do most good, or least harm."""

from collections.abc import Iterator

import numpy as np

from teamsorter_xl.core.arrays import Ints
from teamsorter_xl.solvers.league.params import MENDING
from teamsorter_xl.solvers.league.steps import Stepper


def best_trades(stepper: Stepper, team_of: Ints) -> Iterator[tuple[Ints, bool]]:
    """The teams after each, and whether they are better. No unit is in two of them.

    Each keeps every rule, and leaves no count less even.
    """
    now, most = stepper.batch(team_of), max(MENDING.work_for_trades // stepper.work, 1)
    traded = stepper.neighbours(now, len(stepper.league.names), most, only_swaps=True)
    before, after = stepper.measure(now), stepper.measure(traded)
    rows = np.flatnonzero((after.rules_and_counts <= before.rules_and_counts).all(axis=1))
    last_first = after.offsets[rows].sum(axis=1), after.gap[rows], *after.keys[rows].T[::-1]
    order = np.lexsort(last_first)
    used, found = np.zeros(len(team_of), bool), 0
    for row in rows[order]:
        own = traded.team_of[row].astype(np.int64)
        if (
            found < MENDING.trades_listed
            and not used[own != team_of].any()
            and stepper.league.keeps_the_rules(own)
        ):
            used, found = used | (own != team_of), found + 1
            yield own, tuple(after.keys[row]) < tuple(before.keys[0])
