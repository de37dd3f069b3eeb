"""Write a value or a formula as a cell's XML. Text is inline, and never becomes a formula.

Cells are written as text, since that is several times as fast as making an element of each.
"""

from datetime import date, time

from teamsorter_xl.files.xlsx.markup import storable_text
from teamsorter_xl.reading.cells.grid import text_of
from teamsorter_xl.report.model import Content, Formula

_KEEP_SPACES = ' xml:space="preserve"'
_SHOWN_AS_TEXT, _DATES = (str, bool), (date, time)


def cell_xml(address: str, style_number: int, content: Content, epoch: date) -> str:
    """Return the XML of a cell, with no namespace. A date is written as the days since `epoch`."""
    start, formula = f'<c r="{address}" s="{style_number}"', ""
    if isinstance(content, Formula):
        array = f' t="array" ref="{address}"' if content.is_array else ""
        formula, value = f"<f{array}>{_escaped(content.text)}</f>", content.value
    else:
        value = None if content == "" else content
    if value is None:
        return f"{start}>{formula}</c>" if formula else f"{start}/>"
    if isinstance(value, _SHOWN_AS_TEXT):
        text = text_of(value)
        if not formula:
            return f'{start} t="inlineStr"><is><t{_KEEP_SPACES}>{_escaped(text)}</t></is></c>'
        spaces = "" if text == text.strip() else _KEEP_SPACES
        return f'{start} t="str">{formula}<v{spaces}>{_escaped(text)}</v></c>'
    if isinstance(value, _DATES):
        from openpyxl.utils.datetime import to_excel

        value = to_excel(value, epoch)  # type: ignore[no-untyped-call]
    return f"{start}>{formula}<v>{_escaped(str(value))}</v></c>"


def _escaped(text: str) -> str:
    """Return a text in the form that it takes between XML tags."""
    if text.isalnum():  # as many names and numbers are, and quick to tell
        return text
    text = storable_text(text).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return text.replace("\r", "&#13;")
