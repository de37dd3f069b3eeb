"""The calls that only Windows can answer."""

import ctypes
import os
import sys
import winreg
from collections.abc import Callable
from pathlib import Path

assert sys.platform == "win32"  # for mypy, which otherwise checks this as code for Linux

_CSIDL_PERSONAL, _MAX_PATH = 5, 260


def documents_folder() -> Path:
    """Where Documents really is, which OneDrive or an employer may have changed."""
    path = ctypes.create_unicode_buffer(_MAX_PATH)
    failed = ctypes.windll.shell32.SHGetFolderPathW(None, _CSIDL_PERSONAL, None, 0, path)
    return Path.home() if failed else Path(path.value)


def open_file(path: Path) -> None:
    os.startfile(path)


def change_user_path(change: Callable[[str], str]) -> None:
    """The installer cannot do this itself: NSIS loses a value of over 1,024 characters."""
    with winreg.CreateKey(winreg.HKEY_CURRENT_USER, "Environment") as key:
        try:
            before, kind = winreg.QueryValueEx(key, "Path")
        except FileNotFoundError:
            before, kind = "", winreg.REG_EXPAND_SZ
        if after := change(before):
            winreg.SetValueEx(key, "Path", 0, kind, after)
        elif before:
            winreg.DeleteValue(key, "Path")
