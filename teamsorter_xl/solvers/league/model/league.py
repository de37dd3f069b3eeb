"""The rules as the engines see them: units that move whole, and what each brings to a team."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import pairwise
from statistics import fmean
from typing import Any

import numpy as np
from numpy.typing import NDArray

from teamsorter_xl.core.arithmetic import deviation
from teamsorter_xl.core.arrays import Bools, Floats, Ints
from teamsorter_xl.core.sets import joined
from teamsorter_xl.solvers.league.rules.averages import Average
from teamsorter_xl.solvers.league.rules.counts import Count, Priority
from teamsorter_xl.solvers.league.rules.rule import Condition, Rule
from teamsorter_xl.solvers.league.rules.units import FREE, Arrangements, Links, Units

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
        members: Sequence[Sequence[int]] | None = None,
    ) -> None:
        """Make a league whose units have these `members`, or else are the rules' groups."""
        self.names, self.player_ratings, self.teams = names, player_ratings, teams
        if members is None:
            groups = (players for rule in rules for _, players in rule.groups())
            members = joined(len(names), (bond for group in groups for bond in pairwise(group)))
        self.units = Units(names, teams, members)
        self.members, self.unit_of = members, self.units.of_player
        self.rules = [replace(rule, units=self.units) for rule in rules]

        conditions = [r for r in self.rules if isinstance(r, Condition) and not r.is_idle]
        self.constraints = [condition for condition in conditions if condition.is_hard]
        self.wishes = [condition for condition in conditions if not condition.is_hard]
        self.conditions = [*self.constraints, *self.wishes]

        held = (r for r in self.rules if isinstance(r, Count) and r.priority < Priority.LAST)
        self.columns = sorted(held, key=lambda count: count.priority)
        priorities = [count.priority for count in self.columns]
        self.hard_columns = range(priorities.count(Priority.NEVER_BROKEN))
        self.soft_columns = range(len(self.hard_columns), len(self.columns))
        self.size_column = priorities.index(Priority.SIZES)
        self.floors = [
            [column for column, priority in enumerate(priorities) if priority == floor]
            for floor in sorted({count.priority for count in self.columns if count.is_a_floor})
        ]
        """The sets of columns that share a floor."""
        self.goals = [c for c in self.soft_columns if self.with_its_floor(c).start == c]
        """The soft columns, with each floor's first standing for all of it."""
        self.never_alone: Bools = np.array([count.never_alone for count in self.columns])
        self.counts: Ints = np.column_stack([count.in_each_unit for count in self.columns])
        """Shape (units, columns)."""
        self.sizes: Ints = self.counts[:, self.size_column]
        totals = (sum(player_ratings[player] for player in unit) for unit in members)
        self.ratings: Ints = np.fromiter(totals, np.int64)
        self.by_total = any(isinstance(rule, Average) and rule.summed for rule in rules)

        self.choices: dict[int, frozenset[int]] = {}
        """The teams that are open to each unit that cannot be on just any."""
        for player, choice in self.choices_by_player.items():
            if (unit := self.unit_of.get(player)) is not None:
                self.choices[unit] = choice & self.choices.get(unit, choice)
        self.pins: Ints = np.full(len(members), FREE, dtype=np.int64)
        """The team of each unit that has only one to choose from."""
        for unit, choice in self.choices.items():
            self.pins[unit] = min(choice) if len(choice) == 1 else FREE

    def with_rules(
        self, rules: Sequence[Rule], members: Sequence[Sequence[int]] | None = None
    ) -> "League":
        """Return the same players under other rules. Any who are not in `members` take no part."""
        return League(self.names, self.player_ratings, self.teams, rules, members)

    # Strength

    def divisors(self, sizes: NDArray[Any]) -> Floats:
        """Return what a team's total is divided by. Totals are put on the scale of averages."""
        if self.by_total:
            return np.full(sizes.shape, len(self.player_ratings) / self.teams)
        return np.asarray(np.maximum(sizes, 1.0))

    def strengths(self, team_of: Ints) -> Floats:
        sizes = self.team_sums(self.sizes, team_of)
        return np.asarray(self.team_sums(self.ratings, team_of) / self.divisors(sizes))

    def strength_gap(self, team_of: Ints) -> float:
        return float(np.ptp(self.strengths(team_of)))

    def strength_gaps(self, team_of: Arrangements) -> Floats:
        """Return `strength_gap` for each of many arrangements."""
        totals, sizes = (self.units.totals(team_of, each) for each in (self.ratings, self.sizes))
        return np.asarray(np.ptp(totals / self.divisors(sizes), axis=1))

    @cached_property
    def mean_rating(self) -> float:
        return fmean(self.player_ratings)

    # What is left to even

    @cached_property
    def features(self) -> Floats:
        """Shape (units, features): what is left to even, as numbers whose team totals should agree.

        They are whole numbers, so that sums of their products are exact on any machine.
        """
        features = (rule.feature() for rule in self.rules)
        columns = [feature for feature in features if feature is not None and feature.any()]
        return np.asarray(np.rint(np.column_stack(columns) * FEATURE_UNIT))

    @cached_property
    def unit_penalty(self) -> float:
        """The cost at which a team's average being off weighs as much as a feature being off."""
        team_size = len(self.player_ratings) / self.teams
        return (FEATURE_UNIT * team_size / (deviation(self.player_ratings) or 1.0)) ** 2

    # Units and teams

    @cached_property
    def choices_by_player(self) -> dict[int, frozenset[int]]:
        choices: dict[int, frozenset[int]] = {}
        for rule in self.rules:
            for player, teams in rule.team_choices().items():
                choices[player] = teams & choices.get(player, teams)
        return choices

    def teams_open_to(self, unit: int) -> Sequence[int]:
        return sorted(self.choices[unit]) if unit in self.choices else range(self.teams)

    def open_teams(self) -> Bools:
        """Return `teams_open_to` for every unit, in shape (units, teams)."""
        is_open = np.ones((len(self.units), self.teams), bool)
        for unit, teams in self.choices.items():
            is_open[unit] = False
            is_open[unit, list(teams)] = True
        return is_open

    @cached_property
    def labels(self) -> dict[int, str]:
        """What each unit that is a group is called."""
        groups = (group for rule in self.rules for group in rule.groups())
        return {self.unit_of[players[0]]: name for name, players in groups}

    def groups_by_count(self, column: int) -> list[int]:
        """Return the units of several players, starting with the one that counts most."""
        groups = (unit for unit, players in enumerate(self.members) if len(players) > 1)
        return sorted(groups, key=lambda unit: -self.counts[unit, column])

    @cached_property
    def alike_teams(self) -> list[list[int]]:
        """Sets of teams that no rule tells apart."""
        traits: list[list[int]] = [[] for _ in range(self.teams)]
        for condition in self.conditions:
            for team, trait in enumerate(condition.team_traits()):
                traits[team].append(trait)
        for number, choice in enumerate(set(self.choices.values())):
            for team in choice:
                traits[team].append(number)
        alike: dict[tuple[int, ...], list[int]] = {}
        for team, its_traits in enumerate(traits):
            alike.setdefault(tuple(its_traits), []).append(team)
        return list(alike.values())

    @property
    def spare_units(self) -> int:
        """How many are left to place, once each team without a pinned unit has been given one."""
        pinned = self.pins[self.pins != FREE].tolist()
        return len(self.units) - len(pinned) - (self.teams - len(set(pinned)))

    def team_sums(self, values: NDArray[Any], team_of: Ints) -> NDArray[Any]:
        """Return a row for each team, from values that have a row for each unit."""
        sums = np.zeros((self.teams, *values.shape[1:]), dtype=values.dtype)
        np.add.at(sums, team_of, values)
        return sums

    # Conditions

    @cached_property
    def rivals(self) -> Links:
        return self.units.links(pair for rule in self.conditions for pair in rule.rivals())

    @cached_property
    def pairs_of_rivals(self) -> int:
        return sum(map(len, self.rivals)) // 2

    @cached_property
    def friends(self) -> Links:
        return self.units.links(pair for rule in self.conditions for pair in rule.friends())

    @cached_property
    def work_a_check(self) -> int:
        """The work that `broken_constraints` takes for one arrangement."""
        return sum(rule.work_a_check for rule in self.constraints)

    def broken_constraints(self, team_of: Arrangements) -> Ints:
        return _breaches(self.constraints, team_of)

    def unmet_wishes(self, team_of: Arrangements) -> Ints:
        return _breaches(self.wishes, team_of)

    def keeps_the_rules(self, team_of: Ints) -> bool:
        """Return whether no team is empty, and every rule that is never broken holds."""
        held = self.team_sums(self.counts, team_of)
        return bool(
            held[:, self.size_column].all()
            and not self.beyond(held, self.even_limits)[:, self.hard_columns].any()
            and all(team_of[unit] in teams for unit, teams in self.choices.items())
            and not self.broken_constraints(team_of[None]).any()
        )

    # Counts

    @cached_property
    def even_limits(self) -> Ints:
        """The limits that are stated, or else as even as each count's total allows."""
        limits = np.array([count.even_limits for count in self.columns], np.int64).T
        return self.with_shared_floors(limits.copy())

    def with_its_floor(self, column: int) -> range:
        shared = next((columns for columns in self.floors if column in columns), [column])
        return range(shared[0], shared[-1] + 1)

    def with_shared_floors(self, limits: Ints) -> Ints:
        """Give the columns of each floor one least and no most, and return the limits."""
        for columns in self.floors:
            limits[0, ..., columns] = limits[0, ..., columns].min(axis=0)
            limits[1, ..., columns] = len(self.names)
        return limits

    def gaps(self, limits: Ints) -> Ints:
        """Return how uneven each column is. Limits may have an axis of arrangements inside.

        A gap of one is as even as none. For a floor, it is one more than the floor falls short.
        """
        gaps: Ints = np.maximum(limits[1] - limits[0], 1)
        for columns in self.floors:
            gaps[..., columns] = self.even_limits[0, columns] - limits[0][..., columns] + 1
        return gaps

    def unevenness(self, held: Ints) -> Floats:
        """Return each goal's gap, from shape (arrangements, teams, columns).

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
    def closest_limits(self) -> Ints:
        """`even_limits`, widened as far as large groups and pins are sure to force them."""
        pinned = self.pins != FREE
        loads = self.team_sums(self.counts[pinned], self.pins[pinned]), self.counts[~pinned]
        (least, most), heaviest = self.even_limits, -np.sort(-np.concatenate(loads), axis=0)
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
        """Return how far `held`, whose last axis runs over `columns`, is past the limits."""
        distance = np.maximum(np.maximum(limits[0, columns] - held, held - limits[1, columns]), 0)
        if self.never_alone.any():
            return np.maximum(distance, (held == 1) & self.never_alone[columns])
        return distance

    def is_within(self, limits: Ints, team_of: Ints) -> bool:
        """Return whether the teams are within these limits, and keep the rules."""
        held = self.team_sums(self.counts, team_of)
        return not self.beyond(held, limits).any() and self.keeps_the_rules(team_of)


def _breaches(conditions: Iterable[Condition], team_of: Arrangements) -> Ints:
    total = np.zeros(len(team_of), np.int64)
    for condition in conditions:
        total += condition.breaches(team_of)
    return total
