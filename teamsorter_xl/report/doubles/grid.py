"""Who plays when, for the notice board. It holds nothing that a rating could be worked out from."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from teamsorter_xl.core.names import name_key
from teamsorter_xl.core.wording import day_and_year, listed
from teamsorter_xl.report import theme
from teamsorter_xl.report.model import Area, Sheet, Styled, text_height, text_width
from teamsorter_xl.report.titles import GRID
from teamsorter_xl.solvers.doubles.instance import when_and_where
from teamsorter_xl.solvers.doubles.result import Session

OFF = "off"
_PLAYS, _BALLS = "x", "*"
_LONGEST_LABEL = 3
_MOST_ON_ONE_PAGE = 70
"""Players, and as many dates. Beyond that the type could not be read."""
_MOST_CELLS = 60_000
_LINE_POINTS, _CHARACTER_POINTS = 19, 5.5


@dataclass(frozen=True)
class PlayerGrid:
    headers: list[str]
    """Of the dates, in several lines."""
    rows: list[list[str]]
    """A name, a cell for each date, and the number of games."""
    key: str
    span: str


def player_grid(
    names: Iterable[str], games: Sequence[Session], off: Sequence[Session]
) -> PlayerGrid:
    """A date has one column, unless somebody plays twice on it."""
    every = sorted((*games, *off), key=when_and_where)
    on_date = Counter((game.date, name) for game in games for name in game.players)
    by_round = max(on_date.values(), default=1) > 1
    has_times = not by_round and len({game.time for game in every}) > 1
    has_courts = len({game.court for game in every}) > 1
    named = {g.court: g.court_name for g in every if len(g.court_name or "") > _LONGEST_LABEL}

    def header(game: Session) -> str:
        turn = f"R{game.round}" if game.round else f"{game.time:%H:%M}" if game.time else ""
        day = f"{game.date:%a}\n{game.date.day}\n{game.date:%b}"
        return f"{day}\n{turn}" if by_round and turn else day

    def mark(game: Session) -> str:
        court = str(game.court) if game.court in named else game.court_name or str(game.court)
        time = f"{game.time:%H:%M}" if has_times and game.time else ""
        if not has_courts:
            return time or _PLAYS
        return f"{time} ({court})" if time else court

    columns = {(g.date, header(g)): None for g in every}
    cells = {(name, g.date, header(g)): OFF for g in off for name in g.players}
    for game in games:
        for name in game.players:
            cells[name, game.date, header(game)] = mark(game) + _BALLS * (name == game.balls)
    counts = Counter(name for game in games for name in game.players)
    rows = [
        [name, *(cells.get((name, *column), "") for column in columns), str(counts[name])]
        for name in sorted({*names, *counts}, key=name_key)
    ]
    times = {game.time for game in every}
    key = [f"Games start at {own:%H:%M}." for own in times if own and len(times) == 1]
    if has_courts:
        which = listed(f"{number} is {name}" for number, name in sorted(named.items()))
        where = "in brackets" if has_times else "in the box"
        key.append(f"The court is {where}{': ' * bool(which)}{which}.")
    key += [f"{_BALLS} brings the balls."] * any(game.balls for game in games)
    ends = dict.fromkeys(day_and_year(g.date) for g in (*every[:1], *every[-1:]))
    return PlayerGrid([text for _, text in columns], rows, " ".join(key), " to ".join(ends))


def grid_sheet(grid: PlayerGrid) -> Sheet:
    if len(grid.rows) * len(grid.headers) > _MOST_CELLS:
        sheet = Sheet(GRID, [80])
        sheet.add_text("This season is too large for a grid. Players lists the dates.", theme.PLAIN)
        return sheet
    headers = ["Name", *grid.headers, "Games"]
    mark = max((text_width(text) for row in grid.rows for text in row[1:]), default=0)
    mark = max(mark, *(text_width(line) for text in grid.headers for line in text.split()), 3)
    name = min(max((text_width(row[0]) for row in grid.rows), default=0) + 2, 30)
    sheet = Sheet(GRID, [max(name, 14), *[mark + 1.5] * len(grid.headers), 8])
    sheet.add_text("Who plays when", theme.TITLE)
    sheet.add_text(f"{grid.span}. {grid.key}", theme.MUTED)
    top = theme.HEADER.but(align="center", wrap=True)
    height = max(text_height(text, mark + 2, top) for text in headers)
    sheet.add((Styled(text, top if n else theme.HEADER) for n, text in enumerate(headers)), height)
    for index, (player, *marks, games) in enumerate(grid.rows):
        plain = theme.figure(theme.banded(index), "@")
        looks = {"": plain, OFF: plain.but(color=theme.MUTED.color)}
        playing = plain.but(fill=theme.CAUTION.fill, bold=True)
        sheet.add(
            [
                Styled(player, theme.banded(index, theme.STRONG)),
                *(Styled(text or None, looks.get(text, playing)) for text in marks),
                Styled(int(games), theme.figure(plain)),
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
