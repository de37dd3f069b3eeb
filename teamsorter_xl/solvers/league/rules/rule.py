"""What the engines ask of a rule. They walk a list of rules, and know no kind by name."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from teamsorter_xl.core.arrays import Bools, Floats, Ints
from teamsorter_xl.core.budget import OutOfReachError
from teamsorter_xl.solvers.league.rules.offers import Offer
from teamsorter_xl.solvers.league.rules.placing import AssignmentVariables
from teamsorter_xl.solvers.league.rules.units import Arrangements, PlayerPairs, Units

Suspects = tuple[int, ...]
"""Players whose rules may not all be able to hold."""

HasAny = Callable[[Iterable[int]], Bools]
"""Tells, for each of some candidate teams, whether it has any of these units."""


@dataclass(frozen=True)
class Rule:
    """A rule is stated for players. A league makes its own copy, which has that league's units."""

    units: Units = field(default=Units(), kw_only=True, compare=False, repr=False)

    # How it shapes the model

    def groups(self) -> Iterable[tuple[str, Sequence[int]]]:
        """Return the name and the players of each group that must be one unit."""
        return ()

    def team_choices(self) -> Mapping[int, frozenset[int]]:
        """Return the teams that are open to each player who cannot be on just any."""
        return {}

    def feature(self) -> Floats | None:
        """Return a number for each unit whose team totals should agree, once all else is settled.

        One typical player's worth is 1, times the rule's weight.
        """
        return None

    def seen_gaps(self, team_of: Arrangements) -> Floats | None:
        """Return each arrangement's gap in this rule's figure, or the least that would be seen."""
        return None

    # How it is explained

    @property
    def cause(self) -> str:
        """What to blame for uneven teams. It is empty for a rule that may be broken."""
        return ""

    def bound_players(self) -> Collection[int]:
        """Return the players who could be in a conflict because of this rule."""
        return ()

    def refuse_if_impossible(self) -> None:
        """Raise an `InputError` if the numbers alone defeat this rule, with no player to blame."""

    def plain_conflicts(self, pins: Mapping[int, int]) -> Iterator[Suspects]:
        """Yield players who break it just by their groups and `pins`, which has players' teams."""
        return iter(())

    def stated_for(self, suspects: Suspects, team_names: Sequence[str]) -> Iterator[str]:
        """Yield what it asks of these players, as parts of a sentence."""
        return iter(())

    def meta_fields(self, team_of: Ints) -> dict[str, Any]:
        """Return the fields of `LeagueMeta` that say how these teams do by it."""
        return {}

    def team_fields(self, team_of: Ints) -> dict[str, Sequence[Any]]:
        """Return the fields of `LeagueTeam` that it decides, each with a value for each team."""
        return {}


class Follower(ABC):
    """Follows one condition while the teams, which it sees live, change by trades."""

    work: int = 0
    """Of a call of `changes`."""

    @abstractmethod
    def changes(self, one: Offer, other: Offer) -> NDArray[Any] | None:
        """Return how each trade changes the breaches, in shape (one's choices, other's choices).

        None is a quick way to say that no trade does.
        """

    @abstractmethod
    def troubles(self) -> Ints:
        """Return two units to trade about for each breach, in shape (breaches, 2)."""

    def traded(self, first: int, second: int) -> None:  # noqa: B027 (most have nothing to update)
        """Take note that these two teams have changed."""


@dataclass(frozen=True)
class Condition(Rule, ABC):
    """A rule that teams keep or breach: a constraint if it is hard, and otherwise a wish.

    A kind has to say how it is checked and how a trade changes it. Where it says no more, an engine
    either checks whatever it finds, or steps aside and claims no proof.
    """

    is_hard: ClassVar[bool] = True

    @property
    def is_idle(self) -> bool:
        """Whether it makes no difference which teams the units are on."""
        return False

    # How it is checked

    @abstractmethod
    def breaches(self, team_of: Arrangements) -> Ints:
        """Return how often each arrangement goes against it. Wishes' breaches are added up."""

    @property
    def work_a_check(self) -> int:
        """The work that `breaches` takes for one arrangement."""
        return 10 * len(self.units)

    # How a trade changes it

    @abstractmethod
    def follow(self, team_of: Ints) -> Follower:
        """Return a follower of these teams, which the caller goes on to change in place."""

    # How it goes into the integer programme

    def traits(self) -> Ints:
        """Return a row for each unit. Units with equal rows can take each other's place."""
        return np.arange(len(self.units), dtype=np.int64)[:, None]

    def constrain(self, placing: AssignmentVariables) -> object:
        """Add a hard rule to the programme, and return any variables that others may want.

        In the search for a conflict, only some players are in units. Whatever the rule asks that
        one of the others could satisfy must then be left out.
        """
        raise OutOfReachError

    # How it is explained

    @property
    def cause(self) -> str:
        return "your other rules" if self.is_hard else ""

    # What spares the engines work

    def team_traits(self) -> Sequence[int]:
        """Return a number for each team. Teams with equal numbers can swap all their players."""
        return range(self.units.teams)

    def rivals(self) -> PlayerPairs:
        """Return pairs of players who are never on one team."""
        return ()

    def friends(self) -> PlayerPairs:
        """Return pairs of players whom it would like on one team."""
        return ()

    def closed_to(self, unit: int, placed: Arrangements) -> Bools | None:
        """Return which teams would be a breach for a unit to join, while others are still `FREE`.

        The shape is (arrangements, teams), and None means that none would.
        """
        return None

    def admits(self, has_any: HasAny, team: int) -> Bools | bool:
        """Return which candidates could be this team, as far as one team alone can tell."""
        return True

    def closed_around(self, team_of: Ints) -> Bools | bool:
        """Return teams to close to units, in shape (units, teams), in place of the rule itself.

        Teams that keep to that, keep rivals apart, and part no friends who are together in
        `team_of`, must do as well by the rule as `team_of` does.
        """
        raise OutOfReachError
