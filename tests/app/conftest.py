import pytest

from tests.browser.visitor import PHONE, Visitor


@pytest.fixture
def requested():
    """Return the addresses that the page, its worker and its service worker try to reach."""
    return []


@pytest.fixture
def me(chromium, host, requested, tmp_path):
    """Yield an organiser on a first visit, and check that no request leaves the app's folder."""
    options = {"viewport": PHONE, "has_touch": True, "timezone_id": "Pacific/Auckland"}
    with chromium.new_context(**options) as context:
        context.set_default_timeout(90_000)
        context.on("request", lambda request: requested.append(request.url))
        (page := context.new_page()).goto(host.url)
        yield Visitor(page, tmp_path)
    assert len(requested) > 50
    assert [each for each in requested if not each.startswith((host.url, "blob:"))] == []
