"""Measure teams for the result, from the rules themselves and not from the search's sums."""

from collections.abc import Mapping, Sequence
from math import fsum
from statistics import fmean
from typing import Any

from teamsorter_xl.solvers.league.instance import League
from teamsorter_xl.solvers.league.result import Figures, Unmet
from teamsorter_xl.solvers.league.rule_kinds import Average, Count

Lineup = list[list[int]]
"""The players of each team."""


class Measurer:
    def __init__(self, league: League) -> None:
        self._league = league
        shown = [r for r in league.rules if isinstance(r, Count | Average) and r.figure]
        self._floors = [rule for rule in shown if isinstance(rule, Count) and rule.is_a_floor]
        others = (rule for rule in reversed(shown) if rule not in self._floors)
        self._shown = {rule.figure or "": rule for rule in others}
        """Of two rules with one figure, the earlier."""
        self.titles = {name: rule.title for name, rule in self._shown.items() if rule.title}
        self.requests = [pair for pair in league.pairs if pair.weight is not None]

    def teams(self, lineup: Lineup) -> list[dict[str, Any]]:
        """For each, the fields of `LeagueTeam` that are figures."""
        largest = max(map(len, lineup))
        teams = [
            self._fields({n: self._measure(n, team, largest) for n in self._shown})
            for team in lineup
        ]
        for rule in self._floors:
            for fields, team in zip(teams, lineup, strict=True):
                by_date = fields.setdefault(rule.figure or "", {})
                by_date[rule.title] = len(rule.players.intersection(team))
        return teams

    def gaps(self, lineup: Lineup) -> Figures:
        return Figures(**self._fields({name: self.gap(name, lineup) for name in self._shown}))

    def gap(self, name: str, lineup: Lineup) -> float | None:
        largest = max(map(len, lineup))
        measured = (self._measure(name, team, largest) for team in lineup if name in self._shown)
        known = [value for value in measured if value is not None]
        return round(max(known) - min(known), 8) if known else None

    def unmet(self, lineup: Lineup) -> list[Unmet]:
        names = self._league.names
        team_of = {player: team for team, members in enumerate(lineup) for player in members}
        return [
            Unmet(name=names[pair.first], plays_with=names[pair.second])
            for pair in self.requests
            if (team_of[pair.first] == team_of[pair.second]) != pair.together
        ]

    def requests_met(self, lineup: Lineup) -> int:
        return len(self.requests) - len(self.unmet(lineup))

    def teams_without(self, teams: Mapping[str, list[int]]) -> dict[str, list[str]]:
        wanted = (rule for rule in self._league.rules if isinstance(rule, Count) and rule.one)
        return {
            c.one: [name for name in teams if c.players.isdisjoint(teams[name])] for c in wanted
        }

    def _measure(self, name: str, members: Sequence[int], largest: int) -> float | None:
        rule = self._shown[name]
        if isinstance(rule, Average):
            values = [value for player in members if (value := rule.values[player]) is not None]
            values += [rule.empty_place] * (largest - len(members)) if rule.summed else []
            return round(fsum(values) if rule.summed else fmean(values), 10) if values else None
        counted = rule.players.intersection(members)
        return len({self._league.unit_of[p] for p in counted} if rule.once_a_group else counted)

    def _fields(self, measured: dict[str, float | None]) -> dict[str, Any]:
        """A figure that has no field of its own goes under `counts` or `averages`."""
        fields: dict[str, Any] = {}
        for name, value in sorted(measured.items()):
            if name in Figures.model_fields:
                fields[name] = value
            elif value is not None:
                kind = "counts" if isinstance(self._shown[name], Count) else "averages"
                fields.setdefault(kind, {})[name] = value
        return fields
