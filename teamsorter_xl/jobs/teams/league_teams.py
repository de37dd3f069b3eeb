"""League teams from a roster that has been read."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from decimal import Decimal

from teamsorter_xl.core.budget import Budget, Watcher
from teamsorter_xl.core.errors import InputError
from teamsorter_xl.core.limits import MAX_CRITERIA
from teamsorter_xl.core.models import settled_seed
from teamsorter_xl.core.names import BENCH
from teamsorter_xl.core.wording import capitalised, listed
from teamsorter_xl.jobs.job import Outcome, Prepared
from teamsorter_xl.jobs.teams.sort_input import SortInput
from teamsorter_xl.jobs.teams.trades import Fields, Trades
from teamsorter_xl.reading.findings import Problem, SheetError
from teamsorter_xl.reading.league.pins import Pins, TeamFinder
from teamsorter_xl.reading.roster.roster import Roster
from teamsorter_xl.reading.settings.advice import SAME_SEED, Advice
from teamsorter_xl.report.blocks import View
from teamsorter_xl.report.tables import ResultTable
from teamsorter_xl.report.teams.league import league_as_sorted
from teamsorter_xl.report.teams.league_verdict import Verdicts
from teamsorter_xl.report.teams.plain import PlainRatings
from teamsorter_xl.report.teams.scorecard import Scorecard
from teamsorter_xl.report.teams.view import TeamsView
from teamsorter_xl.solvers.league.model.divisions import names_within
from teamsorter_xl.solvers.league.model.league import League
from teamsorter_xl.solvers.league.request import ConflictError, DivisionsError, LeagueRequest
from teamsorter_xl.solvers.league.result import LeagueResult
from teamsorter_xl.solvers.league.solve import LeagueSolver

_MOVE = Advice("To let a few of them move", "moves")


def prepare_league(read: SortInput) -> Prepared[LeagueResult]:
    settings, findings, columns = read.settings, read.findings, read.columns
    if settings.solution and settings.seed is None:
        raise findings.fatal("", "A league's line-ups differ with the seed.", SAME_SEED)
    request, held = league_request(read), {} if settings.moves else read.kept
    plain = None
    if read.is_plain:
        plain = PlainRatings(read.roster.names, read.ratings, settings.short_teams, read.benched)
        request = evening_what_is_shown(request, plain)
    trades = Trades(request, read.traded)
    if broken := [
        *trades.broken,
        *(f"{read.roster.names[p]} is in {own}" for p, own in read.guests_of_a_division.items()),
    ]:
        findings.not_applied(
            "a trade by hand breaks a rule",
            f"Your trades stand, though {listed(dict.fromkeys(broken), most=8)}.",
        )
    with naming_rows(read.roster, held):
        solver = LeagueSolver(LeagueRequest.parse(trades.request))

    def solve(watcher: Watcher | None) -> Outcome[LeagueResult]:
        seed, budget = settled_seed(settings.seed), Budget(settings.time_limit, watcher)
        with naming_rows(read.roster, held):
            result = trades.with_what_was_lifted(solver.solve(seed, budget, settings.solution or 1))
        kept, unmatched = (
            Counter(map(read.roster.division_of, players))
            for players in (held, columns.unmatched_requests)
        )
        verdicts = Verdicts(result, kept, unmatched, findings.unapplied, plain)
        findings.notes += (
            verdicts.plain.notes() if verdicts.plain else read.ratings.notes_on_combining()
        )
        teams = {m.name: team.name for team in result.teams for m in team.members}
        changes = read.changes(teams | {member.name: BENCH for member in result.bench})

        def rules() -> dict[str, League]:
            return (_rules_before_any_trade(request) if read.traded else None) or solver.rules()

        def view() -> tuple[ResultTable, View]:
            table, made = league_as_sorted(verdicts, rules, columns.attendance_label).report()
            return table, _with_choices(made, read)

        return Outcome(result, verdicts.in_full, view, verdicts.warnings, changes)

    return Prepared(solve, read.roster)


def evening_what_is_shown(request: Fields, plain: PlainRatings) -> Fields:
    """Return a plain roster's request, in which teams have the strength that their sheets show."""
    if not plain.labels:
        return request
    evened = plain
    if len({weight > 0 for weight in plain.given.weights}) > 1:
        # In the average that is shown, a handicap would cancel a skill out.
        evened = PlainRatings(list(plain.units), plain.given.combined(), "placeholder")

    def as_typed(units: Sequence[int], decimals: int) -> list[Decimal]:
        return [Decimal(value).scaleb(-decimals) for value in units]

    # The rounded average is what is evened, unless there is no room for it beside the ratings.
    ratings, has_room = len(plain.labels) - 1, len(plain.labels) <= MAX_CRITERIA

    def columns(units: Sequence[int], overall: Sequence[int]) -> list[Decimal]:
        each = as_typed(units[:ratings], plain.given.decimals)
        return each + as_typed(overall[-1:], evened.given.decimals) * has_room

    players = [
        player | {"rating": columns(plain.units[player["name"]], evened.units[player["name"]])}
        for player in request["participants"]
    ]
    return request | {
        "participants": players,
        "weights": [*[0] * ratings, 1] if has_room else plain.given.weights,
        "short_teams": "average" if plain.is_by_average else "total",
        "empty_place": columns(plain.empty_place, evened.empty_place) * plain.has_placeholders,
        "widest_of_the_ratings": ratings > 0,
    }


