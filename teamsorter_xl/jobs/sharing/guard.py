"""Judge whether a column that is about to be shared would give the ratings away."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import Enum
from functools import cached_property
from itertools import pairwise
from math import log

from teamsorter_xl.core.errors import InputError
from teamsorter_xl.core.names import name_key
from teamsorter_xl.jobs.job import Context
from teamsorter_xl.jobs.sharing.formulas import FormulaTracer, SheetColumns, Trace
from teamsorter_xl.jobs.sharing.odds import (
    TextByPlayer,
    chance_of_copies,
    chance_of_order,
    numbers_in,
    without_noise,
)
from teamsorter_xl.reading.cells.grid import (
    Book,
    Cell,
    Grid,
    TooLargeError,
    is_error,
    text_of,
    words_of,
)
from teamsorter_xl.reading.cells.levels import ratings_of_levels
from teamsorter_xl.reading.cells.values import numbers_of
from teamsorter_xl.reading.columns.headers import header_says, is_rating_header
from teamsorter_xl.reading.columns.roles import Role
from teamsorter_xl.reading.columns.table import Column, Table, read_table
from teamsorter_xl.reading.findings import Findings
from teamsorter_xl.reading.ratings.columns import choose_rating_columns
from teamsorter_xl.reading.ratings.ratings import read_ratings
from teamsorter_xl.reading.roster.roster import Roster
from teamsorter_xl.report.tables import WORKED_OUT
from teamsorter_xl.report.teams.scorecard import TEAM
from teamsorter_xl.report.titles import ALL_SOLUTIONS, META, WORKINGS
from teamsorter_xl.season.lists.reading import source_book
from teamsorter_xl.season.storage.marks import MEMORY

_HARDLY_AN_ACCIDENT, _AN_ODD_ACCIDENT, _NO_ACCIDENT = log(1 / 25), log(1 / 300), log(1 / 10_000)
_OUT_OF = re.compile(r"\d ?(?:/|out of) ?(?:5|10|100)\b(?!/)")
_NAMES = (Role.NAME, Role.FIRST_NAME, Role.LAST_NAME)
_PERSONAL = (*_NAMES, Role.ID, Role.GENDER, Role.PARENT, Role.POSITION)


class LeakVerdict(Enum):
    """Whether a column is safe to share, is in doubt, or gives the ratings away."""

    CLEAR = "clear"
    IN_DOUBT = "in doubt"
    RATINGS = "ratings"


@dataclass(frozen=True)
class PlayerColumn:
    """One column of a sheet that has a row for each player."""

    book: Book
    table: Table
    column: Column
    rows: Mapping[str, int]
    """Each player's name key maps to their row number, in the order of the sheet."""

    @property
    def label(self) -> str:
        return self.column.label

    @cached_property
    def cells(self) -> dict[str, Cell]:
        """Return each player's cell in this column, by name key."""
        return {key: self.table.grid.cell(row, self.column.index) for key, row in self.rows.items()}

    @cached_property
    def texts(self) -> dict[str, str]:
        """Return the text of each player's cell in this column, by name key."""
        return {key: text_of(cell) for key, cell in self.cells.items()}


def roster_columns(context: Context) -> list[PlayerColumn]:
    """Return every column of the context's roster, or an empty list if it has no roster."""
    if (roster := context.roster) is None:
        return []
    book = source_book(context.season, context.results.list_title)
    rows = dict(zip(map(name_key, roster.names), roster.table.rows, strict=True))
    return [PlayerColumn(book, roster.table, column, rows) for column in roster.table.columns]


