"""The request for a season, and the rules that it must meet."""

import datetime as dt
from collections import Counter
from typing import Annotated, Literal

from pydantic import Field, StrictStr

from teamsorter_xl.core.limits import (
    MAX_COURTS,
    MAX_PLAYERS,
    MAX_PLAYERS_A_COURT,
    MAX_RATING,
    MAX_SLOTS,
)
from teamsorter_xl.core.models import Number, StrictRequest, require
from teamsorter_xl.core.names import name_key

Method = Literal["best", "published"]


class Slot(StrictRequest):
    date: dt.date
    time: dt.time | None = None
    courts: Annotated[int, Field(ge=0, le=MAX_COURTS)] = 1


class SeasonPlayer(StrictRequest):
    name: StrictStr
    rating: Number | None = None
    available: tuple[int, ...] = ()
    """Positions in the request's `slots`, from 0."""
    if_need_be: tuple[int, ...] = ()
    """Slots where this player is used only to fill a court."""


class EarlierSession(StrictRequest):
    date: dt.date
    time: dt.time | None = None
    court: Annotated[int, Field(ge=1)] = 1
    players: tuple[str, ...]


class SeasonRequest(StrictRequest):
    slots: tuple[Slot, ...]
    participants: tuple[SeasonPlayer, ...]
    guaranteed_up_to: Annotated[int, Field(ge=0)] | None = None
    """By default a third of the slots, and at most 15. The published method keeps 15."""
    players_per_court: Annotated[int, Field(ge=2, le=MAX_PLAYERS_A_COURT)] = 4
    target: Number | None = None
    band: tuple[Number, Number] | None = None
    method: Method = "best"
    earlier: tuple[EarlierSession, ...] = ()
    """The schedule so far. It is changed as little as fairness allows."""
    keep_until: dt.date | None = None
    """Sessions of `earlier` up to this date stay as they are."""


def check(request: SeasonRequest) -> None:
    slots, players = request.slots, request.participants
    names = Counter(name_key(player.name) for player in players)
    given = (*(player.rating for player in players), request.target, *(request.band or ()))
    numbers = [number for number in given if number is not None]
    are_finite = all(number.is_finite() and abs(number) <= MAX_RATING for number in numbers)
    times = [
        time for time in (*(s.time for s in slots), *(s.time for s in request.earlier)) if time
    ]
    rules = {
        f"slots count must be between 1 and {MAX_SLOTS}": 1 <= len(slots) <= MAX_SLOTS,
        "times must all have a time zone, or none": len({t.tzinfo is None for t in times}) <= 1,
        "slots must differ in date or time": len({(s.date, s.time) for s in slots}) == len(slots),
        f"participants count must be between 1 and {MAX_PLAYERS}": 1 <= len(players) <= MAX_PLAYERS,
        "participant name must not be empty": "" not in names,
        "participant name must be unique": len(names) == len(players),
        "all participants must have ratings or all must have no ratings": (
            len({player.rating is None for player in players}) <= 1
        ),
        "earlier must not have a player twice on one date": all(
            games == 1
            for games in Counter(
                (s.date, name_key(n)) for s in request.earlier for n in s.players
            ).values()
        ),
        "available and if_need_be must hold positions in slots": all(
            0 <= slot < len(slots) for p in players for slot in (*p.available, *p.if_need_be)
        ),
        f"numbers must be between -{MAX_RATING} and {MAX_RATING}": are_finite,
    }
    if are_finite and request.band:
        low, high = request.band
        inside = low if request.target is None else request.target
        rules["band must run from low to high, with any target inside it"] = low <= inside <= high
    require(rules)
