"""The one list of steps, and going back and forth along it.

A step holds each part of the season that it changed, as it was before and after. Going back takes
the part as it stands now for the later side, so that Redo brings back exactly what Undo took away.
"""

from collections import Counter
from typing import NamedTuple, Protocol

from teamsorter_xl.core.packing import unpack
from teamsorter_xl.core.wording import listed
from teamsorter_xl.report.titles import Results
from teamsorter_xl.season.sheets import has_the_same_rows
from teamsorter_xl.season.storage.memory import Memory, Step

RESULT, SHEET, REGISTER = "result", "sheet", "register"
SETTING, RULE, RECORDED = "setting", "rule", "recorded"
"""The kinds of part. A part is named by its kind, a space, and which one it is."""
DRAWS_KEPT, STEPS_KEPT = 20, 80
"""The oldest steps go when a job has more draws than the first, or all are more than the second."""
_BEFORE, _AFTER = 0, 1


def result_part(results: Results) -> str:
    return f"{RESULT} {results.job}"


class Restorable(Protocol):
    memory: Memory

    def part(self, name: str) -> str:
        """Return a part as it stands, packed."""

    def restore(self, name: str, packed: str) -> None: ...


class Displaced(NamedTuple):
    """The steps that Undo had taken back when a new one put them out of Redo's reach."""

    undone: list[Step]
    undoing: Step


