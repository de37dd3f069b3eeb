"""Put report sheets into a package, leaving every other sheet's bytes as they are.

Loading and saving with openpyxl would lose saved formula results, shapes and chart styles.
"""

import re

from teamsorter_xl.files.xlsx.cells import edit_cells
from teamsorter_xl.files.xlsx.chart_xml import add_chart
from teamsorter_xl.files.xlsx.markup import Element, tag
from teamsorter_xl.files.xlsx.package import Package
from teamsorter_xl.files.xlsx.recalculation import refresh_formulas
from teamsorter_xl.files.xlsx.sheet_text import drop_formulas, editing_outline, outline
from teamsorter_xl.files.xlsx.sheet_xml import sheet_xml
from teamsorter_xl.files.xlsx.styles import Styles
from teamsorter_xl.files.xlsx.workbook_part import WorkbookPart
from teamsorter_xl.reading.cells.grid import column_letter
from teamsorter_xl.report.model import Sheet, reference
from teamsorter_xl.report.titles import WORKINGS
from teamsorter_xl.season.storage.marks import FORMAT_MARK, FORMAT_VERSION, WRITTEN_MARK
from teamsorter_xl.season.storage.titles import Arrangement, Placement

_MOST_CHECKSUMS = 28  # a text in a formula has 255 characters at most


def graft(package: Package, placement: Placement) -> None:
    """Write a placement's new sheets and cell edits into a workbook's package, in place.

    Sheets that are to be kept are first set aside under new titles, and the workbook is set to
    recalculate on opening. Checksums of the written sheets are stored, so that a later run can tell
    that they are unedited.
    """
    contents = WorkbookPart(package)
    styles = Styles(package, contents.part)
    replaced = [sheet.title for sheet in placement.sheets if sheet.title in contents.titles]
    for title, new_title in placement.set_aside.items():
        _freeze(package, contents.set_aside(title, new_title), title, new_title)
    for sheet in placement.sheets:
        _write_sheet(package, contents, styles, sheet)
    for title, edits in placement.edits.items():
        edit_cells(package, contents.worksheets[title], edits, styles, contents.epoch)
    _arrange(contents, placement.arrangement)
    contents.set_mark(FORMAT_MARK, str(FORMAT_VERSION))
    refresh_formulas(package, contents, replaced)
    if replaced or placement.edits:
        # Excel offers to repair a list that names a formula which is gone.
        package.unlink(contents.part, "calcChain")
    parts = (contents.worksheets[sheet.title] for sheet in placement.sheets if not sheet.is_hidden)
    checksums = [*map(package.checksum, parts), *contents.marks.get(WRITTEN_MARK, "").split()]
    contents.set_mark(WRITTEN_MARK, " ".join([*dict.fromkeys(checksums)][:_MOST_CHECKSUMS]))


def _arrange(contents: WorkbookPart, arrangement: Arrangement) -> None:
    """Move, show and hide a workbook's sheets."""
    for title, before in arrangement.places.items():
        contents.move(title, before)
    for title in (*arrangement.shown, *arrangement.hidden):
        contents.set_hidden(title, is_hidden=title in arrangement.hidden)


def _freeze(package: Package, part: str, title: str, new_title: str) -> None:
    """Make a sheet that was set aside independent of the sheets that replace it.

    Formulas and drop-downs that read Team Sorter's workings are removed, leaving their values, and
    the sheet's charts are pointed at its new title.
    """
    drop_formulas(package, part, WORKINGS)
    with editing_outline(package, part) as root:
        for view in root.iter(tag("sheetView")):
            view.attrib.pop("tabSelected", "")
        _drop_rules_that_read_workings(root)
    old = re.compile(rf"(?<![\w'])(?:{re.escape(reference(title, ''))}|{re.escape(title)}!)")
    for drawing in package.links(part, "drawing"):
        for chart in package.links(drawing.part, "chart"):
            for cells in package.edit(chart.part).iter(tag("c:f")):
                cells.text = old.sub(reference(new_title, ""), cells.text or "")


def _drop_rules_that_read_workings(root: Element) -> None:
    """Remove the drop-downs and checks that read Team Sorter's workings from a sheet's XML."""
    for rules in root.findall(tag("dataValidations")):
        for rule in [rule for rule in rules if WORKINGS in (rule.findtext(tag("formula1")) or "")]:
            rules.remove(rule)
        rules.set("count", str(len(rules)))
        if not len(rules):
            root.remove(rules)


def _write_sheet(package: Package, contents: WorkbookPart, styles: Styles, sheet: Sheet) -> None:
    """Add or replace one sheet in the package, with its chart, print settings and filter."""
    code_name, is_replaced = None, sheet.title in contents.worksheets
    if part := contents.worksheets.get(sheet.title):
        # The macro project knows a sheet by this name.
        properties = outline(package, part).find(tag("sheetPr"))
        code_name = None if properties is None else properties.get("codeName")
        package.drop_links(part)
    else:
        part = contents.add_sheet(sheet.title)
    xml = sheet_xml(
        sheet,
        styles,
        selected=contents.active_title == sheet.title,
        code_name=code_name,
        drawing_id=add_chart(package, part, sheet, sheet.chart) if sheet.chart else None,
        epoch=contents.epoch,
    )
    package.write(part, xml)
    if area := sheet.print_area:
        printed = reference(sheet.title, area.address("$"))
        contents.set_name("_xlnm.Print_Area", printed, hidden=False, on=sheet.title)
    elif is_replaced:
        contents.drop_name("_xlnm.Print_Area", on=sheet.title)
    contents.set_hidden(sheet.title, is_hidden=sheet.is_hidden)
    repeated = [f"$A:${column_letter(sheet.title_columns - 1)}"] * (sheet.pages_across > 1)
    if area := sheet.filter_area:
        table = reference(sheet.title, area.address("$"))
        contents.set_name("_xlnm._FilterDatabase", table, hidden=True, on=sheet.title)
        repeated.append(f"${area.top + 1}:${area.top + 1}")
    if repeated:
        both = ",".join(reference(sheet.title, span) for span in repeated)
        contents.set_name("_xlnm.Print_Titles", both, hidden=False, on=sheet.title)
