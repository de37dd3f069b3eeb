"""Exit codes: 0 done, 1 bad input, 2 bad usage, 70 a fault of ours."""

import atexit
import errno
import gc
import os
import sys
import warnings
from collections.abc import Sequence
from io import TextIOWrapper

from teamsorter_xl.cli.arguments import build_parser
from teamsorter_xl.core.errors import TeamSorterError, own_fault

_OUR_FAULT, _INTERRUPTED = 70, 130
_OBJECTS_BETWEEN_COLLECTIONS = 500_000


def main(argv: Sequence[str] | None = None) -> int:
    _collect_garbage_seldom()
    arguments = sys.argv[1:] if argv is None else list(argv)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    warnings.filterwarnings("ignore", module="openpyxl")  # of parts that we copy unread
    parser = build_parser()
    if not arguments and sys.stdin.isatty():
        parser.print_help()
        return 0
    options = parser.parse_args(arguments)
    try:
        code: int = options.command(options)
        sys.stdout.flush()
    except TeamSorterError as error:
        print(error, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return _INTERRUPTED
    except Exception as error:
        if _is_closed_pipe(error):
            # The reader has seen enough. Python flushes once more on exit, so that goes nowhere.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return 0
        print(own_fault(error), file=sys.stderr)
        return _OUR_FAULT
    return code


def _collect_garbage_seldom() -> None:
    """Spare the collector's passes over modules and cells, which last until the command ends."""
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS, 1, 1)
    atexit.register(gc.freeze)  # or Python goes through them all several times as it exits


def _is_closed_pipe(error: Exception) -> bool:
    """Windows calls it an invalid argument."""
    is_invalid = isinstance(error, OSError) and error.errno == errno.EINVAL and not error.filename
    return isinstance(error, BrokenPipeError) or (is_invalid and sys.platform == "win32")
