"""Add the teams that have played to the Past Teams sheet. A draw counts only once it is there."""

from collections.abc import Mapping, Sequence
from datetime import date
from itertools import chain, count
from typing import Any

from teamsorter_xl.core.arithmetic import exact_decimals
from teamsorter_xl.core.names import name_key
from teamsorter_xl.core.wording import counted, day_and_year
from teamsorter_xl.jobs.catalogue import TEAM_JOBS, latest_job
from teamsorter_xl.jobs.contexts import context_for
from teamsorter_xl.jobs.job import AnyJob, Context
from teamsorter_xl.jobs.survey import ListSurvey
from teamsorter_xl.reading.cells.grid import Row, text_of
from teamsorter_xl.reading.findings import Findings
from teamsorter_xl.reading.history.occasions import HEADERS, Occasion, histories_in, read_history
from teamsorter_xl.reading.mentions.name_matching import NameIndex
from teamsorter_xl.season.past_teams import NAME, occasion_of, past_teams_in, rows_of
from teamsorter_xl.season.season import Season

Lineup = Mapping[str, Sequence[str]]


@exact_decimals()
def record(season: Season, flags: Mapping[str, Any], job: "AnyJob | None" = None) -> list[str]:
    """Record the teams or rounds that were made last, or those of this job. Return what to say."""
    job, findings = job or latest_job(season, TEAM_JOBS), Findings()
    context = context_for(job, season, job.flags_among(flags), findings)
    if context.current is None:
        message = (
            "There are no teams to record yet. Sort them first, or name the workbook that has them."
        )
        raise findings.fatal("", message)
    survey = ListSurvey(season, flags, findings)
    survey.catch_up(job)
    said = add_to_past_teams(job, context)
    if said:
        season.steps.close(f"the recording of the {job.results.noun}")
        said += " The next sort brings new teammates."
    else:
        said = "These teams are recorded already, so nothing was added."
    survey.mark_what_is_outdated()
    survey.keep_answers()
    return [said, *season.all_news, *findings.worded_warnings()]


def add_to_past_teams(job: AnyJob, context: Context) -> str:
    """Add a job's teams, or correct today's record of them. Return what to say, if it did."""
    season, today, lineups = context.season, date.today(), job.code.played(context)
    context.findings.stop_on_problems()
    if _are_recorded(season, lineups):
        return ""
    history, record = past_teams_in(season.sheets), season.record(job.results)
    draw = record.draw if record else ""
    there = set(map(occasion_of, history.rows.values()))
    todays = [number for number in range(1, len(there) + 1) if _occasion(today, number) in there]
    to_correct = [
        n for n in todays if draw and season.memory.recorded.get(_occasion(today, n)) == draw
    ]
    numbers = chain(to_correct, count(max(todays, default=0) + 1))
    for lineup, number in zip(lineups, numbers, strict=False):
        occasion = _occasion(today, number)
        # What the organiser has added to a row stays beside its player.
        old_rows = rows_of(history, occasion).values()
        added = {name_key(text_of(row[NAME])): row[len(HEADERS) :] for row in old_rows}
        rows: list[Row] = [
            [today, team, name, number, *added.get(name_key(name), ())]
            for team, names in lineup.items()
            for name in names
        ]
        season.record_teams(occasion, draw, rows)
    what = counted(len(lineups), "round") if len(lineups) > 1 else "the teams"
    how = ", in place of those that you recorded before changing them" if to_correct else ""
    return f"Recorded {what} of {day_and_year(today)}{how}."


def _occasion(day: date, number: int) -> str:
    return occasion_of([day, None, None, number])


def _are_recorded(season: Season, lineups: Sequence[Lineup]) -> bool:
    """Tell whether Past Teams has these teams already: as its latest, or at any time today."""
    new = [Occasion(None, teams={team: [*names] for team, names in own.items()}) for own in lineups]
    names = dict.fromkeys(name for own in new for team in own.teams.values() for name in team)
    past = read_history(histories_in(season.sheets), NameIndex(list(names)))
    latest = (*past[-len(new) :], *(own for own in past if own.day == date.today()))
    return {own.grouping for own in new} <= {own.grouping for own in latest}
