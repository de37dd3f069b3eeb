"""Share the seats out fairly, by passing them along chains of players.

The numbers of games that a set of courts can give are the points of a polymatroid. On one, a cost
that is convex in each player's games is at its least once no single chain lowers it. So, band
aside, this finds the best share there is.
"""

from bisect import bisect_left, bisect_right
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from itertools import accumulate
from math import ceil, floor
from operator import or_

from teamsorter_xl.core.budget import Budget
from teamsorter_xl.solvers.season.instance import Plan, Season, copy_of

Price = Callable[[int, int], float]
"""What it costs to give a player one more game than some number."""
Seat = tuple[int, int]
"""A court, by its position in the plan, and the player on it."""

_OUTSIDE_WINDOW = 100.0
_SMALL_CLUB = 100


@dataclass(frozen=True)
class Window:
    """The narrowest range of utilisation that the regular players can all be in."""

    low: Fraction
    high: Fraction

    def price(self, season: Season) -> Price:
        least = [ceil(self.low * requested) for requested in season.requested]
        most = [floor(self.high * requested) for requested in season.requested]
        return lambda player, games: (
            (games + 0.5) / season.requested[player]
            + _OUTSIDE_WINDOW * ((games >= most[player]) - (games < least[player]))
        )


def narrowest_window(season: Season, plan: Plan, budget: Budget, *, keep_band: bool) -> Window:
    """The highest floor and the lowest ceiling, eased until whole games fit everyone between."""
    if not season.regulars:
        return Window(Fraction(), Fraction())
    trial, requested = copy_of(plan), season.requested

    def shares_when(price: Price) -> list[Fraction]:
        share_out(season, trial, price, budget, keep_band=keep_band)
        games = season.games(trial)
        return [Fraction(games[player], requested[player]) for player in season.regulars]

    highest_floor = min(shares_when(lambda player, games: games / requested[player]))
    lowest_ceiling = max(shares_when(lambda player, games: (games + 1) / requested[player]))
    sizes = {requested[player] for player in season.regulars}
    floors = {highest_floor, *(Fraction(floor(highest_floor * size), size) for size in sizes)}
    windows = (
        Window(low, max(lowest_ceiling, *(Fraction(ceil(low * size), size) for size in sizes)))
        for low in sorted(floors, reverse=True)
    )
    return min(windows, key=lambda window: window.high - window.low)


def share_out(season: Season, plan: Plan, price: Price, budget: Budget, *, keep_band: bool) -> None:
    """In place. `price` is for regular players, and decides only where no claim does."""
    _Chains(season, plan, keep_band).descend(price, budget)


