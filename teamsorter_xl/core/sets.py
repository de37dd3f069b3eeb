"""Sets that grow by joining."""

from collections.abc import Iterable


def joined(count: int, bonds: Iterable[tuple[int, int]]) -> list[list[int]]:
    """The numbers below `count`, in the sets that `bonds` tie together. All is in rising order."""
    set_of = [[number] for number in range(count)]
    for one, other in bonds:
        small, large = sorted((set_of[one], set_of[other]), key=len)
        if small is not large:
            large += small
            for number in small:
                set_of[number] = large
    distinct = (members for number, members in enumerate(set_of) if members[0] == number)
    return sorted(map(sorted, distinct))
