"""What the organiser has typed comes through a click as it was."""

from datetime import date, datetime, time
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import MagicMock

import pytest
import xlwings as xw

from teamsorter_xl.excel import live_book
from teamsorter_xl.excel.values import cell_of, times_in, value_to_write
from tests.excel import uno_engine
from tests.excel.test_replacing import league
from tests.office import alerts

MACROS = ["current", "format-2.xlsm"]


def beside(document, name, header):
    (headers,) = document.cell("Teams!A1:M1").getDataArray()
    names = [row[1] for row in document.rows("Teams")]
    return document.sheet("Teams").getCellByPosition(headers.index(header), names.index(name))


@pytest.mark.parametrize("macros", MACROS)
def test_an_array_formula_and_a_time_outlast_sorting_and_undo(office, tmp_path, macros):
    document = league(office, tmp_path, macros)
    document.cell("Teams!I1:J1").setDataArray((("Best", "Arrives"),))
    for row in range(2, 6):
        document.cell(f"Teams!I{row}").ArrayFormula = f"=MAX(IF(A$2:A$5=A{row};C$2:C$5))"
    name, typed = document.cell("Teams!B2").String, document.cell("Teams!J2:J3")
    typed.setDataArray(((18.5 / 24,), (0.25,)))
    formats = document.uno.NumberFormats
    locale = formats.getByKey(0).Locale
    document.cell("Teams!J2").NumberFormat = formats.queryKey("HH:MM", locale, False)
    other = document.cell("Teams!B3").String
    for caption in ("Sort Teams", "Sort Teams", "Undo"):
        assert "kept" not in alerts(document.run_button(caption))
        best = [beside(document, name, "Best") for name in ("Ann", "Bob", "Cy", "Dee")]
        assert [cell.Value for cell in best] == [7, 5, 5, 7]
        assert all(cell.ArrayFormula for cell in best)
        assert [beside(document, n, "Arrives").String for n in (name, other)] == ["18:30", "0.25"]


@pytest.mark.parametrize(
    ("cell", "carried"),
    [
        ({"HasArray": False}, "SUM(A:A*2)"),
        ({"HasArray": True, "CurrentArray": SimpleNamespace(Count=1)}, "{=SUM(A:A*2)}"),
        ({"HasArray": True, "CurrentArray": SimpleNamespace(Count=4)}, "[=SUM(A:A*2)]"),
        ({"HasArray": False, "SavedAsArray": True, "HasSpill": False}, "{=SUM(A:A*2)}"),
    ],
)
def test_excel_is_asked_about_arrays_where_the_macros_do_not_tell(cell, carried, monkeypatch):
    monkeypatch.setattr(live_book, "sys", SimpleNamespace(platform="win32"))
    answers = {"Marks": "Macros=2", "Extent": "2,2,0", "Formulas": "2,2,SUM(A:A*2)\n"}
    book = MagicMock()
    book.name = "a.xlsm"
    book.app.macro = lambda name: lambda *_: answers.get(name.partition("TeamSorter")[2], "Teams")
    book.sheets["Teams"].range().api = SimpleNamespace(**cell)
    assert live_book.LiveBook(book).formulas("Teams") == {(2, 1): carried}


def test_a_workbook_at_a_onedrive_address_shares_into_documents(office, tmp_path, monkeypatch):
    def untraceable(_):
        raise xw.XlwingsError("Couldn't find your local OneDrive file")

    document = league(office, tmp_path)
    monkeypatch.setattr(uno_engine.Book, "fullname", property(untraceable))
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    assert str(tmp_path / "Documents/league-share") in alerts(document.run_button("Share"))
    assert list(tmp_path.glob("Documents/league-share/**/Teams.pdf"))
    document.cell("Settings!A98:B98").setDataArray((("Previous results", "last.xlsx"),))
    said = alerts(document.run_button("Update Teams"))
    assert ("last.xlsx" in said, "Excel said" in said) == (True, False)


@pytest.mark.parametrize(
    ("value", "handed_over"),
    [
        (time(18, 0), 0.75),
        (time(0, 0), 0),
        (date(2040, 1, 7), datetime(2040, 1, 7)),
        (date(1871, 3, 27), "'1871-03-27"),
    ],
)
def test_only_what_excel_has_a_type_for_is_handed_over(value, handed_over):
    assert value_to_write(value) == handed_over


def test_a_time_that_comes_as_a_date_is_a_time():
    assert cell_of(datetime(1899, 12, 30, 18, 30)) == time(18, 30)


@pytest.mark.parametrize(
    ("code", "is_a_time"),
    [("h:mm AM/PM", True), ("mm:ss", True), ("[h]:mm", True), ("General", False), ("0.0%", False)],
)
def test_a_column_in_one_format_takes_one_call(code, is_a_time):
    asked = []
    found = dict(times_in(["At", 0.75, None, 0.5, 3.0], lambda *rows: asked.append(rows) or code))
    assert (found, asked) == ({1: time(18), 3: time(12)} if is_a_time else {}, [(1, 3)])
