"""Write a report's chart as a native chart part, with the drawing that places it."""

from collections.abc import Iterator

from teamsorter_xl.files.xlsx.markup import CHART, Element, element
from teamsorter_xl.files.xlsx.package import OFFICE_TYPE, Package
from teamsorter_xl.reading.cells.grid import text_of
from teamsorter_xl.report.model import FONT, Area, Chart, Sheet, reference, value_of
from teamsorter_xl.report.theme import ACCENT, DOT_SIZE, SERIES_COLORS

_CATEGORY_AXIS, _VALUE_AXIS = 1, 2
_LINE_WIDTH = 28_575  # 2.25 points
_LABEL_PARTS = ("LegendKey", "Val", "CatName", "SerName", "Percent", "BubbleSize")


def add_chart(package: Package, sheet_part: str, sheet: Sheet, chart: Chart) -> str:
    """Add a chart and its drawing to the package, and return the sheet's link ID for them."""
    chart_part = package.free_name("xl/charts/chart{}.xml")
    package.write(chart_part, _chart_space(sheet, chart), f"{OFFICE_TYPE}.drawingml.chart+xml")
    drawing_part = package.free_name("xl/drawings/drawing{}.xml")
    drawing = _drawing(chart, package.link(drawing_part, "chart", chart_part))
    package.write(drawing_part, drawing, f"{OFFICE_TYPE}.drawing+xml")
    return package.link(sheet_part, "drawing", drawing_part)


def _drawing(chart: Chart, chart_id: str) -> Element:
    """Return the XML of the drawing that anchors a chart over its cells."""

    def corner(name: str, row: int, column: int) -> Element:
        """Return the XML that anchors one corner of the chart at a cell's top left."""
        place = {"col": column, "colOff": 0, "row": row, "rowOff": 0}
        return element(name, *(element(f"xdr:{key}", str(value)) for key, value in place.items()))

    top, left, bottom, right = chart.over
    named = element("xdr:cNvPr", id=2, name=chart.title, descr=chart.title)
    frame = element(
        "xdr:graphicFrame",
        element("xdr:nvGraphicFramePr", named, element("xdr:cNvGraphicFramePr")),
        element("xdr:xfrm", element("a:off", x=0, y=0), element("a:ext", cx=0, cy=0)),
        element(
            "a:graphic", element("a:graphicData", element("c:chart", r_id=chart_id), uri=CHART)
        ),
        macro="",
    )
    corners = corner("xdr:from", top, left), corner("xdr:to", bottom + 1, right + 1)
    anchor = element("xdr:twoCellAnchor", *corners, frame, element("xdr:clientData"))
    return element("xdr:wsDr", anchor)


def _chart_space(sheet: Sheet, chart: Chart) -> Element:
    """Return the root XML element of a chart, with its title, series, axes and legend."""
    axes = *_options(axId=_CATEGORY_AXIS), *_options(axId=_VALUE_AXIS)
    series = (_series(sheet, chart, column) for column in chart.series)
    if chart.is_dots:
        kind = _options(grouping="standard", varyColors=False)
        shapes = element("c:lineChart", *kind, *series, *_options(marker=True), *axes)
    else:
        kind = _options(barDir="col", grouping="clustered", varyColors=False)
        shapes = element("c:barChart", *kind, *series, *_options(gapWidth=70), *axes)
    has_legend = len(chart.series) > 1 and not chart.is_dots
    look = element("a:rPr", _solid_fill(ACCENT), lang="en-US", sz=1300, b=True)
    heading = _text_body("c:rich", element("a:r", look, element("a:t", chart.title)))
    plot = element(
        "c:chart",
        element("c:title", element("c:tx", heading), *_options(overlay=False)),
        *_options(autoTitleDeleted=False),
        element("c:plotArea", element("c:layout"), shapes, *_axes(sheet, chart)),
        element("c:legend", *_options(legendPos="b", overlay=False)) if has_legend else None,
        *_options(plotVisOnly=True, dispBlanksAs="gap"),
    )
    font = element("a:defRPr", element("a:latin", typeface=FONT), sz=1000)
    return element(
        "c:chartSpace",
        *_options(roundedCorners=False),
        plot,
        element("c:spPr", _solid_fill("FFFFFF"), element("a:ln", element("a:noFill"))),
        _text_body("c:txPr", element("a:pPr", font)),
    )


def _axes(sheet: Sheet, chart: Chart) -> Iterator[Element]:
    """Yield the XML of a chart's category axis, and then of its value axis."""
    yield element(
        "c:catAx",
        *_options(axId=_CATEGORY_AXIS),
        element("c:scaling", *_options(orientation="minMax")),
        *_options(delete=False, axPos="b"),
        *_options(majorTickMark="none", minorTickMark="none", tickLblPos="low"),
        _light_line(),
        *_options(crossAx=_VALUE_AXIS, crosses="autoZero", noMultiLvlLbl=False),
    )
    least = 0 if sheet.chart_starts_at_zero else None
    yield element(
        "c:valAx",
        *_options(axId=_VALUE_AXIS),
        element("c:scaling", *_options(orientation="minMax", min=least)),
        *_options(delete=False, axPos="l"),
        element("c:majorGridlines", _light_line()),
        _number_format(chart),
        *_options(majorTickMark="none", minorTickMark="none", tickLblPos="nextTo"),
        _light_line(),
        *_options(crossAx=_CATEGORY_AXIS, crosses="autoZero", crossBetween="between"),
    )


