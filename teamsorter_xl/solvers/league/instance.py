"""The rules as the searches see them: units that move whole, and what each brings to a team."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from statistics import fmean
from typing import Any

import numpy as np
from numpy.typing import NDArray

from teamsorter_xl.core.arrays import Bools, Floats, Ints
from teamsorter_xl.core.sets import joined
from teamsorter_xl.solvers.league.rule_kinds import (
    Average,
    Count,
    Pair,
    Priority,
    Rule,
    Slots,
    TeamChoice,
)
from teamsorter_xl.solvers.league.slots import NO_SLOT, Timetable

Links = list[dict[int, int]]
"""For each unit, the others that it is linked to, and the links' weight."""

FREE = -1
FEATURE_UNIT = 256
"""One typical player's worth of a feature."""


class League:
    """A unit is a group, or a player who has none. An arrangement `team_of` has shape (units,).

    The counts that are held within limits are the columns, in order of priority. An array of limits
    has shape (2, columns): the least and the most on a team. A team's strength is its average
    rating, or its total where those are evened.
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
        self.floors = [
            [column for column, own in enumerate(priorities) if own == priority]
            for priority in sorted({count.priority for count in self.columns if count.is_a_floor})
        ]
        """The sets of columns that share a floor."""
        self.goals = [c for c in self.soft_columns if self.with_its_floor(c).start == c]
        """The soft columns, with each floor's first standing for all of it."""
        self.never_alone: Bools = np.array([count.never_alone for count in self.columns])
        self.counts: Ints = np.column_stack([self.counted(count) for count in self.columns])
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
        self.apart_pairs, self.request_pairs = _pairs_of(self.apart), _pairs_of(self.requests)
        slots = next((rule for rule in rules if isinstance(rule, Slots)), None)
        self.timetable = Timetable(slots, self.unit_of, len(self.units), teams) if slots else None
        self.barred: Ints = self.timetable.barred if self.timetable else self.counts[:, :0]
        """Shape (units, slots), as in `Timetable`. It has no columns where there are no slots."""
        self.by_total = any(isinstance(rule, Average) and rule.summed for rule in rules)

    def divisors(self, sizes: NDArray[Any]) -> Floats:
        """A team's strength is its total over this. Totals are put on the scale of averages."""
        if self.by_total:
            return np.full(sizes.shape, len(self.player_ratings) / self.teams)
        return np.asarray(np.maximum(sizes, 1.0))

    def strengths(self, team_of: Ints) -> Floats:
        sizes = self.team_sums(self.sizes, team_of)
        return np.asarray(self.team_sums(self.ratings, team_of) / self.divisors(sizes))

    def strength_gap(self, team_of: Ints) -> float:
        return float(np.ptp(self.strengths(team_of)))

    def unmet_requests(self, team_of: NDArray[np.integer]) -> Ints:
        """From shape (arrangements, units) to the weight of those that each leaves unmet."""
        first, second, weight = self.request_table
        return np.asarray(((team_of[:, first] == team_of[:, second]) != (weight > 0)) @ abs(weight))

    @cached_property
    def request_table(self) -> Ints:
        """Shape (3, pairs): the first units of `request_pairs`, the second, and the weights."""
        return np.array(self.request_pairs, np.int64).reshape(-1, 3).T

    @cached_property
    def apart_table(self) -> Ints:
        """The same of `apart_pairs`."""
        return np.array(self.apart_pairs, np.int64).reshape(-1, 3).T

    def regrouped(self, units: list[list[int]]) -> "League":
        """The same rules for other units. Players who are in none take no part."""
        return League(self.names, self.player_ratings, self.teams, self.rules, units)

    def teams_open_to(self, unit: int) -> Sequence[int]:
        return sorted(self.choices[unit]) if unit in self.choices else range(self.teams)

    def open_teams(self) -> Bools:
        """Shape (units, teams): `teams_open_to` for every unit."""
        is_open = np.ones((len(self.units), self.teams), bool)
        for unit, teams in self.choices.items():
            is_open[unit] = np.isin(np.arange(self.teams), list(teams))
        return is_open

    @cached_property
    def mean_rating(self) -> float:
        return fmean(self.player_ratings)

    @cached_property
    def labels(self) -> dict[int, str]:
        """What each group is called."""
        bonds = (pair for pair in self.pairs if pair.label and pair.first in self.unit_of)
        return {self.unit_of[pair.first]: pair.label for pair in bonds}

    def groups_by_count(self, column: int) -> list[int]:
        """Return the units of several players, starting with the one that counts most."""
        groups = (unit for unit, members in enumerate(self.units) if len(members) > 1)
        return sorted(groups, key=lambda unit: -self.counts[unit, column])

    @cached_property
    def alike_teams(self) -> list[list[int]]:
        """Sets of teams that no rule tells apart."""
        named_by: list[list[int]] = [[] for _ in range(self.teams)]
        for number, choice in enumerate(set(self.choices.values())):
            for team in choice:
                named_by[team].append(number)
        settled = self.timetable.rule.settled if self.timetable else {}
        alike: dict[tuple[int, ...], list[int]] = {}
        for team, choices in enumerate(named_by):
            alike.setdefault((settled.get(team, NO_SLOT), *choices), []).append(team)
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
        return (FEATURE_UNIT * team_size / (deviation(self.player_ratings) or 1.0)) ** 2

    def _feature_columns(self) -> Iterator[Floats]:
        for rule in self.rules:
            if isinstance(rule, Count) and rule.weight:
                yield rule.weight * self.counted(rule).astype(np.float64)
            elif isinstance(rule, Average) and rule.weight:
                # As distances from the mean, a team with the league's average sums to zero.
                known = [value for value in rule.values if value is not None]
                mean = rule.empty_place if rule.summed else fmean(known)
                scale = rule.weight / (deviation(known) or np.inf)
                offsets = [0.0 if value is None else value - mean for value in rule.values]
                yield scale * np.array([sum(offsets[p] for p in own) for own in self.units])

    @cached_property
    def even_limits(self) -> Ints:
        """Those that are stated, or else as even as each count's total allows."""
        totals = self.counts.sum(axis=0)
        limits = np.array([totals // self.teams, -(-totals // self.teams)])
        for column, count in enumerate(self.columns):
            limits[:, column] = count.limits or limits[:, column]
        return self.with_shared_floors(limits)

    def with_its_floor(self, column: int) -> range:
        shared = next((columns for columns in self.floors if column in columns), [column])
        return range(shared[0], shared[-1] + 1)

    def with_shared_floors(self, limits: Ints) -> Ints:
        """The columns of a floor have one least, and no most."""
        for columns in self.floors:
            limits[0, ..., columns] = limits[0, ..., columns].min(axis=0)
            limits[1, ..., columns] = len(self.names)
        return limits

    def gaps(self, limits: Ints) -> Ints:
        """How uneven each column is, from 1 up. Limits may have an axis of arrangements inside.

        A gap of one is as even as none. For a floor, it is one more than the floor falls short.
        """
        gaps: Ints = np.maximum(limits[1] - limits[0], 1)
        for columns in self.floors:
            gaps[..., columns] = self.even_limits[0, columns] - limits[0][..., columns] + 1
        return gaps

    def unevenness(self, held: Ints) -> Floats:
        """From shape (arrangements, teams, columns) to (arrangements, goals): each goal's gap.

        Sizes also get a fraction that grows with their sum of squares. So where the gap is the
        same, 5, 4, 4, 3 ranks before 5, 5, 3, 3, whatever the later goals say.
        """
        limits = self.with_shared_floors(np.array([held.min(axis=1), held.max(axis=1)]))
        gaps, players = self.gaps(limits).astype(np.float64), len(self.names)
        size, larger = divmod(players, self.teams)
        least = self.teams * size**2 + larger * (2 * size + 1)
        squares = (held[..., self.size_column] ** 2).sum(axis=1)
        gaps[:, self.size_column] += (squares - least) / players**2
        return gaps[:, self.goals]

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
        limits = np.array([np.vstack((least, left // others)).min(axis=0), most])
        limits[1] = np.maximum(most, heaviest[0])
        limits[:, self.hard_columns] = self.even_limits[:, self.hard_columns]
        return self.with_shared_floors(limits)

    @cached_property
    def closest_gaps(self) -> list[int]:
        return list(self.gaps(self.closest_limits).tolist())

    def beyond(self, held: NDArray[Any], limits: Ints, columns: Ints | slice = slice(None)) -> Any:
        """How far each of `held`, whose last axis runs over `columns`, is from what it may be."""
        distance = np.maximum(np.maximum(limits[0, columns] - held, held - limits[1, columns]), 0)
        if self.never_alone.any():
            return np.maximum(distance, (held == 1) & self.never_alone[columns])
        return distance

    def slots_of(self, team_of: Ints) -> list[int]:
        """Empty where the league has no slots."""
        table = self.timetable
        return table.suiting(self.team_sums(table.barred, team_of)) if table else []

    def team_sums(self, values: NDArray[Any], team_of: Ints) -> NDArray[Any]:
        """`values` has a row for each unit, and the result one for each team."""
        sums = np.zeros((self.teams, *values.shape[1:]), dtype=values.dtype)
        np.add.at(sums, team_of, values)
        return sums

    def keeps_the_rules(self, team_of: Ints) -> bool:
        """Those that are never broken, and that no team is empty."""
        held = self.team_sums(self.counts, team_of)
        return bool(
            held[:, self.size_column].all()
            and not self.beyond(held, self.even_limits)[:, self.hard_columns].any()
            and all(team_of[a] != team_of[b] for a, b, _ in self.apart_pairs)
            and all(team_of[unit] in teams for unit, teams in self.choices.items())
            and NO_SLOT not in self.slots_of(team_of)
        )

    def is_within(self, limits: Ints, team_of: Ints) -> bool:
        held = self.team_sums(self.counts, team_of)
        return not self.beyond(held, limits).any() and self.keeps_the_rules(team_of)

    def counted(self, count: Count) -> Ints:
        units = [self.unit_of[player] for player in count.players if player in self.unit_of]
        counts = np.bincount(np.array(units, np.intp), minlength=len(self.units)).astype(np.int64)
        return np.minimum(counts, 1) if count.once_a_group else counts

    def _links(self, pairs: Iterable[Pair]) -> Links:
        links: Links = [{} for _ in self.units]
        for pair in pairs:
            one, other = self.unit_of.get(pair.first), self.unit_of.get(pair.second)
            if one is not None and other is not None and one != other:
                weight = 1  # of a pair that is never gone against
                if pair.weight:
                    weight = pair.weight if pair.together else -pair.weight
                links[one][other] = links[other][one] = links[one].get(other, 0) + weight
        return links


def _pairs_of(links: Links) -> list[tuple[int, int, int]]:
    return [(a, b, weight) for a, own in enumerate(links) for b, weight in own.items() if a < b]


def deviation(values: Sequence[float]) -> float:
    """The standard deviation, summed so that it is the same on any machine."""
    mean = fmean(values)
    return 0.0 if min(values) == max(values) else fmean((v - mean) ** 2 for v in values) ** 0.5
