"""A list pasted from a chat, with its numbering, emoji, (GK) and +1, made into columns."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from teamsorter_xl.core.vocabulary import is_one_of
from teamsorter_xl.core.wording import listed, quoted
from teamsorter_xl.reading.cells.grid import Grid, Row, text_of, words_of
from teamsorter_xl.reading.columns.table import Table, read_table
from teamsorter_xl.reading.findings import Findings
from teamsorter_xl.reading.league.positions import is_goalkeeper
from teamsorter_xl.reading.questions import Question
from teamsorter_xl.reading.roster.chat_lines import (
    GUESTS,
    NUMBERING,
    guest_names,
    is_a_title,
    is_struck_out,
    status_in,
    without_decoration,
    without_emoji,
)

_ASIDE = re.compile(r" ?\(([^)]*)\)| [-\u2013] (\D+)$| (GK|gk|goalie|keeper)$")
_AND = re.compile(r" [+&] (?=[^\W\d])")

_RATING = re.compile(r"(.*\D)[ :=(\u2013-]+(\d{1,3}(?:[.,]\d+)?)\)?")
_GLOVES = "\U0001f9e4\U0001f945"
_FEWEST_ACROSS = 4
_MOSTLY, _A_FEW = 0.6, 0.15
"""Shares of the lines."""


@dataclass(frozen=True)
class _Relisted(Grid):
    lines: Mapping[int, int] = field(default_factory=dict)
    """The line that each row came from."""

    def place(self, row: int, column: int) -> str:
        return super().place(self.lines.get(row, row), 0)


class _Entry(NamedTuple):
    line: int
    name: str
    rating: str | None = None
    position: str | None = None
    status: str | None = None


def as_columns(table: Table, findings: Findings) -> Table:
    """Any other table is left as it is."""
    lines = _lines(table)
    numbers = [NUMBERING.match(text) for _, text in lines]
    if 2 * numbers.count(None) >= len(lines):
        numbers = [None] * len(lines)
    texts = [
        (line, text[n.end() :] if n else text)
        for (line, text), n in zip(lines, numbers, strict=True)
    ]
    numbered = {line for (line, _), number in zip(lines, numbers, strict=True) if number}
    is_rated = not table.header_row and _are_rated([text for _, text in texts], findings)
    entries = list(_entries(texts, numbered, is_rated=is_rated))
    is_as_it_was = len(table.rows) == len(lines) and entries == [_Entry(*line) for line in lines]
    if is_as_it_was or not entries:
        return table
    if skipped := sorted({line for line, _ in lines} - {entry.line for entry in entries}):
        findings.notes.append(
            f"Rows skipped as titles or empty places: {listed(skipped, most=30)}."
        )
    rows: list[Row] = [["Name", "Rating", "Position", "Status"], *(entry[1:] for entry in entries)]
    grid = Grid.of(table.grid.title, rows)
    origins = {row: entry.line for row, entry in enumerate(entries, start=2)}
    return read_table(_Relisted(grid.title, grid.rows, table.grid.has_hidden_rows, origins))


def _are_rated(texts: list[str], findings: Findings) -> bool:
    """Numbers after a few names may also be shirts, or tell Sam 1 from Sam 2."""
    rated = {own[1]: text for text in texts if (own := _RATING.fullmatch(without_emoji(text)))}
    named = [text for text in rated.values() if not (is_a_title(text) or GUESTS.search(text))]
    if len(rated) > _MOSTLY * len(texts) or len(named) < max(2, _A_FEW * len(texts)):
        return len(rated) > _MOSTLY * len(texts)
    text = f"Some names have a number after them, such as {quoted(named[0])}. What is it?"
    choices = {"rating": "A rating", "name": "Part of the name"}
    return findings.settle(Question("numbers after names", text, choices)) == "rating"


def _lines(table: Table) -> list[tuple[int, str]]:
    """One column of text, or one line of names with commas between."""
    cells = [(row, cell) for row in table.rows for cell in table.grid.rows[row] if cell is not None]
    is_across = len(table.rows) == 1 and not table.header_row and len(cells) >= _FEWEST_ACROSS
    if not is_across and len(table.columns) != 1:
        return []
    are_typed = all(isinstance(cell, str | int | float) for _, cell in cells)
    return [(row, text_of(cell)) for row, cell in cells] if are_typed else []


def _entries(
    texts: list[tuple[int, str]], numbered: set[int], *, is_rated: bool
) -> Iterator[_Entry]:
    first, last = min(numbered, default=0), max(numbered, default=0)
    above = [line for line, text in texts if line < first and _could_be_a_name(text)]
    under = _Entry(0, "")  # what the last heading says of those below it
    for position, (line, text) in enumerate(texts):
        if heading := _heading(text):
            under = heading
            continue
        is_outside = line < first or (line > last and not _could_be_a_name(text))
        is_outside &= line not in above or len(above) < 2  # one line above is a title
        is_no_name = bool(numbered) and (is_outside or not re.search(r"[^\W\d_]", text))
        if not is_no_name and not (position == 0 and is_a_title(text)):
            for own in _AND.split(text) if line in numbered else [text]:
                yield from _people(
                    under._replace(line=line, name=own), is_rated=is_rated, is_a_chat=bool(numbered)
                )


def _heading(text: str) -> _Entry | None:
    words, is_marked = words_of(text), without_emoji(text).endswith(":")
    if is_one_of("row.reserves", words):
        return _Entry(0, "", status="Waiting list")
    if is_marked or is_one_of("status.not_playing", words):
        are_keepers = is_goalkeeper(words)
        return _Entry(
            0, "", position="Goalkeeper" if are_keepers else None, status=status_in(words)
        )
    return None


def _could_be_a_name(text: str) -> bool:
    """A late reply may have no number."""
    return re.fullmatch(r"[^\W\d]+(?: [^\W\d]+)?", GUESTS.sub("", without_emoji(text))) is not None


def _people(entry: _Entry, *, is_rated: bool, is_a_chat: bool) -> Iterator[_Entry]:
    """The one in a line as it was typed, and their guests."""
    line, text, rating, position, status = entry
    position = "Goalkeeper" if set(_GLOVES) & set(text) else position
    status = "Out" if is_struck_out(text) else status
    text = without_decoration(text)
    if guests := GUESTS.search(text):
        text = text.replace(guests[0], "", 1)
    if is_rated and (rated := _RATING.fullmatch(text)):
        text, rating = rated[1].strip(" :=(-\u2013"), rated[2]
    for aside in _ASIDE.finditer(text):
        words = words_of(next(filter(None, aside.groups()), ""))
        position = "Goalkeeper" if is_goalkeeper(words) else position
        status = status_in(words) or status
        is_understood = (
            is_goalkeeper(words) or status_in(words) or is_one_of("status.playing", words)
        )
        if is_understood or (is_a_chat and " " in words):  # one word may tell two Sams apart
            text = text.replace(aside[0], "", 1)
    if name := text.strip():
        yield _Entry(line, name, rating, position, status)
        for guest in guest_names(name, guests):
            yield _Entry(line, guest, status=status)
