"""Describe the starts, and each start's tabs, buttons and settings, as JSON for the page."""

from collections.abc import Callable, Sequence
from typing import Any

from teamsorter_xl import __version__
from teamsorter_xl.core.limits import MAX_FILE_BYTES
from teamsorter_xl.core.worded import page_words
from teamsorter_xl.core.wording import capitalise
from teamsorter_xl.jobs.catalogue import JOBS, has_result
from teamsorter_xl.jobs.job import AnyJob
from teamsorter_xl.jobs.past.last_season import last_season_panels
from teamsorter_xl.reading.columns.roles import READ_AS
from teamsorter_xl.reading.league.quotas import RULE_SETTINGS
from teamsorter_xl.reading.settings.by_division import PerDivision
from teamsorter_xl.reading.settings.calendar_kinds import Dates
from teamsorter_xl.reading.settings.definitions import (
    COLUMNS,
    PLAYOFFS,
    RATINGS,
    SEARCH,
    SHARING_ONLY,
    Setting,
    settings_of,
)
from teamsorter_xl.reading.settings.fixture_kinds import Fields
from teamsorter_xl.reading.settings.kinds import Amount, ByDivision, Day, WholeRange, YesNo
from teamsorter_xl.reading.terms import Terms
from teamsorter_xl.season.flags import FOR_ONE_RUN
from teamsorter_xl.season.past_teams import past_teams_in
from teamsorter_xl.season.playoff_flags import KEPT_APART
from teamsorter_xl.season.season import Season
from teamsorter_xl.season.starts.choosing import start_of
from teamsorter_xl.season.starts.definitions import STARTS, Start
from teamsorter_xl.season.terms import terms_of
from teamsorter_xl.web.messages import TOO_LARGE

_BY_BUTTON = ("keep", "previous", "fresh")
_SET_ELSEWHERE = ("time_zone", *RULE_SETTINGS)
"""The browser knows the time zone, and rules are chosen beside the players."""
_SELDOM_ON_A_PHONE = ("scale", "moves", "team_names", "keep_score")
_KEYBOARDS = ((WholeRange, "numeric"), (Amount, "decimal"))


def catalogue() -> dict[str, Any]:
    """Return what the page needs before it has a season, such as the starts and the size limit."""
    starts = [
        {
            "name": start.name,
            "title": start.title,
            "about": start.about,
            "job": start.jobs[0],
            "group_name": capitalise(start.title.partition(" ")[2]),
        }
        for start in STARTS.values()
    ]
    return {
        "starts": starts,
        "uses": READ_AS,
        "version": __version__,
        "most_bytes": MAX_FILE_BYTES,
        "too_large": TOO_LARGE,
    }


def describe_layout(season: Season, name: str) -> dict[str, Any]:
    """Return a season's start and every job, in the season's words, and which jobs have tabs."""
    start, terms = start_of(season), Terms(terms_of(season).name)
    return {
        "name": name,
        "start": start.name,
        "chooses_who_is_here": start.chooses_who_is_here,
        "list_title": terms.reword("Players"),
        "jobs": [_describe_job(job, start, terms) for job in JOBS],
        "tabs": [job.name for job in JOBS if job.name in start.jobs or has_result(job, season)],
        "has_a_past": len(past_teams_in(season.sheets).rows) > 1
        or bool(last_season_panels(season)),
    }


def _describe_job(job: AnyJob, start: Start, terms: Terms) -> dict[str, Any]:
    """Return a job's names, buttons and settings as JSON data, in a start's captions and words."""

    def say(text: str) -> str:
        return terms.reword(start.with_its_captions(terms.reword_labels(text)))

    own = {*start.everyday} - {*_SELDOM_ON_A_PHONE}
    if job.adds_to:  # it takes the other job's settings over, unless it is told otherwise
        own -= {setting.name for setting in settings_of(job.adds_to.settings)}
    first = [*job.first_settings, *(name for name in start.everyday if name in own)]
    fields = [_describe_field(job, setting, first, say) for setting in page_settings(job)]
    update = next(iter(job.other_buttons.items()), None)
    if job.builds_on:  # it keeps what was played, unless it is told to start afresh
        update = f"Update {capitalise(job.noun)}", {}
    return {
        "name": job.name,
        "title": say(capitalise(job.noun)),
        "noun": say(job.noun),
        "purpose": say(job.purpose),
        "button": say(job.button),
        "update": update and {"button": say(update[0]), "flags": update[1]},
        "afresh": {"fresh": "yes"} if job.builds_on else {},
        "makes_teams": job.makes_teams,
        "is_drawn": "seed" in job.flags_among({}),
        "takes_ticks": "tonight" in job.flags_among({}),
        "fields": sorted(fields, key=lambda field: [*first, field["name"]].index(field["name"])),
    }


def page_settings(job: AnyJob) -> list[Setting]:
    """Return the settings of a job that the page shows as fields."""
    hidden = {*_BY_BUTTON, *_SET_ELSEWHERE, *["moves"] * (not job.other_buttons)}
    shown = [s for s in settings_of(job.settings) if s.is_on_the_sheet and s.name not in hidden]
    last = (RATINGS, COLUMNS) if job.builds_on else (COLUMNS,)
    return sorted(shown, key=lambda setting: (setting.section != PLAYOFFS, setting.section in last))


def _describe_field(
    job: AnyJob, setting: Setting, first: Sequence[str], say: Callable[[str], str]
) -> dict[str, Any]:
    """Return a setting as JSON data for a field: its label, help, kind and place."""
    name, kind = setting.name, setting.kind
    if isinstance(kind, ByDivision | PerDivision):
        kind = kind.number_kind if isinstance(kind, ByDivision) else kind.kind
    count = kind.count if isinstance(kind, Fields) else kind
    is_counted = isinstance(count, WholeRange) and setting.section != SEARCH
    control = "date" if isinstance(kind, Day) else "dates" if isinstance(kind, Dates) else "text"
    is_remembered = name not in FOR_ONE_RUN and not (job.adds_to and name in KEPT_APART)
    return {
        "name": name,
        "label": say(setting.label),
        "help": say(page_words(setting.help)),
        "default": setting.shown_default,
        "choices": ("yes", "no") if isinstance(kind, YesNo) else getattr(kind, "options", ()),
        "labels": getattr(kind, "labels", {}),
        "kind": "count" if is_counted else control,
        "keyboard": next((name for of, name in _KEYBOARDS if isinstance(count, of)), ""),
        "takes_names": isinstance(kind, Fields),
        "is_by_division": is_remembered and kind is not setting.kind,
        "least": getattr(count, "least", None),
        "place": "share" if name in SHARING_ONLY else "first" if name in first else "more",
        "section": say(setting.section),
        "is_remembered": is_remembered,
    }
