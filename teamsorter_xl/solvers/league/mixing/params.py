"""What a repeat costs, and the numbers that tune the search for few of them."""

from dataclasses import dataclass


@dataclass(frozen=True)
class RepeatCosts:
    """Of two players being teammates once more. They are whole numbers, so that sums are exact."""

    latest: int = 32
    """For having been so in the last past round, or in any of those that are being planned."""
    oldest: int = 8
    """What that falls towards with age. A pair's past rounds are added up."""
    fading: float = 0.7
    """From 0 to 1: how much of the difference is left after each round."""
    again: int = 2
    """More for each further planned round together, so that repeats are spread over the pairs."""
    parted_friends: int = 10**5
    rivals_together: int = 10**10


@dataclass(frozen=True)
class WalkParams:
    """The tabu search. A fault is one player too many, or a strength off by one typical player."""

    most_swaps_weighed: int = 5_000
    """In one step."""
    tenure: tuple[int, int] = (3, 12)
    """The fewest and the most steps for which a unit may not go back to a team."""
    least_fault: float = 0.6
    """Of a strength that is outside its window at all."""
    first_price: float = 200
    """Of a fault, in the units of `RepeatCosts`. It is high, so that the first way down has few."""
    price_range: tuple[float, float] = (10, 1e8)
    price_rise: float = 4e-5
    """The share by which it rises at a step, for each step since there was last no fault."""
    steepest_rise: float = 0.03
    price_fall: float = 0.9
    """What is left of it after a step that has no fault, but is no better."""
    longest_at_fault: int = 1_000
    """Steps. Until then a search is not left while it has a fault."""


@dataclass(frozen=True)
class PlanParams:
    """Shares are from 0 to 1, of the work that is left."""

    first_teams_share: float = 0.3
    """For teams that keep the rules, and show how close the strengths can be."""
    orders_of_turns: int = 30
    """The most that are tried, for benches that leave teams within the tolerance."""
    design_share: float = 0.2
    round_by_round_share: float = 0.9
    polish_share: float = 0.05
    first_patience: int = 100
    """Steps with nothing better after which a new round is left, and the next begun."""
    patience_a_unit: int = 15
    """The same for each later search, by the number of units."""
    fruitless_starts: int = 30
    """In a row, at the usual time limit, unless the repeats are down to their bound."""
    fruitless_starts_alone: int = 3
    """The same where there is one round."""
    most_windows: int = 12
    """Of strength, that a lone round tries in turn, each for no more than the next."""
    work_a_window: int = 12_000_000


COSTS, WALK, PLAN = RepeatCosts(), WalkParams(), PlanParams()
