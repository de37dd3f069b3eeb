"""Which workbook holds the season of a list. No file's time counts for anything."""

import os
import re
import zlib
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
from teamsorter_xl.core.wording import listed
from teamsorter_xl.files.opening import open_book, read_bytes
from teamsorter_xl.files.saving import way_to
from teamsorter_xl.jobs.catalogue import JOBS, latest_job
from teamsorter_xl.reading.cells.grid import Book, words_of
from teamsorter_xl.reading.findings import Findings
from teamsorter_xl.reading.settings.advice import Advice
from teamsorter_xl.report.tables import table_in
from teamsorter_xl.report.titles import ALL_RESULTS, TEAM_RESULTS, Results
from teamsorter_xl.season.results import players_by_row
from teamsorter_xl.season.season import Season
from teamsorter_xl.season.storage.marks import FORMAT_MARK, MARK_PREFIX

TIE_MARK = "Season"
PICK = Advice("To say which file to carry on from", "previous")
_MARK = re.compile(rf'name="{MARK_PREFIX}(\w+)"[^>]*>([^<]*)<')
_ENDINGS = "|".join(sorted({job.file_ending for job in JOBS}))
_MOST_BYTES_LOOKED_AT, _MOST_COMPARED = 1_000_000, 20


class Tie(NamedTuple):
    """What ties an output to its lists. It is a hidden name, so it outlasts any saving."""

    number: int
    """Higher than that of every output of those lists before it."""
    name: str
    """A digest of the name that the output was written under."""
    endings: frozenset[str]
    """The file endings of the jobs that the output serves."""
    sources: frozenset[str]
    """For each list, a digest of the way to it."""

    def __str__(self) -> str:
        endings, sources = (",".join(sorted(each)) or "-" for each in (self.endings, self.sources))
        return f"{self.number} {self.name or '-'} {endings} {sources}"

    @classmethod
    def among(cls, marks: Mapping[str, str]) -> "Tie | None":
        """Return the tie among a workbook's hidden names, or None if it has none."""
        match marks.get(TIE_MARK, "").split():
            case [number, name, endings, sources] if number.isdecimal():
                return cls(
                    int(number), name, frozenset(endings.split(",")), frozenset(sources.split(","))
                )
        return None

    def was_renamed_to(self, path: Path) -> bool:
        """Tell whether the output was written under another name than this one."""
        return self.name not in ("", name_digest(path))


class FoundSeason(NamedTuple):
    """A season, and the workbook that it was found in."""

    path: Path
    season: Season


class Folder:
    """The workbooks of ours in a folder, from a quick look that spares reading anyone else's."""

    def __init__(self, folder: Path) -> None:
        marked = ((path, _marks_of(path)) for path in sorted(folder.glob("*.xls[xm]")))
        self.marks = {path: marks for path, marks in marked if FORMAT_MARK in marks}
        """The hidden names of each workbook."""
        self.ties = {path: tie for path, marks in self.marks.items() if (tie := Tie.among(marks))}

    def outputs_of(self, source: Path) -> dict[Path, Tie]:
        """Return the workbooks that are tied to a list, or were renamed to be its output."""
        return {
            path: tie
            for path, tie in self.ties.items()
            if path != source
            and (
                way_to(source, path) in tie.sources
                or (tie.was_renamed_to(path) and ending_of(path, source.stem))
            )
        }

    def with_the_same_players(self, source: Path, book: Book, list_title: str) -> Path | None:
        """Return a workbook whose season has mostly players who are in this book, if any has."""
        others = [path for path in self.marks if path != source]
        if not others:
            return None
        others.sort(key=lambda path: -SequenceMatcher(None, path.stem, source.stem).ratio())
        words = set(_words_in(book))
        likeness = {path: _likeness(path, words, list_title) for path in others[:_MOST_COMPARED]}
        alike = (path for path in likeness if likeness[path].share > 1 / 2)
        return max(alike, key=likeness.__getitem__, default=None)


