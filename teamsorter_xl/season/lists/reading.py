"""The season's lists as a job reads them: merged with any newer list, and everyone recognised."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypeVar

from teamsorter_xl.core.errors import InputError
from teamsorter_xl.core.names import name_key
from teamsorter_xl.reading.availability.marks import Availability, read_availability
from teamsorter_xl.reading.cells.grid import Book, Grid, words_of
from teamsorter_xl.reading.columns.table import read_table
from teamsorter_xl.reading.findings import Findings, SheetError
from teamsorter_xl.reading.questions import THIS_TIME, Question
from teamsorter_xl.reading.roster.players import read_roster
from teamsorter_xl.reading.roster.roster import Roster
from teamsorter_xl.reading.settings.definitions import RosterSettings, SeasonSettings
from teamsorter_xl.reading.sheets import (
    AVAILABILITY,
    ROSTER,
    TONIGHT,
    find_availability,
    find_roster,
    titled,
)
from teamsorter_xl.report.copies import allowed_title
from teamsorter_xl.report.tables import as_data, value_in
from teamsorter_xl.season.lists.listing import ListAsRead, Listing, Merged, NewList, roster_in
from teamsorter_xl.season.lists.merging import Merge
from teamsorter_xl.season.lists.other_sheets import MERGED_TITLES
from teamsorter_xl.season.lists.players import Recogniser
from teamsorter_xl.season.season import Season
from teamsorter_xl.season.steps import REGISTER
from teamsorter_xl.season.storage.ownership import is_plain, rows_digest

Read = TypeVar("Read", bound=ListAsRead)
Reader = Callable[[Grid, Any, Findings, Recogniser], Read]


def roster_of(season: Season, settings: RosterSettings, findings: Findings) -> Roster:
    """Read the season's roster, with tonight's list if it has one."""
    title = titled(season.sheets, TONIGHT)

    def read(
        grid: Grid, settings: RosterSettings, findings: Findings, recogniser: Recogniser
    ) -> Roster:
        tonight = season.sheets.grid(title) if title and title != grid.title else None
        return read_roster(grid, settings, findings, tonight, recogniser)

    return _read_list(season, ROSTER, read, settings, findings)


def availability_of(season: Season, settings: SeasonSettings, findings: Findings) -> Availability:
    return _read_list(season, AVAILABILITY, read_availability, settings, findings)


def book_with(season: Season, list_title: str) -> Book:
    """Return the book that a list is read from: that of a newer list, or else the season's."""
    new = season.new_lists.get(list_title)
    return new.book if new else season.sheets


def sheet_of(season: Season, list_title: str, settings: RosterSettings, findings: Findings) -> Grid:
    """Return the sheet that a list is read from, before any merge."""
    book = book_with(season, list_title)
    if book is season.sheets:
        return _found(
            season, book, list_title, _for_its_own_sheet(season, list_title, settings), findings
        )
    is_about_ours = not book.titles[1:] and settings.sheet in season.sheets.titles
    return _found(
        season,
        book,
        list_title,
        replace(settings, sheet=None) if is_about_ours else settings,
        findings,
    )


def is_about_identity(question: Question) -> bool:
    """Tell whether the season cannot know who is who, or what counts, without the answer."""
    return question.key.startswith(THIS_TIME)


def _read_list(
    season: Season, list_title: str, reader: Reader[Read], settings: Any, findings: Findings
) -> Read:
    grid, new = sheet_of(season, list_title, settings, findings), season.new_lists.get(list_title)
    if new and new.source_grid is None:
        _prepare(season, list_title, new, grid, reader, settings, findings)
    merged = new.merged.listing if new and new.merged else None
    settled = {row: number for number, row in merged.rows.items() if number > 0} if merged else None
    register = season.memory.register(list_title)
    is_first = list_title not in season.enrolled
    recogniser = Recogniser(
        season.memory, register, findings, settled=settled if is_first else None
    )
    read = reader(merged.grid if merged and merged.grid else grid, settings, findings, recogniser)
    if is_first and recogniser.is_sure:
        _enrol(season, list_title, recogniser, read)
        season.enrolled.add(list_title)
        if new:
            new.read = read
    return read


def _enrol(season: Season, list_title: str, recogniser: Recogniser, read: ListAsRead) -> None:
    players = season.memory.register(list_title).players
    former = recogniser.enrol(roster_in(read), season.steps.next_number)
    season.rename_players(
        list_title, {name_key(old): players[n].label for n, old in former.items()}
    )
    season.former_labels = former | season.former_labels


