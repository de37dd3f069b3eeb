"""The numbers that tune the exact search. None of them changes what counts as fairest."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ExactParams:
    """Shares and chances are from 0 to 1. Work is in the units of `Budget`."""

    first_patience: int = 40
    """Idle moves of the first local search, besides those for each team."""
    first_patience_a_team: int = 2
    long_patience: int = 4_000
    """The same, where no proof is within reach and local search is all there is."""
    long_patience_a_team: int = 20
    local_search_share: float = 0.2
    """Kept back from the proof, so that a failed one leaves room to improve the split."""
    most_exchanged: int = 5
    """Players that a team gives in one exchange."""
    most_subsets: int = 500
    """Ways to pick them. A larger team picks within a sample of its places."""
    most_partners: int = 200
    exchanges_a_move: int = 60_000
    """How many are weighed at once, which decides how many partner teams there are."""
    failures_before_a_kick: int = 12
    any_team: float = 0.2
    """The chance that a move is about any team, and not one that decides a spread."""

    first_width: int = 500
    """States followed at each level of a narrow sweep."""
    widening: int = 6
    """How many times wider the next sweep is, after one that was too narrow to prove anything."""
    first_cap: float = 0.25
    """Where the cap on the largest spread starts, from the lower bound to the best split."""
    cap_growth: float = 0.2
    """The share of its distance from the lower bound by which a cap that is too low rises."""

    small_roster: int = 32
    small_count_share: float = 0.85
    """A small roster is counted if the forecast is within this share of the work that is left."""
    large_count_share: float = 0.25
    """The same for a larger one, whose teams are not worth waiting as long for."""
    glance_work: int = 150_000_000
    """For a count that the forecast speaks against, since a forecast can be too gloomy."""
    wandering_moves: int = 300
    """Without a count, a walk of this many moves finds equally fair splits to draw from."""
    wandering_work: int = 50_000_000


PARAMS = ExactParams()
