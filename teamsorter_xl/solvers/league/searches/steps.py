"""Arrangements that are a step or a few from the current teams, measured many at once."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from teamsorter_xl.core.arrays import Bools, Floats, Ints
from teamsorter_xl.solvers.league.model.objective import PRECISION, Objective

NOWHERE = -1
WORK_A_LOOK = 100_000_000
"""The most for one look at the single steps from some teams."""
_WORK_A_ROW, _WORK_A_SUM, _WORK_A_RATING = 700, 30, 10


@dataclass(frozen=True)
class Batch:
    team_of: NDArray[np.int16]
    """Shape (arrangements, units)."""
    sums: Ints
    """Shape (arrangements, teams, values): the counts, and last the ratings."""
    moves: Ints
    """How many players are not on their current team."""

    def __len__(self) -> int:
        return len(self.moves)

    def __getitem__(self, rows: Ints | Bools | slice) -> "Batch":
        return Batch(self.team_of[rows], self.sums[rows], self.moves[rows])

    @classmethod
    def joined(cls, batches: Sequence["Batch"]) -> "Batch":
        return cls(
            np.concatenate([batch.team_of for batch in batches]),
            np.concatenate([batch.sums for batch in batches]),
            np.concatenate([batch.moves for batch in batches]),
        )


class Measured(NamedTuple):
    """Each has a value for each arrangement."""

    keys: Floats
    """Shape (arrangements, parts), in order of priority: rules broken, the gap in each count, the
    gap in strength (no less than what is tolerated), and wishes unmet."""
    gap: Floats
    uneven: Floats
    """Shape (arrangements, teams): how far its counts are from even."""
    offsets: Floats
    """Shape (arrangements, teams): how far its strength is from the mean, squared."""

    @property
    def broken_rules(self) -> Floats:
        return self.keys[:, 0]

    @property
    def rules_and_counts(self) -> Floats:
        return self.keys[:, :-2]

    @property
    def unmet_wishes(self) -> Floats:
        return self.keys[:, -1]


class Stepper:
    def __init__(
        self, objective: Objective, current: Sequence[int], each_rating: Floats | None = None
    ) -> None:
        """Take each player's `current` team, or `NOWHERE`.

        The gap in strength is then the widest in the league's rating or any column of
        `each_rating`, which has a row for each player.
        """
        self.objective, self.league = objective, objective.league
        league = self.league
        self.values: Ints = np.column_stack((league.counts, league.ratings))
        self.cost = np.zeros((len(league.units), league.teams), np.int16)
        """How many players have moved if a unit is on a team."""
        for player, team in enumerate(current):
            if team != NOWHERE:
                self.cost[league.unit_of[player]] += np.arange(league.teams) != team
        self.is_open = league.open_teams()
        columns = () if each_rating is None else each_rating.T
        unit_of = np.array([league.unit_of[p] for p in range(len(league.names))], np.intp)
        self.other_ratings = [np.bincount(unit_of, column) for column in columns]
        self.work = (
            _WORK_A_ROW
            + len(league.units) * (1 + _WORK_A_RATING * len(self.other_ratings))
            + _WORK_A_SUM * league.teams * self.values.shape[1]
            + sum(condition.work_a_check for condition in league.conditions)
        )
        """Of making and measuring one arrangement."""

    def batch(self, team_of: Ints) -> Batch:
        moves = self.cost[np.arange(len(team_of)), team_of].sum()
        sums = self.league.team_sums(self.values, team_of)
        return Batch(team_of[None].astype(np.int16), sums[None], np.array([moves], np.int64))

    def extra_moves(self, batch: Batch, rows: Ints, units: Ints, teams: Ints) -> Ints:
        return np.asarray(self.cost[units, teams] - self.cost[units, batch.team_of[rows, units]])

    def stepped(self, batch: Batch, rows: Ints, *changes: tuple[Ints, Ints]) -> Batch:
        """Return copies of these rows. Each change puts a unit on a team, in each of them."""
        made, each = batch[rows], np.arange(len(rows))
        for units, teams in changes:
            made.moves[:] += self.extra_moves(made, each, units, teams)
            made.sums[each, made.team_of[each, units]] -= self.values[units]
            made.sums[each, teams] += self.values[units]
            made.team_of[each, units] = teams
        return made

    def neighbours(
        self, one: Batch, most_moves: int, most: int, *, only_swaps: bool = False
    ) -> Batch:
        """Return single moves and swaps: if there are over `most`, the worst-off teams'."""
        team_of, (count, teams) = one.team_of[0].astype(np.int64), self.cost.shape
        measured = self.measure(one)
        worst = np.lexsort((-measured.offsets[0], -measured.uneven[0]))
        worst = worst[: max(most * teams // count**2, 2)]
        in_focus = np.isin(team_of, worst) | self._is_at_odds(team_of)
        focus = np.flatnonzero(in_focus)
        focus = focus[:: len(focus) * count // (2 * most) + 1]
        first, second = np.repeat(focus, count), np.tile(np.arange(count), len(focus))
        is_new = (team_of[first] != team_of[second]) & ((first < second) | ~in_focus[second])
        first, second = first[is_new], second[is_new]
        first_to, second_to = team_of[second], team_of[first]
        if not only_swaps:
            units = np.concatenate(
                (np.repeat(focus, teams), np.repeat(np.flatnonzero(~in_focus), len(worst)))
            )
            to = np.concatenate(
                (np.tile(np.arange(teams), len(focus)), np.tile(worst, (~in_focus).sum()))
            )
            units, to = units[to != team_of[units]], to[to != team_of[units]]
            first, second = np.concatenate((first, units)), np.concatenate((second, units))
            first_to, second_to = np.concatenate((first_to, to)), np.concatenate((second_to, to))
        rows = np.zeros(len(first), np.int64)
        extra = self.extra_moves(one, rows, first, first_to)
        extra += self.extra_moves(one, rows, second, second_to) * (first != second)
        fits = self.is_open[first, first_to] & self.is_open[second, second_to]
        chosen = np.flatnonzero(fits & (one.moves[0] + extra <= most_moves))
        chosen = chosen[:: len(chosen) // (2 * most) + 1]
        changes = (first[chosen], first_to[chosen]), (second[chosen], second_to[chosen])
        return self.stepped(one, rows[chosen], *changes)

    def measure(self, batch: Batch) -> Measured:
        league, columns = self.league, len(self.league.columns)
        held, team_of = batch.sums[..., :columns], batch.team_of
        beyond = league.beyond(held, league.even_limits)
        broken = beyond[..., league.hard_columns].sum(axis=2) + (held[..., league.size_column] == 0)
        rules = broken.sum(axis=1) + league.broken_constraints(team_of)
        divisors = league.divisors(held[..., league.size_column])
        strengths = batch.sums[..., columns] / divisors
        gap, offsets = np.ptp(strengths, axis=1), (strengths - league.mean_rating) ** 2
        for ratings in self.other_ratings:
            strengths = league.units.totals(team_of, ratings) / divisors
            gap = np.maximum(gap, np.ptp(strengths, axis=1))
            offsets += (strengths - ratings.sum() / len(league.names)) ** 2
        gap = gap.round(PRECISION)
        unmet = league.unmet_wishes(team_of)
        tolerated = np.maximum(gap, round(self.objective.tolerated, PRECISION))
        keys = np.column_stack((rules, league.unevenness(held), tolerated, unmet))
        uneven = beyond @ np.arange(columns, 0, -1) + columns * broken
        return Measured(keys, gap, uneven, offsets)

    def _is_at_odds(self, team_of: Ints) -> Bools:
        """Return which units have a part in a breach of some condition."""
        at_odds = np.zeros(len(team_of), bool)
        for condition in self.league.conditions:
            at_odds[condition.follow(team_of).troubles()] = True
        return at_odds
