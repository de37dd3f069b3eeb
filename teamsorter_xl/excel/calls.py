"""Turn the errors that calls to Excel raise, which differ between systems, into one kind."""

from collections.abc import Iterator
from contextlib import contextmanager


class ExcelError(Exception):
    """Excel refused a call or did not answer. The error's text is Excel's own reason.

    This is not a `TeamSorterError`, so that no job mistakes it for a fault in the input and carries
    on reading.
    """


@contextmanager
def calling_excel() -> Iterator[None]:
    """Turn any exception that is raised inside the block into an `ExcelError`."""
    try:
        yield
    except Exception as error:
        raise ExcelError(_reason(error)) from error


def _reason(error: Exception) -> str:
    """Return the readable description in an error from pywin32 or appscript, without its codes."""
    match getattr(error, "excepinfo", None):
        case (_, _, str(description), *_):
            return description
    return str(getattr(error, "errormessage", None) or getattr(error, "strerror", None) or error)
