"""Decide the one next step after a result, and what a new draw would cost."""

from dataclasses import asdict, dataclass
from datetime import date
from typing import Any

from teamsorter_xl.core.wording import capitalise, list_of, weekday_and_day
from teamsorter_xl.jobs.catalogue import FIXTURES, PLAYOFFS, ROUNDS, SCHEDULE, has_result
from teamsorter_xl.jobs.job import AnyJob
from teamsorter_xl.jobs.past.new_night import is_built_on
from teamsorter_xl.jobs.recording import day_played
from teamsorter_xl.reading.findings import Findings
from teamsorter_xl.reading.fixtures.games import SCORES
from teamsorter_xl.reading.settings.definitions import ROUND_ROBINS, SeasonSettings
from teamsorter_xl.reading.settings.sheet import read_settings
from teamsorter_xl.reading.terms import CLASS
from teamsorter_xl.report.doubles.view import SeasonView
from teamsorter_xl.report.fixtures.view import FixturesView
from teamsorter_xl.report.record import Record
from teamsorter_xl.report.tables import WORKED_OUT
from teamsorter_xl.report.view import View
from teamsorter_xl.season.outdated import needs_a_new_draw
from teamsorter_xl.season.season import Season
from teamsorter_xl.season.starts.choosing import start_of
from teamsorter_xl.web.page.doubts import describe_messages

_UPDATE = "Take in what has changed, and keep the rest."
_NEW_NIGHT = "Keep these under Past, drop the guests, and tick the regulars again."
_SEASON_IS_OVER = "The season is over. Send out the result first."
_RECORD = "Keep these under Past, so that the next draw brings new teammates."


@dataclass(frozen=True)
class Offer:
    """A button for something to do next. The script knows what each action does."""

    action: str
    caption: str
    about: str = ""
    why: str = ""
    """This says why it is the next step, unless the verdict does."""


def describe_next_steps(
    job: AnyJob, season: Season, record: Record, view: View, *, offers_scores: bool
) -> dict[str, Any]:
    """Return the main button, the other things to do, and the result's date if it is old.

    The main button never loses the result. `view` says whether that is out of date.
    """
    table, terms = record.current_table(job.results.keys), record.terms
    things = terms.reword(job.noun)
    is_for_a_night = job.makes_teams and not is_built_on(season, job)
    is_for_a_night &= start_of(season).chooses_who_is_here and terms.name != CLASS
    offers = [Offer("send", "Send out")]
    why = view.why_to_update(record.table, table) or _why_the_cost_is_new(season, view)
    if needs_a_new_draw(view.why_outdated):
        offers.insert(0, Offer("draw_again", "Draw again"))
    elif (why or view.why_outdated) and job is not ROUNDS:  # rounds can only be drawn again
        offers.insert(0, Offer("update", f"Update {capitalise(things)}", _UPDATE, why))
    elif why or view.why_outdated:
        offers.insert(0, Offer("draw_again", "Plan again", why=why))
    elif isinstance(view, FixturesView) and view.is_over(table):
        offers.insert(0, Offer("new_season", "New Season", why=_SEASON_IS_OVER))
    elif job is FIXTURES and view.is_played_out(table):
        caption = "See Playoffs" if has_result(PLAYOFFS, season) else PLAYOFFS.button
        offers.insert(0, Offer("playoffs", caption, why="Every league game has been played."))
    if is_for_a_night:
        caption = "New night" if terms.is_the_usual else f"New {terms.reword('teams')}"
        if day_played(season, record) < date.today():
            why = f"{caption} keeps the last {things} under Past."
            offers.insert(0, Offer("new_night", caption, why=why))
        else:
            offers.append(Offer("new_night", caption, _NEW_NIGHT))
    if is_for_a_night and terms.is_the_usual and job is not ROUNDS:
        offers.append(Offer("score", "Type the score"))
    if job.makes_teams:
        offers.append(
            Offer("record", f"Record {capitalise(terms.reword('teams'))}", terms.reword(_RECORD))
        )
    if offers_scores:
        offers.append(Offer("keep_score", "Keep score", "Type the scores, for a table of players."))
    day = record.made_on
    made = f"{weekday_and_day(day)}{f' {day.year}' * (day.year != date.today().year)}"
    is_old = job.makes_teams and day < date.today()
    return {
        "offers": list(map(asdict, offers)),
        "made": f"{capitalise(things)} of {made}" * is_old,
        "tips": []
        if job is not FIXTURES or view.has_scores(table)
        else _tips_on_length(view, record),
        "draw_again": _describe_a_new_draw(job, season, record, view),
    }


def _tips_on_length(view: View, record: Record) -> list[dict[str, Any]]:
    """Return the notices that say how to get more games, which the page shows above the cards."""
    tips = [n for n in view.notices if any(each.setting == "round_robin" for each in n.advice)]
    described = describe_messages(tips, record.terms)
    for fix in (fix for tip in described for fix in tip["fixes"]):
        fix["purpose"] = ROUND_ROBINS.labels[fix["value"]]
    return described


def _why_the_cost_is_new(season: Season, view: View) -> str:
    """Return a sentence if a court's cost is not the one that a schedule's amounts go by."""
    if not isinstance(view, SeasonView):
        return ""
    cost = read_settings(SeasonSettings, season.sheets, {}, Findings()).court_cost
    is_unknown = view.terms.has_a_cost and view.court_cost is None  # from an earlier version
    is_new = cost != view.court_cost and not is_unknown
    return "The cost of a court has changed. An update works out what each owes." * is_new


def _describe_a_new_draw(
    job: AnyJob, season: Season, record: Record, view: View
) -> list[str] | None:
    """Return a sentence for all that a new draw would drop, or None if the job has no draw."""
    if job.adds_to:
        return None
    has_scores = view.has_scores(record.current_table(job.results.keys))
    dropped = ["your changes by hand"] * _is_changed_by_hand(job, record)
    dropped += ["the updates since the first draw"] * (view.changes is not None and not dropped)
    dropped += ["the scores"] * (has_scores and job is not SCHEDULE)
    dropped += ["the playoffs"] * (job is FIXTURES and has_result(PLAYOFFS, season))
    lines = [f"A new draw drops {list_of(dropped)}."] * bool(dropped)
    if job is SCHEDULE and (lines or has_scores):
        lines.append("Games that are past, fixed or have a score stay as they are.")
    if is_built_on(season, job):
        lines.append("The fixtures and their scores are for these teams, and would no longer fit.")
    return list(map(record.terms.reword, lines))


def _is_changed_by_hand(job: AnyJob, record: Record) -> bool:
    """Return whether any of the cells that the job wrote has been edited, as by a swap."""
    table, was = record.current_table(job.results.keys), record.table
    headers = (header for header in was.headers if header not in (*WORKED_OUT, *SCORES))
    return any(was.texts(header) != table.texts(header) for header in headers)
