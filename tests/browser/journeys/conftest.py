import pytest

from tests.browser.engines.chromium import Chromium
from tests.browser.engines.firefox import start_firefox
from tests.browser.engines.webkit import start_webkit
from tests.browser.journeys.organiser import Organiser

# The other tests of the page are all of the server, in Chromium.
WAYS = [("chromium", "app, offline"), ("firefox", "app"), ("webkit", "app, offline")]


def pytest_generate_tests(metafunc):
    metafunc.parametrize(
        ("browser_engine", "backend"), WAYS, indirect=["browser_engine"], scope="module"
    )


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