class RatingGuard:
    """A judge of whether a column gives ratings away, by its header, formulas and values."""

    def __init__(
        self,
        context: Context,
        on_the_result: Sequence[PlayerColumn] = (),
        teams: Sequence[Sequence[str]] = (),
    ) -> None:
        """Collect the ratings that must not be given away, from the roster and the result.

        `on_the_result` holds the columns that Team Sorter wrote on the result's sheet, and `teams`
        holds the name keys of each team's players.
        """
        self._columns, roster = roster_columns(context), context.roster
        stamps = map(context.season.memory.stamp, (META, ALL_SOLUTIONS, WORKINGS))
        self._secret = {MEMORY, *(stamp.title for stamp in stamps if stamp)}
        self._labels = set(WORKED_OUT) | {c.label for c in on_the_result if _is_a_measure(c)}
        self._ratings: list[TextByPlayer] = []
        """Ratings are held as typed, and as read: as numbers, averaged and combined."""
        self._groupings = [teams] if teams else []
        self._divisions: list[list[str]] = []
        if roster:
            self._read_roster(
                replace(roster, findings=Findings(roster.findings.answers), readers=[])
            )
        rated = [c for c in (*self._columns, *on_the_result) if self._is_rating(c.table, c.column)]
        self._team_figures = [c.texts for c in rated if c.label in WORKED_OUT]
        self._ratings += (c.texts for c in rated if c.label not in WORKED_OUT)

    def _read_roster(self, roster: Roster) -> None:
        """Note the roster's divisions, the labels of its rating columns and the ratings as read."""
        keys = list(map(name_key, roster.names))
        if roster.divisions:
            self._divisions = [
                [keys[p] for p in members] for members in roster.players_by_division().values()
            ]
            self._groupings.append(self._divisions)
        with suppress(InputError):  # then headers alone say which columns are ratings
            chosen = choose_rating_columns(replace(roster, uses=dict(roster.uses)))
            self._labels |= {column.label for column in chosen.weights}
            ratings = read_ratings(replace(roster, uses=dict(roster.uses)), fill_gaps=True)
            combined = ratings.combine().criteria if ratings.criteria[1:] else []
            self._ratings += (
                {
                    keys[p]: f"{v:f}"
                    for p, v in enumerate(criterion.values)
                    if p not in ratings.estimated
                }
                for criterion in (*ratings.criteria, *combined)
            )

    def _is_rating(self, table: Table, column: Column) -> bool:
        """Return whether a column holds ratings, going by its header.

        A vague header such as Coach or Total counts only over numbers or levels, and not where it
        suggests something else, such as fees.
        """
        label = column.label
        if label in self._labels or (is_rating_header(label) and header_says("rating", label)):
            return True
        may_be = is_rating_header(label) or (
            header_says("summary", label) and not header_says("not_skill", label)
        )
        return may_be and _has_figures(table, column)

    def judge(self, column: PlayerColumn) -> LeakVerdict:
        """Return whether a column is clear to share, is in doubt, or gives the ratings away."""
        if self._is_rating(column.table, column.column):
            return LeakVerdict.RATINGS
        trace = self._trace(column)
        cells = {key: without_noise(text, key) for key, text in column.texts.items()}
        if trace is Trace.RATINGS or self._has_copies(cells):
            return LeakVerdict.RATINGS
        by_order = self._judge_by_order(column, cells)
        if by_order is LeakVerdict.CLEAR and self._mentions_a_rating(cells):
            return LeakVerdict.IN_DOUBT
        if trace is Trace.CLEAR or (
            _is_plain_lookup(column, cells) and by_order is LeakVerdict.CLEAR
        ):
            return by_order
        return LeakVerdict.IN_DOUBT if by_order is LeakVerdict.CLEAR else LeakVerdict.RATINGS

    def _judge_by_order(self, column: PlayerColumn, cells: TextByPlayer) -> LeakVerdict:
        """Return a verdict on how closely a column's values follow the order of the ratings.

        A column that only shows the divisions is clear. A running number, or a column such as age
        that may truly rise with skill, is at worst in doubt.
        """
        if column.column.role is Role.DIVISION:  # it is shared in any case
            return LeakVerdict.CLEAR
        if self._divisions and all(len({*map(cells.get, keys)}) == 1 for keys in self._divisions):
            return LeakVerdict.CLEAR  # the column reveals no more than the divisions do
        groupings = [[list(cells)], *self._groupings]
        chance = min(
            (chance_of_order(cells, r, groups) for r in self._ratings for groups in groupings),
            default=0,
        )
        is_usual = column.column.role in _PERSONAL or header_says("not_skill", column.label)
        if chance >= (_AN_ODD_ACCIDENT if is_usual else _HARDLY_AN_ACCIDENT):
            return LeakVerdict.CLEAR
        # On a list that is in order of skill, any running number is in that order too.
        down_the_roster = self._columns[0].rows if self._columns else cells
        numbers = [n for key in down_the_roster for n in numbers_in(cells.get(key, ""))[-1:]]
        if {later - number for number, later in pairwise(numbers)} == {1}:
            may_be_ranks = numbers[0] == 1 and (not is_usual or "order" in words_of(column.label))
            return LeakVerdict.IN_DOUBT if may_be_ranks else LeakVerdict.CLEAR
        # Ages, say, may truly rise with skill, so that only the organiser can tell.
        return (
            LeakVerdict.RATINGS if chance < _NO_ACCIDENT and not is_usual else LeakVerdict.IN_DOUBT
        )

    def _mentions_a_rating(self, cells: TextByPlayer) -> bool:
        """Return whether any cell gives its player's rating in a remark, such as `rated 7`."""
        remarks = {
            key: text
            for key, text in cells.items()
            if numbers_in(text) and (header_says("rating", text) or _OUT_OF.search(text))
        }
        return any(
            set(numbers_in(ratings.get(key, ""))[:1]) & set(numbers_in(text))
            for key, text in remarks.items()
            for ratings in self._ratings
        )

    def names_with_ratings(self) -> Iterator[PlayerColumn]:
        """Yield each of the roster's name columns into which a formula puts the ratings."""
        for column in (c for c in self._columns if c.column.role in _NAMES):
            if self._trace(column) is not Trace.CLEAR and self._has_copies(column.texts):
                yield column

    def _has_copies(self, cells: TextByPlayer) -> bool:
        """Return whether more cells contain their player's rating than chance would explain.

        A team's figures, such as its total, count as ratings here.
        """
        figures = (*self._ratings, *self._team_figures)
        return any(
            chance_of_copies(cells, _without_blanks(f)) < _HARDLY_AN_ACCIDENT for f in figures
        )

    def _trace(self, column: PlayerColumn) -> Trace:
        """Return whether a column's formulas lead to ratings, are clear, or cannot be followed."""
        book, title = column.book, column.table.grid.title
        cells = {(row, column.column.index) for row in column.rows.values()}
        if title not in book.titles or cells.isdisjoint(book.formulas(title)):
            return Trace.CLEAR
        secret = self._secret
        layouts = {
            title: self._sheet_layout(book, title) for title in book.titles if title not in secret
        }
        return FormulaTracer(book, layouts, secret).trace(
            title, column.rows.values(), column.column.index
        )

    def _sheet_layout(self, book: Book, title: str) -> SheetColumns:
        """Return where a sheet has its ratings, its names, its header and its rows."""
        known = (c.table for c in self._columns if c.book is book and c.table.grid.title == title)
        table = next(known, None) or read_table(_grid_or_empty(book, title))
        return SheetColumns(
            ratings={c.index for c in table.columns if self._is_rating(table, c)},
            names={c.index for c in table.columns if c.role in _NAMES},
            header_row=table.header_row,
            rows=set(table.rows),
        )


