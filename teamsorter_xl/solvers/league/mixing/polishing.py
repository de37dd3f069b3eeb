"""Even the lesser aims, such as each skill and the stars, by swaps that cost nothing in repeats."""

from random import Random

import numpy as np

from teamsorter_xl.core.arrays import Floats, Ints, row_dot_products
from teamsorter_xl.core.budget import Budget
from teamsorter_xl.solvers.league.mixing.params import SWAP_SEARCH
from teamsorter_xl.solvers.league.mixing.swap_search import SwapSearch


def polish(
    swap_search: SwapSearch, features: Floats, playing: Ints, rng: Random, budget: Budget
) -> None:
    """Even the teams' totals of `features` by swaps that add no repeat cost and break no limit.

    The swaps are made in `swap_search`, which must hold a single round.
    """
    at_once = max(SWAP_SEARCH.most_swaps_weighed // len(features), 1)
    left_to_try, untried = len(playing), list[int]()
    while left_to_try > 0:
        untried = untried or rng.sample(playing.tolist(), len(playing))
        movers, untried = np.array(untried[:at_once]), untried[at_once:]
        (team_of,) = swap_search.team_of
        totals = np.zeros((team_of.max() + 1, features.shape[1]))
        np.add.at(totals, team_of, features)
        # Half the change in the sum of the teams' squared totals, multiplied out.
        rest = totals[team_of] - features
        with_teammates = (rest * features).sum(axis=1)
        change = row_dot_products(rest[movers], features) + row_dot_products(features[movers], rest)
        change -= with_teammates[movers, None] + with_teammates
        change[~swap_search.free_swaps(0, movers, budget)] = 0
        row, other = divmod(int(change.argmin()), len(features))
        left_to_try -= len(movers)
        if change[row, other] < 0:
            swap_search.swap(0, int(movers[row]), other, budget)
            left_to_try = len(playing)
