"""Estimate how likely a column is to follow the ratings so closely by mere chance.

Every figure is the logarithm of a probability, so 0 is no evidence and lower is stronger.
"""

import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, product
from math import lgamma, log
from statistics import fmean

from teamsorter_xl.core.contacts import without_contacts
from teamsorter_xl.reading.cells.grid import words_of
from teamsorter_xl.reading.cells.values import number_of

TextByPlayer = Mapping[str, str]

_NUMBER = re.compile(r"\d+(?:[.,]\d+)?")
_AFTER_A_CONTACT = re.compile(r"(?<=[ /(-])\d\d?(?:\.\d+)?\)?$")
_MOST_COMPARED = 200
_PLAYERS_PER_EXCEPTION = 8
"""A few exceptions are allowed, as a rating may have changed since values were pasted."""
_FEWEST_COPIES = 3


def without_noise(text: str, name: str) -> str:
    """Return a cell's text in lower case, without the player's name or contact details.

    Digits in those could be mistaken for a rating.
    """
    rest = without_contacts(text, " ")
    if rest != text and (last := _AFTER_A_CONTACT.search(text)) and not rest.endswith(last[0]):
        rest += last[0]  # a rating after a phone number would be taken for part of it
    return re.sub(rf"(?<!\w){re.escape(name)}(?!\w)", " ", rest.casefold()).strip()


def chance_of_copies(cells: TextByPlayer, ratings: TextByPlayer) -> float:
    """Return the log chance that so many cells contain their player's rating by accident.

    For example, `P7` contains the rating 7. Return 0, for no evidence, unless at least three of the
    filled cells do, and at least two thirds of them.
    """
    players = [player for player in cells if cells[player] and player in ratings][:_MOST_COMPARED]
    given = Counter(ratings[player] for player in players)
    numbers = {rating: number_of(rating) for rating in given}
    chances = []
    for player in players:
        text = cells[player]
        found = set(map(number_of, _NUMBER.findall(text)))
        words = f" {words_of(text)} "
        held = {
            rating
            for rating, number in numbers.items()
            if (
                f" {words_of(rating)} " in words
                if number is None
                else abs(number) in found or text.endswith(rating)
            )
        }
        if ratings[player] in held:
            chances.append(log(sum(given[rating] for rating in held) / len(players)))
    misses = len(players) - len(chances)
    if len(chances) < _FEWEST_COPIES or 3 * misses > len(players):
        return 0
    return min(sum(chances) + _log_binomial(len(players), misses), 0)


def chance_of_order(
    cells: TextByPlayer, ratings: TextByPlayer, groups: Iterable[Sequence[str]]
) -> float:
    """Return the log chance that the cells follow the ratings in every group by accident.

    The cells are tried as numbers that rise or fall with the ratings, as labels for ranges of
    rating, and as a code for each rating. The lowest chance is returned.
    """
    numbers = {p: float(n) for p, text in ratings.items() if (n := number_of(text)) is not None}
    rated = [[(numbers[p], cells.get(p, "")) for p in group if p in numbers] for group in groups]
    filled = [[(rating, text) for rating, text in group if text] for group in rated]
    chances = [
        _chance_as_bands(rated),
        _chance_as_bands(filled),
        _chance_as_codes(list(chain(*filled))),
    ]
    for which, sign in product((0, -1), (1, -1)):
        figures = [
            [(rating, sign * found[which]) for rating, text in group if (found := numbers_in(text))]
            for group in filled
        ]
        chances.append(_chance_as_rising(figures) + log(2))
    return min(*chances, 0)


def numbers_in(text: str) -> list[float]:
    """Return the numbers in a text, all negated if the text starts with a minus sign."""
    sign = -1 if text.startswith("-") else 1
    return [sign * float(number.replace(",", ".")) for number in _NUMBER.findall(text)]


def _chance_as_bands(groups: Sequence[Sequence[tuple[float, str]]]) -> float:
    """Return the log chance that labels form bands of rating, such as Gold and Silver.

    Labels that all differ are no evidence.
    """
    ratings = defaultdict[str, list[float]](list)
    for rating, label in chain(*groups):
        ratings[label].append(rating)
    levels = {label: n for n, label in enumerate(sorted(ratings, key=lambda x: fmean(ratings[x])))}
    figures = [[(rating, levels[label]) for rating, label in group] for group in groups]
    return _chance_as_rising(figures) + _log_factorial(len(levels))


def _chance_as_rising(groups: Sequence[Sequence[tuple[float, float]]]) -> float:
    """Return the log chance that values dealt at random rise with the ratings as these do.

    Each group is a list of (rating, value) pairs. Return 0, for no evidence, if more than a few
    values are out of order.
    """
    chance, misses, unusual = 0.0, 0, 0
    for pairs in filter(None, groups):
        values, tied = Counter(v for _, v in pairs), Counter(rating for rating, _ in pairs)
        among_ties = sum(map(_log_factorial, tied.values())) - sum(
            map(_log_factorial, Counter(pairs).values())
        )
        chance += (
            among_ties - _log_factorial(len(pairs)) + sum(map(_log_factorial, values.values()))
        )
        misses += len(pairs) - _longest_rise(value for _, value in sorted(pairs))
        unusual += len(pairs) - max(values.values())
    if misses > unusual // _PLAYERS_PER_EXCEPTION:
        return 0
    players = sum(map(len, groups))
    return chance + _log_binomial(players, misses) + misses * log(unusual + 1)


def _longest_rise(values: Iterable[float]) -> int:
    """Return the length of the longest subsequence of the values that never falls."""
    ends: list[float] = []
    for value in values:
        position = bisect_right(ends, value)
        ends[position : position + 1] = [value]
    return len(ends)


def _chance_as_codes(pairs: Sequence[tuple[float, str]]) -> float:
    """Return the log chance that equal ratings have equal cells, in any order, by accident.

    Return 0, for no evidence, if any two equal ratings have different cells.
    """
    code_of = dict(pairs)
    if any(code_of[rating] != text for rating, text in pairs):
        return 0
    usual = max(Counter(text for _, text in pairs).values(), default=0)
    repeats = len(pairs) - len(code_of)
    return repeats * log(usual / len(pairs)) if repeats else 0


def _log_factorial(count: int) -> float:
    return lgamma(count + 1)


def _log_binomial(count: int, chosen: int) -> float:
    """Return the logarithm of the number of ways to choose `chosen` things out of `count`."""
    return _log_factorial(count) - _log_factorial(chosen) - _log_factorial(count - chosen)
