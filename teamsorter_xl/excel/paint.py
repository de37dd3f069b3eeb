"""Report sheets into the open workbook: one block of values and one macro call a sheet.

xlwings has no call, on both Windows and Mac, for most formatting. So the formats travel as a list
of steps below the values, and the template's Paint macro carries them out and clears them.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import date, datetime, time
from itertools import groupby

from teamsorter_xl.excel.live_book import LiveBook
from teamsorter_xl.report.model import FONT, Area, Sheet, Style, Value
from teamsorter_xl.report.ownership import MARK_PREFIX, Stamp, mark_of, vba_color
from teamsorter_xl.report.theme import DOT_SIZE, SERIES_COLORS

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


def paint(live: LiveBook, role: str, sheet: Sheet) -> None:
    width = len(sheet.widths)
    values = [[*(_guarded(v) for v, _ in row), *[None] * (width - len(row))] for row in sheet.rows]
    steps = [
        [name, *(edge + 1 for edge in area), _guarded(value)] for name, area, value in _steps(sheet)
    ]
    live.do("prepare", sheet.title)
    target = live.book.sheets[sheet.title]
    target.range("A1").value = values
    target.range(f"A{len(values) + 2}").value = steps
    live.do("paint", sheet.title, len(values) + 2, len(steps))
    stamp = Stamp.of(sheet)
    if looks := live.macro("Looks", sheet.title):  # as Excel sees them, should that ever differ
        checksum, charts = map(int, looks.split(","))
        stamp = replace(stamp, looks=checksum, charts=charts)
    live.do("mark", sheet.title, MARK_PREFIX + mark_of(role), str(stamp))


def _guarded(value: Value) -> Value:
    """Behind an apostrophe Excel leaves text alone. Otherwise it converts 007, 1-2 and =1+1."""
    if isinstance(value, date) and not isinstance(value, datetime):
        return datetime.combine(value, time())
    return (f"'{value}" if value else None) if isinstance(value, str) else value


def _steps(sheet: Sheet) -> Iterator[Step]:
    yield "font", Area(0, 0, len(sheet.rows) - 1, len(sheet.widths) - 1), FONT
    for name, read in _PROPERTIES.items():
        yield from ((name, area, value) for area, value in _blocks(sheet, read))
    yield from (("width", Area(0, c, 0, c), round(w, 1)) for c, w in enumerate(sheet.widths))
    yield from (("height", Area(r, 0, r, 0), round(h, 1)) for r, h in sheet.heights.items())
    yield from (("merge", area, 1) for area in sheet.merges)
    yield from (("list", cells, choices.address("$")) for cells, choices in sheet.drop_downs)
    if area := sheet.filter_area:
        yield "table", area, 1
    yield "page", Area(0, 0, 0, 0), int(sheet.landscape)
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


def _blocks(sheet: Sheet, read: Callable[[Style], Value]) -> Iterator[tuple[Area, Value]]:
    """Rectangles of one value: runs within a row, joined to the same run in the rows below."""
    growing: dict[tuple[int, int, Value], int] = {}
    for number, row in enumerate([*sheet.rows, []]):
        runs = []
        for value, cells in groupby(enumerate(row), key=lambda cell: read(cell[1].style)):
            columns = [column for column, _ in cells]
            if value:
                runs.append((columns[0], columns[-1], value))
        for (left, right, value), top in growing.items():
            if (left, right, value) not in runs:
                yield Area(top, left, number - 1, right), value
        growing = {run: growing.get(run, number) for run in runs}
