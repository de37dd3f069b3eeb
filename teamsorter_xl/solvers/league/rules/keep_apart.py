"""Define the rule that some pairs of players are never on the same team."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from teamsorter_xl.core.arrays import Bools, Ints
from teamsorter_xl.solvers.league.rules.assignment_variables import AssignmentVariables
from teamsorter_xl.solvers.league.rules.pairs import PairCondition
from teamsorter_xl.solvers.league.rules.rule import Rule, Suspects
from teamsorter_xl.solvers.league.rules.units import FREE, Arrangements, PlayerPairs


@dataclass(frozen=True)
class KeepApart(PairCondition):
    """This constraint puts the two players of each pair on different teams."""

    wants_them_together = False

    def constrain(self, assignment: AssignmentVariables) -> None:
        """Require that no team in the programme has both units of a pair."""
        for first, second, _ in self.unit_pairs.tolist():
            one, other = assignment.set_of[first].on_team, assignment.set_of[second].on_team
            for team in one.keys() & other.keys():
                assignment.model.require({one[team]: 1, other[team]: 1}, most=1)

    def rivals(self) -> PlayerPairs:
        """Return the pairs of players who are kept apart."""
        return self.pairs

    def teams_closed_to(self, unit: int, placed: Arrangements) -> Bools | None:
        """Return which teams already hold a rival of the unit, or None if it has no rivals."""
        if not self.links[unit]:
            return None
        # The extra, last column absorbs the rivals who are not placed yet, as FREE is -1.
        closed = np.zeros((len(placed), self.units.teams + 1), bool)
        closed[np.arange(len(placed))[:, None], placed[:, list(self.links[unit])]] = True
        return closed[:, :-1]

    @property
    def cause(self) -> str:
        return "the players who are kept apart"

    def bound_players(self) -> Collection[int]:
        """Return every player who must be kept apart from someone."""
        return {player for pair in self.pairs for player in pair}

    def plain_conflicts(self, pins: Mapping[int, int]) -> Iterator[Suspects]:
        """Yield each pair to keep apart that is in one group, or is pinned to one team."""
        unit_of = self.units.of_player
        for one, other in map(sorted, self.pairs):
            if pins.get(one, FREE) == pins.get(other) or unit_of[one] == unit_of[other]:
                yield one, other

    def split_for(self, suspects: Suspects) -> list[Rule]:
        """Return a separate rule for each kept-apart pair among the given players."""
        return [replace(self, pairs=[pair]) for pair in self._pairs_among(suspects)]

    def clauses_about(self, suspects: Suspects, team_names: Sequence[str]) -> Iterator[str]:
        """Yield "A must be kept apart from B" for each such pair among the given players."""
        for one, other in self._pairs_among(suspects):
            yield f"{self.units.names[one]} must be kept apart from {self.units.names[other]}"

    def _pairs_among(self, suspects: Suspects) -> list[tuple[int, int]]:
        """Return the kept-apart pairs whose two players are both among those given, sorted."""
        return sorted(pair for pair in self.pairs if pair[0] in suspects and pair[1] in suspects)

    def meta_fields(self, team_of: Ints) -> dict[str, Any]:
        """Return `keep_apart_count`, the number of pairs of units that are kept apart."""
        return {"keep_apart_count": len(self.unit_pairs)}
