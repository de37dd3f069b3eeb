"""Draw the All Solutions sheet, which lists other line-ups beside the chosen one."""

from collections.abc import Mapping, Sequence
from functools import cache, partial

from teamsorter_xl.reading.settings.advice import Advice
from teamsorter_xl.report import theme
from teamsorter_xl.report.model import Area, Sheet, StyledCell, text_width
from teamsorter_xl.report.titles import ALL_SOLUTIONS
from teamsorter_xl.report.view import ViewData

_ROWS_PRINTED = 30
_LEADING_COLUMNS = 3


class Lineup(ViewData):
    """One way to put the players into teams."""

    number: int | str
    teams: Mapping[str, Sequence[str]]
    chosen: bool = False


class OtherLineups(ViewData):
    """The line-ups for the All Solutions sheet, and the text above them."""

    headline: str
    advice: str
    lineups: list[Lineup]


def how_to_pick(seed: int | None) -> str:
    """Return the advice on how to choose another line-up in the next run.

    Give `seed` if the line-ups' numbers hold for that seed only.
    """
    pick = Advice("To use another when you next sort", "solution").as_sentence()
    return pick if seed is None else f"{pick} {Advice('With it', 'seed', str(seed)).as_sentence()}"


def lineups_sheet(other_lineups: OtherLineups) -> Sheet:
    """Return the All Solutions sheet, with a row for each team of each line-up.

    Only the first few line-ups are in the print area.
    """
    headline, advice, lineups = other_lineups.headline, other_lineups.advice, other_lineups.lineups
    size = max(len(team) for lineup in lineups for team in lineup.teams.values())
    table = Sheet(ALL_SOLUTIONS, header_row=0)
    players = (f"Player {place + 1}" for place in range(size))
    table.add(theme.header_cells([], ["Line-up", "Chosen"], ["Team", *players]))
    cells_in = cache(lambda style: cache(partial(StyledCell, style=style)))  # names recur often
    for index, lineup in enumerate(lineups):
        style = (
            theme.PLAIN.copy_with(fill=theme.GOOD.fill)
            if lineup.chosen
            else theme.band_style(index + 1)
        )
        centred, strong = theme.figure_style(style, "0"), style.copy_with(bold=True)
        lead = (
            StyledCell(lineup.number, centred),
            StyledCell("Chosen" if lineup.chosen else None, centred),
        )
        for team, names in lineup.teams.items():
            padded = [*names, *[None] * (size - len(names))]
            table.add([*lead, StyledCell(team, strong), *map(cells_in(style), padded)])
    longest = max(text_width(name) for team in lineups[0].teams.values() for name in team)
    team_width = max(map(text_width, lineups[0].teams))
    number_width = max(len(str(lineup.number)) for lineup in lineups)
    widths = [
        max(number_width + 2, 12),
        12,
        team_width + 4,
        *[min(max(longest + 2, 13), 44)] * size,
    ]

    sheet = Sheet(ALL_SOLUTIONS, list(map(float, widths[:7])), landscape=True)
    sheet.add_text(headline, theme.HEADING)
    sheet.add_text(advice, theme.MUTED)
    sheet.widths, sheet.header_row = list(map(float, widths)), len(sheet.rows)
    sheet.heights[sheet.header_row] = theme.HEADER_HEIGHT
    sheet.rows += table.rows
    teams = len(lineups[0].teams)
    printed = min(max(_ROWS_PRINTED // teams, 1), len(lineups)) * teams
    sheet.print_area = Area(0, 0, sheet.header_row + printed, len(widths) - 1)
    sheet.title_columns = _LEADING_COLUMNS
    return sheet
