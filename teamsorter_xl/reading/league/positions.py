"""What a position is called."""

import re

from teamsorter_xl.reading.cells.grid import Cell, words_of

_GOALKEEPER = re.compile(
    r"\b(?:gk|goal$|goalie|(?:goal ?)?keeper|goaltender|portero|goleiro|gardien|torwart|portiere)\b"
)


def is_goalkeeper(cell: Cell) -> bool:
    """`GK/Defence` is one, and `anything but goalie` is not."""
    found = _GOALKEEPER.search(words := words_of(cell))
    return found is not None and not says_not(words[: found.start()])


def says_not(cell: Cell) -> bool:
    return re.search(r"\b(?:no|not|never|but|except)\b", words_of(cell)) is not None
