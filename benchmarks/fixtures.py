"""Fixtures beside the circle method as it is done by hand."""

import datetime as dt
from collections import Counter
from collections.abc import Sequence
from itertools import islice
from typing import Any

from benchmarks.measure import isolated, table
from teamsorter_xl.solvers.fixtures.figures import gaps, tallies
from teamsorter_xl.solvers.fixtures.pairings import circle_rounds, rounds_in_a_cycle
from teamsorter_xl.solvers.fixtures.request import FixturesRequest
from teamsorter_xl.solvers.fixtures.result import Game
from teamsorter_xl.solvers.fixtures.solve import make_fixtures

_CASES = [
    ([8], 2, 2, 1, 0),
    ([10], 5, 1, 1, 0),
    ([12], 3, 2, 2, 0),
    ([9], 3, 1, 1, 0),
    ([20], 3, 3, 1, 0),
    ([4, 7, 8, 7, 6], 3, 6, 1, 3),
    ([4, 7, 8, 7, 6], 3, 3, 2, 3),
    ([10] * 20, 10, 10, 2, 10),
    ([100], 10, 5, 1, 0),
]
"""A case has each division's teams, then times, fields, meetings, and coaches with two teams."""
_GAPS = {"Home games": "home_gap", "Late slots": "late_gap", "Fields": "field_gap"}


def beside_the_circle() -> None:
    headers = ["Teams", "Times x fields", "Games", "Dates", *_GAPS, "Coach clashes", "Time"]
    table("Fixtures, with the circle method in brackets", headers, (_row(*case) for case in _CASES))


def _row(sizes: list[int], times: int, fields: int, meetings: int, coaches: int) -> list[Any]:
    # A coach's teams are in neighbouring divisions.
    teams = [
        {
            "name": f"{d}-{n}",
            "division": str(d),
            "coaches": [f"{d - n}"] * (n < 2 and 0 <= d - n < coaches),
        }
        for d, size in enumerate(sizes)
        for n in range(size)
    ]
    request = FixturesRequest.parse(
        {
            "teams": teams,
            "dates": [dt.date(2027, 1, 2) + dt.timedelta(weeks=week) for week in range(300)],
            "times": [dt.time(9 + hour) for hour in range(times)],
            "fields": fields,
            "round_robin": "double" if meetings > 1 else "single",
        }
    )
    run = isolated(make_fixtures, request, seed=1)
    both = run.value.games, _by_hand(request, sizes, meetings)
    ours, theirs = (gaps(tallies(request.teams, games)) for games in both)
    return [
        f"{sum(sizes)}" + f" in {len(sizes)} divisions" * bool(sizes[1:]),
        f"{times} x {fields}",
        f"{len(both[0]):,}",
        "{} ({})".format(*(len({game.date for game in games}) for games in both)),
        *(f"{ours[name]} ({theirs[name]})" for name in _GAPS.values()),
        "{} ({})".format(*(_coach_clashes(request, games) for games in both)),
        f"{run.seconds:.1f} s",
    ]


def _coach_clashes(request: FixturesRequest, games: Sequence[Game]) -> int:
    coaches = {team.name: team.coaches for team in request.teams}
    there = Counter(
        (g.date, g.time, c) for g in games for c in {*coaches[g.home], *coaches[g.away]}
    )
    return there.total() - len(there)


def _by_hand(request: FixturesRequest, sizes: list[int], meetings: int) -> list[Game]:
    """Return the games as an organiser would schedule them by hand.

    Each round's games fill the slots in order, moved along by one each round. A new date starts
    when the slots are full, or a team would play twice.
    """
    rounds = [
        list(islice(circle_rounds(range(size)), meetings * rounds_in_a_cycle(size)))
        for size in sizes
    ]
    slots = [(time, field) for time in request.times for field in request.field_names]
    games, date, busy = [], 0, set[str]()
    for number in range(max(map(len, rounds))):
        pairs = [
            (f"{d}-{home}", f"{d}-{away}")
            for d, division_rounds in enumerate(rounds)
            for home, away in (division_rounds[number] if division_rounds[number:] else ())
        ]
        turn = number % len(pairs)
        for home, away in pairs[turn:] + pairs[:turn]:
            if len(busy) == 2 * len(slots) or busy & {home, away}:
                date, busy = date + 1, set()
            time, field = slots[len(busy) // 2]
            games.append(
                Game(date=request.dates[date], time=time, field=field, home=home, away=away)
            )
            busy |= {home, away}
    return games
