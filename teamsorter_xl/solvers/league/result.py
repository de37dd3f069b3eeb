"""The result of forming a league. Figures that the roster has no data for are left out."""

from collections.abc import Mapping, Sequence
from typing import Any

from pydantic import Field

from teamsorter_xl.core.models import JobResult, ResultModel
from teamsorter_xl.core.names import BENCH
from teamsorter_xl.core.wording import team_line
from teamsorter_xl.solvers.league.request import Method


def _by_title(result: ResultModel, own_titles: Mapping[str, str]) -> dict[str, Any]:
    """Return the fields that have a title to be shown under, where they apply."""
    fields = type(result).model_fields
    titles = {name: own_titles.get(name, field.title or "") for name, field in fields.items()}
    return {titles[name]: value for name, value in result if titles[name] and value is not None}


class LeagueMember(ResultModel):
    name: str
    division: str | None = None
    """Given only on the bench."""
    captain: bool | None = Field(None, title="Captain")
    coach: bool | str | None = Field(None, title="Head Coach")
    assistant_coach: bool | str | None = Field(None, title="Assistant Coach")
    rating: float | None = Field(None, title="Rating")
    rating_is_median: bool | None = None
    gender: str | None = Field(None, title="Gender")
    group: str | None = Field(None, title="Group")
    family: str | None = Field(None, title="Family")
    attendance: float | None = Field(None, title="Attendance")
    new: bool | None = Field(None, title="New Player")
    spread: dict[str, str] | None = None
    answers: dict[str, tuple[str, ...]] | None = None

    def by_title(self) -> dict[str, Any]:
        answers = {column: ", ".join(said) for column, said in (self.answers or {}).items()}
        return answers | _by_title(self, {}) | (self.spread or {})


class Figures(ResultModel):
    """A team's, or as a gap the highest team's minus the lowest's."""

    total_rating: float | None = Field(None, title="Total rating")
    """Given only where it is the totals that are evened."""
    average_rating: float | None = Field(None, title="Average rating")
    size: int = Field(title="Players")
    women: int | None = Field(None, title="Women")
    women_average: float | None = Field(None, title="Women's average")
    attendance: float | None = Field(None, title="Attendance")
    captains: int | None = Field(None, title="Captains")
    head_coaches: int | None = Field(None, title="Head coaches")
    assistant_coaches: int | None = Field(None, title="Assistant coaches")
    newcomers: int | None = Field(None, title="New players")
    strongest: int | None = Field(None, title="Strongest")
    weakest: int | None = Field(None, title="Weakest")
    counts: dict[str, int] | None = None
    """Each other gender, position or category."""
    averages: dict[str, float] | None = None

    @property
    def strength(self) -> float | None:
        return self.average_rating if self.total_rating is None else self.total_rating

    def by_title(self, titles: Mapping[str, str]) -> dict[str, float]:
        """Return the figures under their titles, with `titles` as `LeagueMeta` has them."""
        others = (self.counts or {}) | (self.averages or {})
        own = [*_by_title(self, titles).items()]
        # The other genders are those that have titles, and they go beside the women.
        beside = 1 + [title for title, _ in own].index(titles.get("women", "Players"))
        own[beside:beside] = ((titles[name], others[name]) for name in others if name in titles)
        return dict(own) | {titles.get(name, name): others[name] for name in others}


class LeagueTeam(Figures):
    name: str
    division: str | None = None
    night: str | None = None
    members: list[LeagueMember]
    present: dict[str, int] | None = None
    """How many players it has on each game date."""
    women_present: dict[str, int] | None = None

    @property
    def strength_and_night(self) -> str:
        """What a summary says of the team, beside its name."""
        strength = None if self.strength is None else f"{self.strength:.2f}"
        return ", ".join(filter(None, (strength, self.night)))


class Unmet(ResultModel):
    name: str
    plays_with: str


class Move(ResultModel):
    name: str
    from_team: str
    to_team: str


class Trade(ResultModel):
    players: dict[str, list[str]]
    """By the team that they would leave."""
    gap: float | None = None
    """In strength, afterwards."""
    requests_met: int
    is_better: bool


class Repeat(ResultModel):
    names: tuple[str, str]
    times: int
    """In how many of these teams they are together, when they have been so before."""


