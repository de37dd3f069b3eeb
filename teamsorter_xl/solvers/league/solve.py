"""Form league teams from a request, one division after another."""

from collections.abc import Mapping
from contextlib import suppress
from random import Random
from typing import Any

import numpy as np

from teamsorter_xl.core.arithmetic import exact_decimals
from teamsorter_xl.core.budget import DEFAULT_TIME_LIMIT, Budget, OutOfReachError, Watcher
from teamsorter_xl.core.errors import InputError
from teamsorter_xl.core.models import choose_seed
from teamsorter_xl.core.names import name_key
from teamsorter_xl.core.wording import count_of, list_of
from teamsorter_xl.solvers.league.coach_nights import (
    CoachNights,
    DivisionLeague,
    coaches_of_several_teams,
)
from teamsorter_xl.solvers.league.division_solver import DivisionSolution, DivisionSolver
from teamsorter_xl.solvers.league.explanations.conflicts import refuse_conflicts
from teamsorter_xl.solvers.league.explanations.joining import join_results
from teamsorter_xl.solvers.league.mending import share_the_moves
from teamsorter_xl.solvers.league.model.coaches import coach_requests_among
from teamsorter_xl.solvers.league.model.divisions import DivisionErrorCollector, divisions_of
from teamsorter_xl.solvers.league.model.genders import usual_spellings
from teamsorter_xl.solvers.league.model.league import League
from teamsorter_xl.solvers.league.night_sharing import shares_of_nights
from teamsorter_xl.solvers.league.params import SHARE
from teamsorter_xl.solvers.league.request import LeagueRequest
from teamsorter_xl.solvers.league.result import LeagueResult, Unmet
from teamsorter_xl.solvers.league.rounds import rounds_of
from teamsorter_xl.solvers.league.search import BestArrangements

_MEASURING_SHARE = 0.03
"""This share of the work on rounds is kept back for working out their figures."""


@exact_decimals()
def form_league(
    request: LeagueRequest | Mapping[str, Any],
    *,
    seed: int | None = None,
    time_limit: float | None = DEFAULT_TIME_LIMIT,
    watcher: Watcher | None = None,
    lineup: int = 1,
) -> LeagueResult:
    """Form teams that keep every rule, and are as even as the search can make them.

    Args:
        request: The players and the number of teams, as a `LeagueRequest` or a mapping of its
            fields.
        seed: The seed of an earlier run, to repeat that run. By default a new seed is drawn.
        time_limit: The most seconds to search for, over all divisions.
        watcher: A function that is told what share of the work is done, and returns True to stop
            the search early.
        lineup: Which line-up to return. With the same seed, a number above 1 gives that alternative
            in place of the best.

    Returns:
        The teams, the bench, other line-ups, and figures on how even the teams are.

    Raises:
        InputError: The request is not valid, or no teams were found that keep its rules.
        ConflictError: Some players' rules cannot all hold. This kind of `InputError` names the
            players to blame.
    """
    budget = Budget(time_limit, watcher)
    return LeagueSolver(LeagueRequest.parse(request)).solve(choose_seed(seed), budget, lineup)


