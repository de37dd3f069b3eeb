import random
from collections import Counter
from fractions import Fraction
from itertools import combinations, permutations, product

import pytest

from benchmarks.rosters import random_league
from teamsorter_xl import ConflictError, InputError, form_league
from teamsorter_xl.core.budget import OutOfReachError
from teamsorter_xl.solvers.league import search


def league(teams, *players, **more):
    participants = [{"name": f"P{i:02}", **player} for i, player in enumerate(players)]
    return {"number_of_teams": teams, "participants": participants, **more}


def small_league(seed):
    rng = random.Random(seed)
    teams, count = rng.choice([(2, 7), (2, 9), (3, 7), (3, 8)])
    names = [f"P{i:02}" for i in range(count)]
    players = [
        {
            "rating": rng.randint(1, 10),
            "gender": rng.choice(["F", "F", "M", "M", ""]),
            "group": rng.choice(["A", "B", "", "", "", ""]),
            "captain": rng.random() < 0.2,
            "pin": rng.randint(1, teams) if rng.random() < 0.12 else None,
            "keep_apart": rng.sample(names, 1) if rng.random() < 0.15 else [],
            "plays_with": rng.sample(names, 1) if seed % 2 and rng.random() < 0.4 else [],
        }
        for _ in names
    ]
    for player in players if seed % 3 else ():
        player["spread"] = {"Position": rng.choice(["Keeper", "Back", "Back", "Back", ""])}
    return league(teams, *players, tolerance=0.7)


def gap(values):
    return max(values) - min(values)


def judge(request, team_of):
    """Return the teams' score, or None if a rule is broken.

    The score follows the order of priorities, and is worked out from scratch.
    """
    players = request["participants"]
    teams = [
        [p for p in players if team_of[p["name"]] == t] for t in range(request["number_of_teams"])
    ]
    captains = [
        len({p.get("group") or p["name"] for p in team if p.get("captain")}) for team in teams
    ]
    groups = {(p["group"], team_of[p["name"]]) for p in players if p.get("group")}

    def links(kind):
        return [
            team_of[p["name"]] == team_of[o]
            for p in players
            for o in p.get(kind, ())
            if o != p["name"]
        ]

    if (
        not all(teams)
        or gap(captains) > 1
        or len(groups) > len(dict(groups))
        or any(links("keep_apart"))
    ):
        return None
    if any(p.get("pin") not in (None, team_of[p["name"]] + 1) for p in players):
        return None
    women, men = ([sum(p["gender"] == g for p in team) for team in teams] for g in "FM")
    averages = gap([sum(Fraction(str(p["rating"])) for p in team) / len(team) for team in teams])
    group_of = {p["name"]: p.get("group") or p["name"] for p in players}
    to_meet = any(
        group_of[o] != group_of[p["name"]] for p in players for o in p.get("plays_with", ())
    )
    tolerated = Fraction(str(request["tolerance"])) if to_meet else 0
    counts = (max(gap(each), 1) for each in (women, list(map(len, teams)), men))
    positions = [[p.get("spread", {}).get("Position") for p in team] for team in teams]
    answers = Counter(p.get("spread", {}).get("Position") or None for p in players)
    rarest_first = [answer for answer, _ in reversed(answers.most_common()) if answer]
    spread = [
        max(gap([team_positions.count(answer) for team_positions in positions]), 1)
        for answer in rarest_first
    ]
    return *counts, spread, max(averages, tolerated), links("plays_with").count(False)


def brute_force(request):
    names = [player["name"] for player in request["participants"]]
    ways = product(range(request["number_of_teams"]), repeat=len(names))
    return min(
        filter(None, (judge(request, dict(zip(names, way, strict=True))) for way in ways)),
        default=None,
    )


def team_of(result):
    return {member.name: t for t, team in enumerate(result.teams) for member in team.members}


def out_of_reach(*_):
    raise OutOfReachError


