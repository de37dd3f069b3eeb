"""From a list and any earlier workbook to the season that a job works on, and back to bytes."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePath
from typing import Any

from teamsorter_xl.core.errors import FileError
from teamsorter_xl.core.packing import digest_of
from teamsorter_xl.files.opening import File, FileBook, known_suffix, open_book, path_of, read_bytes
from teamsorter_xl.files.plain_book import PlainBook
from teamsorter_xl.files.xlsx.book import XlsxBook
from teamsorter_xl.files.xlsx.graft import graft
from teamsorter_xl.files.xlsx.package import Package
from teamsorter_xl.jobs.check import jobs_for
from teamsorter_xl.reading.cells.grid import Book
from teamsorter_xl.reading.findings import Findings
from teamsorter_xl.reading.settings.definitions import RosterSettings
from teamsorter_xl.reading.settings.sheet import read_settings
from teamsorter_xl.reading.sheets import AVAILABILITY, ROSTER, titled
from teamsorter_xl.report.titles import ALL_RESULTS, Results
from teamsorter_xl.season.joining import take_over
from teamsorter_xl.season.lists.importing import offer
from teamsorter_xl.season.lists.other_sheets import MERGED_TITLES, as_it_is_now
from teamsorter_xl.season.lists.players import forget_the_last_lists
from teamsorter_xl.season.season import Season
from teamsorter_xl.season.storage.drawing import placement_of
from teamsorter_xl.season.storage.memory import LastList, SourceSheets
from teamsorter_xl.season.storage.ownership import Workbook, can_refresh, is_plain, rows_digest


@dataclass
class Source:
    """The file that a command was given."""

    book: FileBook
    data: bytes
    name: str
    list_title: str
    """The usual title of the kind of list that it is taken for: Roster or Availability."""

    @classmethod
    def of(cls, file: File | bytes, list_title: str, name: str = "") -> "Source":
        """Return a file, read and opened. `name` is for one that comes without a path."""
        path = path_of(file)
        known_suffix(path or PurePath())
        data = read_bytes(file)
        name = name or (path.name if path else "")
        return cls(open_book(data, list_title, path), data, name, list_title)

    def taken_for(self, list_title: str) -> "Source":
        """Return the file as another kind of list. A text file's one sheet is called by that."""
        if list_title != self.list_title and self.book.encoding:
            return Source.of(self.data, list_title, self.name)
        self.list_title = list_title
        return self

    def offer_to(self, season: Season, in_place_of: Workbook | None = None) -> None:
        """Have a season read this list. `in_place_of` is a workbook that it has just left."""
        offer(season, self.book, self.name, self.digest, self.list_title, in_place_of=in_place_of)

    @cached_property
    def digest(self) -> str:
        return digest_of(self.data)

    @cached_property
    def season(self) -> Season | None:
        """The season that the file itself holds, which may be empty. A text file holds none."""
        return Season(self.book, self.name) if isinstance(self.book, XlsxBook) else None


def where_to_look(book: Book, flags: Mapping[str, Any]) -> RosterSettings:
    """Return the settings that say which season a file goes on with, if any."""
    given = {name: flags.get(name) for name in ("previous", "fresh")}
    return read_settings(RosterSettings, book, given, Findings())


def previous_file(
    settings: RosterSettings, flags: Mapping[str, Any], folder: Path | None
) -> Path | None:
    """Return the file to carry on from. One on the Settings sheet is in the workbook's folder."""
    if not settings.previous:
        return None
    if flags.get("previous"):
        return Path(settings.previous)
    if folder is None:  # an upload must not be able to name other files
        raise Findings().fatal("", "Previous results cannot name a file here. Clear it.")
    return folder / settings.previous


def offer_file(season: Season, path: Path) -> None:
    """Offer a season the list in a file, as the kind of list that it looks like."""
    try:
        source = Source.of(path, ROSTER)
    except FileError as error:
        raise Findings().fatal(path.name, str(error)) from None
    source = source.taken_for(jobs_for(source.book, {})[0].input_title)
    source.offer_to(season)


