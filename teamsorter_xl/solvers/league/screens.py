"""Which of the trades between two offers do best by the limits and the rules."""

from typing import Protocol

import numpy as np

from teamsorter_xl.core.arrays import Bools, Floats, Ints, row_dot_products
from teamsorter_xl.core.budget import Budget
from teamsorter_xl.solvers.league.offers import Offer, Teams, by_bundle
from teamsorter_xl.solvers.league.params import TRADE
from teamsorter_xl.solvers.league.rule_kinds import Priority

_WORD_BITS = 62
_HARM_BITS, _MOST_BITS_A_PRIORITY = 42, 10  # so that sums of harm are exact in a float


class Screen(Protocol):
    def passing(self, one: Offer, other: Offer, budget: Budget) -> tuple[Ints, Ints]:
        """The choices, mine and theirs, of each trade that passes. There is always one."""


class KeepLimits:
    """For teams that are within the limits and keep the rules: the trades that leave them so.

    A word holds two fields for each of several counts, one for each limit. A field's top bit stays
    set while its limit is kept, so one sum and one mask check all of those counts at once.
    """

    def __init__(self, teams: Teams, limits: Ints) -> None:
        self._teams, league = teams, teams.league
        self._largest = int(limits[1, league.size_column])
        self._least, self._most = limits.clip(0, self._largest)
        bits = self._largest.bit_length() + 2
        word, field = np.divmod(np.arange(len(league.columns)), _WORD_BITS // (2 * bits))
        self._lower = np.zeros((len(league.columns), word[-1] + 1), np.int64)
        """Shape (columns, words): the place value of each count's first field."""
        self._lower[np.arange(len(word)), word] = 1 << 2 * bits * field.astype(np.int64)
        self._upper = self._lower << bits
        self._guards = (self._lower + self._upper).sum(axis=0) << bits - 1
        self._codes = league.counts @ (self._lower - self._upper)
        self._alone = np.flatnonzero(league.never_alone).tolist()

    def passing(self, one: Offer, other: Offer, budget: Budget) -> tuple[Ints, Ints]:
        teams, least, most = self._teams, self._least, self._most
        own, their = (teams.sums[o.team, teams.counts].astype(np.int64) for o in (one, other))
        may_lose = np.minimum(own - least, most - their)
        may_gain = np.minimum(most - own, their - least)
        given, taken = (
            o.choices.astype(np.int64) @ by_bundle(self._codes, o.units, o.bundles)
            for o in (one, other)
        )
        given = self._guards + may_lose @ self._lower + may_gain @ self._upper - given
        words = given[:, :1] + taken[:, 0]
        words &= self._guards[0]
        mine, theirs = np.divmod(np.flatnonzero(words == self._guards[0]), len(taken))
        if len(self._guards) > 1:
            budget.charge(20_000 + 12 * len(mine) * len(self._guards))
            is_kept = (given[mine] + taken[theirs]) & self._guards == self._guards
            passes = is_kept.all(axis=1)
            mine, theirs = mine[passes], theirs[passes]
        for column in self._alone:
            gain = other.sums[theirs, column] - one.sums[mine, column]
            passes = (own[column] + gain != 1) & (their[column] - gain != 1)
            mine, theirs = mine[passes], theirs[passes]
        if teams.slot_of:
            budget.charge(110_000)
            passes = self._have_slots(one, other, mine, theirs)
            mine, theirs = mine[passes], theirs[passes]
        if _has_pairs_apart(teams, one, other):
            budget.charge(90_000)
            passes = teams.links_gained(teams.league.apart, one, other)[mine, theirs] == 0
            mine, theirs = mine[passes], theirs[passes]
        return mine, theirs

    def _have_slots(self, one: Offer, other: Offer, mine: Ints, theirs: Ints) -> Bools:
        teams, passes = self._teams, np.ones(len(mine), bool)
        sides = (one, mine, other, theirs), (other, theirs, one, mine)
        for side, is_open in zip(sides, teams.slots_open_to(one.team, other.team), strict=True):
            own, goes, their, comes = side
            bits = is_open * (1 << np.arange(len(is_open), dtype=np.int64))
            suit_the_rest = (
                own.sums[:, teams.clashes] == teams.sums[own.team, teams.clashes]
            ) @ bits
            suit_the_new = (their.sums[:, teams.clashes] == 0) @ bits
            passes &= suit_the_rest[goes] & suit_the_new[comes] != 0
        return passes


class MendLimits:
    """For any teams: the trades that leave the least harm.

    To be one past a limit outweighs anything likely of the next priority.
    """

    def __init__(self, teams: Teams, limits: Ints) -> None:
        self._teams, self._league, self._limits = teams, teams.league, limits
        priorities = sorted({Priority.NEVER_BROKEN, *(c.priority for c in self._league.columns)})
        step = 2.0 ** min(_HARM_BITS // (len(priorities) - 1), _MOST_BITS_A_PRIORITY)
        ranks = [priorities[::-1].index(count.priority) for count in self._league.columns]
        self._usual_weights = step ** np.array(ranks)
        self._weights = self._usual_weights.copy()
        self._broken_rule = 4 * step ** (len(priorities) - 1)

    def is_past(self, teams: list[int]) -> Bools:
        """Shape (teams, columns)."""
        counts = self._teams.sums[teams, self._teams.counts]
        return self._harm(counts, np.arange(counts.shape[1])) > 0

    def weigh_more(self, column: int) -> None:
        """For a count that trades keep failing to mend. It never outranks a higher priority."""
        usual = self._usual_weights[column]
        self._weights[column] = min(self._weights[column] + usual, TRADE.most_stress * usual)

    def passing(self, one: Offer, other: Offer, budget: Budget) -> tuple[Ints, Ints]:
        teams = self._teams
        tops = np.maximum(*(offer.sums[:, teams.counts].max(axis=0) for offer in (one, other)))
        columns = np.flatnonzero(tops)
        given, given_kind = _distinct_rows(one.sums[:, columns], tops[columns])
        taken, taken_kind = _distinct_rows(other.sums[:, columns], tops[columns])

        # A trade's harm is a sum over the columns, each of which has few different amounts to give.
        # So the harm of each amount is worked out once, and a product adds up the right ones.
        levels = tops[columns].astype(np.intp) + 1
        of_column = np.repeat(np.arange(len(columns)), levels)
        amount = np.arange(len(of_column)) - (np.cumsum(levels) - levels)[of_column]
        budget.charge(200_000 + len(amount) * len(taken) * (40 + len(given) / 4))
        gain, column = taken[:, of_column] - amount, columns[of_column]
        by_amount = self._harm(teams.sums[one.team, column] + gain, column)
        by_amount += self._harm(teams.sums[other.team, column] - gain, column)
        harm = row_dot_products((given[:, of_column] == amount).astype(np.float64), by_amount)

        harm = harm[given_kind].take(taken_kind, axis=1)
        if _has_pairs_apart(teams, one, other):
            budget.charge(90_000)
            harm += self._broken_rule * teams.links_gained(self._league.apart, one, other)
        if teams.slot_of:
            budget.charge(120_000 + 2 * harm.size * (teams.clashes.stop - teams.clashes.start))
            mine, theirs = teams.slots_open_to(one.team, other.team)
            clashes = self._clashes(one, other, mine) + self._clashes(other, one, theirs).T
            harm += self._broken_rule * clashes
        return np.divmod(np.flatnonzero(harm == harm.min()), len(taken_kind))

    def _harm(self, counts: Floats, columns: Ints) -> Floats:
        """Of each of `counts`, whose last axis runs over `columns`."""
        beyond = self._league.beyond(counts, self._limits, columns)
        is_empty = (counts == 0) & (columns == self._league.size_column)
        harm: Floats = beyond * beyond * self._weights[columns] + self._broken_rule * is_empty
        return harm

    def _clashes(self, own: Offer, their: Offer, is_open: Bools) -> Floats:
        """Shape (own choices, their choices): how many the team's best slot would not suit."""
        clashes = self._teams.clashes
        rest = (self._teams.sums[own.team, clashes] - own.sums[:, clashes]).T[is_open]
        new = their.sums[:, clashes].T[is_open]
        fewest: Floats = (rest.astype(np.int16)[:, :, None] + new.astype(np.int16)[:, None]).min(0)
        return fewest


def _has_pairs_apart(teams: Teams, one: Offer, other: Offer) -> bool:
    """Whether anyone on offer is kept apart from someone on either team."""
    apart, both = teams.league.apart, (one.team, other.team)
    offered = (*one.units, *other.units) if teams.league.apart_pairs else ()
    return any(teams.team_of[rival] in both for unit in offered for rival in apart[unit])


def _distinct_rows(counts: Floats, tops: Floats) -> tuple[Floats, Ints]:
    """The rows that differ, and which of them each row is. No count is above its column's top."""
    places = np.cumprod(np.concatenate(([1.0], tops + 1)))
    is_exact = places[-1] < 2.0**53
    codes = counts @ places[:-1] if is_exact else np.arange(len(counts))
    _, examples, kinds = np.unique(codes, return_index=True, return_inverse=True)
    return counts[examples], kinds
