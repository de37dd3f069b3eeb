"""A calendar for each player or team. Importing a newer one updates the games of the older one."""

import datetime as dt
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

import tzlocal
from icalendar import Calendar, Event

from teamsorter_xl.core.errors import FileError, reason_for
from teamsorter_xl.core.names import name_key
from teamsorter_xl.core.wording import counted
from teamsorter_xl.files.saving import numbered, safe_stem, way_to, write_atomically
from teamsorter_xl.reading.settings.advice import Advice
from teamsorter_xl.report.documents import Appointment, CalendarSet
from teamsorter_xl.season.season import Season

_PRODUCT = "-//Team Sorter//Season//EN"
_OWNER, _SPAN, _CLUB = "X-TEAMSORTER-PLAYER", "X-TEAMSORTER-SEASON", "X-TEAMSORTER-CLUB"
_SOURCE, _NAME, _GAME = "X-TEAMSORTER-SOURCE", "X-TEAMSORTER-NAME", "X-TEAMSORTER-GAME"
_UTC_NAMES = re.compile(r"(?:Etc/)?(?:UTC|UCT|Universal|Zulu|Greenwich|GMT[+-]?0?)")
_COMPARED = ("DTSTART", "DTEND", "SUMMARY", "DESCRIPTION", "LOCATION", "STATUS")


class _File(NamedTuple):
    path: Path
    calendar: Any


@dataclass(frozen=True)
class _Plan:
    """Days are written like 20261001, as at the start of a game's id."""

    club: str
    source: str
    days: set[str]
    kept_days: set[str]

    @property
    def span(self) -> str:
        return f"{min(self.days)}-{max(self.days)}"

    def is_called_off(self, day: str, earlier_span: str) -> bool:
        """For a game of an earlier plan that this one lacks. One that was played is left alone."""
        first, last, today = min(self.days), max(self.days), f"{_today():%Y%m%d}"
        earlier_first, earlier_last = earlier_span.split("-")
        if first <= earlier_last and earlier_first <= last:
            in_season = min(first, earlier_first) <= day
        else:
            in_season = first <= day <= last
        # The schedule of a season that is over is being put right, from its first date on.
        to_come = day >= (today if today <= max(last, earlier_last) else first)
        return in_season and (to_come or day in self.kept_days)


def zone_for(name: str | None) -> dt.tzinfo | None:
    """By default the computer's. A server's UTC says nothing of the club, so that gives none."""
    if name:
        return ZoneInfo(name)
    with suppress(LookupError, ValueError, OSError):
        local = getattr(tzlocal.reload_localzone(), "key", None) or "UTC"
        return None if _UTC_NAMES.fullmatch(local) else ZoneInfo(local)
    return None


def write_calendars(diary: CalendarSet, folder: Path, source: Path, season: Season) -> str:
    """Write the calendars, have the season remember them, and return what to say of them.

    Someone with no game, now or before, gets none.
    """
    days, zone = {f"{date:%Y%m%d}" for date in diary.dates}, zone_for(diary.time_zone)
    if not days:
        return "There are no games for calendars."
    sent = {
        who: Calendar.from_ical(text)
        for who, text in season.memory.calendars.get(diary.job, {}).items()
    }
    owners, origin = _owners(diary, sent), way_to(source, folder / "calendar")
    club = next((str(calendar[_CLUB]) for calendar in sent.values()), None)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        taken = {path.name.casefold() for path in folder.iterdir()}
        clubs = _clubs_in(folder)
    except OSError as error:
        raise FileError(f"Cannot write calendars in {folder}: {reason_for(error)}.") from None
    club, files = (club, clubs[club]) if club else _likeliest_club(clubs, origin, set(owners), days)
    kept_days = {f"{date:%Y%m%d}" for date in diary.corrected_dates}
    plan = _Plan(club or season.memory.hashed(diary.job), origin, days, kept_days)
    last_sent = {str(calendar[_OWNER]): calendar for calendar in sent.values()}
    playing = [owner for owner, name in owners.items() if diary.appointments[name]]
    written = dict.fromkeys([*playing, *files, *last_sent])
    remembered = season.memory.calendars[diary.job] = {}
    for owner in written:
        file = files.get(owner)
        earlier = [
            each for each in (last_sent.get(owner), file and file.calendar) if each is not None
        ]
        name = owners.get(owner) or str(earlier[0].get(_NAME, ""))
        games = {
            own.key: (f"{own.day:%Y%m%d}", _event(own, zone))
            for own in diary.appointments.get(owners.get(owner, ""), ())
        }
        data = _calendar(plan, owner, name, games, earlier).to_ical()
        has_its_name = file is not None and str(file.calendar.get(_NAME, name)) == name
        write_atomically(
            file.path if file and has_its_name else _free_path(folder, name, taken),
            data,
            made_from=source,
        )
        if file and not has_its_name:
            file.path.unlink()
        if owner in owners:
            remembered[diary.identities.get(name, name)] = data.decode()
    times = f"Their times are in {zone}."
    if zone is None:
        times = f"Their times have no zone. {Advice('To give one', 'time_zone').worded()}"
    return f"Wrote {counted(len(written), 'calendar')} in {folder}. {times}"


def _owners(diary: CalendarSet, sent: Mapping[str, Any]) -> dict[str, str]:
    """Return the name of each calendar's owner, by an ID that it keeps from its first name."""
    identities = {name: diary.identities.get(name, name) for name in diary.appointments}
    owners = {str(sent[who][_OWNER]): name for name, who in identities.items() if who in sent}
    for name in (name for name, who in identities.items() if who not in sent):
        owner = _digest(name_key(name))
        owners[_digest(f"{owner} {identities[name]}") if owner in owners else owner] = name
    return owners


