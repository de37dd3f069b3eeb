"""A season in memory: its results, its own sheets, its players and its steps."""

from collections.abc import Mapping, Sequence
from copy import deepcopy
from dataclasses import replace
from typing import Any, NamedTuple

from teamsorter_xl.core.names import name_key
from teamsorter_xl.core.packing import digest_of, pack, unpack
from teamsorter_xl.core.wording import listed
from teamsorter_xl.reading.cells.grid import Book, Grid, Row
from teamsorter_xl.reading.findings import Findings
from teamsorter_xl.reading.questions import Answers
from teamsorter_xl.reading.questions_sheet import read_answers
from teamsorter_xl.reading.settings.kinds import split_list
from teamsorter_xl.reading.sheets import ROSTER
from teamsorter_xl.report.blocks import View
from teamsorter_xl.report.record import NUMBER, Record, typed_rows
from teamsorter_xl.report.tables import as_data, from_data, value_in
from teamsorter_xl.report.titles import (
    ALL_RESULTS,
    FIXTURE_RESULTS,
    QUESTIONS,
    TEAM_NAMES,
    TEAM_RESULTS,
    Results,
)
from teamsorter_xl.season import past_teams, settings
from teamsorter_xl.season.flags import FOR_ONE_RUN, flags_as_changes
from teamsorter_xl.season.lists.player_list import NewList
from teamsorter_xl.season.results import StoredResult, typing_between
from teamsorter_xl.season.sheets import Sheets
from teamsorter_xl.season.steps import (
    RECORDED,
    REGISTER,
    RESULT,
    RULE,
    SETTING,
    SHEET,
    Steps,
    result_part,
)
from teamsorter_xl.season.storage.marks import BACKUP, CHOICES, MEMORY, check_format
from teamsorter_xl.season.storage.memory import Memory, Register, memory_rows, read_memory
from teamsorter_xl.season.storage.migration import migrated
from teamsorter_xl.season.storage.ownership import Workbook, is_emptied, table_on
from teamsorter_xl.season.teams import names_typed, respelt_players, retyped_on_every_row

_TEAM_NAMES_SETTING = "Team names"


class SideNotes(NamedTuple):
    """What changes without a step, and has to be saved all the same."""

    answers: Answers
    outdated: dict[str, str]
    calendars: dict[str, dict[str, str]]


def our_titles_in(book: Book) -> set[str]:
    """Return the titles of the sheets that we wrote in a book, without loading its season."""
    rows = memory_rows(book)
    return _our_titles(read_memory(rows) or migrated(book, rows, "").memory)


def _our_titles(memory: Memory) -> set[str]:
    return {MEMORY, BACKUP, CHOICES, *(stamp.title for stamp in memory.stamps.values())}


