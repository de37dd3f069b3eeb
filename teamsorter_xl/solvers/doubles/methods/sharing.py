"""Share the seats out fairly, by passing them along chains of players.

The numbers of games that a set of courts can give are the points of a polymatroid. On one, a cost
that is convex in each player's games is at its least once no single chain lowers it. So, band
aside, this finds the best share there is.
"""

from bisect import bisect_left, bisect_right
from collections import Counter, deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from itertools import accumulate
from math import ceil, floor, inf
from operator import or_

from teamsorter_xl.core.budget import Budget
from teamsorter_xl.solvers.doubles.evenings import PlayerDay
from teamsorter_xl.solvers.doubles.instance import DoublesInstance, Plan, copy_of
from teamsorter_xl.solvers.doubles.rules import EITHER, MAN, SINGLES, WOMAN

Price = Callable[[int, int], float]
"""What it costs to give a player one more game than some number."""
Holding = tuple[int, int]
"""A seat as the chains know it: a court, by its position in the plan, and a player on it."""

_ANYONE = -1
"""The bit mask that holds every player."""
_OUTSIDE_WINDOW = 100.0
_SMALL_CLUB = 100


@dataclass(frozen=True)
class Window:
    """The narrowest range of utilisation that the regular players can all be in."""

    low: Fraction
    high: Fraction

    def price(self, season: DoublesInstance) -> Price:
        least = [ceil(self.low * due) for due in season.due]
        most = [floor(self.high * due) for due in season.due]
        due = list(map(float, season.due))
        return lambda player, games: (
            (games + 0.5) / due[player]
            + _OUTSIDE_WINDOW * ((games >= most[player]) - (games < least[player]))
        )


def narrowest_window(
    season: DoublesInstance, plan: Plan, budget: Budget, *, keep_band: bool
) -> Window:
    """The highest floor and the lowest ceiling, eased until whole games fit everyone between."""
    if not season.regulars:
        return Window(Fraction(), Fraction())
    trial, due = copy_of(plan), list(map(float, season.due))

    def shares_when(price: Price) -> list[Fraction]:
        share_out(season, trial, price, budget, keep_band=keep_band)
        games = season.games(trial)
        return [games[player] / season.due[player] for player in season.regulars]

    highest_floor = min(shares_when(lambda player, games: games / due[player]))
    lowest_ceiling = max(shares_when(lambda player, games: (games + 1) / due[player]))
    sizes = {season.due[player] for player in season.regulars}
    floors = {highest_floor, *(floor(highest_floor * size) / size for size in sizes)}
    windows = (
        Window(low, max(lowest_ceiling, *(ceil(low * size) / size for size in sizes)))
        for low in sorted(floors, reverse=True)
    )
    return min(windows, key=lambda window: window.high - window.low)


def share_out(
    season: DoublesInstance, plan: Plan, price: Price, budget: Budget, *, keep_band: bool
) -> None:
    """In place. `price` is for regular players, and decides only where no claim does."""
    _Chains(season, plan, keep_band).descend(price, budget)


