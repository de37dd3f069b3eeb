import pytest

from teamsorter_xl.cli.main import main
from teamsorter_xl.core import budget


@pytest.fixture(autouse=True)
def stopped_clock(monkeypatch):
    """Only counted work ends a search, however busy the machine is."""
    monkeypatch.setattr(budget, "monotonic", lambda: 0.0)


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


@pytest.fixture
def run(capsys):
    """Run the command in this process. Gives its exit code, output and error output."""

    def run_command(*arguments):
        try:
            code = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            code = stop.code
        return code, *capsys.readouterr()

    return run_command
