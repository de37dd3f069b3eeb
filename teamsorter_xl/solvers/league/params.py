"""The numbers that tune the league search. Only `Weights` and `Unseen` change what is best."""

from dataclasses import dataclass
from typing import NamedTuple


@dataclass(frozen=True)
class Weights:
    """How much each thing matters among what is left to even, once the counts, the gap in strength
    and the requests are settled. Costs go by the square, so twice the weight costs four times."""

    coaches: float = 8
    """Head coaches and assistants together."""
    skill: float = 7
    womens_skill: float = 5.5
    women: float = 4.4
    sizes: float = 4
    attendance: float = 3.2
    newcomers: float = 2.8
    quarter_at_an_end: float = 2.8
    """The strongest quarter of the players, and the weakest."""
    each_skill: float = 2.6
    an_answer: float = 2
    """Each other gender, position or category, and those who give no gender."""
    one_a_team_at_an_end: float = 1.3
    """As many of the strongest as there are teams, and of the weakest."""
    two_a_team_at_an_end: float = 0.8
    turnout: float = 0.8
    """On each game date."""
    distance_from_the_mean: float = 0.7
    """Of each player's rating."""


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
    keep_friends: float = 0.6
    """The chance, from 0 to 1, that a unit is offered together with the friends that it has."""
    wish_cost: float = 1_200
    """Of a wish that is not met. High enough to outweigh any likely unevenness."""


@dataclass(frozen=True)
class RunParams:
    """One run. Shares and chances are from 0 to 1, and noise is a cost as in `TradeParams`."""

    annealing_share: float = 0.65
    """Of a run's trades, those in which the penalty on uneven averages rises."""
    penalty_doublings: int = 16
    """How often it doubles meanwhile."""
    noise: float = 10
    """At the start of annealing and of polishing, and all through closing the gap."""
    polish_cooling: float = 1.3
    """At 1 the noise is gone with the last trade. Above 1, the last trades have none."""
    closing_share: float = 0.2
    """The share of the trades that may pass with no narrower gap, before it is left as it is."""
    heat_for_wishes: float = 0.9
    """As `Aim` has it, at the start of a run, where more are unmet than there are teams."""
    about_a_wish: float = 0.85
    """The chance that a trade is about a wish that is not met, if there is one."""


@dataclass(frozen=True)
class RepairParams:
    """Trading teams into their limits."""

    patience: int = 30
    """Idle trades for each count, before what is left goes to the integer programme."""
    patience_for_floors: int = 10
    """The same once only floors fall short, since those are often out of reach."""
    patience_a_team: int = 3
    average_penalty: float = 3_000
    """Times the penalty that annealing starts with. It steers only among trades that mend alike."""
    noise: float = 10_000
    """As in `TradeParams`. It gives each seed a start of its own."""
    partners_drawn: int = 3
    """How many teams are drawn, of which the most promising is traded with."""
    shaking_trades: int = 12
    """Random trades that give a later run a start of its own."""


@dataclass(frozen=True)
class TabuParams:
    """Moving single units. Two who are kept apart cost 1 while they share a team."""

    count_weight: float = 0.1875
    """Of a count that is one past its limit. Every move upsets some count, so it is low."""
    hard_count_weight: float = 0.75
    tenure: float = 10
    """The most steps, drawn by chance, for which a unit may not go back."""
    tenure_a_misplaced: float = 0.6
    wider_every: int = 3
    """Steps from one that looks beyond the misplaced units to the next."""
    steps_a_unit: int = 2_000
    strength_weights: tuple[float, ...] = (0.002, 0.008, 0.03)
    """Of a team's total being off by a typical player's worth, squared. Walks take turns."""
    walks: int = 30
    """To narrow the gap in strength, each from the closest teams so far."""
    most_moves: int = 20_000
    """Units times teams. Past this, a step is too slow."""
    fewest_pairs_a_unit: float = 1.5
    """With fewer that are kept apart, the integer programme does better."""


