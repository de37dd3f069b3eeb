"""What reading a sheet has to tell its owner."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Protocol

from teamsorter_xl.core.errors import InputError
from teamsorter_xl.core.wording import quoted
from teamsorter_xl.reading.questions import Answers, ColumnReading, Question, fit_for_a_key, key_of
from teamsorter_xl.reading.settings.advice import Advice, Wording, either_way


@dataclass(frozen=True)
class Problem:
    place: str
    """A cell such as `Roster!B7`, a sheet, or nothing."""
    cause: str
    advice: tuple[Advice, ...] = ()
    """The settings that would mend it, the likeliest first."""
    question: Question | None = None
    """Where an answer would mend it."""

    def message(self, wording: Wording | None = either_way) -> str:
        """With no wording, for a door that has no settings."""
        if wording is None:
            return self.cause
        advice = (each.worded(wording) for each in self.advice)
        return " ".join([self.cause, *advice]) + (
            wording.choices(self.question) if self.question else ""
        )

    def worded(self, wording: Wording | None = either_way) -> str:
        return f"{self.place}: {self.message(wording)}" if self.place else self.message(wording)


class SheetError(InputError):
    """All of the problems that were found, one a line."""

    def __init__(self, findings: "Findings") -> None:
        self.findings, self.problems = findings, list(dict.fromkeys(findings.problems))
        super().__init__("\n".join(problem.worded() for problem in self.problems))


class PartlyRead(Protocol):
    """A sheet as far as it has been read."""

    register: dict[str, bool]

    def readings(self) -> list[ColumnReading]: ...

    def players(self) -> list[dict[str, object]]: ...


@dataclass
class Findings:
    answers: Answers = field(default_factory=Answers)
    asked: dict[Question, str | None] = field(default_factory=dict)
    """Each doubt that came up, with its answer if there is one."""
    shown: dict[str, PartlyRead] = field(default_factory=dict)
    """By title."""
    problems: list[Problem] = field(default_factory=list)
    """These stop the run."""
    warnings: list[Problem] = field(default_factory=list)
    """These are shown beside the verdict."""
    notes: list[str] = field(default_factory=list)
    """What was used, ignored and assumed."""
    unapplied: list[str] = field(default_factory=list)
    """In a few words each, what the organiser asked for that the result takes no account of."""
    _keys_asked: set[str] = field(default_factory=set)

    def problem(self, place: str, cause: str, *advice: Advice) -> None:
        self.problems.append(Problem(place, cause, advice))

    def ask(self, question: Question, accepts: Callable[[str], object] | None = None) -> str | None:
        """The answer, if it is known. Otherwise the question is put, once however often it arises.

        `accepts` says whether an answer that is not among the choices will do.
        """
        question = replace(question, key=" ".join(fit_for_a_key(question.key).split()))
        typed = self.answers.to(question.key)
        answer = question.chosen_by(typed) or (
            typed if typed and accepts and accepts(typed) else None
        )
        if typed and answer is None:
            question = replace(
                question, text=f"{question.text} The answer {quoted(typed)} does not fit."
            )
        if key_of(question.key) not in self._keys_asked:
            self._keys_asked.add(key_of(question.key))
            self.asked[question] = answer
            if answer is None and question.stops:
                self.problems.append(Problem(question.place, question.text, question=question))
        return answer

    def settle(self, question: Question, accepts: Callable[[str], object] | None = None) -> str:
        """Until it is answered, reading goes on with the first choice, to find all else."""
        return self.ask(question, accepts) or next(iter(question.choices))

    def take_up(self, other: "Findings", is_wanted: Callable[[Question], bool]) -> None:
        """Ask here too some of the questions that came up in a reading on the side."""
        for question in filter(is_wanted, other.asked):
            self.ask(question)

    @property
    def open_questions(self) -> list[Question]:
        return [question for question, answer in self.asked.items() if answer is None]

    def fatal(self, place: str, cause: str, *advice: Advice) -> SheetError:
        """An error to raise for a problem that reading cannot get past."""
        self.problem(place, cause, *advice)
        return SheetError(self)

    def stop_on_problems(self) -> None:
        if self.problems:
            raise SheetError(self)

    def warn(self, cause: str, *advice: Advice) -> None:
        self.warnings.append(Problem("", cause, advice))

    def not_applied(self, in_short: str, *causes: str) -> None:
        self.unapplied.append(in_short)
        self.warnings[:0] = (Problem("", cause) for cause in causes)

    def worded_warnings(self, wording: Wording = either_way) -> list[str]:
        return [warning.worded(wording) for warning in self.warnings]
