"""Recognise the words that people use for playing positions."""

import re

from teamsorter_xl.core.vocabulary import mentions
from teamsorter_xl.reading.cells.grid import Cell, words_of

_NOT = re.compile(r"\b(?:no|not|never|but|except|cant|cannot|wont|dont)\b")


def is_goalkeeper(cell: Cell) -> bool:
    """Return whether a cell means goalkeeper, as `GK/Defence` does but `not goalie` does not."""
    wanted = _NOT.split(words_of(cell))[0]
    return mentions("answer.goalkeeper", wanted) or wanted.split()[-1:] == ["goal"]


def has_negation(cell: Cell) -> bool:
    """Return whether a cell contains a negative word, such as not, never or except."""
    return _NOT.search(words_of(cell)) is not None
