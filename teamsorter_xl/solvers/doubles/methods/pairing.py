"""Who partners whom on each court: any sides that are close enough, and of those the newest."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations, groupby

from teamsorter_xl.solvers.doubles.instance import Court, DoublesInstance, Plan, copy_of
from teamsorter_xl.solvers.doubles.methods.variety import pairs_on
from teamsorter_xl.solvers.doubles.rules import EITHER

Meetings = Counter[tuple[int, int, bool]]
"""By two players in order, and whether they were partners."""


def paired(season: DoublesInstance, plan: Plan) -> Plan:
    """The first half of each court's players plays the second half."""
    plan = copy_of(plan)
    met = meetings(season.players_by_court(plan))
    for court in [*plan, *plan]:  # the second time, early courts know the sides of later ones
        met.subtract(meetings([court.players]))
        court.players = _best_sides(season, court, met)
        met.update(meetings([court.players]))
    return _strongest_first(season, plan) if season.by_level else plan


def meetings(courts: Sequence[Sequence[int]]) -> Meetings:
    pairs = (pair for players in courts for pair in pairs_on(players))
    return Counter((min(a, b), max(a, b), are_partners) for a, b, are_partners in pairs)


def side_gap(season: DoublesInstance, players: Sequence[int]) -> int:
    return abs(2 * season.total(players[: (len(players) + 1) // 2]) - season.total(players))


def _best_sides(season: DoublesInstance, court: Court, met: Meetings) -> list[int]:
    players, before = court.players, season.planned.get((court.slot, court.number), [])
    if season.rules.is_mixed and len(players) == season.size:
        orders = [players, [players[n] for n in (0, 3, 2, 1)]]
        stays = before and sorted(before) == sorted(players) and _is_mixed(season, before)
    else:
        sides = combinations(players, (len(players) + 1) // 2)
        orders = [[*side, *(player for player in players if player not in side)] for side in sides]
        stays = sorted(before) == sorted(players)
    if stays:
        return list(before)
    gaps = [side_gap(season, order) for order in orders]
    widest = max(min(gaps), season.band.side_gap)

    def repeats(order: list[int]) -> tuple[int, int]:
        pairs = meetings([order])
        as_partners = sum(met[a, b, True] for a, b, are_partners in pairs if are_partners)
        return as_partners, sum(met[pair] for pair in pairs)

    return min(
        (order for order, gap in zip(orders, gaps, strict=True) if gap <= widest), key=repeats
    )


def _is_mixed(season: DoublesInstance, players: Sequence[int]) -> bool:
    kinds = [season.rules.kinds[player] for player in players]
    return all(one != other or one == EITHER for one, other in (kinds[:2], kinds[2:]))


def _strongest_first(season: DoublesInstance, plan: Plan) -> Plan:
    for _, own in groupby(sorted(plan, key=lambda court: court.slot), key=lambda court: court.slot):
        courts = sorted(own, key=lambda court: -season.total(court.players) / len(court.players))
        for court, number in zip(courts, sorted(court.number for court in courts), strict=True):
            court.number = number
    return plan
