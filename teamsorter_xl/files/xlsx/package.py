"""Edit an .xlsx file as a zip of parts. Parts that are not replaced are copied unparsed."""

import posixpath
from collections.abc import Iterator
from functools import lru_cache, partial, reduce
from importlib.resources import files
from io import BytesIO
from itertools import count
from typing import NamedTuple
from urllib.parse import unquote
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo
from zlib import crc32

from teamsorter_xl.core.errors import FileError
from teamsorter_xl.core.limits import MAX_UNPACKED_BYTES
from teamsorter_xl.files.damage import refusing_damage
from teamsorter_xl.files.xlsx.markup import LINKS, Element, element
from teamsorter_xl.files.xlsx.parsing import parse
from teamsorter_xl.files.xlsx.writing import xml_of

CHUNK_BYTES = 1 << 21
OFFICE_TYPE = "application/vnd.openxmlformats-officedocument"
_LINKS_TYPE = "application/vnd.openxmlformats-package.relationships+xml"
_TYPES_PART = "[Content_Types].xml"


class Link(NamedTuple):
    """A relationship from one part of the package to another, such as to a chart."""

    id: str
    kind: str
    part: str


def open_zip(data: bytes) -> ZipFile:
    """Return bytes as a zip archive, or raise `FileError` if it is damaged or too large."""
    with refusing_damage():
        archive = ZipFile(BytesIO(data))
    if sum(info.file_size for info in archive.infolist()) > MAX_UNPACKED_BYTES:
        raise FileError(
            f"This file unpacks to more than the limit of {MAX_UNPACKED_BYTES // 10**6} MB."
        )
    return archive


