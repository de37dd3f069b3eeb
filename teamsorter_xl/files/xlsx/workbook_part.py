"""Read and edit the workbook part of a package, which lists the sheets and defined names."""

from datetime import datetime

from teamsorter_xl.core.errors import FileError
from teamsorter_xl.files.damage import DAMAGED
from teamsorter_xl.files.xlsx.markup import Element, child, element, tag
from teamsorter_xl.files.xlsx.package import OFFICE_TYPE, Package
from teamsorter_xl.season.storage.marks import MARK_PREFIX

_ORDER = (
    *("fileVersion", "fileSharing", "workbookPr", "workbookProtection", "bookViews", "sheets"),
    *("functionGroups", "externalReferences", "definedNames", "calcPr"),
)


class WorkbookPart:
    """The workbook part lists a package's sheets and names. Changes to it are saved."""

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
        """Return the titles of all the sheets in order, including chart sheets."""
        return [sheet.get("name", "") for sheet in self._child("sheets")]

    @property
    def hidden_titles(self) -> set[str]:
        """Return the titles of the sheets that are hidden."""
        sheets = self._child("sheets")
        return {s.get("name", "") for s in sheets if s.get("state", "visible") != "visible"}

    @property
    def worksheets(self) -> dict[str, str]:
        """Return the name of each worksheet's part, by the sheet's title."""
        parts = {link.id: link.part for link in self._package.links(self.part, "worksheet")}
        ids = ((s.get("name", ""), s.get(tag("r:id"), "")) for s in self._child("sheets"))
        return {title: parts[link_id] for title, link_id in ids if link_id in parts}

    @property
    def names(self) -> list[tuple[str, str]]:
        """Return each defined name in the workbook, paired with its formula."""
        return [(n.get("name", ""), n.text or "") for n in self.root.iter(tag("definedName"))]

    @property
    def marks(self) -> dict[str, str]:
        """Return the text of each of Team Sorter's hidden names, by its unprefixed name."""
        return {
            name.removeprefix(MARK_PREFIX): formula.strip('"')
            for name, formula in self.names
            if name.startswith(MARK_PREFIX)
        }

    @property
    def active_title(self) -> str | None:
        """Return the title of the sheet that the workbook opens on, or None if there is none."""
        view = self.root.find(f"{tag('bookViews')}/{tag('workbookView')}")
        position = 0 if view is None else int(view.get("activeTab", 0))
        return next(iter(self.titles[position:]), None)

    @property
    def epoch(self) -> datetime:
        """Return the day from which the workbook's dates are counted."""
        settings = self.root.find(tag("workbookPr"))
        is_from_1904 = settings is not None and settings.get("date1904") in ("1", "true")
        return datetime(1904, 1, 1) if is_from_1904 else datetime(1899, 12, 30)

    def add_sheet(self, title: str) -> str:
        """Add an empty sheet at the end, and return the name of its part.

        It must go last, since defined names refer to their sheets by position.
        """
        part = self._package.free_name("xl/worksheets/sheet{}.xml")
        self._package.write(part, b"", f"{OFFICE_TYPE}.spreadsheetml.worksheet+xml")
        sheets = self._child("sheets")
        number = 1 + max((int(sheet.get("sheetId", 0)) for sheet in sheets), default=0)
        link_id = self._package.link(self.part, "worksheet", part)
        sheets.append(element("sheet", name=title, sheetId=number, r_id=link_id))
        return part

    def set_aside(self, title: str, new_title: str) -> str:
        """Move a sheet's contents to a new last sheet, and return the name of their part.

        The original sheet keeps its title and position, and is left empty.
        """
        part = self.worksheets[title]
        self.add_sheet(new_title)
        original, last = (self._sheet(sheet_title) for sheet_title in (title, new_title))
        link_id = original.get(tag("r:id"), "")
        original.set(tag("r:id"), last.get(tag("r:id"), ""))
        last.set(tag("r:id"), link_id)
        self._package.write(self.worksheets[title], element("worksheet"))
        return part

    def move(self, title: str, before: str | None) -> None:
        """Move a sheet to stand before another, or last. All that goes by position follows it."""
        sheets, moved = self._child("sheets"), self._sheet(title)
        was = list(sheets)
        sheets.remove(moved)
        sheets.insert(len(sheets) if before is None else self.titles.index(before), moved)
        now = {str(was.index(sheet)): str(position) for position, sheet in enumerate(sheets)}
        for name in self.root.iter(tag("definedName")):
            if (scope := name.get("localSheetId", "")) in now:
                name.set("localSheetId", now[scope])
        if not self.root.findall(f"{tag('bookViews')}/*"):
            self._child("bookViews").append(element("workbookView"))
        for view in self.root.iter(tag("workbookView")):
            view.set("activeTab", now.get(view.get("activeTab", "0"), "0"))

    def set_hidden(self, title: str, *, is_hidden: bool) -> None:
        """Hide or show a sheet. The sheet that the workbook opens on is never hidden."""
        self._sheet(title).attrib.pop("state", "")
        if is_hidden and title != self.active_title:
            self._sheet(title).set("state", "hidden")

    def _sheet(self, title: str) -> Element:
        """Return the XML entry of the sheet with this title in the list of sheets."""
        return self._child("sheets")[self.titles.index(title)]

    def set_name(self, name: str, formula: str, *, hidden: bool, on: str | None = None) -> None:
        """Create or replace a defined name, for the whole workbook or for the sheet titled `on`."""
        self.drop_name(name, on)
        entry = element(
            "definedName", name=name, localSheetId=self._scope(on), hidden=hidden or None
        )
        entry.text = formula
        self._child("definedNames").append(entry)

    def drop_name(self, name: str, on: str | None) -> None:
        """Remove a defined name from the sheet titled `on`, or with None from the workbook."""
        names, wanted = self._child("definedNames"), (name, self._scope(on))
        for old in [n for n in names if (n.get("name"), n.get("localSheetId")) == wanted]:
            names.remove(old)

    def _scope(self, title: str | None) -> str | None:
        """Return a sheet's position as a defined name's scope, or None for the whole workbook."""
        return None if title is None else str(self.titles.index(title))

    def set_mark(self, mark: str, text: str) -> None:
        """Store a text in the workbook as one of Team Sorter's hidden names."""
        self.set_name(MARK_PREFIX + mark, f'"{text}"', hidden=True)

    def recalculate_on_opening(self) -> None:
        """Mark the workbook so that Excel recalculates every formula when it is next opened."""
        self._child("calcPr").set("fullCalcOnLoad", "1")

    def _child(self, name: str) -> Element:
        """Return the named child of the workbook element, creating it in its place if need be."""
        return child(self.root, name, _ORDER)
