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
    MAX_ROUNDS,
    MAX_SLOTS,
)
from teamsorter_xl.core.models import Number, StrictRequest, require
from teamsorter_xl.core.names import name_key

Method = Literal["best", "published"]
Status = Literal["fixed", "rained out"]


class Slot(StrictRequest):
    date: dt.date
    time: dt.time | None = None
    courts: Annotated[int, Field(ge=0, le=MAX_COURTS)] = 1
    round: Annotated[int, Field(ge=1)] | None = None
    """Of a club night whose rounds have no times of their own."""


class SeasonPlayer(StrictRequest):
    name: StrictStr
    rating: Number | None = None
    available: tuple[int, ...] = ()
    """Positions in the request's `slots`, from 0."""
    if_need_be: tuple[int, ...] = ()
    """Slots where this player is used only to fill a court."""
    share: Number | None = None
    """At 0.5 they play half as often as another who can come as often."""
    games_wanted: Annotated[int, Field(ge=0)] | None = None
    """They get no more, and their utilisation is out of this."""
    group: str = ""
    """Players with the same label play on the same dates."""
    keep_apart: tuple[str, ...] = ()
    """These never share a court with them."""
    plays_as: Literal["woman", "man"] | None = None
    """In mixed doubles. With neither, they can take either place."""
    may_be_guaranteed: bool = True


class EarlierSession(StrictRequest):
    date: dt.date
    time: dt.time | None = None
    court: Annotated[int, Field(ge=1)] = 1
    players: tuple[str, ...]
    round: Annotated[int, Field(ge=1)] | None = None
    status: Status | None = None
    """A fixed game stays as it is. One that was rained out counts for nobody."""
    balls: str | None = None
    """Who brings them."""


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
    side_gap: Number | None = None
    """How far apart the two sides of a court may be. By default 1.0 where the target is 14."""
    games_per_date: Annotated[int, Field(ge=1, le=MAX_ROUNDS)] = 1
    """The most for one player. If no date has a second slot, each gets this many rounds."""
    mixed: bool = False
    singles: bool = False
    """Whether two who are spare play on a court that would be empty."""
    by_level: bool = False
    """Like plays with like, the strongest on the first court. There is then no target or band."""
    court_names: tuple[str, ...] = ()
    court_cost: Number | None = None
    """For one game. Its players share it."""


def with_rounds(request: SeasonRequest) -> SeasonRequest:
    """Each slot as so many rounds, if that is the only way to several games on a date."""
    rounds, slots = request.games_per_date, request.slots
    if rounds == 1 or len({slot.date for slot in slots}) < len(slots):
        return request
    require({f"Those rounds make more than {MAX_SLOTS:,} slots.": rounds * len(slots) <= MAX_SLOTS})

    def in_each_round(positions: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(position * rounds + n for position in positions for n in range(rounds))

    players = (
        p.model_copy(
            update={name: in_each_round(getattr(p, name)) for name in ("available", "if_need_be")}
        )
        for p in request.participants
    )
    repeated = (slot.model_copy(update={"round": n + 1}) for slot in slots for n in range(rounds))
    return request.model_copy(update={"slots": tuple(repeated), "participants": tuple(players)})


def check(request: SeasonRequest) -> None:
    slots, players = request.slots, request.participants
    names = Counter(name_key(player.name) for player in players)
    amounts = [*(player.share for player in players), request.side_gap, request.court_cost]
    given = (
        *(player.rating for player in players),
        request.target,
        *(request.band or ()),
        *amounts,
    )
    played = (session for session in request.earlier if session.status != "rained out")
    on_date = Counter(
        (s.date, name_key(n)) for s in played for n in s.players if name_key(n) in names
    )
    unknown = next((n for p in players for n in p.keep_apart if name_key(n) not in names), None)
    numbers = [number for number in given if number is not None]
    are_finite = all(number.is_finite() and abs(number) <= MAX_RATING for number in numbers)
    times = [
        time for time in (*(s.time for s in slots), *(s.time for s in request.earlier)) if time
    ]
    moments = {(slot.date, slot.time, slot.round) for slot in slots}
    is_a_club_night = request.games_per_date > 1
    rules = {
        f"slots count must be between 1 and {MAX_SLOTS}": 1 <= len(slots) <= MAX_SLOTS,
        "times must all have a time zone, or none": len({t.tzinfo is None for t in times}) <= 1,
        "slots must differ in date or time": len(moments) == len(slots),
        f"participants count must be between 1 and {MAX_PLAYERS}": 1 <= len(players) <= MAX_PLAYERS,
        "participant name must not be empty": "" not in names,
        "participant name must be unique": len(names) == len(players),
        "all participants must have ratings or all must have no ratings": (
            len({player.rating is None for player in players}) <= 1
        ),
        "earlier must not have a player twice on one date": (
            is_a_club_night or max(on_date.values(), default=1) == 1
        ),
        f"{unknown} is named in keep_apart, but is not a participant": unknown is None,
        "share, side_gap and court_cost must not be negative": not any(
            amount and amount.is_signed() for amount in amounts
        ),
        "Mixed doubles and singles need 4 players a court.": (
            request.players_per_court == 4 or not (request.mixed or request.singles)
        ),
        "The published method has no mixed doubles, singles, levels or club nights.": (
            request.method == "best"
            or not (request.mixed or request.singles or request.by_level or is_a_club_night)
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
