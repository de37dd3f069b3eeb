"""What is saved while a search runs is kept."""

import os
import subprocess
import sys

import pytest

from teamsorter_xl import FileError, schedule_workbook, sort_workbook
from teamsorter_xl.cli.main import main
from teamsorter_xl.files.headless import run_on_file
from teamsorter_xl.jobs.catalogue import SORT
from tests.books import ROSTER, cells, column, edit, saved, titles

SHEETS = {
    "Roster": ROSTER,
    "Availability": [["Name", "2027-03-01"], *([name, "x"] for name, _ in ROSTER[1:])],
}


def sort_while(meanwhile, source, target):
    waiting = [meanwhile]

    def watch(_):
        while waiting:
            waiting.pop()()
        return False

    return run_on_file(SORT, source, target, {"teams": 2}, watch)


@pytest.fixture
def path(tmp_path):
    return saved(tmp_path / "a.xlsx", SHEETS)


def test_a_save_during_the_search(path):
    run = sort_while(lambda: edit(path, "Roster", A10="Ivy", B10=5), path, path)
    assert (cells(path, "Roster")[-1], "Ivy" in column(path, "Team")) == (["Ivy", 5], True)
    assert "saved while Team Sorter was working" in run.warnings[0]


def test_a_save_at_the_last_moment(path, monkeypatch):
    saves = [lambda: edit(path, "Roster", D1="Paid")]
    monkeypatch.setattr(os, "fsync", lambda _: saves and saves.pop()())
    sort_workbook(path, path, teams=2)
    assert (cells(path, "Roster")[0][-1], "Teams" in titles(path)) == ("Paid", True)


def test_a_workbook_that_was_opened_meanwhile_is_not_replaced(path):
    with pytest.raises(FileError, match="open in another program"):
        sort_while(path.with_name("~$a.xlsx").touch, path, path)
    assert titles(path) == list(SHEETS)


def test_another_runs_sheets_are_kept(path):
    sort_while(lambda: schedule_workbook(path, path, time_limit=0.1), path, path)
    assert set(titles(path)) >= {"Teams", "Schedule"}
    run = sort_while(lambda: sort_workbook(path, path, teams=4), path, path)
    assert (cells(path, "Teams")[-1][0], "This replaced" in run.replaced) == ("Team 2", True)
    main(["undo", str(path)])
    assert cells(path, "Teams")[-1][0] == "Team 4"


@pytest.mark.trial
def test_runs_at_the_same_moment_take_turns(path):
    jobs = [["sort", "--teams", "2"], ["schedule"], ["sort", "--teams", "4"]]
    command = [sys.executable, "-m", "teamsorter_xl"]
    runs = [subprocess.Popen([*command, *job, str(path), "--in-place"]) for job in jobs]
    assert [run.wait() for run in runs] == [0, 0, 0]
    assert set(titles(path)) >= {"Teams", "Schedule"}
    assert list(path.parent.iterdir()) == [path]


def test_an_output_that_is_edited_during_the_search_keeps_the_edit(path):
    output = sort_workbook(path, teams=2).path
    run = sort_while(lambda: edit(output, "Roster", A2="Zed"), path, None)
    assert (run.path.name, cells(output, "Roster")[1][0]) == ("a-teams.xlsx", "Zed")
