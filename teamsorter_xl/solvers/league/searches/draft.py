"""Form teams by a draft, which a league can easily explain and the search is compared with."""

import numpy as np

from teamsorter_xl.core.arrays import Ints
from teamsorter_xl.solvers.league.model.league import League
from teamsorter_xl.solvers.league.rules.units import FREE


def draft(league: League) -> Ints:
    """Place the units on teams one at a time, and return each unit's team.

    Pinned units are placed first. Then come units with a count that is never broken, units with a
    count that ranks before sizes, and the rest. Each joins one of the smallest teams that the rules
    leave open: the weakest if the unit is stronger than all of those, and otherwise the strongest.
    The draft does not look ahead, so it can be forced to break a rule.
    """
    counts, team_of, size = league.counts, league.pins.copy(), league.size_column
    hard = len(league.hard_columns)
    means = league.ratings / league.sizes
    pinned = np.flatnonzero(team_of != FREE)
    totals = league.team_sums(league.ratings[pinned], team_of[pinned])
    team_counts = league.team_sums(counts[pinned], team_of[pinned]).T.copy()  # (columns, teams)
    all_teams = np.arange(league.teams)

    def pick_order(unit: int) -> tuple[float, ...]:
        """Return the sort key that decides how early a unit is placed."""
        unit_counts = counts[unit, : size + 1].tolist()
        leads = any(unit_counts[:hard])
        before_sizes = (0 if leads else -count for count in unit_counts[hard:size])
        return -leads, *before_sizes, -unit_counts[size], means[unit]

    for unit in sorted(np.flatnonzero(team_of == FREE).tolist(), key=pick_order):
        options = np.array(sorted(league.choices[unit])) if unit in league.choices else all_teams
        closed = (rule.teams_closed_to(unit, team_of[None]) for rule in league.constraints)
        ranks = [teams[0] for teams in closed if teams is not None]  # the lowest team is best
        if counts[unit, :hard].any():
            ranks.append(counts[unit, :hard] @ team_counts[:hard])
        for rank in (*ranks, team_counts[size]):
            option_ranks = rank if options is all_teams else rank[options]
            options = options[option_ranks == option_ranks.min()]
        strengths = totals[options] / max(team_counts[size, options[0]], 1)
        team = options[strengths.argmin() if means[unit] > strengths.max() else strengths.argmax()]
        team_of[unit] = team
        totals[team] += league.ratings[unit]
        team_counts[:, team] += counts[unit]
    return team_of
