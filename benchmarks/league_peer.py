"""League teams by CP-SAT, with the same rules in the same order as Team Sorter's."""

from collections import defaultdict
from math import inf, lcm
from time import perf_counter
from typing import Any, NamedTuple

from benchmarks.rosters import Request


class PeerTeams(NamedTuple):
    count_gaps: tuple[int, ...]
    """These are the gaps in the women, the players and the men. A gap of none counts as one."""
    average_gap: float
    proven: bool
    seconds: float


def cp_sat_league(request: Request, seconds: float) -> PeerTeams:
    """Return the measures of the best teams that CP-SAT finds in the time.

    Groups, pins, keep-aparts, captains and moves hold. Then come counts and averages. CP-SAT has
    both cores, and is spared the rest that Team Sorter evens. Building is not timed.
    """
    from ortools.sat.python import cp_model

    model, teams = cp_model.CpModel(), range(request["number_of_teams"])
    groups: defaultdict[str, list[Request]] = defaultdict(list)
    for player in request["participants"]:
        groups[player.get("group") or player["name"]].append(player)
    units = list(groups.values())
    on = [[model.new_bool_var("") for _ in teams] for _ in units]
    of_name = {p["name"]: on_team for unit, on_team in zip(units, on, strict=True) for p in unit}
    for on_team in on:
        model.add_exactly_one(on_team)
    for player in request["participants"]:
        on_team = of_name[player["name"]]
        if player.get("pin"):
            model.add(on_team[player["pin"] - 1] == 1)
        for other in player.get("keep_apart", ()):
            for team in teams:
                model.add_at_most_one(on_team[team], of_name[other][team])

    def totals(values: list[int]) -> list[Any]:
        return [
            cp_model.LinearExpr.weighted_sum([unit_on_team[t] for unit_on_team in on], values)
            for t in teams
        ]

    if "moves" in request:
        placed = (p for p in request["participants"] if p.get("current_team"))
        model.add(
            sum(1 - of_name[p["name"]][p["current_team"] - 1] for p in placed) <= request["moves"]
        )

    captains = [int(any(p.get("captain") for p in unit)) for unit in units]
    for total in totals(captains):
        model.add_linear_constraint(
            total, sum(captains) // len(teams), -(-sum(captains) // len(teams))
        )
    spent, proven = 0.0, True

    def least(gap: Any) -> float:
        nonlocal spent, proven
        solver = cp_model.CpSolver()
        solver.parameters.num_workers = 2
        solver.parameters.max_time_in_seconds = max(seconds - spent, 0.01)
        model.minimize(gap)
        start, status = perf_counter(), solver.solve(model)
        spent, proven = spent + perf_counter() - start, proven and status == cp_model.OPTIMAL
        if status not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
            return inf
        model.add(gap <= round(solver.objective_value))
        model.clear_hints()
        for choice in (choice for unit_on_team in on for choice in unit_on_team):
            model.add_hint(choice, solver.value(choice))
        return round(solver.objective_value)

    def gap_round(mean_times_teams: int, top: int) -> tuple[Any, Any]:
        low = model.new_int_var(0, mean_times_teams // len(teams), "")
        return low, model.new_int_var(-(-mean_times_teams // len(teams)), top, "")

    count_gaps, sizes = [], totals([len(unit) for unit in units])
    for genders in ("F", "FM", "M"):
        counts = [sum(p["gender"] in genders for p in unit) for unit in units]
        low, high = gap_round(sum(counts), sum(counts) + 1)
        model.add(high - low >= 1)
        for total in totals(counts):
            model.add(low <= total)
            model.add(total <= high)
        if (gap := least(high - low)) == inf:
            return PeerTeams((), inf, proven=False, seconds=spent)
        count_gaps.append(int(gap))

    # Averages are whole numbers once they are multiplied by every size that a team can have.
    players, reach = len(request["participants"]), count_gaps[1] - 1
    possible = range(max(players // len(teams) - reach, 1), -(-players // len(teams)) + reach + 1)
    scale = lcm(*possible)
    tenths = [sum(round(10 * p["rating"]) for p in unit) for unit in units]
    low = model.new_int_var(0, sum(tenths) * scale // players, "")
    high = model.new_int_var(-(-sum(tenths) * scale // players), 100 * scale, "")
    for size, total in zip(sizes, totals(tenths), strict=True):
        has_size = [model.new_bool_var("") for _ in possible]
        model.add_exactly_one(has_size)
        model.add(size == cp_model.LinearExpr.weighted_sum(has_size, list(possible)))
        for count, has_it in zip(possible, has_size, strict=True):
            model.add(low <= total * (scale // count)).only_enforce_if(has_it)
            model.add(total * (scale // count) <= high).only_enforce_if(has_it)
    return PeerTeams(tuple(count_gaps), least(high - low) / scale / 10, proven, spent)
