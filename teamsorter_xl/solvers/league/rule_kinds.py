"""The four kinds of league rule. The solver knows these, and no rule by name.

Players are positions in the league's list of players, and teams are numbered from zero.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum


class Priority(IntEnum):
    """Where a count stands. Counts of one priority go in the order of the list of rules."""

    NEVER_BROKEN = 0
    BEFORE_SIZES = 1
    SIZES = 2
    AFTER_SIZES = 3
    BEFORE_AVERAGES = 4
    LAST = 5
    """Not held within one, but weighed against everything else that is left to even."""


@dataclass(frozen=True)
class Count:
    """Every team gets as many of these players, give or take one."""

    who: str
    """For sentences, in the plural: `women`."""
    players: frozenset[int]
    priority: Priority
    limits: tuple[int, int] | None = None
    """The least and the most on a team, in place of an even share. For `NEVER_BROKEN` only."""
    one: str = ""
    """The singular. If it is given, the result names the teams that have none."""
    once_a_group: bool = False
    weight: float = 0
    """Among what is left to even, which matters where the count cannot be held within one."""
    figure: str | None = None
    """What the result calls it: a field of `Figures`, or else a label. None leaves it out."""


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
class Average:
    """Every team has about the same average of a value."""

    values: Sequence[float | None]
    """One for each player. Those with None take no part."""
    weight: float
    figure: str | None = None
    """As for a count."""


Rule = Count | Pair | TeamChoice | Average