def _is_a_measure(column: PlayerColumn) -> bool:
    """Return whether a column that Team Sorter wrote on Teams shows skill.

    That is any column with numbers in it, other than Team and those with a known role such as ID,
    whatever the roster has now.
    """
    has_numbers = any(isinstance(cell, int | float) for cell in column.cells.values())
    return has_numbers and column.column.role is None and column.label != TEAM


def _has_figures(table: Table, column: Column) -> bool:
    """Return whether a column holds any numbers, or words that are levels of skill."""
    cells = [cell for cell in table.cells(column) if cell is not None]
    has_numbers = any(number is not None for number in numbers_of(cells))
    return has_numbers or bool(ratings_of_levels(set(map(text_of, cells))))


def _is_plain_lookup(column: PlayerColumn, cells: TextByPlayer) -> bool:
    """Return whether a column's formulas seem only to fetch values, not to work them out.

    That is so if its cells are all alike, or if each is a contact detail, an error or 0, or is
    typed somewhere in a row with the player's name.
    """
    if len(set(column.texts.values())) == 1:
        return True
    unexplained = {key: column.texts[key] for key in _without_blanks(cells)}
    for title in column.book.titles:
        for number, row in _grid_or_empty(column.book, title).rows.items():
            formulas, texts = column.book.formulas(title), list(map(text_of, row))
            typed = [text for index, text in enumerate(texts) if (number, index) not in formulas]
            for key in unexplained.keys() & map(name_key, texts):
                if unexplained[key] in typed:
                    del unexplained[key]
    # A lookup gives an error for a player whom it does not find, and 0 for an empty cell.
    return all(is_error(column.cells[key]) or text == "0" for key, text in unexplained.items())


def _without_blanks(cells: TextByPlayer) -> dict[str, str]:
    return {key: text for key, text in cells.items() if text}


def _grid_or_empty(book: Book, title: str) -> Grid:
    """Return a sheet's cells, or an empty grid if the sheet is too large to be a list."""
    with suppress(TooLargeError):
        return book.grid(title)
    return Grid(title, {})
