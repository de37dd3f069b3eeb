"""The whole command: starting up, reading, writing and refusing."""

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from xlsxwriter import Workbook

from benchmarks.measure import isolated, table
from benchmarks.rosters import random_request

_COMMAND = [sys.executable, "-m", "teamsorter_xl"]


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


def _best_of_three(command: list[str]) -> tuple[float, int, int]:
    runs = []
    for _ in range(3):
        start = perf_counter()
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        runs.append(
            (perf_counter() - start, usage.ru_maxrss // 1000, os.waitstatus_to_exitcode(status))
        )
    return min(runs)


def whole_command() -> None:
    def rows(folder: Path) -> Iterator[list[object]]:
        def sort(name: str, players: int, teams: int, formatted_rows: int = 0) -> list[str]:
            isolated(_write_roster, folder / name, players, formatted_rows)
            return [
                *_COMMAND,
                "sort",
                str(folder / name),
                "--fresh",
                "--teams",
                str(teams),
                "--max-solutions",
                "1000" if players < 100 else "1",
            ]

        cases = {
            "Python importing numpy and pydantic": [
                sys.executable,
                "-c",
                "import numpy; from pydantic import BaseModel",
            ],
            "JSON request, 12 players": [*_COMMAND, "-d", json.dumps(random_request(12, 3))],
            "Workbook, 24 players, 1,000 line-ups listed": sort("24.xlsx", 24, 4),
            "Workbook, 1,000 players": sort("1k.xlsx", 1000, 100),
            "Workbook, 10,000 players": sort("10k.xlsx", 10_000, 1000),
            "CSV, 1,000 players": sort("1k.csv", 1000, 100),
            "CSV, 10,000 players": sort("10k.csv", 10_000, 1000),
            "Workbook, 24 players, formatted to the last row": sort(
                "formatted.xlsx", 24, 4, 1_048_576
            ),
            "Workbook, 1,000,000 players": sort("1m.xlsx", 1_000_000, 4),
            "CSV, 3,000,000 players": sort("3m.csv", 3_000_000, 4),
        }
        floor = 0.0
        for label, command in cases.items():
            seconds, megabytes, code = _best_of_three(command)
            floor = floor or seconds
            yield [
                f"{label}: refused" if code else label,
                f"{seconds:.2f} s",
                f"{seconds / floor:.1f}",
                f"{megabytes} MB",
            ]

    with TemporaryDirectory() as folder:
        table(
            "The whole command",
            ["Run", "Time", "Times the first row", "Peak memory"],
            rows(Path(folder)),
        )
