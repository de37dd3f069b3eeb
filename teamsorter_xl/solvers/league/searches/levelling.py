"""Even the team sizes by moving late sign-ups to the short teams.

The main search only narrows the gap between the largest and the smallest team. Where players who
keep their teams fix both ends, it would as soon turn 5, 4, 3, 3 into 5, 5, 3, 3 as into 5, 4, 4, 3.
"""

from contextlib import suppress

import numpy as np

from teamsorter_xl.core.arrays import Ints
from teamsorter_xl.core.budget import Budget, OutOfReachError
from teamsorter_xl.solvers.league.model.objective import Objective
from teamsorter_xl.solvers.league.rules.units import FREE
from teamsorter_xl.solvers.league.searches.steps import WORK_PER_LOOK, Batch, Stepper

_WORK_PER_STEP = 600_000


def level_sizes(objective: Objective, team_of: Ints, budget: Budget) -> Ints | None:
    """Return teams with more even counts, or None if no move or swap of free units gives any.

    Once the counts are settled, further steps win back what they can in strength and requests.
    """
    stepper, league = Stepper(objective, ()), objective.league
    now = start = stepper.batch(team_of)
    # In a large league, quick looks come first, so that there is work for a step by every unit.
    quick = min(budget.left // (2 * int((league.pins == FREE).sum())), WORK_PER_LOOK)
    with suppress(OutOfReachError):
        while True:
            looks = (_best_step(stepper, now, work, budget) for work in (quick, WORK_PER_LOOK))
            if (better := next(filter(None, looks), None)) is None:
                break
            now = better
    is_more_even = _has_more_even_counts(stepper, now, start)
    return now.team_of[0].astype(np.int64) if is_more_even else None


def _has_more_even_counts(stepper: Stepper, one: Batch, other: Batch) -> bool:
    """Return whether the teams in `one` beat those in `other` on rules and then on counts."""
    first, second = (stepper.measure(batch).rules_and_counts[0].tolist() for batch in (one, other))
    return bool(first < second)


def _best_step(stepper: Stepper, now: Batch, work: int, budget: Budget) -> Batch | None:
    """Return the best teams one move or swap away, or None if none seen beats the present.

    It looks at only as many steps as `work` allows.
    """
    steps = _candidate_steps(stepper, now, max(work // stepper.work, 1))
    budget.spend(_WORK_PER_STEP + len(steps) * stepper.work)
    keys, to_beat = stepper.measure(steps).keys, stepper.measure(now).keys[0].tolist()
    best = np.lexsort(keys.T[::-1])[:1]
    return steps[best] if len(best) and keys[best[0]].tolist() < to_beat else None


def _candidate_steps(stepper: Stepper, now: Batch, most: int) -> Batch:
    """Return the arrangements after up to about `most` moves and as many swaps of free units.

    Moves from large teams to small teams are favoured.
    """
    league, team_of = stepper.league, now.team_of[0].astype(np.int64)
    sizes, free = league.team_sums(league.sizes, team_of), np.flatnonzero(league.pins == FREE)
    side = int(most**0.5) + 1
    shortest = np.argsort(sizes, kind="stable")[: max(side, most // len(free))]
    free = free[np.argsort(-sizes[team_of[free]], kind="stable")]
    movers = free[: most // len(shortest) + 1]
    units, teams = np.repeat(movers, len(shortest)), np.tile(shortest, len(movers))
    swappers = free[:: len(free) // side + 1]
    one, other = (swappers[ends] for ends in np.triu_indices(len(swappers), 1))
    # A move is written as a swap in which one unit plays both parts.
    first, first_to = np.concatenate((units, one)), np.concatenate((teams, team_of[other]))
    second, second_to = np.concatenate((units, other)), np.concatenate((teams, team_of[one]))
    fits = stepper.is_open[first, first_to] & stepper.is_open[second, second_to]
    fits &= first_to != team_of[first]
    changes = (first[fits], first_to[fits]), (second[fits], second_to[fits])
    return stepper.apply_changes(now, np.zeros(fits.sum(), np.int64), *changes)
