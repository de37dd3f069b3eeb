"""Doubles seasons of random steps at the three doors, against a plain model."""

import datetime as dt
from copy import deepcopy
from dataclasses import dataclass, field

import pytest
from hypothesis import strategies as st
from hypothesis.stateful import initialize, invariant, rule

from tests.season.doors import Command
from tests.season.machines import QUICKLY, Machine, any_of, made_up_name, picked, run, when
from tests.season.made_up import players_in
from tests.season.model import History

DATES = [str(dt.date(2040, 1, 2) + dt.timedelta(weeks=week)) for week in range(4)]
SEATS = ("Pair 1a", "Pair 1b", "Pair 2a", "Pair 2b")


@dataclass
class State:
    """A state models a doubles season, in which players go by number."""

    names: dict
    away: dict
    """This maps each player on the list to the dates on which they cannot play."""
    games: dict = field(default_factory=dict)
    scores: dict = field(default_factory=dict)
    days_off: set = field(default_factory=set)
    as_planned: dict = field(default_factory=dict)
    """This is what `away` was when the season was planned."""

    def has_a_swap_on(self, day):
        return any(day == day_off for _, day_off in self.days_off)


class DoublesSeason(Machine):
    @initialize(doors=Machine.some_doors)
    def start(self, doors):
        names = {number: made_up_name(number) for number in range(8)}
        self.history = History(State(names, {number: set() for number in names}))
        self.open_the_doors(doors, self.rows(), is_for_doubles=True)
        self.plan("schedule", 0)
        self.history = History(self.now)

    def rows(self):
        now = self.now
        marks = {n: ["x" * (day not in away) for day in DATES] for n, away in now.away.items()}
        return [["Name", "Rating", *DATES], *([now.names[n], 3.5, *marks[n]] for n in marks)]

    def do(self, action, **flags):
        self.history.take_in_typing()
        for door in self.doors:
            if isinstance(door, Command) and door.path.exists():
                door.given = door.path
        return [door.do(action, **flags) for door in self.doors]

    def games_at(self, door):
        numbers = {name: number for number, name in self.now.names.items()}
        rows = door.table("Schedule", "Date")
        games = {str(row["Date"])[:10]: row for row in rows if row["Pair 1a"]}
        assert len(games) == len([row for row in rows if row["Pair 1a"]])
        seats = {day: [numbers[row[seat]] for seat in SEATS] for day, row in games.items()}
        return seats, {day: row["Score"] for day, row in games.items() if row.get("Score")}

    @rule(action=st.sampled_from(["schedule", "replan"]), choice=any_of)
    def plan(self, action, choice):
        self.do(action, seed=choice, **QUICKLY)
        now, (games, _) = self.now, self.games_at(self.doors[0])
        if action == "schedule" and not now.scores:
            now.days_off = set()
        for day, seats in games.items():
            assert len(set(seats)) == len(SEATS)
            if day not in now.scores and not now.has_a_swap_on(day):
                assert all(day not in now.away[number] for number in seats)
        assert all(games[day] == now.games[day] for day in now.scores)
        assert not any(number in games.get(day, ()) for number, day in now.days_off)
        now.games, now.as_planned = games, deepcopy(now.away)
        self.history.add_a_step()

    @when(lambda now: now.games)
    @rule(choice=any_of)
    def type_a_score(self, choice):
        day, score = picked(self.now.games, choice), f"6-4 6-{next(self.serial)}"
        self.type_in("Schedule", "Date", lambda row: str(row["Date"])[:10] == day, Score=score)
        self.now.scores[day] = score

    @when(lambda now: now.games)
    @rule(choice=any_of)
    def swap_a_substitute_in(self, choice):
        now = self.now
        day = picked(now.games, choice)
        free = [n for n, away in now.away.items() if day not in away and n not in now.games[day]]
        if free and day not in now.scores and not now.has_a_swap_on(day):
            out, now.games[day][0] = now.games[day][0], picked(free, choice)
            name = now.names[now.games[day][0]]
            self.type_in("Schedule", "Date", lambda row: str(row["Date"])[:10] == day, Pair_1a=name)
            now.days_off.add((out, day))

    @rule(change=st.sampled_from(["joins", "leaves", "renamed", "away"]), choice=any_of)
    def bring_a_poll(self, change, choice):
        self.history.take_in_typing()
        now = self.now
        number = picked(now.away, choice)
        if change == "joins":
            new = len(now.names)
            now.away[new], now.names[new] = set(), made_up_name(new)
        elif change == "leaves" and len(now.away) > 7:
            del now.away[number]
        elif change == "renamed":
            now.names[number] += "e"
        else:
            now.away[number] ^= {DATES[choice % len(DATES)]}
        name = f"poll {next(self.serial)}.csv"
        for door in self.doors:
            door.bring(self.rows(), name=name)
        self.history.add_a_step()

    @rule()
    def share(self):
        for door, reply in zip(self.doors, self.do("share"), strict=True):
            lines = reply.shared.splitlines()
            for game in (game for game in door.table("Schedule", "Date") if game["Pair 1a"]):
                assert any(all(name in line for name in players_in(game)) for line in lines)
            if self.now.away == self.now.as_planned:
                assert "has changed since" not in reply.said
            elif self.now.away.keys() == self.now.as_planned.keys():
                assert "Changed availability" in reply.said

    @invariant()
    def every_door_shows_the_model(self):
        self.count_a_step()
        for door in self.doors:
            assert self.games_at(door) == (self.now.games, self.now.scores)
            listed = [row[0] for row in door.sheets("Availability")[0][1:]]
            assert set(listed) - {"", "Courts"} == {self.now.names[n] for n in self.now.away}


def test_a_few_random_steps():
    run(DoublesSeason, seasons=2, steps=6)


@pytest.mark.trial
def test_random_doubles_seasons_keep_everything_in_its_place():
    run(DoublesSeason, seasons=4)
