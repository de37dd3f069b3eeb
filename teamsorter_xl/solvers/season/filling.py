"""A first plan that fills as many courts as each date allows."""

from collections import Counter, defaultdict
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from random import Random

from teamsorter_xl.core.budget import Budget, OutOfReachError
from teamsorter_xl.core.mip import Model
from teamsorter_xl.solvers.season.instance import Court, Plan, Season

Seated = dict[int, list[int]]
"""The players of each slot of one date."""


def fill_courts(season: Season, rng: Random, budget: Budget) -> tuple[Plan, bool]:
    """Also tells whether the courts to use were forced, or one slot was chosen over another."""
    games, plan, forced = list(season.played), Plan(), True
    luck = [rng.random() for _ in games]
    before = {(slot, player) for (slot, _), players in season.planned.items() for player in players}

    def need(slot: int, player: int) -> tuple[bool, bool, float]:
        share = (games[player] + luck[player]) / max(season.requested[player], 1)
        return not season.is_guaranteed[player], (slot, player) not in before, share

    for slots in season.days:
        most = {
            slot: min(
                season.slots[slot].courts,
                len(season.firm[slot] + season.reserve[slot]) // season.size,
            )
            for slot in slots
        }
        seated = _by_need(season, most, need)
        asked = sum(slot in season.asked[p] for slot, players in seated.items() for p in players)
        if sum(map(bool, most.values())) > 1 and asked < season.size * sum(most.values()):
            forced = False
            with suppress(OutOfReachError):
                seated = _by_programme(season, most, need, budget) or seated
        for slot, players in seated.items():
            plan += _onto_courts(season, slot, players)
            for player in players:
                games[player] += slot in season.asked[player]
    return sorted(plan, key=lambda court: (court.slot, court.number)), forced


Need = Callable[[int, int], tuple[bool, bool, float]]


def _by_need(season: Season, most: dict[int, int], need: Need) -> Seated:
    seated: Seated = {}
    playing: set[int] = set()
    for slot in sorted(most, key=lambda slot: len(season.firm[slot]) - season.size * most[slot]):
        firm = sorted(season.firm[slot], key=lambda player: need(slot, player))
        free = [player for player in (*firm, *season.reserve[slot]) if player not in playing]
        seated[slot] = free[: season.size * min(most[slot], len(free) // season.size)]
        playing.update(seated[slot])
    return seated


def _by_programme(
    season: Season, most: dict[int, int], need: Need, budget: Budget
) -> Seated | None:
    """Slots that compete for players: most courts, fewest reserves, most guarantees, most need."""
    model, seats = Model(), season.size * sum(most.values()) + 1
    cost: dict[int, float] = {}
    takes: dict[tuple[int, int], int] = {}
    of_player: defaultdict[int, list[int]] = defaultdict(list)
    for slot, courts in zip(most, model.variables(most.values()), strict=True):
        players = season.firm[slot] + season.reserve[slot]
        variables = model.variables([1] * len(players))
        model.require({**dict.fromkeys(variables, 1), courts: -season.size}, 0, 0)
        cost[courts] = -3 * seats**3
        for player, variable in zip(players, variables, strict=True):
            is_regular, is_new, share = need(slot, player)
            is_reserve = slot not in season.asked[player]
            cost[variable] = (
                seats * (seats if is_reserve else is_regular) + (is_new + min(share, 1)) / 2
            )
            takes[slot, player] = variable
            of_player[player].append(variable)
    for own in of_player.values():
        model.require(dict.fromkeys(own, 1), most=1)
    values = model.minimise(cost, budget).values
    if values is None:
        return None
    return {slot: [p for (s, p), v in takes.items() if s == slot and values[v]] for slot in most}


def seat_everyone(season: Season, plan: Plan, budget: Budget) -> Plan:
    """As many courts and as few reserves on each date, but with the fewest left without a game.

    Passing seats on cannot do this where it takes another slot of a date, or another reserve.
    """
    model, now = Model(), {(court.slot, player) for court in plan for player in court.players}
    courts_in = Counter(court.slot for court in plan)
    seats: dict[tuple[int, int], int] = {}
    of_player: defaultdict[int, list[int]] = defaultdict(list)
    for slots in season.days:
        courts = model.variables(season.slots[slot].courts for slot in slots)
        model.require(dict.fromkeys(courts, 1), least=sum(courts_in[slot] for slot in slots))
        on_date: defaultdict[int, list[int]] = defaultdict(list)
        for slot, filled in zip(slots, courts, strict=True):
            players = season.firm[slot] + season.reserve[slot]
            variables = model.variables([1] * len(players))
            model.require({**dict.fromkeys(variables, 1), filled: -season.size}, 0, 0)
            for player, variable in zip(players, variables, strict=True):
                seats[slot, player] = variable
                on_date[player].append(variable)
        for player, own in on_date.items():
            model.require(dict.fromkeys(own, 1), most=1)
            of_player[player] += own
        reserves = [(slot, player) for slot in slots for player in season.reserve[slot]]
        model.require({seats[seat]: 1 for seat in reserves}, most=len(now.intersection(reserves)))

    cost = {variable: float(seat not in now) for seat, variable in seats.items()}
    waiting = season.without_a_game(season.played, ())
    for player, left_out in zip(waiting, model.variables([1] * len(waiting)), strict=True):
        model.require(dict.fromkeys([*of_player[player], left_out], 1), least=1)
        cost[left_out] = len(now) + 1
    values = model.minimise(cost, budget).values
    if values is None:
        return plan
    seated: defaultdict[int, list[int]] = defaultdict(list)
    for (slot, player), variable in seats.items():
        seated[slot] += [player] * int(values[variable])
    return [court for slot in seated for court in _onto_courts(season, slot, seated[slot])]


def _onto_courts(season: Season, slot: int, players: list[int]) -> Plan:
    """Those who had a court in the earlier plan keep it."""
    wanted, waiting = len(players) // season.size, dict.fromkeys(players)
    stayers = {
        number: [player for player in season.planned[slot, number] if player in waiting]
        for number in range(1, season.slots[slot].courts + 1)
        if (slot, number) in season.planned
    }
    numbers = sorted(stayers, key=lambda number: -len(stayers[number]))[:wanted]
    unused = (number for number in count(1) if number not in numbers)
    courts = [Court(slot, numbers[n] if numbers[n:] else next(unused), []) for n in range(wanted)]
    for court in courts:
        court.players = [p for p in dict.fromkeys(stayers.get(court.number, ())) if p in waiting][
            : season.size
        ]
        for player in court.players:
            del waiting[player]
    for court in courts:
        court.players += [waiting.popitem()[0] for _ in range(season.size - len(court.players))]
    return courts
