"""The plan of attack once the counts are settled: every arrangement, or else a search."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from random import Random
from typing import NamedTuple

import numpy as np

from teamsorter_xl.core.arrays import Ints
from teamsorter_xl.core.budget import Budget, OutOfReachError
from teamsorter_xl.solvers.league.model.evenness import Evenness
from teamsorter_xl.solvers.league.model.league import League
from teamsorter_xl.solvers.league.model.objective import LeagueScore, Objective, narrowest_averages
from teamsorter_xl.solvers.league.params import DRAW, SEARCH, SHARE
from teamsorter_xl.solvers.league.proofs.candidates import BITS
from teamsorter_xl.solvers.league.proofs.exhaustive import every_arrangement
from teamsorter_xl.solvers.league.proofs.narrowing import Narrowing
from teamsorter_xl.solvers.league.searches.annealing import ScoredTeams
from teamsorter_xl.solvers.league.searches.dealing import deal_by_strength
from teamsorter_xl.solvers.league.searches.draw import draw_among_equals, looks_as_good
from teamsorter_xl.solvers.league.searches.restarts import Restarts
from teamsorter_xl.solvers.league.searches.tabu import is_tangled, walk_closer

_MOST_RANKED = 2_000
_ROUNDING = 1e-5


@dataclass(frozen=True)
class BestArrangements:
    arrangements: list[Ints]
    """The best, then a few of like quality that differ clearly from it and from each other."""
    optimal: bool = False
    """That no teams do better in the counts, the gap in strength or the requests."""
    all_tried: bool = False
    narrowest_gap: float = 0.0
    """Where more is proven than arithmetic shows: no teams with counts as even are closer."""


def search(
    objective: Objective, evenness: Evenness, alternative_gap: float, rng: Random, budget: Budget
) -> BestArrangements:
    """Return the best teams found with counts as even as `evenness` has them.

    An alternative's averages may be `alternative_gap` apart, or as far as the best one's.
    """
    with suppress(OutOfReachError), budget.using(SHARE.attempt):
        return _try_all(objective, evenness, alternative_gap, rng, budget)

    league, ratings = objective.league, objective.league.player_ratings
    low, high = narrowest_averages(league, evenness.limits)
    unbeatable = max(objective.tolerated, high - low)
    negligible = (max(ratings) - min(ratings)) * SEARCH.negligible_gap
    objective = replace(objective, tolerated=max(objective.tolerated, negligible))
    enough, is_small = max(unbeatable, negligible), len(ratings) <= DRAW.most_players
    with budget.using(SHARE.bulk if is_small else 1):
        found, is_narrowest = _by_trades_and_proof(objective, evenness, enough, rng, budget)
    best = found[0].team_of
    if is_small:
        limits = Evenness.of(league, best, proven=False).limits
        best = draw_among_equals(objective, best, limits, rng, budget)

    score, gap = objective.score(best), league.strength_gap(best)
    is_narrowest &= gap > enough + _ROUNDING
    is_best = (is_narrowest or gap <= unbeatable + _ROUNDING) and not score.unmet_wishes
    return BestArrangements(
        _varied(league, iter([(score, best), *found]), alternative_gap),
        optimal=is_best and evenness.proven,
        narrowest_gap=gap if is_narrowest else 0.0,
    )


class _Searched(NamedTuple):
    found: list[ScoredTeams]
    """The best first."""
    is_narrowest: bool
    """Whether its gap in strength is proven the narrowest, down to what is enough."""


def _by_trades_and_proof(
    objective: Objective, evenness: Evenness, enough: float, rng: Random, budget: Budget
) -> _Searched:
    """Search briefly where that reaches every bound, and at length only where it does not."""
    league, start, limits = objective.league, evenness.team_of, evenness.limits
    is_listable, gap = len(league.units) <= BITS, enough + _ROUNDING
    if is_tangled(league) and not is_listable:
        with budget.using(SHARE.bulk):
            start = walk_closer(league, start, limits, gap, rng, budget)
    if league.teams >= SEARCH.fewest_teams_to_deal:
        start = deal_by_strength(league, start, rng, budget)
    with budget.using(SHARE.attempt if is_listable else SHARE.bulk):
        runs = Restarts(objective, start, limits, rng, budget)
        runs.even_the_rest()
        evened = runs.best
        if not is_listable:  # so the exact search is slow, and trades get their chance first
            runs.chase(gap, np.inf)

    narrowing = Narrowing(league, runs.best.team_of, enough, budget)
    with budget.using(SHARE.bulk if is_listable else SHARE.attempt):
        narrowing.search(evenness)
    if narrowing.team_of is not runs.best.team_of:
        runs.add(narrowing.team_of, Evenness.of(league, narrowing.team_of, proven=False).limits)
    if narrowing.is_proven or not is_listable:
        gap = runs.best.score.average_gap
    with budget.using(SHARE.bulk):
        runs.chase(gap, 0)
    if runs.best is not evened or not runs.has_run:
        with budget.using(SHARE.bulk):
            runs.polish()
    elif narrowing.is_proven:
        runs.find_another()
    return _Searched(sorted(runs.found, key=lambda found: found.score), narrowing.is_proven)


def _try_all(
    objective: Objective, evenness: Evenness, alternative_gap: float, rng: Random, budget: Budget
) -> BestArrangements:
    league = objective.league
    every = every_arrangement(league, evenness, budget)
    every = every[rng.sample(range(len(every)), len(every))]  # ties fall to chance
    scores = objective.scores(every)
    order = np.lexsort(scores.T[::-1])[:_MOST_RANKED]
    drawn = order[looks_as_good(objective, every[order[0]], every[order])].min()
    ranked = ((LeagueScore(*scores[row]), every[row]) for row in (drawn, *order))
    gap = scores[drawn, 0] if scores[drawn, 0] > objective.tolerated + _ROUNDING else 0.0
    return BestArrangements(
        _varied(league, ranked, alternative_gap),
        optimal=True,
        all_tried=True,
        narrowest_gap=float(gap),
    )


def _varied(
    league: League, ranked: Iterator[tuple[LeagueScore, Ints]], alternative_gap: float
) -> list[Ints]:
    best, first = next(ranked)
    widest_gap = max(best.average_gap, alternative_gap) + 1e-6
    most_unmet = best.unmet_wishes * (1 + SEARCH.more_unmet_requests) + 1
    chosen = [first]
    for score, team_of in ranked:
        alike = score.average_gap <= widest_gap and score.unmet_wishes <= most_unmet
        if alike and len(chosen) <= SEARCH.most_alternatives and _differs(league, team_of, chosen):
            chosen.append(team_of)
    return chosen


def _differs(league: League, team_of: Ints, others: Iterable[Ints]) -> bool:
    """Return whether enough of the pairs of teammates are parted in each of the others."""

    def pairs_sharing(labels: Ints) -> int:
        sizes = np.unique(labels, return_counts=True)[1]
        return int((sizes * (sizes - 1)).sum())

    most = (1 - SEARCH.parted_teammates) * pairs_sharing(team_of)
    return all(pairs_sharing(team_of * league.teams + other) < most for other in others)
