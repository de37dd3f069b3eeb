"""The commands that set a computer up for the Excel buttons, and check it."""

import sys
from argparse import Namespace

from teamsorter_xl.excel.connection import Connection
from teamsorter_xl.excel.doctor import examine

_NO_EXCEL = "Excel's buttons need Windows or macOS. Here, use: teamsorter sort FILE"


def setup(options: Namespace) -> int:
    connection = Connection.here()
    replaced = connection.connect(sys.executable)
    print(f"Excel will now use {sys.executable}\n(saved in {connection.config}).")
    if replaced:
        print(f"Other xlwings workbooks use it too. They used {replaced} until now.")
    print("Next: teamsorter template league.xlsm" if _has_excel(connection) else _NO_EXCEL)
    return 0


def doctor(options: Namespace) -> int:
    connection, broken = Connection.here(), 0
    for check in examine(connection, options.workbook):
        print(check, flush=True)
        broken += not check.ok
    print(f"\n{broken} to mend." if broken else "\nEverything that can be checked is in order.")
    if not _has_excel(connection):
        print(_NO_EXCEL)
    return int(bool(broken))


def _has_excel(connection: Connection) -> bool:
    return connection.platform in ("win32", "darwin")
