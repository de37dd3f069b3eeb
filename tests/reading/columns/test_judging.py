import pytest

from tests.books import (
    PLAYERS,
    by_first_choices,
    members,
    ratings,
    said,
    sort,
    team_of,
    with_columns,
)

NAMES = [name for name, _ in PLAYERS]


def unrated(header, cells):
    return [["Name", header], *zip(NAMES, cells, strict=True)]


def test_female_and_male_are_gender_under_any_header_and_sizes_are_not():
    assert members(sort(with_columns(Q7=["Female", "Male"] * 4)))["Ann"].gender == "Woman"
    assert "Exact split" in said(sort(with_columns(Kit="SMLMMSLM", Team_side="MFDMFDMF")))


@pytest.mark.parametrize(
    "cells",
    [
        [0, 1, 2, 3, 0, 1, 2, 3],
        range(11, 19),
        [1, 0, 0, 1, 1, 1, 0, 1],
        [f"555 010 {n}{n}{n}{n}" for n in range(8)],
        [204817 + 7919 * n for n in range(8)],
        [f"{20 + n * 5 % 7} €" for n in range(8)],
        [2009, 2011, 2010, 2009, 2012, 2011, 2010, 2012],
        [f"{3 + n * 5 % 7} Oct" for n in range(8)],
    ],
)
def test_what_is_never_offered_as_skill(cells):
    assert set(ratings(sort(unrated("Xyz", cells))).values()) == {None}


def test_a_few_repeated_answers_are_offered_and_not_used():
    run = sort(with_columns(House=["Oak", "Elm"] * 4))
    assert ("Exact split" in said(run), run.warnings, run.questions) == (True, [], [])
    assert "The teams take no account of House" in said(run)


def test_a_goalkeeper_column_is_marks_or_else_ratings():
    teams = team_of(sort(with_columns(Goalkeeper=[None, None, None, "yes", "no", None, None, "Y"])))
    assert teams["Dee"] != teams["Hal"]
    assert ratings(sort(with_columns(Goalkeeper=[4, 2, 9, 1, 3, 5, 2, 7])))["Ann"] == [7, 4]


def test_the_organisers_word_beats_header_and_values():
    rows = with_columns(Gender="FFFFMMMM", Side="FMFMFMFM", Alias=list("stuvwxyz"))
    run = sort(rows, read_as=["Side=gender", "rating = Ignored", "Alias=name"])
    assert {(m.name, m.gender, m.rating) for m in members(run).values()} >= {("t", "Man", None)}


@pytest.mark.parametrize(
    ("text", "first", "questions"),
    [
        ("Ann Ash,Female,Novice\nBo Bell,Male,Expert\nCy Cole,Male,Novice\n", "Ann Ash", 0),
        ("Zawodnik;Płeć\nAnn Ash;F\nBo Bell;M\nCy Cole;M\n", "Ann Ash", 0),
        ("ID,GPA\n7,3.1\n9,2.5\n12,4\n", "12", 0),
        ("Ann,Ash,4\nBo,Bell,7\nCy,Cole,5\n", "Ann Ash", 1),
        ("Nom;Prénom;Niveau\nAsh;Ann;3\nBell;Bo;4\nCole;Cy;5\n", "Ann Ash", 0),
    ],
)
def test_names_are_found_without_a_known_header(text, first, questions):
    run, texts = by_first_choices(sort, text)
    assert (min(members(run)), len(members(run)), len(texts)) == (first, 3, questions)


def test_repeated_headers_are_raters_and_their_total_is_left_out():
    text = "Name,Rating,Rating,Total\nAnn,3,5,4\nBo,,,0\nCy,2,4,3\nDi,1,3,2\n"
    assert ratings(by_first_choices(sort, text)[0]) == {"Ann": 4, "Bo": 3, "Cy": 3, "Di": 2}


def test_more_skills_on_the_same_scale_and_a_lone_column_of_numbers_need_no_question():
    skills = {"Speed": [1, 5, 2, 3] * 2, "Passing": [2, 4, 5, 1] * 2}
    skills |= {header: [2, 4, 3, 3] * 2 for header in ("Nutmegs", "Flair", "Grit")}
    rows = [[row[0], *row[2:]] for row in with_columns(**skills)]
    assert ratings(sort(rows))["Ann"] == [1, 2, 2, 2, 2]
    assert ratings(sort(unrated("Zork", [374, 359, 120, 288, 301, 199, 240, 260])))["Ann"] == 374


def test_last_terms_groups_hold_until_the_question_is_answered():
    rows = [["Name", "Group"], *([f"P{n}", "AB"[n % 2]] for n in range(12))]
    (question,) = sort(rows).questions
    assert "Exact split" in said(sort(rows, answer=question.flag_value("no")))


@pytest.mark.parametrize(
    ("header", "cells"),
    [
        ("Will you attend?", ["No", *["Yes"] * 7]),
        ("Will you join us?", ["Sorry, I can't make it", *["Yes, count me in!"] * 7]),
        ("Vai participar?", ["Não vou poder", *["Sim"] * 7]),
        ("Nicht anwesend", ["x"]),
        ("Response", ["No", *["OK"] * 7]),
    ],
)
def test_a_question_about_coming_is_asked_about(header, cells):
    run, texts = by_first_choices(sort, with_columns(**{header: cells}))
    assert (sorted(members(run)), len(texts)) == (NAMES[1:], 1)


def test_a_column_that_is_not_there_cannot_be_told_what_it_is():
    assert 'no column "Quizz"' in sort(with_columns(), read_as="Quizz=rating").warnings[0]


def test_a_position_header_may_list_the_positions():
    rows = with_columns(**{"Position (Forward, Goalie)": ["Forward", "Goalie", "Back", "Back"] * 2})
    assert [len(team.counts) for team in sort(rows).result.teams] == [3, 3]
