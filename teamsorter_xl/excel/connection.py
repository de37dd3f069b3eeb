"""Connect Excel to this Python, through the user's xlwings settings and on a Mac a script."""

import locale
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from importlib.metadata import distribution
from pathlib import Path, PurePosixPath, PureWindowsPath

from teamsorter_xl.core.errors import FileError, reason_for
from teamsorter_xl.files.saving import write_atomically

# Found without importing xlwings, which fails on the very settings that `setup` has to mend.
_XLWINGS = distribution("xlwings")
XLWINGS_FOLDER, XLWINGS_VERSION = Path(str(_XLWINGS.locate_file("xlwings"))), _XLWINGS.version

_HOME = "%USERPROFILE%"


@dataclass(frozen=True)
class Connection:
    """One user's xlwings settings, which tell Excel which Python to run."""

    platform: str
    home: Path

    @classmethod
    def for_this_user(cls) -> "Connection":
        """Return the connection for this operating system and the current user's home folder."""
        return cls(sys.platform, Path.home())

    @property
    def key(self) -> str:
        """Return the name of the xlwings setting that holds Python's path on this platform."""
        return {"win32": "INTERPRETER_WIN", "darwin": "INTERPRETER_MAC"}.get(
            self.platform, "INTERPRETER"
        )

    @property
    def config(self) -> Path:
        """Return the path of the user's xlwings settings file."""
        mac = "Library/Containers/com.microsoft.Excel/Data"
        return self.home / (mac if self.platform == "darwin" else ".xlwings") / "xlwings.conf"

    def mac_script(self, version: str = XLWINGS_VERSION) -> Path:
        """Return the path where Excel on a Mac looks for a version of xlwings' AppleScript."""
        folder = self.home / "Library/Application Scripts/com.microsoft.Excel"
        return folder / f"xlwings-{version}.applescript"

    def interpreter(self, config: Path | None = None) -> str | None:
        """Return the path of the Python that a settings file names, or None if it names none.

        By default the user's own xlwings settings are read.
        """
        lines = _read_lines(config or self.config)
        value = next(
            (line.partition(b",")[2] for line in lines if self._sets_interpreter(line)), None
        )
        if value is None:
            return None
        path = value.decode(self._encoding, "replace").strip().strip('"')
        if path.upper().startswith(f"{_HOME}\\"):
            return str(self.home.joinpath(*path.split("\\")[1:]))
        return path

    def connect(self, interpreter: str) -> str | None:
        """Tell Excel to use this Python, and return the path of any other Python that it replaces.

        The replaced setting is saved for `disconnect`, and all other settings keep their exact
        bytes. On a Mac, xlwings' AppleScript is installed too.
        """
        with _as_file_error(interpreter):
            entry, before = self._setting_line(interpreter), self.interpreter()
            replaced = None if self._uses(interpreter) else before or None
            self.config.parent.mkdir(parents=True, exist_ok=True)
            if replaced:
                lines = _read_lines(self.config)
                self._write(self._saved_setting_file, list(filter(self._sets_interpreter, lines)))
            elif not before:
                self._saved_setting_file.unlink(missing_ok=True)
            self._write(self.config, [*self._other_settings(), entry])
            if self.platform == "darwin":
                script = self.mac_script()
                script.parent.mkdir(parents=True, exist_ok=True)
                write_atomically(script, (XLWINGS_FOLDER / script.name).read_bytes())
        return replaced

    def disconnect(self, interpreter: str) -> None:
        """Remove this Python from Excel's settings, and put back the one that `connect` replaced.

        The settings are left alone if Excel has been given another Python since.
        """
        with _as_file_error(interpreter):
            if self._uses(interpreter):
                self._write(
                    self.config, [*self._other_settings(), *_read_lines(self._saved_setting_file)]
                )
            self._saved_setting_file.unlink(missing_ok=True)

    @property
    def _saved_setting_file(self) -> Path:
        """Return the path of the file that keeps the setting which `connect` replaced."""
        return self.config.with_name("before-teamsorter.conf")

    def _uses(self, interpreter: str) -> bool:
        """Return whether the user's xlwings settings already name this Python."""
        path = PureWindowsPath if self.platform == "win32" else PurePosixPath
        return path(os.path.expandvars(self.interpreter() or "")) == path(interpreter)

    def _other_settings(self) -> list[bytes]:
        """Return the lines of the user's xlwings settings, except those that name a Python."""
        return [line for line in _read_lines(self.config) if not self._sets_interpreter(line)]

    def _write(self, path: Path, lines: list[bytes]) -> None:
        """Write lines to a file with this platform's line endings, or delete it if given none."""
        if lines:
            end = b"\r\n" if self.platform == "win32" else b"\n"
            write_atomically(path, end.join([*lines, b""]))
        else:
            path.unlink()

    def _setting_line(self, interpreter: str) -> bytes:
        """Return the encoded line of xlwings settings that names this Python.

        VBA and xlwings' Python side both read the line, and from Python 3.15 they use different
        encodings. Accents usually come from the user's home folder, so on Windows that is written
        as %USERPROFILE%. Raise `UnicodeError` if either reader could not read the line.
        """
        if self.platform == "win32" and Path(interpreter).is_relative_to(self.home):
            interpreter = "\\".join([_HOME, *Path(interpreter).relative_to(self.home).parts])
        entry = f'"{self.key}","{interpreter}"'.encode(self._encoding)
        entry.decode(locale.getpreferredencoding(False))
        return entry

    @property
    def _encoding(self) -> str:
        """Return the encoding in which VBA reads a text file on this computer."""
        return "mbcs" if sys.platform == "win32" else "utf-8"

    def _sets_interpreter(self, line: bytes) -> bool:
        """Return whether a line of xlwings settings names the Python for this platform."""
        return line.partition(b",")[0].strip().strip(b'"').upper() == self.key.encode()


@contextmanager
def _as_file_error(interpreter: str) -> Iterator[None]:
    """Turn a failure to encode or write the settings into a `FileError` with a plain message."""
    try:
        yield
    except UnicodeError:
        raise FileError(
            f"Excel cannot read the letters in {interpreter}. "
            "Install Team Sorter in a folder with a plainer name."
        ) from None
    except OSError as error:
        raise FileError(f"Cannot write {error.filename}: {reason_for(error)}.") from None


def _read_lines(path: Path) -> list[bytes]:
    """Return a settings file's lines that are not blank, or an empty list if it does not exist."""
    try:
        lines = path.read_bytes().splitlines() if path.exists() else []
    except OSError as error:
        raise FileError(f"Cannot read {path}: {reason_for(error)}.") from None
    return [line for line in lines if line.strip()]  # VBA reads past the end after a blank line
