from collections import Counter

import pytest

from teamsorter_xl import ConflictError, InputError, form_league
from tests.solvers.league.test_solve import league


def club(teams, *, young=(), old=(), **more):
    def filled(given, division, count):
        players = [*given, *[{}] * (count - len(given))]
        return [{"division": division, "rating": 1 + n} | p for n, p in enumerate(players)]

    return league(teams, *filled(old, "U10", 9), *filled(young, "U8", 4), **more)


def shape(result):
    return [(team.name, team.division, team.size) for team in result.teams]


def test_each_is_sorted_by_itself_youngest_first():
    result = form_league(club({"u-10": 3, "": 2}, young=[{"division": "8U"}]))
    assert shape(result) == [
        *((f"U8 Team {n}", "U8", 2) for n in (1, 2)),
        *((f"U10 Team {n}", "U10", 3) for n in (1, 2, 3)),
    ]
    assert [(d.name, d.meta.gaps.average_rating) for d in result.divisions] == [
        ("U8", 0),
        ("U10", 0),
    ]
    assert (result.meta.team_count, result.meta.optimal) == (5, True)


def test_a_small_division_may_be_one_team():
    assert shape(form_league(club(None, team_size=5)))[0] == ("U8 Team 1", "U8", 4)


@pytest.mark.parametrize(
    ("given", "names"),
    [
        (["A", "B"], ["U8 A", "U8 B", "U10 A", "U10 B"]),
        (["A", "B", "C"], ["A", "B", "C", "U10 Team 2"]),
        ({"U10": ["A", "B"]}, ["U8 Team 1", "U8 Team 2", "A", "B"]),
    ],
)
def test_team_names_are_distinct(given, names):
    assert [team.name for team in form_league(club(2, team_names=given)).teams] == names


def test_links_across_divisions_bind_nothing_and_a_request_is_reported():
    links = {"plays_with": ["P09"], "keep_apart": ["P10"], "family": "Fox"}
    meta = form_league(club(2, old=[links], young=[{"family": "Fox"}])).meta
    assert [(r.name, r.plays_with) for r in meta.requests_across_divisions] == [("P00", "P09")]
    assert (meta.requests, meta.group_count, meta.keep_apart_count) == (0, 0, 0)


def test_a_conflict_names_its_division_and_all_are_told_at_once():
    clash = [{"family": "A", "pin": 1}, {"family": "A", "pin": 2}]
    with pytest.raises(ConflictError, match="cannot all hold in U8") as caught:
        form_league(club(2, young=clash))
    assert (caught.value.division, caught.value.names) == ("U8", ["P09", "P10"])
    with pytest.raises(InputError, match=r"(?s)in U8:\n.*\nThese rules cannot all hold in U10"):
        form_league(club(2, young=clash, old=clash))


@pytest.mark.parametrize(
    ("request_", "words"),
    [
        (club(5), "U8: There are 4 players, too few for 5 teams"),
        (club({"U8": 2}), "U10: It has no number of teams"),
        (club({"U9": 2}), 'no division "U9". The divisions are U8 and U10'),
        (club(2, young=[{"division": ""}]), "a division, or none"),
        (club(2, nights=["Mon"], teams_a_night=3), "room for 3 teams, and there are 4"),
    ],
)
def test_what_cannot_be_is_explained(request_, words):
    with pytest.raises(InputError, match=words):
        form_league(request_)


@pytest.mark.parametrize("seed", range(5))
def test_the_room_on_a_night_is_shared_so_that_a_later_division_has_what_it_needs(seed):
    mondays_only = [{"cannot_practise": ["Tue", "Wed"], "pin": pin} for pin in (1, 2)]
    request = club(2, old=mondays_only, nights=["Mon", "Tue", "Wed"], teams_a_night=2)
    teams = form_league(request, seed=seed).teams
    assert [team.night for team in teams[2:]] == ["Mon", "Mon"]
    assert max(Counter(team.night for team in teams).values()) == 2


def test_an_alternative_is_taken_in_every_division():
    first = form_league(club(2), seed=3)
    second = form_league(club(2), seed=3, lineup=2)
    assert {t.name: [m.name for m in t.members] for t in second.teams} == first.alternatives[
        0
    ].teams


def test_a_child_whom_no_kept_night_suits_is_blamed_and_not_the_room():
    kept = {"U10 Team 1": "Tue", "U10 Team 2": "Wed"}
    late = [{"cannot_practise": ["Tue", "Wed"]}]
    request = club(2, old=late, nights=["Mon", "Tue", "Wed"], teams_a_night=2, team_nights=kept)
    with pytest.raises(ConflictError, match="in U10:\n  - P00 cannot practise on Tue or Wed"):
        form_league(request)
