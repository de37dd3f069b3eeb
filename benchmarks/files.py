"""The whole command: starting up, reading, writing and refusing."""

import json
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import NamedTuple

from xlsxwriter import Workbook

from benchmarks.measure import isolated, table
from benchmarks.rosters import random_request

_COMMAND = ["-m", "teamsorter_xl"]
_ROOT = Path(__file__).parents[1]


class Case(NamedTuple):
    arguments: list[str]
    """These arguments are passed to Python."""
    file: Path | None = None
    """This is the roster that the arguments name."""


class Run(NamedTuple):
    seconds: float
    megabytes: int
    exit_code: int


def _write_roster(path: Path, players: int, formatted_rows: int = 0) -> None:
    rows = ([p["name"], *p["rating"]] for p in random_request(players, 2)["participants"])
    if path.suffix == ".csv":
        path.write_text("Name,Rating\n" + "".join(f"{name},{rating}\n" for name, rating in rows))
        return
    with Workbook(path) as workbook:
        sheet, bold = workbook.add_worksheet("Roster"), workbook.add_format({"bold": True})
        for number, row in enumerate([["Name", "Rating"], *rows]):
            sheet.write_row(number, 0, row)
        for number in range(players + 1, formatted_rows):
            sheet.write_blank(number, 1, None, bold)


def _run_once(case: Case, checkout: Path) -> Run:
    """Return one run of a checkout's code, in a clean folder so that it is the file's first."""
    with TemporaryDirectory() as folder:
        if case.file:
            shutil.copy(case.file, folder)
        start = perf_counter()
        process = subprocess.Popen(
            [sys.executable, *case.arguments],
            cwd=folder,
            env=os.environ | {"PYTHONPATH": str(checkout.resolve())},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        _, status, usage = os.wait4(process.pid, 0)
        seconds = perf_counter() - start
    return Run(seconds, usage.ru_maxrss // 1000, os.waitstatus_to_exitcode(status))


def _best_of_three(case: Case, checkouts: list[Path]) -> list[Run]:
    """Return each checkout's quickest run. They take turns, so a busy machine slows all alike."""
    rounds = [[_run_once(case, checkout) for checkout in checkouts] for _ in range(3)]
    return [min(runs) for runs in zip(*rounds, strict=True)]


def _sort(file: Path, *flags: str) -> Case:
    return Case([*_COMMAND, "sort", file.name, *flags], file)


def _cases(folder: Path) -> dict[str, Case]:
    """Return the commands by their labels, having written their rosters in the folder."""

    def made_up(name: str, players: int, teams: int, formatted_rows: int = 0) -> Case:
        isolated(_write_roster, folder / name, players, formatted_rows)
        lineups = "1000" if players < 100 else "1"
        return _sort(folder / name, "--teams", str(teams), "--max-solutions", lineups)

    return {
        "Python importing numpy and pydantic": Case(
            ["-c", "import numpy; from pydantic import BaseModel"]
        ),
        "JSON request, 12 players": Case([*_COMMAND, "-d", json.dumps(random_request(12, 3))]),
        "Workbook, 24 players, 1,000 line-ups listed": made_up("24.xlsx", 24, 4),
        "The sample ultimate league": _sort(_ROOT / "samples/ultimate-league.xlsx"),
        "The sample youth club": _sort(_ROOT / "samples/youth-club.csv", "--team-size", "10"),
        "Workbook, 1,000 players": made_up("1k.xlsx", 1000, 100),
        "Workbook, 10,000 players": made_up("10k.xlsx", 10_000, 1000),
        "CSV, 1,000 players": made_up("1k.csv", 1000, 100),
        "CSV, 10,000 players": made_up("10k.csv", 10_000, 1000),
        "Workbook, 24 players, formatted to the last row": made_up(
            "formatted.xlsx", 24, 4, 1_048_576
        ),
        "Workbook, 1,000,000 players": made_up("1m.xlsx", 1_000_000, 4),
        "CSV, 3,000,000 players": made_up("3m.csv", 3_000_000, 4),
    }


def _rows(cases: dict[str, Case], checkouts: list[Path]) -> Iterator[list[str]]:
    floor = 0.0
    for label, case in cases.items():
        ours, *others = _best_of_three(case, checkouts)
        floor = floor or ours.seconds
        row = [
            f"{label}: refused" if ours.exit_code else label,
            f"{ours.seconds:.2f} s",
            f"{ours.seconds / floor:.1f}",
            f"{ours.megabytes} MB",
        ]
        for other in others:
            speed_up = f"{other.seconds / ours.seconds:.1f}"
            row += [
                f"{other.seconds:.2f} s",
                f"{other.megabytes} MB",
                speed_up if other.exit_code == ours.exit_code else f"exit code {other.exit_code}",
            ]
        yield row


def whole_command(beside: Path | None = None) -> None:
    """Print the table, with the figures of the checkout in `beside` if one is given."""
    headers, checkouts = ["Run", "Time", "Times the first row", "Peak memory"], [_ROOT]
    if beside:
        headers += [f"Time of {beside.resolve().name}", "Its peak memory", "Times as fast"]
        checkouts.append(beside)
    with TemporaryDirectory() as folder:
        table("The whole command", headers, _rows(_cases(Path(folder)), checkouts))
