"""The season as the searches see it: players in name order, and slots in time order."""

import datetime as dt
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations
from typing import NamedTuple

from teamsorter_xl.core.arithmetic import to_units
from teamsorter_xl.core.limits import MAX_SLOTS
from teamsorter_xl.core.names import name_key
from teamsorter_xl.solvers.season.band import Band
from teamsorter_xl.solvers.season.request import SeasonRequest


@dataclass
class Court:
    slot: int
    number: int
    players: list[int]


Plan = list[Court]

PUBLISHED_GUARANTEE = 15
"""The published method guarantees those who ask for 15 slots or fewer: a third of its 45."""

# A claim is one whole number, in which each of these outweighs everything after it.
_FIRST_GAME, _GUARANTEE = 10**12, 10**11
_SHARE_STEPS = 10**7


class SeasonScore(NamedTuple):
    """How good a plan is. Smaller is better, and an earlier part outranks all later ones."""

    negated_courts: int
    reserves_called: int
    without_a_game: int
    guarantees_missed: int
    guaranteed_shortfalls: tuple[Fraction, ...]
    """The share of their dates that each guaranteed player misses, the worst served first."""
    outside_band: int
    utilisation_gap: Fraction
    utilisation_squares: Fraction
    seats_changed: int = 0
    distance_from_target: int = 0
    repeat_meetings: int = 0

    @property
    def provable(self) -> "SeasonScore":
        """Without the last parts, which are only searched for."""
        return self._replace(seats_changed=0, distance_from_target=0, repeat_meetings=0)


def moment(date: dt.date, time: dt.time | None) -> tuple[dt.date, bool, dt.time]:
    return date, time is not None, time or dt.time()


