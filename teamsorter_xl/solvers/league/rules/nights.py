"""Define the rule that each team takes one practice night that suits all of its players."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from teamsorter_xl.core.arrays import Bools, Floats, Ints
from teamsorter_xl.core.sets import minimal_conflict
from teamsorter_xl.core.wording import list_of
from teamsorter_xl.solvers.league.rules.assignment_variables import AssignmentVariables
from teamsorter_xl.solvers.league.rules.night_matching import NO_NIGHT, match_nights
from teamsorter_xl.solvers.league.rules.offers import Trades
from teamsorter_xl.solvers.league.rules.rule import Condition, Follower, HasAny, Suspects
from teamsorter_xl.solvers.league.rules.units import FREE, Arrangements

_WORK_PER_CLASH, _WORK_PER_TEAM_TO_MATCH, _WORK_PER_TRADE = 15, 1_000, 90_000


@dataclass(frozen=True)
class Nights(Condition):
    """This constraint requires a practice night for each team that all its players can make.

    A clash is a unit on a team whose night does not suit that unit.
    """

    names: Sequence[str]
    barred_by: Mapping[int, frozenset[int]]
    """This maps a player to the nights that do not suit them."""
    room: Sequence[int]
    """Each night has room for this many teams."""
    fixed_nights: Mapping[int, int]
    """This maps each team that must keep its present night to that night."""

    @cached_property
    def is_barred(self) -> Floats:
        """Return a (units, nights) table, with 1 where someone in the unit cannot come."""
        barred = np.zeros((len(self.units), len(self.names)))
        for player in self.barred_by.keys() & self.units.of_player.keys():
            barred[self.units.of_player[player], list(self.barred_by[player])] = 1
        return barred

    @cached_property
    def is_open(self) -> Bools:
        """Return which nights each team could take whoever is on it, as (teams, nights)."""
        is_open = np.tile(np.array(self.room) > 0, (self.units.teams, 1))
        for team, night in self.fixed_nights.items():
            is_open[team] &= np.arange(len(self.names)) == night
        return is_open

    @property
    def has_limited_room(self) -> bool:
        """Return whether some night has too little room for all the teams to take it."""
        return min(self.room) < self.units.teams

    @cached_property
    def _units_barred_by_night(self) -> list[Ints]:
        """Return, for each night, the units that cannot practise on that night."""
        return [np.flatnonzero(column) for column in self.is_barred.T]

    def clashes(self, team_of: Arrangements) -> Floats:
        """Return how many units each night does not suit, as (arrangements, teams, nights)."""
        columns = (team_of[:, units] for units in self._units_barred_by_night)
        return np.stack([self.units.totals(teams.clip(0), teams != FREE) for teams in columns], 2)

    def assign_nights(self, team_of: Ints) -> list[int]:
        """Return a night for each team: one that suits all its players, or else has few clashes."""
        (clashes,) = self.clashes(team_of[None])
        suits, fixed = (
            (clashes == 0) & self.is_open,
            np.array([*self.fixed_nights.values()], np.intp),
        )
        # A team with a fixed night takes up its room whoever is on it.
        suits[list(self.fixed_nights)] = False
        night_of = match_nights(
            suits, (self.room - np.bincount(fixed, minlength=len(self.room))).tolist()
        )
        night_of = [self.fixed_nights.get(team, night) for team, night in enumerate(night_of)]
        room = self.room - np.bincount(np.array(night_of) + 1, minlength=len(self.room) + 1)[1:]
        for team in (team for team, night in enumerate(night_of) if night == NO_NIGHT):
            night_of[team] = int(np.lexsort((clashes[team], room <= 0, ~self.is_open[team]))[0])
            room[night_of[team]] -= 1
        return night_of

    def breaches(self, team_of: Arrangements) -> Ints:
        """Return how many units cannot make their team's best night, in each arrangement.

        Where there are none, it counts the teams that find no room on a night that suits them.
        """
        clashes = np.where(self.is_open, self.clashes(team_of), len(self.units.names))
        breaches: Ints = clashes.min(axis=2).sum(axis=1).astype(np.int64)
        if self.has_limited_room and len(rows := np.flatnonzero(breaches == 0)):
            breaches[rows] = self._teams_without_room(clashes[rows] == 0)
        return breaches

    def _teams_without_room(self, suits: Bools) -> Ints:
        """Return how many teams of each arrangement go without a night for lack of room."""
        bits = 1 << np.arange(len(self.names), dtype=np.int64)
        patterns, pattern_of = np.unique(np.sort(suits @ bits), axis=0, return_inverse=True)
        matchings = (match_nights(teams[:, None] & bits > 0, self.room) for teams in patterns)
        return np.array([nights.count(NO_NIGHT) for nights in matchings])[pattern_of.ravel()]

    @property
    def work_per_check(self) -> int:
        clashes = int(self.is_barred.sum()) + self.is_open.size
        return (
            _WORK_PER_CLASH * clashes
            + _WORK_PER_TEAM_TO_MATCH * self.units.teams * self.has_limited_room
        )

    def follow(self, team_of: Ints) -> Follower:
        """Return a tracker of the units that cannot make their team's night, as teams trade."""
        return _NightFollower(self, team_of)

    def traits(self) -> Ints:
        """Return a row for each unit, with 1 for each night that does not suit it."""
        return self.is_barred.astype(np.int64)

    def team_traits(self) -> Sequence[int]:
        """Return each team's fixed night, or `NO_NIGHT` for a team that may take any."""
        return [self.fixed_nights.get(team, NO_NIGHT) for team in range(self.units.teams)]

    def constrain(self, assignment: AssignmentVariables) -> list[range]:
        """Add the nights to the integer programme, and return the variables for them.

        Each team has a variable for each night, which is 1 if the team takes that night.
        """
        model = assignment.model
        takes = [model.add_variables(nights) for nights in self.is_open.astype(int).tolist()]
        for nights in takes:
            model.require(dict.fromkeys(nights, 1), 1, 1)
        for night, room in enumerate(self.room):
            model.require({nights[night]: 1 for nights in takes}, most=room)
        for units, on_team in assignment.sets:
            if barred := np.flatnonzero(self.is_barred[units[0]]).tolist():
                for team, variable in on_team.items():
                    closing = {takes[team][night]: len(units) for night in barred}
                    model.require({variable: 1, **closing}, most=len(units))
        return takes

    def teams_closed_to(self, unit: int, placed: Arrangements) -> Bools | None:
        """Return which teams would be left with no suitable night if the unit joined them.

        None means that every night suits the unit.
        """
        if not self.is_barred[unit].any():
            return None
        suits = (self.clashes(placed) + self.is_barred[unit] == 0) & self.is_open
        return np.asarray(~suits.any(axis=2))

    def admits(self, has_any: HasAny, team: int) -> Bools:
        """Return which candidate teams have an open night that suits all of their players."""
        nights = np.flatnonzero(self.is_open[team])
        suits = [~has_any(self._units_barred_by_night[night].tolist()) for night in nights]
        return np.asarray(np.any(suits, axis=0))

    def teams_to_close(self, team_of: Ints) -> Bools:
        """Return, for each unit, which teams have a present night that does not suit it."""
        return (self.is_barred > 0)[:, self.assign_nights(team_of)]

    @property
    def cause(self) -> str:
        return "the practice nights"

    def bound_players(self) -> Collection[int]:
        """Return the players who cannot practise on some night."""
        return self.barred_by

    def plain_conflicts(self, pins: Mapping[int, int]) -> Iterator[Suspects]:
        """Yield the players of a group who, between them, rule out every night."""

        def have_no_night(players: Suspects) -> bool:
            """Return whether these players, between them, rule out every night."""
            barred = {night for player in players for night in self.barred_by.get(player, ())}
            return len(barred) == len(self.names)

        for unit in np.flatnonzero(self.is_barred.all(axis=1)).tolist():
            yield minimal_conflict(tuple(self.units.members[unit]), have_no_night)

    def clauses_about(self, suspects: Suspects, team_names: Sequence[str]) -> Iterator[str]:
        """Yield clauses on the nights that the given players cannot make, and those on offer.

        Nothing is yielded if every night suits them all.
        """
        if not (barring := [suspect for suspect in suspects if suspect in self.barred_by]):
            return
        for player in barring:
            nights = list_of((self.names[night] for night in sorted(self.barred_by[player])), "or")
            yield f"{self.units.names[player]} cannot practise on {nights}"
        yield f"each team practises on {list_of(self.names, 'or')}"
        if self.has_limited_room:
            yield "only so many teams may share a night"
        if self.fixed_nights:
            kept = (f"{team_names[t]} on {self.names[n]}" for t, n in self.fixed_nights.items())
            yield f"the current teams keep their nights: {list_of(kept, most=8)}"

    def team_fields(self, team_of: Ints) -> dict[str, Sequence[Any]]:
        """Return the name of each team's practice night, under the key `night`."""
        return {"night": [self.names[night] for night in self.assign_nights(team_of)]}


