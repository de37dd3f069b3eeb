"""The columns that make a roster a league: gender, groups, captains, attendance and the rest."""

import re
from collections import Counter
from collections.abc import Mapping
from itertools import chain
from typing import Any

from teamsorter_xl.core.contacts import shareable_label, shareable_name
from teamsorter_xl.core.wording import counted, listed, quoted
from teamsorter_xl.reading.cells.grid import squeezed, text_of, words_of
from teamsorter_xl.reading.cells.values import (
    means_nothing,
    number_of,
    yes_or_no,
)
from teamsorter_xl.reading.columns.contents import genders_in_full
from teamsorter_xl.reading.columns.headers import question_in
from teamsorter_xl.reading.columns.roles import SPREAD, LeagueUse, Reader, Role
from teamsorter_xl.reading.columns.table import Column
from teamsorter_xl.reading.league.attendance import read_attendance
from teamsorter_xl.reading.league.coaches import HEAD, holds_ratings, read_coaches
from teamsorter_xl.reading.league.dates_away import read_dates_away
from teamsorter_xl.reading.league.families import read_families
from teamsorter_xl.reading.league.groups import read_groups
from teamsorter_xl.reading.league.named_players import Named, read_named
from teamsorter_xl.reading.league.nights import read_nights
from teamsorter_xl.reading.league.positions import is_goalkeeper
from teamsorter_xl.reading.league.quotas import Quotas, StatedRule
from teamsorter_xl.reading.roster.roster import Roster
from teamsorter_xl.reading.settings.definitions import SortSettings
from teamsorter_xl.reading.settings.kinds import split_list
from teamsorter_xl.solvers.league.model.genders import gender_of, plural_of, usual_spellings

_CLEAR_YES = re.compile(r"(?:yes|yeah|yep|sure|absolutely|definitely|i(?:d| would) love to)\b")
_HEDGE = re.compile(r"\b(?:not|no|dont|cant|wont|but|if|only|maybe|unless|rather|last resort)\b")
_TURNS = {Role.AWAY: -2, Role.NIGHTS: -1, Role.FAMILY: 1}
"""Sat 3 Oct is no night, and no count of games missed. Families depend on there being coaches."""


