"""The result of scheduling a season."""

import datetime as dt
from typing import Annotated, Any

from pydantic import PlainSerializer, SerializerFunctionWrapHandler, model_serializer

from teamsorter_xl.core.models import JobResult, Result
from teamsorter_xl.solvers.season.request import Method

Time = Annotated[dt.time, PlainSerializer(lambda time: f"{time:%H:%M}", when_used="json")]


class CourtTime(Result):
    date: dt.date
    time: Time | None
    court: int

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

    @property
    def sides(self) -> tuple[list[str], list[str]]:
        half = (len(self.players) + 1) // 2
        return self.players[:half], self.players[half:]


class EmptyCourt(CourtTime):
    reason: str


class PlayerSeason(Result):
    name: str
    rating: float | None = None
    requested: int
    assigned: int
    """Games in slots that were asked for. A game played if need be is in `dates` only."""
    utilisation: float | None = None
    guaranteed: bool
    dates: list[dt.date]
    missed_dates: list[dt.date] | None = None
    """Of a guaranteed player."""
    reason: str


class SeasonFigures(Result):
    courts_filled: int
    players_without_a_game: int
    """Of those who asked for one."""
    guarantees_missed: int
    courts_outside_band: int | None = None
    lowest_utilisation: float | None = None
    highest_utilisation: float | None = None
    utilisation_gap: float | None = None
    mean_distance_from_target: float | None = None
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
    optimal: bool
    """Whether courts, first games, guarantees, band and utilisation are all proven best."""
    utilisation_gap_lower_bound: float | None = None
    """For schedules that are as good in courts, first games, guarantees and band."""
    seats_changed: int | None = None
    published: SeasonFigures | None = None
    seed: int
    timed_out: bool


class SeasonResult(JobResult):
    sessions: list[Session]
    empty_courts: list[EmptyCourt]
    players: list[PlayerSeason]
    meta: SeasonMeta

    @property
    def seed(self) -> int:
        return self.meta.seed

    def summary(self) -> str:
        """One line for each court that is filled."""
        return "\n".join(
            f"{session.date}{f' {session.time:%H:%M}' if session.time else ''} "
            f"court {session.court}: " + " v ".join(" & ".join(side) for side in session.sides)
            for session in self.sessions
        )
