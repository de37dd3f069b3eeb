"""Take each part of each objective out, and see that a test fails: python -m tests.mutations

It works on a copy of the project. The league's rules are taken out by `test_rules.py` itself.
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
    "league/objective.py": [
        ("((gaps, unmet,", "((0 * gaps, unmet,"),
        ("(gaps, unmet, unevenness))", "(gaps, 0 * unmet, unevenness))"),
        ("unmet, unevenness))", "unmet, 0 * unevenness))"),
        ("axis=1), self.tolerated)", "axis=1), 0)"),
    ],
    "league/exchanges.py": [
        ("cost += self._unevenness(", "cost += 0 * self._unevenness("),
        ("cost -= TRADE.request_cost", "cost -= 0"),
        ("= beyond[0] + beyond[1]", "= 0 * beyond[0]"),
    ],
    "league/screens.py": [
        ("harm += self._broken_rule * teams.links", "harm += 0 * teams.links"),
        ("harm += self._broken_rule * clashes", "pass"),
        ("beyond * beyond * self._weights[columns]", "0 * beyond"),
        ("for column in self._alone:", "for column in ():"),
        ("passes &= suit_the_rest[goes] & suit_the_new[comes] != 0", "pass"),
    ],
    "season/instance.py": [
        ("-len(plan),", "0,"),
        ("len(plan) * self.size + sum(self.played) - sum(games),", "0,"),
        ("len(self.without_a_game(games, called_on)),", "0,"),
        ("sum(missed.values()),", "0,"),
        ("tuple(sorted(shares, reverse=True)),", "(),"),
        ("sum(not self.band.holds(total) for total in totals),", "0,"),
        ("return max(shares) - min(shares), squares", "return Fraction(), squares"),
        ("return max(shares) - min(shares), squares", "return max(shares) - min(shares), 0"),
        ("sum(map(self.newcomers, plan)),", "0,"),
        ("sum(abs(total - self.band.target) for total in totals),", "0,"),
        ("sum(times * (times - 1) // 2 for times in self.meetings(plan).values()),", "0,"),
        ("claim = _FIRST_GAME if", "claim = 0 if"),
        ("claim += _GUARANTEE -", "claim += 0 * _GUARANTEE -"),
        ("games * _SHARE_STEPS // dates", "games"),
    ],
    "season/params.py": [
        ("half_band_from_target: float = 60", "half_band_from_target: float = 0"),
        ("bunched_game: float = 0.7", "bunched_game: float = 0"),
        ("changed_seat: float = 150", "changed_seat: float = 0"),
        ("outside_band: float = 3_000", "outside_band: float = 0"),
    ],
    "season/annealing.py": [("change += new.get(player, 0) - old[player] + 1", "pass")],
    "season/pairing.py": [
        ("if gap == least", "if True"),
        ("sum(partnered[pair] for pair in partners(order))", "0"),
    ],
}


def survives(copy, module, changes):
    path = copy / "teamsorter_xl/solvers" / module
    source = mutated = path.read_text("utf-8")
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert mutated.count(old) == 1, f"{module} no longer has {old}"
        mutated = mutated.replace(old, new)
    path.write_text(mutated, "utf-8")
    tests = f"tests/solvers/{module.partition('/')[0]}"
    run = subprocess.run(
        [sys.executable, "-Bm", "pytest", "-x", tests], cwd=copy, capture_output=True
    )
    path.write_text(source, "utf-8")
    return run.returncode != 1


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        copy = shutil.copytree(
            ROOT, Path(folder, "copy"), ignore=shutil.ignore_patterns(".*", "__pycache__")
        )
        every = [(module, changes) for module in MUTATIONS for changes in MUTATIONS[module]]
        survivors = [each for each in every if survives(copy, *each)]
    print(*survivors, f"{len(every) - len(survivors)} of {len(every)} were caught.", sep="\n")
    sys.exit(bool(survivors))
