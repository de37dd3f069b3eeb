"""The youth, class and pickup rules worked out from scratch, and small leagues that have them."""

import random
from fractions import Fraction
from itertools import product

NIGHTS, DATES = ["Mon", "Tue", "Wed"], ["d1", "d2", "d3"]


def random_club(seed, teams=None, count=None):
    rng = random.Random(seed)
    if teams is None:
        teams, count = rng.choice([(2, 8), (2, 9), (3, 7), (3, 8)])
    has = {
        rule for rule in ("coach", "pin", "quota", "alone", "night", "away") if rng.random() < 0.4
    }

    def sometimes(rule, chance, value):
        return value if rule in has and rng.random() < chance else None

    players = [
        {
            "name": f"P{i:02}",
            "rating": rng.randint(1, 10),
            "gender": rng.choice("FMM"),
            "family": rng.choice(["A", "B", "C", *[""] * 6]),
            "coach": sometimes("coach", 0.3, rng.choice([True, "Fox", "Orr"])),
            "assistant_coach": sometimes("coach", 0.2, True),
            "pin": sometimes("pin", 0.25, rng.sample(range(1, teams + 1), rng.randint(1, 2))),
            "answers": {"Club": rng.choice(["yes", "no"])},
            "cannot_practise": sometimes("night", 0.5, rng.sample(NIGHTS, rng.randint(1, 2))),
            "away": sometimes("away", 0.6, rng.sample(DATES, rng.randint(1, 2))),
        }
        for i in range(count)
    ]
    request = {"number_of_teams": teams, "participants": players, "quotas": []}
    if "quota" in has:
        limits = rng.choice([{"at_least": 1}, {"at_most": 2}, {"never_alone": True}])
        request["quotas"].append({"column": "Club", "answer": "yes", **limits})
    if "alone" in has:
        request["quotas"].append({"column": "gender", "answer": "girl", "never_alone": True})
    if "night" in has:
        request |= {"nights": NIGHTS, "teams_a_night": rng.choice([None, -(-teams // 3)])}
    return request | {"short_teams": rng.choice(["average", "average", "total"])}


def gap(values):
    return max(values) - min(values)


def groups_of(players):
    """Return each player's group, by way of families and named coaches."""
    group = {p["name"]: p["name"] for p in players}
    for one, other in product(players, repeat=2):
        if any(
            one[k] == other[k] and isinstance(one[k], str) and one[k] for k in ("family", "coach")
        ):
            old, new = group[one["name"]], group[other["name"]]
            group = {name: new if label == old else label for name, label in group.items()}
    return group


def can_practise(teams, request):
    options = [
        [night for night in NIGHTS if not any(night in (p["cannot_practise"] or ()) for p in team)]
        for team in teams
    ]
    room = request.get("teams_a_night") or len(teams)
    return any(max(map(way.count, NIGHTS)) <= room for way in product(*options))


def keeps(quota, team):
    is_gender = quota["column"] == "gender"
    count = sum(p["gender"] == "F" if is_gender else p["answers"]["Club"] == "yes" for p in team)
    is_alone = count == 1 and quota.get("never_alone")
    return quota.get("at_least", 0) <= count <= quota.get("at_most", count) and not is_alone


def judge(request, team_of, group=None):
    """Return the teams' score in the order of priorities, or None if a rule is broken."""
    players, count = request["participants"], request["number_of_teams"]
    group = group or groups_of(players)
    if any(team_of[name] != team_of[group_member] for name, group_member in group.items()):
        return None
    teams = [[p for p in players if team_of[p["name"]] == t] for t in range(count)]
    coaches = (
        [len({group[p["name"]] for p in team if p[kind]}) for team in teams]
        for kind in ("coach", "assistant_coach")
    )
    if (
        not all(teams)
        or any(gap(coach_counts) > 1 for coach_counts in coaches)
        or any(p["pin"] and team_of[p["name"]] + 1 not in p["pin"] for p in players)
        or not all(keeps(quota, team) for quota in request["quotas"] for team in teams)
        or not can_practise(teams, request)
    ):
        return None
    girls, boys = ([sum(p["gender"] == g for p in team) for team in teams] for g in "FM")
    go_in_twos = (
        any(q["column"] == "gender" for q in request["quotas"]) and 0 < sum(girls) < 2 * count
    )
    counts = girls, list(map(len, teams)), [0] if go_in_twos or sum(boys) < 2 else boys
    dates = {date for p in players for date in p["away"] or ()}
    turnout = (
        -min(
            (
                sum(p["gender"] in who and d not in (p["away"] or ()) for p in t)
                for t in teams
                for d in dates
            ),
            default=0,
        )
        for who in ("FM", "F")
    )
    by_total = request["short_teams"] == "total"
    strengths = [Fraction(sum(p["rating"] for p in t), 1 if by_total else len(t)) for t in teams]
    return *(max(gap(team_counts), 1) for team_counts in counts), *turnout, gap(strengths)


def best_of(request):
    names, group = [p["name"] for p in request["participants"]], groups_of(request["participants"])
    ways = product(range(request["number_of_teams"]), repeat=len(names))
    scores = (judge(request, dict(zip(names, way, strict=True)), group) for way in ways)
    return min(filter(None, scores), default=None)