class LeagueColumns:
    """`fields` has, for each player, what the columns add to their part of the request."""

    def __init__(self, roster: Roster, settings: SortSettings, kept_nights: set[str]) -> None:
        self._kept_nights = kept_nights
        self._roster, self._settings, self._findings = roster, settings, roster.findings
        self.fields: list[dict[str, Any]] = [{} for _ in roster.names]
        self.request: dict[str, Any] = {}
        """What they add to the request as a whole."""
        self.filled: list[str] = []
        """The columns that say something."""
        self.pins: dict[int, tuple[str, str]] = {}
        """Each pinned player's team as typed, and where."""
        self.attendance_label = "Attendance"
        self.unmatched_requests: list[int] = []
        """Who made each request for somebody who is not among the players."""

    def read(self, rules: list[StatedRule]) -> None:
        roster = self._roster
        roster.readers.append(
            lambda whole: LeagueColumns(whole, self._settings, self._kept_nights).read(rules)
        )
        spread = [
            roster.table.require(n, self._findings) for n in split_list(self._settings.spread)
        ]
        for role in sorted(Role, key=lambda role: _TURNS.get(role, 0)):
            if (about := role.value.league) and about.reader is not Reader.WITH_ANOTHER:
                before = set(roster.uses)
                self._read(role, about)
                columns = [column for column in roster.uses if column not in before]
                # Even with nothing that could be applied, it is the league's verdict that says so.
                if not self.filled and (self._findings.unapplied or self.unmatched_requests):
                    self.filled += [column.label for column in columns] or [role.value.label]
        spread += (c for c in roster.table.columns if c.read_as == SPREAD and c not in spread)
        for column in spread:
            roster.uses.setdefault(column, "spread evenly")
            self._category(column)
        for player, fields in enumerate(self.fields):
            roster.facts[player] |= {
                n: float(v) if n == "attendance" else v for n, v in fields.items()
            }
        quotas = Quotas(roster, rules)
        self.request["quotas"] = quotas.quotas
        for player, answers in quotas.answers.items():
            self.fields[player]["answers"] = {label: list(own) for label, own in answers.items()}

    def _read(self, role: Role, about: LeagueUse) -> None:
        roster, use = self._roster, about.use
        match about.reader:
            case Reader.DIVISION:
                self._put_used(about, dict(enumerate(roster.divisions)))
            case Reader.GROUP:
                labelled, partnered = roster.claim(role, use), roster.claim(Role.PARTNER_ID, use)
                self._put_used(about, read_groups(roster, labelled, partnered))
            case Reader.FAMILY:
                is_youth = bool(roster.divisions) or "coaches" in roster.uses.values()
                labelled = roster.claim(role, use)
                self._put_used(
                    about, read_families(roster, labelled, use, is_for_children=is_youth)
                )
            case Reader.NIGHTS:
                nights = read_nights(roster, use, self._settings.nights, self._kept_nights)
                self.request["nights"], barred = nights
                self._put_used(about, barred)
            case Reader.DATES:
                self.request["game_dates"], away = read_dates_away(roster, use)
                self._put_used(about, away)
            case Reader.WISHES:
                self._wishes(roster.claim(role, use), about)
            case Reader.DEMANDS:
                rule = role.value.label.lower().replace(" ", "-")
                self._demands(roster.claim(role, use), about, rule)
            case _:
                is_single = about.reader in (Reader.GENDER, Reader.ATTENDANCE, Reader.TEAM)
                for column in roster.claim(role, use, 1 if is_single else None):
                    self._read_one(column, about)

    def _read_one(self, column: Column, about: LeagueUse) -> None:
        match about.reader:
            case Reader.YES:
                self._answers(column, about.field, about.also_yes)
            case Reader.ANSWER:
                self._positions(column)
            case Reader.GENDER:
                self._genders(column)
            case Reader.ATTENDANCE:
                self.attendance_label, attendance = read_attendance(self._roster, column)
                self._put(column, about.field, attendance)
            case Reader.TEAM:
                self._pins(column)
            case Reader.COACH:
                self._coaches(column)

    def _put_used(self, about: LeagueUse, values: Mapping[int, Any]) -> None:
        """What all the columns of one use say together."""
        for column in [column for column, use in self._roster.uses.items() if use == about.use]:
            self._put(column, about.field, values)

    def _put(self, column: Column, field: str, values: Mapping[int, Any]) -> None:
        for player, value in values.items():
            self.fields[player][field] = value
        if values and column.label not in self.filled:
            self.filled.append(column.label)

    def _genders(self, column: Column) -> None:
        if words_of(column.header) == "g" and all(
            number_of(c) is not None for c in self._roster.answers(column).values()
        ):
            del self._roster.uses[column]  # goals, or games
            return
        typed = genders_in_full(self._roster.read(column))
        self._put(column, "gender", {p: text for p, text in enumerate(typed) if gender_of(text)})
        words, times = usual_spellings(typed), Counter(map(gender_of, typed)).most_common()
        counts = (f"{plural_of(words[own]) if own else 'no answer'} {n:,}" for own, n in times)
        self._findings.notes.append(f"{column.label} was read as: {listed(counts, most=12)}.")

    def _coaches(self, column: Column) -> None:
        if holds_ratings(self._roster, column):
            del self._roster.uses[column]
            return
        for player, coach in read_coaches(self._roster, column).items():
            self._put(column, coach.field, {player: coach.name or True})

    def _answers(self, column: Column, field: str, also_yes: tuple[str, ...]) -> None:
        """Where the answers are sentences, only a clear yes counts."""
        cells = self._roster.marks(column, yes_is_rare=True)
        if field == "captain" and any("coach" in words_of(cell) for cell in set(cells)):
            for player, coach in read_coaches(self._roster, column).items():
                self._put(column, field if coach.field == HEAD else coach.field, {player: True})
            self._put(column, field, {p: True for p, cell in enumerate(cells) if yes_or_no(cell)})
            return
        said, readings = {p: cell for p, cell in enumerate(cells) if not means_nothing(cell)}, {}
        for cell in said.values():
            words, plain = words_of(cell), yes_or_no(cell)
            clear = bool(_CLEAR_YES.match(words)) and not _HEDGE.search(words)
            readings[text_of(cell)] = words in also_yes or clear if plain is None else plain
        self._put(column, field, {p: True for p, cell in said.items() if readings[text_of(cell)]})
        for player, cell in said.items():
            if yes_or_no(cell) is None and self._roster.is_only_copied(player):
                self._roster.copy_as(player, column, "Yes" if readings[text_of(cell)] else "No")
        if sentences := Counter(text_of(c) for c in said.values() if yes_or_no(c) is None):
            shown = (
                f"{quoted(text)} as {'yes' if readings[text] else 'no'} ({times:,})"
                for text, times in sorted(
                    sentences.items(), key=lambda each: (not readings[each[0]], -each[1])
                )
            )
            self._findings.notes.append(f"{column.label} was read: {listed(shown)}.")

    def _pins(self, column: Column) -> None:
        roster = self._roster
        for player, cell in roster.answers(column).items():
            team = shareable_name(text_of(cell))
            self.pins[player] = team, roster.place(player, column)
            if not roster.may_be_a_remark(roster.table.rows[player], column):
                roster.copy_as(player, column, team)
        if self.pins:
            self.filled.append(column.label)

    def _positions(self, column: Column) -> None:
        """A column headed Goalkeeper has a yes for each, unless it has ratings."""
        said = self._roster.answers(column)
        if not is_goalkeeper(question_in(column.header)):
            self._category(column, by_the_first=True)
        elif holds_ratings(self._roster, column):
            del self._roster.uses[column]
        else:
            marks = self._roster.marks(column, yes_is_rare=True)
            keepers = (p for p in said if yes_or_no(marks[p]) or is_goalkeeper(said[p]))
            spread = {p: self.fields[p].get("spread", {}) | {column.label: "Yes"} for p in keepers}
            self._put(column, "spread", spread)

    def _category(self, column: Column, *, by_the_first: bool = False) -> None:
        """Of a list of positions, the first is the one that a player is counted in."""
        said = self._roster.answers(column)
        texts = {p: text_of(cell) for p, cell in said.items()}
        if by_the_first:
            texts = {p: re.split("[,;|]", text)[0].strip() or text for p, text in texts.items()}
        spellings = {
            squeezed(text): shareable_label(text) for text in sorted(texts.values(), reverse=True)
        }
        answers = {p: {column.label: spellings[squeezed(text)]} for p, text in texts.items()}
        keepers = [p for p, cell in said.items() if is_goalkeeper(cell)]
        if len({squeezed(said[p]) for p in keepers}) > 1:
            for player in keepers:  # GK, Goalie and GK/Defence must not share a team either
                answers[player]["Goalkeeper"] = "Yes"
        spread = {p: self.fields[p].get("spread", {}) | own for p, own in answers.items()}
        self._put(column, "spread", spread)

    def _wishes(self, columns: list[Column], about: LeagueUse) -> None:
        named = self._named(columns, about.field, "requests")
        self.unmatched_requests += (player for player, _ in chain(named.unknown, named.not_playing))
        if refused := [
            f"{self._roster.names[p]} from {listed(o)}" for p, o in named.refused.items() if o
        ]:
            self._findings.notes.append(f"Kept apart, as their requests say: {listed(refused)}.")
        if named.unknown:
            requests = counted(len(named.unknown), "request")
            self._findings.warn(f"{requests} matched nobody for certain. See the notes.")
            self._findings.notes += dict.fromkeys(named.unknown.values())

    def _demands(self, columns: list[Column], about: LeagueUse, rule: str) -> None:
        named = self._named(columns, about.field, f"{rule}s")
        named.tell_of_rules_not_applied(rule, self._findings)

    def _named(self, columns: list[Column], field: str, what: str) -> Named:
        named = read_named(self._roster, columns, what)
        asked, refused = self._added(field, named.players), self._added("keep_apart", named.refused)
        for column in columns:
            self._put(column, field, asked)
            self._put(column, "keep_apart", refused)
        return named

    def _added(self, field: str, more: Mapping[int, list[str]]) -> dict[int, list[str]]:
        """Return the names that each player has in a field, followed by those that are new."""
        return {
            player: list(dict.fromkeys(self.fields[player].get(field, []) + names))
            for player, names in more.items()
            if names
        }
