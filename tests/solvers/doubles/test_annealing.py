"""Each cost, in a season where nothing else speaks for the same plan."""

from datetime import timedelta
from random import Random

import pytest

from teamsorter_xl.core.budget import Budget
from teamsorter_xl.solvers.doubles.instance import Court
from teamsorter_xl.solvers.doubles.methods.annealing import Annealer
from teamsorter_xl.solvers.doubles.methods.pairing import count_meetings
from tests.solvers.doubles.test_instance import instance
from tests.solvers.doubles.test_solve import FIRST

pytestmark = pytest.mark.parametrize("seed", range(3))


def two_courts(dates):
    return [{"date": FIRST + timedelta(day), "courts": 2} for day in range(dates)]


def annealed(club, seed):
    """Return the plan that annealing makes from the same two courts on every date.

    At the start the first four players share one court, and the last four the other.
    """
    fours = ([0, 1, 2, 3], [4, 5, 6, 7])
    plan = [Court(s, n + 1, list(fours[n])) for s in range(len(club.slots)) for n in range(2)]
    Annealer(club, plan, Random(seed)).run(lambda *_: 0, 8_000, 8, Budget(10), strict=True)
    return plan


def test_players_meet_new_faces(seed):
    met = count_meetings(
        [court.players for court in annealed(instance(two_courts(7), *[{}] * 8), seed)]
    )
    assert sum(are_partners for *_, are_partners in met) >= 26  # of 28, and chance gives 18


def test_one_court_goes_far_from_the_target_so_that_the_other_is_inside_the_band(seed):
    ratings = [3, 3, 3, 3, 5, 5, 5, 5]
    club = instance(two_courts(1), *({"rating": r} for r in ratings), target=14)
    assert club.score(annealed(club, seed)).outside_band == 1


def test_seats_stay_as_they_were_planned(seed):
    fours = [[f"P{n:03}" for n in range(first, first + 4)] for first in (0, 4)]
    slots = two_courts(3)
    earlier = [
        {"date": s["date"], "court": n + 1, "players": fours[n]} for s in slots for n in (0, 1)
    ]
    club = instance(slots, *[{}] * 8, earlier=earlier)
    assert club.score(annealed(club, seed)).seats_changed == 0
