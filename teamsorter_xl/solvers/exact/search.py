"""Find a quick split, prove the best score and count the optima, as far as the budget goes."""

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
    """The best line-ups that a search found, with what was proven about them."""

    lineups: Lineups
    """All these line-ups are equally fair."""
    optimal: bool
    complete: bool
    """This is true if `lineups` holds every optimum. Their order is then the same for any seed."""
    lower_bound: int
    """No split has a largest spread that is smaller than this."""


def search(instance: SplitInstance, rng: Random, budget: Budget) -> BestSplits:
    """Return the fairest line-ups that can be found within the budget."""
    if len(instance.members) == 1:
        sizes = [
            instance.team_size - (team < instance.placeholders) for team in range(instance.teams)
        ]
        any_split = as_split([0] * size for size in sizes)
        return BestSplits(
            DealtLineups(instance.members, any_split), optimal=True, complete=True, lower_bound=0
        )
    searcher = SplitSearch(instance, rng, budget)
    if searcher.prove() and (all_optima := searcher.count()):
        return BestSplits(all_optima, optimal=True, complete=True, lower_bound=searcher.lower_bound)
    return searcher.best_found()


class SplitSearch:
    """Finds the fairest split, proves it best and counts the optimal line-ups.

    Call `prove`, and then `count` if that succeeds. If either fails, call `best_found`.
    """

    def __init__(self, instance: SplitInstance, rng: Random, budget: Budget) -> None:
        self._instance, self._rng, self._budget = instance, rng, budget
        self._bounds = Bounds.of(instance)
        self._floor = SplitScore.of((self._bounds.high - self._bounds.low) * instance.steps)
        """No split has a better score than this."""
        self._local_search = LocalSearch(instance, rng)
        # A proof may leave these behind, so that the count need not work them out again.
        self._table: TwoTeamLineups | None = None
        self._sweeper: Sweeper | None = None
        self._graph: Graph | None = None
        self._bounds_of_optima = [self._bounds]

    @property
    def lower_bound(self) -> int:
        """Return the proven lower bound on the largest spread of any split."""
        return self._table.spread if self._table else self._floor.largest_spread

    @property
    def best_spread(self) -> int:
        """Return the largest spread of the best split found so far."""
        return self._table.spread if self._table else self._local_search.score.largest_spread

    def prove(self) -> bool:
        """Search for the fairest split, and return whether its score is proven to be the best."""
        instance, best, budget = self._instance, self._local_search, self._budget
        patience = PARAMS.first_patience + PARAMS.first_patience_a_team * instance.teams
        best.improve(self._floor, patience, budget)
        if best.score <= self._floor and (instance.team_size > 2 or instance.measures == 1):
            return True
        if self._two_team_lineups():
            return True
        with suppress(OutOfReachError), budget.hold_back(PARAMS.local_search_share):
            if instance.team_size == 2:
                self._prove_by_matching()
            else:
                self._prove_by_sweeps()
            return True
        patience = PARAMS.long_patience + PARAMS.long_patience_a_team * instance.teams
        best.improve(self._floor, patience, budget)
        return best.score <= self._floor

    def count(self) -> Lineups | None:
        """Return every optimal line-up as a numbered collection, or None if out of reach."""
        if table := self._two_team_lineups():
            return table
        with suppress(OutOfReachError):
            return ChainedLineups([self._count_within(bounds) for bounds in self._bounds_of_optima])
        return None

    def best_found(self) -> BestSplits:
        """Return the best line-ups that local search finds, for when they cannot all be counted.

        If they are not proven optimal, only one of them is returned, drawn at random.
        """
        splits = sorted(set(self._local_search.equally_fair_splits(self._budget)))
        found = ChainedLineups([DealtLineups(self._instance.members, split) for split in splits])
        if self._local_search.score <= self._floor:
            return BestSplits(found, optimal=True, complete=False, lower_bound=self.lower_bound)
        # Counting line-ups that may not be optimal could overstate how many are.
        only = OneLineup(found.lineup(self._rng.randrange(found.count)))
        return BestSplits(only, optimal=False, complete=False, lower_bound=self.lower_bound)

    def _two_team_lineups(self) -> TwoTeamLineups | None:
        """Return all optimal line-ups from a subset-sum table, which is built on the first call.

        Return None unless there are two teams and one measure, and the table is within reach.
        """
        if self._table is None and self._instance.teams == 2 and self._instance.measures == 1:
            with suppress(OutOfReachError):
                self._table = TwoTeamLineups(self._instance, self._budget)
        return self._table

    def _count_within(self, bounds: Bounds) -> Lineups:
        """Return the optimal line-ups that have these bounds, or raise `OutOfReachError`.

        A count that is forecast to take too long gets only a brief try.
        """
        instance, budget, score = self._instance, self._budget, self._local_search.score
        sweeper = self._sweeper or Sweeper(instance, bounds, budget)
        is_small = instance.counts[:-1].sum() <= PARAMS.small_roster
        share = PARAMS.small_count_share if is_small else PARAMS.large_count_share
        is_likely_to_fit = (
            self._graph or count_work(instance, self._local_search.teams) <= share * budget.left
        )
        with budget.use_at_most(budget.left if is_likely_to_fit else PARAMS.glance_work):
            graph = self._graph or sweeper.sweep(score)
            return GraphLineups(instance, sweeper.packing, graph, budget)

    def _prove_by_matching(self) -> None:
        """Find and prove the best score for teams of two, and record each optimum's bounds."""
        best, pairs = self._local_search, PairSearch(self._instance, self._budget)
        self._bounds_of_optima = pairs.best_bounds(self._bounds, best.score, best.adopt)
        self._floor = best.score

    def _prove_by_sweeps(self) -> None:
        """Prove the best score by sweeps, raising the lower bound until it meets the best split.

        A sweep's cost climbs steeply with its limit, so a cap on the largest spread creeps up from
        below. Narrow sweeps find better splits cheaply, and a complete sweep is the proof. If the
        last sweep holds every optimum, its graph is kept for the count.
        """
        self._sweeper = sweeper = Sweeper(self._instance, self._bounds, self._budget)
        best, base, width = self._local_search, self._floor.largest_spread, PARAMS.first_width
        cap = base + int((best.score.largest_spread - base) * PARAMS.first_cap)
        has_improved = False
        while self._floor < best.score:
            before, is_capped = best.score, cap < best.score.largest_spread
            # A score that a sweep has just found is probably the best, so its ties are wanted too.
            limit = before if has_improved else before.strict_limit()
            graph = sweeper.sweep(SplitScore.limit_on_spreads(cap) if is_capped else limit, width)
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