def _prepare(
    season: Season,
    list_title: str,
    new: NewList,
    grid: Grid,
    reader: Reader[Read],
    settings: Any,
    findings: Findings,
) -> None:
    """Find the season's own sheet for a list, and merge the two unless both are as they were."""
    is_the_workbook, last = new.book is season.book, season.memory.register(list_title).last_list
    own = None if is_the_workbook else _own_sheet(season, list_title, settings, findings)
    is_as_imported = bool(
        own
        and last
        and (last.digest, last.sheet_digest) == (new.digest, rows_digest(own.rows))
        and not last.has_own_changes
        and is_plain(season.book, own.title)
    )
    if own and own.rows and not is_as_imported:
        new.merged = _merged(season, list_title, new, (own, grid), reader, settings, findings)
    else:
        season.steps.about_to_change(f"{REGISTER} {list_title}")
    new.source_grid = grid
    new.own_title = (
        own.title
        if own
        else grid.title
        if is_the_workbook
        else allowed_title(grid.title, season.book.taken_titles)
    )


def _merged(
    season: Season,
    list_title: str,
    new: NewList,
    sheets: tuple[Grid, Grid],
    reader: Reader[Read],
    settings: Any,
    findings: Findings,
) -> Merged:
    """Merge the season's own sheet, which is the first, with the newer list's."""
    (own, grid), memory, register = sheets, season.memory, season.memory.register(list_title)

    def read_aside(sheet: Grid, *, as_listed: bool) -> tuple[Read, Recogniser]:
        """Read one side. Its other doubts come up when the merged list is read."""
        quiet = Findings(findings.answers)
        recogniser = Recogniser(memory, register, quiet, as_listed=as_listed)
        try:
            return reader(sheet, _for_one_side(settings, sheet), quiet, recogniser), recogniser
        except SheetError as error:
            findings.take_up(quiet, lambda question: question.stops)
            findings.problems += (problem for problem in error.problems if not problem.question)
            raise SheetError(findings) from None
        finally:
            findings.take_up(quiet, lambda q: is_about_identity(q) or q.key.endswith(" twice"))

    ours = Listing.of_no_players(own)
    if read_table(own).rows:
        read, recogniser = read_aside(own, as_listed=False)
        findings.stop_on_problems()
        _enrol(season, list_title, recogniser, read)
        ours = Listing.of(read)
    season.steps.about_to_change(f"{REGISTER} {list_title}")
    read, recogniser = read_aside(grid, as_listed=True)
    findings.stop_on_problems()
    as_read = Listing.of(read)
    theirs = as_read.with_names_as_in(ours)
    is_another_file = register.last_list is not None and register.last_list.file != new.file
    merge = Merge(ours, theirs, memory, register, findings, is_another_file=is_another_file)
    findings.stop_on_problems()
    for number in ours.cells.keys() & register.players.keys():
        kept = {} if number in merge.listing.cells else merge.typed_in_row(number)
        register.players[number].own_cells = {
            key: as_data(value_in(cell)) for key, cell in kept.items()
        }
    is_just_the_list = (
        theirs is as_read
        and not merge.typed
        and merge.listing.cells.keys() == theirs.cells.keys()
        and merge.listing.headers.keys() >= theirs.headers.keys()
    )
    # A poll has its own way to mark a yes, so the merged availability is laid out afresh.
    layout = theirs if list_title == ROSTER else Listing()
    listing = (
        replace(theirs, grid=grid)
        if is_just_the_list
        else merge.listing.with_typing(merge.typed).laid_over(layout, grid.title)
    )
    clues = {
        number: recogniser.clues[row]
        for number, row in as_read.rows.items()
        if row in recogniser.clues
    }
    return Merged(
        listing, ours, theirs, clues, merge.typed, merge.own_columns & merge.listing.headers.keys()
    )


def _for_one_side(settings: Any, sheet: Grid) -> Any:
    """Return the settings without tonight's list, and without columns that this sheet lacks."""
    table = read_table(sheet, settings.name_column)
    columns = {
        role: header
        for role, header in settings.columns.items()
        if header == "none" or table.find(header)
    }
    return replace(
        settings, columns=columns, **({"tonight": ()} if hasattr(settings, "tonight") else {})
    )


def _own_sheet(
    season: Season, list_title: str, settings: RosterSettings, findings: Findings
) -> Grid | None:
    """Return the sheet that holds this list in the season's workbook, if one does."""
    others = {
        r.last_list.title
        for title, r in season.memory.registers.items()
        if r.last_list and title != list_title
    }
    others |= {ROSTER, AVAILABILITY, *MERGED_TITLES} - {list_title}
    if set(season.sheets.titles) - season.our_titles:
        with suppress(InputError):
            told = _for_its_own_sheet(season, list_title, settings)
            grid = _found(season, season.sheets, list_title, told, Findings(findings.answers))
            return None if words_of(grid.title) in map(words_of, others) else grid
    return None


def _for_its_own_sheet(season: Season, list_title: str, settings: RosterSettings) -> RosterSettings:
    last = season.memory.register(list_title).last_list
    is_there = (
        last
        and last.title in season.sheets.titles
        and not titled(season.sheets, settings.sheet or "\0")
    )
    return replace(settings, sheet=last.title) if last and is_there else settings


def _found(
    season: Season, book: Book, list_title: str, settings: RosterSettings, findings: Findings
) -> Grid:
    find = find_roster if list_title == ROSTER else find_availability
    return find(book, settings, season.our_titles, findings)
