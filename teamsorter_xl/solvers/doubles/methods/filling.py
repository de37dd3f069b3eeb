"""A first plan that fills as many courts as the rules allow."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from random import Random

from teamsorter_xl.core.budget import Budget, OutOfReachError
from teamsorter_xl.solvers.doubles.instance import Court, DoublesInstance, Plan
from teamsorter_xl.solvers.doubles.methods.programme import Seating, onto_courts
from teamsorter_xl.solvers.doubles.rules import EITHER, SINGLES

Need = Callable[[int, int], tuple[bool, bool, float]]
"""Of a player in a slot. The smallest comes first."""

_FIRST_GAME, _GUARANTEED_GAME, _WHOLE_SHARE = 1e7, 1e5, 1e3
_CHANGED_SEAT, _OTHER_SEAT = 0.5, 0.01


def fill_courts(season: DoublesInstance, rng: Random, budget: Budget) -> tuple[Plan, bool]:
    """Also tells whether the courts to use were forced, or one slot was chosen over another."""
    games, room, plan, forced = list(season.played), dict(season.room), Plan(), True
    luck, due = [rng.random() for _ in games], [float(own) or 1 for own in season.due]
    before = _planned_seats(season)

    def need(slot: int, player: int) -> tuple[bool, bool, float]:
        share = (games[player] + luck[player]) / due[player]
        return not season.is_guaranteed[player], (slot, player) not in before, share

    for day, slots in enumerate(season.days):
        most = {slot: _most_courts(season, slot) for slot in slots}
        courts = _by_need(season, day, most, need, room)
        firm = [c for c in courts if all(c.slot in season.asked[player] for player in c.players)]
        is_full = sum(len(c.players) == season.size for c in firm) == sum(most.values())
        has_no_choice = season.is_plain and sum(map(bool, most.values())) < 2
        all_courts = sum(len(season.courts[slot]) for slot in slots)
        has_spare_courts = season.has_singles and len(courts) < all_courts
        may_fit_more_singles = has_spare_courts and (len(slots) > 1 or season.is_tied)
        if not has_no_choice and (not is_full or may_fit_more_singles):
            forced = False
            with suppress(OutOfReachError):
                by_programme = _by_programme(season, day, need, room, budget) or courts
                # The first wins a tie, and the programme knows nothing of even evenings.
                ways = (courts, by_programme) if season.evenings.peers else (by_programme, courts)
                courts = min(ways, key=lambda own: season.score(own).fullness)
        if before and not season.is_plain and (own := _as_planned(season, day, room)):
            courts = min(own, courts, key=lambda each: season.score(each).fullness)
        plan += courts
        for court in courts:
            for player in court.players:
                games[player] += court.slot in season.asked[player]
                if player in room:
                    room[player] -= 1
    return sorted(plan, key=lambda court: (court.slot, court.number)), forced and not season.is_tied


def _planned_seats(season: DoublesInstance) -> set[tuple[int, int]]:
    """Each slot and player of the earlier plan."""
    return {(slot, player) for (slot, _), players in season.planned.items() for player in players}


def _as_planned(season: DoublesInstance, day: int, room: dict[int, int]) -> Plan:
    """A date of the earlier plan, if it still keeps every rule."""
    rules, plan = season.rules, Plan()
    for slot in season.days[day]:
        able = {*season.firm[slot], *season.reserve[slot]}
        for number in season.courts[slot]:
            if players := season.planned.get((slot, number)):
                is_whole = len(players) == season.size or (
                    season.has_singles and len(players) == SINGLES
                )
                if not (
                    is_whole and able >= {*players} and rules.arranged(players, [len(players)], {})
                ):
                    return []
                plan.append(Court(slot, number, rules.in_seat_order(players)))
    games, first = Counter(p for court in plan for p in court.players), season.days[day][0]
    has_room = all(n <= min(season.games_left(p, first), room.get(p, n)) for p, n in games.items())
    are_whole = all(len({p in games for p in group}) == 1 for group in season.groups_on(day))
    return plan if has_room and are_whole else []


def _most_courts(season: DoublesInstance, slot: int) -> int:
    able = season.firm[slot] + season.reserve[slot]
    mixed = season.rules.most_mixed_courts(able)
    return min(
        len(season.courts[slot]),
        len(able) // season.size,
        mixed if season.rules.is_mixed else len(able),
    )


def _by_need(
    season: DoublesInstance, day: int, most: dict[int, int], need: Need, room: dict[int, int]
) -> Plan:
    plan, had = Plan(), Counter[int]()
    for slot in sorted(most, key=lambda slot: len(season.firm[slot]) - season.size * most[slot]):
        firm = sorted(season.firm[slot], key=lambda player: (had[player], need(slot, player)))
        free = [
            player
            for player in (*firm, *season.reserve[slot])
            if had[player]
            < min(season.games_left(player, slot), room.get(player, season.games_per_date))
        ]
        group_of = {p: group for group in season.groups_on(day) if not had[group[0]] for p in group}
        here = set(free)
        # A group stands where its first member does, and only if all of it is free.
        unit_of = {player: group_of.get(player, [player]) for player in free}
        units = [unit for p, unit in unit_of.items() if unit[0] == p and here.issuperset(unit)]
        courts = _fullest(season, slot, units, most[slot])
        had.update(player for court in courts for player in court.players)
        plan += courts
    return plan


def _fullest(season: DoublesInstance, slot: int, units: list[list[int]], most: int) -> Plan:
    """From the first of `units`, each of which plays whole or not at all."""
    asking = sum(slot in season.asked[player] for unit in units for player in unit)
    for full in range(min(most, sum(map(len, units)) // season.size), -1, -1):
        spare = min(len(season.courts[slot]) - full, max(asking - full * season.size, 0) // SINGLES)
        for singles in range(spare * season.has_singles, -1, -1):
            for order in (units, sorted(units, key=len, reverse=True)):
                players = _chosen(season, order, full, singles)
                if (
                    players is not None
                    and (courts := onto_courts(season, slot, players, singles)) is not None
                ):
                    return courts
    return []


def _chosen(
    season: DoublesInstance, units: list[list[int]], full: int, singles: int
) -> list[int] | None:
    rules, seats = season.rules, full * season.size + singles * SINGLES
    chosen: dict[int, None] = {}
    kinds = Counter[int]()
    for unit in units:
        if len(chosen) == seats:
            break
        more = Counter(rules.kinds[player] for player in unit if rules.kinds[player] != EITHER)
        is_balanced = all(kinds[kind] + n <= seats - 2 * full for kind, n in more.items())
        foes = (sum(other in chosen or other in unit for other in rules.apart[p]) for p in unit)
        if len(chosen) + len(unit) <= seats and is_balanced and max(foes) < full + singles:
            chosen |= dict.fromkeys(unit)
            kinds += more
    return list(chosen) if len(chosen) == seats else None


def _by_programme(
    season: DoublesInstance, day: int, need: Need, room: dict[int, int], budget: Budget
) -> Plan | None:
    """Slots that compete for players: most courts, fewest reserves, most guarantees, most need."""
    seating = Seating(season, [day], room)
    seats = season.size * sum(len(season.courts[slot]) for slot in season.days[day]) + 1
    cost = seating.fullest_first(3 * seats**2)
    for (slot, player), variable in seating.seats.items():
        is_regular, is_new, share = need(slot, player)
        cost.setdefault(variable, seats * is_regular + (is_new + min(share, 1)) / 2)
    return seating.plan(cost, budget)


def seat_everyone(season: DoublesInstance, plan: Plan, budget: Budget) -> Plan:
    """As many courts and as few reserves, with first games, guarantees and shares at their best.

    Passing seats on cannot do this where it takes another slot, another reserve, or a whole group.
    """
    every_day = range(len(season.days))
    if season.room:  # games that are limited may fill more courts on other dates
        seating = Seating(season, every_day, season.room)
        fullest = seating.plan(seating.fullest_first(1), budget) or plan
        plan = min(plan, fullest, key=lambda own: season.score(own).fullness)
    seating = Seating(season, every_day, season.room)
    seating.hold(plan)
    model, now = seating.model, {(court.slot, player) for court in plan for player in court.players}
    before = _planned_seats(season)
    cost = {
        variable: _OTHER_SEAT * (seat not in now)
        + _CHANGED_SEAT * (bool(before) and seat not in before)
        for seat, variable in seating.seats.items()
    }
    for player in season.without_a_game(season.played, ()):
        (left_out,) = model.variables([1])
        model.require(dict.fromkeys([*seating.of_player[player], left_out], 1), least=1)
        cost[left_out] = _FIRST_GAME
    reserves = set(seating.reserves)
    for player in (player for player in seating.of_player if season.due[player] and season.is_tied):
        asked = [variable for variable in seating.of_player[player] if variable not in reserves]
        each_game = model.variables([1] * len(asked))
        model.require({**dict.fromkeys(asked, 1), **dict.fromkeys(each_game, -1)}, 0, 0)
        for had, variable in enumerate(each_game, start=season.played[player]):
            share = _WHOLE_SHARE * (had + 0.5) / float(season.due[player])
            cost[variable] = share - _GUARANTEED_GAME * season.is_guaranteed[player]
    return seating.plan(cost, budget) or plan
