"""Run one case in a process of its own, so that its time and memory are its own."""

import multiprocessing
import resource
import sys
from collections.abc import Callable, Iterable, Sequence
from time import perf_counter
from typing import Any, NamedTuple


class Measured(NamedTuple):
    value: Any
    seconds: float
    megabytes: int


def timed(function: Callable[..., Any], *arguments: Any, **options: Any) -> Measured:
    start = perf_counter()
    value = function(*arguments, **options)
    seconds = perf_counter() - start
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return Measured(value, seconds, peak // (10**6 if sys.platform == "darwin" else 10**3))


def isolated(function: Callable[..., Any], *arguments: Any, **options: Any) -> Measured:
    """Run the function in a separate process, and return the measured run.

    Imports are done before the clock starts.
    """
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        return pool.apply(timed, (function, *arguments), options)


def table(title: str, headers: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print(f"\n### {title}\n")
    for row in (headers, ["---"] * len(headers)):
        print(f"| {' | '.join(row)} |")
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
