"""Answer the page's orders inside the browser, where the app's worker calls these functions."""

import gc
import json
import os
import random
import sys
from base64 import b64decode
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from importlib import invalidate_caches
from pathlib import PureWindowsPath
from time import monotonic
from typing import Any

from teamsorter_xl.core.budget import Watcher
from teamsorter_xl.core.limits import MAX_TIME_LIMIT
from teamsorter_xl.web import answering
from teamsorter_xl.web.messages import Upload, WorkOrder, fields_of
from teamsorter_xl.web.page import doubts
from teamsorter_xl.web.page.tasks import TASKS

_SECONDS_BETWEEN_REPORTS = 0.2
_OBJECTS_BETWEEN_COLLECTIONS = 100_000


class _NotUnpackedYet(BaseException):
    """A library is needed that the worker has yet to be given.

    This is no `Exception`, so that no code takes it for a library that does not exist.
    """


@dataclass(frozen=True)
class _LaterLibraries:
    """This finder of modules is asked last, and so only about those that are not there."""

    names: Collection[str]

    def find_spec(self, name: str, *_: object) -> None:
        """Raise `_NotUnpackedYet` if the module is one of the libraries that come later."""
        if name in self.names:
            raise _NotUnpackedYet


def get_ready(later_libraries: Collection[str]) -> None:
    """Do all that can be done before there is an order.

    The worker then takes a snapshot of Python's memory, and starts from that the next time.
    """
    sys.meta_path.append(_LaterLibraries(later_libraries))
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    answering.get_ready()
    _sort_the_sample()
    gc.collect()
    gc.freeze()  # or each full collection would go through every module


def _sort_the_sample() -> None:
    """Sort a made-up pickup game, so that the snapshot has all that a first sort would build."""
    file, fields = Upload(PureWindowsPath("Sample"), b""), {"start": "pickup", "tab": "job"}
    for task in ("start_with_the_sample", "run"):
        order = WorkOrder(TASKS[task], doubts.refusal, "sort", file, None, fields, MAX_TIME_LIMIT)
        made = json.loads(order.task(order, lambda _: False).body)["workbook"]
        file = Upload(PureWindowsPath(made["name"]), b64decode(made["data"]))


def answer(order: Mapping[str, Any], report: Watcher) -> dict[str, Any] | None:
    """Return the body, status and headers of the reply to an order from the page.

    None means that the order must be given again, once the later libraries are unpacked. `report`
    is told a search's progress a few times a second, and returns True to stop it.
    """
    os.environ["TZ"] = order["time_zone"]
    random.seed()  # or each start from the snapshot would draw the same numbers
    files = {
        field: Upload(PureWindowsPath(file["name"]), bytes(file["data"]))
        for field, file in order["files"].items()
    }
    work = WorkOrder(
        TASKS[order["task"]],
        doubts.refusal,
        order["job"],
        files["file"],
        files.get("previous"),
        fields_of(order["fields"].items()),
        MAX_TIME_LIMIT,
    )
    try:
        reply = answering.reply_to(work, _now_and_then(report))
    except _NotUnpackedYet:
        invalidate_caches()
        return None
    return {"body": reply.body, "status": int(reply.status), "headers": dict(reply.headers)}


def _now_and_then(report: Watcher) -> Watcher:
    """Return a watcher that seldom calls this slow one, and remembers being told to stop."""
    next_time, must_stop = monotonic() + _SECONDS_BETWEEN_REPORTS, False

    def watch(share: float) -> bool:
        nonlocal next_time, must_stop
        if not must_stop and monotonic() >= next_time:
            must_stop, next_time = report(share), monotonic() + _SECONDS_BETWEEN_REPORTS
        return must_stop

    return watch