@pytest.mark.sweep(7)
@pytest.mark.parametrize("seed", range(70))
def test_small_leagues_match_brute_force_with_and_without_enumeration(seed, monkeypatch):
    request = small_league(seed)
    best = brute_force(request)
    if best is None:
        with pytest.raises(InputError):
            form_league(request)
        return
    result = form_league(request, seed=seed)
    assert result.meta.optimal == result.meta.had_a_choice
    assert judge(request, team_of(result)) == best
    assert result.meta.requests - result.meta.requests_met == best[-1]
    assert bool(result.meta.compromises) == (max(*best[:3], *best[3]) > 1)
    monkeypatch.setattr(search, "every_arrangement", out_of_reach)
    searched = form_league(request, seed=seed, time_limit=0.6)
    assert judge(request, team_of(searched)) == best
    assert searched.meta.requests - searched.meta.requests_met == best[-1]
    for meta in (result.meta, searched.meta):
        beside = (gaps.average_rating for gaps in (result.meta.gaps, meta.draft_gaps) if gaps)
        assert (meta.average_gap_lower_bound or 0) <= min(beside) + 1e-7


@pytest.mark.parametrize("players", [60, 118])
def test_a_full_league_is_far_fairer_than_the_draft(players):
    request = random_league(players, seed=1)
    result = form_league(request, seed=1)
    assert judge(request, team_of(result))[:3] == (1, 1, 1)
    ours, draft = result.meta.gaps, result.meta.draft_gaps
    assert ours.average_rating == pytest.approx(float(judge(request, team_of(result))[4]))
    assert ours.average_rating <= min(0.03, draft.average_rating / 20)
    assert ours.women_average <= draft.women_average / 2
    assert ours.attendance <= draft.attendance / 2
    assert max(ours.newcomers, ours.strongest) <= 2
    assert result.alternatives
    for other in result.alternatives:
        other_team_of = {name: t for t, names in enumerate(other.teams.values()) for name in names}
        assert judge(request, other_team_of)[:3] == (1, 1, 1)
        assert other.average_gap <= 0.09


def test_planted_requests_are_all_met_within_the_tolerance():
    request = random_league(90, seed=2)
    planted, rng = form_league(request, seed=1, time_limit=1), random.Random(0)
    for player in request["participants"][::2]:
        mates = planted.teams[team_of(planted)[player["name"]]].members
        player["plays_with"] = [rng.choice(mates).name]
    meta = form_league(request, seed=2).meta
    assert meta.requests_met == meta.requests > 35
    assert meta.gaps.average_rating <= meta.tolerance


def test_row_order_does_not_matter_and_an_alternative_can_be_chosen():
    request = random_league(45)
    first = form_league(request, time_limit=1)
    random.Random(0).shuffle(request["participants"])
    assert form_league(request, seed=first.seed, time_limit=1) == first
    first = form_league(request, seed=1, time_limit=1)  # a few seeds find no alternative
    second = form_league(request, seed=first.seed, time_limit=1, lineup=2)
    assert {t.name: [m.name for m in t.members] for t in second.teams} == first.alternatives[
        0
    ].teams


@pytest.mark.parametrize("seed", range(5))
def test_equal_averages_do_not_hide_a_team_of_stars(seed):
    result = form_league(league(2, *({"rating": r} for r in range(1, 17))), seed=seed)
    assert result.meta.gaps.average_rating == 0
    assert [sum(m.rating > 12 for m in team.members) for team in result.teams] == [2, 2]


def test_nobody_is_a_man_for_want_of_an_answer():
    answers = [
        "female",
        "FMP",
        "W",
        "Woman (she/her)",
        "MMP",
        "male",
        "non-binary",
        "NB",
        "",
        "Prefer not to say",
    ]
    result = form_league(league(2, *({"gender": answer} for answer in answers)))
    assert Counter(m.gender for team in result.teams for m in team.members) == {
        "Woman": 4,
        "Man": 2,
        "Non-binary": 2,
        None: 2,
    }
    assert [(t.women, t.counts) for t in result.teams] == [
        (2, {"Gender: Man": 1, "Gender: Non-binary": 1})
    ] * 2


def test_a_gender_is_the_same_however_its_accent_is_stored():
    result = form_league(league(2, {"gender": "fa\u00e1"}, {"gender": "faa\u0301"}))
    assert {m.gender for team in result.teams for m in team.members} == {"Fa\u00e1"}


def test_weights_combine_skills_and_a_missing_rating_is_the_flagged_median():
    players = [{"rating": [8, 10]}, {"rating": [2, 30]}, {"rating": [5, 20]}, {}]
    result = form_league(league(2, *players, weights=[3, -1]))
    members = sorted((m for team in result.teams for m in team.members), key=lambda m: m.name)
    assert [m.rating for m in members] == [13.5, 4.0, 8.75, 8.75]
    assert [m.rating_is_median for m in members] == [None, None, None, True]


