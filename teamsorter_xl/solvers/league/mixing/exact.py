"""One round settled exactly, where it is small enough."""

from random import Random

import numpy as np

from teamsorter_xl.core.arrays import Floats, Ints
from teamsorter_xl.core.budget import Budget
from teamsorter_xl.solvers.league.mixing.stage import Stage, Window
from teamsorter_xl.solvers.league.model.objective import Objective
from teamsorter_xl.solvers.league.proofs.candidates import CandidateFinder
from teamsorter_xl.solvers.league.proofs.cover import Cover
from teamsorter_xl.solvers.league.proofs.exhaustive import every_arrangement

_WORK_A_PAIR, _WORK_A_CANDIDATE_AND_BIT = 3, 6


def best_of_all(stage: Stage, costs: Floats, rng: Random, budget: Budget) -> Ints:
    """By the gap beyond the tolerance, then requests, then `costs` by pair, then all the rest."""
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


def with_no_repeat(stage: Stage, costs: Floats, window: Window, budget: Budget) -> Ints | None:
    """Where the tolerance is tight, few swaps keep it, but there are few teams to choose from."""
    finder = CandidateFinder(stage.league, stage.evenness.limits, budget)
    candidates = finder.between(*window)
    masks, bits = candidates.teams.masks, finder.units_of_bit
    budget.spend(_WORK_A_CANDIDATE_AND_BIT * len(masks) * len(bits))
    is_new = np.ones(len(masks), bool)
    for units in bits:
        met = np.flatnonzero(costs[units].any(axis=0)).tolist()
        is_new &= ~(finder.has_any(masks, units) & finder.has_any(masks, met))
    return Cover(finder, candidates.take(is_new), budget).team_of() if is_new.any() else None
