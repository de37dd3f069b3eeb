"""Measure how alike two spellings are, and find the like ones among many."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from math import ceil


def slips_between(one: str, other: str, most: int) -> int:
    """Return how many typing slips turn one text into the other, or `most + 1` if it takes more.

    A slip adds, drops or changes a letter, or swaps two neighbours.
    """
    if one == other:
        return 0
    if not most or abs(len(one) - len(other)) > most or len({*one} ^ {*other}) > 2 * most:
        return most + 1
    start = next((at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), None)
    if start is None:
        return abs(len(one) - len(other))
    one, other = one[start:], other[start:]
    rests = [(one[1:], other[1:]), (one[1:], other), (one, other[1:])]
    if one[:2] == other[1::-1]:
        rests.append((one[2:], other[2:]))
    return 1 + min(slips_between(a, b, most - 1) for a, b in rests)


def is_within_slips(one: str, other: str, most: int) -> bool:
    """Return whether at most this many typing slips turn one text into the other."""
    return slips_between(one, other, most) <= most


def likeness(one: str, other: str) -> float:
    """Return the percentage of two texts' letters that they have in common, in the same order."""
    # This is the longest common subsequence by Allison and Dix's method, a bit for each letter.
    places, every_place = _places_of_letters(one), (1 << len(one)) - 1
    unmatched = every_place
    for letter in other:
        matched = unmatched & places.get(letter, 0)
        unmatched = (unmatched + matched) | (unmatched - matched)
    in_common = len(one) - (unmatched & every_place).bit_count()
    return 200 * in_common / (len(one) + len(other)) if one or other else 100


def likeness_of_words(one: str, other: str) -> float:
    """Return the likeness of two texts' words in any order. It is 100 if one just has more."""
    ours, theirs = set(one.split()), set(other.split())
    if not ours or not theirs:
        return 0
    shared = sorted(ours & theirs)
    first, second = (" ".join(shared + sorted(own)) for own in (ours - theirs, theirs - ours))
    common = " ".join(shared)
    shortest = min(len(first), len(second))
    return max(likeness(first, second), 200 * len(common) / (len(common) + shortest))


class Spellings:
    """Some texts, among which those like another are found without comparing it with each.

    A text is known by its position. A set of texts is a number, with a bit for each.
    """

    def __init__(self, texts: Sequence[str]) -> None:
        self._texts = texts
        self._with_letter = defaultdict[tuple[str, int], int](int)
        self._with_length = defaultdict[int, int](int)
        for position, text in enumerate(texts):
            bit = 1 << position
            self._with_length[len(text)] |= bit
            for letter in _counted_letters(text):
                self._with_letter[letter] |= bit

    def within_slips(self, text: str, most: int) -> list[tuple[int, int]]:
        """Return the slips and position of each text within `most` slips, the nearest first."""
        possible = self._sharing_letters(text, lambda length: max(length, len(text)) - most)
        found = ((slips_between(text, self._texts[at], most), at) for at in possible)
        return sorted((slips, at) for slips, at in found if slips <= most)

    def like(self, text: str, least: int) -> list[int]:
        """Return the texts that have at least this likeness to one, the most alike first."""
        scores = {at: likeness(text, self._texts[at]) for at in self.perhaps_like(text, least)}
        return sorted((at for at in scores if scores[at] >= least), key=lambda at: -scores[at])

    def perhaps_like(self, text: str, least: int) -> Iterator[int]:
        """Yield the texts that could have this likeness to one, given the best order of letters."""
        return self._sharing_letters(text, lambda length: ceil(least * (length + len(text)) / 200))

    def _sharing_letters(self, text: str, needed: Callable[[int], int]) -> Iterator[int]:
        """Yield in order the texts that share as many letters with one as their length needs."""
        with_at_least = [everything := (1 << len(self._texts)) - 1]
        for holders in filter(None, map(self._with_letter.get, _counted_letters(text))):
            steps = pairwise([*with_at_least, 0])
            with_at_least = [everything, *(enough | short & holders for short, enough in steps)]
        found = 0
        for length, texts in self._with_length.items():
            if (count := max(needed(length), 0)) < len(with_at_least):
                found |= texts & with_at_least[count]
        while found:
            lowest = found & -found
            yield lowest.bit_length() - 1
            found ^= lowest


def _counted_letters(text: str) -> list[tuple[str, int]]:
    """Return a text's letters, each with a number that tells its repeats apart."""
    return [(letter, n) for letter, count in Counter(text).items() for n in range(count)]


@lru_cache(maxsize=1)  # one text is compared with many in a row
def _places_of_letters(text: str) -> dict[str, int]:
    """Return where each letter stands in a text, as a number with a bit for each place."""
    places = dict.fromkeys(text, 0)
    for place, letter in enumerate(text):
        places[letter] |= 1 << place
    return places
