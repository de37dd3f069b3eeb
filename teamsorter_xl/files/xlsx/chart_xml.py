"""A report's chart as a native chart part, and the drawing that holds it on its sheet."""

from teamsorter_xl.files.xlsx import markup
from teamsorter_xl.files.xlsx.package import LINKS, OFFICE_TYPE, SCHEMAS, Package
from teamsorter_xl.reading.cells.grid import text_of
from teamsorter_xl.report.model import FONT, Area, Chart, Sheet
from teamsorter_xl.report.theme import ACCENT, SERIES_COLORS

_DRAWING = f"{SCHEMAS}/drawingml/2006"
_NAMESPACES = f'xmlns:a="{_DRAWING}/main" xmlns:c="{_DRAWING}/chart" xmlns:r="{LINKS}"'


def add_chart(package: Package, sheet_part: str, sheet: Sheet, chart: Chart) -> str:
    """Returns the id of the sheet's link to the drawing."""
    chart_part = package.free_name("xl/charts/chart{}.xml")
    package.write(chart_part, _chart(sheet, chart), f"{OFFICE_TYPE}.drawingml.chart+xml")
    drawing_part = package.free_name("xl/drawings/drawing{}.xml")
    drawing = _drawing(chart, package.link(drawing_part, "chart", chart_part))
    package.write(drawing_part, drawing, f"{OFFICE_TYPE}.drawing+xml")
    return package.link(sheet_part, "drawing", drawing_part)


def _drawing(chart: Chart, chart_id: str) -> str:
    def corner(name: str, row: int, column: int) -> str:
        place = f"<col>{column}</col><colOff>0</colOff><row>{row}</row><rowOff>0</rowOff>"
        return f"<{name}>{place}</{name}>"

    top, left, bottom, right = chart.over
    title = markup.attribute(chart.title)
    return (
        f'<wsDr xmlns="{_DRAWING}/spreadsheetDrawing" {_NAMESPACES}><twoCellAnchor>'
        f"{corner('from', top, left)}{corner('to', bottom + 1, right + 1)}"
        f'<graphicFrame macro=""><nvGraphicFramePr><cNvPr id="2" name={title} descr={title}/>'
        "<cNvGraphicFramePr/></nvGraphicFramePr>"
        '<xfrm><a:off x="0" y="0"/><a:ext cx="0" cy="0"/></xfrm>'
        f'<a:graphic><a:graphicData uri="{_DRAWING}/chart"><c:chart r:id="{chart_id}"/>'
        "</a:graphicData></a:graphic></graphicFrame><clientData/></twoCellAnchor></wsDr>"
    )


def _chart(sheet: Sheet, chart: Chart) -> str:
    columns = range(chart.data.left + 1, chart.data.right + 1)
    series = "".join(_series(sheet, chart, column) for column in columns)
    light_line = f"<c:spPr><a:ln>{_fill('D9E0E5')}</a:ln></c:spPr>"
    legend = '<c:legend><c:legendPos val="b"/><c:overlay val="0"/></c:legend>'
    return (
        f'<c:chartSpace {_NAMESPACES}><c:roundedCorners val="0"/><c:chart>'
        f'<c:title><c:tx><c:rich><a:bodyPr/><a:p><a:r><a:rPr lang="en-US" sz="1300" b="1">'
        f"{_fill(ACCENT)}</a:rPr><a:t>{markup.text(chart.title)}</a:t></a:r></a:p></c:rich></c:tx>"
        '<c:overlay val="0"/></c:title><c:autoTitleDeleted val="0"/><c:plotArea><c:layout/>'
        '<c:barChart><c:barDir val="col"/><c:grouping val="clustered"/><c:varyColors val="0"/>'
        f'{series}<c:gapWidth val="70"/><c:axId val="1"/><c:axId val="2"/></c:barChart>'
        '<c:catAx><c:axId val="1"/><c:scaling><c:orientation val="minMax"/></c:scaling>'
        '<c:delete val="0"/><c:axPos val="b"/><c:majorTickMark val="none"/>'
        f'<c:minorTickMark val="none"/><c:tickLblPos val="low"/>{light_line}<c:crossAx val="2"/>'
        '<c:crosses val="autoZero"/></c:catAx>'
        '<c:valAx><c:axId val="2"/><c:scaling><c:orientation val="minMax"/>'
        + '<c:min val="0"/>'
        * sheet.chart_starts_at_zero
        + f'</c:scaling><c:delete val="0"/><c:axPos val="l"/><c:majorGridlines>{light_line}'
        f'</c:majorGridlines>{_number_format(chart)}<c:majorTickMark val="none"/>'
        f'<c:minorTickMark val="none"/><c:tickLblPos val="nextTo"/>{light_line}<c:crossAx val="1"/>'
        '<c:crosses val="autoZero"/><c:crossBetween val="between"/></c:valAx></c:plotArea>'
        f'{legend * (len(columns) > 1)}<c:plotVisOnly val="1"/></c:chart>'
        f"<c:spPr>{_fill('FFFFFF')}<a:ln><a:noFill/></a:ln></c:spPr>"
        f'<c:txPr><a:bodyPr/><a:p><a:pPr><a:defRPr sz="1000"><a:latin typeface="{FONT}"/>'
        "</a:defRPr></a:pPr></a:p></c:txPr></c:chartSpace>"
    )


def _series(sheet: Sheet, chart: Chart, column: int) -> str:
    top, left, bottom, _ = chart.data
    index = column - left - 1
    shown = {"LegendKey": 0, "Val": 1, "CatName": 0, "SerName": 0, "Percent": 0, "BubbleSize": 0}
    labels = "".join(f'<c:show{name} val="{on}"/>' for name, on in shown.items())
    labels = f'<c:dLbls>{_number_format(chart)}<c:dLblPos val="outEnd"/>{labels}</c:dLbls>'
    return (
        f'<c:ser><c:idx val="{index}"/><c:order val="{index}"/>'
        f"<c:tx>{_cells(sheet, 'str', Area(top, column, top, column))}</c:tx>"
        f"<c:spPr>{_fill(SERIES_COLORS[index % len(SERIES_COLORS)])}</c:spPr>"
        f'<c:invertIfNegative val="0"/>{labels * chart.has_labels}'
        f"<c:cat>{_cells(sheet, 'str', Area(top + 1, left, bottom, left))}</c:cat>"
        f"<c:val>{_cells(sheet, 'num', Area(top + 1, column, bottom, column))}</c:val></c:ser>"
    )


def _cells(sheet: Sheet, kind: str, area: Area) -> str:
    """A reference, with its values for viewers that do not follow references."""
    values = [row[area.left].value for row in sheet.rows[area.top : area.bottom + 1]]
    points = "".join(
        f'<c:pt idx="{index}"><c:v>{markup.text(text_of(value))}</c:v></c:pt>'
        for index, value in enumerate(values)
        if value is not None
    )
    return (
        f"<c:{kind}Ref><c:f>{markup.text(markup.reference(sheet.title, area.address('$')))}</c:f>"
        f'<c:{kind}Cache><c:ptCount val="{len(values)}"/>{points}</c:{kind}Cache></c:{kind}Ref>'
    )


def _number_format(chart: Chart) -> str:
    return f'<c:numFmt formatCode={markup.attribute(chart.number_format)} sourceLinked="0"/>'


def _fill(color: str) -> str:
    return f'<a:solidFill><a:srgbClr val="{color}"/></a:solidFill>'
