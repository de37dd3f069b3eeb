"""A roster of names and ratings shows the same figures whichever solver made its teams."""

import re
from collections import defaultdict
from statistics import fmean, median

import pytest

from tests.season.doors import DOORS, Command, Page

NAMES = ["Ann", "Bob", "Cy", "Dee", *(f"{letter}o Fox" for letter in "BDFJKLMNRT")]
RATINGS = [9, 8, 8, 7, 6, 5, 5, 5, 4, 4, 3, 3, 2, 2]
OTHERS = [3, 9, 4, 6, 8, 1, 7, 5, 2, 10, 6, 4, 9, 3]
ONE_APART = "totals are 1.0 apart, with each empty place counted as a middling player."

pytestmark = pytest.mark.sweep(3)


def roster(**columns):
    columns = columns or {"Rating": RATINGS}
    return [["Name", *columns], *map(list, zip(NAMES, *columns.values(), strict=True))]


def sorted_at(door, folder, rows=None, **flags):
    (club := door(folder, rows or roster())).do("sort", teams=3, seed=1, **flags)
    return club


def verdict(club):
    return club.sheets("Meta")[0][0][0]


def figures(club):
    """Return all that is drawn of the teams, and the part of the verdict that measures them."""
    meta = [[cell for cell in row if cell != ""] for row in club.sheets("Meta")[0]]
    top = meta.index(["Team by team"])
    return club.sheets("Teams", "Handout"), meta[top : top + 6], verdict(club).partition(": ")[2]


def checked_empty_places(club):
    """Return the team of each placeholder, once the totals and the verdict are found true."""
    rows, by_team = club.table("Teams", "Name"), defaultdict(list)
    empty = [row for row in rows if row["Name"].startswith("Placeholder")]
    middling = median(row["Rating"] for row in rows if row not in empty)
    for row in rows:
        by_team[row["Team"]].append(row["Rating"])
    totals = {team: sum(ratings) for team, ratings in by_team.items()}
    gap = max(totals.values()) - min(totals.values())
    assert len(set(map(len, by_team.values()))) == 1
    assert all(row["Team total"] == totals[row["Team"]] for row in rows)
    assert all(row["Rating"] == middling and "middling" in row["Note"] for row in empty)
    assert (f"totals are {gap:.1f} apart" if gap else "totals are equal") in verdict(club)
    assert ("empty place" in verdict(club)) == bool(empty)
    return [row["Team"] for row in empty]


@pytest.mark.parametrize("door", DOORS)
def test_an_update_keeps_the_totals_and_the_placeholder(door, tmp_path):
    before = figures(club := sorted_at(door, tmp_path))
    club.do("update")
    assert figures(club) == before
    assert verdict(club) == f"Your teams, as kept: {ONE_APART}"
    assert sorted(row[1] for row in before[1][2:5]) == [25, 25, 26]
    assert "An empty place counts as a player with the median rating" in club.text("Meta")


@pytest.mark.parametrize(
    ("rows", "short_teams", "heading"),
    [
        (roster(), "placeholder", "Rating total"),
        (roster(), "total", "Rating total"),
        (roster(), "average", "Rating average"),
        (roster()[:13], "average", "Rating average"),
        (roster(Handicap=RATINGS), "placeholder", "Handicap total"),
        (roster(Rating=[r + 0.25 for r in RATINGS]), "placeholder", "Rating total"),
        (roster(Attack=RATINGS, Defence=OTHERS), "placeholder", "Defence total"),
        (roster(Attack=RATINGS, Defence=OTHERS), "total", "Average total"),
        (roster(Attack=RATINGS, Defence=OTHERS), "average", "Overall average"),
        (roster(Skill=RATINGS, Handicap=OTHERS), "placeholder", "Handicap total"),
    ],
)
def test_any_plain_roster_is_shown_and_printed_as_before(tmp_path, rows, short_teams, heading):
    club = Command(tmp_path, rows)
    first = club.do("sort", teams=3, seed=1, short_teams=short_teams).said
    before = figures(club)
    second = club.do("update").said
    assert figures(club) == before
    assert heading in before[1][1]
    assert ("Placeholder 1" in second) == (short_teams == "placeholder")
    printed = [re.findall(r"^Team \d \(.*", said, re.MULTILINE) for said in (first, second)]
    assert (len(printed[0]), printed[0]) == (3, printed[1])


def test_weighted_ratings_and_none_at_all_keep_their_sheets(tmp_path):
    skills = roster(Attack=RATINGS, Defence=OTHERS)
    weighted = sorted_at(Command, tmp_path / "a", skills, rating="Attack:2,Defence:1")
    for club in (weighted, sorted_at(Command, tmp_path / "b", [row[:1] for row in skills])):
        before = figures(club)[:2]
        club.do("update")
        assert figures(club)[:2] == before
        assert "Placeholder 1" in club.text("Teams")


