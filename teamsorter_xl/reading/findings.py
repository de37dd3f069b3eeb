"""What reading a sheet has to tell its owner."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from teamsorter_xl.core.errors import InputError


@dataclass(frozen=True)
class Problem:
    place: str
    """A cell such as `Roster!B7`, a sheet, or nothing."""
    message: str

    def __str__(self) -> str:
        return f"{self.place}: {self.message}" if self.place else self.message


class SheetError(InputError):
    """All of the problems that were found, one a line."""

    def __init__(self, problems: Sequence[Problem]) -> None:
        super().__init__("\n".join(map(str, problems)))
        self.problems = list(problems)


@dataclass
class Findings:
    problems: list[Problem] = field(default_factory=list)
    """These stop the run."""
    warnings: list[str] = field(default_factory=list)
    """Shown beside the verdict."""
    notes: list[str] = field(default_factory=list)
    """What was used, ignored and assumed."""
    unapplied: list[str] = field(default_factory=list)
    """In a few words each, what the organiser asked for that the result takes no account of."""

    def not_applied(self, in_short: str, *warnings: str) -> None:
        self.unapplied.append(in_short)
        self.warnings[:0] = warnings

    def problem(self, place: str, message: str) -> None:
        self.problems.append(Problem(place, message))

    def fatal(self, place: str, message: str) -> SheetError:
        """An error to raise for a problem that reading cannot get past."""
        self.problem(place, message)
        return SheetError(self.problems)

    def stop_on_problems(self) -> None:
        if self.problems:
            raise SheetError(list(dict.fromkeys(self.problems)))
