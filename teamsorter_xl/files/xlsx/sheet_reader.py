"""Read the values and formulas of worksheets from their XML.

Every step at every door starts here. openpyxl takes several times as long, since it first reads
all of a workbook's styles, and then reads a sheet once for its values and again for its formulas.
"""

import re
from collections.abc import Iterator
from functools import cache, cached_property, lru_cache
from itertools import repeat
from typing import Any

from teamsorter_xl.core.errors import FileError
from teamsorter_xl.files.damage import DAMAGED, refusing_damage
from teamsorter_xl.files.xlsx.markup import Element, tag, unescaped_text
from teamsorter_xl.files.xlsx.package import Package
from teamsorter_xl.files.xlsx.parsing import streamed
from teamsorter_xl.files.xlsx.workbook_part import WorkbookPart
from teamsorter_xl.reading.cells.grid import Cell, Row, Unreadable
from teamsorter_xl.report.own_formulas import as_array

Formulas = dict[tuple[int, int], str]
"""This has the text of each formula, by its row (from 1) and its column (from 0)."""

_VALUE, _FORMULA, _INLINE, _TEXT, _RUN = map(tag, ("v", "f", "is", "t", "r"))
_EXCELS_LAST_ROW = 1 << 20


class SheetReader:
    """A reader of one workbook's sheets, which share its texts and its number formats."""

    def __init__(self, package: Package, workbook: WorkbookPart) -> None:
        self._package, self._workbook = package, workbook

    def rows(self, part: str, last: int | None, formulas: Formulas) -> Iterator[Row]:
        """Yield the saved values in each row of a sheet, up to row `last` if that is given.

        The formulas in those rows are added to `formulas`.
        """
        number = 0
        shared: dict[str | None, Any] = {}
        with refusing_damage():
            for row in streamed(self._package.chunks(part), tag("sheetData")):
                before, number = number, int(float(row.get("r", number + 1)))
                if last is not None and number > last:
                    return
                if not before < number <= _EXCELS_LAST_ROW:
                    raise FileError(DAMAGED)
                yield from repeat((), number - before - 1)
                values: list[Cell] = []
                column = -1
                for cell in row:
                    address = cell.get("r")
                    column = column_number(address.rstrip("0123456789")) if address else column + 1
                    value = self._saved_value(cell)
                    if (formula := cell.find(_FORMULA)) is not None:
                        text = formulas[number, column] = _formula_text(formula, address, shared)
                        if value is None and cell.get("t") != "str":
                            value = Unreadable(f"={text}")
                    if value is not None:
                        values += [None] * (column + 1 - len(values))
                        values[column] = value
                yield values

    def _saved_value(self, cell: Element) -> Cell:
        """Return the value that is saved in a cell, or `Unreadable` if that is an error."""
        kind = cell.get("t", "n")
        if kind == "inlineStr":
            inline = cell.find(_INLINE)
            return None if inline is None else _plain_text(inline)
        text = cell.findtext(_VALUE)
        if kind == "e":
            return Unreadable(text or "#VALUE!")
        if not text:
            return None
        match kind:
            case "n":
                number = float(text) if "." in text or "e" in text.lower() else int(text)
                return self._number_or_date(number, int(cell.get("s") or 0))
            case "s":
                return self._shared_texts[int(text)]
            case "b":
                return bool(int(text))
            case "d":
                from openpyxl.utils.datetime import from_ISO8601

                return from_ISO8601(text)
            case _:
                return unescaped_text(text)

    def _number_or_date(self, number: float, style: int) -> Cell:
        """Return a number, or the date, time or length of time that its style makes of it."""
        number_format = self._number_formats.get(style)
        if number_format is None or not _is_for_dates(number_format):
            return number
        from openpyxl.styles.numbers import is_timedelta_format
        from openpyxl.utils.datetime import from_excel

        try:
            return from_excel(number, self._workbook.epoch, is_timedelta_format(number_format))
        except (OverflowError, ValueError):
            return Unreadable("#VALUE!")

    @cached_property
    def _shared_texts(self) -> list[str]:
        """Return the texts that cells give by number."""
        return [
            _plain_text(item)
            for link in self._package.links(self._workbook.part, "sharedStrings")
            for item in streamed(self._package.chunks(link.part), tag("sst"))
        ]

    @cached_property
    def _number_formats(self) -> dict[int, str]:
        """Return the number format of each style that has one, by the style's number."""
        from openpyxl.styles.numbers import BUILTIN_FORMATS

        if not (links := self._package.links(self._workbook.part, "styles")):
            return {}
        styles = self._package.peek(links[0].part)
        codes = BUILTIN_FORMATS | {
            int(entry.get("numFmtId", 0)): entry.get("formatCode", "")
            for entry in styles.iterfind(f"{tag('numFmts')}/{tag('numFmt')}")
        }
        used = (int(s.get("numFmtId", 0)) for s in styles.iterfind(f"{tag('cellXfs')}/{tag('xf')}"))
        return {style: codes[code] for style, code in enumerate(used) if code in codes}


def _plain_text(item: Element) -> str:
    """Return a text without its formatting, or any guide to how it is pronounced."""
    text = item.findtext(_TEXT, "")
    for run in item.findall(_RUN):
        text += run.findtext(_TEXT, "")
    return unescaped_text(text)


def _formula_text(formula: Element, address: str | None, shared: dict[str | None, Any]) -> str:
    """Return a formula without its `=`, marking an array formula as such.

    A formula that was filled down is saved only in its first cell, and `shared` remembers those.
    """
    text, kind = formula.text or "", formula.get("t")
    if kind in ("array", "dataTable"):
        corners = set(formula.get("ref", "").split(":"))
        return as_array(text, fills_more_cells=len(corners) > 1 or kind == "dataTable")
    if kind == "shared":
        from openpyxl.formula.translate import Translator

        if first := shared.get(formula.get("si")):
            return str(first.translate_formula(address))[1:]
        if text:
            shared[formula.get("si")] = Translator(f"={text}", address or "A1")
    return text


@cache
def column_number(letters: str) -> int:
    """Return a column's number: 0 for A, 1 for B, and so on."""
    if not re.fullmatch("[A-Za-z]{1,3}", letters):
        raise FileError(DAMAGED)
    earlier = column_number(letters[:-1]) + 1 if letters[:-1] else 0
    return earlier * 26 + ord(letters[-1].upper()) - ord("A")


@lru_cache(1000)
def _is_for_dates(number_format: str) -> bool:
    """Return whether a number format shows a date or a time."""
    from openpyxl.styles.numbers import is_date_format

    return is_date_format(number_format)
