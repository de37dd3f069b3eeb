"""What keep-aparts and requests have in common: each is a list of pairs of players."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

import numpy as np

from teamsorter_xl.core.arrays import Bools, Floats, Ints, row_dot_products
from teamsorter_xl.solvers.league.rules.offers import Offer
from teamsorter_xl.solvers.league.rules.rule import Condition, Follower
from teamsorter_xl.solvers.league.rules.units import Arrangements, Links, PlayerPairs

_WORK_A_PAIR, _WORK_A_TRADE = 8, 70_000


@dataclass(frozen=True)
class PairCondition(Condition):
    """Each pair that is on the wrong side of it is one breach."""

    pairs: PlayerPairs
    wants_them_together: ClassVar[bool]

    @cached_property
    def links(self) -> Links:
        return self.units.links(self.pairs)

    @cached_property
    def unit_pairs(self) -> Ints:
        """Shape (pairs, 3): two units that are linked, and by how many pairs of players."""
        rows = [
            (a, b, n) for a, others in enumerate(self.links) for b, n in others.items() if a < b
        ]
        return np.array(rows, np.int64).reshape(-1, 3)

    @property
    def is_idle(self) -> bool:
        return not len(self.unit_pairs)

    def are_breached(self, team_of: Arrangements) -> Bools:
        """Return which of `unit_pairs` are breached, along the last axis."""
        first, second = (team_of.take(self.unit_pairs[:, end], axis=-1) for end in (0, 1))
        return np.asarray(first != second if self.wants_them_together else first == second)

    def breaches(self, team_of: Arrangements) -> Ints:
        return self.are_breached(team_of) @ self.unit_pairs[:, 2]

    @property
    def work_a_check(self) -> int:
        return _WORK_A_PAIR * len(self.unit_pairs)

    def follow(self, team_of: Ints) -> Follower:
        return _PairFollower(self, team_of)

    def traits(self) -> Ints:
        numbers = [unit if others else -1 for unit, others in enumerate(self.links)]
        return np.array(numbers, np.int64)[:, None]

    def team_traits(self) -> Sequence[int]:
        return [0] * self.units.teams

    def closed_around(self, team_of: Ints) -> bool:
        return False


class _PairFollower(Follower):
    work = _WORK_A_TRADE

    def __init__(self, rule: PairCondition, team_of: Ints) -> None:
        self._rule, self._team_of = rule, team_of

    def troubles(self) -> Ints:
        return self._rule.unit_pairs[self._rule.are_breached(self._team_of), :2]

    def changes(self, one: Offer, other: Offer) -> Floats | None:
        """Return the change as a quadratic form in which of the bundles go."""
        links, team_of, teams = self._rule.links, self._team_of.item, (one.team, other.team)
        bundles, mine = [*one.bundles, *other.bundles], len(one.bundles)
        bundle_of = {unit: n for n, units in enumerate(bundles) for unit in units if links[unit]}
        # A bundle that goes by itself has the diagonal's effect. Two that go undo each other's.
        effects, has_any = np.zeros((len(bundles), len(bundles))), False
        for unit, bundle in bundle_of.items():
            for linked, pairs in links[unit].items():
                if (team := team_of(linked)) in teams and bundle_of.get(linked) != bundle:
                    are_together, has_any = team == teams[bundle >= mine], True
                    change = pairs if are_together == self._rule.wants_them_together else -pairs
                    effects[bundle, bundle] += change
                    if linked in bundle_of:
                        effects[bundle, bundle_of[linked]] -= change
        if not has_any:
            return None
        given, taken = one.choices @ effects[:mine], other.choices @ effects[mine:, mine:]
        changes = row_dot_products(2 * given[:, mine:], other.choices)
        changes += np.einsum("ij,ij->i", given[:, :mine], one.choices)[:, None]
        changes += np.einsum("ij,ij->i", taken, other.choices)
        return changes
