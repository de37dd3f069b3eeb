"""Report sheets into the open workbook: one block of values and one macro call a sheet.

xlwings has no call, on both Windows and Mac, for most formatting. So the formats travel as a list
of steps below the values, and the template's Paint macro carries them out and clears them.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date, datetime, time
from itertools import groupby

from teamsorter_xl.excel.live_book import LiveBook
from teamsorter_xl.report.ledger import FORMAT_MARK, FORMAT_VERSION, MARK_PREFIX
from teamsorter_xl.report.model import FONT, Area, Content, Formula, Sheet, Style, Value, vba_color
from teamsorter_xl.report.theme import DOT_SIZE, GOOD, SERIES_COLORS

Step = tuple[str, Area, Value]

_ALIGNMENTS = {"left": -4131, "center": -4108, "right": -4152}

# How each property reads off a style. A falsy value is how a cleared cell already is.
_PROPERTIES: dict[str, Callable[[Style], Value]] = {
    "fill": lambda style: style.fill and vba_color(style.fill),
    "color": lambda style: vba_color(style.color),
    "bold": lambda style: int(style.bold),
    "italic": lambda style: int(style.italic),
    "size": lambda style: style.size,
    "align": lambda style: _ALIGNMENTS[style.align],
    "wrap": lambda style: int(style.wrap),
    "format": lambda style: None if style.number_format == "General" else style.number_format,
}


def paint(live: LiveBook, sheets: Sequence[Sheet]) -> None:
    """All are made before any is filled, since formulas lead from one to another."""
    for sheet in sheets:
        live.do("prepare", sheet.title)
    for sheet in sheets:
        live.status(f"writing {sheet.title}")
        _fill(live, sheet)
    for sheet in (sheet for sheet in sheets if sheet.is_hidden):
        live.book.sheets[sheet.title].visible = False
    live.do("mark", sheets[0].title, MARK_PREFIX + FORMAT_MARK, str(FORMAT_VERSION))
    live.do("calculate", sheets[0].title)


def _fill(live: LiveBook, sheet: Sheet) -> None:
    width = len(sheet.widths)
    values = [[*(_guarded(v) for v, _ in row), *[None] * (width - len(row))] for row in sheet.rows]
    steps = [
        [name, *(edge + 1 for edge in area), _guarded(value)] for name, area, value in _steps(sheet)
    ]
    target = live.book.sheets[sheet.title]
    target.range("A1").value = values
    target.range(f"A{len(values) + 2}").value = steps
    live.do("paint", sheet.title, len(values) + 2, len(steps))


def _guarded(value: Content) -> Value:
    """Behind an apostrophe Excel leaves text alone. Otherwise it converts 007, 1-2 and =1+1.

    A formula goes as text too. The macro enters it, which works alike in every language of Excel.
    """
    if isinstance(value, Formula):
        return f"'={value.text}"
    if isinstance(value, date) and not isinstance(value, datetime):
        return datetime.combine(value, time())
    return (f"'{value}" if value else None) if isinstance(value, str) else value


def _steps(sheet: Sheet) -> Iterator[Step]:
    yield "font", Area(0, 0, len(sheet.rows) - 1, len(sheet.widths) - 1), FONT
    for name, read in _PROPERTIES.items():
        rows = ([read(cell.style) for cell in row] for row in sheet.rows)
        yield from ((name, area, value) for area, value in _blocks(rows))
    formulas = ([int(isinstance(cell.value, Formula)) for cell in row] for row in sheet.rows)
    yield from (("formula", area, 1) for area, _ in _blocks(formulas))
    for cells, when in sheet.cautions:
        yield "caution", cells, when
    yield from (("width", Area(0, c, 0, c), round(w, 1)) for c, w in enumerate(sheet.widths))
    yield from (("height", Area(r, 0, r, 0), round(h, 1)) for r, h in sheet.heights.items())
    yield from (("merge", area, 1) for area in sheet.merges)
    yield from (("list", each.cells, each.source) for each in sheet.drop_downs)
    if area := sheet.filter_area:
        yield "table", area, 1
    yield "page", Area(0, 0, 0, 0), int(sheet.landscape)
    if sheet.is_one_page:
        yield "tall", Area(0, 0, 0, 0), 1
    if sheet.is_input:
        yield "input", sheet.drop_downs[0].cells, vba_color(GOOD.fill or "")
    if sheet.pages_across > 1:
        yield "across", Area(0, 0, 0, sheet.title_columns - 1), sheet.pages_across
    if area := sheet.print_area:
        yield "printed", area, 1
    yield from (("break", Area(row, 0, row, 0), 1) for row in sheet.usable_breaks)
    if chart := sheet.chart:
        yield "frame", chart.over, 1
        yield "chart", chart.data, chart.number_format
        yield "title", chart.data, chart.title
        if chart.is_dots:
            yield "dots", chart.data, DOT_SIZE
        for index, column in enumerate(chart.series):
            color = vba_color(SERIES_COLORS[index % len(SERIES_COLORS)])
            yield "series", Area(index, column, index, column), color
        yield "labels", chart.data, int(chart.has_labels)
        yield "zero", chart.data, int(sheet.chart_starts_at_zero)


def _blocks(rows: Iterable[Sequence[Value]]) -> Iterator[tuple[Area, Value]]:
    """Rectangles of one value: runs within a row, joined to the same run in the rows below."""
    growing: dict[tuple[int, int, Value], int] = {}
    for number, row in enumerate([*rows, []]):
        runs = []
        for value, cells in groupby(enumerate(row), key=lambda cell: cell[1]):
            columns = [column for column, _ in cells]
            if value:
                runs.append((columns[0], columns[-1], value))
        for (left, right, value), top in growing.items():
            if (left, right, value) not in runs:
                yield Area(top, left, number - 1, right), value
        growing = {run: growing.get(run, number) for run in runs}
