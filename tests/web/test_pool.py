import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import PureWindowsPath
from urllib.parse import unquote

import httpx
import psutil
import pytest

from teamsorter_xl.web import answering, api, worker
from teamsorter_xl.web.app import ServerOptions
from teamsorter_xl.web.messages import Upload, WorkOrder
from tests.books import ROSTER, xlsx
from tests.server import AS_JSON, ENDLESS, SMALL, eventually


@pytest.fixture
def endless():
    """Provide a function that starts a long search under a ticket, and returns its future."""
    with ThreadPoolExecutor() as threads:

        def begin(server, ticket):
            headers = AS_JSON | {"Team-Sorter-Ticket": ticket}
            fields = {"teams": "6", "time_limit": "30"}
            reply = threads.submit(server.post, "sort", ENDLESS, headers=headers, **fields)
            eventually(lambda: server.has(ticket))
            return reply

        yield begin


def test_stopping_gives_the_best_so_far_and_one_that_waits_is_dropped(server, endless):
    running = {ticket: endless(server, ticket) for ticket in "ab"}
    eventually(lambda: server.done("a") and server.done("b"))
    waiting = endless(server, "c")
    assert server.done("c") is None
    for ticket in "cab":
        server.client.delete(f"/api/requests/{ticket}")
    assert waiting.result().status_code == 409
    for reply in running.values():
        meta = reply.result().json()["meta"]
        assert (meta["participant_count"], meta["timed_out"]) == (90, True)


@pytest.mark.trial
def test_a_killed_worker_costs_only_its_own_request(start, endless):
    server = start("--workers", 2)
    replies = [endless(server, ticket) for ticket in "ab"]
    eventually(lambda: server.done("a") and server.done("b"))
    server.workers()[0].kill()
    eventually(lambda: any(reply.done() for reply in replies))
    for ticket in "ab":
        server.client.delete(f"/api/requests/{ticket}")
    assert sorted(reply.result().status_code for reply in replies) == [200, 500]

    assert server.post("sort", teams="2").status_code == 200
    for idle in server.workers():
        idle.kill()
        eventually(
            lambda process=idle: (
                not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
            )
        )
    assert server.post("sort", teams="2").status_code == 200
    left = server.workers()
    assert "A worker was ended" in server.stop()
    assert psutil.wait_procs(left, timeout=30)[1] == []


@pytest.mark.trial
@pytest.mark.skipif(sys.platform == "win32", reason="a test cannot send Ctrl-C there")
def test_ctrl_c_during_a_search_ends_it_without_a_traceback(start, endless):
    server = start("--workers", 1)
    reply = endless(server, "a")
    eventually(lambda: server.done("a"))
    server.process.send_signal(signal.SIGINT)
    assert (reply.result().status_code, server.process.wait()) == (503, 0)
    assert "Traceback" not in server.stop()


def test_a_full_queue_gets_503_and_leaving_makes_room(server):
    tickets = [f"t{number}" for number in range(2 + ServerOptions.most_waiting)]
    with ExitStack() as uploads:
        for ticket in tickets:
            uploads.enter_context(server.begin(1_000, ticket))
        eventually(lambda: all(map(server.has, tickets)))
        reply = server.post("sort", teams="2")
        assert (reply.status_code, reply.headers["retry-after"]) == (503, "5")
        assert server.client.get("/").status_code == 200
    eventually(lambda: not any(map(server.has, tickets)))
    assert server.post("sort", teams="2").status_code == 200


@pytest.mark.trial
def test_a_search_ends_when_its_sender_has_gone(start):
    server = start("--workers", 1, "--time-limit", 3_600)
    fields = {"teams": "6", "time_limit": "3600"}
    request = httpx.Request("POST", "/", files={"file": ("a.csv", ENDLESS)}, data=fields)
    body = request.read().replace(request.headers["content-type"].split("=")[1].encode(), b"x")
    with server.begin(len(body), "gone") as connection:
        connection.sendall(body)
        eventually(lambda: server.done("gone"))
    eventually(lambda: not server.has("gone"))
    assert server.post("sort", teams="2").status_code == 200


@pytest.mark.trial
def test_the_time_limit_cannot_be_raised_and_nothing_is_kept_or_logged(start):
    server = start("--workers", 1, "--time-limit", 0.2)
    by_field = server.post("sort", ENDLESS, teams="6", time_limit="86400")
    workbook = xlsx(
        {"Roster": ROSTER, "Settings": [["Time limit", 86_400], ["Number of teams", 2]]}
    )
    for reply in (by_field, server.post("sort", workbook, headers={})):
        assert "given 0.2 seconds" in unquote(reply.headers["team-sorter-warnings"])
    assert not by_field.json()["meta"]["optimal"]

    server.post("sort", SMALL + b"Ada,x\n", name="Ada.csv", teams="Ada")
    kind = {"Content-Type": "multipart/form-data; boundary=x"}
    server.client.post("/api/sort?name=Ada", content=b"Ada", headers=kind)
    server.client.get("/Ada")
    assert server.stop().splitlines() == ["To stop it, press Ctrl-C or close this window."]
    assert list(server.folder.iterdir()) == []


def _fail(order, watcher):
    raise KeyError(order.file.data)


def _order(task):
    return WorkOrder(task, api.refusal, "sort", Upload(PureWindowsPath(), b"Ada"), None, {}, 0.1)


def test_a_fault_is_logged_without_what_it_quotes():
    reply = answering.reply_to(_order(_fail), None)
    assert (reply.status, b"Please report" in reply.body) == (500, True)
    assert "KeyError" in reply.for_the_log
    assert "Ada" not in reply.for_the_log


def test_a_worker_that_is_stuck_is_ended(monkeypatch):
    monkeypatch.setattr(worker, "_SECONDS_BESIDE_THE_SEARCH", 0)
    stuck = worker.Worker()
    process = stuck.start() and stuck._running[0]
    assert b"took too long" in stuck.carry_out(_order(api.result)).body  # it is still starting
    assert not process.is_alive()
