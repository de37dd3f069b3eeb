"""What is claimed of fixtures."""

import datetime as dt
import random
import re
from collections import Counter
from itertools import combinations

from teamsorter_xl import InputError, make_fixtures
from teamsorter_xl.report.fixtures.verdict import detail, verdict
from tests.claims.ledger import Claims

DATES = [dt.date(2027, 1, 2) + dt.timedelta(weeks=week) for week in range(60)]


class Run:
    def __init__(self, seed):
        rng = random.Random(seed)
        sizes = rng.choice([[3], [4], [5], [3, 2], [3, 3], [4, 2]])
        self.teams = [
            {
                "name": f"T{d}{n}",
                "division": f"D{d}" * (len(sizes) > 1),
                "coaches": rng.choice([[], [], ["Fox"]]),
            }
            for d, size in enumerate(sizes)
            for n in range(size)
        ]
        played = {"home": "T00", "away": "T01", "is_fixed": True}
        self.request = {
            "teams": self.teams,
            "dates": DATES[2 : rng.choice([5, 6, 8, 30, 30, 30])],
            "times": ["09:00", "10:00"][: rng.randint(1, 2)],
            "fields": rng.randint(1, 3),
            "round_robin": rng.choice(["single", "single", "double"]),
            "earlier": [played | {"date": date} for date in DATES[: rng.choice([0, 0, 1, 2])]],
        }
        try:
            result = make_fixtures(self.request, seed=seed, time_limit=0.05)
        except InputError as error:
            self.said = [str(error)]
        else:
            self.games, self.said = result.games, [verdict(result), detail(result)]

    def pairs(self, sentence="in each division"):
        pairs = combinations(self.teams, 2)
        is_for_all = "in each division" not in sentence
        return [
            (a["name"], b["name"]) for a, b in pairs if is_for_all or a["division"] == b["division"]
        ]

    def coaches_of(self, *names):
        return {coach for team in self.teams if team["name"] in names for coach in team["coaches"]}

    def can_be_played_in(self, dates):
        """Return whether the games that are left fit the dates, trying every date and time."""
        left = Counter(self.pairs() * (2 if self.request["round_robin"] == "double" else 1))
        left -= Counter({("T00", "T01"): len(self.request["earlier"])})
        games, times = list(left.elements()), len(self.request["times"])

        def place(placed):
            if len(placed) == len(games):
                return True
            game, opened = games[len(placed)], max((date for _, date, _ in placed), default=-1)
            for date in range(min(opened + 2, dates)):
                if any(d == date and set(g) & set(game) for g, d, _ in placed):
                    continue
                for time in range(times):
                    beside = [team for g, d, t in placed if (d, t) == (date, time) for team in g]
                    has_room = len(beside) < 2 * self.request["fields"]
                    is_free = not self.coaches_of(*game) & self.coaches_of(*beside)
                    if has_room and is_free and place([*placed, (game, date, time)]):
                        return True
            return False

        coached = sum(bool(self.coaches_of(*game)) for game in games)
        is_roomy = len(games) <= dates * times * self.request["fields"] and coached <= dates * times
        return is_roomy and place([])


claims = Claims(Run, seeds=[*range(80), 603])


@claims.reading(r"Each pair(?: in each division)? meets (once|twice)(, once at each home)?")
def each_pair_meets_so_often(run, sentence, times, at_each_home):
    hosted = Counter((game.home, game.away) for game in run.games)
    meetings = [(hosted[a, b], hosted[b, a]) for a, b in run.pairs(sentence)]
    if at_each_home:
        return set(meetings) == {(1, 1)}
    return set(map(sum, meetings)) == {1 if times == "once" else 2}


@claims.reading(r"some pairs meet more often than planned")
def a_kept_game_is_one_too_many(run, sentence):
    return len(run.request["earlier"]) > (2 if run.request["round_robin"] == "double" else 1)


@claims.reading(r": ([^;]*) are even( in each division)?(, to within one)?")
def what_is_called_even_is_so(run, sentence, what, _, within_one):
    def count(team, test):
        return sum(team in (game.home, game.away) and test(game, team) for game in run.games)

    tests = {
        "byes": [lambda game, team: True],
        "home games": [lambda game, team: game.home == team],
        "late slots": [lambda game, team: game.time == dt.time(10)],
        "fields": [lambda game, team, field=field: game.field == field for field in (1, 2, 3)],
    }
    return all(
        abs(count(one, test) - count(other, test)) <= bool(within_one)
        for name in re.split(", | and ", what)
        for test in tests[name]
        for one, other in run.pairs(sentence)
    )


@claims.reading(r"No team plays twice on a date, and no field is booked twice")
def nothing_is_booked_twice(run, sentence):
    teams = [(game.date, team) for game in run.games for team in (game.home, game.away)]
    slots = [(game.date, game.time, game.field) for game in run.games]
    return len(set(teams)) == len(teams) and len(set(slots)) == len(slots)


@claims.reading(r"No coach of two teams is in two places at once")
def no_coach_is_booked_twice(run, sentence):
    duties = [
        (g.date, g.time, coach) for g in run.games for coach in run.coaches_of(g.home, g.away)
    ]
    return len(set(duties)) == len(duties)


@claims.reading(r"too few slots.*you need (\d+) dates and have (\d+)")
def the_dates_given_are_too_few_and_those_asked_for_are_enough(run, sentence, needed, given):
    try:
        make_fixtures(run.request | {"dates": DATES[2 : 2 + int(needed)]}, seed=1, time_limit=0.05)
    except InputError:
        return False
    return not run.can_be_played_in(int(given))
