import pytest

from tests.browser.engines.chromium import Chromium
from tests.browser.engines.firefox import start_firefox
from tests.browser.engines.webkit import start_webkit
from tests.browser.journeys.organiser import Organiser


def pytest_generate_tests(metafunc):
    """Run each journey against the app in Chromium, and against the server in the other engines.

    The app takes twice as long, so those two take just one journey with it. That is the one that
    Chromium takes on a first visit, with the network.
    """
    ways = [("chromium", "app, offline"), ("firefox", "server"), ("webkit", "server")]
    if metafunc.function.__name__ == "test_a_pickup_game":
        ways = [("chromium", "app"), ("firefox", "app, offline"), ("webkit", "app, offline")]
    names = ("browser_engine", "backend")
    metafunc.parametrize(names, ways, indirect=["browser_engine"], scope="module")


@pytest.fixture(scope="module")
def browser_engine(request, tmp_path_factory):
    if request.param == "chromium":
        yield Chromium(request.getfixturevalue("chromium"))
        return
    start = start_firefox if request.param == "firefox" else start_webkit
    with start(tmp_path_factory.mktemp(request.param)) as browser:
        yield browser


@pytest.fixture
def me(browser_engine, backend, request, tmp_path):
    """Yield an organiser at the start screen."""
    (downloads := tmp_path / "downloads").mkdir()
    site = request.getfixturevalue("server" if backend == "server" else "host")
    with browser_engine.new_tab(downloads) as tab:
        if backend == "app, offline":
            tab.go_to(site.url)
            tab.call("() => navigator.serviceWorker.ready.then(() => {})")
            site.is_cut_off = True
        yield Organiser(tab, site.url, downloads)
