"""Work out how many teams there are, and how many players sit out."""

from math import ceil
from typing import NamedTuple

from teamsorter_xl.core.errors import InputError
from teamsorter_xl.core.wording import count_of


class TeamCount(NamedTuple):
    """The players make this many teams, and leave this many on the bench."""

    teams: int
    bench: int


def team_count(players: int, teams: int | None, team_size: int | None) -> TeamCount:
    """Return the numbers of teams and of bench players, from a team count, a size or both.

    `team_size` is the most players that a team may have. `InputError` is raised if there are too
    few players for the teams that are asked for.
    """
    needed = ceil(players / team_size) if team_size else 0
    teams = teams or needed
    there_are = f"There {'is' if players == 1 else 'are'} {count_of(players, 'player')}"
    if teams > players:
        raise InputError(f"{there_are}, too few for {teams:,} teams. Ask for {players:,} at most.")
    if team_size and teams > needed and players <= teams * (team_size - 1):
        raise InputError(
            f"{there_are}, too few for {teams:,} teams of {team_size:,}. "
            "Give just the number of teams, or just their size."
        )
    return TeamCount(teams, max(players - teams * team_size, 0) if team_size else 0)
