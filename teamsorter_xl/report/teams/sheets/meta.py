"""The Meta sheet of teams. What is above the chart follows the Teams sheet."""

from collections.abc import Sequence
from math import ceil

from teamsorter_xl.report.blocks import View
from teamsorter_xl.report.model import Content, Sheet
from teamsorter_xl.report.overview import FIGURES_ACROSS, Overview
from teamsorter_xl.report.teams.sheets.dots import add_dots, charted
from teamsorter_xl.report.teams.sheets.live import MOST_LIVE_PLAYERS, Live
from teamsorter_xl.report.titles import META

_GAP = "Highest minus lowest"


def meta_sheet(view: View, live: Live) -> Sheet:
    parts = live.standing.board.parts
    page = Overview(META, view)
    page.verdict(live.verdict, live.detail, by_hand=live.standing.is_changed)
    if parts[1:]:
        page.heading("Divisions")
        for index, part in enumerate(parts):
            is_good = part.is_good and (
                live.has_formulas or not live.standing.is_part_changed(index)
            )
            page.part_verdict(part.name, live.part_verdict(index), good=is_good)
    page.changes()
    for index, part in enumerate(parts):
        for heading, measures in part.tables.items():
            _table(page, live, index, heading, measures)
    over = page.room_for_a_chart() if charted(live) else None
    if not live.has_formulas:
        page.lines([_why_not_live(live)])
    sheet = page.finished()
    if over:
        page.heading("The chart's figures")
        add_dots(sheet, live, over)
    return sheet


def _table(page: Overview, live: Live, index: int, heading: str, measures: Sequence[int]) -> None:
    part, top = live.standing.board.parts[index], len(page.sheet.rows)
    page.heading(part.title_of(heading))
    page.lines(filter(None, [part.remarks.get(heading)]))
    columns: list[tuple[str, str, Sequence[Content]]] = [
        (part.measures[n].title, part.measures[n].format, live.figures(index, n)) for n in measures
    ]
    if part.teams[0].night and not heading:
        columns.append(("Practice", "General", [*(team.night for team in part.teams), None]))
    labels = [team.name for team in part.teams] + [_GAP] * bool(part.teams[1:] and not heading)
    across = ceil(len(columns) / ceil(len(columns) / FIGURES_ACROSS))
    for start in range(0, len(columns), across):
        headers, formats, figures = zip(*columns[start : start + across], strict=True)
        if start:
            top = len(page.sheet.rows)
            page.sheet.add(height=8)
        page.table(["Team", *headers], zip(labels, *figures, strict=False), formats)
        page.keep_together(top)


def _why_not_live(live: Live) -> str:
    start = "These figures and the Handout do not follow changes on Teams"
    if live.is_small:
        return f"{start}, as this workbook's buttons are old. A new template's do."
    return f"{start}, as there are over {MOST_LIVE_PLAYERS:,} players or very many figures."