def _series(sheet: Sheet, chart: Chart, column: int) -> Element:
    """Return the XML element of the chart series that shows one column of the sheet."""
    top, left, bottom, _ = chart.data
    index = chart.series.index(column)
    color, labels = SERIES_COLORS[index % len(SERIES_COLORS)], Area(top + 1, left, bottom, left)
    return element(
        "c:ser",
        *_options(idx=index, order=index),
        element("c:tx", _cell_reference(sheet, "str", Area(top, column, top, column))),
        *(
            (_dot_style if index == 0 else _line_style)(color)
            if chart.is_dots
            else _bar_style(chart, color)
        ),
        element(
            "c:cat",
            _grouped_categories(sheet, labels)
            if chart.is_dots
            else _cell_reference(sheet, "str", labels),
        ),
        element("c:val", _cell_reference(sheet, "num", Area(top + 1, column, bottom, column))),
        *_options(smooth=False if chart.is_dots else None),
    )


def _bar_style(chart: Chart, color: str) -> Iterator[Element]:
    """Yield the XML that styles a series as coloured bars, with labels if the chart has them."""
    yield element("c:spPr", _solid_fill(color))
    yield from _options(invertIfNegative=False)
    shown = _options(dLblPos="outEnd", **{f"show{part}": part == "Val" for part in _LABEL_PARTS})
    if chart.has_labels:
        yield element("c:dLbls", _number_format(chart), *shown)


def _dot_style(color: str) -> Iterator[Element]:
    """Yield the XML that styles a series as coloured dots with no line."""
    # LibreOffice takes a marker's colour from the series, and Excel from the marker.
    yield element("c:spPr", _solid_fill(color), element("a:ln", element("a:noFill")))
    look = element("c:spPr", _solid_fill(color), element("a:ln", element("a:noFill")))
    yield element("c:marker", *_options(symbol="circle", size=DOT_SIZE), look)


def _line_style(color: str) -> Iterator[Element]:
    """Yield the XML that styles a series as a coloured line with no markers."""
    yield element("c:spPr", element("a:ln", _solid_fill(color), w=_LINE_WIDTH))
    yield element("c:marker", *_options(symbol="none"))


def _cell_reference(sheet: Sheet, kind: str, area: Area) -> Element:
    """Return the XML of a reference to cells, whose `kind` is "str" or "num".

    The values are included for viewers that do not follow references.
    """
    count = _options(ptCount=area.bottom - area.top + 1)
    return element(
        f"c:{kind}Ref",
        element("c:f", reference(sheet.title, area.address("$"))),
        element(f"c:{kind}Cache", *count, *_points(sheet, area)),
    )


def _grouped_categories(sheet: Sheet, names: Area) -> Element:
    """Return the XML of category labels on two levels.

    The inner level is blank, so that each name stands centred under its group of points.
    """
    levels = element("c:lvl"), element("c:lvl", *_points(sheet, names))
    count = _options(ptCount=names.bottom - names.top + 1)
    both = names._replace(right=names.left + 1)
    return element(
        "c:multiLvlStrRef",
        element("c:f", reference(sheet.title, both.address("$"))),
        element("c:multiLvlStrCache", *count, *levels),
    )


def _points(sheet: Sheet, area: Area) -> Iterator[Element]:
    """Yield the XML of a cached point for each filled cell in an area's first column."""
    for index, row in enumerate(sheet.rows[area.top : area.bottom + 1]):
        if row and (value := value_of(row[area.left].value)) is not None:
            yield element("c:pt", element("c:v", text_of(value)), idx=index)


def _options(**values: object) -> list[Element]:
    """Return a chart element that holds one value for each keyword that is not None.

    Most of a chart consists of such elements, and their order matters.
    """
    return [element(f"c:{name}", val=value) for name, value in values.items() if value is not None]


def _text_body(name: str, paragraph: Element) -> Element:
    """Return a text element of the given name that holds one paragraph."""
    return element(name, element("a:bodyPr"), element("a:p", paragraph))


def _number_format(chart: Chart) -> Element:
    """Return the XML of a chart's number format, for its value axis or its labels."""
    return element("c:numFmt", formatCode=chart.number_format, sourceLinked=False)


def _light_line() -> Element:
    """Return the XML of the light grey line that is used for axes and gridlines."""
    return element("c:spPr", element("a:ln", _solid_fill("D9E0E5")))


def _solid_fill(color: str) -> Element:
    """Return the XML of a solid fill in a colour that is given as hex."""
    return element("a:solidFill", element("a:srgbClr", val=color))
