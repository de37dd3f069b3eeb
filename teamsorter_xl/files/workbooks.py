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
from teamsorter_xl.report.titles import ALL_RESULTS
from teamsorter_xl.season.joining import take_over
from teamsorter_xl.season.lists.importing import offer
from teamsorter_xl.season.lists.other_sheets import MERGED_TITLES, as_it_is_now
from teamsorter_xl.season.lists.players import forget_the_last_lists
from teamsorter_xl.season.season import Season
from teamsorter_xl.season.storage.drawing import placement_of
from teamsorter_xl.season.storage.memory import SourceSheets
from teamsorter_xl.season.storage.ownership import can_refresh, is_plain, rows_digest


@dataclass
class Source:
    """The file that a command was given."""

    book: FileBook
    data: bytes
    name: str
    list_title: str
    """Which kind of list it is taken for."""

    @classmethod
    def of(cls, file: File | bytes, list_title: str, name: str = "") -> "Source":
        path = path_of(file)
        known_suffix(path or PurePath())
        data = read_bytes(file)
        return cls(
            open_book(data, list_title, path), data, name or (path.name if path else ""), list_title
        )

    def taken_for(self, list_title: str) -> "Source":
        """Return the file as another kind of list. A text file's one sheet is called by that."""
        if list_title != self.list_title and self.book.encoding:
            return Source.of(self.data, list_title, self.name)
        self.list_title = list_title
        return self

    @cached_property
    def digest(self) -> str:
        return digest_of(self.data)

    @cached_property
    def season(self) -> Season | None:
        """The one that it holds itself, which may be empty. A text file holds none."""
        return Season(self.book, self.name) if isinstance(self.book, XlsxBook) else None


def where_to_look(book: Book, flags: Mapping[str, Any]) -> RosterSettings:
    """Return the settings that say which season a file goes on with, if any."""
    given = {name: flags.get(name) for name in ("previous", "fresh")}
    return read_settings(RosterSettings, book, given, Findings())


def previous_file(
    settings: RosterSettings, flags: Mapping[str, Any], folder: Path | None
) -> Path | None:
    """Return the file to carry on from. One on the Settings sheet is in the workbook's folder."""
    if not settings.previous or flags.get("previous"):
        return Path(settings.previous) if settings.previous else None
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
    offer(season, source.book, source.name, source.digest, source.list_title)


def season_from(
    source: Source, earlier: Season | None, *, stays_where_it_is: bool = False
) -> Season:
    """Return the season of an output, with the source's list offered to it.

    An output of a workbook is a copy of it. So where only the source has changed, the season moves
    into a new copy. Otherwise it stays in its workbook, and the source's changes are merged in.
    """
    if earlier and (
        stays_where_it_is or (earlier.memory.is_an_output and not _moves_into(source, earlier))
    ):
        if _has_sheets_that_are_left_behind(source, earlier):
            earlier.news.append(
                f"The list, settings, rules and past teams were taken from {source.name}. "
                "Its other sheets were not, since this workbook has changes of its own."
            )
        offer(earlier, source.book, source.name, source.digest, source.list_title)
        return earlier
    season = source.season or Season(PlainBook([]))
    forget_the_last_lists(season.memory)
    season.memory.is_an_output, season.memory.is_a_copy = True, source.season is None
    if earlier:
        take_over(season, earlier)
    season.memory.source = SourceSheets()
    if source.season:
        season.memory.source = as_it_is_now(source.book, source.digest)
        season.memory.source.others = _other_sheets(season)
    offer(
        season,
        source.book,
        source.name,
        source.digest,
        source.list_title,
        in_place_of=earlier.book if earlier else None,
    )
    return season


def saved(season: Season) -> tuple[Package, list[str]]:
    """Return the workbook with the season in it, and any warnings about its sheets."""
    package = Package(season.book.data) if isinstance(season.book, XlsxBook) else Package.blank()
    graft(package, placement := placement_of(season))
    return package, placement.warnings


def has_other_work(season: Season) -> bool:
    """Tell whether an output has anything of the organiser's that the season does not carry."""
    book, memory = season.book, season.memory
    for results in ALL_RESULTS:
        stamps = ((role, stamp) for role in results.roles if (stamp := memory.stamp(role)))
        shown = season.on_the_sheets.get(results.job)
        if not all(
            s.title not in book.titles or can_refresh(book, role, s, results, shown)
            for role, s in stamps
        ):
            return True
    if not memory.is_a_copy:
        return not memory.source.others or _other_sheets(season) != memory.source.others
    lists = {r.last_list.title: r.last_list for r in memory.registers.values() if r.last_list}
    if any(
        last.has_own_changes
        or title not in book.titles
        or rows_digest(book.grid(title).rows) != last.sheet_digest
        for title, last in lists.items()
    ):
        return True
    others = set(book.taken_titles) - season.our_titles
    return not all(
        (title in lists or title in MERGED_TITLES) and is_plain(book, title) for title in others
    )


def _moves_into(source: Source, earlier: Season) -> bool:
    if source.season is None or source.digest == earlier.memory.source.digest:
        return False
    if earlier.is_migrated:  # it does not say how its source was, but may be like it still
        earlier.memory.source.others = _other_sheets(source.season)
    return not has_other_work(earlier)


def _has_sheets_that_are_left_behind(source: Source, earlier: Season) -> bool:
    if source.season is None or earlier.memory.source.digest in ("", source.digest):
        return False
    merged = {titled(source.book, title) for title in (ROSTER, AVAILABILITY, *MERGED_TITLES)}
    return len(set(source.book.titles) - source.season.our_titles - merged) > (ROSTER not in merged)


def _other_sheets(season: Season) -> str:
    """Return a digest of all that the season leaves alone, or nothing if that is too large."""
    book = season.book
    assert isinstance(book, XlsxBook)
    merged = [title for wanted in MERGED_TITLES if (title := titled(book, wanted))]
    prints = book.fingerprints(
        [t for t in book.taken_titles if t not in (*season.our_titles, *merged)]
    )
    marked = [title for title in merged if book.objects_on(title) != 0]
    return "" if prints is None else digest_of((prints, marked))
