"""Fetch a Windows Python and Windows wheels, on a computer that need not be able to run them."""

import subprocess
from pathlib import Path

PYTHON_VERSION = "3.13"


def windows_python(folder: Path) -> None:
    # Copies, not links, so that nothing done to the folder reaches micromamba's cache.
    _create_python(folder, "--platform=win-64", "--always-copy")


def host_python(folder: Path) -> Path:
    """The same version for this computer. Its bytecode is valid on Windows too."""
    _create_python(folder)
    return folder / "bin" / "python"


def project_wheel(project: Path, folder: Path, python: Path) -> Path:
    _run("uv", "build", "--quiet", "--wheel", f"--python={python}", f"--out-dir={folder}", project)
    return next(folder.glob("*.whl"))


def windows_wheels(requirement: str, folder: Path, python: Path) -> None:
    windows = ("--python-platform=x86_64-pc-windows-msvc", "--only-binary=:all:")
    into = (f"--target={folder}", "--link-mode=copy")
    _run("uv", "pip", "install", "--quiet", f"--python={python}", *windows, *into, requirement)


def _create_python(folder: Path, *options: str) -> None:
    what = ("--override-channels", "--channel=conda-forge", f"python={PYTHON_VERSION}")
    _run("micromamba", "create", "--quiet", "--yes", f"--prefix={folder}", *options, *what)


def _run(*command: str | Path) -> None:
    subprocess.run(command, check=True)
