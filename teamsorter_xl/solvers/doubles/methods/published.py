"""Plan a season by the published method: one court at a time, with no looking ahead.

Guaranteed players are placed first. The other seats go to the combination of regular players with
the lowest 2 x average utilisation + distance from the target, among those inside the band.
"""

from collections.abc import Sequence
from math import fsum, inf

import numpy as np

from teamsorter_xl.core.budget import Budget
from teamsorter_xl.solvers.doubles.instance import Court, DoublesInstance, Plan


def published_plan(instance: DoublesInstance, budget: Budget) -> Plan:
    """Return the plan that the published method makes, filling one court at a time."""
    games, plan = list(instance.played), Plan()

    def utilisation(player: int) -> float:
        """Return a player's games so far, divided by the number of slots that they asked for."""
        return games[player] / max(instance.requested[player], 1)

    for slots in instance.days:
        playing: set[int] = set()
        for slot in slots:
            firm = sorted(instance.firm[slot], key=utilisation)
            for number in instance.courts[slot]:
                budget.spend(300 * len(firm))
                free = [player for player in firm if player not in playing]
                placed = [player for player in free if instance.is_guaranteed[player]][
                    : instance.size
                ]
                others = [player for player in free if not instance.is_guaranteed[player]]
                if len(free) < instance.size:
                    placed, others = free, [p for p in instance.reserve[slot] if p not in playing]
                if len(placed) + len(others) < instance.size:
                    break
                others.sort(key=utilisation)
                costs = [2 * utilisation(player) / instance.size for player in others]
                plan.append(
                    Court(
                        slot,
                        number,
                        placed + _best_completion(instance, placed, others, costs, budget),
                    )
                )
                playing.update(plan[-1].players)
                for player in plan[-1].players:
                    games[player] += slot in instance.asked[player]
    return plan


def _best_completion(
    instance: DoublesInstance,
    placed: list[int],
    others: list[int],
    costs: Sequence[float],
    budget: Budget,
) -> list[int]:
    """Return the players from `others` who best fill a court that already has `placed`.

    The result is the combination with the lowest score, as trying them all would find it. `others`
    must come lowest utilisation first, so that a branch can be dropped once it cannot win. If no
    combination is inside the band, the best one outside it is returned.
    """
    band = instance.band
    unit = 10**instance.band.decimals
    seats_to_fill = instance.size - len(placed)
    ratings = [instance.ratings[player] for player in others]
    ascending, rating_array = sorted(ratings), np.array(ratings, np.int64)
    cost_array = np.array(costs)
    best: tuple[bool, float] = (True, inf)
    chosen: list[int] = []

    def bound(total: int, cost: float, left: int) -> tuple[bool, float]:
        """Return a lower bound on (outside the band, score) with `left` seats still to fill."""
        least = total + sum(ascending[:left])
        most = total + sum(ascending[len(ascending) - left :])
        distance = max(least - band.target, band.target - most, 0)
        return least > band.high or most < band.low, round(cost + distance / unit, 9)

    def extend(picked: list[int], total: int, cost: float) -> None:
        """Try each promising way to fill the remaining seats, and record the best in `chosen`."""
        nonlocal best, chosen
        left = seats_to_fill - len(picked)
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
            least_cost = cost + fsum(costs[index : index + left])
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

    if seats_to_fill:
        extend([], instance.total_rating(placed), 0.0)
    return [others[index] for index in chosen]
