"""A sheet as plain data. Rows and columns count from zero."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date, time
from functools import lru_cache
from math import ceil
from typing import Any, Literal, NamedTuple
from unicodedata import east_asian_width

from teamsorter_xl.reading.cells.grid import column_letter, text_of

Value = str | int | float | date | time | None

FONT = "Calibri"
_LONGEST_TEXT = 8_000  # a cell holds four times that, but not all of it shows
_TALLEST_ROW = 400
WIDEST_UPRIGHT, _WIDEST_PAGE = 125, 175  # characters, at three quarters of their size
_MOST_PAGE_BREAKS = 1_000  # Excel takes 1,023


class Style(NamedTuple):
    """Colours are RRGGBB."""

    color: str = "1F2933"
    fill: str | None = None
    bold: bool = False
    italic: bool = False
    size: int = 11
    align: Literal["left", "center", "right"] = "left"
    wrap: bool = False
    number_format: str = "General"

    def but(self, **changes: Any) -> "Style":
        return _changed_style(self, **changes)


@lru_cache(maxsize=1024)
def _changed_style(style: Style, **changes: Any) -> Style:
    """Return the changed style as one object, which all the cells that look alike then share."""
    return style._replace(**changes)


@dataclass(frozen=True, slots=True)
class Formula:
    """Only this becomes a formula. Text never does."""

    text: str
    """Without its equals sign."""
    value: Value
    """What it comes to, for a viewer that does not calculate."""
    is_array: bool = False
    """Whether it works on whole ranges, as after Ctrl+Shift+Enter."""


Content = Value | Formula


def value_of(content: Content) -> Value:
    return content.value if isinstance(content, Formula) else content


def reference(title: str, address: str) -> str:
    return "'" + title.replace("'", "''") + f"'!{address}"


def vba_color(rgb: str) -> int:
    """As Excel's macros have it: red + 256 green + 65536 blue."""
    return int.from_bytes(bytes.fromhex(rgb[-6:]), "little")


class Styled(NamedTuple):
    value: Content
    style: Style


class Area(NamedTuple):
    """A block of cells, both corners included."""

    top: int
    left: int
    bottom: int
    right: int

    def address(self, anchor: str = "") -> str:
        return ":".join(
            f"{anchor}{column_letter(column)}{anchor}{row + 1}"
            for row, column in ((self.top, self.left), (self.bottom, self.right))
        )


class DropDown(NamedTuple):
    """It offers what is in `choices`, and takes anything else too."""

    cells: Area
    choices: str | tuple[str, ...]
    """A reference, or a few words of ours."""

    @property
    def source(self) -> str:
        return self.choices if isinstance(self.choices, str) else f'"{",".join(self.choices)}"'


class Caution(NamedTuple):
    """Cells that turn amber while a formula is true."""

    cells: Area
    when: str


@dataclass(frozen=True)
class Chart:
    """`data` has a header row, the categories on its left, then a column a series."""

    title: str
    data: Area
    over: Area
    number_format: str
    is_dots: bool = False
    """In place of columns: one series of dots and one of lines, over groups of categories.

    The groups' names are in the first column, and the second is blank.
    """

    @property
    def series(self) -> range:
        return range(self.data.left + 1 + self.is_dots, self.data.right + 1)

    @property
    def has_labels(self) -> bool:
        return (
            not self.is_dots
            and (self.data.bottom - self.data.top) * (self.data.right - self.data.left) <= 24
        )


