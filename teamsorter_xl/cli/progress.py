"""A progress bar at a terminal, and a Ctrl-C that keeps the best result so far."""

import signal
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from time import monotonic
from typing import TYPE_CHECKING

from teamsorter_xl.core.budget import Watcher

if TYPE_CHECKING:
    from rich.progress import Progress

_QUIET_SECONDS = 0.7


@contextmanager
def watching() -> Iterator[Watcher]:
    show_at = monotonic() + _QUIET_SECONDS if sys.stderr.isatty() else float("inf")
    interrupted, bar, shown = False, None, ExitStack()

    def interrupt(*_: object) -> None:
        nonlocal interrupted
        interrupted = True
        signal.signal(signal.SIGINT, before)  # a second Ctrl-C quits

    def watch(done: float) -> bool:
        nonlocal bar
        if monotonic() > show_at:
            bar = bar or shown.enter_context(_bar())
            bar.update(bar.task_ids[0], completed=done)
        return interrupted

    before = signal.signal(signal.SIGINT, interrupt)
    with shown:
        shown.callback(signal.signal, signal.SIGINT, before)
        yield watch


def _bar() -> "Progress":
    from rich.console import Console
    from rich.progress import BarColumn, Progress

    columns = "Searching", BarColumn(), "Ctrl-C keeps the best so far"
    bar = Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False)
    bar.add_task("", total=1)
    return bar
