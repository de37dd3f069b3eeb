"""Find good splits of any size, by exchanging a few players between two teams at a time."""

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
    """The ways for one team, the focus, to swap players with several partner teams."""

    focus: int
    partners: Ints
    focus_places: Ints
    partner_places: Ints
    change: Floats
    """This is half of each exchange's change in the squared distances from the mean.

    Its shape is (sets of focus places, partners, sets of partner places).
    """


class LocalSearch:
    """A local search lowers the teams' squared distances from the mean, and keeps its best split.

    The squares only steer the search: unlike a spread, they reward every step towards the middle.
    Splits are compared by their exact scores.
    """

    score: SplitScore
    """This is the score of the best split so far."""

    def __init__(self, instance: SplitInstance, rng: Random) -> None:
        self._instance, self._rng = instance, rng
        self._placeholder = len(instance.members)
        self._ratings = np.ascontiguousarray(instance.ratings.T) * instance.steps
        self._mean = instance.totals * instance.steps // instance.teams
        self._restart(self._deal())

    @property
    def teams(self) -> Ints:
        """Return the best split so far, as the class in each place, with shape (teams, places)."""
        return self._best

    def adopt(self, split: Split) -> None:
        """Continue from a fairer split that another method found."""
        size = self._instance.team_size
        self._restart(np.array([(*team, self._placeholder)[:size] for team in split]))

    def improve(self, goal: SplitScore, patience: int, budget: Budget) -> None:
        """Search until the score reaches `goal`, or `patience` moves in a row bring no gain.

        The search also stops, without an error, when the budget runs out.
        """
        idle = failures = 0
        with suppress(OutOfReachError):
            while self.score > goal and idle < patience:
                idle += 1
                exchanges = self._weigh_exchanges(self._pick_focus_team(), budget)
                best = int(exchanges.change.argmin())
                if exchanges.change.flat[best] < 0:
                    failures = 0
                    self._make_exchange(exchanges, best)
                elif failures < PARAMS.failures_before_a_kick:
                    failures += 1
                    self._sidestep(exchanges)
                else:
                    failures = 0
                    self._kick(exchanges)
                if self._current_score() < self.score:
                    self.score, self._best, idle = self._current_score(), self._teams.copy(), 0

    def equally_fair_splits(self, budget: Budget) -> list[Split]:
        """Return the splits with the best score that a random walk from the best split visits.

        If the walk finds a fairer split, that becomes the best, and the list starts again. The list
        may have repeats, and with many players only its latest splits are kept.
        """
        self._restart(self._best)
        found = [self._best]
        with suppress(OutOfReachError), budget.use_at_most(PARAMS.wandering_work):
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
        """Make these teams both the current split and the best split."""
        self._teams, self._best = teams.copy(), teams.copy()
        self._totals = self._ratings[teams].sum(axis=1)
        self.score = self._current_score()

    def _current_score(self) -> SplitScore:
        """Return the score of the current split, which may be worse than the best so far."""
        return SplitScore.of(np.ptp(self._totals, axis=0))

    def _deal(self) -> Ints:
        """Return a greedy first split, with shape (teams, places).

        Each round deals the strongest remaining players to the weakest teams.
        """
        instance = self._instance
        players = np.repeat(np.arange(self._placeholder), instance.counts[:-1])
        players = players[np.argsort(-self._ratings[players, -1], kind="stable")]
        teams = np.full((instance.teams, instance.team_size), self._placeholder)
        if instance.team_size == 2:  # pair strongest with weakest, which is best for one rating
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
        """Return a random batch of exchanges between the focus team and others, with their costs.

        An exchange that would put two placeholders on one team has an infinite cost.
        """
        offsets = (self._totals - self._mean).astype(np.float64)
        half_a_team = max(self._instance.team_size // 2, 1)
        exchanged = self._rng.randint(1, min(half_a_team, PARAMS.most_exchanged))
        focus_places, partner_places = self._subsets(exchanged), self._subsets(exchanged)
        partner_count = min(
            max(1, PARAMS.exchanges_a_move // len(focus_places) ** 2), PARAMS.most_partners
        )
        partners = self._pick_partners(offsets, focus, partner_count)
        measures = self._instance.measures
        work_a_subset = len(focus_places) * (2 + measures / 8) + exchanged * (30 + 3 * measures)
        budget.spend(
            100_000 + len(partners) * len(partner_places) * work_a_subset + 15 * offsets.size
        )

        focus_classes = self._teams[focus][focus_places]
        partner_classes = self._teams[partners][:, partner_places].reshape(-1, exchanged)
        given = self._ratings[focus_classes].sum(axis=1).astype(np.float64)
        taken = self._ratings[partner_classes].sum(axis=1).astype(np.float64)
        gaps = np.repeat(offsets[partners] - offsets[focus], len(partner_places), axis=0)
        # |given - taken|^2 + (given - taken) . gap, multiplied out to be one matrix product
        change = row_dot_products(given, gaps - 2 * taken)
        change += (given * given).sum(axis=1)[:, None]
        change += (taken * (taken - gaps)).sum(axis=1)

        if self._instance.placeholders:
            gives = self._holds_placeholder(focus_classes)
            takes = self._holds_placeholder(partner_classes)
            keeps = self._holds_placeholder(self._teams[focus]) & ~gives
            partner_has = self._holds_placeholder(self._teams[partners])
            partner_keeps = np.repeat(partner_has, len(partner_places)) & ~takes
            change[np.outer(gives, partner_keeps) | np.outer(keeps, takes)] = np.inf
        change = change.reshape(len(focus_classes), len(partners), -1)
        return _Exchanges(focus, partners, focus_places, partner_places, change)

    def _holds_placeholder(self, groups: Ints) -> NDArray[np.bool_]:
        """Return whether each set of classes, along the last axis, includes a placeholder."""
        return np.asarray((groups == self._placeholder).any(axis=-1))

    def _make_exchange(self, exchanges: _Exchanges, position: int) -> None:
        """Make the exchange at a flat position in `exchanges.change`, and update the totals."""
        row, partner, column = np.unravel_index(position, exchanges.change.shape)
        focus_side = exchanges.focus, exchanges.focus_places[row]
        partner_side = int(exchanges.partners[partner]), exchanges.partner_places[column]
        teams = self._teams
        teams[focus_side], teams[partner_side] = teams[partner_side], teams[focus_side]
        for team, _ in (focus_side, partner_side):
            self._totals[team] = self._ratings[self._teams[team]].sum(axis=0)

    def _sidestep(self, exchanges: _Exchanges) -> None:
        """Make a random exchange that costs nothing, if there is one, to open up new exchanges."""
        costless = np.flatnonzero(exchanges.change == 0)
        if len(costless):
            self._make_exchange(exchanges, int(costless[self._rng.randrange(len(costless))]))

    def _kick(self, exchanges: _Exchanges) -> None:
        """Escape a local minimum by the cheapest uphill exchange of some random players."""
        row = self._rng.randrange(len(exchanges.change))
        costs = np.where(exchanges.change[row] > 0, exchanges.change[row], np.inf)
        if costs.min() < np.inf:
            self._make_exchange(exchanges, row * costs.size + int(costs.argmin()))

    def _pick_focus_team(self) -> int:
        """Return a random team, usually one with the highest or lowest total in some measure.

        Only such teams decide a spread.
        """
        rng = self._rng
        if rng.random() < PARAMS.any_team:
            return rng.randrange(len(self._teams))
        totals = self._totals[:, rng.randrange(self._instance.measures)]
        at_end = np.flatnonzero(totals == (totals.max() if rng.random() < 0.5 else totals.min()))
        return int(at_end[rng.randrange(len(at_end))])

    def _pick_partners(self, offsets: Floats, focus: int, count: int) -> Ints:
        """Return up to `count` partner teams, favouring those on the other side of the mean."""
        opposite_first: Ints = np.argsort((offsets * offsets[focus]).sum(axis=1), kind="stable")
        opposite_first = opposite_first[opposite_first != focus]
        if count < len(opposite_first):
            draws = {int(len(opposite_first) * self._rng.random() ** 2) for _ in range(count)}
            opposite_first = opposite_first[sorted(draws)]
        return np.asarray(opposite_first)

    def _subsets(self, exchanged: int) -> Ints:
        """Return sets of `exchanged` places in a team, one set to a row.

        These are all such sets, or in a large team all those within a random sample of its places.
        """
        size = self._instance.team_size
        table = _subset_table(size, exchanged)
        sampled = int(table[-1, -1]) + 1
        if sampled == size:
            return table
        places: Ints = np.array(self._rng.sample(range(size), sampled))[table]
        return places


@cache
def _subset_table(size: int, exchanged: int) -> Ints:
    """Return every set of `exchanged` places among the first places of a team.

    As many places are used as keep the number of sets within `most_subsets`.
    """
    sampled = exchanged
    while sampled < min(size, 100) and comb(sampled + 1, exchanged) <= PARAMS.most_subsets:
        sampled += 1
    return np.array(list(combinations(range(sampled), exchanged)))
