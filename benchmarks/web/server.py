"""The server under load, beside the library in as many processes."""

import multiprocessing
import os
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from http.client import HTTPConnection
from io import BytesIO
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any, NamedTuple

import httpx
import psutil

from benchmarks.measure import table
from teamsorter_xl import schedule_workbook, sort_workbook
from tests.books import SAMPLES, cells
from tests.server import Server

REQUESTS, AT_A_TIME, WARM_UP = 200, 20, 20
WORKERS = os.cpu_count() or 1
_sender = threading.local()


class Case(NamedTuple):
    job: str
    sample: str
    settings: dict[str, Any]
    wants_the_workbook: bool


MIXES = {
    "The samples, as workbooks and as JSON": [
        Case("sort", "volleyball.csv", {"teams": 3}, True),
        Case("sort", "football.xlsx", {}, False),
        Case("sort", "ultimate-league.xlsx", {}, True),
        Case("sort", "pickup.csv", {"teams": 2}, False),
        Case("schedule", "tennis-season.csv", {}, True),
    ],
    "Just the smallest, as JSON": [Case("sort", "volleyball.csv", {"teams": 3}, False)],
}


def by_the_library(case: Case) -> bytes:
    function = {"sort": sort_workbook, "schedule": schedule_workbook}[case.job]
    target = BytesIO() if case.wants_the_workbook else None
    run = function((SAMPLES / case.sample).read_bytes(), target, **case.settings)
    return target.getvalue() if target else f"{run.result.to_json()}\n".encode()


def as_a_request(case: Case) -> httpx.Request:
    request = httpx.Request(
        "POST",
        f"/api/{case.job}",
        files={"file": (case.sample, (SAMPLES / case.sample).read_bytes())},
        data=case.settings,
        headers={} if case.wants_the_workbook else {"Accept": "application/json"},
    )
    request.read()
    return request


def by_the_server(server: Server, request: httpx.Request) -> bytes:
    """Send the request to the server, and return the body of the reply.

    The client is the lightest there is, since it shares the cores. Each sender keeps its
    connection, as a browser does.
    """
    if not hasattr(_sender, "connection"):
        _sender.connection = HTTPConnection("127.0.0.1", server.port, timeout=600)
    _sender.connection.request("POST", request.url.path, request.content, dict(request.headers))
    return _sender.connection.getresponse().read()


def megabytes(server: Server) -> int:
    whole = psutil.Process(server.process.pid)
    return sum(process.memory_info().rss for process in (whole, *whole.children())) // 10**6


def is_right(case: Case, ours: bytes, theirs: bytes) -> bool:
    if not case.wants_the_workbook or not ours.startswith(b"PK"):
        return ours == theirs
    title = "Teams" if case.job == "sort" else "Schedule"
    return cells(BytesIO(ours), title) == cells(BytesIO(theirs), title)


def row(name: str, mix: list[Case]) -> list[object]:
    seeded = (
        case._replace(settings=case.settings | {"seed": seed})
        for seed, case in enumerate(cycle(mix))
    )
    warm_up, cases = list(islice(seeded, WARM_UP)), list(islice(seeded, REQUESTS))
    with multiprocessing.get_context("spawn").Pool(WORKERS) as pool:
        pool.map(by_the_library, warm_up, chunksize=1)
        start = perf_counter()
        expected = pool.map(by_the_library, cases, chunksize=1)
        library_seconds = perf_counter() - start

    with TemporaryDirectory() as folder:
        server = Server(Path(folder), "--workers", WORKERS)
        try:
            with ThreadPoolExecutor(AT_A_TIME) as senders:
                list(senders.map(partial(by_the_server, server), map(as_a_request, warm_up)))
            requests, replies, memory = list(map(as_a_request, cases)), [], [megabytes(server)]
            start = perf_counter()
            with ThreadPoolExecutor(AT_A_TIME) as senders:
                for reply in senders.map(partial(by_the_server, server), requests):
                    replies.append(reply)
                    if len(replies) % (REQUESTS // 4) == 0:
                        memory.append(megabytes(server))
            server_seconds = perf_counter() - start
        finally:
            server.stop()
    return [
        name,
        f"{sum(map(is_right, cases, replies, expected))} of {REQUESTS}",
        *(f"{REQUESTS / seconds:.1f}" for seconds in (server_seconds, library_seconds)),
        f"{library_seconds / server_seconds:.0%}",
        ", ".join(map(str, memory)),
    ]


def beside_the_library() -> None:
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # for the library too, as the server sets it
    rates = "Server, a second", "Library, a second", "Ratio"
    table(
        f"{REQUESTS} requests, {AT_A_TIME} at a time",
        ["Requests", "Right", *rates, "MB at the start, and after each 50"],
        (row(name, mix) for name, mix in MIXES.items()),
    )
