"""The plan of attack: round by round or from a design, then all at once, then what is left."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from random import Random

import numpy as np

from teamsorter_xl.core.arrays import Floats, Ints
from teamsorter_xl.core.budget import Budget, OutOfReachError
from teamsorter_xl.solvers.league.mixing.bounds import fewest_repeats, repeats_of
from teamsorter_xl.solvers.league.mixing.designs import from_a_finite_field
from teamsorter_xl.solvers.league.mixing.exact import best_of_all
from teamsorter_xl.solvers.league.mixing.faults import Faults
from teamsorter_xl.solvers.league.mixing.pairs import Pairs, Past
from teamsorter_xl.solvers.league.mixing.params import PLAN
from teamsorter_xl.solvers.league.mixing.polishing import polish
from teamsorter_xl.solvers.league.mixing.round_limits import RoundLimits, Window
from teamsorter_xl.solvers.league.mixing.swap_search import SwapSearch, times_together
from teamsorter_xl.solvers.league.params import SHARE

_WORK_A_PAIR_AND_ROUND, _WORK_A_PAIR_AND_WALK = 3, 110


@dataclass(frozen=True)
class Mixed:
    rounds: list[Ints]
    """An arrangement for each stage's league."""
    repeats: Ints
    """Shape (players, players)."""
    exempt_pairs: int
    """Those that are together again, but must be or asked to be."""
    fewest_repeats: int
    all_tried: bool


def mixed(past: Past, stages: Sequence[RoundLimits], rng: Random, budget: Budget) -> Mixed:
    pairs = Pairs(past, stages)
    fewest = fewest_repeats(pairs, past, stages)
    search = _RoundsSearch(pairs, stages, fewest, rng, budget)
    all_tried = len(stages) == 1 and search.try_all()
    if not all_tried:
        search.run(may_use_a_design=not pairs.past_weights.any())
    again = repeats_of(pairs, stages, search.rounds)
    exempt = int(np.count_nonzero(again[~pairs.counts])) // 2
    return Mixed(search.rounds, again * pairs.counts, exempt, fewest, all_tried)


