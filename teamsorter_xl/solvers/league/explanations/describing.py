"""Describe one division's arrangements in people's terms: names, teams, moves and trades."""

from collections.abc import Iterator, Sequence

import numpy as np

from teamsorter_xl.core.arrays import Ints
from teamsorter_xl.solvers.league.explanations.figures import Lineup, Measurer
from teamsorter_xl.solvers.league.model.divisions import Division
from teamsorter_xl.solvers.league.model.league import League
from teamsorter_xl.solvers.league.model.players import Player
from teamsorter_xl.solvers.league.result import Alternative, LeagueMember, LeagueTeam, Move, Trade
from teamsorter_xl.solvers.league.searches.steps import Stepper
from teamsorter_xl.solvers.league.searches.suggestions import best_trades

_COMPUTED_FIELDS = {"name", "division", "rating", "rating_is_median", "gender", "attendance"}
_COPIED_FIELDS = LeagueMember.model_fields.keys() - _COMPUTED_FIELDS


class Describer:
    """A describer turns a division's arrangements into the named parts of a result."""

    def __init__(
        self,
        division: Division,
        league: League,
        players: Sequence[Player],
        team_order: Sequence[Sequence[int]],
    ) -> None:
        """Make a describer for the league's `players`.

        `team_order` lists the sets of alike teams, each in the order in which its teams are to be
        filled.
        """
        self._division, self._league, self._players = division, league, players
        self._team_names, self._team_order = division.team_names, team_order
        self._is_rated = any(player.rating for player in division.players)
        self.measurer = Measurer(league)

    def lineup(self, team_of: Ints) -> Lineup:
        """Return each team's players, with the captains first.

        Within each set of alike teams, the lists of players are sorted and then dealt out in the
        order of `team_order`.
        """
        league, players, unit_teams = self._league, self._players, team_of.tolist()
        teams: Lineup = [[] for _ in range(league.teams)]
        for player in sorted(league.unit_of, key=lambda p: (not players[p].given.captain, p)):
            teams[unit_teams[league.unit_of[player]]].append(player)
        for alike in self._team_order:
            for position, team in zip(alike, sorted(teams[team] for team in alike), strict=True):
                teams[position] = team
        return teams

    def by_name(self, lineup: Lineup) -> dict[str, list[int]]:
        """Return each team's players, keyed by the team's name."""
        return dict(zip(self._team_names, lineup, strict=True))

    def teams(self, lineup: Lineup) -> list[LeagueTeam]:
        """Return the line-up as the result's teams, with their names, members and figures."""
        figures = self.measurer.teams(lineup)
        return [
            LeagueTeam(
                name=name,
                division=self._division.name or None,
                members=[self._member(self._players[player]) for player in lineup[team]],
                **figures[team],
            )
            for team, name in enumerate(self._team_names)
        ]

    def bench(self, players: Sequence[Player]) -> list[LeagueMember]:
        """Return the players who sit out as the result's members, marked with their division."""
        return [self._member(player, self._division.name) for player in players]

    def alternative(self, number: int, team_of: Ints) -> Alternative:
        """Return an arrangement as a numbered alternative, with its gap and requests met."""
        lineup = self.lineup(team_of)
        return Alternative(
            lineup=number,
            teams={name: self._names(members) for name, members in self.by_name(lineup).items()},
            average_gap=self.measurer.gap("average_rating", lineup),
            requests_met=self.measurer.requests_met(lineup),
        )

    def moves(self, lineup: Lineup) -> Iterator[Move]:
        """Yield a move for each player whom the line-up takes off their current team."""
        for name, members in self.by_name(lineup).items():
            for player in (self._players[member] for member in members):
                current = player.given.current_team
                if current and (left := self._team_names[current - 1]) != name:
                    yield Move(name=player.name, from_team=left, to_team=name)

    def trades(self, lineup: Lineup, stepper: Stepper) -> Iterator[Trade]:
        """Yield the best few swaps from this line-up, with the gap and requests met after each."""
        league, now = self._league, self.measurer.team_of(lineup)
        strength = "total_rating" if league.by_total else "average_rating"
        for team_of, is_better in best_trades(stepper, now):
            after: Lineup = [[] for _ in lineup]
            for player, unit in league.unit_of.items():
                after[team_of[unit]].append(player)
            traded = sorted(np.flatnonzero(team_of != now).tolist(), key=now.__getitem__)
            yield Trade(
                players={self._team_names[now[u]]: self._names(league.members[u]) for u in traded},
                gap=self.measurer.gap(strength, after),
                requests_met=self.measurer.requests_met(after),
                is_better=is_better,
            )

    def _names(self, players: Sequence[int]) -> list[str]:
        """Return the names of the players at these positions."""
        return [self._league.names[player] for player in players]

    def _member(self, player: Player, division: str = "") -> LeagueMember:
        """Return a player as the result shows them, leaving out details that are blank."""
        given = {name: getattr(player.given, name) or None for name in _COPIED_FIELDS}
        is_median = self._is_rated and (player.given.rating_is_median or not player.given.rating)
        return LeagueMember(
            name=player.name,
            division=division or None,
            rating=player.shown_rating if self._is_rated else None,
            rating_is_median=is_median or None,
            gender=player.gender or None,
            attendance=None if player.given.attendance is None else float(player.given.attendance),
            **given,
        )
