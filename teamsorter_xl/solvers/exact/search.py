"""The plan of attack: a quick split, a proof, then a count, each as far as the budget goes."""

from contextlib import suppress
from dataclasses import dataclass
from random import Random

from teamsorter_xl.core.budget import Budget, OutOfReachError
from teamsorter_xl.solvers.exact.bounds import Bounds
from teamsorter_xl.solvers.exact.instance import SplitInstance, as_split
from teamsorter_xl.solvers.exact.lineups import ChainedLineups, DealtLineups, Lineups, OneLineup
from teamsorter_xl.solvers.exact.methods.counting import GraphLineups
from teamsorter_xl.solvers.exact.methods.forecast import count_work
from teamsorter_xl.solvers.exact.methods.local_search import LocalSearch
from teamsorter_xl.solvers.exact.methods.pairs import PairSearch
from teamsorter_xl.solvers.exact.methods.sweep import Graph, Sweeper
from teamsorter_xl.solvers.exact.methods.two_teams import TwoTeamLineups
from teamsorter_xl.solvers.exact.objective import SplitScore
from teamsorter_xl.solvers.exact.params import PARAMS


@dataclass(frozen=True)
class BestSplits:
    lineups: Lineups
    """Equally fair line-ups: the best found."""
    optimal: bool
    complete: bool
    """Whether `lineups` holds every optimal one. Their order then does not depend on the seed."""
    lower_bound: int
    """No split has a smaller largest spread."""


def search(instance: SplitInstance, rng: Random, budget: Budget) -> BestSplits:
    if len(instance.members) == 1:
        sizes = [
            instance.team_size - (team < instance.placeholders) for team in range(instance.teams)
        ]
        any_split = as_split([0] * size for size in sizes)
        return BestSplits(
            DealtLineups(instance.members, any_split), optimal=True, complete=True, lower_bound=0
        )
    searcher = SplitSearch(instance, rng, budget)
    if searcher.prove() and (every := searcher.count()):
        return BestSplits(every, optimal=True, complete=True, lower_bound=searcher.lower_bound)
    return searcher.those_found()


class SplitSearch:
    """Call `prove`, then `count` if that succeeds, then `those_found` if either does not."""

    def __init__(self, instance: SplitInstance, rng: Random, budget: Budget) -> None:
        self._instance, self._rng, self._budget = instance, rng, budget
        self._bounds = Bounds.of(instance)
        self._floor = SplitScore.of((self._bounds.high - self._bounds.low) * instance.steps)
        """No split has a better score."""
        self._best = LocalSearch(instance, rng)
        # What a proof may leave behind, which the count then need not work out again.
        self._table: TwoTeamLineups | None = None
        self._sweeper: Sweeper | None = None
        self._graph: Graph | None = None
        self._bounds_of_optima = [self._bounds]

    @property
    def lower_bound(self) -> int:
        return self._table.spread if self._table else self._floor.largest_spread

    @property
    def best_spread(self) -> int:
        return self._table.spread if self._table else self._best.score.largest_spread

    def prove(self) -> bool:
        """Whether the best score is known for certain."""
        instance, best, budget = self._instance, self._best, self._budget
        patience = PARAMS.first_patience + PARAMS.first_patience_a_team * instance.teams
        best.improve(self._floor, patience, budget)
        if best.score <= self._floor and (instance.team_size > 2 or instance.measures == 1):
            return True
        if self._by_table():
            return True
        with suppress(OutOfReachError), budget.holding_back(PARAMS.local_search_share):
            if instance.team_size == 2:
                self._prove_by_matching()
            else:
                self._prove_by_sweeps()
            return True
        patience = PARAMS.long_patience + PARAMS.long_patience_a_team * instance.teams
        best.improve(self._floor, patience, budget)
        return best.score <= self._floor

    def count(self) -> Lineups | None:
        """Every optimal line-up, unless that is out of reach."""
        if table := self._by_table():
            return table
        with suppress(OutOfReachError):
            return ChainedLineups([self._count_within(each) for each in self._bounds_of_optima])
        return None

    def those_found(self) -> BestSplits:
        splits = sorted(set(self._best.equally_fair_splits(self._budget)))
        found = ChainedLineups([DealtLineups(self._instance.members, split) for split in splits])
        if self._best.score <= self._floor:
            return BestSplits(found, optimal=True, complete=False, lower_bound=self.lower_bound)
        # Counting line-ups that may not be optimal could overstate how many are.
        only = OneLineup(found.lineup(self._rng.randrange(found.count)))
        return BestSplits(only, optimal=False, complete=False, lower_bound=self.lower_bound)

    def _by_table(self) -> TwoTeamLineups | None:
        if self._table is None and self._instance.teams == 2 and self._instance.measures == 1:
            with suppress(OutOfReachError):
                self._table = TwoTeamLineups(self._instance, self._budget)
        return self._table

    def _count_within(self, bounds: Bounds) -> Lineups:
        instance, budget, score = self._instance, self._budget, self._best.score
        sweeper = self._sweeper or Sweeper(instance, bounds, budget)
        is_small = instance.counts[:-1].sum() <= PARAMS.small_roster
        share = PARAMS.small_count_share if is_small else PARAMS.large_count_share
        is_likely = self._graph or count_work(instance, self._best.teams) <= share * budget.left
        with budget.at_most(budget.left if is_likely else PARAMS.glance_work):
            graph = self._graph or sweeper.sweep(score)
            return GraphLineups(instance, sweeper.packing, graph, budget)

    def _prove_by_matching(self) -> None:
        best, pairs = self._best, PairSearch(self._instance, self._budget)
        self._bounds_of_optima = pairs.best_bounds(self._bounds, best.score, best.adopt)
        self._floor = best.score

    def _prove_by_sweeps(self) -> None:
        """Raise the floor and lower the best score until they meet. May find every optimum too.

        A sweep's cost climbs steeply with its limit, so a cap on the largest spread creeps up from
        below. Narrow sweeps find better splits cheaply, and a complete one is the proof.
        """
        self._sweeper = sweeper = Sweeper(self._instance, self._bounds, self._budget)
        best, base, width = self._best, self._floor.largest_spread, PARAMS.first_width
        cap = base + int((best.score.largest_spread - base) * PARAMS.first_cap)
        has_improved = False
        while self._floor < best.score:
            before, is_capped = best.score, cap < best.score.largest_spread
            # A score that a sweep has just found is likely the best, and then its ties are wanted.
            limit = before if has_improved else before.just_below()
            graph = sweeper.sweep(SplitScore.all_up_to(cap) if is_capped else limit, width)
            if graph.levels:
                best.adopt(graph.any_split(sweeper.packing))
            has_improved = best.score < before
            if not graph.complete:
                width *= PARAMS.widening
            elif graph.levels or not is_capped:
                self._floor = best.score
                self._graph = graph if graph.levels else None
            else:
                self._floor = max(self._floor, SplitScore(cap + 1, 0, 0, ()))
                cap += max(int(self._instance.steps.min()), int((cap - base) * PARAMS.cap_growth))
                width = max(width // PARAMS.widening, PARAMS.first_width)
