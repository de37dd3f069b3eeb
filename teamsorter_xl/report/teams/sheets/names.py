"""The Team Names sheet, where a team is renamed in one cell."""

from teamsorter_xl.report import theme
from teamsorter_xl.report.model import Sheet, Styled
from teamsorter_xl.report.teams.scorecard import Scorecard
from teamsorter_xl.report.titles import TEAM_NAMES

_HOW = "Type over a name. Its players, games and calendars follow at the next click or run."


def names_sheet(board: Scorecard) -> Sheet:
    sheet = Sheet(TEAM_NAMES, [9.0, 32.0, 16.0, 78.0], landscape=True)
    sheet.add(
        theme.header([], ["Number"], ["Name", "Division" * bool(board.parts[0].name), _HOW]),
        theme.HEADER_HEIGHT,
    )
    for part, numbers in zip(board.parts, board.numbers, strict=True):
        for number, team in zip(numbers, part.teams, strict=True):
            number_cell = Styled(number, theme.figure(theme.PLAIN, "0"))
            sheet.add(
                [
                    number_cell,
                    Styled(team.name, theme.INPUT),
                    Styled(part.name or None, theme.PLAIN),
                ],
                20,
            )
    return sheet
