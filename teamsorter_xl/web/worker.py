"""A process that carries out one order at a time, and the server's handle on it."""

import logging
import signal
import warnings
from contextlib import suppress
from http import HTTPStatus
from importlib import import_module
from multiprocessing import get_context
from multiprocessing.process import BaseProcess
from typing import Any

from teamsorter_xl.core.budget import Watcher
from teamsorter_xl.core.errors import TeamSorterError, own_fault, place_of
from teamsorter_xl.jobs.catalogue import JOBS
from teamsorter_xl.web.messages import Order, Reply

_IMPORTED_ON_FIRST_USE = (
    "openpyxl",
    "teamsorter_xl.jobs.teams.exact_split",
    "teamsorter_xl.jobs.teams.league_teams",
)
"""A worker imports these as it starts, so that its first request does not wait for them."""
_SECONDS_BESIDE_THE_SEARCH = 120
"""For reading and writing the largest workbook. After that a worker is taken to be stuck."""
_SPAWN = get_context("spawn")


class Worker:
    """Its process is started when it is needed, and again if it has died."""

    def __init__(self) -> None:
        self.done, self.must_stop = _SPAWN.RawValue("d"), _SPAWN.RawValue("b")
        self._running: tuple[BaseProcess, Any] | None = None

    def start(self) -> Any:
        """Returns the pipe to it."""
        if self._running is None or not self._running[0].is_alive():
            self.kill()
            ours, theirs = _SPAWN.Pipe()
            process = _SPAWN.Process(
                target=_serve, args=(theirs, self.done, self.must_stop), daemon=True
            )
            process.start()
            theirs.close()  # or its death would not end the pipe
            self._running = process, ours
        return self._running[1]

    def carry_out(self, order: Order) -> Reply:
        """It blocks until there is a reply."""
        what = "was ended before it was done"
        with suppress(EOFError, OSError):
            pipe = self.start()
            pipe.send(order)
            if pipe.poll(order.time_limit + _SECONDS_BESIDE_THE_SEARCH):
                reply: Reply = pipe.recv()
                return reply
            what = "took too long"
        self.kill()
        message = f"The work on this request {what}. Nothing was changed. Try again."
        return Reply.refusal(HTTPStatus.INTERNAL_SERVER_ERROR, message, f"A worker {what}.")

    def kill(self) -> None:
        running, self._running = self._running, None
        if running:
            process, pipe = running
            process.kill()
            process.join()
            pipe.close()


def _serve(pipe: Any, done: Any, must_stop: Any) -> None:
    """Until the server is gone."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the whole group
    # What the libraries have to say of a file may quote it.
    warnings.simplefilter("ignore")
    logging.disable()
    for module in (*(job.module for job in JOBS), *_IMPORTED_ON_FIRST_USE):
        import_module(module)

    def watch(share: float) -> bool:
        done.value = share
        return bool(must_stop.value)

    with suppress(EOFError, OSError):
        while True:
            pipe.send(reply_to(pipe.recv(), watch))


def reply_to(order: Order, watcher: Watcher) -> Reply:
    try:
        return order.task(order, watcher)
    except TeamSorterError as error:
        return order.refusal(error)
    except Exception as error:
        logged = f"A fault in Team Sorter: {type(error).__name__} in {place_of(error)}."
        return Reply.refusal(HTTPStatus.INTERNAL_SERVER_ERROR, own_fault(error), logged)
