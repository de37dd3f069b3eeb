"""New Season remembers the teams, and clears what held for the last season only."""

from tests.books import cells, saved
from tests.season.doors import Command
from tests.season.made_up import FROM_JANUARY, NAMES, QUICKLY, roster


def test_the_teams_are_recorded_and_the_dates_are_cleared(tmp_path):
    door = Command(tmp_path, roster())
    door.do("sort", teams=4, **QUICKLY)
    door.do("fixtures", **FROM_JANUARY)
    teams = door.teams
    door.do("new-season")
    assert {row["Name"]: row["Team"] for row in door.table("Past Teams", "Name")} == teams
    door.do("sort", **QUICKLY)
    assert "When do the fixtures start?" in door.attempt("fixtures").said


def test_the_last_nights_list_is_cleared(run, tmp_path):
    sheets = {"Roster": roster(), "Tonight": [[name] for name in NAMES[:8]]}
    source = saved(tmp_path / "club.xlsx", sheets)
    for command in (["sort", "--teams", 2, "--in-place"], ["new-season"], ["sort", "--in-place"]):
        assert run(command[0], source, *command[1:])[0] == 0
    assert set(NAMES) <= {row[1] for row in cells(source, "Teams")}
