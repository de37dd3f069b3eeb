"""Read a .csv, .tsv or .txt file as a book of one sheet."""

import csv
import re
from collections.abc import Iterable, Iterator
from functools import partial
from io import BytesIO, TextIOWrapper
from itertools import islice

from teamsorter_xl.core.errors import FileError
from teamsorter_xl.core.limits import MAX_CELLS, MAX_SHEET_COLUMNS, MAX_SHEET_ROWS
from teamsorter_xl.files.plain_book import PlainBook
from teamsorter_xl.reading.cells.grid import Grid, TooLargeError
from teamsorter_xl.reading.cells.values import number_of
from teamsorter_xl.reading.columns.headers import is_known_header
from teamsorter_xl.reading.columns.table import find_header

_LINES_SAMPLED = 100
_LONGEST_LINE = 1_000_000
# In a short list these score as well as Windows-1252, but would swallow its curly apostrophes.
_MISTAKEN_FOR_WINDOWS = ("iso8859-1", "iso8859-14", "iso8859-15", "iso8859-16")
_JUST_THE_LIST = "Save just the list of players in a new file."
_MORE_THAN_SEPARATORS = re.compile(r"[^\s;|,]")
_SEPARATORS = {"\t": 1.0, ";": 1.0, "|": 1.0, ",": 0.75}
"""Each separator maps to the weight that a line which it splits has as evidence.

Commas weigh less, since they also occur in names, titles and numbers.
"""


def decode_text(data: bytes) -> str:
    """Return bytes as text in their detected encoding, replacing anything undecodable."""
    return data.decode(_encoding_of(data), "replace")


def _encoding_of(data: bytes) -> str:
    """Return the detected encoding of some bytes, or raise `FileError` if they are not text."""
    import chardet

    detected = chardet.detect(data, max_bytes=len(data), exclude_encodings=_MISTAKEN_FOR_WINDOWS)
    if (encoding := detected["encoding"]) is None:
        raise FileError("This is not a spreadsheet or a text file. Save the list as .xlsx or .csv.")
    return encoding


def read_text(data: bytes, title: str) -> PlainBook:
    """Return a text file as a book with one sheet, detecting its encoding and separator."""
    encoding = _encoding_of(data)

    lines = partial(_lines_of, data, encoding)
    try:
        sample = list(islice(filter(_MORE_THAN_SEPARATORS.search, lines()), _LINES_SAMPLED))
        if not sample:
            return PlainBook([Grid(title, {})], encoding)
        separator = _guess_separator(sample)
        rows = csv.reader(lines(), delimiter=separator, strict=True, skipinitialspace=True)
        return PlainBook([Grid.of(title, _trim_rows(rows, title))], encoding)
    except UnicodeError:
        raise FileError(f'This is not all {encoding} text. Save it as "CSV UTF-8".') from None
    except csv.Error:
        raise FileError(
            f'A quotation mark (") on or before line {rows.line_num} is not closed, or stands in '
            "the middle of a value. Remove it, or save the list as .xlsx."
        ) from None


def _lines_of(data: bytes, encoding: str) -> Iterator[str]:
    """Yield a file's lines, and raise `FileError` as soon as a sheet could not hold them."""
    stream = TextIOWrapper(BytesIO(data), encoding, newline="")
    for number, line in enumerate(iter(partial(stream.readline, _LONGEST_LINE + 1), ""), start=1):
        if number > MAX_SHEET_ROWS:
            raise FileError(f"This file has more than {MAX_SHEET_ROWS:,} lines. {_JUST_THE_LIST}")
        if len(line) > _LONGEST_LINE:
            raise FileError(
                f"Line {number:,} has more than {_LONGEST_LINE:,} characters. {_JUST_THE_LIST}"
            )
        yield line


def _trim_rows(rows: Iterable[list[str]], title: str) -> Iterator[list[str]]:
    """Yield each row without its trailing empty cells, which can run into millions.

    An error is raised if there are too many columns or cells.
    """
    cells = 0
    for row in rows:
        if len(row) > MAX_SHEET_COLUMNS:
            raise FileError(
                f"This file has more than {MAX_SHEET_COLUMNS:,} columns. {_JUST_THE_LIST}"
            )
        if not any(row):
            yield []
            continue
        joined = "\0".join(row)
        filled = row[: len(row) - (len(joined) - len(joined.rstrip("\0")))]
        if (cells := cells + len(filled)) > MAX_CELLS:
            raise TooLargeError(title)
        yield filled


def _guess_separator(sample: list[str]) -> str:
    """Return the separator that reveals a roster's headers, or else splits the most lines.

    Commas count for less. A single column of names such as `Smith, Jo` gets a tab, to stay whole.
    """
    lines = [line[: csv.field_size_limit() // len(sample)] for line in sample]
    grids = {
        s: Grid.of("", csv.reader(lines, delimiter=s, skipinitialspace=True)) for s in _SEPARATORS
    }

    def evidence(separator: str) -> tuple[int, float]:
        """Return the most known headers in a row, if several, and the weighted lines split."""
        split = [row for row in grids[separator].rows.values() if row[1:]]
        headers = max((sum(map(is_known_header, row)) for row in split), default=0)
        return headers if headers > 1 and split[1:] else 0, len(split) * _SEPARATORS[separator]

    best = max(_SEPARATORS, key=evidence)
    if not any(evidence(best)):  # one column, perhaps with empty ones after it
        return next((s for s in _SEPARATORS if all(s in line for line in lines)), "\t")
    return "\t" if _is_a_list_of_names(grids[best]) else best


def _is_a_list_of_names(grid: Grid) -> bool:
    """Return whether a split file is really one column of names, such as `Smith, Jo`."""
    header_row = find_header(grid)
    wide = [row for number, row in grid.rows.items() if row[1:] and number >= (header_row or 0)]
    is_narrow = len(grid.rows[header_row]) == 1 if header_row else 2 * len(wide) < len(grid.rows)
    return is_narrow and all(len(row) < 4 and number_of(row[1]) is None for row in wide)
