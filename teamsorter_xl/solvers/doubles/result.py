"""The result of scheduling a season."""

import datetime as dt
from typing import Annotated, Any

from pydantic import Field, PlainSerializer, SerializerFunctionWrapHandler, model_serializer

from teamsorter_xl.core.models import JobResult, ResultModel
from teamsorter_xl.solvers.doubles.request import Method

Time = Annotated[dt.time, PlainSerializer(lambda time: f"{time:%H:%M}", when_used="json")]


def court_in_words(label: str) -> str:
    """`court 2`, or its name."""
    return f"court {label}" if label.isdecimal() or len(label) == 1 else label


class CourtTime(ResultModel):
    date: dt.date
    time: Time | None
    round: int | None = None
    court: int
    court_name: str | None = None

    @property
    def court_in_words(self) -> str:
        return court_in_words(self.court_name or str(self.court))

    @model_serializer(mode="wrap")
    def _drop_absent(self, dump: SerializerFunctionWrapHandler) -> dict[str, Any]:
        return {k: v for k, v in dump(self).items() if v is not None or k == "time"}


class Session(CourtTime):
    players: list[str]
    """The first half plays the second half."""
    total: float | None = None
    in_band: bool | None = None
    substitutes: list[str] = []  # noqa: RUF012
    if_need_be: list[str] | None = None
    kept: bool | None = None
    fixed: bool | None = None
    uneven_sides: bool | None = None
    """No pairing of these players is as close as the sides should be."""
    balls: str | None = None

    @property
    def sides(self) -> tuple[list[str], list[str]]:
        half = (len(self.players) + 1) // 2
        return self.players[:half], self.players[half:]

    @property
    def who_plays(self) -> str:
        return " v ".join(" & ".join(side) for side in self.sides)

    @property
    def is_settled(self) -> bool:
        """Whether the search had to leave it as it was."""
        return bool(self.kept or self.fixed)


class EmptyCourt(CourtTime):
    reason: str
    free: int = Field(0, exclude=True)
    """How many who asked for its slot could still play."""
    busy: int = Field(0, exclude=True)
    """How many more could, but for their other games that date."""


class PlayerSeason(ResultModel):
    name: str
    rating: float | None = None
    requested: int
    due: float | None = None
    """What their utilisation is out of, where a share or a limit makes it another number."""
    assigned: int
    """Games in slots that were asked for. A game played if need be is in `dates` only."""
    utilisation: float | None = None
    guaranteed: bool
    dates: list[dt.date]
    missed_dates: list[dt.date] | None = None
    """Of a guaranteed player."""
    owes: float | None = None
    wants_a_game: bool = Field(True, exclude=True)
    reason: str


class SeasonFigures(ResultModel):
    courts_filled: int
    players_without_a_game: int
    """Of those who asked for one."""
    guarantees_missed: int
    courts_outside_band: int | None = None
    lowest_utilisation: float | None = None
    highest_utilisation: float | None = None
    utilisation_gap: float | None = None
    mean_distance_from_target: float | None = None
    partnerships: int
    """How many different ones there are."""
    repeated_partners: int
    repeated_opponents: int


class SeasonMeta(SeasonFigures):
    method: Method
    participant_count: int
    guaranteed_count: int
    guaranteed_up_to: int
    slot_count: int
    court_count: int
    target: float | None = None
    band: tuple[float, float] | None = None
    band_is_centred: bool
    side_gap: float | None = None
    sat_out_twice: int | None = None
    """On a club night, how often someone sits out two rounds running."""
    optimal: bool
    """Whether courts, first games, guarantees, band and utilisation are all proven best."""
    utilisation_gap_lower_bound: float | None = None
    """For schedules that are as good in courts, first games, guarantees and band."""
    seats_changed: int | None = None
    published: SeasonFigures | None = None
    owed_by_guests: dict[str, float] | None = None
    seed: int
    timed_out: bool


class SeasonResult(JobResult):
    sessions: list[Session]
    empty_courts: list[EmptyCourt]
    rained_out: list[Session] | None = None
    players: list[PlayerSeason]
    meta: SeasonMeta

    @property
    def seed(self) -> int:
        return self.meta.seed

    def summary(self) -> str:
        """One line for each court that is filled."""
        return "\n".join(
            f"{session.date}{f' {session.time:%H:%M}' if session.time else ''} "
            + (f"round {session.round} " if session.round else "")
            + f"{session.court_in_words}: "
            + session.who_plays
            for session in self.sessions
        )
