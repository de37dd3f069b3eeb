"""Prepare players for the solver, with one rating each and one spelling of each gender."""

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
    """A player is a `LeaguePlayer` with a single rating, and with others named by position."""

    given: LeaguePlayer
    rating: int
    """This is in units of the last decimal, and is zero for everyone in an unrated league."""
    shown_rating: float
    """This is the same rating on the roster's scale."""
    gender: str
    plays_with: tuple[int, ...]
    keep_apart: tuple[int, ...]

    @property
    def name(self) -> str:
        return self.given.name.strip()


def composite_ratings(
    skills: Sequence[Sequence[Decimal]], weights: Sequence[Decimal]
) -> tuple[list[int], int]:
    """Return each player's weighted mean of their skills, and the number of decimals used.

    The means are whole numbers, in units of the last decimal, and unrated players get the median. A
    skill where lower is better is mirrored within its range, so that the mean stays on the scale.
    """
    rated = [ratings for ratings in skills if ratings]
    if not rated:
        return [0] * len(skills), 1
    weights = weights or [Decimal(1)] * len(rated[0])
    mirrors = [min(column) + max(column) for column in zip(*rated, strict=True)]

    def mean(ratings: Sequence[Decimal]) -> Decimal:
        """Return the weighted mean of one player's skills, mirroring any of negative weight."""
        terms = zip(ratings, weights, mirrors, strict=True)
        total = sum((mirror - value if w < 0 else value) * abs(w) for value, w, mirror in terms)
        return Decimal(total) / sum(map(abs, weights))

    means = [mean(ratings) if ratings else None for ratings in skills]
    finest = min(decimals_needed(value for ratings in rated for value in ratings) + 2, MAX_DECIMALS)
    decimals = min(decimals_needed(value for value in means if value is not None), finest)
    median = rounded_median(to_units(value, decimals) for value in means if value is not None)
    return [median if value is None else to_units(value, decimals) for value in means], decimals


def prepare_players(
    given: Sequence[LeaguePlayer], weights: Sequence[Decimal]
) -> tuple[list[Player], int]:
    """Return the players as the solver needs them, and the number of decimals in ratings.

    Requests and keep-aparts that name anyone outside `given` are dropped.
    """
    ratings, decimals = composite_ratings([player.rating for player in given], weights)
    index = {name_key(player.name): position for position, player in enumerate(given)}

    def positions_of(names: Sequence[str], asker: int) -> tuple[int, ...]:
        """Return the positions of the named players, except unknown names and the asker."""
        return tuple(sorted({index.get(name_key(name), asker) for name in names} - {asker}))

    players = [
        Player(
            player,
            ratings[position],
            ratings[position] / 10**decimals,
            gender_of(player.gender),
            positions_of(player.plays_with, position),
            positions_of(player.keep_apart, position),
        )
        for position, player in enumerate(given)
    ]
    return players, decimals


def without_players(players: Sequence[Player], gone: set[int]) -> Sequence[Player]:
    """Return the players who are not in `gone`, with requests and keep-aparts renumbered."""
    if not gone:
        return players
    position = {old: new for new, old in enumerate(sorted(set(range(len(players))) - gone))}

    def renumber(others: tuple[int, ...]) -> tuple[int, ...]:
        """Return the new positions of these players, dropping those who are gone."""
        return tuple(position[other] for other in others if other in position)

    return [
        replace(p, plays_with=renumber(p.plays_with), keep_apart=renumber(p.keep_apart))
        for p in map(players.__getitem__, position)
    ]
