"""League teams beside the draft."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.measure import Measured, isolated, table
from benchmarks.rosters import random_league
from teamsorter_xl.files.headless import run_on_file
from teamsorter_xl.jobs.catalogue import SORT
from teamsorter_xl.solvers.league.result import LeagueMeta
from teamsorter_xl.solvers.league.solve import form_league


def _row(label: str, runs: list[Measured], metas: list[LeagueMeta]) -> list[object]:
    """The worst of several seeds in each column."""

    def beside_draft(figure: str, digits: int) -> str:
        pairs = [(getattr(m.gaps, figure), getattr(m.draft_gaps, figure)) for m in metas]
        if pairs[0][0] is None:
            return "-"
        ratio = min(draft / max(ours, 1e-9) for ours, draft in pairs)
        return f"{max(ours for ours, _ in pairs):.{digits}f} ({ratio:.1f} times closer)"

    even = all(max(m.gaps.size, m.gaps.women or 0, m.gaps.captains or 0) <= 1 for m in metas)
    requests = (
        f"{min(m.requests_met for m in metas)} of {metas[0].requests}" if metas[0].requests else "-"
    )
    return [
        label,
        "yes" if even else "no",
        *(
            beside_draft(*each)
            for each in (("average_rating", 4), ("women_average", 2), ("attendance", 2))
        ),
        requests,
        f"{max(run.seconds for run in runs):.1f} s",
        f"{max(run.megabytes for run in runs)} MB",
    ]


def beside_draft(roster: Path | None) -> None:
    def rows() -> Iterator[list[object]]:
        for players in (60, 120, 300, 1200):
            runs = [
                isolated(form_league, random_league(players, seed), seed=seed) for seed in range(3)
            ]
            yield _row(f"{players:,} players", runs, [run.value.meta for run in runs])
        if roster:
            settings = ({"teams": 8, "seed": seed} for seed in range(3))
            runs = [
                isolated(run_on_file, SORT, roster, None, s, write_by_default=False)
                for s in settings
            ]
            yield _row(roster.name, runs, [run.value.result.meta for run in runs])

    headers = [
        "League",
        "Counts within one",
        "Gap in averages",
        "Women's averages",
        "Attendance",
        "Requests met",
    ]
    table("League teams beside the draft", [*headers, "Time", "Peak memory"], rows())
