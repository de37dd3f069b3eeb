"""A mistake gets a plain error, and a fault of ours is owned up to."""

import decimal
import sys
from fractions import Fraction
from io import BytesIO, StringIO

import numpy as np
import pytest

from benchmarks.rosters import random_league, random_request, random_season
from teamsorter_xl import (
    FileError,
    InputError,
    Scale,
    Slot,
    form_league,
    schedule_season,
    sort_teams,
    sort_workbook,
)
from teamsorter_xl.files.xlsx import graft
from teamsorter_xl.reading.cells import grid
from tests.books import ROSTER, rewritten, saved, sort, xlsx

SOLVERS = [
    (sort_teams, random_request(9, 3)),
    (form_league, random_league(30) | {"tolerance": 0.125}),
    (schedule_season, random_season(10, decimals=3)),
]


@pytest.mark.parametrize(("solve", "request_"), SOLVERS)
def test_seeds_limits_and_the_callers_decimals(solve, request_):
    usual = solve(request_, seed=7, time_limit=0.1)
    assert solve(request_, seed=np.int64(7), time_limit=np.float64(0.1)) == usual
    with decimal.localcontext(prec=2, traps=[decimal.Inexact, decimal.FloatOperation]):
        assert solve(request_, seed=7.0, time_limit=decimal.Decimal("0.1")) == usual
    for mistake in ({"seed": 1.5}, {"seed": "a"}, {"seed": [1]}, {"time_limit": "1"}):
        with pytest.raises(InputError):
            solve(request_, **mistake)


def test_no_time_limit_is_the_usual_one():
    assert sort_teams(SOLVERS[0][1], seed=1, time_limit=None) == sort_teams(SOLVERS[0][1], seed=1)


@pytest.mark.parametrize(
    "mistake",
    [
        lambda: schedule_season(
            {
                "slots": [{"date": "2027-03-01", "time": t} for t in ("18:00", "19:00+01:00")],
                "participants": [{"name": "A"}],
            }
        ),
        lambda: sort_teams({"number_of_teams": 2, "participants": [{"rating": Fraction(1, 3)}]}),
        lambda: sort_teams(SOLVERS[0][1], scale=(1, 10)),
        lambda: Scale(decimals=40),
        lambda: Slot(date="soon"),
        lambda: form_league(SOLVERS[1][1], lineup="2", time_limit=0.1),
        lambda: sort(ROSTER, team=2),
    ],
)
def test_other_mistakes(mistake):
    with pytest.raises(InputError):
        mistake()


def test_sources_and_targets():
    with decimal.localcontext(prec=1):
        assert sort_workbook(xlsx(ROSTER), teams=np.int64(2), seed=1).result == sort(ROSTER).result
    (closed := BytesIO()).close()
    for source in (None, 3, StringIO("Name"), closed, "a\0.csv"):
        with pytest.raises(FileError):
            sort_workbook(source, teams=2)
    for target in (3, StringIO(), closed, "a\0.xlsx", "a" * 300 + ".xlsx"):
        with pytest.raises(FileError):
            sort_workbook(xlsx(ROSTER), target, teams=2)


@pytest.mark.skipif(sys.platform == "win32", reason="on Windows, links need a special right")
def test_a_loop_of_links_gets_one_line(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    saved(tmp_path / "a.xlsx", ROSTER)
    (tmp_path / "s.csv").write_text("Name,2027-03-01\nAnn,x\nBob,x\nCy,x\nDee,x\n")
    for name in ("loop.xlsx", "a-teams.xlsx"):
        (tmp_path / name).symlink_to(name)
    for command in (
        "sort loop.xlsx",
        "sort a.xlsx --teams 2",
        "sort a.xlsx --teams 2 -o loop.xlsx",
        "sort a.xlsx --teams 2 -o loop.xlsx/b.xlsx",
        "sort a.xlsx --previous loop.xlsx",
        "schedule s.csv --ics loop.xlsx",
        "template loop.xlsx",
        "-f loop.xlsx -o loop.xlsx",
    ):
        code, _, err = run(*command.split())
        assert (code, len(err.splitlines())) == (1, 1), command


@pytest.mark.parametrize(("module", "function"), [(graft, "sheet_xml"), (grid, "_tidy")])
def test_a_fault_of_ours_is_not_called_damage(run, tmp_path, monkeypatch, module, function):
    monkeypatch.setattr(module, function, lambda *_, **__: 1 / 0)
    code, _, err = run("sort", saved(tmp_path / "a.xlsx", ROSTER), "--teams", 2)
    assert (code, "fault of its own" in err, "damaged" in err) == (70, True, False)


def test_damage_in_a_part_that_is_only_copied_is_still_damage():
    data = bytearray(rewritten(xlsx(ROSTER), lambda _, part: part))
    data[data.index(b"<Application>") + 1] ^= 1
    with pytest.raises(FileError, match="damaged"):
        sort_workbook(data, BytesIO(), teams=2)
