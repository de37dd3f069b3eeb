"""Answer orders in the same way in every worker, be it a server's process or a browser's."""

import logging
import warnings
from http import HTTPStatus
from importlib import import_module

from teamsorter_xl.core.budget import Watcher
from teamsorter_xl.core.errors import TeamSorterError, error_location, internal_error_message
from teamsorter_xl.jobs.catalogue import JOBS
from teamsorter_xl.web.messages import Reply, WorkOrder

_IMPORTED_ON_FIRST_USE = (
    "openpyxl",
    "teamsorter_xl.jobs.teams.exact_split",
    "teamsorter_xl.jobs.teams.league_teams",
)
_OUT_OF_MEMORY = (
    "There was not enough memory for this. Nothing was changed. "
    "Close other programs and try again, or use a computer with more memory."
)


def get_ready() -> None:
    """Import what the jobs need, so that no order waits for it, and silence the libraries."""
    # Their warnings and logs may quote an uploaded file.
    warnings.simplefilter("ignore")
    logging.disable()
    for module in (*(job.module for job in JOBS), *_IMPORTED_ON_FIRST_USE):
        import_module(module)


def reply_to(order: WorkOrder, watcher: Watcher) -> Reply:
    """Run an order's task and return its reply, turning any exception into an error reply."""
    try:
        return order.task(order, watcher)
    except TeamSorterError as error:
        return order.refusal(error)
    except MemoryError:
        message, logged = _OUT_OF_MEMORY, "A worker ran out of memory."
    except Exception as error:
        message = internal_error_message(error)
        logged = f"A fault in Team Sorter: {type(error).__name__} in {error_location(error)}."
    return Reply.refusal(HTTPStatus.INTERNAL_SERVER_ERROR, message, logged)