class _Chains:
    """Sets of players are bit masks."""

    def __init__(self, season: DoublesInstance, plan: Plan, keep_band: bool) -> None:
        self._season, self._plan, self._keep_band = season, plan, keep_band
        self._games = season.games(plan)
        self._firm = [sum(1 << player for player in firm) for firm in season.firm]
        rules, everyone = season.rules, range(len(season.names))
        self._in_slot, self._at_the_cap = [0] * len(season.slots), [0] * len(season.days)
        self._court_in: list[dict[int, int]] = [{} for _ in season.names]
        """For each player, by slot."""
        self._on_date: Counter[tuple[int, int]] = Counter()
        self._bounds: dict[PlayerDay, tuple[int, int]] = {}
        for index, court in enumerate(plan):
            for player in court.players:
                self._count(player, index, 1)
        self._grouped = sum(1 << player for player in rules.group_of)
        self._apart = [sum(1 << other for other in own) for own in rules.apart]
        self._for_seat = [
            sum(1 << p for p in everyone if rules.kinds[p] in (own, EITHER)) for own in (WOMAN, MAN)
        ]
        self._by_court = keep_band or rules.has_apart
        """Whether it matters who else is on a court."""
        by_rating = sorted(range(len(season.names)), key=season.ratings.__getitem__)
        self._ratings = [season.ratings[player] for player in by_rating]
        self._weakest = [0, *accumulate((1 << player for player in by_rating), or_)]

    def descend(self, price: Price, budget: Budget) -> None:
        season, games = self._season, self._games

        called_on = season.called_on(self._plan)

        def cost(player: int, had: int) -> tuple[int, float]:
            own_price = 0.0 if season.is_guaranteed[player] else round(price(player, had), 9)
            return -season.claim(player, had, called_on), own_price

        def offer(player: int) -> tuple[float, float]:
            has_room = len(self._court_in[player]) < season.room.get(player, inf)
            return cost(player, games[player]) if has_room else (inf, inf)

        players = [p for p, due in enumerate(season.due) if due and p not in season.rules.group_of]
        moved = True
        while moved:
            moved, settled = False, 0
            budget.spend(2_000 * len(players))
            self._bounds = season.evenings.bounds(self._on_date)
            for player, day in self._bounds:
                self._mark_the_cap(player, day)
            offers = {player: offer(player) for player in players}
            givers = (player for player in players if games[player] > season.played[player])
            for giver in sorted(givers, key=lambda p: cost(p, games[p] - 1), reverse=True):
                if settled >> giver & 1:
                    continue
                saving, reached = cost(giver, games[giver] - 1), 1 << giver
                budget.charge(40 * len(offers))
                if saving <= min(offers.values()):
                    continue
                for taker, chain in self._reach(giver, settled, budget):
                    if (
                        taker in offers
                        and offers[taker] < saving
                        and self._is_sound(chain(), taker)
                    ):
                        self._pass_along(chain(), taker)
                        offers |= {player: offer(player) for player in (giver, taker)}
                        moved = True
                        break
                    reached |= 1 << taker
                else:
                    # With the band, a chain that is open to one giver may be closed to another.
                    # Only a small club can afford to try them all.
                    if not self._by_court or len(players) > _SMALL_CLUB:
                        settled |= reached

    def _reach(
        self, giver: int, skip: int, budget: Budget
    ) -> Iterator[tuple[int, Callable[[], list[Holding]]]]:
        """Each player who could end up with a game of `giver`'s, nearest first, and how."""
        season, plan = self._season, self._plan
        came_from: dict[Holding, Holding | None] = dict.fromkeys(self._seats(giver))
        queue, reached = deque(came_from), skip | 1 << giver | self._grouped
        shifted, opened = [0] * len(season.days), set[tuple[int, int]]()

        def chain_to(seat: Holding | None) -> list[Holding]:
            chain = []
            while seat:
                chain.append(seat)
                seat = came_from[seat]
            return chain

        while queue:
            seat = queue.popleft()
            index, leaver = seat
            slot, players = plan[index].slot, plan[index].players
            kind = (
                players.index(leaver) % 2
                if season.rules.is_mixed and len(players) > SINGLES
                else EITHER
            )
            if not self._by_court and (slot, kind) in opened:
                continue  # such seats of a slot are all alike
            opened.add((slot, kind))
            budget.charge(2_500)
            day = season.day_of[slot]
            if self._by_court and any(index == earlier for earlier, _ in chain_to(seat)[1:]):
                continue
            fits = self._firm[slot] & self._keeping_band(index, leaver)
            if kind != EITHER:
                fits &= self._for_seat[kind]
            for other in players if season.rules.has_apart else ():
                if other != leaver:
                    fits &= ~self._apart[other]
            following: list[Holding] = []
            busy = self._at_the_cap[day] | self._in_slot[slot]
            for taker in _members(fits & ~busy & ~reached):
                reached |= 1 << taker
                yield taker, partial(chain_to, seat)
                following += self._seats(taker)
            if self._by_court or len(season.days[day]) > 1 or season.rules.is_mixed:
                # Someone on another court that date can move over, which frees their seat.
                movers = fits & busy & ~shifted[day]
                shifted[day] |= movers
                following += (own for p in _members(movers) for own in self._to_free(p, index))
            budget.charge(500 * len(following))
            for each in following:
                if each not in came_from:
                    came_from[each] = seat
                    queue.append(each)
        budget.expect(0)

    def _seats(self, player: int) -> list[Holding]:
        seats = ((index, player) for index in self._court_in[player].values())
        return [s for s in seats if self._is_firm(s) and (not self._bounds or self._can_spare(s))]

    def _can_spare(self, seat: Holding) -> bool:
        own = seat[1], self._season.day_of[self._plan[seat[0]].slot]
        return own not in self._bounds or self._on_date[own] > self._bounds[own][0]

    def _to_free(self, player: int, index: int) -> list[Holding]:
        """The seats that they could give up for one on this court."""
        season, slot, own = self._season, self._plan[index].slot, self._court_in[player]
        slots = [slot] if slot in own else season.days[season.day_of[slot]]
        seats = ((own[each], player) for each in slots if own.get(each, index) != index)
        return list(filter(self._is_firm, seats))

    def _is_firm(self, seat: Holding) -> bool:
        return self._plan[seat[0]].slot in self._season.asked[seat[1]]

    def _keeping_band(self, index: int, leaver: int) -> int:
        band, players = self._season.band, self._plan[index].players
        if not (self._keep_band and band.applies) or len(players) != self._season.size:
            return _ANYONE
        if not band.holds(total := self._season.total(players)):
            return _ANYONE
        rest = total - self._season.ratings[leaver]
        too_weak = self._weakest[bisect_left(self._ratings, band.low - rest)]
        return self._weakest[bisect_right(self._ratings, band.high - rest)] & ~too_weak

    def _is_sound(self, chain: list[Holding], taker: int) -> bool:
        """On a club night a player can come into a chain twice."""
        if self._season.games_per_date == 1:
            return True
        slots = [self._plan[index].slot for index, _ in chain]
        takers = [taker, *(player for _, player in chain)]
        steps = Counter(zip(takers, slots, strict=False))
        steps.subtract(zip(takers[1:], slots, strict=True))
        on_date = Counter[tuple[int, int]]()
        for (player, slot), step in steps.items():
            on_date[player, self._season.day_of[slot]] += step
        for own, step in on_date.items():
            fewest, most = self._bounds.get(own, (0, inf))
            if (step < 0 and self._on_date[own] + step < fewest) or (
                step > 0 and self._on_date[own] + step > most
            ):
                return False
        if any(step + (slot in self._court_in[p]) > 1 for (p, slot), step in steps.items()):
            return False
        return all(
            step + self._on_date[p, day] <= self._season.games_left(p, self._season.days[day][0])
            for (p, day), step in on_date.items()
        )

    def _pass_along(self, chain: list[Holding], taker: int) -> None:
        """`chain` runs from the seat that `taker` gets back to the one that is given up."""
        self._games[taker] += 1
        self._games[chain[-1][1]] -= 1
        for index, leaver in chain:
            self._count(leaver, index, -1)
        for index, leaver in chain:
            players = self._plan[index].players
            players[players.index(leaver)] = taker
            self._count(taker, index, 1)
            taker = leaver

    def _count(self, player: int, index: int, step: int) -> None:
        season, slot, bit = self._season, self._plan[index].slot, 1 << player
        day = season.day_of[slot]
        self._in_slot[slot] ^= bit
        self._on_date[player, day] += step
        self._mark_the_cap(player, day)
        if step > 0:
            self._court_in[player][slot] = index
        else:
            del self._court_in[player][slot]

    def _mark_the_cap(self, player: int, day: int) -> None:
        most, bit = self._season.games_left(player, self._season.days[day][0]), 1 << player
        most = min(most, self._bounds.get((player, day), (0, most))[1])
        if self._on_date[player, day] >= most:
            self._at_the_cap[day] |= bit
        else:
            self._at_the_cap[day] &= ~bit


def _members(mask: int) -> Iterator[int]:
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest
