"""Build the XML elements of the .xlsx format, with the right namespaces."""

import re
from functools import cache
from xml.etree.ElementTree import Element as Element

_SCHEMAS = "http://schemas.openxmlformats.org"
MAIN = f"{_SCHEMAS}/spreadsheetml/2006/main"
LINKS = f"{_SCHEMAS}/officeDocument/2006/relationships"
CHART = f"{_SCHEMAS}/drawingml/2006/chart"
_NAMESPACES = {
    "": MAIN,
    "r": LINKS,
    "c": CHART,
    "a": f"{_SCHEMAS}/drawingml/2006/main",
    "xdr": f"{_SCHEMAS}/drawingml/2006/spreadsheetDrawing",
    "links": f"{_SCHEMAS}/package/2006/relationships",
    "types": f"{_SCHEMAS}/package/2006/content-types",
}
_WITHOUT_PREFIX = ("", "links", "types")

# Spreadsheets read `_x0041_` as `A`, so text that really says that needs an escape of its own.
_LOOKS_ESCAPED = re.compile("_(?=x[0-9A-Fa-f]{4}_)")
_ESCAPED = re.compile("_x([0-9A-Fa-f]{4})_")
NOT_XML = "\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff"
_FORBIDDEN = re.compile(f"[{NOT_XML}]")


@cache
def tag(name: str) -> str:
    """Return the tag with its full namespace for a name such as `sheet` or `c:chart`."""
    prefix, _, local = name.rpartition(":")
    return f"{{{_NAMESPACES[prefix]}}}{local}"


def usual_prefix(namespace: str) -> str:
    """Return the prefix that a namespace is given in a part that does not declare it."""
    prefix = next(prefix for prefix, known in _NAMESPACES.items() if known == namespace)
    return "" if prefix in _WITHOUT_PREFIX else prefix


def element(name: str, /, *contents: Element | str | None, **attributes: object) -> Element:
    """Return a new XML element with the given children, text and attributes.

    Contents and attributes that are None are left out. The attribute `r_id` is written as `r:id`.
    """
    made = Element(tag(name))
    for key, value in attributes.items():
        if value is not None:
            shown = str(int(value) if isinstance(value, bool) else value)
            made.set(tag("r:id") if key == "r_id" else key, shown)
    for content in contents:
        if isinstance(content, str):
            made.text = storable_text(content)
        elif content is not None:
            made.append(content)
    return made


def child(parent: Element, name: str, order: tuple[str, ...]) -> Element:
    """Return the child element called `name`, creating it if there is none.

    A new child is inserted after the children that come before it in `order`.
    """
    found = parent.find(tag(name))
    if found is None:
        earlier = set(map(tag, order[: order.index(name)]))
        position = max(
            (i + 1 for i, sibling in enumerate(parent) if sibling.tag in earlier), default=0
        )
        parent.insert(position, found := element(name))
    return found


def storable_text(text: str) -> str:
    """Return a text without characters that XML forbids, and with `_x0041_` and such escaped."""
    if text.isprintable() and "_x" not in text:  # as nearly all text is, and quick to tell
        return text
    return _FORBIDDEN.sub("", _LOOKS_ESCAPED.sub("_x005F_", text))


def unescaped_text(text: str) -> str:
    """Return a stored text with `_x0041_` and such turned into the characters they stand for."""
    return _ESCAPED.sub(lambda match: chr(int(match[1], 16)), text) if "_x" in text else text