def _rules_before_any_trade(request: Fields) -> dict[str, League] | None:
    """Return the rules as they were given, so that a trade which breaks one stays flagged."""
    players = [player | {"current_team": None} for player in request["participants"]]
    with suppress(InputError):
        return LeagueSolver(
            LeagueRequest.parse(request | {"participants": players, "moves": 0})
        ).rules()
    return None


def _with_choices(view: TeamsView, read: SortInput) -> TeamsView:
    """Return the view with what the next update has to know of the organiser's own choices."""
    names, parts = read.roster.names, [part.name for part in view.board.parts]
    marks: dict[str, Fields] = {
        names[player]: {"is_placed_by_hand": True} for player in read.traded
    }
    for player, division in read.guests_of_a_division.items():
        marks[names[player]] |= {"part": parts.index(division)} if division in parts else {}
    people = [
        person.model_copy(update=marks[person.name]) if person.name in marks else person
        for person in view.board.people
    ]
    board = Scorecard(parts=view.board.parts, people=people)
    return view.model_copy(
        update={"board": board, "is_a_league_by_choice": read.is_a_league_by_choice}
    )


def league_request(read: SortInput) -> Fields:
    roster, ratings, settings = read.roster, read.ratings, read.settings
    names, pins, current = _teams_and_pins(read)
    read.findings.stop_on_problems()
    participants = [
        {
            "name": name,
            "rating": () if roster.division_of(p) in ratings.unrated_divisions else ratings.of(p),
            "rating_is_median": p in ratings.estimated,
            "pin": pins.get(p),
            "current_team": current.get(p),
            "sits_out": p in read.benched,
            **read.columns.fields[p],
        }
        for p, name in enumerate(roster.names)
    ]
    by_scale = settings.scale and (settings.scale[1] - settings.scale[0]) / 100
    return {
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
        "moves": settings.moves if settings.keep else 0,
        "history": [
            {"teams": own.playing, "bench": own.teams.get(BENCH, ())} for own in read.history
        ],
        **read.columns.request,
    }


def _teams_and_pins(
    read: SortInput,
) -> tuple[dict[str, list[str]], dict[int, list[int]], dict[int, int]]:
    """Each division's team names, the teams open to each pinned player, and who is on which."""
    roster, findings = read.roster, read.findings
    given = names_within(_names_by_division(read) or read.team_names, read.counts)
    names, open_to, current = {}, dict[int, list[int]](), dict[int, int]()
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
            if held and held[0] not in (open_to.get(player) or held) and not read.settings.moves:
                cause = f"{roster.names[player]} is pinned to another team in {pins[player][1]}."
                findings.problem(place, f"{cause} Change one of them.")
            if held:
                current[player] = held[0]
    return names, open_to, current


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
def naming_rows(roster: Roster, kept: Pins) -> Iterator[None]:
    try:
        yield
    except (ConflictError, DivisionsError) as raised:
        for error in raised.errors if isinstance(raised, DivisionsError) else [raised]:
            roster.findings.problems.append(
                _in_rows(error, roster, kept)
                if isinstance(error, ConflictError)
                else Problem("", str(error))
            )
        raise SheetError(roster.findings) from None


def _in_rows(conflict: ConflictError, roster: Roster, kept: Pins) -> Problem:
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
    return Problem(roster.table.place(rows[0], roster.name_column), message, (_MOVE,) * bool(held))
