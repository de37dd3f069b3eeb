"""The split as the searches see it: whole numbers, with equally rated players as one class."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from teamsorter_xl.core.arrays import Ints

Pattern = tuple[int, ...]
"""A team as the sorted classes of its real players. One short of full means a placeholder."""

Split = tuple[Pattern, ...]
"""Every team's pattern, sorted."""


@dataclass(frozen=True)
class SplitInstance:
    """Classes of players to be put into equal teams.

    A measure is a criterion, or the average of several. Each is shifted to start at zero and
    divided by its common divisor, which makes the bounds tighter and changes no comparison.
    """

    members: tuple[tuple[int, ...], ...]
    """The players of each class. The most unusual classes come first: they fit fewest teams."""
    ratings: Ints
    """Shape (measures, classes + 1). The last column is the placeholder."""
    steps: Ints
    """Shape (measures,): what one unit of each is worth in the roster's own units."""
    teams: int
    team_size: int
    placeholders: int

    @classmethod
    def of(
        cls, players: Sequence[tuple[int, ...]], placeholder: tuple[int, ...], teams: int
    ) -> "SplitInstance":
        classes: defaultdict[tuple[int, ...], list[int]] = defaultdict(list)
        for player, rating in enumerate(players):
            classes[rating].append(player)

        def distance_from_median(rating: tuple[int, ...]) -> int:
            return sum((own - median) ** 2 for own, median in zip(rating, placeholder, strict=True))

        order = sorted(classes, key=lambda rating: (-distance_from_median(rating), rating))
        placeholders = -len(players) % teams
        ratings = np.array([*order, placeholder if placeholders else order[0]], dtype=np.int64).T
        ratings -= ratings.min(axis=1, keepdims=True)
        steps = np.maximum(np.gcd.reduce(ratings, axis=1), 1)
        return cls(
            members=tuple(tuple(classes[rating]) for rating in order),
            ratings=np.ascontiguousarray(ratings // steps[:, None]),
            steps=steps,
            teams=teams,
            team_size=(len(players) + placeholders) // teams,
            placeholders=placeholders,
        )

    @property
    def measures(self) -> int:
        return len(self.steps)

    @cached_property
    def counts(self) -> NDArray[np.intp]:
        """Shape (classes + 1,): the size of each class, then the number of placeholders."""
        return np.array([*map(len, self.members), self.placeholders], dtype=np.intp)

    @cached_property
    def totals(self) -> Ints:
        """Each measure summed over everyone, placeholders included."""
        return self.ratings @ self.counts


def as_split(teams: Iterable[Iterable[int]]) -> Split:
    return tuple(sorted(tuple(sorted(team)) for team in teams))
