"""List every way to form a small league, so that the best of them is proven best."""

import numpy as np

from teamsorter_xl.core.arrays import Ints
from teamsorter_xl.core.budget import Budget, OutOfReachError
from teamsorter_xl.solvers.league.model.evenness import Evenness, may_need_levelling
from teamsorter_xl.solvers.league.model.league import League
from teamsorter_xl.solvers.league.rules.units import FREE

_MOST_CELLS, _MOST_COUNT_CELLS = 1_500_000, 6_000_000
_MOST_FREE_UNITS = 40
_LEAST_GROWTH, _LAST_UNITS = 1.2, 8
"""Each unit multiplies the ways by at least `_LEAST_GROWTH`, except the last `_LAST_UNITS`.

Those last units only fill the places that are left.
"""


def every_arrangement(league: League, known: Evenness, budget: Budget) -> Ints:
    """Return all the arrangements that keep the rules and have the most even counts.

    There is one arrangement to a row. Among teams that are alike, each gets its first unit only
    after the one before it, which avoids duplicates. `OutOfReachError` is raised if there are too
    many arrangements.
    """
    counts, teams, size = league.counts, league.teams, league.size_column
    if (league.pins == FREE).sum() > _MOST_FREE_UNITS:
        raise OutOfReachError
    _, most = limits = _limits_of_the_most_even(league, known)
    pinned = league.pins != FREE
    team_of = league.pins[None].copy()
    # The shape is (rows, teams, columns).
    team_counts = league.team_sums(counts[pinned], league.pins[pinned])[None]

    free = sorted(np.flatnonzero(~pinned).tolist(), key=lambda unit: -league.sizes[unit])
    most_rows = min(
        _MOST_CELLS // (len(league.units) + teams), _MOST_COUNT_CELLS // team_counts.size
    )
    for turn, unit in enumerate(free, start=1):
        budget.spend(50_000 + 30 * (team_counts.size + team_of.size))
        allowed = (team_counts + counts[unit] <= most).all(axis=2)
        allowed &= np.isin(np.arange(teams), league.teams_open_to(unit))
        for alike in league.alike_teams:
            allowed[:, alike[1:]] &= team_counts[:, alike[:-1], size] > 0
        for rule in league.constraints:
            if (closed := rule.teams_closed_to(unit, team_of)) is not None:
                budget.charge(rule.work_per_check * len(team_of))
                allowed &= ~closed
        rows, chosen = np.nonzero(allowed)
        if len(rows) * _LEAST_GROWTH ** max(len(free) - turn - _LAST_UNITS, 0) > most_rows:
            raise OutOfReachError
        team_of, team_counts = team_of[rows], team_counts[rows]
        team_of[:, unit] = chosen
        team_counts[np.arange(len(rows)), chosen] += counts[unit]
    budget.spend(15 * team_of.size * league.features.shape[1])
    rows = np.flatnonzero(~league.limit_violations(team_counts, limits).any(axis=(1, 2)))
    budget.spend(len(rows) * league.work_per_check)
    rows = rows[league.broken_constraints(team_of[rows]) == 0]
    unevenness = league.unevenness(team_counts)
    for gap in (unevenness if may_need_levelling(league, known) else np.floor(unevenness)).T:
        rows = rows[gap[rows] == gap[rows].min()]
    return np.asarray(team_of[rows])


def _limits_of_the_most_even(league: League, known: Evenness) -> Ints:
    """Return limits wide enough to include all teams that are as even as `known`, or more so."""
    totals, gaps = league.counts.sum(axis=0), np.array(known.gaps)
    # Once a count might be made more even, those after it might have to be less so.
    improvable = np.flatnonzero(gaps > league.closest_gaps)
    if not known.proven and len(improvable):
        gaps[improvable[0] + 1 :] = totals[improvable[0] + 1 :]
    if may_need_levelling(league, known):
        gaps[league.size_column + 1 :] = totals[league.size_column + 1 :]
    limits = np.array([0 * totals, (totals + gaps * (league.teams - 1)) // league.teams])
    limits[0, league.size_column] = 1
    limits[:, league.hard_columns] = league.even_limits[:, league.hard_columns]
    return league.with_shared_floors(limits)
