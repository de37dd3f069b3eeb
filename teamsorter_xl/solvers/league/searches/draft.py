"""The draft: a rule that a league can recite, and the yardstick for the search."""

import numpy as np

from teamsorter_xl.core.arrays import Ints
from teamsorter_xl.solvers.league.model.league import League
from teamsorter_xl.solvers.league.rules.units import FREE


def draft(league: League) -> Ints:
    """Return each unit's team. It looks no step ahead, so it can be left to break a rule.

    Pinned units are placed first. Then come those with a count that is never broken, those with a
    count that ranks before sizes, and the rest.
    """
    counts, team_of, size = league.counts, league.pins.copy(), league.size_column
    hard = len(league.hard_columns)
    means = league.ratings / league.sizes
    pinned = np.flatnonzero(team_of != FREE)
    totals = league.team_sums(league.ratings[pinned], team_of[pinned])
    held = league.team_sums(counts[pinned], team_of[pinned]).T.copy()  # (columns, teams)
    everywhere = np.arange(league.teams)

    def turn(unit: int) -> tuple[float, ...]:
        own = counts[unit, : size + 1].tolist()
        leads = any(own[:hard])
        before_sizes = (0 if leads else -count for count in own[hard:size])
        return -leads, *before_sizes, -own[size], means[unit]

    for unit in sorted(np.flatnonzero(team_of == FREE).tolist(), key=turn):
        options = np.array(sorted(league.choices[unit])) if unit in league.choices else everywhere
        closed = (rule.closed_to(unit, team_of[None]) for rule in league.constraints)
        ranks = [teams[0] for teams in closed if teams is not None]  # the lowest team is best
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
    return team_of
