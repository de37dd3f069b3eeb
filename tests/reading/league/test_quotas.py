import pytest

from tests.books import refusal, said, sort, team_of, with_columns

# The two with a car would even the ratings by sharing a team.
ROSTER = with_columns(Has_car=[None, None, None, "Y", None, None, "no", "yes"], Gender="MMMFMMMF")
HEADERS = ["Rule", "Number", "Column", "Answer", "Division"]


def are_together(run):
    return team_of(run)["Dee"] == team_of(run)["Hal"]


@pytest.mark.parametrize(
    ("settings", "row", "together"),
    [
        ({"at_least": ["has car=Yes:1"]}, ["At least", 1, "Has car", "Yes"], False),
        ({"at_most": "Has car = y : 1"}, ["at most", "1", "C", "TRUE"], False),
        ({"never_alone": ["Gender=Girl"]}, ["Never alone", None, "Gender", "female"], True),
    ],
)
def test_a_flag_and_a_row_of_the_rules_sheet_do_the_same(settings, row, together):
    teams = 2 if "at_least" in settings else 4
    common = {"teams": teams, "gender_column": "Gender" if together else "none"}
    common["read_as"] = ["Has car=ignored"] * together
    by_flag = sort(ROSTER, **common, **settings)
    by_sheet = sort({"Roster": ROSTER, "Rules": [["Our rules"], HEADERS, row]}, **common)
    assert are_together(by_flag) == together
    assert team_of(by_flag) == team_of(by_sheet)
    assert by_flag.warnings == []


def test_a_stated_rule_outranks_the_even_spread_of_its_column():
    assert not are_together(sort(ROSTER))
    assert are_together(sort(ROSTER, never_alone="Gender=F"))


def test_any_spelling_of_a_keeper_counts_and_so_does_one_of_two_positions():
    roster = with_columns(Position=["Goalie", "Defence/GK", "Mid", "Wing/Mid"])
    run = sort(roster, at_least="Position=Goalkeeper:1, Position=Mid:1")
    assert [
        t.counts["Position: Goalkeeper"] * t.counts["Position: Mid"] for t in run.result.teams
    ] == [1, 1]


def test_a_yes_with_a_remark_counts_and_a_refusal_does_not():
    roster = with_columns(
        Club=["Yes - Rovers", "yes (City)", "Yes"], Position=["GK", "any but goalie"]
    )
    assert "room for 2, and there are 3" in refusal(sort, roster, at_most="Club=Yes:1")
    assert "need 2, and there is 1" in refusal(sort, roster, at_least="Position=Keeper:1")


def test_a_rule_may_be_for_one_division():
    roster = with_columns(Division=["A"] * 4 + ["B"] * 4, Gender="FFMMFMMM")
    assert "B: The rule that female players are never alone" in refusal(
        sort, roster, never_alone="Gender=F"
    )
    teams = team_of(sort(roster, never_alone="Gender=F@A"))
    assert teams["Ann"] == teams["Bob"]


def test_every_mistake_is_told_with_its_cell():
    rows = [
        ["At least", None, "Gender", "F"],
        ["Exactly", 1, "Gender", "F"],
        ["At most", 1, "Van", "y"],
    ]
    rows += [["At least", 1, "Has car", "bike"]]
    assert refusal(
        sort, {"Roster": ROSTER, "Rules": [HEADERS, *rows]}, at_most="Gender"
    ).splitlines() == [
        "Rules!A2: At least how many? Type a whole number under Number.",
        "Rules!A3: Choose a rule: At least, At most or Never alone.",
        'At most cannot be "Gender". Type it like Position=Goalkeeper:1.',
        'Rules!A4: There is no column "Van". The columns are Name, Rating, Has car and Gender.',
        'Rules!A5: Nobody has "bike" under Has car. Did you mean "Y", "no" or "yes"?',
    ]
    assert "matches no player" in said(sort(ROSTER, at_most="Has car=bike:1"))


def test_the_leagues_own_sheet_of_rules_is_left_alone():
    book = {"Players": ROSTER, "Rules": [["No slide tackles"]]}
    assert sort(book, read_as="Has car=ignored").warnings == []


@pytest.mark.parametrize(
    ("rule", "cause"),
    [
        (["At least", "1 per half", "Role", "GK"], "how many?"),
        (["Never alone", 3, "Role", "GK"], "Clear its Number"),
        (["At least", 1, "Role", "Goalkeeper or Defender"], "Nobody has"),
        (["At least", 1, "Gender", "F (over 12)"], "Nobody has"),
    ],
)
def test_no_words_of_a_rule_are_dropped(rule, cause):
    roster = with_columns(Role=["GK", "Goalie", "Defender"], Gender=["F", "F", "M"])
    rules = [["Rule", "Number", "Column", "Answer"], rule]
    assert cause in refusal(sort, {"Roster": roster, "Rules": rules})
