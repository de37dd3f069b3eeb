"""Who has been whose teammate, and what it costs for them to be so again."""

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


class Turns(NamedTuple):
    """One player's, on the bench."""

    times: int = 0
    last_round: int = 0


class Past:
    """The history of one division's players. Anyone else in it is left out."""

    def __init__(self, history: Sequence[PastRound], names: Sequence[str]) -> None:
        position = {name_key(name): player for player, name in enumerate(names)}

        def known(listed: Sequence[str]) -> list[int]:
            return sorted({position[key] for key in map(name_key, listed) if key in position})

        self.players = len(names)
        self.rounds = [[known(team) for team in each.teams] for each in history]
        self.benches = [known(each.bench) for each in history]

    def turns_out(self) -> list[Turns]:
        turns = [Turns()] * self.players
        for number, bench in enumerate(self.benches, start=1):
            for player in bench:
                turns[player] = Turns(turns[player].times + 1, number)
        return turns

    def weights(self) -> Floats:
        """Return what it costs for each two players to meet again, by their past rounds."""
        weights = np.zeros((self.players, self.players))
        recency = float(COSTS.latest - COSTS.oldest)
        for teams in reversed(self.rounds):
            for team in teams:
                weights[np.ix_(team, team)] += COSTS.oldest + round(recency)
            recency *= COSTS.fading
        np.fill_diagonal(weights, 0)
        return weights


class Pairs:
    """Players who must be together, or asked to be, are no repeat.

    The searches move units, which are numbered here over all rounds.
    """

    def __init__(self, past: Past, stages: Sequence[RoundLimits]) -> None:
        self.past_weights = past.weights()
        self.counts: Bools = ~np.eye(past.players, dtype=bool)
        """Shape (players, players): whether it would be a repeat for them to meet twice."""
        self.are_rivals = np.zeros_like(self.counts)
        ruled = np.zeros(self.counts.shape)
        for stage in {id(stage): stage for stage in stages}.values():
            self._add_rules(stage, ruled)

        units = sorted({unit for stage in stages for unit in stage.units})
        number = {unit: n for n, unit in enumerate(units)}
        self.units_of = [np.array([number[u] for u in stage.units], np.intp) for stage in stages]
        """For each round, the numbers of its league's units."""
        order = [player for unit in units for player in unit]
        starts = np.cumsum([0, *map(len, units)], dtype=np.intp)[:-1]

        def by_unit(values: Floats) -> Floats:
            rows = np.add.reduceat(values[np.ix_(order, order)], starts, axis=0)
            summed: Floats = np.add.reduceat(rows, starts, axis=1)
            np.fill_diagonal(summed, 0)
            return summed

        ruled = np.where(self.are_rivals, COSTS.rivals_together, ruled + ruled.T)
        self.past_costs = by_unit(self.past_weights * self.counts)
        self.costs = PairCosts(
            self.past_costs + by_unit(ruled), by_unit(self.counts.astype(np.float64))
        )

    def _add_rules(self, stage: RoundLimits, ruled: Floats) -> None:
        league, players, team_of = stage.league, np.array(stage.players), stage.evenness.team_of
        pinned = (
            np.flatnonzero(league.pins == team).tolist() for team in set(league.pins) - {FREE}
        )
        bound = [[player for unit in own for player in league.members[unit]] for own in pinned]
        for together in (*bound, *(unit for unit in league.members if len(unit) > 1)):
            self.counts[np.ix_(players[together], players[together])] = False
        for rule in (rule for rule in league.rules if isinstance(rule, Condition)):
            for first, second in rule.rivals():
                self.are_rivals[players[[first, second]], players[[second, first]]] = True
            for first, second in rule.friends():
                self.counts[players[[first, second]], players[[second, first]]] = False
                # Friends who are parted in the best teams could not be brought together.
                if team_of[league.unit_of[first]] == team_of[league.unit_of[second]]:
                    ruled[players[first], players[second]] = -COSTS.parted_friends


@dataclass(frozen=True)
class PairCosts:
    """Both have shape (units, units)."""

    each_time: Floats
    pairs: Floats
    """How many pairs of players they make that count."""

    def of_meeting(self, times: Ints, where: tuple[Ints, Ints] | slice = slice(None)) -> Floats:
        """Return the cost of meeting once more, after so many planned rounds together."""
        repeat = (times > 0) * (COSTS.latest + COSTS.again * (times - 1))
        return np.asarray(self.each_time[where] + self.pairs[where] * repeat)

    def in_all(self, times: Ints) -> float:
        more = np.maximum(times - 1, 0)
        repeats = COSTS.latest * more + COSTS.again * (more * (more - 1) // 2)
        return float((self.each_time * times + self.pairs * repeats).sum() / 2)
