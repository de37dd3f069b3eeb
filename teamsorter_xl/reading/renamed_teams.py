"""A team that has been renamed is known by its players."""

from collections import Counter
from collections.abc import Collection, Mapping

from teamsorter_xl.core.names import BENCH


def successors(
    gone: Mapping[str, Collection[str]], new_team_of: Mapping[str, str], *, by_majority: bool
) -> dict[str, str]:
    """The new name of each old team that has one. No two get the same.

    `gone` has the players of each team whose name is no longer in use, and `new_team_of` the team
    of each player who is now under a new name. With `by_majority`, that must have more than half
    of the old team. Without, it is enough to have more of it than any other.
    """
    shared = Counter(
        (old, new_team_of[player]) for old in gone for player in gone[old] if player in new_team_of
    )
    found: dict[str, str] = {}
    for (old, new), players in shared.most_common():
        is_enough = not by_majority or 2 * players > len(gone[old])
        if is_enough and old not in found and new not in found.values():
            found[old] = new
    return {old: found[old] for old in gone if old in found}


def renamed_teams(as_sorted: Mapping[str, str], as_left: Mapping[str, str]) -> dict[str, str]:
    """Both have teams by the key of a name, with any mistyped team put right already."""
    old, in_use = {*as_sorted.values(), BENCH}, {*as_left.values(), BENCH}
    gone = {team: own for team, own in players_by_team(as_sorted).items() if team not in in_use}
    new_team_of = {player: team for player, team in as_left.items() if team and team not in old}
    return successors(gone, new_team_of, by_majority=False)


def players_by_team(team_of: Mapping[str, str]) -> dict[str, list[str]]:
    players: dict[str, list[str]] = {}
    for player, team in team_of.items():
        players.setdefault(team, []).append(player)
    return players
