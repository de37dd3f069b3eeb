"""The rules as the searches see them: units that move whole, and what each brings to a team."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from statistics import fmean, pstdev
from typing import Any

import numpy as np
from numpy.typing import NDArray

from teamsorter_xl.core.arrays import Floats, Ints
from teamsorter_xl.core.sets import joined
from teamsorter_xl.solvers.league.rule_kinds import Average, Count, Pair, Priority, Rule, TeamChoice

Links = list[dict[int, int]]
"""For each unit, the others that it is linked to, and the links' weight."""

FREE = -1
FEATURE_UNIT = 256
"""One typical player's worth of a feature."""


class League:
    """A unit is a group, or a player who has none. An arrangement `team_of` has shape (units,).

    The counts that are held within limits are the columns, in order of priority. An array of limits
    has shape (2, columns): the least and the most on a team.
    """

    def __init__(
        self,
        names: Sequence[str],
        player_ratings: Sequence[int],
        teams: int,
        rules: Sequence[Rule],
        units: list[list[int]] | None = None,
    ) -> None:
        self.names, self.player_ratings, self.teams = names, player_ratings, teams
        self.rules = rules
        self.pairs = [rule for rule in rules if isinstance(rule, Pair)]
        bonds = ((p.first, p.second) for p in self.pairs if p.together and p.weight is None)
        self.units = joined(len(names), bonds) if units is None else units
        self.unit_of = {player: unit for unit, own in enumerate(self.units) for player in own}

        held = (r for r in rules if isinstance(r, Count) and r.priority < Priority.LAST)
        self.columns = sorted(held, key=lambda count: count.priority)
        priorities = [count.priority for count in self.columns]
        self.hard_columns = range(priorities.count(Priority.NEVER_BROKEN))
        self.soft_columns = range(len(self.hard_columns), len(self.columns))
        self.size_column = priorities.index(Priority.SIZES)
        self.counts: Ints = np.column_stack([self._counted(count) for count in self.columns])
        """Shape (units, columns)."""
        self.sizes: Ints = self.counts[:, self.size_column]
        totals = (sum(player_ratings[player] for player in own) for own in self.units)
        self.ratings: Ints = np.fromiter(totals, np.int64)

        self.choices: dict[int, frozenset[int]] = {}
        """The teams that are open to each unit that cannot be on just any."""
        for rule in rules:
            if isinstance(rule, TeamChoice) and rule.player in self.unit_of:
                unit = self.unit_of[rule.player]
                self.choices[unit] = rule.teams & self.choices.get(unit, rule.teams)
        self.pins: Ints = np.full(len(self.units), FREE, dtype=np.int64)
        """The team of each unit that has only one to choose from."""
        for unit, own in self.choices.items():
            self.pins[unit] = min(own) if len(own) == 1 else FREE
        self.apart = self._links(p for p in self.pairs if p.weight is None and not p.together)
        self.requests = self._links(p for p in self.pairs if p.weight is not None)
        """Below zero for units that would rather be apart."""

    def regrouped(self, units: list[list[int]]) -> "League":
        """The same rules for other units. Players who are in none take no part."""
        return League(self.names, self.player_ratings, self.teams, self.rules, units)

    def teams_open_to(self, unit: int) -> Sequence[int]:
        return sorted(self.choices[unit]) if unit in self.choices else range(self.teams)

    @cached_property
    def alike_teams(self) -> list[list[int]]:
        """Sets of teams that no rule tells apart."""
        named_by: list[list[int]] = [[] for _ in range(self.teams)]
        for number, choice in enumerate(set(self.choices.values())):
            for team in choice:
                named_by[team].append(number)
        alike: dict[tuple[int, ...], list[int]] = {}
        for team, choices in enumerate(named_by):
            alike.setdefault(tuple(choices), []).append(team)
        return list(alike.values())

    @property
    def spare_units(self) -> int:
        """How many are left to place, once each team without a pinned unit has been given one."""
        pinned = self.pins[self.pins != FREE]
        return len(self.units) - len(pinned) - (self.teams - len(np.unique(pinned)))

    @cached_property
    def features(self) -> Floats:
        """Shape (units, features): what is left to even, as numbers whose team totals should agree.

        They are whole numbers, so that sums of their products are exact on any machine.
        """
        columns = [column for column in self._feature_columns() if column.any()]
        return np.asarray(np.rint(np.column_stack(columns) * FEATURE_UNIT))

    @cached_property
    def unit_penalty(self) -> float:
        """At this cost, a team's average being off weighs as much as a feature being off."""
        team_size = len(self.player_ratings) / self.teams
        return (FEATURE_UNIT * team_size / (pstdev(self.player_ratings) or 1.0)) ** 2

    def _feature_columns(self) -> Iterator[Floats]:
        for rule in self.rules:
            if isinstance(rule, Count) and rule.weight:
                yield rule.weight * self._counted(rule).astype(np.float64)
            elif isinstance(rule, Average):
                # As distances from the mean, a team with the league's average sums to zero.
                known = [value for value in rule.values if value is not None]
                mean, scale = fmean(known), rule.weight / (pstdev(known) or np.inf)
                offsets = [0.0 if value is None else value - mean for value in rule.values]
                yield scale * np.array([sum(offsets[p] for p in own) for own in self.units])

    @cached_property
    def even_limits(self) -> Ints:
        """Those that are stated, or else as even as each count's total allows."""
        totals = self.counts.sum(axis=0)
        limits = np.array([totals // self.teams, -(-totals // self.teams)])
        for column in self.hard_columns:
            limits[:, column] = self.columns[column].limits or limits[:, column]
        return limits

    @cached_property
    def forced_loads(self) -> Ints:
        """Shape (teams + free units, columns): what is pinned to each team, then each unit's."""
        pinned = self.pins != FREE
        return np.concatenate(
            (self.team_sums(self.counts[pinned], self.pins[pinned]), self.counts[~pinned])
        )

    @cached_property
    def closest_limits(self) -> Ints:
        """`even_limits`, widened as far as large groups and pins are sure to force them."""
        (least, most), heaviest = self.even_limits, -np.sort(-self.forced_loads, axis=0)
        others = self.teams - np.arange(1, self.teams)[:, None]
        left = self.counts.sum(axis=0) - np.cumsum(heaviest[: self.teams - 1], axis=0)
        limits = np.array(
            [np.minimum(least, (left // others).min(axis=0)), np.maximum(most, heaviest[0])]
        )
        limits[:, self.hard_columns] = self.even_limits[:, self.hard_columns]
        return limits

    def team_sums(self, values: NDArray[Any], team_of: Ints) -> NDArray[Any]:
        """`values` has a row for each unit, and the result one for each team."""
        sums = np.zeros((self.teams, *values.shape[1:]), dtype=values.dtype)
        np.add.at(sums, team_of, values)
        return sums

    def keeps_the_rules(self, team_of: Ints) -> bool:
        """Those that are never broken, and that no team is empty."""
        held = self.team_sums(self.counts, team_of)
        hard, (least, most) = held[:, self.hard_columns], self.even_limits[:, self.hard_columns]
        return bool(
            held[:, self.size_column].all()
            and ((least <= hard) & (hard <= most)).all()
            and all(team_of[a] != team_of[b] for a, b, _ in pairs_of(self.apart))
            and all(team_of[unit] in teams for unit, teams in self.choices.items())
        )

    def is_within(self, limits: Ints, team_of: Ints) -> bool:
        held = self.team_sums(self.counts, team_of)
        return bool(((limits[0] <= held) & (held <= limits[1])).all()) and self.keeps_the_rules(
            team_of
        )

    def _counted(self, count: Count) -> Ints:
        units = [self.unit_of[player] for player in count.players if player in self.unit_of]
        counts = np.bincount(np.array(units, np.intp), minlength=len(self.units)).astype(np.int64)
        return np.minimum(counts, 1) if count.once_a_group else counts

    def _links(self, pairs: Iterable[Pair]) -> Links:
        links: Links = [{} for _ in self.units]
        for pair in pairs:
            one, other = self.unit_of.get(pair.first), self.unit_of.get(pair.second)
            if one is not None and other is not None and one != other:
                weight = pair.weight and (pair.weight if pair.together else -pair.weight)
                links[one][other] = links[other][one] = links[one].get(other, 0) + (weight or 1)
        return links


def pairs_of(links: Links) -> list[tuple[int, int, int]]:
    return [(a, b, weight) for a, own in enumerate(links) for b, weight in own.items() if a < b]
