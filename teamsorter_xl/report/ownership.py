"""Which sheets are ours to refresh.

Each sheet that we write is recorded in a hidden workbook name, with a fingerprint of its cells.
A sheet that no longer matches has been edited, and is the user's from then on.
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from hashlib import sha256
from itertools import count, islice
from typing import NamedTuple, Protocol

from teamsorter_xl.core.errors import InputError
from teamsorter_xl.core.wording import quoted
from teamsorter_xl.reading.cells.grid import Book, Grid, Row, text_of
from teamsorter_xl.reading.findings import Findings
from teamsorter_xl.report.model import Sheet
from teamsorter_xl.report.questions import questions_sheet
from teamsorter_xl.report.titles import QUESTIONS

MARK_PREFIX = "_TeamSorter_"
FORMAT_MARK, FORMAT_VERSION = "Format", 1

LOOKS_CELLS = 10_000
"""Reading formats out of Excel goes cell by cell, so only this many are compared."""


class Look(NamedTuple):
    """Colours as Excel's VBA gives them: red + 256 green + 65536 blue."""

    fill: int
    color: int
    bold: bool
    italic: bool
    size: int
    is_lined: bool
    """Underlined or struck through."""


@dataclass(frozen=True)
class Stamp:
    values: str
    looks: int
    charts: int
    title: str

    def __str__(self) -> str:
        return f"{self.values}:{self.looks}:{self.charts}:{self.title}"

    @classmethod
    def of(cls, sheet: Sheet) -> "Stamp":
        cells = (cell for row in sheet.rows for cell in row if cell.value not in (None, ""))
        looks = (
            Look(vba_color(s.fill or "FFFFFF"), vba_color(s.color), s.bold, s.italic, s.size, False)
            for _, s in cells
        )
        values = values_digest([value for value, _ in row] for row in sheet.rows)
        return cls(values, looks_checksum(looks), int(sheet.chart is not None), sheet.title)


def vba_color(rgb: str) -> int:
    return int.from_bytes(bytes.fromhex(rgb[-6:]), "little")


def values_digest(rows: Iterable[Row]) -> str:
    digest = sha256()
    for number, row in enumerate(rows):
        for column, cell in enumerate(row):
            # Programs differ on line ends, and on undoing the file format's escape of `_x`.
            if text := " ".join(text_of(cell).replace("x005F_", "").split()):
                digest.update(f"{number},{column},{text}\n".encode())
    return digest.hexdigest()[:20]


def looks_checksum(looks: Iterable[Look]) -> int:
    """Over the filled cells in reading order. TeamSorterLooks in the template does the same sum."""
    total = 0
    for look in islice(looks, LOOKS_CELLS):
        flags = look.bold + 2 * look.italic + 4 * look.is_lined + 8 * look.size
        total = (total * 31 + look.fill + 3 * look.color + 5 * flags) % 1_000_003
    return total


def mark_of(role: str) -> str:
    return role.replace(" ", "")


def stamps(marks: Mapping[str, str]) -> dict[str, Stamp]:
    found = ((mark, re.fullmatch(r"(\w+):(\d+):(\d+):(.+)", text)) for mark, text in marks.items())
    return {mark: Stamp(m[1], int(m[2]), int(m[3]), m[4]) for mark, m in found if m}


def our_titles(book: Book) -> set[str]:
    return {stamp.title for stamp in stamps(book.marks).values()}


def latest(book: Book, role: str) -> Grid | None:
    """The sheet that we last wrote in this role, as it is now, or else one with the role's name."""
    stamp = stamps(book.marks).get(mark_of(role))
    title = stamp.title if stamp and stamp.title in book.titles else role
    return book.grid(title) if title in book.titles else None


def check_format(book: Book) -> None:
    version = book.marks.get(FORMAT_MARK, "")
    if version.isdecimal() and int(version) > FORMAT_VERSION:
        raise InputError("This workbook is from a newer Team Sorter. Update Team Sorter to use it.")


class SheetHolder(Protocol):
    """A workbook that is about to be given result sheets."""

    @property
    def taken_titles(self) -> Sequence[str]: ...

    @property
    def marks(self) -> Mapping[str, str]: ...

    @property
    def has_the_input(self) -> bool:
        """All of it, and not just a copy of what was used."""

    def stamp_now(self, title: str) -> Stamp | None:
        """The sheet's fingerprint as it stands, or None if it has things that ours never do."""


@dataclass(frozen=True)
class Report:
    roles: Sequence[str]
    """The usual titles of its sheets, the one to show first. Every report has Questions too."""
    build: Callable[[], list[Sheet]]
    findings: Findings

    def placed(
        self, holder: SheetHolder, known: Mapping[str, str] | None = None
    ) -> dict[str, Sheet]:
        """Each role's sheet. They are built once placed, since Meta tells of any that had to move.

        `known` has the marks that the workbook had when it was read, if it may have changed since.
        """
        titles = {role: self._title(role, holder, known) for role in (*self.roles, QUESTIONS)}
        sheets = [*self.build(), questions_sheet(self.findings, shows_unused=holder.has_the_input)]
        return {sheet.title: replace(sheet, title=titles[sheet.title]) for sheet in sheets}

    def _title(self, role: str, holder: SheetHolder, known: Mapping[str, str] | None) -> str:
        """That of our own untouched sheet, or one that is free."""
        mark = mark_of(role)
        stamp = stamps(holder.marks).get(mark)
        if role == QUESTIONS and stamp and stamp.title in holder.taken_titles:
            return stamp.title  # it is there to be edited, and its answers have been read
        is_another_runs = known is not None and known.get(mark) != holder.marks.get(mark)
        if not is_another_runs and (ours := untouched(holder, role)):
            return ours
        used = {title.casefold() for title in holder.taken_titles}
        options = (role if number == 1 else f"{role} ({number})" for number in count(1))
        title = next(title for title in options if title.casefold() not in used)
        if stamp and stamp.title in holder.taken_titles:
            who = "Another run has just written" if is_another_runs else "You have edited"
            why = f"{who} the sheet {quoted(stamp.title)}"
        elif title != role:
            why = f"You have a sheet of your own called {quoted(role)}"
        else:
            return title
        self.findings.warn(f"{why}, so it was kept. The new one is {quoted(title)}.")
        return title


def untouched(holder: SheetHolder, role: str) -> str | None:
    """The title of our sheet in this role, if it is there and as we left it."""
    stamp = stamps(holder.marks).get(mark_of(role))
    is_ours = (
        stamp and stamp.title in holder.taken_titles and holder.stamp_now(stamp.title) == stamp
    )
    return stamp.title if stamp and is_ours else None
