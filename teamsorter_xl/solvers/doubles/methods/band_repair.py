"""Mend a date that has courts outside the band, or prove that it cannot be mended."""

from collections import Counter
from contextlib import suppress

from teamsorter_xl.core.budget import Budget, OutOfReachError
from teamsorter_xl.core.mip import Model, with_ties_broken
from teamsorter_xl.solvers.doubles.instance import Court, DoublesInstance, Plan

_MOST_NODES = 50


def mend_band(instance: DoublesInstance, plan: Plan, budget: Budget) -> int:
    """Reseat, in place, each date that has a court whose total rating is outside the band.

    A date changes only if that leaves fewer such courts. Return the number of courts that are
    proven to have to stay outside the band.
    """
    unavoidable = 0
    outside = (court for court in plan if instance.is_outside_band(court.players))
    for day in sorted({instance.day_of[court.slot] for court in outside}):
        courts = [court for court in plan if instance.day_of[court.slot] == day]
        seats = Counter(player for court in plan for player in court.players)
        with_one_game = {player for player, count in seats.items() if count == 1}
        unavoidable += _mend_date(instance, courts, with_one_game, budget)
    return unavoidable


def _mend_date(
    instance: DoublesInstance, courts: list[Court], with_one_game: set[int], budget: Budget
) -> int:
    """Reseat one date's courts in place, so that as few as possible are outside the band.

    Guaranteed players, reserves and players with no other game keep a seat. The other seats may go
    to anyone who asked. Return how many courts are proven to have to stay outside, which is 0 if
    nothing is proven.
    """
    band, model = instance.band, Model()
    must_stay = {  # (player, whether they asked for their slot)
        (player, court.slot in instance.asked[player])
        for court in courts
        for player in court.players
        if instance.is_guaranteed[player]
        or court.slot not in instance.asked[player]
        or (player in with_one_game and not instance.played[player])
    }
    off_target = abs(band.target - instance.total_rating(courts[0].players))
    big_m = instance.size * (max(instance.ratings) - min(instance.ratings)) + off_target
    outside = model.add_variables([1] * len(courts))
    seats: list[dict[int, int]] = []
    for court, is_outside in zip(courts, outside, strict=True):
        called_on = [p for p in instance.reserve[court.slot] if (p, False) in must_stay]
        players = instance.firm[court.slot] + called_on
        seats.append(dict(zip(players, model.add_variables([1] * len(players)), strict=True)))
        total = {variable: instance.ratings[player] for player, variable in seats[-1].items()}
        model.require(dict.fromkeys(total, 1), instance.size, instance.size)
        model.require({**total, is_outside: big_m}, least=band.low)
        model.require({**total, is_outside: -big_m}, most=band.high)
    for player in sorted({player for court_seats in seats for player in court_seats}):
        must_play = (player, True) in must_stay or (player, False) in must_stay
        model.require(
            {court_seats[player]: 1 for court_seats in seats if player in court_seats}, must_play, 1
        )

    answer = model.minimise(dict.fromkeys(outside, 1), budget, _MOST_NODES)
    if answer.values is None:
        return 0
    fewest = int(answer.values[outside].sum())
    if fewest < sum(instance.is_outside_band(court.players) for court in courts):
        # Ties are broken only now, since that would make the proof harder.
        model.require(dict.fromkeys(outside, 1), most=fewest)
        every_seat = [variable for court_seats in seats for variable in court_seats.values()]
        ranking = with_ties_broken({}, every_seat, 1)
        values = answer.values
        with suppress(OutOfReachError):
            if (ranked := model.minimise(ranking, budget, _MOST_NODES).values) is not None:
                values = ranked
        for court, court_seats in zip(courts, seats, strict=True):
            court.players = [player for player, seat in court_seats.items() if values[seat]]
    # Where there was a choice of guaranteed players or reserves, another choice might do better.
    guaranteed = {
        p for court in courts for p in instance.firm[court.slot] if instance.is_guaranteed[p]
    }
    return fewest if answer.proven and must_stay == {(player, True) for player in guaranteed} else 0
