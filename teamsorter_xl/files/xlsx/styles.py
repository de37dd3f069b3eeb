"""Append styles to a workbook's style sheet, so that existing style numbers stay valid."""

from teamsorter_xl.files.xlsx.markup import Element, child, element, tag
from teamsorter_xl.files.xlsx.package import OFFICE_TYPE, Package
from teamsorter_xl.report.model import FONT, Style

_ORDER = ("numFmts", "fonts", "fills", "borders", "cellStyleXfs", "cellXfs", "cellStyles", "dxfs")
_FIRST_CUSTOM_FORMAT = 164
_APPLIED = dict.fromkeys(("applyNumberFormat", "applyFont", "applyFill", "applyAlignment"), True)


def _first_entries() -> dict[str, list[Element]]:
    """Return the entries that each list in a style sheet must start with.

    Spreadsheet programs reserve the first two fills.
    """
    plain = dict.fromkeys(("numFmtId", "fontId", "fillId", "borderId"), 0)
    return {
        "fonts": [element("font", element("sz", val=11), element("name", val=FONT))],
        "fills": [_pattern_fill("none"), _pattern_fill("gray125")],
        "borders": [element("border")],
        "cellStyleXfs": [element("xf", **plain)],
        "cellXfs": [element("xf", **plain, xfId=0)],
        "cellStyles": [element("cellStyle", name="Normal", xfId=0, builtinId=0)],
    }


def _pattern_fill(pattern: str, *colors: Element) -> Element:
    """Return the XML of a cell fill with this pattern and these colours."""
    return element("fill", element("patternFill", *colors, patternType=pattern))


def _font(style: Style) -> Element:
    """Return the XML of a style's font, for the style sheet."""
    return element(
        "font",
        element("b") if style.bold else None,
        element("i") if style.italic else None,
        element("sz", val=style.size),
        element("color", rgb=f"FF{style.color}"),
        element("name", val=FONT),
    )


class Styles:
    """The workbook's style sheet, which gives each report style a number, adding it if new."""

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
        """Return the number that cells use for a style, adding the style to the workbook if new.

        `stays_text` keeps 007 or =1+1 from being converted when the cell is next edited.
        """
        if (number := self._numbers.get((style, stays_text))) is None:
            colors = element("fgColor", rgb=f"FF{style.fill}"), element("bgColor", indexed=64)
            entry = element(
                "xf",
                element(
                    "alignment", horizontal=style.align, vertical="center", wrapText=style.wrap
                ),
                numFmtId=self._format_id(style.number_format),
                fontId=self._find_or_append("fonts", _font(style)),
                fillId=self._find_or_append("fills", _pattern_fill("solid", *colors))
                if style.fill
                else 0,
                borderId=self._find_or_append("borders", element("border")),
                xfId=0,
                quotePrefix=stays_text,
                **_APPLIED,
            )
            number = self._numbers[style, stays_text] = self._find_or_append("cellXfs", entry)
        return number

    def shows_a_date(self, number: int) -> bool:
        """Return whether cells with this style number show a number as a date or a time."""
        from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format

        ids = [
            cell_format.get("numFmtId", "0")
            for cell_format in child(self._root, "cellXfs", _ORDER)[number : number + 1]
        ]
        codes = {
            number_format.get("numFmtId"): number_format.get("formatCode")
            for number_format in self._root.iter(tag("numFmt"))
        }
        return any(
            is_date_format(codes.get(format_id) or BUILTIN_FORMATS.get(int(format_id)))
            for format_id in ids
        )

    def conditional_number(self, style: Style) -> int:
        """Return the number of a conditional format that applies only a style's colours."""
        font = element("font", element("color", rgb=f"FF{style.color}"))
        fill = element("fill", element("patternFill", element("bgColor", rgb=f"FF{style.fill}")))
        return self._find_or_append("dxfs", element("dxf", font, fill))

    def _format_id(self, code: str) -> int:
        """Return the ID of a number format's code, adding the format to the workbook if new."""
        if code == "General":
            return 0
        formats = child(self._root, "numFmts", _ORDER)
        ids = {
            number_format.get("formatCode"): int(number_format.get("numFmtId", 0))
            for number_format in formats
        }
        if code not in ids:
            used = (
                int(number_format.get("numFmtId", 0))
                for number_format in self._root.iter(tag("numFmt"))
            )
            ids[code] = max([_FIRST_CUSTOM_FORMAT - 1, *used]) + 1
            self._append("numFmts", element("numFmt", numFmtId=ids[code], formatCode=code))
        return ids[code]

    def _find_or_append(self, name: str, entry: Element) -> int:
        """Return an entry's position in the named list, appending it unless an equal one is there.

        Reusing entries keeps the style sheet from growing with each run.
        """
        if name not in self._positions:
            entries = enumerate(child(self._root, name, _ORDER))
            self._positions[name] = {
                _comparison_key(existing): position for position, existing in entries
            }
        positions = self._positions[name]
        if _comparison_key(entry) not in positions:
            positions[_comparison_key(entry)] = self._append(name, entry)
        return positions[_comparison_key(entry)]

    def _append(self, name: str, entry: Element) -> int:
        """Append an entry to the named list of the style sheet, and return its position."""
        entries = child(self._root, name, _ORDER)
        entries.append(entry)
        entries.set("count", str(len(entries)))
        return len(entries) - 1


def _comparison_key(entry: Element) -> object:
    """Return a hashable key that is equal for XML elements with equal tags and attributes."""
    return tuple((node.tag, tuple(sorted(node.items()))) for node in entry.iter())
