"""Even what is left, such as each skill and the stars, by swaps that add no repeat."""

from random import Random

import numpy as np

from teamsorter_xl.core.arrays import Floats, Ints, row_dot_products
from teamsorter_xl.core.budget import Budget
from teamsorter_xl.solvers.league.mixing.params import WALK
from teamsorter_xl.solvers.league.mixing.swap_search import SwapSearch


def polish(walk: SwapSearch, features: Floats, playing: Ints, rng: Random, budget: Budget) -> None:
    """Make free swaps in a walk of one round, while they even its units' `features`."""
    at_once = max(WALK.most_swaps_weighed // len(features), 1)
    left_to_try, unseen = len(playing), list[int]()
    while left_to_try > 0:
        unseen = unseen or rng.sample(playing.tolist(), len(playing))
        movers, unseen = np.array(unseen[:at_once]), unseen[at_once:]
        (team_of,) = walk.team_of
        totals = np.zeros((team_of.max() + 1, features.shape[1]))
        np.add.at(totals, team_of, features)
        # Half the change in the sum of the teams' squared totals, multiplied out.
        rest = totals[team_of] - features
        own = (rest * features).sum(axis=1)
        change = row_dot_products(rest[movers], features) + row_dot_products(features[movers], rest)
        change -= own[movers, None] + own
        change[~walk.free_swaps(0, movers, budget)] = 0
        row, other = divmod(int(change.argmin()), len(features))
        left_to_try -= len(movers)
        if change[row, other] < 0:
            walk.swap(0, int(movers[row]), other, budget)
            left_to_try = len(playing)
