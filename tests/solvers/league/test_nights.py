import random
from itertools import product

import numpy as np
import pytest

from teamsorter_xl import form_league
from teamsorter_xl.solvers.league.rules.night_matching import NO_NIGHT, match_nights
from tests.solvers.league.test_solve import league


@pytest.mark.parametrize("seed", range(40))
def test_as_many_teams_get_a_night_as_can(seed):
    rng = random.Random(seed)
    room = [rng.randint(0, 3) for _ in range(3)]
    clashes = np.array([[rng.random() < 0.45 for _ in room] for _ in range(5)])

    def is_sound(way):
        suits = all(night == NO_NIGHT or not clashes[team, night] for team, night in enumerate(way))
        return suits and all(way.count(night) <= most for night, most in enumerate(room))

    found = match_nights(~clashes, room)
    ways = filter(is_sound, product(range(-1, 3), repeat=5))
    assert is_sound(found)
    assert found.count(NO_NIGHT) == min(way.count(NO_NIGHT) for way in ways)


def test_a_team_that_keeps_its_night_takes_up_room_there():
    rng = random.Random(1)
    players = [
        {"rating": rng.randint(1, 9), "cannot_practise": ["Tue"] * (rng.random() < 0.15)}
        for _ in range(720)
    ]
    request = league(60, *players) | {"nights": ["Mon", "Tue"], "teams_a_night": 30}
    request["team_nights"] = {f"Team {number}": "Mon" for number in range(51, 61)}
    everyone = request["participants"]
    for one, other in (rng.sample(everyone, 2) for _ in range(300)):
        one.setdefault("keep_apart", []).append(other["name"])
    result = form_league(request, seed=1, time_limit=3)
    assert [team.night for team in result.teams].count("Mon") == 30
    assert {team.night for team in result.teams[50:]} == {"Mon"}
    assert result.meta.gaps.size == 0
