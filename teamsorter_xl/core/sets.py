"""Group linked items into sets, and narrow a conflict down to the items that cause it."""

from collections.abc import Callable, Iterable


def connected_groups(count: int, bonds: Iterable[tuple[int, int]]) -> list[list[int]]:
    """Return the numbers below `count`, grouped so that each bonded pair is in one group.

    Each group is in rising order, and so is the list of groups.
    """
    set_of = [[number] for number in range(count)]
    for one, other in bonds:
        small, large = sorted((set_of[one], set_of[other]), key=len)
        if small is not large:
            large += small
            for number in small:
                set_of[number] = large
    distinct = (members for number, members in enumerate(set_of) if members[0] == number)
    return sorted(map(sorted, distinct))


def minimal_conflict(
    items: tuple[int, ...], conflict: Callable[[tuple[int, ...]], bool]
) -> tuple[int, ...]:
    """Return a subset of the items that conflicts, but would not if any one were removed.

    `conflict` tests a subset, and must be true of all the items together. Where there is a choice,
    earlier items are preferred.
    """
    needed: tuple[int, ...] = ()
    while not conflict(tuple(sorted(needed))):
        low, high = 0, len(items) - 1
        while low < high:
            middle = (low + high) // 2
            if conflict(tuple(sorted(needed + items[: middle + 1]))):
                high = middle
            else:
                low = middle + 1
        needed, items = (*needed, items[low]), items[:low]
    return tuple(sorted(needed))
