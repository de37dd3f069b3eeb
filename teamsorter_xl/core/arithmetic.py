"""Exact arithmetic on ratings, which are whole numbers of their last decimal place."""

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
    """For each way into the library: the caller's own precision and traps must not reach us."""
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
    """Round half away from zero on the digits as they were typed: 2.25 is 23 tenths."""
    return int(value.quantize(Decimal(1).scaleb(-decimals), ROUND_HALF_UP).scaleb(decimals))


def rounded_ratio(total: int, count: int) -> int:
    """`total` / `count`, rounded half away from zero."""
    magnitude = (2 * abs(total) + count) // (2 * count)
    return magnitude if total >= 0 else -magnitude


def with_average(ratings: Sequence[int]) -> tuple[int, ...]:
    """A player's ratings and, if there are several, their rounded average after them."""
    if len(ratings) > 1:
        return (*ratings, rounded_ratio(sum(ratings), len(ratings)))
    return tuple(ratings)


def labels_with_average(criteria: Sequence[str]) -> list[str]:
    return [*criteria, "Average"] if len(criteria) > 1 else list(criteria)


def rounded_median(values: Iterable[int]) -> int:
    ordered = sorted(values)
    return rounded_ratio(ordered[len(ordered) // 2] + ordered[(len(ordered) - 1) // 2], 2)


def deviation(values: Sequence[float]) -> float:
    """Return the standard deviation, summed so that it is the same on any machine."""
    if min(values) == max(values):
        return 0.0
    mean = fsum(values) / len(values)
    return sqrt(fsum((value - mean) ** 2 for value in values) / len(values))


def decimals_needed(values: Iterable[Decimal]) -> int:
    """Tenths, or as much finer as `values` are, down to the limit."""
    finest = {to_units(value, MAX_DECIMALS) for value in values}
    for decimals in range(1, MAX_DECIMALS):
        if all(units % 10 ** (MAX_DECIMALS - decimals) == 0 for units in finest):
            return decimals
    return MAX_DECIMALS


def with_commas(count: int) -> str:
    """Every digit of `count`. Python's own formatting refuses past 4,300 of them."""
    return format(Decimal(count), ",f")
