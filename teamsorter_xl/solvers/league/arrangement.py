"""The rules and the counts as an integer programme, for when a quick search cannot meet them."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

import numpy as np

from teamsorter_xl.core.arrays import Ints
from teamsorter_xl.core.budget import Budget
from teamsorter_xl.core.mip import INFINITY, Answer, Model
from teamsorter_xl.solvers.league.instance import League, pairs_of

_WORK_A_CHOICE, _WORK_A_SQUARED_CHOICE = 2_000, 3_000


class Arrangement:
    """How many units of each kind go to each team. Units that count alike are one kind."""

    def __init__(self, league: League, columns: Sequence[int], budget: Budget) -> None:
        self._league, self.model = league, Model()
        kinds: defaultdict[object, list[int]] = defaultdict(list)
        for unit, counts in enumerate(league.counts[:, columns].tolist()):
            kinds[unit if league.apart[unit] else (league.choices.get(unit), *counts)].append(unit)
        self._kinds = list(kinds.values())
        budget.spend(_WORK_A_CHOICE * len(self._kinds) * league.teams)
        self._placed: list[dict[int, int]] = []
        for units in self._kinds:
            teams = league.teams_open_to(units[0])
            self._placed.append(
                dict(zip(teams, self.model.variables(len(units) for _ in teams), strict=True))
            )
            self.model.require(dict.fromkeys(self._placed[-1].values(), 1), len(units), len(units))
        of_unit = {
            units[0]: placed for units, placed in zip(self._kinds, self._placed, strict=True)
        }
        for a, b, _ in pairs_of(league.apart):
            for team in of_unit[a].keys() & of_unit[b].keys():
                self.model.require({of_unit[a][team]: 1, of_unit[b][team]: 1}, most=1)

    def count(self, column: int, team: int) -> dict[int, float]:
        each = (float(self._league.counts[units[0], column]) for units in self._kinds)
        pairs = zip(self._placed, each, strict=True)
        return {placed[team]: count for placed, count in pairs if count and team in placed}

    def limit(self, column: int, least: float, most: float = INFINITY) -> None:
        for team in range(self._league.teams):
            self.model.require(self.count(column, team), least, most)

    def keep_the_rules(self) -> None:
        """The counts that are never broken, and that no team is empty."""
        for column in self._league.hard_columns:
            self.limit(column, *self._league.even_limits[:, column])
        self.limit(self._league.size_column, 1)

    def gap(self, column: int) -> Mapping[int, float]:
        """Terms for the most of a count in any team minus the least."""
        even_least, even_most = self._league.even_limits[:, column].tolist()
        least, most = self.model.variables([even_least, INFINITY])
        self.model.require({most: 1}, least=even_most)
        for team in range(self._league.teams):
            self.model.require({**self.count(column, team), least: -1}, least=0)
            self.model.require({**self.count(column, team), most: -1}, most=0)
        return {most: 1, least: -1}

    def solve(self, cost: Mapping[int, float], budget: Budget) -> Answer:
        """Alike teams make proving slow, far beyond what the solver's own counters show."""
        budget.spend(_WORK_A_SQUARED_CHOICE * sum(map(len, self._placed)) ** 2)
        return self.model.minimise(cost, budget, nodes=100)

    def team_of(self, answer: Answer) -> Ints:
        assert answer.values is not None
        team_of = np.empty(len(self._league.units), dtype=np.int64)
        for units, placed in zip(self._kinds, self._placed, strict=True):
            how_many = answer.values[list(placed.values())]
            team_of[units] = np.repeat(list(placed), how_many.astype(np.intp))
        return team_of


def rules_can_hold(part: League, whole: League, budget: Budget) -> bool:
    """False only where it is proven. The players outside `part` may make up any shortfall."""
    arrangement = Arrangement(part, part.hard_columns, budget)
    model = arrangement.model
    for column in part.hard_columns:
        least, most = whole.even_limits[:, column].tolist()
        arrangement.limit(column, 0, most)
        spares = model.variables([least] * part.teams)
        outside = int(whole.counts[:, column].sum() - part.counts[:, column].sum())
        model.require(dict.fromkeys(spares, 1), most=outside)
        for team, spare in enumerate(spares):
            model.require({**arrangement.count(column, team), spare: 1}, least=least)
    answer = model.minimise({}, budget)
    return answer.values is not None or not answer.proven
