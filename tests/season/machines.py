"""What the state machines have in common.

SEASONS and SEASON_SEED in the environment give a longer run, or another one.
"""

import os
import shutil
import tempfile
from collections import Counter
from itertools import count
from pathlib import Path

from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    precondition,
    rule,
    run_state_machine_as_test,
)

from tests.season.doors import DOORS, Command

FIRST = ["Amara", "Bruno", "Celia", "Dmitri", "Esther", "Farid", "Greta", "Hiroshi", "Imogen"]
LAST = ["Okafor", "Lindqvist", "Marchetti", "Nakamura", "Petrov", "Quintero", "Rahman"]
QUICKLY = {"time_limit": 0.02}
any_of = st.integers(0, 999)
"""This number picks from whatever there is to pick from."""
_steps = Counter()


def picked(among, choice):
    return sorted(among)[choice % len(among)]


def made_up_name(number):
    return f"{FIRST[number % len(FIRST)]} {LAST[number % len(LAST)]}"


def when(condition):
    return precondition(lambda self: condition(self.now))


class Machine(RuleBasedStateMachine):
    """A season goes through one door, or through all three side by side."""

    some_doors = st.sampled_from([DOORS, *([door] for door in (*DOORS, *DOORS, Command))])

    def __init__(self):
        super().__init__()
        self.folder, self.serial = Path(tempfile.mkdtemp()), count(1)

    def teardown(self):
        shutil.rmtree(self.folder)

    @property
    def now(self):
        return self.history.now

    def open_the_doors(self, doors, rows, **kind):
        self.doors = [door(self.folder / door.__name__, rows, **kind) for door in doors]

    def count_a_step(self):
        _steps[" and ".join(type(door).__name__ for door in self.doors)] += 1

    def type_in(self, title, key, wanted, **values):
        for door in self.doors:
            door.type_in(title, key, wanted, **values)

    @precondition(lambda self: self.history.can_undo)
    @rule()
    def undo(self):
        self.do("undo")
        self.history.go(-1)

    @precondition(lambda self: self.history.can_redo)
    @rule()
    def redo(self):
        self.do("redo")
        self.history.go(+1)


def run(machine, seasons, steps=30):
    plan = settings(
        max_examples=int(os.environ.get("SEASONS", seasons)),
        stateful_step_count=steps,
        deadline=None,
        database=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    _steps.clear()
    run_state_machine_as_test(seed(int(os.environ.get("SEASON_SEED", 1)))(machine), settings=plan)
    print(f"\n{_steps.total():,} steps: {dict(_steps)}")
