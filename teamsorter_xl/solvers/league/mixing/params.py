"""Hold the costs of repeats, and the numbers that tune the search for few of them."""

from dataclasses import dataclass


@dataclass(frozen=True)
class RepeatCosts:
    """These are the costs of two players being teammates once more.

    The costs are whole numbers, so that their sums are exact.
    """

    latest: int = 32
    """A pair costs this for being together in the last past round, or in any planned round."""
    oldest: int = 8
    """The cost of a past round falls towards this with age. A pair's past rounds add up."""
    fading: float = 0.7
    """This share of the difference between `latest` and `oldest` is left after each round."""
    again: int = 2
    """Each further planned round together costs this much more, to spread repeats over pairs."""
    parted_friends: int = 10**5
    rivals_together: int = 10**10


@dataclass(frozen=True)
class SwapSearchParams:
    """These numbers tune the tabu search over swaps.

    A fault of 1 is one player too many, or a strength that is off by one typical player.
    """

    most_swaps_weighed: int = 5_000
    """One step weighs at most about this many swaps."""
    tenure: tuple[int, int] = (3, 12)
    """A unit may not go back to a team for a random number of steps in this range."""
    least_fault: float = 0.6
    """A strength that is outside its window at all has at least this fault."""
    first_price: float = 200
    """A fault starts at this price, in the units of `RepeatCosts`.

    The price is high, so that the first descent has few faults.
    """
    price_range: tuple[float, float] = (10, 1e8)
    price_rise: float = 4e-5
    """At each step the price rises by this share, times the steps since the last with no fault."""
    steepest_rise: float = 0.03
    price_fall: float = 0.9
    """The price is multiplied by this after a step that has no fault, but is no better."""
    longest_at_fault: int = 1_000
    """A search that has a fault is not abandoned until it has had one for this many steps."""


@dataclass(frozen=True)
class PlanParams:
    """These numbers tune the overall plan of the search for rounds.

    Shares are from 0 to 1, of the work that is left.
    """

    first_teams_share: float = 0.3
    """This share goes to finding teams that keep the rules and show how close they can be."""
    orders_of_turns: int = 30
    """Up to this many orders of bench turns are tried, to get teams within the tolerance."""
    design_share: float = 0.2
    round_by_round_share: float = 0.9
    polish_share: float = 0.05
    first_patience: int = 100
    """The search of a new round ends after this many steps with nothing better."""
    patience_per_unit: int = 15
    """Each later search ends after this many steps per unit with nothing better."""
    fruitless_starts: int = 30
    """The search ends after this many fruitless starts in a row, at the usual time limit.

    It ends sooner if the repeats are down to their lower bound.
    """
    fruitless_starts_alone: int = 3
    """This replaces `fruitless_starts` where there is only one round."""
    most_windows: int = 12
    """A single round tries up to this many windows of strength in turn."""
    work_per_window: int = 12_000_000
    """Each of those windows may take this much work."""


COSTS, SWAP_SEARCH, PLAN = RepeatCosts(), SwapSearchParams(), PlanParams()
