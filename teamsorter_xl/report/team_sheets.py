"""The Teams, All Solutions and Handout sheets, for any way of making teams."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from teamsorter_xl.reading.settings.advice import Advice
from teamsorter_xl.report import theme
from teamsorter_xl.report.model import Sheet, Styled, Value, text_width
from teamsorter_xl.report.titles import ALL_SOLUTIONS, TEAMS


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
