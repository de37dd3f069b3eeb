"""Carry out the `serve` command, which starts the page and the API."""

import logging
import os
import socket
import sys
import webbrowser
from argparse import Namespace
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from threading import Thread

import uvicorn

from teamsorter_xl.core.errors import TeamSorterError, reason_for
from teamsorter_xl.web.app import ServerOptions, build_app
from teamsorter_xl.web.guard import is_loopback

_SECONDS_TO_FINISH = 3


def serve(options: Namespace) -> int:
    """Run the web server until it is stopped, and return the exit code.

    A server for this computer alone also opens the page in a browser. If Team Sorter is on that
    port already, only the browser is opened.
    """
    host, is_local = options.host, is_loopback(options.host) and not options.public_name
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, options.port), family=family)
    except OSError as error:
        if is_local and _is_running(host, options.port):
            print(f"Team Sorter is running already, at {_address(host, options.port)}")
            _open_a_browser(_address(host, options.port))
            return 0
        raise TeamSorterError(
            f"Cannot listen on {host}, port {options.port}: {reason_for(error)}. "
            "Give another --host or --port."
        ) from None

    # asyncio sets this only on its own sockets. Without it, a reply can wait 40 ms to be sent.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # each core has a worker already
    logging.getLogger("python_multipart").setLevel(logging.CRITICAL)  # it quotes what it is sent
    workers = options.workers or max(_cores(), 2)
    app = build_app(ServerOptions(host, options.public_name, options.time_limit, workers))
    config = uvicorn.Config(
        app,
        log_level="error",
        access_log=False,
        server_header=False,
        proxy_headers=False,
        ws="none",
        timeout_graceful_shutdown=_SECONDS_TO_FINISH,
    )
    address = _address(host, listener.getsockname()[1])
    print(
        f"Team Sorter is at {address}\nTo stop it, press Ctrl-C or close this window.", flush=True
    )
    if is_local:
        Thread(target=_open_a_browser, args=[address], daemon=True).start()
    else:
        print("It has no log-in: anyone who can reach it can use it.", flush=True)
    with suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener])
    return 0


def _address(host: str, port: int) -> str:
    """Return the server's URL, with this computer's name if it listens on every address."""
    name = socket.gethostname() if host in ("0.0.0.0", "::") else host
    return f"http://{f'[{name}]' if ':' in name else name}:{port}/"


def _cores() -> int:
    """Return the number of processor cores that this process may use."""
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def _open_a_browser(address: str) -> None:
    """Open the address in a browser, unless this is Linux with no desktop.

    There, Python would start a text browser that takes over the terminal.
    """
    if sys.platform != "linux" or os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"):
        webbrowser.open(address)


def _is_running(host: str, port: int) -> bool:
    """Return whether Team Sorter is already serving its page at this host and port.

    That is how a second click on the Start menu entry finds the first server.
    """
    with suppress(OSError, HTTPException), closing(HTTPConnection(host, port, timeout=2)) as link:
        link.request("GET", "/")
        return b"<title>Team Sorter</title>" in link.getresponse().read(1_000)
    return False
