"""All that is weighed once the shares are settled, kept up to date as seats change hands.

Courts should be near the target, with even sides. Partners, and then opponents, should be new. A
player's games should be spread over the season, the times of day and the rounds of an evening.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from statistics import pvariance

from teamsorter_xl.solvers.doubles.instance import DoublesInstance, Plan
from teamsorter_xl.solvers.doubles.params import COSTS


class Lazily(dict[int, float]):
    """A table of costs, each worked out when it is first looked up."""

    def __init__(self, cost: Callable[[int], float]) -> None:
        self._cost = cost

    def __missing__(self, key: int) -> float:
        self[key] = self._cost(key)
        return self[key]


def pairs_on(players: Sequence[int]) -> Iterator[tuple[int, int, bool]]:
    """Each two, and whether they are partners. The first half plays the second half."""
    half = (len(players) + 1) // 2
    return (
        (a, b, (i < half) == (j < half)) for (i, a), (j, b) in combinations(enumerate(players), 2)
    )


class VarietyCost:
    def __init__(self, season: DoublesInstance, plan: Plan) -> None:
        self._season, self._plan = season, plan
        self.totals = [season.total(court.players) for court in plan]
        self.leads = [
            2 * season.total(c.players[: (len(c.players) + 1) // 2]) - total
            for c, total in zip(plan, self.totals, strict=True)
        ]
        """Of each court's first side over its second."""
        self.court_in: list[dict[int, int]] = [{} for _ in season.names]
        """For each player, by slot."""
        for index, court in enumerate(plan):
            for player in court.players:
                self.court_in[player][court.slot] = index
        self._partners: list[dict[int, int]] = [{} for _ in season.names]
        self._opponents: list[dict[int, int]] = [{} for _ in season.names]
        for players in season.players_by_court(plan):
            for a, b, are_partners in pairs_on(players):
                times = self._partners if are_partners else self._opponents
                times[a][b] = times[b][a] = times[a].get(b, 0) + 1

        spread = pvariance(season.ratings) if season.by_level else 0
        self.level_weight = COSTS.levels_mixed / spread if spread else 0.0
        of_full = Lazily(self._of_a_total)
        of_singles = Lazily(lambda total: -self.level_weight * total * total / 2)
        self.total_costs = [of_full if len(c.players) == season.size else of_singles for c in plan]
        self.lead_cost = Lazily(self._of_a_lead)
        self._fill_buckets()
        self._beside: dict[int, list[int]] = defaultdict(list)
        """The rounds before and after each round."""
        for slots in season.days if season.games_per_date > 1 else ():
            for turn, slot in enumerate(slots):
                self._beside[slot] = [*slots[max(turn - 1, 0) : turn], *slots[turn + 1 : turn + 2]]

    def cost(self) -> float:
        season, plan = self._season, self._plan
        meetings = (COSTS.same_partner, self._partners), (COSTS.same_opponent, self._opponents)
        repeats = (
            weight * times * (times - 1) / 4  # each pair is listed under both of its players
            for weight, everyone in meetings
            for own in everyone
            for times in own.values()
        )
        squared_ratings = sum(season.ratings[p] ** 2 for court in plan for p in court.players)
        buckets = zip(self._weights, self._excess, strict=True)
        return (
            sum(costs[total] for costs, total in zip(self.total_costs, self.totals, strict=True))
            + self.level_weight * squared_ratings
            + sum(self.lead_cost[lead] for lead in self.leads)
            + sum(repeats)
            + sum(weight * excess * excess for weight, excess in buckets)
            + COSTS.sitting_out_twice * self.sat_out_twice()
        )

    def sat_out_twice(self, *, of_those_who_play: bool = False) -> int:
        rounds = [slot for slot in self._beside if self._beside[slot]]
        idle = ((p, s) for s in rounds for p in self._season.firm[s] if s not in self.court_in[p])
        if of_those_who_play:
            day_of = self._season.day_of
            days = [{day_of[slot] for slot in own} for own in self.court_in]
            idle = ((player, slot) for player, slot in list(idle) if day_of[slot] in days[player])
        return sum(self._idle_beside(player, slot) for player, slot in idle) // 2

    def of_company(self, index: int, seat: int, taker: int) -> float:
        """What it changes in partners, opponents and seats kept, if `taker` gets this seat."""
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
        if before := self._season.planned.get((court.slot, court.number)):
            change += COSTS.changed_seat * ((leaver in before) - (taker in before))
        return change

    def of_timing(self, player: int, leaves: int | None, joins: int | None) -> float:
        """What it changes for one player to leave one court, to join one, or both."""
        old = () if leaves is None else self._buckets(player, leaves)
        new = () if joins is None else self._buckets(player, joins)
        change, weights, excess = 0.0, self._weights, self._excess
        for bucket in old:
            if bucket not in new:
                change += weights[bucket] * (1 - 2 * excess[bucket])
        for bucket in new:
            if bucket not in old:
                change += weights[bucket] * (1 + 2 * excess[bucket])
        if self._beside:
            gone, come = (None if own is None else self._plan[own].slot for own in (leaves, joins))
            if gone != come:
                idle = 0 if gone is None else self._idle_beside(player, gone, but=come)
                idle -= 0 if come is None else self._idle_beside(player, come)
                change += COSTS.sitting_out_twice * idle
        return change

    def of_changing_sides(self, index: int, one: int, other: int) -> float:
        """`one` is a seat on the first side, and `other` on the second."""
        players, ratings = self._plan[index].players, self._season.ratings
        a, b, half = players[one], players[other], (len(players) + 1) // 2
        lead = self.leads[index] + 2 * (ratings[b] - ratings[a])
        change = self.lead_cost[lead] - self.lead_cost[self.leads[index]]
        for place, player in enumerate(players):
            if place not in (one, other):
                mate, foe = (a, b) if place < half else (b, a)
                partners, opponents = self._partners[player], self._opponents[player]
                change += COSTS.same_partner * (partners.get(foe, 0) - partners[mate] + 1)
                change += COSTS.same_opponent * (opponents.get(mate, 0) - opponents[foe] + 1)
        return change

    def change_sides(self, index: int, one: int, other: int) -> None:
        players, ratings = self._plan[index].players, self._season.ratings
        self._count_pairs(players, -1)
        self.leads[index] += 2 * (ratings[players[other]] - ratings[players[one]])
        players[one], players[other] = players[other], players[one]
        self._count_pairs(players, 1)

    def reseat(self, index: int, seat: int, taker: int) -> None:
        court, ratings = self._plan[index], self._season.ratings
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
        for a, b, are_partners in pairs_on(players):
            times = self._partners if are_partners else self._opponents
            times[a][b] = times[b][a] = times[a].get(b, 0) + step

    def _idle_beside(self, player: int, slot: int, but: int | None = None) -> int:
        asked, playing = self._season.asked[player], self.court_in[player]
        return sum(own in asked and own not in playing and own != but for own in self._beside[slot])

    def _of_a_total(self, total: int) -> float:
        band = self._season.band
        if not band.applies:
            return -self.level_weight * total * total / self._season.size
        distance = abs(total - band.target) / max((band.high - band.low) / 2, 10**band.decimals / 2)
        near = COSTS.half_band_from_target * distance * (1 + min(distance, 2) / 4)
        return near + COSTS.outside_band * (not band.holds(total))

    def _of_a_lead(self, lead: int) -> float:
        band = self._season.band
        excess = (abs(lead) - band.side_gap) / max(band.side_gap, 10**band.decimals / 2)
        return COSTS.uneven_sides * (1 + min(excess, 3)) if excess > 0 else 0.0

    def _buckets(self, player: int, index: int) -> tuple[int, ...]:
        court = self._plan[index]
        own = self._buckets_of[player].get(court.slot, ())
        return own if len(court.players) == self._season.size else (*own, player)

    def _fill_buckets(self) -> None:
        """A bucket is some of one player's slots, which should get their part of the games.

        The first buckets, one for each player, hold their singles.
        """
        season, everyone = self._season, len(self._season.names)
        self._weights, self._excess = [COSTS.more_singles] * everyone, [0.0] * everyone
        self._buckets_of: list[dict[int, tuple[int, ...]]] = []
        kept_times = defaultdict(list)
        for session in season.kept:
            for player in season.known(session.players):
                kept_times[player].append(session.time)
        for player, asked in enumerate(season.asked):
            slots, games = sorted(asked & season.day_of.keys()), len(self.court_in[player])
            columns = []
            for weight, keys, kept in self._ways_to_spread(slots, games, kept_times[player]):
                sizes, first = Counter(keys), len(self._weights)
                before = Counter(key for key in kept if key in sizes)
                whole = games + before.total()
                self._weights += [weight] * len(sizes)
                self._excess += (before[key] - whole * n / len(slots) for key, n in sizes.items())
                number = {key: first + n for n, key in enumerate(sizes)}
                columns.append([number[key] for key in keys])
            self._buckets_of.append(dict(zip(slots, zip(*columns, strict=True), strict=True)))
            for index in self.court_in[player].values():
                for bucket in self._buckets(player, index):
                    self._excess[bucket] += 1

    def _ways_to_spread(
        self, slots: list[int], games: int, kept_times: Sequence[object]
    ) -> Iterator[tuple[float, Sequence[object], Sequence[object]]]:
        """For each: its weight, the bucket of each of a player's slots, and of their kept games."""
        season = self._season
        if season.games_per_date > 1:
            yield COSTS.uneven_evening, [season.day_of[slot] for slot in slots], ()
            return
        stretches = min(max(games, 1), COSTS.most_stretches)
        yield COSTS.bunched_game, [rank * stretches // len(slots) for rank in range(len(slots))], ()
        if len(season.day_of) > len(season.days):  # some date has several times
            yield COSTS.uneven_times, [season.slots[slot].time for slot in slots], kept_times
