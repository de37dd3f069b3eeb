"""Do exact arithmetic on ratings, held as whole numbers of their last decimal place.

Fractions that steer a search are added with `math.fsum`. Python's `sum` rounds them differently
from version 3.12, so a seed would give another result in a browser.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from decimal import (
    ROUND_HALF_EVEN,
    ROUND_HALF_UP,
    Context,
    Decimal,
    DivisionByZero,
    InvalidOperation,
    Overflow,
    localcontext,
)
from math import fsum, sqrt

from teamsorter_xl.core.limits import MAX_DECIMALS


@contextmanager
def exact_decimals() -> Iterator[None]:
    """Use Python's default decimal context within a `with` block or a decorated function.

    Every entry point of the library uses this, so that the caller's precision and traps have no
    effect on the results.
    """
    usual = Context(
        prec=28,
        rounding=ROUND_HALF_EVEN,
        Emin=-999_999,
        Emax=999_999,
        traps=[InvalidOperation, DivisionByZero, Overflow],
    )
    with localcontext(usual):
        yield


def to_units(value: Decimal, decimals: int) -> int:
    """Return a number rounded to `decimals` places, as a count of units of the last place.

    With one decimal, 2.25 gives 23. The digits are rounded as they were typed, with halves going
    away from zero.
    """
    return int(value.quantize(Decimal(1).scaleb(-decimals), ROUND_HALF_UP).scaleb(decimals))


def rounded_ratio(total: int, count: int) -> int:
    """Return `total` divided by `count` as a whole number, with halves going away from zero."""
    magnitude = (2 * abs(total) + count) // (2 * count)
    return magnitude if total >= 0 else -magnitude


def with_average(ratings: Sequence[int]) -> tuple[int, ...]:
    """Return a player's ratings, followed by their rounded average if there are several."""
    if len(ratings) > 1:
        return (*ratings, rounded_ratio(sum(ratings), len(ratings)))
    return tuple(ratings)


def labels_with_average(criteria: Sequence[str]) -> list[str]:
    """Return the criteria's labels, followed by "Average" if there are several."""
    return [*criteria, "Average"] if len(criteria) > 1 else list(criteria)


def rounded_median(values: Iterable[int]) -> int:
    """Return the median as a whole number, with halves going away from zero."""
    ordered = sorted(values)
    return rounded_ratio(ordered[len(ordered) // 2] + ordered[(len(ordered) - 1) // 2], 2)


def standard_deviation(values: Sequence[float]) -> float:
    """Return the population standard deviation, summed so as to be the same on any machine."""
    if min(values) == max(values):
        return 0.0
    mean = fsum(values) / len(values)
    return sqrt(fsum((value - mean) ** 2 for value in values) / len(values))


def decimals_needed(values: Iterable[Decimal]) -> int:
    """Return how many decimal places show all the values exactly, from 1 to `MAX_DECIMALS`."""
    finest = {to_units(value, MAX_DECIMALS) for value in values}
    for decimals in range(1, MAX_DECIMALS):
        if all(units % 10 ** (MAX_DECIMALS - decimals) == 0 for units in finest):
            return decimals
    return MAX_DECIMALS


def with_commas(count: int) -> str:
    """Return a whole number of any length as text, with commas between the thousands.

    Python's formatting of an `int` refuses more than 4,300 digits.
    """
    return format(Decimal(count), ",f")
