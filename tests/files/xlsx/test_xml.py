"""XML that is parsed, edited and written again, as lxml reads it before and after."""

import re
from io import BytesIO
from random import Random

import pytest
from lxml import etree

from teamsorter_xl import FileError
from teamsorter_xl.files.xlsx.book import XlsxBook
from teamsorter_xl.files.xlsx.graft import graft
from teamsorter_xl.files.xlsx.markup import LINKS, MAIN, element
from teamsorter_xl.files.xlsx.package import Package
from teamsorter_xl.files.xlsx.parsing import parse, streamed
from teamsorter_xl.files.xlsx.writing import xml_of
from teamsorter_xl.report.model import Style, StyledCell
from teamsorter_xl.report.titles import WORKINGS
from teamsorter_xl.season.storage.titles import Placement
from tests.books import ROSTER, loaded, parts, rewritten, xlsx

PART = "xl/worksheets/sheet1.xml"
TEXTS = ["", "a", " b ", "\r\n", "\t", "&amp;", "<c>", "]]>", "\"'", "Zoë", "🏐", "\x85"]
SHEET = f"""<worksheet xmlns="{MAIN}" xmlns:mc="urn:mc" xmlns:ac="urn:ac" xmlns:unused="urn:unused"
 mc:Ignorable="ac unused"><dimension ref="A1:D6"/><cols><col min="3" max="3" style="1"/></cols>
<sheetData><row r="1" spans="1:2" ac:note="a>b"><c r="A1" t="inlineStr"><is><t
 xml:space="preserve"> Zoë&#13;
</t></is></c><c r="B1" s="1"><v>1</v></c></row>
<row r="2"><c r="A2"><v>2</v></c><c r="B2"><f t="shared" si="0" ref="B2:B3">A2*2</f><v>4</v></c>
<c r="D2" s="1"/></row><row r="3"><c r="A3"><f>{WORKINGS}!A1</f><v>3</v></c>
<c r="B3"><f t="shared" si="0"/><v>6</v></c></row><row r="5" hidden="1"/>
<row r="6"><c r="A6"><v>6</v></c></row></sheetData>
<mc:AlternateContent xmlns:ac="urn:other"><mc:Choice Requires="ac"><row xmlns="urn:drawing">1</row>
</mc:Choice></mc:AlternateContent></worksheet>"""


def with_prefix(xml):
    xml = re.sub(r"<(/?)(?=[a-zA-Z]+[\s/>])", r"<\1x:", xml)
    return xml.replace(' xmlns="', ' xmlns:x="')


SPELLINGS = {
    "plain": str.encode,
    "with a mark of UTF-8": lambda xml: xml.encode("utf-8-sig"),
    "UTF-16": lambda xml: f'<?xml version="1.0" encoding="UTF-16"?>{xml}'.encode("utf-16"),
    "Latin-1": lambda xml: f"<?xml version='1.0' encoding='ISO-8859-1'?>{xml}".encode("latin-1"),
    "prefixed": lambda xml: with_prefix(xml).encode(),
    "single quotes": lambda xml: xml.replace('"', "'").encode(),
    "comments": lambda xml: xml.replace("</row>", '</row><!-- <row r="4"><c/></row> -->').encode(),
    "CDATA": lambda xml: xml.replace(">A2*2<", "><![CDATA[A2*2]]><").encode(),
    "declared on rows": lambda xml: (
        xml.replace("<row r=", '<row xmlns:n="urn:n" r=').replace("<f", '<f n:a="1"').encode()
    ),
}
spellings = pytest.mark.parametrize("spell", SPELLINGS.values(), ids=SPELLINGS)


def canonical(xml):
    """Return the standard form of some XML, which keeps its prefixes, used or not."""
    return etree.tostring(etree.fromstring(xml), method="c14n", with_comments=False)


def made_up_xml(random, known, depth=0):
    """Return an element that binds prefixes anew, and never two of them to one namespace."""
    declared = {
        prefix: f"urn:{prefix}:{random.randrange(3)}" if prefix or random.random() < 0.7 else ""
        for prefix in random.sample(["", "x", "r", "x14ac"], random.choice([0, 0, 1, 3]))
    }
    known = known | declared
    prefixes = ["", *(f"{prefix}:" for prefix in known if prefix)]

    def text():
        return "".join(
            f"&#{ord(c)};" for c in "".join(random.choices(TEXTS, k=random.randrange(3)))
        )

    name = random.choice(prefixes) + random.choice("abc")
    attributes = {f"xmlns:{prefix}".rstrip(":"): uri for prefix, uri in declared.items()}
    attributes |= {random.choice(prefixes) + key: text() for key in random.sample("abc", 2)}
    attributes |= random.choice([{}, {"xml:space": "preserve"}])
    children = (made_up_xml(random, known, depth + 1) for _ in range(random.randrange(5 - depth)))
    start = " ".join([name, *(f'{key}="{value}"' for key, value in attributes.items())])
    return f"<{start}>{text()}{''.join(child + text() for child in children)}</{name}>"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_any_xml_comes_back_with_its_prefixes_and_its_spaces(encoding):
    random = Random(encoding)
    for _ in range(100):
        xml = made_up_xml(random, {}).encode(encoding)
        cut = random.randrange(len(xml))
        assert canonical(xml_of(parse([xml[:cut], xml[cut:]]))) == canonical(xml)


def test_a_new_element_takes_the_prefixes_there_are_and_rebinds_none():
    root = parse([f'<r:sheets xmlns:r="{MAIN}" xmlns="urn:theirs"/>'.encode()])
    root.append(element("sheet", name="a\x01\tb", r_id="rId1"))
    (sheet,) = etree.fromstring(xml_of(root))
    assert (sheet.prefix, sheet.tag) == ("r", f"{{{MAIN}}}sheet")
    assert sheet.attrib == {"name": "a\tb", f"{{{LINKS}}}id": "rId1"}


