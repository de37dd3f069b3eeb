"""Make the calls that work only on Windows."""

import ctypes
import os
import sys
import winreg
from collections.abc import Callable
from pathlib import Path

assert sys.platform == "win32"  # for mypy, which otherwise checks this as code for Linux

_CSIDL_PERSONAL, _MAX_PATH = 5, 260


def documents_folder() -> Path:
    """Return the user's Documents folder, or their home folder if Windows cannot find it.

    Windows is asked because OneDrive or an employer may have moved the folder.
    """
    path = ctypes.create_unicode_buffer(_MAX_PATH)
    failed = ctypes.windll.shell32.SHGetFolderPathW(None, _CSIDL_PERSONAL, None, 0, path)
    return Path.home() if failed else Path(path.value)


def open_file(path: Path) -> None:
    """Open a file in the program that Windows associates with it."""
    os.startfile(path)


def change_user_path(change: Callable[[str], str]) -> None:
    """Apply a change to the user's Path variable in the registry, deleting it if it ends up empty.

    The installer cannot do this itself, because NSIS loses a value of over 1,024 characters.
    """
    with winreg.CreateKey(winreg.HKEY_CURRENT_USER, "Environment") as key:
        try:
            before, kind = winreg.QueryValueEx(key, "Path")
        except FileNotFoundError:
            before, kind = "", winreg.REG_EXPAND_SZ
        if after := change(before):
            winreg.SetValueEx(key, "Path", 0, kind, after)
        elif before:
            winreg.DeleteValue(key, "Path")
