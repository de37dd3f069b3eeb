"""What a season knows of its players beside their dates: from Availability, and from Roster."""

from collections.abc import Callable, Mapping
from typing import Any

from teamsorter_xl.core.sets import joined
from teamsorter_xl.core.wording import listed, quoted
from teamsorter_xl.reading.availability.ratings import season_ratings
from teamsorter_xl.reading.availability.shares import read_games_wanted, read_shares
from teamsorter_xl.reading.cells.grid import Grid
from teamsorter_xl.reading.columns.contents import genders_in_full
from teamsorter_xl.reading.columns.judging import judged
from teamsorter_xl.reading.columns.roles import Role
from teamsorter_xl.reading.columns.table import read_table
from teamsorter_xl.reading.findings import Findings
from teamsorter_xl.reading.league.groups import read_groups
from teamsorter_xl.reading.league.named_players import read_named
from teamsorter_xl.reading.mentions.name_matching import NameMatch
from teamsorter_xl.reading.ratings.columns import has_rating_columns
from teamsorter_xl.reading.roster.roster import Roster
from teamsorter_xl.reading.settings.definitions import EVERYONE, SeasonSettings
from teamsorter_xl.solvers.league.model.genders import MAN, WOMAN, gender_of

_USED = (Role.SHARE, Role.GAMES_WANTED, Role.GROUP, Role.APART, *EVERYONE)
_PLAYS_AS = {WOMAN: "woman", MAN: "man"}


class Club:
    def __init__(
        self,
        players: Roster,
        grid: Grid | None,
        settings: SeasonSettings,
        read_roster: Callable[[], Roster],
    ) -> None:
        """`grid` is the Roster sheet. Where both sheets say something, Availability counts."""
        self._players, self._settings, self._findings = players, settings, players.findings
        self.fields: list[dict[str, Any]] = [{"name": name} for name in players.names]
        """Of each `SeasonPlayer`."""
        self.substitutes = set[int]()
        self.ruled_out = set[int]()
        """Those whom the Roster sheet marks as not playing."""
        self._bonds: list[tuple[int, int]] = []
        self.roster = read_roster() if grid and self._needs(grid) else None
        matches: list[NameMatch] = []
        if roster := self.roster:
            matches = list(map(roster.index.match, players.names))
            found = {player: match.player for player, match in enumerate(matches)}
            self.ruled_out = {p for p, own in found.items() if (own or 0) >= len(roster.names)}
            self._read(roster, {own: p for p, own in found.items() if own is not None})
            if used := [f"{c.label} ({use})" for c, use in roster.uses.items() if use != "names"]:
                self._findings.notes.append(
                    f"From {quoted(roster.table.grid.title)}: {listed(used)}."
                )
        self._read(players, {player: player for player in range(len(players.names))})
        for player, rating in enumerate(season_ratings(players, roster, matches, settings)):
            self.fields[player]["rating"] = rating
        for number, members in enumerate(joined(len(players.names), self._bonds)):
            for player in members if members[1:] else ():
                self.fields[player]["group"] = str(number)
        self._check_genders()

    def _needs(self, grid: Grid) -> bool:
        """A Roster sheet that has nothing to add is not read, so that its faults stop nothing."""
        settings = self._settings
        if len(grid.rows) < 2:
            return False
        if not has_rating_columns(self._players) or settings.columns.keys() & EVERYONE:
            return True
        table = judged(read_table(grid, settings.name_column), Findings(self._findings.answers))
        roles = (*_USED, *[Role.GENDER] * settings.mixed)
        return any(not table.is_blank(c) for role in roles for c in table.with_role(role))

    def _read(self, sheet: Roster, ours: Mapping[int, int]) -> None:
        """`ours` has the season's player for each of the sheet's."""
        ours = {own: player for own, player in ours.items() if player not in self.ruled_out}

        sheet.readers.append(_read_for_a_copy)

        def put(field: str, values: Mapping[int, Any]) -> None:
            for own in ours.keys() & values.keys():
                self.fields[ours[own]][field] = sheet.facts[own][field] = values[own]

        for column in sheet.claim(Role.SHARE, "shares", most=1):
            shares = read_shares(sheet, column)
            put("share", {own: share and float(share) for own, share in shares.items()})
            given = {ours[own]: shares[own] for own in ours.keys() & shares.keys()}
            self.substitutes -= given.keys()
            self.substitutes |= {player for player, share in given.items() if share is None}
        for column in sheet.claim(Role.GAMES_WANTED, "games wanted", most=1):
            put("games_wanted", read_games_wanted(sheet, column))
        for column in sheet.claim(Role.GENDER, "gender", most=1) if self._settings.mixed else ():
            genders = enumerate(map(gender_of, genders_in_full(sheet.read(column))))
            put("plays_as", {own: _PLAYS_AS.get(gender) for own, gender in genders if gender})
        first_in: dict[str, int] = {}
        for own, label in read_groups(sheet, sheet.claim(Role.GROUP, "groups"), []).items():
            if own in ours:
                self._bonds.append((ours[own], first_in.setdefault(label, ours[own])))
        self._read_keep_aparts(sheet, ours)

    def _read_keep_aparts(self, sheet: Roster, ours: Mapping[int, int]) -> None:
        named = read_named(sheet, sheet.claim(Role.APART, "kept apart"), "keep-aparts")
        names = {sheet.names[own]: self._players.names[player] for own, player in ours.items()}
        for own in ours.keys() & named.players.keys():
            others = (names[name] for name in named.players[own] if name in names)
            self.fields[ours[own]].setdefault("keep_apart", []).extend(others)
        named.tell_of_rules_not_applied("keep-apart", self._findings)

    def _check_genders(self) -> None:
        playing = [own for p, own in enumerate(self.fields) if p not in self.ruled_out]
        either = [own["name"] for own in playing if not own.get("plays_as")]
        if self._settings.mixed and len(either) == len(playing):
            message = "Mixed doubles needs a column headed Gender, with F or M beside each name."
            self._findings.problem("", message)
        elif self._settings.mixed and either:
            self._findings.warn(
                f"Can take either place in a mixed pair: {listed(either, most=30)}."
            )


def _read_for_a_copy(sheet: Roster) -> None:
    sheet.claim(Role.SHARE, "shares", most=1)
    sheet.claim(Role.GAMES_WANTED, "games wanted", most=1)
    read_groups(sheet, sheet.claim(Role.GROUP, "groups"), [])
    read_named(sheet, sheet.claim(Role.APART, "kept apart"), "keep-aparts")
