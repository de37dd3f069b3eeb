"""The parts that the Meta sheets of all jobs share."""

from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal

from teamsorter_xl.core.limits import MAX_EXACT_NUMBER
from teamsorter_xl.reading.findings import Findings
from teamsorter_xl.report import theme
from teamsorter_xl.report.dots import add_dots
from teamsorter_xl.report.model import Area, Sheet, Styled, Value, text_height

_MOST_ON_TOP = 1200  # characters of warnings
_CHART_ROWS = 20
_FEWEST_COLUMNS = 6
_LABEL_WIDTH, _FIGURE_WIDTH = 27, 14


class Overview:
    """Builds a Meta sheet from the top down: a label column, then columns of figures."""

    def __init__(self, title: str, figure_columns: int) -> None:
        widths = [_LABEL_WIDTH] + [_FIGURE_WIDTH] * max(figure_columns, _FEWEST_COLUMNS)
        self.sheet = Sheet(title, list(map(float, widths)), landscape=len(widths) > 9)
        self._dots: tuple[Mapping[str, Sequence[float]], Area] | None = None

    def verdict(self, sentence: str, detail: str, findings: Findings, *, good: bool) -> None:
        """Always three rows, so that what follows stays in its cells from run to run."""
        good = good and not findings.warnings  # green would tell the reader to stop reading
        style = theme.GOOD if good else theme.CAUTION.but(bold=True, size=theme.GOOD.size)
        self.sheet.add_text(sentence, style)
        self.sheet.add_text(detail, theme.PLAIN)
        warnings = "\n".join(findings.worded_warnings())
        if len(warnings) > _MOST_ON_TOP:
            warnings = warnings[:_MOST_ON_TOP] + "... (in full under Notes below)"
        self.sheet.add_text(warnings, theme.CAUTION if warnings else theme.PLAIN)

    def part_verdict(self, name: str, sentence: str, *, good: bool) -> None:
        style = theme.GOOD.but(bold=False, size=theme.PLAIN.size) if good else theme.CAUTION
        self.sheet.add_text(sentence, style, after=[Styled(name, style.but(bold=True))])

    def heading(self, text: str) -> None:
        if any(cell.value for cell in self.sheet.rows[-1]):
            self.sheet.add()
        self.sheet.add([Styled(text, theme.HEADING)], theme.HEADER_HEIGHT)

    def fact(self, label: str, value: Value, meaning: str, number_format: str = "#,##0") -> None:
        name = Styled(label, theme.STRONG)
        if isinstance(value, int) and value > MAX_EXACT_NUMBER:
            self.sheet.add_text(format(Decimal(value), "f"), theme.PLAIN, after=[name])
        elif isinstance(value, int) and value > 10**10:
            self.sheet.merges.append(Area(len(self.sheet.rows), 1, len(self.sheet.rows), 2))
            cells = [Styled(shown, theme.figure(theme.PLAIN)) for shown in (value, None)]
            self.sheet.add_text(meaning, theme.MUTED, after=[name, *cells])
        else:
            shown = ("Yes" if value else "No") if isinstance(value, bool) else value
            cell = Styled(shown, theme.figure(theme.PLAIN, number_format))
            self.sheet.add_text(meaning, theme.MUTED, after=[name, cell])

    def run_facts(self, seed: int, timed_out: bool) -> None:
        self.fact("Seed", seed, "Give this seed again to get the same result.", "0")
        self.fact("Timed out", timed_out, "Whether the time limit cut the search short.")

    def table(
        self,
        headers: Sequence[str],
        rows: Iterable[Sequence[Value]],
        formats: Sequence[str],
        *,
        by_row: bool = False,
    ) -> Area:
        """A label and figures in each row, with a number format for each column or each row."""
        top = len(self.sheet.rows)
        cells = [
            Styled(text, s.but(wrap=True)) for text, s in theme.header(headers[:1], headers[1:])
        ]
        tallest = max(text_height(text, _FIGURE_WIDTH - 1, theme.HEADER) for text in headers[1:])
        self.sheet.add(cells, max(tallest, theme.HEADER_HEIGHT))
        for index, (label, *figures) in enumerate(rows):
            style = theme.banded(index)
            codes = [formats[index]] * len(figures) if by_row else formats
            styles = (theme.figure(style, code) for code in codes)
            self.sheet.add([Styled(label, style), *map(Styled, figures, styles)])
        return Area(top, 0, len(self.sheet.rows) - 1, len(headers) - 1)

    def new_page(self) -> None:
        self.sheet.add()
        self.sheet.page_breaks.append(len(self.sheet.rows))

    def dot_chart(self, ratings: Mapping[str, Sequence[float]]) -> None:
        """Leaves room for it. Its figures go last, with the notes."""
        if not ratings:
            return
        self.sheet.add()
        top = len(self.sheet.rows)
        over = Area(top, 0, top + _CHART_ROWS - 1, len(self.sheet.widths) - 1)
        self._dots = ratings, over
        for _ in range(_CHART_ROWS + 1):
            self.sheet.add()
        # A chart that straddles two printed pages is of no use.
        a_page = sum(self.sheet.widths) * (3.6 if self.sheet.landscape else 7.4)
        points = sum(self.sheet.heights.get(row, 15) for row in range(over.bottom + 1))
        if points > a_page:
            self.sheet.page_breaks.append(top)

    def lines(self, texts: Iterable[str]) -> None:
        for text in texts:
            self.sheet.add_text(text, theme.PLAIN)

    def notes(self, findings: Findings) -> Sheet:
        self.heading("Notes")
        self.lines(findings.notes)
        warnings = findings.worded_warnings()
        self.lines(warnings if len("\n".join(warnings)) > _MOST_ON_TOP else ())
        if self._dots:
            self.sheet.print_area = Area(0, 0, len(self.sheet.rows) - 1, len(self.sheet.widths) - 1)
            self.heading("The chart's figures")
            add_dots(self.sheet, *self._dots)
        return self.sheet
