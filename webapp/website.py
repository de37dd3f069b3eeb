"""Lay out the app's files, so that two versions can never be mixed.

Each script, style and pack has a digest in its path. Only index.html says which of them to use.
"""

import json
from base64 import b64encode
from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path

from downloads import ROOT, WEBAPP, Libraries, licences_of
from packs import LATER_LIBRARIES, PythonSide

Files = dict[str, bytes]

_PAGE = ROOT / "teamsorter_xl" / "web" / "static"
# Some hosts do not know the ending .mjs.
_VENDOR_SCRIPTS = {
    "vendor/pyodide.js": "pyodide/pyodide.mjs",
    "vendor/pyodide.asm.js": "pyodide/pyodide.asm.mjs",
    "vendor/highs.js": "highs/build/highs.mjs",
}
_RELEASE_IS = "const RELEASE = "
_POLICY = (
    "default-src 'self'",
    "script-src 'self' 'wasm-unsafe-eval'",
    # page/app/python.js says what blobs are for. They never leave the device.
    "worker-src 'self' blob:",
    "connect-src 'self' blob:",
    "base-uri 'none'",
    "form-action 'none'",
)


def build_website(libraries: Libraries, python: PythonSide) -> Files:
    """Return each file of the app by its path."""
    pack_paths = {name: f"packs/{name}-{_digest(data)}.bin" for name, data in python.packs.items()}
    packs = {pack_paths[name]: data for name, data in python.packs.items()}
    release = {
        "packs": {
            name: {"path": path, "size": len(packs[path])} for name, path in pack_paths.items()
        },
        "later_libraries": LATER_LIBRARIES,
    }
    page = _files_in(_PAGE) | _files_in(WEBAPP / "page")
    page |= {
        name: (libraries.node_modules / at).read_bytes() for name, at in _VENDOR_SCRIPTS.items()
    }
    page |= {"catalogue.json": python.catalogue, "release.json": json.dumps(release).encode()}
    top = _files_in(WEBAPP / "site") | {name: page.pop(name) for name in ("index.html", "icon.svg")}
    top["licences.txt"] = licences_of(libraries).encode("utf-8-sig")

    version = _digest(repr([_POLICY, sorted((top | page).items())]).encode())
    index, service_worker = top.pop("index.html"), top.pop("service-worker.js")
    files = top | packs | {f"{version}/{name}": data for name, data in page.items()}
    return files | {
        "index.html": _index_of_the_app(index.decode(), version).encode(),
        "service-worker.js": _list_for_the_service_worker(files, version) + service_worker,
    }


def files_of_a_build(folder: Path) -> list[str]:
    """Return the paths of the files that a build has written in a folder, if one has."""
    script = folder / "service-worker.js"
    first_line = script.read_text("utf-8").partition(";\n")[0] if script.exists() else ""
    if not first_line.startswith(_RELEASE_IS):
        return []
    release = json.loads(first_line.removeprefix(_RELEASE_IS))
    return [*release["integrities"], "index.html", script.name]


def _files_in(folder: Path) -> Files:
    """Return each file in a folder or below it, by its path from there."""
    paths = sorted(folder.rglob("[!.]*.*"))
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def _digest(data: bytes) -> str:
    """Return a short name for these bytes."""
    return sha256(data).hexdigest()[:12]


def _integrity(data: bytes) -> str:
    """Return the hash by which a browser checks that it was sent these very bytes."""
    return f"sha256-{b64encode(sha256(data).digest()).decode()}"


def _list_for_the_service_worker(files: Mapping[str, bytes], version: str) -> bytes:
    """Return the first line of the service worker, which names the files of this version."""
    integrities = {path: _integrity(data) for path, data in files.items()}
    release = {"version": version, "policy": "; ".join(_POLICY), "integrities": integrities}
    return f"{_RELEASE_IS}{json.dumps(release)};\n".encode()


def _index_of_the_app(index: str, version: str) -> str:
    """Return the page's index.html with the app's policy, manifest and version."""
    charset = '<meta charset="utf-8" />'
    added = (
        f'<meta http-equiv="Content-Security-Policy" content="{"; ".join(_POLICY)}" />',
        '<link rel="manifest" href="manifest.json" />',
        '<link rel="apple-touch-icon" href="icon-192.png" />',
    )
    # The back end comes first, so that Python starts while the rest of the page is loading.
    scripts = (f"{version}/backend.js", f"{version}/main.js")
    return (
        index.replace(charset, "\n    ".join([charset, *added]))
        .replace('href="styles/', f'href="{version}/styles/')
        .replace(_script("main.js"), "\n    ".join(map(_script, scripts)))
    )


def _script(path: str) -> str:
    """Return the HTML that runs a script."""
    return f'<script type="module" src="{path}"></script>'
