"""Read and write the Settings and Rules sheets, where a season remembers its flags."""

from collections.abc import Mapping
from itertools import count
from typing import Any

from teamsorter_xl.reading.cells.grid import Book, Cell, Grid, letters_of, text_of, words_of
from teamsorter_xl.reading.findings import Findings
from teamsorter_xl.reading.league.quotas import (
    RULE_HEADERS,
    StatedRule,
    find_rule_headers,
    rules_on_the_sheet,
)
from teamsorter_xl.reading.settings.sheet import value_cells
from teamsorter_xl.reading.sheets import RULES, SETTINGS, find_title
from teamsorter_xl.report.copies import number_or_text
from teamsorter_xl.season.sheets import Sheets

Rule = list[Any]
"""A rule is held as the cells of its row on the Rules sheet."""
_HEADERS = ("Setting", "Value")


def settings_in(book: Book) -> dict[str, str]:
    """Return, by label, the text of each setting that is filled in on the Settings sheet."""
    title = find_title(book, SETTINGS)
    grid = book.grid(title) if title else Grid(SETTINGS, {})
    texts = ((setting.label, text_of(grid.cell(*at))) for setting, at in value_cells(grid))
    return {label: text for label, text in texts if text}


def set_setting(sheets: Sheets, label: str, text: str) -> None:
    """Write a setting's text beside its label, or in a new row. An empty text clears it."""
    grid = sheets.grid(find_title(sheets, SETTINGS) or SETTINGS)
    places = [at for setting, at in value_cells(grid) if setting.label == label]
    cells: dict[tuple[int, int], Cell] = dict.fromkeys(places)
    if text and not places:
        row = max(grid.rows, default=1) + 1
        cells = {} if grid.rows else {(1, column): header for column, header in enumerate(_HEADERS)}
        cells[row, 0], places = label, [(row, 1)]
    if text:
        cells[places[0]] = number_or_text(text)
    sheets.set_cells(grid.title, cells)


def rule_cells(rule: StatedRule) -> Rule:
    """Return a stated rule as the cells of a row of the Rules sheet."""
    return list(rule[: len(RULE_HEADERS)])


def rule_key(rule: Rule) -> str:
    """Return a key for what a rule is about, which is everything but its number.

    A new rule replaces a rule with the same key.
    """
    kind, _, column, answer, division = rule
    return "|".join(
        [words_of(kind), letters_of(column), text_of(answer).casefold(), letters_of(division)]
    )


def rules_in(book: Book) -> dict[str, Rule]:
    """Return the valid rules on the Rules sheet, by key."""
    stated = map(rule_cells, rules_on_the_sheet(book, Findings()))
    return {rule_key(rule): rule for rule in stated}


def set_rule(sheets: Sheets, key: str, rule: Rule | None) -> None:
    """Write a rule over the rule with this key, or in the first free row. None clears it."""
    grid = sheets.grid(find_title(sheets, RULES) or RULES)
    if rule is not None and find_rule_headers(grid) is None:
        below = max(grid.rows) + 2 if grid.rows else 1
        grid = grid.with_cells({(below, n): header for n, header in enumerate(RULE_HEADERS)})
    if (found := find_rule_headers(grid)) is None:
        return
    header_row, columns = found

    def rule_in(row: int) -> Rule:
        """Return a row's cells in the order of the rule headers, with None for any not there."""
        return [
            grid.cell(row, columns[header]) if header in columns else None
            for header in RULE_HEADERS
        ]

    rows = [row for row in grid.rows if row > header_row and rule_key(rule_in(row)) == key]
    cells: dict[tuple[int, int], Cell] = {(row, c): None for row in rows for c in columns.values()}
    if rule is not None:
        row = rows[0] if rows else next(n for n in count(header_row + 1) if not any(rule_in(n)))
        cells |= _cells_stating_rule(rule, row, header_row, columns, len(grid.rows[header_row]))
    sheets.put(grid.with_cells(cells))


def _cells_stating_rule(
    rule: Rule, row: int, header_row: int, columns: Mapping[str, int], width: int
) -> dict[tuple[int, int], Cell]:
    """Return the cells that write a rule in a row, and any headers that the sheet lacks for it."""
    cells, spare = dict[tuple[int, int], Cell](), count(width)
    for header, cell in zip(RULE_HEADERS, rule, strict=True):
        if cell not in (None, ""):
            column = columns[header] if header in columns else next(spare)
            cells[row, column] = cell
            if header not in columns:
                cells[header_row, column] = header
    return cells
