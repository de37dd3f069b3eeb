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
_OURS = "teamsorter-xl"
_RULE = "=" * 79


class MissingLicenceError(Exception):
    """A package may not be passed on without its licence."""


@dataclass(frozen=True)
class Dependency:
    name: str
    version: str
    licence: str
    texts: tuple[str, ...]
    programs: frozenset[str] = frozenset()
    """The names of a conda package's DLLs and compiled modules."""


def conda_packages(python: Path) -> list[Dependency]:
    """Their licences are not installed with them, but stay in micromamba's cache."""
    packages = []
    for path in (python / "conda-meta").glob("*.json"):
        record = json.loads(path.read_bytes())
        texts = _texts(Path(record["extracted_package_dir"]).glob("info/licenses/**/*"))
        programs = frozenset(Path(own).name for own in record["files"] if own.endswith(_PROGRAMS))
        packages.append(
            Dependency(record["name"], record["version"], record["license"], texts, programs)
        )
    return packages


def still_in(python: Path, packages: Iterable[Dependency]) -> list[Dependency]:
    """Those conda packages of which something is left after pruning."""
    left = {path.name for path in python.rglob("*")}
    return [package for package in packages if package.programs & left]


def wheels(site_packages: Path) -> Iterator[Dependency]:
    for wheel in distributions(path=[str(site_packages)]):
        if wheel.name != _OURS:
            files = [own for own in wheel.files or () if _LICENCE_PATH.search(str(own))]
            licence = (wheel.metadata.get_all("License-Expression") or [""])[0]
            texts = _texts(site_packages / own for own in files)
            yield Dependency(wheel.name, wheel.version, licence, texts)


def as_text(packages: Iterable[Dependency]) -> str:
    packages = sorted(packages, key=lambda package: package.name.casefold())
    parts = [
        "Team Sorter comes with the programs and libraries below. Their licences follow.",
        "\n".join(f"  {package.name} {package.version}" for package in packages),
    ]
    for package in packages:
        heading = f"{package.name} {package.version}  {package.licence}".strip()
        parts += [f"{_RULE}\n{heading}\n{_RULE}", *(package.texts or _standard(package, packages))]
    return "\n\n".join(parts) + "\n"


def _standard(package: Dependency, packages: list[Dependency]) -> tuple[str, ...]:
    """For a package that only names its licence. Apache's text is the same for every owner."""
    if package.licence == "Apache-2.0":
        for other in packages:
            if other.name == "openssl" and other.licence == package.licence:
                return other.texts
    raise MissingLicenceError(f"{package.name} {package.version} comes with no licence text.")


def _texts(paths: Iterable[Path]) -> tuple[str, ...]:
    readable = (own for own in paths if own.is_file() and own.suffix.lower() not in _NOT_TEXT)
    return tuple(dict.fromkeys(_read(path) for path in sorted(readable)))


def _read(path: Path) -> str:
    try:
        return path.read_text("utf-8-sig").strip()
    except UnicodeDecodeError:
        return path.read_text("cp1252").strip()
