"""The draft: a rule that a league can recite, and the yardstick for the search."""

import numpy as np

from teamsorter_xl.core.arrays import Ints
from teamsorter_xl.solvers.league.instance import FREE, League


def draft(league: League) -> Ints:
    """Each unit's team. It looks no step ahead, so it can be left with no sound choice.

    Pinned units are placed first. Then come those with a count that is never broken, those with a
    count that ranks before sizes, and the rest.
    """
    counts, team_of, size = league.counts, league.pins.copy(), league.size_column
    hard = len(league.hard_columns)
    means = league.ratings / league.sizes
    pinned = np.flatnonzero(team_of != FREE)
    totals = league.team_sums(league.ratings[pinned], team_of[pinned])
    held = league.team_sums(counts[pinned], team_of[pinned]).T.copy()  # (columns, teams)
    table, everywhere = league.timetable, np.arange(league.teams)
    clashes = league.team_sums(league.barred[pinned], team_of[pinned])

    def turn(unit: int) -> tuple[float, ...]:
        own = counts[unit, : size + 1].tolist()
        leads = any(own[:hard])
        before_sizes = (0 if leads else -count for count in own[hard:size])
        return -leads, *before_sizes, -own[size], means[unit]

    for unit in sorted(np.flatnonzero(team_of == FREE).tolist(), key=turn):
        options = np.array(sorted(league.choices[unit])) if unit in league.choices else everywhere
        ranks = []  # each has a value for each team, and the lowest is best
        if league.apart[unit]:
            ranks.append(np.isin(everywhere, team_of[list(league.apart[unit])]))
        if table:
            ranks.append(~((clashes + table.barred[unit] == 0) & table.open).any(axis=1))
        if counts[unit, :hard].any():
            ranks.append(counts[unit, :hard] @ held[:hard])
        for rank in (*ranks, held[size]):
            own = rank if options is everywhere else rank[options]
            options = options[own == own.min()]
        strengths = totals[options] / max(held[size, options[0]], 1)
        team = options[strengths.argmin() if means[unit] > strengths.max() else strengths.argmax()]
        team_of[unit] = team
        totals[team] += league.ratings[unit]
        held[:, team] += counts[unit]
        clashes[team] += league.barred[unit]
    return team_of
