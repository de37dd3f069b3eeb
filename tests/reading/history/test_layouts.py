from datetime import date

import pytest

from teamsorter_xl.reading.cells.grid import Grid
from teamsorter_xl.reading.history.occasions import read_history
from teamsorter_xl.reading.mentions.name_matching import NameIndex

NAMES = ["Ann Fox", "Bob Orr", "Cy Lee", "Dee Poe"]
ANN, BOB, CY, DEE = NAMES
FIRST, SECOND = [[ANN, BOB], [CY, DEE]], [[ANN, CY], [BOB, DEE]]
OURS = ["Date", "Team", "Name", "Round"]
ONE, TWO = date(2025, 10, 2), date(2025, 10, 9)


def by_player(teams, *before):
    return [[*before, f"Team {n + 1}", name] for n, team in enumerate(teams) for name in team]


def read(rows, names=NAMES):
    return read_history([Grid.of("History", rows)], NameIndex(names))


LAYOUTS = {
    "ours": [OURS, *by_player(FIRST, ONE), *by_player(SECOND, TWO)],
    "latest first": [OURS, *by_player(SECOND, "9/10/2025"), *by_player(FIRST, "2/10/2025")],
    "sorted by name": [
        OURS,
        *sorted(by_player(FIRST, ONE) + by_player(SECOND, TWO), key=lambda r: r[2]),
    ],
    "one date": [OURS, *by_player(FIRST, ONE), *by_player(SECOND, ONE)],
    "no dates": [["Team", "Name"], *by_player(FIRST), *by_player(SECOND)],
    "no header": [*by_player(FIRST, "Week 1"), *by_player(SECOND, "Week 2")],
    "in the wrong columns": [OURS, *by_player(FIRST), [], *by_player(SECOND)],
    "blanks as above": [
        ["Autumn term"],
        ["DATE", "Group", "Student"],
        *([ONE, "A", "ann fox"], [None, None, "Bob"], [None, "B", "Cy"], [None, None, DEE]),
        *([TWO, 1, ANN], [None, None, CY], [None, 2, BOB], [None, None, DEE]),
    ],
    "old Teams sheets": [
        *(["Team", "Name", "Rating"], *([*row, 5] for row in by_player(FIRST))),
        *(["Team 2", "Placeholder 1", 5], []),
        *(["Team", "Name", "Rating"], *([*row, 5] for row in by_player(SECOND))),
    ],
    "lists": [
        ["Date", "Team", "Players"],
        *(
            [day, team[0], ", ".join(team)]
            for day, teams in ((ONE, FIRST), (TWO, SECOND))
            for team in teams
        ),
    ],
    "names across": [
        OURS,
        *(
            [day, f"Side {n}", *team]
            for day, teams in ((ONE, FIRST), (TWO, SECOND))
            for n, team in enumerate(teams)
        ),
    ],
    "bare rows": [*FIRST, [], *SECOND],
    "a column a team": [
        *([ONE], ["Reds", "Blues"], *zip(*FIRST, strict=True), []),
        *([TWO], ["Team 1", "Team 2"], *zip(*SECOND, strict=True)),
    ],
    "a column a week": [
        ["Name", "Week 1", "Week 2"],
        [ANN, 1, "A"],
        [BOB, 1, "B"],
        [CY, 2, "A"],
        [DEE, 2, "B"],
    ],
    "from the chat": [
        *(["Football, 2 Oct 2025"], [], ["Reds"], [f"- {ANN} (captain)"], [f"- {BOB}"], []),
        *(["Blues"], [f"- {CY}"], [f"- {DEE}"], []),
        *(["9 Oct 2025"], ["Reds: Ann, Cy"], ["Blues: Bob and Dee"]),
    ],
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout_reads_alike(layout):
    found = [sorted(map(sorted, past_round.playing_teams)) for past_round in read(LAYOUTS[layout])]
    assert found == [FIRST, SECOND]


def test_a_bench_a_stranger_and_a_second_paste():
    rows = [*by_player(FIRST, ONE), [ONE, "Team 2", "Old Hand"], [ONE, "Subs", "Eve"]]
    (past_round,) = read([OURS, *rows, *rows], [*NAMES, "Eve Ng"])
    assert past_round.teams == {
        "team 1": [ANN, BOB],
        "team 2": [CY, DEE, "Old Hand"],
        "Bench": ["Eve Ng"],
    }


@pytest.mark.parametrize(
    "names", [[f"Player {n}" for n in range(4)], [f"Pupil{c}" for c in "ADSY"]]
)
def test_players_whose_names_look_like_headers(names):
    teams = [names[:2], names[2:]]
    assert [
        past_round.playing_teams for past_round in read([OURS, *by_player(teams, ONE)], names)
    ] == [teams]


def test_a_history_of_something_else_has_no_teams():
    ratings = [["Name", "1 Oct 2024", "1 Oct 2025"], *([name, 7, 8] for name in NAMES)]
    assert read(ratings) == read([["The club was founded in 1950."], ["It has won twice."]]) == []
