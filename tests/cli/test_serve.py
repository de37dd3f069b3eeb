import socket

import pytest

from teamsorter_xl.cli import serve
from tests.server import Server


@pytest.fixture
def opened(monkeypatch):
    addresses = []
    monkeypatch.setattr(serve.webbrowser, "open", addresses.append)
    monkeypatch.setattr(serve.sys, "platform", "linux")
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
    return addresses


def test_a_second_start_opens_the_first_on_a_desktop_only(run, tmp_path, opened, monkeypatch):
    first = Server(tmp_path, "--workers", 1)
    try:
        first.client.get("/")
        for display in ("", ":0"):
            monkeypatch.setenv("DISPLAY", display)
            code, out, _ = run("serve", "--port", first.port)
            assert (code, "running already" in out) == (0, True)
    finally:
        first.stop()
    assert opened == [f"{first.url}/"]


def test_a_port_that_is_anothers_is_refused(run, opened):
    with socket.create_server(("127.0.0.1", 0)) as other:
        code, _, err = run("serve", "--port", other.getsockname()[1], "--public-name", "a.example")
    assert (code, "Give another --host or --port" in err, opened) == (1, True, [])
