"""What a position is called."""

import re

from teamsorter_xl.reading.cells.grid import Cell, words_of

_GOALKEEPER = re.compile(
    r"\b(?:gk|goal$|goalie|(?:goal ?)?keeper|goaltender|portero|goleiro|gardien|torwart|portiere)\b"
)


def is_goalkeeper(cell: Cell) -> bool:
    return _GOALKEEPER.search(words_of(cell)) is not None
