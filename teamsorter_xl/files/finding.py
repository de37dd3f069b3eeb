"""Find the workbook that holds a list's season, without relying on any file's timestamp."""

import os
import re
import zlib
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from difflib import SequenceMatcher
from functools import cache
from html import unescape
from pathlib import Path
from typing import NamedTuple
from zipfile import BadZipFile, ZipFile

from teamsorter_xl.core.errors import FileError, InputError, TeamSorterError
from teamsorter_xl.core.names import name_key
from teamsorter_xl.core.packing import digest_of
from teamsorter_xl.core.wording import list_of
from teamsorter_xl.files.opening import open_book, read_bytes
from teamsorter_xl.files.saving import relative_path_digest
from teamsorter_xl.jobs.catalogue import JOBS, latest_job
from teamsorter_xl.reading.cells.grid import Book, words_of
from teamsorter_xl.reading.findings import Findings
from teamsorter_xl.reading.settings.advice import Advice
from teamsorter_xl.report.tables import find_table
from teamsorter_xl.report.titles import ALL_RESULTS, TEAM_RESULTS, ResultSheets
from teamsorter_xl.season.results import players_by_row
from teamsorter_xl.season.season import Season
from teamsorter_xl.season.storage.marks import FORMAT_MARK, MARK_PREFIX

TIE_MARK = "Season"
PREVIOUS_ADVICE = Advice("To say which file to carry on from", "previous")
_MARK = re.compile(rf'name="{MARK_PREFIX}(\w+)"[^>]*>([^<]*)<')
_ENDINGS = "|".join(sorted({job.file_ending for job in JOBS}))
_MOST_BYTES_LOOKED_AT, _MOST_COMPARED = 1_000_000, 20


class OutputTie(NamedTuple):
    """The link from an output workbook to the lists that it was made from.

    It is stored as a hidden name, so it survives being saved by any program.
    """

    number: int
    """The number is higher than that of every earlier output of the same lists."""
    name: str
    """A digest of the file name that the output was written under."""
    endings: frozenset[str]
    """The file endings, such as `-teams`, of the jobs that the output serves."""
    sources: frozenset[str]
    """Each list is known by a digest of its path relative to the output."""

    def __str__(self) -> str:
        """Return the tie as the text of its hidden name, which `from_marks` reads back."""
        endings, sources = (
            ",".join(sorted(items)) or "-" for items in (self.endings, self.sources)
        )
        return f"{self.number} {self.name or '-'} {endings} {sources}"

    @classmethod
    def from_marks(cls, marks: Mapping[str, str]) -> "OutputTie | None":
        """Return the tie among a workbook's hidden names, or None if it has none."""
        match marks.get(TIE_MARK, "").split():
            case [number, name, endings, sources] if number.isdecimal():
                return cls(
                    int(number), name, frozenset(endings.split(",")), frozenset(sources.split(","))
                )
        return None

    def was_renamed_to(self, path: Path) -> bool:
        """Return whether the output at this path was written under a different file name."""
        return self.name not in ("", name_digest(path))


class FoundSeason(NamedTuple):
    """A season, and the path of the workbook that it was found in."""

    path: Path
    season: Season


class FolderIndex:
    """Team Sorter's workbooks in a folder, with their hidden names and their ties to lists.

    It reads only each file's hidden names, so that other workbooks are never loaded.
    """

    def __init__(self, folder: Path) -> None:
        marked = ((path, _read_marks(path)) for path in sorted(folder.glob("*.xls[xm]")))
        self.marks = {path: marks for path, marks in marked if FORMAT_MARK in marks}
        """Each workbook's path maps to its hidden names."""
        self.ties = {
            path: tie for path, marks in self.marks.items() if (tie := OutputTie.from_marks(marks))
        }

    def outputs_of(self, source: Path) -> dict[Path, OutputTie]:
        """Return the tie of each workbook that was made from the list `source`, by path.

        A workbook that was renamed to match the list, such as `club-teams.xlsx`, counts too.
        """
        return {
            path: tie
            for path, tie in self.ties.items()
            if path != source
            and (
                relative_path_digest(source, path) in tie.sources
                or (tie.was_renamed_to(path) and ending_of(path, source.stem))
            )
        }

    def find_similar_season(self, source: Path, book: Book, list_title: str) -> Path | None:
        """Return the path of the workbook whose season best matches `book`'s players, or None.

        More than half of the season's players must be named in the book, and a season with that
        kind of list is preferred. Only the 20 files whose names are most like the source's are
        compared.
        """
        others = [path for path in self.marks if path != source]
        if not others:
            return None
        others.sort(key=lambda path: -SequenceMatcher(None, path.stem, source.stem).ratio())
        words = _rows_by_word(book)
        likeness = {path: _likeness(path, words, list_title) for path in others[:_MOST_COMPARED]}
        alike = (path for path in likeness if likeness[path].share > 1 / 2)
        return max(alike, key=likeness.__getitem__, default=None)


