"""Fetch a Windows Python and Windows wheels, on a computer that need not be able to run them."""

import subprocess
from pathlib import Path

PYTHON_VERSION = "3.13"


def fetch_windows_python(folder: Path) -> None:
    """Install conda-forge's 64-bit Windows Python into a folder."""
    # Copies, not links, so that nothing done to the folder reaches micromamba's cache.
    _create_python(folder, "--platform=win-64", "--always-copy")


def fetch_host_python(folder: Path) -> Path:
    """Install the same version of Python for this computer, and return its executable.

    The bytecode that it compiles is valid on Windows too.
    """
    _create_python(folder)
    return folder / "bin" / "python"


def build_project_wheel(project: Path, folder: Path, python: Path) -> Path:
    """Build the project's wheel into a folder, and return the wheel's path."""
    _run("uv", "build", "--quiet", "--wheel", f"--python={python}", f"--out-dir={folder}", project)
    return next(folder.glob("*.whl"))


def install_windows_wheels(requirement: str, folder: Path, python: Path) -> None:
    """Install a requirement and its dependencies into a folder, from wheels for 64-bit Windows."""
    windows = ("--python-platform=x86_64-pc-windows-msvc", "--only-binary=:all:")
    target = (f"--target={folder}", "--link-mode=copy")
    _run("uv", "pip", "install", "--quiet", f"--python={python}", *windows, *target, requirement)


def _create_python(folder: Path, *options: str) -> None:
    """Create a conda-forge environment with just Python in a folder, using micromamba."""
    packages = ("--override-channels", "--channel=conda-forge", f"python={PYTHON_VERSION}")
    _run("micromamba", "create", "--quiet", "--yes", f"--prefix={folder}", *options, *packages)


def _run(*command: str | Path) -> None:
    """Run a command, and raise `CalledProcessError` if it fails."""
    subprocess.run(command, check=True)
