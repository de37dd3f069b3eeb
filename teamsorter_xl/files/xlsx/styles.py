"""Our styles, appended to a workbook's own so that every number in its sheets keeps its meaning."""

from lxml import etree

from teamsorter_xl.files.xlsx.markup import attribute
from teamsorter_xl.files.xlsx.package import MAIN, OFFICE_TYPE, Element, Package, child, tag
from teamsorter_xl.report.model import FONT, Style

_ORDER = ("numFmts", "fonts", "fills", "borders", "cellStyleXfs", "cellXfs", "cellStyles")
_FIRST_CUSTOM_FORMAT = 164
_PLAIN = 'numFmtId="0" fontId="0" fillId="0" borderId="0"'

# What a style sheet has to start with. Spreadsheets fix the first two fills.
_DEFAULTS = {
    "fonts": [f'<font><sz val="11"/><name val="{FONT}"/></font>'],
    "fills": [f'<fill><patternFill patternType="{kind}"/></fill>' for kind in ("none", "gray125")],
    "borders": ["<border/>"],
    "cellStyleXfs": [f"<xf {_PLAIN}/>"],
    "cellXfs": [f'<xf {_PLAIN} xfId="0"/>'],
    "cellStyles": ['<cellStyle name="Normal" xfId="0" builtinId="0"/>'],
}


class Styles:
    def __init__(self, package: Package, workbook_part: str) -> None:
        if not package.links(workbook_part, "styles"):
            empty = f'<styleSheet xmlns="{MAIN}"/>'
            package.write("xl/styles.xml", empty, f"{OFFICE_TYPE}.spreadsheetml.styles+xml")
            package.link(workbook_part, "styles", "xl/styles.xml")
        self._root = package.edit(package.links(workbook_part, "styles")[0].part)
        self._positions: dict[str, dict[object, int]] = {}
        self._numbers: dict[tuple[Style, bool], int] = {}
        for name, entries in _DEFAULTS.items():
            for entry in entries[len(child(self._root, name, _ORDER)) :]:
                self._append(name, _parse(entry))

    def number(self, style: Style, *, stays_text: bool) -> int:
        """`stays_text` keeps 007 or =1+1 from being converted when the cell is next edited."""
        if (style, stays_text) not in self._numbers:
            font = (
                f"<font>{'<b/>' * style.bold}{'<i/>' * style.italic}<sz val='{style.size}'/>"
                f"<color rgb='FF{style.color}'/><name val='{FONT}'/></font>"
            )
            fill = (
                f"<fill><patternFill patternType='solid'><fgColor rgb='FF{style.fill}'/>"
                "<bgColor indexed='64'/></patternFill></fill>"
            )
            self._numbers[style, stays_text] = self._position(
                "cellXfs",
                f"<xf numFmtId='{self._format_id(style.number_format)}' "
                f"fontId='{self._position('fonts', font)}' "
                f"fillId='{self._position('fills', fill) if style.fill else 0}' "
                f"borderId='{self._position('borders', '<border/>')}' xfId='0' "
                f"quotePrefix='{stays_text:d}' applyNumberFormat='1' applyFont='1' applyFill='1' "
                f"applyAlignment='1'><alignment horizontal='{style.align}' vertical='center' "
                f"wrapText='{style.wrap:d}'/></xf>",
            )
        return self._numbers[style, stays_text]

    def _format_id(self, code: str) -> int:
        if code == "General":
            return 0
        formats = child(self._root, "numFmts", _ORDER)
        ids = {each.get("formatCode"): int(each.get("numFmtId", 0)) for each in formats}
        if code not in ids:
            used = (int(each.get("numFmtId", 0)) for each in self._root.iter(tag("numFmt")))
            ids[code] = max([_FIRST_CUSTOM_FORMAT - 1, *used]) + 1
            self._append(
                "numFmts", _parse(f"<numFmt numFmtId='{ids[code]}' formatCode={attribute(code)}/>")
            )
        return ids[code]

    def _position(self, name: str, xml: str) -> int:
        """Reuses an equal entry, so that the style sheet does not grow from run to run."""
        if name not in self._positions:
            entries = enumerate(child(self._root, name, _ORDER))
            self._positions[name] = {_shape(entry): position for position, entry in entries}
        entry, positions = _parse(xml), self._positions[name]
        if _shape(entry) not in positions:
            positions[_shape(entry)] = self._append(name, entry)
        return positions[_shape(entry)]

    def _append(self, name: str, entry: Element) -> int:
        entries = child(self._root, name, _ORDER)
        entries.append(entry)
        entries.set("count", str(len(entries)))
        return len(entries) - 1


def _parse(xml: str) -> Element:
    return etree.fromstring(f'<holder xmlns="{MAIN}">{xml}</holder>')[0]


def _shape(entry: Element) -> object:
    return tuple((each.tag, tuple(sorted(each.items()))) for each in entry.iter())
