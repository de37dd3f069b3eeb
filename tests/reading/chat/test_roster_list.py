import pytest

from tests.books import asked, by_first_choices, members, ratings, said, sort, team_of

RATED = {"Al Ash": 7, "Bo Bell": 5, "Cy Cole": 6, "Di Dunn": 8}


def test_a_numbered_list_with_a_title_guests_keepers_and_reserves():
    run = sort(
        "Thursday five-a-side ⚽\n1. Al 🔥\n2) Bo +2\n3 - Cy (GK)\n4. Di 🧤\n5. Ed (injured)\n6.\n"
        "Reserves:\n1. Flo\nBring a white shirt please!\n"
    )
    assert sorted(members(run)) == ["Al", "Bo", "Bo's guest 1", "Bo's guest 2", "Cy", "Di"]
    assert [team.counts for team in run.result.teams] == [{"Position: Goalkeeper": 1}] * 2
    assert "Flo (Status: waiting list)" in run.warnings[0]


@pytest.mark.parametrize(
    "text", ["- Al\n- Bo\n- Cy\n- Di\n", "Al, Bo, Cy, Di\n", "Friday 7pm\nAl\nBo\nCy\nDi\n"]
)
def test_other_ways_to_list(text):
    assert sorted(members(sort(text))) == ["Al", "Bo", "Cy", "Di"]


def test_numbers_after_different_names_are_ratings():
    assert ratings(sort("Al 7\nBo - 5\nCy (6)\nDi: 8\n")) == {"Al": 7, "Bo": 5, "Cy": 6, "Di": 8}
    assert min(members(sort("Sunday Okoro\nTeam 2\nTeam 3\nTeam 4\n"))) == "Sunday Okoro"


def test_headings_remarks_and_those_who_dropped_out():
    run, texts = by_first_choices(
        sort,
        "Footy\nGoleiros:\n1. Al\n2. Bo\nIn:\n1. Cy (has asthma, inhaler in bag)\n"
        "2. Di + Ed Keeper\n3. ~Flo~\n4. Gus (can't make it)\nMaybe:\n1. Hal\n",
    )
    keepers = {name: bool(member.spread) for name, member in members(run).items()}
    assert keepers == {"Al": True, "Bo": True, "Cy": False, "Di": False, "Ed Keeper": False}
    assert texts == ['1 row has "maybe" under Status. Do they play?']


def test_numbers_after_half_of_the_names_are_asked_about():
    data = b"Sam 7\nMike - 8\nDave (6)\nPriya\nTom\nJo\n"
    assert "numbers after names" in str(asked(sort, data, teams=2))
    run = sort(data, teams=2, answer="numbers after names=rating", missing_ratings="median")
    assert ratings(run) == {"Sam": 7, "Mike": 8, "Dave": 6, "Priya": 7, "Tom": 7, "Jo": 7}


@pytest.mark.parametrize(
    "text",
    [
        "Al Ash 7\nBo Bell, 5\nCy Cole 6\nDi Dunn 8",
        "Al Ash 7,0\nBo Bell 5\nCy Cole 6,0\nDi Dunn 8,0",
        "Al Ash 7/10\nBo Bell 5/10\nCy Cole 6/10\nDi Dunn 8/10",
        "Al Ash 7 F\nBo Bell 5 M\nCy Cole 6 M\nDi Dunn 8 F",
        "Al Ash F 7\nBo Bell M 5\nCy Cole M 6\nDi Dunn F 8",
        "7 Al Ash\n5 Bo Bell\n6 Cy Cole\n8 Di Dunn",
        "Name Rating\nAl Ash 7\nBo Bell 5\nCy Cole 6\nDi Dunn 8",
        "Name\nAl Ash=7\nBo Bell-5\nCy Cole [6]\nDi Dunn #8",
        "1. Al Ash 7 GK\n2. Bo Bell (5), late\n3. *Cy Cole* - rated 6\n4. Di Dunn: 8, defender",
        "\n".join(f"{n} {'★' * s}" for n, s in zip(RATED, (7, 5, 6, 8), strict=True)),
    ],
)
def test_a_number_on_a_line_is_never_part_of_the_name(text):
    assert ratings(by_first_choices(sort, text)[0]) == RATED


def test_decimals_large_ratings_genders_and_levels():
    run = sort("Al 1777 F\nBo 1500,5 M\nCy 1620 M\nDi 1210 F")
    assert (ratings(run)["Bo"], members(run)["Al"].gender) == (1500.5, "Woman")
    assert ratings(sort("Al - Beginner\nBo - Expert\nCy - Expert\nDi - Beginner"))["Bo"] == 2


@pytest.mark.parametrize(
    "text", ["Al\nBo 8\nCy\nDi", "23 Al\n9 Bo\n14 Cy\n2 Di", "Al 2011\nBo 2012"]
)
def test_a_number_that_may_be_anything_is_asked_about(text):
    question = asked(sort, text)[0]
    assert not question.has_default
    run = sort(text, answer=question.flag_value("something else"))
    assert ratings(run).items() >= {("Al", None), ("Bo", None)}


