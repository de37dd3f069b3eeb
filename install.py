"""Install Team Sorter in a folder of its own, connect Excel to it, and make a first workbook.

One line starts it in Command Prompt, PowerShell and Terminal alike: py install.py
"""

import subprocess
import sys
import venv
from pathlib import Path

HERE = Path(__file__).resolve().parent
HOME = Path.home() / "teamsorter"
PROGRAMS = HOME / ("Scripts" if sys.platform == "win32" else "bin")
WORKBOOK = Path("league.xlsm")


def run(*arguments: object) -> None:
    if subprocess.run([str(PROGRAMS / "python"), "-I", "-m", *map(str, arguments)]).returncode:
        sys.exit("Team Sorter is not set up yet. The lines above say why.")


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Team Sorter needs Python 3.11 or later. Get it from python.org.")
    print(f"Installing Team Sorter in {HOME}. This takes a minute or two.", flush=True)
    venv.create(HOME, with_pip=True, symlinks=sys.platform != "win32")
    run("pip", "install", "--quiet", "--disable-pip-version-check", HERE)
    run("teamsorter_xl", "setup")
    if not WORKBOOK.exists():
        run("teamsorter_xl", "template", WORKBOOK)
