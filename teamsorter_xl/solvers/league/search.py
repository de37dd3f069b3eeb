"""The plan of attack once the counts are settled: every arrangement, or else a search."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from random import Random

import numpy as np

from teamsorter_xl.core.arrays import Ints
from teamsorter_xl.core.budget import Budget, OutOfReachError
from teamsorter_xl.solvers.league.annealing import Run
from teamsorter_xl.solvers.league.candidates import BITS
from teamsorter_xl.solvers.league.dealing import dealt_again
from teamsorter_xl.solvers.league.draw import looks_as_good, wandered
from teamsorter_xl.solvers.league.evenness import Evenness
from teamsorter_xl.solvers.league.exhaustive import every_arrangement
from teamsorter_xl.solvers.league.instance import League
from teamsorter_xl.solvers.league.narrowing import Narrowing
from teamsorter_xl.solvers.league.objective import LeagueScore, Objective, narrowest_averages
from teamsorter_xl.solvers.league.params import DRAW, HELD_BACK, SEARCH, TABU
from teamsorter_xl.solvers.league.repair import another_start
from teamsorter_xl.solvers.league.tabu import is_tangled, walked_closer

_WORK_A_TRADE, _WORK_A_TRADE_FOR_LINKS, _WORK_A_TRADE_AND_COLUMN = 210_000, 110_000, 8_000
_USUAL_COLUMNS, _MOST_COLUMNS_IN_A_TRADE = 4, 30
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
    """An alternative's averages may be `alternative_gap` apart, or as far as the best one's."""
    with suppress(OutOfReachError), budget.holding_back(HELD_BACK.trying_all):
        return _try_all(objective, evenness, alternative_gap, rng, budget)

    league, ratings = objective.league, objective.league.player_ratings
    low, high = narrowest_averages(league, evenness.limits)
    unbeatable = max(objective.tolerated, high - low)
    negligible = (max(ratings) - min(ratings)) * SEARCH.negligible_gap
    objective = replace(objective, tolerated=max(objective.tolerated, negligible))
    enough, is_small = max(unbeatable, negligible), len(ratings) <= DRAW.most_players
    with budget.holding_back(DRAW.share if is_small else 0):
        runs, is_narrowest = _best_runs(objective, evenness, enough, rng, budget)
    best = runs[0].best
    if is_small:
        best = wandered(objective, best, runs[0].limits, rng, budget)

    score, gap = objective.score(best), league.strength_gap(best)
    is_narrowest &= gap > enough + _ROUNDING
    is_best = (is_narrowest or gap <= unbeatable + _ROUNDING) and not score.unmet_requests
    ranked = iter([(score, best), *((run.score, run.best) for run in runs)])
    return BestArrangements(
        _varied(league, ranked, alternative_gap),
        optimal=is_best and evenness.proven,
        narrowest_gap=gap if is_narrowest else 0.0,
    )


def _best_runs(
    objective: Objective, evenness: Evenness, enough: float, rng: Random, budget: Budget
) -> tuple[list[Run], bool]:
    """The best first, and whether its gap in strength is proven the narrowest, down to `enough`."""
    league, start, limits = objective.league, evenness.team_of, evenness.limits
    is_listable = len(league.units) <= BITS
    tangled = is_tangled(league) and not is_listable
    if tangled:
        with budget.using(TABU.share):
            start = walked_closer(league, start, limits, enough + _ROUNDING, rng, budget)
    if league.teams >= SEARCH.fewest_teams_to_deal:
        start = dealt_again(league, start, rng, budget)
    runs: list[Run] = []
    with budget.holding_back(SEARCH.exact_share if is_listable else 0):
        count, trades = _plan_runs(league, budget)
        for _ in range(count):
            is_shaken = runs and not tangled
            own = another_start(league, start, limits, rng, budget) if is_shaken else start
            runs.append(Run(objective, own, limits, rng))
            runs[-1].search(narrowest_averages(league, limits), trades, budget)
    runs.sort(key=lambda run: run.score)

    with budget.holding_back(SEARCH.last_polish_share if is_listable else SEARCH.long_run_share):
        narrowing = Narrowing(league, runs[0].best, enough, budget)
        narrowing.search(evenness)
    if narrowing.team_of is not runs[0].best:
        limits = Evenness.of(league, narrowing.team_of, proven=False).limits
        runs.insert(0, Run(objective, narrowing.team_of, limits, rng))
    runs[0].polish(int(trades * SEARCH.last_polish), budget)
    longer = min(trades * SEARCH.longest_run, _affordable_trades(league, budget))
    if not narrowing.is_proven and longer > trades:
        runs.append(Run(objective, runs[0].best, limits, rng))
        runs[-1].search(narrowest_averages(league, limits), longer, budget)
        runs.sort(key=lambda run: run.score)
    return runs, narrowing.is_proven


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


def _plan_runs(league: League, budget: Budget) -> tuple[int, int]:
    """How many runs, of how many trades. A longer time limit buys both more and longer ones."""
    longer = budget.effort**0.5
    a_team = SEARCH.trades_a_team_with_requests if league.request_pairs else SEARCH.trades_a_team
    tightness = 1 + SEARCH.more_trades_a_column * max(len(league.goals) + 1 - _USUAL_COLUMNS, 0)
    trades = int(
        longer
        * min(tightness, SEARCH.most_tightness)
        * (SEARCH.trades_a_run + league.teams * a_team)
    )
    affordable = _affordable_trades(league, budget)
    count = max(int(budget.effort * SEARCH.trades_in_all / trades), SEARCH.fewest_runs)
    count = min(count, int(longer * SEARCH.most_runs))
    if affordable < SEARCH.fewest_runs * SEARCH.too_few_trades_a_team * league.teams:
        count = 1
    return count, min(trades, int(affordable / (count + SEARCH.last_polish)))


def _affordable_trades(league: League, budget: Budget) -> int:
    columns = min(len(league.columns), _MOST_COLUMNS_IN_A_TRADE)
    links = sum(map(bool, (league.request_pairs, league.apart_pairs, league.timetable)))
    work = _WORK_A_TRADE + _WORK_A_TRADE_FOR_LINKS * links + _WORK_A_TRADE_AND_COLUMN * columns
    return int(0.9 * budget.left / work)


def _varied(
    league: League, ranked: Iterator[tuple[LeagueScore, Ints]], alternative_gap: float
) -> list[Ints]:
    best, first = next(ranked)
    widest_gap = max(best.average_gap, alternative_gap) + 1e-6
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
