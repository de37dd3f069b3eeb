"""Define what keep-aparts and requests have in common: each is a list of pairs of players."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

import numpy as np

from teamsorter_xl.core.arrays import Bools, Floats, Ints
from teamsorter_xl.solvers.league.rules.offers import Trades
from teamsorter_xl.solvers.league.rules.rule import Condition, Follower
from teamsorter_xl.solvers.league.rules.units import Arrangements, Links, PlayerPairs

_WORK_PER_PAIR, _WORK_PER_TRADE = 8, 70_000


@dataclass(frozen=True)
class PairCondition(Condition):
    """A pair condition wants each of its pairs of players together, or each of them apart.

    Each pair that is not placed as wanted is one breach.
    """

    pairs: PlayerPairs
    wants_them_together: ClassVar[bool]

    @cached_property
    def links(self) -> Links:
        """Return, for each unit, the units that it is paired with and by how many pairs."""
        return self.units.links(self.pairs)

    @cached_property
    def unit_pairs(self) -> Ints:
        """Return a row for each two linked units: both units, and their number of pairs."""
        rows = [
            (a, b, n) for a, others in enumerate(self.links) for b, n in others.items() if a < b
        ]
        return np.array(rows, np.int64).reshape(-1, 3)

    @property
    def is_idle(self) -> bool:
        """Return whether no pair links two different units, so that no placing matters."""
        return not len(self.unit_pairs)

    def are_breached(self, team_of: Arrangements) -> Bools:
        """Return which of `unit_pairs` are breached in each arrangement, along the last axis."""
        first, second = (team_of.take(self.unit_pairs[:, end], axis=-1) for end in (0, 1))
        return np.asarray(first != second if self.wants_them_together else first == second)

    def breaches(self, team_of: Arrangements) -> Ints:
        """Return how many pairs of players are not placed as wanted, in each arrangement.

        Pairs within one unit are not counted.
        """
        return self.are_breached(team_of) @ self.unit_pairs[:, 2]

    @property
    def work_per_check(self) -> int:
        return _WORK_PER_PAIR * len(self.unit_pairs)

    def follow(self, team_of: Ints) -> Follower:
        """Return a tracker of which pairs are together or apart, as teams trade."""
        return _PairFollower(self, team_of)

    def traits(self) -> Ints:
        """Return a different number for each paired unit, and -1 for all other units."""
        numbers = [unit if others else -1 for unit, others in enumerate(self.links)]
        return np.array(numbers, np.int64)[:, None]

    def team_traits(self) -> Sequence[int]:
        """Return the same number for every team, since pairs do not tell teams apart."""
        return [0] * self.units.teams

    def teams_to_close(self, team_of: Ints) -> bool:
        """Return False: no team is closed, as `rivals` and `friends` express this whole rule."""
        return False


class _PairFollower(Follower):
    """This follower tracks which pairs are together or apart while teams trade."""

    work = _WORK_PER_TRADE

    def __init__(self, rule: PairCondition, team_of: Ints) -> None:
        self._rule, self._team_of = rule, team_of

    def units_in_breach(self) -> Ints:
        """Return the two units of each pair that is breached."""
        return self._rule.unit_pairs[self._rule.are_breached(self._team_of), :2]

    def changes(self, trades: Trades) -> Floats | None:
        """Return the change in breached pairs for each trade, or None if no pair is affected.

        The change is worked out as a quadratic form in which of the bundles go.
        """
        one, other = trades.one, trades.other
        links, team_of, teams = self._rule.links, self._team_of.item, (one.team, other.team)
        bundles, split = [*one.bundles, *other.bundles], len(one.bundles)
        bundle_of = {unit: n for n, units in enumerate(bundles) for unit in units if links[unit]}
        # A bundle that moves alone has the diagonal's effect. Two that both move cancel out.
        effects, has_any = np.zeros((len(bundles), len(bundles))), False
        for unit, bundle in bundle_of.items():
            for linked, pairs in links[unit].items():
                if (team := team_of(linked)) in teams and bundle_of.get(linked) != bundle:
                    are_together, has_any = team == teams[bundle >= split], True
                    change = pairs if are_together == self._rule.wants_them_together else -pairs
                    effects[bundle, bundle] += change
                    if linked in bundle_of:
                        effects[bundle, bundle_of[linked]] -= change
        if not has_any:
            return None
        given, taken = one.choices @ effects[:split], other.choices @ effects[split:, split:]
        changes = trades.sums(
            np.einsum("ij,ij->i", given[:, :split], one.choices),
            np.einsum("ij,ij->i", taken, other.choices),
        )
        if len(crossing := np.flatnonzero(effects[:split, split:].any(axis=0))):
            changes += 2 * trades.dot_products(
                given[:, split + crossing], other.choices[:, crossing]
            )
        return changes
