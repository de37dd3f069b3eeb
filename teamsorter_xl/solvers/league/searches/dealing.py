"""Even the strengths of many teams at once, by sorting.

In a deal, each team hands in one unit, and the strongest of those units goes to the team that has
least strength left. Only units that no count or constraint tells apart change places.
"""

from contextlib import suppress
from random import Random

import numpy as np

from teamsorter_xl.core.arrays import Ints
from teamsorter_xl.core.budget import Budget, OutOfReachError
from teamsorter_xl.solvers.league.model.league import League
from teamsorter_xl.solvers.league.params import SEARCH

_WORK_PER_DEAL, _WORK_PER_UNIT = 200_000, 450


def deal_by_strength(league: League, start: Ints, rng: Random, budget: Budget) -> Ints:
    """Return teams evened in strength by repeatedly dealing out one unit from each team.

    The teams keep every rule that `start` keeps.
    """
    team_of, generator = start.copy(), np.random.Generator(np.random.PCG64(rng.getrandbits(64)))
    wanted = league.mean_rating * league.divisors(league.team_sums(league.sizes, start))
    units = np.array([unit for unit in range(len(start)) if unit not in league.choices], np.intp)
    traits = np.hstack([league.counts, *(rule.traits() for rule in league.constraints)])
    kind_of = np.unique(traits, axis=0, return_inverse=True)[1].ravel()
    with suppress(OutOfReachError):
        for _ in range(SEARCH.deals):
            budget.spend(_WORK_PER_DEAL + _WORK_PER_UNIT * len(start))
            shuffled = units[generator.permutation(len(units))]
            handed = shuffled[np.unique(team_of[shuffled], return_index=True)[1]]
            teams, kinds, ratings = team_of[handed], kind_of[handed], league.ratings[handed]
            left = (league.team_sums(league.ratings, team_of) - wanted)[teams] - ratings
            team_of[handed[np.lexsort((-ratings, kinds))]] = teams[np.lexsort((left, kinds))]
    return team_of
