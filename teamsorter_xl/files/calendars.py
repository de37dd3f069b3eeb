"""Write a calendar for each player or team, so that importing a newer one updates the games."""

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
from teamsorter_xl.core.wording import count_of
from teamsorter_xl.files.saving import (
    numbered_paths,
    relative_path_digest,
    safe_stem,
    write_atomically,
)
from teamsorter_xl.reading.settings.advice import Advice
from teamsorter_xl.report.documents import Appointment, CalendarSet
from teamsorter_xl.season.season import Season

_PRODUCT = "-//Team Sorter//Season//EN"
_OWNER, _SPAN, _CLUB = "X-TEAMSORTER-PLAYER", "X-TEAMSORTER-SEASON", "X-TEAMSORTER-CLUB"
_SOURCE, _NAME, _GAME = "X-TEAMSORTER-SOURCE", "X-TEAMSORTER-NAME", "X-TEAMSORTER-GAME"
_UTC_NAMES = re.compile(r"(?:Etc/)?(?:UTC|UCT|Universal|Zulu|Greenwich|GMT[+-]?0?)")
_COMPARED = ("DTSTART", "DTEND", "SUMMARY", "DESCRIPTION", "LOCATION", "STATUS")


class _CalendarFile(NamedTuple):
    path: Path
    calendar: Any


@dataclass(frozen=True)
class _SeasonPlan:
    """What all the calendars of one share have in common: the club's ID, source and days.

    Days are written like 20261001, as at the start of a game's ID.
    """

    club: str
    source: str
    days: set[str]
    kept_days: set[str]
    """On these days, a game that has gone is cancelled even if it is in the past."""

    @property
    def span(self) -> str:
        """Return the season's first and last days, joined by a hyphen."""
        return f"{min(self.days)}-{max(self.days)}"

    def is_called_off(self, day: str, earlier_span: str) -> bool:
        """Return whether a game that only an earlier plan has should be marked as cancelled.

        A game of another season is left alone. So is one in the past, unless its day is in
        `kept_days` or the whole season is over.
        """
        first, last, today = min(self.days), max(self.days), f"{_today():%Y%m%d}"
        earlier_first, earlier_last = earlier_span.split("-")
        if first <= earlier_last and earlier_first <= last:
            in_season = min(first, earlier_first) <= day
        else:
            in_season = first <= day <= last
        # If the season is over, its schedule is being corrected from its first date on.
        to_come = day >= (today if today <= max(last, earlier_last) else first)
        return in_season and (to_come or day in self.kept_days)


class _ClubMatch(NamedTuple):
    """How well a club's calendars suit a season. Greater is a better match."""

    is_certain: bool
    shared_owners: int


class _Revision(NamedTuple):
    """The newest calendar of one player or team, with their lasting ID and their name."""

    owner: str
    name: str
    data: bytes


def zone_for(name: str | None, local: str | None = None) -> dt.tzinfo | None:
    """Return the named time zone, or else the `local` one, which by default is the computer's.

    Return None if the local zone is unknown or is UTC, since a server's UTC says nothing about
    where the club is.
    """
    if name:
        return ZoneInfo(name)
    with suppress(LookupError, ValueError, OSError):
        local = local or getattr(tzlocal.reload_localzone(), "key", None) or "UTC"
        return None if _UTC_NAMES.fullmatch(local) else ZoneInfo(local)
    return None


def calendars_to_send(
    calendar_set: CalendarSet, season: Season, local_zone: str | None
) -> list[tuple[str, bytes]]:
    """Return the name and the calendar of each player or team, which the season remembers."""
    reviser = _Reviser(calendar_set, season, zone_for(calendar_set.time_zone, local_zone))
    return [(name, data) for _, name, data in reviser.revise(reviser.club, "", {})]


def write_calendars(calendar_set: CalendarSet, folder: Path, source: Path, season: Season) -> str:
    """Write each player's or team's calendar into a folder, and return a summary.

    The season remembers what was written. The old file of someone who was renamed is deleted.
    """
    reviser = _Reviser(calendar_set, season, zone := zone_for(calendar_set.time_zone))
    if not reviser.days:
        return "There are no games for calendars."
    origin = relative_path_digest(source, folder / "calendar")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        taken = {path.name.casefold() for path in folder.iterdir()}
        clubs = _clubs_in(folder)
    except OSError as error:
        raise FileError(f"Cannot write calendars in {folder}: {reason_for(error)}.") from None
    club, files = reviser.club, clubs.get(reviser.club, {})
    if not club:
        club, files = _likeliest_club(clubs, origin, set(reviser.owners), reviser.days)
    revisions = reviser.revise(club, origin, {who: file.calendar for who, file in files.items()})
    for owner, name, data in revisions:
        file = files.get(owner)
        has_its_name = file is not None and str(file.calendar.get(_NAME, name)) == name
        write_atomically(
            file.path if file and has_its_name else _free_path(folder, name, taken),
            data,
            made_from=source,
        )
        if file and not has_its_name:
            file.path.unlink()
    times = f"Their times are in {zone}."
    if zone is None:
        times = f"Their times have no zone. {Advice('To give one', 'time_zone').as_sentence()}"
    return f"Wrote {count_of(len(revisions), 'calendar')} in {folder}. {times}"


