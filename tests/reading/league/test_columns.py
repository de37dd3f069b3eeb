import pytest

from teamsorter_xl import sort_workbook
from teamsorter_xl.reading.mentions.name_matching import NameIndex
from tests.books import PLAYERS, cells, members, refusal, saved, sort, team_of


def league(**columns):
    """Return the usual players' rows, with more columns whose answers may stop short."""
    rows = [
        [name, rating, *(a[n] if a[n:] else None for a in columns.values())]
        for n, (name, rating) in enumerate(PLAYERS)
    ]
    return [["Name", "Rating", *columns], *rows]


def test_a_filled_league_column_or_the_mode_decides_and_the_notes_say_why():
    assert (
        sort(league(Gender=[], Captain=["no"], Team=["A", "B"]))
        .notes[0]
        .startswith("Exact split, because no")
    )
    assert sort(league(Sex=["F"])).notes[0] == "League teams, because Sex is filled in."
    assert sort(league(Sex=["F"]), mode="exact").notes[0] == "Exact split, because Mode is exact."
    assert sort(league(), mode="league").notes[0] == "League teams, because Mode is league."


def test_any_role_can_be_given_a_column():
    run = sort(
        league(Team=["Red", "Red", "Blue"], School=["a", "A", "b", "b"], Gender=["F"]),
        pin_column="Team",
        spread="school",
        gender_column="none",
    )
    assert [team_of(run)[name] for name in ("Ann", "Bob", "Cy")] == ["Red", "Red", "Blue"]
    assert (members(run)["Ann"].spread, members(run)["Ann"].gender) == ({"School": "A"}, None)


def test_only_a_clear_yes_makes_a_captain():
    answers = [
        "Yes! I'd love to",
        "I'd rather not",
        "Yes, but only if needed",
        "I don't mind",
        "✓",
        "No",
    ]
    run = sort(league(**{"Captain?": answers}))
    assert sorted(name for name, member in members(run).items() if member.captain) == ["Ann", "Eli"]
    assert any('"I\'d rather not" as no' in note for note in run.notes)


def test_a_partner_id_of_zero_is_no_partner_also_with_no_id_column():
    run = sort(league(**{"Bag ID": [0, 0, 0, 0, 12, 12]}))
    grouped = {m.name for team in run.result.teams for m in team.members if m.group}
    assert grouped == {"Eli", "Flo"}


def test_baggage_ids_chain_into_groups():
    run = sort(league(**{"ID": list(range(1, 9)), "Bag ID": [4, None, None, 7, 99]}))
    assert team_of(run)["Ann"] == team_of(run)["Dee"] == team_of(run)["Gus"]
    assert "Eli (99)" in run.warnings[0]


@pytest.mark.parametrize(
    ("header", "typed", "read", "unit"),
    [
        ("Weeks Missed", [2, 1, None], [2, 1, 0], "games"),
        ("Attendance", [12, 9, None], [12, 9, None], "games"),
        ("Attendance", [0.8, 1, "75%"], [80, 100, 75], "percentage"),
        ("Attendance", [80, 100, 45], [80, 100, 45], "percentage"),
    ],
)
def test_attendance_is_told_apart(header, typed, read, unit):
    run = sort(league(**{header: typed}))
    assert [members(run)[name].attendance for name in ("Ann", "Bob", "Cy")] == read
    assert any(note.startswith(header) and unit in note for note in run.notes)


def test_games_among_percentages_are_asked_about():
    assert refusal(sort, league(Attendance=["80%", 8])).startswith(
        "Roster!C3: Is 8 games or a percentage?"
    )


def test_a_missing_rating_gets_the_median_and_is_flagged():
    run = sort([*league(Gender=["F"]), ["Ivy"]])
    assert (members(run)["Ivy"].rating, members(run)["Ivy"].rating_is_median) == (5.8, True)


def test_requests_are_split_and_doubts_are_reported():
    run = sort(
        league(
            **{
                "Player_Request_#1:": ["BOB & cy", "N/A", "Zed"],
                "Player_Request_#2:": ["none", "Ann; Cy and Dee"],
                "Avoid Requests": [None, None, None, "Nobody Known"],
            }
        ),
        tolerance=9,
    )
    assert (run.result.meta.requests, run.result.meta.requests_met) == (5, 5)
    assert run.warnings[0].startswith("A keep-apart was NOT applied. Roster row 5")
    assert 'Roster row 4: Cy named "Zed", who is not on the roster.' in run.notes