class Repeats(ResultModel):
    """Of teammates. Those who must be together, or asked to be, do not count."""

    past_rounds: int
    repeated_pairs: int
    """A pair counts each time that it is together again."""
    distinct_pairs: int
    """How many different pairs those are."""
    exempt_pairs: int
    """How many more are together again because they must be, or asked to be."""
    lower_bound: int
    """No teams have fewer `repeated_pairs`, with the same players sitting out."""
    all_tried: bool
    """Whether it is proven that none within the tolerance do better, recent pairs counting most."""
    pairs: list[Repeat]
    """Those that repeat most, up to a hundred in a division."""

    @classmethod
    def joined(cls, parts: Sequence["Repeats"]) -> "Repeats":
        return cls(
            past_rounds=parts[0].past_rounds,
            repeated_pairs=sum(part.repeated_pairs for part in parts),
            distinct_pairs=sum(part.distinct_pairs for part in parts),
            exempt_pairs=sum(part.exempt_pairs for part in parts),
            lower_bound=sum(part.lower_bound for part in parts),
            all_tried=all(part.all_tried for part in parts),
            pairs=[pair for part in parts for pair in part.pairs],
        )


class LeagueMeta(ResultModel):
    mode: str = "league"
    method: Method
    team_count: int
    participant_count: int
    optimal: bool
    """Whether there was a choice, and it is proven that no other teams that keep the rules do
    better in the counts, then the gap in strength, then the requests. Gaps within `tolerance`
    count as equal."""
    all_tried: bool
    """Whether that is proven of everything else too, as far as anyone could tell."""
    had_a_choice: bool
    """False where the pins and groups leave just one way to form the teams."""
    pinned_count: int
    """Players whose team was settled before the search."""
    choice_count: int
    """Groups and players who are held to some of the teams, but not to one."""
    group_count: int
    keep_apart_count: int = 0
    teams_without: dict[str, list[str]]
    """For what every team should have, such as a captain, the teams that have none."""
    lineup: int
    gaps: Figures
    draft_gaps: Figures | None = None
    average_gap_lower_bound: float | None = None
    """No teams with counts as even are closer in strength. Left out if it could mislead."""
    tolerance: float | None = None
    requests: int = 0
    requests_met: int = 0
    draft_requests_met: int | None = None
    unmet_requests: list[Unmet] = []  # noqa: RUF012
    requests_across_divisions: list[Unmet] = []  # noqa: RUF012
    """These are not among `requests`, and nor are those to or from the bench."""
    quota_count: int = 0
    moved: list[Move] | None = None
    """Given where moves were allowed. `optimal` is then about teams within so many."""
    trades: list[Trade] | None = None
    """The best single ones from here. Given where players have a current team."""
    repeats: Repeats | None = None
    """Given where the teams were chosen to avoid them."""
    bench_in_turns: bool | None = None
    """Whether it went by who has sat out before."""
    turnout: list[str] = []  # noqa: RUF012
    """The fewest that any team has on any date, and whether that could be higher."""
    titles: dict[str, str] = {}  # noqa: RUF012
    """What to call the figures that go by the organiser's words or by the ratings."""
    gender_words: dict[str, str] = {}  # noqa: RUF012
    uneven: list[str]
    """Each count that is more than one apart, such as `women`."""
    compromises: list[str]
    """For each of those, how far apart it is and what causes that."""
    seed: int
    timed_out: bool


class Alternative(ResultModel):
    lineup: int
    teams: dict[str, list[str]]
    average_gap: float | None = None
    requests_met: int


class DivisionResult(ResultModel):
    name: str
    meta: LeagueMeta


class LeagueResult(JobResult):
    teams: list[LeagueTeam]
    bench: list[LeagueMember]
    meta: LeagueMeta
    """Over all divisions: counts are added up, and each gap is the widest in any one."""
    alternatives: list[Alternative]
    divisions: list[DivisionResult] | None = None

    @property
    def seed(self) -> int:
        return self.meta.seed

    def by_division(self) -> dict[str, "LeagueResult"]:
        """Return each division's part. A league that has none is its own only part, unnamed."""
        return {
            each.name: LeagueResult(
                teams=[team for team in self.teams if team.division == each.name],
                bench=[member for member in self.bench if member.division == each.name],
                meta=each.meta,
                alternatives=[],
            )
            for each in self.divisions or ()
        } or {"": self}

    def summary(self) -> str:
        """Return a line for each team, and one for the bench."""
        rows = [(team.name, team.strength_and_night, team.members) for team in self.teams]
        rows += [(BENCH, "", self.bench)] if self.bench else []
        return "\n".join(
            team_line(name, about, ((m.name, bool(m.captain)) for m in members))
            for name, about, members in rows
        )
