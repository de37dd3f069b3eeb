"""Define the errors that a user can put right. Their messages can be shown as they are."""

from pathlib import Path
from traceback import extract_tb


class TeamSorterError(Exception):
    """This is the base class of every error that Team Sorter raises on purpose.

    `str(error)` is a message that can be shown to an organiser.
    """


class InputError(TeamSorterError, ValueError):
    """A request, roster or setting cannot be used as it stands.

    This error is also a `ValueError`.
    """


class FileError(TeamSorterError):
    """A file cannot be read or written."""


def reason_for(error: Exception) -> str:
    """Return the operating system's message for an error, without its number or full stop."""
    return str(getattr(error, "strerror", None) or error).rstrip(".")


def internal_error_message(error: Exception) -> str:
    """Return the message that asks a user to report an unexpected error.

    It gives the error and its place in the code, but no traceback.
    """
    return (
        "Team Sorter has run into a fault of its own. Nothing is wrong with your file. "
        f"Please report this: {error!r} in {error_location(error)}."
    )


def error_location(error: Exception) -> str:
    """Return the file and line where an error last passed through Team Sorter's code."""
    frames = extract_tb(error.__traceback__)
    last = ([frame for frame in frames if "teamsorter_xl" in frame.filename] or frames)[-1]
    return f"{Path(last.filename).name}, line {last.lineno}"
