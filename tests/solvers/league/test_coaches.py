"""Requests for coaches, and the nights of a coach's teams, against brute force."""

import random
from itertools import product

import pytest

from teamsorter_xl import InputError, form_league
from teamsorter_xl.solvers.league.coach_nights import CoachNights, DivisionLeague
from tests.solvers.league.test_solve import league

NIGHTS = ["Mon", "Tue", "Wed"]


def test_requests_for_coaches_are_counted_with_those_for_friends():
    request = league(
        2,
        {"coach": "Pat Fox and Al Poe", "coach_requests": "al poe"},
        {"coach": True},
        {"coach_requests": ["Pat Fox", "P01"], "plays_with": ["P00"]},
        {},
    )
    meta = form_league(request, seed=1).meta
    assert (meta.requests, meta.requests_met) == (4, 3)
    assert [(u.name, u.plays_with, u.is_coach) for u in meta.unmet_requests] == [
        ("P02", "P01's parent", True)
    ]


def test_a_request_for_nobody_is_refused():
    with pytest.raises(InputError, match="Kim Lee is named in coach_requests"):
        form_league(league(2, {"coach_requests": "Kim Lee"}, {}))


@pytest.mark.sweep(10)
@pytest.mark.parametrize("seed", range(40))
def test_as_many_requests_are_met_as_can_be(seed):
    rng, coaches = random.Random(seed), ["Fox", "Day", "Orr"]
    players = [{"coach": coach} for coach in coaches]
    players += [{"coach_requests": rng.sample(coaches, rng.randint(0, 2))} for _ in range(6)]
    most = max(
        sum(coaches[team] in p["coach_requests"] for p, team in zip(players[3:], way, strict=True))
        for way in product(range(3), repeat=6)
        if all(way.count(team) == 2 for team in range(3))
    )
    assert form_league(league(3, *players), seed=seed).meta.requests_met == most


@pytest.mark.sweep(10)
@pytest.mark.parametrize("seed", range(40))
def test_a_request_for_either_coach_is_met_once(seed):
    rng, coaches = random.Random(seed), ["Fox", "Day", "Orr", "Poe"]
    choices = [rng.sample(coaches, rng.randint(1, 3)) for _ in range(6)]
    players = [{"coach": "Fox", "assistant_coach": "Poe"}, {"coach": "Day"}, {"coach": "Orr"}]
    players += [{"coach_requests": " or ".join(choice)} for choice in choices]
    most = max(
        sum(
            team in {coaches.index(c) % 3 for c in cs}
            for cs, team in zip(choices, way, strict=True)
        )
        for way in product(range(3), repeat=6)
        if all(way.count(team) == 2 for team in range(3))
    )
    meta = form_league(league(3, *players), seed=seed).meta
    assert (meta.requests, meta.requests_met) == (6, most)


def club(seed):
    """Return two or three divisions of two teams, some of whose coaches are shared."""
    rng = random.Random(seed)
    nights, divisions = NIGHTS[: rng.choice([2, 2, 3])], "ABC"[: rng.choice([2, 2, 3])]
    players = [
        {
            "name": f"{division}{n}",
            "division": division,
            "rating": rng.randint(1, 9),
            "coach": coach,
            "cannot_practise": rng.sample(nights, rng.choice([0, 0, 0, 1, len(nights) - 1])),
        }
        for division in divisions
        for n, coach in enumerate([*rng.sample(["Fox", "Day", "Orr"], 2), *[False] * 4])
    ]
    kept = {f"{d} Team {rng.choice([1, 2])}": rng.choice(nights) for d in divisions}
    return {
        "number_of_teams": 2,
        "participants": players,
        "nights": nights,
        "teams_a_night": rng.choice([None, -(-2 * len(divisions) // len(nights))]),
        "team_nights": kept if rng.random() < 0.4 else {},
    }


def ways_of(request, division, widest):
    """Return each possible pair of (coach, night) of a division whose sizes are near enough."""
    players, ways = [p for p in request["participants"] if p["division"] == division], set()
    for team_of in product((1, 2), repeat=len(players)):
        teams = {n: [p for p, t in zip(players, team_of, strict=True) if t == n] for n in (1, 2)}
        if team_of[0] != team_of[1] and abs(len(teams[1]) - len(teams[2])) <= widest:
            options = (
                [
                    (team[0]["coach"], night)
                    for night in request["nights"]
                    if not any(night in p["cannot_practise"] for p in team)
                    and request["team_nights"].get(f"{division} Team {n}", night) == night
                ]
                for n, team in teams.items()
            )
            ways.update(product(*options))
    return ways


def clashes_in(request, taken):
    """Return the clashes of some (coach, night) pairs, or None if a night is over full."""
    busiest = max(map([night for _, night in taken].count, NIGHTS))
    return None if busiest > (request["teams_a_night"] or 9) else len(taken) - len(set(taken))


def fewest_clashes(request, widest):
    """Return the fewest clashes with each division's sizes at most `widest` apart, or None."""
    divisions = sorted({player["division"] for player in request["participants"]})
    ways = product(*(ways_of(request, division, widest[division]) for division in divisions))
    counts = {clashes_in(request, [pair for way in each for pair in way]) for each in ways}
    return min(counts - {None}, default=None)


@pytest.mark.sweep(20)
@pytest.mark.parametrize("seed", range(300))
def test_a_coachs_teams_share_a_night_only_where_they_must(seed):
    request = club(seed)
    if fewest_clashes(request, dict.fromkeys("ABC", 6)) is None:
        with pytest.raises(InputError):
            form_league(request, seed=seed)
        return
    result = form_league(request, seed=seed)
    barred = {player["name"]: player["cannot_practise"] for player in request["participants"]}
    assert not any(team.night in barred[m.name] for team in result.teams for m in team.members)
    assert all(request["team_nights"].get(t.name, t.night) == t.night for t in result.teams)
    taken = [(m.coach, team.night) for team in result.teams for m in team.members if m.coach]
    clashes = clashes_in(request, taken)
    assert clashes == fewest_clashes(
        request, {part.name: part.meta.gaps.size for part in result.divisions}
    )
    assert clashes == sum(len(clash.teams) - 1 for clash in result.meta.coach_clashes or ())
    assert result.meta.coach_clashes_are_fewest is (True if clashes else None)


@pytest.mark.parametrize("method", ["trades", "programme"])
def test_teams_are_chosen_so_that_the_nights_can_differ_and_claim_no_proof(method, monkeypatch):
    """The closest teams would put each child of Fox with one who can make only Monday."""
    if method == "trades":
        monkeypatch.delattr(CoachNights, "_plan")
    else:
        monkeypatch.setattr(DivisionLeague, "can_trade_to_suit", lambda *arguments: False)
    players = [
        {"name": f"{division}{n}", "division": division, **fields}
        for division in "AB"
        for n, fields in enumerate(
            [
                {"coach": "Fox", "rating": 1},
                {"cannot_practise": "Tue", "rating": 9},
                {"rating": 5},
                {"rating": 5},
            ]
        )
    ]
    request = {"number_of_teams": 2, "participants": players, "nights": ["Mon", "Tue"]}
    result = form_league(request, seed=1)
    assert {team.night for team in result.teams if "Fox" in team.about} == {"Mon", "Tue"}
    assert sorted(part.meta.gaps.average_rating for part in result.divisions) == [0, 4]
    assert not result.meta.optimal