def test_names_that_only_look_odd_stay_as_typed():
    names = [
        "Ann van Dijk",
        "Lee, Jo",
        "Sam (H)",
        "J. R. Poe",
        "Al Orr III",
        "Sven S.",
        "=SUM(1)",
        "Bo smith",
    ]
    assert sorted(members(sort("\n".join(names)))) == sorted(names)
    assert sorted(members(sort("Al,\nBo ,\nCy V;\nDi (primo),"))) == [
        "Al",
        "Bo",
        "Cy V",
        "Di (primo)",
    ]
    assert ratings(sort("Player 1,5\nPlayer 2,7\nPlayer 3,4"))["Player 2"] == 7


@pytest.mark.parametrize(
    "text",
    [
        "Year 5 Oak\nAl Ash (not with Bo Bell)\nBo Bell\nCy Cole\nDi Dunn",
        "Oak Class\nAl Ash\nBo Bell\nCy Cole\nDi Dunn\nKeep apart: Al, Bo",
        "Term Two\n\nAl Ash\nBo Bell\nCy Cole\nDi Dunn\nSeparate:\nAl Ash and Bo Bell",
        "Al Ash\nBo Bell\nCy Cole\nDi Dunn\nNB Al and Bo are twins - split them up please",
        "Name,Rating\nAl Ash,9\nBo Bell,1\nCy Cole,5\nDi Dunn,5\n\nNote: never put Al with Bo",
        "Al Ash\nBo Bell\nCy Cole\nDi Dunn\nKeep apart:\nAl Ash\nBo Bell",
        "1. Al Ash - keep away from Bo\n2. Bo Bell\n3. Cy Cole\n4. Di Dunn",
        "Al Ash\nBo Bell\nCy Cole\nDi Dunn\nNot together: Bo & Al\nTeacher: Mrs Poe",
    ],
)
def test_a_teachers_title_and_keep_aparts_are_no_pupils(text):
    for seed in range(5):
        teams = team_of(by_first_choices(sort, text, seed=seed)[0])
        assert (teams.keys(), teams["Al Ash"] != teams["Bo Bell"]) == (RATED.keys(), True)


def test_a_remark_that_is_no_clear_no_takes_nobody_out():
    run = sort("1. Al - not paid\n2. Bo (cant do goal)\n3. Cy will be late\n4. Di can't make it")
    assert (sorted(members(run)), "Exact split" in said(run)) == (["Al", "Bo", "Cy"], True)
    assert "not a clear no: Al and Bo." in said(run)


def test_an_exported_chat_is_a_roster_of_those_who_said_yes():
    said = ["Al: who is in?", "Bo: ci sono", "Cy: in +1", "Di: non ci sono", "Al: me", "Bo: ball?"]
    run = sort("".join(f"[28/12/26, 18:0{n}:11] {text}\n" for n, text in enumerate(said)))
    assert sorted(members(run)) == ["Al", "Bo", "Cy", "Cy's guest"]


def test_a_word_after_a_dash_stays_only_to_tell_namesakes_apart():
    run = sort("1. Al - winger\n2. Bo - tall\n3. Bo\n4. ~Cy~ Di\n5. Ed")
    assert sorted(members(run)) == ["Al", "Bo", "Bo - tall", "Di", "Ed"]


def test_headings_give_genders_and_a_note_gives_captains():
    text = "Boys\nAl\nBo (asthma)\nGirls\nNina\nDi\nCaptains: Al and Di"
    run = sort(text, answer=asked(sort, text)[0].flag_value("captain"))
    assert {name: (m.gender, bool(m.captain)) for name, m in members(run).items()} == {
        "Al": ("Man", True),
        "Bo": ("Man", False),
        "Nina": ("Woman", False),
        "Di": ("Woman", True),
    }


def test_a_title_above_headings_that_are_not_known_and_remarks_in_other_words():
    text = "Reparto Orione\n\nLupi:\nAl Ash paid\nBo Bell (c)\nOrsi:\nCy Cole\nDi Dunn"
    text += "\nEd Orr - non viene"
    run, texts = by_first_choices(sort, text)
    assert (members(run).keys(), members(run)["Bo Bell"].captain, len(texts)) == (
        RATED.keys(),
        True,
        3,
    )
    assert '"Lupi" and "Orsi"' in run.questions[0].text


@pytest.mark.parametrize("heading", ["No pueden", "En duda", "Not paid yet"])
def test_those_under_a_heading_that_is_not_known_are_asked_about(heading):
    text = f"Al\nBo y Cy\nDi and Ed Orr\n\n{heading}:\nFlo\nGus"
    (question,) = asked(sort, text)
    run = sort(text, answer=question.flag_value(heading))
    assert (sorted(members(run)), "Left out: Flo" in said(run)) == (
        ["Al", "Bo", "Cy", "Di", "Ed Orr"],
        True,
    )
    assert len(members(sort(text, answer=question.flag_value("all")))) == 7


def test_emoji_as_bullets_below_a_line_with_a_comma():
    players = "\n".join(f"🎾 {name} {rating},0" for name, rating in RATED.items())
    assert (
        ratings(sort(f"🎾 Copa sábado 9 de enero\n📍 Club Oak, 10:00 a 12:00\n8€ each\n{players}"))
        == RATED
    )


def test_names_after_labels_and_one_who_is_named_again_as_out():
    text = "Girls: Al Ash, Di Dunn, Flo Poe\nBoys: Bo Bell, Cy Cole\nAbsent: Flo\nSeparare Al e Bo"
    teams = team_of(by_first_choices(sort, text)[0])
    assert (teams.keys(), teams["Al Ash"] != teams["Bo Bell"]) == (RATED.keys(), True)
