"""A sheet of problems, for when there are more than a message box can hold."""

from collections.abc import Sequence

from teamsorter_xl.reading.findings import Problem
from teamsorter_xl.reading.settings.advice import on_the_sheet
from teamsorter_xl.report import theme
from teamsorter_xl.report.model import Sheet, Styled

PROBLEMS = "Problems"


def problems_sheet(problems: Sequence[Problem]) -> Sheet:
    sheet = Sheet(PROBLEMS, [20.0, 100.0], header_row=0, landscape=True)
    sheet.add(theme.header(["Where", "What to mend"]), theme.HEADER_HEIGHT)
    for index, problem in enumerate(problems):
        where = Styled(problem.place, theme.banded(index, theme.STRONG))
        sheet.add_text(problem.message(on_the_sheet), theme.banded(index), after=[where])
    return sheet
