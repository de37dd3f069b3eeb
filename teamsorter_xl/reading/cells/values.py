"""Read numbers and yes-or-no answers as people type them."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from decimal import Decimal
from functools import lru_cache
from unicodedata import normalize

from teamsorter_xl.core.limits import TEXT_CACHE_SIZE
from teamsorter_xl.core.vocabulary import is_one_of
from teamsorter_xl.reading.cells.grid import Cell, text_of, words_of

_NUMBER = re.compile(
    r"""'?
    (?P<number> [+-]? (?: [0-9]{1,3} (?:[ ,.'][0-9]{3})+ (?:[.,][0-9]+)?     # 1,234.5
                        | [0-9]{0,20} [.,]? [0-9]{1,20} (?:e[+-]?[0-9]{1,2})? ))
    (?: \.
      | \ ?%
      | \ ?/\ ?(?P<out_of>5|10|100)                           # 7/10
      | (?:\ ?[.:)=(\u2013\u2014-]\ ?|\ ) (?!(?:to|or)\ [0-9]) [^\W\d].*   # 4. I play weekly
    )?""",
    re.VERBOSE | re.DOTALL | re.IGNORECASE,
)
_ONE_GROUP = re.compile(r"[+-]?[1-9][0-9]{0,2}[.,][0-9]{3}")
_STARS = re.compile("[★⭐]+☆*")

_TICKS, _CROSSES = "✓✔☑✅√👍", "✗✘❌☐👎"

YES, IF_NEED_BE, NO = "yes", "if need be", "no"
_MARKS = {
    "answer.if_need_be": IF_NEED_BE,
    "answer.can_come": YES,
    "answer.cannot_come": NO,
    "status.not_playing": NO,
    "header.cannot": NO,
}


def numbers_of(cells: Sequence[Cell]) -> list[Decimal | None]:
    """Return the number in each cell of a column, or None for a cell that has none.

    The other numbers decide whether `1,234` is above a thousand. A score such as 4/5 gives None if
    the column's first such score is out of another total, as 7/10 is.
    """
    typed = [_number_text(cell) for cell in cells]
    out_of = [
        m and m["out_of"]
        for m in (_NUMBER.fullmatch(c) if isinstance(c, str) else None for c in cells)
    ]
    usual = next(filter(None, out_of), None)  # 4/5 is not on the scale of 7/10
    typed = [
        text if total in (None, usual) else None for text, total in zip(typed, out_of, strict=True)
    ]
    unclear = [
        isinstance(cell, str) and bool(text and _ONE_GROUP.fullmatch(text))
        for cell, text in zip(cells, typed, strict=True)
    ]
    numbers = [None if text is None else _parse_decimal(text) for text in typed]
    clear = [n for n, doubt in zip(numbers, unclear, strict=True) if n is not None and not doubt]
    if clear and min(map(abs, clear)) >= 100:
        return [n * 1000 if n and doubt else n for n, doubt in zip(numbers, unclear, strict=True)]
    return numbers


def number_of(cell: Cell) -> Decimal | None:
    """Return the number in one cell, such as `7,5`, `7/10` or stars, or None if it has none."""
    text = _number_text(cell)
    return None if text is None else _parse_decimal(text)


def yes_or_no(cell: Cell) -> bool | None:
    """Return True for a cell that says yes, False for no, and None for a blank or other text."""
    text, words = text_of(cell), words_of(cell)
    if is_one_of("answer.yes", words) or (text and text[0] in _TICKS):
        return True
    return False if is_one_of("answer.no", words) or (text and text[0] in _CROSSES) else None


def mark_of(cell: Cell) -> str | None:
    """Return a cell's availability mark as `YES`, `IF_NEED_BE` or `NO`, or None if unknown.

    A blank means no.
    """
    text, words, answer = text_of(cell), words_of(cell), yes_or_no(cell)
    if answer and text.startswith("("):  # Doodle's (OK)
        return IF_NEED_BE
    if answer is not None or means_nothing(cell):
        return YES if answer else NO
    return next((mark for name, mark in _MARKS.items() if is_one_of(name, words)), None)


def is_cross(cell: Cell) -> bool:
    """Return whether a cell is just an x, which may mean either yes or no."""
    return cell in ("x", "X")


def has_another_yes(cells: Iterable[Cell]) -> bool:
    """Return whether the cells have a usual way to say yes, other than x.

    It must account for over half of the yeses that are not x. Y and yes count as one way, and so do
    all ticks.
    """
    ways = Counter(words_of(cell)[:1] for cell in cells if not is_cross(cell) and yes_or_no(cell))
    return 2 * max(ways.values(), default=0) > ways.total()


def crosses_as_no(column: Sequence[Cell]) -> list[Cell]:
    """Return a column's cells, with each x changed to "no" if it can only mean no.

    That is so where every cell is either an x or another way to say yes, with no blanks.
    """
    means_no = has_another_yes(column) and all(map(yes_or_no, set(column)))
    return ["no" if means_no and is_cross(cell) else cell for cell in column]


def crosses_in_doubt(column: Sequence[Cell], *, yes_is_rare: bool) -> list[int]:
    """Return the position of a column's first x, in a list, if x could mean yes or no.

    It could if the column has another usual way to say yes. Otherwise the list is empty. With
    `yes_is_rare`, as for captains, an x among a few yeses is taken for another yes.
    """
    are_few = yes_is_rare and 2 * sum(bool(yes_or_no(cell)) for cell in column) <= len(column)
    crosses = [position for position, cell in enumerate(column) if is_cross(cell)]
    return crosses[:1] if has_another_yes(column) and not are_few else []


def means_nothing(cell: Cell) -> bool:
    """Return whether a cell is blank, or holds a non-answer such as `N/A`, `none` or a dash."""
    return _says_nothing(text_of(cell))


@lru_cache(maxsize=TEXT_CACHE_SIZE)
def _says_nothing(text: str) -> bool:
    """Return whether a text is empty, is just dashes or dots, or is a word such as `none`."""
    return not text.strip("-\u2013\u2014_./ ") or is_one_of("answer.nothing", words_of(text))


def _number_text(cell: Cell) -> str | None:
    """Return a cell's number as text, as it was written, or None if it has no number."""
    if isinstance(cell, str):
        return _number_in(cell)
    if isinstance(cell, bool) or not isinstance(cell, int | float):
        return None
    return text_of(cell) if isinstance(cell, int) or math.isfinite(cell) else None


@lru_cache(maxsize=TEXT_CACHE_SIZE)
def _number_in(text: str) -> str | None:
    """Return, as text, the number in "7", "7/10", "4. I play weekly" or a row of stars.

    Anything else, such as a range or "3rd", gives None.
    """
    if _STARS.fullmatch(stars := text.replace("\ufe0f", "")):
        return str(len(stars.rstrip("☆")))
    match = _NUMBER.fullmatch(normalize("NFKC", text.replace("½", ".5")).replace("\u2212", "-"))
    return match["number"] if match else None


@lru_cache(maxsize=TEXT_CACHE_SIZE)
def _parse_decimal(text: str) -> Decimal:
    """Return the value of a number that may have marks between its thousands.

    The last point or comma is the decimal mark, unless that character occurs more than once.
    """
    text = re.sub("[ ']", "", text)
    marks = re.findall("[.,]", text)
    if not marks or marks.count(marks[-1]) > 1:
        return Decimal(re.sub("[.,]", "", text))
    whole, _, fraction = text.rpartition(marks[-1])
    return Decimal(f"{re.sub('[.,]', '', whole)}.{fraction}")
