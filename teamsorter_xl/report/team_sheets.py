"""The Teams, All Solutions and Handout sheets, for any way of making teams."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import ceil

from teamsorter_xl.reading.settings.advice import Advice
from teamsorter_xl.report import theme
from teamsorter_xl.report.model import Sheet, Styled, Value, text_width
from teamsorter_xl.report.titles import ALL_SOLUTIONS, HANDOUT, TEAMS

_HANDOUT_PAGE_WIDTH = 125
_HANDOUT_ROWS_A_PAGE = 24


@dataclass(frozen=True)
class PlayerRow:
    name: str
    figures: Sequence[Value]
    note: str = ""
    is_placeholder: bool = False


@dataclass(frozen=True)
class Lineup:
    number: Value
    teams: Mapping[str, Sequence[str]]
    chosen: bool = False


def teams_sheet(
    teams: Mapping[str, Sequence[PlayerRow]], formats: Sequence[tuple[str, str]]
) -> Sheet:
    """`formats` has the header and the number format of each figure."""
    sheet = Sheet(TEAMS, header_row=0)
    notes = ["Note"] if any(player.note for team in teams.values() for player in team) else []
    headers = [text for text, _ in formats]
    sheet.add(theme.header(["Team", "Name"], headers, notes), theme.HEADER_HEIGHT)
    for index, (team, players) in enumerate(teams.items()):
        for player in players:
            style = theme.MUTED.but(italic=True) if player.is_placeholder else theme.PLAIN
            style = theme.banded(index, style)
            styles = (theme.figure(style, number_format) for _, number_format in formats)
            sheet.add(
                [
                    Styled(team, theme.banded(index, theme.STRONG)),
                    Styled(player.name, style),
                    *map(Styled, player.figures, styles),
                    *(Styled(player.note or None, style) for _ in notes),
                ]
            )
    sheet.fit_widths()
    sheet.landscape = sum(sheet.widths) > 125
    return sheet


def how_to_pick(seed: int | None) -> str:
    """`seed` is given where the line-ups' numbers hold for that seed only."""
    pick = Advice("To use another when you next sort", "solution").worded()
    return pick if seed is None else f"{pick} {Advice('With it', 'seed', str(seed)).worded()}"


def lineups_sheet(headline: str, advice: str, lineups: Sequence[Lineup]) -> Sheet:
    """A row for each team of each line-up."""
    size = max(len(team) for lineup in lineups for team in lineup.teams.values())
    table = Sheet(ALL_SOLUTIONS, header_row=0)
    players = (f"Player {place + 1}" for place in range(size))
    table.add(theme.header([], ["Line-up", "Chosen"], ["Team", *players]))
    for index, lineup in enumerate(lineups):
        style = theme.PLAIN.but(fill=theme.GOOD.fill) if lineup.chosen else theme.banded(index + 1)
        centred, strong = theme.figure(style, "0"), style.but(bold=True)
        lead = Styled(lineup.number, centred), Styled("Chosen" if lineup.chosen else None, centred)
        for team, names in lineup.teams.items():
            padded = [*names, *[None] * (size - len(names))]
            table.add([*lead, Styled(team, strong), *(Styled(name, style) for name in padded)])
    longest = max(text_width(name) for team in lineups[0].teams.values() for name in team)
    team_width = max(map(text_width, lineups[0].teams))
    number_width = max(len(str(lineup.number)) for lineup in lineups)
    widths = [
        max(number_width + 2, 12),
        12,
        team_width + 4,
        *[min(max(longest + 2, 13), 44)] * size,
    ]

    sheet = Sheet(ALL_SOLUTIONS, list(map(float, widths[:9])), landscape=True)
    sheet.add_text(headline, theme.HEADING)
    sheet.add_text(advice, theme.MUTED)
    sheet.widths, sheet.header_row = list(map(float, widths)), len(sheet.rows)
    sheet.heights[sheet.header_row] = theme.HEADER_HEIGHT
    sheet.rows += table.rows
    return sheet


def handout_sheet(teams: Mapping[str, Sequence[str]]) -> Sheet:
    """Teams side by side in even rows, with nothing that gives a rating away."""
    longest = max(text_width(text) for team, names in teams.items() for text in (team, *names))
    width = min(max(longest * 1.2 + 3, 22), 60)
    blocks = ceil(len(teams) / max(2, _HANDOUT_PAGE_WIDTH // (width + 2)))
    across = ceil(len(teams) / blocks)
    sheet = Sheet(HANDOUT, [width, 2.0] * (across - 1) + [width], landscape=across > 3)
    rows_a_page = _HANDOUT_ROWS_A_PAGE * (1 if sheet.landscape else 1.5)
    sheet.add([Styled("Teams", theme.TITLE)], 34)
    name_style, gap = theme.PLAIN.but(size=13), Styled(None, theme.PLAIN)

    def add_across(cells: list[Styled], height: float) -> None:
        sheet.add([each for cell in cells for each in (gap, cell)][1:], height)

    for start in range(0, len(teams), across):
        block = list(teams.items())[start : start + across]
        size = max(len(names) for _, names in block)
        if start and len(sheet.rows) - max(sheet.page_breaks, default=0) + size + 1 > rows_a_page:
            sheet.page_breaks.append(len(sheet.rows))
        add_across([Styled(team, theme.HEADER.but(size=14)) for team, _ in block], 24)
        for place in range(size):
            style = theme.banded(place, name_style)
            add_across([Styled(n[place], style) if n[place:] else gap for _, n in block], 20)
        sheet.add()
    return sheet
