"""Even the strengths of many teams at once, by sorting.

Each team hands in one unit, and the strongest of those goes back to the team that has least left.
Only units that count alike change places, so no count changes.
"""

from contextlib import suppress
from random import Random

import numpy as np

from teamsorter_xl.core.arrays import Ints
from teamsorter_xl.core.budget import Budget, OutOfReachError
from teamsorter_xl.solvers.league.instance import League
from teamsorter_xl.solvers.league.params import SEARCH

_WORK_A_DEAL, _WORK_A_UNIT = 200_000, 450


def dealt_again(league: League, start: Ints, rng: Random, budget: Budget) -> Ints:
    team_of, chance = start.copy(), np.random.Generator(np.random.PCG64(rng.getrandbits(64)))
    wanted = league.mean_rating * league.divisors(league.team_sums(league.sizes, start))
    units = np.array([unit for unit in range(len(start)) if unit not in league.choices], np.intp)
    apart = league.apart_table[:2].T
    with suppress(OutOfReachError):
        kind_of = _kinds(league)
        for _ in range(SEARCH.deals):
            budget.spend(_WORK_A_DEAL + _WORK_A_UNIT * len(start))
            shuffled = units[chance.permutation(len(units))]
            handed = shuffled[np.unique(team_of[shuffled], return_index=True)[1]]
            teams, kinds = team_of[handed], kind_of[handed]
            excess = (league.team_sums(league.ratings, team_of) - wanted)[teams]
            dealt = _deal(team_of, handed, kinds, league.ratings[handed], excess)
            while len(met := apart[dealt[apart[:, 0]] == dealt[apart[:, 1]]]):
                stays = ~np.isin(handed, met)
                handed, kinds, excess = handed[stays], kinds[stays], excess[stays]
                budget.spend(_WORK_A_UNIT * len(handed))
                dealt = _deal(team_of, handed, kinds, league.ratings[handed], excess)
            team_of = dealt
    return team_of


def _kinds(league: League) -> Ints:
    """Units that are barred from the same slots can take each other's place."""
    traits = np.hstack((league.counts, league.barred))
    return np.unique(traits, axis=0, return_inverse=True)[1].ravel()


def _deal(team_of: Ints, handed: Ints, kinds: Ints, ratings: Ints, excess: np.ndarray) -> Ints:
    dealt = team_of.copy()
    neediest_first = team_of[handed][np.lexsort((excess - ratings, kinds))]
    dealt[handed[np.lexsort((-ratings, kinds))]] = neediest_first
    return dealt