class Steps:
    def __init__(self, parts: Restorable) -> None:
        self._parts = parts
        self._before: dict[str, str] = {}
        self._displaced: Displaced | None = None
        self.has_moved = False
        """Whether a step has been added, undone or redone since the season was loaded."""

    @property
    def _memory(self) -> Memory:
        return self._parts.memory

    @property
    def done(self) -> list[Step]:
        return self._memory.steps[: len(self._memory.steps) - self._memory.undone]

    @property
    def undone(self) -> list[Step]:
        """Those that Redo would bring back, the next one first."""
        return self._memory.steps[len(self._memory.steps) - self._memory.undone :]

    @property
    def parts_kept(self) -> set[str]:
        """Every packed part that Undo or Redo can bring back."""
        sides = (both for step in self._memory.steps for both in step.changes.values())
        return {packed for both in sides for packed in both}

    @property
    def next_number(self) -> int:
        return self._memory.last_step + 1

    @property
    def oldest_number(self) -> int:
        """What happened before the step with this number is out of Undo's reach."""
        return min((step.number for step in self._memory.steps), default=self.next_number)

    def about_to_change(self, name: str, as_it_was: str | None = None) -> None:
        """Note a part before it is changed, so that the next step to be closed holds it."""
        if name not in self._before:
            self._before[name] = self._parts.part(name) if as_it_was is None else as_it_was

    def forget_changes(self) -> None:
        """Let the changes since the last step stand without a way back."""
        self._before = {}

    def pass_over(self, name: str) -> None:
        """Let a change that means nothing to the organiser stand, such as a list's new layout.

        The steps on either side follow, so that Undo does not take it for their typing.
        """
        before = self._before.pop(name, None)
        if before is None or not name.startswith(SHEET):
            return
        for steps, side in ((self.done[::-1], _AFTER), (self.undone, _BEFORE)):
            step = next((step for step in steps if name in step.changes), None)
            if step and has_the_same_rows(unpack(step.changes[name][side]), unpack(before)):
                (was, then), now = step.changes[name], self._parts.part(name)
                step.changes[name] = (was, now) if side == _AFTER else (now, then)

    def close(
        self, label: str, *, drawn: str = "", imported: str = "", is_typing: bool = False
    ) -> None:
        """Make a step of the changes since the last one, if there are any."""
        sides = {name: (before, self._parts.part(name)) for name, before in self._before.items()}
        self._before = {}
        if changes := {name: both for name, both in sides.items() if both[0] != both[1]}:
            self._keep_what_was_undone()
            self._add(
                Step(
                    label=label,
                    changes=changes,
                    drawn=drawn,
                    imported=imported,
                    is_typing=is_typing,
                )
            )

    def undo(self, results: Results | None = None) -> Step | None:
        """Take back the last step, or the last that changed this result. Return it."""
        if (step := self._brought_to_the_front(self.done[::-1], results)) is None:
            return None
        if self._closes_typing_on(step, _AFTER):
            step = self.done[-1]
        self._cross(step, to=_BEFORE)
        self._memory.undone += 1
        return step

    def redo(self, results: Results | None = None) -> Step | None:
        """Bring back the step that Undo took away last, unless there has been typing since."""
        step = self._brought_to_the_front(self.undone, results)
        if step is None or self._closes_typing_on(step, _BEFORE):
            return None
        self._cross(step, to=_AFTER)
        self._memory.undone -= 1
        return step

    def way_back(self, *, of_any_step: bool = False) -> list[str]:
        """Return a sentence on how to get back what Redo no longer reaches, if that was typed."""
        undone, undoing = self._displaced or ([], None)
        labels = [step.label for step in undone if step.is_typing or of_any_step]
        later = [step for step in self.done if undoing and step.number >= undoing.number]
        if not (labels and later):
            return []
        how = {1: "once", 2: "twice"}.get(len(later), f"{len(later)} times")
        return [f"Earlier, Undo took back {listed(labels)}. To have that again, use Undo {how}."]

    def _brought_to_the_front(
        self, nearest_first: list[Step], results: Results | None
    ) -> Step | None:
        """Return the nearest step that changed a result, and put it next in line.

        It lets go of any part that a step which it passes has changed too.
        """
        passed: list[Step] = []
        for step in nearest_first:
            if results is None or result_part(results) in step.changes:
                theirs = {name for other in passed for name in other.changes}
                step.changes = {n: both for n, both in step.changes.items() if n not in theirs}
                done = [other for other in self.done if other is not step]
                undone = [other for other in self.undone if other is not step]
                self._memory.steps = [*done, step, *undone]
                return step
            passed.append(step)
        return None

    def _closes_typing_on(self, step: Step, side: int) -> bool:
        """Make a step of any typing on a sheet that `step` would replace. Tell if there was any."""
        titles = []
        for name, sides in step.changes.items():
            kind, _, title = name.partition(" ")
            if kind != SHEET:
                continue
            if not has_the_same_rows(unpack(sides[side]), unpack(self._parts.part(name))):
                self.about_to_change(name, sides[side])
                titles.append(title)
        self.close(f"your changes on {listed(titles)}", is_typing=True)
        return bool(titles)

    def _cross(self, step: Step, to: int) -> None:
        # A result is restored last, since its players are named as the register has them.
        for name in sorted(step.changes, key=lambda name: name.startswith(RESULT)):
            sides, now = list(step.changes[name]), self._parts.part(name)
            if name.partition(" ")[0] in (SETTING, RULE) and now != sides[1 - to]:
                continue  # the organiser has typed another value since
            self._parts.restore(name, sides[to])
            sides[1 - to] = now
            step.changes[name] = sides[_BEFORE], sides[_AFTER]
        self.has_moved = True

    def _keep_what_was_undone(self) -> None:
        """Turn the undoing into a step of its own, so that a new step destroys nothing."""
        if not (undone := self.undone):
            return
        changes: dict[str, tuple[str, str]] = {}
        for step in undone:
            for name, (before, after) in step.changes.items():
                changes[name] = after, changes[name][_AFTER] if name in changes else before
        label = f"the Undo of {listed((step.label for step in undone), most=3)}"
        undoing = Step(label=label, changes=changes)
        self._memory.undone = 0
        self._add(undoing)
        self._displaced = Displaced(undone, undoing)

    def _add(self, step: Step) -> None:
        steps = self._memory.steps
        self._memory.last_step = step.number = self.next_number
        steps.append(step)
        draws = Counter(each.drawn for each in steps if each.drawn)
        while len(steps) > STEPS_KEPT or max(draws.values(), default=0) > DRAWS_KEPT:
            draws[steps.pop(0).drawn] -= 1
        self.has_moved = True
