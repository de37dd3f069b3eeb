"""A conflict states just the rules that cause it, as brute force confirms."""

import re
from itertools import combinations, product
from random import Random

import pytest

from teamsorter_xl import ConflictError, InputError, form_league

NAMES, TEAMS = list("ABCDEF"), 3


def tangled_league(rng):
    players = {name: {"name": name, "rating": 5, "keep_apart": []} for name in NAMES}
    for one, other in rng.sample(list(combinations(NAMES, 2)), rng.randint(2, 10)):
        players[one]["keep_apart"].append(other)
    for name in rng.sample(NAMES, rng.randint(0, 5)):
        players[name]["pin"] = rng.sample(range(1, TEAMS + 1), rng.choice([1, 1, 2]))
    for name in rng.sample(NAMES, rng.choice([0, 0, 2])):
        players[name]["group"] = "g"
    return {"number_of_teams": TEAMS, "participants": list(players.values())}


def holds(line, team_of):
    """Return whether the teams keep the rule that a line of the message states."""
    names = re.findall(r"\b[A-F]\b", line)
    if "kept apart" in line:
        return team_of[names[0]] != team_of[names[1]]
    if "must be on" in line:
        return f"Team {team_of[names[0]]}" in line
    if "one group" in line:
        return len({team_of[name] for name in names}) == 1
    return "may be empty" not in line or len(set(team_of.values())) == TEAMS


def can_hold(lines):
    ways = product(range(1, TEAMS + 1), repeat=len(NAMES))
    every = (dict(zip(NAMES, way, strict=True)) for way in ways)
    return any(all(holds(line, team_of) for line in lines) for team_of in every)


def test_the_rules_stated_conflict_and_each_is_needed():
    conflicts = []
    for seed in range(90):
        try:
            form_league(tangled_league(Random(seed)), seed=1)
        except ConflictError as conflict:
            conflicts.append(conflict.rules)
        except InputError:
            continue
    assert len(conflicts) > 20
    for rules in (rules for rules in conflicts if "every group stays together" not in rules):
        assert not can_hold(rules), rules
        for line in (line for line in rules if not line.startswith("there are only")):
            assert can_hold([other for other in rules if other != line]), (line, rules)


def test_each_rule_has_a_line_and_the_last_says_what_to_do():
    players = [{"name": name, "rating": 5} for name in NAMES]
    players[0] |= {"pin": 1, "keep_apart": ["B", "C"], "cannot_practise": ["Mon"], "captain": True}
    players[1] |= {"pin": 1}
    with pytest.raises(ConflictError) as raised:
        form_league({"number_of_teams": 2, "nights": ["Mon", "Tue"], "participants": players})
    first, *rules, last = map(str.strip, str(raised.value).splitlines())
    assert (first, last) == ("These rules cannot all hold:", "Change or remove one of them.")
    assert sorted(rules) == [
        "- A must be kept apart from B.",
        "- A must be on Team 1.",
        "- B must be on Team 1.",
    ]


def test_pins_are_not_blamed_where_a_group_alone_breaks_a_rule():
    players = [{"name": name, "rating": 5, "gender": "M"} for name in NAMES]
    for player in players[:2]:
        player |= {"gender": "F", "group": "g", "pin": 1}
    quota = {"column": "Gender", "answer": "F", "at_most": 1}
    with pytest.raises(ConflictError) as raised:
        form_league({"number_of_teams": 3, "quotas": [quota], "participants": players})
    assert (raised.value.names, len(raised.value.rules)) == (["A", "B"], 2)
    assert "must be on" not in str(raised.value)