def test_co_captains_count_once():
    captains = [{"captain": True, "group": "A"}] * 2 + [{"captain": True}]
    result = form_league(league(2, *captains, {}, {}, {}))
    assert sorted(sum(bool(m.captain) for m in team.members) for team in result.teams) == [1, 2]
    assert result.meta.gaps.captains == 0


def test_the_smallest_conflict_is_named():
    def ring(*rows):
        return {
            row: {"keep_apart": [f"P{other:02}"]}
            for row, other in zip(rows, (*rows[1:], rows[0]), strict=True)
        }

    rules = ring(0, 1, 2, 3, 4) | ring(7, 8, 9) | {5: {"pin": 1}, 6: {"captain": True}}
    with pytest.raises(ConflictError) as caught:
        form_league(league(2, *(rules.get(row, {}) for row in range(12))))
    assert caught.value.names == ["P07", "P08", "P09"]
    assert "P07 must be kept apart from P08" in str(caught.value)


@pytest.mark.parametrize(
    ("first", "second", "words"),
    [
        ({"group": "A", "pin": 1}, {"group": "a", "pin": 2}, "must be on Team 2"),
        ({"group": "A", "keep_apart": ["P01"]}, {"group": "A"}, "are in one group"),
        ({"captain": True, "pin": 1}, {"captain": True, "pin": 1}, "captains are spread evenly"),
    ],
)
def test_two_rows_that_contradict_each_other(first, second, words):
    with pytest.raises(ConflictError, match=words) as caught:
        form_league(league(2, first, second, {}, {}))
    assert caught.value.names == ["P00", "P01"]


def test_more_players_kept_apart_than_there_are_teams():
    rules = [
        {"keep_apart": [f"P{b:02}" for a, b in combinations(range(5), 2) if a == row]}
        for row in range(5)
    ]
    with pytest.raises(ConflictError, match="only 4 teams") as caught:
        form_league(league(4, *rules, *[{}] * 20))
    assert len(caught.value.names) == 5


def test_the_groups_to_blame_are_named():
    five_women = [{"gender": "Woman", "group": "Owls"}] * 5
    others = [{"gender": "F"}, *[{"gender": "M", "group": "Larks"}] * 2, *[{"gender": "M"}] * 10]
    result = form_league(league(3, *five_women, *others))
    assert sorted(team.women for team in result.teams) == [0, 1, 5]
    assert result.meta.compromises[0].startswith(
        'Women per team run from 0 to 5. They cannot be more even because of the group "Owls"'
    )
    assert "Larks" not in result.meta.compromises[0]


def test_groups_that_are_to_blame_only_together():
    trios = [{"group": label} for label in "AAABBBCCC"]
    (compromise,) = form_league(league(2, *trios, {})).meta.compromises
    assert compromise.startswith("Team sizes run from 4 to 6")
    assert "these 3 groups" in compromise


def test_the_draft_follows_its_rule():
    request = league(
        2,
        {"rating": 9, "captain": True},  # second, to the team that has no captain
        {"rating": 3, "captain": True},  # first: the lower rated captain
        *[{"rating": 5, "gender": "F", "group": "G"}] * 2,  # sizes tie, so to the stronger team
        {"rating": 4, "gender": "F"},  # to the smaller team
        {"rating": 2},  # to the smaller team
        {"rating": 7},  # sizes tie, and 7 beats the stronger team's 6.33, so to the weaker
        {"rating": 8},  # to the only team that is not full
        method="draft",
    )
    teams = [[member.name for member in team.members] for team in form_league(request).teams]
    assert teams == [["P00", "P02", "P03", "P07"], ["P01", "P04", "P05", "P06"]]


def test_with_everyone_pinned_it_scores_the_teams():
    pinned = ({"rating": r, "pin": 1 + (r > 2)} for r in range(1, 7))
    result = form_league(league(2, *pinned, team_names=["Reds", "Blues"]))
    assert [(t.name, t.size, t.average_rating) for t in result.teams] == [
        ("Reds", 2, 1.5),
        ("Blues", 4, 4.5),
    ]
    assert "fixed or kept on their teams" in result.meta.compromises[0]
    assert not result.alternatives


