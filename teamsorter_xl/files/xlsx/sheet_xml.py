"""Write a report sheet as the XML of a worksheet part."""

from collections.abc import Iterator
from datetime import date
from io import BytesIO

from teamsorter_xl.files.xlsx.cell_xml import cell_xml
from teamsorter_xl.files.xlsx.markup import Element, element
from teamsorter_xl.files.xlsx.styles import Styles
from teamsorter_xl.files.xlsx.writing import xml_of
from teamsorter_xl.reading.cells.grid import column_letter
from teamsorter_xl.report import theme
from teamsorter_xl.report.model import Sheet, StyledCell

_MARGINS = dict.fromkeys(("left", "right", "top", "bottom"), 0.6)


def sheet_xml(
    sheet: Sheet,
    styles: Styles,
    *,
    selected: bool,
    code_name: str | None,
    drawing_id: str | None,
    epoch: date,
) -> bytes:
    """Return the bytes of a worksheet part for a report sheet.

    The rows are streamed one by one, since building them all at once takes ten times the memory.
    """
    frame = element(
        "worksheet",
        *_elements_before_rows(sheet, selected, code_name),
        element("sheetData"),
        *_elements_after_rows(sheet, styles, drawing_id),
    )
    before, after = xml_of(frame).split(b"<sheetData/>")
    letters = [column_letter(column) for column in range(len(sheet.widths))]
    output = BytesIO()
    output.write(before + b"<sheetData>")
    for number, row in enumerate(sheet.rows, start=1):
        cells = "".join(_cells(row, number, letters, styles, epoch))
        output.write(f"<row {_row_attributes(sheet, number)}>{cells}</row>".encode())
    output.write(b"</sheetData>" + after)
    return output.getvalue()


def _elements_before_rows(sheet: Sheet, selected: bool, code_name: str | None) -> Iterator[Element]:
    """Yield the XML that precedes a sheet's rows: properties, frozen header and column widths."""
    yield element("sheetPr", element("pageSetUpPr", fitToPage=True), codeName=code_name)
    corner = f"{column_letter(len(sheet.widths) - 1)}{max(len(sheet.rows), 1)}"
    yield element("dimension", ref=f"A1:{corner}")
    view = element("sheetView", showGridLines=False, tabSelected=selected, workbookViewId=0)
    if area := sheet.filter_area:
        frozen = {"ySplit": area.top + 1, "topLeftCell": f"A{area.top + 2}", "state": "frozen"}
        view.append(element("pane", **frozen, activePane="bottomLeft"))
        view.append(element("selection", pane="bottomLeft"))
    yield element("sheetViews", view)
    yield element("sheetFormatPr", defaultRowHeight=15)
    widths = enumerate(sheet.widths, start=1)
    columns = (element("col", min=n, max=n, width=f"{w:.1f}", customWidth=True) for n, w in widths)
    yield element("cols", *columns)


def _elements_after_rows(sheet: Sheet, styles: Styles, drawing_id: str | None) -> Iterator[Element]:
    """Yield the XML that follows a sheet's rows, such as filters, drop-downs and page set-up."""
    if area := sheet.filter_area:
        yield element("autoFilter", ref=area.address())
    if sheet.merges:
        yield element("mergeCells", *(element("mergeCell", ref=m.address()) for m in sheet.merges))
    for priority, (cells, when) in enumerate(sheet.cautions, start=1):
        look = styles.conditional_number(theme.CAUTION)
        rule = element(
            "cfRule", element("formula", when), type="expression", dxfId=look, priority=priority
        )
        yield element("conditionalFormatting", rule, sqref=cells.address())
    validations = [
        element(
            "dataValidation",
            element("formula1", drop_down.source),
            type="list",
            allowBlank=True,
            sqref=drop_down.cells.address(),
        )
        for drop_down in sheet.drop_downs
    ]
    asking = {"type": "custom", "errorStyle": "warning", "showErrorMessage": True}
    validations += (
        element(
            "dataValidation",
            element("formula1", unless),
            **asking,
            error=message,
            sqref=cells.address(),
        )
        for cells, unless, message in sheet.confirmations
    )
    if validations:
        yield element("dataValidations", *validations, count=len(validations))
    yield element("pageMargins", **_MARGINS, header=0, footer=0)
    orientation = "landscape" if sheet.landscape else "portrait"
    yield element(
        "pageSetup",
        orientation=orientation,
        fitToWidth=sheet.pages_across,
        fitToHeight=int(sheet.is_one_page),
    )
    if breaks := [element("brk", id=row, max=16383, man=True) for row in sheet.usable_breaks]:
        yield element("rowBreaks", *breaks, count=len(breaks), manualBreakCount=len(breaks))
    if drawing_id:
        yield element("drawing", r_id=drawing_id)


def _cells(
    row: list[StyledCell], number: int, letters: list[str], styles: Styles, epoch: date
) -> Iterator[str]:
    """Yield the XML of each cell in a row that has contents or a fill."""
    for letter, (content, style) in zip(letters, row, strict=False):
        if content is not None or style.fill:
            stays_text = isinstance(content, str) and bool(content) and not content[0].isalpha()
            look = styles.number(style, stays_text=stays_text)
            yield cell_xml(f"{letter}{number}", look, content, epoch)


def _row_attributes(sheet: Sheet, number: int) -> str:
    """Return the XML attributes of a row: its number, and its height if that is set."""
    if (height := sheet.heights.get(number - 1)) is None:
        return f'r="{number}"'
    return f'r="{number}" ht="{height:.1f}" customHeight="1"'
