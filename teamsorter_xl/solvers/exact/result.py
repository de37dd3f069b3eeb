"""The result of an exact split. Its JSON is the Go sorter's, with more in `meta`."""

from teamsorter_xl.core.models import JobResult, ResultModel
from teamsorter_xl.core.names import BENCH

Figure = float | list[float]
"""One number, or with several criteria one for each. In `Meta` the average's then follows."""


class Member(ResultModel):
    name: str
    rating: Figure | None = None
    is_placeholder: bool = False


class Team(ResultModel):
    name: str
    total_rating: float | None = None
    members: list[Member]


class Meta(ResultModel):
    team_count: int
    participant_count: int
    placeholder_count: int
    members_per_team: int
    solution_count: int
    lineup_count: int
    solution_count_exact: bool
    optimal: bool
    min_team_rating: Figure | None = None
    max_team_rating: Figure | None = None
    rating_diff: Figure | None = None
    rating_diff_lower_bound: float | None = None
    seed: int
    timed_out: bool

    @property
    def largest_spread(self) -> float | None:
        return max(self.rating_diff) if isinstance(self.rating_diff, list) else self.rating_diff


class SortResult(JobResult):
    teams: list[Team]
    bench: list[Member] | None = None
    """Given where the request has a team size."""
    meta: Meta

    @property
    def seed(self) -> int:
        return self.meta.seed

    def summary(self) -> str:
        """One line for each team, and one for the bench."""
        bench = [Team(name=BENCH, members=self.bench)] if self.bench else []
        return "\n".join(
            f"{team.name}{'' if team.total_rating is None else f' ({team.total_rating})'}: "
            + ", ".join(member.name for member in team.members)
            for team in (*self.teams, *bench)
        )
