"""Players with their skills made into one rating, and their gender into one spelling."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from teamsorter_xl.core.arithmetic import decimals_needed, rounded_median, to_units
from teamsorter_xl.core.limits import MAX_DECIMALS
from teamsorter_xl.core.names import name_key
from teamsorter_xl.solvers.league.model.genders import gender_of
from teamsorter_xl.solvers.league.request import LeaguePlayer


@dataclass(frozen=True)
class Player:
    given: LeaguePlayer
    rating: int
    """In units of the last decimal, and zero for everyone in an unrated league."""
    shown_rating: float
    """On the roster's own scale."""
    gender: str
    plays_with: tuple[int, ...]
    keep_apart: tuple[int, ...]

    @property
    def name(self) -> str:
        return self.given.name.strip()


def composite_ratings(
    skills: Sequence[Sequence[Decimal]], weights: Sequence[Decimal]
) -> tuple[list[int], int]:
    """Return weighted means in whole units, and their decimals. The unrated get the median.

    A skill where lower is better is mirrored within its range, so the mean stays on the scale.
    """
    rated = [own for own in skills if own]
    if not rated:
        return [0] * len(skills), 1
    weights = weights or [Decimal(1)] * len(rated[0])
    mirrors = [min(column) + max(column) for column in zip(*rated, strict=True)]

    def mean(own: Sequence[Decimal]) -> Decimal:
        terms = zip(own, weights, mirrors, strict=True)
        total = sum((mirror - value if w < 0 else value) * abs(w) for value, w, mirror in terms)
        return Decimal(total) / sum(map(abs, weights))

    means = [mean(own) if own else None for own in skills]
    finest = min(decimals_needed(value for own in rated for value in own) + 2, MAX_DECIMALS)
    decimals = min(decimals_needed(value for value in means if value is not None), finest)
    median = rounded_median(to_units(value, decimals) for value in means if value is not None)
    return [median if value is None else to_units(value, decimals) for value in means], decimals


def resolve(given: Sequence[LeaguePlayer], weights: Sequence[Decimal]) -> tuple[list[Player], int]:
    """Return the players, and their ratings' decimals. Names of anyone else are dropped."""
    ratings, decimals = composite_ratings([player.rating for player in given], weights)
    index = {name_key(player.name): position for position, player in enumerate(given)}

    def others(names: Sequence[str], own: int) -> tuple[int, ...]:
        return tuple(sorted({index.get(name_key(name), own) for name in names} - {own}))

    players = [
        Player(
            player,
            ratings[own],
            ratings[own] / 10**decimals,
            gender_of(player.gender),
            others(player.plays_with, own),
            others(player.keep_apart, own),
        )
        for own, player in enumerate(given)
    ]
    return players, decimals


def without(players: Sequence[Player], gone: set[int]) -> Sequence[Player]:
    """Return the other players, with their positions renumbered."""
    if not gone:
        return players
    position = {old: new for new, old in enumerate(sorted(set(range(len(players))) - gone))}

    def renumbered(others: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(position[other] for other in others if other in position)

    return [
        replace(p, plays_with=renumbered(p.plays_with), keep_apart=renumbered(p.keep_apart))
        for p in map(players.__getitem__, position)
    ]
