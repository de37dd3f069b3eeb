"""Players who are on one team, such as a family."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from teamsorter_xl.solvers.league.rules.rule import Rule


@dataclass(frozen=True)
class Group(Rule):
    """These players become one unit, so no engine can part them."""

    name: str
    players: Sequence[int]

    def groups(self) -> Iterable[tuple[str, Sequence[int]]]:
        return [(self.name, self.players)]
