"""The season as the searches see it: players in name order, and slots in time order."""

import datetime as dt
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple, Protocol

from teamsorter_xl.core.arithmetic import to_units
from teamsorter_xl.core.limits import MAX_SLOTS
from teamsorter_xl.core.names import name_key
from teamsorter_xl.solvers.doubles.band import Band
from teamsorter_xl.solvers.doubles.evenings import Evenings, PlayerDay
from teamsorter_xl.solvers.doubles.request import EarlierSession, SeasonPlayer, SeasonRequest
from teamsorter_xl.solvers.doubles.rules import Rules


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
    """How good a plan is. Smaller is better, and an earlier part outranks all later ones.

    What is left after these is weighed in `variety.py`.
    """

    negated_courts: int
    reserves_called: int
    negated_singles: int
    without_a_game: int
    guarantees_missed: int
    guaranteed_shortfalls: tuple[Fraction, ...]
    """The share of their dates that each guaranteed player misses, the worst served first."""
    uneven_evenings: int
    outside_band: int
    utilisation_gap: Fraction
    utilisation_squares: Fraction
    seats_changed: int = 0

    @property
    def fullness(self) -> tuple[int, int, int]:
        """The parts that say how many courts are filled, and with how few reserves."""
        return self.negated_courts, self.reserves_called, self.negated_singles

    @property
    def provable(self) -> "SeasonScore":
        """Without the last part, which is only searched for."""
        return self._replace(seats_changed=0)


class Timed(Protocol):
    @property
    def date(self) -> dt.date: ...
    @property
    def time(self) -> dt.time | None: ...
    @property
    def round(self) -> int | None: ...


def moment(own: Timed) -> tuple[dt.date, bool, dt.time, int]:
    return own.date, own.time is not None, own.time or dt.time(), own.round or 0


class Booked(Timed, Protocol):
    @property
    def court(self) -> int: ...


def when_and_where(own: Booked) -> tuple[tuple[dt.date, bool, dt.time, int], int]:
    """It tells games apart, and puts them in order."""
    return moment(own), own.court


