"""Take each part of each objective out, and see that a test fails: python -m tests.mutations

Name parts, such as `fixtures`, to try only those. It works on a copy of the project.
The league's rules are taken out by `test_rules.py` itself.
"""

import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.books import ROOT

MUTATIONS = {
    "exact/objective.py": [
        ("yield spreads.max(axis=0)", "yield 0 * spreads[0]", "cls(max(own),", "cls(0,"),
        ("yield spreads[-1]", "yield 0 * spreads[0]", "own[-1], sum", "0, sum"),
        ("yield spreads.sum(axis=0)", "yield 0 * spreads[0]", "sum(own), own", "0, own"),
        ("yield from spreads", "yield from 0 * spreads"),
    ],
    "league/model/objective.py": [
        ("((gaps, unmet,", "((0 * gaps, unmet,"),
        ("(gaps, unmet, unevenness))", "(gaps, 0 * unmet, unevenness))"),
        ("unmet, unevenness))", "unmet, 0 * unevenness))"),
        ("(team_of), self.tolerated)", "(team_of), 0)"),
    ],
    "league/searches/trading.py": [
        ("cost += self._unevenness(", "cost += 0 * self._unevenness("),
        ("cost += TRADE.wish_cost", "cost += 0"),
        ("= beyond[0] + beyond[1]", "= 0 * beyond[0]"),
    ],
    "league/searches/trade_filters.py": [
        ("harm += np.float64(self._breach) * changes", "pass"),
        ("beyond * beyond * self._weights[columns]", "0 * beyond"),
        ("for column in self._alone:", "for column in ():"),
        ("passes &= changes <= 0", "pass"),
    ],
    "league/searches/steps.py": [("for ratings in self.other_ratings:", "for ratings in ():")],
    "league/mixing/params.py": [
        ("fading: float = 0.7", "fading: float = 1"),
        ("again: int = 2", "again: int = 0"),
        ("parted_friends: int = 10**5", "parted_friends: int = 0"),
        ("rivals_together: int = 10**10", "rivals_together: int = 0"),
    ],
    "league/mixing/faults.py": [
        ("            faults += beyond\n", "            pass\n"),
        ("if self._per_strength:", "if False:"),
        ("if self._never_alone[column].any():", "if False:"),
    ],
    "league/mixing/plan.py": [
        ("if may_use_a_design and", "if False and"),
        ("polish(walk, features, own, self._rng, self._budget)", "pass"),
    ],
    "fixtures/params.py": [
        (f"{cost}: float = ", f"{cost}: float = 0 * ")
        for cost in ("late_weight", "time_weight", "field_weight", "needless_wait")
    ],
    "fixtures/solve.py": [
        ("spread_out(instance, diary, rng, budget)", "pass"),
        ("even_sides(list(instance.fixed), matches)", "pass"),
        ("shorten_runs(matches, rng, budget)", "pass"),
    ],
    "doubles/instance.py": [
        ("            -full,", "            0,"),
        ("sum(len(court.players) for court in plan) + sum(self.played) - sum(games),", "0,"),
        ("len(self.without_a_game(games, called_on)),", "0,"),
        ("sum(missed.values()),", "0,"),
        ("tuple(sorted(shares, reverse=True)),", "(),"),
        ("sum(self.is_outside(court.players) for court in plan),", "0,"),
        ("return max(shares) - min(shares), squares", "return Fraction(), squares"),
        ("return max(shares) - min(shares), squares", "return max(shares) - min(shares), 0"),
        ("sum(map(self.seats_changed, plan)),", "0,"),
        ("claim = _FIRST_GAME if", "claim = 0 if"),
        ("claim += _GUARANTEE -", "claim += 0 * _GUARANTEE -"),
        ("games * _SHARE_STEPS // dates", "games"),
        ("1 if p.share is None else p.share", "1"),
        ("Evenings(self._there_throughout(players))", "Evenings([])"),
        ("else player.games_wanted for", "else None for"),
        ("self.keep_until or s.status]", "self.keep_until]"),
        ("request.games_per_date, request.singles", "request.games_per_date, False"),
    ],
    "doubles/rules.py": [
        ("if mixed else EITHER", "if False else EITHER"),
        ("for name in player.keep_apart}", "for name in ()}"),
        ("if label and len(members) > 1]", "if False]"),
    ],
    "doubles/params.py": [
        (f"{cost}: float = ", f"{cost}: float = 0 * ")
        for cost in (
            *("outside_band", "changed_seat", "levels_mixed", "sitting_out_twice", "uneven_sides"),
            *("half_band_from_target", "same_partner", "uneven_evening", "more_singles"),
            *("uneven_times", "bunched_game", "same_opponent"),
        )
    ],
    "doubles/search.py": [("if plan := rotation(", "if plan := [] and rotation(")],
    "doubles/methods/pairing.py": [("if gap <= widest", "if True"), ("key=repeats", "key=len")],
}


def survives(copy, module, changes):
    path = copy / "teamsorter_xl/solvers" / module
    source = mutated = path.read_text("utf-8")
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert mutated.count(old) == 1, f"{module} no longer has {old}"
        mutated = mutated.replace(old, new)
    path.write_text(mutated, "utf-8")
    tests = f"tests/solvers/{'rounds' if 'mixing' in module else module.partition('/')[0]}"
    run = subprocess.run(
        [sys.executable, "-Bm", "pytest", "-x", "-n0", tests], cwd=copy, capture_output=True
    )
    path.write_text(source, "utf-8")
    return run.returncode != 1


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        copy = shutil.copytree(
            ROOT, Path(folder, "copy"), ignore=shutil.ignore_patterns(".*", "__pycache__")
        )
        every = [(module, changes) for module in MUTATIONS for changes in MUTATIONS[module]]
        every = [each for each in every if any(part in each[0] for part in sys.argv[1:] or [""])]
        survivors = [each for each in every if survives(copy, *each)]
    print(*survivors, f"{len(every) - len(survivors)} of {len(every)} were caught.", sep="\n")
    sys.exit(bool(survivors))
