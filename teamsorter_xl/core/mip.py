"""Solve integer and linear programmes with HiGHS, and charge the work to a budget.

Builds of HiGHS differ in which of several best solutions they find, and in the steps they take. So
that a seed gives one result everywhere, ties are broken where that is cheap, a linear programme is
charged by its size, and a search is charged in round figures.
"""

import sys
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from teamsorter_xl.core.arrays import Floats
from teamsorter_xl.core.budget import Budget
from teamsorter_xl.core.highs.problem import Options, Outcome, Problem, ShouldStop, Status

if sys.platform == "emscripten":
    from teamsorter_xl.core.highs.browser import run_highs
else:
    from teamsorter_xl.core.highs.native import run_highs

Terms = Mapping[int, float]
"""A linear expression maps the index of each variable to its coefficient."""
INFINITY = float("inf")

_WORK_A_CALL, _WORK_AN_ENTRY, _WORK_AN_ITERATION = 2_000_000, 3_000, 40_000
_WORK_A_RELAXATION, _WORK_A_RELAXED_ENTRY = 400_000, 250
# The first two are charged for each entry of the matrix.
_WORK_AN_ASKING, _WORK_A_NODE, _LEAST_SIZE = 1_200, 250, 1_000
_WORK_A_PIVOT, _WORK_A_PIVOT_AND_ENTRY, _PIVOTS_A_ROW = 3_000, 3, 1.5


@dataclass(frozen=True)
class Solution:
    """A solution holds what HiGHS found for a model, and whether that is proven."""

    values: NDArray[np.int64] | None
    """This has each variable's value, or is None if no feasible values were found."""
    proven: bool
    """This is true if the values are optimal or, where there are none, if none exist."""


class Model:
    """A model is an integer programme, with whole-number variables and linear constraints."""

    def __init__(self) -> None:
        self._upper: list[float] = []
        self._rows: list[tuple[Terms, float, float]] = []

    def add_variables(self, uppers: Iterable[float]) -> range:
        """Add a variable from zero to each upper bound, and return the new variables' indexes."""
        first = len(self._upper)
        self._upper += uppers
        return range(first, len(self._upper))

    def require(self, terms: Terms, least: float = -INFINITY, most: float = INFINITY) -> None:
        """Add the constraint that a weighted sum of variables is from `least` to `most`."""
        self._rows.append((terms, least, most))

    def minimise(self, cost: Terms, budget: Budget, nodes: int) -> Solution:
        """Return the cheapest solution that is found within `nodes` branch-and-bound nodes.

        A limit on nodes stops the search at the same point on any machine.
        """
        problem = self._set_up(cost, budget)
        options = {"mip_max_nodes": nodes, "time_limit": budget.seconds_left}
        outcome = _solve(problem, options, lambda _: budget.is_cut_short())
        budget.charge(_in_round_figures(_WORK_AN_ITERATION * outcome.iterations))
        return _as_solution(outcome, budget)

    def minimise_within_budget(self, cost: Terms, budget: Budget) -> Solution:
        """Return the cheapest solution that is found before the budget's work runs out.

        This is for models whose first node alone may take too long. HiGHS asks whether to stop at
        the same points on any machine, and the budget is charged at each. Strong branching and the
        nested searches do not ask, so they are turned off.
        """
        problem, charged = self._set_up(cost, budget), 0
        size, allowed = _LEAST_SIZE + len(problem.entry_factors), budget.left

        def charge_and_check(nodes: int) -> bool:
            """Charge for HiGHS's work since it last asked, and return whether it must stop."""
            nonlocal charged
            budget.charge(size * (_WORK_AN_ASKING + _WORK_A_NODE * (nodes - charged)))
            charged = nodes
            return budget.left < 0 or budget.is_cut_short()

        nested = (f"mip_heuristic_run_{name}" for name in ("rens", "rins", "root_reduced_cost"))
        options = {
            "time_limit": budget.seconds_to_deadline,
            "mip_pscost_minreliable": 0,
            **dict.fromkeys(nested, False),
        }
        outcome = _solve(problem, options, charge_and_check)
        work = allowed - budget.left
        due = allowed + 1 if work > allowed else min(_in_round_figures(work), allowed)
        budget.charge(due - work)
        return _as_solution(outcome, budget)

    def least_in_fractions(self, cost: Terms, budget: Budget) -> float:
        """Return the least cost if the variables may be fractions, which no solution can beat.

        The model must have a solution.
        """
        outcome = _solve(replace(self._set_up(cost, budget), are_whole=False), {})
        budget.charge(_WORK_AN_ITERATION * len(self._rows))
        return outcome.cost

    def _set_up(self, cost: Terms, budget: Budget) -> Problem:
        """Return this model and a cost as a problem for HiGHS, and charge for the set-up."""
        rows = [terms for terms, _, _ in self._rows]
        budget.spend(_WORK_A_CALL + _WORK_AN_ENTRY * sum(map(len, rows)))
        return Problem(
            costs=np.array([cost.get(v, 0) for v in range(len(self._upper))], np.float64),
            uppers=np.array(self._upper, np.float64),
            are_whole=True,
            row_lowers=np.array([least for _, least, _ in self._rows], np.float64),
            row_uppers=np.array([most for _, _, most in self._rows], np.float64),
            row_starts=np.cumsum([0, *map(len, rows)], dtype=np.int32),
            entry_variables=np.array([variable for row in rows for variable in row], np.int32),
            entry_factors=np.array([factor for row in rows for factor in row.values()], np.float64),
        )


