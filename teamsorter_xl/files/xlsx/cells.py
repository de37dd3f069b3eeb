"""Change single cells of a sheet, leaving its formatting, notes and other cells alone."""

from datetime import date, time
from xml.etree.ElementTree import fromstring

from openpyxl.formula.translate import Translator
from openpyxl.utils.cell import coordinate_to_tuple

from teamsorter_xl.files.xlsx.cell_xml import cell_xml
from teamsorter_xl.files.xlsx.markup import MAIN, Element, element, formula_cells, tag
from teamsorter_xl.files.xlsx.styles import Styles
from teamsorter_xl.reading.cells.grid import column_letter
from teamsorter_xl.report.model import StyledCell, value_of
from teamsorter_xl.season.storage.titles import Edits


def edit_cells(root: Element, edits: Edits, styles: Styles, epoch: date) -> None:
    """Write new values into cells of a worksheet's XML, keeping each cell's formatting."""
    data = root.find(tag("sheetData"))
    assert data is not None
    _unshare_formulas(data)
    rows = _children_by_position(data)
    for number in {number for number, _ in edits}:
        rows.setdefault(number, element("row", r=number))
    cells = {
        number: _children_by_position(rows[number], number)
        for number in {n for at, _ in edits for n in (at, at - 1)} & rows.keys()
    }
    for (number, column), styled in sorted(edits.items()):
        old = cells[number].get(column + 1)
        # A new cell looks like its column, and a new header like the one beside it.
        beside = cells[number].get(column) if number - 1 not in cells else None
        style_number = next(
            (model.get("s") for model in (old, beside) if model is not None), None
        ) or _column_style(root, column + 1)
        address = f"{column_letter(column)}{number}"
        look = _suitable_style(styled, int(style_number or 0), styles)
        cell = cell_xml(address, look, styled.value, epoch)
        cells[number][column + 1] = fromstring(f'<row xmlns="{MAIN}">{cell}</row>')[0]
    for number in {number for number, _ in edits}:
        rows[number].attrib.pop("spans", "")
        rows[number][:] = [cell for _, cell in sorted(cells[number].items())]
    data[:] = [row for _, row in sorted(rows.items())]
    for dimension in root.findall(tag("dimension")):  # it is optional, and would now be wrong
        root.remove(dimension)


def _suitable_style(styled: StyledCell, style_number: int, styles: Styles) -> int:
    """Return a cell's existing style number, unless it would confuse dates and numbers.

    In that case, return the number of the style that comes with the new value.
    """
    is_a_date = isinstance(value_of(styled.value), date | time)
    is_misfit = styled.value is not None and is_a_date != styles.shows_a_date(style_number)
    if is_misfit and not isinstance(styled.value, str):
        return styles.number(styled.style, stays_text=False)
    return style_number


def _children_by_position(parent: Element, row: int | None = None) -> dict[int, Element]:
    """Return a sheet's rows, or the cells of row number `row`, keyed by position from 1.

    Each element is also given its address, which some programs leave out.
    """
    found, position = {}, 0
    for child in parent.findall(tag("row" if row is None else "c")):
        address = child.get("r")
        if address is None:
            position += 1
        elif row is None:
            position = int(address)
        else:
            position = coordinate_to_tuple(address)[1]
        child.set("r", str(position) if row is None else f"{column_letter(position - 1)}{row}")
        found[position] = child
    return found


def _column_style(root: Element, column: int) -> str | None:
    """Return the default style number of a column (from 1), or None if it has none."""
    spans = root.iterfind(f"{tag('cols')}/{tag('col')}")
    return next(
        (c.get("style") for c in spans if int(c.get("min", 0)) <= column <= int(c.get("max", 0))),
        None,
    )


def _unshare_formulas(data: Element) -> None:
    """Give each cell of a filled-down formula its own text, as the first may be overwritten."""
    first: dict[str | None, Translator] = {}
    for cell, formula in formula_cells(data):
        if formula.get("t") != "shared":
            continue
        address = cell.get("r", "A1")
        if formula.text:
            first[formula.get("si")] = Translator(f"={formula.text}", address)
        elif formula.get("si") in first:
            formula.text = first[formula.get("si")].translate_formula(address)[1:]
        for name in ("t", "si", "ref"):
            formula.attrib.pop(name, "")
