"""Weigh plans that are equally fair, and keep the cost up to date as seats change hands.

Courts should be near the target, with even sides. Partners, and then opponents, should be new. A
player's games should be spread over the season, the times of day and the rounds of an evening.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from math import fsum
from statistics import pvariance

from teamsorter_xl.solvers.doubles.instance import DoublesInstance, Plan
from teamsorter_xl.solvers.doubles.params import COSTS


class LazyCostTable(dict[int, float]):
    """A table that works out each cost the first time that it is looked up."""

    def __init__(self, cost: Callable[[int], float]) -> None:
        self._cost = cost

    def __missing__(self, key: int) -> float:
        self[key] = self._cost(key)
        return self[key]


def pairs_on(players: Sequence[int]) -> Iterator[tuple[int, int, bool]]:
    """Yield (player, other player, whether they are partners) for each pair on a court.

    The first half of the players plays the second half.
    """
    half = (len(players) + 1) // 2
    return (
        (a, b, (i < half) == (j < half)) for (i, a), (j, b) in combinations(enumerate(players), 2)
    )


class VarietyCost:
    """Tracks the cost that ranks equally fair plans, and prices changes to a plan.

    A court is identified by `index`, its position in the plan. Change the plan only through
    `reseat` and `change_sides`, which keep the counts in step.
    """

    def __init__(self, instance: DoublesInstance, plan: Plan) -> None:
        self._instance, self._plan = instance, plan
        self.totals = [instance.total_rating(court.players) for court in plan]
        self.leads = [
            2 * instance.total_rating(c.players[: (len(c.players) + 1) // 2]) - total
            for c, total in zip(plan, self.totals, strict=True)
        ]
        """Each court's lead is its first side's total rating minus its second side's."""
        self.court_in: list[dict[int, int]] = [{} for _ in instance.names]
        """For each player, this maps a slot to the position of their court in the plan."""
        for index, court in enumerate(plan):
            for player in court.players:
                self.court_in[player][court.slot] = index
        self._partners: list[dict[int, int]] = [{} for _ in instance.names]
        self._opponents: list[dict[int, int]] = [{} for _ in instance.names]
        for players in instance.players_by_court(plan):
            for a, b, are_partners in pairs_on(players):
                times = self._partners if are_partners else self._opponents
                times[a][b] = times[b][a] = times[a].get(b, 0) + 1

        spread = pvariance(instance.ratings) if instance.by_level else 0
        self.level_weight = COSTS.levels_mixed / spread if spread else 0.0
        full_costs = LazyCostTable(self._total_rating_cost)
        singles_costs = LazyCostTable(lambda total: -self.level_weight * total * total / 2)
        self.total_costs = [
            full_costs if len(c.players) == instance.size else singles_costs for c in plan
        ]
        self.lead_cost = LazyCostTable(self._side_lead_cost)
        self._fill_buckets()
        self._adjacent_rounds: dict[int, list[int]] = defaultdict(list)
        """On a club night, this maps each round's slot to the rounds just before and after it."""
        for slots in instance.days if instance.games_per_date > 1 else ():
            for turn, slot in enumerate(slots):
                self._adjacent_rounds[slot] = [
                    *slots[max(turn - 1, 0) : turn],
                    *slots[turn + 1 : turn + 2],
                ]

    def cost(self) -> float:
        """Return the plan's whole cost for totals, sides, repeated meetings and timing."""
        instance, plan = self._instance, self._plan
        meetings = (COSTS.same_partner, self._partners), (COSTS.same_opponent, self._opponents)
        repeats = (
            weight * times * (times - 1) / 4  # each pair is listed under both of its players
            for weight, everyone in meetings
            for counts in everyone
            for times in counts.values()
        )
        squared_ratings = sum(instance.ratings[p] ** 2 for court in plan for p in court.players)
        buckets = zip(self._weights, self._excess, strict=True)
        return (
            fsum(costs[total] for costs, total in zip(self.total_costs, self.totals, strict=True))
            + self.level_weight * squared_ratings
            + fsum(self.lead_cost[lead] for lead in self.leads)
            + fsum(repeats)
            + fsum(weight * excess * excess for weight, excess in buckets)
            + COSTS.sitting_out_twice * self.sat_out_twice()
        )

    def sat_out_twice(self, *, of_those_who_play: bool = False) -> int:
        """Return how many times a player sits out two rounds in a row on a club night.

        With `of_those_who_play`, a player counts only on evenings when they get at least one game.
        """
        rounds = [slot for slot in self._adjacent_rounds if self._adjacent_rounds[slot]]
        idle = ((p, s) for s in rounds for p in self._instance.firm[s] if s not in self.court_in[p])
        if of_those_who_play:
            day_of = self._instance.day_of
            days = [{day_of[slot] for slot in courts} for courts in self.court_in]
            idle = ((player, slot) for player, slot in list(idle) if day_of[slot] in days[player])
        return sum(self._adjacent_rounds_sat_out(player, slot) for player, slot in idle) // 2

    def meetings_change(self, index: int, seat: int, taker: int) -> float:
        """Return the change in the cost of repeats and changed seats if `taker` gets this seat.

        Repeats are partners and opponents who have met before. Changed seats are those that differ
        from the earlier plan.
        """
        court = self._plan[index]
        leaver, half = court.players[seat], (len(court.players) + 1) // 2
        change, is_first = 0.0, seat < half
        for place, other in enumerate(court.players):
            if (place < half) != is_first:
                times = self._opponents[other]
                change += COSTS.same_opponent * (times.get(taker, 0) - times[leaver] + 1)
            elif place != seat:
                times = self._partners[other]
                change += COSTS.same_partner * (times.get(taker, 0) - times[leaver] + 1)
        if before := self._instance.planned.get((court.slot, court.number)):
            change += COSTS.changed_seat * ((leaver in before) - (taker in before))
        return change

    def timing_change(self, player: int, leaves: int | None, joins: int | None) -> float:
        """Return the change in the cost of when a player plays, if they leave or join a court.

        `leaves` and `joins` are positions in the plan, and either may be None.
        """
        old = () if leaves is None else self._buckets(player, leaves)
        new = () if joins is None else self._buckets(player, joins)
        change, weights, excess = 0.0, self._weights, self._excess
        for bucket in old:
            if bucket not in new:
                change += weights[bucket] * (1 - 2 * excess[bucket])
        for bucket in new:
            if bucket not in old:
                change += weights[bucket] * (1 + 2 * excess[bucket])
        if self._adjacent_rounds:
            old_slot, new_slot = (
                None if index is None else self._plan[index].slot for index in (leaves, joins)
            )
            if old_slot != new_slot:
                idle = (
                    0
                    if old_slot is None
                    else self._adjacent_rounds_sat_out(player, old_slot, but=new_slot)
                )
                idle -= 0 if new_slot is None else self._adjacent_rounds_sat_out(player, new_slot)
                change += COSTS.sitting_out_twice * idle
        return change

    def side_swap_change(self, index: int, one: int, other: int) -> float:
        """Return the change in cost if two opponents on a court swap sides.

        `one` is a seat on the first side, and `other` is a seat on the second.
        """
        players, ratings = self._plan[index].players, self._instance.ratings
        a, b, half = players[one], players[other], (len(players) + 1) // 2
        lead = self.leads[index] + 2 * (ratings[b] - ratings[a])
        change = self.lead_cost[lead] - self.lead_cost[self.leads[index]]
        for place, player in enumerate(players):
            if place not in (one, other):
                partner, opponent = (a, b) if place < half else (b, a)
                partners, opponents = self._partners[player], self._opponents[player]
                change += COSTS.same_partner * (partners.get(opponent, 0) - partners[partner] + 1)
                change += COSTS.same_opponent * (
                    opponents.get(partner, 0) - opponents[opponent] + 1
                )
        return change

    def change_sides(self, index: int, one: int, other: int) -> None:
        """Swap the players in two seats on opposite sides of a court, and update the counts."""
        players, ratings = self._plan[index].players, self._instance.ratings
        self._count_pairs(players, -1)
        self.leads[index] += 2 * (ratings[players[other]] - ratings[players[one]])
        players[one], players[other] = players[other], players[one]
        self._count_pairs(players, 1)

    def reseat(self, index: int, seat: int, taker: int) -> None:
        """Put `taker` in a seat in place of its present player, and update the counts."""
        court, ratings = self._plan[index], self._instance.ratings
        leaver, half = court.players[seat], (len(court.players) + 1) // 2
        for place, other in enumerate(court.players):
            if place != seat:
                times = self._partners if (place < half) == (seat < half) else self._opponents
                times[other][leaver] = times[leaver][other] = times[other][leaver] - 1
                times[other][taker] = times[taker][other] = times[other].get(taker, 0) + 1
        for player, step in ((leaver, -1), (taker, 1)):
            for bucket in self._buckets(player, index):
                self._excess[bucket] += step
        rise = ratings[taker] - ratings[leaver]
        self.totals[index] += rise
        self.leads[index] += rise if seat < half else -rise
        court.players[seat] = taker
        if self.court_in[leaver].get(court.slot) == index:
            del self.court_in[leaver][court.slot]
        self.court_in[taker][court.slot] = index

    def _count_pairs(self, players: Sequence[int], step: int) -> None:
        """Add `step` to the count of each pair of partners and of opponents on a court."""
        for a, b, are_partners in pairs_on(players):
            times = self._partners if are_partners else self._opponents
            times[a][b] = times[b][a] = times[a].get(b, 0) + step

    def _adjacent_rounds_sat_out(self, player: int, slot: int, but: int | None = None) -> int:
        """Return how many of the rounds just before and after a slot the player sits out.

        Only rounds that the player asked for count, and the round `but` is ignored.
        """
        asked, playing = self._instance.asked[player], self.court_in[player]
        return sum(
            other in asked and other not in playing and other != but
            for other in self._adjacent_rounds[slot]
        )

    def _total_rating_cost(self, total: int) -> float:
        """Return the cost of a full court with this total rating.

        It grows with the distance from the target, and jumps outside the band. With courts by
        level, it is instead the court's part of the variance in rating.
        """
        band = self._instance.band
        if not band.applies:
            return -self.level_weight * total * total / self._instance.size
        distance = abs(total - band.target) / max((band.high - band.low) / 2, 10**band.decimals / 2)
        distance_cost = COSTS.half_band_from_target * distance * (1 + min(distance, 2) / 4)
        return distance_cost + COSTS.outside_band * (not band.holds(total))

    def _side_lead_cost(self, lead: int) -> float:
        """Return the cost of one side leading the other by this much, or 0 if that is allowed."""
        band = self._instance.band
        excess = (abs(lead) - band.side_gap) / max(band.side_gap, 10**band.decimals / 2)
        return COSTS.uneven_sides * (1 + min(excess, 3)) if excess > 0 else 0.0

    def _buckets(self, player: int, index: int) -> tuple[int, ...]:
        """Return the numbers of the counters that a player's game on this court adds to.

        Each bucket counts their games on one evening, in one stretch of the season, at one time of
        day, or as singles.
        """
        court = self._plan[index]
        buckets = self._buckets_of[player].get(court.slot, ())
        return buckets if len(court.players) == self._instance.size else (*buckets, player)

    def _fill_buckets(self) -> None:
        """Divide each player's slots into buckets, and count the excess of games in each bucket.

        A bucket is a set of one player's slots that should get a proportional part of that player's
        games. The first buckets, one for each player, count their singles games.
        """
        instance, everyone = self._instance, len(self._instance.names)
        self._weights, self._excess = [COSTS.more_singles] * everyone, [0.0] * everyone
        self._buckets_of: list[dict[int, tuple[int, ...]]] = []
        kept_times = defaultdict(list)
        for session in instance.kept:
            for player in instance.player_numbers(session.players):
                kept_times[player].append(session.time)
        for player, asked in enumerate(instance.asked):
            slots, games = sorted(asked & instance.day_of.keys()), len(self.court_in[player])
            columns = []
            for weight, keys, kept in self._ways_to_spread(slots, games, kept_times[player]):
                sizes, first = Counter(keys), len(self._weights)
                before = Counter(key for key in kept if key in sizes)
                all_games = games + before.total()
                self._weights += [weight] * len(sizes)
                self._excess += (
                    before[key] - all_games * n / len(slots) for key, n in sizes.items()
                )
                number = {key: first + n for n, key in enumerate(sizes)}
                columns.append([number[key] for key in keys])
            self._buckets_of.append(dict(zip(slots, zip(*columns, strict=True), strict=True)))
            for index in self.court_in[player].values():
                for bucket in self._buckets(player, index):
                    self._excess[bucket] += 1

    def _ways_to_spread(
        self, slots: list[int], games: int, kept_times: Sequence[object]
    ) -> Iterator[tuple[float, Sequence[object], Sequence[object]]]:
        """Yield each way to divide a player's slots into buckets: by evening, stretch or time.

        Each is (weight, the bucket of each slot, the bucket of each kept game).
        """
        instance = self._instance
        if instance.games_per_date > 1:
            yield COSTS.uneven_evening, [instance.day_of[slot] for slot in slots], ()
            return
        stretches = min(max(games, 1), COSTS.most_stretches)
        yield COSTS.bunched_game, [rank * stretches // len(slots) for rank in range(len(slots))], ()
        if len(instance.day_of) > len(instance.days):  # some date has several times
            yield COSTS.uneven_times, [instance.slots[slot].time for slot in slots], kept_times