class DoublesInstance:
    """Players, slots and days are positions, from zero. A day is a date that is still to plan.

    For each player, `asked` has their slots, and `played` their kept games that count. For each
    slot, `firm` has those who asked for it, and `reserve` those who would play if need be.
    """

    def __init__(self, request: SeasonRequest) -> None:
        self.size, self.band = request.players_per_court, Band.of(request)
        self.games_per_date, self.has_singles = request.games_per_date, request.singles
        players = sorted(request.participants, key=lambda player: name_key(player.name))
        self.names = [player.name.strip() for player in players]
        self.index = {name_key(name): player for player, name in enumerate(self.names)}
        self.is_rated = players[0].rating is not None
        self.by_level = request.by_level and self.is_rated
        self.ratings = [to_units(p.rating, self.band.decimals) if p.rating else 0 for p in players]
        self.rules = Rules(players, self.index, request.mixed)

        order = sorted(enumerate(request.slots), key=lambda each: moment(each[1]))
        self.slots = [slot for _, slot in order]
        self.slot_at = {moment(slot): index for index, slot in enumerate(self.slots)}
        position = {given: slot for slot, (given, _) in enumerate(order)}
        self.asked = [{position[slot] for slot in player.available} for player in players]
        spare = [{position[slot] for slot in player.if_need_be} for player in players]
        self.is_a_reserve = list(map(bool, spare))
        marked = list(map(len, self.asked))

        self.keep_until = request.keep_until or dt.date.min
        by_date: defaultdict[dt.date, list[int]] = defaultdict(list)
        for slot, each in enumerate(self.slots):
            if each.date > self.keep_until:
                by_date[each.date].append(slot)
        self.days = list(by_date.values())
        """The slots of each date that is still to be planned."""
        self.day_of = {slot: day for day, slots in enumerate(self.days) for slot in slots}
        self._read_earlier(request.earlier)
        self._drop_dates_that_a_group_cannot_share(spare)
        newcomers = self._drop_what_cannot_count(request.earlier)
        self._count_what_is_kept(spare)
        self._list_who_is_free(spare)

        limits = (0 if player.share == 0 else player.games_wanted for player in players)
        self.room = {
            p: max(n - self.kept_games[p], 0) for p, n in enumerate(limits) if n is not None
        }
        """How many more games each player with a limit may get."""
        self.due = self._dues(players)
        """What a player's utilisation is out of."""
        self.guaranteed_up_to = _guarantee_limit(request, len(self.slots))
        for_newcomers = self.guaranteed_up_to * len(self.day_of) // len(self.slots)
        self.is_guaranteed = [
            0 < marked[p] <= (for_newcomers if p in newcomers else self.guaranteed_up_to)
            and self.due[p] >= self.possible[p] > 0
            and player.may_be_guaranteed
            and not self._has_left(p)
            for p, player in enumerate(players)
        ]
        self.regulars = [p for p, due in enumerate(self.due) if due and not self.is_guaranteed[p]]
        self.evenings = Evenings(self._there_throughout(players))

    def _dues(self, players: Sequence[SeasonPlayer]) -> list[Fraction]:
        """If all name a number of games, each gets the same part of it. If not, it is a cap."""
        dues = [
            n * Fraction(1 if p.share is None else p.share)
            for p, n in zip(players, self.requested, strict=True)
        ]
        caps = {
            n: p.games_wanted
            for n, p in enumerate(players)
            if p.games_wanted is not None and dues[n]
        }
        level = Fraction(1)
        if caps and len(caps) < sum(map(bool, dues)):
            open_seats = (
                min(len(self.courts[s]), len(self.firm[s]) // self.size) for s in self.day_of
            )
            seats, whole = sum(self.played) + self.size * sum(open_seats), sum(dues, Fraction())
            for player in sorted(caps, key=lambda p: caps[p] / dues[p]):
                if caps[player] * whole < dues[player] * seats:
                    seats, whole = seats - caps[player], whole - dues[player]
            level = min(seats / whole, level) or level
        return [
            min(due, round(caps[p] / level, 2)) if p in caps else due for p, due in enumerate(dues)
        ]

    def _there_throughout(self, players: Sequence[SeasonPlayer]) -> Iterator[tuple[int, int, int]]:
        for day, slots in enumerate(self.days if self.games_per_date > 1 else ()):
            for player in sorted(set.intersection(*(set(self.firm[slot]) for slot in slots))):
                has_own_terms = player in self.room or players[player].share not in (None, 1)
                is_free = self.games_left(player, slots[0]) == self.games_per_date
                if len(slots) > 1 and is_free and not (has_own_terms or self.is_guaranteed[player]):
                    yield day, self.rules.kinds[player], player

    @property
    def is_plain(self) -> bool:
        """Whether any who are free can make up a court, once a date."""
        return (
            not (self.is_tied or self.rules.is_mixed or self.has_singles)
            and self.games_per_date == 1
        )

    @property
    def is_tied(self) -> bool:
        """Whether it has rules under which passing games along chains proves nothing."""
        return bool(self.rules.groups or self.rules.has_apart or self.room)

    def _read_earlier(self, earlier: Sequence[EarlierSession]) -> None:
        """A court keeps its number, whatever that is."""
        self.rained_out = [session for session in earlier if session.status == "rained out"]
        played = [session for session in earlier if session.status != "rained out"]
        self.kept = [s for s in played if s.date <= self.keep_until or s.status]
        self.planned = {
            (self.slot_at[moment(s)], s.court): self.known(s.players)
            for s in played
            if not s.status and self.slot_at.get(moment(s)) in self.day_of
        }
        """Who was to be on each court that is still to come."""
        taken, used = defaultdict(set), defaultdict(list)
        for session in (*self.kept, *self.rained_out):
            taken[self.slot_at.get(moment(session))].add(session.court)
        for slot, number in sorted(self.planned):
            used[slot].append(number)
        self.courts: list[list[int]] = []
        """The numbers of the courts that are open in each slot."""
        for slot, each in enumerate(self.slots):
            numbers = dict.fromkeys([*used[slot], *range(1, each.courts + 1)])
            free = [number for number in numbers if number not in taken[slot]]
            self.courts.append(free[: max(each.courts - len(taken[slot]), 0)])

    def _drop_dates_that_a_group_cannot_share(self, spare: list[set[int]]) -> None:
        self.alone_on: dict[int, set[dt.date]] = {}
        """The dates that a player asked for, but that the rest of their group cannot make."""
        for group in self.rules.groups:
            dates = ({self.slots[s].date for s in self.asked[p] | spare[p]} for p in group)
            shared = set.intersection(*dates)
            for player in group:
                lost = {s for s in self.asked[player] if self.slots[s].date not in shared}
                self.alone_on[player] = {self.slots[slot].date for slot in lost}
                self.asked[player] -= lost
                spare[player] = {s for s in spare[player] if self.slots[s].date in shared}

    def _drop_what_cannot_count(self, earlier: Sequence[EarlierSession]) -> set[int]:
        """Slots that were rained out, and those from before a player joined. Returns who joined."""
        held = {self.slot_at.get(moment(session)) for session in self.kept}
        for session in self.rained_out:
            if (slot := self.slot_at.get(moment(session))) is not None:
                is_all_off = slot not in held and not (slot in self.day_of and self.courts[slot])
                for player in range(len(self.names)) if is_all_off else self.known(session.players):
                    self.asked[player].discard(slot)
        listed = {player for session in earlier for player in self.known(session.players)}
        has_begun = earlier and len(self.day_of) < len(self.slots)
        newcomers = set(range(len(self.names))) - listed if has_begun else set()
        for player in newcomers:
            self.asked[player] &= self.day_of.keys()
        return newcomers

    def _count_what_is_kept(self, spare: list[set[int]]) -> None:
        asked_on = [Counter(self.slots[slot].date for slot in asked) for asked in self.asked]
        self.requested = list(map(len, self.asked))
        self.played, self.kept_games = [0] * len(self.names), [0] * len(self.names)
        self.kept_on = Counter[tuple[int, dt.date]]()
        for session in self.kept:
            slot = self.slot_at.get(moment(session))
            for player in self.known(session.players):
                self.kept_games[player] += 1
                self.kept_on[player, session.date] += 1
                if slot in self.asked[player] or slot not in spare[player]:
                    self.played[player] += 1
                    # Someone who stood in has, in effect, asked for that date.
                    if self.kept_on[player, session.date] > asked_on[player][session.date]:
                        self.requested[player] += 1
                        asked_on[player][session.date] += 1
        self.dates_asked = [set(+own) for own in asked_on]
        self.possible = [sum(min(n, self.games_per_date) for n in own.values()) for own in asked_on]
        """The most games that each could have."""

    def _list_who_is_free(self, spare: list[set[int]]) -> None:
        busy = {(self.slot_at.get(moment(s)), p) for s in self.kept for p in self.known(s.players)}
        self.firm: list[list[int]] = [[] for _ in self.slots]
        self.reserve: list[list[int]] = [[] for _ in self.slots]
        for player, asked in enumerate(self.asked):
            for slot in sorted(asked | spare[player]):
                is_taken = (slot, player) in busy or not self.games_left(player, slot)
                if not (is_taken and slot in self.day_of):
                    (self.firm if slot in asked else self.reserve)[slot].append(player)

    def _has_left(self, player: int) -> bool:
        """Their dates are all in the past, and few only because the rest were taken back."""
        return (
            self.asked[player].isdisjoint(self.day_of)
            and self.played[player] < self.possible[player]
        )

    def games_left(self, player: int, slot: int) -> int:
        """On that slot's date, beside any that are fixed."""
        return max(self.games_per_date - self.kept_on.get((player, self.slots[slot].date), 0), 0)

    def groups_on(self, day: int) -> list[list[int]]:
        """Without those that a fixed game has settled."""
        date = self.slots[self.days[day][0]].date
        return [g for g in self.rules.groups if not any((p, date) in self.kept_on for p in g)]

    def is_outside(self, players: Sequence[int]) -> bool:
        return len(players) == self.size and not self.band.holds(self.total(players))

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

    def games_by_day(self, plan: Plan) -> Counter[PlayerDay]:
        """Just on a club night."""
        courts = plan if self.evenings.peers else ()
        return Counter((p, self.day_of[court.slot]) for court in courts for p in court.players)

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
        return bool(self.due[player]) and not (player in called_on or self.kept_games[player])

    def missed(self, games: Sequence[int]) -> dict[int, int]:
        """How many dates each guaranteed player does not get."""
        guaranteed = (player for player, is_one in enumerate(self.is_guaranteed) if is_one)
        return {p: max(self.possible[p] - games[p], 0) for p in guaranteed}

    def claim(self, player: int, games: int, called_on: Collection[int]) -> int:
        """How far ahead of the regular players someone with this many games stands for one more.

        A first game comes first. Then come the guaranteed, the lowest share first, and at equal
        shares the one with fewer dates, whose share a game lifts further.
        """
        claim = _FIRST_GAME if not games and self._needs_a_game(player, called_on) else 0
        if self.is_guaranteed[player]:
            dates = self.possible[player]
            claim += _GUARANTEE - games * _SHARE_STEPS // dates * (MAX_SLOTS + 1) - dates
        return claim

    def seats_changed(self, court: Court) -> int:
        """How many seats have changed hands since the earlier plan."""
        before = self.planned.get((court.slot, court.number))
        return len(set(court.players).difference(before)) if before else 0

    def fairness(self, games: Sequence[int]) -> tuple[Fraction, Fraction]:
        """The gap in utilisation, then a sum of squares that keeps the rest even within it."""
        shares = [games[p] / self.due[p] for p in self.regulars] or [Fraction()]
        squares = sum(
            (games[p] * share for p, share in zip(self.regulars, shares, strict=False)), Fraction()
        )
        return max(shares) - min(shares), squares

    def players_by_court(self, plan: Plan) -> list[list[int]]:
        """Who is on each court of the season, those already played included."""
        return [*(self.known(s.players) for s in self.kept), *(court.players for court in plan)]

    def score(self, plan: Plan) -> SeasonScore:
        games, full = self.games(plan), sum(len(court.players) == self.size for court in plan)
        return SeasonScore(
            -full,
            sum(len(court.players) for court in plan) + sum(self.played) - sum(games),
            full - len(plan),
            *self.claims_unmet(games, self.called_on(plan)),
            self.evenings.unevenness(self.games_by_day(plan)),
            sum(self.is_outside(court.players) for court in plan),
            *self.fairness(games),
            sum(map(self.seats_changed, plan)),
        )

    def claims_unmet(
        self, games: Sequence[int], called_on: Collection[int]
    ) -> tuple[int, int, tuple[Fraction, ...]]:
        """The parts of a score that `claim` works towards."""
        missed = self.missed(games)
        shares = (Fraction(dates, self.possible[p]) for p, dates in missed.items() if dates)
        return (
            len(self.without_a_game(games, called_on)),
            sum(missed.values()),
            tuple(sorted(shares, reverse=True)),
        )


def _guarantee_limit(request: SeasonRequest, slots: int) -> int:
    if request.guaranteed_up_to is not None:
        return request.guaranteed_up_to
    if request.method == "published":
        return PUBLISHED_GUARANTEE
    if request.games_per_date > 1:  # all who come get games, and a guarantee would mean every round
        return 0
    return min(slots // 3, PUBLISHED_GUARANTEE)


def copy_of(plan: Plan) -> Plan:
    return [Court(court.slot, court.number, list(court.players)) for court in plan]
