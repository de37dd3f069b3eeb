import pytest

from tests.books import asked, by_first_choices, cells, members, said, sort, team_of

# Left to itself, the only even split puts Ann with Bo.
PLAYERS = [["Ann Ash", 9], ["Bo Bell", 1], ["Cy Cole", 5], ["Di Dunn", 5]]


def roster(header, *answers, ids=None):
    rows = [
        [*player, answer] for player, answer in zip(PLAYERS, [*answers, *[None] * 4], strict=False)
    ]
    if ids:
        return [
            ["ID", "Name", "Rating", header],
            *([n, *r] for n, r in zip(ids, rows, strict=True)),
        ]
    return [["Name", "Rating", header], *rows]


def are_together(run, one="Ann Ash", other="Bo Bell"):
    return team_of(run)[one] == team_of(run)[other]


@pytest.mark.parametrize(
    "header",
    [
        "Cannot be with",
        "Friends to avoid",
        "Friends (to avoid)",
        "Name anyone whom you would rather not have beside you",
        "Anyone you would like to be separated from in your team?",
        "Must not share a team with",
        "Clashes with",
        "Split from",
        "Do not place with",
        "Nicht zusammen mit",
    ],
)
def test_a_header_that_says_apart_in_any_words_keeps_them_apart(header):
    run, texts = by_first_choices(sort, roster(header, "Bo Bell"))
    assert (are_together(run), len(texts) <= 1) == (False, True)


@pytest.mark.parametrize("header", ["Beef", "Zzz", "Nie razem z kim?!", None])
@pytest.mark.parametrize("typed", ["Bo Bell", "bo", "Bo Bell, Zed Young"])
def test_names_under_any_header_stop_the_run(header, typed):
    (question,) = asked(sort, roster(header, typed))
    assert not are_together(sort(roster(header, typed), answer=question.flag_value("keep apart")))
    assert "Exact split" in said(sort(roster(header, typed), answer=question.flag_value("ignored")))


def test_with_no_word_to_go_by_there_is_no_default():
    (question,) = asked(sort, roster("Lifts", "Cy"))
    assert not question.has_default
    assert are_together(
        sort(roster("Lifts", "Cy"), answer=question.flag_value("group")), other="Cy Cole"
    )
    run = sort(roster("Lifts", "Cy"), answer=question.flag_value("plays with"))
    assert run.result.meta.requests == 1


@pytest.mark.parametrize(
    "rows",
    [
        roster("Emergency contact", "Bo Bell"),
        roster("Goes by", "Ann", "Bo", "Cy", "Di"),
        roster("Notes", "Will be late in May"),
        roster("Who would you like to play with?", "Bo Bell"),
        roster("Age", 2, 3, 4, 1, ids=[1, 2, 3, 4]),
        roster("Begun", "1/4/27 9:01", "2/3/27 9:01", ids=[1, 2, 3, 4]),
        roster("Height", "6'5\"", "6'4\"", ids=[64, 65, 66, 67]),
    ],
)
def test_other_columns_ask_nothing(rows):
    assert sort(rows).questions == []


@pytest.mark.parametrize("ids", [[1, 2, 3, 4], ["a-17", "B-20", "c-31", "d-48"], [701, 702, 9, 8]])
def test_an_id_names_its_player(ids):
    assert not are_together(sort(roster("Keep Apart", str(ids[1]).lower(), ids=ids)))
    assert (
        sort(roster("Plays With", f"{ids[1]}, {ids[2]}", ids[0], ids=ids)).result.meta.requests == 3
    )
    assert are_together(sort(roster("Sibling", None, None, ids[0], ids=ids)), other="Cy Cole")
    (question,) = asked(sort, roster("Zzz", ids[1], ids=ids))
    assert "Bo Bell beside Ann Ash" in question.text


def test_remarks_are_read_as_worded_and_only_their_names_are_kept(tmp_path):
    source = tmp_path / "a.csv"
    source.write_text(
        "Name,Rating,Notes\nAnn Ash,9,Has asthma. Keep her away from Bo Bell\n"
        "Bo Bell,1,nut allergy\nCy Cole,5,would love to be with Ann\nDi Dunn,5,\n"
    )
    (question,) = asked(sort, source.read_bytes())
    assert question.choices["as worded"] == "Ann Ash apart from Bo Bell and Cy Cole with Ann"
    run = sort(
        source.read_bytes(), target=tmp_path / "b.xlsx", answer=question.flag_value("as worded")
    )
    assert (are_together(run), run.result.meta.requests) == (False, 1)
    written = str([cells(run.path, title) for title in ("Roster", "Questions", "Meta")])
    assert ("asthma" in written, "allergy" in written) == (False, False)
    assert not are_together(sort(run.path.read_bytes()))


def test_a_remark_in_a_name_is_not_published():
    rows = [["Name", "Rating"], ["Ann Ash (not with Bo Bell)", 9], *PLAYERS[1:]]
    assert not are_together(by_first_choices(sort, rows)[0])


def test_a_note_that_takes_one_player_out_does_not_hide_another_note():
    rows = roster("Notes", "not with Bo Bell", None, "injured")
    run = sort(rows, answer=["names under Notes=as worded", "Notes of Cy Cole (injured)=out"])
    assert ("Cy Cole" in team_of(run), "Keep apart (from Notes) (kept apart)" in said(run)) == (
        False,
        True,
    )


def test_a_reason_beside_a_request_may_turn_it_round():
    rows = roster("Teammate Request", "Bo Bell", None, "Ann Ash")
    rows = [
        [*row, why] for row, why in zip(rows, ["Why", "Avoid", None, "Friend", None], strict=True)
    ]
    run, texts = by_first_choices(sort, rows)
    assert (are_together(run), run.result.meta.requests_met, len(texts)) == (False, 1, 1)


def test_what_a_parent_wrote_is_read_and_a_private_word_beside_names_is_not_repeated():
    run, _ = by_first_choices(sort, roster("Parent comments", "keep her away from Bo Bell"))
    assert not are_together(run)
    run = sort(roster("Zzz", "Bo Bell", "asthma"), answer="names under Zzz=keep apart")
    assert (are_together(run), "asthma" in said(run)) == (False, False)


@pytest.mark.parametrize("typed", ["Bo", "Bo Bell"])
def test_a_first_name_is_found_where_the_roster_has_it_last(typed):
    rows = roster("No juntar con", typed)
    rows[2][0] = "Bell Soto, Bo"
    run, texts = by_first_choices(sort, rows)
    assert (are_together(run, other="Bell Soto, Bo"), len(texts)) == (False, 1)


def test_a_remark_does_not_name_a_group():
    run = sort(roster("Baggage", "my husband Cy", None, "Ann Ash"))
    assert {member.group for member in members(run).values()} == {"Ann Ash's group", None}
