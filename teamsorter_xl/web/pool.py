"""A bounded pool of workers, with a bounded queue before it.

The standard library's pool would not do: one dead process fails every job in it.
"""

from asyncio import LifoQueue, get_running_loop
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from http import HTTPStatus

from teamsorter_xl.web.messages import Order, Reply
from teamsorter_xl.web.worker import Worker

_STARTED_AT_ONCE = 2


class QueueFullError(Exception):
    pass


@dataclass(eq=False)
class Ticket:
    """A request's place in the pool."""

    name: str
    """The sender's own, by which to ask how far it is and to stop it."""
    worker: Worker | None = None
    is_stopped: bool = False

    @property
    def done(self) -> float | None:
        """The share of the most work that it may take. None while it waits."""
        return self.worker.done.value if self.worker else None

    def stop(self) -> None:
        """A search that has begun then gives the best that it has."""
        self.is_stopped = True
        if self.worker:
            self.worker.must_stop.value = True


class Pool:
    """Only the server's event loop may call it."""

    def __init__(self, workers: int, most_waiting: int) -> None:
        self._workers = [Worker() for _ in range(workers)]
        self._threads = ThreadPoolExecutor(workers)
        self._room, self._tickets = workers + most_waiting, set[Ticket]()
        # The last one used goes first, so that one person's clicks start no more processes.
        self._idle = LifoQueue[Worker]()
        for worker in self._workers:
            self._idle.put_nowait(worker)

    def start(self) -> None:
        for worker in self._workers[-_STARTED_AT_ONCE:]:
            worker.start()

    def close(self) -> None:
        for worker in self._workers:
            worker.kill()
        self._threads.shutdown()

    @contextmanager
    def ticket(self, name: str) -> Iterator[Ticket]:
        """It is taken before the upload is read, so the uploads in memory are bounded too."""
        if len(self._tickets) >= self._room:
            raise QueueFullError
        self._tickets.add(ticket := Ticket(name))
        try:
            yield ticket
        finally:
            self._tickets.remove(ticket)

    def find(self, name: str) -> Ticket | None:
        return next((ticket for ticket in self._tickets if ticket.name == name), None)

    async def carry_out(self, order: Order, ticket: Ticket) -> Reply:
        worker = await self._idle.get()
        try:
            if ticket.is_stopped:
                return Reply.refusal(HTTPStatus.CONFLICT, "It was stopped before it began.")
            worker.done.value, worker.must_stop.value, ticket.worker = 0, False, worker
            return await get_running_loop().run_in_executor(self._threads, worker.carry_out, order)
        finally:
            ticket.worker = None
            self._idle.put_nowait(worker)