class _Reviser:
    """Makes a season's calendars as revisions of those that it last sent out."""

    def __init__(self, calendar_set: CalendarSet, season: Season, zone: dt.tzinfo | None) -> None:
        self._set, self._memory, self._zone = calendar_set, season.memory, zone
        texts = season.memory.calendars.get(calendar_set.job, {})
        sent = {who: Calendar.from_ical(text) for who, text in texts.items()}
        self._last_sent = {str(calendar[_OWNER]): calendar for calendar in sent.values()}
        self.days = {f"{date:%Y%m%d}" for date in calendar_set.dates}
        self.owners = _owners(calendar_set, sent)
        self.club = next((str(calendar[_CLUB]) for calendar in sent.values()), "")
        """The club's ID is empty until calendars have been sent out."""

    def revise(self, club: str, source: str, found: Mapping[str, Any]) -> list[_Revision]:
        """Return the new calendars, and have the season remember them.

        `found` has any other earlier calendars, by owner. Someone with no game, now or before, gets
        no calendar.
        """
        wanted, owners = self._set, self.owners
        kept_days = {f"{date:%Y%m%d}" for date in wanted.corrected_dates}
        plan = _SeasonPlan(
            club or self._memory.salted_hash(wanted.job), source, self.days, kept_days
        )
        playing = [owner for owner, name in owners.items() if wanted.appointments[name]]
        revisions = []
        for owner in dict.fromkeys([*playing, *found, *self._last_sent]):
            earlier = [each[owner] for each in (self._last_sent, found) if owner in each]
            name = owners.get(owner) or str(earlier[0].get(_NAME, ""))
            games = {
                appointment.key: (f"{appointment.day:%Y%m%d}", _event(appointment, self._zone))
                for appointment in wanted.appointments.get(owners.get(owner, ""), ())
            }
            calendar = _build_calendar(plan, owner, name, games, earlier)
            revisions.append(_Revision(owner, name, calendar.to_ical()))
        self._memory.calendars[wanted.job] = {
            wanted.identities.get(name, name): data.decode()
            for owner, name, data in revisions
            if owner in owners
        }
        return revisions


def _owners(calendar_set: CalendarSet, sent: Mapping[str, Any]) -> dict[str, str]:
    """Return the name of each calendar's player or team, keyed by an ID that survives renaming.

    The ID is a digest of the name under which the calendar was first sent.
    """
    identities = {
        name: calendar_set.identities.get(name, name) for name in calendar_set.appointments
    }
    owners = {str(sent[who][_OWNER]): name for name, who in identities.items() if who in sent}
    for name in (name for name, who in identities.items() if who not in sent):
        owner = _digest(name_key(name))
        owners[_digest(f"{owner} {identities[name]}") if owner in owners else owner] = name
    return owners


def _today() -> dt.date:
    return dt.date.today()


def _digest(text: str) -> str:
    """Return the first 16 hexadecimal digits of a text's SHA-256 hash."""
    return sha256(text.encode()).hexdigest()[:16]


def _clubs_in(folder: Path) -> defaultdict[str, dict[str, _CalendarFile]]:
    """Return Team Sorter's calendars in a folder, by club ID and then by player or team ID.

    A club ID marks the calendars that were written for one season.
    """
    clubs: defaultdict[str, dict[str, _CalendarFile]] = defaultdict(dict)
    for path in sorted(folder.glob("*.ics")):
        with suppress(ValueError, IsADirectoryError):
            calendar = Calendar.from_ical(path.read_bytes())
            if _OWNER in calendar and re.fullmatch(r"\d{8}-\d{8}", str(calendar.get(_SPAN))):
                clubs[str(calendar.get(_CLUB, ""))][str(calendar[_OWNER])] = _CalendarFile(
                    path, calendar
                )
    return clubs


def _likeliest_club(
    clubs: defaultdict[str, dict[str, _CalendarFile]], source: str, owners: set[str], days: set[str]
) -> tuple[str, dict[str, _CalendarFile]]:
    """Return the ID and files of the set of calendars that looks most like this season's.

    A season that has sent no calendars yet adopts them. The files of people who are not in `owners`
    are left out, unless they seem to have left. Return "" and no files if no set fits.
    """

    def likeness(club: str) -> _ClubMatch:
        """Return whether a club's calendars came from this file, and how many owners match.

        Calendars from another file count only if they have mostly the same owners, and either share
        some of these dates or are all earlier.
        """
        calendars = [file.calendar for file in clubs[club].values()]
        shared = len(clubs[club].keys() & owners)
        if shared and any(calendar.get(_SOURCE) == source for calendar in calendars):
            return _ClubMatch(is_certain=True, shared_owners=shared)
        played = {str(e["UID"])[:8] for calendar in calendars for e in calendar.walk("VEVENT")}
        has_our_dates = bool(played & days) or max(played, default="") < min(days)
        has_our_players = 2 * shared > min(len(calendars), len(owners)) or not club
        is_alike = has_our_dates and has_our_players
        return _ClubMatch(is_certain=False, shared_owners=shared if is_alike else 0)

    club = max(clubs, key=likeness, default="")
    match = likeness(club)
    # If most of a folder's players are missing, it is unlikely that they have all left.
    have_left = match.is_certain or 2 * match.shared_owners >= len(clubs[club])
    files = {owner: file for owner, file in clubs[club].items() if owner in owners or have_left}
    return (club, files) if match.shared_owners else ("", {})


