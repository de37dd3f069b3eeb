"""The numbers that tune the season search."""

from dataclasses import dataclass


@dataclass(frozen=True)
class DoublesSearchParams:
    moves_a_seat: int = 3_000
    """Annealing moves for each seat of the season, at the usual time limit."""
    band_rounds: int = 6
    """How often to anneal into the band and win back the fairness, before settling for less."""
    band_share: float = 0.1
    """The share of the moves, from 0 to 1, that one such round gets."""
    band_heat: float = 25.0
    """The starting temperature of such a round, on the scale of `DoublesCosts`."""
    polish_share: float = 0.95
    """The share of the moves for the last run, in which fairness may not bend."""
    polish_heat: float = 20.0
    rotation_share: float = 0.1
    """Of the moves, for polishing a perfect rotation where the season has room for one."""
    rotation_heat: float = 3.0


@dataclass(frozen=True)
class HeldBack:
    """The share of the work that is left, from 0 to 1, that each step must leave for later ones."""

    published_method: float = 0.6
    """Where it is run only to be compared with."""
    filling_courts: float = 0.5
    trying_all: float = 0.7
    seating_everyone: float = 0.5
    settling_the_band: float = 0.8
    rotation: float = 0.5


@dataclass(frozen=True)
class DoublesCosts:
    """What is weighed against what. Unlike the others, these change what counts as best."""

    outside_band: float = 3_000
    changed_seat: float = 600
    """Of a seat that goes to someone other than in the earlier plan."""
    levels_mixed: float = 600
    """With courts by level: of a player who is one standard deviation from their court's mean."""
    sitting_out_twice: float = 150
    uneven_sides: float = 120
    """Of sides that are further apart than they may be. It rises with the excess."""
    half_band_from_target: float = 80
    """Of a court at the band's edge. It rises somewhat faster than the distance."""
    same_partner: float = 50
    """For each time that they have been partners before."""
    uneven_evening: float = 40
    """This and the next three go by the square of the games too many or too few."""
    more_singles: float = 20
    uneven_times: float = 8
    bunched_game: float = 1
    """In one stretch of the season."""
    most_stretches: int = 8
    same_opponent: float = 2


@dataclass(frozen=True)
class AnnealingParams:
    """Costs are on the scale of `DoublesCosts`."""

    most_gained: float = 35
    """A move that makes the courts' totals worse by more is not looked at further."""
    sides_chance: float = 0.05
    """That a move is of two players on one court."""
    loose_fairness: float = 500
    """Of a whole share of utilisation, while fairness may bend to reach the band."""
    loose_price_cap: float = 0.3
    """The most of a share that one move is charged for meanwhile."""
    stages: int = 40
    """How many steps the temperature falls in."""
    loose_cooling: float = 0.15
    """The share of its starting temperature, from 0 to 1, at which a run ends."""
    strict_cooling: float = 0.02
    swap_chance: float = 0.85
    """That someone who takes a seat gives one in return, which leaves everyone's share as it is."""


SEARCH = DoublesSearchParams()
HELD_BACK = HeldBack()
COSTS = DoublesCosts()
ANNEALING = AnnealingParams()
