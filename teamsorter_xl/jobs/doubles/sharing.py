"""The schedule as a grid to pin up, a list of games, a chat message and the players' calendars."""

from itertools import groupby
from typing import cast

from teamsorter_xl.core.limits import MAX_ROUNDS
from teamsorter_xl.core.wording import capitalised, weekday_and_day
from teamsorter_xl.jobs.job import Context
from teamsorter_xl.reading.earlier import ScheduleSheet
from teamsorter_xl.reading.settings.definitions import SeasonSettings
from teamsorter_xl.report.documents import CalendarSet, Mailing, Page, today_in_words
from teamsorter_xl.report.doubles.diary import appointments_of
from teamsorter_xl.report.doubles.games import games_on
from teamsorter_xl.report.doubles.grid import player_grid
from teamsorter_xl.report.doubles.view import SeasonView
from teamsorter_xl.season.lists.players import identities_in
from teamsorter_xl.season.results import StoredResult
from teamsorter_xl.solvers.doubles.instance import when_and_where
from teamsorter_xl.solvers.doubles.result import Session

_DATES_ON_A_PAGE = 48


def schedule_parcel(context: Context) -> Mailing:
    earlier, findings = cast(StoredResult, context.current), context.findings
    settings: SeasonSettings = context.settings
    view = SeasonView.of(earlier.record) if earlier.record else SeasonView(verdict="")
    source = earlier.grid
    most = settings.games_per_date if earlier.record and earlier.record.view else MAX_ROUNDS
    sheet = ScheduleSheet(source, view.names, view.court_names, most, findings)
    on, off = games_on(sheet)
    if not on:
        findings.problem(source.title, "It has no games.")
    if settings.include:
        findings.warn("No other columns are shared with a schedule.")
    findings.stop_on_problems()

    title, as_of = settings.title or "", f"As of {today_in_words()}."
    games = sorted(
        [(g, g.who_plays) for g in on] + [(g, "Off") for g in off],
        key=lambda own: when_and_where(own[0]),
    )
    parcel = Mailing(
        findings, _chat_text(f"{title}, {today_in_words()}", games), ("Schedule for the chat",)
    )
    grid = player_grid(view.names, on, off)
    table = [["Name", *grid.headers, "Games"], *grid.rows]
    below = [f"{grid.span}. {as_of}", *filter(None, [grid.key])]
    parcel.pdfs["Grid",] = [
        Page(
            title,
            below,
            table=[[row[0], *row[start : start + _DATES_ON_A_PAGE + 1]] for row in table],
            is_a_grid=True,
        )
        for start in range(1, len(grid.headers) + 2, _DATES_ON_A_PAGE + 1)
    ]
    rows = [[_day(g), _place(g), match, g.balls or ""] for g, match in games]
    parcel.pdfs["Games",] = [
        Page(title, [as_of], table=[["Date", "Court", "Game", "Balls"], *rows], may_run_on=True)
    ]
    called_off = {game.date for game in off}
    parcel.diary = CalendarSet(
        appointments_of(view.names, on, settings.minutes),
        sheet.dates,
        called_off,
        settings.time_zone,
        context.results.job,
        identities_in(context.season.memory.register(context.results.list_title)),
    )
    return parcel


def _chat_text(heading: str, games: list[tuple[Session, str]]) -> str:
    blocks = [heading]
    for day, own in groupby(games, key=lambda each: _day(each[0])):
        lines = (
            f"- {_place(game)}: {match}" + (f" (balls: {game.balls})" if game.balls else "")
            for game, match in own
        )
        blocks.append("\n".join([day, *lines]))
    return "\n\n".join(blocks) + "\n"


def _day(game: Session) -> str:
    time = f" {game.time:%H:%M}" if game.time else ""
    return f"{weekday_and_day(game.date)}{time}" + f", round {game.round}" * bool(game.round)


def _place(game: Session) -> str:
    return capitalised(game.court_in_words)
