"""League teams from a roster that has been read."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from teamsorter_xl.core.budget import Budget, Watcher
from teamsorter_xl.core.models import settled_seed
from teamsorter_xl.core.wording import capitalised, listed
from teamsorter_xl.jobs.exact_split import SAME_SEED
from teamsorter_xl.jobs.job import Outcome, Prepared
from teamsorter_xl.jobs.sort_input import SortInput
from teamsorter_xl.reading.findings import SheetError
from teamsorter_xl.reading.league.pins import Pins, TeamFinder
from teamsorter_xl.reading.roster.roster import Roster
from teamsorter_xl.report.league import league_sheets
from teamsorter_xl.report.league_verdict import Verdicts
from teamsorter_xl.solvers.league.divisions import names_within
from teamsorter_xl.solvers.league.request import ConflictError, DivisionsError, LeagueRequest
from teamsorter_xl.solvers.league.result import LeagueResult
from teamsorter_xl.solvers.league.solve import LeagueSolver


def prepare_league(read: SortInput) -> Prepared[LeagueResult]:
    settings, findings, columns = read.settings, read.findings, read.columns
    if settings.solution and settings.seed is None:
        raise findings.fatal("", "A league's line-ups differ with the seed.", SAME_SEED)
    request = _request(read)
    with _naming_rows(read.roster, read.kept):
        solver = LeagueSolver(request)

    def solve(watcher: Watcher | None) -> Outcome[LeagueResult]:
        seed, budget = settled_seed(settings.seed), Budget(settings.time_limit, watcher)
        with _naming_rows(read.roster, read.kept):
            result = solver.solve(seed, budget, settings.solution or 1)
        kept, unmatched = (
            Counter(map(read.roster.division_of, players))
            for players in (read.kept, columns.unmatched_requests)
        )
        verdicts = Verdicts(result, kept, unmatched, findings.unapplied)
        sheets = partial(league_sheets, verdicts, columns.attendance_label, findings)
        return Outcome(result, verdicts.in_full, sheets, verdicts.warnings)

    return Prepared([read.roster], solve)


def _request(read: SortInput) -> LeagueRequest:
    roster, ratings, settings = read.roster, read.ratings, read.settings
    names, pins = _teams_and_pins(read)
    read.findings.stop_on_problems()
    participants = [
        {
            "name": name,
            "rating": () if roster.division_of(p) in ratings.unrated_divisions else ratings.of(p),
            "rating_is_median": p in ratings.estimated,
            "pin": pins.get(p),
            **read.columns.fields[p],
        }
        for p, name in enumerate(roster.names)
    ]
    by_scale = settings.scale and (settings.scale[1] - settings.scale[0]) / 100
    return LeagueRequest.parse(
        {
            "number_of_teams": read.teams,
            "team_size": read.team_size,
            "participants": participants,
            "weights": ratings.weights,
            "tolerance": by_scale if settings.tolerance is None else settings.tolerance,
            "team_names": names,
            "method": settings.method,
            "short_teams": settings.short_teams,
            "teams_a_night": settings.teams_a_night,
            "team_nights": read.kept_nights,
            **read.columns.request,
        }
    )


def _teams_and_pins(read: SortInput) -> tuple[dict[str, list[str]], dict[int, list[int]]]:
    """Each division's team names, and the teams that are open to each player who is held."""
    roster, findings, given = (
        read.roster,
        read.findings,
        names_within(_names_by_division(read) or read.team_names, read.counts),
    )
    names, open_to = {}, dict[int, list[int]]()
    for division, players in roster.by_division().items():
        members = set(players)
        pins, kept = (
            {player: own for player, own in each.items() if player in members}
            for each in (read.columns.pins, read.kept)
        )
        finder = TeamFinder(division, given, pins, kept)
        names[division] = finder.names
        open_to |= {player: finder.choice(*pins[player], findings) for player in pins}
        for player, (team, place) in kept.items():
            held = finder.choice(team, place, findings)
            if held and open_to.get(player) and held[0] not in open_to[player]:
                cause = f"{roster.names[player]} is pinned to another team in {pins[player][1]}."
                findings.problem(place, f"{cause} Change one of them.")
            open_to[player] = held
    return names, open_to


def _names_by_division(read: SortInput) -> dict[str, list[str]]:
    """As in `U8: Lions, Tigers; U10: Bears`. Empty unless the list starts with a division."""
    names: dict[str, list[str]] = {}
    division = None
    for typed in read.team_names if read.roster.divisions else ():
        before, colon, name = typed.rpartition(":")
        if (division := before.strip() if colon else division) is None:
            return {}
        names.setdefault(division, []).append(name.strip())
    return names


@contextmanager
def _naming_rows(roster: Roster, kept: Pins) -> Iterator[None]:
    try:
        yield
    except (ConflictError, DivisionsError) as raised:
        for error in raised.errors if isinstance(raised, DivisionsError) else [raised]:
            roster.findings.problem(
                *_in_rows(error, roster, kept)
                if isinstance(error, ConflictError)
                else ("", str(error))
            )
        raise SheetError(roster.findings) from None


def _in_rows(conflict: ConflictError, roster: Roster, kept: Pins) -> tuple[str, str]:
    """The conflict's first cell, and what to say of it."""
    position = {name: player for player, name in enumerate(roster.names)}
    players = [position[name] for name in conflict.names]
    rows = sorted(roster.table.rows[player] for player in players)
    which = (
        f"rows {listed(rows, most=40)} conflict" if rows[1:] else f"row {rows[0]} has a conflict"
    )
    start = f"In {conflict.division}, {which}" if conflict.division else capitalised(which)
    message = f"{start}: {'; '.join(conflict.rules)}. Change one of these."
    if held := [kept[player][1] for player in players if player in kept]:
        message += f" Keep current teams holds them where they are in {listed(held, most=40)}."
    return roster.table.place(rows[0], roster.name_column), message
