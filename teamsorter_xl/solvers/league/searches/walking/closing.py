"""Narrow the gap in strength among teams that have all their required company."""

from random import Random

from teamsorter_xl.core.arrays import Ints
from teamsorter_xl.core.budget import Budget
from teamsorter_xl.solvers.league.model.league import League
from teamsorter_xl.solvers.league.model.objective import (
    Window,
    narrowest_averages,
    wider_windows,
)
from teamsorter_xl.solvers.league.params import WALK
from teamsorter_xl.solvers.league.searches.walking.neighbourhood import Neighbourhood
from teamsorter_xl.solvers.league.searches.walking.walk import Walk

_WIDER_GAPS = (0, 1, 2, 4, 8, 16, 32)


def narrow_by_walks(
    league: League, start: Ints, limits: Ints, enough: float, rng: Random, budget: Budget
) -> Ints:
    """Return teams within the limits and the rules that walks have brought closer in strength.

    A gap of `enough` is tried first, and then ever wider gaps.
    """
    narrowest = narrowest_averages(league, limits)
    step = max(enough, league.teams / len(league.names))
    for gap in (enough + step * wider for wider in _WIDER_GAPS):
        if league.strength_gap(start) <= gap:
            break
        for window in wider_windows(narrowest, gap):
            if (found := _walk_into(league, start, limits, window, rng, budget)) is not None:
                return found
    return start


def _walk_into(
    league: League, start: Ints, limits: Ints, window: Window, rng: Random, budget: Budget
) -> Ints | None:
    """Return the first teams of a walk that keep the rules, limits and window, or else None."""
    whole = Neighbourhood(league, start, range(league.teams), ties_needs=False)
    walk = Walk(whole, limits, window, WALK.for_needs)
    walk.tolerated_needs = len(whole.needed_company)
    steps = WALK.patience_for_needs * len(league.required_company) * league.teams
    # `islice` counts in 32 bits in a browser, which a long time limit would overflow.
    for _ in zip(range(int(steps * budget.effort)), walk.take_steps(rng, budget), strict=False):
        if walk.is_within_limits and league.is_within(limits, walk.team_of):
            return walk.team_of
    return None
