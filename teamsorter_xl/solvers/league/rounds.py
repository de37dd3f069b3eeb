"""Plan one division's rounds: first their benches and limits, and then their teams."""

from collections.abc import Iterator, Sequence
from copy import copy
from random import Random
from typing import NamedTuple

import numpy as np

from teamsorter_xl.core.budget import Budget
from teamsorter_xl.core.errors import InputError
from teamsorter_xl.core.limits import MAX_MIXED_PLAYERS
from teamsorter_xl.solvers.league.division_solver import DivisionSolution, DivisionSolver
from teamsorter_xl.solvers.league.mixing.params import PLAN
from teamsorter_xl.solvers.league.mixing.plan import MixedRounds, mix_rounds
from teamsorter_xl.solvers.league.mixing.round_limits import RoundLimits
from teamsorter_xl.solvers.league.result import Repeat, Repeats
from teamsorter_xl.solvers.league.search import BestArrangements

_MOST_PAIRS_LISTED = 100


class SolvedRound(NamedTuple):
    """A solved round holds a round's teams, and the solver that knows its bench."""

    solver: DivisionSolver
    solution: DivisionSolution


def rounds_of(first: DivisionSolver, count: int, rng: Random, budget: Budget) -> list[SolvedRound]:
    """Return `count` rounds with few repeated teammates, for one division.

    `first` is the solver of the first round, and must already have drawn its bench.
    """
    names = [player.name.strip() for player in first.division.players]
    if len(names) > MAX_MIXED_PLAYERS:
        raise InputError(
            f"There are {len(names):,} players. Rounds and past teams work for up to "
            f"{MAX_MIXED_PLAYERS:,} in a division."
        )
    with budget.use_share(PLAN.first_teams_share):
        solvers, limits_by_round = zip(*_choose_benches(first, count, rng, budget), strict=True)
    found = mix_rounds(first.past, limits_by_round, rng, budget)
    repeats = _report_repeats(found, names, len(first.past.rounds))
    best = (
        BestArrangements([team_of], found.all_tried, found.all_tried) for team_of in found.rounds
    )
    return [
        SolvedRound(
            solver,
            DivisionSolution(
                arrangements, round_limits.evenness.proven or found.all_tried, repeats
            ),
        )
        for solver, round_limits, arrangements in zip(solvers, limits_by_round, best, strict=True)
    ]


def _choose_benches(
    first: DivisionSolver, count: int, rng: Random, budget: Budget
) -> list[tuple[DivisionSolver, RoundLimits]]:
    """Return each round's solver and limits, with the benches that allow the closest teams.

    Several whole orders of turns on the bench are tried. A single round's bench is never drawn
    again for its gap, as that would make some ratings likelier to sit out.
    """

    def excess(rounds: list[tuple[DivisionSolver, RoundLimits]]) -> list[float]:
        """Return how far each round's gap exceeds the tolerance, largest first."""
        return sorted(
            (round(limits.widest_gap - limits.tolerance, 6) for _, limits in rounds), reverse=True
        )

    before, best = budget.left, list(_prepare_rounds(first, count, rng, budget))
    work = before - budget.left
    for _ in range(PLAN.orders_of_turns if count > 1 and first.division.bench else 0):
        if not any(excess(best)) or budget.left < 2 * work:
            break
        other = copy(first)
        other.draw_bench(rng, budget)
        best = min(best, list(_prepare_rounds(other, count, rng, budget)), key=excess)
    return best


def _prepare_rounds(
    solver: DivisionSolver, count: int, rng: Random, budget: Budget
) -> Iterator[tuple[DivisionSolver, RoundLimits]]:
    """Yield each round's solver and limits, drawing a new bench for each later round."""
    if not solver.division.bench:
        yield from [(solver, solver.round_limits(rng, budget))] * count
        return
    for number in range(count):
        with budget.use_share(1 / (count - number)):
            if number:
                solver = solver.next_round(number)
                solver.draw_bench(rng, budget)
            round_limits = solver.round_limits(rng, budget)
        yield solver, round_limits


def _report_repeats(found: MixedRounds, names: Sequence[str], past_rounds: int) -> Repeats:
    """Return the figures on repeated teammates for the result, with the commonest pairs."""
    first, second = np.nonzero(np.triu(found.repeats))
    times = found.repeats[first, second]
    listed = np.argsort(-times, kind="stable")[:_MOST_PAIRS_LISTED]
    return Repeats(
        past_rounds=past_rounds,
        repeated_pairs=int(times.sum()),
        distinct_pairs=len(times),
        exempt_pairs=found.exempt_pairs,
        lower_bound=found.fewest_repeats,
        all_tried=found.all_tried,
        pairs=[Repeat(names=(names[first[n]], names[second[n]]), times=times[n]) for n in listed],
    )
