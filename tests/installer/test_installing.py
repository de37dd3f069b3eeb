import sys
from pathlib import Path

import pytest

from installer.teamsorter_windows.installing import COMMAND_FOLDER, install, uninstall
from teamsorter_xl.excel.connection import Connection


class UserPath:
    def __init__(self, value=""):
        self.value = value

    def change(self, change):
        self.value = change(self.value)


@pytest.fixture(autouse=True)
def connection(tmp_path, monkeypatch):
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    return Connection.for_this_user()


@pytest.mark.parametrize("before", ["", r"C:\Tools", r"%USERPROFILE%\bin;;C:\Tools;"])
def test_installing_twice_and_uninstalling_leaves_things_as_they_were(before, connection, capsys):
    path = UserPath(before)
    assert [install(path.change), install(path.change)] == [0, 0]
    assert path.value.split(";").count(COMMAND_FOLDER) == 1
    assert connection.interpreter() == sys.executable
    assert uninstall(path.change) == 0
    assert (path.value, connection.interpreter()) == (before, None)
    assert capsys.readouterr().out == ""


def test_it_tells_of_the_python_that_it_replaces(connection, capsys):
    connection.connect("other-python")
    assert install(UserPath().change) == 0
    assert "used other-python until now" in capsys.readouterr().out


def test_a_failure_is_told_plainly_and_the_other_step_is_still_taken(connection, capsys):
    connection.config.mkdir(parents=True)
    path = UserPath()
    assert install(path.change) == 1
    said = capsys.readouterr().out
    assert said.startswith("Excel could not be connected")
    assert "xlwings.conf" in said
    assert path.value == COMMAND_FOLDER