class _RoundsSearch:
    """The search for rounds with few repeated teammates.

    Its arrangements have shape (rounds, units), as in a `SwapSearch`. `best` never has a fault.
    """

    def __init__(
        self, pairs: Pairs, stages: Sequence[RoundLimits], fewest: int, rng: Random, budget: Budget
    ) -> None:
        self._pairs, self._stages, self._rng, self._budget = pairs, stages, rng, budget
        self._costs, self._units_of = pairs.costs, pairs.units_of
        self._teams, self._every = stages[0].league.teams, list(range(len(stages)))
        self.best, self._fewest = self._fresh_start(), fewest
        rewards = np.minimum(self._costs.each_time, 0)
        self._floors = [rewards[np.ix_(own, own)].sum() / 2 for own in self._units_of]

    @property
    def rounds(self) -> list[Ints]:
        return [self.best[round_, own] for round_, own in enumerate(self._units_of)]

    def try_all(self) -> bool:
        (stage,) = self._stages
        costs = self._pairs.past_costs[np.ix_(*[self._units_of[0]] * 2)]
        with suppress(OutOfReachError), self._budget.using(SHARE.attempt):
            self.best[0, self._units_of[0]] = best_of_all(stage, costs, self._rng, self._budget)
            return True
        return False

    def run(self, *, may_use_a_design: bool) -> None:
        budget = self._budget
        if not any((stage.is_open.sum(axis=1) > 1).any() for stage in self._stages):
            return
        with budget.holding_back(PLAN.polish_share):
            with budget.using(PLAN.round_by_round_share):
                self._fill(self.best, 0)
            if may_use_a_design and not self._is_perfect:
                with suppress(OutOfReachError), budget.using(PLAN.design_share):
                    self._try_a_design()
            if len(self._stages) == 1:
                with budget.using(SHARE.attempt):
                    self._try_each_window()
            with suppress(OutOfReachError):
                self._improve()
        for round_ in self._every:
            with suppress(OutOfReachError), budget.using(1 / len(self._every[round_:])):
                self._polish(round_)

    def _fresh_start(self) -> Ints:
        team_of = np.full((len(self._stages), len(self._costs.pairs)), self._teams)
        for row, own, stage in zip(team_of, self._units_of, self._stages, strict=True):
            row[own] = stage.reshuffled(self._rng)
        return team_of

    def _times(self, team_of: Ints) -> Ints:
        self._budget.charge(_WORK_A_PAIR_AND_ROUND * (8 + len(team_of)) * team_of.shape[1] ** 2)
        return times_together(team_of, self._teams)

    def _beside(self, team_of: Ints, rounds: list[int]) -> Ints:
        return self._times(np.delete(team_of, rounds, axis=0))

    def _cost(self, team_of: Ints) -> float:
        return self._costs.in_all(self._times(team_of))

    def _keep_if_better(self, team_of: Ints) -> None:
        if self._cost(team_of) < self._cost(self.best):
            self.best = team_of.copy()

    @property
    def _is_perfect(self) -> bool:
        return bool(self._cost(self.best) <= sum(self._floors))

    def _walk(
        self, start: Ints, rounds: list[int], others: Ints, windows: Sequence[Window] = ()
    ) -> SwapSearch:
        """Return a walk over these rounds of `start`, by default in windows that they are in."""
        self._budget.spend(_WORK_A_PAIR_AND_WALK * (1 + len(rounds) / 2) * others.size)
        stages, units_of = [self._stages[r] for r in rounds], [self._units_of[r] for r in rounds]
        windows = windows or [self._window(start, round_) for round_ in rounds]
        faults = Faults(stages, units_of, start.shape[1], windows)
        return SwapSearch(self._costs, faults, start[rounds], others, self._rng)

    def _window(self, team_of: Ints, round_: int) -> Window:
        """Return a window that the round is within, unless its gap is too wide for any."""
        stage, teams = self._stages[round_], team_of[round_, self._units_of[round_]]
        is_too_wide = stage.league.strength_gap(teams) > stage.widest_gap + 1e-6
        return self._rng.choice(stage.windows(stage.evenness.team_of if is_too_wide else teams))

    def _fill(self, team_of: Ints, first: int) -> None:
        """Improve each round in turn from `first` on, given those before it."""
        before = self._times(team_of[:first])
        for round_ in self._every[first:]:
            floor, left = self._costs.in_all(before) + self._floors[round_], self._every[round_:]
            with suppress(OutOfReachError):
                walk = self._walk(team_of, [round_], before)
                with suppress(OutOfReachError), self._budget.using(1 / len(left)):
                    walk.search(floor, PLAN.first_patience, self._budget)
                team_of[round_] = walk.best[0]
            before = before + self._times(team_of[[round_]])

    def _try_each_window(self) -> None:
        """Give a lone round a short walk in each window, since fresh starts keep to just a few."""
        (stage,), budget = self._stages, self._budget
        windows, nobody = stage.windows(None)[: PLAN.most_windows], self._times(self.best[:0])
        for turn, window in enumerate(windows):
            if self._is_perfect:
                return
            work = min(budget.left // (len(windows) - turn), PLAN.work_a_window)
            with suppress(OutOfReachError):
                walk = self._walk(self.best, [0], nobody, [window])
                with suppress(OutOfReachError), budget.at_most(work):
                    walk.search(self._floors[0], PLAN.first_patience, budget)
                self._keep_if_better(walk.best)

    def _try_a_design(self) -> None:
        """Start from a design, with alike players in one column so that each team gets one."""
        league, units = self._stages[0].league, self.best.shape[1]
        design = from_a_finite_field(units, self._teams, len(self._stages))
        if design is None or league.sizes.max() > 1 or (self.best == self._teams).any():
            return
        if not all(stage.is_open.all() for stage in self._stages):
            return
        lots = self._rng.sample(range(units), units)
        order = self._units_of[0][
            np.lexsort(np.vstack((lots, league.ratings, league.counts.T[::-1])))
        ]
        start = self.best.copy()
        start[: len(design), order] = design
        self._fill(start, len(design))
        if self._search(start, self._every):
            self._keep_if_better(start)

    def _improve(self) -> None:
        """Descend from the best rounds so far, and then from fresh starts."""
        team_of, fruitless = self.best.copy(), 0
        tries = PLAN.fruitless_starts if len(self._every) > 1 else PLAN.fruitless_starts_alone
        while not self._is_perfect:
            before = self._cost(self.best)
            self._descend(team_of)
            fruitless = 0 if self._cost(self.best) < before else fruitless + 1
            again = repeats_of(self._pairs, self._stages, self.rounds)
            repeats = again[self._pairs.counts].sum() // 2
            if fruitless >= (1 if repeats <= self._fewest else tries * self._budget.effort):
                break
            team_of = self._fresh_start()
            self._fill(team_of, 0)

    def _descend(self, team_of: Ints) -> None:
        """Improve all rounds at once, and each by itself, for as long as that helps."""
        cost, before = self._cost(team_of), np.inf
        try:
            while sum(self._floors) < cost < before:
                if len(self._every) > 1:
                    self._search(team_of, self._every)
                for round_ in self._rng.sample(self._every, len(self._every)):
                    self._search(team_of, [round_])
                cost, before = self._cost(team_of), cost
        finally:
            self._keep_if_better(team_of)

    def _search(self, team_of: Ints, rounds: list[int]) -> bool:
        """Improve these rounds in place, and return whether they have no fault."""
        others = self._beside(team_of, rounds)
        floor = self._costs.in_all(others) + sum(self._floors[round_] for round_ in rounds)
        patience = PLAN.patience_a_unit * team_of.shape[1] * len(rounds) // len(self._every)
        walk = self._walk(team_of, rounds, others)
        with suppress(OutOfReachError):
            walk.search(floor, patience, self._budget)
        team_of[rounds] = walk.best
        return walk.least < np.inf

    def _polish(self, round_: int) -> None:
        own, league = self._units_of[round_], self._stages[round_].league
        features: Floats = np.zeros((self.best.shape[1], league.features.shape[1]))
        features[own] = league.features
        walk = self._walk(self.best, [round_], self._beside(self.best, [round_]))
        try:
            polish(walk, features, own, self._rng, self._budget)
        finally:
            self.best[round_] = walk.team_of[0]
