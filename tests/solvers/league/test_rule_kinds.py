"""The solver keeps any rule of its kinds, also those that no column makes."""

import random
from itertools import product

import pytest

from teamsorter_xl import ConflictError, InputError, form_league
from teamsorter_xl.solvers.league import rules, search
from teamsorter_xl.solvers.league.rule_kinds import Average, Count, Pair, Priority, TeamChoice
from tests.solvers.league.test_solve import gap, league, out_of_reach, team_of


@pytest.fixture
def add_rules(monkeypatch):
    def add(*more):
        monkeypatch.setattr(rules, "ENTRIES", [*rules.ENTRIES, lambda *_: iter(more)])

    return add


def judge(more, teams):
    """None if a rule is broken; else the gap in sizes, and the weight of the wishes not met."""
    sizes, unmet = [teams.count(team) for team in range(3)], 0
    for rule in more:
        if isinstance(rule, Pair):
            is_kept = (teams[rule.first] == teams[rule.second]) == rule.together
        elif isinstance(rule, TeamChoice):
            is_kept = teams[rule.player] in rule.teams
        else:
            counts = [[teams[p] for p in rule.players].count(team) for team in range(3)]
            is_kept = rule.limits[0] <= min(counts) and max(counts) <= rule.limits[1]
        if not is_kept and not getattr(rule, "weight", None):
            return None
        unmet += 0 if is_kept else rule.weight
    return (max(gap(sizes), 1), unmet) if all(sizes) else None


@pytest.mark.parametrize("seed", range(40))
def test_random_rules_match_brute_force(seed, add_rules, monkeypatch):
    rng, players = random.Random(seed), range(7)
    limits = rng.choice([(1, 7), (0, 2), (1, 2)])
    more = [
        Count("coaches", frozenset(rng.sample(players, 4)), Priority.NEVER_BROKEN, limits),
        *(TeamChoice(p, frozenset(rng.sample(range(3), 2))) for p in rng.choices(players, k=4)),
        *(
            Pair(*rng.sample(players, 2), together=rng.random() < 0.5, weight=weight)
            for weight in (None, None, None, 1, 1, 2, 3)
        ),
    ]
    add_rules(*more)
    ways = (judge(more, way) for way in product(range(3), repeat=7))
    best, request = min(filter(None, ways), default=None), league(3, *[{}] * 7)
    if best is None:
        with pytest.raises(InputError):
            form_league(request)
        return
    for _ in ("enumerated", "searched"):
        teams = team_of(form_league(request, seed=seed, time_limit=0.5))
        assert judge(more, [teams[name] for name in sorted(teams)]) == best
        monkeypatch.setattr(search, "every_arrangement", out_of_reach)


def test_a_new_rule_is_measured_and_blamed_in_its_own_words(add_rules):
    coaches = Count(
        "coaches", frozenset({0, 1, 2}), Priority.NEVER_BROKEN, (1, 2), figure="Coaches"
    )
    add_rules(coaches, Average([4, 6, 5, 5], 1, "Age"))
    result = form_league(league(2, *[{}] * 4))
    assert result.meta.gaps.by_title({}) == {"Players": 0, "Coaches": 1, "Age": 0}
    with pytest.raises(ConflictError, match="the coaches include P00, P01 and P02, and every team"):
        form_league(league(2, *[{"group": "A"}] * 3, {}))
