"""How many pairs repeat, and how few could."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from teamsorter_xl.core.arrays import Ints
from teamsorter_xl.solvers.league.mixing.pairs import Pairs, Past
from teamsorter_xl.solvers.league.mixing.round_limits import RoundLimits


def repeats_of(pairs: Pairs, stages: Sequence[RoundLimits], rounds: Sequence[Ints]) -> Ints:
    """Return in how many rounds each two players are teammates again, exempt or not."""
    times = np.zeros(pairs.counts.shape, np.int64)
    for stage, team_of in zip(stages, rounds, strict=True):
        league = stage.league
        teams = team_of[[league.unit_of[player] for player in range(len(league.names))]]
        times[np.ix_(stage.players, stage.players)] += teams[:, None] == teams
    np.fill_diagonal(times, 0)
    return np.asarray(np.maximum(times - (pairs.past_weights == 0), 0))


def fewest_repeats(pairs: Pairs, past: Past, stages: Sequence[RoundLimits]) -> int:
    """Return a lower bound on the repeats with these benches, whatever the ratings."""
    teams = stages[0].league.teams
    present = [set(stage.players) for stage in stages]
    exempt = [int((~pairs.counts[np.ix_(s.players, s.players)]).sum()) for s in stages]
    exempt = [(count - len(own)) // 2 for count, own in zip(exempt, present, strict=True)]
    anyone = np.ix_(*[sorted(set().union(*present))] * 2)

    # There are only so many pairs who are new to each other.
    new = int((pairs.counts & ~pairs.are_rivals & (pairs.past_weights == 0))[anyone].sum()) // 2
    needed = sum(_pairs_among(len(own), teams) for own in present) - sum(exempt)

    # An earlier team with more players than there are teams cannot be parted altogether.
    shared = [0, *(_pairs_among(len(a & b), teams * teams) for a, b in pairwise(present))]
    for round_, own in enumerate(present):
        for earlier in past.rounds:
            forced = sum(_pairs_among(len(own.intersection(team)), teams) for team in earlier)
            shared[round_] = max(shared[round_], forced)
    unparted = sum(max(count - free, 0) for count, free in zip(shared, exempt, strict=True))
    return max(needed - new, unparted)


def _pairs_among(players: int, teams: int) -> int:
    """Return the fewest pairs of teammates, which is with teams of even size."""
    size, larger = divmod(players, teams)
    return teams * size * (size - 1) // 2 + larger * size
