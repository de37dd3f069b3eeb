"""Provide the worksheet functions. Saved workbooks call them by name, so keep the names.

A mistake in the arguments is returned as a message for the cell, and is not raised.
"""

# ruff: noqa: N802

from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from inspect import signature
from math import ceil
from typing import Any, TypeVar

import xlwings as xw

from teamsorter_xl.core.errors import InputError, TeamSorterError
from teamsorter_xl.core.limits import MAX_EXACT_NUMBER, MAX_PLAYERS, MAX_ROWS, MAX_SEED
from teamsorter_xl.core.names import team_names
from teamsorter_xl.excel.balance import balance_table
from teamsorter_xl.excel.ranges import (
    CellBlock,
    join_by_player,
    read_players,
    split_header,
    whole_number,
)
from teamsorter_xl.jobs.teams.exact_split import exact_split
from teamsorter_xl.reading.columns.headers import is_name_header
from teamsorter_xl.reading.findings import SheetError
from teamsorter_xl.reading.settings.definitions import SortSettings
from teamsorter_xl.reading.settings.kinds import WholeRange
from teamsorter_xl.report.model import Sheet
from teamsorter_xl.report.tables import ResultTable
from teamsorter_xl.report.titles import TEAM_RESULTS
from teamsorter_xl.report.view import Destination
from teamsorter_xl.solvers.exact.result import SortResult

Spill = list[list[Any]]
Function = TypeVar("Function", bound=Callable[..., Any])

_STEADY_SEED = 1  # a fresh draw would reshuffle the teams at every recalculation
_LONGEST_TEXT = 255  # with one longer text in it, a whole array comes out as #VALUE!


def _worksheet_function(function: Function) -> Function:
    """Register a function with xlwings as a worksheet function that takes and returns ranges."""
    # xlwings would take the type hints for converters.
    for argument in signature(function).parameters:
        xw.arg(argument, convert=list, ndim=2, err_to_str=True)(function)
    xw.ret(convert=list)(function)
    xw.func(call_in_wizard=False)(function)
    return function


@_worksheet_function
def SORTTEAMS(names: Any, ratings: Any, teams: Any, seed: Any = None) -> Any:
    """Return the fairest teams, with a row for each player under a header row.

    Args:
        names: One column or one row of the players' names.
        ratings: The players' ratings, in line with the names. There may be several for each.
        teams: The number of teams.
        seed: A whole number that picks among equally fair teams. The default is 1.

    Returns:
        The table, or a message that says what to mend.
    """
    return _rows_or_message(lambda: _values(_sort_arguments(names, ratings, teams, seed).teams))


@_worksheet_function
def TEAMOF(names: Any, ratings: Any, teams: Any, seed: Any = None) -> Any:
    """Return each player's team, in line with the names.

    Args:
        names, ratings, teams, seed: As for SORTTEAMS.

    Returns:
        A column of team names (a row if the names are in a row), or a message that says what to
            mend.
    """

    def team_cells() -> Spill:
        players = join_by_player(names, ratings, "names")
        team_at = _sort_arguments(names, ratings, teams, seed).team_at
        # A whole column of blanks would run off the bottom of the sheet.
        length = len(players.rows) if len(players.rows) <= MAX_ROWS else max(team_at) + 1
        cells = [team_at.get(row, "") for row in range(length)]
        return [cells] if players.ran_across else [[cell] for cell in cells]

    return _rows_or_message(team_cells)


@_worksheet_function
def TEAMMETA(names: Any, ratings: Any, teams: Any, seed: Any = None) -> Any:
    """Return how fair the teams of SORTTEAMS are, with a row for each figure.

    Args:
        names, ratings, teams, seed: As for SORTTEAMS.

    Returns:
        Each figure's name and its values, or a message that says what to mend.
    """

    def figures() -> Spill:
        meta = _sort_arguments(names, ratings, teams, seed).result.meta.model_dump()
        return [
            [field, *(value if isinstance(value, list) else [value])]
            for field, value in meta.items()
        ]

    return _rows_or_message(figures)


@_worksheet_function
def ALLSOLUTIONS(names: Any, ratings: Any, teams: Any, seed: Any = None, limit: Any = None) -> Any:
    """Return the equally fair line-ups, the chosen one first, with a row for each team.

    Args:
        names, ratings, teams, seed: As for SORTTEAMS.
        limit: The most line-ups to list.

    Returns:
        The table, or a message that says what to mend.
    """

    def lineups() -> Spill:
        most = whole_number(limit, "the limit", WholeRange(1, 100_000), SortSettings.max_solutions)
        rows = _values(_sort_arguments(names, ratings, teams, seed, most).lineups)
        return [rows[0], *rows[2:]]  # without the advice about settings

    return _rows_or_message(lineups)


