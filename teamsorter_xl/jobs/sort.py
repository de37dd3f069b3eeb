"""Sort Teams: an exact split or league teams, as the roster calls for."""

from contextlib import suppress
from functools import partial
from math import ceil
from typing import NoReturn

from teamsorter_xl.core.errors import InputError
from teamsorter_xl.core.names import team_names
from teamsorter_xl.core.wording import listed
from teamsorter_xl.jobs.exact_split import SAME_SEED, exact_split
from teamsorter_xl.jobs.job import Context, Prepared
from teamsorter_xl.jobs.league_teams import prepare_league
from teamsorter_xl.jobs.sort_input import SortInput
from teamsorter_xl.reading.settings.advice import Advice
from teamsorter_xl.report.documents import Parcel
from teamsorter_xl.report.teams.view import TeamsView
from teamsorter_xl.solvers.exact.result import SortResult
from teamsorter_xl.solvers.league.divisions import team_counts
from teamsorter_xl.solvers.league.result import LeagueResult

TeamsResult = SortResult | LeagueResult
VIEW = TeamsView

_HOW_MANY = Advice("To give their number", "teams"), Advice("To give their size", "team_size")


def read(context: Context) -> Prepared[TeamsResult]:
    given, findings = SortInput(context), context.findings

    def ask_how_many(_: object = None) -> NoReturn:
        raise findings.fatal("", "How many teams?", *_HOW_MANY)

    if not (given.teams or given.team_size or context.is_a_check):
        ask_how_many()
    findings.stop_on_problems()
    if not given.counts:
        findings.warn("The number of teams is not set yet.", *_HOW_MANY)
        return Prepared([given.roster], ask_how_many)
    _tell_of_the_bench(given)
    _tell_of_full_teams(given)
    if given.is_league:
        return prepare_league(given)
    teams, bench = given.counts[""]
    names, size = (
        team_names(given.team_names, teams),
        ceil((len(given.roster.names) - bench) / teams),
    )
    solve = partial(exact_split, given.roster, given.ratings, names, size, given.settings)
    return Prepared([given.roster], solve)


def share(context: Context) -> Parcel:
    from teamsorter_xl.jobs.sharing_teams import teams_parcel

    return teams_parcel(context)


def _tell_of_the_bench(given: SortInput) -> None:
    """So many that they would make a team may be there because an old setting was not cleared."""
    findings, divisions = given.findings, given.roster.by_division()
    if (
        given.settings.solution
        and given.settings.seed is None
        and any(c.bench for c in given.counts.values())
    ):
        raise findings.fatal("", "Who sits out differs with the seed.", SAME_SEED)
    for name, (teams, bench) in given.counts.items():
        if bench * teams >= len(divisions[name]) - bench:
            findings.warn(
                f"{bench:,} sit out{f' in {name}' if name else ''}, enough for another team. "
                "To have everyone play, give just the number of teams or just their size."
            )


def _tell_of_full_teams(given: SortInput) -> None:
    """Teams that are kept stay as many as they were, whatever their size is set to."""
    if given.team_size or not given.settings.team_size:
        return
    players = {name: len(own) for name, own in given.roster.by_division().items()}
    with suppress(InputError):
        needed = team_counts(players, None, given.settings.team_size)
        if full := [name for name in players if needed[name].teams > given.counts[name].teams]:
            given.findings.warn(
                f"Some teams{f' in {listed(full)}' if any(full) else ''} are now above the Team "
                "size, as no team was added.",
                Advice("To add one", "teams"),
            )