class DiskCache:
    """What one command has read from disk, kept so that each folder is scanned only once."""

    def __init__(self) -> None:
        self.folder = cache(FolderIndex)
        self.as_read: dict[Path, bytes] = {}
        """Each file's bytes are kept, so that a later save by somebody else is noticed."""

    def marks_of(self, path: Path) -> Mapping[str, str]:
        """Return a workbook's hidden names, which are empty if Team Sorter did not write it."""
        return self.folder(path.parent).marks.get(path, {})

    def key_of(self, path: Path) -> str:
        """Return the key by which a season remembers a workbook that it carried on from.

        The key is a digest of the file's name, with any tie's number to tell apart files of one
        name in different folders.
        """
        tie = self.folder(path.parent).ties.get(path)
        return f"{name_digest(path)} {tie.number}" if tie else name_digest(path)

    def load(self, path: Path, text_holds: ResultSheets = TEAM_RESULTS) -> FoundSeason:
        """Return the season in a file with its path, and note the file's digest in its memory."""
        try:
            data = self.as_read[path] = read_bytes(path)
        except FileError as error:
            raise Findings().fatal(path.name, str(error)) from None
        season = season_in(path, data, text_holds)
        season.memory.taken_in[self.key_of(path)] = digest_of(data), season.work_digest
        return FoundSeason(path, season)


def newest_output(outputs: Mapping[Path, OutputTie], source: Path) -> Path:
    """Return the output that was made last, rather than a copy or an old one saved again.

    Raises:
        SheetError: Several outputs have an equal claim.
    """
    ranks = {
        path: (tie.number, not tie.was_renamed_to(path), bool(ending_of(path, source.stem)))
        for path, tie in outputs.items()
    }
    top = max(ranks.values())
    best = [path for path, rank in ranks.items() if rank == top]
    if len(best) > 1:
        raise Findings().fatal(
            "", f"The season is in {list_of(path.name for path in best)}.", PREVIOUS_ADVICE
        )
    return best[0]


def ending_of(path: Path, stem: str | None = None, endings: str = _ENDINGS) -> str | None:
    """Return the ending of an output's usual name, such as `-teams` for `club-teams-2.xlsx`.

    Return None for any other name, and for one that does not start with a `stem` that is given.
    """
    start = ".+" if stem is None else re.escape(stem)
    found = re.fullmatch(rf"{start}({endings})(?:-\d+)?", path.stem)
    return found[1] if found else None


def name_digest(path: Path) -> str:
    """Return a digest of a file's name, by which a workbook refers to it without revealing it."""
    return digest_of(path.name.casefold())[:8]


def season_in(
    path: Path, data: bytes | None = None, text_holds: ResultSheets = TEAM_RESULTS
) -> Season:
    """Return the season in a file. Any error is reported under the file's name.

    A text file is read as the result table of `text_holds` if it has those headers, and otherwise
    as teams.
    """
    try:
        data = read_bytes(path) if data is None else data
        book = open_book(data, title := text_holds.roles[0], path)
        if book.encoding and not find_table(book.grid(title), {}, text_holds.keys):
            book = open_book(data, TEAM_RESULTS.roles[0], path)
        return Season(book, path.name)
    except TeamSorterError as error:
        raise Findings().fatal(path.name, str(error)) from None


def relative_path(to: Path, beside: Path) -> str:
    """Return the path to a file from another file's folder, or an absolute one across drives."""
    with suppress(ValueError):  # on another drive
        return Path(os.path.relpath(to, beside.parent)).as_posix()
    return str(to.absolute())


def _read_marks(path: Path) -> dict[str, str]:
    """Return Team Sorter's hidden names in a workbook, or {} if the file cannot be read."""
    with (
        suppress(OSError, BadZipFile, KeyError, RuntimeError, zlib.error),
        ZipFile(path) as archive,
        archive.open("xl/workbook.xml") as part,
    ):
        text = part.read(_MOST_BYTES_LOOKED_AT).decode(errors="replace")
        return {name: unescape(value).strip('"') for name, value in _MARK.findall(text)}
    return {}


def _rows_by_word(book: Book) -> dict[str, set[int]]:
    """Return the rows that each word of a book's text is in, up to a sheet that cannot be read.

    The rows are numbered through all the sheets.
    """
    rows_by_word = defaultdict[str, set[int]](set)
    rows = (row for title in book.titles for row in book.grid(title).rows.values())
    with suppress(InputError):
        for number, row in enumerate(rows):
            for text in (cell for cell in row if isinstance(cell, str)):
                for word in words_of(text).split():
                    rows_by_word[word].add(number)
    return rows_by_word


class _Likeness(NamedTuple):
    """How well a season matches a list. Greater is a better match."""

    has_that_kind_of_list: bool = False
    """This comes first, as a club may keep teams and a doubles season for the same people."""
    share: float = 0
    """This fraction of the season's players have their whole name in one row of the list."""
    steps: int = 0
    """Of two seasons with the same share, the one with more steps is preferred."""


def _likeness(path: Path, rows_by_word: Mapping[str, set[int]], list_title: str) -> _Likeness:
    """Return how well the season in a workbook matches the words found on a list."""

    def is_listed(name: str) -> bool:
        """Return whether some row of the list has every word of the name."""
        rows = [rows_by_word.get(word, set()) for word in words_of(name).split()]
        return bool(rows and set.intersection(*rows))

    with suppress(InputError):
        season = season_in(path)
        if names := set(_players_in(season)):
            found = sum(map(is_listed, names))
            has_that_kind = latest_job(season).input_title == list_title
            return _Likeness(has_that_kind, found / len(names), season.memory.last_step)
    return _Likeness()


def _players_in(season: Season) -> Iterator[str]:
    """Yield the name key of everyone who is still on a season's lists, or in its results.

    The brackets that tell namesakes apart are left off, and a key may come more than once.
    """
    for register in season.memory.registers.values():
        listed_now = (player for player in register.players.values() if not player.left_at)
        yield from (name_key(player.label).partition(" (")[0] for player in listed_now)
    for results in ALL_RESULTS:
        if record := season.record(results):
            for row in players_by_row(record.table, results):
                yield from (label.partition(" (")[0] for label in row)
