"""How even the counts can be, one after another in order of priority."""

from dataclasses import dataclass, replace
from random import Random

import numpy as np

from teamsorter_xl.core.arrays import Ints
from teamsorter_xl.core.budget import Budget, OutOfReachError
from teamsorter_xl.solvers.league.arrangement import Arrangement
from teamsorter_xl.solvers.league.instance import League
from teamsorter_xl.solvers.league.params import SEARCH
from teamsorter_xl.solvers.league.repair import meet_limits


@dataclass(frozen=True)
class Evenness:
    team_of: Ints
    """Teams that keep every rule, and are this even."""
    limits: Ints
    gaps: list[int]
    """As `League.gaps` gives them."""
    proven: bool
    """That no teams are more even."""

    @classmethod
    def of(cls, league: League, team_of: Ints, *, proven: bool) -> "Evenness":
        held = league.team_sums(league.counts, team_of)
        limits = league.with_shared_floors(np.array([held.min(axis=0), held.max(axis=0)]))
        limits[:, league.hard_columns] = league.even_limits[:, league.hard_columns]
        return cls(team_of, limits, league.gaps(limits).tolist(), proven)


def most_even(
    league: League, known: Evenness | None, rng: Random, budget: Budget
) -> Evenness | None:
    """Narrow each count's gap in turn, holding those before it."""
    narrowest, proven = league.closest_gaps, True
    is_large = league.teams > SEARCH.most_teams_for_lesser_counts
    last = league.size_column if is_large else len(league.columns) - 1
    for turn, column in enumerate(league.goals):
        if known and known.gaps[column:] == narrowest[column:]:
            break
        if known and known.gaps[column] > narrowest[column] and league.columns[column].is_a_floor:
            known = _with_floor_raised(league, known, column, rng, budget)
        if known is None or known.gaps[column] > narrowest[column]:
            try:
                if column > last:
                    raise OutOfReachError
                arrangement = Arrangement(league, range(league.with_its_floor(column).stop), budget)
                arrangement.keep_the_rules()
                if known:
                    arrangement.hold(league.goals[:turn], known.gaps)
                solve = arrangement.solve if known else arrangement.model.minimise
                answer = solve(arrangement.gap(column), budget)
                proven &= answer.proven
                if answer.values is not None:
                    found = Evenness.of(league, arrangement.team_of(answer), proven=False)
                    if known is None or found.gaps[column] < known.gaps[column]:
                        known = _with_the_rest_mended(league, found, column, rng, budget)
            except OutOfReachError:
                proven = False
        if known is None:
            return None
    return known and replace(known, proven=proven)


def _with_floor_raised(
    league: League, known: Evenness, column: int, rng: Random, budget: Budget
) -> Evenness:
    """One at a time. Trades that aim too high spread the shortfall, and not always thinly."""
    columns = league.with_its_floor(column)
    while known.gaps[column] > league.closest_gaps[column]:
        limits = known.limits.copy()
        limits[0, columns] += 1
        limits[0, columns.stop :] = 0
        with budget.holding_back(0.7):
            team_of = meet_limits(league, known.team_of, limits, rng, budget)
        if not league.is_within(limits, team_of):
            break
        known = Evenness.of(league, team_of, proven=False)
    return known


def _with_the_rest_mended(
    league: League, found: Evenness, column: int, rng: Random, budget: Budget
) -> Evenness:
    """The programme has not looked past `column`, and trades even the later counts far faster."""
    limits, settled = league.closest_limits.copy(), league.with_its_floor(column).stop
    limits[:, :settled] = found.limits[:, :settled]
    with budget.holding_back(0.7):
        team_of = meet_limits(league, found.team_of, limits, rng, budget)
    mended = Evenness.of(league, team_of, proven=False)
    return mended if league.keeps_the_rules(team_of) and mended.gaps < found.gaps else found
