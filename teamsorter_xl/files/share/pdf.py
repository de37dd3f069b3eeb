"""Lay out pages of cards or tables as a PDF."""

import unicodedata
from collections.abc import Sequence
from importlib.util import find_spec
from math import ceil
from textwrap import wrap

from fpdf import FPDF

from teamsorter_xl.files.share.bracket_pdf import BracketPainter
from teamsorter_xl.files.share.fonts import fonts_for
from teamsorter_xl.report import theme
from teamsorter_xl.report.documents import Card, Page
from teamsorter_xl.report.model import Style
from teamsorter_xl.report.playoffs.drawing import Bracket

_PAPER = 595, 792  # points: as wide as A4 and as tall as Letter, so that it prints on both
_MARGIN, _GAP, _PADDING = 40, 12, 4
_RULE = "#C9D3DA"
_LINE_HEIGHT = 1.45
"""A line's height is this multiple of the font size."""
_SIZES = (13, 12.5, 12, 11.5, 11, 10.5, 10, 9, 8)
_LARGE_SIZES = (24, 22, 20, 18, 16, 14)
"""A few short lists are set to be read on a wall."""
_NOTE_SIZE = 10
_SMALLEST_IN_A_TABLE = 6
_FIRST_JOINED, _LAST_JOINED = 0x590, 0x1CFF  # Hebrew, Arabic, and the scripts of south Asia


class UnprintableError(Exception):
    """No font on this computer can print the texts that this error holds."""

    def __init__(self, texts: list[str]) -> None:
        super().__init__()
        self.texts = texts


def pdf_of(pages: Sequence[Page]) -> bytes:
    """Return the bytes of a PDF of the pages, or raise `UnprintableError` if a font is missing."""
    paper = _PdfWriter([text for page in pages for text in page.texts()])
    paper.pdf.set_title(pages[0].title)
    for page in pages:
        if page.bracket:
            paper.draw_bracket(page, page.bracket)
        else:
            (paper.draw_table if page.table else paper.draw_cards)(page)
    return bytes(paper.pdf.output())


