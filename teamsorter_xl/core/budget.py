"""Counted work, so that a search stops at the same point on a fast machine and a slow one."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from decimal import Decimal
from numbers import Real
from time import monotonic

from teamsorter_xl.core.errors import InputError
from teamsorter_xl.core.limits import MAX_TIME_LIMIT

DEFAULT_TIME_LIMIT = 10.0

# A unit is about a nanosecond on a small server. Granting well under a second's worth for each
# second of the limit leaves slower machines room to finish the same work.
_WORK_PER_SECOND = 500_000_000

Watcher = Callable[[float], bool]
"""Is told what share of the work is done, and answers whether to stop with what there is."""


class OutOfReachError(Exception):
    """A method needs more work or memory than it may have. The caller falls back on another."""


def _seconds(time_limit: object) -> float:
    if time_limit is None:
        return DEFAULT_TIME_LIMIT
    if isinstance(time_limit, Real | Decimal) and not isinstance(time_limit, bool):
        with suppress(ValueError, OverflowError):
            if 0 < (seconds := float(time_limit)) <= MAX_TIME_LIMIT:
                return seconds
    raise InputError(f"time limit must be above 0 and at most {MAX_TIME_LIMIT} seconds")


class Budget:
    """An allowance of work, with the clock as a safety net."""

    def __init__(self, time_limit: float | None, watcher: Watcher | None = None) -> None:
        time_limit = _seconds(time_limit)
        self.effort = max(time_limit / DEFAULT_TIME_LIMIT, 1)
        """How many times the usual work a search should plan for."""
        self.part = 1.0
        """The share of the whole job that is at hand. A quick search is as much shorter."""
        self.total = int(time_limit * _WORK_PER_SECOND)
        self.left = self.total
        self.timed_out = False
        self._watcher, self._spent = watcher, 0
        self._deadline = monotonic() + time_limit

    @property
    def seconds_left(self) -> float:
        """Without the share that goes with any work that is held back."""
        share = max(self.left, 0) / max(self.total - self._spent, 1)
        return self.seconds_to_deadline * min(share, 1)

    @property
    def seconds_to_deadline(self) -> float:
        return max(self._deadline - monotonic(), 0.0)

    def expect(self, work: float) -> None:
        """Give up now if `work` will not fit, rather than after doing part of it."""
        if work > self.left:
            raise OutOfReachError
        if monotonic() > self._deadline or (
            self._watcher and self._watcher(self._spent / self.total)
        ):
            self.timed_out = True
            raise OutOfReachError

    def spend(self, work: float) -> None:
        self.expect(work)
        self.charge(work)

    def charge(self, work: float) -> None:
        """For work that could be counted only once it was done."""
        self.left -= int(work)
        self._spent += int(work)

    def holding_back(self, share: float) -> AbstractContextManager[None]:
        """Keep a share of what is left for whatever comes next."""
        return self._without(int(self.left * share))

    def using(self, share: float) -> AbstractContextManager[None]:
        """Allow only this share of what is left."""
        return self.holding_back(1 - share)

    @contextmanager
    def for_part(self, share: float) -> Iterator[None]:
        """Plan for only this share of the job. A hard part may still use all the work it has."""
        whole, self.part = self.part, self.part * share
        try:
            yield
        finally:
            self.part = whole

    def at_most(self, work: int) -> AbstractContextManager[None]:
        """Allow only this much of what is left."""
        return self._without(max(self.left - work, 0))

    @contextmanager
    def _without(self, held: int) -> Iterator[None]:
        self.left -= held
        try:
            yield
        finally:
            self.left += held
