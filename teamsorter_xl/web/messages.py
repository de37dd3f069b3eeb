"""Define the orders and replies that pass to and from a worker, on a server or in a browser."""

import json
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from http import HTTPStatus
from pathlib import PureWindowsPath
from typing import Any, NamedTuple
from urllib.parse import quote

from teamsorter_xl.core.budget import Watcher
from teamsorter_xl.core.errors import TeamSorterError
from teamsorter_xl.core.limits import MAX_FILE_BYTES

TOO_LARGE = f"This is larger than the limit of {MAX_FILE_BYTES // 10**6} MB."
JSON = "application/json"
MEDIA_TYPES = {
    ".xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    ".xlsm": "application/vnd.ms-excel.sheet.macroEnabled.12",
    ".csv": "text/csv; charset=utf-8",
    ".pdf": "application/pdf",
    ".html": "text/html; charset=utf-8",
    ".zip": "application/zip",
}


class Upload(NamedTuple):
    """A file that was sent with a request."""

    name: PureWindowsPath
    """The name is as the sender gave it. A Windows path takes either slash for a folder."""
    data: bytes


@dataclass(frozen=True)
class Reply:
    """An HTTP response as plain data, which a worker can send to the server."""

    body: bytes
    status: int = HTTPStatus.OK
    headers: Mapping[str, str] = field(default_factory=dict)
    for_the_log: str = ""
    """The server logs this line, if there is one. It holds nothing from the request."""

    @classmethod
    def of_data(cls, data: object, status: int = HTTPStatus.OK, for_the_log: str = "") -> "Reply":
        """Return a reply with the data as its JSON body."""
        return cls(json.dumps(data).encode(), status, {"Content-Type": JSON}, for_the_log)

    @classmethod
    def of_file(cls, stem: str, ending: str, data: bytes) -> "Reply":
        """Return a reply that the browser downloads as a file with this stem and ending.

        The name is percent-encoded, and given in plain letters too for older programs.
        """
        plain = "".join(
            letter if letter.isascii() and letter.isalnum() else "-" for letter in stem
        ).strip("-")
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
        """Return a JSON error reply with this status and message."""
        return cls.of_data(
            {"error": message, "questions": [], "problems": [message]}, status, for_the_log
        )


@dataclass(frozen=True)
class WorkOrder:
    """A work order tells a worker which task to run, on which files and fields."""

    task: "Task"
    refusal: Callable[[TeamSorterError], Reply]
    """This function turns an error in the input into a reply."""
    job: str
    """This is the job's name. It is empty if the task is to tell the job from the file."""
    file: Upload
    previous: Upload | None
    fields: Mapping[str, Any]
    """Each field is text, or a list of texts if it was repeated."""
    time_limit: float
    """The server allows a search at most this many seconds."""


Task = Callable[[WorkOrder, Watcher], Reply]


def fields_of(sent: Iterable[tuple[str, str]]) -> dict[str, str | list[str]]:
    """Return a work order's fields, from the names and texts that were sent."""
    texts: dict[str, list[str]] = {}
    for name, text in sent:
        texts.setdefault(name.replace("-", "_"), []).append(text.strip())
    return {name: values if values[1:] else values[0] for name, values in texts.items()}
