"""Split a Past Teams sheet into its separate sets of teams, and put them in order."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date

from teamsorter_xl.core.names import BENCH, name_key
from teamsorter_xl.reading.cells.dates import WrittenDate
from teamsorter_xl.reading.cells.grid import Book, Cell, Grid, text_of
from teamsorter_xl.reading.history.layouts import PastSeat, SeatReader, date_in
from teamsorter_xl.reading.mentions.name_matching import NameIndex
from teamsorter_xl.reading.sheets import PAST_TEAMS_TITLES, find_title

HEADERS = ("Date", "Team", "Name", "Round")


@dataclass
class Occasion:
    """One set of teams that has played, on one date and in one round.

    Names are spelt as on the roster, for the players who are on it.
    """

    when: Cell
    round: str = ""
    teams: dict[str, list[str]] = field(default_factory=dict)
    """This maps each team, and any bench, to the names of its players."""
    rows: list[int] = field(default_factory=list)
    day: date | None = None

    @property
    def playing_teams(self) -> list[list[str]]:
        """Return the players' names for each team, without the bench."""
        return [names for team, names in self.teams.items() if team != BENCH]

    @property
    def grouping(self) -> frozenset[tuple[bool, frozenset[str]]]:
        """Return a key that is equal for the same teams and bench, whatever the teams' names."""
        teams = self.teams.items()
        return frozenset((team == BENCH, frozenset(map(name_key, names))) for team, names in teams)


def histories_in(book: Book) -> list[Grid]:
    """Return a workbook's Past Teams sheet, and any sheet that has its former title."""
    titles = (find_title(book, wanted) for wanted in PAST_TEAMS_TITLES)
    return [book.grid(title) for title in titles if title]


def history_in(book: Book) -> Grid | None:
    """Return the sheet that past teams are recorded on, or None if there is none."""
    return next(iter(histories_in(book)), None)


def read_history(grids: Iterable[Grid], index: NameIndex) -> list[Occasion]:
    """Return each distinct past set of teams, oldest first. Those with no date come first.

    A set with just one player is left out.
    """
    found = [
        occasion
        for grid in grids
        for occasion in _group_into_occasions(SeatReader(grid, index).seats())
    ]
    found = [occasion for occasion in found if len(occasion.rows) > 1]
    written = [date_in(occasion.when) for occasion in found]
    readings = [
        [_past_date(w.month_first if swap else w) if w else None for w in written]
        for swap in (0, 1)
    ]

    def implausibility(days: list[date | None]) -> tuple[int, int]:
        """Return a sort key that favours more dates in the past, and then a shorter span."""
        known = [day for day in days if day and day <= date.today()]
        return -len(known), (max(known) - min(known)).days if known else 0

    for occasion, day in zip(found, min(readings, key=implausibility), strict=True):
        occasion.day = day
    distinct = {
        (occasion.day or text_of(occasion.when), occasion.round, occasion.grouping): occasion
        for occasion in found
    }
    return sorted(
        distinct.values(),
        key=lambda occasion: (occasion.day or date.min, len(occasion.round), occasion.round),
    )


def _past_date(written: WrittenDate) -> date | None:
    """Return a written date as a full date, or None if it is impossible.

    With no year, it is the latest such day up to today.
    """
    today = date.today()
    days = map(written.in_year, [written.year] if written.year else [today.year, today.year - 1])
    return next((day for day in days if day and (written.year or day <= today)), None)


def _group_into_occasions(seats: Iterable[PastSeat]) -> list[Occasion]:
    """Return the past players grouped into sets of teams, by date, round and table.

    When a name comes again under one date, a new set starts. The teammates who were listed just
    before that name move to the new set too.
    """
    seat_groups: list[list[PastSeat]] = []
    latest: dict[object, tuple[list[PastSeat], set[str]]] = {}
    for seat in seats:
        key = text_of(seat.when), seat.round, seat.block
        group, seen = latest.get(key) or ([], set())
        if group and (group[-1].team, group[-1].name) == (seat.team, seat.name):
            continue
        if not group or name_key(seat.name) in seen:
            before, group = group, []
            while before and before[-1].team == seat.team != before[0].team:
                group.insert(0, before.pop())
            if any(name_key(other.name) == name_key(seat.name) for other in group):
                before += group
                group = []
            seat_groups.append(group)
            latest[key] = group, (seen := {name_key(other.name) for other in group})
        group.append(seat)
        seen.add(name_key(seat.name))
    occasions = []
    for group in seat_groups:
        occasions.append(occasion := Occasion(group[0].when, group[0].round))
        for seat in group:
            occasion.teams.setdefault(seat.team, []).append(seat.name)
            occasion.rows.append(seat.row)
    return occasions
