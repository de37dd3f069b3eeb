"""The sheets of league teams."""

from teamsorter_xl.core.wording import counted
from teamsorter_xl.reading.findings import Findings
from teamsorter_xl.report.league_verdict import LeagueVerdict
from teamsorter_xl.report.model import Sheet, Value
from teamsorter_xl.report.overview import Overview
from teamsorter_xl.report.team_sheets import (
    Lineup,
    PlayerRow,
    handout_sheet,
    how_to_pick,
    lineups_sheet,
    teams_sheet,
)
from teamsorter_xl.report.titles import META
from teamsorter_xl.solvers.league.result import LeagueMember, LeagueResult

_FINE = "0.000"


def league_sheets(verdict: LeagueVerdict, attendance_label: str, findings: Findings) -> list[Sheet]:
    result = verdict.result
    return [
        _teams(result, attendance_label),
        _meta(verdict, attendance_label, findings),
        _alternatives(result),
        handout_sheet(
            {
                t.name: [f"{m.name} (captain)" if m.captain else m.name for m in t.members]
                for t in result.teams
            }
        ),
    ]


def _alternatives(result: LeagueResult) -> Sheet:
    meta, others = result.meta, result.alternatives
    names = {team.name: [member.name for member in team.members] for team in result.teams}
    lineups = [
        Lineup(meta.lineup, names, chosen=True),
        *(Lineup(o.lineup, o.teams) for o in others),
    ]
    if not others:
        return lineups_sheet(
            "The chosen teams", "No clearly different ones of like quality were found.", lineups
        )
    qualities = (
        f"Line-up {other.lineup}: averages {other.average_gap or 0:.3f} apart"
        + (f", {counted(other.requests_met, 'request')} met. " if meta.requests else ". ")
        for other in others
    )
    return lineups_sheet(
        f"The chosen teams, and {counted(len(others), 'clearly different alternative')}",
        f"These are a few of like quality, and there may be many more. {''.join(qualities)}"
        f"{how_to_pick(meta.seed)}",
        lineups,
    )


def _teams(result: LeagueResult, attendance_label: str) -> Sheet:
    members = [member for team in result.teams for member in team.members]
    shown = {member.name: member.by_title() for member in members}
    titles = [field.title for field in LeagueMember.model_fields.values() if field.title]
    given = dict.fromkeys(title for own in shown.values() for title in own)
    titles = [title for title in dict.fromkeys([*titles, *given]) if title in given]
    is_in_tenths = all(round(m.rating or 0, 1) == (m.rating or 0) for m in members)
    formats = {"Rating": "0.0" if is_in_tenths else "0.00#"}

    def cells(own: dict[str, Value]) -> list[Value]:
        """A yes is shown as its header's first word."""
        return [title.split()[0] if own.get(title) is True else own.get(title) for title in titles]

    notes = {m.name: ["Given the median rating."] for m in members if m.rating_is_median}
    for unmet in result.meta.unmet_requests:
        notes.setdefault(unmet.name, []).append(f"Asked for {unmet.plays_with}.")
    teams = {
        team.name: [
            PlayerRow(m.name, cells(shown[m.name]), " ".join(notes.get(m.name, ())))
            for m in team.members
        ]
        for team in result.teams
    }
    headers = (attendance_label if title == "Attendance" else title for title in titles)
    return teams_sheet(teams, [(header, formats.get(header, "General")) for header in headers])


def _meta(verdict: LeagueVerdict, attendance_label: str, findings: Findings) -> Sheet:
    result, meta = verdict.result, verdict.result.meta
    gaps, by_draft = meta.gaps.by_title(), meta.draft_gaps.by_title() if meta.draft_gaps else {}
    labels = [f"{attendance_label}, average" if t == "Attendance" else t for t in gaps]
    row_formats = ["0" if isinstance(gap, int) else "0.00" for gap in gaps.values()]
    page = Overview(META, len(gaps))
    page.verdict(verdict.sentence, verdict.detail, findings, good=verdict.is_good)

    page.heading("Gaps between the highest and the lowest team")
    rows: list[list[Value]] = [
        [label, gaps[title], by_draft.get(title), None]
        for label, title in zip(labels, gaps, strict=True)
    ]
    if meta.gaps.average_rating is not None:
        rows[0][-1], row_formats[0] = meta.average_gap_lower_bound, _FINE
    if asked := meta.requests + verdict.unmatched_requests:
        drafted = None if meta.draft_requests_met is None else asked - meta.draft_requests_met
        rows.append(["Requests not met", asked - meta.requests_met, drafted, None])
    headers = ["Gap in", "These teams", "A draft", "Lower bound"]
    page.table(headers, rows, [*row_formats, "0"], by_row=True)

    page.heading("Team by team")
    table = page.table(
        ["Team", *labels],
        ([team.name, *map(team.by_title().get, gaps)] for team in result.teams),
        row_formats,
    )
    is_rated = meta.gaps.average_rating is not None
    page.chart(
        "Team strength" if is_rated else "Players in each team",
        table._replace(right=1),
        "0.00" if is_rated else "0",
    )

    page.heading("The run")
    page.fact("Method", meta.method, "Best searches the whole league. Draft follows a fixed rule.")
    page.fact("Team count", meta.team_count, "Teams made.")
    page.fact("Participant count", meta.participant_count, "Players placed.")
    page.fact("Optimal", meta.optimal, "Whether all other teams that keep your rules were tried.")
    if meta.tolerance is not None:
        page.fact(
            "Tolerance", meta.tolerance, "How far apart averages may be to meet requests.", _FINE
        )
    page.run_facts(meta.seed, meta.timed_out)
    if meta.unmet_requests:
        page.heading("Requests not met")
        page.lines(f"{unmet.name} asked for {unmet.plays_with}." for unmet in meta.unmet_requests)
    return page.notes(findings)
