"""Everything that Sort Teams reads from a workbook, and what follows from it."""

from dataclasses import replace
from math import ceil

from teamsorter_xl.core.contacts import shareable_name
from teamsorter_xl.core.names import name_key
from teamsorter_xl.core.wording import counted, listed
from teamsorter_xl.jobs.job import Context
from teamsorter_xl.reading.cells.grid import Grid
from teamsorter_xl.reading.earlier import read_teams
from teamsorter_xl.reading.league.columns import LeagueColumns
from teamsorter_xl.reading.league.pins import Pins, team_number
from teamsorter_xl.reading.roster.players import read_roster
from teamsorter_xl.reading.roster.ratings import read_ratings
from teamsorter_xl.reading.settings.definitions import SortSettings
from teamsorter_xl.reading.settings.kinds import split_list
from teamsorter_xl.reading.sheets import find_roster
from teamsorter_xl.report.ownership import our_titles


class SortInput:
    """Problems are collected in `findings`, for the caller to stop on."""

    def __init__(self, context: Context) -> None:
        book, settings = context.book, context.settings
        self.findings = findings = context.findings
        self.settings: SortSettings = replace(
            settings, keep=settings.keep or bool(settings.previous)
        )
        grid = find_roster(book, settings, our_titles(book), findings)
        self.roster = read_roster(grid, settings, findings)
        self.league, mode = self._settle_mode()
        missing_ratings = settings.missing_ratings or ("median" if self.league else "stop")
        self.ratings = read_ratings(self.roster, fill_gaps=missing_ratings == "median")
        self.kept = self._kept_teams(context.previous()) if self.settings.keep else {}
        self.team_names = list(map(shareable_name, split_list(settings.team_names)))
        self.teams = self._number_of_teams()
        findings.notes[:0] = [mode, *self.roster.describe_columns()]
        findings.notes += self.roster.describe_encoding(book.encoding)

    def _settle_mode(self) -> tuple[LeagueColumns | None, str]:
        """The league columns, unless it is an exact split, and why."""
        settings = self.settings
        if settings.mode == "exact":
            if settings.keep or settings.spread or settings.method == "draft":
                message = "Keeping teams, spreading columns and the draft need Mode auto or league."
                self.findings.problem("", message)
            return None, "Exact split, because Mode is exact."
        columns = LeagueColumns(self.roster, settings)
        filled = list(dict.fromkeys(columns.filled))
        reasons = {
            "Mode is league": settings.mode == "league",
            f"{listed(filled)} {'is' if len(filled) == 1 else 'are'} filled in": bool(filled),
            "the current teams are kept": settings.keep,
            "the method is draft": settings.method == "draft",
        }
        if reason := next((reason for reason, applies in reasons.items() if applies), None):
            return columns, f"League teams, because {reason}."
        return None, "Exact split, because no league column is filled in."

    def _kept_teams(self, grid: Grid | None) -> Pins:
        names = self.roster.names
        if grid is None:
            message = "There are no teams to keep yet. Sort once without Keep current teams."
            raise self.findings.fatal("", message)
        kept = read_teams(grid, names, self.findings)
        if not kept:
            message = "None of its players is on this roster, so there is nobody to keep."
            raise self.findings.fatal(grid.title, message)
        new = listed(name for player, name in enumerate(names) if player not in kept)
        self.findings.notes.append(
            f"Kept {counted(len(kept), 'player')} as on {grid.title}. Placed: {new or 'nobody'}."
        )
        return kept

    def _number_of_teams(self) -> int | None:
        """As it is set; or else as many as are named, kept, or pinned to by everyone."""
        settings, players = self.settings, len(self.roster.names)
        pins = self.league.pins if self.league and len(self.league.pins) == players else {}
        placed = {team_number(team) or name_key(team) for team, _ in (self.kept or pins).values()}
        implied = len(self.team_names) or len(placed)
        by_size = settings.team_size and ceil(players / settings.team_size)
        teams = settings.teams or by_size or (implied if implied > 1 else None)

        there_are = f"There {'is' if players == 1 else 'are'} {counted(players, 'player')}"
        trouble = None
        if players < 3:
            trouble = f"{there_are}, and it takes at least 3 to sort teams."
        elif by_size and teams != by_size:
            trouble = "Number of teams and Team size disagree. Clear one of them."
        elif teams == 1:
            trouble = f"{there_are}, so Team size must be below {players} to make two teams."
        elif teams and teams >= players:
            trouble = f"{there_are}, too few for {teams:,} teams. Ask for {players - 1:,} at most."
        if trouble:
            self.findings.problem("", trouble)
        return teams
