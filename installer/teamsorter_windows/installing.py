"""The settings that the installer makes and takes back. It shows whatever is printed here."""

import sys
from collections.abc import Callable
from pathlib import Path

from teamsorter_xl.core.errors import TeamSorterError, reason_for
from teamsorter_xl.excel.connection import Connection

Change = Callable[[str], str]

COMMAND_FOLDER = str(Path(sys.executable).parents[1] / "bin")


def install(change_user_path: Callable[[Change], None]) -> int:
    done = (
        _attempt(_connect_excel, "Excel could not be connected, so the buttons will not work."),
        _attempt(
            lambda: change_user_path(_with_command),
            "The teamsorter command could not be added to your Path.",
        ),
    )
    return 0 if all(done) else 1


def uninstall(change_user_path: Callable[[Change], None]) -> int:
    done = (
        _attempt(
            lambda: Connection.here().disconnect(sys.executable),
            "Team Sorter's line could not be taken out of xlwings' settings.",
        ),
        _attempt(
            lambda: change_user_path(_without_command),
            "The teamsorter command could not be taken off your Path.",
        ),
    )
    return 0 if all(done) else 1


def _connect_excel() -> None:
    if replaced := Connection.here().connect(sys.executable):
        _tell(
            f"Excel's xlwings workbooks used {replaced} until now. They will all use Team "
            "Sorter's Python instead. Uninstalling Team Sorter puts the old setting back."
        )


def _with_command(user_path: str) -> str:
    if _without_command(user_path) != user_path:
        return user_path
    return f"{user_path};{COMMAND_FOLDER}" if user_path else COMMAND_FOLDER


def _without_command(user_path: str) -> str:
    ours = COMMAND_FOLDER.lower()
    return ";".join(own for own in user_path.split(";") if own.rstrip("\\").lower() != ours)


def _attempt(step: Callable[[], None], failure: str) -> bool:
    try:
        step()
    except (TeamSorterError, OSError) as error:
        _tell(f"{failure} {reason_for(error)}.")
        return False
    return True


def _tell(message: str) -> None:
    """The installer reads Windows' own code page, which lacks some letters."""
    print(message.encode(sys.stdout.encoding, "replace").decode(sys.stdout.encoding))
