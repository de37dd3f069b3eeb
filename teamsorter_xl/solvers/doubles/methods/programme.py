"""Who plays in which slot, as an integer programme over one date or all of them."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from teamsorter_xl.core.budget import Budget, OutOfReachError
from teamsorter_xl.core.mip import Model
from teamsorter_xl.solvers.doubles.instance import Court, DoublesInstance, Plan
from teamsorter_xl.solvers.doubles.rules import MAN, SINGLES, WOMAN

_MOST_SEATS = 8_000
_MOST_NODES = 100


class Seating:
    def __init__(
        self, season: DoublesInstance, days: Iterable[int], room: Mapping[int, int]
    ) -> None:
        """`room` has the most games for each player who has a limit."""
        self._season, self.model = season, Model()
        self.seats: dict[tuple[int, int], int] = {}
        """The variable for each slot and player."""
        self.full: dict[int, int] = {}
        self.singles: dict[int, int] = {}
        """For each slot, the variable for how many such courts it has."""
        self.of_player: defaultdict[int, list[int]] = defaultdict(list)
        for day in days:
            self._add_date(day)
            if len(self.seats) > _MOST_SEATS:
                raise OutOfReachError
        for player, most in room.items():
            self.model.require(dict.fromkeys(self.of_player[player], 1), most=most)
        self.reserves = [v for (slot, p), v in self.seats.items() if slot not in season.asked[p]]

    def fullest_first(self, weight: float) -> dict[int, float]:
        """Costs for most courts, then fewest reserves, then most singles, each above `weight`."""
        step = sum(len(self._season.courts[slot]) for slot in self.full) * self._season.size + 1
        a_reserve = weight * (step if self._season.has_singles else 1)
        cost = dict.fromkeys(self.singles.values(), -weight)
        cost |= dict.fromkeys(self.reserves, a_reserve)
        return cost | dict.fromkeys(self.full.values(), -a_reserve * step)

    def hold(self, plan: Plan) -> None:
        """As many courts as it has, with no more reserves."""
        season = self._season
        full = sum(len(court.players) == season.size for court in plan)
        reserves = sum(c.slot not in season.asked[player] for c in plan for player in c.players)
        self.model.require(dict.fromkeys(self.full.values(), 1), least=full)
        self.model.require(dict.fromkeys(self.singles.values(), 1), least=len(plan) - full)
        self.model.require(dict.fromkeys(self.reserves, 1), most=reserves)

    def plan(self, cost: Mapping[int, float], budget: Budget) -> Plan | None:
        values = self.model.minimise(cost, budget, _MOST_NODES).values if self.seats else None
        if values is None:
            return None
        seated: defaultdict[int, list[int]] = defaultdict(list)
        for (slot, player), variable in self.seats.items():
            seated[slot] += [player] * int(values[variable])
        by_slot = [
            onto_courts(self._season, s, seated[s], int(values[self.singles[s]])) for s in seated
        ]
        return None if None in by_slot else [court for own in by_slot for court in own or ()]

    def _add_date(self, day: int) -> None:
        season, model = self._season, self.model
        on_date: defaultdict[int, list[int]] = defaultdict(list)
        for slot in season.days[day]:
            for player, variable in self._add_slot(slot).items():
                self.seats[slot, player] = variable
                on_date[player].append(variable)
                self.of_player[player].append(variable)
        for player, own in on_date.items():
            if len(own) > (most := season.games_left(player, season.days[day][0])):
                model.require(dict.fromkeys(own, 1), most=most)
        for group in season.groups_on(day):
            (is_there,) = model.variables([1])
            for games in (dict.fromkeys(on_date[player], 1) for player in group):
                model.require({**games, is_there: -1}, least=0)
                model.require({**games, is_there: -season.games_per_date}, most=0)

    def _add_slot(self, slot: int) -> dict[int, int]:
        season, model, rules = self._season, self.model, self._season.rules
        players, courts = season.firm[slot] + season.reserve[slot], len(season.courts[slot])
        seats = dict(zip(players, model.variables([1] * len(players)), strict=True))
        full, singles = model.variables([courts, courts * season.has_singles])
        self.full[slot], self.singles[slot] = full, singles
        model.require({full: 1, singles: 1}, most=courts)
        model.require(
            {**dict.fromkeys(seats.values(), 1), full: -season.size, singles: -SINGLES}, 0, 0
        )
        for other in (WOMAN, MAN) if rules.is_mixed else ():
            able = (seats[player] for player in players if rules.kinds[player] != other)
            model.require({**dict.fromkeys(able, 1), full: -2}, least=0)
        for clique in sorted(map(sorted, rules.cliques(players))):
            model.require(
                {**{seats[player]: 1 for player in clique}, full: -1, singles: -1}, most=0
            )
        return seats


def onto_courts(
    season: DoublesInstance, slot: int, players: Sequence[int], singles: int
) -> Plan | None:
    """Those who had a court in the earlier plan keep it. None if no way is found."""
    full = (len(players) - SINGLES * singles) // season.size
    sizes = [season.size] * full + [SINGLES] * singles
    here = set(players)
    stayers = {
        n: [p for p in season.planned.get((slot, n), ()) if p in here] for n in season.courts[slot]
    }
    numbers = sorted(stayers, key=lambda number: -len(stayers[number]))[: len(sizes)]
    homes = {player: court for court, number in enumerate(numbers) for player in stayers[number]}
    courts = season.rules.arranged(players, sizes, homes)
    return (
        None if courts is None else [Court(slot, *own) for own in zip(numbers, courts, strict=True)]
    )
