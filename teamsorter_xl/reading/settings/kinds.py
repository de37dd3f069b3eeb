"""The kinds of value that a setting can take. Each reads a cell, a flag or an argument alike.

A setting is taken whole or refused: no kind picks out what it knows and drops the other words.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, time
from decimal import Decimal
from typing import ClassVar, Protocol

from teamsorter_xl.core.wording import listed
from teamsorter_xl.reading.cells.dates import WrittenDate, settle_dates, written_date
from teamsorter_xl.reading.cells.grid import Cell, text_of, words_of
from teamsorter_xl.reading.cells.values import number_of, yes_or_no

_NUMBER = r"'?[-+\u2212]?[\d.,][\d.,' ]*?(?:e[-+]?\d+)?"
_MORE_THAN_DATES = re.compile(r"\[|days\b", re.IGNORECASE)  # Field 1 [9 Jan], Sundays 3-31 Jan
_TWO_DAYS = re.compile(r"(?<!\d)\d\d?(?:st|nd|rd|th)?\W+\d\d?(?!\d)")  # 1-15 Nov is not in 2015


class Kind(Protocol):
    @property
    def metavar(self) -> str: ...

    @property
    def expects(self) -> str:
        """Finishes the sentence `Type ...`."""

    def read(self, cell: Cell) -> object | None:
        """The value, or None if `cell` does not hold one."""


@dataclass(frozen=True)
class Whole:
    least: int
    most: int
    metavar: ClassVar[str] = "N"

    @property
    def expects(self) -> str:
        return f"a whole number from {self.least:,} to {self.most:,}"

    def read(self, cell: Cell) -> int | None:
        if isinstance(cell, str) and re.fullmatch(r"[0-9]{1,3}(?:,[0-9]{3})+", cell):
            cell = cell.replace(",", "")
        number = number_of(cell)
        if number is None or not self.least <= number <= self.most or number % 1:
            return None
        return int(number)


@dataclass(frozen=True)
class WholeNumber(Whole):
    """A whole number in a setting. Unlike one in a roster, it may have no remark after it."""

    unit: str = ""
    """A pattern for the unit that may follow it."""

    def read(self, cell: Cell) -> int | None:
        if plain_number(cell, self.unit) is None:
            return None
        return super().read(re.sub(r"(?i)[a-z -]+$", "", cell) if isinstance(cell, str) else cell)


@dataclass(frozen=True)
class ByDivision:
    """`4` for all, or `U8: 3, U10: 4`. A bare number among those is for the other divisions."""

    each: WholeNumber
    metavar: ClassVar[str] = "N"

    @property
    def expects(self) -> str:
        return f"{self.each.expects}, or one for each division such as U8: 3, U10: 4"

    def read(self, cell: Cell) -> int | dict[str, int] | None:
        if (number := self.each.read(cell)) is not None:
            return number
        figures: dict[str, int] = {}
        for line in text_of(cell).splitlines():  # a flag that is given again beats the earlier one
            if (on_the_line := self._figures_in(line)) is None:
                return None
            figures |= on_the_line
        return figures if any(figures) else figures.get("")

    def _figures_in(self, line: str) -> dict[str, int] | None:
        figures: dict[str, int] = {}
        for part in split_list([line]):
            if (match := re.fullmatch(r"(?:(.*?) ?[:= ] ?)?(\d+)", part)) is None:
                return None
            division = match[1] or ""
            number = (replace(self.each, least=1) if division else self.each).read(match[2])
            if number is None or figures.setdefault(division, number) != number:
                return None
        return figures


@dataclass(frozen=True)
class Amount:
    least: float
    most: float
    metavar: str = "X"
    unit: str = ""
    """A pattern for the one word that may follow it."""

    @property
    def expects(self) -> str:
        return f"a number from {self.least:,} to {self.most:,}"

    def read(self, cell: Cell) -> float | None:
        number = plain_number(cell, self.unit)
        return (
            float(number)
            if number is not None and self.least <= float(number) <= self.most
            else None
        )


@dataclass(frozen=True)
class Choice:
    options: Sequence[str]

    @property
    def metavar(self) -> str:
        return "|".join(self.options)

    @property
    def expects(self) -> str:
        return listed(self.options, "or")

    def read(self, cell: Cell) -> str | None:
        return next((each for each in self.options if words_of(each) == words_of(cell)), None)


class YesNo:
    metavar, expects = "", "yes or no"

    def read(self, cell: Cell) -> bool | None:
        is_a_tick_with_words = words_of(cell) and not text_of(cell)[0].isalnum()
        return None if is_a_tick_with_words else yes_or_no(cell)


@dataclass(frozen=True)
class Text:
    metavar: str
    expects: ClassVar[str] = "a name"

    def read(self, cell: Cell) -> str:
        return text_of(cell)


@dataclass(frozen=True)
class Texts:
    """Repeated as a flag. Commas are left to whoever knows whether they are part of a name."""

    metavar: str
    expects: ClassVar[str] = "names with commas between them"

    def read(self, cell: Cell) -> tuple[str, ...] | None:
        return tuple(text_of(cell).splitlines())


class Span:
    metavar, expects = "LOW-HIGH", "the lowest and the highest, such as 1 to 10"

    def read(self, cell: Cell) -> tuple[Decimal, Decimal] | None:
        match = re.fullmatch(r"(.+?) ?(?:to|\.\.|[:\n\u2013-]) ?(.+)", text_of(cell), re.IGNORECASE)
        low, high = map(plain_number, match.groups()) if match else (None, None)
        return None if low is None or high is None or low >= high else (low, high)


class Day:
    metavar, expects = "DATE", "just a date such as 2026-11-01 or 1 Nov 2026"

    def read(self, cell: Cell) -> date | None:
        written, text = written_date(cell), text_of(cell)
        if written is None or not is_just_a_day(written, text):
            return None
        names_its_month = not (written.in_numbers or re.search(r"\d{4}[-/.]\d", text))
        if names_its_month and _TWO_DAYS.search(text):
            return None
        if written.year is None and not written.in_numbers:
            return (settle_dates([written], None, date.today()) or [None])[0]
        return written.plain_date


class Zone:
    metavar, expects = "NAME", "a time zone such as Europe/London or America/New_York"

    def read(self, cell: Cell) -> str | None:
        from zoneinfo import available_timezones

        typed = text_of(cell).replace(" ", "_").casefold()
        return next((name for name in available_timezones() if name.casefold() == typed), None)


def is_just_a_day(written: WrittenDate, text: str) -> bool:
    """Whether a date read from `text` has no remark, no time and no weekday that contradicts it."""
    this_year = date.today().year
    years = [written.year] if written.year else range(this_year - 1, this_year + 2)
    days = (reading.on(year) for reading in (written, written.swapped) for year in years)
    fits_its_weekday = written.weekday in (None, *(day.weekday() for day in days if day))
    return fits_its_weekday and written.time in (None, time()) and not _MORE_THAN_DATES.search(text)


def plain_number(cell: Cell, unit: str = "") -> Decimal | None:
    """Returns a number that stands alone, or before a word that fits the pattern `unit`."""
    if not isinstance(cell, str):
        return number_of(cell)
    match = re.fullmatch(rf"({_NUMBER})(?: ?(?:{unit}))?", cell.strip(), re.IGNORECASE)
    return number_of(match[1]) if match else None


def split_list(texts: Sequence[str]) -> list[str]:
    return [part.strip() for text in texts for part in re.split("[,;]", text) if part.strip()]