@pytest.mark.parametrize(
    ("request_", "words"),
    [
        (league(1, {}, {}), "at least 2"),
        (league(2, {"pin": 3}, {}), "pin must be"),
        (league(2, {"plays_with": ["Zed"]}, {}), "Zed is named"),
        (league(2, {"rating": 1}, {"rating": [1, 2]}), "same number"),
        (league(2, {"ratng": 1}, {}), "ratng"),
        (league(2, {"rating": float("nan")}, {}), "numbers must be"),
        (league(3, *[{"group": "A"}] * 3, {}), "leave one empty"),
    ],
)
def test_a_bad_request_is_refused(request_, words):
    with pytest.raises(InputError, match=words):
        form_league(request_)


def test_pins_are_blamed_where_they_are_the_cause():
    def warnings(group):
        players = [*[{"pin": 1}] * 8, *[{"group": "g"}] * group, *[{}] * (8 - group)]
        return form_league(league(4, *players)).meta.compromises

    pins = "They cannot be more even because of the players who are fixed or kept on their teams"
    assert warnings(group=3) == [f"Team sizes run from 2 to 8. {pins}."]
    # The pins alone would allow 8, 3, 3 and 2.
    assert warnings(group=5) == [
        f'Team sizes run from 1 to 8. {pins} and the group "g" (P08, P09, P10, P11 and P12).'
    ]


@pytest.mark.trial
def test_an_awkward_group_in_a_large_league_leaves_room_to_balance_skill():
    request = random_league(600, seed=1)
    for player in request["participants"][-8:]:
        player |= {"gender": "F", "group": "Owls"}
    meta = form_league(request, seed=1, time_limit=4).meta
    assert meta.gaps.average_rating <= 0.03
    assert '"Owls"' in meta.compromises[0]


@pytest.mark.parametrize(("players", "seed"), [(60, 0), (60, 1), (60, 2), (240, 0)])
def test_positions_and_schools_are_held_within_one_at_no_cost_in_averages(players, seed):
    request, rng = random_league(players, seed), random.Random(seed)
    keepers = rng.sample(range(int(players * 0.6), players), request["number_of_teams"])
    for row, player in enumerate(request["participants"]):
        position = "GK" if row in keepers else rng.choice(["Back", "Mid", "Wing"])
        player["spread"] = {"Position": position, "School": rng.choice("AB")}
    result = form_league(request, seed=seed, time_limit=3)
    for answer in ("GK", "Back", "Mid", "Wing", "A", "B"):
        counts = [sum(answer in m.spread.values() for m in t.members) for t in result.teams]
        assert gap(counts) <= 1
    assert result.meta.gaps.average_rating <= 0.03


def test_the_keepers_are_parted_even_where_together_they_would_even_the_averages():
    keepers = [{"rating": r, "spread": {"Position": "GK"}} for r in (1, 9)]
    result = form_league(league(2, *keepers, {"rating": 5}, {"rating": 5}))
    assert [team.counts for team in result.teams] == [{"Position: GK": 1}] * 2


def test_a_count_that_gave_way_says_to_what():
    women, men = [{"gender": "Girl", "pin": 1}] * 4, [{"gender": "M", "pin": 2}] * 4
    meta = form_league(league(2, *women, *men, *[{"gender": "F"}] * 3)).meta
    assert meta.compromises[0] == (
        "Team sizes run from 4 to 7. Evening them out would make the girls uneven, "
        "and that matters more."
    )


def test_too_many_answers_to_spread_are_refused():
    with pytest.raises(InputError, match="School has too many different answers"):
        form_league(league(2, *({"spread": {"School": f"S{n // 2}"}} for n in range(1002))))


@pytest.mark.parametrize("seed", range(10))
def test_an_empty_place_counts_towards_a_short_teams_total(seed):
    ratings = random.Random(seed).choices(range(1, 11), k=8)
    request = league(3, *({"rating": rating} for rating in ratings))
    result = form_league(request | {"short_teams": "total", "empty_place": 6}, seed=seed)
    totals = [sum(m.rating for m in team.members) + 6 * (3 - team.size) for team in result.teams]
    assert [team.total_rating for team in result.teams] == totals
    splits = (
        [sum(order[:3]), sum(order[3:6]), sum(order[6:]) + 6] for order in permutations(ratings)
    )
    assert result.meta.gaps.total_rating == min(map(gap, splits))
    assert result.meta.average_gap_lower_bound <= result.meta.gaps.total_rating
