"""A report sheet as a worksheet part. Text is written inline, and never as a formula."""

from collections.abc import Callable, Iterator
from datetime import date, time
from io import BytesIO

from lxml import etree
from openpyxl.utils.datetime import to_excel

from teamsorter_xl.files.xlsx.markup import MAIN, Element, element, storable, tag
from teamsorter_xl.files.xlsx.styles import Styles
from teamsorter_xl.reading.cells.grid import column_letter, text_of
from teamsorter_xl.report import theme
from teamsorter_xl.report.model import Content, Formula, Sheet, value_of

_MARGINS = dict.fromkeys(("left", "right", "top", "bottom"), 0.6)
_KEEP_SPACES = {"{http://www.w3.org/XML/1998/namespace}space": "preserve"}


def sheet_xml(
    sheet: Sheet,
    styles: Styles,
    *,
    selected: bool,
    code_name: str | None,
    drawing_id: str | None,
    epoch: date,
) -> bytes:
    """The rows are written out one by one, since all at once would take ten times the memory."""
    output = BytesIO()
    with etree.xmlfile(output, encoding="UTF-8") as file:
        file.write_declaration(standalone=True)
        with file.element(tag("worksheet"), nsmap={None: MAIN}):
            file.write(*_above_the_rows(sheet, selected, code_name))
            with file.element(tag("sheetData")):
                for row in _rows(sheet, styles, epoch):
                    file.write(row)
            file.write(*_below_the_rows(sheet, styles, drawing_id))
    return output.getvalue()


def _above_the_rows(sheet: Sheet, selected: bool, code_name: str | None) -> Iterator[Element]:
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


def _below_the_rows(sheet: Sheet, styles: Styles, drawing_id: str | None) -> Iterator[Element]:
    if area := sheet.filter_area:
        yield element("autoFilter", ref=area.address())
    if sheet.merges:
        yield element("mergeCells", *(element("mergeCell", ref=m.address()) for m in sheet.merges))
    for priority, (cells, when) in enumerate(sheet.cautions, start=1):
        look = styles.on_top(theme.CAUTION)
        rule = element(
            "cfRule", element("formula", when), type="expression", dxfId=look, priority=priority
        )
        yield element("conditionalFormatting", rule, sqref=cells.address())
    lists = [
        element(
            "dataValidation",
            element("formula1", each.source),
            type="list",
            allowBlank=True,
            sqref=each.cells.address(),
        )
        for each in sheet.drop_downs
    ]
    if lists:
        yield element("dataValidations", *lists, count=len(lists))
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


def _rows(sheet: Sheet, styles: Styles, epoch: date) -> Iterator[Element]:
    """With lxml's own calls, for speed. Having no namespace, they take the worksheet's."""
    letters = [column_letter(column) for column in range(len(sheet.widths))]
    for index, cells in enumerate(sheet.rows):
        row = etree.Element("row", r=str(index + 1))
        if index in sheet.heights:
            row.attrib.update({"ht": f"{sheet.heights[index]:.1f}", "customHeight": "1"})
        for letter, (content, style) in zip(letters, cells, strict=False):
            if content is None and not style.fill:
                continue
            stays_text = isinstance(content, str) and bool(content) and not content[0].isalpha()
            number = styles.number(style, stays_text=stays_text)
            cell = etree.SubElement(row, "c", r=f"{letter}{index + 1}", s=str(number))
            fill_cell(cell, content, epoch)
        yield row


def fill_cell(
    cell: Element, content: Content, epoch: date, name_of: Callable[[str], str] = str
) -> None:
    """Put a value or a formula into an empty cell. `name_of` gives a child's name its namespace."""
    value = value_of(content)
    if isinstance(value, date | time):
        value = to_excel(value, epoch)  # type: ignore[no-untyped-call]
    if isinstance(content, Formula):
        kind = {"t": "array", "ref": cell.get("r", "")} if content.is_array else {}
        etree.SubElement(cell, name_of("f"), kind).text = storable(content.text)
    if isinstance(content, Formula) and isinstance(value, str | bool):
        cell.set("t", "str")
        spaces = _KEEP_SPACES if value != text_of(value).strip() else {}
        etree.SubElement(cell, name_of("v"), spaces).text = storable(text_of(value))
    elif isinstance(value, str | bool) and value != "":
        cell.set("t", "inlineStr")
        text = etree.SubElement(etree.SubElement(cell, name_of("is")), name_of("t"), _KEEP_SPACES)
        text.text = storable(text_of(value))
    elif value not in (None, ""):
        etree.SubElement(cell, name_of("v")).text = str(value)
