"""Share a bounded pool of workers among requests, with a bounded queue before it.

The standard library's pool would not do: one dead process fails every job in it.
"""

from asyncio import get_running_loop
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http import HTTPStatus
from queue import LifoQueue
from threading import Lock

from teamsorter_xl.web.messages import Reply, WorkOrder
from teamsorter_xl.web.worker import Worker

_STARTED_AT_ONCE = 2


class QueueFullError(Exception):
    """Every worker is busy, and no more requests may wait."""


class Ticket:
    """A request's place in the pool.

    The sender chooses its `name`, and can use that to follow the request or to stop it.
    """

    def __init__(self, name: str) -> None:
        self.name, self._is_stopped, self._lock = name, False, Lock()
        self._worker: Worker | None = None

    @property
    def done(self) -> float | None:
        """Return the search's progress from 0 to 1, or None while no worker is running it."""
        with self._lock:
            return self._worker.done.value if self._worker else None

    def stop(self) -> None:
        """Stop the request. A search that has begun returns the best that it has so far."""
        with self._lock:
            self._is_stopped = True
            if self._worker:
                self._worker.must_stop.value = True

    def carry_out(self, order: WorkOrder, worker: Worker) -> Reply:
        """Run the order on a worker and return its reply, or a refusal if already stopped."""
        with self._lock:
            if self._is_stopped:
                return Reply.refusal(HTTPStatus.CONFLICT, "It was stopped before it began.")
            worker.done.value, worker.must_stop.value, self._worker = 0, False, worker
        try:
            return worker.carry_out(order)
        finally:
            with self._lock:
                self._worker = None


class Pool:
    """The pool hands orders to idle workers. Only the server's event loop may call it."""

    def __init__(self, workers: int, most_waiting: int) -> None:
        self._workers = [Worker() for _ in range(workers)]
        self._threads = ThreadPoolExecutor(workers)
        self._room, self._tickets = workers + most_waiting, set[Ticket]()
        # The last one used goes first, so that one person's clicks start no more processes.
        self._idle = LifoQueue[Worker]()
        for worker in self._workers:
            self._idle.put(worker)

    def start(self) -> None:
        """Start the first few workers' processes. The others start when they are needed."""
        for worker in self._workers[-_STARTED_AT_ONCE:]:
            worker.start()

    def close(self) -> None:
        """Cancel the orders that are waiting, and kill every worker's process."""
        self._threads.shutdown(wait=False, cancel_futures=True)
        for worker in self._workers:
            worker.kill()

    @contextmanager
    def ticket(self, name: str) -> Iterator[Ticket]:
        """Hold a place for a request and yield its ticket, or raise `QueueFullError`.

        The place is taken before the upload is read, so the uploads in memory are bounded too.
        """
        if len(self._tickets) >= self._room:
            raise QueueFullError
        self._tickets.add(ticket := Ticket(name))
        try:
            yield ticket
        finally:
            self._tickets.remove(ticket)

    def find(self, name: str) -> Ticket | None:
        """Return the ticket with this name, or None if no such request is under way."""
        return next((ticket for ticket in self._tickets if ticket.name == name), None)

    async def carry_out(self, order: WorkOrder, ticket: Ticket) -> Reply:
        """Wait for an idle worker to carry out the order, and return its reply.

        The threads take the orders in turn, so no worker waits for the event loop.
        """

        def with_a_worker() -> Reply:
            worker = self._idle.get()
            try:
                return ticket.carry_out(order, worker)
            finally:
                self._idle.put(worker)

        return await get_running_loop().run_in_executor(self._threads, with_a_worker)
