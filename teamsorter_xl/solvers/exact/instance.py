"""Turn a roster into the whole numbers that the searches use, with equal players as a class."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from teamsorter_xl.core.arrays import Ints

Pattern = tuple[int, ...]
"""A pattern is a team, as the sorted classes of its real players.

A pattern that is one short of the team size means that the team has a placeholder.
"""

Split = tuple[Pattern, ...]
"""A split holds the pattern of every team, in sorted order."""


@dataclass(frozen=True)
class SplitInstance:
    """Classes of equally rated players, to be put into equal teams.

    A measure is one criterion, or the average of several. Each measure is shifted to start at zero
    and divided by its common divisor, which makes the bounds tighter and changes no comparison.
    """

    members: tuple[tuple[int, ...], ...]
    """These are the players of each class. Unusual classes come first, as they fit fewest teams."""
    ratings: Ints
    """The ratings have shape (measures, classes + 1). The last column is the placeholder's."""
    steps: Ints
    """One unit of each measure is worth this many of the roster's units. The shape is (measures,).
    """
    teams: int
    team_size: int
    placeholders: int

    @classmethod
    def of(
        cls, players: Sequence[tuple[int, ...]], placeholder: tuple[int, ...], teams: int
    ) -> "SplitInstance":
        """Return the instance for splitting players with these ratings into this many teams.

        `placeholder` is the rating of the stand-ins that make the teams equal in size.
        """
        classes: defaultdict[tuple[int, ...], list[int]] = defaultdict(list)
        for player, rating in enumerate(players):
            classes[rating].append(player)

        def distance_from_median(rating: tuple[int, ...]) -> int:
            """Return the squared distance between these ratings and the placeholder's."""
            return sum(
                (value - median) ** 2 for value, median in zip(rating, placeholder, strict=True)
            )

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
        """Return how many figures are balanced: each criterion, and the average of several."""
        return len(self.steps)

    @cached_property
    def counts(self) -> NDArray[np.intp]:
        """Return the number of players in each class, followed by the number of placeholders."""
        return np.array([*map(len, self.members), self.placeholders], dtype=np.intp)

    @cached_property
    def totals(self) -> Ints:
        """Return each measure's sum over all players, including placeholders."""
        return self.ratings @ self.counts


def as_split(teams: Iterable[Iterable[int]]) -> Split:
    """Return teams of classes as a `Split`, by sorting within each team and then the teams."""
    return tuple(sorted(tuple(sorted(team)) for team in teams))
