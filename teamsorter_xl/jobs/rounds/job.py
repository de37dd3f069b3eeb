"""Plan several sets of teams from a roster, which is read as it is for a single sort."""

from collections import Counter

from teamsorter_xl.core.budget import Budget, Watcher
from teamsorter_xl.core.models import settled_seed
from teamsorter_xl.core.names import name_key
from teamsorter_xl.jobs.job import Context, Outcome, Prepared
from teamsorter_xl.jobs.rounds.sharing import rounds_parcel
from teamsorter_xl.jobs.teams.job import has_its_teams_counted
from teamsorter_xl.jobs.teams.league_teams import league_request, naming_rows
from teamsorter_xl.jobs.teams.roster_input import RosterInput
from teamsorter_xl.jobs.teams.sort_input import SortInput
from teamsorter_xl.reading.roster.roster import Roster
from teamsorter_xl.reading.settings.advice import Advice
from teamsorter_xl.reading.settings.definitions import RoundsSettings
from teamsorter_xl.report.documents import Mailing
from teamsorter_xl.report.rounds.table import Lineup, lineups_in, rounds_table
from teamsorter_xl.report.rounds.view import rounds_view, warnings
from teamsorter_xl.report.tables import table_in
from teamsorter_xl.report.titles import ROUND_RESULTS
from teamsorter_xl.solvers.league.request import LeagueRequest
from teamsorter_xl.solvers.league.solve import LeagueSolver
from teamsorter_xl.solvers.rounds.result import RoundsResult
from teamsorter_xl.solvers.rounds.solve import check_rounds, rounds_result


def read(context: Context) -> Prepared[RoundsResult]:
    """Read and check the roster for rounds, and return the job ready to solve."""
    settings: RoundsSettings = context.settings
    findings, rounds = context.findings, settings.rounds
    if rounds is None:
        raise findings.fatal("", "How many rounds?", Advice("To say", "rounds"))
    if settings.carries_on:
        raise findings.fatal("", "Rounds are always new teams. Turn off Keep current teams.")
    sort_input = SortInput(context, has_rounds=True)
    has_its_teams_counted(sort_input, is_a_check=False)
    check_rounds(request := LeagueRequest.parse(league_request(sort_input)), rounds)
    with naming_rows(sort_input.roster, {}):
        solver = LeagueSolver(request)

    def solve(watcher: Watcher | None) -> Outcome[RoundsResult]:
        seed, budget = settled_seed(settings.seed), Budget(settings.time_limit, watcher)
        with naming_rows(sort_input.roster, {}):
            result = rounds_result(solver.solve_rounds(seed, budget, rounds))
        view = rounds_view(result, findings.unapplied, len(sort_input.columns.unmatched_requests))
        return Outcome(result, view.verdict, lambda: (rounds_table(result), view), warnings(result))

    return Prepared(solve, sort_input.roster)


def read_players(context: Context) -> Roster:
    """Return the players on the roster."""
    return RosterInput(context).roster


def share(context: Context) -> Mailing:
    """Return the mailing that sends out the current rounds."""
    return rounds_parcel(_as_left(context), context.settings.title, context.findings)


def current_lineups(context: Context) -> list[Lineup]:
    """Return the line-up of each round as it stands on the Rounds sheet, for Past Teams."""
    return list(_as_left(context).values())


def _as_left(context: Context) -> dict[str, Lineup]:
    """Return each round's line-up as the organiser has left it, by the round's number.

    Raises:
        SheetError: The sheet has no players, or has someone twice in a round.
    """
    grid = context.current and context.current.grid
    assert grid
    found = table_in(grid, {}, ROUND_RESULTS.keys)
    rounds = lineups_in(found.table) if found else {}
    if not any(names for lineup in rounds.values() for names in lineup.values()):
        raise context.findings.fatal(grid.title, "It needs the headers Round, Team and Player 1.")
    for number, lineup in rounds.items():
        times = Counter(name_key(name) for names in lineup.values() for name in names)
        twice = {
            name_key(n): n for names in lineup.values() for n in names if times[name_key(n)] > 1
        }
        for name in twice.values():
            context.findings.problem(grid.title, f"{name} is in round {number} twice. Delete one.")
    context.findings.stop_on_problems()
    return rounds
