"""Carry out `setup` and `doctor`, which prepare and check a computer for Excel's buttons."""

import sys
from argparse import Namespace

from teamsorter_xl.excel.connection import Connection
from teamsorter_xl.excel.doctor import examine

_NO_EXCEL = "Excel's buttons need Windows or macOS. Here, use: teamsorter sort FILE"


def setup(options: Namespace) -> int:
    """Point Excel's buttons at this Python, say so, and return the exit code."""
    connection = Connection.for_this_user()
    replaced = connection.connect(sys.executable)
    print(f"Excel will now use {sys.executable}\n(saved in {connection.config}).")
    if replaced:
        print(f"Other xlwings workbooks use it too. They used {replaced} until now.")
    print("Next: teamsorter template league.xlsm" if _has_excel(connection) else _NO_EXCEL)
    return 0


def doctor(options: Namespace) -> int:
    """Print each check of what the buttons need, and return 1 if any failed, or else 0."""
    connection, broken = Connection.for_this_user(), 0
    for check in examine(connection, options.workbook):
        print(check, flush=True)
        broken += not check.ok
    print(f"\n{broken} to mend." if broken else "\nEverything that can be checked is in order.")
    if not _has_excel(connection):
        print(_NO_EXCEL)
    return int(bool(broken))


def _has_excel(connection: Connection) -> bool:
    """Return whether the platform is one that Excel runs on: Windows or macOS."""
    return connection.platform in ("win32", "darwin")
