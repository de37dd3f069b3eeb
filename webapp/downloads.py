"""Download the pinned libraries of the app, and collect their licences."""

import json
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.metadata import distributions
from pathlib import Path
from zipfile import ZipFile

WEBAPP = Path(__file__).resolve().parent
ROOT = WEBAPP.parent

_FOR_PYODIDE = (
    "--only-binary=:all:",
    "--python-version=3.14",
    "--platform=pyemscripten_2026_0_wasm32",
)
_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)


@dataclass(frozen=True)
class Libraries:
    """The libraries lie unpacked in these two folders."""

    site_packages: Path
    node_modules: Path


def download_libraries(folder: Path) -> Libraries:
    """Download each library into a new folder, check it against its pinned hash, and unpack it."""
    folder.mkdir()
    for name in ("package.json", "package-lock.json", ".npmrc"):
        shutil.copy(ROOT / name, folder)
    npm = [str(shutil.which("npm")), "ci", "--silent", "--omit=dev", "--ignore-scripts"]
    subprocess.run(npm, cwd=folder, check=True)

    pip = [sys.executable, "-m", "pip", "download", "--quiet", "--disable-pip-version-check"]
    wanted = ["--no-deps", "--require-hashes", "--requirement", str(WEBAPP / "requirements.txt")]
    subprocess.run([*pip, *wanted, *_FOR_PYODIDE], cwd=folder, check=True)
    for wheel in folder.glob("*.whl"):
        with ZipFile(wheel) as archive:
            archive.extractall(folder / "site-packages")
    return Libraries(folder / "site-packages", folder / "node_modules")


def licences_of(libraries: Libraries) -> str:
    """Return the name, version and licence of everything in the app that others wrote."""
    sections = [(WEBAPP / "licences-preface.txt").read_text("utf-8")]
    for title, files in sorted(_licence_files(libraries), key=lambda found: found[0].lower()):
        texts = (path.read_text("utf-8") for path in sorted(files))
        sections.append("\n\n".join(["=" * 79 + f"\n{title}\n" + "=" * 79, *texts]))
    return "\n\n".join(sections)


def _licence_files(libraries: Libraries) -> Iterator[tuple[str, list[Path]]]:
    """Yield the name and version of each library, with the files that give its licence."""
    for wheel in distributions(path=[str(libraries.site_packages)]):
        about = (file for file in wheel.files or () if file.parts[0].endswith(".dist-info"))
        files = [Path(file.locate()) for file in about if _LICENCE_FILE.search(str(file))]
        yield f"{wheel.name} {wheel.version}", files
    packages = json.loads((ROOT / "package.json").read_text("utf-8"))["dependencies"]
    for name, version in packages.items():
        yield f"{name} {version}", list((libraries.node_modules / name).glob("LICENSE*"))
