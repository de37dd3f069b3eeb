"""The request for league teams, and the rules that it must meet."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import BeforeValidator, StrictBool, StrictStr

from teamsorter_xl.core.errors import InputError
from teamsorter_xl.core.limits import (
    MAX_CRITERIA,
    MAX_GAME_DATES,
    MAX_NIGHTS,
    MAX_PLAYERS,
    MAX_QUOTAS,
    MAX_RATING,
)
from teamsorter_xl.core.models import (
    Number,
    Numbers,
    StrictRequest,
    WholeNumber,
    one_or_more,
    require,
)
from teamsorter_xl.core.names import name_key

Method = Literal["best", "draft"]
ShortTeams = Literal["placeholder", "average", "total"]
ByDivision = WholeNumber | dict[str, WholeNumber] | None
"""One number for all, or one for each division. The key "" stands for any that is not named."""

_Words = Annotated[tuple[str, ...], BeforeValidator(one_or_more)]


class LeaguePlayer(StrictRequest):
    name: StrictStr
    rating: Numbers = ()
    """One for each skill. A player with none is given the median."""
    rating_is_median: bool = False
    """Passed on to the result, for ratings that the caller has filled in."""
    division: str = ""
    gender: str = ""
    group: str = ""
    family: str = ""
    """Like a group, for siblings."""
    captain: bool = False
    coach: StrictBool | StrictStr = False
    """True for a head coach's child, or the name of the head coach that the player is with."""
    assistant_coach: StrictBool | StrictStr = False
    attendance: Number | None = None
    """In any unit that all players share: games missed, or a percentage."""
    away: _Words = ()
    """The game dates that the player misses, each spelt as the other players spell it."""
    cannot_practise: _Words = ()
    """Nights."""
    new: bool = False
    spread: dict[str, str] = {}  # noqa: RUF012
    """Other things to spread evenly, such as `{"Position": "handler"}`."""
    answers: dict[str, _Words] = {}  # noqa: RUF012
    """Other things for quotas to count. They are not spread."""
    plays_with: tuple[str, ...] = ()
    keep_apart: tuple[str, ...] = ()
    pin: Annotated[tuple[WholeNumber, ...], BeforeValidator(one_or_more)] = ()
    """A team's number in its division, from 1, or several to choose from."""
    current_team: WholeNumber | None = None
    """The team that the player is on so far. They stay there, but for the request's `moves`."""
    sits_out: bool = False
    """On the bench, whoever else is drawn to be."""


class Quota(StrictRequest):
    """How many players on each team give one answer."""

    column: str
    """`gender`, or a key of the players' `spread` or `answers`."""
    answer: str
    at_least: WholeNumber = 0
    at_most: WholeNumber | None = None
    never_alone: bool = False
    division: str = ""
    """By default it holds in all."""


class PastRound(StrictRequest):
    """Teams that have played, by their players' names. Any who are no participants are ignored."""

    teams: tuple[tuple[StrictStr, ...], ...]
    bench: tuple[StrictStr, ...] = ()


class LeagueRequest(StrictRequest):
    number_of_teams: ByDivision = None
    team_size: ByDivision = None
    """The most players on a team. Beside `number_of_teams`, any who are left over sit out."""
    participants: tuple[LeaguePlayer, ...]
    weights: tuple[Number, ...] = ()
    """One for each skill. A negative weight means that lower is better."""
    tolerance: Number | None = None
    """How far apart team averages may be to meet requests. By default 1% of the ratings' range."""
    team_names: tuple[str, ...] | dict[str, tuple[str, ...]] = ()
    method: Method = "best"
    short_teams: ShortTeams = "placeholder"
    """`total` evens the teams' totals. Otherwise it is their averages."""
    empty_place: Numbers = ()
    """With `total`, the ratings of each place by which a team is short of the largest."""
    widest_of_the_ratings: bool = False
    """For moves and suggested trades, the gap is the widest in any one rating, or in their mean."""
    quotas: tuple[Quota, ...] = ()
    nights: _Words = ()
    """The practice nights. By default, those that the players name."""
    teams_a_night: WholeNumber | None = None
    """Over all divisions together."""
    team_nights: dict[str, str] = {}  # noqa: RUF012
    """The night of each team, by name, that must keep the one that it has."""
    moves: WholeNumber = 0
    """The most players who may leave their `current_team`, over all divisions together."""
    game_dates: _Words = ()
    """In the order to show them. By default, those that the players name."""
    history: tuple[PastRound, ...] = ()
    """From the oldest on. Few of its teammates are repeated, and the bench is taken in turns."""


