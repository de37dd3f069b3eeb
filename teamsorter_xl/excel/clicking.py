"""What every click has in common: it runs alone, and ends in a plain message if it fails."""

from collections.abc import Callable, Sequence
from hashlib import sha256
from pathlib import Path
from tempfile import gettempdir
from typing import Literal

import xlwings as xw
from filelock import FileLock, Timeout

from teamsorter_xl.core.errors import TeamSorterError, own_fault
from teamsorter_xl.core.wording import quoted
from teamsorter_xl.excel.calls import ExcelError, calling_excel
from teamsorter_xl.excel.live_book import LiveBook, alert, set_status
from teamsorter_xl.excel.replacing import (
    PutBackError,
    UnfinishedError,
    put_back_after_an_unfinished_click,
)
from teamsorter_xl.season.storage.marks import BACKUP

MOST_LINES = 10
_LONGEST_LINE = 500


def run_click(action: Callable[[LiveBook], None], *, is_undo: bool) -> None:
    """Run the action on the calling workbook, once any unfinished click has been taken back."""
    try:
        with calling_excel():
            book = xw.Book.caller()
            lock = click_lock(book.name)
    except ExcelError as error:
        raise SystemExit("\n\n".join(_explained(error))) from None
    try:
        lock.acquire(blocking=False)
    except Timeout:  # on a Mac, Excel does not wait for Python
        set_status(book, "still working on your last click")
        return
    try:
        set_status(book, "reading the workbook")
        live = LiveBook(book)
        if put_back := put_back_after_an_unfinished_click(live):
            say(book, put_back, "info")
            live = LiveBook(book)
        if not (put_back and is_undo):  # that was the step to undo
            action(live)
    except TeamSorterError as error:
        say(book, [str(error)], "critical")
    except ExcelError as error:
        say(book, _explained(error), "critical")
    except Exception as error:
        say(book, [own_fault(error)], "critical")
    finally:
        lock.release()
        set_status(book, None)


def click_lock(workbook: str) -> FileLock:
    """Excel does not open two workbooks of one name."""
    key = sha256(ascii((Path.home(), workbook.casefold())).encode()).hexdigest()[:16]
    return FileLock(Path(gettempdir(), f"teamsorter-{key}.lock"))


def say(book: xw.Book, lines: Sequence[str], mode: Literal["info", "critical"]) -> None:
    """Show a message. If Excel will not, exit with it, and xlwings' macro shows it instead."""
    shown = [line if len(line) < _LONGEST_LINE else f"{line[:_LONGEST_LINE]}..." for line in lines]
    if len(shown) > MOST_LINES:
        shown[MOST_LINES:] = ["..."]
    try:
        alert(book, text := "\n\n".join(shown), mode)
    except ExcelError:
        raise SystemExit(text) from None


def _explained(error: ExcelError) -> list[str]:
    if isinstance(error, UnfinishedError):
        state = (
            "Excel stopped part-way, so some sheets are unfinished. Nothing is lost: your earlier "
            f"results are kept on the sheet {quoted(BACKUP)}, and the next click puts them back."
        )
    else:
        state = "Excel could not finish this click. Your earlier results and Undo are as they were."
    if isinstance(error, PutBackError):
        state += f" {error.whereabouts}"
    mend = "Close any box that is open in Excel, press Esc, and click again."
    if "FreezePanes" in str(error):  # earlier macros do not set the view
        mend = "Go to the sheet that is named below, choose View and then Normal, and click again."
    return [state, mend, f"Excel said: {str(error).rstrip('.')}."]