class LeagueSolver:
    """A league solver forms the teams of all divisions, and joins them into one result.

    Making a solver runs every check of the request that needs no search. Each solver can be used
    only once.
    """

    def __init__(self, request: LeagueRequest) -> None:
        divisions, players = divisions_of(request), request.participants
        self._request = request = _with_nights_and_dates(request)
        self._teams = sum(len(division.team_names) for division in divisions)
        if (room := (request.teams_a_night or 0) * len(request.nights)) and room < self._teams:
            raise InputError(
                f"The practice nights have room for {count_of(room, 'team')}, and there are "
                f"{self._teams:,}. Add a night, or allow more teams a night."
            )
        words, errors = (
            usual_spellings(player.gender for player in players),
            DivisionErrorCollector(),
        )
        self._solvers: list[DivisionSolver] = []
        for division in divisions:
            with errors.collect_for(division.name):
                self._solvers.append(DivisionSolver(request, division, words))
        errors.raise_if_any()

    def solve(self, seed: int, budget: Budget, lineup: int = 1) -> LeagueResult:
        """Form the teams of every division, and return the line-up with the given number.

        With a history the teams avoid repeats, and with moves the current teams are mended. An
        `InputError` is raised if there is no such line-up.
        """
        if coaches_of_several_teams(self._request):
            result = self._solve_for_coaches(seed, budget, lineup)
        else:
            result = self._solve_once(seed, budget, lineup)
        if result.meta.lineup != lineup:
            highest = len(result.alternatives) + 1
            raise InputError(f"There is no line-up {lineup}. The highest number is {highest}.")
        return result

    def _solve_for_coaches(self, seed: int, budget: Budget, lineup: int) -> LeagueResult:
        """Form teams, and give each coach's teams different nights wherever that can be done.

        If the best teams allow no such nights, others that are as even in their counts are sought.
        """
        with budget.use_share(SHARE.attempt):
            result = self._solve_once(seed, budget, lineup)
        nights = self._coach_nights()
        with budget.use_share(SHARE.attempt):
            plan = nights.plan(result, budget)
        if plan.night_of_child:
            with suppress(InputError):
                solver = self._held_to_nights(plan.night_of_child)
                other = solver._solve_once(seed, budget, lineup)
                if nights.is_better(other, result):
                    result = other
        return nights.apply(result, plan.fewest_clashes)

    def _coach_nights(self) -> CoachNights:
        """Return a chooser of the coaches' nights, once the benches have been drawn."""
        divisions = (DivisionLeague(s.league, s.division.team_names) for s in self._solvers)
        return CoachNights(self._request, divisions)

    def _held_to_nights(self, night_of: Mapping[str, str]) -> "LeagueSolver":
        """Return a new solver in which some players can make just one night.

        Those nights are our own choice, so their divisions claim no proof.
        """
        request = self._request
        players = []
        for player in request.participants:
            night = night_of.get(player.name.strip())
            barred = tuple(other for other in request.nights if other != night)
            held = {"cannot_practise": barred} if night else {}
            players.append(player.model_copy(update=held))
        solver = LeagueSolver(request.model_copy(update={"participants": tuple(players)}))
        for part in solver._solvers:
            if not night_of.keys().isdisjoint(part.league.names):
                part.take_room([request.teams_a_night or part.league.teams] * len(request.nights))
        return solver

    def _solve_once(self, seed: int, budget: Budget, lineup: int) -> LeagueResult:
        """Form the teams of every division, whatever nights their coaches have elsewhere."""
        request = self._request
        has_current_teams = any(player.current_team for player in request.participants)
        if (
            request.history
            and request.method == "best"
            and not (has_current_teams or request.moves)
        ):
            (result,) = self.solve_rounds(seed, budget, 1)
        else:
            rngs = self._draw_benches_and_share_nights(seed, budget)
            mended = self._mend_divisions(rngs, budget) if request.moves else {}
            result = self._solve_divisions(self._solvers, seed, rngs, budget, lineup, mended)
        return result

    def solve_rounds(self, seed: int, budget: Budget, count: int) -> list[LeagueResult]:
        """Return a result for each of `count` rounds that repeat few pairs of teammates.

        Each result reports the repeats of all the rounds together.
        """
        rngs, errors, plans = (
            self._draw_benches_and_share_nights(seed, budget),
            DivisionErrorCollector(),
            {},
        )
        for solver, rng, share in zip(self._solvers, rngs, self._work_shares, strict=True):
            name = solver.division.name
            with errors.collect_for(name), budget.use_share(share * (1 - _MEASURING_SHARE)):
                plans[name] = rounds_of(solver, count, rng, budget)
        errors.raise_if_any()
        results = []
        for round_ in range(count):
            solvers = [plan[round_].solver for plan in plans.values()]
            solutions = {name: plan[round_].solution for name, plan in plans.items()}
            with budget.use_share(1 / (count - round_)):
                results.append(self._solve_divisions(solvers, seed, rngs, budget, 1, solutions))
        return results

    def _draw_benches_and_share_nights(self, seed: int, budget: Budget) -> list[Random]:
        """Draw the benches, share out the nights, and return each division's random generator."""
        errors = DivisionErrorCollector()
        rngs = [Random(f"{seed} {solver.division.name}") for solver in self._solvers]
        for solver, rng in zip(self._solvers, rngs, strict=True):
            with errors.collect_for(solver.division.name), budget.use_share(SHARE.trial):
                solver.draw_bench(rng, budget)
        errors.raise_if_any()
        self._share_nights(budget)
        return rngs

    def _solve_divisions(
        self,
        solvers: list[DivisionSolver],
        seed: int,
        rngs: list[Random],
        budget: Budget,
        lineup: int,
        solutions: Mapping[str, DivisionSolution],
    ) -> LeagueResult:
        """Solve each division, and return the divisions' results joined into one.

        A division that already has teams in `solutions` is only described, and not searched again.
        """
        errors, parts = DivisionErrorCollector(), {}
        for solver, rng, share in zip(solvers, rngs, self._work_shares, strict=True):
            name = solver.division.name
            part = len(solver.division.players) / len(self._request.participants)
            with errors.collect_for(name), budget.use_share(share), budget.for_part(part):
                parts[name] = solver.solve(seed, rng, budget, lineup, solutions.get(name))
        errors.raise_if_any()
        return parts.get("") or self._with_requests_across(join_results(parts))

    def rules(self) -> dict[str, League]:
        """Return each division's league of all its players, for judging teams changed by hand."""
        return {solver.division.name: solver.rules_for_everyone() for solver in self._solvers}

    def troubles_of_staying(self) -> list[str]:
        """Return a clause for each rule that would plainly be broken if nobody moved."""
        return [trouble for solver in self._solvers for trouble in solver.troubles_of_staying()]

    @property
    def _work_shares(self) -> list[float]:
        """Return each division's share of the work that is left when its turn comes."""
        players = [len(solver.division.players) for solver in self._solvers]
        return [count / sum(players[turn:]) for turn, count in enumerate(players)]

    def _mend_divisions(self, rngs: list[Random], budget: Budget) -> dict[str, DivisionSolution]:
        """Return each division's mended teams, with the allowed moves shared out among them.

        An `InputError` is raised if no teams were found that keep the rules with so few moves.
        """
        errors, mended = DivisionErrorCollector(), {}
        for solver, rng, share in zip(self._solvers, rngs, self._work_shares, strict=True):
            with errors.collect_for(solver.division.name), budget.use_share(share):
                mended[solver.division.name] = solver.mend(rng, budget)
        errors.raise_if_any()
        chosen = share_the_moves([result.mends for result in mended.values()], self._request.moves)
        if chosen is None:
            moves = count_of(self._request.moves, "move")
            raise InputError(f"No teams were found that keep every rule with {moves}. Allow more.")
        return {
            name: DivisionSolution(
                BestArrangements(
                    [np.array(mend.team_of, np.int64)], is_proven and mend == mends[-1]
                )
            )
            for (name, (mends, is_proven)), mend in zip(mended.items(), chosen, strict=True)
        }

    def _share_nights(self, budget: Budget) -> None:
        """Divide each night's room among the divisions, if they compete for it."""
        room, nights = self._request.teams_a_night, len(self._request.nights)
        if nights and room and room < self._teams and len(self._solvers) > 1:
            try:
                with budget.use_share(SHARE.trial):
                    leagues = [solver.league for solver in self._solvers]
                    shares = shares_of_nights(leagues, nights, room, budget)
            except InputError:
                self._refuse_conflicts(budget)
                raise
            for solver, share in zip(self._solvers, shares, strict=True):
                solver.take_room(share)

    def _refuse_conflicts(self, budget: Budget) -> None:
        """Raise an error for divisions whose rules conflict even with all the nights' room."""
        errors = DivisionErrorCollector()
        for solver, share in zip(self._solvers, self._work_shares, strict=True):
            with (
                errors.collect_for(solver.division.name),
                suppress(OutOfReachError),
                budget.use_share(share),
            ):
                refuse_conflicts(solver.league, solver.division.team_names, budget)
        errors.raise_if_any()

    def _with_requests_across(self, result: LeagueResult) -> LeagueResult:
        """Return a copy of the result that lists the requests for someone in another division."""
        divisions = [solver.division for solver in self._solvers]
        found = {
            name_key(p.name): (p, division) for division in divisions for p in division.players
        }
        across = [
            Unmet(name=player.name.strip(), plays_with=found[key][0].name.strip())
            for player, division in found.values()
            for key in dict.fromkeys(map(name_key, player.plays_with))
            if found[key][1] is not division
        ]
        players, homes = zip(*found.values(), strict=True)
        across += (
            Unmet(
                name=players[asker].name.strip(),
                plays_with=list_of((coach.name for coach in coaches), "or"),
                is_coach=True,
            )
            for asker, coaches in coach_requests_among(players)
            if all(homes[n] is not homes[asker] for coach in coaches for n in coach.children)
        )
        meta = result.meta.model_copy(update={"requests_across_divisions": across})
        return result.model_copy(update={"meta": meta})


def _with_nights_and_dates(request: LeagueRequest) -> LeagueRequest:
    """Return the request with each practice night and each game date listed once.

    Nights that the players name are used only if the request lists none. Dates that the players
    name are always added.
    """
    players = request.participants
    nights: dict[str, str] = {}
    for night in request.nights:
        nights.setdefault(name_key(night), night)
    if not nights:
        named = sorted(night for player in players for night in player.cannot_practise)
        spellings = {name_key(night): night.strip() for night in named}
        nights = dict(sorted(spellings.items()))
    away = sorted(date for player in players for date in player.away)
    dates = dict.fromkeys([*request.game_dates, *away])
    return request.model_copy(update={"nights": tuple(nights.values()), "game_dates": tuple(dates)})
