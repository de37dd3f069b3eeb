"""Draw the Team Names sheet, where a team is renamed by typing in one cell."""

from teamsorter_xl.report import theme
from teamsorter_xl.report.model import Sheet, Styled
from teamsorter_xl.report.teams.scorecard import Scorecard
from teamsorter_xl.report.titles import TEAM_NAMES

_HOW = "Type over a name. Its players, games and calendars follow at the next click or run."


def names_sheet(scorecard: Scorecard) -> Sheet:
    """Return the Team Names sheet, with each team's number, name and any division."""
    sheet = Sheet(TEAM_NAMES, [9.0, 32.0, 16.0, 78.0], landscape=True)
    sheet.add(
        theme.header([], ["Number"], ["Name", "Division" * bool(scorecard.parts[0].name), _HOW]),
        theme.HEADER_HEIGHT,
    )
    for part, numbers in zip(scorecard.parts, scorecard.numbers, strict=True):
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
