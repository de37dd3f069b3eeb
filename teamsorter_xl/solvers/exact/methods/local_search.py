"""Good splits of any size, by exchanging a few players between two teams at a time."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from itertools import combinations
from math import comb
from random import Random

import numpy as np
from numpy.typing import NDArray

from teamsorter_xl.core.arrays import Floats, Ints, row_dot_products
from teamsorter_xl.core.budget import Budget, OutOfReachError
from teamsorter_xl.solvers.exact.instance import Split, SplitInstance, as_split
from teamsorter_xl.solvers.exact.objective import SplitScore
from teamsorter_xl.solvers.exact.params import PARAMS

_MAX_PLAYERS_IN_SPLITS = 40_000


@dataclass(frozen=True)
class _Exchanges:
    """Ways for one team to trade some of its places for as many of a partner's."""

    focus: int
    partners: Ints
    own_places: Ints
    other_places: Ints
    change: Floats
    """Shape (own places, partners, their places): half the change in the squares."""


class LocalSearch:
    """Drives down the teams' squared distance from the mean, and keeps the best split it meets.

    The squares only steer: unlike a spread, they reward every step towards the middle. Splits are
    compared by their exact scores.
    """

    score: SplitScore
    """Of the best split so far."""

    def __init__(self, instance: SplitInstance, rng: Random) -> None:
        self._instance, self._rng = instance, rng
        self._placeholder = len(instance.members)
        self._ratings = np.ascontiguousarray(instance.ratings.T) * instance.steps
        self._mean = instance.totals * instance.steps // instance.teams
        self._restart(self._deal())

    @property
    def teams(self) -> Ints:
        """Shape (teams, places): the classes in the best split so far."""
        return self._best

    def adopt(self, split: Split) -> None:
        """Carry on from a fairer split that was found some other way."""
        size = self._instance.team_size
        self._restart(np.array([(*team, self._placeholder)[:size] for team in split]))

    def improve(self, goal: SplitScore, patience: int, budget: Budget) -> None:
        """Search until the score is `goal`, or `patience` moves in a row bring no better score."""
        idle = failures = 0
        with suppress(OutOfReachError):
            while self.score > goal and idle < patience:
                idle += 1
                exchanges = self._weigh_exchanges(self._extreme_team(), budget)
                best = int(exchanges.change.argmin())
                if exchanges.change.flat[best] < 0:
                    failures = 0
                    self._make(exchanges, best)
                elif failures < PARAMS.failures_before_a_kick:
                    failures += 1
                    self._sidestep(exchanges)
                else:
                    failures = 0
                    self._kick(exchanges)
                if self._current_score() < self.score:
                    self.score, self._best, idle = self._current_score(), self._teams.copy(), 0

    def equally_fair_splits(self, budget: Budget) -> list[Split]:
        """The best split, and others with its score that a random walk from it meets."""
        self._restart(self._best)
        found = [self._best]
        with suppress(OutOfReachError), budget.at_most(PARAMS.wandering_work):
            for _ in range(PARAMS.wandering_moves):
                self._sidestep(self._weigh_exchanges(self._rng.randrange(len(self._teams)), budget))
                if self._current_score() > self.score:
                    self._restart(found[-1])
                elif self._current_score() < self.score:
                    self._restart(self._teams)
                    found = [self._best]
                elif (self._teams != found[-1]).any():
                    found.append(self._teams.copy())
        latest = found[-max(1, _MAX_PLAYERS_IN_SPLITS // self._teams.size) :]
        return [
            as_split([c for c in team if c != self._placeholder] for team in teams.tolist())
            for teams in latest
        ]

    def _restart(self, teams: Ints) -> None:
        self._teams, self._best = teams.copy(), teams.copy()
        self._totals = self._ratings[teams].sum(axis=1)
        self.score = self._current_score()

    def _current_score(self) -> SplitScore:
        return SplitScore.of(np.ptp(self._totals, axis=0))

    def _deal(self) -> Ints:
        """Shape (teams, places). Each round gives the strongest left to the weakest teams."""
        instance = self._instance
        players = np.repeat(np.arange(self._placeholder), instance.counts[:-1])
        players = players[np.argsort(-self._ratings[players, -1], kind="stable")]
        teams = np.full((instance.teams, instance.team_size), self._placeholder)
        if instance.team_size == 2:  # from the outside in, which is best for one rating
            pairs = instance.teams - instance.placeholders
            teams[:, 0], teams[:pairs, 1] = players[: instance.teams], players[::-1][:pairs]
            return teams
        strength = np.zeros(instance.teams, dtype=np.int64)
        strength[: instance.placeholders] = self._ratings[-1, -1]
        for place in range(instance.team_size):
            batch = players[place * instance.teams : (place + 1) * instance.teams]
            open_teams = np.arange(instance.teams - len(batch), instance.teams)
            takers = open_teams[np.argsort(strength[open_teams], kind="stable")]
            teams[takers, place] = batch
            strength[takers] += self._ratings[batch, -1]
        return teams

    def _weigh_exchanges(self, focus: int, budget: Budget) -> _Exchanges:
        offsets = (self._totals - self._mean).astype(np.float64)
        half_a_team = max(self._instance.team_size // 2, 1)
        exchanged = self._rng.randint(1, min(half_a_team, PARAMS.most_exchanged))
        own_places, other_places = self._subsets(exchanged), self._subsets(exchanged)
        wanted = min(max(1, PARAMS.exchanges_a_move // len(own_places) ** 2), PARAMS.most_partners)
        partners = self._pick_partners(offsets, focus, wanted)
        measures = self._instance.measures
        work_a_subset = len(own_places) * (2 + measures / 8) + exchanged * (30 + 3 * measures)
        budget.spend(
            100_000 + len(partners) * len(other_places) * work_a_subset + 15 * offsets.size
        )

        own = self._teams[focus][own_places]
        others = self._teams[partners][:, other_places].reshape(-1, exchanged)
        given = self._ratings[own].sum(axis=1).astype(np.float64)
        taken = self._ratings[others].sum(axis=1).astype(np.float64)
        gaps = np.repeat(offsets[partners] - offsets[focus], len(other_places), axis=0)
        # |given - taken|^2 + (given - taken) . gap, multiplied out to be one matrix product
        change = row_dot_products(given, gaps - 2 * taken)
        change += (given * given).sum(axis=1)[:, None]
        change += (taken * (taken - gaps)).sum(axis=1)

        if self._instance.placeholders:
            gives, takes = self._holds_placeholder(own), self._holds_placeholder(others)
            keeps = self._holds_placeholder(self._teams[focus]) & ~gives
            partner_has = self._holds_placeholder(self._teams[partners])
            partner_keeps = np.repeat(partner_has, len(other_places)) & ~takes
            change[np.outer(gives, partner_keeps) | np.outer(keeps, takes)] = np.inf
        change = change.reshape(len(own), len(partners), -1)
        return _Exchanges(focus, partners, own_places, other_places, change)

    def _holds_placeholder(self, groups: Ints) -> NDArray[np.bool_]:
        return np.asarray((groups == self._placeholder).any(axis=-1))

    def _make(self, exchanges: _Exchanges, which: int) -> None:
        row, partner, column = np.unravel_index(which, exchanges.change.shape)
        own = exchanges.focus, exchanges.own_places[row]
        other = int(exchanges.partners[partner]), exchanges.other_places[column]
        self._teams[own], self._teams[other] = self._teams[other], self._teams[own]
        for team, _ in (own, other):
            self._totals[team] = self._ratings[self._teams[team]].sum(axis=0)

    def _sidestep(self, exchanges: _Exchanges) -> None:
        """An exchange that costs nothing, if there is one: it opens up different ones."""
        level = np.flatnonzero(exchanges.change == 0)
        if len(level):
            self._make(exchanges, int(level[self._rng.randrange(len(level))]))

    def _kick(self, exchanges: _Exchanges) -> None:
        """The cheapest uphill way to give some random players away."""
        row = self._rng.randrange(len(exchanges.change))
        costs = np.where(exchanges.change[row] > 0, exchanges.change[row], np.inf)
        if costs.min() < np.inf:
            self._make(exchanges, row * costs.size + int(costs.argmin()))

    def _extreme_team(self) -> int:
        """Mostly a team at either end of some measure, since only those decide a spread."""
        rng = self._rng
        if rng.random() < PARAMS.any_team:
            return rng.randrange(len(self._teams))
        totals = self._totals[:, rng.randrange(self._instance.measures)]
        at_end = np.flatnonzero(totals == (totals.max() if rng.random() < 0.5 else totals.min()))
        return int(at_end[rng.randrange(len(at_end))])

    def _pick_partners(self, offsets: Floats, focus: int, count: int) -> Ints:
        """A sample that leans towards teams that err the other way."""
        opposite_first: Ints = np.argsort((offsets * offsets[focus]).sum(axis=1), kind="stable")
        opposite_first = opposite_first[opposite_first != focus]
        if count < len(opposite_first):
            draws = {int(len(opposite_first) * self._rng.random() ** 2) for _ in range(count)}
            opposite_first = opposite_first[sorted(draws)]
        return np.asarray(opposite_first)

    def _subsets(self, exchanged: int) -> Ints:
        """Sets of places in a team: all of them, or in a large team those within a sample."""
        size = self._instance.team_size
        table = _subset_table(size, exchanged)
        sampled = int(table[-1, -1]) + 1
        if sampled == size:
            return table
        places: Ints = np.array(self._rng.sample(range(size), sampled))[table]
        return places


@cache
def _subset_table(size: int, exchanged: int) -> Ints:
    sampled = exchanged
    while sampled < min(size, 100) and comb(sampled + 1, exchanged) <= PARAMS.most_subsets:
        sampled += 1
    return np.array(list(combinations(range(sampled), exchanged)))
