import gc
import os
import shutil
from collections import defaultdict
from itertools import count
from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest

from teamsorter_xl.cli.main import main
from teamsorter_xl.core import budget, models

_OTHER_PROGRAMS = {"running_office", "chromium", "browser_engine", "built_app"}

# Or each process that a test starts would compile the whole package again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
# Users have no defusedxml. A tool for the tests brings it, and it slows openpyxl severalfold.
os.environ["OPENPYXL_DEFUSEDXML"] = "False"
gc.set_threshold(500_000, 1, 1)  # seldom, as in the command


def pytest_collection_finish():
    """Spare the collector its passes over the modules and the tests, which last to the end."""
    gc.freeze()


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Mark as trials the tests that drive another program, and most cases of each sweep."""
    cases = defaultdict(count)
    for item in items:
        if _OTHER_PROGRAMS & {*item.fixturenames}:
            item.add_marker("trial")
        sweep = not item.get_closest_marker("trial") and item.get_closest_marker("sweep")
        if sweep and next(cases[item.function]) % sweep.args[0]:
            item.add_marker("trial")


@pytest.fixture(autouse=True)
def stopped_clock(monkeypatch):
    """Stop the clock, so that only counted work ends a search, however busy the machine is."""
    monkeypatch.setattr(budget, "monotonic", lambda: 0.0)


@pytest.fixture(autouse=True)
def repeatable_draws(monkeypatch, request):
    """Give a test the same series of new seeds in every run, so that a failure can be repeated."""
    draws = Random(request.node.nodeid)
    monkeypatch.setattr(models, "secrets", SimpleNamespace(randbelow=draws.randrange))


@pytest.fixture(scope="session")
def running_office(tmp_path_factory):
    from tests.office import Office

    office = Office(tmp_path_factory.mktemp("office"))
    yield office
    office.quit()


@pytest.fixture
def office(running_office):
    yield running_office
    running_office.close_all()


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    from tests.server import Server

    running = Server(tmp_path_factory.mktemp("server"), "--workers", 2)
    yield running
    running.stop()


@pytest.fixture(scope="session")
def built_app(tmp_path_factory):
    """Return the folder of the app: the one that BUILT_APP names, or one built for all workers."""
    from filelock import FileLock

    from tests.app.host import build_app

    if named := os.environ.get("BUILT_APP"):
        return Path(named)
    own = tmp_path_factory.getbasetemp()
    folder = (own.parent if "PYTEST_XDIST_WORKER" in os.environ else own) / "app"
    with FileLock(folder.with_suffix(".lock")):
        return folder if folder.exists() else build_app(folder)


@pytest.fixture
def host(built_app):
    """Yield a static host of the app, and check that nothing outside its folder was asked for."""
    from tests.app.host import Host

    with Host(built_app) as serving:
        yield serving
    assert serving.strays == []


@pytest.fixture(scope="module")
def chromium():
    from playwright.sync_api import sync_playwright

    from tests.office import missing
    from tests.server import LOOPBACK_ONLY

    if not (program := shutil.which("chromium")):
        missing("Chromium is needed (on Debian, the package chromium)")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=[LOOPBACK_ONLY])


@pytest.fixture
def run(capsys):
    """Return a function that runs the command in this process.

    The function returns the exit code, the output and the error output.
    """

    def run_command(*arguments):
        try:
            code = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            code = stop.code
        return code, *capsys.readouterr()

    return run_command