NAMES = [
    "José García",
    "Sam Lee",
    "Sam Leeson",
    "Tim Novak",
    "Katherine Voss",
    "Anna Berg",
    "Anne Berg",
    "Player 12",
]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *(
            ("jose  garcia", "José García"),
            ("Jose", "José García"),
            ("García, José", "José García"),
        ),
        *(("Kathrine Voss", "Katherine Voss"), ("Tim N.", "Tim Novak"), ("samlee", "Sam Lee")),
        *(
            ("Sam", None),
            ("Tom Novak", None),
            ("Anny Berg", None),
            ("Player 13", None),
            ("Josi García", None),
        ),
    ],
)
def test_a_name_resolves_only_when_it_is_clear(typed, meant):
    (match,) = NameIndex(NAMES).matches(typed)
    assert (None if match.player is None else NAMES[match.player]) == meant
    assert meant or match.suggestions


def test_conflicts_and_unknown_teams_name_their_rows():
    assert "cannot all hold (rows 2 and 4)" in refusal(
        sort, league(**{"Group": ["G", None, "g"], "Keep Apart": ["Cy"]})
    )
    assert refusal(sort, league(**{"Pin to Team": [3]})).startswith(
        'Roster!C2: There is no team "3"'
    )


def test_baggage_may_name_the_friends():
    run = sort(league(Baggage=["Dee, Gus", "No", None, "Ann"]))
    assert team_of(run)["Ann"] == team_of(run)["Dee"] == team_of(run)["Gus"]
    assert "not with whom" in sort(league(Baggage=["Yes", "No", "yes"])).warnings[0]


def test_contact_details_and_notes_never_reach_the_output(tmp_path):
    rows = league(
        Email=["ann@example.org"],
        Phone=["07700 900123"],
        Notes=["bad knee"],
        Group=["ann@example.org"] * 2,
        Captain=["Yes, ring 555-010-0199"],
        Status=[None, None, "Cancelled, in hospital"],
        **{
            "Plays With": ["zed@example.org"],
            "Keep Apart": ["we fell out badly over money, sorry"],
        },
    )
    run = sort_workbook(saved(tmp_path / "a.xlsx", rows), teams=2)
    results = str(
        [cells(run.path, title) for title in ("Teams", "Meta", "All Solutions", "Handout")]
    )
    assert not [
        word
        for word in ("@", "900123", "0199", "knee", "hospital", "money", "sorry")
        if word in results
    ]
    assert team_of(run)["Ann"] == team_of(run)["Bob"]
    (tmp_path / "b.csv").write_text(
        "Name,E-mail,Notes,Who to ask\nAnn,a@example.org,bad knee,b@example.org\nBob\nCy\n"
    )
    copied = str(cells(sort_workbook(tmp_path / "b.csv", teams=2).path, "Roster"))
    assert ("Ann" in copied, "@" in copied, "knee" in copied) == (True, False, False)


def test_in_a_column_of_y_and_x_the_x_is_no():
    assert list(members(sort(league(Playing="YYYYYYXX")))).count("Gus") == 0
    captains = [name for name, m in members(sort(league(Captain="YYXXXXXX"))).items() if m.captain]
    assert sorted(captains) == ["Ann", "Bob"]
    assert "could mean yes or no" in refusal(sort, league(Playing="YYYYYX"))
    assert "could mean yes or no" in refusal(sort, league(Playing="YXYNYYYY"))
    assert "could mean yes or no" in refusal(sort, league(Captain="YXY XX"))
    assert len(members(sort(league(Absent=["yes", "x"])))) == 6


@pytest.mark.parametrize("other", ["Goalkeeper", "gk / defence", "Portero"])
def test_keepers_are_parted_however_they_are_spelt(other):
    rows = [["Name", "Rating", "Position"], ["A", 9, "GK"], ["B", 1, other], ["C", 5], ["D", 5]]
    assert team_of(sort(rows))["A"] != team_of(sort(rows))["B"]
