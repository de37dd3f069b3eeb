"""Number the line-ups in a collection, so that one random number makes a uniform draw."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate
from math import factorial, prod
from typing import Protocol

from teamsorter_xl.solvers.exact.instance import Split

Lineup = list[list[int]]
"""A line-up lists the real players of each team."""


class Lineups(Protocol):
    """A collection of line-ups that can be fetched by number without being listed."""

    @property
    def count(self) -> int:
        """Return the number of line-ups in the collection."""

    def lineup(self, index: int) -> Lineup:
        """Return the line-up at an index. Each index below `count` gives a different line-up."""


class OneLineup:
    """A collection of just one line-up."""

    count = 1

    def __init__(self, teams: Lineup) -> None:
        self._teams = teams

    def lineup(self, index: int) -> Lineup:
        """Return the only line-up, whatever the index."""
        return self._teams


class ChainedLineups:
    """Several collections joined end to end. They must have no line-up in common."""

    def __init__(self, parts: Sequence[Lineups]) -> None:
        self._parts, self._starts = parts, [0, *accumulate(part.count for part in parts)]
        self.count = self._starts[-1]

    def lineup(self, index: int) -> Lineup:
        """Return the line-up at an index, counting through the collections in order."""
        part = bisect_right(self._starts, index) - 1
        return self._parts[part].lineup(index - self._starts[part])


class DealtLineups:
    """Every way to deal the actual players into one split's patterns of ratings."""

    def __init__(self, members: Sequence[Sequence[int]], split: Split) -> None:
        self._members, self._split = members, split
        orders = prod(factorial(len(players)) for players in members)
        within_teams = prod(factorial(n) for team in split for n in Counter(team).values())
        between_teams = prod(factorial(n) for n in Counter(split).values())
        self.count = orders // (within_teams * between_teams)

    def lineup(self, index: int) -> Lineup:
        """Return the line-up at an index, by reading the index as a shuffle of each class.

        Each player in turn takes a free place of their class, and the index says which. Places in
        one team are interchangeable, as are those in empty teams of one pattern. A run of such
        places owns its share of the indexes, and the rest of the index is passed on to the next
        player.
        """
        split, ways = self._split, self.count
        places: list[list[int]] = [[] for _ in self._members]
        for team, pattern in enumerate(split):
            for of_class in pattern:
                places[of_class].append(team)
        twins_end = [0] * len(split)
        for team in reversed(range(len(split))):
            has_twin = team + 1 < len(split) and split[team] == split[team + 1]
            twins_end[team] = twins_end[team + 1] if has_twin else team + 1
        opened = dict.fromkeys(twins_end, 0)
        twins = Counter(twins_end)

        teams: Lineup = [[] for _ in split]
        for players, free in zip(self._members, places, strict=True):
            for player in players:
                place, index = divmod(index * len(free), ways)
                team = free[place]
                after = team + 1
                if not teams[team]:
                    after = twins_end[team]
                    team = after - twins[after] + opened[after]
                    opened[after] += 1
                first, last = bisect_left(free, team), bisect_left(free, after)
                if last - first > 1:
                    index, ways = index + ways * (place - first), ways * (last - first)
                teams[team].append(player)
                del free[first]
            # Only their ratio matters, so the slow divisions by `len(free)` were left until now.
            orders = factorial(len(players))
            index, ways = index // orders, ways // orders
        return teams
