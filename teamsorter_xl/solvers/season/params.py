"""The numbers that tune the season search."""

from dataclasses import dataclass


@dataclass(frozen=True)
class SearchParams:
    moves_a_seat: int = 5_000
    """Annealing moves for each seat of the season, at the usual time limit."""
    band_rounds: int = 6
    """How often to anneal into the band and win back the fairness, before settling for less."""
    band_share: float = 0.1
    """The share of the moves, from 0 to 1, that one such round gets."""
    band_heat: float = 25.0
    """The starting temperature of such a round, where a repeated meeting costs 1."""
    polish_share: float = 0.95
    """The share of the moves for the last run, in which fairness may not bend."""
    polish_heat: float = 8.0


@dataclass(frozen=True)
class AnnealingParams:
    """Costs are on a scale where a pair that meets for the second time is 1."""

    half_band_from_target: float = 60
    """Of a court at the band's edge. It rises somewhat faster than the distance."""
    bunched_game: float = 0.7
    """Of a game in a stretch of the season in which the player has one already."""
    most_stretches: int = 8
    changed_seat: float = 150
    """Of a seat that goes to someone other than in the earlier plan."""
    outside_band: float = 3_000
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


SEARCH, ANNEALING = SearchParams(), AnnealingParams()
