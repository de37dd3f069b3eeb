"""A progress bar at a terminal, and a Ctrl-C that keeps the best result so far."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic

from teamsorter_xl.core.budget import Watcher

_QUIET_SECONDS, _REDRAW_SECONDS, _BAR = 0.7, 0.1, 24


@contextmanager
def watching() -> Iterator[Watcher]:
    interrupted, line = False, ""
    next_draw = monotonic() + _QUIET_SECONDS if sys.stderr.isatty() else float("inf")

    def interrupt(*_: object) -> None:
        nonlocal interrupted
        interrupted = True
        signal.signal(signal.SIGINT, before)  # a second Ctrl-C quits

    def watch(done: float) -> bool:
        nonlocal next_draw, line
        if monotonic() > next_draw:
            next_draw = monotonic() + _REDRAW_SECONDS
            line = f"Searching [{'#' * round(done * _BAR):<{_BAR}}] Ctrl-C keeps the best so far"
            print(f"\r{line}", end="", file=sys.stderr, flush=True)
        return interrupted

    before = signal.signal(signal.SIGINT, interrupt)
    try:
        yield watch
    finally:
        signal.signal(signal.SIGINT, before)
        if line:
            print(f"\r{' ' * (len(line) + 2)}\r", end="", file=sys.stderr, flush=True)
