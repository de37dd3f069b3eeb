"""Parse the XML of a part, and refuse any that is broken or that no spreadsheet would write."""

from collections.abc import Iterable, Iterator
from typing import Any, Literal, NoReturn
from xml.etree.ElementTree import Element, XMLPullParser
from xml.parsers.expat import ParserCreate

from teamsorter_xl.core.errors import FileError
from teamsorter_xl.files.damage import DAMAGED, refusing_damage

_MOST_LEVELS = 256
_MOST_BYTES_BETWEEN_TAGS = 10_000_000


def parse(chunks: Iterable[bytes]) -> Element:
    """Return the root element of some XML, without any comments.

    Namespace declarations stay as attributes, such as `xmlns:x14ac`. ElementTree would drop them,
    but Excel refuses a file whose `mc:Ignorable` names a prefix that is not declared.
    """
    root: Element | None = None
    declared: dict[str, str] = {}
    with refusing_damage():
        for event, found in _events(chunks, "start-ns", "start"):
            if event == "start-ns":
                prefix, namespace = found
                declared[f"xmlns:{prefix}" if prefix else "xmlns"] = namespace
            elif declared or root is None:
                found.attrib, declared = declared | found.attrib, {}
                root = found if root is None else root
    if root is None or _is_too_deep(root):
        raise FileError(DAMAGED)
    return root


def streamed(chunks: Iterable[bytes], wanted: str) -> Iterator[Element]:
    """Yield each element with the wanted tag, and then empty it to save memory."""
    for _, element in _events(chunks, "end"):
        if element.tag == wanted:
            yield element
            element.clear()


def check(chunks: Iterable[bytes]) -> None:
    """Raise `FileError` if some XML is broken. This is far quicker than building its elements."""
    parser = ParserCreate(namespace_separator=" ")
    with refusing_damage():
        for chunk in _guarded(chunks):
            parser.Parse(chunk)
        parser.Parse(b"", True)


def _events(
    chunks: Iterable[bytes], *kinds: Literal["start-ns", "start", "end"]
) -> Iterator[tuple[str, Any]]:
    """Yield the parser's events of some kinds, as it reads the chunks."""
    parser: Any = XMLPullParser(kinds)
    for chunk in _guarded(chunks):
        parser.feed(chunk)
        yield from parser.read_events()
    parser.close()
    yield from parser.read_events()


def _guarded(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """Yield the chunks, but refuse an endless text or a document type, as entities can swell."""
    prolog = ParserCreate()
    prolog.StartDoctypeDeclHandler, prolog.StartElementHandler = _refuse, _end_prolog
    is_in_prolog, since_a_tag = True, 0
    for chunk in chunks:
        since_a_tag = 0 if b"<" in chunk else since_a_tag + len(chunk)
        if since_a_tag > _MOST_BYTES_BETWEEN_TAGS:
            _refuse()
        try:
            if is_in_prolog:
                prolog.Parse(chunk)
        except StopIteration:
            is_in_prolog = False
        yield chunk


def _refuse(*_: object) -> NoReturn:
    """Report the file as damaged."""
    raise FileError(DAMAGED)


def _end_prolog(*_: object) -> NoReturn:
    """Stop a parser at the first element, after which there can be no document type."""
    raise StopIteration


def _is_too_deep(root: Element) -> bool:
    """Return whether elements are nested too deeply to be written out again."""
    parents = [root]
    for _ in range(_MOST_LEVELS):
        if not (parents := [child for parent in parents for child in parent if len(child)]):
            return False
    return True
