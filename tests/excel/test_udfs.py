"""The functions as xlwings on Windows would call them: its own code, with pywin32 stood in for."""

import importlib
import sys
from io import StringIO
from types import SimpleNamespace
from unittest.mock import MagicMock

import pytest
import xlwings as xw

from teamsorter_xl.excel import udfs
from teamsorter_xl.excel.udfs import ALLSOLUTIONS, SORTTEAMS, TEAMBALANCE, TEAMMETA, TEAMOF
from tests.books import PLAYERS, sort
from workbook_template import macros

NAMES = [[name] for name, _ in PLAYERS]
RATINGS = [[float(rating)] for _, rating in PLAYERS]


def teams_of(spill):
    return {row[1]: row[0] for row in spill[1:]}


@pytest.fixture
def as_on_windows(monkeypatch):
    if sys.platform != "win32":
        for name in ("pythoncom", "pywintypes", "win32com", "win32com.client"):
            monkeypatch.setitem(sys.modules, name, MagicMock())
    real = importlib.import_module("xlwings.udfs")
    for name in ("func", "arg", "ret"):
        monkeypatch.setattr(xw, name, getattr(real, f"xl{name}"))
    module = importlib.util.module_from_spec(udfs.__spec__)
    udfs.__spec__.loader.exec_module(module)
    return real, module


def test_the_wrappers_are_what_xlwings_would_generate(as_on_windows):
    real, module = as_on_windows
    theirs = StringIO()
    real.generate_vba_wrapper(udfs.__name__, module, theirs, SimpleNamespace(Name="a.xlsm"))
    ours = macros.modules()["xlwings_udfs"].splitlines()[2:]
    assert [line.strip() for line in ours] == [
        line.strip() for line in theirs.getvalue().splitlines()
    ]
    assert sum(line.startswith("Function") for line in ours) == 5


def test_xlwings_converters_take_the_arguments_and_the_answer(as_on_windows, monkeypatch):
    impl = SimpleNamespace(
        clean_value_data=lambda rows, *_: rows, prepare_xl_data_element=lambda x, _: x
    )
    engine = SimpleNamespace(impl=impl, name="excel", type="desktop")
    monkeypatch.setitem(xw.engines.engines_by_name, "excel", engine)
    function = as_on_windows[1].TEAMOF
    given = tuple(map(tuple, NAMES)), tuple(map(tuple, RATINGS)), 2.0
    arguments = [
        xw.conversion.read(None, v, a["options"])
        for v, a in zip(given, function.__xlfunc__["args"], strict=False)
    ]
    answer = xw.conversion.write(function(*arguments), None, function.__xlfunc__["ret"]["options"])
    assert answer == TEAMOF(NAMES, RATINGS, 2)
    assert len(answer) == 8


def test_the_functions_agree_with_each_other_and_with_the_button():
    spill = SORTTEAMS(NAMES, RATINGS, 3.0, 5.0)
    result = sort([["Name", "Rating"], *PLAYERS], teams=3, seed=5).result
    assert teams_of(spill) == {m.name: team.name for team in result.teams for m in team.members}
    assert TEAMOF(NAMES, RATINGS, 3.0, 5.0) == [[teams_of(spill)[name]] for (name,) in NAMES]
    assert dict(TEAMMETA(NAMES, RATINGS, 3.0, 5.0)) == result.meta.model_dump()
    lineups = ALLSOLUTIONS(NAMES, RATINGS, 3.0, 5.0, 1.0)
    assert {name: row[2] for row in lineups[2:] for name in row[3:] if name}.items() < teams_of(
        spill
    ).items()
    assert len(ALLSOLUTIONS(NAMES, RATINGS, 3.0)) == 2 + 3 * result.meta.lineup_count
    assert (
        TEAMBALANCE(TEAMOF(NAMES, RATINGS, 2), RATINGS)[-1][2]
        == dict(TEAMMETA(NAMES, RATINGS, 2))["rating_diff"]
    )


def test_recalculation_never_reshuffles():
    first = SORTTEAMS(NAMES, None, 4.0)
    udfs._solve.cache_clear()
    assert (
        SORTTEAMS(NAMES, [[None]], [[4.0]], [[None]]) == first != SORTTEAMS(NAMES, None, 4.0, 99.0)
    )


def test_rows_headers_and_blanks():
    column = TEAMOF(NAMES, RATINGS, 2.0)
    names, ratings = [n for (n,) in NAMES], [r for (r,) in RATINGS]
    assert TEAMOF(names, ratings, 2.0) == TEAMOF(NAMES, [ratings], 2.0) == column
    assert TEAMOF([names], [ratings], 2.0) == [[team for (team,) in column]]
    padded = TEAMOF(
        [["Name"], NAMES[0], [None], *NAMES[1:], [None]],
        [["Skill"], RATINGS[0], [None], *RATINGS[1:], [None]],
        2.0,
    )
    assert padded == [[""], column[0], [""], *column[1:], [""]]
    assert SORTTEAMS(NAMES, [[r, 10 - r] for r in ratings], 2)[0][2:5] == [
        "Rating 1",
        "Rating 2",
        "Average",
    ]
    assert "7" in teams_of(SORTTEAMS([7.0, 8.0, 9.0], None, 2))


def test_teams_made_by_hand_are_judged():
    assert TEAMBALANCE([["Red"], ["red"], [None], [2.0]], [[1.0], [2.5], [9.0], [3.0]]) == [
        ["Team", "Players", "Rating total", "Mean"],
        ["Red", 2, 3.5, 1.75],
        ["2", 1, 3, 3],
        ["Gap", 1, 0.5, 1.25],
    ]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("Ann", 5.0, 2.0), "need more than 1 player"),
        ((None, None, 2.0), "no players"),
        ((NAMES, RATINGS[:3], 2.0), "same rows"),
        ((NAMES, RATINGS, 2.5), "whole number"),
        ((NAMES, RATINGS, None), "whole number"),
        ((NAMES, [*RATINGS[:7], ["#N/A"]], 2.0), "row 8 of the range: This cell shows the error"),
        ((NAMES, [*RATINGS[:7], [None]], 2.0), "Hal has no Rating. Type one."),
        (([*NAMES[:7], ["ann"]], RATINGS, 2.0), "also in row 1"),
    ],
)
def test_bad_input_gives_a_message_in_the_cell(arguments, words):
    for function in (SORTTEAMS, TEAMOF, TEAMMETA, ALLSOLUTIONS):
        assert words in function(*arguments)


def test_headers_of_any_kind_lose_no_column():
    ratings = [["A", "D", None, "M"], *([r, 10 - r, None, 5.0] for (r,) in RATINGS)]
    assert SORTTEAMS([["Name"], *NAMES], ratings, 2)[0][2:6] == ["A", "D", "M", "Average"]
    assert "row 2" in TEAMBALANCE([["Red"], ["#N/A"]], RATINGS[:2])


def test_nothing_in_an_answer_is_more_than_excel_takes():
    names = [[f"P{n}"] for n in range(300)]
    meta = dict(TEAMMETA(names, None, 30))
    assert meta["solution_count"].startswith("about 1.8")
    cells = [cell for row in ALLSOLUTIONS(names[:24], None, 4, 1, 2) for cell in row]
    assert {type(cell) for cell in cells} == {str, float}
