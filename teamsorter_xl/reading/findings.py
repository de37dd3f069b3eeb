"""What reading a sheet has to tell its owner."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from teamsorter_xl.core.errors import InputError
from teamsorter_xl.reading.settings.advice import Advice, Wording, either_way


@dataclass(frozen=True)
class Problem:
    place: str
    """A cell such as `Roster!B7`, a sheet, or nothing."""
    cause: str
    advice: tuple[Advice, ...] = ()
    """The settings that would mend it, the likeliest first."""

    def message(self, wording: Wording | None = either_way) -> str:
        """With no wording, for a door that has no settings."""
        return " ".join([self.cause, *(each.worded(wording) for each in self.advice if wording)])

    def worded(self, wording: Wording | None = either_way) -> str:
        return f"{self.place}: {self.message(wording)}" if self.place else self.message(wording)


class SheetError(InputError):
    """All of the problems that were found, one a line."""

    def __init__(self, problems: Sequence[Problem]) -> None:
        self.problems = list(dict.fromkeys(problems))
        super().__init__("\n".join(problem.worded() for problem in self.problems))


@dataclass
class Findings:
    problems: list[Problem] = field(default_factory=list)
    """These stop the run."""
    warnings: list[Problem] = field(default_factory=list)
    """These are shown beside the verdict."""
    notes: list[str] = field(default_factory=list)
    """What was used, ignored and assumed."""
    unapplied: list[str] = field(default_factory=list)
    """In a few words each, what the organiser asked for that the result takes no account of."""

    def problem(self, place: str, cause: str, *advice: Advice) -> None:
        self.problems.append(Problem(place, cause, advice))

    def fatal(self, place: str, cause: str, *advice: Advice) -> SheetError:
        """An error to raise for a problem that reading cannot get past."""
        self.problem(place, cause, *advice)
        return SheetError(self.problems)

    def stop_on_problems(self) -> None:
        if self.problems:
            raise SheetError(self.problems)

    def warn(self, cause: str, *advice: Advice) -> None:
        self.warnings.append(Problem("", cause, advice))

    def not_applied(self, in_short: str, *causes: str) -> None:
        self.unapplied.append(in_short)
        self.warnings[:0] = (Problem("", cause) for cause in causes)

    def worded_warnings(self, wording: Wording = either_way) -> list[str]:
        return [warning.worded(wording) for warning in self.warnings]
