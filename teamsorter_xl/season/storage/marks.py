"""The hidden sheets and names by which a workbook is known for ours, and for which format."""

from teamsorter_xl.core.errors import InputError
from teamsorter_xl.reading.cells.grid import Book

MARK_PREFIX = "_TeamSorter_"
FORMAT_MARK, FORMAT_VERSION = "Format", 3
MACROS_MARK, MACROS_VERSION = "Macros", 3
WRITTEN_MARK = "Written"
"""Has checksums of the sheets in a file, so that one which nobody has saved need not be read."""
MEMORY = "Team Sorter Memory"
"""Hidden. It is a sheet, and not hidden names, because every spreadsheet program keeps sheets."""
BACKUP = "Team Sorter Backup"
"""Hidden and empty, except while a click in Excel replaces sheets, or if one did not finish."""
CHOICES = "Team Sorter Lists"
"""Hidden. It has the words of the drop-downs that a click in Excel has made."""


def check_format(book: Book) -> None:
    """Refuse a workbook from a later version, or one that a click has left half written."""
    version = book.marks.get(FORMAT_MARK, "")
    if version.isdecimal() and int(version) > FORMAT_VERSION:
        raise InputError("This workbook is from a newer Team Sorter. Update Team Sorter to use it.")
    if BACKUP in book.titles and book.grid(BACKUP).rows:
        raise InputError(
            "A click in Excel did not finish, so some sheets of this workbook are unfinished. "
            "Open it in Excel, click Check Roster to put them back, and save it."
        )
