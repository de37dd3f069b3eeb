"""Units: a group that moves whole, or a player who has none."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from teamsorter_xl.core.arrays import Floats
from teamsorter_xl.core.wording import listed

FREE = -1
"""The team of a unit that is not placed yet."""

Arrangements = NDArray[np.integer]
"""Shape (arrangements, units): the team of each unit."""

Links = list[dict[int, int]]
"""For each unit, the others that it is paired with, and by how many pairs of players."""

PlayerPairs = Sequence[tuple[int, int]]


@dataclass(frozen=True)
class Units:
    """The units that are to be put on teams. A player who is in none takes no part."""

    names: Sequence[str] = ()
    teams: int = 0
    members: Sequence[Sequence[int]] = ()

    def __len__(self) -> int:
        return len(self.members)

    @cached_property
    def of_player(self) -> dict[int, int]:
        return {player: unit for unit, players in enumerate(self.members) for player in players}

    def named(self, players: Iterable[int]) -> str:
        return listed(self.names[player] for player in players)

    def links(self, pairs: Iterable[tuple[int, int]]) -> Links:
        """Return the links that these pairs of players make between different units."""
        links: Links = [{} for _ in self.members]
        for first, second in pairs:
            one, other = self.of_player.get(first), self.of_player.get(second)
            if one is not None and other is not None and one != other:
                links[one][other] = links[other][one] = links[one].get(other, 0) + 1
        return links

    def totals(self, team_of: Arrangements, values: NDArray[Any]) -> Floats:
        """Return each team's total, in shape (arrangements, teams), of a value for each place."""
        rows = len(team_of)
        places = (np.arange(rows)[:, None] * self.teams + team_of).ravel().astype(np.intp)
        weights = np.empty(team_of.shape)
        weights[:] = values
        totals = np.bincount(places, weights.ravel(), rows * self.teams)
        return totals.reshape(rows, self.teams).astype(np.float64, copy=False)
