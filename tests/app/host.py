"""The plainest of static hosts, with the app in a folder of it, on a free port of this computer."""

import shutil
import subprocess
import sys
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

from tests.books import ROOT
from tests.office import missing

_SUB_PATH = "/club/app/"
_ONLY_KNOWN_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
}


def build_app(folder):
    if not shutil.which("npm"):
        missing("Node.js and npm are needed to build the app")
    subprocess.run([sys.executable, ROOT / "webapp" / "build.py", folder], check=True)
    return folder


class Host(ThreadingHTTPServer):
    """It notes each file that it sends, and each request that is not for a file of the app."""

    request_queue_size = 128

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.folder, self.is_cut_off = folder, False
        self.url = f"http://127.0.0.1:{self.server_port}{_SUB_PATH}"
        self.sent, self.strays = [], []
        Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def handle_error(self, *_):
        """Say nothing of a browser that leaves in the middle of a download."""


class _Handler(SimpleHTTPRequestHandler):
    def parse_request(self):
        is_understood = super().parse_request()
        is_plain = self.command == "GET" and "?" not in self.path
        if is_understood and not (is_plain and self.path.startswith(_SUB_PATH)):
            self.server.strays.append(self.requestline)
        return is_understood and not self.server.is_cut_off

    def translate_path(self, path):
        self.directory = str(self.server.folder)
        return super().translate_path(path.removeprefix(_SUB_PATH))

    def end_headers(self):
        # Or the browser's own cache could stand in for the service worker when the network is cut.
        self.send_header("Cache-Control", "no-cache")
        super().end_headers()

    def guess_type(self, path):
        return _ONLY_KNOWN_TYPES.get(Path(path).suffix, "application/octet-stream")

    def copyfile(self, source, target):
        self.server.sent.append(Path(source.name))
        super().copyfile(source, target)

    def log_message(self, *_):
        pass