class ConflictError(InputError):
    """Rules that cannot all hold. Without any one of `names`, the others' rules could."""

    def __init__(self, names: Sequence[str], rules: Sequence[str], division: str = "") -> None:
        where = f" in {division}" if division else ""
        super().__init__(f"These rules cannot all hold{where}: {'; '.join(rules)}.")
        self.names, self.rules, self.division = list(names), list(rules), division


class DivisionsError(InputError):
    """What is wrong in each of several divisions, one a line."""

    def __init__(self, errors: Sequence[InputError]) -> None:
        super().__init__("\n".join(map(str, errors)))
        self.errors = list(errors)


def checked_players(request: LeagueRequest) -> list[LeaguePlayer]:
    """Return the players of a sound request in name order, so that input order decides nothing."""
    teams, size = request.number_of_teams, request.team_size
    players = {name_key(player.name): player for player in request.participants}
    skills = {len(player.rating) for player in players.values()} - {0}
    given = [n for player in players.values() for n in (*player.rating, player.attendance)]
    given += (*request.weights, request.tolerance, *request.empty_place)
    numbers = [n for n in given if n is not None]
    others = [name for p in players.values() for name in (*p.plays_with, *p.keep_apart)]
    unknown = next((name for name in others if name_key(name) not in players), None)
    divided = {bool(player.division.strip()) for player in players.values()}
    figures = [n for by in (teams, size) for n in (by.values() if isinstance(by, dict) else [by])]
    nights = request.nights or {night for p in players.values() for night in p.cannot_practise}
    dates = {*request.game_dates, *(date for p in players.values() for date in p.away)}
    fewest_players = teams if isinstance(teams, int) else 2
    weights_fit = not request.weights or ({len(request.weights)} == skills and any(request.weights))
    rules = {
        "give number_of_teams, team_size or both": teams is not None or size is not None,
        "number_of_teams must be at least 2": not isinstance(teams, int) or teams >= 2,
        "number_of_teams, team_size and teams_a_night must be at least 1": all(
            number is None or number >= 1 for number in (*figures, request.teams_a_night)
        ),
        "participants count must be at least number_of_teams": len(players) >= fewest_players,
        f"participants count must be at most {MAX_PLAYERS}": len(players) <= MAX_PLAYERS,
        "participant name must not be empty": "" not in players,
        "participant name must be unique": len(players) == len(request.participants),
        "all participants must have a division, or none": len(divided) == 1,
        "all participants must have the same number of rating values": len(skills) <= 1,
        f"participant must have at most {MAX_CRITERIA} rating values": (
            max(skills, default=0) <= MAX_CRITERIA
        ),
        f"numbers must be between -{MAX_RATING} and {MAX_RATING}": all(
            number.is_finite() and abs(number) <= MAX_RATING for number in numbers
        ),
        "weights must be one for each rating value, and not all zero": weights_fit,
        "empty_place must be one for each rating value": (
            not request.empty_place or skills <= {len(request.empty_place)}
        ),
        "tolerance must not be negative": not (request.tolerance and request.tolerance.is_signed()),
        f"{unknown} is named in plays_with or keep_apart, but is not a participant": (
            unknown is None
        ),
        "moves must not be negative": request.moves >= 0,
        "The draft cannot move players. Use the method best.": (
            not request.moves or request.method == "best"
        ),
        "a quota must not be negative": all(
            min(quota.at_least, quota.at_most or 0) >= 0 for quota in request.quotas
        ),
        f"There may be {MAX_QUOTAS} rules at most.": len(request.quotas) <= MAX_QUOTAS,
        f"There may be {MAX_NIGHTS} practice nights at most.": len(nights) <= MAX_NIGHTS,
        f"There may be {MAX_GAME_DATES} game dates at most.": len(dates) <= MAX_GAME_DATES,
    }
    require(rules)
    return [players[key] for key in sorted(players)]
