"""Nothing that a run replaces is gone."""

from pathlib import Path

import openpyxl
import pytest

from teamsorter_xl import schedule_workbook, sort_workbook
from teamsorter_xl.report.record import Record
from teamsorter_xl.season.storage.marks import MEMORY
from tests.books import ROSTER, cells, column, edit, fill_in, members, saved, team_of, titles

CSV = "Name,Rating,Wit\n" + "".join(f"{name},{rating},{len(name)}\n" for name, rating in ROSTER[1:])

pytestmark = pytest.mark.sweep(3)


@pytest.fixture(params=["csv", "beside", "in place"])
def files(request, tmp_path, monkeypatch):
    """Return the source, the target that a run is given, and the workbook that it writes."""
    monkeypatch.chdir(tmp_path)
    if request.param == "csv":
        Path("a.csv").write_text(CSV)
        return "a.csv", None, "a-teams.xlsx"
    saved(Path("a.xlsx"), [line.split(",") for line in CSV.splitlines()])
    return ("a.xlsx", None, "a-teams.xlsx") if request.param == "beside" else ("a.xlsx",) * 3


def sort(files, **settings):
    return sort_workbook(*files[:2], **{"teams": 2, "rating": "Rating"} | settings)


def seed_on(path, title="Meta"):
    return next(row[1] for row in cells(path, title) if row[0] == "Seed")


def test_undo_brings_back_the_edits_the_seed_and_the_settings(files, run):
    source, _, output = files
    assert sort(files, seed=11, rating="Wit", team_names="Reds, Blues").replaced == ""
    fill_in(
        output, "Team", {"Ann": "Reds", "Bob": "Reds", "Cy": "Reds", "Dee": "Reds", "Eli": "Reds"}
    )
    fill_in(output, "Shirt", {"Ann": "007"})
    by_hand = column(output, "Team")
    second = sort(files, seed=12, teams=4)
    assert (second.path.name, "seed 11, with your changes" in second.notes[-1]) == (output, True)

    assert "Brought back the teams" in run("undo", source)[1]
    assert (column(output, "Team"), column(output, "Shirt")["Ann"]) == (by_hand, "007")
    assert (seed_on(output), cells(output, "Meta")[0][0][:15]) == (11, "Changed by hand")
    assert "Rating columns: Wit" in str(cells(output, "Meta"))
    assert "your changes under Team and Shirt on Teams" in run("undo", output)[1]
    assert "nothing to undo" in run("undo", output)[2]
    assert (run("redo", output)[0], column(output, "Team")) == (0, by_hand)
    assert (run("redo", output)[0], column(output, "Team")) == (0, team_of(second))
    run("undo", output)
    kept = sort_workbook(*files[:2], keep=True)
    assert (team_of(kept), members(kept)["Ann"].rating) == (by_hand, 3)
    assert (kept.path.name, titles(output).count("Teams"), len(list(Path().glob("*.xlsx*")))) == (
        output,
        1,
        1 + (source.endswith("xlsx") and source != output),
    )


@pytest.mark.trial
def test_the_last_twenty_are_kept(files, run):
    for seed in range(23):
        sort(files, seed=seed, max_solutions=1)
    seeds = []
    while run("undo", files[2])[0] == 0:
        seeds.append(seed_on(files[2]))
    assert seeds == list(range(21, 1, -1))


def test_what_was_undone_outlasts_a_new_run(files, run):
    for seed in (1, 2):
        sort(files, seed=seed)
    run("undo", files[2])
    sort(files, seed=3)
    assert [run("undo", files[2]) and seed_on(files[2]) for _ in range(2)] == [1, 2]


def test_an_output_with_other_work_goes_on_with_it(tmp_path, run):
    (source := tmp_path / "a.csv").write_text(CSV)
    first = sort_workbook(source, teams=2, seed=1, rating="Wit").path
    edit(first, "Roster", F2="mine")
    second = sort_workbook(source, teams=2, seed=2, rating="Wit").path
    assert (second.name, run("undo", source)[0], seed_on(second)) == ("a-teams.xlsx", 0, 1)
    assert "mine" in cells(second, "Roster")[1]


@pytest.mark.trial
def test_the_jobs_share_one_list_of_steps_and_each_can_be_undone_alone(tmp_path, run):
    marks = [["Name", "2027-03-01"], *([name, "x"] for name, _ in ROSTER[1:])]
    path = saved(tmp_path / "a.xlsx", {"Roster": ROSTER, "Availability": marks})
    for seed in (1, 2):
        sort_workbook(path, path, teams=2, seed=seed)
        schedule_workbook(path, path, seed=seed + 10, time_limit=0.1)
        fill_in(path, "Score", {1: f"6-{seed}"}, "Schedule", by="Court")
    assert "Score on Schedule" in run("undo", path)[1]
    run("undo", path, "--what", "teams")
    assert (seed_on(path), seed_on(path, "Season Meta")) == (1, 12)
    run("redo", path)
    run("undo", path, "--what", "schedule")
    assert (seed_on(path), seed_on(path, "Season Meta")) == (2, 11)
    assert column(path, "Score", "Schedule", by="Court") == {1: "6-1"}
    run("undo", path, "--what", "teams")
    assert seed_on(path) == 1


def test_it_outlasts_the_loss_of_hidden_names_and_a_damaged_entry(tmp_path, run):
    path = saved(tmp_path / "a.xlsx", ROSTER)
    for seed in (1, 2, 3):
        sort_workbook(path, path, teams=2, seed=seed)
    workbook = openpyxl.load_workbook(path)
    workbook.defined_names.clear()
    parts = (row[2] for row in workbook[MEMORY] if row[0].value == "part")
    next(cell for cell in parts if Record.from_packed(cell.value).seed == 2).value = "spoilt"
    workbook.save(path)
    assert (run("undo", path)[0], seed_on(path), titles(path).count("Teams")) == (0, 1, 1)


def test_a_file_with_no_results(tmp_path, run):
    (source := tmp_path / "a.csv").write_text(CSV)
    for command in ("undo", "redo", "share"):
        code, _, err = run(command, source)
        assert (code, "nothing to" in err) == (1, True)
