"""The sets of teams on a Past Teams sheet, told apart and put in order."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date

from teamsorter_xl.core.names import BENCH, name_key
from teamsorter_xl.reading.cells.dates import WrittenDate
from teamsorter_xl.reading.cells.grid import Book, Cell, Grid, text_of
from teamsorter_xl.reading.history.layouts import PastSeat, SeatReader, date_in
from teamsorter_xl.reading.mentions.name_matching import NameIndex
from teamsorter_xl.reading.sheets import PAST_TEAMS_TITLES, titled

HEADERS = ("Date", "Team", "Name", "Round")


@dataclass
class Occasion:
    """One set of teams that has played. Names are the roster's, where it has them."""

    when: Cell
    round: str = ""
    teams: dict[str, list[str]] = field(default_factory=dict)
    """With any bench."""
    rows: list[int] = field(default_factory=list)
    day: date | None = None

    @property
    def playing(self) -> list[list[str]]:
        return [names for team, names in self.teams.items() if team != BENCH]

    @property
    def grouping(self) -> frozenset[tuple[bool, frozenset[str]]]:
        """The same for the same teams, whatever they are called."""
        teams = self.teams.items()
        return frozenset((team == BENCH, frozenset(map(name_key, own))) for team, own in teams)


def histories_in(book: Book) -> list[Grid]:
    """Return the Past Teams sheet, and any that has its earlier title."""
    titles = (titled(book, wanted) for wanted in PAST_TEAMS_TITLES)
    return [book.grid(title) for title in titles if title]


def history_in(book: Book) -> Grid | None:
    """Return the sheet that teams are recorded on, if there is one."""
    return next(iter(histories_in(book)), None)


def read_history(grids: Iterable[Grid], index: NameIndex) -> list[Occasion]:
    """Each once, from the oldest on. Those with no date come first."""
    found = [own for grid in grids for own in _occasions(SeatReader(grid, index).seats())]
    found = [own for own in found if len(own.rows) > 1]
    written = [date_in(own.when) for own in found]
    readings = [[_day(w.swapped if swap else w) if w else None for w in written] for swap in (0, 1)]

    def doubt(days: list[date | None]) -> tuple[int, int]:
        """Of reading 1/10 with the day first, or the month."""
        known = [day for day in days if day and day <= date.today()]
        return -len(known), (max(known) - min(known)).days if known else 0

    for own, day in zip(found, min(readings, key=doubt), strict=True):
        own.day = day
    distinct = {(own.day or text_of(own.when), own.round, own.grouping): own for own in found}
    return sorted(
        distinct.values(), key=lambda own: (own.day or date.min, len(own.round), own.round)
    )


def _day(written: WrittenDate) -> date | None:
    """With no year, the last such day."""
    today = date.today()
    days = map(written.on, [written.year] if written.year else [today.year, today.year - 1])
    return next((day for day in days if day and (written.year or day <= today)), None)


def _occasions(seats: Iterable[PastSeat]) -> list[Occasion]:
    """Under one date, a name that comes again starts another, along with its team so far."""
    every: list[list[PastSeat]] = []
    latest: dict[object, tuple[list[PastSeat], set[str]]] = {}
    for seat in seats:
        key = text_of(seat.when), seat.round, seat.block
        own, seen = latest.get(key) or ([], set())
        if own and (own[-1].team, own[-1].name) == (seat.team, seat.name):
            continue
        if not own or name_key(seat.name) in seen:
            before, own = own, []
            while before and before[-1].team == seat.team != before[0].team:
                own.insert(0, before.pop())
            if any(name_key(each.name) == name_key(seat.name) for each in own):
                before += own
                own = []
            every.append(own)
            latest[key] = own, (seen := {name_key(each.name) for each in own})
        own.append(seat)
        seen.add(name_key(seat.name))
    occasions = []
    for own in every:
        occasions.append(occasion := Occasion(own[0].when, own[0].round))
        for seat in own:
            occasion.teams.setdefault(seat.team, []).append(seat.name)
            occasion.rows.append(seat.row)
    return occasions
