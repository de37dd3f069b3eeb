"""The doubles season beside the published method."""

from collections.abc import Iterator
from statistics import fmean

from benchmarks.measure import isolated, table
from benchmarks.rosters import random_season
from teamsorter_xl.solvers.season.solve import schedule_season

_CASES = [
    *(
        (f"{players} players, 68 courts", random_season(players, seed), 10)
        for players in (28, 40, 60)
        for seed in (1, 2)
    ),
    ("40 players, ratings to 3 decimals", random_season(40, 3, decimals=3), 10),
    ("400 players, 680 courts in 45 slots", random_season(400, 1, courts=10), 60),
    ("400 players, 680 courts in 450 slots", random_season(400, 1, slots=450), 60),
]
_FIGURES = (
    "courts_filled",
    "guarantees_missed",
    "courts_outside_band",
    "utilisation_gap",
    "repeated_partners",
)


def beside_published() -> None:
    def rows() -> Iterator[list[object]]:
        for label, request, seconds in _CASES:
            run = isolated(schedule_season, request, seed=1, time_limit=seconds)
            meta = run.value.meta
            floor = abs(fmean(session.total for session in run.value.sessions) - meta.target)
            yield [
                label,
                *(
                    f"{round(getattr(meta, f), 3)} ({round(getattr(meta.published, f), 3)})"
                    for f in _FIGURES
                ),
                f"{abs(meta.mean_distance_from_target - floor):.3f}",
                "yes" if meta.optimal else "no",
                f"{run.seconds:.1f} s",
                f"{run.megabytes} MB",
            ]

    headers = [
        "Season",
        "Courts filled",
        "Guarantees missed",
        "Outside the band",
        "Gap in utilisation",
        "Repeated partners",
    ]
    more = ["Distance above its floor", "Proven", "Time", "Peak memory"]
    table("Doubles season, with the published method in brackets", headers + more, rows())
