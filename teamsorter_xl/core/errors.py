"""The errors that a user can mend. Each message is fit to show as it is."""

from pathlib import Path
from traceback import extract_tb


class TeamSorterError(Exception):
    """Base of every error that Team Sorter raises on purpose."""


class InputError(TeamSorterError, ValueError):
    """The request, roster or settings cannot be sorted as they stand."""


class FileError(TeamSorterError):
    """A file cannot be read or written."""


def reason_for(error: Exception) -> str:
    """What the system said, without its error number."""
    return str(getattr(error, "strerror", None) or error).rstrip(".")


def own_fault(error: Exception) -> str:
    """For an error that nobody raised on purpose: enough to find it by, and no traceback."""
    return (
        "Team Sorter has run into a fault of its own. Nothing is wrong with your file. "
        f"Please report this: {error!r} in {place_of(error)}."
    )


def place_of(error: Exception) -> str:
    """The last line of our own code that it passed through."""
    frames = extract_tb(error.__traceback__)
    last = ([frame for frame in frames if "teamsorter_xl" in frame.filename] or frames)[-1]
    return f"{Path(last.filename).name}, line {last.lineno}"
