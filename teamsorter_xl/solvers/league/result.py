"""The result of forming a league. Figures that the roster has no data for are left out."""

from typing import Any

from pydantic import Field

from teamsorter_xl.core.models import JobResult, Result
from teamsorter_xl.solvers.league.request import Method


def _by_title(result: Result) -> dict[str, Any]:
    """The fields that have a title to be shown under, where they apply."""
    titles = {name: field.title for name, field in type(result).model_fields.items()}
    return {
        titles[name] or "": value for name, value in result if titles[name] and value is not None
    }


class LeagueMember(Result):
    name: str
    captain: bool | None = Field(None, title="Captain")
    rating: float | None = Field(None, title="Rating")
    rating_is_median: bool | None = None
    gender: str | None = Field(None, title="Gender")
    group: str | None = Field(None, title="Group")
    attendance: float | None = Field(None, title="Attendance")
    new: bool | None = Field(None, title="New Player")
    spread: dict[str, str] | None = None

    def by_title(self) -> dict[str, Any]:
        return _by_title(self) | (self.spread or {})


class Figures(Result):
    """A team's, or as a gap the highest team's minus the lowest's."""

    average_rating: float | None = Field(None, title="Average rating")
    size: int = Field(title="Players")
    women: int | None = Field(None, title="Women")
    women_average: float | None = Field(None, title="Women's average")
    attendance: float | None = Field(None, title="Attendance")
    captains: int | None = Field(None, title="Captains")
    newcomers: int | None = Field(None, title="New players")
    strongest: int | None = Field(None, title="From the top quarter")
    weakest: int | None = Field(None, title="From the bottom quarter")
    counts: dict[str, int] | None = None
    """Each other gender, position or category."""
    averages: dict[str, float] | None = None

    def by_title(self) -> dict[str, float]:
        return _by_title(self) | (self.counts or {}) | (self.averages or {})


class LeagueTeam(Figures):
    name: str
    members: list[LeagueMember]


class Unmet(Result):
    name: str
    plays_with: str


class LeagueMeta(Result):
    mode: str = "league"
    method: Method
    team_count: int
    participant_count: int
    optimal: bool
    """Whether there was a choice, and no other teams that keep the rules are better."""
    had_a_choice: bool
    """False where the pins and groups leave just one way to form the teams."""
    pinned_count: int
    """Players whose team was settled before the search."""
    group_count: int
    keep_apart_count: int
    teams_without: dict[str, list[str]]
    """For what every team should have, such as a captain, the teams that have none."""
    lineup: int
    gaps: Figures
    draft_gaps: Figures | None = None
    average_gap_lower_bound: float | None = None
    """No teams whose sizes are within one have closer averages. Left out if it could mislead."""
    tolerance: float | None = None
    requests: int
    requests_met: int
    draft_requests_met: int | None = None
    unmet_requests: list[Unmet]
    uneven: list[str]
    """Each count that is more than one apart, such as `women`."""
    compromises: list[str]
    """For each of those, how far apart it is and what causes that."""
    seed: int
    timed_out: bool


class Alternative(Result):
    lineup: int
    teams: dict[str, list[str]]
    average_gap: float | None = None
    requests_met: int


class LeagueResult(JobResult):
    teams: list[LeagueTeam]
    meta: LeagueMeta
    alternatives: list[Alternative]

    @property
    def seed(self) -> int:
        return self.meta.seed

    def summary(self) -> str:
        """One line for each team."""
        return "\n".join(
            f"{team.name}{'' if team.average_rating is None else f' ({team.average_rating:.2f})'}: "
            + ", ".join(f"{m.name} (C)" if m.captain else m.name for m in team.members)
            for team in self.teams
        )
