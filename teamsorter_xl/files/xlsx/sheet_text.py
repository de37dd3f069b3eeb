"""Get at a worksheet without parsing its rows, which are nearly all of it.

The rows stay as text. That is many times quicker, and what is not changed keeps its bytes.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain, zip_longest
from typing import NamedTuple

from teamsorter_xl.files.xlsx.markup import Element, tag
from teamsorter_xl.files.xlsx.package import Package
from teamsorter_xl.files.xlsx.parsing import parse
from teamsorter_xl.files.xlsx.writing import xml_of

_PREFIX = rb"(?:[\w.-]+:)?"
_REST_OF_TAG = rb"""(?=[\s/>])[^<>"']*(?:(?:"[^<"]*"|'[^<']*')[^<>"']*)*>"""
_REST_OF_CELL = rb"(?s:.*?)(?:</%bc\s*>|\Z)" % _PREFIX
_ROWS_START = re.compile(rb"<(%b)sheetData%b" % (_PREFIX, _REST_OF_TAG))
ROW_START = re.compile(rb"<(%b)row%b" % (_PREFIX, _REST_OF_TAG))
"""Its group is the tag's prefix with its colon, if it has one."""
CELL = re.compile(rb"(<%bc%b)(?:(?<=/>)|%b)" % (_PREFIX, _REST_OF_TAG, _REST_OF_CELL))
"""Its group is the cell's start tag."""
_FORMULA = re.compile(rb"(<%bf%b(?:(?<=/>)|[^<]*<[^<>]*>))" % (_PREFIX, _REST_OF_TAG))
_SHARED_NUMBER = re.compile(rb"""[^>]*?\ssi\s*=\s*["'](\d+)""")
_UTF_8_START = re.compile(
    rb"(?:\xef\xbb\xbf)?(?:<\?xml(?![^>]*encoding(?!=.(?i:utf-8)))[^>]*>)?\s*<\w"
)
_GAP = b"<rows-left-as-text/>"


class SheetText(NamedTuple):
    """A worksheet's XML as UTF-8, cut before and after its rows. Each `<` in it starts a tag."""

    before: bytes
    rows: bytes
    after: bytes
    prefix: bytes
    """A row's tag starts with this. It is nearly always empty."""

    @classmethod
    def of(cls, package: Package, part: str) -> "SheetText":
        """Return the text of a sheet's part."""
        xml = b"".join(package.chunks(part))
        if not _is_plain(xml):
            xml = xml_of(parse([xml]))
        if not (start := _ROWS_START.search(xml)):
            return cls(xml, b"", b"", b"")
        prefix, first = start[1], start.end()
        end_tag = b"</%bsheetData" % prefix
        if start[0].endswith(b"/>"):
            return cls(xml[: first - 2] + b">", b"", end_tag + b">" + xml[first:], prefix)
        last = max(first, xml.rfind(end_tag))
        return cls(xml[:first], xml[first:last], xml[last:], prefix)


def outline(package: Package, part: str, formulas_with: str | None = None) -> Element:
    """Return a sheet's XML for reading, with no rows but for some cells that have formulas.

    Those have `formulas_with` in the text or the attributes of their formula, so "" gives them all.
    """
    return _outline_and_gaps(package, part, formulas_with)[0]


@contextmanager
def editing_outline(
    package: Package, part: str, formulas_with: str | None = None
) -> Iterator[Element]:
    """Yield a sheet's `outline`, and then save the sheet with the changes made to that."""
    root, gaps = _outline_and_gaps(package, part, formulas_with)
    yield root
    pieces = zip_longest(xml_of(root).split(_GAP), gaps, fillvalue=b"")
    package.write(part, b"".join(chain.from_iterable(pieces)))


def formula_cells(root: Element) -> list[tuple[Element, Element]]:
    """Return each cell in an outline that has a formula, paired with that formula."""
    formula_tag = tag("f")
    cells = root.iter(tag("c"))
    return [(cell, formula) for cell in cells if (formula := cell.find(formula_tag)) is not None]


def drop_formulas(package: Package, part: str, word: str) -> None:
    """Remove the formulas that have a word in them from a sheet, and leave their saved values."""
    before, rows, after, _ = SheetText.of(package, part)
    wanted = word.encode()
    pieces = _FORMULA.split(rows) if wanted in rows else [rows]
    # A formula that was filled down has its text only in the first cell, and a number in each.
    formulas = [(f, (shared := _SHARED_NUMBER.match(f)) and shared[1]) for f in pieces[1::2]]
    numbers = {number for formula, number in formulas if number and wanted in formula}
    pieces[1::2] = (b"" if wanted in f or number in numbers else f for f, number in formulas)
    package.write(part, b"".join([before, *pieces, after]))


def _outline_and_gaps(package: Package, part: str, word: str | None) -> tuple[Element, list[bytes]]:
    """Return a sheet's outline, and the text that was left out at each gap in it."""
    before, rows, after, _ = SheetText.of(package, part)
    wanted = _formula_cell(word) if word is not None and word.encode() in rows else None
    # A cell that is taken out of its row would lose any prefix that the row declares.
    if not rows or (wanted and b"xmlns" in rows):
        return parse([before, rows, after]), []
    pieces = wanted.split(rows) if wanted else [rows]
    return parse([before, _GAP.join([b"", *pieces[1::2], b""]), after]), pieces[::2]


def _formula_cell(word: str) -> re.Pattern[bytes]:
    """Return a pattern whose group is a whole cell, with a formula that has the word in it."""
    formula = rb"<%bf(?=[\s/>])(?=[^<]*?%b)" % (_PREFIX, re.escape(word.encode()))
    return re.compile(rb"(<%bc\b[^<]*%b%b)" % (_PREFIX, formula, _REST_OF_CELL))


def _is_plain(xml: bytes) -> bool:
    """Return whether XML is UTF-8, with no comments or the like, in which a tag could hide."""
    start = _UTF_8_START.match(xml)
    return start is not None and b"<!" not in xml and xml.find(b"<?", start.end()) < 0
