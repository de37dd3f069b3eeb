"""Break the solvers' objectives and the season's logic bit by bit, and see that a test fails.

Run `python -m tests.mutations`, or name parts, such as `exact` or `season`, to try only those.
It works on a copy of the project. The league's rules are taken out by `test_rules.py` itself.
"""

import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from tests.books import ROOT

# Each mutation is one or more pairs: a text that stands once in the module, and its replacement.
IN_THE_SOLVERS = {
    "exact/objective.py": [
        ("yield spreads.max(axis=0)", "yield 0 * spreads[0]", "cls(max(values),", "cls(0,"),
        ("yield spreads[-1]", "yield 0 * spreads[0]", "values[-1], sum", "0, sum"),
        ("yield spreads.sum(axis=0)", "yield 0 * spreads[0]", "sum(values), values", "0, values"),
        ("yield from spreads", "yield from 0 * spreads"),
    ],
    "league/model/objective.py": [
        ("((gaps, needs,", "((0 * gaps, needs,"),
        ("((gaps, needs,", "((gaps, 0 * needs,"),
        ("wishes, unevenness))", "0 * wishes, unevenness))"),
        ("wishes, unevenness))", "wishes, 0 * unevenness))"),
        ("(team_of), self.tolerated_gap)", "(team_of), 0)"),
    ],
    "league/searches/trading.py": [
        ("cost += self._unevenness(", "cost += 0 * self._unevenness("),
        ("cost += each", "cost += 0"),
        ("= beyond[0] + beyond[1]", "= 0 * beyond[0]"),
    ],
    "league/searches/trade_filters.py": [
        ("harm += np.float64(self._breach) * changes", "pass"),
        ("beyond * beyond * self._weights[columns]", "0 * beyond"),
        ("for column in self._alone:", "for column in ():"),
        ("trades = trades.where(changes <= 0)", "pass"),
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
        ("polish(swap_search, features, units, self._rng, self._budget)", "pass"),
    ],
    "fixtures/params.py": [
        (f"{cost}: float = ", f"{cost}: float = 0 * ")
        for cost in ("late_weight", "time_weight", "field_weight", "needless_wait")
    ],
    "fixtures/solve.py": [
        ("spread_out(instance, timetable, rng, budget)", "pass"),
        ("balance_home_games(list(instance.fixed), matches)", "pass"),
        ("shorten_runs(matches, rng, budget)", "pass"),
        ("RestAnnealer(instance, timetable, rng).search(budget)", "pass"),
        ("place_postponed_games(instance, timetable)", "pass"),
    ],
    "fixtures/dating.py": [
        ("published_games_stay=instance.is_a_club", "published_games_stay=False"),
        ("layouts[group] = layout", "pass"),
    ],
    "doubles/instance.py": [
        ("            -full,", "            0,"),
        ("sum(len(court.players) for court in plan) + sum(self.played) - sum(games),", "0,"),
        ("len(self.players_without_a_game(games, called_on)),", "0,"),
        ("sum(missed.values()),", "0,"),
        ("tuple(sorted(shares, reverse=True)),", "(),"),
        ("sum(self.is_outside_band(court.players) for court in plan),", "0,"),
        ("Spread(max(shares) - min(shares), squares)", "Spread(Fraction(), squares)"),
        ("min(shares), squares)", "min(shares), 0)"),
        ("sum(map(self.seats_changed, plan)),", "0,"),
        ("claim = _FIRST_GAME if", "claim = 0 if"),
        ("claim += _GUARANTEE -", "claim += 0 * _GUARANTEE -"),
        ("games * _SHARE_STEPS // dates", "games"),
        ("share * games_per_share * (", "bool(share) * games_per_share * ("),
        ("fairness if self.goes_by_share else (),", "(),"),
        ("Evenings(self._present_all_evening(players))", "Evenings([])"),
        ("else player.games_wanted for", "else None for"),
        ("self.keep_until or s.status]", "self.keep_until]"),
        ("request.games_per_date, request.singles", "request.games_per_date, False"),
    ],
    "doubles/rules.py": [
        ("if mixed else EITHER", "if False else EITHER"),
        ("for name in player.keep_apart}", "for name in ()}"),
        ("in linked if len(members) > 1]", "in linked if False]"),
        ("if player.partner:", "if False:"),
    ],
    "doubles/params.py": [
        (f"{cost}: float = ", f"{cost}: float = 0 * ")
        for cost in (
            *("outside_band", "changed_seat", "levels_mixed", "sitting_out_twice", "uneven_sides"),
            *("half_band_from_target", "same_partner", "uneven_evening", "more_singles"),
            *("uneven_times", "bunched_game", "same_opponent"),
        )
    ],
    "doubles/search.py": [("self._try_a_rotation(price)", "pass")],
    "doubles/methods/pairing.py": [("if gap <= widest", "if True"), ("key=repeats", "key=len")],
}
IN_THE_SEASON = {
    "season/outdated.py": [
        ('[] if fixtures.draw in ("", teams.draw) else [_SORTED_AFRESH]', "[]"),
        ("if name_key(label) not in known]", "if False]"),
        ("if name_key(label) in seated - playing]", "if False]"),
        ("    if not problems:", "    if False:"),
        ("value = min(members[fact, value])", "pass"),
        ("value = sorted(numbers.get(name, 0) for name in value)", "pass"),
        ("if not playing.find(name))", "if False)"),
        ("if name not in still_there)", "if False)"),
    ],
    "season/steps.py": [
        ("if self._record_later_typing(step, _AFTER):", "if False:"),
        (" or self._record_later_typing(step, _BEFORE):", ":"),
        ("in (SETTING, RULE, ANSWER, READ_AS) and now != sides[1 - to]:", "in ():"),
        ("            sides[1 - to] = now\n", ""),
        ("            self._record_undo_as_step()\n", ""),
        ("if n not in changed_by_passed", "if True"),
        ("if results is None or result_part(results) in step.changes:", "if True:"),
        ("> DRAWS_KEPT:", "> STEPS_KEPT:"),
    ],
    "season/lists/merging.py": [
        ("is_only_in_current or self._is_typed(number, key):", "is_only_in_current:"),
        ("self._clashes[key].append(number)", "pass"),
        ("group)) == _LIST:", "group)) == _WORKBOOK:"),
        ("is_on_both or number not in self._base or", "is_on_both or"),
        ("return row | self._restore_typed_cells(number, row)", "return row"),
        ("key in self._lacking or not is_on_the_list", "not is_on_the_list"),
        ("if match_counts[old] == match_counts[key] == 1}", "if False}"),
    ],
    "season/lists/matching.py": [
        (f"self.{step}()", "pass")
        for step in ("_match_by_id", "_match_by_contact", "_match_by_asking")
    ]
    + [
        ("self._are_ids_lasting and bool(new and old) and new != old", "False"),
        ("self._are_contacts_lasting and bool(new and old)", "False"),
    ],
    "season/added_columns.py": [
        ("replace(record, added=kept)", "record"),
        ("added = _set_aside_and_restore_cells(season, added, keys)", "pass"),
        ("keys = _rows_with_the_same_players(before, record, results)", "pass"),
        ("season.tables_to_keep.add(results.job)", "pass"),
    ],
    "jobs/fixtures/replanning.py": [
        ("elif game.has_a_score or (is_held", "elif (is_held"),
        ("is_held = typed in published.by_hand or", "is_held ="),
        (" or game.date < self.first_open_date\n", "\n"),
    ],
    "report/fixtures/standings.py": [
        ("ahead = self.ahead[start]", "ahead = self.ahead[-1]"),
        ("or (stops_at_a_split and now != at_the_start)", ""),
        ("or (tie_break.is_for_two and at_the_start != 2)", ""),
        (" and not self.is_marked else", " else"),
        (" - deducted, DECIMALS)", ", DECIMALS)"),
    ],
    "jobs/recording.py": [("with_earlier_scores(history, occasion, rows))", "rows)")],
    "report/scores/games.py": [
        ("Fault.NOT_PLAYED: self.is_off", "Fault.NOT_PLAYED: False"),
        ("Fault.AT_ODDS: is_at_odds", "Fault.AT_ODDS: False"),
    ],
    "jobs/fixtures/extra_games.py": [("extra.add(game)", "pass")],
    "report/playoffs/progress.py": [
        ("UNSETTLED: self.pinned not in (None, self.due)", "UNSETTLED: False"),
        ("self.games[-1].winning_side != 0", "True"),
    ],
    "jobs/new_season.py": [
        ("        add_to_past_teams(job, context)\n", "        pass\n"),
        ("season.remember(_CLEARED_DATES)", "pass"),
        ("    clear_tonight(season)\n", ""),
    ],
}
NEAREST_TESTS = {
    "season/outdated.py": ["season/test_outdated.py"],
    "season/steps.py": ["season/test_steps.py", "jobs/test_undo.py"],
    "season/lists/merging.py": ["season/test_importing.py"],
    "season/lists/matching.py": ["season/people/test_identity.py"],
    "season/added_columns.py": ["report/test_record.py", "season/people/test_identity.py"],
    "jobs/fixtures/replanning.py": ["jobs/fixtures"],
    "report/fixtures/standings.py": ["report/fixtures/test_standings.py"],
    "jobs/fixtures/extra_games.py": ["jobs/fixtures/test_results.py"],
    "jobs/recording.py": ["jobs/test_keeping_score.py"],
    "report/scores/games.py": ["report/scores"],
    "report/playoffs/progress.py": ["report/playoffs"],
    "jobs/new_season.py": ["season/test_new_season.py"],
}
"""These must catch a mutation of the season's logic by themselves, with no help from chance."""
MUTATIONS = [
    *(
        (f"solvers/{module}", changes)
        for module, mutations in IN_THE_SOLVERS.items()
        for changes in mutations
    ),
    *((module, changes) for module, mutations in IN_THE_SEASON.items() for changes in mutations),
]


