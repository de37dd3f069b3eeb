"""Other ways to split a roster. Each gives its largest spread, and whether it proved it least."""

from math import inf
from time import perf_counter
from typing import NamedTuple

import numpy as np

from benchmarks.rosters import Request
from teamsorter_xl.core.arithmetic import rounded_median, with_average
from teamsorter_xl.solvers.exact.bounds import Bounds
from teamsorter_xl.solvers.exact.instance import SplitInstance

Rating = tuple[int, ...]


class Answer(NamedTuple):
    spread: float
    proven: bool
    seconds: float


def in_tenths(request: Request) -> tuple[list[Rating], Rating]:
    """Return the ratings in tenths of the players, strongest first, and of the placeholder."""
    players = [[round(10 * rating) for rating in p["rating"]] for p in request["participants"]]
    median = list(map(rounded_median, zip(*players, strict=True)))
    return sorted(map(with_average, players), key=lambda ratings: -ratings[-1]), with_average(
        median
    )


def snake_draft(request: Request) -> Answer:
    (players, median), teams = in_tenths(request), request["number_of_teams"]
    players += [median] * (-len(players) % teams)
    rounds = np.array(players).reshape(-1, teams, len(median))
    rounds[1::2] = rounds[1::2, ::-1]
    return Answer(np.ptp(rounds.sum(axis=0), axis=0).max() / 10, proven=False, seconds=0)


def backtracking(request: Request, seconds: float) -> Answer:
    """Return the best spread that plain backtracking finds in the time.

    Each player in turn goes into each team with room, opening only the first empty team. A branch
    ends once its full teams are further apart than the best split so far.
    """
    (players, median), teams = in_tenths(request), request["number_of_teams"]
    short, start, best = -len(players) % teams, perf_counter(), inf
    size = (len(players) + short) // teams
    sizes = [int(team < short) for team in range(teams)]
    totals = [[rating * count for rating in median] for count in sizes]

    def place(index: int) -> None:
        nonlocal best
        if perf_counter() > start + seconds:
            raise TimeoutError
        full = [totals[team] for team in range(teams) if sizes[team] == size]
        spread = max((max(each) - min(each) for each in zip(*full, strict=True)), default=0)
        if spread > best or index == len(players):
            best = min(best, spread)
            return
        opened = set()
        for team, before in enumerate(totals):
            is_empty = sizes[team] == (team < short)
            if sizes[team] < size and not (is_empty and (team < short) in opened):
                opened |= {team < short} if is_empty else set()
                totals[team] = [a + b for a, b in zip(before, players[index], strict=True)]
                sizes[team] += 1
                place(index + 1)
                totals[team] = before
                sizes[team] -= 1

    try:
        place(0)
    except TimeoutError:
        return Answer(best / 10, proven=False, seconds=seconds)
    return Answer(best / 10, proven=True, seconds=perf_counter() - start)


def cp_sat(request: Request, seconds: float) -> Answer:
    """Return the best spread that CP-SAT finds in the time.

    CP-SAT gets our bounds, our classes of equal players and a snake draft's spread to beat. It
    minimises the largest spread only: no tie-breaks and no count. Building is not timed.
    """
    from ortools.sat.python import cp_model

    instance = SplitInstance.of(*in_tenths(request), request["number_of_teams"])
    bounds, model, teams = Bounds.of(instance), cp_model.CpModel(), range(instance.teams)
    counts = instance.counts[:-1].tolist()
    taken = [[model.new_int_var(0, min(n, instance.team_size), "") for n in counts] for _ in teams]
    for of_class, count in enumerate(counts):
        model.add(sum(class_counts[of_class] for class_counts in taken) == count)
    for team, class_counts in enumerate(taken):
        model.add(sum(class_counts) == instance.team_size - (team < instance.placeholders))
        # Teams of one kind are alike, so they are opened in order.
        rank = team if team < instance.placeholders else team - instance.placeholders
        for of_class in range(min(rank, len(counts))):
            if sum(counts[: of_class + 1]) <= rank:
                model.add(class_counts[of_class] == 0)

    largest = model.new_int_var(0, round(10 * snake_draft(request).spread), "")
    for measure, (*ratings, placeholder) in enumerate(instance.ratings.tolist()):
        low = model.new_int_var(0, int(bounds.low[measure]), "")
        high = model.new_int_var(int(bounds.high[measure]), int(instance.totals[measure]), "")
        for team, class_counts in enumerate(taken):
            total = cp_model.LinearExpr.weighted_sum(class_counts, ratings) + placeholder * (
                team < instance.placeholders
            )
            model.add(low <= total)
            model.add(total <= high)
        model.add(int(instance.steps[measure]) * (high - low) <= largest)
    model.minimize(largest)

    solver = cp_model.CpSolver()
    solver.parameters.num_workers, solver.parameters.max_time_in_seconds = 2, seconds
    status = solver.solve(model)
    spread = solver.objective_value / 10 if status in (cp_model.OPTIMAL, cp_model.FEASIBLE) else inf
    return Answer(spread, status == cp_model.OPTIMAL, solver.wall_time)