def _today() -> dt.date:
    return dt.date.today()


def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:16]


def _clubs_in(folder: Path) -> defaultdict[str, dict[str, _File]]:
    """Return the calendars of ours in a folder, by club and then by owner."""
    clubs: defaultdict[str, dict[str, _File]] = defaultdict(dict)
    for path in sorted(folder.glob("*.ics")):
        with suppress(ValueError, IsADirectoryError):
            calendar = Calendar.from_ical(path.read_bytes())
            if _OWNER in calendar and re.fullmatch(r"\d{8}-\d{8}", str(calendar.get(_SPAN))):
                clubs[str(calendar.get(_CLUB, ""))][str(calendar[_OWNER])] = _File(path, calendar)
    return clubs


def _likeliest_club(
    clubs: defaultdict[str, dict[str, _File]], source: str, owners: set[str], days: set[str]
) -> tuple[str, dict[str, _File]]:
    """Return the ID and the files that a season takes up, if it has sent out none itself."""

    def likeness(club: str) -> tuple[bool, int]:
        """It is ours if it came from this file, or from a like one for these dates or later."""
        calendars = [file.calendar for file in clubs[club].values()]
        shared = len(clubs[club].keys() & owners)
        if shared and any(calendar.get(_SOURCE) == source for calendar in calendars):
            return True, shared
        played = {str(e["UID"])[:8] for calendar in calendars for e in calendar.walk("VEVENT")}
        has_our_dates = bool(played & days) or max(played, default="") < min(days)
        has_our_players = 2 * shared > min(len(calendars), len(owners)) or not club
        return False, shared if has_our_dates and has_our_players else 0

    club = max(clubs, key=likeness, default="")
    is_certain, shared = likeness(club)
    # Where most of a folder's players are missing, they have hardly all left.
    have_left = is_certain or 2 * shared >= len(clubs[club])
    files = {owner: file for owner, file in clubs[club].items() if owner in owners or have_left}
    return (club, files) if shared else ("", {})


def _free_path(folder: Path, name: str, taken: set[str]) -> Path:
    """A name that is safe on every system, and is nobody else's."""
    usual = folder / f"{safe_stem(name)}.ics"
    path = next(each for each in numbered(usual) if each.name.casefold() not in taken)
    taken.add(path.name.casefold())
    return path


def _calendar(
    plan: _Plan, owner: str, name: str, games: Mapping[str, tuple[str, Any]], earlier: Sequence[Any]
) -> Any:
    """Return a calendar in which each game keeps its ID, whatever its date, time or place.

    `games` has the day and the event of each, by its key.
    """
    key_on = {day: key for key, (day, _) in games.items()}
    before: dict[str, tuple[str, Any]] = {}
    for event in sorted(
        (e for each in earlier for e in each.walk("VEVENT")),
        key=lambda e: int(e.get("SEQUENCE", 0)),
    ):
        # An event that does not say which game it is stands for the game of its day.
        day, _, key = str(event.get(_GAME, str(event["UID"])[:8])).partition(" ")
        before[key or key_on.get(day, day)] = day, event
    events = []
    for key, (day, event) in sorted((before | dict(games)).items(), key=lambda each: each[1][0]):
        event, old = _in_utc(event), before[key][1] if key in before else None
        event["UID"] = (
            f"{day}-{owner}-{plan.club}{f'-{key}' * (key != day)}-teamsorter"
            if old is None
            else old["UID"]
        )
        if key not in games and plan.is_called_off(day, str(earlier[-1][_SPAN])):
            event["STATUS"] = "CANCELLED"
        events.append(revised := _revised(event, old))
        revised[_GAME] = f"{day} {key}"
    calendar = Calendar()
    ours = {_OWNER: owner, _NAME: name, _SPAN: plan.span, _CLUB: plan.club, _SOURCE: plan.source}
    for field, value in {"PRODID": _PRODUCT, "VERSION": "2.0", **ours}.items():
        calendar.add(field, value)
    for event in events:
        calendar.add_component(event)
    return calendar


def _in_utc(event: Any) -> Any:
    """Return a copy with its times in UTC, which every calendar reads alike.

    A whole day stays as it is. So does a time with no zone, which means that hour anywhere.
    """
    event = event.copy()
    for name in ("DTSTART", "DTEND"):
        if name in event and getattr(event[name].dt, "tzinfo", None):
            event.add(name, event.pop(name).dt.astimezone(dt.UTC))
    return event


def _event(appointment: Appointment, zone: dt.tzinfo | None) -> Any:
    _, day, time, length, *texts = appointment
    start, event = dt.datetime.combine(day, time, zone) if time else day, Event()
    event.add("DTSTART", start)
    event.add("DTEND", start + (length if time else dt.timedelta(1)))
    for name, text in zip(("SUMMARY", "LOCATION", "DESCRIPTION"), texts, strict=True):
        event.add(name, text)
    event.add("STATUS", "CONFIRMED")
    return event


def _revised(event: Any, before: Any) -> Any:
    """A calendar replaces an event only for a higher sequence and a later stamp."""
    if before is not None and _content(before) == _content(event):
        return before
    event["SEQUENCE"] = 0 if before is None else int(before.get("SEQUENCE", 0)) + 1
    event.pop("DTSTAMP", None)
    event.add("DTSTAMP", dt.datetime.now(dt.UTC))
    return event


def _content(event: Any) -> list[object]:
    """A time that is now given in UTC counts as changed, since its zone may have been misread."""
    fields = (getattr(event.get(name), "dt", str(event.get(name))) for name in _COMPARED)
    return [*fields, event["DTSTART"].params.get("TZID")]
