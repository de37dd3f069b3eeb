"""Import a newer list: offer it to the season, and write it in once a job has read it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from teamsorter_xl.core.contacts import without_contacts
from teamsorter_xl.core.packing import pack
from teamsorter_xl.core.wording import listed
from teamsorter_xl.reading.cells.grid import Book, Cell, Grid, text_of
from teamsorter_xl.reading.roster import examples
from teamsorter_xl.reading.sheets import AVAILABILITY, ROSTER, titled
from teamsorter_xl.report.copies import copied_value
from teamsorter_xl.season.lists.listing import (
    COURTS,
    FIRST_NAME,
    LAST_NAME,
    NAME,
    Cells,
    ListAsRead,
    Listing,
    Merged,
    NewList,
    keyed_columns,
    roster_in,
)
from teamsorter_xl.season.lists.merging import Hashes, hash_of
from teamsorter_xl.season.lists.other_sheets import take_in_other_sheets
from teamsorter_xl.season.season import Season
from teamsorter_xl.season.sheets import Sheets
from teamsorter_xl.season.steps import SHEET
from teamsorter_xl.season.storage.memory import Clues, LastList, Listed
from teamsorter_xl.season.storage.ownership import Workbook, is_plain, rows_digest

_MOST_NAMED = 12


def offer(
    season: Season,
    book: Book,
    file: str,
    digest: str,
    list_title: str,
    *,
    in_place_of: Workbook | None = None,
) -> None:
    """Have the season read this file's list from now on, merged with its own changes.

    It is taken for `list_title`. From a workbook, a sheet with the other list's title comes too.
    """
    if book is not season.book:
        take_in_other_sheets(season, book, digest)
    other = ROSTER if list_title == AVAILABILITY else AVAILABILITY
    for title in (list_title, *[other] * bool(book.titles[1:] and titled(book, other))):
        last = season.memory.register(title).last_list
        # A copy lacks the columns that were not used, so even the same list has to be read.
        if season.memory.is_a_copy or last is None or last.digest != digest:
            season.new_lists[title] = NewList(book, file, digest, in_place_of)


def is_superseded(season: Season, file: str, digest: str) -> bool:
    """Tell whether a file is unchanged since another took its place, and if so say that."""
    lists = (register.last_list for register in season.memory.registers.values())
    newer = next((last for last in lists if last and last.earlier.get(file) == digest), None)
    if newer:
        season.news.append(
            f"{file} was not read, since the newer list {newer.file} has been imported."
        )
    return newer is not None


def finish_imports(season: Season) -> None:
    """Write each newer list that has been read into the season's own sheet, as one step."""
    files = []
    for list_title, new in season.new_lists.items():
        if new.read is not None:
            last = season.memory.register(list_title).last_list
            is_news = last is None or last.digest != new.digest
            had_a_list = (
                last is not None
                or bool(new.merged or new.in_place_of)
                or not season.memory.is_an_output
            )
            said = _Import(season, list_title, new, new.read).write()
            if is_news and had_a_list and said:
                season.news += [f"Imported {new.file}.", *said]
                files.append(new.file)
            new.read = None
    if files:
        season.steps.close(f"the import of {listed(dict.fromkeys(files))}")