def test_a_long_list_is_streamed_whole_and_in_order():
    xml = b"<a><b/><list>%b</list><b/></a>" % b"".join(b"<b>%d</b>" % n for n in range(20_000))
    assert [int(entry.text) for entry in streamed([xml], "list")] == list(range(20_000))


def workbook_with(sheet):
    def add_a_style(workbook):
        workbook.worksheets()[0].write("A1", "Name", workbook.add_format({"bold": True}))

    return rewritten(xlsx(ROSTER, add_a_style), lambda name, data: sheet if name == PART else data)


def grafted(sheet, placement):
    graft(package := Package(workbook_with(sheet)), placement)
    return BytesIO(package.to_bytes())


def edited(sheet, values):
    edits = {place: StyledCell(value, Style()) for place, value in values.items()}
    return grafted(sheet, Placement([], edits={"Roster": edits}))


def replaced(xml, changes):
    for old, new in changes.items():
        assert xml.count(old) == 1
        xml = xml.replace(old, new)
    return xml


@spellings
def test_edited_cells_are_all_that_changes(spell):
    saved = edited(spell(SHEET), {(1, 2): 7, (2, 1): 8, (2, 2): 9, (4, 0): 10, (5, 0): 11})
    changes = {
        '<dimension ref="A1:D6"/>': "",
        ' spans="1:2"': "",
        "<v>1</v></c></row>\n": '<v>1</v></c><c r="C1" s="1"><v>7</v></c></row>',
        '"B2"><f t="shared" si="0" ref="B2:B3">A2*2</f><v>4</v></c>\n': (
            '"B2" s="0"><v>8</v></c><c r="C2" s="1"><v>9</v></c>'
        ),
        '<f t="shared" si="0"/>': "<f>A3*2</f>",
        '<row r="5" hidden="1"/>\n': (
            '<row r="4"><c r="A4" s="0"><v>10</v></c></row>'
            '<row r="5" hidden="1"><c r="A5" s="0"><v>11</v></c></row>'
        ),
    }
    expected = canonical(spell(replaced(SHEET, changes)))
    new_row = b'<row xmlns:n="urn:n" r="4">', b'<row r="4">'
    assert canonical(parts(saved)[PART]) == expected.replace(*new_row)


@spellings
def test_a_sheet_that_is_set_aside_loses_just_its_formulas_that_read_the_workings(spell):
    saved = grafted(spell(SHEET), Placement([], set_aside={"Roster": "Kept"}))
    expected = replaced(SHEET, {f"<f>{WORKINGS}!A1</f>": ""})
    assert canonical(parts(saved)[PART]) == canonical(spell(expected))


def test_a_filled_down_formula_that_reads_the_workings_goes_from_every_cell():
    sheet = replaced(SHEET, {"A2*2": f"{WORKINGS}!A2"}).encode()
    saved = grafted(sheet, Placement([], set_aside={"Roster": "Kept"}))
    assert [loaded(saved)["Kept"][address].value for address in ("B2", "B3")] == [4, 6]
    assert b"<f" not in parts(saved)[PART]


@spellings
def test_a_sheet_is_read_alike_however_it_is_spelt(spell):
    book = XlsxBook(workbook_with(spell(SHEET)))
    assert book.grid("Roster").rows == {1: ["Zoë", 1], 2: [2, 4], 3: [3, 6], 6: [6]}
    assert book.formulas("Roster")[3, 1] == "A3*2"


@pytest.mark.parametrize(
    ("rows", "kept"),
    [
        ("<sheetData/>", {}),
        (
            "<sheetData><row><c><v>1</v></c></row><row><c/><c/><c><v>2</v></c></row></sheetData>",
            {"A1": 1, "C2": 2},
        ),
    ],
    ids=["no rows", "no addresses"],
)
def test_cells_land_in_their_places_on_a_sheet_that_leaves_things_out(rows, kept):
    sheet = f'<worksheet xmlns="{MAIN}">{rows}</worksheet>'.encode()
    saved = edited(sheet, {(2, 1): " <a>\r", (2, 4): 1.5, (4, 0): "007"})
    found = {cell.coordinate: cell.value for row in loaded(saved).active for cell in row}
    new = {"B2": " <a>\r", "E2": 1.5, "A4": "007"}
    assert {address: value for address, value in found.items() if value} == kept | new


FAULTS = {
    "an entity": lambda xml: b'<!DOCTYPE a [<!ENTITY a "b">]>' + xml,
    "a late document type": lambda xml: b" " * 100_000 + b"<!DOCTYPE a>" + xml,
    "a document type in UTF-16": lambda xml: f"<!DOCTYPE a>{xml.decode()}".encode("utf-16"),
    "deep nesting": lambda xml: xml.replace(b"><", b">" + b"<a>" * 300 + b"</a>" * 300 + b"<", 1),
    "an endless text": lambda xml: xml.replace(b"><", b">" + b" " * 10_100_000 + b"<", 1),
    "cut short": lambda xml: xml[:-5],
}


@pytest.mark.parametrize("part", ["xl/workbook.xml", "xl/styles.xml", PART])
@pytest.mark.parametrize("spoil", FAULTS.values(), ids=FAULTS)
def test_xml_that_no_spreadsheet_writes_is_refused(part, spoil):
    def change(name, data):
        return spoil(data.partition(b"?>")[2]) if name == part else data

    package = Package(rewritten(xlsx(ROSTER), change))
    with pytest.raises(FileError, match="damaged"):
        graft(package, Placement([], set_aside={"Roster": "Kept"}))
