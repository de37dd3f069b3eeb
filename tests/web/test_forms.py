import asyncio
from tempfile import SpooledTemporaryFile

import httpx
import pytest
from starlette.requests import Request

from teamsorter_xl.web.forms import MAX_REQUEST_BYTES, read_form
from tests.server import SMALL


def test_an_oversized_upload_is_refused_before_it_is_sent(server):
    with server.begin(MAX_REQUEST_BYTES + 1) as connection:
        assert connection.recv(100).startswith(b"HTTP/1.1 413")


def test_so_is_one_that_does_not_say_its_length(server):
    def body():
        yield b'--x\r\nContent-Disposition: form-data; name="file"; filename="a.csv"\r\n\r\n'
        yield from [b"a" * 1_000_000] * 51

    kind = {"Content-Type": "multipart/form-data; boundary=x"}
    assert server.client.post("/api/sort", content=body(), headers=kind).status_code == 413


@pytest.mark.parametrize(
    "request_",
    [
        {"json": {"teams": 2}},
        {"data": {"file": "club.csv"}},
        {"files": {"file": (None, "club.csv")}},
        {"files": {"roster": ("club.csv", SMALL)}},
        {"files": [("file", ("a.csv", SMALL)), ("file", ("b.csv", SMALL))]},
        {"content": b"nonsense", "headers": {"Content-Type": "multipart/form-data; boundary=x"}},
        {"content": b"--x", "headers": {"Content-Type": "multipart/form-data"}},
    ],
    ids=range(7),
)
def test_a_form_without_its_one_file_is_told_how(server, request_):
    reply = server.client.post("/api/sort", **request_)
    assert (reply.status_code, "file" in reply.json()["error"]) == (422, True)


def test_a_large_upload_never_reaches_the_disk(monkeypatch):
    monkeypatch.setattr(SpooledTemporaryFile, "rollover", lambda _: pytest.fail("it was stored"))
    data = b"a" * 5_000_000
    sent = httpx.Request("POST", "/", files={"file": ("a.csv", data)}, data={"rating": ["A", "B"]})

    async def receive():
        return {"type": "http.request", "body": sent.read()}

    headers = [(name.lower(), value) for name, value in sent.headers.raw]
    form = asyncio.run(read_form(Request({"type": "http", "headers": headers}, receive)))
    assert (form.file.data == data, form.fields) == (True, {"rating": ["A", "B"]})