class _PdfWriter:
    """A PDF being drawn, in fonts that can print all of the given texts."""

    def __init__(self, texts: list[str]) -> None:
        """Start a PDF, or raise `UnprintableError` if no font has some letter or digit."""
        self.pdf = pdf = FPDF(unit="pt", format=_PAPER)
        pdf.set_auto_page_break(False)
        pdf.alias_nb_pages("")  # or else {nb} in a name becomes the number of pages
        pdf.c_margin = _PADDING
        letters = {letter for text in texts for letter in _composed(text) if not letter.isspace()}
        self._dropped: dict[int, None] = {}
        if all(ord(letter) < 256 for letter in letters):
            pdf.set_font("helvetica")
            return
        fonts, missing = fonts_for(letters | {"a"})
        joined = {letter for letter in letters if _FIRST_JOINED <= ord(letter) <= _LAST_JOINED}
        if joined and not find_spec("uharfbuzz"):  # see pyproject.toml
            missing |= joined
        # An emoji can be left out. A letter cannot.
        needed = {
            letter
            for letter in missing
            if letter in joined or unicodedata.category(letter)[0] in "LN"
        }
        if needed:
            raise UnprintableError(
                [text for text in dict.fromkeys(texts) if needed & set(_composed(text))]
            )
        self._dropped = dict.fromkeys(map(ord, missing))
        names = [f"font{number}" for number in range(len(fonts))]
        for name, path in zip(names, fonts, strict=True):
            pdf.add_font(name, fname=path)
        pdf.set_font(names[0])
        pdf.set_fallback_fonts(names[1:])
        pdf.set_text_shaping(bool(joined))

    def draw_cards(self, page: Page) -> None:
        """Draw a page of cards in the largest type that fits one sheet, or else on several."""
        self._start_sheet(page)
        cards, top = page.cards, self.pdf.y
        widths = sorted(self._unit_width(t) for c in cards for t in (c.heading, *c.about, *c.lines))
        # The few longest lines are set smaller, so that they do not shrink all the rest.
        widest = max(widths[len(widths) * 9 // 10], widths[-1] * 0.7)

        def rows_at(size: float) -> list[Sequence[Card]]:
            """Return the cards in rows, with as many across as fit at a font size, up to four."""
            most = max(int((self._usable_width + _GAP) // (widest * size + 2 * _PADDING + _GAP)), 2)
            across = ceil(len(cards) / ceil(len(cards) / min(most, 4)))
            return [cards[start : start + across] for start in range(0, len(cards), across)]

        def height(row: Sequence[Card], size: float) -> float:
            """Return the height in points of a row of cards at a font size."""
            return (max(len(c.about) + len(c.lines) for c in row) + 2) * size * _LINE_HEIGHT

        sizes = [
            *(s for s in _LARGE_SIZES if 2 * (widest * s + _GAP) < self._usable_width),
            *_SIZES,
        ]
        fitting = (s for s in sizes if top + sum(height(r, s) for r in rows_at(s)) <= self._bottom)
        size = next(fitting, 10)
        rows = rows_at(size)
        width = (self._usable_width + _GAP) / max(len(rows[0]), 2) - _GAP
        for row in rows:
            if self.pdf.y > top and self.pdf.y + height(row, size) > self._bottom:
                self._start_sheet(page)
            self._draw_line(
                [card.heading for card in row], [width] * len(row), size, theme.HEADER, _GAP
            )
            about = max(len(card.about) for card in row)
            for place in range(about + max(len(card.lines) for card in row)):
                if self.pdf.y + size * _LINE_HEIGHT > self._bottom:
                    self._start_sheet(page)
                lists = ([*c.about, *[""] * (about - len(c.about)), *c.lines] for c in row)
                texts = ["".join(lines[place : place + 1]) for lines in lists]
                style = theme.HEADING if place < about else theme.PLAIN
                self._draw_line(texts, [width] * len(row), size, style, _GAP)
            self.pdf.y += size * _LINE_HEIGHT

    def draw_bracket(self, page: Page, bracket: Bracket) -> None:
        """Draw a page's bracket, on as many sheets as it takes."""

        def start_sheet(is_sideways: bool) -> None:
            self._start_sheet(page, is_sideways=is_sideways)

        BracketPainter(self.pdf, _MARGIN, self._printable_text, start_sheet).draw(bracket)

    def draw_table(self, page: Page) -> None:
        """Draw a page's table upright or sideways, whichever allows larger type.

        A table that is too long for one sheet runs on to more, each with the header.
        """
        header, *rows = page.table
        header_height = max(text.count("\n") + 1 for text in header)
        header_lines = list(
            zip(
                *([*text.split("\n"), *[""] * header_height][:header_height] for text in header),
                strict=True,
            )
        )
        needs = [
            max(map(self._unit_width, column)) + 1
            for column in zip(*header_lines, *rows, strict=True)
        ]
        if page.is_a_grid:
            needs[1:-1] = [max(needs[1:-1], default=0) - 0.4] * len(needs[1:-1])
        above = 60 + 18 * len(page.below_title)  # the height of the titles
        smallest = 10 if page.may_run_on else _SMALLEST_IN_A_TABLE

        def largest_size(wide: int, high: int) -> float:
            """Return the font size for the table on paper of this width and height."""
            by_height = (high - 2 * _MARGIN - above) / ((header_height + len(rows)) * _LINE_HEIGHT)
            return min((wide - 2 * _MARGIN) / sum(needs), max(by_height, smallest), _SIZES[0])

        def merit(paper: tuple[int, int]) -> tuple[bool, float]:
            """Return a key that prefers paper on which the table fits, and then larger type."""
            size = largest_size(*paper)
            fits = (
                size * (header_height + len(rows)) * _LINE_HEIGHT
                <= paper[1] - 2 * _MARGIN - above + 1
            )
            return fits and not page.may_run_on, size * (1.1 if paper == _PAPER else 1)

        paper = max(_PAPER, _PAPER[::-1], key=merit)
        size = largest_size(*paper)
        for number, row in enumerate(rows or [[]]):
            if not number or self.pdf.y + size * _LINE_HEIGHT > self._bottom:
                self._start_sheet(page, is_sideways=paper != _PAPER)
                widths = [need * self._usable_width / sum(needs) for need in needs]
                for line in header_lines:
                    self._draw_line(line, widths, size, theme.HEADER, is_a_grid=page.is_a_grid)
            self._draw_line(row, widths, size, theme.band_style(number), is_a_grid=page.is_a_grid)
        self._draw_notes(page, is_sideways=paper != _PAPER)

    def _draw_notes(self, page: Page, *, is_sideways: bool) -> None:
        """Draw the notes below a page's table, each wrapped to the width of the sheet."""
        self.pdf.y += _GAP
        for note in page.notes:
            letters = int(
                0.9 * self._usable_width / _NOTE_SIZE * len(note) / self._unit_width(note)
            )
            for line in wrap(note, letters, subsequent_indent="    "):
                if self.pdf.y + _NOTE_SIZE * _LINE_HEIGHT > self._bottom:
                    self._start_sheet(page, is_sideways=is_sideways)
                self._draw_line([line], [self._usable_width], _NOTE_SIZE, theme.PLAIN)

    @property
    def _usable_width(self) -> float:
        """Return the width of the sheet between its margins, in points."""
        return self.pdf.w - 2 * _MARGIN

    @property
    def _bottom(self) -> float:
        """Return the vertical position of the bottom margin, in points."""
        return self.pdf.h - _MARGIN

    def _start_sheet(self, page: Page, *, is_sideways: bool = False) -> None:
        """Add a new sheet to the PDF, and draw the page's title and subtitles on it."""
        self.pdf.add_page(orientation="landscape" if is_sideways else "portrait")
        self.pdf.y = _MARGIN
        self._draw_line([page.title], [self._usable_width], theme.TITLE.size, theme.TITLE)
        for text in page.below_title:
            self._draw_line([text], [self._usable_width], 11, theme.MUTED)
        self.pdf.y += _GAP

    def _draw_line(
        self,
        texts: Sequence[str],
        widths: Sequence[float],
        size: float,
        style: Style,
        gap: float = 0,
        *,
        is_a_grid: bool = False,
    ) -> None:
        """Draw one line of texts side by side, shrinking any text that is too wide for its cell."""
        pdf, left = self.pdf, float(_MARGIN)
        pdf.set_text_color(f"#{style.color}")
        pdf.set_fill_color(f"#{style.fill or 'FFFFFF'}")
        pdf.set_draw_color(_RULE)
        for column, (text, width) in enumerate(zip(texts, widths, strict=False)):
            pdf.c_margin = min(_PADDING, size / 3)
            pdf.set_font_size(min(size, (width - 2 * pdf.c_margin) / (self._unit_width(text) or 1)))
            pdf.x = left
            is_ruled = is_a_grid and column > 0
            pdf.cell(
                width,
                size * _LINE_HEIGHT,
                self._printable_text(text),
                border="L" if is_ruled else 0,
                align="C" if is_ruled else "L",
                fill=style.fill is not None,
            )
            left += width + gap
        pdf.y += size * _LINE_HEIGHT

    def _unit_width(self, text: str) -> float:
        """Return the width that a text would have at a font size of one point."""
        return self.pdf.get_string_width(self._printable_text(text)) / self.pdf.font_size_pt

    def _printable_text(self, text: str) -> str:
        """Return a text without unprintable symbols or repeated spaces, keeping its indent."""
        indent = " " * (len(text) - len(text.lstrip(" ")))
        return indent + " ".join(_composed(text).translate(self._dropped).split())


def _composed(text: str) -> str:
    """Return a text with each accent joined to its letter, since loose accents print askew."""
    return unicodedata.normalize("NFC", text)