class Season:
    def __init__(self, request: SeasonRequest) -> None:
        self.size, self.band = request.players_per_court, Band.of(request)
        players = sorted(request.participants, key=lambda player: name_key(player.name))
        self.names = [player.name.strip() for player in players]
        self.index = {name_key(name): player for player, name in enumerate(self.names)}
        self.is_rated = players[0].rating is not None
        self.ratings = [to_units(p.rating, self.band.decimals) if p.rating else 0 for p in players]

        order = sorted(
            enumerate(request.slots), key=lambda each: moment(each[1].date, each[1].time)
        )
        self.slots = [slot for _, slot in order]
        position = {given: slot for slot, (given, _) in enumerate(order)}
        self.asked = [{position[slot] for slot in player.available} for player in players]
        self.firm: list[list[int]] = [[] for _ in self.slots]
        self.reserve: list[list[int]] = [[] for _ in self.slots]
        for index, player in enumerate(players):
            for slot in sorted(self.asked[index]):
                self.firm[slot].append(index)
            for slot in sorted({position[slot] for slot in player.if_need_be} - self.asked[index]):
                self.reserve[slot].append(index)

        self.keep_until = request.keep_until or dt.date.min
        by_date: defaultdict[dt.date, list[int]] = defaultdict(list)
        for slot, each in enumerate(self.slots):
            if each.date > self.keep_until:
                by_date[each.date].append(slot)
        self.days = list(by_date.values())
        """The slots of each date that is still to be planned."""
        self.day_of = {slot: day for day, slots in enumerate(self.days) for slot in slots}
        self.slot_at = {(slot.date, slot.time): index for index, slot in enumerate(self.slots)}
        self._read_earlier(request)

        self.guaranteed_up_to = _guarantee_limit(request)
        self.is_guaranteed = [0 < len(asked) <= self.guaranteed_up_to for asked in self.asked]
        self.regulars = [p for p, n in enumerate(self.requested) if n and not self.is_guaranteed[p]]

    def _read_earlier(self, request: SeasonRequest) -> None:
        self.kept = [session for session in request.earlier if session.date <= self.keep_until]
        self.planned = {
            (self.slot_at[s.date, s.time], s.court): self.known(s.players)
            for s in request.earlier
            if self.slot_at.get((s.date, s.time)) in self.day_of
        }
        """Who was to be on each court that is still to come."""
        self.dates_asked = [{self.slots[slot].date for slot in asked} for asked in self.asked]
        self.requested = list(map(len, self.asked))
        self.played = [0] * len(self.names)
        self._have_played = {player for s in self.kept for player in self.known(s.players)}
        for session in self.kept:
            slot = self.slot_at.get((session.date, session.time))
            reserves = [] if slot is None else self.reserve[slot]
            for player in (p for p in self.known(session.players) if p not in reserves):
                self.played[player] += 1
                # Someone who stood in has, in effect, asked for that date.
                self.requested[player] += session.date not in self.dates_asked[player]
                self.dates_asked[player].add(session.date)

    def known(self, names: Sequence[str]) -> list[int]:
        return [self.index[name_key(name)] for name in names if name_key(name) in self.index]

    def total(self, players: Sequence[int]) -> int:
        return sum(self.ratings[player] for player in players)

    def games(self, plan: Plan) -> list[int]:
        """Each player's games in slots that they asked for, those already played included."""
        games = list(self.played)
        for court in plan:
            for player in court.players:
                games[player] += court.slot in self.asked[player]
        return games

    def called_on(self, plan: Plan) -> frozenset[int]:
        """Those who get a game in a slot that they marked if need be."""
        return frozenset(
            player
            for court in plan
            for player in court.players
            if court.slot not in self.asked[player]
        )

    def without_a_game(self, games: Sequence[int], called_on: Collection[int]) -> list[int]:
        return [p for p in range(len(games)) if not games[p] and self._needs_a_game(p, called_on)]

    def _needs_a_game(self, player: int, called_on: Collection[int]) -> bool:
        return bool(self.requested[player]) and not (
            player in called_on or player in self._have_played
        )

    def missed(self, games: Sequence[int]) -> dict[int, int]:
        """How many dates each guaranteed player does not get."""
        guaranteed = (player for player, is_one in enumerate(self.is_guaranteed) if is_one)
        return {p: max(len(self.dates_asked[p]) - games[p], 0) for p in guaranteed}

    def claim(self, player: int, games: int, called_on: Collection[int]) -> int:
        """How far ahead of the regular players someone with this many games stands for one more.

        A first game comes first. Then come the guaranteed, the lowest share first, and at equal
        shares the one with fewer dates, whose share a game lifts further.
        """
        claim = _FIRST_GAME if not games and self._needs_a_game(player, called_on) else 0
        if self.is_guaranteed[player]:
            dates = len(self.dates_asked[player])
            claim += _GUARANTEE - games * _SHARE_STEPS // dates * (MAX_SLOTS + 1) - dates
        return claim

    def newcomers(self, court: Court) -> int:
        """How many seats have changed hands since the earlier plan."""
        before = self.planned.get((court.slot, court.number))
        return len(set(court.players).difference(before)) if before else 0

    def fairness(self, games: Sequence[int]) -> tuple[Fraction, Fraction]:
        """The gap in utilisation, then a sum of squares that keeps the rest even within it."""
        shares = [Fraction(games[p], self.requested[p]) for p in self.regulars] or [Fraction()]
        squares = sum(
            (games[p] * share for p, share in zip(self.regulars, shares, strict=False)), Fraction()
        )
        return max(shares) - min(shares), squares

    def foursomes(self, plan: Plan) -> list[list[int]]:
        """Who is on each court of the season, those already played included."""
        return [*(self.known(s.players) for s in self.kept), *(court.players for court in plan)]

    def meetings(self, plan: Plan) -> Counter[tuple[int, int]]:
        return Counter(
            pair for players in self.foursomes(plan) for pair in combinations(sorted(players), 2)
        )

    def score(self, plan: Plan) -> SeasonScore:
        games, totals = self.games(plan), [self.total(court.players) for court in plan]
        return SeasonScore(
            -len(plan),
            len(plan) * self.size + sum(self.played) - sum(games),
            *self.claims_unmet(games, self.called_on(plan)),
            sum(not self.band.holds(total) for total in totals),
            *self.fairness(games),
            sum(map(self.newcomers, plan)),
            sum(abs(total - self.band.target) for total in totals),
            sum(times * (times - 1) // 2 for times in self.meetings(plan).values()),
        )

    def claims_unmet(
        self, games: Sequence[int], called_on: Collection[int]
    ) -> tuple[int, int, tuple[Fraction, ...]]:
        """The parts of a score that `claim` works towards."""
        missed = self.missed(games)
        shares = (Fraction(dates, len(self.dates_asked[p])) for p, dates in missed.items() if dates)
        return (
            len(self.without_a_game(games, called_on)),
            sum(missed.values()),
            tuple(sorted(shares, reverse=True)),
        )


def _guarantee_limit(request: SeasonRequest) -> int:
    if request.guaranteed_up_to is not None:
        return request.guaranteed_up_to
    if request.method == "published":
        return PUBLISHED_GUARANTEE
    return min(len(request.slots) // 3, PUBLISHED_GUARANTEE)


def copy_of(plan: Plan) -> Plan:
    return [Court(court.slot, court.number, list(court.players)) for court in plan]
