"""The exact split beside its peers, over classes of cases that are fixed here."""

from collections.abc import Iterator
from random import Random
from statistics import geometric_mean, median
from time import perf_counter
from typing import NamedTuple

from benchmarks import peers
from benchmarks.exact import Case
from benchmarks.measure import isolated, table
from benchmarks.rosters import Request, random_request
from teamsorter_xl.core.budget import Budget
from teamsorter_xl.solvers.exact.instance import SplitInstance
from teamsorter_xl.solvers.exact.search import SplitSearch

_SECONDS, _BACKTRACKING_SECONDS, _SEEDS = 10, 2, range(1, 6)
_CLASSES: dict[str, list[Case]] = {
    "One rating": [
        *((16, 4, 1, "uniform"), (24, 4, 1, "bell"), (28, 4, 1, "uniform"), (30, 5, 1, "uniform")),
        *((40, 8, 1, "bell"), (60, 6, 1, "one-to-five"), (200, 2, 1, "uniform")),
        (600, 40, 1, "uniform"),
    ],
    "Several ratings": [
        *((20, 4, 3, "uniform"), (23, 6, 2, "half-point"), (24, 4, 3, "uniform")),
        *((24, 4, 3, "one-star"), (24, 12, 4, "uniform"), (30, 5, 3, "uniform")),
        *((32, 8, 2, "bell"), (120, 8, 3, "uniform")),
    ],
}


class Race(NamedTuple):
    ours: peers.Answer
    count_seconds: float
    """This is the time after the proof, until the count is done or given up."""
    is_counted: bool
    cp_sat: peers.Answer

    @property
    def to_a_proof(self) -> float:
        return self.cp_sat.seconds / self.ours.seconds

    @property
    def with_the_count(self) -> float:
        return self.cp_sat.seconds / (self.ours.seconds + self.count_seconds)


def _ours(request: Request) -> tuple[peers.Answer, float, bool]:
    """Return our answer, the seconds spent counting, and whether the count was completed.

    The search starts from the same whole numbers that CP-SAT's model is built from.
    """
    players, placeholder = peers.in_tenths(request)
    start = perf_counter()
    instance = SplitInstance.of(players, placeholder, request["number_of_teams"])
    search = SplitSearch(instance, Random(1), Budget(_SECONDS))
    is_proven = search.prove()
    proof = perf_counter()
    is_counted = is_proven and search.count() is not None
    count = perf_counter() - proof
    answer = peers.Answer(
        search.best_spread / 10, is_proven, proof - start if is_proven else _SECONDS
    )
    return answer, count, is_counted


def _all_seeds(case: Case, is_ours: bool) -> list[object]:
    """Return one side's result for each seed, after one call that is not timed.

    Each side runs in a separate process.
    """
    requests = [random_request(12, 3, 2), *(random_request(*case, seed=seed) for seed in _SEEDS)]
    return [_ours(r) if is_ours else peers.cp_sat(r, _SECONDS) for r in requests][1:]


def beside_peers() -> None:
    races: dict[str, list[Race]] = {title: [] for title in _CLASSES}

    def rows() -> Iterator[list[object]]:
        for title, case in ((name, case) for name, cases in _CLASSES.items() for case in cases):
            ours, theirs = (isolated(_all_seeds, case, side).value for side in (True, False))
            case_races = [Race(*mine, rival) for mine, rival in zip(ours, theirs, strict=True)]
            races[title] += case_races
            first = random_request(*case, seed=_SEEDS[0])
            backtracked = isolated(peers.backtracking, first, _BACKTRACKING_SECONDS).value
            spreads = case_races[0].ours.spread, backtracked.spread, peers.snake_draft(first).spread
            counted = sum(race.is_counted for race in case_races)
            yield [
                "{}/{}/{} {}".format(*case),
                _seconds([race.ours for race in case_races]),
                f"{median(race.count_seconds for race in case_races):.3f} s ({counted})",
                _seconds([race.cp_sat for race in case_races]),
                *_ratios(case_races),
                ", ".join(f"{spread:.1f}" for spread in spreads),
            ]

    ratios = ["Times faster to a proof", "With the count"]
    times = ["Our proof (proven)", "Then our count (counted)", "CP-SAT's proof (proven)"]
    spreads = "Spread: ours, backtracking, snake draft"
    table("Case by case", ["Players/teams/criteria", *times, *ratios, spreads], rows())
    races["All"] = [race for class_races in races.values() for race in class_races]
    headers = [
        "Class",
        "Runs",
        *ratios,
        "Slower to a proof",
        "Worse spread",
        "Slowest count given up",
    ]
    table(
        "Class by class",
        headers,
        (_summary(title, class_races) for title, class_races in races.items()),
    )


def _seconds(answers: list[peers.Answer]) -> str:
    return f"{median(a.seconds for a in answers):.3f} s ({sum(a.proven for a in answers)})"


def _ratios(races: list[Race]) -> list[str]:
    ratios = ([race.to_a_proof for race in races], [race.with_the_count for race in races])
    return [f"{float(f'{geometric_mean(each):.2g}'):g}" for each in ratios]


def _summary(title: str, races: list[Race]) -> list[object]:
    given_up = max((race.count_seconds for race in races if not race.is_counted), default=0)
    slower = sum(race.to_a_proof < 1 for race in races)
    worse = sum(race.ours.spread > race.cp_sat.spread + 1e-9 for race in races)
    return [title, len(races), *_ratios(races), slower, worse, f"{given_up:.2f} s"]
