"""Turn a conda environment into a small Python that works on its own in any folder."""

import shutil
import subprocess
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

SITE_PACKAGES = "Lib/site-packages"

# The standard library's modules link to these DLLs, and Windows looks for them beside the modules.
_LINKED_LIBRARIES = (
    "ffi-*",
    "libbz2",
    "libcrypto-*",
    "libexpat",
    "liblzma",
    "libmpdec-*",
    "libssl-*",
)

_UNUSED_FILES = {
    "": "Library Scripts Tools bin conda-meta etc include libs share *.pdb pythonw.exe "
    # Windows 10 has its own C runtime, and nothing here links to the other three.
    "api-ms-win-*.dll ucrtbase.dll vcamp140.dll vccorlib140.dll vcomp140.dll",
    "DLLs": "*test*.pyd _sqlite3.pyd _tkinter.pyd xxlimited*.pyd *.ico "
    # `platform` does without it, and with it Python crashes under Wine.
    "_wmi.pyd",
    "Lib": "**/__pycache__ ensurepip idlelib pydoc_data sqlite3 test tkinter turtle* venv",
    SITE_PACKAGES: "bin share pip pip-* .lock **/tests **/*.pyi **/*.lib **/*.[ch] **/*.px[di] "
    # It holds a path on the computer that made the build.
    "*.dist-info/direct_url.json "
    "PyWin32.chm adodbapi isapi pythonwin win32/Demos win32/test win32com/demos win32com/test "
    "win32com/HTML win32comext/*/demos win32comext/*/test numpy/_core/include PIL/_avif.* "
    # xlwings PRO is not open source, so it may not be passed on.
    "xlwings/pro xlwings/xlwingslib.*",
}

# With this file beside it, Python ignores PYTHONPATH, PYTHONHOME and the registry. It does not
# import `site`, which would add the user's own packages, so pywin32's folders are listed here.
_SEARCH_PATH = r"""DLLs
Lib
Lib\site-packages
Lib\site-packages\win32
Lib\site-packages\win32\lib
"""


def make_standalone(python: Path) -> None:
    """Make a conda Python stand alone: move its DLLs, prune its files and set its search path."""
    for name in _LINKED_LIBRARIES:
        _move(python, f"Library/bin/{name}.dll", python / "DLLs")
    # xlwings' VBA looks beside python.exe, with the DLL for 32-bit or 64-bit Excel.
    _move(python, f"{SITE_PACKAGES}/xlwings*.dll", python)
    _move(python, f"{SITE_PACKAGES}/pywin32_system32/*.dll", python)
    for folder, patterns in _UNUSED_FILES.items():
        for pattern in patterns.split():
            for path in sorted((python / folder).glob(pattern), reverse=True):
                _delete(path)
    (python / "python._pth").write_text(_SEARCH_PATH, "ascii")


def write_command(path: Path, launcher: Path) -> None:
    """Write the `teamsorter` command's .exe file, in the way that pip makes one.

    The file is distlib's launcher, followed by the Python to start and a zipped script.
    """
    script = BytesIO()
    with ZipFile(script, "w") as archive:
        archive.writestr("__main__.py", "import teamsorter_xl.__main__\n")
    python = b"#!<launcher_dir>\\..\\python\\python.exe\r\n"
    path.parent.mkdir()
    path.write_bytes(launcher.read_bytes() + python + script.getvalue())


def precompile(python: Path, host_python: Path) -> None:
    """Compile all the modules of the bundled Python to bytecode, using the host's Python.

    xlwings starts Python with -B, so without this every click would compile everything again.
    """
    options = ["-q", "-j0", "--invalidation-mode=unchecked-hash", f"-s{python}"]
    compileall = [str(host_python), "-I", "-Wignore", "-m", "compileall"]
    subprocess.run([*compileall, *options, python / "Lib"], check=True)


def _move(python: Path, pattern: str, folder: Path) -> None:
    """Move the files under `python` that match a pattern into a folder, or fail if none match."""
    paths = list(python.glob(pattern))
    if not paths:
        raise FileNotFoundError(f"The installer needs {pattern}, and no package brought it.")
    for path in paths:
        path.rename(folder / path.name)


def _delete(path: Path) -> None:
    """Delete a file, a link, or a folder with all its contents."""
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink()
