import pytest

from tests.season.doors import DOORS


@pytest.fixture(params=DOORS)
def start(request, tmp_path):
    """Opens a season on a list, at each door in turn."""
    return lambda rows, **kind: request.param(tmp_path, rows, **kind)
