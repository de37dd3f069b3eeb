"""Nothing that is worked out from ratings goes out, and what is not may."""

import random
import shutil
from math import log
from pathlib import Path

import openpyxl
import pytest

from teamsorter_xl import sort_workbook
from teamsorter_xl.jobs.sharing.odds import chance_of_copies, chance_of_order
from tests.books import PLAYERS, SAMPLES, saved, xlsx
from tests.visit import Visit

RATINGS = [7, 5.5, 3, 9, 6, 4.5, 8, 2, 6, 1, 9.5, 4, 7, 2.5, 5, 8.5]
NAMES = [f"{name} {family}" for family in ("Orr", "Pike") for name, _ in PLAYERS]
SCRAMBLED = [f"k{letter}" for letter in "qwertyuiopasdfgh"]
"""As the results of formulas, these give nothing away by themselves."""
PHONES = [f"07700 9001{n:02}" for n in range(16)]

pytestmark = pytest.mark.sweep(3)


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def with_formula(formula, values=SCRAMBLED, header="Extra"):
    """Return a workbook whose Roster has the formula in its last column.

    Before it come Name, Rating, Phone and a helper that doubles the rating.
    """

    def finish(workbook):
        roster, other = workbook.worksheets()
        workbook.define_name("Secret", "=Roster!$B$2:$B$17")
        workbook.define_name("Everyone", "=Roster!$A$2:$C$17")
        for n, value in enumerate(values):
            roster.write_formula(n + 1, 3, f"=B{n + 2}*2", None, SCRAMBLED[n])
            other.write_formula(n + 1, 1, f"=Roster!D{n + 2}", None, SCRAMBLED[n])
            roster.write_formula(n + 1, 4, formula.replace("#", str(n + 2)), None, value)

    rows = [
        ["Name", "Rating", "Phone", "Helper", header],
        *zip(NAMES, RATINGS, PHONES, strict=True),
    ]
    return xlsx({"Roster": rows, "My sums": [["Name", "Copy"], *([n] for n in NAMES)]}, finish)


def shared(run, name, header="Extra", *flags):
    sort_workbook(name, teams=2, rating="Rating", time_limit=0.2)
    code, _, err = run("share", name, "-o", "out", "--include", header, *flags)
    assert Path("out").exists() == (code == 0)
    return err if code else Path("out/Private/Roster with teams.csv").read_text("utf-8-sig")


def pasted(values, header="Extra", ratings=RATINGS):
    rows = [("Name", "Rating", header), *zip(NAMES, ratings, values, strict=False)]
    Path("a.csv").write_text("".join(f"{a},{b},{c}\n" for a, b, c in rows))
    return "a.csv"


@pytest.mark.parametrize(
    "formula",
    [
        *('="P"&B#', "=VLOOKUP(A#,Roster!$A:$C,2,FALSE)", "=RANK(B#,B:B)", "=D#+1", "=SUM(A#:C#)"),
        *("=INDEX('My sums'!B:B,MATCH(A#,'My sums'!A:A,0))", "=INDEX(A:C,ROW(),2)"),
    ],
)
def test_a_formula_that_leads_to_ratings_is_refused(formula, run):
    Path("a.xlsx").write_bytes(with_formula(formula))
    assert "never shared" in shared(run, "a.xlsx")


@pytest.mark.parametrize("formula", ["=INDEX(Secret,ROW()-1)", '=INDIRECT("B"&ROW())'])
def test_one_that_cannot_be_followed_goes_by_its_values_or_is_asked_about(formula, run):
    Path("a.xlsx").write_bytes(with_formula(formula, ["AB"[r > 8] for r in RATINGS]))
    assert "never shared" in shared(run, "a.xlsx")
    Path("a.xlsx").write_bytes(with_formula(formula))
    assert "Was it worked out from them?" in shared(run, "a.xlsx")
    assert "kq" in shared(run, "a.xlsx", "Extra", "--answer", "Extra is from ratings=no")


@pytest.mark.parametrize(
    ("formula", "values"),
    [
        ("=VLOOKUP(A#,$A$2:$C$17,3,FALSE)", PHONES),
        ("=VLOOKUP(A#,Everyone,3,FALSE)", PHONES),
        ('=INDEX(A:C,ROW(),MATCH("Phone",A1:C1,0))', PHONES),
        ('=LEFT(A#,2)&"B2"', SCRAMBLED),
    ],
)
def test_an_innocent_formula_is_shared(formula, values, run):
    Path("a.xlsx").write_bytes(with_formula(formula, values))
    assert values[3] in shared(run, "a.xlsx")


@pytest.mark.parametrize("formula", ["=VLOOKUP(B2,Roster!A:B,2,FALSE)", "=Meta!B9", "=C2*2"])
def test_a_formula_on_teams_is_followed_too(formula, run):
    path = sort_workbook(pasted(PHONES), teams=2).path
    workbook = openpyxl.load_workbook(path)
    workbook["Teams"]["K1"], workbook["Teams"]["K2"] = "Mine", formula
    workbook.save(path)
    for source in ("a.csv", path):
        assert "never shared" in run("share", source, "--include", "Mine")[2]


@pytest.mark.parametrize(
    "worked_out",
    [
        lambda r: f"P{r}",
        lambda r: f"07700 900123 {r}",
        lambda r: r * 13 + 100,
        lambda r: 1 + sum(other > r for other in RATINGS),
        lambda r: "Owl" if r > 6.5 else "Elk" if r > 4 else "Yak",
        lambda r: "*" * round(r / 2),
        lambda r: "x" * (r > 5.5),
        lambda r: 3 if r == 9 else r * 10,
    ],
    ids=["joined", "after a phone", "scaled", "rank", "bands", "stars", "ticks", "one changed"],
)
def test_pasted_values_are_refused(worked_out, run):
    said = shared(run, pasted(map(worked_out, RATINGS)))
    assert "never shared" in said or "may give the ratings away" in said


