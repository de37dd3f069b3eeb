"""Keeping teams takes this roster's newest result, and says from which file."""

import os
import shutil
from io import BytesIO
from pathlib import Path

import openpyxl
import pytest

from teamsorter_xl import InputError, schedule_workbook, sort_workbook
from tests.books import ROSTER, edit, fill_in, saved, team_of, xlsx

CSV = "".join(f"{name},{rating}\n" for name, rating in ROSTER)


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def roster(name):
    path = Path(name)
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(CSV.encode() if path.suffix == ".csv" else xlsx(ROSTER))
    return path


def make(source, names, target=None):
    return sort_workbook(source, target, team_names=names).path


def kept(source, target=None, **settings):
    """The first team's name, and the notes."""
    run = sort_workbook(source, target, **{"keep": True} | settings)
    return min(team_of(run).values()), " ".join(run.notes + run.warnings)


def resave(path):
    edit(path, "Roster", K1="mine")


@pytest.mark.parametrize("is_edited", [False, True])
@pytest.mark.parametrize(("one", "other"), [("mon/r.csv", "thu/r.csv"), ("r.csv", "r.xlsx")])
def test_another_rosters_output_is_never_taken(one, other, is_edited):
    first = make(roster(one), "A, B", ".")
    if is_edited:
        resave(first)
    with pytest.raises(InputError, match="no teams to keep yet"):
        kept(roster(other), ".")
    make(other, "C, D", ".")
    assert [kept(source, ".")[0] for source in (one, other)] == ["A", "C"]
    assert "[r-teams-2.xlsx]Teams" in kept(other, ".")[1]


def test_an_older_output_that_was_saved_last_is_not_taken():
    first = make(roster("r.csv"), "A, B")
    second = make("r.csv", "C, D", "final.xlsx")
    resave(first)
    os.utime(second, (0, 0))
    assert "[final.xlsx]Teams" in kept("r.csv", BytesIO())[1]
    fill_in(first, "Shirt", {"Ann": 7})
    with pytest.raises(InputError, match=r"both in r-teams\.xlsx and in final\.xlsx.*--previous"):
        kept("r.csv")
    assert [kept("r.csv", **choice)[0] for choice in ({"previous": first}, {})] == ["A", "A"]


def test_the_newest_is_found_whatever_was_deleted_copied_or_renamed():
    first = make(roster("r.csv"), "A, B")
    make("r.csv", "C, D", "week 2.xlsx")
    first.unlink()
    assert kept("r.csv")[0] == "C"
    make(shutil.copy(first, "a trial.xlsx"), "E, F")
    assert kept("r.csv")[0] == "C"
    Path("a trial.xlsx").unlink()
    renamed = first.rename("Autumn.xlsx")
    assert (make("r.csv", "G, H"), first.exists()) == (renamed, False)


def test_an_output_in_another_folder_is_followed():
    make(roster("r.csv"), "A, B")
    Path("out").mkdir()
    make("r.csv", "C, D", "out/final.xlsx")
    assert kept("r.csv")[0] == "C"


def test_the_sources_own_teams_count_only_while_they_are_the_newer():
    source = roster("r.xlsx")
    make(source, "A, B", source)
    make(source, "C, D")
    assert kept(source)[0] == "C"
    make(source, "E, F", source)
    team, notes = kept(source)
    assert (team, "[r.xlsx]Teams" in notes) == ("E", True)
    fill_in("r-teams.xlsx", "Shirt", {"Ann": 7})
    fill_in(source, "Shirt", {"Ann": 8})
    with pytest.raises(InputError, match=r"changed both in r\.xlsx and in r-teams\.xlsx"):
        kept(source)


def test_a_folder_may_move(tmp_path):
    resave(make(roster("club/r.csv"), "A, B"))
    shutil.move("club", "moved")
    assert kept("moved/r.csv")[0] == "A"


def test_an_edited_output_that_names_no_source_is_still_found():
    workbook = openpyxl.load_workbook(output := make(roster("r.csv"), "A, B"))
    del workbook.defined_names["_TeamSorter_Season"]
    workbook.save(output)
    assert kept("r.csv")[0] == "A"


def test_previous_names_the_file_and_needs_no_keep():
    make(roster("week1.csv"), "A, B")
    assert kept(roster("week2.csv"), previous=Path("week1-teams.xlsx"), keep=None)[0] == "A"
    Path("other.csv").write_text("Team,Name\nA,Zed\nB,Yan\n")
    for file, words in (("none.xlsx", "no such file"), ("other.csv", "None of its players")):
        with pytest.raises(InputError, match=words):
            kept("week2.csv", previous=file)


def test_on_the_settings_sheet_it_is_a_file_beside_the_workbook_and_never_one_on_a_server():
    output = make(roster("club/old.csv"), "A, B")
    sheets = {"Roster": ROSTER, "Settings": [["Previous results", output.name]]}
    assert kept(saved(Path("club/new.xlsx"), sheets))[0] == "A"
    sheets["Settings"][0][1] = str(output.resolve())
    with pytest.raises(InputError, match="cannot name a file here"):
        kept(BytesIO(xlsx(sheets)))


def test_a_schedule_is_tied_to_its_source_too():
    for name in ("s.csv", "s.tsv"):
        Path(name).write_text("Name,2027-03-01\nAnn,x\nBob,x\nCy,x\nDee,x\n")
    output = schedule_workbook("s.csv").path
    with pytest.raises(InputError, match=r'teamsorter import "s.tsv" "s-schedule.xlsx"'):
        schedule_workbook("s.tsv", keep_until="2027-03-01")
    run = schedule_workbook("s.tsv", keep_until="2027-03-01", previous=output)
    assert "The schedule so far was read from [s-schedule.xlsx]Schedule." in "".join(run.notes)
