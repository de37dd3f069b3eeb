"""Hold the teams of either solver in one form, and turn them into a table and a view."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from teamsorter_xl.core.wording import team_line
from teamsorter_xl.report.model import Value
from teamsorter_xl.report.tables import CHECK, NOTE, ResultTable
from teamsorter_xl.report.teams.scorecard import NAME, TEAM, Scorecard
from teamsorter_xl.report.teams.sheets.lineups import OtherLineups
from teamsorter_xl.report.teams.view import TeamsView
from teamsorter_xl.report.view import Section

GIVEN_THE_MEDIAN = "Given the median rating."


class ResultColumn(NamedTuple):
    """A column of the Teams table, with any number format."""

    header: str
    format: str = ""


class SortedMember(NamedTuple):
    """A player on a team, or the placeholder in an empty place."""

    name: str
    cells: Sequence[Value]
    """There is a cell for each of the result's columns."""
    note: str = ""
    is_captain: bool = False


class SortedTeam(NamedTuple):
    """The name and the members of one team, or of the bench."""

    name: str
    members: Sequence[SortedMember]
    about: str = ""
    """The printed summary shows this text: the strength and any practice night."""


class SolverClaims(NamedTuple):
    """What a solver may claim about its teams, and what else it found."""

    verdict: str
    detail: str
    is_good: bool
    sections: list[Section]
    lineups: OtherLineups


@dataclass(frozen=True)
class SortedTeams:
    """The result of Sort Teams, in the same form for both solvers."""

    teams: Sequence[SortedTeam]
    """Any bench comes last."""
    columns: Sequence[ResultColumn]
    scorecard: Scorecard
    claims: SolverClaims

    def report(self) -> tuple[ResultTable, TeamsView]:
        """Return the Teams table, and the view that draws every sheet and card from it."""
        columns, strength = list(self.columns), self.scorecard.strength
        if strength:
            columns.append(ResultColumn(self.scorecard.strength_header, strength.format))
        has_notes = any(member.note for team in self.teams for member in team.members)
        worked_out = [None] * bool(strength)
        rows = (
            [team.name, m.name, *m.cells, *worked_out, *[m.note or None] * has_notes, None]
            for team in self.teams
            for m in team.members
        )
        headers = [TEAM, NAME, *(column.header for column in columns), *[NOTE] * has_notes, CHECK]
        table = ResultTable.of(headers, rows)
        headed_columns = zip(table.headers[2:], columns, strict=False)
        return table, TeamsView(
            **self.claims._asdict(),
            scorecard=self.scorecard,
            formats={header: column.format for header, column in headed_columns if column.format},
            summary="\n".join(map(_summary_line, self.teams)),
        )


def _summary_line(team: SortedTeam) -> str:
    """Return a team's line in the printed summary."""
    return team_line(team.name, team.about, ((m.name, m.is_captain) for m in team.members))
