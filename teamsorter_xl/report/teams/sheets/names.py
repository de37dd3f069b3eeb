"""Draw the Team Names sheet, where a team is renamed by typing in one cell."""

from teamsorter_xl.report import theme
from teamsorter_xl.report.model import Sheet, StyledCell
from teamsorter_xl.report.teams.scorecard import Scorecard
from teamsorter_xl.report.titles import TEAM_NAMES

_INSTRUCTIONS = (
    "Type over a name. Its players, games and calendars follow at the next click or run."
)


def names_sheet(scorecard: Scorecard) -> Sheet:
    """Return the Team Names sheet, with each team's number, name and any division."""
    sheet = Sheet(TEAM_NAMES, [9.0, 32.0, 16.0, 78.0], landscape=True)
    sheet.add(
        theme.header_cells(
            [], ["Number"], ["Name", "Division" * bool(scorecard.parts[0].name), _INSTRUCTIONS]
        ),
        theme.HEADER_HEIGHT,
    )
    for part, numbers in zip(scorecard.parts, scorecard.team_numbers, strict=True):
        for number, team in zip(numbers, part.teams, strict=True):
            number_cell = StyledCell(number, theme.figure_style(theme.PLAIN, "0"))
            sheet.add(
                [
                    number_cell,
                    StyledCell(team.name, theme.INPUT),
                    StyledCell(part.name or None, theme.PLAIN),
                ],
                20,
            )
    return sheet
