"""A report sheet as a worksheet part. Text is written inline, and is never a formula."""

from collections.abc import Iterator
from datetime import date, time

from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, to_excel

from teamsorter_xl.files.xlsx import markup
from teamsorter_xl.files.xlsx.package import LINKS, MAIN
from teamsorter_xl.files.xlsx.styles import Styles
from teamsorter_xl.reading.cells.grid import column_letter, text_of
from teamsorter_xl.report.model import Sheet, Styled


def sheet_xml(
    sheet: Sheet,
    styles: Styles,
    *,
    selected: bool,
    code_name: str | None,
    drawing_id: str | None,
    from_1904: bool,
) -> str:
    letters = [column_letter(column) for column in range(len(sheet.widths))]
    rows = "".join(_rows(sheet, letters, styles, MAC_EPOCH if from_1904 else WINDOWS_EPOCH))
    widths = "".join(
        f'<col min="{number}" max="{number}" width="{width:.1f}" customWidth="1"/>'
        for number, width in enumerate(sheet.widths, start=1)
    )
    pane = table = ""
    if area := sheet.filter_area:
        pane = (
            f'<pane ySplit="{area.top + 1}" topLeftCell="A{area.top + 2}" '
            'activePane="bottomLeft" state="frozen"/><selection pane="bottomLeft"/>'
        )
        table = f'<autoFilter ref="{area.address()}"/>'
    merges = "".join(f'<mergeCell ref="{merge.address()}"/>' for merge in sheet.merges)
    orientation = "landscape" if sheet.landscape else "portrait"
    page_breaks = sheet.page_breaks[:1000]  # Excel takes 1,023
    breaks = "".join(f'<brk id="{row}" max="16383" man="1"/>' for row in page_breaks)
    counts = f'count="{len(page_breaks)}" manualBreakCount="{len(page_breaks)}"'
    return "".join(
        [
            f'<worksheet xmlns="{MAIN}" xmlns:r="{LINKS}">',
            f"<sheetPr codeName={markup.attribute(code_name)}>" if code_name else "<sheetPr>",
            '<pageSetUpPr fitToPage="1"/></sheetPr>',
            f'<dimension ref="A1:{letters[-1]}{max(len(sheet.rows), 1)}"/>',
            f'<sheetViews><sheetView showGridLines="0" tabSelected="{selected:d}" ',
            f'workbookViewId="0">{pane}</sheetView></sheetViews>',
            f'<sheetFormatPr defaultRowHeight="15"/><cols>{widths}</cols>',
            f"<sheetData>{rows}</sheetData>{table}",
            merges and f"<mergeCells>{merges}</mergeCells>",
            '<pageMargins left="0.6" right="0.6" top="0.6" bottom="0.6" header="0" footer="0"/>',
            f'<pageSetup orientation="{orientation}" fitToHeight="0"/>',
            breaks and f"<rowBreaks {counts}>{breaks}</rowBreaks>",
            f'<drawing r:id="{drawing_id}"/>' if drawing_id else "",
            "</worksheet>",
        ]
    )


def _rows(sheet: Sheet, letters: list[str], styles: Styles, epoch: date) -> Iterator[str]:
    for index, row in enumerate(sheet.rows):
        height = (
            f' ht="{sheet.heights[index]:.1f}" customHeight="1"' if index in sheet.heights else ""
        )
        cells = (
            _cell(f"{letter}{index + 1}", cell, styles, epoch)
            for letter, cell in zip(letters, row, strict=False)
            if cell.value is not None or cell.style.fill
        )
        yield f'<row r="{index + 1}"{height}>{"".join(cells)}</row>'


def _cell(address: str, cell: Styled, styles: Styles, epoch: date) -> str:
    value, style = cell
    stays_text = isinstance(value, str) and bool(value) and not value[0].isalpha()
    start = f'<c r="{address}" s="{styles.number(style, stays_text=stays_text)}"'
    if value is None or value == "":
        return f"{start}/>"
    if isinstance(value, str | bool):
        inline = markup.text(text_of(value))
        return f'{start} t="inlineStr"><is><t xml:space="preserve">{inline}</t></is></c>'
    if isinstance(value, date | time):
        value = to_excel(value, epoch)  # type: ignore[no-untyped-call]
    return f"{start}><v>{value}</v></c>"
