"""How even the counts can be, one after another in order of priority."""

from dataclasses import dataclass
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
    proven: bool
    """That no teams are more even."""

    @classmethod
    def of(cls, league: League, team_of: Ints, *, proven: bool) -> "Evenness":
        held = league.team_sums(league.counts, team_of)
        limits = np.array([held.min(axis=0), held.max(axis=0)])
        limits[:, league.hard_columns] = league.even_limits[:, league.hard_columns]
        return cls(team_of, limits, proven)

    @property
    def gaps(self) -> list[int]:
        return gaps_of(self.limits)


def gaps_of(limits: Ints) -> list[int]:
    """A gap of one is as even as none."""
    return [max(most - least, 1) for least, most in limits.T.tolist()]


def most_even(
    league: League, known: Evenness | None, rng: Random, budget: Budget
) -> Evenness | None:
    """Narrow each count's gap in turn, holding those before it."""
    floors, proven = gaps_of(league.closest_limits), True
    is_large = league.teams > SEARCH.most_teams_for_lesser_counts
    last = league.size_column if is_large else len(league.columns) - 1
    try:
        arrangement = Arrangement(league, range(last + 1), budget)
        arrangement.keep_the_rules()
        for column in league.soft_columns:
            if known and known.gaps[column:] == floors[column:]:
                break
            if column > last:
                proven = False
                break
            gap = arrangement.gap(column)
            if known is None or known.gaps[column] > floors[column]:
                solve = arrangement.solve if known else arrangement.model.minimise
                answer = solve(gap, budget)
                proven &= answer.proven
                if answer.values is not None:
                    found = Evenness.of(league, arrangement.team_of(answer), proven=False)
                    if known is None or found.gaps[column] < known.gaps[column]:
                        known = _with_the_rest_mended(league, found, column, rng, budget)
            if known is None:
                return None
            arrangement.model.require(gap, most=known.gaps[column])
    except OutOfReachError:
        proven = False
    return known and Evenness(known.team_of, known.limits, proven)


def _with_the_rest_mended(
    league: League, found: Evenness, column: int, rng: Random, budget: Budget
) -> Evenness:
    """The programme has not looked past `column`, and trades even the later counts far faster."""
    limits = league.closest_limits.copy()
    limits[:, : column + 1] = found.limits[:, : column + 1]
    with budget.holding_back(0.7):
        team_of = meet_limits(league, found.team_of, limits, rng, budget)
    mended = Evenness.of(league, team_of, proven=False)
    return mended if league.keeps_the_rules(team_of) and mended.gaps < found.gaps else found
