"""Text inside a sheet's XML."""

import re
from html import escape

# Spreadsheets read `_x0041_` as `A`, so text that really says that needs an escape of its own.
_LOOKS_ESCAPED = re.compile("_(?=x[0-9A-Fa-f]{4}_)")
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def text(value: str) -> str:
    return escape(_NOT_XML.sub("", _LOOKS_ESCAPED.sub("_x005F_", value)), quote=False)


def attribute(value: str) -> str:
    return f'"{escape(value)}"'


def reference(title: str, address: str) -> str:
    return "'" + title.replace("'", "''") + f"'!{address}"
