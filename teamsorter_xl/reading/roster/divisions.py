"""Which division each player is in."""

from collections import Counter

from teamsorter_xl.core.contacts import shareable_label
from teamsorter_xl.core.wording import listed, quoted
from teamsorter_xl.reading.cells.grid import text_of
from teamsorter_xl.reading.cells.values import means_nothing
from teamsorter_xl.reading.columns.roles import Role
from teamsorter_xl.reading.roster.roster import Roster
from teamsorter_xl.reading.settings.advice import Advice
from teamsorter_xl.solvers.league.model.divisions import gathered

SORT_TOGETHER = Advice("To sort everyone together", "division_column", "none")


def read_divisions(roster: Roster) -> list[str]:
    """Each player's, or nothing where all are in one.

    Of an Age Group and a Division column, each is used only if it tells more players apart.
    """
    divisions = [""] * len(roster.names)
    for column in roster.claim(Role.DIVISION, "divisions"):
        cells = roster.read(column)
        typed = ["" if means_nothing(c) else shareable_label(text_of(c)) for c in cells]
        members = gathered(typed)
        if len(members.keys() - {""}) < 2:
            del roster.uses[column]
            continue
        for player in members.pop("", ()):
            cause = f"{roster.names[player]} has no {column.label}. Type one."
            roster.complain(player, column, cause, SORT_TOGETHER)
        of_player = {player: name for name, players in members.items() for player in players}
        own = [of_player.get(player, "") for player in range(len(typed))]
        both = [f"{first} {second}".strip() for first, second in zip(divisions, own, strict=True)]
        if len(set(both)) > len(set(divisions)):
            divisions = own if len(set(own)) == len(set(both)) else both
    if lone := [quoted(name) for name, times in Counter(divisions).items() if name and times == 1]:
        roster.findings.warn(f"Just one player is in {listed(lone, 'or', most=8)}. Is that a slip?")
    return divisions if any(divisions) else []
