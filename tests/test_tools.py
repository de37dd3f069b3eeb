"""The scripts that reach into the source by name must not fall behind it."""

import ast
import pkgutil

import pytest

from tests.books import ROOT
from tests.mutations import MUTATIONS, mutate


def test_every_mutation_still_applies():
    for module, changes in MUTATIONS:
        ast.parse(mutate((ROOT / "teamsorter_xl" / module).read_text("utf-8"), changes))


def test_every_engine_that_the_benchmark_takes_out_is_there():
    pytest.importorskip("resource", reason="the benchmarks do not run on Windows")
    from benchmarks.engines import ENGINES, LEAGUE

    for name in (name for stand_ins in ENGINES.values() for name in stand_ins):
        assert callable(pkgutil.resolve_name(f"{LEAGUE}.{name}"))
