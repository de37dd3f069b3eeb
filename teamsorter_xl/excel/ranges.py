"""Read a worksheet function's arguments, by the same rules as a Roster sheet."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import NamedTuple

from teamsorter_xl.core.errors import InputError
from teamsorter_xl.excel.values import cell_of
from teamsorter_xl.reading.cells.grid import Cell, Grid, is_error
from teamsorter_xl.reading.cells.values import number_of
from teamsorter_xl.reading.columns.headers import is_name_header
from teamsorter_xl.reading.findings import Findings
from teamsorter_xl.reading.ratings.ratings import Ratings, read_ratings
from teamsorter_xl.reading.roster.players import read_roster
from teamsorter_xl.reading.roster.roster import Roster
from teamsorter_xl.reading.settings.definitions import SortSettings
from teamsorter_xl.reading.settings.kinds import WholeRange

CellBlock = tuple[tuple[Cell, ...], ...]


@dataclass(frozen=True)
class RangeGrid(Grid):
    """A worksheet function's arguments as a grid, under a header row that we add.

    Excel does not tell a function where its arguments are, so places are given as rows of the
    range.
    """

    def place(self, row: int, column: int) -> str:
        """Return the words that locate a cell in a message, such as "row 3 of the range"."""
        return f"row {row - 1} of the range"


class PlayerRows(NamedTuple):
    """A worksheet function's ranges, joined so that each player has one row."""

    rows: CellBlock
    ran_across: bool
    """This is true if the players ran across the sheet, rather than down it."""


def block_of(value: object) -> CellBlock:
    """Return an argument as rows of cells, whether xlwings gave one cell, a flat list or rows."""
    rows: Sequence[object] = value if isinstance(value, list | tuple) else [value]
    return tuple(
        tuple(map(cell_of, row if isinstance(row, list | tuple) else [row])) for row in rows
    )


def join_by_player(first: object, ratings: object, what: str) -> PlayerRows:
    """Join a range of names or teams to a range of ratings, giving one row for each player.

    Either range may run down or across the sheet, and the ratings may be empty. Raise `InputError`
    if their shapes do not match, with `what` as the name of the first range.
    """
    labels, figures = block_of(first), block_of(ratings)
    across = len(labels) == 1 and len(labels[0]) > 1
    if across:
        labels = tuple(zip(*labels, strict=True))
    if any(len(row) != 1 for row in labels):
        raise InputError(f"The {what} must be one column or one row.")
    if len(figures) <= 1 and all(cell in (None, "") for row in figures for cell in row):
        return PlayerRows(labels, across)
    if len(figures[0]) == len(labels) and (across or len(figures) != len(labels)):
        figures = tuple(zip(*figures, strict=True))
    if len(figures) != len(labels):
        raise InputError(
            f"The {what} cover {len(labels):,} cells and the ratings {len(figures):,}. "
            "Select the same rows for both."
        )
    rows = tuple(label + values for label, values in zip(labels, figures, strict=True))
    return PlayerRows(rows, across)


def whole_number(value: object, what: str, kind: WholeRange, default: int | None = None) -> int:
    """Return an argument as a whole number, or `default` if the argument is empty.

    Raise `InputError`, naming the argument as `what`, if that gives no number that `kind` allows.
    """
    cells = [cell for row in block_of(value) for cell in row if cell not in (None, "")]
    number = default if not cells else kind.read(cells[0]) if len(cells) == 1 else None
    if number is None:
        raise InputError(f"For {what}, give {kind.expects}.")
    return number


def split_header(rows: CellBlock, may_be_header: bool) -> tuple[list[str], CellBlock]:
    """Return the labels of the rating columns, and the rows with any header row blanked.

    The first row is a header only if `may_be_header` is set and it has words in place of ratings.
    Otherwise the labels are empty strings.
    """
    top = ["" if cell is None else cell for cell in rows[0][1:]]
    are_words = all(isinstance(c, str) and number_of(c) is None and not is_error(c) for c in top)
    if may_be_header and are_words and (any(top) or is_name_header(rows[0][0])):
        return list(map(str, top)), ((), *rows[1:])
    return [""] * len(top), rows


def read_players(labels: list[str], rows: CellBlock) -> tuple[Roster, Ratings]:
    """Return the roster and the ratings in rows that each hold a name and that player's ratings.

    `labels` names the rating columns. Any problem in the cells raises `SheetError`.
    """
    # Read under neutral headers, since the organiser's labels could be taken for other roles.
    headers = (
        [f"Rating {number + 1}" for number in range(len(labels))] if labels[1:] else ["Rating"]
    )
    columns = zip(headers, list(zip_longest(*rows))[1:], strict=False)
    used = {header: cells for header, cells in columns if any(c not in (None, "") for c in cells)}
    findings = Findings()
    grid = RangeGrid.of("The names", [["Name", *headers], *rows])
    roster = read_roster(
        grid,
        SortSettings(rating=(*used,) or ("none",), average_ratings=False, missing_ratings="stop"),
        findings,
    )
    ratings = read_ratings(roster, fill_gaps=False)
    findings.stop_on_problems()
    label_of = dict(zip(headers, labels, strict=False))
    criteria = [replace(c, label=label_of[c.label] or c.label) for c in ratings.criteria]
    return roster, replace(ratings, criteria=criteria)
