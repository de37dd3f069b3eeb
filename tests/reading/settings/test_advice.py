import pytest

from teamsorter_xl import InputError
from teamsorter_xl.reading.settings.advice import Advice, on_the_sheet
from tests.books import ROSTER, saved, sort


def test_a_problem_holds_its_setting_and_each_door_words_it(run, tmp_path):
    rows = [*ROSTER, ["Ivy (--or set)"]]
    with pytest.raises(InputError) as caught:
        sort(rows, missing_ratings="stop")
    (problem,) = caught.value.problems
    assert problem.advice == (
        Advice("To give them the middle rating", "missing_ratings", "median"),
    )
    cause = "Roster!B10: Ivy (--or set) has no Rating. Type one."
    on_sheet = 'set "Missing ratings" to median on the Settings sheet, under More settings'
    assert problem.message_with_place(None) == cause
    assert (
        problem.message_with_place(on_the_sheet)
        == f"{cause} To give them the middle rating, {on_sheet}."
    )
    assert str(caught.value).endswith(f"{on_sheet} (--missing-ratings median).")
    at_a_terminal = run(
        "sort", saved(tmp_path / "a.xlsx", rows), "--teams", 2, "--missing-ratings", "stop"
    )[2]
    assert at_a_terminal.endswith(f"middle rating, add --missing-ratings median, or {on_sheet}.\n")
