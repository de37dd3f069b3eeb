"""Which workbook holds the season of a list. No file's time counts for anything."""

import os
import re
import zlib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from difflib import SequenceMatcher
from html import unescape
from pathlib import Path
from typing import NamedTuple
from zipfile import BadZipFile, ZipFile

from teamsorter_xl.core.errors import InputError, TeamSorterError
from teamsorter_xl.core.packing import digest_of
from teamsorter_xl.core.wording import listed
from teamsorter_xl.files.opening import open_book
from teamsorter_xl.files.saving import way_to
from teamsorter_xl.reading.cells.grid import Book, words_of
from teamsorter_xl.reading.findings import Findings
from teamsorter_xl.reading.settings.advice import Advice
from teamsorter_xl.report.titles import ALL_RESULTS
from teamsorter_xl.season.results import players_by_row
from teamsorter_xl.season.season import Season
from teamsorter_xl.season.storage.marks import FORMAT_MARK, MARK_PREFIX
from teamsorter_xl.season.storage.migration import FILE_ENDINGS, old_origin

TIE_MARK = "Season"
PICK = Advice("To say which file to carry on from", "previous")
_MARK = re.compile(rf'name="{MARK_PREFIX}(\w+)"[^>]*>([^<]*)<')
_MOST_BYTES_LOOKED_AT, _MOST_COMPARED = 1_000_000, 20


class Tie(NamedTuple):
    """What ties an output to its lists. It is a hidden name, so it outlasts any saving."""

    number: int
    """Higher than that of every output of those lists before it."""
    name: str
    """A digest of the name that it was written under."""
    endings: frozenset[str]
    """Those of the jobs that it serves."""
    sources: frozenset[str]
    """For each list, a digest of the way to it."""

    def __str__(self) -> str:
        endings, sources = (",".join(sorted(each)) for each in (self.endings, self.sources))
        return f"{self.number} {self.name} {endings} {sources}"

    @classmethod
    def among(cls, marks: Mapping[str, str]) -> "Tie | None":
        match marks.get(TIE_MARK, "").split():
            case [number, name, endings, sources] if number.isdecimal():
                return cls(
                    int(number), name, frozenset(endings.split(",")), frozenset(sources.split(","))
                )
        return None


class Output(NamedTuple):
    path: Path
    tie: Tie | None
    """None for one from an earlier version, or from the page."""
    old_number: int = 0


class Folder:
    """The workbooks of ours in a folder, from a quick look that spares reading anyone else's."""

    def __init__(self, folder: Path) -> None:
        marked = ((path, _marks_of(path)) for path in sorted(folder.glob("*.xls[xm]")))
        self._marks = {path: marks for path, marks in marked if FORMAT_MARK in marks}

    def marks_of(self, path: Path) -> Mapping[str, str]:
        return self._marks.get(path, {})

    def outputs_of(self, source: Path) -> list[Output]:
        """Return those that were made from a list, or that have the name of its output."""
        found = []
        for path, marks in self._marks.items():
            tie, old, way = Tie.among(marks), old_origin(marks), way_to(source, path)
            sources = tie.sources if tie else {old.source} if old else set()
            was_renamed = tie is not None and tie.name != name_digest(path)
            has_its_name = ending_of(path, source.stem) is not None and (was_renamed or not sources)
            if path != source and (way in sources or has_its_name):
                found.append(Output(path, tie, old.number if old else 0))
        return found

    def made_beside(self, output: Path) -> list[Output]:
        """Return an old output's fellows: those of its source, and those made from it."""
        own = old_origin(self._marks.get(output, {}))
        wanted = {way_to(output, output), own.source if own else None}
        origins = (
            (path, old_origin(marks)) for path, marks in self._marks.items() if not Tie.among(marks)
        )
        return [
            Output(path, None, old.number)
            for path, old in origins
            if old and old.source in wanted and path != output
        ]

    def with_the_same_players(self, source: Path, book: Book) -> Path | None:
        """Return a workbook whose season has mostly players who are in this book."""
        others = [path for path in self._marks if path != source]
        others.sort(key=lambda path: -SequenceMatcher(None, path.stem, source.stem).ratio())
        words = set(_words_in(book)) if others else set()
        shares = {path: _share_among(path, words) for path in others[:_MOST_COMPARED]}
        return max(
            (path for path in shares if shares[path][0] > 1 / 2),
            key=shares.__getitem__,
            default=None,
        )


def newest(outputs: list[Output], source: Path) -> Output:
    """Return the output that was made last, as opposed to a copy or an old one saved again."""

    def rank(output: Output) -> tuple[int, bool, bool]:
        assert output.tie
        has_its_name = output.tie.name == name_digest(output.path)
        return output.tie.number, has_its_name, ending_of(output.path, source.stem) is not None

    best = [output for output in outputs if rank(output) == max(map(rank, outputs))]
    if best[1:]:
        raise Findings().fatal(
            "", f"The season is in {listed(each.path.name for each in best)}.", PICK
        )
    return best[0]


def ending_of(path: Path, stem: str | None = None) -> str | None:
    """Return the job's ending in an output's usual name, if it has one, after this stem or any."""
    start = ".+" if stem is None else re.escape(stem)
    found = re.fullmatch(rf"{start}({'|'.join(FILE_ENDINGS.values())})(?:-\d+)?", path.stem)
    return found[1] if found else None


def name_digest(path: Path) -> str:
    return digest_of(path.name.casefold())[:8]


def season_in(path: Path, data: bytes | None = None) -> Season:
    """Load the season in a file. What is wrong with the file is told under its name."""
    try:
        return Season(
            open_book(path if data is None else data, ALL_RESULTS[0].roles[0], path), path.name
        )
    except TeamSorterError as error:
        raise Findings().fatal(path.name, str(error)) from None


def relative_way(to: Path, beside: Path) -> str:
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
        rows = (row for title in book.titles for row in book.grid(title).rows.values())
        yield from (
            word
            for row in rows
            for cell in row
            if isinstance(cell, str)
            for word in words_of(cell).split()
        )


def _share_among(path: Path, words: set[str]) -> tuple[float, int]:
    """Return how much of a season's players has all of their name among the words, and its age."""
    with suppress(InputError):
        season = season_in(path)
        tables = ((record.table, each) for each in ALL_RESULTS if (record := season.record(each)))
        if names := {name for table in tables for row in players_by_row(*table) for name in row}:
            found = sum(
                words.issuperset(words_of(name.partition(" (")[0]).split()) for name in names
            )
            return found / len(names), season.memory.last_step
    return 0, 0
