"""The plan of attack for a league: the rules, the counts, then all arrangements or a search."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from random import Random

import numpy as np

from teamsorter_xl.core.arrays import Ints
from teamsorter_xl.core.budget import Budget, OutOfReachError
from teamsorter_xl.core.errors import InputError
from teamsorter_xl.solvers.league.annealing import Run
from teamsorter_xl.solvers.league.conflicts import refuse_conflicts
from teamsorter_xl.solvers.league.evenness import Evenness, gaps_of, most_even
from teamsorter_xl.solvers.league.exhaustive import every_arrangement
from teamsorter_xl.solvers.league.instance import League
from teamsorter_xl.solvers.league.objective import LeagueScore, Objective, narrowest_averages
from teamsorter_xl.solvers.league.params import SEARCH
from teamsorter_xl.solvers.league.repair import another_start, meet_limits

_WORK_A_TRADE, _WORK_A_TRADE_AND_COLUMN = 380_000, 20_000
_USUAL_COLUMNS, _MOST_COLUMNS_IN_A_TRADE = 4, 30
_MOST_RANKED = 2_000


@dataclass(frozen=True)
class BestArrangements:
    arrangements: list[Ints]
    """The best, then a few of like quality that differ clearly from it and from each other."""
    optimal: bool


def settle_counts(
    league: League, start: Ints, names: Sequence[str], rng: Random, budget: Budget
) -> Evenness:
    with budget.holding_back(0.5):
        team_of = meet_limits(league, start, league.closest_limits, rng, budget)
    known = Evenness.of(league, team_of, proven=True) if league.keeps_the_rules(team_of) else None
    if known and known.gaps == gaps_of(league.closest_limits):
        return known
    if not known:
        with suppress(OutOfReachError):
            refuse_conflicts(league, names, budget)
    with budget.holding_back(0.7 if known else 0.3):
        evenness = most_even(league, known, rng, budget)
    if evenness is None:
        raise InputError(
            "No teams were found that keep every pin and keep-apart and leave no team empty. "
            "Remove some of those rules, or allow more time."
        )
    return evenness


def search(
    objective: Objective, evenness: Evenness, like: float, rng: Random, budget: Budget
) -> BestArrangements:
    """An alternative's averages may be `like` apart, or as far as the best one's."""
    league = objective.league
    with suppress(OutOfReachError), budget.holding_back(0.5):
        every = every_arrangement(league, evenness, budget)
        every = every[rng.sample(range(len(every)), len(every))]  # ties fall to chance
        scores = objective.scores(every)
        ranked = ((LeagueScore(*scores[row]), every[row]) for row in np.lexsort(scores.T[::-1]))
        return BestArrangements(_varied(league, islice(ranked, _MOST_RANKED), like), optimal=True)

    ratings = league.player_ratings
    negligible = (max(ratings) - min(ratings)) * SEARCH.negligible_gap
    objective = replace(objective, tolerated=max(objective.tolerated, negligible))
    narrowest = narrowest_averages(league, evenness.limits)
    count, trades = _plan_runs(league, budget)
    runs: list[Run] = []
    for _ in range(count):
        start, limits = evenness.team_of, evenness.limits
        start = another_start(league, start, limits, rng, budget) if runs else start
        runs.append(Run(objective, start, limits, rng))
        runs[-1].search(narrowest, trades, budget)
    runs.sort(key=lambda run: run.score)
    ranked = ((run.score, run.best) for run in runs)
    return BestArrangements(_varied(league, ranked, like), optimal=False)


def _plan_runs(league: League, budget: Budget) -> tuple[int, int]:
    """How many runs, of how many trades. A longer time limit buys both more and longer ones."""
    longer = budget.effort**0.5
    a_team = SEARCH.trades_a_team_with_requests if any(league.requests) else SEARCH.trades_a_team
    columns = min(len(league.columns), _MOST_COLUMNS_IN_A_TRADE)
    tightness = 1 + SEARCH.more_trades_a_column * max(columns - _USUAL_COLUMNS, 0)
    trades = int(longer * tightness * (SEARCH.trades_a_run + league.teams * a_team))
    affordable = int(0.9 * budget.left / (_WORK_A_TRADE + _WORK_A_TRADE_AND_COLUMN * columns))
    count = max(int(budget.effort * SEARCH.trades_in_all / trades), SEARCH.fewest_runs)
    count = min(count, int(longer * SEARCH.most_runs))
    if affordable < SEARCH.fewest_runs * SEARCH.too_few_trades_a_team * league.teams:
        count = 1
    return count, min(trades, affordable // count)


def _varied(league: League, ranked: Iterator[tuple[LeagueScore, Ints]], like: float) -> list[Ints]:
    best, first = next(ranked)
    widest_gap = max(best.average_gap, like) + 1e-6
    most_unmet = best.unmet_requests * (1 + SEARCH.more_unmet_requests) + 1
    chosen = [first]
    for score, team_of in ranked:
        alike = score.average_gap <= widest_gap and score.unmet_requests <= most_unmet
        if alike and len(chosen) <= SEARCH.most_alternatives and _differs(league, team_of, chosen):
            chosen.append(team_of)
    return chosen


def _differs(league: League, team_of: Ints, others: Iterable[Ints]) -> bool:
    """Whether enough of the pairs of teammates are parted in each of the others."""

    def pairs_sharing(labels: Ints) -> int:
        sizes = np.unique(labels, return_counts=True)[1]
        return int((sizes * (sizes - 1)).sum())

    most = (1 - SEARCH.parted_teammates) * pairs_sharing(team_of)
    return all(pairs_sharing(team_of * league.teams + other) < most for other in others)
