"""Who has played together before, as a sort is told of it."""

from teamsorter_xl.core.wording import counted, day_and_year, listed
from teamsorter_xl.jobs.job import Context
from teamsorter_xl.reading.history.layouts import is_a_header
from teamsorter_xl.reading.history.occasions import Occasion, histories_in, read_history
from teamsorter_xl.reading.mentions.name_matching import NameIndex
from teamsorter_xl.reading.settings.advice import Advice
from teamsorter_xl.reading.sheets import PAST_TEAMS


def past_teams(context: Context, index: NameIndex) -> list[Occasion]:
    grids, settings, findings = (
        [grid for grid in histories_in(context.season.sheets) if grid.rows],
        context.settings,
        context.findings,
    )
    every = read_history(grids, index)
    title = grids[0].title.strip() if grids else PAST_TEAMS
    known = set(index.names)
    ours = [own for own in every if any(known.intersection(team) for team in own.teams.values())]
    if not ours and any(not is_a_header(row) for grid in grids for row in grid.rows.values()):
        findings.warn(
            f"No teams of these players were found on the {title} sheet. "
            "It takes a row for each player, under Date, Team and Name."
        )
    elif ours and (settings.mode == "exact" or settings.method == "draft"):
        setting = ("mode", "auto") if settings.mode == "exact" else ("method", "best")
        findings.warn(
            f"Teammates may repeat those on the {title} sheet.", Advice("To avoid that", *setting)
        )
    elif ours:
        last = f", the last of {day_and_year(ours[-1].day)}" if ours[-1].day else ""
        names = (name for own in ours for team in own.teams.values() for name in team)
        others = listed((name for name in dict.fromkeys(names) if name not in known), most=20)
        findings.notes.append(
            f"{title} has {counted(len(ours), 'set')} of teams{last}."
            + f" In it, but not matched to the roster: {others}." * bool(others)
        )
    return ours
