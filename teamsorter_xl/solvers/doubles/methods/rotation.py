"""Build a season in which everyone partners everyone once, and faces everyone twice.

Annealing cannot find such a whist tournament from about twelve players up. It is built from one
round, by adding each element of an abelian group to that round in turn. The first round is searched
for: its partners must differ by every element once, and its opponents by every element twice.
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

Foursome = tuple[int, int, int, int]
"""In a foursome, the first two players play the last two."""


def rotation_plan(instance: DoublesInstance, rng: Random, budget: Budget) -> Plan | None:
    """Return a plan in which everyone partners everyone once, or None if none is found.

    It takes 4 to 21 players in fours, who can all play in every slot, with at most one sitting out.
    There may be no earlier games, groups, keep-aparts, limits or mixed doubles. The rotation
    repeats if there are more slots than it needs, and is cut short if there are fewer.
    """
    count, slots = len(instance.names), list(instance.day_of)
    is_open = all(
        len(instance.firm[s]) == count and len(instance.courts[s]) >= count // 4 for s in slots
    )
    has_no_rules = not (
        instance.has_side_constraints
        or instance.rules.is_mixed
        or instance.kept
        or instance.planned
    )
    has_time = all(len(day_slots) <= instance.games_per_date for day_slots in instance.days)
    fits_fours = instance.size == 4 and 4 <= count <= _MOST_PLAYERS and count % 4 <= 1
    if not (is_open and has_no_rules and has_time and fits_fours):
        return None
    order = count if count % 4 else count - 1
    for rows in (n for n in range(isqrt(order), 0, -1) if order % n == 0):
        group = _AbelianGroup(rows, order // rows)
        if (tables := next(_first_rounds(group, count, budget), None)) is not None:
            players = rng.sample(range(count), count)
            return [
                Court(
                    slot, number, [players[group.add(element, turn % order)] for element in table]
                )
                for turn, slot in enumerate(slots)
                for number, table in zip(instance.courts[slot], tables, strict=False)
            ]
    return None


class _AbelianGroup:
    """The product of two cyclic groups, with its elements numbered from zero.

    The number `order` is an extra fixed point, which stays the same whatever is added to it.
    """

    def __init__(self, rows: int, columns: int) -> None:
        self.order, pairs = rows * columns, list(product(range(rows), range(columns)))
        self._sums = [
            [(a + c) % rows * columns + (b + d) % columns for c, d in pairs] for a, b in pairs
        ]
        self._steps = [[sums.index(end) for end in range(self.order)] for sums in self._sums]

    def add(self, element: int, step: int) -> int:
        """Return the sum of two elements, or the fixed point if `element` is that point."""
        return element if element == self.order else self._sums[element][step]

    def difference(self, one: int, other: int) -> int:
        """Return the difference between two elements, which is the same in either order.

        It is the smaller of the two differences, or `order` if either element is the fixed point.
        """
        if self.order in (one, other):
            return self.order
        return min(self._steps[one][other], self._steps[other][one])


def _first_rounds(group: _AbelianGroup, count: int, budget: Budget) -> Iterator[list[Foursome]]:
    """Yield each first round from which adding the group's elements makes a perfect rotation."""
    partnered, opposed = set[int](), Counter[int]()

    def completions(left: list[int]) -> Iterator[list[Foursome]]:
        """Yield each way to seat the remaining players without overusing a difference."""
        if not left:
            yield []
            return
        a, *others = left
        for b, c, d in (trio for trio in permutations(others, 3) if trio[1] < trio[2]):
            budget.spend(_WORK_A_TABLE)
            pairs = {group.difference(a, b), group.difference(c, d)}
            if len(pairs) < 2 or pairs & partnered:
                continue
            across = [group.difference(one, other) for one in (a, b) for other in (c, d)]
            opposed.update(across)
            if all(opposed[difference] <= 2 for difference in across):
                partnered.update(pairs)
                for rest in completions([other for other in others if other not in (b, c, d)]):
                    yield [(a, b, c, d), *rest]
                partnered.difference_update(pairs)
            opposed.subtract(across)

    return completions(list(range(count - 1, count % 4 - 1, -1)))
