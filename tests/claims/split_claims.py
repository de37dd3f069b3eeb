"""What is claimed of an exact split."""

import random
from decimal import Decimal
from functools import cached_property

from teamsorter_xl.core.budget import Budget
from teamsorter_xl.reading.ratings.ratings import Criterion, Ratings
from teamsorter_xl.report.teams.exact import ExactSplit
from teamsorter_xl.report.teams.plain import PlainRatings
from teamsorter_xl.solvers.exact.solve import Solutions
from tests.claims.ledger import Claims, sentences_of, shown_as
from tests.solvers.exact.brute_force import as_lineup, measures, partitions, spreads_of


class Run:
    def __init__(self, seed):
        rng = random.Random(seed)
        teams, count = rng.choice([(2, 5), (2, 8), (2, 9), (3, 7), (3, 9), (4, 8)])
        criteria, highest = rng.choice([1, 1, 2, 3]), rng.choice([1, 4, 10, 10, 10])
        players = [
            {"name": f"P{n}", "rating": [rng.randint(1, highest) for _ in range(criteria)]}
            for n in range(count)
        ]
        request = {"number_of_teams": teams, "participants": players}
        request |= {"team_size": (count - 1) // teams} if count > 7 and seed % 5 == 0 else {}
        solutions = Solutions(request, seed, Budget(rng.choice([1e-6, 1, 1])))
        self.result = result = solutions.draw()
        columns = zip(*(map(Decimal, player["rating"]) for player in players), strict=True)
        given = [Criterion(label, None, list(c)) for label, c in zip("ABC", columns, strict=False)]
        names = [player["name"] for player in players]
        ratings = PlainRatings(names, Ratings(given, 1, set()), "placeholder")
        view = ExactSplit(solutions, result, solutions.drawn, ratings).as_sorted(5).report()[1]
        self.said = sentences_of(view, view.lineups.headline, view.lineups.advice)
        out = {member.name for member in result.bench or ()}
        self.players = [player for player in players if player["name"] not in out]
        self._ratings = measures(request | {"participants": self.players})
        self.lineup = [[member.name for member in team.members] for team in result.teams]
        self.spreads = spreads_of(self.lineup, self._ratings)

    @cached_property
    def every_split(self):
        """Return each line-up's spread in each rating."""
        return {
            as_lineup(teams): spreads_of(teams, self._ratings)
            for teams in partitions(list(self._ratings), len(self.lineup[0]))
            if all(sum("Placeholder" in name for name in team) < 2 for team in teams)
        }

    def allows_for_the_bench(self, sentence):
        return bool(self.result.bench) == ("those who play" in sentence)


claims = Claims(Run, seeds=range(100))


@claims.reading(r"([\d.]+) apart|totals are equal")
def the_gap_is_as_said(run, sentence, gap):
    return shown_as(gap or "0.000", float(max(run.spreads)))


@claims.reading(r"proven to be the fairest possible|^Proven fairest: Yes")
def no_split_is_closer(run, sentence):
    is_closest = min(map(max, run.every_split.values())) == max(run.spreads)
    has_ratings = len({tuple(player["rating"]) for player in run.players}) > 1
    return is_closest and has_ratings and run.allows_for_the_bench(sentence)


@claims.reading(r"can get below ([\d.]+)\.$|^Gap cannot be below: ([\d.]+)\. ")
def no_split_is_below_the_bound(run, sentence, *bounds):
    closest = min(map(max, run.every_split.values()))
    return closest >= float(bounds[0] or bounds[1]) - 1e-9 and run.allows_for_the_bench(sentence)


@claims.reading(r"No other line-up is as (fair|close in every rating)")
def the_line_up_stands_alone(run, sentence, how):
    def is_a_rival(spreads):
        if how == "fair":
            return max(spreads) <= max(run.spreads)
        return all(theirs <= ours for theirs, ours in zip(spreads, run.spreads, strict=True))

    return sum(map(is_a_rival, run.every_split.values())) == 1


@claims.reading(r"from (at least )?([\d,]+) equally fair ones")
def so_many_are_as_fair(run, sentence, at_least, count):
    found, count = list(run.every_split.values()).count(run.spreads), int(count.replace(",", ""))
    return found >= count if at_least else found == count


@claims.reading(r"all rated the same")
def everyone_has_one_rating(run, sentence):
    return len({tuple(player["rating"]) for player in run.players}) == 1
