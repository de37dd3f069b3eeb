"""Turn the app's Python into bytecode, and work out the data that it ships ready-made.

This runs inside Pyodide, where /work is the build's folder and /downloads has the whole wheels.
"""

import ast
import json
import marshal
import sys
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from zipfile import ZIP_STORED, ZipFile, ZipInfo

_WORK = Path("/work")
_SITE = _WORK / "site-packages"
_STANDARD_LIBRARY = "/lib/python314.zip"
_UNUSED_STANDARD_MODULES = (
    *("_pydatetime", "_pydecimal", "_pyio", "_pyrepl/", "bdb", "dbm/", "doctest", "ftplib"),
    *("http/cookie", "http/server", "imaplib", "logging/config", "logging/handlers", "mailbox"),
    *("multiprocessing/", "optparse", "pdb", "pickletools", "poplib", "pstats", "pydoc"),
    *("smtplib", "sqlite3/", "trace.", "wsgiref/", "xmlrpc/"),
)


def main() -> None:
    """Write the catalogue and the standard library, and compile site-packages where it lies."""
    for path in sorted(_SITE.rglob("*.py")):
        _compile_in_place(path)
    _compile_the_standard_library()

    sys.dont_write_bytecode = True
    sys.path += [str(_SITE), "/downloads"]
    _replace_babel()
    from teamsorter_xl.web.page.catalogue import catalogue

    (_WORK / "catalogue.json").write_text(json.dumps(catalogue()))


def _bytecode(source: bytes, name: str) -> bytes:
    """Return the contents of a .pyc file that needs no source beside it."""
    tree = ast.parse(source)
    _drop_annotations(tree)
    code = compile(tree, name, "exec", dont_inherit=True)
    return MAGIC_NUMBER + bytes(12) + marshal.dumps(code)


def _drop_annotations(scope: ast.Module | ast.ClassDef) -> None:
    """Remove the annotations of the functions and methods that have no decorator to read them."""
    for node in scope.body:
        if isinstance(node, ast.ClassDef):
            _drop_annotations(node)
        elif isinstance(node, ast.FunctionDef) and not node.decorator_list:
            node.returns = None
            for parameter in (*node.args.posonlyargs, *node.args.args, *node.args.kwonlyargs):
                parameter.annotation = None


def _compile_in_place(path: Path) -> None:
    """Replace a source file of site-packages with its bytecode."""
    name = str(path.relative_to(_SITE))
    path.with_suffix(".pyc").write_bytes(_bytecode(path.read_bytes(), name))
    path.unlink()


def _compile_the_standard_library() -> None:
    """Write the standard library as bytecode, in a zip that its pack will compress."""
    with ZipFile(_STANDARD_LIBRARY) as old, ZipFile(_WORK / "python_stdlib.zip", "w") as new:
        for name in old.namelist():
            if name.startswith(_UNUSED_STANDARD_MODULES):
                continue
            data = old.read(name)
            if name.endswith(".py"):
                name, data = f"{name}c", _bytecode(data, name)
            new.writestr(ZipInfo(name), data, ZIP_STORED)


def _replace_babel() -> None:
    """Replace the one module that uses Babel with one that holds all that it can return."""
    from teamsorter_xl.reading.cells.calendar_names import calendar_names

    path = _SITE / "teamsorter_xl/reading/cells/calendar_names.py"
    data = json.dumps(calendar_names())
    path.write_text(f"import json\ndef calendar_names(needed=()): return json.loads({data!r})\n")
    _compile_in_place(path)


if __name__ == "__main__":
    main()