class Season:
    """All that a workbook holds. Changes stay in memory until a door saves them.

    Loading takes in whatever has been typed on the result sheets, as one step.
    """

    def __init__(self, book: Workbook, file_name: str = "") -> None:
        check_format(book)
        self.book, self.file_name, self.sheets = book, file_name, Sheets(book)
        rows = memory_rows(book)
        stored = read_memory(rows)
        self.memory, old_flags = (stored, {}) if stored else migrated(book, rows, file_name)
        self.is_migrated = stored is None
        self.steps = Steps(self)
        self.results: dict[str, StoredResult] = {}
        self.on_the_sheets: dict[str, Record] = {}
        """By job, the result that the workbook shows, with all that was typed on it."""
        self.new_views: dict[str, View] = {}
        """The views of results that have just been made, which hold more than a record keeps."""
        self.tables_to_keep: set[str] = set()
        """The jobs whose table has typing on it that their new result has no row for."""
        self.new_lists: dict[str, NewList] = {}
        """By the usual title of its sheet, each list that is being imported."""
        self.enrolled: set[str] = set()
        """The lists whose players have been recognised."""
        self.former_labels: dict[int, str] = {}
        """By number, the label that each player had who has just been given another."""
        self.news: list[str] = []
        """What the organiser is to be told of changes that they did not ask for."""
        self.renamed_teams: dict[str, str] = {}
        """By its old name, the name that has just been typed for a team."""
        self._respelt: dict[str, str] = {}
        self.faults = Findings()
        """The faults in what was typed, which stop a job but not Undo."""
        asked = self._sheet_for(QUESTIONS)
        self.answers = read_answers(book.grid(asked)) if asked else Answers()
        self.questions: Findings | None = None
        """What the Questions sheet is to show, if it is to be written again."""
        self.as_loaded = deepcopy(self.side_notes)
        self._take_in_typing()
        self.remember(old_flags)
        self.steps.forget_changes()

    @property
    def side_notes(self) -> SideNotes:
        return SideNotes(self.answers, self.memory.outdated, self.memory.calendars)

    @property
    def our_titles(self) -> set[str]:
        return _our_titles(self.memory)

    @property
    def is_empty(self) -> bool:
        return not (self.memory.steps or any(each.record for each in self.results.values()))

    @property
    def work(self) -> str:
        """A digest of the results and past teams, which saving the workbook again leaves alone."""
        records = ((each, self.record(each)) for each in ALL_RESULTS)
        tables = [typed_rows(record.current(each.keys)) for each, record in records if record]
        return digest_of((tables, len(past_teams.past_teams_in(self.sheets).rows)))

    @property
    def all_news(self) -> list[str]:
        """All that has to be said of what was imported, renamed or left behind."""
        renamed = (f"{old} is now called {new}." for old, new in self.renamed_teams.items())
        respelt = (
            f"{typed} on Teams was taken for {label}. To change a name, change it on the roster."
            for typed, label in self._respelt.items()
            if name_key(typed) not in self._labels
        )
        return [*self.news, *renamed, *respelt, *self.steps.way_back()]

    def result(self, results: Results) -> StoredResult | None:
        return self.results.get(results.job)

    def record(self, results: Results) -> Record | None:
        result = self.result(results)
        return result.record if result else None

    def latest(self, among: Sequence[Results]) -> Results | None:
        """Return which of these results was made last, or else one that has just a sheet."""
        made = {each: record.number for each in among if (record := self.record(each))}
        there = (each for each in among if self.result(each))
        return max(made, key=made.__getitem__) if made else next(there, None)

    def put(self, results: Results, record: Record | None) -> None:
        """Make this the job's result, or with None take its result away."""
        self.steps.about_to_change(result_part(results))
        self._show(results, record)

    def apply(self, changes: Mapping[str, Any]) -> None:
        """Give parts of the season new values, which go by the names of the parts."""
        for name, data in changes.items():
            self.steps.about_to_change(name)
            self.restore(name, pack(data))

    def remember(self, flags: Mapping[str, Any]) -> None:
        """Write the flags that last to the Settings and Rules sheets."""
        self.apply(flags_as_changes(flags, self.sheets))
        lasting = {name for name, value in flags.items() if value is not None} - FOR_ONE_RUN
        self.memory.given_as_flags = sorted({*self.memory.given_as_flags, *lasting})

    def put_sheet(self, grid: Grid) -> None:
        self.steps.about_to_change(f"{SHEET} {grid.title}")
        self.sheets.put(grid)

    def record_teams(self, occasion: str, draw: str, rows: Sequence[Row]) -> None:
        cells = [[as_data(value_in(cell)) for cell in row] for row in rows]
        self.apply({f"{RECORDED} {occasion}": [draw, *cells]})

    def rename_players(self, list_title: str, names: Mapping[str, str]) -> None:
        """Carry new labels, which go by the keys of the old, into all that names those players."""
        if not names:
            return
        for job, result in self.results.items():
            if result.results.list_title == list_title and result.results.player_headers:
                self.results[job] = result.renamed(names, {})
        if list_title == ROSTER:
            past_teams.rename_past_players(self.sheets, names)
            aside = self.memory.set_aside.items()
            self.memory.set_aside = {name_key(names.get(key, key)): cells for key, cells in aside}

    def part(self, name: str) -> str:
        """Return a part of the season as it stands, packed."""
        kind, _, which = name.partition(" ")
        if kind == RESULT:
            record = self.results[which].record if which in self.results else None
            return record.packed if record else ""
        if kind == SHEET:
            return pack(self.sheets.as_data(which))
        if kind == REGISTER:
            return pack(self.memory.register(which).model_dump(mode="json", exclude_defaults=True))
        if kind == SETTING:
            return pack(settings.settings_in(self.sheets).get(which))
        if kind == RULE:
            return pack(settings.rules_in(self.sheets).get(which))
        rows = past_teams.rows_of(past_teams.past_teams_in(self.sheets), which).values()
        cells = [[as_data(value_in(cell)) for cell in row] for row in rows]
        return pack([self.memory.recorded.get(which, ""), *cells] if cells else None)

    def restore(self, name: str, packed: str) -> None:
        """Set a part of the season to what `part` once returned."""
        kind, _, which = name.partition(" ")
        if kind == RESULT:
            self._restore_result(next(each for each in ALL_RESULTS if each.job == which), packed)
        elif kind == SHEET:
            self.sheets.restore(which, unpack(packed))
        elif kind == REGISTER:
            self._restore_register(which, Register.model_validate(unpack(packed)))
        elif kind == SETTING:
            settings.set_setting(self.sheets, which, unpack(packed) or "")
        elif kind == RULE:
            settings.set_rule(self.sheets, which, unpack(packed))
        else:
            self.memory.recorded[which], *cells = unpack(packed) or [""]
            rows = [list(map(from_data, row)) for row in cells]
            history = past_teams.past_teams_in(self.sheets)
            self.sheets.put(past_teams.with_occasion(history, which, rows))

    def _show(self, results: Results, record: Record | None) -> None:
        self.new_views.pop(results.job, None)
        if record is None:
            self.results.pop(results.job, None)
            return
        title = results.roles[0]
        blank = StoredResult(results, None, Grid(title, {}), self.book, title)
        self.results[results.job] = self.results.get(results.job, blank).showing(record)

    def _restore_result(self, results: Results, packed: str) -> None:
        """Bring a result back, with its players under the labels that they have now."""
        self._show(results, record := Record.unpacked(packed))
        players, names = self.memory.register(results.list_title).players, {}
        for label, facts in record.made_from.items() if record else ():
            player = players.get(int(facts.get(NUMBER, 0)))
            if player and player.label != label:
                names[name_key(label)] = player.label
        if names:
            self.results[results.job] = self.results[results.job].renamed(names, {})

    def _restore_register(self, list_title: str, register: Register) -> None:
        until_now = self.memory.register(list_title).players
        self.memory.registers[list_title] = register
        names = {
            name_key(until_now[number].label): player.label
            for number, player in register.players.items()
            if number in until_now and until_now[number].label != player.label
        }
        self.rename_players(list_title, names)

    def _sheet_for(self, role: str) -> str | None:
        """Return the title of the sheet that we last wrote in a role, or of one with its name."""
        stamp = self.memory.stamp(role)
        title = stamp.title if stamp and stamp.title in self.book.titles else role
        return title if title in self.book.titles and not is_emptied(self.book, title) else None

    def _take_in_typing(self) -> None:
        """Read every result from its sheet, and make one step of all that was typed there."""
        typed = [said for results in ALL_RESULTS if (said := self._read_result(results))]
        if self.renamed_teams:
            self._rename_teams()
            typed += (f"the name {new} for {old}" for old, new in self.renamed_teams.items())
        self.steps.close(listed(typed, most=4), is_typing=True)

    def _read_result(self, results: Results) -> str:
        """Read a result as the organiser has left it. Return the words for what they typed."""
        stored, record = Record.unpacked(self.memory.results.get(results.job, "")), None
        title = self._sheet_for(results.roles[0])
        if title and (grid := self.book.grid(title)).rows:
            found = table_on(self.book, self.memory.stamp(results.roles[0]), results)
            record = stored.as_left(found.table, results.keys) if stored and found else stored
            if self.file_name:
                grid = replace(grid, title=f"[{self.file_name}]{title}")
            self.results[results.job] = StoredResult(results, record, grid, self.book, title)
        if stored is None:
            return ""
        if record and record.left and results is TEAM_RESULTS:
            record = self._with_the_rosters_names(stored, record)
        if record:
            self.on_the_sheets[results.job] = record
        if record and results is TEAM_RESULTS:
            self.renamed_teams = self._new_team_names(stored, record)
        if said := typing_between(stored, record, results):
            self.steps.about_to_change(result_part(results), stored.packed)
        return said

    def _with_the_rosters_names(self, stored: Record, record: Record) -> Record:
        """Return the teams with any name that was respelt there as the roster has it."""
        keys = TEAM_RESULTS.keys
        self._respelt = respelt_players(stored.current(keys), record.current(keys), self._labels)
        names = {name_key(typed): label for typed, label in self._respelt.items()}
        if names:
            self.results[TEAM_RESULTS.job] = self.results[TEAM_RESULTS.job].renamed(names, {})
        return self.record(TEAM_RESULTS) or record

    @property
    def _labels(self) -> set[str]:
        return {name_key(player.label) for player in self.memory.register(ROSTER).players.values()}

    def _new_team_names(self, stored: Record, record: Record) -> dict[str, str]:
        if record.view is None:
            return {}
        keys = TEAM_RESULTS.keys
        names = retyped_on_every_row(stored.current(keys), record.current(keys))
        if title := self.memory.stamp(TEAM_NAMES) and self._sheet_for(TEAM_NAMES):
            parts = record.view["board"]["parts"]
            teams = [team["name"] for part in parts for team in part["teams"]]
            names |= names_typed(self.book.grid(title), teams, self.faults)
        return names

    def _rename_teams(self) -> None:
        """Carry new names into the teams, their fixtures and the setting that named them."""
        names = {name_key(old): new for old, new in self.renamed_teams.items()}
        for results in filter(self.record, (TEAM_RESULTS, FIXTURE_RESULTS)):
            self.steps.about_to_change(result_part(results))
            self.results[results.job] = self.results[results.job].renamed({}, names)
        setting = settings.settings_in(self.sheets).get(_TEAM_NAMES_SETTING, "")
        given = split_list(setting.splitlines())
        if any(name_key(name) in names for name in given):
            text = ", ".join(names.get(name_key(name), name) for name in given)
            self.apply({f"{SETTING} {_TEAM_NAMES_SETTING}": text})
