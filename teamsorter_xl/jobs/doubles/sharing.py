"""Prepare a schedule for sending out: a grid, a list of games, a message and calendars."""

from itertools import groupby
from typing import cast

from teamsorter_xl.core.limits import MAX_ROUNDS
from teamsorter_xl.core.wording import capitalise, weekday_and_day
from teamsorter_xl.jobs.job import Context
from teamsorter_xl.reading.schedule_sheet import ScheduleSheet
from teamsorter_xl.reading.settings.definitions import SeasonSettings
from teamsorter_xl.report.documents import CalendarSet, Mailing, Page, today_in_words
from teamsorter_xl.report.doubles.appointments import appointments_of
from teamsorter_xl.report.doubles.games import games_on
from teamsorter_xl.report.doubles.grid import player_grid
from teamsorter_xl.report.doubles.view import SeasonView
from teamsorter_xl.season.lists.players import identities_in
from teamsorter_xl.season.results import StoredResult
from teamsorter_xl.solvers.doubles.instance import booking_key
from teamsorter_xl.solvers.doubles.result import Session

_DATES_ON_A_PAGE = 48


def schedule_mailing(context: Context) -> Mailing:
    """Return the PDFs, chat message and calendars for the schedule as it stands on its sheet."""
    earlier, findings = cast(StoredResult, context.current), context.findings
    settings: SeasonSettings = context.settings
    view = SeasonView.from_record(earlier.record) if earlier.record else SeasonView(verdict="")
    source = earlier.grid
    most_rounds = settings.games_per_date if earlier.record and earlier.record.view else MAX_ROUNDS
    sheet = ScheduleSheet(source, view.names, view.court_names, most_rounds, findings)
    active, inactive = games_on(sheet)
    if not active:
        findings.problem(source.title, "It has no games.")
    if settings.include:
        findings.warn("No other columns are shared with a schedule.")
    findings.stop_on_problems()

    title, as_of = settings.title or "", f"As of {today_in_words()}."
    games = sorted(
        [(g, g.who_plays) for g in active] + [(g, "Off") for g in inactive],
        key=lambda pair: booking_key(pair[0]),
    )
    mailing = Mailing(
        findings, _chat_text(f"{title}, {today_in_words()}", games), ("Schedule for the chat",)
    )
    grid = player_grid(view.names, active, inactive)
    table = [["Name", *grid.headers, "Games"], *grid.rows]
    below = [f"{grid.span}. {as_of}", *filter(None, [grid.key])]
    mailing.pdfs["Grid",] = [
        Page(
            title,
            below,
            table=[[row[0], *row[start : start + _DATES_ON_A_PAGE + 1]] for row in table],
            is_a_grid=True,
        )
        for start in range(1, len(grid.headers) + 2, _DATES_ON_A_PAGE + 1)
    ]
    rows = [[_day_label(g), _court_label(g), match, g.balls or ""] for g, match in games]
    mailing.pdfs["Games",] = [
        Page(title, [as_of], table=[["Date", "Court", "Game", "Balls"], *rows], may_run_on=True)
    ]
    called_off = {game.date for game in inactive}
    mailing.calendars = CalendarSet(
        appointments_of(view.names, active, settings.minutes),
        sheet.dates,
        called_off,
        settings.time_zone,
        context.results.job,
        identities_in(context.season.memory.register(context.results.list_title)),
    )
    return mailing


def _chat_text(heading: str, games: list[tuple[Session, str]]) -> str:
    """Return a chat message that lists the games under their dates and times."""
    blocks = [heading]
    for day, days_games in groupby(games, key=lambda pair: _day_label(pair[0])):
        lines = (
            f"- {_court_label(game)}: {match}" + (f" (balls: {game.balls})" if game.balls else "")
            for game, match in days_games
        )
        blocks.append("\n".join([day, *lines]))
    return "\n\n".join(blocks) + "\n"


def _day_label(game: Session) -> str:
    """Return a game's weekday and date in words, with its time and round if it has them."""
    time = f" {game.time:%H:%M}" if game.time else ""
    return f"{weekday_and_day(game.date)}{time}" + f", round {game.round}" * bool(game.round)


def _court_label(game: Session) -> str:
    """Return a game's court in words, starting with a capital."""
    return capitalise(game.court_in_words)
