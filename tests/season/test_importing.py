"""A newer list is merged three ways with the season's own."""

import pytest

from tests.books import cells, column, fill_in, saved
from tests.season.doors import Command, Page
from tests.season.made_up import NAMES, QUICKLY, availability, changed, players_in, roster, without


def on_the_roster(door, header):
    return {row["Name"]: row[header] for row in door.table("Roster", "Name") if row[header] != ""}


def test_each_side_keeps_what_only_it_changed_and_it_can_be_undone(start):
    door = start(rows := roster())
    door.do("sort", teams=3, **QUICKLY)
    door.type_beside("Ann Fox", "Roster", Rating=9.5, Kit="red")
    before = door.table("Roster", "Name")
    reply = door.bring([*without(changed(rows, "Bob Ray", Rating=2.5), "Cy Orr"), ["Mo Tate", 4]])
    for words in ("New: Mo Tate.", "Gone: Cy Orr.", "Changed under Rating: Bob Ray."):
        assert words in reply.said
    ratings = on_the_roster(door, "Rating")
    assert (reply.asked, ratings["Ann Fox"], ratings["Bob Ray"]) == ((), 9.5, 2.5)
    assert (on_the_roster(door, "Kit"), len(ratings)) == ({"Ann Fox": "red"}, len(NAMES))
    assert "Took back the import of newer.csv." in door.do("undo").said
    assert door.table("Roster", "Name") == before


@pytest.mark.parametrize(("answer", "rating"), [("workbook", 9.5), ("list", 2.5)])
def test_a_clash_is_asked_about_once(start, answer, rating):
    door = start(rows := roster())
    door.do("sort", teams=3, **QUICKLY)
    door.type_beside("Ann Fox", "Roster", Rating=9.5)
    rows = changed(rows, "Ann Fox", Rating=2.5)
    said = door.attempt("import", {}, path=door.write_list(rows, "newer.csv")).said
    assert 'Ann Fox, under Rating: you typed "9.5", and the new list has "2.5".' in said
    door.bring(rows, {"Rating of Ann Fox": answer})
    assert door.bring([*rows, ["Mo Tate", 4]], {}).asked == ()
    assert on_the_roster(door, "Rating")["Ann Fox"] == rating


def test_ratings_that_were_typed_beside_an_export_outlast_the_next(start):
    export = [[name] for name in ("Name", *NAMES)]
    door = start(export)
    door.do("sort", teams=3, **QUICKLY)
    door.set_cells("Roster", {(number, 1): row[1] for number, row in enumerate(roster())})
    door.bring([export[0], *export[:1:-1]])
    assert on_the_roster(door, "Rating") == dict(roster()[2:])


def test_ratings_that_were_typed_into_an_export_outlast_the_next(start):
    door = start(roster())
    door.do("sort", teams=3, **QUICKLY)
    door.bring([[name] for name in ("Name", *NAMES[1:])])
    assert on_the_roster(door, "Rating") == dict(roster()[2:])


def test_a_row_that_was_added_or_deleted_by_hand_stays_so(start):
    door = start(rows := roster())
    door.do("sort", teams=3, **QUICKLY)
    door.type_beside("Ann Fox", "Roster", Name="Mo Tate")
    door.do("update", **QUICKLY)
    door.bring(changed(rows, "Bob Ray", Rating=2.5))
    assert on_the_roster(door, "Rating").keys() == {"Mo Tate", *NAMES[1:]}


def test_what_was_typed_for_one_who_comes_back_is_there_again(start):
    door = start(rows := roster())
    door.do("sort", teams=3, **QUICKLY)
    door.type_beside("Ann Fox", "Roster", Kit="red", Rating=4)
    door.bring(without(rows, "Ann Fox"))
    door.bring(rows, name="newest.csv")
    assert on_the_roster(door, "Kit") == {"Ann Fox": "red"}
    assert on_the_roster(door, "Rating")["Ann Fox"] == 4


@pytest.mark.parametrize(("old", "new"), [("Rating", "Skill"), ("Division", "Age Group")])
def test_a_column_under_a_new_header_is_the_same_column(start, old, new):
    door = start(rows := roster(Division=lambda n, _: "U8" if n < 6 else "U10"))
    door.do("sort", teams=2, **QUICKLY)
    door.type_beside("Ann Fox", "Roster", Rating=4)
    rows = [*changed(rows, "Bob Ray", Rating=5, Division="U10"), ["Mo Tate", 3, "U8"]]
    rows[0] = [new if header == old else header for header in rows[0]]
    assert door.bring(rows).asked == ()
    door.do("update", **QUICKLY)
    ratings = on_the_roster(door, rows[0][1])
    assert (ratings["Ann Fox"], ratings["Bob Ray"], door.teams["Bob Ray"][:3]) == (4, 5, "U10")
    assert old not in door.table("Roster", "Name")[0]


def test_another_spelling_of_a_number_or_an_accent_is_no_change(start):
    door = start(rows := changed(roster(), "Ann Fox", Name="Zo\u00eb Fox", Rating=7.5))
    door.do("sort", teams=2, **QUICKLY)
    rows = changed(rows, "Zo\u00eb Fox", Name="Zoe\u0308 Fox", Rating="7,5")
    assert "The list has nothing new." in door.bring(rows).said


