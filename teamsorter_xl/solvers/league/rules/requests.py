"""Define the wish of players who ask to be with a friend."""

from dataclasses import dataclass
from typing import Any

from teamsorter_xl.core.arrays import Ints
from teamsorter_xl.solvers.league.result import Unmet
from teamsorter_xl.solvers.league.rules.pairs import PairCondition
from teamsorter_xl.solvers.league.rules.units import PlayerPairs


@dataclass(frozen=True)
class Requests(PairCondition):
    """Requests are wishes to be together. In each pair, the first player asks for the second."""

    is_hard = False
    wants_them_together = True

    def friends(self) -> PlayerPairs:
        """Return each request as a pair: the player who asks, and the friend."""
        return self.pairs

    def meta_fields(self, team_of: Ints) -> dict[str, Any]:
        """Return how many requests there are, how many are met, and which are not."""
        names, unit_of, teams = self.units.names, self.units.of_player, team_of.tolist()
        unmet = [
            Unmet(name=names[asker], plays_with=names[friend])
            for asker, friend in self.pairs
            if teams[unit_of[asker]] != teams[unit_of[friend]]
        ]
        requests = len(self.pairs)
        return {
            "requests": requests,
            "requests_met": requests - len(unmet),
            "unmet_requests": unmet,
        }
