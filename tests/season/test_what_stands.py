"""What was played, and what the organiser decided by hand, stands until they say otherwise."""

import datetime as dt

import pytest

from tests.season.made_up import (
    FROM_JANUARY,
    NAMES,
    QUICKLY,
    availability,
    players_in,
    roster,
    without,
)

CLUB = roster(
    Division=lambda n, _: "U10" if n < 6 else "U14", Family={"Ann Fox": "Fox", "Bob Ray": "Fox"}
)


def test_a_swap_that_splits_siblings_stands_and_stays_flagged(start):
    door = start(CLUB)
    door.do("sort", teams=2, **QUICKLY)
    other = next(name for name in NAMES[:6] if door.teams[name] != door.teams["Ann Fox"])
    door.trade("Ann Fox", other)
    teams = {name: team for name, team in door.teams.items() if name != "Lu Nash"}
    door.bring(without(CLUB, "Lu Nash"))
    for _ in range(2):
        assert "Your trades stand, though Ann Fox is apart" in door.do("update", **QUICKLY).said
        flagged = {row["Name"] for row in door.table("Teams", "Name") if row["Check"]}
        assert (door.teams, "Ann Fox" in flagged) == (teams, True)
        assert len([row for row in door.table("Teams", "Name") if row["Family"]]) == 2


def test_a_trade_stands_though_others_may_move(start):
    door = start(rows := roster())
    door.do("sort", teams=3, mode="league", **QUICKLY)
    by_rating = [name for name, _ in sorted(rows[1:], key=lambda row: row[1])]
    best = by_rating[-1]
    worst = next(name for name in by_rating if door.teams[name] != door.teams[best])
    door.trade(best, worst)
    traded = door.teams
    for _ in range(2):
        door.do("update", moves=3, **QUICKLY)
        assert [door.teams[name] for name in (best, worst)] == [traded[best], traded[worst]]
    assert door.teams != traded


def test_a_child_who_is_moved_up_on_the_roster_moves(start):
    door = start(CLUB)
    door.do("sort", teams=2, **QUICKLY)
    teams = door.teams
    door.type_beside("Cy Orr", "Roster", Division="U14")
    door.do("update", **QUICKLY)
    assert door.teams["Cy Orr"].startswith("U14")
    assert door.teams | {"Cy Orr": teams["Cy Orr"]} == teams


@pytest.mark.parametrize("answer", ["keep", "aside"])
def test_played_games_are_not_redrawn_without_a_question(start, answer):
    door = start(roster())
    door.do("sort", teams=4, **QUICKLY)
    door.do("fixtures", **FROM_JANUARY)
    game = door.table("Fixtures", "Home")[0]
    door.score(game["Home"], game["Away"], (3, 1))
    door.do("sort", seed=2)
    assert not door.attempt("fixtures", {}).is_done
    door.do("fixtures", {"played games": answer})
    scores = {
        title: [row["Home score"] for row in door.table(title, "Home") if row["Home score"] != ""]
        for title in ("Fixtures", "Fixtures (old)")
    }
    assert list(scores.values()) == ([[3], []] if answer == "keep" else [[], [3]])


def test_a_score_on_rounds_is_never_beside_other_players(start):
    def lineups(title):
        rows = door.table(title, "Round")
        names = ([row[h] for h in row if h.startswith("Player")] for row in rows)
        return {
            row["Score"]: lineup
            for row, lineup in zip(rows, names, strict=True)
            if row.get("Score")
        }

    door = start(roster())
    door.do("rounds", teams=3, rounds=2, **QUICKLY)
    door.type_in(
        "Rounds", "Round", lambda row: (row["Round"], row["Team"]) == (1, "Team 1"), Score=7
    )
    typed = lineups("Rounds")
    door.do("rounds", rounds=2, seed=5, time_limit=0.1)
    assert typed == (lineups("Rounds") or lineups("Rounds (old)"))


@pytest.mark.parametrize("action", ["schedule", "replan"])
def test_a_doubles_score_is_never_beside_other_players(start, action):
    def scored(title):
        return [players_in(game) for game in door.table(title, "Date") if game.get("Score")]

    door = start(rows := availability(), is_for_doubles=True)
    door.do("schedule", **QUICKLY)
    door.type_in("Schedule", "Date", lambda game: str(game["Date"])[:10] == rows[0][2], Score="won")
    (typed,) = scored("Schedule")
    door.bring(without(rows, min(typed)))
    door.do(action, seed=5)
    assert [typed] == (scored("Schedule") or scored("Schedule (old)"))


def test_a_new_schedule_three_weeks_in_keeps_the_games_that_were_played(start):
    today = dt.date.today()
    door = start(availability(first=today - dt.timedelta(20), weeks=8), is_for_doubles=True)
    door.do("schedule", **QUICKLY)
    before = list(map(players_in, door.table("Schedule", "Date")))
    assert "stay as they are" in door.do("schedule", seed=5).said
    after = list(map(players_in, door.table("Schedule", "Date")))
    assert (after[:3] == before[:3], after[3:] == before[3:]) == (True, False)


def test_one_who_is_swapped_out_is_off_for_that_date(start):
    door = start(availability(first=dt.date.today() - dt.timedelta(10)), is_for_doubles=True)
    door.do("schedule", courts=2, **QUICKLY)
    game = door.table("Schedule", "Date")[-2]
    out, substitute = game["Pair 1a"], game["Substitutes"].split(", ")[0]
    door.type_in("Schedule", "Date", game.__eq__, Pair_1a=substitute)
    for action in ("replan", "replan", "schedule"):
        door.do(action, **QUICKLY)
        that_day = [each for each in door.table("Schedule", "Date") if each["Date"] == game["Date"]]
        assert (that_day[0]["Pair 1a"], out in str(that_day)) == (substitute, False)
