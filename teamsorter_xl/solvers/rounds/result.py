"""The result of planning rounds."""

from teamsorter_xl.core.models import JobResult, ResultModel
from teamsorter_xl.core.names import BENCH
from teamsorter_xl.solvers.league.result import LeagueMember, LeagueTeam, Repeat


class Round(ResultModel):
    teams: list[LeagueTeam]
    bench: list[LeagueMember]
    gap: float | None = None
    """In strength: the widest in any division."""
    requests_met: int
    compromises: list[str]


class RoundsMeta(ResultModel):
    mode: str = "rounds"
    round_count: int
    team_count: int
    participant_count: int
    past_rounds: int
    repeated_pairs: int
    """A pair counts each time that it is together again, also after a past round. Those who must
    be together, or asked to be, do not count."""
    distinct_pairs: int
    """How many different pairs those are."""
    exempt_pairs: int
    """How many more are together again because they must be, or asked to be."""
    repeated_pairs_lower_bound: int
    optimal: bool
    """Whether `repeated_pairs` meets its lower bound."""
    repeats: list[Repeat]
    tolerance: float | None = None
    within_tolerance: bool
    """False if the closest teams that were found for some round are further apart."""
    requests: int
    """Over all rounds, as is the next."""
    requests_met: int
    seed: int
    timed_out: bool


class RoundsResult(JobResult):
    rounds: list[Round]
    meta: RoundsMeta

    @property
    def seed(self) -> int:
        return self.meta.seed

    def summary(self) -> str:
        lines = []
        for number, own in enumerate(self.rounds, start=1):
            rows = [(team.name, team.members) for team in own.teams]
            if own.bench:
                rows.append((BENCH, own.bench))
            lines.append(f"Round {number}")
            lines += (f"  {name}: {', '.join(m.name for m in members)}" for name, members in rows)
        return "\n".join(lines)
