"""What is claimed of several rounds."""

import random
from collections import Counter
from itertools import combinations, product
from statistics import fmean

from teamsorter_xl import InputError, plan_rounds
from teamsorter_xl.report.rounds.view import rounds_view
from tests.claims.leagues import Ways, exempt_pairs, random_league
from tests.claims.ledger import Claims, sentences_of, shown_as


def pairs_in(teams):
    return [pair for team in teams for pair in combinations(sorted(team), 2)]


class Run:
    def __init__(self, seed):
        rng = random.Random(seed)
        teams, count, rounds = rng.choice([(2, 4, 5), (2, 5, 3), (2, 6, 2), (2, 6, 3), (3, 6, 2)])
        self.request = request = random_league(
            rng, teams, count, ["group", "plays_with", "keep_apart"]
        )
        self.players, self.said = request["participants"], []
        names = rng.sample([player["name"] for player in self.players], count)
        self.past = [names[team::teams] for team in range(teams)] if seed % 4 == 0 else []
        request |= {
            "history": [{"teams": self.past}] if self.past else [],
            "tolerance": rng.choice([1, 9]),
        }
        request |= {"team_size": 2} if count == 5 else {}
        try:
            self.result = plan_rounds(request, rounds, seed=seed, time_limit=0.1)
        except InputError:
            return
        self.rounds = [[[m.name for m in t.members] for t in r.teams] for r in self.result.rounds]
        self.said = sentences_of(rounds_view(self.result, [], 0))

    def repeats(self, rounds, *, of_everyone=False):
        """Return how often each pair is together again."""
        times = Counter(pair for teams in rounds for pair in pairs_in(teams))
        times.subtract(times.keys() - set(pairs_in(self.past)))
        exempt = () if of_everyone else exempt_pairs(self.players)
        return +Counter({pair: n for pair, n in times.items() if pair not in exempt})

    def lineups_beside(self, teams):
        ways = Ways(self.request, [p for p in self.players if any(p["name"] in t for t in teams)])
        return {
            frozenset(
                frozenset(
                    n for n, player_team in zip(ways.names, row, strict=True) if player_team == t
                )
                for t in set(row)
            )
            for row in ways.rows[ways.keeping(ways.rules)].tolist()
        }


claims = Claims(Run, seeds=range(40))


@claims.reading(r"(no|\d+) pairs? of teammates repeats?(?:, (\d+) times in all)?")
def so_many_pairs_repeat_so_many_times(run, sentence, pairs, times):
    repeats = run.repeats(run.rounds, of_everyone="not counting" not in sentence)
    pairs = 0 if pairs == "no" else int(pairs)
    return (len(repeats), repeats.total()) == (pairs, int(times or pairs))


@claims.reading(r"^Repeated pairs: (\d+)|^Repeats in all: (\d+)")
def meta_counts_pairs_and_times(run, sentence, pairs, times):
    repeats = run.repeats(run.rounds)
    return len(repeats) == int(pairs) if pairs else repeats.total() == int(times)


@claims.reading(r"the fewest possible|^Repeats cannot be below: (\d+)")
def no_plan_has_fewer_repeats(run, sentence, bound):
    plans = product(*map(run.lineups_beside, run.rounds))
    fewest = min(run.repeats(plan).total() for plan in plans)
    names_the_bench = bool(run.result.rounds[0].bench) == ("sitting out" in sentence)
    return names_the_bench and fewest >= (int(bound) if bound else run.repeats(run.rounds).total())


@claims.reading(r"averages are (?:at most ([\d.]+) apart|equal)")
def no_round_is_further_apart(run, sentence, gap):
    rating = {player["name"]: player["rating"] for player in run.players}
    averages = ([fmean(map(rating.get, team)) for team in teams] for teams in run.rounds)
    return shown_as(
        gap or "0.000",
        max(max(round_averages) - min(round_averages) for round_averages in averages),
    )


@claims.reading(r"Nobody sits out more than (\d+)")
def nobody_sits_out_more(run, sentence, most):
    played = Counter(name for teams in run.rounds for team in teams for name in team)
    return len(run.rounds) - min(played[player["name"]] for player in run.players) == int(most)
