"""Who partners whom on each court: the most even sides, and among those the newest partners."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations

from teamsorter_xl.solvers.season.instance import Court, Plan, Season, copy_of

_PASSES = 2


def paired(season: Season, plan: Plan) -> Plan:
    """The first half of each court's players plays the second half."""
    plan = copy_of(plan)
    partnered = Counter(pair for s in season.kept for pair in partners(season.known(s.players)))
    for done in range(_PASSES):
        for court in plan:
            partnered.subtract(partners(court.players) if done else ())
            court.players = _best_sides(season, court, partnered)
            partnered.update(partners(court.players))
    return plan


def partners(players: Sequence[int]) -> Iterator[tuple[int, int]]:
    half = (len(players) + 1) // 2
    for side in (players[:half], players[half:]):
        yield from combinations(sorted(side), 2)


def _best_sides(season: Season, court: Court, partnered: Counter[tuple[int, int]]) -> list[int]:
    before = season.planned.get((court.slot, court.number), [])
    if sorted(before) == sorted(court.players):
        return list(before)
    players, total = sorted(court.players), season.total(court.players)
    sides = list(combinations(players, (len(players) + 1) // 2))
    gaps = [abs(2 * season.total(side) - total) for side in sides]
    least = min(gaps)
    orders = (
        [*side, *(player for player in players if player not in side)]
        for side, gap in zip(sides, gaps, strict=True)
        if gap == least
    )
    return min(orders, key=lambda order: sum(partnered[pair] for pair in partners(order)))
