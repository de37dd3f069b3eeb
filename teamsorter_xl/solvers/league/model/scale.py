"""Put a division's ratings on the engines' scale, which counts in units of the last decimal."""

from collections.abc import Sequence
from decimal import Decimal

import numpy as np

from teamsorter_xl.core.arithmetic import to_units
from teamsorter_xl.core.arrays import Floats
from teamsorter_xl.solvers.league.model.players import Player, composite_ratings
from teamsorter_xl.solvers.league.request import LeagueRequest

_USUAL_TOLERANCE_PARTS = 100
"""The default tolerance is the range of the ratings divided by this number."""


class RatingScale:
    """A rating scale converts a division's ratings and tolerance to the engines' units.

    Where empty places have a rating, that rating is subtracted from every player's. The teams'
    plain totals then differ just as their totals with empty places do.
    """

    def __init__(self, request: LeagueRequest, players: Sequence[Player], decimals: int) -> None:
        self._request, self.units_a_point = request, int(10**decimals)
        ratings = [player.rating for player in players]
        self.tolerance = (max(ratings) - min(ratings)) / _USUAL_TOLERANCE_PARTS
        if request.tolerance is not None:
            self.tolerance = float(request.tolerance * self.units_a_point)
        skills = [player.given.rating for player in players]
        self._empty_skills = (
            request.empty_place if request.short_teams == "total" and any(skills) else ()
        )
        self._empty_place = 0
        if self._empty_skills:
            units, places = composite_ratings([*skills, self._empty_skills], request.weights)
            self._empty_place = to_units(Decimal(units[-1]).scaleb(-places), decimals)

    @property
    def empty_place(self) -> float:
        """Return the rating of an empty place, on the roster's scale."""
        return self._empty_place / self.units_a_point

    def ratings(self, players: Sequence[Player]) -> list[int]:
        """Return each player's rating in the engines' units, less that of an empty place."""
        return [player.rating - self._empty_place for player in players]

    def skill_ratings(self, players: Sequence[Player]) -> Floats:
        """Return the separate skills that count towards the gap, in shape (players, skills).

        There are no columns unless the request sets `widest_of_the_ratings` and every player is
        rated.
        """
        skills = [player.given.rating for player in players]
        if not (self._request.widest_of_the_ratings and all(skills)):
            return np.zeros((len(players), 0))
        empty = np.array(self._empty_skills or 0, np.float64)
        return (np.array(skills, np.float64) - empty) * self.units_a_point