class _Chains:
    """Sets of players are bit masks."""

    def __init__(self, season: Season, plan: Plan, keep_band: bool) -> None:
        self._season, self._plan, self._keep_band = season, plan, keep_band
        self._games = season.games(plan)
        self._firm = [sum(1 << player for player in firm) for firm in season.firm]
        self._playing = [0] * len(season.days)
        self._court_on: list[dict[int, int]] = [{} for _ in season.names]
        for index, court in enumerate(plan):
            for player in court.players:
                self._playing[season.day_of[court.slot]] |= 1 << player
                self._court_on[player][season.day_of[court.slot]] = index
        by_rating = sorted(range(len(season.names)), key=season.ratings.__getitem__)
        self._ratings = [season.ratings[player] for player in by_rating]
        self._weakest = [0, *accumulate((1 << player for player in by_rating), or_)]

    def descend(self, price: Price, budget: Budget) -> None:
        season, games = self._season, self._games

        called_on = season.called_on(self._plan)

        def cost(player: int, had: int) -> tuple[int, float]:
            own_price = 0.0 if season.is_guaranteed[player] else round(price(player, had), 9)
            return -season.claim(player, had, called_on), own_price

        players = [player for player, requested in enumerate(season.requested) if requested]
        moved = True
        while moved:
            moved, settled = False, 0
            budget.spend(2_000 * len(players))
            offers = {player: cost(player, games[player]) for player in players}
            givers = (player for player in players if games[player] > season.played[player])
            for giver in sorted(givers, key=lambda p: cost(p, games[p] - 1), reverse=True):
                if settled >> giver & 1:
                    continue
                saving, reached = cost(giver, games[giver] - 1), 1 << giver
                budget.charge(40 * len(offers))
                if saving <= min(offers.values()):
                    continue
                for taker, chain in self._reach(giver, settled, budget):
                    if offers[taker] < saving:
                        self._pass_along(chain(), taker)
                        offers |= {player: cost(player, games[player]) for player in (giver, taker)}
                        moved = True
                        break
                    reached |= 1 << taker
                else:
                    # With the band, a chain that is open to one giver may be closed to another.
                    # Only a small club can afford to try them all.
                    settled |= 0 if self._keep_band and len(players) <= _SMALL_CLUB else reached

    def _reach(
        self, giver: int, skip: int, budget: Budget
    ) -> Iterator[tuple[int, Callable[[], list[Seat]]]]:
        """Each player who could end up with a game of `giver`'s, nearest first, and how."""
        season, plan = self._season, self._plan
        came_from: dict[Seat, Seat | None] = dict.fromkeys(self._seats(giver))
        queue, reached = deque(came_from), skip | 1 << giver
        shifted, opened = [0] * len(season.days), set[int]()

        def chain_to(seat: Seat | None) -> list[Seat]:
            chain = []
            while seat:
                chain.append(seat)
                seat = came_from[seat]
            return chain

        while queue:
            seat = queue.popleft()
            index, leaver = seat
            if not self._keep_band and plan[index].slot in opened:
                continue  # band aside, all the seats of a slot are alike
            opened.add(plan[index].slot)
            budget.charge(2_500)
            day = season.day_of[plan[index].slot]
            if self._keep_band and any(index == earlier for earlier, _ in chain_to(seat)[1:]):
                continue
            fits = self._firm[plan[index].slot] & self._keeping_band(index, leaver)
            following: list[Seat] = []
            for taker in _members(fits & ~self._playing[day] & ~reached):
                reached |= 1 << taker
                yield taker, partial(chain_to, seat)
                following += self._seats(taker)
            if self._keep_band or len(season.days[day]) > 1:
                # Someone on another court that date can move over, which frees their seat.
                movers = fits & self._playing[day] & ~shifted[day]
                shifted[day] |= movers
                seats = ((self._court_on[player][day], player) for player in _members(movers))
                following += [each for each in seats if each[0] != index and self._is_firm(each)]
            budget.charge(500 * len(following))
            for each in following:
                if each not in came_from:
                    came_from[each] = seat
                    queue.append(each)
        budget.expect(0)

    def _seats(self, player: int) -> list[Seat]:
        seats = ((index, player) for index in self._court_on[player].values())
        return list(filter(self._is_firm, seats))

    def _is_firm(self, seat: Seat) -> bool:
        return self._plan[seat[0]].slot in self._season.asked[seat[1]]

    def _keeping_band(self, index: int, leaver: int) -> int:
        band, total = self._season.band, self._season.total(self._plan[index].players)
        if not self._keep_band or not band.holds(total):
            return -1
        rest = total - self._season.ratings[leaver]
        too_weak = self._weakest[bisect_left(self._ratings, band.low - rest)]
        return self._weakest[bisect_right(self._ratings, band.high - rest)] & ~too_weak

    def _pass_along(self, chain: list[Seat], taker: int) -> None:
        """`chain` runs from the seat that `taker` gets back to the one that is given up."""
        self._games[taker] += 1
        self._games[chain[-1][1]] -= 1
        for index, leaver in chain:
            court = self._plan[index]
            day = self._season.day_of[court.slot]
            court.players[court.players.index(leaver)] = taker
            del self._court_on[leaver][day]
            self._court_on[taker][day] = index
            self._playing[day] ^= 1 << leaver | 1 << taker
            taker = leaver


def _members(mask: int) -> Iterator[int]:
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest
