"""The Meta sheet of league teams."""

from teamsorter_xl.reading.findings import Findings
from teamsorter_xl.report.league_verdict import LeagueVerdict, Verdicts
from teamsorter_xl.report.model import Sheet, Value
from teamsorter_xl.report.overview import Overview
from teamsorter_xl.report.titles import META
from teamsorter_xl.solvers.league.result import LeagueResult

_FINE = "0.000"
_MOST_DATES_ACROSS = 12


def meta_sheet(verdicts: Verdicts, attendance_label: str, findings: Findings) -> Sheet:
    result, meta = verdicts.result, verdicts.result.meta
    parts = verdicts.by_division
    figures = max(len(v.result.meta.gaps.by_title(v.result.meta.titles)) for v in parts.values())
    dates = len(result.teams[0].present or ())
    page = Overview(
        META, max(figures + bool(result.teams[0].night), min(dates, _MOST_DATES_ACROSS))
    )
    page.verdict(verdicts.sentence, verdicts.detail, findings, good=verdicts.is_good)
    if result.divisions:
        page.heading("Divisions")
        for name, verdict in parts.items():
            page.part_verdict(
                name, verdict.sentence, good=verdict.is_good and not findings.unapplied
            )
        _chart(page, result)
    for name, verdict in parts.items():
        prefix = f"{name}: " if name else ""
        if name:
            page.new_page()
        _gaps(page, verdict, attendance_label, prefix)
        _team_by_team(page, verdict.result, attendance_label, prefix)
        _turnout(page, verdict.result, prefix)
    if result.divisions:
        page.new_page()
    else:
        _chart(page, result)

    page.heading("The run")
    page.fact("Method", meta.method, "Best searches the whole league. Draft follows a fixed rule.")
    page.fact("Team count", meta.team_count, "Teams made.")
    page.fact("Participant count", meta.participant_count, "Players placed.")
    proven = "Whether it is proven that no teams do better in numbers, skill or requests."
    page.fact("Optimal", meta.optimal, proven)
    if meta.tolerance is not None:
        page.fact(
            "Tolerance", meta.tolerance, "How far apart teams may be to meet requests.", _FINE
        )
    page.run_facts(meta.seed, meta.timed_out)
    if meta.unmet_requests:
        page.heading("Requests not met")
        page.lines(f"{unmet.name} asked for {unmet.plays_with}." for unmet in meta.unmet_requests)
    return page.notes(findings)


def _chart(page: Overview, result: LeagueResult) -> None:
    rated = {
        t.name: [m.rating or 0 for m in t.members] for t in result.teams if t.strength is not None
    }
    # U8 Team 3 is too wide to stand under one team of many.
    short = {name.replace(" Team ", "/"): ratings for name, ratings in rated.items()}
    page.dot_chart(short if result.divisions and len(short) == len(rated) else rated)


def _label(title: str, attendance_label: str) -> str:
    return f"{attendance_label}, average" if title == "Attendance" else title


def _format(figure: float) -> str:
    return "0" if isinstance(figure, int) else "0.00"


def _gaps(page: Overview, verdict: LeagueVerdict, attendance_label: str, prefix: str) -> None:
    meta = verdict.result.meta
    if meta.team_count == 1:
        return
    gaps = meta.gaps.by_title(meta.titles)
    by_draft = meta.draft_gaps.by_title(meta.titles) if meta.draft_gaps else {}
    rows: list[list[Value]] = [
        [_label(title, attendance_label), gap, by_draft.get(title), None]
        for title, gap in gaps.items()
    ]
    formats = list(map(_format, gaps.values()))
    if meta.gaps.strength is not None:
        rows[0][-1], formats[0] = meta.average_gap_lower_bound, _FINE
    if asked := meta.requests + verdict.unmatched_requests:
        drafted = None if meta.draft_requests_met is None else asked - meta.draft_requests_met
        rows.append(["Requests not met", asked - meta.requests_met, drafted, None])
    page.heading(f"{prefix}Gaps between the highest and the lowest team")
    headers = ["Gap in", "These teams", "A draft", "Lower bound"]
    page.table(headers, rows, [*formats, "0"], by_row=True)


def _team_by_team(page: Overview, result: LeagueResult, attendance_label: str, prefix: str) -> None:
    titles = result.meta.titles
    gaps, night = result.meta.gaps.by_title(titles), ["Practice"] if result.teams[0].night else []
    page.heading(f"{prefix}Team by team")
    page.table(
        ["Team", *(_label(title, attendance_label) for title in gaps), *night],
        (
            [team.name, *map(team.by_title(titles).get, gaps), *(team.night for _ in night)]
            for team in result.teams
        ),
        [*map(_format, gaps.values()), *("General" for _ in night)],
    )


def _turnout(page: Overview, result: LeagueResult, prefix: str) -> None:
    women = result.meta.titles.get("women", "")
    grids = (("Players", "present"), (women, "women_present"))
    for (who, field), sentence in zip(grids, result.meta.turnout, strict=False):
        page.heading(f"{prefix}{who} who can come, date by date")
        page.lines([sentence])
        by_date = {team.name: getattr(team, field) for team in result.teams}
        dates = list(by_date[result.teams[0].name])
        for start in range(0, len(dates), _MOST_DATES_ACROSS):
            shown = dates[start : start + _MOST_DATES_ACROSS]
            rows = ([name, *map(own.get, shown)] for name, own in by_date.items())
            page.table(["Team", *shown], rows, ["0"] * len(shown))
