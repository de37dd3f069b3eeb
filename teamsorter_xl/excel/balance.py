"""Measure how even teams that were made by hand are, for the TEAMBALANCE function."""

from collections import defaultdict
from decimal import Decimal
from typing import Any

from teamsorter_xl.core.arithmetic import labels_with_average, to_units, with_average
from teamsorter_xl.core.errors import InputError
from teamsorter_xl.excel.ranges import CellBlock, read_players, split_header
from teamsorter_xl.reading.cells.grid import is_error, text_of


def balance_table(rows: CellBlock) -> list[list[Any]]:
    """Return a table of each team's size, totals and mean, with a last row of the gaps.

    Each row of the input holds one player's team, followed by that player's ratings.
    """
    labels, rows = split_header(rows, True)
    if error_row := next((n + 1 for n, row in enumerate(rows) if row and is_error(row[0])), None):
        raise InputError(f"The team in row {error_row} of the range is an error value.")
    teams = [" ".join(text_of(row[0]).split()) if row else "" for row in rows]
    player_rows = tuple(
        (f"Row {n + 1}", *row[1:]) if teams[n] else () for n, row in enumerate(rows)
    )
    if not any(teams):
        raise InputError("No player has a team.")
    roster, ratings = read_players(labels, player_rows)
    if not ratings.criteria:
        raise InputError("There are no ratings to judge the teams by.")

    members: defaultdict[str, list[tuple[int, ...]]] = defaultdict(list)
    spellings: dict[str, str] = {}
    for player, row in enumerate(roster.table.rows):
        units = with_average(
            [to_units(c.values[player], ratings.decimals) for c in ratings.criteria]
        )
        members[spellings.setdefault(teams[row - 2].casefold(), teams[row - 2])].append(units)

    unit = Decimal(10) ** ratings.decimals
    table = []
    for players in members.values():
        totals = [sum(measure) / unit for measure in zip(*players, strict=True)]
        table.append(
            [Decimal(len(players)), *totals, round(totals[-1] / len(players), ratings.decimals + 2)]
        )
    table.append([max(column) - min(column) for column in zip(*table, strict=True)])
    measures = labels_with_average([c.label for c in ratings.criteria])
    return [
        ["Team", "Players", *(f"{measure} total" for measure in measures), "Mean"],
        *([team, *map(float, row)] for team, row in zip([*members, "Gap"], table, strict=True)),
    ]
