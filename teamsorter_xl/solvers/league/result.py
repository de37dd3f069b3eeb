"""The result of forming a league. Figures that the roster has no data for are left out."""

from pydantic import Field

from teamsorter_xl.core.models import JobResult, Result
from teamsorter_xl.solvers.league.request import Method


class LeagueMember(Result):
    name: str
    rating: float | None = None
    rating_is_median: bool | None = None
    gender: str | None = None
    group: str | None = None
    captain: bool | None = None
    attendance: float | None = None
    new: bool | None = None
    spread: dict[str, str] | None = None


class Figures(Result):
    """A team's, or as a gap the highest team's minus the lowest's."""

    average_rating: float | None = Field(None, title="Average rating")
    size: int = Field(title="Players")
    women: int | None = Field(None, title="Women")
    women_average: float | None = Field(None, title="Women's average")
    attendance: float | None = Field(None, title="Attendance, average")
    captains: int | None = Field(None, title="Captains")
    newcomers: int | None = Field(None, title="New players")
    strongest: int | None = Field(None, title="From the top quarter")
    weakest: int | None = Field(None, title="From the bottom quarter")
    counts: dict[str, int] | None = None
    """Each other gender, position or category."""
    averages: dict[str, float] | None = None

    def by_title(self) -> dict[str, float]:
        fields = Figures.model_fields.items()
        titled = {field.title: getattr(self, name) for name, field in fields if field.title}
        known = {title: value for title, value in titled.items() if value is not None}
        return known | (self.counts or {}) | (self.averages or {})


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
            + ", ".join(member.name + " (C)" * bool(member.captain) for member in team.members)
            for team in self.teams
        )
