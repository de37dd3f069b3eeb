"""Our own Teams sheet read back, as the organiser may have edited it."""

from collections import Counter
from collections.abc import Iterable, Mapping
from statistics import median
from typing import NamedTuple

from rapidfuzz import fuzz

from teamsorter_xl.core.contacts import shareable_name
from teamsorter_xl.core.names import BENCH, is_reserved, name_key
from teamsorter_xl.core.wording import listed, quoted
from teamsorter_xl.reading.cells.date_lists import weekdays_in
from teamsorter_xl.reading.cells.dates import WEEKDAYS
from teamsorter_xl.reading.cells.grid import Grid, squeezed, text_of
from teamsorter_xl.reading.columns.table import read_table
from teamsorter_xl.reading.findings import Findings
from teamsorter_xl.reading.league.pins import team_number
from teamsorter_xl.reading.mentions.name_matching import NameIndex
from teamsorter_xl.reading.questions import Question

NIGHT = "Practice Night"
_NEW_TEAM = "a new team"
_MOST_CHOICES = 8
_A_SLIP = 75
"""How alike, out of 100, a mistyped team is to the one that was meant."""


class Placed(NamedTuple):
    name: str
    team: str
    """Empty where the cell is."""
    place: str
    """Of that cell."""


def read_placed(grid: Grid, as_sorted: Mapping[str, str], findings: Findings) -> list[Placed]:
    """Each real player's row, with any mistyped team put right. `as_sorted` goes by name."""
    table = read_table(grid)
    team_column, name_column = (table.require(header, findings) for header in ("Team", "Name"))
    rows = [
        Placed(text_of(name), shareable_name(text_of(team)), table.place(row, team_column))
        for row, team, name in zip(
            table.rows, table.cells(team_column), table.cells(name_column), strict=True
        )
        if name is not None and not is_reserved(text_of(name))
    ]
    typed: dict[str, list[Placed]] = {}
    for row in (row for row in rows if row.team):
        typed.setdefault(name_key(row.team), []).append(row)
    teams = TeamNames(_known_teams(typed, as_sorted))
    meant = {key: teams.find(key) or _asked(own, teams, findings) for key, own in typed.items()}
    return [row._replace(team=row.team and meant[name_key(row.team)]) for row in rows]


def teams_of_players(
    placed: list[Placed], names: list[str], as_sorted: Iterable[str], findings: Findings
) -> dict[int, tuple[str, str]]:
    """Each player's team or bench, and the cell that says so."""
    index, held, gone = NameIndex(names), dict[int, tuple[str, str]](), []
    for name, team, place in (row for row in placed if row.team):
        match = index.match(name)
        if match.player is None or not match.is_exact:
            if team != BENCH:
                gone.append(shareable_name(name))
        elif held.setdefault(match.player, (team, place))[0] != team:
            findings.problem(
                place, f"{name} is also in {held[match.player][1]}. Delete one of them."
            )
    known = set(map(name_key, as_sorted))
    if strangers := [name for name in gone if known and name_key(name) not in known]:
        findings.warn(
            f"Left out, as they were typed on Teams but are not on the roster: "
            f"{listed(strangers)}. Add them to the roster, and update the teams again."
        )
    if gone := [name for name in gone if name not in strangers]:
        findings.warn(
            f"Taken off their teams, as they are not among those playing: {listed(gone)}."
        )
    return held


def read_team_nights(grid: Grid) -> dict[str, str]:
    """Each team's practice night: the one that most of its rows give, if a player was moved."""
    table = read_table(grid)
    team, night = (next((c for c in table.columns if c.header == h), None) for h in ("Team", NIGHT))
    rows = zip(table.cells(team), table.cells(night), strict=True) if team and night else ()
    times = Counter((text_of(own), day) for own, cell in rows for day in weekdays_in(cell))
    return {own: WEEKDAYS[day].capitalize() for (own, day), _ in reversed(times.most_common())}


class TeamNames:
    """Team 2 is also `team2` and `2`."""

    def __init__(self, names: Iterable[str]) -> None:
        self.names = list(dict.fromkeys([*names, BENCH]))
        self._loosely = {_loosely(name): name for name in reversed(self.names)}
        self._exactly = {name_key(name): name for name in self.names}

    def find(self, typed: str) -> str | None:
        return self._exactly.get(name_key(typed)) or self._loosely.get(_loosely(typed))


def _loosely(team: str) -> str:
    return str(team_number(team) or squeezed(team))


def _known_teams(typed: Mapping[str, list[Placed]], as_sorted: Mapping[str, str]) -> list[str]:
    """Return the teams that were sorted, or with no record of that those of a likely size."""
    if not as_sorted:
        usual = median(map(len, typed.values())) if typed else 0
        return [own[0].team for own in typed.values() if 2 * len(own) > usual or len(own) > 2]
    return list(as_sorted.values())


def _asked(rows: list[Placed], teams: TeamNames, findings: Findings) -> str:
    typed = rows[0].team

    def likeness(team: str) -> float:
        return fuzz.ratio(squeezed(typed), squeezed(team))

    likely = sorted(teams.names, key=likeness, reverse=True)
    choices = {team: team for team in likely[:_MOST_CHOICES]}
    new = {_NEW_TEAM: "It is a new team"}
    who = listed((shareable_name(row.name) for row in rows), most=3)
    question = Question(
        f"team {typed} of {who}",
        f"There is no team {quoted(typed)}. Which is meant for {who}?"
        + " To rename a team, use the sheet Team Names." * (max(map(likeness, likely)) < _A_SLIP),
        new | choices if len(rows) > 2 else choices | new,
        rows[0].place,
        "another team's name",
        has_default=len(rows) <= 2 and sum(likeness(team) >= _A_SLIP for team in likely) == 1,
    )
    answer = findings.settle(question, teams.find)
    return typed if answer == _NEW_TEAM else teams.find(answer) or answer
