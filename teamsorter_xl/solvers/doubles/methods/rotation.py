"""A season in which everyone partners everyone once, and faces everyone twice.

Such a whist tournament is out of annealing's reach from about twelve players. It is built from one
round, by adding each element of a group to it in turn. That round is searched for: its partners
must differ by every element once, and its opponents by every element twice.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import permutations, product
from math import isqrt
from random import Random

from teamsorter_xl.core.budget import Budget
from teamsorter_xl.solvers.doubles.instance import Court, DoublesInstance, Plan

_MOST_PLAYERS = 21
_WORK_A_TABLE = 4_000

Table = tuple[int, int, int, int]
"""The first two play the last two."""


def rotation(season: DoublesInstance, rng: Random, budget: Budget) -> Plan | None:
    """Where all can come to every round, and at most one sits out. It repeats if there is room."""
    count, slots = len(season.names), list(season.day_of)
    is_open = all(
        len(season.firm[s]) == count and len(season.courts[s]) >= count // 4 for s in slots
    )
    is_free = not (season.is_tied or season.rules.is_mixed or season.kept or season.planned)
    has_time = all(len(own) <= season.games_per_date for own in season.days)
    fits_fours = season.size == 4 and 4 <= count <= _MOST_PLAYERS and count % 4 <= 1
    if not (is_open and is_free and has_time and fits_fours):
        return None
    order = count if count % 4 else count - 1
    for rows in (n for n in range(isqrt(order), 0, -1) if order % n == 0):
        group = _AbelianGroup(rows, order // rows)
        if (tables := next(_first_rounds(group, count, budget), None)) is not None:
            players = rng.sample(range(count), count)
            return [
                Court(slot, number, [players[group.add(each, turn % order)] for each in table])
                for turn, slot in enumerate(slots)
                for number, table in zip(season.courts[slot], tables, strict=False)
            ]
    return None


class _AbelianGroup:
    """Pairs of remainders, as numbers. The number after the last stays put, whatever is added."""

    def __init__(self, rows: int, columns: int) -> None:
        self.order, pairs = rows * columns, list(product(range(rows), range(columns)))
        self._sums = [
            [(a + c) % rows * columns + (b + d) % columns for c, d in pairs] for a, b in pairs
        ]
        self._steps = [[own.index(end) for end in range(self.order)] for own in self._sums]

    def add(self, element: int, step: int) -> int:
        return element if element == self.order else self._sums[element][step]

    def difference(self, one: int, other: int) -> int:
        """The same either way round."""
        if self.order in (one, other):
            return self.order
        return min(self._steps[one][other], self._steps[other][one])


def _first_rounds(group: _AbelianGroup, count: int, budget: Budget) -> Iterator[list[Table]]:
    partnered, opposed = set[int](), Counter[int]()

    def extended(left: list[int]) -> Iterator[list[Table]]:
        if not left:
            yield []
            return
        a, *others = left
        for b, c, d in (own for own in permutations(others, 3) if own[1] < own[2]):
            budget.spend(_WORK_A_TABLE)
            pairs = {group.difference(a, b), group.difference(c, d)}
            if len(pairs) < 2 or pairs & partnered:
                continue
            across = [group.difference(one, other) for one in (a, b) for other in (c, d)]
            opposed.update(across)
            if all(opposed[difference] <= 2 for difference in across):
                partnered.update(pairs)
                for rest in extended([own for own in others if own not in (b, c, d)]):
                    yield [(a, b, c, d), *rest]
                partnered.difference_update(pairs)
            opposed.subtract(across)

    return extended(list(range(count - 1, count % 4 - 1, -1)))
