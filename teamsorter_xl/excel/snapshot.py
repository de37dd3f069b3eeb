"""Capture the sheets that are about to be replaced, so that they can be painted again."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import date, time

from teamsorter_xl.reading.cells.grid import Grid
from teamsorter_xl.report import theme
from teamsorter_xl.report.model import Area, Formula, Sheet, StyledCell
from teamsorter_xl.report.tables import cell_value, date_format
from teamsorter_xl.report.titles import ALL_RESULTS, WORKINGS, ResultSheets
from teamsorter_xl.season.season import Season
from teamsorter_xl.season.storage.drawing import memory_sheet, redraw_in_place
from teamsorter_xl.season.storage.marks import MEMORY
from teamsorter_xl.season.storage.ownership import Workbook


def snapshot_sheets(book: Workbook, new_sheets: Sequence[Sheet]) -> list[Sheet]:
    """Return a copy of each existing sheet that `new_sheets` would replace, in the same order.

    A result is drawn as Undo would draw it, with all that the organiser has typed. A hidden sheet
    of workings is left out unless it is drawn with its result. Any other sheet keeps its present
    values, and takes the formatting of the sheet that replaces it.
    """
    season, titles = Season(book), {sheet.title for sheet in new_sheets}
    redrawn = {
        sheet.title: sheet
        for results in ALL_RESULTS
        for sheet in _redraw_result(season, results, titles)
    }
    if MEMORY in book.titles or redrawn:
        redrawn[MEMORY] = (
            memory_sheet(season)
            if redrawn or not season.is_migrated
            else _with_formatting_of(new_sheets[-1], book.grid(MEMORY))
        )
    return [
        redrawn.get(sheet.title) or _with_formatting_of(sheet, book.grid(sheet.title))
        for sheet in new_sheets
        if sheet.title in redrawn or (sheet.title in book.titles and WORKINGS not in sheet.title)
    ]


def _redraw_result(season: Season, results: ResultSheets, titles: Collection[str]) -> list[Sheet]:
    """Return the sheets of one job's current result that have these titles, drawn afresh.

    The season's memory gets a new stamp (a digest for detecting edits) for each. A sheet that would
    lose something, as All Solutions would lose its list, is left out.
    """
    record, stamps = season.on_the_sheets.get(results.job), dict(season.memory.stamps)
    written_titles = {stamp.title for role in results.roles if (stamp := season.memory.stamp(role))}
    if (
        record is None
        or written_titles.isdisjoint(titles)
        or not (record.view or season.book.takes_formulas)
    ):
        return []
    sheets = redraw_in_place(season, results, record)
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


def _with_formatting_of(model: Sheet, grid: Grid) -> Sheet:
    """Return a sheet with the values of `grid` and the title and formatting of `model`.

    The model's chart and conditional formats are left out, as are merges that would hide a value.
    """

    def styled_cell(row: int, column: int) -> StyledCell:
        """Return a cell's value in the style of the model's nearest cell."""
        value = cell_value(grid.cell(row + 1, column))
        model_row = model.rows[min(row, len(model.rows) - 1)]
        style = model_row[min(column, len(model_row) - 1)].style if model_row else theme.PLAIN
        if isinstance(value, date | time):
            has_a_format = style.number_format.startswith("ddd") and isinstance(value, date)
            style = style if has_a_format else style.copy_with(number_format=date_format(value))
        elif style.number_format[0] in "dyh@":  # it would be read back as a date, or as text
            style = style.copy_with(number_format="General")
        return StyledCell(value, style)

    def hides_nothing(area: Area) -> bool:
        """Return whether a merged area starts at the last filled cell of its row."""
        return len(grid.rows.get(area.top + 1, ())) == area.left + 1

    lengths = [len(grid.rows.get(row + 1, ())) for row in range(max(grid.rows, default=1))]
    more_columns = max(lengths) - len(model.widths)
    return replace(
        model,
        rows=[[styled_cell(row, column) for column in range(n)] for row, n in enumerate(lengths)],
        widths=[*model.widths, *model.widths[-1:] * more_columns],
        merges=list(filter(hides_nothing, model.merges)),
        header_row=0 if model.header_row == 0 and lengths[0] else None,
        chart=None,
        cautions=[],
        drop_downs=[
            drop_down for drop_down in model.drop_downs if WORKINGS not in drop_down.source
        ],
    )
