import random
from itertools import product

import numpy as np
import pytest

from teamsorter_xl.solvers.league.rule_kinds import Slots
from teamsorter_xl.solvers.league.slots import NO_SLOT, Timetable


@pytest.mark.parametrize("seed", range(40))
def test_as_many_teams_get_a_slot_as_can(seed):
    rng = random.Random(seed)
    room = [rng.randint(0, 3) for _ in range(3)]
    clashes = np.array([[rng.random() < 0.45 for _ in room] for _ in range(5)])

    def is_sound(way):
        suits = all(slot == NO_SLOT or not clashes[team, slot] for team, slot in enumerate(way))
        return suits and all(way.count(slot) <= most for slot, most in enumerate(room))

    found = Timetable(Slots("ABC", {}, room, {}), {}, 0, 5).suiting(clashes)
    ways = filter(is_sound, product(range(-1, 3), repeat=5))
    assert is_sound(found)
    assert found.count(NO_SLOT) == min(way.count(NO_SLOT) for way in ways)
