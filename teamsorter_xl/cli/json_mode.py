"""Answer a JSON request with JSON, as a drop-in replacement for the Go `sorter`."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from decimal import Decimal
from itertools import islice
from pathlib import Path
from typing import NoReturn, TextIO

from teamsorter_xl.cli.progress import watch_progress
from teamsorter_xl.core.budget import DEFAULT_TIME_LIMIT
from teamsorter_xl.core.errors import FileError, InputError, TeamSorterError
from teamsorter_xl.core.limits import MAX_FILE_BYTES
from teamsorter_xl.files.saving import keep_as_private, real_path
from teamsorter_xl.solvers.exact.request import SortRequest
from teamsorter_xl.solvers.exact.solve import Solutions, list_solutions

_INVALID = "invalid input JSON"


def answer(options: Namespace) -> int:
    """Solve the JSON request, write one solution or list them, and return the exit code.

    An error is printed as JSON on standard error, and written to any output file that is not the
    input.
    """
    try:
        request = _parse_request(_read_request(options))
        time_limit = options.time_limit or DEFAULT_TIME_LIMIT
        with watch_progress() as watcher:
            solutions = list_solutions(
                request, seed=options.seed, time_limit=time_limit, watcher=watcher
            )
        with _open_output(options) as output:
            if options.list:
                _write_solutions(solutions, options.limit, output)
            else:
                print(solutions.draw().to_json(), file=output)
    except TeamSorterError as error:
        message = json.dumps({"error": str(error)})
        print(message, file=sys.stderr)
        if options.output and not _output_is_input(options):
            with suppress(FileError), _open_output(options) as output:
                print(message, file=output)
        return 1
    return 0


def _output_is_input(options: Namespace) -> bool:
    """Return whether the output file is the same as the request's file."""
    return bool(options.file) and real_path(Path(options.file)) == real_path(Path(options.output))


def _read_request(options: Namespace) -> bytes | str:
    """Return the request's text, from `-d`, from the file of `-f`, or from standard input."""
    if options.data and options.file:
        raise InputError("cannot use both -d and -f flags")
    if options.data:
        return str(options.data)
    if not options.file:
        if sys.stdin.isatty():
            raise InputError(f"{_INVALID}: give a request with -d or -f, or pipe one in")
        return sys.stdin.buffer.read(MAX_FILE_BYTES + 1)
    try:
        with Path(options.file).open("rb") as stream:
            return stream.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise FileError(f"failed to open file: {options.file}: {error.strerror}") from None


def _parse_request(text: bytes | str) -> SortRequest:
    """Return the request in the JSON text, or raise `InputError` if too large or invalid."""

    def refuse(constant: str) -> NoReturn:
        raise ValueError(f"{constant} is not a number")

    if len(text) > MAX_FILE_BYTES:
        raise InputError(f"{_INVALID}: larger than {MAX_FILE_BYTES // 10**6} MB")
    try:
        data = json.loads(text, parse_float=Decimal, parse_constant=refuse)
    except (ValueError, ArithmeticError, RecursionError) as error:
        raise InputError(f"{_INVALID}: {error}") from None
    return SortRequest.parse(data, _INVALID)


@contextmanager
def _open_output(options: Namespace) -> Iterator[TextIO]:
    """Yield the stream to write to: the file of `-o`, or else standard output.

    The file is made as private as the request's file.
    """
    if not (name := options.output):
        yield sys.stdout
        return
    try:
        with Path(name).open("w", encoding="utf-8") as stream:
            if options.file and Path(name).is_file():
                keep_as_private(Path(name), Path(options.file))
            yield stream
    except OSError as error:
        raise FileError(f"failed to create output file: {name}: {error.strerror}") from None


def _write_solutions(solutions: Solutions, limit: int | None, output: TextIO) -> None:
    """Write the solutions as a JSON array, stopping at any `limit`.

    A warning goes to standard error if the search did not find every optimal solution.
    """
    if not solutions.meta.solution_count_exact:
        caveat = "there may be more" if solutions.meta.optimal else "they are not proven optimal"
        message = f"cannot list all solutions of a roster this large, only those found: {caveat}"
        print(json.dumps({"warning": message}), file=sys.stderr)
    encode = json.JSONEncoder(ensure_ascii=False).encode
    opening = "[\n  "
    for teams in islice(solutions, limit):
        output.write(opening + encode(teams))
        opening = ",\n  "
    output.write("\n]\n")
