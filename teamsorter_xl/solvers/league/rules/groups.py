"""Define the rule that keeps some players, such as a family, on one team."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from teamsorter_xl.solvers.league.rules.rule import Rule


@dataclass(frozen=True)
class Group(Rule):
    """A group's players become one unit, so that no engine can separate them."""

    name: str
    players: Sequence[int]

    def groups(self) -> Iterable[tuple[str, Sequence[int]]]:
        """Return this group's name and players, as the only item of a list."""
        return [(self.name, self.players)]
