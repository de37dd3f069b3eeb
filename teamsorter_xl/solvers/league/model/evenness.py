"""Measure how even some teams' counts are, and find the limits that hold others as even."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np

from teamsorter_xl.core.arrays import Ints
from teamsorter_xl.solvers.league.model.league import League
from teamsorter_xl.solvers.league.rules.units import FREE


@dataclass(frozen=True)
class Evenness:
    """An evenness records some teams, with the limits and gaps of their counts."""

    team_of: Ints
    """These teams keep every rule, and are within the limits."""
    limits: Ints
    gaps: list[int]
    """Each column has a gap, as `League.gaps` measures it."""
    proven: bool
    """If true, it is proven that no teams have more even counts."""

    @classmethod
    def measure(cls, league: League, team_of: Ints, *, proven: bool) -> "Evenness":
        """Return the evenness of the given teams: the least and most of each count on a team.

        Hard counts keep the limits of their rules instead.
        """
        team_counts = league.team_sums(league.counts, team_of)
        limits = league.with_shared_floors(
            np.array([team_counts.min(axis=0), team_counts.max(axis=0)])
        )
        limits[:, league.hard_columns] = league.even_limits[:, league.hard_columns]
        return cls(team_of, limits, league.gaps(limits).tolist(), proven)


def may_need_levelling(league: League, evenness: Evenness) -> bool:
    """Return whether team sizes might be evened further without narrowing their gap.

    That can happen when some, but not all, units are pinned, there are three or more teams, and
    their sizes are more than one apart.
    """
    is_pinned = league.pins != FREE
    is_partly_pinned = bool(is_pinned.any() and not is_pinned.all())
    return is_partly_pinned and league.teams > 2 and evenness.gaps[league.size_column] > 1


def limits_with_gaps(league: League, gaps: Sequence[int], usual: Ints) -> Iterator[Ints]:
    """Yield each set of limits whose least and most are `gaps` apart, nearest `usual` first.

    Columns past the end of `gaps` are left unlimited.
    """
    closest, limits = league.closest_limits, league.even_limits.copy()
    limits[:, len(gaps) :] = [[0], [len(league.names)]]
    limits[0, league.size_column] = max(limits[0, league.size_column], 1)
    loose_columns = []
    for column in league.soft_columns[: len(gaps) - len(league.hard_columns)]:
        if league.columns[column].is_a_floor:
            limits[0, column] += 1 - gaps[column]
        elif gaps[column] > 1:
            loose_columns.append(column)

    def lower_limits(column: int) -> list[int]:
        """Return the possible lower limits of a column, nearest to the usual one first."""
        lowest = max(closest[1, column] - gaps[column], int(column == league.size_column))
        return sorted(
            range(lowest, closest[0, column] + 1), key=lambda n: abs(n - usual[0, column])
        )

    for least in product(*map(lower_limits, loose_columns)):
        limits[:, loose_columns] = (
            least,
            [n + gaps[column] for n, column in zip(least, loose_columns, strict=True)],
        )
        yield limits.copy()
