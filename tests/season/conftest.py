from zlib import crc32

import pytest

from tests.season.doors import DOORS


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Mark a test of every door as a trial at all but one, picked by the test's name."""
    for item in items:
        given = item.callspec.params if hasattr(item, "callspec") else {}
        door = given.get("start", given.get("door"))
        if door in DOORS and door is not DOORS[crc32(item.originalname.encode()) % len(DOORS)]:
            item.add_marker("trial")


@pytest.fixture(params=DOORS)
def start(request, tmp_path):
    """Return a function that opens a season on a list, at each door in turn."""
    return lambda rows, **kind: request.param(tmp_path, rows, **kind)
