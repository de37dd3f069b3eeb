"""Ask about columns that have availability marks, but no date in their header."""

from collections.abc import Collection

from teamsorter_xl.core.wording import quote
from teamsorter_xl.reading.cells.dates import WrittenDate, written_date
from teamsorter_xl.reading.cells.values import mark_of, means_nothing
from teamsorter_xl.reading.columns.headers import header_says, is_known_header
from teamsorter_xl.reading.columns.roles import IGNORED
from teamsorter_xl.reading.columns.table import Column, Table
from teamsorter_xl.reading.findings import Findings
from teamsorter_xl.reading.questions import Question

_MOSTLY = 0.8


def ask_missing_dates(
    table: Table, dated: Collection[int], findings: Findings
) -> dict[Column, WrittenDate | None]:
    """Ask for the date of each undated column of marks among or beside the dated columns.

    Return each such column's date, or None if it is to be ignored. `dated` has the indexes of the
    columns that do have a date.
    """
    usual = {table.grid.cell(row, index) for row in table.rows for index in dated}

    def has_marks(column: Column) -> bool:
        said = [cell for cell in table.cells(column) if not means_nothing(cell)]
        marks = sum(cell in usual or mark_of(cell) is not None for cell in said)
        is_known = (
            column.role or is_known_header(column.header) or header_says("money", column.header)
        )
        has_a_stated_use = findings.answers.read_as(column.label)
        # A one-word header over identical cells is one of the poll's options, not a date.
        is_an_option = column.header.isalpha() and len(set(table.cells(column))) == 1
        return marks > _MOSTLY * len(said) and not (is_known or has_a_stated_use or is_an_option)

    marked = {c.index: c for c in table.columns if c.index not in dated and has_marks(c)}
    first, last = min(dated), max(dated)
    while first - 1 in marked:
        first -= 1
    while last + 1 in marked:
        last += 1
    dates = {}
    for column in (column for index, column in marked.items() if first <= index <= last):
        question = Question(
            f"date of {column.label}",
            f"{quote(column.label)} has marks like the dates beside it, but is not a date. "
            "Which date is it?",
            {IGNORED: "None: ignore that column"},
            table.header_place(column),
            "its date, such as 2026-10-01 18:00",
        )
        dates[column] = written_date(findings.settle(question, written_date))
    return dates
