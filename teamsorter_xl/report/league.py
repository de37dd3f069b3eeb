"""The sheets of league teams."""

from collections.abc import Callable
from functools import partial
from operator import attrgetter

from teamsorter_xl.core.wording import counted
from teamsorter_xl.reading.findings import Findings
from teamsorter_xl.reading.settings.definitions import how_to_set
from teamsorter_xl.report.league_verdict import LeagueVerdict
from teamsorter_xl.report.model import Sheet, Value
from teamsorter_xl.report.overview import Overview
from teamsorter_xl.report.team_sheets import (
    Lineup,
    PlayerRow,
    handout_sheet,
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
                t.name: [m.name + " (captain)" * bool(m.captain) for m in t.members]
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
        + f", {counted(other.requests_met, 'request')} met" * bool(meta.requests)
        + ". "
        for other in others
    )
    return lineups_sheet(
        f"The chosen teams, and {counted(len(others), 'clearly different alternative')}",
        f"These are a few of like quality, and there may be many more. {''.join(qualities)}"
        f"To use one, {how_to_set('solution')} and {how_to_set('seed', str(meta.seed))}.",
        lineups,
    )


def _teams(result: LeagueResult, attendance_label: str) -> Sheet:
    members = [member for team in result.teams for member in team.members]
    ratings = [member.rating or 0 for member in members]
    rating_format = "0.0" if all(round(rating, 1) == rating for rating in ratings) else "0.00#"
    columns: list[tuple[str, str, Callable[[LeagueMember], Value]]] = [
        ("Captain", "General", lambda member: "Captain" if member.captain else None),
        ("Rating", rating_format, attrgetter("rating")),
        ("Gender", "General", attrgetter("gender")),
        ("Group", "General", attrgetter("group")),
        (attendance_label, "General", attrgetter("attendance")),
        ("New Player", "General", lambda member: "New" if member.new else None),
    ]
    for category in dict.fromkeys(name for member in members for name in member.spread or {}):
        columns.append((category, "General", partial(_answer, category)))
    columns = [column for column in columns if any(column[2](m) is not None for m in members)]

    notes = {m.name: ["Given the median rating."] for m in members if m.rating_is_median}
    for unmet in result.meta.unmet_requests:
        notes.setdefault(unmet.name, []).append(f"Asked for {unmet.plays_with}.")
    teams = {
        team.name: [
            PlayerRow(m.name, [read(m) for _, _, read in columns], " ".join(notes.get(m.name, ())))
            for m in team.members
        ]
        for team in result.teams
    }
    return teams_sheet(teams, [(header, number_format) for header, number_format, _ in columns])


def _answer(category: str, member: LeagueMember) -> Value:
    return (member.spread or {}).get(category)


def _meta(verdict: LeagueVerdict, attendance_label: str, findings: Findings) -> Sheet:
    result, meta = verdict.result, verdict.result.meta
    gaps, by_draft = meta.gaps.by_title(), meta.draft_gaps.by_title() if meta.draft_gaps else {}
    labels = [title.replace("Attendance,", f"{attendance_label},") for title in gaps]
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
    page.fact("Seed", meta.seed, "Give this seed again to get the same teams.", "0")
    page.fact("Timed out", meta.timed_out, "Whether the time limit cut the search short.")
    if meta.unmet_requests:
        page.heading("Requests not met")
        page.lines(f"{unmet.name} asked for {unmet.plays_with}." for unmet in meta.unmet_requests)
    return page.notes(findings)
