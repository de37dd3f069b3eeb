"""Parse the XML of a part, and refuse any that is broken or that no spreadsheet would write."""

from collections.abc import Iterable, Iterator
from typing import Any, NoReturn
from xml.etree.ElementTree import Element, TreeBuilder, XMLParser
from xml.parsers.expat import ParserCreate

from teamsorter_xl.core.errors import FileError
from teamsorter_xl.files.damage import DAMAGED, refusing_damage

_MOST_LEVELS = 256
_MOST_BYTES_BETWEEN_TAGS = 10_000_000
_PIECE_BYTES = 1 << 15


def parse(chunks: Iterable[bytes]) -> Element:
    """Return the root element of some XML, without any comments.

    Namespace declarations stay as attributes, such as `xmlns:x14ac`. ElementTree would drop them,
    but Excel refuses a file whose `mc:Ignorable` names a prefix that is not declared.
    """
    *_, document = _growing(chunks, _DeclarationKeeper())
    parents = [document]
    for _ in range(_MOST_LEVELS):  # what is nested more deeply could not be written out again
        if not (parents := [child for parent in parents for child in parent if len(child)]):
            return document[0]
    raise FileError(DAMAGED)


def streamed(chunks: Iterable[bytes], list_tag: str) -> Iterator[Element]:
    """Yield each child of the element that has this tag, holding only a few at a time."""
    entries = None
    for document in _growing(chunks, TreeBuilder()):
        if entries is None:
            entries = next(document.iter(list_tag), None)
        if entries is not None:
            yield from entries[:-1]  # the last may be unfinished
            del entries[:-1]
    yield from () if entries is None else entries


class _DeclarationKeeper(TreeBuilder):
    """A builder that gives each element its namespace declarations as attributes."""

    def __init__(self) -> None:
        super().__init__()
        self._declared: dict[str, str] = {}

    def start_ns(self, prefix: str, namespace: str) -> None:
        """Note a declaration, which belongs to the next element."""
        self._declared[f"xmlns:{prefix}" if prefix else "xmlns"] = namespace

    def start(self, tag: Any, attributes: dict[Any, Any], /) -> Element:
        """Open an element, and return it."""
        if self._declared:
            attributes, self._declared = self._declared | attributes, {}
        return super().start(tag, attributes)


def _growing(chunks: Iterable[bytes], builder: TreeBuilder) -> Iterator[Element]:
    """Yield an element that holds the root, each time that a little more has been parsed."""
    document = newest = builder.start("document", {})
    parser, since_a_tag = XMLParser(target=builder), 0
    with refusing_damage():
        for piece in _pieces(chunks):
            parser.feed(piece)
            before, newest = newest, _newest_in(document)
            since_a_tag = since_a_tag + len(piece) if newest is before else 0
            if since_a_tag > _MOST_BYTES_BETWEEN_TAGS:
                _refuse()
            yield document
        parser.close()
    yield document


def _newest_in(element: Element) -> Element:
    """Return the element that was opened last, unless it is nested too deeply."""
    for _ in range(_MOST_LEVELS):
        if not len(element):
            return element
        element = element[-1]
    raise FileError(DAMAGED)


def _pieces(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """Yield the chunks in small pieces, but refuse a document type, as its entities can swell."""
    prolog = ParserCreate()
    prolog.StartDoctypeDeclHandler, prolog.StartElementHandler = _refuse, _end_prolog
    is_in_prolog = True
    for chunk in chunks:
        for start in range(0, len(chunk), _PIECE_BYTES):
            piece = chunk[start : start + _PIECE_BYTES]
            try:
                if is_in_prolog:
                    prolog.Parse(piece)
            except StopIteration:
                is_in_prolog = False
            yield piece


def _end_prolog(*_: object) -> NoReturn:
    """Stop a parser at the first element, after which there can be no document type."""
    raise StopIteration


def _refuse(*_: object) -> NoReturn:
    """Report the file as damaged."""
    raise FileError(DAMAGED)
