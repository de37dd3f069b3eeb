"""Write elements as XML, with the namespace prefixes that they were declared with.

ElementTree's own writer invents prefixes, takes them from a global table, and is slower.
"""

import re
from collections.abc import Callable
from io import StringIO

from teamsorter_xl.files.xlsx.markup import NOT_XML, Element, usual_prefix

_DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
_BUILT_IN = {"xml": "http://www.w3.org/XML/1998/namespace"}
# A parser turns a bare return into a newline, and in an attribute turns all three into spaces.
_IN_TEXT = {"&": "&amp;", "<": "&lt;", ">": "&gt;", "\r": "&#13;"}
_IN_ATTRIBUTES = _IN_TEXT | {'"': "&quot;", "\n": "&#10;", "\t": "&#9;"}


def xml_of(root: Element) -> bytes:
    """Return the bytes of a part that has this root element."""
    output = StringIO()
    output.write(_DECLARATION)
    _write(root, _Scope(_BUILT_IN), output.write)
    return output.getvalue().encode()


def _escaper(escapes: dict[str, str]) -> Callable[[str], str]:
    """Return a function that escapes some characters, and drops those that XML forbids."""
    special = re.compile(f"[{''.join(escapes)}{NOT_XML}]")

    def replacement(match: re.Match[str]) -> str:
        """Return what is written for a special character."""
        return escapes.get(match[0], "")

    return lambda text: special.sub(replacement, text)


_escaped_text, _escaped_value = _escaper(_IN_TEXT), _escaper(_IN_ATTRIBUTES)


class _Scope:
    """The prefixes that are in force at an element, and how the names met so far are written."""

    def __init__(self, namespaces: dict[str, str]) -> None:
        self._namespaces = namespaces
        self.tags: dict[str, str] = {}
        self.keys: dict[str, str] = {}

    def enter(self, node: Element) -> tuple["_Scope", str]:
        """Return the scope inside an element, which knows its names, and its attributes as XML.

        Any namespace that the element needs and that has no prefix yet is declared on it.
        """
        declared = {key[6:]: value for key, value in node.items() if _is_declaration(key)}
        attributes = {key: value for key, value in node.items() if not _is_declaration(key)}
        namespaces = self._namespaces | declared
        tag = _written_name(node.tag, namespaces, declared, takes_default=True)
        keys = {k: _written_name(k, namespaces, declared, takes_default=False) for k in attributes}
        scope = _Scope(namespaces) if declared else self
        scope.tags[node.tag] = tag
        scope.keys |= keys
        written = {f"xmlns:{prefix}".rstrip(":"): value for prefix, value in declared.items()}
        written |= {keys[key]: value for key, value in attributes.items()}
        return scope, "".join(f' {key}="{_escaped_value(value)}"' for key, value in written.items())


def _is_declaration(key: str) -> bool:
    """Return whether an attribute declares a namespace."""
    return key.partition(":")[0] == "xmlns"


def _written_name(
    name: str, namespaces: dict[str, str], declared: dict[str, str], *, takes_default: bool
) -> str:
    """Return a name with its prefix. A prefix that is new is added to both dictionaries."""
    if not name.startswith("{"):
        return name
    namespace, _, local = name[1:].rpartition("}")
    fitting = (p for p, known in namespaces.items() if known == namespace and (p or takes_default))
    if (prefix := min(fitting, key=bool, default=None)) is None:
        prefix = usual_prefix(namespace)
        while prefix in namespaces:
            prefix += "n"
        namespaces[prefix] = declared[prefix] = namespace
    return f"{prefix}:{local}" if prefix else local


def _write(node: Element, scope: _Scope, write: Callable[[str], object]) -> None:
    """Write an element with all that is in it, and any text that follows it."""
    try:  # nearly every element has only names that were met before, and declares nothing
        tag, attributes = scope.tags[node.tag], ""
        for key, value in node.items():
            attributes += (
                f' {scope.keys[key]}="{value if value.isalnum() else _escaped_value(value)}"'
            )
    except KeyError:
        scope, attributes = scope.enter(node)
        tag = scope.tags[node.tag]
    text = node.text or ""
    if text and not text.isalnum():
        text = _escaped_text(text)
    if len(node):
        write(f"<{tag}{attributes}>{text}")
        for child in node:
            _write(child, scope, write)
        write(f"</{tag}>")
    else:
        write(f"<{tag}{attributes}>{text}</{tag}>" if text else f"<{tag}{attributes}/>")
    if node.tail:
        write(_escaped_text(node.tail))
