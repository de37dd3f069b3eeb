"""Build the parts that the Meta sheets of all jobs share."""

from collections.abc import Iterable, Sequence

from teamsorter_xl.reading.settings.advice import messages_of
from teamsorter_xl.report import theme
from teamsorter_xl.report.model import (
    Area,
    Caution,
    Content,
    Formula,
    Sheet,
    StyledCell,
    text_height,
)
from teamsorter_xl.report.view import Fact, Section, View

BY_HAND = "Changed by hand"
FIGURES_ACROSS = 7

_MOST_ON_TOP = 1200  # characters of warnings
_CHART_ROWS = 18
_LABEL_WIDTH, _FIGURE_WIDTH = 26, 13
_POINTS_A_CHARACTER = 7.4  # points of a page's height for each character of its width


def to_look_at(count: int) -> str:
    """Return ` 3 to look at.`, to follow a verdict on changes by hand, or "" for zero."""
    return f" {count} to look at." if count else ""


class MetaSheetBuilder:
    """A builder of a Meta sheet, which explains a result, from the top row down."""

    def __init__(self, title: str, view: View) -> None:
        self.sheet = Sheet(title, [_LABEL_WIDTH, *[_FIGURE_WIDTH] * FIGURES_ACROSS])
        self._view = view

    def add_verdict(self, sentence: Content, detail: Content, *, by_hand: bool = False) -> None:
        """Add the verdict, then its detail, then the view's warnings, cut short if long.

        The verdict is green only if the view is good, has no warnings and was not changed by hand,
        and is otherwise amber. These always take three rows, so that what follows stays in the same
        cells from run to run.
        """
        warnings = "\n".join(messages_of(self._view.warnings))
        # Green would tell the reader to stop reading.
        is_green = (
            self._view.is_good and not warnings and (isinstance(sentence, Formula) or not by_hand)
        )
        style = theme.GOOD if is_green else theme.CAUTION.copy_with(bold=True, size=theme.GOOD.size)
        self.sheet.add_live_text(sentence, style, lines=2)
        self.sheet.add_live_text(detail, theme.PLAIN, lines=3)
        if len(warnings) > _MOST_ON_TOP:
            warnings = warnings[:_MOST_ON_TOP] + "... (in full under Notes below)"
        self.sheet.add_text(warnings, theme.CAUTION if warnings else theme.PLAIN)
        if isinstance(sentence, Formula):
            self._add_by_hand_caution(0, "A")

    def add_division_verdict(self, name: str, sentence: Content, *, good: bool) -> None:
        """Add a row with a division's name and verdict, in green if good and else amber."""
        style = theme.GOOD.copy_with(bold=False, size=theme.PLAIN.size) if good else theme.CAUTION
        self.sheet.add_live_text(
            sentence, style, 1, after=[StyledCell(name, style.copy_with(bold=True))]
        )
        if isinstance(sentence, Formula):
            self._add_by_hand_caution(len(self.sheet.rows) - 1, "B")

    def _add_by_hand_caution(self, row: int, column: str) -> None:
        """Make a row turn amber while its text in `column` starts with "Changed by hand"."""
        when = f'LEFT(${column}${row + 1},{len(BY_HAND)})="{BY_HAND}"'
        self.sheet.cautions.append(Caution(Area(row, 0, row, len(self.sheet.widths) - 1), when))

    def add_changes(self) -> None:
        """Add the section What changed, if the result is an update of an earlier one."""
        if self._view.changes is not None:
            self.add_section(
                Section(heading="What changed", lines=self._view.changes or ["Nothing."])
            )

    def add_heading(self, text: str) -> None:
        """Add a heading, after a blank row unless the last row is blank already."""
        if any(cell.value for cell in self.sheet.rows[-1]):
            self.sheet.add()
        self.sheet.add([StyledCell(text, theme.HEADING)], theme.HEADER_HEIGHT)

    def add_section(self, section: Section) -> None:
        """Add a section's heading, lines, facts and table of figures."""
        self.add_heading(section.heading)
        self.add_lines(section.lines)
        for fact in section.facts:
            self._add_fact(fact)
        if figures := section.figures:
            self.add_table(figures.headers, figures.rows, figures.formats, by_row=figures.by_row)

    def add_table(
        self,
        headers: Sequence[str],
        rows: Iterable[Sequence[Content]],
        formats: Sequence[str],
        *,
        by_row: bool = False,
    ) -> None:
        """Add a table that has a label and then figures in each row.

        `formats` has a number format for each column of figures or, with `by_row`, for each row.
        """
        cells = [
            StyledCell(text, s.copy_with(wrap=True))
            for text, s in theme.header_cells(headers[:1], headers[1:])
        ]
        tallest = max(text_height(text, _FIGURE_WIDTH - 2, theme.HEADER) for text in headers[1:])
        self.sheet.add(cells, max(tallest, theme.HEADER_HEIGHT))
        for index, (label, *figures) in enumerate(rows):
            style = theme.band_style(index)
            codes = [formats[index]] * len(figures) if by_row else formats
            styles = (theme.figure_style(style, code) for code in codes)
            self.sheet.add([StyledCell(label, style), *map(StyledCell, figures, styles)])

    def keep_together(self, top: int) -> None:
        """Start a new page at row `top` if the rows from there on would straddle two pages."""
        page_height = sum(self.sheet.widths) * _POINTS_A_CHARACTER
        start = max(self.sheet.page_breaks, default=0)

        def height_up_to(end: int) -> float:
            return sum(self.sheet.heights.get(row, 15) for row in range(start, end))

        if (
            top > start
            and height_up_to(top) // page_height
            != height_up_to(len(self.sheet.rows)) // page_height
        ):
            self.sheet.page_breaks.append(top)

    def add_room_for_chart(self) -> Area:
        """Add blank rows for a chart to be drawn over, and return their area."""
        self.sheet.add()
        top = len(self.sheet.rows)
        for _ in range(_CHART_ROWS):
            self.sheet.add()
        self.keep_together(top)
        return Area(top, 0, top + _CHART_ROWS - 1, len(self.sheet.widths) - 1)

    def add_lines(self, texts: Iterable[str]) -> None:
        """Add a row of plain wrapped text for each of the texts."""
        for text in texts:
            self.sheet.add_text(text, theme.PLAIN)

    def finish(self) -> Sheet:
        """Add the view's sections and notes, set the print area, and return the sheet."""
        view = self._view
        warnings = messages_of(view.warnings)
        cut_warnings = warnings if len("\n".join(warnings)) > _MOST_ON_TOP else []
        settings = [f"Settings: {'; '.join(view.settings)}."] if view.settings else []
        lines = [*messages_of(view.notices), *view.notes, *settings, *cut_warnings]
        notes = Section(heading="Notes", lines=lines)
        for section in (*view.sections, *[notes] * bool(notes.lines)):
            top = len(self.sheet.rows)
            self.add_section(section)
            self.keep_together(top)
        self.sheet.print_area = Area(0, 0, len(self.sheet.rows) - 1, len(self.sheet.widths) - 1)
        return self.sheet

    def _add_fact(self, fact: Fact) -> None:
        """Add a row with a fact's label, value and meaning. A long number takes two cells."""
        name = StyledCell(fact.label, theme.STRONG)
        if not fact.meaning:
            self.sheet.add_text(str(fact.value), theme.PLAIN, after=[name])
        elif isinstance(fact.value, int) and fact.value > 10**10:
            self.sheet.merges.append(Area(len(self.sheet.rows), 1, len(self.sheet.rows), 2))
            style = theme.figure_style(theme.PLAIN, fact.format)
            cells = [StyledCell(shown, style) for shown in (fact.value, None)]
            self.sheet.add_text(fact.meaning, theme.MUTED, after=[name, *cells])
        else:
            cell = StyledCell(fact.value, theme.figure_style(theme.PLAIN, fact.format))
            self.sheet.add_text(fact.meaning, theme.MUTED, after=[name, cell])
