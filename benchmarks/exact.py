"""The exact split: its targets, and its speed beside its peers."""

import json
from collections.abc import Iterator, Sequence
from itertools import product
from pathlib import Path

from benchmarks.measure import isolated, table, timed
from benchmarks.rosters import SHAPES, random_request, request_of
from teamsorter_xl.solvers.exact.request import Scale
from teamsorter_xl.solvers.exact.solve import sort_teams

Case = tuple[int, int, int, str]


def _cases(
    players: Sequence[int],
    teams: Sequence[int],
    criteria: Sequence[int],
    shapes: Sequence[str] = (*SHAPES,),
) -> list[Case]:
    return [case for case in product(players, teams, criteria, shapes) if case[1] < case[0]]


_TARGETS = [
    (
        "Up to 24 players, 1 to 4 criteria",
        1,
        _cases([23, 24], [*range(2, 13), 14, 16, 20], [1, 2, 3, 4]),
    ),
    (
        "30 players, 1 to 3 criteria",
        10,
        _cases([30], [2, 3, 4, 5, 6, 7, 8, 10, 12, 15, 20], [1, 2, 3]),
    ),
    ("32 players, 1 to 3 criteria", 10, _cases([32], [2, 3, 4, 5, 6, 8, 11, 16, 24], [1, 2, 3])),
    ("2 teams, up to 200 players", 2, _cases([75, 199, 200], [2], [1])),
    ("Ratings 1 to 5, up to 60 players", 2, _cases([59, 60], range(2, 31), [1], ["one-to-five"])),
    (
        "Up to 2,000 players, teams of 4 or more",
        2,
        _cases([2000], [2, 7, 40, 133, 333, 499, 500], [1])
        + _cases([41, 64, 150], [3, 5, 10], [1]),
    ),
    ("120 players, 8 teams, 3 criteria", 10, _cases([120], [8], [3], ["uniform", "bell"])),
]


def _solve_all(cases: list[Case]) -> list[tuple[bool, bool, float, float]]:
    sort_teams(random_request(6, 3, 2))  # the first call also builds the models
    runs = (timed(sort_teams, random_request(*case, seed=1), seed=1) for case in cases)
    return [
        (
            r.value.meta.optimal,
            r.value.meta.solution_count_exact,
            r.value.meta.largest_spread,
            r.seconds,
        )
        for r in runs
    ]


def targets(numbers: Path | None) -> None:
    def rows() -> Iterator[list[object]]:
        for title, seconds, cases in _TARGETS:
            run = isolated(_solve_all, cases)
            proven, counted, _, times = zip(*run.value, strict=True)
            slowest = "{}/{}/{} {}".format(*cases[times.index(max(times))])
            yield [
                title,
                len(cases),
                sum(proven),
                sum(counted),
                f"{max(times):.2f} s ({slowest})",
                f"{seconds} s",
                f"{run.megabytes} MB",
            ]
        if numbers:
            subsets = json.loads(numbers.read_text())["partition"]["subsets"]
            request = request_of(len(subsets), sorted(n for subset in subsets for n in subset))
            run = isolated(sort_teams, request, seed=1, scale=Scale(1, 0, 10**6))
            meta = run.value.meta
            yield [
                f"{numbers.name}: spread {meta.rating_diff:g}",
                1,
                int(meta.optimal),
                int(meta.solution_count_exact),
                f"{run.seconds:.2f} s",
                "10 s",
                f"{run.megabytes} MB",
            ]

    table(
        "Exact split",
        ["Rosters", "Cases", "Proven", "Counted", "Slowest", "Target", "Peak memory"],
        rows(),
    )
