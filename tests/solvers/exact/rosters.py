"""Seeded, made-up rosters."""

import random

from benchmarks.rosters import SHAPES, random_request


def small_request(seed):
    """Return a request that brute force finishes in a few hundredths of a second."""
    rng = random.Random(seed)
    teams, size = rng.choice([(2, 2), (2, 4), (2, 6), (3, 2), (3, 3), (4, 2), (5, 2), (2, 5)])
    players = teams * size - rng.randrange(teams)
    return random_request(players, teams, rng.choice([1, 1, 2, 3, 4]), rng.choice([*SHAPES]), seed)


def names_by_team(result):
    return [[member.name for member in team.members] for team in result.teams]
