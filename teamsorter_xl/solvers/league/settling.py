"""First teams that keep the rules, then counts that are as even as the rules allow."""

from collections.abc import Sequence
from contextlib import suppress
from random import Random

from teamsorter_xl.core.arrays import Ints
from teamsorter_xl.core.budget import Budget, OutOfReachError
from teamsorter_xl.core.errors import InputError
from teamsorter_xl.solvers.league.conflicts import refuse_conflicts
from teamsorter_xl.solvers.league.evenness import Evenness, most_even
from teamsorter_xl.solvers.league.instance import League
from teamsorter_xl.solvers.league.params import HELD_BACK, TABU
from teamsorter_xl.solvers.league.repair import meet_limits
from teamsorter_xl.solvers.league.tabu import is_tangled, untangled


def settle_counts(
    league: League, start: Ints, names: Sequence[str], rng: Random, budget: Budget
) -> Evenness:
    """Trades are tried first, then single moves, and then the integer programme."""
    limits, tangled = league.closest_limits, is_tangled(league)
    held = HELD_BACK.first_trades_if_tangled if tangled else HELD_BACK.first_trades
    with budget.holding_back(held):
        team_of = meet_limits(league, start, limits, rng, budget)
    known = _measured(league, team_of)
    if tangled and not league.is_within(limits, team_of):
        with budget.using(TABU.share):
            walked = _measured(league, untangled(league, team_of, limits, rng, budget))
        known = min(filter(None, (known, walked)), key=lambda each: each.gaps, default=None)
    if known and known.gaps == league.closest_gaps:
        return known
    if not known:
        with suppress(OutOfReachError), budget.holding_back(HELD_BACK.finding_a_conflict):
            refuse_conflicts(league, names, budget)
    held = HELD_BACK.evening_counts if known else HELD_BACK.evening_counts_with_no_teams
    with budget.holding_back(held):
        evenness = most_even(league, known, rng, budget)
    if evenness is None:
        raise InputError(
            "No teams were found that keep every rule and leave no team empty. "
            "Remove some pins, keep-aparts or other rules, or allow more time."
        )
    return evenness


def _measured(league: League, team_of: Ints) -> Evenness | None:
    return Evenness.of(league, team_of, proven=True) if league.keeps_the_rules(team_of) else None
