"""Editing Teams is input, and makes no second sheet."""

from datetime import datetime

import openpyxl
import pytest

from teamsorter_xl import InputError, sort_workbook
from tests.books import ROSTER, cells, column, edit, fill_in, saved, team_of, titles, with_columns


@pytest.fixture
def path(tmp_path):
    path = saved(tmp_path / "a.xlsx", with_columns(Absent=[]))
    sort_workbook(path, path, team_names="Reds, Blues", seed=1)
    return path


def again(path, **settings):
    run = sort_workbook(path, path, **settings or {"teams": 3})
    assert [title for title in titles(path) if "(" in title] == []
    return run


def test_added_columns_follow_their_player_also_past_a_week_away(path):
    fill_in(path, "Shirt", {"Ann": 7, "Bob": "007", "Cy": datetime(2027, 1, 2)})
    fill_in(path, "Paid", {})
    fill_in(path, "Twice", {"Dee": lambda row: f"=C{row}*2+Roster!B2"})
    before = column(path, "Shirt")
    edit(path, "Roster", C2="x")
    again(path)
    assert "Ann" not in column(path, "Shirt")
    edit(path, "Roster", C2=None, D1="Captain", D3="Yes")
    again(path, teams=2)
    assert (column(path, "Shirt"), cells(path, "Teams")[0][-2]) == (before, "Paid")
    row = 2 + list(column(path, "Twice")).index("Dee")
    assert column(path, "Twice")["Dee"] == f"=D{row}*2+Roster!B2"


def test_a_deleted_column_stays_deleted_and_a_typed_note_is_carried(path):
    fill_in(path, "Shirt", {"Ann": 7})
    again(path)
    fill_in(path, "Note", {"Bob": "lifts from Jo"})
    workbook = openpyxl.load_workbook(path)
    workbook["Teams"].delete_cols(workbook["Teams"].max_column)
    workbook.save(path)
    again(path)
    assert ("Shirt" in cells(path, "Teams")[0], column(path, "Your note")["Bob"]) == (
        False,
        "lifts from Jo",
    )


def test_sorted_and_filtered_rows(path):
    was, workbook = column(path, "Team"), openpyxl.load_workbook(path)
    sheet = workbook["Teams"]
    for number, row in enumerate(sorted(list(sheet.values)[1:], key=lambda row: row[1]), start=2):
        for column_number, value in enumerate(row, start=1):
            sheet.cell(number, column_number).value = value
        sheet.row_dimensions[number].hidden = number > 4
    workbook.save(path)
    run = again(path, keep=True)
    assert (team_of(run), run.changes) == (was, [])


@pytest.mark.parametrize(("typed", "first"), [("Rdes", "Reds"), ("Blue", "Blues")])
def test_a_mistyped_team_is_a_question(path, typed, first):
    fill_in(path, "Team", {"Ann": typed})
    with pytest.raises(InputError) as caught:
        again(path, keep=True)
    (question,) = (problem.question for problem in caught.value.problems)
    assert next(iter(question.choices)) == first
    run = again(path, keep=True, answer=question.flag_value(first))
    assert (team_of(run)["Ann"], len(run.result.teams)) == (first, 2)
    fill_in(path, "Team", {"Ann": typed})
    assert len(again(path, keep=True, answer=question.flag_value("a new team")).result.teams) == 3


def test_another_letter_case_or_a_whole_team_renamed_is_no_question(path):
    was = column(path, "Team")
    fill_in(
        path, "Team", {name: " reds" if team == "Reds" else "Sharks" for name, team in was.items()}
    )
    run = again(path, keep=True)
    assert (set(team_of(run).values()), run.changes) == (
        {"Reds", "Sharks"},
        ["Blues is now called Sharks."],
    )


def test_what_changed_is_listed_and_a_typed_rating_is_not_passed_over(path):
    was = column(path, "Team")
    other = next(team for team in was.values() if team != was["Ann"])
    fill_in(path, "Team", {"Ann": other})
    fill_in(path, "Rating", {"Cy": 10})
    edit(path, "Roster", C3="x", A10="Ivy", B10=5)
    run = again(path, keep=True)
    assert sorted(run.changes) == [
        f"Ann was moved by hand from {was['Ann']} to {other}.",
        f"Bob leaves {was['Bob']}.",
        f"Ivy joins {team_of(run)['Ivy']}.",
    ]
    assert all([line] in cells(path, "Meta") for line in run.changes)
    assert any("typed under Rating" in warning for warning in run.warnings)


def test_moves_mend_the_teams_after_drop_outs(tmp_path):
    path = saved(tmp_path / "a.xlsx", with_columns(Absent=[]))
    was = team_of(sort_workbook(path, path, teams=2, seed=1))
    rows = [n for n, (name, _) in enumerate(ROSTER, start=1) if was.get(name) == "Team 1"][:2]
    edit(path, "Roster", **{f"C{row}": "x" for row in rows})
    run = again(path, moves=1)
    (moved,) = (name for name, team in team_of(run).items() if team != was[name])
    assert f"{moved} moves from Team 2 to Team 1." in run.changes
    assert run.verdict.startswith("With 1 player moved, these teams are proven best")
    assert ["The best single trades"] in cells(path, "Meta")
