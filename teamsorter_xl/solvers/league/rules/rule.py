"""Define what the engines ask of a rule.

The engines go through a list of rules, and know no kind of rule by name.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, ClassVar, NamedTuple

import numpy as np
from numpy.typing import NDArray

from teamsorter_xl.core.arrays import Bools, Floats, Ints
from teamsorter_xl.core.budget import OutOfReachError
from teamsorter_xl.solvers.league.rules.assignment_variables import AssignmentVariables
from teamsorter_xl.solvers.league.rules.offers import Trades
from teamsorter_xl.solvers.league.rules.units import Arrangements, PlayerPairs, Units

Suspects = tuple[int, ...]
"""Suspects are players whose rules may be in conflict."""


class Company(NamedTuple):
    """This asks that somebody be on a team with at least one of some others.

    A rule gives these as players, and a league turns them into units.
    """

    asker: int
    others: tuple[int, ...]


def company_by_unit(asked: Sequence[Company], units: int) -> list[list[int]]:
    """Return, for each unit, the positions of the company that it asks for or can give."""
    positions: list[list[int]] = [[] for _ in range(units)]
    for position, (asker, others) in enumerate(asked):
        for unit in (asker, *others):
            positions[unit].append(position)
    return positions


HasAny = Callable[[Iterable[int]], Bools]
"""This function takes some units, and tells which candidate teams have any of them."""


@dataclass(frozen=True)
class Rule:
    """A rule is something that the teams should keep to, stated in terms of players.

    Each league makes a copy of the rule that carries that league's units.
    """

    units: Units = field(default=Units(), kw_only=True, compare=False, repr=False)

    # How it shapes the model

    def groups(self) -> Iterable[tuple[str, Sequence[int]]]:
        """Return the name and players of each group that must stay together, by default none."""
        return ()

    def team_choices(self) -> Mapping[int, frozenset[int]]:
        """Return the allowed teams of each player whom this rule limits, by default nobody."""
        return {}

    def feature(self) -> Floats | None:
        """Return a number for each unit, whose team totals should be evened as a lesser aim.

        A typical player contributes 1 times the rule's weight. None, the default, means that the
        rule has nothing of this kind to even.
        """
        return None

    def visible_gaps(self, team_of: Arrangements) -> Floats | None:
        """Return each arrangement's gap between teams in the figure of this rule.

        A gap too small to notice is raised to the smallest noticeable gap, so that all such gaps
        compare equal. None, the default, means that nobody would look at the figure.
        """
        return None

    # How it is explained

    @property
    def cause(self) -> str:
        """Return the words that name this rule as a cause of uneven teams.

        They are empty by default, and for any rule that may be broken.
        """
        return ""

    def bound_players(self) -> Collection[int]:
        """Return the players who could be in a conflict through this rule, by default none."""
        return ()

    def refuse_if_impossible(self) -> None:
        """Do nothing, unless overridden to refuse a rule that the totals alone defeat.

        An override raises an `InputError`, with no player to blame.
        """

    def plain_conflicts(self, pins: Mapping[int, int]) -> Iterator[Suspects]:
        """Yield each set of players whose groups and pins alone break this rule.

        `pins` maps each pinned player to their team. By default nothing is yielded.
        """
        return iter(())

    def split_for(self, suspects: Suspects) -> "list[Rule]":
        """Return smaller rules that can each be blamed for a conflict among the given players.

        Together they ask of those players all that this rule does. By default the list holds just
        this rule.
        """
        return [self]

    def clauses_about(self, suspects: Suspects, team_names: Sequence[str]) -> Iterator[str]:
        """Yield clauses that say what this rule asks of the given players, by default none.

        They go into the message about a conflict.
        """
        return iter(())

    def meta_fields(self, team_of: Ints) -> dict[str, Any]:
        """Return the fields of `LeagueMeta` on how well this rule is kept, by default none."""
        return {}

    def team_fields(self, team_of: Ints) -> dict[str, Sequence[Any]]:
        """Return the fields of `LeagueTeam` that this rule decides, by default none.

        Each field has a value for each team.
        """
        return {}


class Follower(ABC):
    """A follower tracks the breaches of one condition while trades change the teams.

    It shares the array of teams with its caller, and so sees each change at once.
    """

    work: int = 0
    """This is the work that one call of `changes` takes."""

    @abstractmethod
    def changes(self, trades: Trades) -> NDArray[Any] | None:
        """Return the change in the number of breaches for each of the trades.

        None is a quick way to say that no trade changes anything.
        """

    @abstractmethod
    def units_in_breach(self) -> Ints:
        """Return two units that are involved in each breach, in shape (breaches, 2).

        The search offers these units in trades, to try to remove the breach.
        """

    def record_trade(self, first: int, second: int) -> None:  # noqa: B027 (most have nothing to update)
        """Update any stored state after these two teams have traded. By default, do nothing."""


@dataclass(frozen=True)
class Condition(Rule, ABC):
    """A condition is a rule that teams either keep or breach.

    A hard condition is called a constraint, and any other is a wish. Each kind has to say how it is
    checked and how a trade changes it. Where it says no more, an engine either checks whatever it
    finds, or steps aside and claims no proof.
    """

    is_hard: ClassVar[bool] = True
    is_a_need: ClassVar[bool] = False
    """A need is a wish that outranks any number of other wishes."""

    @property
    def is_idle(self) -> bool:
        """Return whether no placing of the units affects this condition, by default False."""
        return False

    # How it is checked

    @abstractmethod
    def breaches(self, team_of: Arrangements) -> Ints:
        """Return how many times each arrangement breaches this condition.

        The breaches of all needs are added up, and so are those of all other wishes.
        """

    @property
    def work_per_check(self) -> int:
        """Return the work that `breaches` takes for one arrangement."""
        return 10 * len(self.units)

    # How a trade changes it

    @abstractmethod
    def follow(self, team_of: Ints) -> Follower:
        """Return an object that keeps track of this condition's breaches as teams trade.

        It shares `team_of`, which the caller changes in place.
        """

    # How it goes into the integer programme

    def traits(self) -> Ints:
        """Return a row of numbers for each unit, equal for units that this rule treats alike.

        Units with equal rows can take each other's place. By default all rows differ.
        """
        return np.arange(len(self.units), dtype=np.int64)[:, None]

    def constrain(self, assignment: AssignmentVariables) -> object:
        """Add this constraint to the integer programme, and return any variables to share.

        The default raises `OutOfReachError`, for a kind that cannot be put in the programme. In the
        search for a conflict, only some players are in units. An override must then leave out any
        demand that one of the other players could satisfy.
        """
        raise OutOfReachError

    # How it is explained

    @property
    def cause(self) -> str:
        """Return "your other rules" as the cause of uneven teams, or "" for a mere wish."""
        return "your other rules" if self.is_hard else ""

    # What spares the engines work

    def team_traits(self) -> Sequence[int]:
        """Return a number for each team, equal for teams that this rule treats alike.

        Teams with equal numbers can swap all their players. By default all numbers differ.
        """
        return range(self.units.teams)

    def rivals(self) -> PlayerPairs:
        """Return the pairs of players who must never be on the same team, by default none."""
        return ()

    def friends(self) -> PlayerPairs:
        """Return the pairs of players whom this rule would like together, by default none."""
        return ()

    def company(self) -> Sequence[Company]:
        """Return whom this rule wants with at least one of some others, by default nobody.

        Each that fails must be one breach. The engines steer by that of constraints and needs.
        """
        return ()

    def as_a_need(self) -> "Condition":
        """Return a need for the same company, if this constraint asks for any, or else itself."""
        return self

    @cached_property
    def company_of_units(self) -> list[Company]:
        """Return the rule's `company` in terms of units, without any that no placing affects."""
        return [
            Company(self.units.of_player[asker], units)
            for asker, others in self.company()
            if (units := self.units.units_to_join(asker, others))
        ]

    @cached_property
    def company_with(self) -> list[list[int]]:
        """Return, for each unit, the positions in `company_of_units` that it has a part in."""
        return company_by_unit(self.company_of_units, len(self.units))

    def teams_closed_to(self, unit: int, placed: Arrangements) -> Bools | None:
        """Return which teams a unit cannot join without a breach, in each partial arrangement.

        Units that are not yet placed are `FREE`. The shape is (arrangements, teams). None, the
        default, means that no team is known to be closed.
        """
        return None

    def admits(self, has_any: HasAny, team: int) -> Bools | bool:
        """Return which candidate teams this rule allows as `team`, judging each by itself.

        The default, True, allows them all.
        """
        return True

    def teams_to_close(self, team_of: Ints) -> Bools | bool:
        """Return which teams to close to which units, as a simple stand-in for this rule.

        The shape is (units, teams). Any arrangement that avoids the closed teams, keeps rivals
        apart, and separates no friends who are together in `team_of`, must do as well by the rule
        as `team_of` does. The default raises `OutOfReachError`, for a kind that has no such
        stand-in.
        """
        raise OutOfReachError
