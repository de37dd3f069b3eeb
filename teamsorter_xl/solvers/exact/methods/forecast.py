"""Estimate in a few milliseconds how much work a count would take, without starting it.

A sweep's size follows from how many sets of players have totals in a given range. The saddlepoint
approximation gives that number to within a small factor, however large it is.
"""

from math import ceil, exp, expm1, pi

import numpy as np

from teamsorter_xl.core.arrays import Floats, Ints
from teamsorter_xl.solvers.exact.instance import SplitInstance

_MOST_LEVELS_ESTIMATED = 12
_NEWTON_STEPS, _LONGEST_STEP, _CLOSE_ENOUGH = 25, 2.0, 1e-3
_LARGEST_EXPONENT = 200
_OUTLIER_RATIO = 1.5

# Paths do not spread evenly over the states, so each further level is somewhat overestimated.
_TEAMS_FORECAST_BEST = 4


def count_work(instance: SplitInstance, best: Ints) -> float:
    """Return an estimate of the work to count all the splits that are as fair as `best`.

    `best` holds the class in each place of each team, and has shape (teams, places).
    """
    by_team = instance.ratings[:, best].sum(axis=2)  # (measures, teams)
    lowest, highest = by_team.min(axis=1), by_team.max(axis=1)
    counts, teams, totals = instance.counts, instance.teams, instance.totals
    outlier = int((best == 0).any(axis=1).argmax())
    others = np.delete(by_team, outlier, axis=1)
    if teams > 2 and (highest - lowest).max() > _OUTLIER_RATIO * (np.ptp(others, axis=1).max() + 1):
        # An outlier's team is almost forced, and leaves the other teams that much less room.
        counts = counts - np.bincount(best[outlier].astype(np.intp), minlength=len(counts))
        teams, totals = teams - 1, totals - by_team[:, outlier]
        lowest, highest = (
            np.maximum(lowest, totals - (teams - 1) * highest),
            np.minimum(highest, totals - (teams - 1) * lowest),
        )
    work = _sweep_work(instance.ratings.astype(np.float64), counts, teams, totals, lowest, highest)
    return work * _TEAMS_FORECAST_BEST / min(teams, _MOST_LEVELS_ESTIMATED)


def _sweep_work(
    ratings: Floats, counts: Ints, teams: int, totals: Ints, lowest: Ints, highest: Ints
) -> float:
    """Return an estimate of the work of a sweep that keeps team totals within a range.

    `ratings` has shape (measures, classes). `totals`, `lowest` and `highest` have shape
    (measures,).
    """
    size, measures = int(counts.sum()) // teams, len(ratings)
    most = np.minimum(counts, size)
    most[-1] = min(most[-1], 1)
    candidates = _estimate_sets(ratings, most, size, lowest, highest)
    joined_pairs = _estimate_sets(ratings[-1:], most, size, lowest[-1:], highest[-1:])
    work = 30 * joined_pairs + (160 + 25 * measures) * candidates

    players = np.repeat(np.arange(len(counts)), counts)
    stride, states = ceil((teams - 1) / _MOST_LEVELS_ESTIMATED), 1.0
    for fielded in range(0, teams - 1, stride):
        # Each team so far held the first free player, and the rest of it came from anywhere.
        anchor, others = players[fielded], players[fielded + 1 :]
        places = np.linspace(0, len(others) - 1, (teams - fielded) * size - 1).round()
        pool = np.bincount(others[places.astype(np.intp)], minlength=len(most))
        anchor_rating = ratings[:, anchor]
        branches = _estimate_sets(
            ratings,
            np.minimum(pool, most),
            size - 1,
            lowest - anchor_rating,
            highest - anchor_rating,
        )
        anchored = _estimate_sets(
            ratings[:, anchor:],
            most[anchor:],
            size - 1,
            lowest - anchor_rating,
            highest - anchor_rating,
        )
        edges = states * branches
        work += stride * (
            states * (150 + anchored / 4) + 300 * anchored + edges * (120 + 50 * measures)
        )

        done = min(fielded + stride, teams - 1)
        taken, left = ratings[:, players[:done]].sum(axis=1), teams - done
        distinct = _estimate_sets(
            ratings,
            np.bincount(players[done:], minlength=len(most)),
            done * (size - 1),
            np.maximum(done * lowest, totals - left * highest) - taken,
            np.minimum(done * highest, totals - left * lowest) - taken,
        )
        paths = states * min(branches, exp(_LARGEST_EXPONENT / stride)) ** stride
        states = max(-distinct * expm1(-paths / distinct), 1.0)
    return work


def _estimate_sets(
    ratings: Floats, most: Ints, size: int, lowest: Floats | Ints, highest: Floats | Ints
) -> float:
    """Return an estimate of how many sets of `size` players have totals within a range.

    A set takes at most `most` players from each class.
    """
    scale = np.concatenate(([1.0], np.maximum(ratings.max(axis=1), 1)))
    traits = np.vstack((np.ones(len(most)), ratings)) / scale[:, None]  # (1 + measures, classes)
    target = np.concatenate(([size], (lowest + highest) / 2)) / scale
    # The range is approximated by a bell curve of the same area.
    blur = (np.concatenate(([1.0], np.maximum(highest - lowest + 1, 1))) / scale) ** 2 / (2 * pi)
    taken = np.arange(min(int(most.max()), size) + 1)
    barred = np.where(taken <= most[:, None], 0.0, -np.inf)
    tilt = np.zeros(len(target))
    tilt[0] = np.log((size + 0.5) / (max(most.sum() - size, 0) + 0.5)) / len(taken)
    for _ in range(_NEWTON_STEPS):
        exponents = (tilt @ traits)[:, None] * taken + barred
        peaks = exponents.max(axis=1, keepdims=True)
        weights = np.exp(exponents - peaks)
        sums = weights.sum(axis=1)
        means = weights @ taken / sums
        variances = weights @ taken**2 / sums - means**2
        curvature = (traits * variances) @ traits.T + np.diag(blur)
        slope = traits @ means + blur * tilt - target
        logarithm = (np.log(sums).sum() + peaks.sum()) + blur @ tilt**2 / 2 - tilt @ target
        step = np.linalg.solve(curvature, slope)
        if slope @ step < _CLOSE_ENOUGH:
            break
        tilt -= step / max(np.abs(step @ traits).max() / _LONGEST_STEP, 1)
    logarithm += (np.log(blur).sum() - np.linalg.slogdet(curvature)[1]) / 2
    return exp(min(max(logarithm, -_LARGEST_EXPONENT), _LARGEST_EXPONENT))
