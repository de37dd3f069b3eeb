"""League teams from a roster that has been read."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from teamsorter_xl.core.budget import Budget, Watcher
from teamsorter_xl.core.models import settled_seed
from teamsorter_xl.core.wording import listed
from teamsorter_xl.jobs.exact_split import SAME_SEED
from teamsorter_xl.jobs.job import Outcome, Prepared
from teamsorter_xl.jobs.sort_input import SortInput
from teamsorter_xl.reading.league.columns import LeagueColumns
from teamsorter_xl.reading.league.pins import Pins, names_from_pins, pin_numbers
from teamsorter_xl.reading.roster.roster import Roster
from teamsorter_xl.report.league import league_sheets
from teamsorter_xl.report.league_verdict import LeagueVerdict
from teamsorter_xl.solvers.league.request import ConflictError, LeagueRequest
from teamsorter_xl.solvers.league.result import LeagueResult
from teamsorter_xl.solvers.league.solve import LeagueSolver


def prepare_league(read: SortInput, columns: LeagueColumns, teams: int) -> Prepared[LeagueResult]:
    settings, findings = read.settings, read.findings
    if settings.solution and settings.seed is None:
        raise findings.fatal("", "A league's line-ups differ with the seed.", SAME_SEED)
    request = _request(
        read, columns, names_from_pins(columns.pins, read.kept, teams, read.team_names)
    )
    with _naming_rows(read.roster, read.kept):
        solver = LeagueSolver(request)

    def solve(watcher: Watcher | None) -> Outcome[LeagueResult]:
        seed, budget = settled_seed(settings.seed), Budget(settings.time_limit, watcher)
        with _naming_rows(read.roster, read.kept):
            result = solver.solve(seed, budget, settings.solution or 1)
        verdict = LeagueVerdict(
            result, len(read.kept), columns.unmatched_requests, findings.unapplied
        )
        sheets = partial(league_sheets, verdict, columns.attendance_label, findings)
        return Outcome(result, verdict.sentence, sheets, verdict.warnings)

    return Prepared([read.roster], solve)


def _request(read: SortInput, columns: LeagueColumns, names: Sequence[str]) -> LeagueRequest:
    roster, ratings, settings = read.roster, read.ratings, read.settings
    pins, held = (pin_numbers(each, names, read.findings) for each in (columns.pins, read.kept))
    for player in (player for player in held if pins.get(player, held[player]) != held[player]):
        message = f"{roster.names[player]} is pinned to another team in {columns.pins[player][1]}."
        read.findings.problem(read.kept[player][1], f"{message} Change one of them.")
    read.findings.stop_on_problems()

    participants = [
        {
            "name": name,
            "rating": ratings.of(player),
            "rating_is_median": player in ratings.estimated,
            "pin": held.get(player) or pins.get(player),
            **columns.fields[player],
        }
        for player, name in enumerate(roster.names)
    ]
    by_scale = settings.scale and (settings.scale[1] - settings.scale[0]) / 100
    return LeagueRequest.parse(
        {
            "number_of_teams": len(names),
            "participants": participants,
            "weights": ratings.weights,
            "tolerance": by_scale if settings.tolerance is None else settings.tolerance,
            "team_names": names,
            "method": settings.method,
        }
    )


@contextmanager
def _naming_rows(roster: Roster, kept: Pins) -> Iterator[None]:
    try:
        yield
    except ConflictError as conflict:
        row_of = dict(zip(roster.names, roster.table.rows, strict=True))
        rows = sorted(row_of[name] for name in conflict.names)
        place = roster.table.place(rows[0], roster.name_column)
        rules = "; ".join(conflict.rules)
        message = f"Rows {listed(rows, most=40)} conflict: {rules}. Change one of these."
        players = (roster.names.index(name) for name in conflict.names)
        if held := [kept[player][1] for player in players if player in kept]:
            message += f" Keep current teams holds them where they are in {listed(held, most=40)}."
        raise roster.findings.fatal(place, message) from None
