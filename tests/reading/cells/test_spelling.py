"""The quick measures of spelling agree with their definitions."""

from functools import cache
from random import Random

import pytest

from teamsorter_xl.reading.cells import spelling
from teamsorter_xl.reading.cells.spelling import (
    Spellings,
    likeness,
    likeness_of_words,
    slips_between,
)
from tests.visit import Visit

_RANDOM = Random(1)
TEXTS = ["".join(_RANDOM.choices("aabcdé ", k=_RANDOM.randrange(8))) for _ in range(80)]


@cache
def all_slips(one, other):
    if not one or not other:
        return len(one + other)
    ways = [1 + all_slips(one[1:], other), 1 + all_slips(one, other[1:])]
    ways.append((one[0] != other[0]) + all_slips(one[1:], other[1:]))
    if one[1:] and one[:2] == other[:2][::-1]:
        ways.append(1 + all_slips(one[2:], other[2:]))
    return min(ways)


@cache
def in_common(one, other):
    if not one or not other:
        return 0
    if one[0] == other[0]:
        return 1 + in_common(one[1:], other[1:])
    return max(in_common(one[1:], other), in_common(one, other[1:]))


@pytest.mark.parametrize("most", range(4))
def test_every_text_within_some_slips_is_found(most):
    spellings = Spellings(TEXTS)
    for text in TEXTS:
        slips = [all_slips(text, other) for other in TEXTS]
        assert [slips_between(text, b, most) for b in TEXTS] == [min(n, most + 1) for n in slips]
        near = sorted((n, at) for at, n in enumerate(slips) if n <= most)
        assert spellings.within_slips(text, most) == near


def test_every_like_text_is_found_with_the_most_alike_first():
    spellings = Spellings(TEXTS)
    for text in filter(None, TEXTS):
        scores = [200 * in_common(text, other) / len(text + other) for other in TEXTS]
        assert [likeness(text, other) for other in TEXTS] == scores
        ranked = sorted((-score, at) for at, score in enumerate(scores) if score >= 75)
        assert spellings.like(text, 75) == [at for _, at in ranked]


def test_words_are_alike_in_any_order_and_with_more_of_them():
    others = ["lee sam", "sam jo lee", "lee samuel", "bob", ""]
    assert [round(likeness_of_words("sam lee", b)) for b in others] == [100, 100, 82, 0, 0]


def test_texts_with_other_letters_are_not_compared(monkeypatch):
    compared = []
    monkeypatch.setattr(spelling, "likeness", lambda _, other: compared.append(other) or 100)
    Spellings([*TEXTS, "sam lee"]).like("sam lea", 75)
    assert compared == ["sam lee"]


def test_two_newcomers_may_both_be_like_one_who_has_gone():
    others = b"Name,Rating\nBob Ray,2\nCy Tan,3\nDi Wu,4\n"
    visit = Visit(others + b"Anna Fox,1\n", teams="2", time_limit="0.1")
    visit.do("run")
    with pytest.raises(AssertionError, match="Anna Fox is no longer on the list, and Ana Fox"):
        visit.bring(others + b"Ana Fox,1\nAnna Foxe,5\n")