def _free_path(folder: Path, name: str, taken: set[str]) -> Path:
    """Return an unused path for a calendar that is safe on every system, and mark it taken."""
    usual = folder / f"{safe_stem(name)}.ics"
    path = next(option for option in numbered_paths(usual) if option.name.casefold() not in taken)
    taken.add(path.name.casefold())
    return path


def _build_calendar(
    plan: _SeasonPlan,
    owner: str,
    name: str,
    games: Mapping[str, tuple[str, Any]],
    earlier: Sequence[Any],
) -> Any:
    """Return a player's or team's calendar, in which a game keeps its ID if it has moved.

    `games` maps each game's key to its day and its event. `earlier` holds the calendars that the
    owner was sent before. Their other games stay too, marked as cancelled if they were called off.
    """
    key_on = {day: key for key, (day, _) in games.items()}
    before: dict[str, tuple[str, Any]] = {}
    for event in sorted(
        (e for sent in earlier for e in sent.walk("VEVENT")),
        key=lambda e: int(e.get("SEQUENCE", 0)),
    ):
        # An event that does not say which game it is stands for the game of its day.
        day, _, key = str(event.get(_GAME, str(event["UID"])[:8])).partition(" ")
        before[key or key_on.get(day, day)] = day, event
    events = []
    for key, (day, event) in sorted((before | dict(games)).items(), key=lambda entry: entry[1][0]):
        event, old = _with_utc_times(event), before[key][1] if key in before else None
        event["UID"] = (
            f"{day}-{owner}-{plan.club}{f'-{key}' * (key != day)}-teamsorter"
            if old is None
            else old["UID"]
        )
        if key not in games and plan.is_called_off(day, str(earlier[-1][_SPAN])):
            event["STATUS"] = "CANCELLED"
        events.append(revised := _revise_event(event, old))
        revised[_GAME] = f"{day} {key}"
    calendar = Calendar()
    marks = {_OWNER: owner, _NAME: name, _SPAN: plan.span, _CLUB: plan.club, _SOURCE: plan.source}
    for field, value in {"PRODID": _PRODUCT, "VERSION": "2.0", **marks}.items():
        calendar.add(field, value)
    for event in events:
        calendar.add_component(event)
    return calendar


def _with_utc_times(event: Any) -> Any:
    """Return a copy of an event with its times in UTC, which every calendar reads alike.

    An all-day event stays as it is. So does a time with no zone, which means that hour anywhere.
    """
    event = event.copy()
    for name in ("DTSTART", "DTEND"):
        if name in event and getattr(event[name].dt, "tzinfo", None):
            event.add(name, event.pop(name).dt.astimezone(dt.UTC))
    return event


def _event(appointment: Appointment, zone: dt.tzinfo | None) -> Any:
    """Return an appointment as a confirmed calendar event, lasting all day if it has no time."""
    _, day, time, length, *texts = appointment
    start, event = dt.datetime.combine(day, time, zone) if time else day, Event()
    event.add("DTSTART", start)
    event.add("DTEND", start + (length if time else dt.timedelta(1)))
    for name, text in zip(("SUMMARY", "LOCATION", "DESCRIPTION"), texts, strict=True):
        event.add(name, text)
    event.add("STATUS", "CONFIRMED")
    return event


def _revise_event(event: Any, before: Any) -> Any:
    """Return the earlier event if nothing has changed, or else the new one as a revision.

    A calendar program replaces an event only for a higher sequence number and a later stamp.
    """
    if before is not None and _compared_fields(before) == _compared_fields(event):
        return before
    event["SEQUENCE"] = 0 if before is None else int(before.get("SEQUENCE", 0)) + 1
    event.pop("DTSTAMP", None)
    event.add("DTSTAMP", dt.datetime.now(dt.UTC))
    return event


def _compared_fields(event: Any) -> list[object]:
    """Return the fields of an event that are compared to tell whether it has changed.

    A time that is now given in UTC counts as changed, since its old zone may have been misread.
    """
    fields = (getattr(event.get(name), "dt", str(event.get(name))) for name in _COMPARED)
    return [*fields, event["DTSTART"].params.get("TZID")]
