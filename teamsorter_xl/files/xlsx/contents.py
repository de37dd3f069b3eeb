"""The workbook part: its list of sheets and its names."""

from datetime import date, datetime

from teamsorter_xl.core.errors import FileError
from teamsorter_xl.files.damage import DAMAGED
from teamsorter_xl.files.xlsx.markup import Element, child, element, tag
from teamsorter_xl.files.xlsx.package import OFFICE_TYPE, Package
from teamsorter_xl.season.storage.marks import MARK_PREFIX

_ORDER = (
    *("fileVersion", "fileSharing", "workbookPr", "workbookProtection", "bookViews", "sheets"),
    *("functionGroups", "externalReferences", "definedNames", "calcPr"),
)


class Contents:
    def __init__(self, package: Package) -> None:
        self._package = package
        if not (links := package.links("", "officeDocument")):
            raise FileError(DAMAGED)
        self.part = links[0].part
        self.root = package.edit(self.part)
        if self.root.tag != tag("workbook"):
            raise FileError(
                "This is not an ordinary Excel workbook (it may be Strict Open XML). "
                "In Excel, use Save As and choose Excel Workbook (.xlsx)."
            )

    @property
    def titles(self) -> list[str]:
        """Of all sheets, chart sheets too, in order."""
        return [sheet.get("name", "") for sheet in self._child("sheets")]

    @property
    def worksheets(self) -> dict[str, str]:
        """Each worksheet's part, by title."""
        parts = {link.id: link.part for link in self._package.links(self.part, "worksheet")}
        ids = ((s.get("name", ""), s.get(tag("r:id"), "")) for s in self._child("sheets"))
        return {title: parts[link_id] for title, link_id in ids if link_id in parts}

    @property
    def names(self) -> list[tuple[str, str]]:
        return [(n.get("name", ""), n.text or "") for n in self.root.iter(tag("definedName"))]

    @property
    def marks(self) -> dict[str, str]:
        return {
            name.removeprefix(MARK_PREFIX): formula.strip('"')
            for name, formula in self.names
            if name.startswith(MARK_PREFIX)
        }

    @property
    def active_title(self) -> str | None:
        view = self.root.find(f"{tag('bookViews')}/{tag('workbookView')}")
        position = 0 if view is None else int(view.get("activeTab", 0))
        return next(iter(self.titles[position:]), None)

    @property
    def epoch(self) -> date:
        """The day that its dates count from."""
        settings = self.root.find(tag("workbookPr"))
        is_from_1904 = settings is not None and settings.get("date1904") in ("1", "true")
        return datetime(1904, 1, 1) if is_from_1904 else datetime(1899, 12, 30)

    def add_sheet(self, title: str) -> str:
        """Last, since names refer to their sheets by position. Returns the new part."""
        part = self._package.free_name("xl/worksheets/sheet{}.xml")
        self._package.write(part, b"", f"{OFFICE_TYPE}.spreadsheetml.worksheet+xml")
        sheets = self._child("sheets")
        number = 1 + max((int(sheet.get("sheetId", 0)) for sheet in sheets), default=0)
        link_id = self._package.link(self.part, "worksheet", part)
        sheets.append(element("sheet", name=title, sheetId=number, r_id=link_id))
        return part

    def set_aside(self, title: str, new_title: str) -> str:
        """Its contents go last under the new title, and leave it empty. Returns their part."""
        part = self.worksheets[title]
        self.add_sheet(new_title)
        own, last = (self._sheet(each) for each in (title, new_title))
        link_id = own.get(tag("r:id"), "")
        own.set(tag("r:id"), last.get(tag("r:id"), ""))
        last.set(tag("r:id"), link_id)
        self._package.write(self.worksheets[title], element("worksheet"))
        return part

    def set_hidden(self, title: str, *, is_hidden: bool) -> None:
        self._sheet(title).attrib.pop("state", "")
        if is_hidden and title != self.active_title:
            self._sheet(title).set("state", "hidden")

    def _sheet(self, title: str) -> Element:
        return self._child("sheets")[self.titles.index(title)]

    def set_name(self, name: str, formula: str, *, hidden: bool, on: str | None = None) -> None:
        self.drop_name(name, on)
        entry = element(
            "definedName", name=name, localSheetId=self._scope(on), hidden=hidden or None
        )
        entry.text = formula
        self._child("definedNames").append(entry)

    def drop_name(self, name: str, on: str | None) -> None:
        names, wanted = self._child("definedNames"), (name, self._scope(on))
        for old in [n for n in names if (n.get("name"), n.get("localSheetId")) == wanted]:
            names.remove(old)

    def _scope(self, title: str | None) -> str | None:
        return None if title is None else str(self.titles.index(title))

    def set_mark(self, mark: str, text: str) -> None:
        self.set_name(MARK_PREFIX + mark, f'"{text}"', hidden=True)

    def recalculate_on_opening(self) -> None:
        self._child("calcPr").set("fullCalcOnLoad", "1")

    def _child(self, name: str) -> Element:
        return child(self.root, name, _ORDER)
