"""The numbers that tune the league search. None of them changes what counts as best."""

from dataclasses import dataclass
from typing import NamedTuple


class OfferShape(NamedTuple):
    bundles: int
    """How many a team puts on offer."""
    at_once: int
    """How many of them may go in one trade."""


@dataclass(frozen=True)
class TradeParams:
    """Costs are squared, in units of one typical player's worth of something to even."""

    shapes: tuple[OfferShape, ...] = (
        OfferShape(7, 7),
        OfferShape(10, 3),
        OfferShape(10, 3),
        OfferShape(18, 2),
    )
    """One is drawn for each trade. Each gives a team 130 to 180 choices."""
    keep_friends: float = 0.7
    """The chance, from 0 to 1, that a unit is offered together with the friends that it has."""
    most_stress: int = 8
    """How many times its usual weight a count can come to have while the counts are mended."""
    request_cost: float = 400
    """Of an unmet request. High enough to outweigh any likely unevenness."""


@dataclass(frozen=True)
class RunParams:
    """One run. Shares and chances are from 0 to 1, and noise is a cost as in `TradeParams`."""

    annealing_share: float = 0.5
    """Of a run's trades, those in which the penalty on uneven averages rises."""
    penalty_doublings: int = 16
    """How often it doubles meanwhile. The noise falls to nothing in as many steps."""
    annealing_noise: float = 3
    closing_patience: float = 0.2
    """The share of the trades that may pass with no narrower gap, before it is left as it is."""
    closing_noise: float = 10
    closing_from_an_end: float = 0.7
    """The chance that a trade to close the gap involves the strongest or the weakest team."""
    least_polish_share: float = 0.25
    """Of the trades, what is kept for evening the rest however long closing the gap took."""
    polish_noise: float = 6
    polish_cooling: float = 1.3
    """At 1 the noise is gone with the last trade. Above 1, the last trades have none."""
    about_a_request: float = 0.6
    """The chance that a trade looks for an unmet request to mend."""
    request_draws: int = 8
    """How many requests it draws to find one."""


@dataclass(frozen=True)
class RepairParams:
    """Trading teams into their limits."""

    patience: int = 30
    """Idle trades for each count, before what is left goes to the integer programme."""
    patience_a_team: int = 3
    average_penalty: float = 3_000
    """Times the penalty that annealing starts with. It steers only among trades that mend alike."""
    noise: float = 10_000
    most_urgent_first: float = 0.5
    """The chance, from 0 to 1, that a trade is about the first count that is past its limits."""
    partners_drawn: int = 3
    """How many teams are drawn, of which the most promising is traded with."""
    shaking_trades: int = 12
    """Random trades that give a later run a start of its own."""


@dataclass(frozen=True)
class SearchParams:
    """The whole search, at the usual time limit. A longer limit buys more and longer runs."""

    trades_a_run: int = 600
    trades_a_team: int = 70
    trades_a_team_with_requests: int = 150
    more_trades_a_column: float = 0.4
    """For each count past the usual four. Each one leaves fewer trades that keep every limit."""
    trades_in_all: int = 5_500
    fewest_runs: int = 3
    most_runs: int = 12
    too_few_trades_a_team: int = 30
    """Where the budget gives each run less than this, one run takes it all."""
    negligible_gap: float = 1 / 1500
    """Of the ratings' range. Chasing a smaller gap would use up every trade that evens the rest."""
    most_teams_for_lesser_counts: int = 12
    """Past this, the integer programme is too slow to be worth a count that ranks below sizes."""
    most_alternatives: int = 4
    parted_teammates: float = 0.25
    """The share of pairs of teammates that an alternative must part."""
    more_unmet_requests: float = 0.1
    """The share by which an alternative may meet fewer requests, and one more."""


TRADE, RUN, REPAIR, SEARCH = TradeParams(), RunParams(), RepairParams(), SearchParams()
