"""The solver keeps any rule of its kinds, also those that no column makes."""

import random
from dataclasses import dataclass
from itertools import combinations, product

import numpy as np
import pytest

from teamsorter_xl import ConflictError, InputError, form_league, plan_rounds
from teamsorter_xl.solvers.league import search
from teamsorter_xl.solvers.league.model import entries as rules
from teamsorter_xl.solvers.league.proofs import even_counts
from teamsorter_xl.solvers.league.rules.averages import Average
from teamsorter_xl.solvers.league.rules.counts import Count, Priority
from teamsorter_xl.solvers.league.rules.groups import Group
from teamsorter_xl.solvers.league.rules.keep_apart import KeepApart
from teamsorter_xl.solvers.league.rules.pairs import PairCondition
from teamsorter_xl.solvers.league.rules.pins import Pins
from teamsorter_xl.solvers.league.rules.requests import Requests
from teamsorter_xl.solvers.league.rules.rule import Condition, Follower
from tests.solvers.league.test_solve import gap, league, out_of_reach, team_of


@pytest.fixture
def add_rules(monkeypatch):
    def add(*more):
        monkeypatch.setattr(rules, "ENTRIES", [*rules.ENTRIES, lambda *_: iter(more)])

    return add


@dataclass(frozen=True)
class RatherApart(PairCondition):
    is_hard = wants_them_together = False


@dataclass(frozen=True)
class NotAllThree(Condition):
    """This kind of rule says no more than it must: three players are never all on one team."""

    players: tuple

    @property
    def its_units(self):
        return [self.units.of_player[player] for player in self.players]

    def is_breached(self, teams):
        return np.ptp(teams, axis=0) == 0

    def breaches(self, team_of):
        return self.is_breached(team_of[:, self.its_units].T).astype(np.int64)

    def follow(self, team_of):
        return FollowFew(self, team_of)


@dataclass
class FollowFew(Follower):
    rule: NotAllThree
    team_of: np.ndarray

    def changes(self, trades):
        one, other, gives, takes = trades

        def team_after(unit):
            is_it = (np.arange(len(self.team_of)) == unit).astype(float)
            crosses = one.sums(is_it)[:, None] - other.sums(is_it)
            return self.team_of[unit] + crosses * (other.team - one.team)

        after = np.array([team_after(unit) for unit in self.rule.its_units])
        breaches = self.rule.is_breached(after).astype(int)
        return breaches[gives, takes] - breaches[0, 0]

    def units_in_breach(self):
        return np.array([self.rule.its_units[:2]])[: self.rule.breaches(self.team_of[None])[0]]


def breaches(rule, teams):
    if isinstance(rule, PairCondition):
        return sum((teams[a] == teams[b]) != rule.wants_them_together for a, b in rule.pairs)
    if isinstance(rule, Pins):
        return sum(teams[player] not in choice for player, choice in rule.teams_of.items())
    held = [teams[player] for player in rule.players]
    if isinstance(rule, Count):
        return sum(not rule.limits[0] <= held.count(team) <= rule.limits[1] for team in range(3))
    return len(set(held)) > 1 if isinstance(rule, Group) else len(set(held)) == 1


def judge(more, teams):
    """Return the gap in sizes and the number of unmet wishes, or None if a rule is broken."""
    sizes = [teams.count(team) for team in range(3)]
    wishes = [rule for rule in more if isinstance(rule, Requests | RatherApart)]
    if not all(sizes) or any(breaches(rule, teams) for rule in more if rule not in wishes):
        return None
    return max(gap(sizes), 1), sum(breaches(wish, teams) for wish in wishes)


def in_order(result):
    return [team for _, team in sorted(team_of(result).items())]


