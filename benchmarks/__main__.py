"""Print the benchmark tables: python -m benchmarks [PART...]"""

from argparse import ArgumentParser
from importlib import import_module
from pathlib import Path

from benchmarks import (
    beside_peers,
    classes,
    engines,
    exact,
    files,
    league,
    rounds,
    season,
    seeds,
)
from benchmarks.fixtures import circle, clubs

parser = ArgumentParser(prog="python -m benchmarks")
parser.add_argument(
    "parts",
    nargs="*",
    metavar="exact|peers|league|classes|seeds|engines|rounds|fixtures|clubs|season|files|live|server|app",
)
parser.add_argument("--numbers", type=Path, help="A published partition to match, as JSON.")
parser.add_argument("--roster", type=Path, help="A league roster of your own, to sort in 8 teams.")
parser.add_argument(
    "--beside", type=Path, metavar="FOLDER", help="A checkout, for seeds and files."
)
options = parser.parse_args()
if options.beside and not (options.beside / "teamsorter_xl").is_dir():
    # The installed one would be measured in its place.
    parser.error(f"{options.beside} is not a checkout of Team Sorter.")
parts = {
    "exact": lambda: exact.targets(options.numbers),
    "peers": beside_peers.beside_peers,
    "league": lambda: league.all_tables(options.roster),
    "classes": classes.beside_cp_sat,
    "seeds": lambda: seeds.over_many_seeds(options.beside),
    "engines": engines.each_taken_out,
    "rounds": rounds.beside_greedy,
    "fixtures": circle.beside_the_circle,
    "clubs": clubs.beside_cp_sat,
    "season": season.beside_its_peers,
    "files": lambda: files.whole_command(options.beside),
    "live": lambda: import_module("benchmarks.live").after_an_edit(),  # it needs LibreOffice
    "server": lambda: import_module("benchmarks.web.server").beside_the_library(),
    "app": lambda: import_module("benchmarks.web.app").beside_the_computer(),  # it needs Chromium
}
for name in options.parts or parts:
    parts[name]()
