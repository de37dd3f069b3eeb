"""Make Schedule: read the availability, find the ratings, and hand over to the solver."""

from collections.abc import Mapping
from dataclasses import replace
from decimal import Decimal
from functools import partial
from typing import Any

from teamsorter_xl.core.budget import Watcher
from teamsorter_xl.jobs.job import Context, Outcome, Prepared
from teamsorter_xl.reading.availability.marks import IF_NEED_BE, NO, YES, mark_of, read_availability
from teamsorter_xl.reading.availability.preparing import holds_availability
from teamsorter_xl.reading.availability.ratings import season_ratings
from teamsorter_xl.reading.availability.weekly import is_just_a_week
from teamsorter_xl.reading.cells.grid import Book, Grid
from teamsorter_xl.reading.earlier import read_schedule
from teamsorter_xl.reading.roster import examples
from teamsorter_xl.reading.roster.roster import Roster
from teamsorter_xl.reading.settings.advice import Advice
from teamsorter_xl.reading.settings.definitions import SeasonSettings
from teamsorter_xl.reading.sheets import AVAILABILITY, ROSTER, SETTINGS, find_availability, titled
from teamsorter_xl.report.ledger import our_titles
from teamsorter_xl.report.season import SeasonView, changes_in_games, season_view, verdict, warnings
from teamsorter_xl.solvers.season.request import EarlierSession, SeasonRequest
from teamsorter_xl.solvers.season.result import SeasonResult
from teamsorter_xl.solvers.season.solve import schedule_season

VIEW = SeasonView


def recognises(book: Book, flags: Mapping[str, Any]) -> bool:
    """Whether the workbook holds availability and no roster."""
    asked = titled(book, flags.get("sheet") or ROSTER)
    not_input = {*our_titles(book), titled(book, SETTINGS)}
    others = (title for title in book.titles if title not in not_input)
    title = asked or titled(book, AVAILABILITY) or next(others, None)
    if title is None:
        return False
    grid = book.grid(title)
    return holds_availability(grid, flags.get("name_column")) or is_just_a_week(grid)


def has_input(book: Book) -> bool:
    """Whether there is an Availability sheet that the organiser has begun to fill in."""
    title = titled(book, AVAILABILITY)
    rows = (
        (row for row in book.grid(title).rows.values() if row[0] not in examples.NAMES)
        if title
        else ()
    )
    return any(isinstance(cell, str) and mark_of(cell) == YES for row in rows for cell in row[1:])


def read(context: Context) -> Prepared[SeasonResult]:
    book, findings = context.book, context.findings
    settings: SeasonSettings = context.settings
    grid = find_availability(book, settings, our_titles(book), findings)
    roster_title = titled(book, ROSTER)
    roster = book.grid(roster_title) if roster_title and roster_title != grid.title else None
    # Where there is a Roster sheet, the settings that name columns are about that.
    own = replace(settings, rating=(), columns={}) if roster else settings
    availability = read_availability(grid, own, findings)
    players = availability.roster
    ratings, ruled_out, rated_by = season_ratings(players, roster, settings)
    band, target = settings.band, settings.target
    if band and target is not None and not band[0] <= Decimal(str(target)) <= band[1]:
        findings.problem("", "The Target total is outside the Band. Change one of them.")
    if all(mark == NO for marks in availability.marks for mark in marks):
        findings.problem(
            grid.title, "Nobody is marked as available. Type x where a player can come."
        )
    if settings.previous and not settings.keep_until:
        findings.problem("", "Up to when should the schedule stay?", Advice("To say", "keep_until"))
    previous = context.earlier.grid if context.earlier else None
    so_far = _schedule_so_far(players, previous) if settings.keep_until else []
    findings.stop_on_problems()
    findings.notes[:0] = players.describe_columns()
    findings.notes += players.describe_encoding(book.encoding)

    participants = [
        {
            "name": name,
            "rating": ratings[player] if ratings else None,
            "available": [slot for slot, mark in enumerate(marks) if mark == YES],
            "if_need_be": [slot for slot, mark in enumerate(marks) if mark == IF_NEED_BE],
        }
        for player, (name, marks) in enumerate(zip(players.names, availability.marks, strict=True))
        if player not in ruled_out
    ]
    shared = ("guaranteed_up_to", "players_per_court", "target", "band", "method", "keep_until")
    request = SeasonRequest.parse(
        {"slots": availability.slots, "participants": participants, "earlier": so_far}
        | {name: getattr(settings, name) for name in shared}
    )

    def solve(watcher: Watcher | None) -> Outcome[SeasonResult]:
        result = schedule_season(
            request, seed=settings.seed, time_limit=settings.time_limit, watcher=watcher
        )
        view = partial(season_view, result, settings.players_per_court)
        changes = changes_in_games(so_far, result) if settings.keep_until else None
        return Outcome(result, verdict(result), view, warnings(result), changes)

    return Prepared([availability, *filter(None, [rated_by])], solve)


def _schedule_so_far(players: Roster, grid: Grid | None) -> list[EarlierSession]:
    if grid is None:
        raise players.findings.fatal(
            "", "There is no schedule to keep yet. Make one without Keep until."
        )
    players.findings.notes.append(f"The schedule so far was read from {grid.title}.")
    return read_schedule(grid, players.names, players.findings)
