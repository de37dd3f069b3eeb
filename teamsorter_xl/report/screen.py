"""A result as cards for a screen, in plain data. Whoever paints it needs to know no job."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

from teamsorter_xl.core.wording import weekday_and_day
from teamsorter_xl.reading.cells.dates import written_date
from teamsorter_xl.reading.cells.grid import Cell, text_of

WHOLE_ROW = -1


class Spot(NamedTuple):
    """The place in a result's table that something on the screen stands for."""

    row: int
    column: int = WHOLE_ROW


@dataclass(frozen=True)
class Box:
    """A cell that may be typed in."""

    spot: Spot
    label: str
    value: str
    choices: Sequence[str] = ()


@dataclass(frozen=True)
class CardSeat:
    name: str
    spot: Spot | None = None
    """Given if it can be swapped with another."""
    role: str = ""
    rating: str = ""
    trouble: str = ""
    is_empty: bool = False
    box: Box | None = None


@dataclass(frozen=True)
class Strength:
    label: str
    figure: str
    dots: Sequence[float] = ()
    """Each player's place from 0 to 1, between the weakest and the strongest of all."""
    mean: float | None = None


@dataclass(frozen=True)
class Tile:
    """A team, or a game."""

    heading: str
    sides: Sequence[Sequence[CardSeat]]
    about: Sequence[str] = ()
    strength: Strength | None = None
    counts: Sequence[str] = ()
    trouble: str = ""
    spot: Spot | None = None
    """Given if it can be swapped as a whole."""
    opening: Spot | None = None
    """What to swap a player with, to move them here."""
    box: Box | None = None
    substitutes: Sequence[CardSeat] = ()


@dataclass(frozen=True)
class Shelf:
    """A division, a round or a date."""

    heading: str
    tiles: Sequence[Tile]
    verdict: str = ""
    is_good: bool = False


@dataclass(frozen=True)
class Panel:
    heading: str
    lines: Sequence[str] = ()
    rows: Sequence[Sequence[str]] = ()
    """With the header first."""
    is_for_everyone: bool = False
    """Whether it may be seen while ratings are hidden."""


@dataclass(frozen=True)
class Screen:
    verdict: str
    detail: str
    is_good: bool
    shelves: Sequence[Shelf]
    hint: str
    """How to change it."""
    swaps_between_shelves: bool = False
    panels: Sequence[Panel] = ()


def day_heading(cell: Cell) -> str:
    """What is no date stands as it was typed."""
    day = (written := written_date(cell)) and written.plain_date
    return f"{weekday_and_day(day)} {day.year}" if day else text_of(cell)


def strength_of(
    label: str, figure: str, ratings: Sequence[float], among: Sequence[float]
) -> Strength:
    """`among` may be just the lowest and the highest of everyone's ratings."""
    low, high = min(among, default=0), max(among, default=0)
    if not ratings or low == high:
        return Strength(label, figure)
    dots = sorted(round((rating - low) / (high - low), 3) for rating in ratings)
    return Strength(label, figure, dots, round(fmean(dots), 3))


def in_format(value: object, number_format: str = "General") -> str:
    """As a spreadsheet would show it, for the few number formats that the reports use."""
    if isinstance(value, bool) or not isinstance(value, int | float):
        return "" if value is None else str(value)
    if "0" not in number_format:
        return f"{value:.10g}"
    decimals = number_format.rstrip("%").partition(".")[2]
    if number_format.endswith("%"):
        return f"{value:.{len(decimals)}%}"
    text = f"{value:{',' * (',' in number_format)}.{len(decimals)}f}"
    needed = len(text) - decimals.count("#")
    return text[:needed] + text[needed:].rstrip("0")
