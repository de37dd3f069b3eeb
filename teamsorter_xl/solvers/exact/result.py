"""Define the result of an exact split. Its JSON is the Go sorter's, with more in `meta`."""

from teamsorter_xl.core.models import JobResult, ResultModel
from teamsorter_xl.core.names import BENCH

Figure = float | list[float]
"""A figure is one number, or a list with a number for each of several criteria.

In `Meta`, such a list ends with the figure for the average of the criteria.
"""


class Member(ResultModel):
    """A member is one player on a team or on the bench.

    Attributes:
        name: The player's name.
        rating: The player's rating or list of ratings, or None without ratings.
        is_placeholder: Whether this is a stand-in that fills a short team's empty place.
    """

    name: str
    rating: Figure | None = None
    is_placeholder: bool = False


class Team(ResultModel):
    """A team is one of the teams of a split.

    Attributes:
        name: The team's name.
        total_rating: The sum of the members' ratings, or of their averages with several criteria.
        members: The team's players in order of name, followed by any placeholder.
    """

    name: str
    total_rating: float | None = None
    members: list[Member]


class Meta(ResultModel):
    """The meta of a split says how fair it is, and how many other splits are as fair.

    Attributes:
        team_count: The number of teams.
        participant_count: The number of real players on the teams.
        placeholder_count: The number of placeholders.
        members_per_team: The size of each team, including any placeholder.
        solution_count: The number of optimal splits, with placeholders counted as different.
        lineup_count: The number of optimal splits, with placeholders counted as alike.
        solution_count_exact: Whether both counts are exact, rather than lower bounds.
        optimal: Whether the split is proven to be the fairest.
        min_team_rating: The lowest total rating of a team.
        max_team_rating: The highest total rating of a team.
        rating_diff: The highest total minus the lowest, which is called the spread.
        rating_diff_lower_bound: No split has a largest spread that is smaller than this.
        seed: The seed that repeats this run.
        timed_out: Whether the clock or the watcher cut the search short.
    """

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
        """Return the largest gap between team totals in any rating, or None without ratings."""
        return max(self.rating_diff) if isinstance(self.rating_diff, list) else self.rating_diff


class SortResult(JobResult):
    """A sort result is the split that `sort_teams` returns.

    Attributes:
        teams: The teams, in an order that is drawn at random.
        bench: The players who sit out. This is None unless the request has a team size.
        meta: How fair the split is, and what was proven about it.
    """

    teams: list[Team]
    bench: list[Member] | None = None
    meta: Meta

    @property
    def seed(self) -> int:
        return self.meta.seed

    def summary(self) -> str:
        """Return the teams as text, with one line for each team and one for any bench."""
        bench = [Team(name=BENCH, members=self.bench)] if self.bench else []
        return "\n".join(
            f"{team.name}{'' if team.total_rating is None else f' ({team.total_rating})'}: "
            + ", ".join(member.name for member in team.members)
            for team in (*self.teams, *bench)
        )
