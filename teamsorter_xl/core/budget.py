"""Count work, so that a search stops at the same point on a fast machine and a slow one."""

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
"""A watcher is told the share of the work that is done, and returns True to stop early."""


class OutOfReachError(Exception):
    """A method needs more work, time or memory than it is allowed, or cannot do the job.

    The caller then falls back on another method.
    """


def _checked_time_limit(time_limit: object) -> float:
    """Return a time limit in seconds, or the default for None. Raise `InputError` if invalid."""
    if time_limit is None:
        return DEFAULT_TIME_LIMIT
    if isinstance(time_limit, Real | Decimal) and not isinstance(time_limit, bool):
        with suppress(ValueError, OverflowError):
            if 0 < (seconds := float(time_limit)) <= MAX_TIME_LIMIT:
                return seconds
    raise InputError(f"time limit must be above 0 and at most {MAX_TIME_LIMIT} seconds")


class Budget:
    """A budget is the amount of work that a search may do, with a deadline as a safety net."""

    def __init__(self, time_limit: float | None, watcher: Watcher | None = None) -> None:
        time_limit = _checked_time_limit(time_limit)
        self.effort = max(time_limit / DEFAULT_TIME_LIMIT, 1)
        """A search should plan for this many times its usual work."""
        self.part = 1.0
        """This share of the whole job is being solved now. A quick search is scaled by it."""
        self.total = int(time_limit * _WORK_PER_SECOND)
        self.left = self.total
        self.timed_out = False
        self._watcher, self._spent, self._progress = watcher, 0, 0.0
        self._deadline = monotonic() + time_limit

    @property
    def seconds_left(self) -> float:
        """Return the seconds until the deadline, less the share for any work that is held back."""
        share = max(self.left, 0) / max(self.total - self._spent, 1)
        return self.seconds_to_deadline * min(share, 1)

    @property
    def seconds_to_deadline(self) -> float:
        """Return all the seconds that remain until the deadline, or 0 once it has passed."""
        return max(self._deadline - monotonic(), 0.0)

    def expect(self, work: float) -> None:
        """Raise `OutOfReachError` unless so much work still fits, without charging for it.

        This lets a method give up before it has done part of the work. The error is also raised
        once the deadline has passed, or the watcher asks to stop.
        """
        if work > self.left or self.is_cut_short():
            raise OutOfReachError

    def is_cut_short(self) -> bool:
        """Tell the watcher how far the work is, and return whether it or the clock says to stop."""
        # A rough charge may be corrected downwards, but the progress shown must not go back.
        self._progress = min(max(self._progress, self._spent / max(self.total, 1)), 1)
        is_late = monotonic() > self._deadline
        must_stop = is_late or bool(self._watcher and self._watcher(self._progress))
        self.timed_out |= must_stop
        return must_stop

    def spend(self, work: float) -> None:
        """Charge for work that is about to be done, or raise `OutOfReachError` if it cannot be."""
        self.expect(work)
        self.charge(work)

    def charge(self, work: float) -> None:
        """Deduct work without checking that it fits, for work that is counted once it is done."""
        self.left -= int(work)
        self._spent += int(work)

    def hold_back(self, share: float) -> AbstractContextManager[None]:
        """Return a context that reserves a share of the remaining work for whatever follows it."""
        return self._reserve(int(self.left * share))

    def use_share(self, share: float) -> AbstractContextManager[None]:
        """Return a context in which only this share of the remaining work may be used."""
        return self.hold_back(1 - share)

    @contextmanager
    def for_part(self, share: float) -> Iterator[None]:
        """Scale `part` by this share within a `with` block, so that searches plan less work.

        No work is held back, so a hard part of the job may still use all that is available.
        """
        whole, self.part = self.part, self.part * share
        try:
            yield
        finally:
            self.part = whole

    def use_at_most(self, work: int) -> AbstractContextManager[None]:
        """Return a context in which at most this much of the remaining work may be used."""
        return self._reserve(max(self.left - work, 0))

    @contextmanager
    def _reserve(self, held: int) -> Iterator[None]:
        """Take work out of the budget during a `with` block, and give it back afterwards."""
        self.left -= held
        try:
            yield
        finally:
            self.left += held
