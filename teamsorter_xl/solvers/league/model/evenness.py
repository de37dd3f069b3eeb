"""How even some teams' counts are, and the limits that would hold others as even."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np

from teamsorter_xl.core.arrays import Ints
from teamsorter_xl.solvers.league.model.league import League
from teamsorter_xl.solvers.league.rules.units import FREE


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


def may_need_levelling(league: League, evenness: Evenness) -> bool:
    """Return whether some players are held in place, and sizes can differ within their gap."""
    is_pinned = league.pins != FREE
    is_partly_pinned = bool(is_pinned.any() and not is_pinned.all())
    return is_partly_pinned and league.teams > 2 and evenness.gaps[league.size_column] > 1


def limits_with_gaps(league: League, gaps: Sequence[int], usual: Ints) -> Iterator[Ints]:
    """Yield each way to place limits that are `gaps` apart, nearest to `usual` first.

    Columns past the end of `gaps` are left free.
    """
    sure, limits = league.closest_limits, league.even_limits.copy()
    limits[:, len(gaps) :] = [[0], [len(league.names)]]
    limits[0, league.size_column] = max(limits[0, league.size_column], 1)
    loose = []
    for column in league.soft_columns[: len(gaps) - len(league.hard_columns)]:
        if league.columns[column].is_a_floor:
            limits[0, column] += 1 - gaps[column]
        elif gaps[column] > 1:
            loose.append(column)

    def leasts(column: int) -> list[int]:
        lowest = max(sure[1, column] - gaps[column], int(column == league.size_column))
        return sorted(range(lowest, sure[0, column] + 1), key=lambda n: abs(n - usual[0, column]))

    for least in product(*map(leasts, loose)):
        limits[:, loose] = least, [n + gaps[column] for n, column in zip(least, loose, strict=True)]
        yield limits.copy()
