"""The sheets of league teams."""

from collections.abc import Iterator, Mapping

from teamsorter_xl.core.names import BENCH
from teamsorter_xl.core.wording import counted, listed
from teamsorter_xl.reading.earlier import NIGHT
from teamsorter_xl.reading.findings import Findings
from teamsorter_xl.report.handout import Card, handout_sheet
from teamsorter_xl.report.league_meta import meta_sheet
from teamsorter_xl.report.league_verdict import Verdicts
from teamsorter_xl.report.model import Sheet, Value
from teamsorter_xl.report.team_sheets import (
    Lineup,
    PlayerRow,
    how_to_pick,
    lineups_sheet,
    teams_sheet,
)
from teamsorter_xl.solvers.league.result import LeagueMember, LeagueResult, LeagueTeam

_IN_PLACE_OF_YES = {"Head Coach": "Parent", "Assistant Coach": "Parent"}


def league_sheets(verdicts: Verdicts, attendance_label: str, findings: Findings) -> list[Sheet]:
    result = verdicts.result
    pages = {name or "Teams": list(_cards(part)) for name, part in result.by_division().items()}
    return [
        _teams(result, attendance_label),
        meta_sheet(verdicts, attendance_label, findings),
        _alternatives(result),
        handout_sheet(pages),
    ]


def _cards(result: LeagueResult) -> Iterator[Card]:
    for team in result.teams:
        yield Card(team.name, list(map(_with_role, team.members)), list(_about(team)))
    if result.bench:
        yield Card(BENCH, [member.name for member in result.bench])


def _with_role(member: LeagueMember) -> str:
    roles = {
        "captain": member.captain,
        "coach's child": member.coach is True,
        "assistant's child": member.assistant_coach is True,
    }
    role = next((role for role, has_it in roles.items() if has_it), None)
    return f"{member.name} ({role})" if role else member.name


def _about(team: LeagueTeam) -> Iterator[str]:
    if team.night:
        yield f"Practice: {team.night}"
    for label, field in (("Coach", "coach"), ("Assistant", "assistant_coach")):
        given = (getattr(member, field) for member in team.members)
        if names := listed(dict.fromkeys(name for name in given if isinstance(name, str))):
            yield names if names.startswith(label) else f"{label}: {names}"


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
    at_most = "at most " if result.divisions else ""
    qualities = (
        f"Line-up {other.lineup}: averages {at_most}{other.average_gap or 0:.3f} apart"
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
    placed = {team.name: team.members for team in result.teams}
    placed |= {BENCH: result.bench} if result.bench else {}
    members = [member for own in placed.values() for member in own]
    shown = {member.name: _cells(member, result.meta.gender_words) for member in members}
    for team in result.teams:
        for member in team.members:
            shown[member.name] |= {"Division": team.division, NIGHT: team.night}
    fields = (field.title for field in LeagueMember.model_fields.values() if field.title)
    given = {title: None for own in shown.values() for title in own if own[title] is not None}
    titles = [t for t in dict.fromkeys(["Division", NIGHT, *fields, *given]) if t in given]
    is_in_tenths = all(round(m.rating or 0, 1) == (m.rating or 0) for m in members)
    formats = {"Rating": "0.0" if is_in_tenths else "0.00#"}

    notes = {m.name: ["Given the median rating."] for m in members if m.rating_is_median}
    for unmet in result.meta.unmet_requests:
        notes.setdefault(unmet.name, []).append(f"Asked for {unmet.plays_with}.")
    for unmet in result.meta.requests_across_divisions:
        notes.setdefault(unmet.name, []).append(
            f"Asked for {unmet.plays_with}, in another division."
        )
    teams = {
        name: [
            PlayerRow(m.name, list(map(shown[m.name].get, titles)), " ".join(notes.get(m.name, ())))
            for m in own
        ]
        for name, own in placed.items()
    }
    headers = (attendance_label if title == "Attendance" else title for title in titles)
    return teams_sheet(teams, [(header, formats.get(header, "General")) for header in headers])


def _cells(member: LeagueMember, gender_words: Mapping[str, str]) -> dict[str, Value]:
    """By header. A yes is shown as a word that says it."""
    cells = {
        title: _IN_PLACE_OF_YES.get(title, title.split()[0]) if value is True else value
        for title, value in member.by_title().items()
    }
    own = {"Gender": gender_words.get(member.gender or ""), "Division": member.division}
    return cells | {title: value for title, value in own.items() if value}
