"""The rules and the counts as an integer programme, for when a quick search cannot meet them."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import product

import numpy as np

from teamsorter_xl.core.arrays import Ints
from teamsorter_xl.core.budget import Budget, OutOfReachError
from teamsorter_xl.core.mip import INFINITY, Answer, Model
from teamsorter_xl.solvers.league.instance import League
from teamsorter_xl.solvers.league.params import HELD_BACK
from teamsorter_xl.solvers.league.slots import Timetable

_WORK_A_CHOICE = 2_000
_MOST_CHOICES = 50_000
_ROUNDING = 1e-5


class Arrangement:
    """How many units of each kind go to each team. Units that count alike are one kind."""

    def __init__(
        self,
        league: League,
        columns: Sequence[int],
        budget: Budget,
        model: Model | None = None,
        *,
        by_rating: bool = False,
    ) -> None:
        """Several leagues can share a `model`. `by_rating` tells units apart by that too."""
        self._league, self.model, table = league, model or Model(), league.timetable
        kinds: defaultdict[object, list[int]] = defaultdict(list)
        traits = [league.counts[:, columns], league.barred]
        traits += [league.ratings[:, None]] if by_rating else []
        for unit, counts in enumerate(np.hstack(traits).tolist()):
            kinds[unit if league.apart[unit] else (league.choices.get(unit), *counts)].append(unit)
        self._kinds = list(kinds.values())
        if (len(self._kinds) + len(league.apart_pairs)) * league.teams > _MOST_CHOICES:
            raise OutOfReachError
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
        for a, b, _ in league.apart_pairs:
            for team in of_unit[a].keys() & of_unit[b].keys():
                self.model.require({of_unit[a][team]: 1, of_unit[b][team]: 1}, most=1)
        self.slots = self._choose_slots(table) if table else []
        """For each team, a variable for each slot that is 1 if the team takes it."""

    def _choose_slots(self, table: Timetable) -> list[range]:
        slots = [self.model.variables(own) for own in table.open.astype(int).tolist()]
        for own in slots:
            self.model.require(dict.fromkeys(own, 1), 1, 1)
        for slot, room in enumerate(table.room.tolist()):
            self.model.require({own[slot]: 1 for own in slots}, most=room)
        for units, placed in zip(self._kinds, self._placed, strict=True):
            if barred := np.flatnonzero(table.barred[units[0]]).tolist():
                for team, variable in placed.items():
                    closing = {slots[team][slot]: len(units) for slot in barred}
                    self.model.require({variable: 1, **closing}, most=len(units))
        return slots

    def count(self, column: int, team: int) -> dict[int, float]:
        each = (float(self._league.counts[units[0], column]) for units in self._kinds)
        pairs = zip(self._placed, each, strict=True)
        return {placed[team]: count for placed, count in pairs if count and team in placed}

    def hold_strengths(self, low: float, high: float) -> None:
        """It must have been made `by_rating`."""
        league, firsts = self._league, [units[0] for units in self._kinds]
        a_team = float(league.divisors(np.array(1))) if league.by_total else 0
        sizes = league.sizes[firsts] * (not league.by_total)
        for level, sign in ((low, 1), (high, -1)):
            spare = (sign * (league.ratings[firsts] - level * sizes)).tolist()
            for team in range(league.teams):
                pairs = zip(self._placed, spare, strict=True)
                terms = {placed[team]: own for placed, own in pairs if team in placed}
                self.model.require(terms, least=sign * level * a_team - _ROUNDING)

    def open_teams_in_order(self, units: Sequence[int]) -> None:
        """Of teams that are alike, the first unit's kind has the first, the next one of two, ..."""
        placed_of = {
            unit: p for own, p in zip(self._kinds, self._placed, strict=True) for unit in own
        }
        for turn, unit in enumerate(units, start=1):
            early = (team for alike in self._league.alike_teams for team in alike[:turn])
            self.model.require({placed_of[unit][t]: 1 for t in early if t in placed_of[unit]}, 1)

    def limit(self, column: int, least: float, most: float = INFINITY) -> None:
        for team in range(self._league.teams):
            self.model.require(self.count(column, team), least, most)

    def keep_the_rules(self) -> None:
        """The counts that are never broken, and that no team is empty."""
        for column in self._league.hard_columns:
            self.limit(column, *self._league.even_limits[:, column])
            for team in range(self._league.teams) if self._league.never_alone[column] else ():
                self.leave_nobody_alone(self.count(column, team))
        self.limit(self._league.size_column, 1)

    def leave_nobody_alone(self, count: Mapping[int, float]) -> None:
        (has_any,) = self.model.variables([1])
        self.model.require({**count, has_any: -2}, least=0)
        self.model.require({**count, has_any: -len(self._league.names)}, most=0)

    def hold(self, columns: Sequence[int], gaps: Sequence[int]) -> None:
        for column in columns:
            self.model.require(self.gap(column), most=gaps[column])

    def gap(self, column: int) -> Mapping[int, float]:
        """Terms for the column's gap, as `League.gaps` measures it."""
        league = self._league
        even_least, even_most = league.even_limits[:, column].tolist()
        if league.columns[column].is_a_floor:
            (gap,) = self.model.variables([INFINITY])
            self.model.require({gap: 1}, least=1)
            for own, team in product(league.with_its_floor(column), range(league.teams)):
                self.model.require({**self.count(own, team), gap: 1}, least=even_least + 1)
            return {gap: 1}
        least, most = self.model.variables([even_least, INFINITY])
        self.model.require({most: 1}, least=even_most)
        for team in range(self._league.teams):
            self.model.require({**self.count(column, team), least: -1}, least=0)
            self.model.require({**self.count(column, team), most: -1}, most=0)
        return {most: 1, least: -1}

    def solve(self, cost: Mapping[int, float], budget: Budget) -> Answer:
        """Alike teams can make proving slow, so it leaves some of the work for what comes next."""
        with budget.holding_back(HELD_BACK.programme_for_a_count):
            return self.model.minimise_within_budget(cost, budget)

    def team_of(self, answer: Answer) -> Ints:
        assert answer.values is not None
        team_of = np.empty(len(self._league.units), dtype=np.int64)
        for units, placed in zip(self._kinds, self._placed, strict=True):
            how_many = answer.values[list(placed.values())]
            team_of[units] = np.repeat(list(placed), how_many.astype(np.intp))
        return team_of


def rules_can_hold(part: League, whole: League, budget: Budget) -> bool:
    """False only where it is proven. The players outside `part` may make up any shortfall."""
    arrangement = Arrangement(part, [*part.hard_columns, part.size_column], budget)
    model = arrangement.model
    if (untouched := len(whole.units) - len(part.units)) < part.teams:  # a team could be empty
        fillers = model.variables([1] * part.teams)
        model.require(dict.fromkeys(fillers, 1), most=untouched)
        for team, filler in enumerate(fillers):
            model.require({**arrangement.count(part.size_column, team), filler: 1}, least=1)
    for column in part.hard_columns:
        least, most = whole.even_limits[:, column].tolist()
        arrangement.limit(column, 0, most)
        spares = model.variables([max(least, 2 * part.never_alone[column])] * part.teams)
        outside = int(whole.counts[:, column].sum() - part.counts[:, column].sum())
        model.require(dict.fromkeys(spares, 1), most=outside)
        for team, spare in enumerate(spares):
            count = {**arrangement.count(column, team), spare: 1}
            model.require(count, least=least)
            if part.never_alone[column]:
                arrangement.leave_nobody_alone(count)
    answer = model.minimise_within_budget({}, budget)
    return answer.values is not None or not answer.proven
