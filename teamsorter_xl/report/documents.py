"""What is sent out, as plain data. None of it may hold a rating."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, time, timedelta
from typing import NamedTuple

from teamsorter_xl.core.wording import day_and_year
from teamsorter_xl.reading.findings import Findings


@dataclass(frozen=True)
class Card:
    heading: str
    lines: Sequence[str]
    about: Sequence[str] = ()


@dataclass(frozen=True)
class Page:
    """Cards side by side, or else a table. It goes on over more sheets of paper if it must."""

    title: str
    below_title: Sequence[str]
    cards: Sequence[Card] = ()
    table: Sequence[Sequence[str]] = ()
    """With its header first, whose cells may have several lines."""
    is_a_grid: bool = False
    """Its columns after the first are ruled and centred."""
    may_run_on: bool = False
    """A long table then takes more sheets of paper, in place of smaller type."""

    def texts(self) -> Iterator[str]:
        yield from (self.title, *self.below_title)
        yield from (
            text for card in self.cards for text in (card.heading, *card.about, *card.lines)
        )
        yield from (text for row in self.table for text in row)


Name = tuple[str, ...]
"""Of a file, after any folder, without its ending. It may be any text."""


class Appointment(NamedTuple):
    """A team's game, or all of a player's games on one date."""

    key: str
    """It stays the same for the same game, wherever that moves to."""
    day: date
    start: time | None
    length: timedelta
    summary: str
    place: str
    description: str


@dataclass(frozen=True)
class CalendarSet:
    """What goes into the calendars of players, or of teams."""

    appointments: Mapping[str, Sequence[Appointment]]
    """By name. Also of those who have none."""
    dates: set[date]
    corrected_dates: set[date]
    """Where a game that is gone is cancelled even if it is past."""
    time_zone: str | None
    job: str
    identities: Mapping[str, str]
    """By name, what each team or player is known by through any new name."""
    folder: str = "Calendars"


@dataclass
class Mailing:
    findings: Findings
    text: str
    """For a group chat."""
    text_name: Name
    pdfs: dict[Name, list[Page]] = field(default_factory=dict)
    texts: dict[Name, str] = field(default_factory=dict)
    tables: dict[Name, list[list[str]]] = field(default_factory=dict)
    private: set[Name] = field(default_factory=set)
    """The files that are not for everyone, since they can hold contact details."""
    diary: CalendarSet | None = None


def today_in_words() -> str:
    return day_and_year(date.today())
