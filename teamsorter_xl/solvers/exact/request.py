"""Define the request for an exact split, and check that a request is valid."""

from dataclasses import dataclass
from decimal import Decimal
from numbers import Integral, Real
from typing import Literal

from pydantic import StrictStr

from teamsorter_xl.core.arithmetic import to_units
from teamsorter_xl.core.errors import InputError
from teamsorter_xl.core.limits import MAX_CRITERIA, MAX_PLAYERS, MAX_RATING
from teamsorter_xl.core.models import Numbers, Request, WholeNumber
from teamsorter_xl.core.names import is_reserved, name_key

_FINEST_SCALE = 8  # with more decimals, the sum of a roster's ratings may overflow 64 bits


class Participant(Request):
    """A participant is one player to be put on a team.

    Attributes:
        name: The player's name, which must be unique whatever its letter case.
        rating: One number, one number for each criterion, or nothing. All participants must have
            the same number of ratings.
    """

    name: StrictStr = ""
    rating: Numbers = ()


class SortRequest(Request):
    """A sort request holds the players and the number of teams for `sort_teams`.

    Attributes:
        number_of_teams: The number of teams to make, which must be at least 2.
        participants: The players to split.
        team_size: The most players on a team. Any players who are left over sit out.
        short_teams: How a team's empty place counts. With "placeholder", it counts as a player with
            the median rating. With "total", it counts for nothing and is not shown.
    """

    number_of_teams: WholeNumber = 0
    participants: tuple[Participant, ...] = ()
    team_size: WholeNumber | None = None
    short_teams: Literal["placeholder", "total"] = "placeholder"


@dataclass(frozen=True)
class Scale:
    """A scale says how ratings are rounded, and the range that they must then be in.

    Attributes:
        decimals: The number of decimal places that ratings are rounded to, from 0 to 8.
        lowest: The lowest rating allowed.
        highest: The highest rating allowed.

    Raises:
        InputError: `decimals` is out of range, or an end of the scale is not a number.
    """

    decimals: int = 1
    lowest: int = 1
    highest: int = 10

    def __post_init__(self) -> None:
        if not isinstance(self.decimals, Integral) or not 0 <= int(self.decimals) <= _FINEST_SCALE:
            raise InputError(f"scale decimals must be a whole number from 0 to {_FINEST_SCALE}")
        object.__setattr__(self, "decimals", int(self.decimals))
        for end in ("lowest", "highest"):
            if not isinstance(value := getattr(self, end), Real | Decimal) or value != value:
                raise InputError(f"scale {end} must be a number")
            object.__setattr__(self, end, value.item() if hasattr(value, "item") else value)

    def units(self, rating: Decimal) -> int:
        """Return a rating as a whole number of units of the scale's last decimal place.

        Raises:
            InputError: The rounded rating is outside the scale.
        """
        if rating.is_finite() and rating.copy_abs() <= MAX_RATING:
            units = to_units(rating, self.decimals)
            if self.lowest * 10**self.decimals <= units <= self.highest * 10**self.decimals:
                return units
        raise InputError(
            f"participant rating must be between {self.lowest:.1f} and {self.highest:.1f}"
        )


ONE_TO_TEN = Scale()


@dataclass(frozen=True)
class RatedPlayer:
    """A player with a trimmed name, and each rating in whole units of the scale."""

    name: str
    ratings: tuple[int, ...]


def validate_players(request: SortRequest, scale: Scale) -> list[RatedPlayer]:
    """Check a request and return its players, or raise `InputError` at the first fault.

    The players are sorted by name, so that the order of the input has no effect on the result.
    """
    _check_counts(request)
    participants = request.participants
    if len({bool(participant.rating) for participant in participants}) > 1:
        raise InputError("all participants must have ratings or all must have no ratings")

    players: dict[str, RatedPlayer] = {}
    for participant in participants:
        key = name_key(participant.name)
        if not key:
            raise InputError("participant name must not be empty")
        if is_reserved(key):
            raise InputError("participant name must not match reserved format Placeholder <int>")
        if len(participant.rating) != len(participants[0].rating):
            raise InputError("all participants must have the same number of rating values")
        if len(participant.rating) > MAX_CRITERIA:
            raise InputError(f"participant must have at most {MAX_CRITERIA} rating values")
        ratings = tuple(map(scale.units, participant.rating))
        if key in players:
            raise InputError("participant name must be unique")
        players[key] = RatedPlayer(participant.name.strip(), ratings)
    return [players[key] for key in sorted(players)]


def _check_counts(request: SortRequest) -> None:
    """Raise `InputError` unless the numbers of teams and players, and the team size, are valid."""
    teams, participants = request.number_of_teams, len(request.participants)
    if teams < 2:
        raise InputError("number_of_teams must be at least 2")
    if not participants:
        raise InputError("participants must not be empty")
    if teams > participants:
        raise InputError("number_of_teams must be less than or equal to participants count")
    if request.team_size is not None and request.team_size < 1:
        raise InputError("team_size must be at least 1")
    if teams == participants and not request.team_size:
        raise InputError("participants count must be at least number_of_teams + 1")
    if participants > MAX_PLAYERS:
        raise InputError(f"participants count must be at most {MAX_PLAYERS}")
