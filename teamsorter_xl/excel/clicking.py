"""Run one click of a button at a time, and end with a plain message if it fails."""

from collections.abc import Callable, Sequence
from hashlib import sha256
from pathlib import Path
from tempfile import gettempdir
from typing import Literal

import xlwings as xw
from filelock import FileLock, Timeout

from teamsorter_xl.core.errors import TeamSorterError, internal_error_message
from teamsorter_xl.core.wording import quote
from teamsorter_xl.excel.calls import ExcelError, calling_excel
from teamsorter_xl.excel.live_book import LiveBook, alert, set_status
from teamsorter_xl.excel.replacing import (
    PutBackError,
    UnfinishedError,
    recover_unfinished_click,
)
from teamsorter_xl.season.storage.marks import BACKUP

MOST_LINES = 10
_LONGEST_LINE = 500


def run_click(action: Callable[[LiveBook], None], *, is_undo: bool) -> None:
    """Run an action on the calling workbook, and show any error in a message box.

    The sheets of an unfinished earlier click are restored first. If `is_undo` is set, that
    restoring counts as the undo. Nothing is run while another click is still working.
    """
    try:
        with calling_excel():
            book = xw.Book.caller()
            lock = click_lock(book.name)
    except ExcelError as error:
        raise SystemExit("\n\n".join(_explain_error(error))) from None
    try:
        lock.acquire(blocking=False)
    except Timeout:  # on a Mac, Excel does not wait for Python
        set_status(book, "still working on your last click")
        return
    try:
        set_status(book, "reading the workbook")
        live = LiveBook(book)
        if put_back := recover_unfinished_click(live):
            say(book, put_back, "info")
            live = LiveBook(book)
        if not (put_back and is_undo):  # the unfinished click was the step to undo
            action(live)
    except TeamSorterError as error:
        say(book, [str(error)], "critical")
    except ExcelError as error:
        say(book, _explain_error(error), "critical")
    except Exception as error:
        say(book, [internal_error_message(error)], "critical")
    finally:
        lock.release()
        set_status(book, None)


def click_lock(workbook: str) -> FileLock:
    """Return the file lock that lets only one click at a time work on a workbook.

    The workbook's name is enough to identify it, since Excel cannot open two of the same name.
    """
    key = sha256(ascii((Path.home(), workbook.casefold())).encode()).hexdigest()[:16]
    return FileLock(Path(gettempdir(), f"teamsorter-{key}.lock"))


def say(book: xw.Book, lines: Sequence[str], mode: Literal["info", "critical"]) -> None:
    """Show lines of text in a message box, cut short if they are too many or too long.

    If Excel refuses, exit with the text, so that xlwings' macro shows it instead.
    """
    shown = [line if len(line) < _LONGEST_LINE else f"{line[:_LONGEST_LINE]}..." for line in lines]
    if len(shown) > MOST_LINES:
        shown[MOST_LINES:] = ["..."]
    try:
        alert(book, text := "\n\n".join(shown), mode)
    except ExcelError:
        raise SystemExit(text) from None


def _explain_error(error: ExcelError) -> list[str]:
    """Return the lines that explain an Excel failure: what state it left, what to do, and why."""
    if isinstance(error, UnfinishedError):
        state = (
            "Excel stopped part-way, so some sheets are unfinished. Nothing is lost: your earlier "
            f"results are kept on the sheet {quote(BACKUP)}, and the next click puts them back."
        )
    else:
        state = "Excel could not finish this click. Your earlier results and Undo are as they were."
    if isinstance(error, PutBackError):
        state += f" {error.whereabouts}"
    advice = "Close any box that is open in Excel, press Esc, and click again."
    if "FreezePanes" in str(error):  # earlier macros do not set the view
        advice = (
            "Go to the sheet that is named below, choose View and then Normal, and click again."
        )
    return [state, advice, f"Excel said: {str(error).rstrip('.')}."]
