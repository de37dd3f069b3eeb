"""Define the rule that holds players to one team, or to a choice of teams."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from teamsorter_xl.core.wording import list_of
from teamsorter_xl.solvers.league.rules.rule import Rule, Suspects


@dataclass(frozen=True)
class Pins(Rule):
    """Pins limit some players to certain teams. No engine offers them any other team."""

    teams_of: Mapping[int, frozenset[int]]

    def team_choices(self) -> Mapping[int, frozenset[int]]:
        return self.teams_of

    @property
    def cause(self) -> str:
        return "the players who are pinned or kept on their teams"

    def bound_players(self) -> Collection[int]:
        return self.teams_of

    def split_for(self, suspects: Suspects) -> list[Rule]:
        """Return a rule for each pinned suspect."""
        pinned = (player for player in suspects if player in self.teams_of)
        return [replace(self, teams_of={player: self.teams_of[player]}) for player in pinned]

    def clauses_about(self, suspects: Suspects, team_names: Sequence[str]) -> Iterator[str]:
        """Yield a clause for each pinned suspect, that names the teams they must be on."""
        for player in (suspect for suspect in suspects if suspect in self.teams_of):
            teams = list_of((team_names[team] for team in sorted(self.teams_of[player])), "or")
            yield f"{self.units.names[player]} must be on {teams}"
