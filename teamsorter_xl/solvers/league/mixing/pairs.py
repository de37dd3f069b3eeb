"""Record who has been whose teammate, and what it costs for them to be teammates again."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from teamsorter_xl.core.arrays import Bools, Floats, Ints
from teamsorter_xl.core.names import name_key
from teamsorter_xl.solvers.league.mixing.params import COSTS
from teamsorter_xl.solvers.league.mixing.round_limits import RoundLimits
from teamsorter_xl.solvers.league.request import PastRound
from teamsorter_xl.solvers.league.rules.rule import Condition
from teamsorter_xl.solvers.league.rules.units import FREE


class BenchTurns(NamedTuple):
    """This records how many times a player has sat out, and in which round that last was."""

    times: int = 0
    last_round: int = 0


class DivisionHistory:
    """A history holds the past teams and benches of one division's players.

    Anyone else who is named in the past rounds is left out.
    """

    def __init__(self, history: Sequence[PastRound], names: Sequence[str]) -> None:
        position = {name_key(name): player for player, name in enumerate(names)}

        def positions_of(listed: Sequence[str]) -> list[int]:
            """Return the sorted positions of the named players, skipping unknown names."""
            return sorted({position[key] for key in map(name_key, listed) if key in position})

        self.players = len(names)
        self.rounds = [[positions_of(team) for team in past_round.teams] for past_round in history]
        self.benches = [positions_of(past_round.bench) for past_round in history]

    def bench_turns(self) -> list[BenchTurns]:
        """Return how many times each player has sat out, and in which round that last was."""
        turns = [BenchTurns()] * self.players
        for number, bench in enumerate(self.benches, start=1):
            for player in bench:
                turns[player] = BenchTurns(turns[player].times + 1, number)
        return turns

    def weights(self) -> Floats:
        """Return what it costs for each two players to be teammates again, by their past rounds.

        Recent rounds cost more than old ones.
        """
        weights = np.zeros((self.players, self.players))
        recency = float(COSTS.latest - COSTS.oldest)
        for teams in reversed(self.rounds):
            for team in teams:
                weights[np.ix_(team, team)] += COSTS.oldest + round(recency)
            recency *= COSTS.fading
        np.fill_diagonal(weights, 0)
        return weights


class TeammatePairs:
    """This works out which pairs of players count as repeats, and what pairs of units cost.

    Players who must be together, or asked to be, are not a repeat. The searches move units, which
    are numbered here over all rounds.
    """

    def __init__(self, past: DivisionHistory, limits_by_round: Sequence[RoundLimits]) -> None:
        self.past_weights = past.weights()
        self.counts_as_repeat: Bools = ~np.eye(past.players, dtype=bool)
        """This says whether two players meeting twice is a repeat, in shape (players, players)."""
        self.are_rivals = np.zeros_like(self.counts_as_repeat)
        rule_costs = np.zeros(self.counts_as_repeat.shape)
        for round_limits in {
            id(round_limits): round_limits for round_limits in limits_by_round
        }.values():
            self._add_rules(round_limits, rule_costs)

        units = sorted({unit for round_limits in limits_by_round for unit in round_limits.units})
        number = {unit: n for n, unit in enumerate(units)}
        self.units_of = [
            np.array([number[u] for u in round_limits.units], np.intp)
            for round_limits in limits_by_round
        ]
        """This gives, for each round, the overall numbers of the units in its league."""
        order = [player for unit in units for player in unit]
        starts = np.cumsum([0, *map(len, units)], dtype=np.intp)[:-1]

        def sum_by_unit(values: Floats) -> Floats:
            """Return a table over pairs of players summed into a table over pairs of units."""
            rows = np.add.reduceat(values[np.ix_(order, order)], starts, axis=0)
            summed: Floats = np.add.reduceat(rows, starts, axis=1)
            np.fill_diagonal(summed, 0)
            return summed

        rule_costs = np.where(self.are_rivals, COSTS.rivals_together, rule_costs + rule_costs.T)
        self.past_costs = sum_by_unit(self.past_weights * self.counts_as_repeat)
        self.costs = PairCosts(
            self.past_costs + sum_by_unit(rule_costs),
            sum_by_unit(self.counts_as_repeat.astype(np.float64)),
        )

    def _add_rules(self, round_limits: RoundLimits, rule_costs: Floats) -> None:
        """Record one round's rivals, and exempt the pairs who must or asked to be together.

        Friends who are together in the round's best teams also get a reward in `rule_costs`, so
        that they stay together.
        """
        league, players, team_of = (
            round_limits.league,
            np.array(round_limits.players),
            round_limits.evenness.team_of,
        )
        pinned = (
            np.flatnonzero(league.pins == team).tolist() for team in set(league.pins) - {FREE}
        )
        bound = [[player for unit in units for player in league.members[unit]] for units in pinned]
        for together in (*bound, *(unit for unit in league.members if len(unit) > 1)):
            self.counts_as_repeat[np.ix_(players[together], players[together])] = False
        for rule in (rule for rule in league.rules if isinstance(rule, Condition)):
            for first, second in rule.rivals():
                self.are_rivals[players[[first, second]], players[[second, first]]] = True
            for first, second in rule.friends():
                self.counts_as_repeat[players[[first, second]], players[[second, first]]] = False
                # Friends who are parted in the best teams could not be brought together.
                if team_of[league.unit_of[first]] == team_of[league.unit_of[second]]:
                    rule_costs[players[first], players[second]] = -COSTS.parted_friends


@dataclass(frozen=True)
class PairCosts:
    """These tables, of shape (units, units), price two units being on the same team."""

    each_time: Floats
    """Two units cost this in every round that they share, for their past and their rules."""
    pairs: Floats
    """Two units make this many pairs of players that can count as repeats."""

    def meeting_cost(self, times: Ints, where: tuple[Ints, Ints] | slice = slice(None)) -> Floats:
        """Return the cost of two units meeting once more, after `times` planned rounds together."""
        repeat = (times > 0) * (COSTS.latest + COSTS.again * (times - 1))
        return np.asarray(self.each_time[where] + self.pairs[where] * repeat)

    def total(self, times: Ints) -> float:
        """Return the total cost of some rounds, given how often each two units meet in them."""
        more = np.maximum(times - 1, 0)
        repeats = COSTS.latest * more + COSTS.again * (more * (more - 1) // 2)
        return float((self.each_time * times + self.pairs * repeats).sum() / 2)
