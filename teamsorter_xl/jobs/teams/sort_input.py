"""Everything that Sort Teams reads from a workbook, and what follows from it."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from teamsorter_xl.core.contacts import shareable_name
from teamsorter_xl.core.errors import InputError
from teamsorter_xl.core.names import BENCH, name_key
from teamsorter_xl.core.team_counts import TeamCount
from teamsorter_xl.core.wording import counted, listed, quoted
from teamsorter_xl.jobs.job import Context, Input
from teamsorter_xl.jobs.weekly import TonightsList, past_teams, tonights_roster
from teamsorter_xl.reading.cells.grid import Book, Grid
from teamsorter_xl.reading.columns.roles import Role
from teamsorter_xl.reading.kept_teams import (
    NIGHT,
    Placed,
    read_placed,
    read_team_nights,
    teams_of_players,
)
from teamsorter_xl.reading.league.columns import LeagueColumns
from teamsorter_xl.reading.league.pins import Pins, is_a_choice, team_number
from teamsorter_xl.reading.league.quotas import rules_in_settings, rules_on_the_sheet
from teamsorter_xl.reading.roster.divisions import SORT_TOGETHER
from teamsorter_xl.reading.roster.ratings import read_ratings
from teamsorter_xl.reading.roster.unused_columns import ask_about_unused_columns
from teamsorter_xl.reading.settings.advice import Advice
from teamsorter_xl.reading.settings.definitions import SortSettings
from teamsorter_xl.reading.settings.kinds import split_list
from teamsorter_xl.report.record import Record
from teamsorter_xl.report.tables import NOTE
from teamsorter_xl.report.teams.changes import changes_in_teams
from teamsorter_xl.report.teams.view import teams_as_sorted
from teamsorter_xl.report.titles import TEAM_RESULTS
from teamsorter_xl.solvers.league.divisions import team_counts
from teamsorter_xl.solvers.league.request import ByDivision


class SortInput:
    """Problems are collected in `findings`, for the caller to stop on."""

    def __init__(self, context: Context, *, has_rounds: bool = False) -> None:
        book, settings, self._has_rounds = context.book, context.settings, has_rounds
        self.findings = findings = context.findings
        self.settings: SortSettings = replace(settings, keep=settings.carries_on)
        self.roster = tonights_roster(book, settings, findings)
        self.history = past_teams(context, self.roster.index)
        earlier = context.earlier if self.settings.keep else None
        previous = earlier.grid if earlier else None
        self._as_sorted = teams_as_sorted(earlier.record) if earlier and earlier.record else {}
        self._placed: list[Placed] = []
        self.kept_nights = read_team_nights(previous) if previous else {}
        self.columns = LeagueColumns(self.roster, self.settings, set(self.kept_nights.values()))
        reason = self._reason_for_a_league(book)
        missing_ratings = settings.missing_ratings or ("median" if reason else "stop")
        self.ratings = read_ratings(self.roster, fill_gaps=missing_ratings == "median")
        ask_about_unused_columns(self.roster, can_spread=settings.mode != "exact")
        self.benched = set[int]()
        """Those whom the organiser has put on the bench, where they stay."""
        self.kept = self._kept_teams(previous) if self.settings.keep else {}
        if earlier and earlier.record:
            self._tell_of_typing_over(earlier.record)
        self.team_names = list(map(shareable_name, split_list(settings.team_names)))
        self._refuse_names_for_no_division()
        self.teams, self.team_size = self._number_and_size()
        self.counts = self._counts()
        """Of each division. Empty until the number of teams is settled."""
        self._refuse_fewer_teams_than_are_kept()

        if not reason and self._evens_averages_of_unequal_teams():
            reason = "teams of different sizes are to have even averages"
        self.is_league = bool(reason)
        why_not = "Mode is exact" if settings.mode == "exact" else "no league column is filled in"
        mode = f"League teams, because {reason}." if reason else f"Exact split, because {why_not}."
        findings.notes[:0] = [mode, *self.roster.describe_columns()]
        findings.notes += self.roster.describe_encoding(book.encoding)

    @property
    def inputs(self) -> list[Input]:
        return [self.roster, *[TonightsList(self._here)] * self.roster.has_a_list]

    @property
    def _here(self) -> list[str]:
        return [name for name, is_here in self.roster.register.items() if is_here]

    @property
    def flags_to_keep(self) -> dict[str, list[str]]:
        """Just the names of a pasted list, which may have had more in it."""
        return {"tonight": self._here} if self.settings.tonight else {}

    def changes(self, teams: Mapping[str, str]) -> list[str] | None:
        if not self.settings.keep:
            return None
        index, left = self.roster.index, {}
        for name, team, _ in self._placed:
            match = index.match(name)
            is_known = match.player is not None and match.is_exact
            left[index.names[match.player or 0] if is_known else shareable_name(name)] = team
        return changes_in_teams(self._as_sorted, left, teams)

    def _refuse_names_for_no_division(self) -> None:
        """`U8: Lions, Tigers` must not make a team that is called `U8: Lions`."""
        labelled = [name for name in self.team_names if ":" in name]
        is_by_division = labelled[1:] or any(re.match(r"[^:]*\d[^:]*: ", n) for n in labelled)
        if is_by_division and not (self.roster.divisions and labelled[0] == self.team_names[0]):
            cause = f"Team names has {quoted(labelled[0])}, but the players have no divisions."
            if self.roster.divisions:
                cause = "Team names must start with a division, like U8: Lions, Tigers; U10: Bears."
            self.findings.problem("", cause)

    def _tell_of_typing_over(self, record: Record) -> None:
        inputs = ("Team", "Name", NOTE, NIGHT)
        if typed := [h for h in record.changed_columns(TEAM_RESULTS.keys) if h not in inputs]:
            self.findings.warn(
                f"What was typed under {listed(typed)} on Teams was not used. "
                "Change it on the roster."
            )

    def _reason_for_a_league(self, book: Book) -> str | None:
        """Unless Mode is exact, it reads the league columns to find out."""
        settings, findings = self.settings, self.findings
        rules = [*rules_on_the_sheet(book, findings), *rules_in_settings(settings, findings)]
        if settings.mode == "exact":
            if settings.keep or settings.spread or settings.method == "draft":
                message = "Keeping teams, spreading columns and the draft need Mode auto or league."
                findings.problem("", message)
            if self._has_rounds:
                findings.problem("", "Rounds need Mode auto or league.")
            if rules or settings.nights:
                findings.problem("", "Rules and practice nights need Mode auto or league.")
            table = self.roster.table
            if any(len(set(table.cells(c))) > 1 for c in table.with_role(Role.DIVISION)):
                by_division = Advice("To sort each by itself", "mode", "auto")
                findings.warn("The divisions were mixed, because Mode is exact.", by_division)
            return None
        self.columns.read(rules)
        filled = list(dict.fromkeys(self.columns.filled))
        reasons = {
            "Mode is league": settings.mode == "league",
            f"{listed(filled, most=8)} {'is' if len(filled) == 1 else 'are'} filled in": bool(
                filled
            ),
            "several rounds are planned": self._has_rounds,
            "there are past teams": bool(self.history),
            "there are rules to keep": bool(rules),
            "teams are given practice nights": bool(settings.nights),
            "the current teams are kept": settings.keep,
            "the method is draft": settings.method == "draft",
        }
        return next((reason for reason, applies in reasons.items() if applies), None)

    def _evens_averages_of_unequal_teams(self) -> bool:
        players, count = len(self.roster.names), self.counts.get("")
        is_uneven = count is not None and (players - count.bench) % count.teams > 0
        return self.settings.short_teams == "average" and is_uneven and bool(self.ratings.criteria)

    def _kept_teams(self, grid: Grid | None) -> Pins:
        names = self.roster.names
        if grid is None:
            message = (
                "There are no teams to keep yet. Make them first: click Sort Teams, or sort "
                "without Keep current teams."
            )
            raise self.findings.fatal("", message)
        self._placed = read_placed(grid, self._as_sorted, self.findings)
        placed = teams_of_players(self._placed, names, self._as_sorted, self.findings)
        kept = {player: own for player, own in placed.items() if own[0] != BENCH}
        # Where a bench is drawn, those whom the lot put there take any place that comes free.
        is_drawn = self.settings.teams and self.settings.team_size
        self.benched = {
            player
            for player in placed.keys() - kept.keys()
            if not is_drawn or self._as_sorted.get(names[player], BENCH) != BENCH
        }
        if not kept:
            message = "None of its players is on this roster, so there is nobody to keep."
            raise self.findings.fatal(grid.title, message)
        self._refuse_mixed_divisions(kept)
        settled = {*kept, *self.benched}
        new = listed(name for player, name in enumerate(names) if player not in settled)
        rest = "Placed or on the bench" if is_drawn else "Placed"
        start = "Started from" if self.settings.moves else "Kept"
        self.findings.notes.append(
            f"{start} {counted(len(kept), 'player')} as on {grid.title}. {rest}: {new or 'nobody'}."
        )
        return kept

    def _refuse_mixed_divisions(self, kept: Pins) -> None:
        roster = self.roster
        times = Counter((name_key(team), roster.division_of(p)) for p, (team, _) in kept.items())
        division_of = dict(pair for pair, _ in reversed(times.most_common()))
        for player, (team, place) in kept.items():
            if (own := roster.division_of(player)) != division_of[name_key(team)]:
                self.findings.problem(
                    place,
                    f"{roster.names[player]} is in {own} on the roster, but {team} is in "
                    f"{division_of[name_key(team)]}. Change the roster, or delete this row to "
                    "have them placed again.",
                )

    def _refuse_fewer_teams_than_are_kept(self) -> None:
        for name, players in self.roster.by_division().items() if self.counts else ():
            there = len({name_key(self.kept[p][0]) for p in players if p in self.kept})
            if there > (wanted := self.counts[name].teams):
                self.findings.problem(
                    "",
                    f"There are {there:,} teams{f' in {name}' if name else ''} to keep, but just "
                    f"{wanted:,} are asked for. To break one up, delete its rows on Teams.",
                    Advice("To keep them all", "teams", "" if name else str(there)),
                )

    def _number_and_size(self) -> tuple[ByDivision, ByDivision]:
        """As they are set; or else as many teams as are kept, named, or pinned to by everyone."""
        settings, divisions = self.settings, self.roster.by_division()
        pins = self.columns.pins
        are_all_pinned = len(pins) == len(self.roster.names)
        are_all_pinned &= not any(is_a_choice(typed) for typed, _ in pins.values())
        placed = self.kept or (pins if are_all_pinned else {})
        # Pins may spell one team as 2 and as Team 2. Kept teams have their true names.
        teams = {
            player: (not self.kept and team_number(team)) or name_key(team)
            for player, (team, _) in placed.items()
        }
        implied = {
            name: len({teams[p] for p in players if p in teams})
            for name, players in divisions.items()
        }
        is_implied = all(implied.values()) and sum(implied.values()) > 1
        # A late sign-up must not start a team of one, as it would by size.
        if settings.teams or (settings.team_size and not (self.kept and is_implied)):
            return settings.teams, settings.team_size
        if len(self.team_names) > 1 and not self.roster.divisions:
            return len(self.team_names), None
        return (implied.get("", implied) if is_implied else None), None

    def _counts(self) -> dict[str, TeamCount]:
        sizes = {
            name: len({*own} - self.benched) for name, own in self.roster.by_division().items()
        }
        if len(self.roster.names) < 2:
            self.findings.problem("", "There is 1 player, and it takes 2 to make teams.")
        elif (self.teams or self.team_size) and not (self.roster.divisions and "" in sizes):
            try:
                return team_counts(sizes, self.teams, self.team_size)
            except InputError as error:
                *lines, last = str(error).splitlines()
                for line in lines:
                    self.findings.problem("", line)
                self.findings.problem("", last, *[SORT_TOGETHER] * bool(self.roster.divisions))
        return {}
