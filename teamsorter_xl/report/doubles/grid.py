"""Draw the grid of who plays when, for the notice board. It gives no rating away."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from teamsorter_xl.core.names import name_key
from teamsorter_xl.core.wording import day_and_year, list_of
from teamsorter_xl.report import theme
from teamsorter_xl.report.model import Area, Sheet, StyledCell, text_height, text_width
from teamsorter_xl.report.titles import GRID
from teamsorter_xl.solvers.doubles.instance import booking_key
from teamsorter_xl.solvers.doubles.result import Session

OFF = "off"
_PLAYS, _BALLS = "x", "*"
_LONGEST_LABEL = 3
_MOST_ON_ONE_PAGE = 70
"""One page takes this many players and as many dates before its type is too small."""
_MOST_CELLS = 60_000
_LINE_POINTS, _CHARACTER_POINTS = 19, 5.5


@dataclass(frozen=True)
class PlayerGrid:
    """Who plays when, with a row for each player and a column for each date or round."""

    headers: list[str]
    """Each header gives a date, in several lines."""
    rows: list[list[str]]
    """Each row has a name, a cell for each date, and the number of games."""
    key: str
    """The key explains the marks in the cells."""
    span: str
    """The span gives the first and the last date in words."""


def player_grid(
    names: Iterable[str], games: Sequence[Session], off: Sequence[Session]
) -> PlayerGrid:
    """Return the grid of who plays when. `off` has the games that were rained out.

    Each date has one column, unless somebody plays twice on a date. Then each round has one.
    """
    all_games = sorted((*games, *off), key=booking_key)
    on_date = Counter((game.date, name) for game in games for name in game.players)
    by_round = max(on_date.values(), default=1) > 1
    has_times = not by_round and len({game.time for game in all_games}) > 1
    has_courts = len({game.court for game in all_games}) > 1
    named = {g.court: g.court_name for g in all_games if len(g.court_name or "") > _LONGEST_LABEL}

    def header(game: Session) -> str:
        turn = f"R{game.round}" if game.round else f"{game.time:%H:%M}" if game.time else ""
        day = f"{game.date:%a}\n{game.date.day}\n{game.date:%b}"
        return f"{day}\n{turn}" if by_round and turn else day

    def mark(game: Session) -> str:
        """Return a game's text in the grid: its time and court where those vary, or "x"."""
        court = str(game.court) if game.court in named else game.court_name or str(game.court)
        time = f"{game.time:%H:%M}" if has_times and game.time else ""
        if not has_courts:
            return time or _PLAYS
        return f"{time} ({court})" if time else court

    columns = {(g.date, header(g)): None for g in all_games}
    cells = {(name, g.date, header(g)): OFF for g in off for name in g.players}
    for game in games:
        for name in game.players:
            cells[name, game.date, header(game)] = mark(game) + _BALLS * (name == game.balls)
    counts = Counter(name for game in games for name in game.players)
    rows = [
        [name, *(cells.get((name, *column), "") for column in columns), str(counts[name])]
        for name in sorted({*names, *counts}, key=name_key)
    ]
    times = {game.time for game in all_games}
    key = [f"Games start at {start:%H:%M}." for start in times if start and len(times) == 1]
    if has_courts:
        which = list_of(f"{number} is {name}" for number, name in sorted(named.items()))
        where = "in brackets" if has_times else "in the box"
        key.append(f"The court is {where}{': ' * bool(which)}{which}.")
    key += [f"{_BALLS} brings the balls."] * any(game.balls for game in games)
    ends = dict.fromkeys(day_and_year(g.date) for g in (*all_games[:1], *all_games[-1:]))
    return PlayerGrid([text for _, text in columns], rows, " ".join(key), " to ".join(ends))


def grid_sheet(grid: PlayerGrid) -> Sheet:
    """Return the Grid sheet, or a sheet with just a notice if the grid is too large."""
    if len(grid.rows) * len(grid.headers) > _MOST_CELLS:
        sheet = Sheet(GRID, [80])
        sheet.add_text("This season is too large for a grid. Players lists the dates.", theme.PLAIN)
        return sheet
    headers = ["Name", *grid.headers, "Games"]
    mark_width = max((text_width(text) for row in grid.rows for text in row[1:]), default=0)
    mark_width = max(
        mark_width, *(text_width(line) for text in grid.headers for line in text.split()), 3
    )
    name_width = min(max((text_width(row[0]) for row in grid.rows), default=0) + 2, 30)
    sheet = Sheet(GRID, [max(name_width, 14), *[mark_width + 1.5] * len(grid.headers), 8])
    sheet.add_text("Who plays when", theme.TITLE)
    sheet.add_text(f"{grid.span}. {grid.key}", theme.MUTED)
    header_style = theme.HEADER.copy_with(align="center", wrap=True)
    height = max(text_height(text, mark_width + 2, header_style) for text in headers)
    sheet.add(
        (StyledCell(text, header_style if n else theme.HEADER) for n, text in enumerate(headers)),
        height,
    )
    for index, (player, *marks, games) in enumerate(grid.rows):
        plain = theme.figure_style(theme.band_style(index), "@")
        styles = {"": plain, OFF: plain.copy_with(color=theme.MUTED.color)}
        playing = plain.copy_with(fill=theme.CAUTION.fill, bold=True)
        sheet.add(
            [
                StyledCell(player, theme.band_style(index, theme.STRONG)),
                *(StyledCell(text or None, styles.get(text, playing)) for text in marks),
                StyledCell(int(games), theme.figure_style(plain)),
            ],
            _LINE_POINTS,
        )
    sheet.print_area = Area(0, 0, len(sheet.rows) - 1, len(headers) - 1)
    sheet.landscape = sum(sheet.widths) * _CHARACTER_POINTS > len(sheet.rows) * _LINE_POINTS
    sheet.is_one_page = max(len(grid.rows), len(grid.headers)) <= _MOST_ON_ONE_PAGE
    if not sheet.is_one_page:
        sheet.header_row, sheet.title_columns = 2, 1
    sheet.add()
    sheet.add_text("After a change on Schedule, update the schedule to renew this.", theme.MUTED)
    return sheet
