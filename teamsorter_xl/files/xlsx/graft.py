"""Put report sheets into a package, leaving every other sheet's bytes as they are.

Loading and saving with openpyxl would lose saved formula results, shapes and chart styles.
"""

from collections.abc import Mapping

from teamsorter_xl.files.xlsx.chart_xml import add_chart
from teamsorter_xl.files.xlsx.contents import Contents
from teamsorter_xl.files.xlsx.markup import reference, tag
from teamsorter_xl.files.xlsx.package import Package
from teamsorter_xl.files.xlsx.sheet_xml import sheet_xml
from teamsorter_xl.files.xlsx.stale import refresh_formulas
from teamsorter_xl.files.xlsx.styles import Styles
from teamsorter_xl.report.model import Sheet
from teamsorter_xl.report.ownership import FORMAT_MARK, FORMAT_VERSION, Stamp, mark_of


def graft(
    package: Package, results: Mapping[str, Sheet], others: list[Sheet], marks: Mapping[str, str]
) -> None:
    """`results` are by role, and are recorded as ours. A sheet whose title exists replaces it."""
    contents = Contents(package)
    styles = Styles(package, contents.part)
    replaced = [sheet.title for sheet in results.values() if sheet.title in contents.titles]
    for sheet in (*results.values(), *others):
        _put(package, contents, styles, sheet)
    for role, sheet in results.items():
        contents.set_mark(mark_of(role), str(Stamp.of(sheet)))
    for mark, text in {**marks, FORMAT_MARK: str(FORMAT_VERSION)}.items():
        contents.set_mark(mark, text)
    refresh_formulas(package, contents, replaced)


def _put(package: Package, contents: Contents, styles: Styles, sheet: Sheet) -> None:
    code_name, is_replaced = None, sheet.title in contents.worksheets
    if part := contents.worksheets.get(sheet.title):
        # The macro project knows a sheet by this name.
        properties = package.peek(part).find(tag("sheetPr"))
        code_name = None if properties is None else properties.get("codeName")
        package.drop_links(part)
    else:
        part = contents.add_sheet(sheet.title)
    settings = contents.root.find(tag("workbookPr"))
    xml = sheet_xml(
        sheet,
        styles,
        selected=contents.active_title == sheet.title,
        code_name=code_name,
        drawing_id=add_chart(package, part, sheet, sheet.chart) if sheet.chart else None,
        from_1904=settings is not None and settings.get("date1904") in ("1", "true"),
    )
    package.write(part, xml)
    if area := sheet.print_area:
        printed = reference(sheet.title, area.address("$"))
        contents.set_name("_xlnm.Print_Area", printed, hidden=False, on=sheet.title)
    elif is_replaced:
        contents.drop_name("_xlnm.Print_Area", on=sheet.title)
    if area := sheet.filter_area:
        table = reference(sheet.title, area.address("$"))
        header = reference(sheet.title, f"${area.top + 1}:${area.top + 1}")
        contents.set_name("_xlnm._FilterDatabase", table, hidden=True, on=sheet.title)
        contents.set_name("_xlnm.Print_Titles", header, hidden=False, on=sheet.title)
