"""Define the colours and styles that all sheets share."""

from collections.abc import Iterable

from teamsorter_xl.report.model import Style, StyledCell

ACCENT = "1F5F73"
BAND = "E8F1F4"
SERIES_COLORS = ("2A7F9E", "E39B2D", "5B9E5B", "B5535F", "7B6BB0", "7A8791")

PLAIN = Style()
STRONG = Style(bold=True)
MUTED = Style(color="66737F")
HEADER = Style(color="FFFFFF", fill=ACCENT, bold=True)
HEADING = Style(color=ACCENT, bold=True, size=13)
TITLE = Style(color=ACCENT, bold=True, size=20)
GOOD = Style(color="17512B", fill="DFF2E3", bold=True, size=14)
CAUTION = Style(color="6B4A00", fill="FFF3D1")
INPUT = Style(fill="FFFBEA", number_format="@")
BAD = Style(color="8A1F1F", fill="FBE3E3")

FILLS = tuple(filter(None, (BAND, HEADER.fill, GOOD.fill, CAUTION.fill, BAD.fill, INPUT.fill)))
"""These are all the background colours that our sheets use."""
INKS = ("000000", *(style.color for style in (PLAIN, MUTED, HEADER, HEADING, GOOD, CAUTION, BAD)))
"""These are all the text colours that our sheets use."""
HEADER_HEIGHT = 22
DOT_SIZE = 6


def band_style(index: int, style: Style = PLAIN) -> Style:
    """Return the style for band `index` of a striped table, shaded if the index is odd."""
    return style.copy_with(fill=BAND) if index % 2 else style


def decimal_format(decimals: int) -> str:
    """Return the spreadsheet number format that shows this many decimals."""
    return "0." + "0" * decimals if decimals else "0"


def figure_style(style: Style, number_format: str = "#,##0") -> Style:
    """Return the style centred and with a number format, for showing a figure."""
    return style.copy_with(align="center", number_format=number_format)


def header_cells(
    texts: Iterable[str], figures: Iterable[str] = (), more: Iterable[str] = ()
) -> list[StyledCell]:
    """Return the cells of a header row: `texts`, then `figures` centred, then `more`."""
    return [
        *(StyledCell(text, HEADER) for text in texts),
        *(StyledCell(text, HEADER.copy_with(align="center")) for text in figures),
        *(StyledCell(text, HEADER) for text in more),
    ]