def test_the_pages_cards_stay_as_they_were(tmp_path):
    club = sorted_at(Page, tmp_path)
    before = club.visit.do("read")["result"]["shelves"]
    club.do("update")
    assert club.visit.do("read")["result"]["shelves"] == before
    assert "Empty place" in str(before)


@pytest.mark.parametrize("door", DOORS)
def test_empty_places_follow_sign_ups_drop_outs_trades_and_undo(door, tmp_path):
    club = sorted_at(door, tmp_path)
    (short,) = checked_empty_places(club)
    club.bring(rows := [*roster(), ["Oli", 9]])
    club.do("update")
    assert (club.teams["Oli"], checked_empty_places(club)) == (short, [])

    team = club.teams["Bob"]
    gone = [name for name in NAMES if club.teams[name] == team][-2:]
    club.bring([row for row in rows if row[0] not in gone])
    club.do("update")
    assert checked_empty_places(club) == [team, team]

    club.trade("Bob", next(name for name in club.teams if club.teams[name] != team))
    club.do("update")
    assert checked_empty_places(club) == [team, team]

    uneven = figures(club)
    club.do("update", moves=3)
    assert len(set(checked_empty_places(club))) == 2
    assert "among those that keep your trades" in verdict(club)
    assert "pin holds" not in club.text("Meta")
    club.do("undo")
    assert figures(club) == uneven


def test_a_new_draw_after_past_teams_still_shows_totals(tmp_path):
    club = sorted_at(Command, tmp_path)
    club.do("record")
    club.do("sort", tolerance=0.6)
    assert len(checked_empty_places(club)) == 1
    assert "within the Tolerance of 2.8 (0.6 a player)" in verdict(club)


def test_a_handicap_does_not_cancel_a_skill_out_when_players_move(tmp_path):
    """Every player's two numbers add up to 10, so any teams are equal in their plain average."""

    def listed(strong):
        rows = ([name, *((9, 1) if name in strong else (1, 9))] for name in NAMES[:4])
        return [["Name", "Skill", "Handicap"], *rows]

    (club := Command(tmp_path, listed(NAMES[:2]))).do("sort", teams=2)
    club.bring(listed([name for name, team in club.teams.items() if team == "Team 1"]))
    club.do("update", moves=2)
    assert verdict(club).startswith("With 2 players moved")
    assert verdict(club).endswith("totals are equal in every rating.")


@pytest.mark.parametrize("choice", [{"mode": "league"}, {"method": "draft"}])
def test_teams_that_were_made_as_a_league_keep_their_averages_until_a_new_draw(tmp_path, choice):
    before = (club := sorted_at(Command, tmp_path, **choice)).sheets("Teams")
    for _ in range(2):
        club.do("update")
        assert (club.sheets("Teams"), "averages are" in verdict(club)) == (before, True)
    club.do("sort")
    club.do("update")
    assert ONE_APART in verdict(club)


def test_a_league_still_shows_averages(tmp_path):
    club = sorted_at(Command, tmp_path, roster(Rating=RATINGS, Gender="FM" * 7))
    club.do("update")
    rows = club.table("Teams", "Name")
    for row in rows:
        teammates = (other["Rating"] for other in rows if other["Team"] == row["Team"])
        assert row["Team average"] == pytest.approx(fmean(teammates))
    assert (len(rows), "averages are" in verdict(club)) == (14, True)


@pytest.mark.parametrize("mode", ["exact", "league"])
def test_with_handicaps_and_totals_the_short_team_gets_the_better_players(tmp_path, mode):
    handicaps = dict(zip(NAMES, [2, 4, 6, 20, 22, 24, 26], strict=False))
    club = Command(tmp_path, [["Name", "Handicap"], *map(list, handicaps.items())])
    club.do("sort", teams=2, seed=1, short_teams="total", mode=mode)
    by_team = defaultdict(list)
    for row in club.table("Teams", "Name"):
        by_team[row["Team"]].append(handicaps[row["Name"]])
    short, full = sorted(by_team.values(), key=len)
    assert fmean(short) < fmean(full)
    assert "Lower is better in Handicap, so that is turned round" in club.text("Meta")


@pytest.mark.parametrize(("first", "is_good"), [(9, True), (14, False)])
def test_kept_teams_stay_green_while_they_are_close(tmp_path, first, is_good):
    club = sorted_at(Page, tmp_path)
    club.bring(roster(Rating=[first, *RATINGS[1:]]))
    club.do("update")
    assert club.visit.do("read")["result"]["is_good"] == is_good
    assert "Nobody was free to move" in club.text("Meta")


def test_an_empty_value_clears_a_number_that_is_remembered(tmp_path):
    club = sorted_at(Command, tmp_path, tolerance=2.25)
    assert "2.25" in club.text("Settings")
    club.do("sort", tolerance="")
    assert "2.25" not in club.text("Settings")
