import random

import pytest

from tests.books import asked, by_first_choices, ratings, sort


def rated(numbers):
    return [["Name", "Rating"], *([f"P{n}", number] for n, number in enumerate(numbers))]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ([6, 7, 5, 8, 67, 4, 78, 55, 3], [6, 7, 5, 8, 6.7, 4, 7.8, 5.5, 3]),
        ([62, 71, 55, 850, 66, 90], [62, 71, 55, 85, 66, 90]),
        ([1400, 1520, 149, 1610, 1380], [1400, 1520, 1490, 1610, 1380]),
        ([3, 4, -5, 2, 5, 4], [3, 4, 5, 2, 5, 4]),
    ],
)
def test_every_slip_is_asked_about_and_the_first_choice_mends_it(typed, meant):
    assert len(asked(sort, rated(typed))) == sum(a != b for a, b in zip(typed, meant, strict=True))
    read = ratings(by_first_choices(sort, rated(typed))[0])
    assert [read[f"P{n}"] for n in range(len(typed))] == meant


@pytest.mark.parametrize("seed", range(30))
def test_no_smooth_spread_is_refused(seed):
    rng = random.Random(seed)
    draw = [
        lambda: rng.randint(2, 12),
        lambda: rng.gauss(8, 3),
        lambda: rng.lognormvariate(5, 0.8),
    ][seed % 3]
    assert len(ratings(sort(rated([round(draw(), 1) for _ in range(40)]), time_limit=0.05))) == 40
