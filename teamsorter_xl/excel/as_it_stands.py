"""The sheets that are about to be replaced, in a form from which they can be painted again."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import date, time

from teamsorter_xl.reading.cells.grid import Grid
from teamsorter_xl.report import theme
from teamsorter_xl.report.model import Area, Formula, Sheet, Styled
from teamsorter_xl.report.tables import date_format, value_in
from teamsorter_xl.report.titles import ALL_RESULTS, WORKINGS, Results
from teamsorter_xl.season.season import Season
from teamsorter_xl.season.storage.drawing import memory_sheet, sheets_as_shown
from teamsorter_xl.season.storage.marks import MEMORY
from teamsorter_xl.season.storage.ownership import Workbook


def sheets_as_they_stand(book: Workbook, coming: Sequence[Sheet]) -> list[Sheet]:
    """Return a sheet for each one that `coming` would replace, in the same order.

    A result is drawn as Undo would draw it, with all that the organiser has typed. Any other
    sheet is given its present values in the look of the one that is coming.
    """
    season, titles = Season(book), {sheet.title for sheet in coming}
    known = {
        sheet.title: sheet for results in ALL_RESULTS for sheet in _redrawn(season, results, titles)
    }
    if MEMORY in book.titles or known:
        known[MEMORY] = (
            memory_sheet(season)
            if known or not season.is_migrated
            else _in_the_look_of(coming[-1], book.grid(MEMORY))
        )
    return [
        known.get(sheet.title) or _in_the_look_of(sheet, book.grid(sheet.title))
        for sheet in coming
        if sheet.title in known or (sheet.title in book.titles and WORKINGS not in sheet.title)
    ]


def _redrawn(season: Season, results: Results, titles: Collection[str]) -> list[Sheet]:
    """Return those of a result's sheets that have these titles, and stamp them in the memory.

    One that would lose something, as All Solutions would lose its list, is left out.
    """
    record, stamps = season.on_the_sheets.get(results.job), dict(season.memory.stamps)
    ours = {stamp.title for role in results.roles if (stamp := season.memory.stamp(role))}
    if record is None or ours.isdisjoint(titles) or not (record.view or season.book.takes_formulas):
        return []
    sheets = sheets_as_shown(season, results, record)
    drawn, season.memory.stamps = season.memory.stamps, stamps
    roles, redrawn = {stamp.title: role for role, stamp in drawn.items()}, []
    for sheet in (sheet for sheet in sheets if sheet.title in titles):
        role = roles[sheet.title]
        has_formulas = any(isinstance(cell.value, Formula) for row in sheet.rows for cell in row)
        is_whole = sheet is sheets[0] or has_formulas or drawn[role] == stamps.get(role)
        if WORKINGS in sheet.title or (sheet.title in season.book.titles and is_whole):
            redrawn.append(sheet)
            stamps[role] = drawn[role]
    return redrawn


def _in_the_look_of(model: Sheet, grid: Grid) -> Sheet:
    def styled(row: int, column: int) -> Styled:
        value = value_in(grid.cell(row + 1, column))
        like = model.rows[min(row, len(model.rows) - 1)]
        style = like[min(column, len(like) - 1)].style if like else theme.PLAIN
        if isinstance(value, date | time):
            has_a_format = style.number_format.startswith("ddd") and isinstance(value, date)
            style = style if has_a_format else style.but(number_format=date_format(value))
        elif style.number_format[0] in "dyh@":  # it would be read back as a date, or as text
            style = style.but(number_format="General")
        return Styled(value, style)

    def hides_nothing(area: Area) -> bool:
        return len(grid.rows.get(area.top + 1, ())) == area.left + 1

    lengths = [len(grid.rows.get(row + 1, ())) for row in range(max(grid.rows, default=1))]
    more_columns = max(lengths) - len(model.widths)
    return replace(
        model,
        rows=[[styled(row, column) for column in range(n)] for row, n in enumerate(lengths)],
        widths=[*model.widths, *model.widths[-1:] * more_columns],
        merges=list(filter(hides_nothing, model.merges)),
        header_row=0 if model.header_row == 0 and lengths[0] else None,
        chart=None,
        cautions=[],
        drop_downs=[each for each in model.drop_downs if WORKINGS not in each.source],
    )
