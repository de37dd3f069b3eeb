"""Define what friends and coaches have in common: a player asks for one of some others."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from teamsorter_xl.core.arrays import Bools, Floats, Ints
from teamsorter_xl.solvers.league.rules.offers import Trades
from teamsorter_xl.solvers.league.rules.rule import Company, Condition, Follower
from teamsorter_xl.solvers.league.rules.units import Arrangements

_WORK_PER_FRIEND, _WORK_PER_TRADE, _WORK_PER_ASKER_IN_A_TRADE = 8, 35_000, 3_000


@dataclass(frozen=True)
class CompanyCondition(Condition):
    """This condition is breached once for each asker who is with none of those whom they name.

    Those are called friends here, though they may be the children of coaches.
    """

    askers: Sequence[Company]

    def company(self) -> Sequence[Company]:
        """Return each asker, with the friends whom they ask for."""
        return self.askers

    @property
    def is_idle(self) -> bool:
        """Return whether every asker has a friend in their own unit."""
        return not self.company_of_units

    @cached_property
    def unit_pairs(self) -> Ints:
        """Return a row for each asker's unit and friend's unit, one asker after another."""
        pairs = [(asker, other) for asker, others in self.company_of_units for other in others]
        return np.array(pairs, np.int64).reshape(-1, 2)

    @cached_property
    def friends_per_asker(self) -> Ints:
        """Return how many rows of `unit_pairs` each asker has."""
        return np.array([len(others) for _, others in self.company_of_units], np.int64)

    def are_alone(self, team_of: Arrangements) -> Bools:
        """Return which askers have no friend in each arrangement, along the last axis."""
        askers, friends = (team_of.take(units, axis=-1) for units in self.unit_pairs.T)
        firsts = (self.friends_per_asker.cumsum() - self.friends_per_asker).astype(np.intp)
        return np.asarray(np.logical_and.reduceat(askers != friends, firsts, axis=-1))

    def breaches(self, team_of: Arrangements) -> Ints:
        """Return how many askers have no friend, in each arrangement."""
        return np.asarray(self.are_alone(team_of).sum(axis=-1), np.int64)

    @property
    def work_per_check(self) -> int:
        return _WORK_PER_FRIEND * len(self.unit_pairs)

    def follow(self, team_of: Ints) -> Follower:
        """Return a tracker of who has no friend, as teams trade."""
        return _FriendFollower(self, team_of)

    def team_traits(self) -> Sequence[int]:
        """Return the same number for every team, since friends do not tell teams apart."""
        return [0] * self.units.teams

    def teams_to_close(self, team_of: Ints) -> bool:
        """Return False: no team is closed, as it is enough that no friends are parted."""
        return False


class _FriendFollower(Follower):
    """This follower tracks who has no friend while teams trade."""

    def __init__(self, rule: CompanyCondition, team_of: Ints) -> None:
        self._rule, self._team_of = rule, team_of
        askers_on_two_teams = 2 * len(rule.company_of_units) // rule.units.teams
        self.work = _WORK_PER_TRADE + _WORK_PER_ASKER_IN_A_TRADE * askers_on_two_teams

    def units_in_breach(self) -> Ints:
        """Return each asker who has no friend, with each of their friends in turn."""
        rule = self._rule
        are_alone = rule.are_alone(self._team_of)
        return rule.unit_pairs[are_alone.repeat(rule.friends_per_asker.astype(np.intp))]

    def changes(self, trades: Trades) -> Floats | None:
        """Return the change in the number of askers with no friend, or None if nobody is affected.

        An asker ends alone on a team if certain bundles go and others stay. That is one test of
        each offer's choice, so a dot product counts such askers for each trade.
        """
        one, other = trades.one, trades.other
        bundles, team_of = [*one.bundles, *other.bundles], self._team_of.item
        bit_of = {unit: 1 << number for number, units in enumerate(bundles) for unit in units}
        company, company_with = self._rule.company_of_units, self._rule.company_with
        tests = []
        for number in {number for unit in bit_of for number in company_with[unit]}:
            asker, friends = company[number]
            for team in (one.team, other.team) if team_of(asker) in (one.team, other.team) else ():
                go = stay = 0
                for unit in (asker, *friends):
                    is_in_place = (team_of(unit) == team) == (unit == asker)
                    if is_in_place:
                        stay |= bit_of.get(unit, 0)
                    elif unit in bit_of:
                        go |= bit_of[unit]
                    else:
                        break
                else:
                    tests += [] if go & stay else [(go, go | stay)]
        if not tests:
            return None
        go_bits, tested_bits = np.array(tests, np.int64).T
        passes = []
        for offer, shift in ((one, 0), (other, len(one.bundles))):
            going = offer.choices @ 2.0 ** np.arange(len(offer.bundles))
            mask = (1 << len(offer.bundles)) - 1
            chosen = going.astype(np.int64)[:, None] & (tested_bits >> shift)
            passes.append((chosen == (go_bits >> shift) & mask).astype(np.float64))
        alone = trades.dot_products(*passes)
        alone -= passes[0][0] @ passes[1][0]
        return alone
