"""Decide who plays in which slot with an integer programme, over one date or several."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from teamsorter_xl.core.budget import Budget, OutOfReachError
from teamsorter_xl.core.mip import Model, with_ties_broken
from teamsorter_xl.solvers.doubles.instance import Court, DoublesInstance, Plan
from teamsorter_xl.solvers.doubles.rules import MAN, SINGLES, WOMAN, most_pairs_on_a_court

_MOST_SEATS = 8_000
_MOST_NODES = 100
_TIE_BREAK = 0.002  # well under the least cost that is put on a seat


class SeatingProgramme:
    """An integer programme with a 0/1 variable for each player in each slot."""

    def __init__(
        self, instance: DoublesInstance, days: Iterable[int], room: Mapping[int, int]
    ) -> None:
        """Build the programme for these days, or raise `OutOfReachError` if it is too large.

        `room` maps each player who has a limit to the most games that they may get.
        """
        self._instance, self.model = instance, Model()
        self.seats: dict[tuple[int, int], int] = {}
        """This maps each (slot, player) to the variable that says whether the player plays then."""
        self.full: dict[int, int] = {}
        """This maps each slot to the variable for its number of full courts."""
        self.singles: dict[int, int] = {}
        """This maps each slot to the variable for its number of singles courts."""
        self.player_variables: defaultdict[int, list[int]] = defaultdict(list)
        for day in days:
            self._add_date(day)
            if len(self.seats) > _MOST_SEATS:
                raise OutOfReachError
        for player, most in room.items():
            self.model.require(dict.fromkeys(self.player_variables[player], 1), most=most)
        self.reserves = [v for (slot, p), v in self.seats.items() if slot not in instance.asked[p]]

    def fullness_costs(self, weight: float) -> dict[int, float]:
        """Return costs that favour the most full courts, then fewest reserves, then most singles.

        Each of the three outranks the next, and a unit of any of them is worth at least `weight`.
        """
        step = sum(len(self._instance.courts[slot]) for slot in self.full) * self._instance.size + 1
        reserve_cost = weight * (step if self._instance.has_singles else 1)
        cost = dict.fromkeys(self.singles.values(), -weight)
        cost |= dict.fromkeys(self.reserves, reserve_cost)
        return cost | dict.fromkeys(self.full.values(), -reserve_cost * step)

    def require_as_full_as(self, plan: Plan) -> None:
        """Require at least as many full and singles courts as a plan has, and no more reserves."""
        instance = self._instance
        full = sum(len(court.players) == instance.size for court in plan)
        reserves = sum(c.slot not in instance.asked[player] for c in plan for player in c.players)
        self.model.require(dict.fromkeys(self.full.values(), 1), least=full)
        self.model.require(dict.fromkeys(self.singles.values(), 1), least=len(plan) - full)
        self.model.require(dict.fromkeys(self.reserves, 1), most=reserves)

    def solve(self, cost: Mapping[int, float], budget: Budget) -> Plan | None:
        """Minimise the cost, and return the solution as a plan.

        Return None if no solution is found, or if its players cannot be divided among the courts.
        """
        cost = with_ties_broken(cost, list(self.seats.values()), _TIE_BREAK)
        values = self.model.minimise(cost, budget, _MOST_NODES).values if self.seats else None
        if values is None:
            return None
        seated: defaultdict[int, list[int]] = defaultdict(list)
        for (slot, player), variable in self.seats.items():
            seated[slot] += [player] * int(values[variable])
        by_slot = [
            put_on_courts(self._instance, s, seated[s], int(values[self.singles[s]]))
            for s in seated
        ]
        return None if None in by_slot else [court for courts in by_slot for court in courts or ()]

    def _add_date(self, day: int) -> None:
        """Add a day's slots, its limit on each player's games, and its groups to the programme."""
        instance, model = self._instance, self.model
        on_date: defaultdict[int, list[int]] = defaultdict(list)
        for slot in instance.days[day]:
            for player, variable in self._add_slot(slot).items():
                self.seats[slot, player] = variable
                on_date[player].append(variable)
                self.player_variables[player].append(variable)
        for player, variables in on_date.items():
            if len(variables) > (most := instance.games_left(player, instance.days[day][0])):
                model.require(dict.fromkeys(variables, 1), most=most)
        for group in instance.groups_on(day):
            (is_there,) = model.add_variables([1])
            for games in (dict.fromkeys(on_date[player], 1) for player in group):
                model.require({**games, is_there: -1}, least=0)
                model.require({**games, is_there: -instance.games_per_date}, most=0)

    def _add_slot(self, slot: int) -> dict[int, int]:
        """Add one slot's variables and constraints, and return the variable of each player."""
        instance, model, rules = self._instance, self.model, self._instance.rules
        players, courts = instance.firm[slot] + instance.reserve[slot], len(instance.courts[slot])
        seats = dict(zip(players, model.add_variables([1] * len(players)), strict=True))
        full, singles = model.add_variables([courts, courts * instance.has_singles])
        self.full[slot], self.singles[slot] = full, singles
        model.require({full: 1, singles: 1}, most=courts)
        model.require(
            {**dict.fromkeys(seats.values(), 1), full: -instance.size, singles: -SINGLES}, 0, 0
        )
        for other in (WOMAN, MAN) if rules.is_mixed else ():
            able = (seats[player] for player in players if rules.kinds[player] != other)
            model.require({**dict.fromkeys(able, 1), full: -2}, least=0)
        for clique in sorted(map(sorted, rules.cliques(players))):
            model.require(
                {**{seats[player]: 1 for player in clique}, full: -1, singles: -1}, most=0
            )
        if pairs := [p for p in players if rules.partner_of.get(p, p) > p]:
            for player in pairs:
                model.require({seats[player]: 1, seats[rules.partner_of[player]]: -1}, 0, 0)
            most_pairs = most_pairs_on_a_court(instance.size)
            model.require({**{seats[player]: 1 for player in pairs}, full: -most_pairs}, most=0)
        return seats


def put_on_courts(
    instance: DoublesInstance, slot: int, players: Sequence[int], singles: int
) -> Plan | None:
    """Divide a slot's players among its courts, with this many singles, and return the courts.

    Players keep their court from the earlier plan where possible. Return None if no way is found
    that keeps the rules.
    """
    full = (len(players) - SINGLES * singles) // instance.size
    sizes = [instance.size] * full + [SINGLES] * singles
    playing = set(players)
    stayers = {
        n: [p for p in instance.planned.get((slot, n), ()) if p in playing]
        for n in instance.courts[slot]
    }
    numbers = sorted(stayers, key=lambda number: -len(stayers[number]))[: len(sizes)]
    homes = {player: court for court, number in enumerate(numbers) for player in stayers[number]}
    courts = instance.rules.assign_courts(players, sizes, homes)
    return (
        None
        if courts is None
        else [Court(slot, *court) for court in zip(numbers, courts, strict=True)]
    )
