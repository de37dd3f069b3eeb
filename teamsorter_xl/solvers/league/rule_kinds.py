"""The five kinds of league rule. The solver knows these, and no rule by name.

Players are positions in the league's list of players, and teams are numbered from zero.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum


class Priority(IntEnum):
    """Where a count stands. Counts of one priority go in the order of the list of rules."""

    NEVER_BROKEN = 0
    BEFORE_SIZES = 1
    SIZES = 2
    AFTER_SIZES = 3
    BEFORE_AVERAGES = 4
    FIRST_FLOOR = 5
    """Not evened: the least that any team has of any of these counts is made as high as can be."""
    SECOND_FLOOR = 6
    LAST = 7
    """Not held within one, but weighed against everything else that is left to even."""


@dataclass(frozen=True)
class Count:
    """Every team gets as many of these players, give or take one."""

    who: str
    """For sentences, in the plural: `women`."""
    players: frozenset[int]
    priority: Priority
    limits: tuple[int, int] | None = None
    """The least and the most on a team, in place of an even share."""
    never_alone: bool = False
    """No team has just one of them. For `NEVER_BROKEN` only."""
    one: str = ""
    """The singular. If it is given, the result names the teams that have none."""
    once_a_group: bool = False
    weight: float = 0
    """Among what is left to even, which matters where the count cannot be held within one."""
    figure: str | None = None
    """What the result calls it: a field of `Figures`, or else a label. None leaves it out."""
    title: str = ""
    """What a sheet calls it, where that depends on the players. For a floor, its date."""

    @property
    def is_a_floor(self) -> bool:
        return self.priority in (Priority.FIRST_FLOOR, Priority.SECOND_FLOOR)


@dataclass(frozen=True)
class Pair:
    """Two players are on one team, or on different teams."""

    first: int
    second: int
    together: bool
    weight: int | None = None
    """What it costs to go against it. None if that is never done."""
    label: str = ""
    """What the group is called that this pair holds together."""


@dataclass(frozen=True)
class TeamChoice:
    """A player is on one of these teams."""

    player: int
    teams: frozenset[int]


@dataclass(frozen=True)
class Slots:
    """Each team takes one slot, such as a practice night, that suits all of its players."""

    names: Sequence[str]
    barred: Mapping[int, frozenset[int]]
    """The slots that do not suit each player."""
    room: Sequence[int]
    """The most teams in each slot."""
    settled: Mapping[int, int]
    """The slot of each team that already has one."""


@dataclass(frozen=True)
class Average:
    """Every team has about the same average of a value."""

    values: Sequence[float | None]
    """One for each player. Those with None take no part."""
    weight: float
    figure: str | None = None
    title: str = ""
    summed: bool = False
    """Whether it is the teams' totals that should agree."""
    empty_place: float = 0
    """What a total gains for each player that the team has fewer than the largest."""


Rule = Count | Pair | TeamChoice | Slots | Average
