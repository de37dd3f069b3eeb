"""League teams over many seeds, beside those of another checkout."""

import sys
from collections.abc import Iterator
from pathlib import Path
from shutil import copy
from statistics import fmean
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any

from benchmarks import rosters
from benchmarks.measure import isolated, table

_HERE = Path(__file__).parent.parent
_SEEDS = range(20)
_CASES = {
    "ultimate-league.xlsx": {},
    "youth-club.csv": {"team_size": 10},
    "60 players": lambda seed: rosters.random_league(60, seed),
    "120 players": lambda seed: rosters.random_league(120, seed),
    "300 players": lambda seed: rosters.random_league(300, seed),
    "Most in groups": rosters.grouped_league,
    "A youth division": rosters.youth_division,
    "90 pupils and their friends": lambda seed: rosters.year_group(90, seed),
}
_HEADERS = [
    "Counts past one",
    "Fewest present",
    "Requests unmet",
    "Gap in averages",
    "Women's averages",
    "Attendance",
    "Strongest and weakest",
    "Seconds",
]


def _solved(case: str, seed: int) -> Any:
    from teamsorter_xl import form_league, sort_workbook

    if callable(given := _CASES[case]):
        return form_league(given(seed), seed=seed)
    with TemporaryDirectory() as folder:
        return sort_workbook(copy(_HERE / "samples" / case, folder), seed=seed, **given).result


def _figures(division: Any, seconds: float) -> list[float | None]:
    meta, gaps = division.meta, division.meta.gaps
    counts = [gaps.size, gaps.women or 0, *(gaps.counts or {}).values()]
    ends = [gap for gap in (gaps.strongest, gaps.weakest) if gap is not None]
    return [
        sum(max(gap - 1, 0) for gap in counts),
        min(min(team.present.values()) for team in division.teams) if meta.turnout else None,
        meta.requests - meta.requests_met if meta.requests else None,
        gaps.strength,
        gaps.women_average,
        gaps.attendance,
        fmean(ends) if ends else None,
        seconds,
    ]


def _means(checkout: Path, case: str) -> list[float | None]:
    """Return each figure's mean over the seeds and the divisions. It needs a process of its own."""
    sys.path.insert(0, str(checkout))
    rows = []
    for seed in _SEEDS:
        start, result = perf_counter(), _solved(case, seed)
        seconds = perf_counter() - start
        rows += (_figures(division, seconds) for division in result.by_division().values())
    known = ([value for value in column if value is not None] for column in zip(*rows, strict=True))
    return [fmean(values) if values else None for values in known]


def over_many_seeds(beside: Path | None) -> None:
    def rows() -> Iterator[list[object]]:
        for case in _CASES:
            sides = [isolated(_means, path, case).value for path in (_HERE, beside) if path]
            cells = (
                "-"
                if ours is None
                else f"{ours:.3g}" + "".join(f" ({each:.3g})" for each in theirs)
                for ours, *theirs in zip(*sides, strict=True)
            )
            yield [case, *cells]

    table(f"Means over {len(_SEEDS)} seeds", ["League", *_HEADERS], rows())
