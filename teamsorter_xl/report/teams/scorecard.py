"""All that it takes to judge a Teams sheet again, once players have been moved by hand.

Teams are numbered from 1 over all divisions, and the bench comes after the last. So are people.
"""

from functools import cached_property

from teamsorter_xl.core.names import BENCH
from teamsorter_xl.report.blocks import Data
from teamsorter_xl.report.tables import TEAM_AVERAGE, TEAM_TOTAL

TEAM, NAME = "Team", "Name"


class Measure(Data):
    """A figure of each team. With no column, tag or trait, it is the number of players."""

    title: str
    column: str = ""
    """The header on Teams of the numbers that it adds up."""
    tag: int | None = None
    """It counts the people who have this."""
    trait: str = ""
    """It averages this, over the people who have it."""
    is_average: bool = False
    is_strength: bool = False
    format: str = "0"
    heading: str | None = ""
    """Of its own table, if it is not among the usual figures. None if it is not shown."""
    who: str = ""
    """Those whom it counts, if it has limits."""
    least: int = 0
    most: int | None = None
    never_alone: bool = False
    is_a_rule: bool = False
    """One that is never broken, and so is told of first."""


class SortedPlayer(Data):
    name: str
    team: int
    """As sorted."""
    part: int = 0
    role: str = ""
    """Shown beside the name, such as captain."""
    is_placeholder: bool = False
    tags: tuple[int, ...] = ()
    traits: dict[str, float] = {}  # noqa: RUF012
    group: int = 0
    apart: tuple[int, ...] = ()
    wishes: tuple[int, ...] = ()
    pinned_off: tuple[int, ...] = ()
    """The teams that a pin rules out."""
    night_off: tuple[int, ...] = ()
    """The teams whose practice night does not suit."""
    is_placed_by_hand: bool = False

    @property
    def label(self) -> str:
        return f"{self.name} ({self.role})" if self.role else self.name


class TeamHeading(Data):
    name: str
    about: tuple[str, ...] = ()
    """Lines under its name on the Handout."""
    night: str = ""


class Part(Data):
    """A division, or all the teams where there are none."""

    name: str = ""
    teams: list[TeamHeading]
    measures: list[Measure]
    gap: float = 0
    """In strength, as sorted."""
    verdict: str = ""
    is_good: bool = False
    remarks: dict[str, str] = {}  # noqa: RUF012
    """By the heading of a table."""

    @property
    def strength(self) -> Measure | None:
        return next((each for each in reversed(self.measures) if each.is_strength), None)

    @property
    def tables(self) -> dict[str, list[int]]:
        """The measures that are shown, by heading."""
        tables: dict[str, list[int]] = {}
        for index, measure in enumerate(self.measures):
            if measure.heading is not None:
                tables.setdefault(measure.heading, []).append(index)
        return tables

    def title_of(self, heading: str) -> str:
        return f"{self.name}{': ' * bool(self.name)}{heading or 'Team by team'}"


class Scorecard(Data):
    parts: list[Part]
    people: list[SortedPlayer]
    """In the order of the Handout, with any placeholders last."""
    has_the_rules: bool = True
    """Not if it was made from just the sheet."""

    @cached_property
    def team_names(self) -> list[str]:
        return [*(team.name for part in self.parts for team in part.teams), BENCH]

    @property
    def bench(self) -> int:
        return len(self.team_names)

    @cached_property
    def numbers(self) -> list[range]:
        """Of each part's teams."""
        ranges = [range(1, 1)]
        for part in self.parts:
            ranges.append(range(ranges[-1].stop, ranges[-1].stop + len(part.teams)))
        return ranges[1:]

    @property
    def strength(self) -> Measure | None:
        return next((part.strength for part in self.parts if part.strength), None)

    @property
    def strength_header(self) -> str:
        return TEAM_AVERAGE if self.strength and self.strength.is_average else TEAM_TOTAL

    @cached_property
    def players(self) -> int:
        return sum(not person.is_placeholder for person in self.people)

    def seats_in(self, part: int) -> int:
        """On its teams, as sorted."""
        return sum(person.team in self.numbers[part] for person in self.people)