@pytest.mark.sweep(5)
@pytest.mark.parametrize("seed", range(40))
def test_random_rules_match_brute_force(seed, add_rules, monkeypatch):
    rng, players = random.Random(seed), range(7)
    limits = rng.choice([(1, 7), (0, 2), (1, 2)])
    more = [
        Count("coaches", frozenset(rng.sample(players, 4)), Priority.NEVER_BROKEN, limits),
        *(Pins({p: frozenset(rng.sample(range(3), 2))}) for p in rng.choices(players, k=4)),
    ]
    for pair in (rng.sample(players, 2) for _ in range(3)):
        more.append(rng.choice([Group("A", pair), KeepApart([pair])]))
    for times in (1, 1, 2, 3):
        more.append(rng.choice([Requests, RatherApart])([rng.sample(players, 2)] * times))
    add_rules(*more)
    ways = (judge(more, way) for way in product(range(3), repeat=7))
    best, request = min(filter(None, ways), default=None), league(3, *[{}] * 7)
    if best is None:
        with pytest.raises(InputError):
            form_league(request)
        return
    for _ in ("enumerated", "searched"):
        assert judge(more, in_order(form_league(request, seed=seed, time_limit=0.5))) == best
        monkeypatch.setattr(search, "every_arrangement", out_of_reach)


@pytest.mark.sweep(7)
@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("how", ["enumerated", "searched", "mended"])
def test_a_new_kind_is_kept_and_no_proof_is_false(seed, how, add_rules, monkeypatch):
    rng = random.Random(seed)
    ratings, now = rng.sample(range(1, 30), 9), [player % 3 for player in range(9)]
    more = [NotAllThree(three) for three in rng.sample(list(combinations(range(9), 3)), 16)]
    add_rules(*more)
    request = league(3, *({"rating": rating} for rating in ratings))
    ways = [way for way in product(range(3), repeat=9) if sorted(way) == sorted(now)]
    if how == "searched":
        monkeypatch.setattr(search, "every_arrangement", out_of_reach)
    if how == "mended":
        for player, team in zip(request["participants"], now, strict=True):
            player["current_team"] = team + 1
        request["moves"], ways = 4, [way for way in ways if (np.array(way) != now).sum() <= 4]

    def totals_gap(way):
        return gap(np.bincount(way, ratings))

    result = form_league(request, seed=seed, time_limit=1)
    assert judge(more, in_order(result)) == (1, 0)
    assert totals_gap(in_order(result)) == min(totals_gap(w) for w in ways if judge(more, w))
    assert result.meta.optimal


def test_the_programme_steps_aside_for_a_kind_that_it_cannot_hold(add_rules, monkeypatch):
    monkeypatch.setattr(search, "every_arrangement", out_of_reach)
    request = league(2, *({"rating": n % 7, "group": f"G{n % 13}"} for n in range(39)))
    monkeypatch.setattr(even_counts, "_by_covers", out_of_reach)
    assert "cannot be more even" in form_league(request, seed=1).meta.compromises[0]
    add_rules(NotAllThree((0, 1, 2)))
    meta = form_league(request, seed=1).meta
    assert "No more even teams were found" in meta.compromises[0]
    assert not meta.optimal


def test_rounds_keep_a_kind_that_their_walk_cannot_follow(add_rules):
    more = [
        NotAllThree(three) for three in random.Random(1).sample([*combinations(range(9), 3)], 30)
    ]
    add_rules(*more)
    result = plan_rounds(league(3, *[{}] * 9), 3, seed=1, time_limit=0.5)
    assert [judge(more, in_order(each)) for each in result.rounds] == [(1, 0)] * 3
    assert not result.meta.optimal


def test_a_new_rule_is_measured_and_blamed_in_its_own_words(add_rules):
    coaches = Count(
        "coaches", frozenset({0, 1, 2}), Priority.NEVER_BROKEN, (1, 2), figure="Coaches"
    )
    add_rules(coaches, Average([4, 6, 5, 5], 1, "Age"))
    result = form_league(league(2, *[{}] * 4))
    assert result.meta.gaps.by_title({}) == {"Players": 0, "Coaches": 1, "Age": 0}
    with pytest.raises(ConflictError, match="The coaches include P00, P01 and P02, and every team"):
        form_league(league(2, *[{"group": "A"}] * 3, {}))


@dataclass(frozen=True)
class OneOnTheFirstTeam(NotAllThree):
    """This kind of rule tells the teams apart without saying so."""

    def is_breached(self, teams):
        return (teams != 0).all(axis=0)


@pytest.mark.parametrize("seed", range(12))
def test_teams_are_not_renumbered_behind_a_new_kinds_back(seed, add_rules):
    add_rules(OneOnTheFirstTeam((0, 1)))
    request = league(3, *({"rating": 9 - player} for player in range(9)))
    assert 0 in in_order(form_league(request, seed=seed))[:2]
