"""Run the command, and turn its errors into messages and exit codes."""

import atexit
import errno
import gc
import os
import sys
import warnings
from collections.abc import Sequence
from io import TextIOWrapper

from teamsorter_xl.cli.arguments import build_parser
from teamsorter_xl.core.errors import TeamSorterError, internal_error_message

_OUR_FAULT, _INTERRUPTED = 70, 130
_OBJECTS_BETWEEN_COLLECTIONS = 500_000


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command with these arguments, or the program's, and return its exit code.

    The code is 0 for success, 1 for bad input, 70 for a fault in Team Sorter and 130 after Ctrl-C.
    On bad usage, argparse exits with 2.
    """
    _collect_garbage_seldom()
    arguments = sys.argv[1:] if argv is None else list(argv)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    warnings.filterwarnings("ignore", module="openpyxl")  # it warns of parts that we copy unread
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
        print(internal_error_message(error), file=sys.stderr)
        return _OUR_FAULT
    return code


def _collect_garbage_seldom() -> None:
    """Make the garbage collector run seldom, as modules and cells last until the end anyway."""
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS, 1, 1)
    atexit.register(gc.freeze)  # or Python goes through them all several times as it exits


def _is_closed_pipe(error: Exception) -> bool:
    """Return whether the error means that the reader of our output has closed the pipe.

    Windows reports that as an invalid argument.
    """
    is_invalid = isinstance(error, OSError) and error.errno == errno.EINVAL and not error.filename
    return isinstance(error, BrokenPipeError) or (is_invalid and sys.platform == "win32")
