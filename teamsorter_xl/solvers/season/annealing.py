"""Move players between courts: into the band, near the target, among new faces, all season long."""

from collections import Counter
from math import log
from random import Random

from teamsorter_xl.core.budget import Budget
from teamsorter_xl.solvers.season.instance import Plan, Season
from teamsorter_xl.solvers.season.params import ANNEALING
from teamsorter_xl.solvers.season.sharing import Price

WORK_A_MOVE = 2_400

_NEVER_WORTH_IT = 1e12


class Annealer:
    """A move puts one player in another's seat, and perhaps the other in one of theirs.

    No move ever goes against a claim, or takes one more player if need be.
    """

    def __init__(self, season: Season, plan: Plan, rng: Random) -> None:
        self._season, self._plan, self._rng = season, plan, rng
        self._games = season.games(plan)
        self._called_on = season.called_on(plan)
        self._totals = [season.total(court.players) for court in plan]
        self._court_on: list[dict[int, int]] = [{} for _ in season.names]
        self._met: list[Counter[int]] = [Counter() for _ in season.names]
        for (a, b), times in season.meetings(plan).items():
            self._met[a][b] = self._met[b][a] = times

        self._period_of = [self._periods(player) for player in range(len(season.names))]
        self._in_period = [[0] * ANNEALING.most_stretches for _ in season.names]
        for index, court in enumerate(plan):
            for player in court.players:
                self._court_on[player][season.day_of[court.slot]] = index
                self._in_period[player][self._period_of[player].get(court.slot, 0)] += 1

    def _periods(self, player: int) -> dict[int, int]:
        """A player's own slots, cut into as many even stretches as they have games."""
        slots = sorted(self._season.asked[player] & self._season.day_of.keys())
        periods = min(
            max(self._games[player] - self._season.played[player], 1), ANNEALING.most_stretches
        )
        return {slot: rank * periods // len(slots) for rank, slot in enumerate(slots)}

    def run(self, price: Price, moves: int, heat: float, budget: Budget, *, strict: bool) -> None:
        """Unless `strict`, fairness bends, so that the band can be reached through worse plans."""
        cooling = ANNEALING.strict_cooling if strict else ANNEALING.loose_cooling
        for stage in range(ANNEALING.stages):
            budget.spend(WORK_A_MOVE * moves / ANNEALING.stages)
            temperature = heat * cooling ** (stage / (ANNEALING.stages - 1))
            self._stage(price, moves // ANNEALING.stages, temperature, strict)

    def _stage(self, price: Price, moves: int, temperature: float, strict: bool) -> None:
        season, plan, totals, random = self._season, self._plan, self._totals, self._rng.random
        ratings, asked, day_of, size = season.ratings, season.asked, season.day_of, season.size
        court_cost, courts = self._court_costs(), len(plan)
        for _ in range(moves):
            index = int(random() * courts)
            court = plan[index]
            slot, day = court.slot, day_of[court.slot]
            leaver = court.players[int(random() * size)]
            is_firm = slot in asked[leaver]
            pool = season.firm[slot] if is_firm else season.reserve[slot]
            taker = pool[int(random() * len(pool))]
            seats = self._court_on[taker]
            other = seats.get(day)
            if other is None and seats and random() < ANNEALING.swap_chance:
                other = list(seats.values())[int(random() * len(seats))]
                if day_of[plan[other].slot] in self._court_on[leaver]:
                    continue
            rise = ratings[taker] - ratings[leaver]
            change = court_cost[totals[index] + rise] - court_cost[totals[index]]
            if other is None:
                if is_firm:
                    change += self._giving_away(leaver, taker, price, change, strict)
                elif len(self._court_on[leaver]) == 1 and season.requested[leaver]:
                    continue  # it may be their only game
            elif other == index or not (
                is_firm and (there := plan[other].slot) in asked[leaver] and there in asked[taker]
            ):
                continue
            else:
                change += court_cost[totals[other] - rise] - court_cost[totals[other]]

            allowed = -temperature * log(1 - random())
            if change > allowed + (2 * ANNEALING.changed_seat if season.planned else 3 * size):
                continue
            change += self._variety(index, leaver, taker)
            if other is not None:
                change += self._variety(other, taker, leaver)
            if change <= allowed:
                self._reseat(index, leaver, taker)
                if other is not None:
                    self._reseat(other, taker, leaver)

    def _court_costs(self) -> dict[int, float]:
        band = self._season.band
        half_width = max((band.high - band.low) / 2, 10**band.decimals / 2)

        class Costs(dict[int, float]):
            def __missing__(self, total: int) -> float:
                distance = abs(total - band.target) / half_width
                self[total] = ANNEALING.half_band_from_target * distance * (
                    1 + min(distance, 2) / 4
                ) + ANNEALING.outside_band * (not band.holds(total))
                return self[total]

        return Costs()

    def _giving_away(
        self, leaver: int, taker: int, price: Price, so_far: float, strict: bool
    ) -> float:
        season, games = self._season, self._games
        given_up = season.claim(leaver, games[leaver] - 1, self._called_on)
        met = season.claim(taker, games[taker], self._called_on)
        if given_up != met:
            return float("inf") if given_up > met else -_NEVER_WORTH_IT
        if season.is_guaranteed[leaver]:
            return 0.0
        rise = price(taker, games[taker]) - price(leaver, games[leaver] - 1)
        if abs(rise) < 1e-9 or so_far < -ANNEALING.outside_band / 2:
            return 0.0
        if strict and so_far < ANNEALING.outside_band / 2:
            return _NEVER_WORTH_IT * rise
        return ANNEALING.loose_fairness * max(
            -ANNEALING.loose_price_cap, min(rise, ANNEALING.loose_price_cap)
        )

    def _variety(self, index: int, leaver: int, taker: int) -> float:
        court = self._plan[index]
        old, new = self._met[leaver], self._met[taker]
        change: float = 0
        for player in court.players:
            if player != leaver:
                change += new.get(player, 0) - old[player] + 1
        joins = self._in_period[taker][self._period_of[taker].get(court.slot, 0)]
        leaves = self._in_period[leaver][self._period_of[leaver].get(court.slot, 0)]
        change += ANNEALING.bunched_game * (joins - leaves + 1)
        if before := self._season.planned.get((court.slot, court.number)):
            change += ANNEALING.changed_seat * ((leaver in before) - (taker in before))
        return change

    def _reseat(self, index: int, leaver: int, taker: int) -> None:
        season, court = self._season, self._plan[index]
        court.players.remove(leaver)
        for player, step in ((leaver, -1), (taker, 1)):
            for other in court.players:
                self._met[player][other] += step
                self._met[other][player] += step
            self._games[player] += step * (court.slot in season.asked[player])
            self._in_period[player][self._period_of[player].get(court.slot, 0)] += step
            self._totals[index] += step * season.ratings[player]
        court.players.append(taker)
        day = season.day_of[court.slot]
        if self._court_on[leaver].get(day) == index:
            del self._court_on[leaver][day]
        self._court_on[taker][day] = index
        if court.slot not in season.asked[taker]:
            self._called_on = season.called_on(self._plan)
