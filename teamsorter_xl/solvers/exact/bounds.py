"""Bound the totals of the weakest and the strongest team, before any search."""

from dataclasses import dataclass

import numpy as np

from teamsorter_xl.core.arrays import Ints
from teamsorter_xl.solvers.exact.instance import SplitInstance


@dataclass(frozen=True)
class Bounds:
    """In every split, some team's total is at most `low`, and some team's is at least `high`.

    Both arrays have shape (measures,).
    """

    low: Ints
    high: Ints

    @classmethod
    def of(cls, instance: SplitInstance) -> "Bounds":
        """Return the tightest bounds on each measure that quick arguments about ratings give."""
        low, high = [], []
        for ratings in instance.ratings:
            everyone = np.sort(np.repeat(ratings, instance.counts))
            grid_low, grid_high = _most_even_totals(ratings, instance)
            star_low, star_high = _bounds_from_strongest(everyone, instance.teams)
            # Negating the ratings turns the weakest players into the strongest.
            weak_high, weak_low = _bounds_from_strongest(-everyone[::-1], instance.teams)
            if instance.team_size == 2 and instance.placeholders:
                grid_low, grid_high = _bounds_from_lone_players(
                    ratings, instance, grid_low, grid_high
                )
            low.append(min(grid_low, star_low, -weak_low))
            high.append(max(grid_high, star_high, -weak_high))
        return cls(np.array(low, dtype=np.int64), np.array(high, dtype=np.int64))


def _most_even_totals(ratings: Ints, instance: SplitInstance) -> tuple[int, int]:
    """Return the lowest and highest team total if the totals were as even as possible.

    Totals can differ only by multiples of the real ratings' common divisor. For example, with whole
    ratings and a median of 5.5, a team with a placeholder always ends in a half.
    """
    base = int(ratings[0])
    step = max(int(np.gcd.reduce(ratings[:-1] - base)), 1)
    totals = np.zeros(instance.teams, dtype=np.int64)
    totals[: instance.placeholders] = (ratings[-1] - base) % step
    totals = np.sort(totals) + base * instance.team_size
    rounds, extra = divmod(int(ratings @ instance.counts - totals.sum()) // step, instance.teams)
    totals += rounds * step
    totals[:extra] += step
    return int(totals.min()), int(totals.max())


def _bounds_from_lone_players(
    ratings: Ints, instance: SplitInstance, low: int, high: int
) -> tuple[int, int]:
    """Return the bounds `low` and `high` on team totals, tightened for teams of two.

    This is for when some teams have a placeholder. With q real pairs, one of the q + 1 strongest
    players is paired with a placeholder or with another of them. The same holds for the weakest
    players.
    """
    real = np.sort(np.repeat(ratings[:-1], instance.counts[:-1]))
    pairs = instance.teams - instance.placeholders
    weak, strong, placeholder = int(real[pairs]), int(real[-1 - pairs]), int(ratings[-1])
    return min(low, weak + max(weak, placeholder)), max(high, strong + min(strong, placeholder))


def _bounds_from_strongest(ascending: Ints, teams: int) -> tuple[int, int]:
    """Return the (low, high) bounds on team totals that the strongest players force.

    The strongest players lift their teams even when they have the weakest teammates.
    """
    size = len(ascending) // teams
    prefix_sums = np.concatenate(([0], np.cumsum(ascending)))
    total = prefix_sums[-1]

    # The q strongest sit in at most q teams, which leaves the other teams that much less.
    q = np.arange(1, teams)
    lifted = total - prefix_sums[-1 - q] + prefix_sums[q * (size - 1)]
    low = ((total - lifted) // (teams - q)).min()
    high = (-(-lifted // q)).max()

    # Of the strongest (j - 1) * teams + 1 players, some team holds j.
    j = np.arange(1, size + 1)
    first = len(ascending) - (j - 1) * teams - 1
    high = max(high, (prefix_sums[first + j] - prefix_sums[first] + prefix_sums[size - j]).max())

    if size == 2:
        high = max(high, (ascending + ascending[::-1]).max())
    return int(low), int(high)