@_worksheet_function
def TEAMBALANCE(assignment: Any, ratings: Any) -> Any:
    """Return the totals and mean of each team that was made by hand, and the gaps between them.

    Args:
        assignment: One column or one row with each player's team.
        ratings: The players' ratings, in line with their teams.

    Returns:
        A row for each team and a row of gaps, or a message that says what to mend.
    """
    return _rows_or_message(
        lambda: balance_table(join_by_player(assignment, ratings, "teams").rows)
    )


@dataclass(frozen=True)
class _SortOutput:
    """One exact split, in each form that the worksheet functions return."""

    result: SortResult
    teams: Sheet
    lineups: Sheet
    team_at: dict[int, str]
    """This maps each player's row of the range, counted from 0, to the name of their team."""


def _sort_arguments(
    names: Any, ratings: Any, teams: Any, seed: Any, most_lineups: int = 1
) -> _SortOutput:
    """Read a worksheet function's arguments, and return the fairest split of their players."""
    return _solve(
        join_by_player(names, ratings, "names").rows,
        whole_number(teams, "the number of teams", WholeRange(2, MAX_PLAYERS)),
        whole_number(seed, "the seed", WholeRange(0, MAX_SEED), _STEADY_SEED),
        most_lineups,
    )


@lru_cache(maxsize=8)
def _solve(rows: CellBlock, teams: int, seed: int, most_lineups: int) -> _SortOutput:
    """Return the fairest split of the players in these rows of names and ratings.

    The result is cached, so that several functions on the same range share one search.
    """
    roster, ratings = read_players(*split_header(rows, is_name_header(rows[0][0])))
    if teams > len(roster.names):
        raise InputError(f"{teams:,} teams need more than {len(roster.names):,} players.")
    settings = SortSettings(seed=seed, max_solutions=most_lineups)
    outcome = exact_split(
        roster, ratings, team_names((), teams), ceil(len(roster.names) / teams), settings, None
    )
    team_of = {member.name: team.name for team in outcome.result.teams for member in team.members}
    players = zip(roster.table.rows, roster.names, strict=True)
    table, view = outcome.view()
    destination = Destination({role: role for role in TEAM_RESULTS.roles}, takes_formulas=False)
    without_checks = ResultTable(table.headers[:-1], [row[:-1] for row in table.rows])
    teams_sheet, _, lineups, *_ = view.sheets(without_checks, destination)
    return _SortOutput(
        outcome.result, teams_sheet, lineups, {row - 2: team_of[n] for row, n in players}
    )


def _rows_or_message(work_out: Callable[[], Spill]) -> Spill | str:
    """Call `work_out`, and return its rows for Excel, or a message if the input has a mistake.

    The rows are padded to a rectangle. Blanks become "", since Excel would show None as 0.
    """
    try:
        rows = work_out()
    except TeamSorterError as error:
        problems = error.problems if isinstance(error, SheetError) else []
        first, *more = [problem.message_with_place(None) for problem in problems] or [str(error)]
        message = f"{first} ({len(more):,} more to mend)" if more else first
        return f"Team Sorter: {message}"[:_LONGEST_TEXT]
    width = max(map(len, rows))
    return [[*map(_fit_for_excel, row), *[""] * (width - len(row))] for row in rows]


def _values(sheet: Sheet) -> Spill:
    """Return the values of a report sheet's cells, without their styles."""
    return [[value for value, _ in row] for row in sheet.rows]


def _fit_for_excel(value: object) -> object:
    """Return a value in a form that a worksheet function can hand to Excel.

    Whole numbers become floats, since Excel takes no 64-bit integers from COM, or text if a float
    would lose digits. Long text is cut short, and None becomes "".
    """
    if isinstance(value, int) and not isinstance(value, bool):
        if value <= MAX_EXACT_NUMBER:
            return float(value)
        digits = format(Decimal(value), "f")
        return digits if len(digits) <= _LONGEST_TEXT else f"about {Decimal(value):.3E}"
    if isinstance(value, str):
        return value[:_LONGEST_TEXT]
    return "" if value is None else value
