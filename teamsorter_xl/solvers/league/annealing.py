"""One run of the league search: everything at once, then the averages, then the rest in place."""

from contextlib import suppress
from random import Random

import numpy as np

from teamsorter_xl.core.arrays import Ints
from teamsorter_xl.core.budget import Budget, OutOfReachError
from teamsorter_xl.solvers.league.exchanges import Aim, another_team, trader_within
from teamsorter_xl.solvers.league.objective import PRECISION, Objective
from teamsorter_xl.solvers.league.params import RUN


class Run:
    def __init__(self, objective: Objective, start: Ints, limits: Ints, rng: Random) -> None:
        self._objective, self._league = objective, objective.league
        self.limits, self._rng = limits, rng
        self._trader = trader_within(self._league, start, limits, rng)
        self._requests = self._league.request_pairs
        self.best, self.score = start, objective.score(start)

    def search(self, narrowest: tuple[float, float], trades: int, budget: Budget) -> None:
        low, high = narrowest
        slack = max(self._objective.tolerated - (high - low), 0) / 2
        low, high, annealing = low - slack, high + slack, int(trades * RUN.annealing_share)
        with suppress(OutOfReachError):
            self._anneal(low, high, annealing, budget)
            used = self._close_the_gap(low, high, int(trades * RUN.closing_patience), budget)
            left = max(trades - annealing - used, int(trades * RUN.least_polish_share))
            self._polish(left, budget)
        self._keep_if_best()

    def polish(self, trades: int, budget: Budget) -> None:
        self._trader = trader_within(self._league, self.best, self.limits, self._rng)
        with suppress(OutOfReachError):
            self._polish(trades, budget)
        self._keep_if_best()

    def _anneal(self, low: float, high: float, trades: int, budget: Budget) -> None:
        """The penalty on the averages rises slowly, so that they give up the least of the rest."""
        penalty, stages = self._league.unit_penalty, RUN.penalty_doublings
        for step in range(trades):
            stage = stages * step // trades
            noise = RUN.annealing_noise * (1 - stage / stages)
            self._trade(Aim(low, high, penalty * 2**stage, noise), budget)

    def _close_the_gap(self, low: float, high: float, patience: int, budget: Budget) -> int:
        """Returns how many trades it took."""
        rng, aim = self._rng, Aim(low, high, np.inf, RUN.closing_noise)
        gap, idle, used, closest = self._gap(), 0, 0, list(self._trader.teams.team_of)
        while gap > round(high - low, PRECISION) and idle < patience:
            idle, used = idle + 1, used + 1
            averages = self._trader.teams.strengths
            end = int(averages.argmax() if rng.random() < 0.5 else averages.argmin())
            first = end if rng.random() < RUN.closing_from_an_end else rng.randrange(len(averages))
            self._trader.trade(first, another_team(first, first, len(averages), rng), aim, budget)
            if self._gap() < gap:
                gap, idle, closest = self._gap(), 0, list(self._trader.teams.team_of)
        self._trader = trader_within(self._league, np.array(closest), self.limits, rng)
        self._keep_if_best()
        return used

    def _polish(self, trades: int, budget: Budget) -> None:
        """The gap may slide up or down, but it never widens past what is tolerated."""
        for step in range(trades):
            averages = self._trader.teams.strengths
            slack = max(self._objective.tolerated - np.ptp(averages), 0)
            below = slack * self._rng.choice((0, 0.5, 1))
            noise = RUN.polish_noise * max(1 - RUN.polish_cooling * step / trades, 0)
            self._trade(
                Aim(averages.min() - below, averages.max() + slack - below, np.inf, noise), budget
            )

    def _trade(self, aim: Aim, budget: Budget) -> None:
        """Between the teams of an unmet request, where one turns up, or else between any two."""
        rng, team_of = self._rng, self._trader.teams.team_of
        is_about_a_request = self._requests and rng.random() < RUN.about_a_request
        for _ in range(RUN.request_draws if is_about_a_request else 0):
            a, b, weight = rng.choice(self._requests)
            if (team_of[a] == team_of[b]) != (weight > 0):
                second = another_team(team_of[a], team_of[b], self._league.teams, rng)
                self._trader.trade(team_of[a], second, aim, budget, about=(a, b))
                return
        first, second = rng.sample(range(self._league.teams), 2)
        self._trader.trade(first, second, aim, budget)

    def _gap(self) -> float:
        return round(float(np.ptp(self._trader.teams.strengths)), PRECISION)

    def _keep_if_best(self) -> None:
        team_of = np.array(self._trader.teams.team_of)
        if (score := self._objective.score(team_of)) < self.score:
            self.best, self.score = team_of, score
