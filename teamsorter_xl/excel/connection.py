"""What connects Excel to this Python: the user's xlwings settings, and on a Mac a script."""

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
    platform: str
    home: Path

    @classmethod
    def here(cls) -> "Connection":
        return cls(sys.platform, Path.home())

    @property
    def key(self) -> str:
        return {"win32": "INTERPRETER_WIN", "darwin": "INTERPRETER_MAC"}.get(
            self.platform, "INTERPRETER"
        )

    @property
    def config(self) -> Path:
        mac = "Library/Containers/com.microsoft.Excel/Data"
        return self.home / (mac if self.platform == "darwin" else ".xlwings") / "xlwings.conf"

    def mac_script(self, version: str = XLWINGS_VERSION) -> Path:
        folder = self.home / "Library/Application Scripts/com.microsoft.Excel"
        return folder / f"xlwings-{version}.applescript"

    def interpreter(self, config: Path | None = None) -> str | None:
        lines = _lines(config or self.config)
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
        """Other settings keep their bytes. Returns the other Python that was in use, if any."""
        with _in_plain_words(interpreter):
            entry, before = self._entry(interpreter), self.interpreter()
            replaced = None if self._uses(interpreter) else before or None
            self.config.parent.mkdir(parents=True, exist_ok=True)
            if replaced:
                lines = _lines(self.config)
                self._write(self._set_aside, list(filter(self._sets_interpreter, lines)))
            elif not before:
                self._set_aside.unlink(missing_ok=True)
            self._write(self.config, [*self._other_settings(), entry])
            if self.platform == "darwin":
                script = self.mac_script()
                script.parent.mkdir(parents=True, exist_ok=True)
                write_atomically(script, (XLWINGS_FOLDER / script.name).read_bytes())
        return replaced

    def disconnect(self, interpreter: str) -> None:
        """Put back what `connect` replaced, unless Excel has been given another Python since."""
        with _in_plain_words(interpreter):
            if self._uses(interpreter):
                self._write(self.config, [*self._other_settings(), *_lines(self._set_aside)])
            self._set_aside.unlink(missing_ok=True)

    @property
    def _set_aside(self) -> Path:
        return self.config.with_name("before-teamsorter.conf")

    def _uses(self, interpreter: str) -> bool:
        path = PureWindowsPath if self.platform == "win32" else PurePosixPath
        return path(os.path.expandvars(self.interpreter() or "")) == path(interpreter)

    def _other_settings(self) -> list[bytes]:
        return [line for line in _lines(self.config) if not self._sets_interpreter(line)]

    def _write(self, path: Path, lines: list[bytes]) -> None:
        if lines:
            end = b"\r\n" if self.platform == "win32" else b"\n"
            write_atomically(path, end.join([*lines, b""]))
        else:
            path.unlink()

    def _entry(self, interpreter: str) -> bytes:
        """VBA and xlwings' Python side both read it, and from Python 3.15 in different encodings.

        So the user's own folder, which is where a name with accents comes in, is left to Windows.
        """
        if self.platform == "win32" and Path(interpreter).is_relative_to(self.home):
            interpreter = "\\".join([_HOME, *Path(interpreter).relative_to(self.home).parts])
        entry = f'"{self.key}","{interpreter}"'.encode(self._encoding)
        entry.decode(locale.getpreferredencoding(False))
        return entry

    @property
    def _encoding(self) -> str:
        return "mbcs" if sys.platform == "win32" else "utf-8"  # as VBA reads a text file

    def _sets_interpreter(self, line: bytes) -> bool:
        return line.partition(b",")[0].strip().strip(b'"').upper() == self.key.encode()


@contextmanager
def _in_plain_words(interpreter: str) -> Iterator[None]:
    try:
        yield
    except UnicodeError:
        raise FileError(
            f"Excel cannot read the letters in {interpreter}. "
            "Install Team Sorter in a folder with a plainer name."
        ) from None
    except OSError as error:
        raise FileError(f"Cannot write {error.filename}: {reason_for(error)}.") from None


def _lines(path: Path) -> list[bytes]:
    try:
        lines = path.read_bytes().splitlines() if path.exists() else []
    except OSError as error:
        raise FileError(f"Cannot read {path}: {reason_for(error)}.") from None
    return [line for line in lines if line.strip()]  # VBA reads past the end after a blank line
