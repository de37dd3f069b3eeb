"""Write a value or a formula as a cell's XML. Text is inline, and never becomes a formula."""

from collections.abc import Callable
from datetime import date, time
from functools import cache, partial
from typing import Literal

from lxml import etree

from teamsorter_xl.files.xlsx.markup import Element, storable_text
from teamsorter_xl.reading.cells.grid import text_of
from teamsorter_xl.report.model import Content, Formula, Value

_Kind = Literal["nothing", "number", "text", "text with spaces around"]

_KEEP_SPACES = {"{http://www.w3.org/XML/1998/namespace}space": "preserve"}


class CellXml:
    """A maker of cells' XML elements, which refills one element for each kind of cell.

    That is three times as fast as making new elements, but each cell must be written out or copied
    before the next is made.
    """

    def __init__(self, epoch: date, name_of: Callable[[str], str] = str) -> None:
        """Set the date that day numbers count from, and how element names get their namespace."""
        self._epoch, self._form_for = epoch, cache(partial(_CellPrototype, name_of))

    def of(self, address: str, style_number: int, content: Content) -> Element:
        """Return the element of a cell with this address, style and content.

        A later call may refill the same element, so write it out or copy it first.
        """
        if isinstance(content, Formula):
            kind, text = self._kind_and_text(content.value)
            prototype = self._form_for(kind, True, content.is_array)
            prototype.formula.text = storable_text(content.text)
            if content.is_array:
                prototype.formula.set("ref", address)
        else:
            kind, text = self._kind_and_text(None if content == "" else content)
            prototype = self._form_for(kind, False, False)
        prototype.value.text = text
        prototype.cell.set("r", address)
        prototype.cell.set("s", str(style_number))
        return prototype.cell

    def _kind_and_text(self, value: Value) -> tuple[_Kind, str]:
        """Return a value's kind, and the text that stands for the value in the file."""
        if isinstance(value, str | bool):
            text = text_of(value)
            return "text" if text == text.strip() else "text with spaces around", storable_text(
                text
            )
        if isinstance(value, date | time):
            from openpyxl.utils.datetime import to_excel

            value = to_excel(value, self._epoch)  # type: ignore[no-untyped-call]
        return ("nothing", "") if value is None else ("number", str(value))


class _CellPrototype:
    """A reusable cell element of one kind.

    `formula` and `value` are attached to `cell` only if that kind of cell has them.
    """

    def __init__(
        self, name_of: Callable[[str], str], kind: _Kind, has_formula: bool, is_array: bool
    ) -> None:
        is_text = kind not in ("nothing", "number")
        is_inline = is_text and not has_formula
        spaces = _KEEP_SPACES if is_inline or kind == "text with spaces around" else {}
        self.cell = etree.Element(name_of("c"), r="", s="")
        self.formula = etree.Element(name_of("f"), {"t": "array"} if is_array else {})
        self.value = etree.Element(name_of("t" if is_inline else "v"), spaces)
        if is_text:
            self.cell.set("t", "inlineStr" if is_inline else "str")
        if has_formula:
            self.cell.append(self.formula)
        if is_inline:
            etree.SubElement(self.cell, name_of("is")).append(self.value)
        elif kind != "nothing":
            self.cell.append(self.value)
