"""Keeping teams takes this roster's newest result, and says from which file."""

import os
import shutil
from io import BytesIO
from pathlib import Path

import openpyxl
import pytest

from teamsorter_xl import InputError, schedule_workbook, sort_workbook
from teamsorter_xl.files.finding import FolderIndex
from teamsorter_xl.season.season import Season
from tests.books import (
    ROSTER,
    asked,
    cells,
    column,
    edit,
    fill_in,
    ratings,
    said,
    saved,
    team_of,
    titles,
    xlsx,
)

CSV = "".join(f"{name},{rating}\n" for name, rating in ROSTER)

pytestmark = pytest.mark.sweep(3)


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
    """Return the first team's name, and the run's notes and warnings."""
    run = sort_workbook(source, target, **{"keep": True} | settings)
    return min(team_of(run).values()), " ".join(run.notes + run.warnings)


def rate(source, name, rating):
    if source.suffix == ".csv":
        source.write_text(CSV.replace(f"{name},{dict(ROSTER)[name]}", f"{name},{rating}"))
    else:
        fill_in(source, "Rating", {name: rating}, "Roster")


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
    assert "Teams in r-teams-2.xlsx" in kept(other, ".")[1]


def test_an_older_output_that_was_saved_last_is_not_taken():
    first = make(roster("r.csv"), "A, B")
    second = make("r.csv", "C, D", "final.xlsx")
    resave(first)
    os.utime(second, (0, 0))
    assert "Teams in final.xlsx" in kept("r.csv", BytesIO())[1]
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
    assert (team, "Teams in r.xlsx" in notes) == ("E", True)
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
    with pytest.raises(InputError, match=r'teamsorter import "s\.tsv" "s-schedule\.xlsx"'):
        schedule_workbook("s.tsv", keep_until="2027-03-01")
    run = schedule_workbook("s.tsv", keep_until="2027-03-01", previous=output)
    assert "The schedule so far was read from Schedule in s-schedule.xlsx." in "".join(run.notes)


def test_fresh_reads_no_season():
    output = make(roster("r.csv"), "A, B")
    fill_in(output, "Shirt", {"Ann": 7})
    run = sort_workbook("r.csv", teams=2, fresh=True)
    assert set(team_of(run).values()) == {"Team 1", "Team 2"}
    assert "Shirt" not in cells(output, "Teams")[0]
    assert column("r-teams-backup.xlsx", "Shirt")["Ann"] == 7
    with pytest.raises(InputError, match="no teams to keep yet"):
        kept("r.csv", fresh=True)


@pytest.mark.parametrize("as_given", [bytes, BytesIO])
def test_bytes_read_no_season_unless_they_are_given_one(as_given):
    output = sort_workbook(as_given(CSV.encode()), "out.xlsx", team_names="A, B").path
    with pytest.raises(InputError, match="no teams to keep yet"):
        kept(as_given(CSV.encode()))
    assert kept(as_given(CSV.encode()), previous=output)[0] == "A"
    assert kept(as_given(CSV.encode()), output)[0] == "A"
    run = sort_workbook(as_given(CSV.encode()), output, teams=2)
    assert set(team_of(run).values()) == {"Team 1", "Team 2"}


def test_a_workbook_of_ones_own_changes_only_in_place(run):
    before = roster("r.xlsx").read_bytes()
    Path("newer.csv").write_text(f"{CSV}Ivy,5\n")
    for command in (
        "sort r.xlsx --teams 2",
        "record r.xlsx",
        "rounds r.xlsx --rounds 2 --time-limit 0.1",
        "fixtures r.xlsx --first-date 2040-01-07",
        "share r.xlsx",
        "undo r.xlsx",
        "import newer.csv r.xlsx",
        "new-season r.xlsx",
    ):
        assert (run(*command.split())[0], Path("r.xlsx").read_bytes()) == (0, before), command
    assert (run("sort", "r.xlsx", "--in-place")[0], "Teams" in titles("r.xlsx")) == (0, True)


@pytest.mark.parametrize("name", ["r.csv", "r.xlsx"])
def test_changes_to_the_list_and_to_its_output_are_both_kept(name):
    output = make(source := roster(name), "A, B")
    fill_in(output, "Rating", {"Ann": 1}, "Roster")
    fill_in(output, "Shirt", {"Bob": 7})
    rate(source, "Cy", 10)
    run = sort_workbook(source, keep=True)
    assert (ratings(run)["Ann"], ratings(run)["Cy"], column(output, "Shirt")["Bob"]) == (1, 10, 7)


@pytest.mark.parametrize("name", ["r.csv", "r.xlsx"])
def test_a_cell_that_has_changed_in_both_is_asked_about(name):
    output = make(source := roster(name), "A, B")
    fill_in(output, "Rating", {"Cy": 1}, "Roster")
    rate(source, "Cy", 10)
    before = source.read_bytes(), output.read_bytes()
    (question,) = asked(sort_workbook, source, keep=True)
    assert ("Cy" in question.text, (source.read_bytes(), output.read_bytes())) == (True, before)


def test_a_list_under_a_new_name_is_pointed_to_its_season(run):
    make(roster("week1.csv"), "A, B")
    Path("strangers.csv").write_text("Ann,1\nXia,2\nYan,3\nZed,4\n")
    assert "same players" not in said(sort_workbook("strangers.csv", teams=2))
    Path("week2.csv").write_text(CSV.replace("Ann", "Ivy"))
    pointer = 'teamsorter import "week2.csv" "week1-teams.xlsx"'
    with pytest.raises(InputError, match=pointer):
        kept("week2.csv")
    assert pointer not in said(sort_workbook("week2.csv", BytesIO(), teams=2, fresh=True))
    assert pointer in said(sort_workbook("week2.csv", teams=2))
    Path("week2-teams.xlsx").unlink()
    assert run("import", "week2.csv", "week1-teams.xlsx")[0] == 0
    assert kept("week2.csv")[0] == "A"


@pytest.mark.parametrize("step", [1, -1])
def test_no_files_time_counts(step):
    source = roster("r.xlsx")
    files = [make(source, "A, B", source), make(source, "C, D"), make(source, "E, F", "z.xlsx")]
    for day, path in enumerate(files[::step]):
        os.utime(path, (86_400 * (5000 + day),) * 2)
    assert kept(source)[0] == "E"


def test_an_output_with_no_tie_is_still_found_after_a_run_on_it():
    sort_workbook(CSV.encode(), download := BytesIO(), team_names="A, B")
    Path("r-teams.xlsx").write_bytes(download.getvalue())
    make("r-teams.xlsx", "C, D")
    assert kept(roster("r.csv"))[0] == "C"


@pytest.mark.parametrize(("name", "seasons"), [("r.csv", []), ("r.xlsx", ["r.xlsx"])])
def test_an_update_loads_the_season_once_and_looks_for_outputs_once(monkeypatch, name, seasons):
    make(roster(name), "A, B")
    loaded, looks, load, look = [], [], Season.__init__, FolderIndex.__init__
    monkeypatch.setattr(
        Season, "__init__", lambda new, *given: load(new, *given) or loaded.append(new.file_name)
    )
    monkeypatch.setattr(
        FolderIndex, "__init__", lambda *given: look(*given) or looks.append(given[1])
    )
    kept(name)
    assert (loaded, looks) == ([*seasons, "r-teams.xlsx"], [Path()])