def test_an_import_that_is_undone_stays_so_until_the_next_job(tmp_path):
    door = Command(tmp_path, rows := roster())
    door.do("sort", teams=3, **QUICKLY)
    door.bring([*rows, ["Mo Tate", 4]], name="club.csv")
    door.do("undo")
    assert "since Undo has taken back its import" in door.do("share").said
    assert "Mo Tate" not in door.text("Roster")
    assert "New: Mo Tate." in door.do("update", **QUICKLY).said


def test_names_in_two_columns_match_names_in_one(start):
    door = start(rows := roster())
    door.do("sort", teams=3, **QUICKLY)
    split = [["Last Name", "First Name", "Rating"], *([*n.split()[::-1], r] for n, r in rows[1:])]
    said = door.bring([*split, ["Tate", "Mo", 4]]).said
    assert ("New: Mo Tate." in said, "Gone" in said) == (True, False)


def test_a_newer_poll_keeps_the_marks_that_were_typed(start):
    door = start(rows := availability(), is_for_doubles=True)
    door.do("schedule", **QUICKLY)
    door.set_cells("Availability", {(_row_of(door, "Ann Fox"), _column_of(door, 0)): None})
    door.bring(changed(rows, "Bob Ray", **{rows[0][2]: ""}))
    door.do("replan", **QUICKLY)
    first = door.table("Schedule", "Date")[0]
    assert not {"Ann Fox", "Bob Ray"} & {*players_in(first), *first["Substitutes"].split(", ")}


def _row_of(door, name):
    return [row[0] for row in door.sheets("Availability")[0]].index(name)


def _column_of(door, week):
    top = door.sheets("Availability")[0][0]
    return [n for n, header in enumerate(top) if str(header).startswith("2040")][week]


def test_a_job_on_a_changed_list_imports_it_first(tmp_path):
    door = Command(tmp_path, rows := roster())
    door.do("sort", teams=3, **QUICKLY)
    door.type_beside("Ann Fox", "Roster", Rating=9.5)
    door.write_list([*rows, ["Mo Tate", 4]], "club.csv")
    assert "New: Mo Tate." in door.do("update", **QUICKLY).said
    assert (column(door.path, "Rating")["Ann Fox"], "Mo Tate" in door.teams) == (9.5, True)


def test_an_own_workbook_and_its_output_are_merged_and_the_first_is_left_alone(run, tmp_path):
    source = saved(tmp_path / "club.xlsx", {"Roster": roster(), "Fees": [["Owed", 5]]})
    assert run("sort", source, "--teams", 3)[0] == 0
    fill_in(output := tmp_path / "club-teams.xlsx", "Rating", {"Ann Fox": 9.5}, "Roster")
    fill_in(source, "Rating", {"Bob Ray": 2.5}, "Roster")
    as_saved = source.read_bytes()
    assert run("sort", source, "--keep")[0] == 0
    ratings = column(output, "Rating")
    assert (ratings["Ann Fox"], ratings["Bob Ray"], cells(output, "Fees")) == (
        9.5,
        2.5,
        [["Owed", 5]],
    )
    assert source.read_bytes() == as_saved


def test_formulas_beside_the_list_stay_with_their_players(run, tmp_path):
    def add_formulas(workbook):
        sheet = workbook.worksheets()[0]
        for row, (_, rating) in enumerate(roster()[1:], start=2):
            sheet.write_formula(f"C{row}", f"=B{row}*2", None, rating * 2)

    rows = roster(Fee={})
    source = saved(tmp_path / "club.xlsx", rows, add_formulas)
    newer = Command(tmp_path, roster()).write_list(
        [*without(roster(), "Bob Ray"), ["Mo Tate", 4]], "newer.csv"
    )
    assert run("import", newer, source)[0] == 0
    fees = column(source, "Fee", "Roster")
    assert (fees["Cy Orr"], "Bob Ray" in fees, "Mo Tate" in fees) == ("=B4*2", False, True)


def test_a_templates_empty_columns_outlast_an_import_into_its_output(run, tmp_path):
    template, lists = tmp_path / "league.xlsx", Command(tmp_path, roster())
    newer = lists.write_list(changed(roster(), "Ann Fox", Rating=2), "newer.csv")
    run("template", template)
    assert "Example" not in run("import", lists.list_path, template)[1]
    run("sort", template)
    assert run("import", newer, output := tmp_path / "league-teams.xlsx")[0] == 0
    assert cells(output, "Roster")[0] == cells(template, "Roster")[0]


def test_a_newer_list_on_the_page_keeps_the_seasons_name_and_answers(tmp_path):
    door = Page(tmp_path, rows := [*roster(), ["Ann Fox", 3]])
    door.do("sort", teams=3, **QUICKLY)
    door.save_again()
    assert door.bring([*rows, ["Mo Tate", 4]], {}, "export (7).csv").asked == ()
    door.do("sort", {}, **QUICKLY)
    assert (len(set(door.teams.values())), door.do("share").shared[:5]) == (3, "Club,")
    assert door.visit.previous.name.name == "club-teams.xlsx"


def test_ratings_outlast_an_export_whose_rating_column_is_blank(tmp_path):
    door = Command(tmp_path, roster())
    door.do("sort", teams=3, **QUICKLY)
    door.bring(roster(NAMES[1:], Rating={}))
    assert on_the_roster(door, "Rating") == dict(roster()[2:])
