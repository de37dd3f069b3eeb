"""Draw the Players sheet: each player's games, what they owe, and why they got no more."""

from collections import Counter

from teamsorter_xl.core.wording import day_of_month
from teamsorter_xl.report import theme
from teamsorter_xl.report.doubles.games import fit_heights
from teamsorter_xl.report.model import Area, Chart, Sheet, StyledCell
from teamsorter_xl.report.titles import PLAYERS
from teamsorter_xl.report.view import Figure, FigureTable
from teamsorter_xl.solvers.doubles.result import SeasonResult

_TEXT, _SHARE = "", "0%"


def player_figures(result: SeasonResult) -> FigureTable:
    """Return the table for the Players sheet, with a row of figures for each player."""
    players, balls = result.players, Counter(session.balls for session in result.sessions)
    columns: dict[tuple[str, str], list[Figure]] = {
        ("Utilisation", _SHARE): [p.utilisation for p in players],
        ("Requested", "0"): [p.requested for p in players],
    }
    if any(p.due is not None for p in players):
        columns["Out of", "General"] = [
            round(p.requested if p.due is None else p.due, 1) for p in players
        ]
    columns["Assigned", "0"] = [p.assigned for p in players]
    columns["Guaranteed", "General"] = ["Yes" if p.guaranteed else "No" for p in players]
    columns["Balls", "0"] = [balls[p.name] for p in players]
    if any(p.owes is not None for p in players):
        columns["Owes", "#,##0.00"] = [p.owes for p in players]
    columns["Dates", _TEXT] = [
        ", ".join(map(day_of_month, dict.fromkeys(p.dates))) for p in players
    ]
    columns["What they did not get", _TEXT] = [p.reason for p in players]
    return FigureTable(
        headers=["Name", *(header for header, _ in columns)],
        rows=[[p.name, *(column[n] for column in columns.values())] for n, p in enumerate(players)],
        formats=[code for _, code in columns],
    )


def players_sheet(figures: FigureTable) -> Sheet:
    """Return the Players sheet, with a chart of the share of requested games that each got."""
    sheet = Sheet(PLAYERS, header_row=0, landscape=True)
    wrapped = theme.PLAIN.copy_with(wrap=True)
    styles = [
        theme.STRONG,
        *(theme.figure_style(theme.PLAIN, c) if c else wrapped for c in figures.formats),
    ]
    header_styles = (theme.HEADER.copy_with(align=style.align) for style in styles)
    sheet.add(map(StyledCell, figures.headers, header_styles), theme.HEADER_HEIGHT)
    for index, row in enumerate(figures.rows):
        sheet.add(map(StyledCell, row, (theme.band_style(index, style) for style in styles)))
    sheet.fit_widths(most=44)
    fit_heights(sheet)
    if last := len(figures.rows):
        title = "Utilisation: games given out of those asked for"
        over = Area(last + 2, 0, last + 21, len(styles) - 1)
        sheet.chart = Chart(title, Area(0, 0, last, 1), over, _SHARE)
        sheet.page_breaks.append(last + 2)
    return sheet
