"""Each thing that is weighed, between two plans that differ in nothing else."""

from datetime import timedelta

import pytest

from teamsorter_xl.solvers.doubles.instance import Court
from teamsorter_xl.solvers.doubles.methods.pairing import choose_partners
from teamsorter_xl.solvers.doubles.methods.variety import VarietyCost
from teamsorter_xl.solvers.doubles.params import COSTS
from tests.solvers.doubles.test_instance import instance
from tests.solvers.doubles.test_solve import FIRST

A, B = [0, 1, 2, 3], [4, 5, 6, 7]


def evenings(dates, times):
    return [
        {"date": FIRST + timedelta(day), "time": f"{18 + hour}:00"}
        for day in range(dates)
        for hour in range(times)
    ]


def rated(*ratings):
    return [{"rating": rating} for rating in ratings]


def plan(courts):
    return [Court(slot, 1, list(players)) for slot, players in enumerate(courts)]


@pytest.mark.parametrize(
    ("slots", "players", "more", "better", "worse"),
    [
        pytest.param(1, rated(3.5, 3.5, 3.5, 3.5, 4), {}, [A], [[0, 1, 2, 4]], id="target"),
        pytest.param(1, rated(3, 4, 3, 4), {}, [A], [[0, 2, 1, 3]], id="sides"),
        pytest.param(2, [{}] * 6, {}, [A, [0, 4, 1, 5]], [A, [0, 1, 4, 5]], id="partners"),
        pytest.param(2, [{}] * 7, {}, [A, [0, 4, 5, 6]], [A, [0, 4, 2, 6]], id="opponents"),
        pytest.param(4, [{}] * 8, {}, [A, B, A, B], [A, A, B, B], id="spread"),
        pytest.param(evenings(2, 2), [{}] * 8, {}, [A, B, B, A], [A, B, A, B], id="late times"),
        pytest.param(
            evenings(1, 4), [{}] * 8, {"games_per_date": 4}, [A, B, A, B], [A, A, B, B], id="waits"
        ),
        pytest.param(
            2,
            rated(*[3] * 4, *[3.2] * 4),
            {"by_level": True},
            [A, B],
            [[0, 4, 1, 5], [2, 6, 3, 7]],
            id="levels",
        ),
    ],
)
def test_the_better_plan_costs_less(slots, players, more, better, worse):
    club = instance(slots, *players, **more)
    assert VarietyCost(club, plan(better)).cost() < VarietyCost(club, plan(worse)).cost()


def test_games_are_shared_between_evenings():
    club = instance(evenings(2, 4), *[{}] * 4, games_per_date=4)
    even, uneven = ([Court(slot, 1, A) for slot in slots] for slots in ((0, 2, 5, 7), (0, 1, 2, 5)))
    costs = [
        VarietyCost(club, courts).cost()
        - COSTS.sitting_out_twice * VarietyCost(club, courts).sat_out_twice()
        for courts in (even, uneven)
    ]
    assert costs[0] < costs[1]


def test_singles_are_shared_round():
    club = instance(2, *[{}] * 4, singles=True)
    shared, same = (
        VarietyCost(club, plan(layout)).cost() for layout in ([[0, 1], [2, 3]], [[0, 1], [0, 2]])
    )
    assert same - shared > 10


def test_the_last_word_on_pairs_takes_the_newest_that_are_close_enough():
    club = instance(2, *rated(3, 3.4, 3.6, 4))
    partners = [court.players[:2] for court in choose_partners(club, plan([A, A]))]
    assert sorted(partners) == [[0, 2], [0, 3]]
