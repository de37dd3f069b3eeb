"""The manual's examples are run. In a console block, each line of output must appear."""

import os
import re
import shlex
import shutil

import pytest

from docs import settings_table
from tests.books import ROOT, SAMPLES

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
CHANGELOG = ROOT / "CHANGELOG.md"


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text("utf-8"), re.DOTALL)


@pytest.fixture
def beside_the_samples(tmp_path, monkeypatch):
    shutil.copytree(
        SAMPLES,
        tmp_path / "samples",
        ignore=shutil.ignore_patterns(
            "*-teams*", "*-schedule*", "*-rounds*", "*-fixtures*", "*-share"
        ),
    )
    monkeypatch.chdir(tmp_path)


@pytest.mark.usefixtures("beside_the_samples")
@pytest.mark.parametrize(
    "page", [p for p in PAGES if blocks(p, "console")], ids=lambda page: page.name
)
@pytest.mark.sweep(3)
def test_commands(page, run):
    for example in "".join(blocks(page, "console")).split("$ teamsorter ")[1:]:
        command, *shown = example.splitlines()
        expected = [line.replace("samples/", f"samples{os.sep}") for line in shown]
        code, out, err = run(*shlex.split(command))
        assert code == 0, err
        assert expected
        assert all(line in out + err for line in expected), out + err


@pytest.mark.usefixtures("beside_the_samples")
def test_the_first_command_of_the_readme(run, tmp_path):
    arguments = re.findall(r"bin/teamsorter (.*)", blocks(PAGES[0], "sh")[0])[0]
    assert run(*arguments.split())[0] == 0
    assert (tmp_path / "samples/football-teams.xlsx").exists()


@pytest.mark.usefixtures("beside_the_samples")
@pytest.mark.parametrize("code", [code for page in PAGES for code in blocks(page, "python")])
def test_python_examples(code):
    assert "assert" in code
    exec(code, {})


@pytest.mark.parametrize("page", [*PAGES, CHANGELOG], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\(([^)#]+)#?([^)]*)\)", page.read_text("utf-8"))
    for target, anchor in links:
        assert (page.parent / target).exists()
        if anchor:
            text = (page.parent / target).read_text("utf-8")
            assert f"# {anchor}\n".replace("-", " ") in text.lower().replace("-", " ")


def test_the_readme_links_to_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [p for p in PAGES[1:] if f"({p.relative_to(ROOT).as_posix()})" not in readme] == []


def test_every_picture_is_shown():
    shown = re.findall(r"pictures/([\w-]+\.png)\)", "".join(p.read_text("utf-8") for p in PAGES))
    assert set(shown) == {picture.name for picture in (ROOT / "docs/pictures").glob("*.png")}


def test_the_manual_stays_under_18000_words():
    manual = [page for page in PAGES[1:] if page.name != "benchmarks.md"]
    assert sum(len(page.read_text("utf-8").split()) for page in manual) < 18_000


def test_the_table_of_settings_is_current():
    assert settings_table.PAGE.read_text("utf-8") == settings_table.page()
