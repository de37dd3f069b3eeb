"""Settle a date that has courts outside the band: mend it, or prove that it cannot be mended."""

from collections import Counter

from teamsorter_xl.core.budget import Budget
from teamsorter_xl.core.mip import Model
from teamsorter_xl.solvers.doubles.instance import Court, DoublesInstance, Plan

_MOST_NODES = 50


def settle_band(season: DoublesInstance, plan: Plan, budget: Budget) -> int:
    """Mends `plan` in place. Returns how many courts are proven to have to stay outside."""
    unavoidable = 0
    outside = (court for court in plan if season.is_outside(court.players))
    for day in sorted({season.day_of[court.slot] for court in outside}):
        courts = [court for court in plan if season.day_of[court.slot] == day]
        seats = Counter(player for court in plan for player in court.players)
        only_games = {player for player, count in seats.items() if count == 1}
        unavoidable += _settle_date(season, courts, only_games, budget)
    return unavoidable


def _settle_date(
    season: DoublesInstance, courts: list[Court], only_games: set[int], budget: Budget
) -> int:
    """The guaranteed stay, as do those with no other game. The rest may be anyone who asked."""
    band, model = season.band, Model()
    stay = {  # each with whether they asked for their slot
        (player, court.slot in season.asked[player])
        for court in courts
        for player in court.players
        if season.is_guaranteed[player]
        or court.slot not in season.asked[player]
        or (player in only_games and not season.played[player])
    }
    off_target = abs(band.target - season.total(courts[0].players))
    reach = season.size * (max(season.ratings) - min(season.ratings)) + off_target
    outside = model.variables([1] * len(courts))
    seats: list[dict[int, int]] = []
    for court, is_outside in zip(courts, outside, strict=True):
        called_on = [p for p in season.reserve[court.slot] if (p, False) in stay]
        players = season.firm[court.slot] + called_on
        seats.append(dict(zip(players, model.variables([1] * len(players)), strict=True)))
        total = {variable: season.ratings[player] for player, variable in seats[-1].items()}
        model.require(dict.fromkeys(total, 1), season.size, season.size)
        model.require({**total, is_outside: reach}, least=band.low)
        model.require({**total, is_outside: -reach}, most=band.high)
    for player in sorted({player for own in seats for player in own}):
        must_play = (player, True) in stay or (player, False) in stay
        model.require({own[player]: 1 for own in seats if player in own}, must_play, 1)

    answer = model.minimise(dict.fromkeys(outside, 1), budget, _MOST_NODES)
    if answer.values is None:
        return 0
    fewest = int(answer.values[outside].sum())
    if fewest < sum(season.is_outside(court.players) for court in courts):
        for court, own in zip(courts, seats, strict=True):
            court.players = [player for player, variable in own.items() if answer.values[variable]]
    # With a choice of whom to guarantee or to call on, another choice might do better.
    able = {p for court in courts for p in season.firm[court.slot] if season.is_guaranteed[p]}
    return fewest if answer.proven and stay == {(player, True) for player in able} else 0
