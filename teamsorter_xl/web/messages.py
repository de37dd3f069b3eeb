"""What passes between the server and its workers."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from http import HTTPStatus
from pathlib import PureWindowsPath
from typing import Any, NamedTuple
from urllib.parse import quote

from teamsorter_xl.core.budget import Watcher
from teamsorter_xl.core.errors import TeamSorterError

JSON = "application/json"
MEDIA_TYPES = {
    ".xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    ".xlsm": "application/vnd.ms-excel.sheet.macroEnabled.12",
    ".pdf": "application/pdf",
    ".zip": "application/zip",
}


class Upload(NamedTuple):
    name: PureWindowsPath
    """As the sender gave it. That kind of path takes either slash for a folder."""
    data: bytes


@dataclass(frozen=True)
class Reply:
    body: bytes
    status: int = HTTPStatus.OK
    headers: Mapping[str, str] = field(default_factory=dict)
    for_the_log: str = ""
    """It holds nothing from the request."""

    @classmethod
    def of_data(cls, data: object, status: int = HTTPStatus.OK, for_the_log: str = "") -> "Reply":
        return cls(json.dumps(data).encode(), status, {"Content-Type": JSON}, for_the_log)

    @classmethod
    def of_file(cls, stem: str, ending: str, data: bytes) -> "Reply":
        """The name is percent-encoded, and given in plain letters too for older programs."""
        plain = "".join(own if own.isascii() and own.isalnum() else "-" for own in stem).strip("-")
        names = (
            f"filename=\"{plain or 'result'}{ending}\"; filename*=UTF-8''{quote(stem, '')}{ending}"
        )
        headers = {
            "Content-Type": MEDIA_TYPES[ending],
            "Content-Disposition": f"attachment; {names}",
        }
        return cls(data, headers=headers)

    @classmethod
    def refusal(cls, status: int, message: str, for_the_log: str = "") -> "Reply":
        return cls.of_data(
            {"error": message, "questions": [], "problems": [message]}, status, for_the_log
        )


@dataclass(frozen=True)
class Order:
    task: "Task"
    refusal: Callable[[TeamSorterError], Reply]
    """How to word what is wrong with the input."""
    job: str
    """Its name, or nothing where the task is to tell from the file."""
    file: Upload
    previous: Upload | None
    fields: Mapping[str, Any]
    """Text, or a list of it for a field that is repeated."""
    time_limit: float
    """The server's own."""


Task = Callable[[Order, Watcher], Reply]
