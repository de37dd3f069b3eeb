"""Run HiGHS in a browser, through the npm package `highs`.

The app loads that package, and registers it with Pyodide as `highs_js.highs`. No JavaScript object
is kept between calls, since Python's memory could then not be saved as a snapshot.
"""

from typing import Any

import numpy as np

from teamsorter_xl.core.highs.problem import Options, Outcome, Problem, ShouldStop, Status


def run_highs(problem: Problem, options: Options, should_stop: ShouldStop) -> Outcome:
    """Return the outcome of solving a problem. A search in whole numbers asks `should_stop`."""
    from highs_js import highs
    from pyodide.ffi import create_proxy, to_js

    def ask(event: Any) -> None:
        """Interrupt the search if it should stop."""
        if should_stop(int(event.data.mip_node_count)):
            event.interrupt()

    codes = highs.constants
    statuses = {
        codes.modelStatus.optimal: Status.OPTIMAL,
        codes.modelStatus.infeasible: Status.INFEASIBLE,
        codes.modelStatus.timeLimit: Status.OUT_OF_TIME,
    }
    solver, callback = highs.createModel(), create_proxy(ask)
    try:
        solver.options.set(to_js(dict(options)))
        solver.passModel(to_js(_as_model(problem)))
        solver.run(to_js({str(codes.callbackType.mipInterrupt): callback}))
        code = solver.getModelStatus()
        if code in (codes.modelStatus.notSet, codes.modelStatus.empty):  # There is nothing to read.
            return Outcome(Status.UNFINISHED, np.zeros(len(problem.costs)), False, 0.0, 0)
        return Outcome(
            status=statuses.get(code, Status.UNFINISHED),
            values=np.array(solver.getSolution().colValue.to_memoryview()),
            is_feasible=solver.info.get("primal_solution_status") == codes.solutionStatus.feasible,
            cost=float(solver.getObjectiveValue()),
            iterations=max(solver.info.get("simplex_iteration_count"), 0),
        )
    finally:
        # The garbage collectors of Python and JavaScript free neither of these.
        solver.dispose()
        callback.destroy()


def _as_model(problem: Problem) -> dict[str, object]:
    """Return a problem with the fields of the package's `ModelData`."""
    count = len(problem.costs)
    shape = {"numCols": count, "numRows": len(problem.row_lowers)}
    model = {
        **shape,
        "colCost": problem.costs,
        "colLower": np.zeros(count),
        "colUpper": problem.uppers,
        "rowLower": problem.row_lowers,
        "rowUpper": problem.row_uppers,
        "matrix": {
            **shape,
            "format": "csr",
            "starts": problem.row_starts,
            "indices": problem.entry_variables,
            "values": problem.entry_factors,
        },
    }
    return model | {"integrality": np.ones(count, np.int32)} if problem.are_whole else model