@dataclass(frozen=True)
class CoverParams:
    """The exact search among candidate teams."""

    most_listed_counts: int = 1_800_000
    """Candidates, or parts of them, times their counts. Past this, an even sample is taken."""
    most_pairings: int = 1_500_000
    """Of parts, for one team. Like the last, it bounds the memory."""
    most_levels: int = 2_000
    """Strengths that a window may start from, for each size of team."""
    most_limits: int = 24
    """Ways to place the limits of the counts that are more than one apart."""
    most_to_relax: int = 20_000
    """With more candidates, the linear relaxation is too slow."""
    most_units_for_counts: int = 36
    """With more, too many teams are possible before their strength is looked at."""
    most_choices: int = 1_500
    """Units times teams, for the integer programme that stands in where candidates are too many."""


@dataclass(frozen=True)
class DrawParams:
    """Wandering among teams that look as good as the best."""

    most_players: int = 48
    """In a larger league, the search ends somewhere else with each seed anyway."""
    trades: int = 400
    firm_trades: int = 4
    """After each trade that may widen the gap in strength, those that may not."""
    penalty: float = 3_000
    """On strengths outside the best teams', times the penalty that annealing starts with."""
    noise: float = 20
    """As in `TradeParams`."""


@dataclass(frozen=True)
class LeagueSearchParams:
    """The whole search, at the usual time limit. A longer limit buys more and longer runs."""

    trades_a_run: int = 450
    trades_a_unit: int = 15
    """In a small league, where that is less."""
    trades_a_team: int = 65
    """In a large league, where that is more. Divisions share them out, as they do the work."""
    fewest_trades_a_team: int = 15
    least_gain: float = 0.1
    """The share by which a run must even the rest, for another to follow."""
    patience: int = 1_000
    """Trades for each team that may pass with no narrower gap and no more wishes met."""
    trades_a_wish: int = 20
    """With fewer for each wish that is unmet at first, there is no annealing."""
    most_ties: int = 3
    """Runs in a row that meet just as many wishes as the best."""
    negligible_gap: float = 1 / 1500
    """Of the ratings' range. Chasing a smaller gap would use up every trade that evens the rest."""
    most_teams_for_lesser_counts: int = 12
    """Past this, the integer programme is too slow to be worth a count that ranks below sizes."""
    fewest_teams_to_deal: int = 100
    """With fewer, there are trades enough for every team."""
    deals: int = 60
    most_alternatives: int = 4
    parted_teammates: float = 0.25
    """The share of pairs of teammates that an alternative must part."""
    more_unmet_requests: float = 0.1
    """The share by which an alternative may meet fewer requests, and one more."""


@dataclass(frozen=True)
class Shares:
    """How much of the work that is left a step may take, from 0 to 1."""

    trial: float = 0.3
    """For a step that prepares the way, or may well come to nothing."""
    attempt: float = 0.5
    """For an engine that has another to fall back on."""
    bulk: float = 0.8
    """For the main search, when something small is still to come."""


@dataclass(frozen=True)
class BeamParams:
    """Moving few players. A level is all the arrangements that move the same number."""

    work_a_rebuild: int = 150_000_000
    most_rebuilds: int = 12
    """In a row that find nothing better."""
    least_width: int = 6
    """How many arrangements to go on from at each level, if each can then have `fewest_steps`."""
    most_width: int = 200
    fewest_steps: int = 500
    levels_a_team: int = 3
    """The work is planned for no more levels than this for each team."""
    patience: int = 8
    """How many levels may pass with nothing better."""
    most_visits: int = 6
    """To one level, by steps that move only new players."""
    slack: float = 2
    """About how many counts may be one off, in the part of the beam that goes by strength alone."""


@dataclass(frozen=True)
class Unseen:
    """What an organiser cannot tell apart. It changes which teams count as equally good."""

    gap: float = 0.2
    """Between teams' averages of anything but skill, in standard deviations of the players."""
    strength_gap: float = 0.03
    weight: float = 1
    """Nobody would look at a rule with less."""


WEIGHTS = Weights()
TRADE = TradeParams()
RUN = RunParams()
REPAIR = RepairParams()
TABU = TabuParams()
COVER = CoverParams()
DRAW = DrawParams()
SEARCH = LeagueSearchParams()
SHARE = Shares()
BEAM = BeamParams()
UNSEEN = Unseen()
