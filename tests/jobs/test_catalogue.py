"""One entry in the list of jobs is all that the doors need."""

import sys
from dataclasses import replace
from types import SimpleNamespace

import pytest

from teamsorter_xl.excel import buttons
from teamsorter_xl.jobs import catalogue
from teamsorter_xl.jobs.job import Outcome, Prepared
from teamsorter_xl.reading.settings.definitions import RosterSettings
from teamsorter_xl.report.model import Sheet
from teamsorter_xl.report.theme import PLAIN
from tests.books import ROSTER, cells, saved
from workbook_template import macros


def read(context):
    players = len(context.book.grid("Tally").rows) - 1
    sheet = Sheet("Heads", [20.0])
    sheet.add_text(f"{players} heads", PLAIN)
    result = SimpleNamespace(seed=context.settings.seed, summary=lambda: "")
    return Prepared([], lambda _: Outcome(result, "Counted.", lambda: [sheet]))


@pytest.fixture
def counting_job(monkeypatch):
    module = SimpleNamespace(read=read, recognises=lambda book, _: "Tally" in book.titles)
    module.has_input = lambda _: False
    monkeypatch.setitem(sys.modules, "counting", module)
    about = {"name": "count", "button": "Count Heads", "input_title": "Tally", "roles": ["Heads"]}
    job = replace(
        catalogue.SORT, **about, settings=RosterSettings, file_ending="-n", module="counting"
    )
    catalogue.JOBS.append(job)
    yield
    catalogue.JOBS.remove(job)


@pytest.mark.usefixtures("counting_job")
def test_a_new_job_gets_its_command_its_check_and_its_button(run, tmp_path):
    path = saved(tmp_path / "a.xlsx", {"Tally": ROSTER})
    assert "(seed 4)" in run("count", path, "--seed", 4)[1]
    assert cells(tmp_path / "a-n.xlsx", "Heads") == [["8 heads"]]
    assert "The tally is ready to count." in run("check", path)[1]
    assert "b.count_heads()" in macros.modules()["TeamSorter"]
    assert callable(buttons.count_heads)
