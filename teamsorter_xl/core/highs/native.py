"""Run HiGHS on a computer, through highspy."""

from typing import Any

import numpy as np

from teamsorter_xl.core.highs.problem import Options, Outcome, Problem, ShouldStop, Status


def run_highs(problem: Problem, options: Options, should_stop: ShouldStop) -> Outcome:
    """Return the outcome of solving a problem. A search in whole numbers asks `should_stop`."""
    import highspy

    raised: list[BaseException] = []

    def ask(event: Any) -> None:
        """Interrupt the search if it should stop."""
        try:
            event.interrupt(should_stop(event.data_out.mip_node_count))
        except BaseException as error:  # HiGHS would swallow it, even if it is Ctrl+C.
            raised.append(error)
            event.interrupt()

    solver: Any = highspy.Highs()  # type: ignore[no-untyped-call]
    for name, value in options.items():
        solver.setOptionValue(name, value)
    solver.passModel(_as_model(problem))
    solver.cbMipInterrupt.subscribe(ask)
    solver.run()
    if raised:
        raise raised[0]

    statuses = {
        highspy.HighsModelStatus.kOptimal: Status.OPTIMAL,
        highspy.HighsModelStatus.kInfeasible: Status.INFEASIBLE,
        highspy.HighsModelStatus.kTimeLimit: Status.OUT_OF_TIME,
    }
    info = solver.getInfo()
    return Outcome(
        status=statuses.get(solver.getModelStatus(), Status.UNFINISHED),
        values=np.array(solver.getSolution().col_value),
        is_feasible=info.primal_solution_status == highspy.SolutionStatus.kSolutionStatusFeasible,
        cost=info.objective_function_value,
        iterations=max(info.simplex_iteration_count, 0),
    )


def _as_model(problem: Problem) -> Any:
    """Return a problem as highspy's `HighsLp`."""
    import highspy

    model, count = highspy.HighsLp(), len(problem.costs)
    model.num_col_, model.num_row_ = count, len(problem.row_lowers)
    model.col_cost_ = problem.costs
    model.col_lower_, model.col_upper_ = np.zeros(count), problem.uppers
    model.row_lower_, model.row_upper_ = problem.row_lowers, problem.row_uppers
    if problem.are_whole:
        model.integrality_ = [highspy.HighsVarType.kInteger] * count
    matrix = model.a_matrix_
    matrix.format_ = highspy.MatrixFormat.kRowwise
    # highspy reads a list several times faster than an array.
    matrix.start_ = problem.row_starts.tolist()
    matrix.index_ = problem.entry_variables.tolist()
    matrix.value_ = problem.entry_factors.tolist()
    return model
