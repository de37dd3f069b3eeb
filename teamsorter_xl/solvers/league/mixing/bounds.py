"""Count the repeated pairs of teammates, and work out how few there could be."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from teamsorter_xl.core.arrays import Ints
from teamsorter_xl.solvers.league.mixing.pairs import DivisionHistory, TeammatePairs
from teamsorter_xl.solvers.league.mixing.round_limits import RoundLimits


def repeats_of(
    pairs: TeammatePairs, limits_by_round: Sequence[RoundLimits], rounds: Sequence[Ints]
) -> Ints:
    """Return in how many rounds each two players are teammates again, exempt pairs included."""
    times = np.zeros(pairs.counts_as_repeat.shape, np.int64)
    for round_limits, team_of in zip(limits_by_round, rounds, strict=True):
        league = round_limits.league
        teams = team_of[[league.unit_of[player] for player in range(len(league.names))]]
        times[np.ix_(round_limits.players, round_limits.players)] += teams[:, None] == teams
    np.fill_diagonal(times, 0)
    return np.asarray(np.maximum(times - (pairs.past_weights == 0), 0))


def fewest_repeats(
    pairs: TeammatePairs, past: DivisionHistory, limits_by_round: Sequence[RoundLimits]
) -> int:
    """Return a lower bound on the repeats with these rounds' benches, whatever the ratings."""
    teams = limits_by_round[0].league.teams
    present = [set(round_limits.players) for round_limits in limits_by_round]
    exempt = [
        int((~pairs.counts_as_repeat[np.ix_(s.players, s.players)]).sum()) for s in limits_by_round
    ]
    exempt = [(count - len(playing)) // 2 for count, playing in zip(exempt, present, strict=True)]
    anyone = np.ix_(*[sorted(set().union(*present))] * 2)

    # There are only so many pairs who are new to each other.
    new = (
        int((pairs.counts_as_repeat & ~pairs.are_rivals & (pairs.past_weights == 0))[anyone].sum())
        // 2
    )
    needed = sum(_fewest_teammate_pairs(len(playing), teams) for playing in present) - sum(exempt)

    # An earlier team with more players than there are teams cannot be parted altogether.
    shared = [0, *(_fewest_teammate_pairs(len(a & b), teams * teams) for a, b in pairwise(present))]
    for round_, playing in enumerate(present):
        for earlier in past.rounds:
            forced = sum(
                _fewest_teammate_pairs(len(playing.intersection(team)), teams) for team in earlier
            )
            shared[round_] = max(shared[round_], forced)
    unparted = sum(max(count - free, 0) for count, free in zip(shared, exempt, strict=True))
    return max(needed - new, unparted)


def _fewest_teammate_pairs(players: int, teams: int) -> int:
    """Return the fewest pairs of teammates that so many players can make on so many teams.

    The fewest come from teams of even size.
    """
    size, larger = divmod(players, teams)
    return teams * size * (size - 1) // 2 + larger * size