class Package:
    """A workbook's zip of parts, with edits held in memory until `to_bytes`."""

    def __init__(self, data: bytes) -> None:
        self._zip = open_zip(data)
        self._written: dict[str, bytes | Element] = {}
        self._parsed: dict[str, Element] = {}
        self._names = dict.fromkeys(name for name in self._zip.namelist() if name[-1] != "/")

    @classmethod
    def blank(cls) -> "Package":
        """Return the package of a workbook that has no sheets yet."""
        empty = BytesIO()
        ZipFile(empty, "w").close()
        package = cls(empty.getvalue())
        by_ending = {"xml": "application/xml", "rels": _LINKS_TYPE}.items()
        usual = (element("types:Default", Extension=e, ContentType=kind) for e, kind in by_ending)
        package.write(_TYPES_PART, element("types:Types", *usual))
        views = element("bookViews", element("workbookView"))
        workbook = element("workbook", views, element("sheets"))
        package.write("xl/workbook.xml", workbook, f"{OFFICE_TYPE}.spreadsheetml.sheet.main+xml")
        package.link("", "officeDocument", "xl/workbook.xml")
        theme = parse([(files(__package__) / "theme.xml").read_bytes()])
        package.write("xl/theme/theme1.xml", theme, f"{OFFICE_TYPE}.theme+xml")
        package.link("xl/workbook.xml", "theme", "xl/theme/theme1.xml")
        return package

    def __contains__(self, name: str) -> bool:
        """Return whether the package has a part of this name."""
        return name in self._names

    def chunks(self, name: str) -> Iterator[bytes]:
        """Yield a part's bytes in chunks, since one part can be too large to hold at once."""
        part = self._written.get(name)
        if part is None:
            with refusing_damage(), self._zip.open(name) as stream:
                yield from iter(partial(stream.read, CHUNK_BYTES), b"")
        elif isinstance(part, bytes):
            yield part
        else:
            yield xml_of(part)

    def checksum(self, name: str) -> str:
        """Return a short text that changes with a part's bytes."""
        return f"{reduce(lambda so_far, chunk: crc32(chunk, so_far), self.chunks(name), 0):08x}"

    def size_of(self, name: str) -> int:
        """Return the unpacked size of a part in bytes, as it was in the original file."""
        with refusing_damage():
            return self._zip.getinfo(name).file_size

    def peek(self, name: str) -> Element:
        """Return a part's XML for reading. Use `edit` to make changes that are sure to be saved."""
        part = self._written.get(name)
        if part is not None:
            return parse([part]) if isinstance(part, bytes) else part
        if name not in self._parsed:
            self._parsed[name] = parse(self.chunks(name))
        return self._parsed[name]

    def edit(self, name: str) -> Element:
        """Return a part's XML for editing. Changes to it are saved with the package."""
        root = self._written[name] = self.peek(name)
        return root

    def write(self, name: str, part: Element | bytes, content_type: str | None = None) -> None:
        """Add or replace a part. A new part is registered under `content_type`, if given."""
        if content_type and name not in self:
            entry = element("types:Override", PartName=f"/{name}", ContentType=content_type)
            self.edit(_TYPES_PART).append(entry)
        self._names[name], self._written[name] = None, part

    def set_content_type(self, name: str, content_type: str) -> None:
        """Change the content type of a part, if the package lists one for that part by name."""
        for entry in self.edit(_TYPES_PART):
            if entry.get("PartName") == f"/{name}":
                entry.set("ContentType", content_type)

    def free_name(self, pattern: str) -> str:
        """Return the first unused part name made by putting 1, 2, 3 and so on into a pattern."""
        taken = {name.casefold() for name in self._names}
        return next(pattern.format(n) for n in count(1) if pattern.format(n) not in taken)

    def links(self, owner: str, kind: str | None = None) -> list[Link]:
        """Return the links from the part `owner`, either all of them or those of one kind."""
        if _links_part(owner) not in self:
            return []
        links = [
            _link(owner, link.get("Id", ""), link.get("Type", ""), link.get("Target", ""))
            for link in self.peek(_links_part(owner))
        ]
        return [link for link in links if kind in (None, link.kind)]

    def link(self, owner: str, kind: str, part: str) -> str:
        """Add a link of some kind from the part `owner` to another part, and return its ID."""
        if _links_part(owner) not in self:
            self.write(_links_part(owner), element("links:Relationships"))
        taken = {link.id for link in self.links(owner)}
        link_id = next(f"rId{n}" for n in count(1) if f"rId{n}" not in taken)
        target = posixpath.relpath(f"/{part}", f"/{posixpath.dirname(owner)}")
        entry = element("links:Relationship", Id=link_id, Type=f"{LINKS}/{kind}", Target=target)
        self.edit(_links_part(owner)).append(entry)
        return link_id

    def unlink(self, owner: str, kind: str) -> None:
        """Remove the parts of one kind that `owner` links to, and the links to them."""
        for link in self.links(owner, kind):
            self._drop(link.part)
            links = self.edit(_links_part(owner))
            links.remove(next(entry for entry in links if entry.get("Id") == link.id))

    def drop_links(self, owner: str) -> None:
        """Remove the drawings and charts under `owner`, and its links to anything else."""
        for link in self.links(owner):
            if link.kind in ("drawing", "chart", "chartStyle", "chartColorStyle"):
                self.drop_links(link.part)
                self._drop(link.part)
        self._drop(_links_part(owner))

    def _drop(self, name: str) -> None:
        """Remove a part from the package, along with its entry among the content types."""
        self._names.pop(name, None)
        self._written.pop(name, None)
        types = self.edit(_TYPES_PART)
        for override in [entry for entry in types if entry.get("PartName") == f"/{name}"]:
            types.remove(override)

    def to_bytes(self) -> bytes:
        """Return the bytes of the whole workbook file, with all the edits in it."""
        output = BytesIO()
        with ZipFile(output, "w") as archive:
            for name in self._names:
                entry = ZipInfo(name)  # with its fixed date, the same sheets make the same file
                entry.compress_type = ZIP_DEFLATED
                with archive.open(entry, "w") as target:
                    target.writelines(self.chunks(name))
        return output.getvalue()


@lru_cache(1000)
def _link(owner: str, link_id: str, link_type: str, target: str) -> Link:
    """Return the link that an entry describes. Each save asks for every one of them many times."""
    part = posixpath.normpath(posixpath.join("/", posixpath.dirname(owner), unquote(target)))
    return Link(link_id, link_type.rpartition("/")[2], part.lstrip("/"))


def _links_part(owner: str) -> str:
    """Return the name of the `.rels` part that holds the links from `owner`."""
    folder, name = posixpath.split(owner)
    return posixpath.join(folder, "_rels", f"{name}.rels")
