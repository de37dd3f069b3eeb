"""Sort Teams: an exact split or league teams, as the roster calls for."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from math import ceil
from typing import NoReturn, cast

from teamsorter_xl.core.budget import Watcher
from teamsorter_xl.core.contacts import shareable_name
from teamsorter_xl.core.errors import InputError
from teamsorter_xl.core.names import team_names
from teamsorter_xl.core.wording import listed
from teamsorter_xl.jobs.job import Context, Outcome, Prepared
from teamsorter_xl.jobs.teams.roster_input import RosterInput
from teamsorter_xl.jobs.teams.sort_input import SortInput
from teamsorter_xl.reading.findings import Findings
from teamsorter_xl.reading.kept_teams import read_placed
from teamsorter_xl.reading.roster.roster import Roster
from teamsorter_xl.reading.settings.advice import SAME_SEED, Advice
from teamsorter_xl.report.blocks import View
from teamsorter_xl.report.documents import Mailing
from teamsorter_xl.report.tables import ResultTable
from teamsorter_xl.report.teams.view import teams_as_sorted
from teamsorter_xl.season.results import StoredResult
from teamsorter_xl.solvers.exact.result import SortResult
from teamsorter_xl.solvers.league.model.divisions import team_counts
from teamsorter_xl.solvers.league.result import LeagueResult

TeamsResult = SortResult | LeagueResult

_HOW_MANY = Advice("To give their number", "teams"), Advice("To give their size", "team_size")


def read(context: Context) -> Prepared[TeamsResult]:
    given = SortInput(context)
    if not has_its_teams_counted(given, is_a_check=context.is_a_check):
        return Prepared(partial(_ask_how_many, given.findings))
    prepared = _prepare_league(given) if given.is_league else _prepare_exact_split(given)

    def solve(watcher: Watcher | None) -> Outcome[TeamsResult]:
        outcome = prepared.solve(watcher)
        return replace(outcome, view=partial(_view_with_former_names, outcome, given.former_names))

    return replace(prepared, solve=solve)


def _prepare_league(given: SortInput) -> Prepared[TeamsResult]:
    """Return the league's search. Each solver is imported on first use, so commands start fast."""
    from teamsorter_xl.jobs.teams.league_teams import prepare_league

    return prepare_league(given)


def _prepare_exact_split(given: SortInput) -> Prepared[TeamsResult]:
    from teamsorter_xl.jobs.teams.exact_split import exact_split

    teams, bench = given.counts[""]
    names, size = (
        team_names(given.team_names, teams),
        ceil((len(given.roster.names) - bench) / teams),
    )
    solve = partial(exact_split, given.roster, given.ratings, names, size, given.settings)
    return Prepared(solve, given.roster)


def _view_with_former_names(
    outcome: Outcome[TeamsResult], former_names: Mapping[str, str]
) -> tuple[ResultTable, View]:
    """Return the sheets' view, which remembers each name that the organiser gave a team."""
    table, view = outcome.view()
    in_use = set(table.texts("Team"))
    lasting = {old: new for old, new in former_names.items() if new in in_use}
    return table, view.model_copy(update={"former_names": lasting})


def read_players(context: Context) -> Roster:
    return RosterInput(context).roster


def share(context: Context) -> Mailing:
    from teamsorter_xl.jobs.teams.sharing import teams_parcel

    return teams_parcel(context)


def played(context: Context) -> list[dict[str, list[str]]]:
    earlier, teams = cast(StoredResult, context.current), dict[str, list[str]]()
    as_sorted = teams_as_sorted(earlier.record) if earlier.record else {}
    for name, team, _ in read_placed(earlier.grid, as_sorted, context.findings):
        teams.setdefault(team, []).append(shareable_name(name))
    teams.pop("", None)
    return [teams]


def has_its_teams_counted(given: SortInput, *, is_a_check: bool) -> bool:
    """It stops on any problem so far. Only a check goes on with no number of teams."""
    if not (given.teams or given.team_size or is_a_check):
        _ask_how_many(given.findings)
    given.findings.stop_on_problems()
    if given.counts:
        _tell_of_the_bench(given)
        _tell_of_full_teams(given)
    else:
        given.findings.warn("The number of teams is not set yet.", *_HOW_MANY)
    return bool(given.counts)


def _ask_how_many(findings: Findings, _: object = None) -> NoReturn:
    raise findings.fatal("", "How many teams?", *_HOW_MANY)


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
