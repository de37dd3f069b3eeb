"""One round settled exactly, where it is small enough."""

from random import Random

import numpy as np

from teamsorter_xl.core.arrays import Floats, Ints
from teamsorter_xl.core.budget import Budget
from teamsorter_xl.solvers.league.mixing.round_limits import RoundLimits
from teamsorter_xl.solvers.league.model.objective import Objective
from teamsorter_xl.solvers.league.proofs.exhaustive import every_arrangement

_WORK_A_PAIR = 3


def best_of_all(stage: RoundLimits, costs: Floats, rng: Random, budget: Budget) -> Ints:
    """Return the best teams by the gap, then wishes, then `costs` by pair, then all the rest."""
    every = every_arrangement(stage.league, stage.evenness, budget)
    every = every[rng.sample(range(len(every)), len(every))]  # ties fall to chance
    gaps, unmet, unevenness = Objective(stage.league, stage.tolerance).scores(every).T
    rows = np.flatnonzero(gaps == gaps.min())
    rows = rows[unmet[rows] == unmet[rows].min()]
    budget.spend(_WORK_A_PAIR * len(rows) * costs.size)
    every, repeats = every[rows], np.zeros(len(rows))
    for first, second in zip(*np.nonzero(np.triu(costs)), strict=True):
        repeats += costs[first, second] * (every[:, first] == every[:, second])
    return np.asarray(every[np.lexsort((unevenness[rows], repeats))[0]])
