"""Make and undo the installer's settings. The installer shows whatever is printed here."""

import sys
from collections.abc import Callable
from pathlib import Path

from teamsorter_xl.core.errors import TeamSorterError, reason_for
from teamsorter_xl.excel.connection import Connection

PathChange = Callable[[str], str]
"""A function that takes the value of the user's Path variable, and returns its new value."""

COMMAND_FOLDER = str(Path(sys.executable).parents[1] / "bin")


def install(change_user_path: Callable[[PathChange], None]) -> int:
    """Connect Excel and add the command to the user's Path. Return 0, or 1 if either fails."""
    done = (
        _attempt(_connect_excel, "Excel could not be connected, so the buttons will not work."),
        _attempt(
            lambda: change_user_path(_with_command),
            "The teamsorter command could not be added to your Path.",
        ),
    )
    return 0 if all(done) else 1


def uninstall(change_user_path: Callable[[PathChange], None]) -> int:
    """Disconnect Excel and take the command off the user's Path. Return 0, or 1 if either fails."""
    done = (
        _attempt(
            lambda: Connection.for_this_user().disconnect(sys.executable),
            "Team Sorter's line could not be taken out of xlwings' settings.",
        ),
        _attempt(
            lambda: change_user_path(_without_command),
            "The teamsorter command could not be taken off your Path.",
        ),
    )
    return 0 if all(done) else 1


def _connect_excel() -> None:
    """Tell Excel to use this Python, and print a notice if that replaces another Python."""
    if replaced := Connection.for_this_user().connect(sys.executable):
        _print_for_installer(
            f"Excel's xlwings workbooks used {replaced} until now. They will all use Team "
            "Sorter's Python instead. Uninstalling Team Sorter puts the old setting back."
        )


def _with_command(user_path: str) -> str:
    """Return the user's Path with the command's folder added at the end, unless it is there."""
    if _without_command(user_path) != user_path:
        return user_path
    return f"{user_path};{COMMAND_FOLDER}" if user_path else COMMAND_FOLDER


def _without_command(user_path: str) -> str:
    """Return the user's Path with the command's folder removed."""
    command_folder = COMMAND_FOLDER.lower()
    return ";".join(
        entry for entry in user_path.split(";") if entry.rstrip("\\").lower() != command_folder
    )


def _attempt(step: Callable[[], None], failure: str) -> bool:
    """Run a step and return whether it succeeded. If it fails, print `failure` and the reason."""
    try:
        step()
    except (TeamSorterError, OSError) as error:
        _print_for_installer(f"{failure} {reason_for(error)}.")
        return False
    return True


def _print_for_installer(message: str) -> None:
    """Print a message, replacing any letters that the output's encoding lacks.

    The installer reads Windows' own code page, which does not have every letter.
    """
    print(message.encode(sys.stdout.encoding, "replace").decode(sys.stdout.encoding))