def season_from(
    source: Source, earlier: Season | None, *, stays_where_it_is: bool = False
) -> Season:
    """Return the season of an output, with the source's list offered to it.

    An output of a workbook is a copy of it. So where only the source has changed, the season moves
    into a new copy. Otherwise it stays in its workbook, and the source's changes are merged in.
    """
    if earlier is None or (not stays_where_it_is and _moves_into(source, earlier)):
        return _in_a_new_output(source, earlier)
    if _has_sheets_that_are_left_behind(source, earlier):
        earlier.news.append(
            f"The list, settings, rules and past teams were taken from {source.name}. "
            "Its other sheets were not, since this workbook has changes of its own."
        )
    source.offer_to(earlier)
    return earlier


def saved(season: Season) -> tuple[Package, list[str]]:
    """Return the workbook with the season in it, and any warnings about its sheets."""
    package = Package(season.book.data) if isinstance(season.book, XlsxBook) else Package.blank()
    graft(package, placement := placement_of(season))
    return package, placement.warnings


def has_other_work(season: Season) -> bool:
    """Tell whether an output has anything of the organiser's that the season does not carry."""
    if not all(_can_refresh_all(season, results) for results in ALL_RESULTS):
        return True
    memory = season.memory
    if not memory.is_a_copy:
        return not memory.source.others or _other_sheets(season) != memory.source.others
    lists = [each.last_list for each in memory.registers.values() if each.last_list]
    if not all(_is_as_imported(season.book, last) for last in lists):
        return True
    carried = {*(last.title for last in lists), *MERGED_TITLES}
    others = set(season.book.taken_titles) - season.our_titles
    return not all(title in carried and is_plain(season.book, title) for title in others)


def _in_a_new_output(source: Source, earlier: Season | None) -> Season:
    """Return a season in a copy of the source, or in a blank workbook if that is no workbook."""
    season = source.season or Season(PlainBook([]))
    forget_the_last_lists(season.memory)
    season.memory.is_an_output, season.memory.is_a_copy = True, source.season is None
    if earlier:
        take_over(season, earlier)
    season.memory.source = SourceSheets()
    if source.season:
        season.memory.source = as_it_is_now(source.book, source.digest)
        season.memory.source.others = _other_sheets(season)
    # Only a season that knows its players can say what has changed on the list.
    knows_its_players = earlier and any(each.players for each in earlier.memory.registers.values())
    source.offer_to(season, earlier.book if earlier and knows_its_players else None)
    return season


def _can_refresh_all(season: Season, results: Results) -> bool:
    """Tell whether each sheet of a result can be drawn again with nothing lost."""
    book, shown = season.book, season.on_the_sheets.get(results.job)
    stamps = {role: season.memory.stamp(role) for role in results.roles}
    return all(
        can_refresh(book, role, stamp, results, shown)
        for role, stamp in stamps.items()
        if stamp and stamp.title in book.titles
    )


def _is_as_imported(book: Book, last: LastList) -> bool:
    """Tell whether an output's copy of a list is there, with nothing of the organiser's on it."""
    if last.has_own_changes or last.title not in book.titles:
        return False
    return rows_digest(book.grid(last.title).rows) == last.sheet_digest


def _moves_into(source: Source, earlier: Season) -> bool:
    """Tell whether a season leaves its workbook for a new output of this source."""
    if not earlier.memory.is_an_output:
        return True
    if source.season is None or source.digest == earlier.memory.source.digest:
        return False
    if earlier.is_migrated:  # it does not say how its source was, but may be like it still
        earlier.memory.source.others = _other_sheets(source.season)
    return not has_other_work(earlier)


def _has_sheets_that_are_left_behind(source: Source, earlier: Season) -> bool:
    """Tell whether a changed source has sheets that are not merged into its output."""
    if source.season is None or earlier.memory.source.digest in ("", source.digest):
        return False
    merged = {titled(source.book, title) for title in (ROSTER, AVAILABILITY, *MERGED_TITLES)}
    others = set(source.book.titles) - source.season.our_titles - merged
    lists_among_them = 0 if ROSTER in merged else 1  # a roster may have any title
    return len(others) > lists_among_them


def _other_sheets(season: Season) -> str:
    """Return a digest of all that the season leaves alone, or nothing if that is too large."""
    book = season.book
    assert isinstance(book, XlsxBook)
    merged = [title for wanted in MERGED_TITLES if (title := titled(book, wanted))]
    looked_after = {*season.our_titles, *merged}
    prints = book.fingerprints([title for title in book.taken_titles if title not in looked_after])
    marked = [title for title in merged if book.objects_on(title) != 0]
    return "" if prints is None else digest_of((prints, marked))
