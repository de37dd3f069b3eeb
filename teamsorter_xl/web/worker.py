"""Run orders one at a time in a separate process, which the server starts and kills."""

import signal
from contextlib import suppress
from http import HTTPStatus
from multiprocessing import get_context
from multiprocessing.process import BaseProcess
from typing import Any

from teamsorter_xl.web.answering import get_ready, reply_to
from teamsorter_xl.web.messages import Reply, WorkOrder

_SECONDS_BESIDE_THE_SEARCH = 120
"""This is enough to read and write the largest workbook. A slower worker is stuck."""
_SPAWN = get_context("spawn")


class Worker:
    """The server's handle on one process that carries out orders.

    The process is started when it is needed, and again if it has died.
    """

    def __init__(self) -> None:
        self.done, self.must_stop = _SPAWN.RawValue("d"), _SPAWN.RawValue("b")
        self._running: tuple[BaseProcess, Any] | None = None

    def start(self) -> Any:
        """Start the process unless it is running, and return the pipe to it."""
        if self._running is None or not self._running[0].is_alive():
            self.kill()
            server_end, worker_end = _SPAWN.Pipe()
            process = _SPAWN.Process(
                target=_serve, args=(worker_end, self.done, self.must_stop), daemon=True
            )
            process.start()
            worker_end.close()  # or the pipe would stay open if the worker died
            self._running = process, server_end
        return self._running[1]

    def carry_out(self, order: WorkOrder) -> Reply:
        """Send an order to the process, wait for its reply, and return that.

        If the process dies or takes too long, it is killed and the reply is an error.
        """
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
        """Kill the process, if there is one, and close its pipe."""
        running, self._running = self._running, None
        if running:
            process, pipe = running
            process.kill()
            process.join()
            pipe.close()


def _serve(pipe: Any, done: Any, must_stop: Any) -> None:
    """Reply to each order that comes down the pipe, until the server is gone.

    This is the worker process's main function. It shares its progress in `done`, and ends a search
    early when `must_stop` is set.
    """
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the whole group
    get_ready()

    def watch(share: float) -> bool:
        done.value = share
        return bool(must_stop.value)

    with suppress(EOFError, OSError):
        while True:
            pipe.send(reply_to(pipe.recv(), watch))
