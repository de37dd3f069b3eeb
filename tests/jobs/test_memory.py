import openpyxl

from teamsorter_xl import sort_workbook
from tests.books import cells, members, parts, saved, team_of, with_columns

THIS_WEEK = (
    "Name,Status,Kit,Skill,Wit,Allergy\nAnn,unpaid,A,3,4,nuts\n"
    "Bo,paid,A,4,2,\nCy,paid,B,5,1,\nDi,paid,B,2,5,\n"
)
NEXT_WEEK = (
    "Wit,Kit,Name,Skill,Status\n1,A,Ed,2,paid\n2,B,Flo,3,UNPAID\n3,A,Bo,4,paid\n4,B,Cy,5,paid\n"
)


def choose(path, start, answer):
    workbook = openpyxl.load_workbook(path)
    (row,) = (row for row in workbook["Questions"] if str(row[0].value).startswith(start))
    row[1].value = answer
    workbook.save(path)


def test_next_weeks_export_asks_nothing_again(tmp_path):
    path = tmp_path / "a.csv"
    path.write_text(THIS_WEEK)
    first = sort_workbook(
        path, teams=2, answer=["Status: unpaid=out", "ratings=Wit"], read_as="Kit=spread evenly"
    )
    assert not any(b"nuts" in part for part in parts(first.path).values())
    assert ["Allergy", "ignored", "found as: ignored"] in cells(first.path, "Questions")
    for text in (NEXT_WEEK.replace("UNPAID", "paid"), NEXT_WEEK):  # a week that does not need it
        path.write_text(text)
        again = sort_workbook(path, teams=2)
    assert {n: (m.rating, m.spread) for n, m in members(again).items()} == {
        "Ed": (1, {"Kit": "A"}),
        "Bo": (3, {"Kit": "A"}),
        "Cy": (4, {"Kit": "B"}),
    }


def test_the_sheet_is_refreshed_in_place_and_only_what_was_changed_is_an_answer(tmp_path):
    path = saved(tmp_path / "a.xlsx", with_columns(Kit="AB" * 4, Q7=[]))
    sort_workbook(path, path, teams=2)
    choose(path, "Kit", "Spread evenly")
    workbook = openpyxl.load_workbook(path)
    for row in range(2, 10):
        workbook["Roster"].cell(row, 4).value = ["Male", "Female"][row < 6]
    workbook.save(path)
    ann = members(sort_workbook(path, path, teams=2))["Ann"]
    assert (ann.spread, ann.gender) == ({"Kit": "A"}, "Woman")
    workbook = openpyxl.load_workbook(path)
    assert [title for title in workbook.sheetnames if "Questions" in title] == ["Questions"]
    (drop_down,) = workbook["Questions"].data_validations.dataValidation
    assert "rating" in [cell.value for cell in workbook["Questions"][drop_down.formula1][0]]


def test_a_run_that_keeps_teams_has_the_flags_of_the_run_that_made_them(tmp_path):
    path = tmp_path / "a.csv"
    path.write_text(THIS_WEEK)
    flags = {"rating": ["Wit"], "status_column": "none", "at_most": ["Kit=A:1", "Kit=B:2"]}
    first = sort_workbook(path, teams=2, **flags)
    for rows in ("Ed,unpaid,B,1,3,\n", "Ed,unpaid,B,1,3,\nFlo,unpaid,B,1,3,\n"):
        path.write_text(THIS_WEEK + rows)
        kept = sort_workbook(path, keep=True)
        assert team_of(first).items() < team_of(kept).items()
        assert (members(kept)["Ed"].rating, kept.result.meta.quota_count) == (3, 2)
    assert members(sort_workbook(path, keep=True, rating="Skill"))["Ed"].rating == 1
