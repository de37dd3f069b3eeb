"""Hold the numbers that tune the exact search. None changes which split counts as fairest."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ExactParams:
    """These parameters tune the local search, the sweeps and the count of optimal splits.

    Shares and chances are from 0 to 1. Work is in the units of `Budget`.
    """

    first_patience: int = 40
    """The first local search stops after this many moves without gain, plus some for each team."""
    first_patience_a_team: int = 2
    long_patience: int = 4_000
    """This patience applies instead where no proof is in reach, and only local search is left."""
    long_patience_a_team: int = 20
    local_search_share: float = 0.2
    """This share is held back from the proof, so that a failed proof leaves time to improve."""
    most_exchanged: int = 5
    """A team gives at most this many players in one exchange."""
    most_subsets: int = 500
    """If there are more ways than this to pick those players, they come from a sample of places."""
    most_partners: int = 200
    exchanges_a_move: int = 60_000
    """A move weighs about this many exchanges at once, which sets the number of partner teams."""
    failures_before_a_kick: int = 12
    any_team: float = 0.2
    """With this chance a move starts from any team, rather than one that decides a spread."""

    first_width: int = 500
    """The first narrow sweep follows this many states at each level."""
    widening: int = 6
    """After a sweep that was too narrow to prove anything, the next is this many times wider."""
    first_cap: float = 0.25
    """The cap on the largest spread starts this far from the lower bound to the best split."""
    cap_growth: float = 0.2
    """A cap that proves too low rises by this share of its distance from the lower bound."""

    small_roster: int = 32
    small_count_share: float = 0.85
    """A small roster is counted if the forecast is within this share of the remaining work."""
    large_count_share: float = 0.25
    """A larger roster gets this smaller share, because its count is less worth waiting for."""
    glance_work: int = 150_000_000
    """A count that is forecast not to fit still gets this much work, as forecasts can be high."""
    wandering_moves: int = 300
    """Without a count, a random walk of this many moves finds equally fair splits to draw from."""
    wandering_work: int = 50_000_000


PARAMS = ExactParams()