class _Import:
    def __init__(self, season: Season, list_title: str, new: NewList, read: ListAsRead) -> None:
        self._season, self._new, self._read = season, new, read
        self._register, self._roster = season.memory.register(list_title), roster_in(read)
        self._as_read = Listing.of(read)
        whole = Merged(self._as_read, Listing(), self._as_read, {}, set(), set())
        self._merged = new.merged or whole
        # Newcomers had no number yet when the lists were merged.
        rows = self._merged.listing.rows.items()
        self._numbers = {number: self._roster.ids.get(row, number) for number, row in rows}
        self._typed = {(self._numbers.get(n, n), key) for n, key in self._merged.typed}

    def write(self) -> list[str]:
        """Write the sheet and note how it was imported. Return sentences on what changed."""
        before, written = self._before(), self._to_write()
        grid = self._sheet(written)
        if self._new.in_place_of:
            as_it_was = pack(Sheets(self._new.in_place_of).as_data(grid.title))
            self._season.steps.about_to_change(f"{SHEET} {grid.title}", as_it_was)
        if self._new.book is not self._season.book:
            self._season.put_sheet(grid)
        after = {
            n: {k: self._hash(c) for k, c in cells.items()} for n, cells in written.cells.items()
        }
        said = list(self._changes(before, after, written.headers))
        self._note(written, after, grid)
        return said

    def _hash(self, cell: Cell) -> str:
        return hash_of(cell, self._season.memory)

    def _before(self) -> dict[int, dict[str, str]]:
        """Return the hash of each cell that the season's own sheet has until now."""
        if self._new.merged:
            return {
                n: {k: self._hash(c) for k, c in cells.items()}
                for n, cells in self._merged.ours.cells.items()
            }
        last, players = self._register.last_list, self._register.players.items()
        blank = dict.fromkeys(last.columns if last else (), "")
        return {
            n: blank | {k: Hashes.of(h).written for k, h in p.listed.cells.items()}
            for n, p in players
            if p.listed
        }

    def _to_write(self) -> Listing:
        """Return the merged list. For a copy, that is just what was used and what was typed."""
        listing, ours = self._as_read, self._merged.ours
        blank_own = {
            key: ours.headers[key] for key in ours.headers if key in self._merged.own_columns
        }
        if not self._season.memory.is_a_copy:
            return Listing(listing.headers | blank_own, listing.cells)
        whole, columns = self._roster.with_everyone, keyed_columns(self._roster)
        used = {column.index for column in whole.uses}
        blank = {column.index for column in whole.table.columns if whole.table.is_blank(column)}
        wanted = self._merged.own_columns | {key for _, key in self._typed}
        keys = [
            k
            for k in listing.headers
            if k not in columns or columns[k].index in used | blank or k in wanted
        ]

        def row_of(number: int, cells: Cells) -> Cells:
            fit = whole.used_cells(listing.rows[number]) if number != COURTS else {}
            stays = (
                key
                for key in keys
                if key not in columns or number == COURTS or (number, key) in self._typed
            )
            row = {key: fit.get(columns[key].index) for key in keys if key in columns} | {
                key: cells.get(key) for key in stays
            }
            return {key: copied_value(cell) for key, cell in row.items()}

        headers = {
            key: without_contacts(h) if isinstance(h := listing.headers[key], str) else h
            for key in keys
        }
        return Listing(
            headers | blank_own,
            {number: row_of(number, cells) for number, cells in listing.cells.items()},
        )

    def _sheet(self, written: Listing) -> Grid:
        new, season = self._new, self._season
        if new.merged:
            ours, can_move_rows = self._merged.ours, is_plain(season.book, new.own_title)
            is_just_a_table = ours.grid and len(ours.grid.rows) <= 1 + len(ours.rows) + len(
                ours.repeated_rows
            )
            layout = (
                Listing() if season.memory.is_a_copy and can_move_rows and is_just_a_table else ours
            )
            grid = written.laid_over(layout, new.own_title, closes_gaps=can_move_rows).grid
        else:
            grid = self._read.extract() if season.memory.is_a_copy else new.source_grid
        assert grid
        rows = {number: list(map(copied_value, row)) for number, row in grid.rows.items()}
        return Grid(new.own_title, rows)

    def _note(self, written: Listing, hashes: Mapping[int, Mapping[str, str]], grid: Grid) -> None:
        """Keep what the next import needs in order to tell who changed what."""
        theirs, register, new = self._merged.theirs, self._register, self._new
        keys = [key for key in written.headers if key in theirs.headers]
        rows: dict[int, tuple[int, dict[str, str]]] = {}
        for known_as, cells in theirs.cells.items():
            number = self._numbers.get(known_as, known_as)
            listed = {key: self._hash(cells.get(key)) for key in keys}
            ours = {
                k: h for k, h in hashes.get(number, {}).items() if (number, k) not in self._typed
            }
            both = ((key, str(Hashes(own, ours.get(key, own)))) for key, own in listed.items())
            rows[number] = known_as, {key: text for key, text in both if text}
        for number, player in register.players.items():
            clues: Clues = (
                self._merged.clues.get(rows[number][0], player.clues)
                if number in rows
                else player.clues
            )
            player.listed = Listed(clues=clues, cells=rows[number][1]) if number in rows else None
            player.own_cells = {} if number in written.cells else player.own_cells
        last = register.last_list
        earlier = last.earlier | {last.file: last.digest} if last else {}
        has_more = self._typed or self._merged.own_columns or rows.keys() != written.cells.keys()
        deleted = [
            key
            for key in (last.columns if last else ())
            if key in theirs.headers and key not in self._as_read.headers
        ]
        register.last_list = LastList(
            file=new.file,
            digest=new.digest,
            title=grid.title,
            columns=[*keys, *deleted],
            courts=rows[COURTS][1] if COURTS in rows else {},
            sheet_digest=rows_digest(self._season.sheets.grid(grid.title).rows),
            has_own_changes=bool(has_more or deleted),
            earlier={
                file: digest
                for file, digest in earlier.items()
                if file != new.file and digest != new.digest
            },
        )

    def _changes(
        self,
        before: Mapping[int, Mapping[str, str]],
        after: Mapping[int, Mapping[str, str]],
        headers: Mapping[str, Cell],
    ) -> Iterator[str]:
        labels = {number: player.label for number, player in self._register.players.items()}
        before = {n: cells for n, cells in before.items() if labels.get(n) not in examples.NAMES}
        new, gone = (
            [labels[n] for n in one if n not in other and n in labels]
            for one, other in ((after, before), (before, after))
        )
        yield from [f"New: {listed(new, most=_MOST_NAMED)}."] * bool(new)
        yield from [f"Gone: {listed(gone, most=_MOST_NAMED)}."] * bool(gone)
        changed, was = defaultdict[str, list[str]](list), self._season.former_labels
        for number in (number for number in after if number in before):
            keys = [
                key for key, now in after[number].items() if before[number].get(key, now) != now
            ]
            if number in was and {NAME, FIRST_NAME, LAST_NAME} & set(keys):
                yield f"{was[number]} is now called {labels[number]}."
            for key in (key for key in keys if key not in (NAME, FIRST_NAME, LAST_NAME)):
                changed[text_of(headers[key])].append(labels.get(number, "the courts"))
        yield from (
            f"Changed under {header}: {listed(names, most=_MOST_NAMED)}."
            for header, names in changed.items()
        )
        had = {key for cells in before.values() for key in cells}
        if had and (
            added := [text_of(header) for key, header in headers.items() if key not in had]
        ):
            yield f"New columns: {listed(added, most=_MOST_NAMED)}."
        if lost := len(had - headers.keys()):
            yield f"Columns that are gone, or no longer used: {lost:,}."
