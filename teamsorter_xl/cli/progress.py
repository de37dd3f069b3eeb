"""Show a progress bar at a terminal, and let Ctrl-C keep the best result so far."""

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
def watch_progress() -> Iterator[Watcher]:
    """Yield a watcher that shows a search's progress, and asks it to stop after Ctrl-C.

    The bar appears only at a terminal, after a short wait. A second Ctrl-C quits.
    """
    show_at = monotonic() + _QUIET_SECONDS if sys.stderr.isatty() else float("inf")
    interrupted, bar, cleanup = False, None, ExitStack()

    def interrupt(*_: object) -> None:
        nonlocal interrupted
        interrupted = True
        signal.signal(signal.SIGINT, old_handler)  # a second Ctrl-C quits

    def watch(done: float) -> bool:
        """Show the share of the search that is done, and return whether to stop."""
        nonlocal bar
        if monotonic() > show_at:
            bar = bar or cleanup.enter_context(_progress_bar())
            bar.update(bar.task_ids[0], completed=done)
        return interrupted

    old_handler = signal.signal(signal.SIGINT, interrupt)
    with cleanup:
        cleanup.callback(signal.signal, signal.SIGINT, old_handler)
        yield watch


def _progress_bar() -> "Progress":
    """Return a progress bar that draws on standard error and vanishes when done."""
    from rich.console import Console
    from rich.progress import BarColumn, Progress

    columns = "Searching", BarColumn(), "Ctrl-C keeps the best so far"
    bar = Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False)
    bar.add_task("", total=1)
    return bar
