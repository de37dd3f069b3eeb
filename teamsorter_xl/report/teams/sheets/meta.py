"""Draw the Meta sheet of teams. Everything above its chart follows edits on Teams."""

from collections.abc import Sequence
from math import ceil

from teamsorter_xl.report.meta_sheet import FIGURES_ACROSS, MetaSheetBuilder
from teamsorter_xl.report.model import Content, Sheet
from teamsorter_xl.report.teams.sheets.dots import add_dot_chart, ratings_to_chart
from teamsorter_xl.report.teams.sheets.live import MOST_LIVE_PLAYERS, LiveCells
from teamsorter_xl.report.titles import META
from teamsorter_xl.report.view import View

_GAP = "Highest minus lowest"


def meta_sheet(view: View, live: LiveCells) -> Sheet:
    """Return the Meta sheet: verdicts, changes, team figures, the chart and the sections."""
    parts = live.current.scorecard.parts
    builder = MetaSheetBuilder(META, view)
    builder.add_verdict(live.verdict, live.detail, by_hand=live.current.is_changed)
    if parts[1:]:
        builder.add_heading("Divisions")
        for index, part in enumerate(parts):
            is_good = part.is_good and (
                live.has_formulas or not live.current.is_part_changed(index)
            )
            builder.add_division_verdict(part.name, live.part_verdict(index), good=is_good)
    builder.add_changes()
    for index, part in enumerate(parts):
        for heading, measures in part.tables.items():
            _add_figures_table(builder, live, index, heading, measures)
    over = builder.add_room_for_chart() if ratings_to_chart(live) else None
    if not live.has_formulas:
        builder.add_lines([_why_not_live(live)])
    sheet = builder.finish()
    if over:
        builder.add_heading("The chart's figures")
        add_dot_chart(sheet, live, over)
    return sheet


def _add_figures_table(
    builder: MetaSheetBuilder, live: LiveCells, index: int, heading: str, measures: Sequence[int]
) -> None:
    """Add a table of some measures for each team of division `index`, split up if too wide.

    The main table, whose `heading` is "", also has any practice nights and a row of gaps.
    """
    part, top = live.current.scorecard.parts[index], len(builder.sheet.rows)
    builder.add_heading(part.title_of(heading))
    builder.add_lines(filter(None, [part.remarks.get(heading)]))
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
            top = len(builder.sheet.rows)
            builder.sheet.add(height=8)
        builder.add_table(["Team", *headers], zip(labels, *figures, strict=False), formats)
        builder.keep_together(top)


def _why_not_live(live: LiveCells) -> str:
    """Return a sentence that says why the figures do not follow changes on Teams."""
    start = "These figures and the Handout do not follow changes on Teams"
    if live.is_small:
        return f"{start}, as this workbook's buttons are old. In a new template they do."
    return f"{start}, as there are over {MOST_LIVE_PLAYERS:,} players or very many figures."
