"""The Handout sheet: teams side by side, with nothing that gives a rating away."""

from collections.abc import Mapping, Sequence
from math import ceil
from typing import NamedTuple

from teamsorter_xl.core.names import BENCH
from teamsorter_xl.reading.cells.grid import text_of
from teamsorter_xl.report import theme
from teamsorter_xl.report.model import Content, Sheet, Style, Styled, text_width, value_of
from teamsorter_xl.report.teams.sheets.live import Live
from teamsorter_xl.report.titles import HANDOUT, TEAMS

_PAGE = 505, 700  # points that both A4 and Letter have inside the margins
_POINTS_A_CHARACTER, _GAP = 5.3, 2
_TITLE_HEIGHT, _NAME_HEIGHT, _LINE_HEIGHT, _SPACE = 34, 24, 18, 8
_SPARE_LINES = 2
_SMALLEST_SCALE, _MOST_ACROSS = 0.6, 8


class HandoutCard(NamedTuple):
    team: str
    players: Sequence[Content]
    about: Sequence[str] = ()
    """Lines under the team's name, such as its practice night."""


class _PageLayout(NamedTuple):
    landscape: bool
    across: int
    width: float
    """Of a team's column."""

    @property
    def scale(self) -> float:
        """A sheet is printed one page wide, so a wider one is smaller and has more rows a page."""
        points = (self.across * (self.width + _GAP) - _GAP) * _POINTS_A_CHARACTER
        return min(_PAGE[self.landscape] / points, 1)

    @property
    def points_a_page(self) -> float:
        return _PAGE[not self.landscape] / self.scale

    def blocks(self, cards: Sequence[HandoutCard]) -> list[Sequence[HandoutCard]]:
        """Rows of teams, as even as can be."""
        across = ceil(len(cards) / ceil(len(cards) / self.across))
        return [cards[start : start + across] for start in range(0, len(cards), across)]


def cards_of(live: Live) -> dict[str, list[HandoutCard]]:
    """By page. Where the lines are formulas, each team has a few to spare."""
    board, standing, pages = live.standing.board, live.standing, {}
    for part, numbers in zip(board.parts, board.numbers, strict=True):
        lines = (
            max(len(standing.lineups[team]) for team in numbers) + _SPARE_LINES * live.has_formulas
        )
        pages[part.name or TEAMS] = [
            HandoutCard(
                team.name,
                [live.line(n, p, is_last=p == lines - 1) for p in range(lines)],
                team.about,
            )
            for n, team in zip(numbers, part.teams, strict=True)
        ]
    if bench := len(standing.lineups[board.bench]):
        lines = bench + _SPARE_LINES * live.has_formulas
        card = HandoutCard(
            BENCH, [live.line(board.bench, p, is_last=p == lines - 1) for p in range(lines)]
        )
        pages.setdefault(BENCH if board.parts[1:] else next(iter(pages)), []).append(card)
    return pages


def handout_sheet(
    pages: Mapping[str, Sequence[HandoutCard]], role: str = HANDOUT, *, is_outdated: bool = False
) -> Sheet:
    """Return the sheet, on which each title starts a new page."""
    layout = _best_layout(list(pages.values()))
    widths = [layout.width, float(_GAP)] * (layout.across - 1) + [layout.width]
    sheet = Sheet(role, widths, landscape=layout.landscape)
    for title, cards in pages.items():
        if sheet.rows:
            sheet.page_breaks.append(len(sheet.rows))
        heading = f"{title}: out of date" if is_outdated else title
        sheet.add([Styled(heading, theme.TITLE)], used := _TITLE_HEIGHT)
        for number, block in enumerate(layout.blocks(cards)):
            if number and used + _height(block) > layout.points_a_page:
                sheet.page_breaks.append(len(sheet.rows))
                used = 0
            _add_block(sheet, block)
            used += _height(block)
    return sheet


def _best_layout(pages: list[Sequence[HandoutCard]]) -> _PageLayout:
    """The largest print at which each title needs one page, unless that is too small to read."""
    lines = (line for cards in pages for c in cards for line in (c.team, *c.players, *c.about))
    texts = (text_of(value_of(line)) for line in lines)
    width = min(max(max(map(text_width, texts)) * 1.2 + 3, 22), 60)
    most = min(max(map(len, pages)), _MOST_ACROSS)
    layouts = [
        _PageLayout(landscape, across, width * stretch)
        for stretch in (1, 1.15, 1.3)
        for landscape in (False, True)
        for across in range(most, min(most, 2) - 1, -1)
    ]
    layouts.sort(key=lambda layout: -layout.scale)
    readable = [layout for layout in layouts if layout.scale >= _SMALLEST_SCALE] or layouts[:1]

    def fits(layout: _PageLayout) -> bool:
        tallest = max(sum(map(_height, layout.blocks(cards))) for cards in pages)
        return _TITLE_HEIGHT + tallest <= layout.points_a_page

    fullest = max(readable, key=lambda each: (each.across * each.points_a_page, each.scale))
    return next(filter(fits, readable), fullest)


def _height(block: Sequence[HandoutCard]) -> int:
    lines = max(len(card.about) for card in block) + max(len(card.players) for card in block)
    return _NAME_HEIGHT + lines * _LINE_HEIGHT + _SPACE


def _add_block(sheet: Sheet, block: Sequence[HandoutCard]) -> None:
    gap = Styled(None, theme.PLAIN)

    def add_across(lists: list[Sequence[Content]], place: int, style: Style, height: float) -> None:
        cells = (Styled(own[place], style) if own[place:] else gap for own in lists)
        sheet.add([each for cell in cells for each in (gap, cell)][1:], height)

    add_across([[card.team] for card in block], 0, theme.HEADER.but(size=14), _NAME_HEIGHT)
    for place in range(max(len(card.about) for card in block)):
        add_across([card.about for card in block], place, theme.HEADING.but(size=12), _LINE_HEIGHT)
    for place in range(max(len(card.players) for card in block)):
        add_across([card.players for card in block], place, theme.PLAIN.but(size=13), _LINE_HEIGHT)
    sheet.add(height=_SPACE)
