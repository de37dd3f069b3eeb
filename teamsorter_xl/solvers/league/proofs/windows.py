"""Find teams whose strengths all lie in a window, or prove that there are none."""

from contextlib import suppress

import numpy as np

from teamsorter_xl.core.arrays import Ints
from teamsorter_xl.core.budget import Budget, OutOfReachError
from teamsorter_xl.solvers.league.model.league import League
from teamsorter_xl.solvers.league.params import COVER, SHARE
from teamsorter_xl.solvers.league.proofs.candidates import CandidateFinder, CandidateTeams
from teamsorter_xl.solvers.league.proofs.cover import Cover
from teamsorter_xl.solvers.league.proofs.programme import Programme

_ROUNDING = 1e-6
_WORK_PER_CHOICE = 10_000


class WindowSolver:
    """A window solver looks for teams whose strengths all lie between two values.

    It uses covers where few teams are possible, and the integer programme where a group forces the
    gap. Every window that it is asked about must lie within `widest`.
    """

    def __init__(
        self, league: League, limits: Ints, widest: tuple[float, float], budget: Budget
    ) -> None:
        self._league, self._limits, self._budget = league, limits, budget
        self._finder: CandidateFinder | None = None
        self._stored_candidates: CandidateTeams | None = None
        with suppress(OutOfReachError), budget.use_share(SHARE.attempt):
            self._finder = CandidateFinder(league, limits, budget)
            if self._finder.count(*widest) <= self._finder.most_listed:
                self._stored_candidates = self._finder.candidates_between(*widest)
        if not self._finder and not self._fits_a_programme:
            raise OutOfReachError

    def teams_between(self, low: float, high: float) -> Ints | None:
        """Return teams whose strengths are all from `low` to `high`, or None if there are none.

        `OutOfReachError` is raised if that cannot be decided.
        """
        finder, candidates = self._finder, self._listed_candidates_between(low, high)
        if finder is None:
            return self._solve_by_programme(low, high)
        count = finder.count(low, high) if candidates is None else len(candidates.classes)
        if count > COVER.most_to_relax:
            with (
                suppress(OutOfReachError),
                self._budget.use_share(SHARE.attempt),
            ):
                return self._solve_by_programme(low, high)
        candidates = candidates or finder.candidates_between(low, high)
        return Cover(finder, candidates, self._budget).solve()

    def _listed_candidates_between(self, low: float, high: float) -> CandidateTeams | None:
        """Return the stored candidate teams that lie in a window, or None if none were stored."""
        if self._stored_candidates is None:
            return None
        league, teams = self._league, self._stored_candidates.teams
        self._budget.spend(20 * len(teams.masks))
        strengths = teams.ratings / league.divisors(teams.counts[:, league.size_column])
        return self._stored_candidates.take(
            (low - _ROUNDING <= strengths) & (strengths <= high + _ROUNDING)
        )

    @property
    def _fits_a_programme(self) -> bool:
        """Return whether the league is small enough for the integer programme."""
        return len(self._league.units) * self._league.teams <= COVER.most_choices

    def _solve_by_programme(self, low: float, high: float) -> Ints | None:
        """Return teams in a window by the integer programme, or None if it proves there are none.

        `OutOfReachError` is raised if it cannot decide.
        """
        league, budget = self._league, self._budget
        if not self._fits_a_programme:
            raise OutOfReachError
        budget.spend(_WORK_PER_CHOICE * len(league.units) * league.teams)
        programme = Programme(league, range(len(league.columns)), budget, by_rating=True)
        programme.keep_hard_counts()
        for column in league.soft_columns:
            programme.limit(column, *self._limits[:, column])
        programme.hold_strengths(low, high)
        offsets = league.ratings - league.sizes * league.ratings.sum() / len(league.names)
        most_extreme = np.argsort(-abs(offsets), kind="stable")[: league.teams - 1]
        programme.open_teams_in_order(most_extreme.tolist())
        answer = programme.model.minimise_within_budget({}, budget)
        if answer.values is None and answer.proven:
            return None
        team_of = None if answer.values is None else programme.team_of(answer)
        if team_of is None or not league.is_within(self._limits, team_of):
            raise OutOfReachError
        return team_of
