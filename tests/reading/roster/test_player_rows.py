import pytest

from teamsorter_xl.reading.roster import examples
from tests.books import PLAYERS, ROSTER, members, ratings, said, sort

LEFT_OVER = list(map(list, examples.PLAYERS[8:]))


@pytest.mark.parametrize(
    "pasted",
    [
        [["Name", "Rating"], *PLAYERS],
        [["ID", "Name", "Rating"], *([n, *player] for n, player in enumerate(PLAYERS))],
        [["Rating", "Shirt", "Name"], *([rating, "M", name] for name, rating in PLAYERS)],
    ],
)
def test_examples_that_a_paste_did_not_cover_are_left_out(pasted):
    run = sort([*pasted, *LEFT_OVER])
    assert sorted(members(run)) == [name for name, _ in PLAYERS]
    assert run.warnings[0].startswith("4 made-up examples were left out")


def test_the_examples_play_while_the_template_is_being_tried():
    run = sort([["Name", "Rating"], ["Me", 5], *LEFT_OVER])
    assert (len(members(run)), run.warnings) == (5, [])


@pytest.mark.parametrize(
    "rows",
    [
        [["Points Possible", 10]],
        [["Printed by the club on 3 Sep 2026", None], ["9."], ["-----"]],
        [[], ["Bring both shirts and arrive ten minutes early"], [None, "How we pick"]],
    ],
)
def test_stamps_notes_and_empty_numbered_lines_are_no_players(rows):
    run = sort([*ROSTER, *rows])
    assert ratings(run) == dict(PLAYERS)
    assert "Rows skipped as titles, notes or totals: " in said(run)
