"""Define the server's routes, which hand forms to workers and send back their replies."""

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
from teamsorter_xl.jobs.catalogue import JOBS
from teamsorter_xl.web import api
from teamsorter_xl.web.forms import check_length, read_form
from teamsorter_xl.web.guard import OriginGuard, response_of
from teamsorter_xl.web.messages import JSON, MEDIA_TYPES, Reply, Task, WorkOrder
from teamsorter_xl.web.openapi import TICKET_HEADER, openapi_document
from teamsorter_xl.web.page import doubts
from teamsorter_xl.web.page.catalogue import catalogue
from teamsorter_xl.web.page.tasks import TASKS
from teamsorter_xl.web.pool import Pool, QueueFullError, Ticket

_STATIC = Path(__file__).with_name("static")
# Windows takes media types from its registry, where .js is often wrong.
_STATIC_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
_BUSY = "Team Sorter is busy with other people's teams. Try again in a moment."
_STOPPED = "Team Sorter was stopped before this was done. Nothing was changed."
_log = logging.getLogger("teamsorter")


@dataclass(frozen=True)
class ServerOptions:
    """These options say where the server listens, and how much work it takes on."""

    host: str
    public_name: str | None
    time_limit: float
    workers: int
    most_waiting: int = 32


def build_app(options: ServerOptions) -> Starlette:
    """Return the web application, with its routes, its guard and its pool of workers."""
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
            Route("/openapi.json", lambda _: response_of(Reply.of_data(openapi_document()))),
            Route("/page/catalogue", lambda _: response_of(Reply.of_data(catalogue()))),
            *(post(f"/page/{name}", partial(routes.page, task)) for name, task in TASKS.items()),
            *(Route(url, partial(_static_file, path)) for url, path in files.items()),
        ],
        middleware=[Middleware(OriginGuard, options.host, options.public_name)],
        exception_handlers={
            HTTPException: _error_response,
            ClientDisconnect: lambda *_: Response(),
        },
        lifespan=lifespan,
    )


class _Routes:
    """The handlers of the routes that use the pool of workers."""

    def __init__(self, pool: Pool, time_limit: float) -> None:
        self._pool, self._time_limit = pool, time_limit

    async def job(self, name: str, request: Request) -> Response:
        """Run the named job for the API, and return a workbook, or JSON if that is preferred."""
        accepted = request.headers.get("accept", "").lower()
        wants_json = JSON in accepted and MEDIA_TYPES[".xlsx"] not in accepted.partition(JSON)[0]
        task = api.result if wants_json else api.workbook
        return await self._run_in_worker(request, task, api.refusal, name)

    async def check(self, request: Request) -> Response:
        """Return the API's report on how an uploaded file is read."""
        return await self._run_in_worker(request, api.check, api.refusal, "")

    async def page(self, task: Task, request: Request) -> Response:
        """Run one of the page's tasks for the job that the query names, and return its reply."""
        return await self._run_in_worker(
            request, task, doubts.refusal, request.query_params.get("job", "")
        )

    async def ticket(self, request: Request) -> Response:
        """Return the progress of the request that the URL names, stopping it first on DELETE.

        The status is 404 if no request with that ticket is under way.
        """
        if (ticket := self._pool.find(request.path_params["ticket"])) is None:
            raise HTTPException(HTTPStatus.NOT_FOUND, "No request with that ticket is under way.")
        if request.method == "DELETE":
            ticket.stop()
        return response_of(Reply.of_data({"done": ticket.done}))

    async def _run_in_worker(
        self, request: Request, task: Task, refusal: Callable[[TeamSorterError], Reply], job: str
    ) -> Response:
        """Read the request's form, have a worker run the task on it, and return the response.

        The search is stopped if the client leaves. The status is 503 if the queue is full or the
        server is stopping.
        """
        check_length(request)
        try:
            with self._pool.ticket(request.headers.get(TICKET_HEADER, "")) as ticket:
                order = WorkOrder(task, refusal, job, *await read_form(request), self._time_limit)
                disconnect_watch = create_task(_stop_on_disconnect(request, ticket))
                try:
                    reply = await self._pool.carry_out(order, ticket)
                finally:
                    disconnect_watch.cancel()
        except CancelledError:  # by Ctrl-C, which is no fault to log
            raise HTTPException(HTTPStatus.SERVICE_UNAVAILABLE, _STOPPED) from None
        except QueueFullError:
            raise HTTPException(
                HTTPStatus.SERVICE_UNAVAILABLE, _BUSY, {"Retry-After": "5"}
            ) from None
        if reply.for_the_log:
            _log.error(reply.for_the_log)
        return response_of(reply)


async def _stop_on_disconnect(request: Request, ticket: Ticket) -> None:
    """Wait until the client disconnects, and then stop its request."""
    while (await request.receive())["type"] != "http.disconnect":
        pass
    ticket.stop()


def _static_file(path: Path, _: Request) -> Response:
    """Return a response with one of the page's static files."""
    return Response(path.read_bytes(), media_type=_STATIC_TYPES.get(path.suffix))


async def _error_response(_: Request, error: Exception) -> Response:
    """Return an HTTP exception as a JSON error response."""
    assert isinstance(error, HTTPException)
    response = response_of(Reply.refusal(error.status_code, error.detail))
    response.headers.update(error.headers or {})
    return response
