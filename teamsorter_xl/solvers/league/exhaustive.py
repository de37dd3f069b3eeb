"""Every way to form a small league, which proves the best one best."""

import numpy as np

from teamsorter_xl.core.arrays import Ints
from teamsorter_xl.core.budget import Budget, OutOfReachError
from teamsorter_xl.solvers.league.evenness import Evenness, gaps_of
from teamsorter_xl.solvers.league.instance import FREE, League

_MOST_CELLS, _MOST_COUNT_CELLS = 1_500_000, 6_000_000


def every_arrangement(league: League, known: Evenness, budget: Budget) -> Ints:
    """Shape (arrangements, units): all that keep the rules and are most even.

    Of teams that are alike, each is opened only after the one before it.
    """
    counts, teams, size = league.counts, league.teams, league.size_column
    least, most = _limits_of_the_most_even(league, known)
    pinned = league.pins != FREE
    team_of = league.pins[None].copy()
    held = league.team_sums(counts[pinned], league.pins[pinned])[None]  # (rows, teams, columns)

    for unit in sorted(np.flatnonzero(~pinned).tolist(), key=lambda unit: -league.sizes[unit]):
        budget.spend(50_000 + 30 * (held.size + team_of.size))
        allowed = (held + counts[unit] <= most).all(axis=2)
        allowed &= np.isin(np.arange(teams), league.teams_open_to(unit))
        for alike in league.alike_teams:
            allowed[:, alike[1:]] &= held[:, alike[:-1], size] > 0
        for other in league.apart[unit]:
            allowed &= team_of[:, [other]] != np.arange(teams)
        rows, chosen = np.nonzero(allowed)
        if len(rows) > min(
            _MOST_CELLS // (len(league.units) + teams), _MOST_COUNT_CELLS // held[0].size
        ):
            raise OutOfReachError
        team_of, held = team_of[rows], held[rows]
        team_of[:, unit] = chosen
        held[np.arange(len(rows)), chosen] += counts[unit]
    budget.spend(15 * team_of.size * league.features.shape[1])
    rows = np.flatnonzero((held >= least).all(axis=(1, 2)))
    for gap in np.maximum(np.ptp(held, axis=1), 1).T[league.soft_columns]:
        rows = rows[gap[rows] == gap[rows].min()]
    return np.asarray(team_of[rows])


def _limits_of_the_most_even(league: League, known: Evenness) -> Ints:
    totals, gaps = league.counts.sum(axis=0), np.array(known.gaps)
    # Once a count might be made more even, those after it might have to be less so.
    improvable = np.flatnonzero(gaps > gaps_of(league.closest_limits))
    if not known.proven and len(improvable):
        gaps[improvable[0] + 1 :] = totals[improvable[0] + 1 :]
    limits = np.array([0 * totals, (totals + gaps * (league.teams - 1)) // league.teams])
    limits[0, league.size_column] = 1
    limits[:, league.hard_columns] = league.even_limits[:, league.hard_columns]
    return limits
