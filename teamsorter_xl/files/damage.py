"""Report a file that a library cannot read as damaged.

Wrap only the library's call, so that a bug in Team Sorter is never blamed on the file.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from teamsorter_xl.core.errors import FileError, TeamSorterError

DAMAGED = "This file is damaged. Open it in Excel, and save it again as a new file."
PASSWORD = "This file has a password. In Excel, save a copy without one."


@contextmanager
def refusing_damage() -> Iterator[None]:
    """Turn any error that a file reader raises into a `FileError` that says it is damaged.

    Readers fail on a broken file with errors of every type.
    """
    try:
        yield
    except (TeamSorterError, MemoryError):
        raise
    except Exception as error:
        raise FileError(DAMAGED) from error