class Disk:
    """What one command has read. It looks through each folder just once."""

    def __init__(self) -> None:
        self.folder = cache(Folder)
        self.as_read: dict[Path, bytes] = {}
        """The bytes of each file, by which a later save by somebody else is noticed."""

    def marks_of(self, path: Path) -> Mapping[str, str]:
        """Return a workbook's hidden names. One that is not ours has none."""
        return self.folder(path.parent).marks.get(path, {})

    def key_of(self, path: Path) -> str:
        """Return what a season knows a workbook by. One of that name in another folder differs."""
        tie = self.folder(path.parent).ties.get(path)
        return f"{name_digest(path)} {tie.number}" if tie else name_digest(path)

    def load(self, path: Path, text_holds: Results = TEAM_RESULTS) -> FoundSeason:
        """Return the season in a file, which remembers from then on that it came from there."""
        try:
            data = self.as_read[path] = read_bytes(path)
        except FileError as error:
            raise Findings().fatal(path.name, str(error)) from None
        season = season_in(path, data, text_holds)
        season.memory.taken_in[self.key_of(path)] = digest_of(data), season.work
        return FoundSeason(path, season)


def newest(outputs: Mapping[Path, Tie], source: Path) -> Path:
    """Return the output that was made last, as opposed to a copy or an old one saved again."""
    ranks = {
        path: (tie.number, not tie.was_renamed_to(path), bool(ending_of(path, source.stem)))
        for path, tie in outputs.items()
    }
    top = max(ranks.values())
    best = [path for path, rank in ranks.items() if rank == top]
    if len(best) > 1:
        raise Findings().fatal("", f"The season is in {listed(path.name for path in best)}.", PICK)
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


def season_in(path: Path, data: bytes | None = None, text_holds: Results = TEAM_RESULTS) -> Season:
    """Return the season in a file. What is wrong with the file is told under its name.

    A text file is taken for the table of `text_holds` if it has those headers, or else for teams.
    """
    try:
        data = read_bytes(path) if data is None else data
        book = open_book(data, title := text_holds.roles[0], path)
        if book.encoding and not table_in(book.grid(title), {}, text_holds.keys):
            book = open_book(data, TEAM_RESULTS.roles[0], path)
        return Season(book, path.name)
    except TeamSorterError as error:
        raise Findings().fatal(path.name, str(error)) from None


def relative_way(to: Path, beside: Path) -> str:
    """Return the way to a file from the folder of another."""
    with suppress(ValueError):  # on another drive
        return Path(os.path.relpath(to, beside.parent)).as_posix()
    return str(to.absolute())


def _marks_of(path: Path) -> dict[str, str]:
    with (
        suppress(OSError, BadZipFile, KeyError, RuntimeError, zlib.error),
        ZipFile(path) as archive,
        archive.open("xl/workbook.xml") as part,
    ):
        text = part.read(_MOST_BYTES_LOOKED_AT).decode(errors="replace")
        return {name: unescape(value).strip('"') for name, value in _MARK.findall(text)}
    return {}


def _words_in(book: Book) -> Iterator[str]:
    with suppress(InputError):
        for title in book.titles:
            for row in book.grid(title).rows.values():
                texts = (cell for cell in row if isinstance(cell, str))
                yield from (word for text in texts for word in words_of(text).split())


class _Likeness(NamedTuple):
    has_that_kind_of_list: bool = False
    """A club may keep teams and a doubles season for the same people."""
    share: float = 0
    """How much of a season's players has every part of their name among some words."""
    steps: int = 0
    """Of two seasons with the same share, the one that has come further is meant."""


def _likeness(path: Path, words: set[str], list_title: str) -> _Likeness:
    with suppress(InputError):
        season = season_in(path)
        if names := set(_players_in(season)):
            found = sum(words.issuperset(words_of(name).split()) for name in names)
            has_that_kind = latest_job(season).input_title == list_title
            return _Likeness(has_that_kind, found / len(names), season.memory.last_step)
    return _Likeness()


def _players_in(season: Season) -> Iterator[str]:
    """Yield the name of everyone on a list or in a result, without what tells namesakes apart."""
    for register in season.memory.registers.values():
        listed_now = (player for player in register.players.values() if not player.left_at)
        yield from (name_key(player.label).partition(" (")[0] for player in listed_now)
    for results in ALL_RESULTS:
        if record := season.record(results):
            for row in players_by_row(record.table, results):
                yield from (label.partition(" (")[0] for label in row)
