"""Read back the Teams sheet that we wrote, with any edits by the organiser."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from statistics import median
from typing import NamedTuple

from teamsorter_xl.core.contacts import shareable_name
from teamsorter_xl.core.names import BENCH, is_reserved, name_key
from teamsorter_xl.core.worded import About, Part, Worded, off_the_page
from teamsorter_xl.core.wording import list_of, quote
from teamsorter_xl.reading.cells.date_lists import weekdays_in
from teamsorter_xl.reading.cells.dates import WEEKDAYS
from teamsorter_xl.reading.cells.grid import Grid, letters_of, row_in_words, text_of
from teamsorter_xl.reading.cells.spelling import likeness
from teamsorter_xl.reading.columns.table import read_table
from teamsorter_xl.reading.findings import Findings
from teamsorter_xl.reading.league.pins import team_number
from teamsorter_xl.reading.mentions.name_matching import NameIndex
from teamsorter_xl.reading.questions import Question

NIGHT = "Practice Night"
_NUMBERED = re.compile(r"(?:Class|Group) (\d+)")
_NEW_TEAM = "a new team"
_MOST_CHOICES = 8
_MIN_TYPO_SIMILARITY = 75
"""A mistyped team name is at least this similar, out of 100, to the name meant."""


class PlacedPlayer(NamedTuple):
    """A row of the Teams sheet: a name, and the team beside it."""

    name: str
    team: str
    """The team is empty if its cell is blank."""
    place: str
    """This is the address of the team's cell."""


def read_placed_players(
    grid: Grid, as_sorted: Mapping[str, str], findings: Findings
) -> list[PlacedPlayer]:
    """Return each row of the Teams sheet, without placeholders and with mistyped teams mended.

    `as_sorted` maps each player's name to the team that they were sorted into. A team that cannot
    be recognised is asked about.
    """
    table = read_table(grid)
    team_column, name_column = (table.require(header, findings) for header in ("Team", "Name"))
    rows = [
        PlacedPlayer(text_of(name), shareable_name(text_of(team)), table.place(row, team_column))
        for row, team, name in zip(
            table.rows, table.cells(team_column), table.cells(name_column), strict=True
        )
        if name is not None and not is_reserved(text_of(name))
    ]
    rows_by_team: dict[str, list[PlacedPlayer]] = {}
    for row in (row for row in rows if row.team):
        rows_by_team.setdefault(name_key(row.team), []).append(row)
    teams = TeamNames(_known_teams(rows_by_team, as_sorted))
    meant = {
        key: teams.find(key) or _ask_which_team(team_rows, teams, findings)
        for key, team_rows in rows_by_team.items()
    }
    return [row._replace(team=row.team and meant[name_key(row.team)]) for row in rows]


def teams_of_players(
    placed: list[PlacedPlayer], names: list[str], as_sorted: Iterable[str], findings: Findings
) -> dict[int, tuple[str, str]]:
    """Return, by player, their team (or the bench) and the cell that names it.

    A player who is on two teams is a problem. Names that are not among the players are left out
    with a warning.
    """
    index, player_teams, gone = NameIndex(names), dict[int, tuple[str, str]](), []
    for name, team, place in (row for row in placed if row.team):
        match = index.match(name)
        if match.player is None or not match.is_exact:
            if team != BENCH:
                gone.append(shareable_name(name))
        elif player_teams.setdefault(match.player, (team, place))[0] != team:
            findings.problem(
                place,
                on_two_teams_message(name, player_teams[match.player][1]),
            )
    known = set(map(name_key, as_sorted))
    if strangers := [name for name in gone if known and name_key(name) not in known]:
        findings.warn(
            Worded(
                "Left out, as they were typed on Teams but",
                page="Left out, as they",
                about=[About(Part.PLAYERS)],
            )
            + f" are not on the roster: {list_of(strangers)}. "
            "Add them to the roster, and update the teams again."
        )
    if gone := [name for name in gone if name not in strangers]:
        findings.warn(
            f"Taken off their teams, as they are not among those playing: {list_of(gone)}."
        )
    return player_teams


def read_team_nights(grid: Grid) -> dict[str, str]:
    """Return each team's practice night, as the Teams sheet gives it.

    A team's rows may disagree after a player was moved, and then the commonest night counts.
    """
    table = read_table(grid)
    team_column, night_column = (
        next((c for c in table.columns if c.header == h), None) for h in ("Team", NIGHT)
    )
    rows = (
        zip(table.cells(team_column), table.cells(night_column), strict=True)
        if team_column and night_column
        else ()
    )
    counts = Counter(
        (text_of(team_cell), day) for team_cell, cell in rows for day in weekdays_in(cell)
    )
    return {name: WEEKDAYS[day].capitalize() for (name, day), _ in reversed(counts.most_common())}


class TeamNames:
    """An index of team names finds a team however it is typed: Team 2, `team2` or `2`."""

    def __init__(self, names: Iterable[str]) -> None:
        self.names = list(dict.fromkeys([*names, BENCH]))
        self._loosely = {
            match[1]: match[0] for match in map(_NUMBERED.fullmatch, self.names) if match
        }
        self._loosely |= {_loose_key(name): name for name in reversed(self.names)}
        self._exactly = {name_key(name): name for name in self.names}

    def find(self, typed: str) -> str | None:
        """Return the name of the team (or the bench) that is meant, or None if none matches."""
        return self._exactly.get(name_key(typed)) or self._loosely.get(_loose_key(typed))


def _loose_key(team: str) -> str:
    """Return a team's number, or else just the letters and digits of its name."""
    return str(team_number(team) or letters_of(team))


def _known_teams(
    rows_by_team: Mapping[str, list[PlacedPlayer]], as_sorted: Mapping[str, str]
) -> list[str]:
    """Return the names of the teams that were sorted.

    If there is no record of the sorting, these are the typed teams that have a plausible size.
    """
    if not as_sorted:
        usual = median(map(len, rows_by_team.values())) if rows_by_team else 0
        return [
            rows[0].team for rows in rows_by_team.values() if 2 * len(rows) > usual or len(rows) > 2
        ]
    return list(as_sorted.values())


def _ask_which_team(rows: list[PlacedPlayer], teams: TeamNames, findings: Findings) -> str:
    """Ask which team an unknown name means, and return that team or the new name."""
    typed = rows[0].team

    def likeness_to(team: str) -> float:
        return likeness(letters_of(typed), letters_of(team))

    likely = sorted(teams.names, key=likeness_to, reverse=True)
    choices = {team: team for team in likely[:_MOST_CHOICES]}
    new = {_NEW_TEAM: "It is a new team"}
    who = list_of((shareable_name(row.name) for row in rows), most=3)
    question = Question(
        f"team {typed} of {who}",
        f"There is no team {quote(typed)}. Which is meant for {who}?"
        + off_the_page(" To rename a team, use the sheet Team Names.")
        * (max(map(likeness_to, likely)) < _MIN_TYPO_SIMILARITY),
        new | choices if len(rows) > 2 else choices | new,
        rows[0].place,
        "another team's name",
        has_default=len(rows) <= 2
        and sum(likeness_to(team) >= _MIN_TYPO_SIMILARITY for team in likely) == 1,
    )
    answer = findings.settle(question, teams.find)
    return typed if answer == _NEW_TEAM else teams.find(answer) or answer


def on_two_teams_message(name: str, other_place: str) -> str:
    """Return the message about a player who is on the Teams sheet for a second time."""
    return Worded(
        f"{name} is also in {row_in_words(other_place)}. Delete one of them.",
        page=f"{name} is on two teams. Use Undo, or draw the teams again.",
    )