def with_ties_broken(cost: Terms, variables: Sequence[int], most: float) -> Terms:
    """Return a cost with less than `most` added for each variable, so that one solution is best.

    `most` should be so small that the additions do not outweigh the cost itself.
    """
    extras = zip(variables, (most * _arbitrary_costs(len(variables))).tolist(), strict=True)
    return {**cost, **{variable: cost.get(variable, 0) + extra for variable, extra in extras}}


def _arbitrary_costs(count: int) -> Floats:
    """Return costs from 0 to 1 that are always the same, and whose sums hardly ever tie."""
    return np.random.Generator(np.random.PCG64(0)).random(count)


def solve_in_fractions(
    columns: NDArray[np.integer], needed: Floats, budget: Budget
) -> Floats | None:
    """Return an amount of each row of `columns`, such that the rows add up to `needed`.

    This is a linear programme: the amounts may be fractions, but not negative. None means that no
    such amounts exist.
    """
    constraints, variables = np.nonzero(columns.T)
    budget.spend(_WORK_A_RELAXATION + _WORK_A_RELAXED_ENTRY * len(variables))
    problem = Problem(
        costs=_arbitrary_costs(len(columns)),
        uppers=np.full(len(columns), INFINITY),
        are_whole=False,
        row_lowers=needed,
        row_uppers=needed,
        row_starts=np.searchsorted(constraints, np.arange(len(needed) + 1)).astype(np.int32),
        entry_variables=variables.astype(np.int32),
        entry_factors=columns[variables, constraints].astype(np.float64),
    )
    outcome = _solve(problem, {"presolve": "off"})
    pivots = _PIVOTS_A_ROW * len(needed)
    budget.charge(pivots * (_WORK_A_PIVOT + _WORK_A_PIVOT_AND_ENTRY * len(variables)))
    return None if outcome.status is Status.INFEASIBLE else outcome.values


def _in_round_figures(work: int) -> int:
    """Return the power of 4 that is within a factor of 2 of some work, or of a call's if more."""
    return 1 << max(work, _WORK_A_CALL).bit_length() // 2 * 2


def _solve(
    problem: Problem, options: Options, should_stop: ShouldStop = lambda _: False
) -> Outcome:
    """Return the outcome of a silent run of HiGHS, which settles for nothing but the optimum."""
    return run_highs(problem, {"output_flag": False, "mip_rel_gap": 0.0, **options}, should_stop)


def _as_solution(outcome: Outcome, budget: Budget) -> Solution:
    """Return the solution that a search in whole numbers found, and note any timeout."""
    budget.timed_out |= outcome.status is Status.OUT_OF_TIME
    if not outcome.is_feasible:
        return Solution(None, outcome.status is Status.INFEASIBLE)
    return Solution(np.rint(outcome.values).astype(np.int64), outcome.status is Status.OPTIMAL)
