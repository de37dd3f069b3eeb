"""The published method: session by session, with no looking ahead.

Guaranteed players are placed first. The other seats go to the combination of regular players with
the lowest 2 x average utilisation + distance from the target, among those inside the band.
"""

from collections.abc import Sequence
from math import inf

import numpy as np

from teamsorter_xl.core.budget import Budget
from teamsorter_xl.solvers.doubles.instance import Court, DoublesInstance, Plan


def published(season: DoublesInstance, budget: Budget) -> Plan:
    games, plan = list(season.played), Plan()

    def utilisation(player: int) -> float:
        return games[player] / max(season.requested[player], 1)

    for slots in season.days:
        playing: set[int] = set()
        for slot in slots:
            firm = sorted(season.firm[slot], key=utilisation)
            for number in season.courts[slot]:
                budget.spend(300 * len(firm))
                free = [player for player in firm if player not in playing]
                placed = [player for player in free if season.is_guaranteed[player]][: season.size]
                others = [player for player in free if not season.is_guaranteed[player]]
                if len(free) < season.size:
                    placed, others = free, [p for p in season.reserve[slot] if p not in playing]
                if len(placed) + len(others) < season.size:
                    break
                others.sort(key=utilisation)
                costs = [2 * utilisation(player) / season.size for player in others]
                plan.append(
                    Court(slot, number, placed + _complete(season, placed, others, costs, budget))
                )
                playing.update(plan[-1].players)
                for player in plan[-1].players:
                    games[player] += slot in season.asked[player]
    return plan


def _complete(
    season: DoublesInstance,
    placed: list[int],
    others: list[int],
    costs: Sequence[float],
    budget: Budget,
) -> list[int]:
    """The combination with the lowest score, as trying them all would find it.

    `others` come lowest utilisation first, so a branch is dropped once it cannot win. Where no
    combination is inside the band, the best outside it is used.
    """
    band, unit, need = season.band, 10**season.band.decimals, season.size - len(placed)
    ratings = [season.ratings[player] for player in others]
    ascending, rating_array = sorted(ratings), np.array(ratings, np.int64)
    cost_array = np.array(costs)
    best: tuple[bool, float] = (True, inf)
    chosen: list[int] = []

    def bound(total: int, cost: float, left: int) -> tuple[bool, float]:
        least = total + sum(ascending[:left])
        most = total + sum(ascending[len(ascending) - left :])
        distance = max(least - band.target, band.target - most, 0)
        return least > band.high or most < band.low, round(cost + distance / unit, 9)

    def extend(picked: list[int], total: int, cost: float) -> None:
        nonlocal best, chosen
        left = need - len(picked)
        first = picked[-1] + 1 if picked else 0
        if left == 1:
            budget.spend(12_000 + 20 * len(others))
            totals = total + rating_array[first:]
            outside = (totals < band.low) | (totals > band.high)
            scores = (cost + cost_array[first:] + abs(totals - band.target) / unit).round(9)
            last = int(np.where(outside == outside.min(), scores, inf).argmin())
            if (score := (bool(outside[last]), float(scores[last]))) < best:
                best, chosen = score, [*picked, first + last]
            return
        tried: set[int] = set()
        for index in range(first, len(others) - left + 1):
            least_cost = cost + sum(costs[index : index + left])
            if bound(total, least_cost, left) >= best:
                break
            # A later player with the same rating can only score the same or worse.
            if (
                ratings[index] not in tried
                and bound(total + ratings[index], least_cost, left - 1) < best
            ):
                extend([*picked, index], total + ratings[index], cost + costs[index])
            tried.add(ratings[index])
            budget.spend(3_000)

    if need:
        extend([], season.total(placed), 0.0)
    return [others[index] for index in chosen]
