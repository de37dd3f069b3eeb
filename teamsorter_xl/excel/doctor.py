"""Check each link between a button and Team Sorter, and say how to mend a broken one."""

import os
import re
import subprocess
import sys
from collections.abc import Generator, Iterator
from dataclasses import dataclass
from pathlib import Path

from pyopenvba import ExcelFile

from teamsorter_xl import __version__
from teamsorter_xl.core.errors import TeamSorterError
from teamsorter_xl.excel.connection import XLWINGS_VERSION, Connection
from teamsorter_xl.files.damage import refusing_damage
from teamsorter_xl.files.opening import open_book
from teamsorter_xl.files.xlsx.book import XlsxBook
from teamsorter_xl.reading.cells.grid import text_of
from teamsorter_xl.reading.sheets import XLWINGS_SETTINGS
from teamsorter_xl.season.storage.marks import check_format

_REINSTALL = "Install Team Sorter again."
_SETUP = "Install Team Sorter again, or run: teamsorter setup"
_PROBE = (
    "import teamsorter_xl.excel.buttons, teamsorter_xl, xlwings;"
    "print(teamsorter_xl.__version__, xlwings.__version__, len(xlwings.engines))"
)


@dataclass(frozen=True)
class Diagnosis:
    """The outcome of one check. `mend` says what to do if it failed."""

    what: str
    ok: bool
    mend: str = ""

    def __str__(self) -> str:
        return f"ok    {self.what}" if self.ok else f"MEND  {self.what}\n      {self.mend}"


def examine(connection: Connection, workbook: Path | None) -> Iterator[Diagnosis]:
    """Yield a diagnosis for each check of Excel's Python, and of the workbook if one is given."""
    yield Diagnosis(f"Team Sorter {__version__} runs on Python {sys.version.split()[0]}", True)
    xlwings_version = yield from _check_interpreter(connection)
    if workbook:
        try:
            yield from _check_workbook(connection, workbook, xlwings_version or XLWINGS_VERSION)
        except TeamSorterError as error:
            yield Diagnosis(f"{workbook.name} can be read", False, str(error))


def _check_interpreter(connection: Connection) -> Generator[Diagnosis, None, str | None]:
    """Yield a diagnosis for each check that Excel's Python exists and can run Team Sorter.

    The generator returns that Python's version of xlwings, or None if it could not be run.
    """
    interpreter = connection.interpreter()
    yield Diagnosis(
        f"Excel is told which Python to use ({connection.config})", bool(interpreter), _SETUP
    )
    if not interpreter:
        return None
    path = Path(os.path.expandvars(interpreter))
    yield Diagnosis(f"That Python is there ({path})", path.is_file(), _SETUP)
    if not path.is_file():
        return None
    try:
        probe = subprocess.run(
            [path, "-I", "-c", _PROBE], capture_output=True, timeout=120, check=True
        )
        sorter_version, xlwings_version, engines = probe.stdout.decode().split()
    except (OSError, ValueError, subprocess.SubprocessError):
        yield Diagnosis("That Python has Team Sorter and xlwings", False, _SETUP)
        return None
    yield Diagnosis(
        f"That Python has this Team Sorter (it has {sorter_version})",
        sorter_version == __version__,
        _SETUP,
    )
    if sys.platform in ("win32", "darwin"):
        # xlwings says nothing when its link to Excel fails to load, as when a DLL is blocked.
        yield Diagnosis("xlwings can load its link to Excel", engines != "0", _REINSTALL)

    if connection.platform == "darwin":
        script = connection.mac_script(xlwings_version)
        yield Diagnosis(f"Excel has the script {script.name}", script.exists(), _SETUP)
        mend = "Install Team Sorter in a folder with no spaces in its path, then: teamsorter setup"
        yield Diagnosis("Python's path has no spaces", " " not in str(path), mend)
    elif connection.platform == "win32":
        library = f"xlwings64-{xlwings_version}.dll"
        found = any((folder / library).exists() for folder in path.parents[:2])
        yield Diagnosis(f"The worksheet functions have {library}", found, _REINSTALL)
    return xlwings_version


def _check_workbook(
    connection: Connection, path: Path, xlwings_version: str
) -> Iterator[Diagnosis]:
    """Yield a diagnosis for each check that a workbook's macros can reach Team Sorter."""
    book = open_book(path, path.stem)
    check_format(book)
    rebuild = f'Make a new one with the same players: teamsorter template new.xlsm --from "{path}"'
    modules: dict[str, str] = {}
    if isinstance(book, XlsxBook) and book.has_macros:
        with refusing_damage(), ExcelFile(path) as file:
            modules = file.vba_modules() if file.has_vba_project() else {}
    yield Diagnosis(f"{path.name} has Team Sorter's buttons", "TeamSorter" in modules, rebuild)
    if "TeamSorter" not in modules:
        return

    version_match = re.search(r'XLWINGS_VERSION As String = "(.+?)"', modules.get("xlwings", ""))
    version = version_match[1] if version_match else "none"
    what = f"Its xlwings version ({version}) is the one installed ({xlwings_version})"
    yield Diagnosis(what, version == xlwings_version, rebuild)

    unsafe = '=$`"|' if connection.platform == "darwin" else "="
    where = str(path.resolve()) if connection.platform == "darwin" else path.name
    is_name_safe = "=" not in path.name and not set(unsafe[1:]) & set(where)
    yield Diagnosis(
        "Its name has no characters that stop the buttons",
        is_name_safe,
        f"Take {' '.join(unsafe)} out of it.",
    )

    rows = book.grid(XLWINGS_SETTINGS).rows.values() if XLWINGS_SETTINGS in book.titles else ()
    overrides = any(text_of(row[0]).upper().startswith("INTERPRETER") for row in rows)
    mend = f"Unhide the sheet {XLWINGS_SETTINGS}, and delete its INTERPRETER rows."
    yield Diagnosis("It is not tied to one computer's Python", not overrides, mend)

    folder_config = path.with_name("xlwings.conf")
    agrees = connection.interpreter(folder_config) in (None, connection.interpreter())
    yield Diagnosis("No file beside it names another Python", agrees, f"Delete {folder_config}.")

    if connection.platform == "win32":
        mend = "Close it, right-click the file, choose Properties, and tick Unblock."
        yield Diagnosis(
            "Windows has not blocked its macros", not Path(f"{path}:Zone.Identifier").exists(), mend
        )
