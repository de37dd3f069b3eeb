"""The request for league teams, and the rules that it must meet."""

from collections.abc import Sequence
from typing import Literal

from pydantic import StrictStr

from teamsorter_xl.core.errors import InputError
from teamsorter_xl.core.limits import MAX_CRITERIA, MAX_PLAYERS, MAX_RATING
from teamsorter_xl.core.models import Number, Numbers, StrictRequest, WholeNumber, require
from teamsorter_xl.core.names import name_key

Method = Literal["best", "draft"]


class LeaguePlayer(StrictRequest):
    name: StrictStr
    rating: Numbers = ()
    """One for each skill. A player with none is given the median."""
    rating_is_median: bool = False
    """Passed on to the result, for ratings that the caller has filled in."""
    gender: str = ""
    group: str = ""
    captain: bool = False
    attendance: Number | None = None
    """In any unit that all players share: games missed, or a percentage."""
    new: bool = False
    spread: dict[str, str] = {}  # noqa: RUF012
    """Other things to spread evenly, such as `{"Position": "handler"}`."""
    plays_with: tuple[str, ...] = ()
    keep_apart: tuple[str, ...] = ()
    pin: WholeNumber | None = None
    """A team's number, from 1."""


class LeagueRequest(StrictRequest):
    number_of_teams: WholeNumber
    participants: tuple[LeaguePlayer, ...]
    weights: tuple[Number, ...] = ()
    """One for each skill. A negative weight means that lower is better."""
    tolerance: Number | None = None
    """How far apart team averages may be to meet requests. By default 1% of the ratings' range."""
    team_names: tuple[str, ...] = ()
    method: Method = "best"


class ConflictError(InputError):
    """Rules that cannot all hold. Without any one of `names`, the others' rules could."""

    def __init__(self, names: Sequence[str], rules: Sequence[str]) -> None:
        super().__init__(f"These rules cannot all hold: {'; '.join(rules)}.")
        self.names, self.rules = list(names), list(rules)


def checked_players(request: LeagueRequest) -> list[LeaguePlayer]:
    """In name order, so that the order of the input decides nothing."""
    teams = request.number_of_teams
    players = {name_key(player.name): player for player in request.participants}
    skills = {len(player.rating) for player in players.values()} - {0}
    given = [n for player in players.values() for n in (*player.rating, player.attendance)]
    numbers = [n for n in (*given, *request.weights, request.tolerance) if n is not None]
    others = [name for p in players.values() for name in (*p.plays_with, *p.keep_apart)]
    unknown = next((name for name in others if name_key(name) not in players), None)
    rules = {
        "number_of_teams must be at least 2": teams >= 2,
        "participants count must be at least number_of_teams": len(players) >= teams,
        f"participants count must be at most {MAX_PLAYERS}": len(players) <= MAX_PLAYERS,
        "participant name must not be empty": "" not in players,
        "participant name must be unique": len(players) == len(request.participants),
        "all participants must have the same number of rating values": len(skills) <= 1,
        f"participant must have at most {MAX_CRITERIA} rating values": max(skills, default=0)
        <= MAX_CRITERIA,
        f"numbers must be between -{MAX_RATING} and {MAX_RATING}": all(
            number.is_finite() and abs(number) <= MAX_RATING for number in numbers
        ),
        "weights must be one for each rating value, and not all zero": not request.weights
        or ({len(request.weights)} == skills and any(request.weights)),
        "tolerance must not be negative": not (request.tolerance and request.tolerance.is_signed()),
        "pin must be between 1 and number_of_teams": all(
            player.pin is None or 1 <= player.pin <= teams for player in players.values()
        ),
        f"{unknown} is named in plays_with or keep_apart, but is not a participant": unknown
        is None,
    }
    require(rules)
    return [players[key] for key in sorted(players)]
