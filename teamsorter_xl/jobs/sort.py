"""Sort Teams: an exact split or league teams, as the roster calls for."""

from functools import partial
from typing import NoReturn

from teamsorter_xl.core.names import team_names
from teamsorter_xl.jobs.exact_split import exact_split
from teamsorter_xl.jobs.job import Context, Prepared
from teamsorter_xl.jobs.league_teams import prepare_league
from teamsorter_xl.jobs.sort_input import SortInput
from teamsorter_xl.reading.settings.advice import Advice
from teamsorter_xl.solvers.exact.result import SortResult
from teamsorter_xl.solvers.league.result import LeagueResult

TeamsResult = SortResult | LeagueResult

_HOW_MANY = Advice("To give their number", "teams"), Advice("To give their size", "team_size")


def read(context: Context) -> Prepared[TeamsResult]:
    given, findings = SortInput(context), context.findings

    def ask_how_many(_: object = None) -> NoReturn:
        raise findings.fatal("", "How many teams?", *_HOW_MANY)

    if given.teams is None and not context.is_a_check:
        ask_how_many()
    findings.stop_on_problems()
    if given.teams is None:
        findings.warn("The number of teams is not set yet.", *_HOW_MANY)
        return Prepared([given.roster], ask_how_many)
    if given.league:
        return prepare_league(given, given.league, given.teams)
    names = team_names(given.team_names, given.teams)
    solve = partial(exact_split, given.roster, given.ratings, names, given.settings)
    return Prepared([given.roster], solve)
