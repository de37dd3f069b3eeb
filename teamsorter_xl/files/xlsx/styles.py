"""Our styles, appended to a workbook's own so that every number in its sheets keeps its meaning."""

from teamsorter_xl.files.xlsx.markup import Element, child, element, tag
from teamsorter_xl.files.xlsx.package import OFFICE_TYPE, Package
from teamsorter_xl.report.model import FONT, Style

_ORDER = ("numFmts", "fonts", "fills", "borders", "cellStyleXfs", "cellXfs", "cellStyles", "dxfs")
_FIRST_CUSTOM_FORMAT = 164
_APPLIED = dict.fromkeys(("applyNumberFormat", "applyFont", "applyFill", "applyAlignment"), True)


def _first_entries() -> dict[str, list[Element]]:
    """What a style sheet has to start with. Spreadsheets fix the first two fills."""
    plain = dict.fromkeys(("numFmtId", "fontId", "fillId", "borderId"), 0)
    return {
        "fonts": [element("font", element("sz", val=11), element("name", val=FONT))],
        "fills": [_fill("none"), _fill("gray125")],
        "borders": [element("border")],
        "cellStyleXfs": [element("xf", **plain)],
        "cellXfs": [element("xf", **plain, xfId=0)],
        "cellStyles": [element("cellStyle", name="Normal", xfId=0, builtinId=0)],
    }


def _fill(pattern: str, *colors: Element) -> Element:
    return element("fill", element("patternFill", *colors, patternType=pattern))


def _font(style: Style) -> Element:
    return element(
        "font",
        element("b") if style.bold else None,
        element("i") if style.italic else None,
        element("sz", val=style.size),
        element("color", rgb=f"FF{style.color}"),
        element("name", val=FONT),
    )


class Styles:
    def __init__(self, package: Package, workbook_part: str) -> None:
        if not package.links(workbook_part, "styles"):
            kind = f"{OFFICE_TYPE}.spreadsheetml.styles+xml"
            package.write("xl/styles.xml", element("styleSheet"), kind)
            package.link(workbook_part, "styles", "xl/styles.xml")
        self._root = package.edit(package.links(workbook_part, "styles")[0].part)
        self._positions: dict[str, dict[object, int]] = {}
        self._numbers: dict[tuple[Style, bool], int] = {}
        for name, entries in _first_entries().items():
            for entry in entries[len(child(self._root, name, _ORDER)) :]:
                self._append(name, entry)

    def number(self, style: Style, *, stays_text: bool) -> int:
        """`stays_text` keeps 007 or =1+1 from being converted when the cell is next edited."""
        if (number := self._numbers.get((style, stays_text))) is None:
            colors = element("fgColor", rgb=f"FF{style.fill}"), element("bgColor", indexed=64)
            entry = element(
                "xf",
                element(
                    "alignment", horizontal=style.align, vertical="center", wrapText=style.wrap
                ),
                numFmtId=self._format_id(style.number_format),
                fontId=self._position("fonts", _font(style)),
                fillId=self._position("fills", _fill("solid", *colors)) if style.fill else 0,
                borderId=self._position("borders", element("border")),
                xfId=0,
                quotePrefix=stays_text,
                **_APPLIED,
            )
            number = self._numbers[style, stays_text] = self._position("cellXfs", entry)
        return number

    def shows_a_date(self, number: int) -> bool:
        """Tell whether the cells of this style show a number as a date or a time."""
        from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format

        ids = [
            each.get("numFmtId", "0")
            for each in child(self._root, "cellXfs", _ORDER)[number : number + 1]
        ]
        codes = {
            each.get("numFmtId"): each.get("formatCode") for each in self._root.iter(tag("numFmt"))
        }
        return any(is_date_format(codes.get(own) or BUILTIN_FORMATS.get(int(own))) for own in ids)

    def on_top(self, style: Style) -> int:
        """Its colours alone, for a conditional format."""
        font = element("font", element("color", rgb=f"FF{style.color}"))
        fill = element("fill", element("patternFill", element("bgColor", rgb=f"FF{style.fill}")))
        return self._position("dxfs", element("dxf", font, fill))

    def _format_id(self, code: str) -> int:
        if code == "General":
            return 0
        formats = child(self._root, "numFmts", _ORDER)
        ids = {each.get("formatCode"): int(each.get("numFmtId", 0)) for each in formats}
        if code not in ids:
            used = (int(each.get("numFmtId", 0)) for each in self._root.iter(tag("numFmt")))
            ids[code] = max([_FIRST_CUSTOM_FORMAT - 1, *used]) + 1
            self._append("numFmts", element("numFmt", numFmtId=ids[code], formatCode=code))
        return ids[code]

    def _position(self, name: str, entry: Element) -> int:
        """Reuses an equal entry, so that the style sheet does not grow from run to run."""
        if name not in self._positions:
            entries = enumerate(child(self._root, name, _ORDER))
            self._positions[name] = {_shape(each): position for position, each in entries}
        positions = self._positions[name]
        if _shape(entry) not in positions:
            positions[_shape(entry)] = self._append(name, entry)
        return positions[_shape(entry)]

    def _append(self, name: str, entry: Element) -> int:
        entries = child(self._root, name, _ORDER)
        entries.append(entry)
        entries.set("count", str(len(entries)))
        return len(entries) - 1


def _shape(entry: Element) -> object:
    return tuple((each.tag, tuple(sorted(each.items()))) for each in entry.iter())