def mutate(source, changes):
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert source.count(old) == 1, f"{old!r} does not stand once in the module"
        source = source.replace(old, new)
    return source


def guarding_tests(module):
    """Return the tests that must catch a mutation of this module."""
    if module in NEAREST_TESTS:
        return [f"tests/{path}" for path in NEAREST_TESTS[module]]
    return [f"tests/solvers/{'rounds' if 'mixing' in module else module.split('/')[1]}"]


def survives(copy, module, changes):
    path = copy / "teamsorter_xl" / module
    source = path.read_text("utf-8")
    path.write_text(mutate(source, changes), "utf-8")
    command = [sys.executable, "-Bm", "pytest", "-x", "-n0", "-m", "", *guarding_tests(module)]
    run = subprocess.run(command, cwd=copy, capture_output=True)
    has_survived = run.returncode != pytest.ExitCode.TESTS_FAILED
    path.write_text(source, "utf-8")
    print("survived" if has_survived else "caught  ", module, changes, flush=True)
    return has_survived


if __name__ == "__main__":
    parts = sys.argv[1:] or [""]
    chosen = [mutation for mutation in MUTATIONS if any(part in mutation[0] for part in parts)]
    with TemporaryDirectory() as folder:
        left_out = shutil.ignore_patterns(".*", "__pycache__", "node_modules")
        copy = shutil.copytree(ROOT, Path(folder, "copy"), ignore=left_out)
        survivors = sum(survives(copy, *mutation) for mutation in chosen)
    print(f"{len(chosen) - survivors} of {len(chosen)} were caught.")
    sys.exit(bool(survivors))