class _NightFollower(Follower):
    """This follower holds each team to a night, and tracks the clashes while teams trade.

    After a trade, its two teams may change to any night that has room.
    """

    work = _WORK_PER_TRADE

    def __init__(self, rule: Nights, team_of: Ints) -> None:
        self._rule, self._team_of = rule, team_of
        self._night_of = np.array(rule.assign_nights(team_of), np.intp)
        self._room = rule.room - np.bincount(self._night_of, minlength=len(rule.room))
        (self._clashes,) = rule.clashes(team_of[None])
        self._barring = np.flatnonzero(rule.is_barred.any(axis=1))
        bits = 1 << np.arange(len(rule.names), dtype=np.int64)
        self._bits = bits.astype(np.min_scalar_type(bits[-1]))

    def units_in_breach(self) -> Ints:
        """Return a row (unit, unit) for each unit that cannot make its team's night."""
        nights = self._night_of[self._team_of[self._barring]]
        clashing = self._barring[self._rule.is_barred[self._barring, nights] > 0]
        return np.column_stack((clashing, clashing))

    def changes(self, trades: Trades) -> Floats:
        """Return the change in the number of clashes for each of the trades.

        A clash is a unit that cannot make its team's night. A team's clashes are counted on its
        present night, unless another available night would suit all of its players.
        """
        one, other, gives, takes = trades
        given, taken = one.sums(self._rule.is_barred), other.sums(self._rule.is_barred)
        first = self._team_changes(one.team, 0, (given, gives), (taken, takes))
        return first + self._team_changes(other.team, 1, (taken, takes), (given, gives))

    def _team_changes(
        self, team: int, turn: int, going: tuple[Floats, Ints], coming: tuple[Floats, Ints]
    ) -> Floats:
        """Return the change in one team's clashes for each trade.

        `going` and `coming` each have the clashes by night of an offer's choices, and each trade's
        choice. `turn` is 0 for the team of the first offer, and 1 for the team of the second.
        """
        (leaving, leavers), (joining, joiners) = going, coming
        clashes, night = self._clashes[team], self._night_of[team]
        bits = self._bits * self._available_nights(team, turn)
        suit_the_rest, suit_the_new = (leaving == clashes) @ bits, (joining == 0) @ bits
        none_suits: Bools = suit_the_rest[leavers] & suit_the_new[joiners] == 0
        if not clashes[night]:
            return none_suits.astype(np.float64)
        staying = clashes[night] - leaving[:, night]
        after: Floats = (staying[leavers] + joining[:, night][joiners]) * none_suits
        return after if suit_the_rest[0] else after - clashes[night]

    def record_trade(self, first: int, second: int) -> None:
        """Recount two teams' clashes, and give a team that has any its best available night."""
        options = self._available_nights(first, 0), self._available_nights(second, 1)
        for team, is_open in zip((first, second), options, strict=True):
            self._clashes[team] = clashes = (self._team_of == team) @ self._rule.is_barred
            if clashes[present := self._night_of[team]]:
                self._night_of[team] = np.where(is_open, clashes, np.inf).argmin()
                self._room[present] += 1
                self._room[self._night_of[team]] -= 1

    def _available_nights(self, team: int, turn: int) -> Bools:
        """Return which nights a team may take after a trade: its present night, or one with room.

        For the second team, whose `turn` is 1, a night must have room even if the first team moves
        there too.
        """
        options: Bools = self._rule.is_open[team] & (self._room > turn)
        options[self._night_of[team]] = True
        return options
