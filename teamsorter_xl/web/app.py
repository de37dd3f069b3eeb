"""The routes. Each hands its form to a worker, and the worker's reply back."""

import logging
from asyncio import CancelledError, create_task
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import partial
from http import HTTPStatus
from pathlib import Path

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from teamsorter_xl.core.errors import TeamSorterError
from teamsorter_xl.core.limits import MAX_FILE_BYTES
from teamsorter_xl.jobs.catalogue import JOBS
from teamsorter_xl.web import api, describing, page
from teamsorter_xl.web.forms import TOO_LARGE, check_length, read_form
from teamsorter_xl.web.guard import Guard, response_of
from teamsorter_xl.web.messages import JSON, MEDIA_TYPES, Order, Reply, Task
from teamsorter_xl.web.openapi import TICKET_HEADER, description
from teamsorter_xl.web.pool import Pool, QueueFullError, Ticket

_STATIC = Path(__file__).with_name("static")
# Windows takes media types from its registry, where .js is often wrong.
_STATIC_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".csv": "text/csv",
}
_BUSY = "Team Sorter is busy with other people's teams. Try again in a moment."
_STOPPED = "Team Sorter was stopped before this was done. Nothing was changed."
_log = logging.getLogger("teamsorter")


@dataclass(frozen=True)
class Options:
    host: str
    public_name: str | None
    time_limit: float
    workers: int
    most_waiting: int = 32


def build_app(options: Options) -> Starlette:
    pool = Pool(options.workers, options.most_waiting)
    routes = _Routes(pool, options.time_limit)

    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        pool.start()
        try:
            yield
        finally:
            pool.close()

    files = {f"/{p.relative_to(_STATIC).as_posix()}": p for p in _STATIC.rglob("*.*")}
    files["/"] = _STATIC / "index.html"
    post = partial(Route, methods=["POST"])
    return Starlette(
        routes=[
            *(post(f"/api/{job.name}", partial(routes.job, job.name)) for job in JOBS),
            post("/api/check", routes.check),
            Route("/api/requests/{ticket}", routes.ticket, methods=["GET", "DELETE"]),
            Route("/openapi.json", lambda _: response_of(Reply.of_data(description()))),
            Route("/page/catalogue", _catalogue),
            *(
                post(f"/page/{name}", partial(routes.page, task))
                for name, task in page.TASKS.items()
            ),
            *(Route(url, partial(_static, path)) for url, path in files.items()),
        ],
        middleware=[Middleware(Guard, options.host, options.public_name)],
        exception_handlers={HTTPException: _refusal, ClientDisconnect: lambda *_: Response()},
        lifespan=lifespan,
    )


class _Routes:
    def __init__(self, pool: Pool, time_limit: float) -> None:
        self._pool, self._time_limit = pool, time_limit

    async def job(self, name: str, request: Request) -> Response:
        accepted = request.headers.get("accept", "").lower()
        wants_json = JSON in accepted and MEDIA_TYPES[".xlsx"] not in accepted.partition(JSON)[0]
        task = api.result if wants_json else api.workbook
        return await self._hand_over(request, task, api.refusal, name)

    async def check(self, request: Request) -> Response:
        return await self._hand_over(request, api.check, api.refusal, "")

    async def page(self, task: Task, request: Request) -> Response:
        return await self._hand_over(
            request, task, page.refusal, request.query_params.get("job", "")
        )

    async def ticket(self, request: Request) -> Response:
        if (ticket := self._pool.find(request.path_params["ticket"])) is None:
            raise HTTPException(HTTPStatus.NOT_FOUND, "No request with that ticket is under way.")
        if request.method == "DELETE":
            ticket.stop()
        return response_of(Reply.of_data({"done": ticket.done}))

    async def _hand_over(
        self, request: Request, task: Task, refusal: Callable[[TeamSorterError], Reply], job: str
    ) -> Response:
        check_length(request)
        try:
            with self._pool.ticket(request.headers.get(TICKET_HEADER, "")) as ticket:
                order = Order(task, refusal, job, *await read_form(request), self._time_limit)
                watching = create_task(_stop_on_leaving(request, ticket))
                try:
                    reply = await self._pool.carry_out(order, ticket)
                finally:
                    watching.cancel()
        except CancelledError:  # by Ctrl-C, which is no fault to log
            raise HTTPException(HTTPStatus.SERVICE_UNAVAILABLE, _STOPPED) from None
        except QueueFullError:
            raise HTTPException(
                HTTPStatus.SERVICE_UNAVAILABLE, _BUSY, {"Retry-After": "5"}
            ) from None
        if reply.for_the_log:
            _log.error(reply.for_the_log)
        return response_of(reply)


async def _stop_on_leaving(request: Request, ticket: Ticket) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass
    ticket.stop()


def _catalogue(_: Request) -> Response:
    limit = {"most_bytes": MAX_FILE_BYTES, "too_large": TOO_LARGE}
    return response_of(Reply.of_data(describing.catalogue() | limit))


def _static(path: Path, _: Request) -> Response:
    return Response(path.read_bytes(), media_type=_STATIC_TYPES.get(path.suffix))


async def _refusal(_: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    response = response_of(Reply.refusal(error.status_code, error.detail))
    response.headers.update(error.headers or {})
    return response
