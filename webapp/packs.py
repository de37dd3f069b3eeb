"""Pack Python, the libraries and Team Sorter into the few files that a browser downloads.

A pack is compressed with gzip. It holds the size of its index in eight digits, the index, which is
a JSON list of paths and sizes, and then the bytes of those files. page/app/packs.js reads it.
"""

import gzip
import json
import shutil
import subprocess
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from downloads import ROOT, WEBAPP, Libraries

LATER_LIBRARIES = ("dateutil", "fontTools", "fpdf", "icalendar", "python_calamine", "uharfbuzz")
"""No sort needs these, so they are downloaded last, and unpacked only when a task imports one."""

# Pyodide cannot take a snapshot if it finds a package in its own site-packages.
_IN_THE_BROWSER = PurePosixPath("/libraries")
_LEFT_OUT = (
    *("babel*", "*.data", "*.pyi", "*.pxd", "*.pyx", "*.c", "*.h", "*.a", "*.ini"),
    *("tests", "testing", "conftest.py", "*_test*.so", "_simd.*", "_examples", "_pyinstaller"),
    *("f2py", "fft", "lapack_lite.*", "polynomial"),  # of numpy
    *("v1", "mypy.py"),  # of pydantic
    *("merge", "mtiLib", "ufoLib", "voltLib"),  # of fontTools
)
_ASKED_FOR_ITS_VERSION = "nicknames"


@dataclass(frozen=True)
class PythonSide:
    """This is all that the page needs of Python."""

    packs: dict[str, bytes]
    catalogue: bytes
    """The start screen is drawn from this JSON, so that it need not wait for Python."""


def build_packs(libraries: Libraries, folder: Path) -> PythonSide:
    """Compile everything in a new folder, and return the packs and the catalogue."""
    site = folder / "site-packages"
    shutil.copytree(libraries.site_packages, site, ignore=shutil.ignore_patterns(*_LEFT_OUT))
    for about in site.glob("*.dist-info"):
        if not about.name.startswith(_ASKED_FOR_ITS_VERSION):
            shutil.rmtree(about)
    not_for_a_browser = shutil.ignore_patterns("__pycache__", "cli", "excel", "static")
    shutil.copytree(ROOT / "teamsorter_xl", site / "teamsorter_xl", ignore=not_for_a_browser)
    in_pyodide = [WEBAPP / "in_pyodide.js", WEBAPP / "bytecode.py"]
    folders = [libraries.node_modules / "pyodide", libraries.site_packages, folder]
    subprocess.run(["node", *in_pyodide, *folders], check=True)

    contents: defaultdict[str, dict[str, Path]] = defaultdict(dict)
    contents["engine"] = {
        "pyodide.asm.wasm": libraries.node_modules / "pyodide" / "pyodide.asm.wasm",
        "pyodide-lock.json": libraries.node_modules / "pyodide" / "pyodide-lock.json",
        "python_stdlib.zip": folder / "python_stdlib.zip",
        "highs.wasm": libraries.node_modules / "highs" / "build" / "highs.wasm",
    }
    for path in filter(Path.is_file, site.rglob("*")):
        inside = PurePosixPath(path.relative_to(site).as_posix())
        contents[_pack_for(inside)][str(_IN_THE_BROWSER / inside)] = path
    font = libraries.node_modules / "dejavu-fonts-ttf" / "ttf" / "DejaVuSans.ttf"
    contents["later"][f"/usr/share/fonts/{font.name}"] = font
    packs = {name: _packed(files) for name, files in sorted(contents.items())}
    return PythonSide(packs, (folder / "catalogue.json").read_bytes())


def _pack_for(path: PurePosixPath) -> str:
    """Return the name of the pack for a file of site-packages.

    Team Sorter has a pack to itself, so that an update is a small download.
    """
    if path.parts[0] in LATER_LIBRARIES:
        return "later"
    if path.suffix == ".so":
        return "engine"
    return "teamsorter" if path.parts[0] == "teamsorter_xl" else "libraries"


def _packed(files: dict[str, Path]) -> bytes:
    """Return a pack of these files. The same files always give the same bytes."""
    data = {name: files[name].read_bytes() for name in sorted(files)}
    index = json.dumps([[name, len(each)] for name, each in data.items()])
    return gzip.compress(b"".join([f"{len(index):08}{index}".encode(), *data.values()]), mtime=0)
