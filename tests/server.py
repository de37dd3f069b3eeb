"""A running `teamsorter serve`, on a free port of this computer."""

import os
import random
import re
import socket
import subprocess
import sys
import time

import httpx
import psutil

from tests.books import ROOT

AS_JSON = {"Accept": "application/json"}
LOOPBACK_ONLY = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
"""This flag is for Chromium, which would otherwise call its makers."""
SMALL = b"Name,Rating\nAda,9\nBram,7\nCleo,6\nDev,4\nEli,8\nFay,2\n"

_rng = random.Random(1)
_ROWS = (f"Player {n}," + ",".join(f"{_rng.uniform(1, 10):.2f}" for _ in "abc") for n in range(90))
ENDLESS = "\n".join(["Name,Attack,Defence,Speed", *_ROWS]).encode()
"""In six teams, its search takes all the time that it is given."""


def eventually(look):
    for _ in range(3_000):
        if found := look():
            return found
        time.sleep(0.02)
    raise AssertionError("it did not happen within a minute")


class Server:
    def __init__(self, folder, *flags):
        """Start a server with `folder` as its home, working folder and temporary folder."""
        self.folder = folder
        private_paths = dict.fromkeys(("HOME", "TMPDIR"), str(folder)) | {"PYTHONPATH": str(ROOT)}
        no_desktop = {
            "DISPLAY": "",
            "WAYLAND_DISPLAY": "",
            "BROWSER": f"{sys.executable} -c pass %s",
        }
        self.process = subprocess.Popen(
            [sys.executable, "-m", "teamsorter_xl", "serve", "--port", "0", *map(str, flags)],
            cwd=folder,
            env=os.environ | private_paths | no_desktop,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        self.url, port = re.search(r"(http://.*:(\d+))/", self.process.stdout.readline()).groups()
        self.port = int(port)
        self.client = httpx.Client(base_url=self.url, timeout=120, trust_env=False)

    def post(self, job, data=SMALL, name="club.csv", headers=AS_JSON, previous=None, **fields):
        files = {"file": (name, data)} | ({"previous": ("old.xlsx", previous)} if previous else {})
        return self.client.post(f"/api/{job}", files=files, data=fields, headers=headers)

    def begin(self, length, ticket=""):
        """Return a connection on which just the headers of an upload have been sent."""
        connection = socket.create_connection(("127.0.0.1", self.port), timeout=60)
        connection.sendall(
            f"POST /api/sort HTTP/1.1\r\nHost: 127.0.0.1:{self.port}\r\n"
            f"Content-Length: {length}\r\nTeam-Sorter-Ticket: {ticket}\r\n"
            "Content-Type: multipart/form-data; boundary=x\r\n\r\n".encode()
        )
        return connection

    def done(self, ticket):
        return self.client.get(f"/api/requests/{ticket}").json().get("done")

    def has(self, ticket):
        return self.client.get(f"/api/requests/{ticket}").is_success

    def workers(self):
        children = psutil.Process(self.process.pid).children(recursive=True)
        return [
            child
            for child in children
            if "--multiprocessing-fork" in child.cmdline() and not child.children()
        ]

    def stop(self):
        """Stop the server, and return all that it has printed since its first line."""
        self.client.close()
        self.process.terminate()
        with self.process:
            return self.process.stdout.read()
