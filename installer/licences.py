"""Gather the licence of everything that the installer carries into one text."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from importlib.metadata import distributions
from pathlib import Path

_LICENCE_PATH = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
_NOT_TEXT = (".docx", ".py", ".pyc", ".rtf")
_PROGRAMS = (".dll", ".pyd")
_PROJECT_NAME = "teamsorter-xl"
_RULE = "=" * 79


class MissingLicenceError(Exception):
    """A package has no licence text, and may not be distributed without one."""


@dataclass(frozen=True)
class Dependency:
    """A package that the installer carries, with its licence's name and texts."""

    name: str
    version: str
    licence: str
    texts: tuple[str, ...]
    programs: frozenset[str] = frozenset()
    """The file names of a conda package's DLLs and compiled modules."""


def conda_packages(python: Path) -> list[Dependency]:
    """Return the conda packages that are installed in a Python's folder, with their licences.

    The licence texts are not installed with the packages, so they are read from micromamba's cache.
    """
    packages = []
    for path in (python / "conda-meta").glob("*.json"):
        record = json.loads(path.read_bytes())
        texts = _read_texts(Path(record["extracted_package_dir"]).glob("info/licenses/**/*"))
        programs = frozenset(
            Path(file).name for file in record["files"] if file.endswith(_PROGRAMS)
        )
        packages.append(
            Dependency(record["name"], record["version"], record["license"], texts, programs)
        )
    return packages


def remaining_packages(python: Path, packages: Iterable[Dependency]) -> list[Dependency]:
    """Return the conda packages that still have a DLL or compiled module left after pruning."""
    file_names = {path.name for path in python.rglob("*")}
    return [package for package in packages if package.programs & file_names]


def installed_wheels(site_packages: Path) -> Iterator[Dependency]:
    """Yield each wheel that is installed in a folder, with its licence, except Team Sorter's."""
    for wheel in distributions(path=[str(site_packages)]):
        if wheel.name != _PROJECT_NAME:
            files = [file for file in wheel.files or () if _LICENCE_PATH.search(str(file))]
            licence = (wheel.metadata.get_all("License-Expression") or [""])[0]
            texts = _read_texts(site_packages / file for file in files)
            yield Dependency(wheel.name, wheel.version, licence, texts)


def as_text(packages: Iterable[Dependency]) -> str:
    """Return the text of Licences.txt: a list of the packages, and then each one's licence."""
    packages = sorted(packages, key=lambda package: package.name.casefold())
    parts = [
        "Team Sorter comes with the programs and libraries below. Their licences follow.",
        "\n".join(f"  {package.name} {package.version}" for package in packages),
    ]
    for package in packages:
        heading = f"{package.name} {package.version}  {package.licence}".strip()
        parts += [
            f"{_RULE}\n{heading}\n{_RULE}",
            *(package.texts or _standard_licence_texts(package, packages)),
        ]
    return "\n\n".join(parts) + "\n"


def _standard_licence_texts(package: Dependency, packages: list[Dependency]) -> tuple[str, ...]:
    """Return the standard text for a package that names its licence but includes no copy.

    Only Apache 2.0 is the same for every owner, and it is borrowed from OpenSSL. Any other licence
    raises `MissingLicenceError`.
    """
    if package.licence == "Apache-2.0":
        for other in packages:
            if other.name == "openssl" and other.licence == package.licence:
                return other.texts
    raise MissingLicenceError(f"{package.name} {package.version} comes with no licence text.")


def _read_texts(paths: Iterable[Path]) -> tuple[str, ...]:
    """Return the distinct contents of the plain text files among these paths."""
    readable = (path for path in paths if path.is_file() and path.suffix.lower() not in _NOT_TEXT)
    return tuple(dict.fromkeys(_read(path) for path in sorted(readable)))


def _read(path: Path) -> str:
    """Return a file's text, read as UTF-8 or, failing that, as Windows-1252."""
    try:
        return path.read_text("utf-8-sig").strip()
    except UnicodeDecodeError:
        return path.read_text("cp1252").strip()