@dataclass
class Sheet:
    title: str
    widths: list[float] = field(default_factory=list)
    rows: list[list[Styled]] = field(default_factory=list)
    heights: dict[int, float] = field(default_factory=dict)
    merges: list[Area] = field(default_factory=list)
    header_row: int | None = None
    """Frozen, given a filter, and printed on every page."""
    chart: Chart | None = None
    landscape: bool = False
    page_breaks: list[int] = field(default_factory=list)
    """The rows that start a new page."""
    print_area: Area | None = None
    drop_downs: list[DropDown] = field(default_factory=list)
    cautions: list[Caution] = field(default_factory=list)
    is_hidden: bool = False
    is_one_page: bool = False
    is_input: bool = False
    """The organiser's own to fill in: it has grid lines, and its ticks turn green."""
    title_columns: int = 0
    """If there are any, a wide sheet repeats them over more pages, and is not shrunk."""

    def add(self, cells: Iterable[Styled] = (), height: float | None = None) -> None:
        if height:
            self.heights[len(self.rows)] = height
        self.rows.append(list(cells))

    def add_text(self, text: str, style: Style, after: Sequence[Styled] = ()) -> None:
        """A row that ends in `text`, wrapped across the rest of the sheet's width."""
        style, first, last = style.but(wrap=True), len(after), len(self.widths) - 1
        for start in range(0, max(len(text), 1), _LONGEST_TEXT):
            part = text[start : start + _LONGEST_TEXT]
            if last > first:
                self.merges.append(Area(len(self.rows), first, len(self.rows), last))
            filler = [Styled(None, style)] * (last - first)
            height = text_height(part, sum(self.widths[first:]), style)
            self.add([*after, Styled(part, style), *filler], height)

    def add_live_text(
        self, text: Content, style: Style, lines: int, after: Sequence[Styled] = ()
    ) -> None:
        """As `add_text`, with room for so many lines of what a formula may come to say."""
        row = len(self.rows)
        self.add_text(text_of(value_of(text)), style, after)
        if isinstance(text, Formula):
            self.rows[row][len(after)] = Styled(text, style.but(wrap=True))
            self.heights[row] = max(self.heights[row], text_height("\n" * (lines - 1), 1, style))

    def fit_widths(self, least: float = 9, most: float = 44) -> None:
        """Make the columns wide enough. A header needs room for its filter button."""
        self.widths = [least] * max(map(len, self.rows))
        for number, row in enumerate(self.rows):
            margin = 5 if number == self.header_row else 2
            for column, (value, style) in enumerate(row):
                if value is not None:
                    needed = text_width(text_of(value_of(value))) * style.size / 11 + margin
                    self.widths[column] = min(max(self.widths[column], needed), most)

    def wrap_headers(self, most: float = 24) -> None:
        """For a wide table whose header is its first row: the columns go by what is below it."""
        headers, *rows = self.rows
        for column, (header, style) in enumerate(headers):
            texts = (text_of(value_of(row[column].value)) for row in rows)
            widest = max(map(text_width, (*texts, *text_of(value_of(header)).split())))
            self.widths[column] = min(self.widths[column], widest + 3, most)
            headers[column] = Styled(header, style.but(wrap=True))
        self.heights[0] = text_height("\n\n", 1, headers[0].style)  # with the filter buttons

    @property
    def chart_starts_at_zero(self) -> bool:
        """Columns do, unless any is negative. A higher start makes a small gap look large."""
        if self.chart is None or self.chart.is_dots:
            return False
        rows = self.rows[self.chart.data.top : self.chart.data.bottom + 1]
        return not any(isinstance(v, int | float) and v < 0 for row in rows for v, _ in row)

    @property
    def pages_across(self) -> int:
        last = self.print_area.right if self.print_area else len(self.widths)
        return (
            pages_across(self.widths[: last + 1], self.title_columns) if self.title_columns else 1
        )

    @property
    def usable_breaks(self) -> list[int]:
        return self.page_breaks[:_MOST_PAGE_BREAKS]

    @property
    def filter_area(self) -> Area | None:
        if self.header_row is None:
            return None
        return Area(self.header_row, 0, len(self.rows) - 1, len(self.rows[self.header_row]) - 1)


def pages_across(widths: Sequence[float], title_columns: int) -> int:
    """Lying sideways, at a size that can still be read."""
    repeated = sum(widths[:title_columns])
    return max(ceil((sum(widths) - repeated) / max(_WIDEST_PAGE - repeated, 1)), 1)


def text_width(text: str) -> int:
    return len(text) if text.isascii() else sum(1 + (east_asian_width(c) in "WF") for c in text)


def text_height(text: str, width: float, style: Style) -> float:
    """Points. Spreadsheets do not fit a merged cell's row to its text, so it is estimated."""
    per_line = width * 11 / style.size * (0.95 if style.bold else 1.02)
    lines = sum(ceil(max(text_width(line), 1) / per_line) for line in text.split("\n"))
    return min(lines * style.size * 1.35 + style.size - 7, _TALLEST_ROW)