@pytest.mark.parametrize("ratings", [RATINGS, range(16)], ids=["in any order", "by skill"])
@pytest.mark.parametrize(
    ("header", "values"),
    [
        ("Phone", PHONES),
        ("Email", [f"p{n}@example.org" for n in range(16)]),
        ("Shirt", "SMLMMSLLMSMLSMML"),
        ("Jersey", range(1, 17)),
        ("Ticket", range(201, 217)),
        ("Password", SCRAMBLED),
        ("Coach", ["Pat Orr", "Lee Pike"] * 8),
    ],
)
def test_an_innocent_column_is_shared(header, values, ratings, run):
    assert shared(run, pasted(values, header, ratings), header).startswith(f"Name,Team,{header}")


def test_an_id_that_holds_the_rating_is_left_out(run):
    sort_workbook(pasted([f"{SCRAMBLED[n]}-{r}" for n, r in enumerate(RATINGS)], "ID"), teams=2)
    assert "ID was left out" in run("share", "a.csv")[2]
    assert "kq" not in Path("a-share/Private/Roster with teams.csv").read_text("utf-8-sig")


@pytest.mark.parametrize("flags", [[], ["--rounds", 2]])
def test_names_that_a_formula_gives_a_rating_are_refused(flags, run):
    def finish(workbook):
        for n, rating in enumerate(RATINGS):
            formula, value = f'=C{n + 2}&"/"&B{n + 2}&"p"', f"{NAMES[n]}/{rating}p"
            workbook.worksheets()[0].write_formula(n + 1, 0, formula, None, value)

    rows = [["Name", "Rating", "Tag"], *zip(NAMES, RATINGS, NAMES, strict=True)]
    saved(Path("a.xlsx"), rows, finish)
    run("sort", "a.xlsx", "--teams", 4, "--time-limit", 0.2, "--read-as", "Tag=ignored", *flags)
    assert "A formula puts the ratings into Name" in run("share", "a.xlsx", "--text")[2]


def test_the_page_refuses_it_too():
    visit = Visit(with_formula('="P"&B#'), "club.xlsx", teams="2", time_limit="0.2")
    visit.do("run")
    for task in ("share", "download"):
        assert "never shared" in visit.refused(task, include="Extra")


@pytest.mark.parametrize("players", [6, 12, 40])
def test_chance_is_no_likelier_than_it_is_said_to_be(players):
    rng, keys, accidents = random.Random(players), list(map(str, range(players))), 0
    for _ in range(300):
        ratings = {key: str(rng.randint(1, 10)) for key in keys}
        answers = rng.choice(["SML", ["yes", ""], list(map(str, range(1, 30)))])
        cells = {key: rng.choice(answers) for key in keys}
        chance = min(chance_of_copies(cells, ratings), chance_of_order(cells, ratings, [keys]))
        accidents += chance < log(1 / 25)
    assert accidents <= 300 / 25


def test_ranks_within_each_division_are_found():
    groups = [list("abcdef"), list("ghijkl")]
    ratings = dict(zip("abcdefghijkl", map(str, (1, 2, 3, 4, 5, 6, 4, 5, 6, 7, 8, 9)), strict=True))
    ranks = dict(zip("abcdefghijkl", "654321" * 2, strict=True))
    assert chance_of_order(ranks, ratings, groups) < log(1 / 10_000)
    assert chance_of_order(ranks, ratings, [list(ranks)]) == 0


def test_all_else_in_a_club_s_export_can_be_shared(run):
    sample = SAMPLES / "youth-club.csv"
    headers = sample.read_text("utf-8").splitlines()[0].replace("Evaluation Rating,", "")
    source = shutil.copy(sample, "club.csv")
    sort_workbook(source, team_size=10, time_limit=3)
    assert run("share", source, "--text", "--include", headers)[0] == 0


def sharing_of(run, rows, header, *flags):
    """Return the exit code of sharing one column, and what is said."""
    path = saved(Path("club.xlsx"), rows)
    run("sort", path, "--teams", 2, "--rating", "Rating", "--time-limit", 0.1)
    code, _, said = run("share", path, "--text", "--include", header, *flags)
    return code, said


@pytest.mark.parametrize("note", ["Rated 7 at tryouts", "a solid 7/10"])
def test_one_remark_that_tells_a_rating_is_asked_about(run, note):
    rows = [["Name", "Rating", "Notes"], *map(list, zip(NAMES, RATINGS, strict=True))]
    rows[1].append(note)
    assert "may give the ratings away" in sharing_of(run, rows, "Notes")[1]
    rows[1][2] = "has 7 cousins"
    assert sharing_of(run, rows, "Notes")[0] == 0


def test_places_down_a_list_in_order_of_skill_are_asked_about(run):
    rows = [[name, 20 - n, f"#{n + 1}"] for n, name in enumerate(NAMES)]
    said = sharing_of(run, [["Name", "Rating", "Tryout order"], *rows], "Tryout order")[1]
    assert "may give the ratings away" in said


def test_what_rises_with_skill_by_nature_can_go_out(run):
    rows = [[name, n, f"U{8 + n // 8}", "SM"[n // 8], 6 + n // 2] for n, name in enumerate(NAMES)]
    rows = [["Name", "Rating", "Division", "Kit", "Age"], *rows]
    assert sharing_of(run, rows, "Kit")[0] == 0
    assert sharing_of(run, rows, "Age")[0] == 1
    assert sharing_of(run, rows, "Age", "--answer", "Age is from ratings=no")[0] == 0
