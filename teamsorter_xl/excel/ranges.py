"""A worksheet function's arguments, read by the same rules as a Roster sheet."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest

from teamsorter_xl.core.errors import InputError
from teamsorter_xl.excel.values import cell_of
from teamsorter_xl.reading.cells.grid import Cell, Grid, is_error
from teamsorter_xl.reading.cells.values import number_of
from teamsorter_xl.reading.columns.headers import heads_names
from teamsorter_xl.reading.findings import Findings
from teamsorter_xl.reading.ratings.ratings import Ratings, read_ratings
from teamsorter_xl.reading.roster.players import read_roster
from teamsorter_xl.reading.roster.roster import Roster
from teamsorter_xl.reading.settings.definitions import SortSettings
from teamsorter_xl.reading.settings.kinds import Whole

Block = tuple[tuple[Cell, ...], ...]


@dataclass(frozen=True)
class RangeGrid(Grid):
    """Under a header row of our own. Excel does not tell a function where its arguments are."""

    def place(self, row: int, column: int) -> str:
        return f"row {row - 1} of the range"


def block_of(value: object) -> Block:
    """xlwings hands over one cell, a flat list or a list of rows."""
    rows: Sequence[object] = value if isinstance(value, list | tuple) else [value]
    return tuple(
        tuple(map(cell_of, row if isinstance(row, list | tuple) else [row])) for row in rows
    )


def side_by_side(first: object, ratings: object, what: str) -> tuple[Block, bool]:
    """A row for each player, and whether the players ran across the sheet."""
    labels, figures = block_of(first), block_of(ratings)
    across = len(labels) == 1 and len(labels[0]) > 1
    if across:
        labels = tuple(zip(*labels, strict=True))
    if any(len(row) != 1 for row in labels):
        raise InputError(f"The {what} must be one column or one row.")
    if len(figures) <= 1 and all(cell in (None, "") for row in figures for cell in row):
        return labels, across
    if len(figures[0]) == len(labels) and (across or len(figures) != len(labels)):
        figures = tuple(zip(*figures, strict=True))
    if len(figures) != len(labels):
        raise InputError(
            f"The {what} cover {len(labels):,} cells and the ratings {len(figures):,}. "
            "Select the same rows for both."
        )
    return tuple(label + own for label, own in zip(labels, figures, strict=True)), across


def whole(value: object, what: str, kind: Whole, default: int | None = None) -> int:
    cells = [cell for row in block_of(value) for cell in row if cell not in (None, "")]
    number = default if not cells else kind.read(cells[0]) if len(cells) == 1 else None
    if number is None:
        raise InputError(f"For {what}, give {kind.expects}.")
    return number


def split_header(rows: Block, may_be_header: bool) -> tuple[list[str], Block]:
    """The rating columns' labels, if any, and the rows with a header row blanked."""
    top = ["" if cell is None else cell for cell in rows[0][1:]]
    are_words = all(isinstance(c, str) and number_of(c) is None and not is_error(c) for c in top)
    if may_be_header and are_words and (any(top) or heads_names(rows[0][0])):
        return list(map(str, top)), ((), *rows[1:])
    return [""] * len(top), rows


def read_players(labels: list[str], rows: Block) -> tuple[Roster, Ratings]:
    # Labels of our own while reading, since theirs could be taken for other roles.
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
