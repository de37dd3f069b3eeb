"""The worksheet functions. Saved workbooks call these by name, so the names stay."""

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
from teamsorter_xl.excel.balance import balance
from teamsorter_xl.excel.ranges import Block, read_players, side_by_side, split_header, whole
from teamsorter_xl.jobs.teams.exact_split import exact_split
from teamsorter_xl.reading.columns.headers import heads_names
from teamsorter_xl.reading.findings import SheetError
from teamsorter_xl.reading.settings.definitions import SortSettings
from teamsorter_xl.reading.settings.kinds import Whole
from teamsorter_xl.report.blocks import Destination
from teamsorter_xl.report.model import Sheet
from teamsorter_xl.report.tables import ResultTable
from teamsorter_xl.report.titles import TEAM_RESULTS
from teamsorter_xl.solvers.exact.result import SortResult

Spill = list[list[Any]]
Function = TypeVar("Function", bound=Callable[..., Any])

_STEADY_SEED = 1  # a fresh draw would reshuffle the teams at every recalculation
_LONGEST_TEXT = 255  # with one longer text in it, a whole array comes out as #VALUE!


def _worksheet_function(function: Function) -> Function:
    # xlwings would take the type hints for converters.
    for argument in signature(function).parameters:
        xw.arg(argument, convert=list, ndim=2, err_to_str=True)(function)
    xw.ret(convert=list)(function)
    xw.func(call_in_wizard=False)(function)
    return function


@_worksheet_function
def SORTTEAMS(names: Any, ratings: Any, teams: Any, seed: Any = None) -> Any:
    """The fairest teams: a row for each player, under a header row."""
    return _answer(lambda: _values(_sorted(names, ratings, teams, seed).teams))


@_worksheet_function
def TEAMOF(names: Any, ratings: Any, teams: Any, seed: Any = None) -> Any:
    """Each player's team, in line with the names."""

    def column() -> Spill:
        rows, across = side_by_side(names, ratings, "names")
        team_at = _sorted(names, ratings, teams, seed).team_at
        # A whole column of blanks would run off the bottom of the sheet.
        length = len(rows) if len(rows) <= MAX_ROWS else max(team_at) + 1
        cells = [team_at.get(row, "") for row in range(length)]
        return [cells] if across else [[cell] for cell in cells]

    return _answer(column)


@_worksheet_function
def TEAMMETA(names: Any, ratings: Any, teams: Any, seed: Any = None) -> Any:
    """How fair the teams are: a row for each figure."""

    def figures() -> Spill:
        meta = _sorted(names, ratings, teams, seed).result.meta.model_dump()
        return [
            [field, *(value if isinstance(value, list) else [value])]
            for field, value in meta.items()
        ]

    return _answer(figures)


@_worksheet_function
def ALLSOLUTIONS(names: Any, ratings: Any, teams: Any, seed: Any = None, limit: Any = None) -> Any:
    """The equally fair line-ups, the chosen one first: a row for each team of each."""

    def lineups() -> Spill:
        most = whole(limit, "the limit", Whole(1, 100_000), SortSettings.max_solutions)
        rows = _values(_sorted(names, ratings, teams, seed, most).lineups)
        return [rows[0], *rows[2:]]  # without the advice about settings

    return _answer(lineups)


@_worksheet_function
def TEAMBALANCE(assignment: Any, ratings: Any) -> Any:
    """Judge teams made by hand: each team's totals and mean, then the gaps between them."""
    return _answer(lambda: balance(side_by_side(assignment, ratings, "teams")[0]))


@dataclass(frozen=True)
class _Sorted:
    result: SortResult
    teams: Sheet
    lineups: Sheet
    team_at: dict[int, str]


def _sorted(names: Any, ratings: Any, teams: Any, seed: Any, most_lineups: int = 1) -> _Sorted:
    return _solve(
        side_by_side(names, ratings, "names")[0],
        whole(teams, "the number of teams", Whole(2, MAX_PLAYERS)),
        whole(seed, "the seed", Whole(0, MAX_SEED), _STEADY_SEED),
        most_lineups,
    )


@lru_cache(maxsize=8)
def _solve(rows: Block, teams: int, seed: int, most_lineups: int) -> _Sorted:
    roster, ratings = read_players(*split_header(rows, heads_names(rows[0][0])))
    if teams > len(roster.names):
        raise InputError(f"{teams:,} teams need more than {len(roster.names):,} players.")
    settings = SortSettings(seed=seed, max_solutions=most_lineups)
    outcome = exact_split(
        roster, ratings, team_names((), teams), ceil(len(roster.names) / teams), settings, None
    )
    team_of = {member.name: team.name for team in outcome.result.teams for member in team.members}
    players = zip(roster.table.rows, roster.names, strict=True)
    table, view = outcome.view()
    venue = Destination({role: role for role in TEAM_RESULTS.roles}, takes_formulas=False)
    unchecked = ResultTable(table.headers[:-1], [row[:-1] for row in table.rows])
    teams_sheet, _, lineups, *_ = view.sheets(unchecked, venue)
    return _Sorted(
        outcome.result, teams_sheet, lineups, {row - 2: team_of[n] for row, n in players}
    )


def _answer(work_out: Callable[[], Spill]) -> Spill | str:
    """A rectangle with "" for blanks, which Excel would show as 0; or a message for the cell."""
    try:
        rows = work_out()
    except TeamSorterError as error:
        problems = error.problems if isinstance(error, SheetError) else []
        first, *more = [problem.worded(None) for problem in problems] or [str(error)]
        message = f"{first} ({len(more):,} more to mend)" if more else first
        return f"Team Sorter: {message}"[:_LONGEST_TEXT]
    width = max(map(len, rows))
    return [[*map(_fit_for_excel, row), *[""] * (width - len(row))] for row in rows]


def _values(sheet: Sheet) -> Spill:
    return [[value for value, _ in row] for row in sheet.rows]


def _fit_for_excel(value: object) -> object:
    """Whole numbers go as floats, since Excel does not take 64-bit integers from COM."""
    if isinstance(value, int) and not isinstance(value, bool):
        if value <= MAX_EXACT_NUMBER:
            return float(value)
        digits = format(Decimal(value), "f")
        return digits if len(digits) <= _LONGEST_TEXT else f"about {Decimal(value):.3E}"
    if isinstance(value, str):
        return value[:_LONGEST_TEXT]
    return "" if value is None else value
