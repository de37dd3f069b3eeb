import pytest

from tests.books import members, said, sort, team_of, with_columns


def coaches(run):
    return {
        n: (m.coach, m.assistant_coach)
        for n, m in members(run).items()
        if m.coach or m.assistant_coach
    }


def test_children_are_on_their_coachs_team_and_coaches_are_apart():
    run = sort(with_columns(Coach=["Coach Fox", "Coach Orr", None, "fox", "Maybe", "Team parent"]))
    assert coaches(run) == {
        "Ann": ("Coach Fox", None),
        "Bob": ("Coach Orr", None),
        "Dee": ("Coach Fox", None),
    }
    assert team_of(run)["Ann"] == team_of(run)["Dee"] != team_of(run)["Bob"]


@pytest.mark.parametrize(
    ("header", "cell", "read"),
    [
        ("Parent Volunteer", "Head Coach", (True, None)),
        ("Parent Volunteer", "Asst. coach", (None, True)),
        ("Volunteer Role", "Head or assistant coach", (True, None)),
        ("Volunteer", "Team Parent, Assistant Coach", (None, True)),
        ("Volunteer", "Yes", None),
        ("Volunteer", "Referee", None),
        ("Volunteer", "Not able to coach", None),
        ("Head Coach?", "Y", (True, None)),
        ("Assistant Coach", "Yes", (None, True)),
        ("Assistant Coach", "Pat Fox", (None, "Pat Fox")),
        ("Coach", "Pat Fox (assistant)", (None, "Pat Fox")),
        ("Coach", "Head coach: Pat Fox pat@example.org", ("Pat Fox", None)),
        ("Coach", "Head", (True, None)),
        ("Coach", "Dad", (True, None)),
        ("Coach", "Pending", None),
        ("Coach", "Sam Roe (divorced)", ("Sam Roe", None)),
        ("Coach", "Pat Fox and Al Poe", ("Pat Fox and Al Poe", None)),
        ("Can we share your phone number with the coach?", "Yes", None),
        ("Are you interested in coaching?", "Sorry, too busy to coach", None),
        ("Are you interested in coaching?", "Yes - referee", None),
        ("Are you interested in coaching?", "?", None),
        ("Would you be willing to coach?", "Yes, I would love to", (True, None)),
        ("Would you be willing to coach?", "If needed", None),
        ("Would you be willing to coach?", "Too busy", None),
    ],
)
def test_what_people_write(header, cell, read):
    assert coaches(sort(with_columns(**{header: [cell]}), mode="league")).get("Ann") == read


def test_head_coaches_in_the_captains_column_are_captains():
    roster = with_columns(Helper=["Head Coach", "Assistant Coach", "Yes", "Snacks"])
    read = members(sort(roster, captain_column="Helper"))
    assert [name for name in sorted(read) if read[name].captain] == ["Ann", "Cy"]
    assert read["Bob"].assistant_coach


def test_a_remark_is_not_repeated():
    assert "chemo" not in said(sort(with_columns(Volunteer=["Head coach", "No - having chemo"])))


def test_a_coachs_ratings_are_still_ratings():
    run = sort([["Name", "Coach"], ["Ann", 3], ["Bob", 4], ["Cy", 5], ["Dee", 6]])
    assert members(run)["Dee"].rating == 6
