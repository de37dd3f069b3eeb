import random
from itertools import product

import numpy as np
import pytest

from teamsorter_xl.solvers.league.rules.night_matching import NO_NIGHT, matched_nights


@pytest.mark.parametrize("seed", range(40))
def test_as_many_teams_get_a_night_as_can(seed):
    rng = random.Random(seed)
    room = [rng.randint(0, 3) for _ in range(3)]
    clashes = np.array([[rng.random() < 0.45 for _ in room] for _ in range(5)])

    def is_sound(way):
        suits = all(night == NO_NIGHT or not clashes[team, night] for team, night in enumerate(way))
        return suits and all(way.count(night) <= most for night, most in enumerate(room))

    found = matched_nights(~clashes, room)
    ways = filter(is_sound, product(range(-1, 3), repeat=5))
    assert is_sound(found)
    assert found.count(NO_NIGHT) == min(way.count(NO_NIGHT) for way in ways)
