"""What a job is, what it needs of a door, and how one is run."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, Protocol, TypeAlias, TypeVar

from teamsorter_xl.core.arithmetic import exact_decimals
from teamsorter_xl.core.budget import Watcher
from teamsorter_xl.jobs.memory import (
    flags_to_keep,
    remember,
    tell_of_missing_columns,
    with_kept_flags,
)
from teamsorter_xl.reading.cells.grid import Book, Grid
from teamsorter_xl.reading.findings import Findings
from teamsorter_xl.reading.questions import Question
from teamsorter_xl.reading.settings.advice import Wording
from teamsorter_xl.reading.settings.definitions import RosterSettings
from teamsorter_xl.reading.settings.sheet import read_settings
from teamsorter_xl.report.model import Sheet
from teamsorter_xl.report.ownership import Report, check_format, latest
from teamsorter_xl.report.titles import QUESTIONS

if TYPE_CHECKING:
    from teamsorter_xl.core.models import JobResult

AnyResult = TypeVar("AnyResult", bound="JobResult", covariant=True)


class Input(Protocol):
    """A sheet that has been read."""

    def extract(self) -> Grid:
        """Just the cells that were used, from which the job could be run again."""


class Desk(Protocol):
    """Where a job finds its input and leaves its sheets: files, or a workbook open in Excel."""

    @property
    def book(self) -> Book: ...

    @property
    def folder(self) -> Path | None:
        """The workbook's own. None for an upload, which must not be able to name other files."""

    def previous(self, named: Path | None, findings: Findings) -> Grid | None:
        """The first sheet of the job's last run, as the organiser has left it."""

    def earlier_questions(self, named: Path | None) -> list[Grid]:
        """The Questions sheet of any other workbook that holds the job's last run."""

    def publish(self, report: Report, inputs: Sequence[Input]) -> None: ...


@dataclass(frozen=True)
class Outcome(Generic[AnyResult]):
    result: AnyResult
    verdict: str
    sheets: Callable[[], list[Sheet]]
    warnings: Iterable[str] = ()


@dataclass(frozen=True)
class Prepared(Generic[AnyResult]):
    """A job whose input has been read and found sound."""

    inputs: Sequence[Input]
    solve: Callable[[Watcher | None], Outcome[AnyResult]]


@dataclass(frozen=True)
class Context:
    """What a job's `read` is given."""

    book: Book
    settings: Any
    """An instance of the job's own class of settings."""
    findings: Findings
    previous: Callable[[], Grid | None]
    is_a_check: bool = False
    """Whether it is only being read, so that what solving alone needs may still be missing."""


@dataclass(frozen=True)
class Job(Generic[AnyResult]):
    """All that the doors know of a job."""

    name: str
    """Its command."""
    purpose: str
    button: str
    settings: type[RosterSettings]
    input_title: str
    """The usual title of the sheet that it reads."""
    roles: Sequence[str]
    """The usual titles of the sheets that it writes, the one to show first."""
    file_ending: str
    module: str
    """Has `read(context) -> Prepared`. It is imported on first use, so that commands start fast."""

    def read(
        self, desk: Desk, flags: Mapping[str, Any], findings: Findings, *, is_a_check: bool = False
    ) -> tuple[Context, Prepared[AnyResult]]:
        check_format(desk.book)
        settings = read_settings(self.settings, desk.book, flags, Findings())
        named = Path(settings.previous) if settings.previous else None
        if named and not flags.get("previous"):  # on the Settings sheet
            if desk.folder is None:
                raise findings.fatal("", "Previous results cannot name a file here. Clear it.")
            named = desk.folder / named
        own = filter(None, [latest(desk.book, QUESTIONS)])
        remember([*desk.earlier_questions(named), *own], settings, findings)
        if settings.carries_on:
            flags = with_kept_flags(flags, findings.answers.flags.get(self.name, {}), settings)
        settings = read_settings(self.settings, desk.book, flags, findings)
        if not is_a_check:
            findings.answers.flags[self.name] = flags_to_keep(flags)

        previous = partial(desk.previous, named, findings)
        context = Context(desk.book, settings, findings, previous, is_a_check)
        prepared = import_module(self.module).read(context)
        tell_of_missing_columns(settings, findings)
        return context, prepared


AnyJob: TypeAlias = "Job[JobResult]"


def function_of(button: str) -> str:
    """What it calls in `teamsorter_xl.excel.buttons`: Sort Teams calls `sort_teams`."""
    return button.lower().replace(" ", "_")


@dataclass(frozen=True)
class JobRun(Generic[AnyResult]):
    result: AnyResult
    verdict: str
    warnings: list[str]
    notes: list[str]
    settings: RosterSettings
    questions: list[Question]
    """Those that are open, though they did not stop the run."""


@exact_decimals()
def run_job(
    job: Job[AnyResult],
    desk: Desk,
    flags: Mapping[str, Any],
    watcher: Watcher | None,
    wording: Wording,
) -> JobRun[AnyResult]:
    context, prepared = job.read(desk, flags, Findings())
    outcome, findings = prepared.solve(watcher), context.findings
    for warning in outcome.warnings:
        findings.warn(warning)
    desk.publish(Report(job.roles, outcome.sheets, findings), prepared.inputs)
    warnings = findings.worded_warnings(wording)
    return JobRun(
        outcome.result,
        outcome.verdict,
        warnings,
        findings.notes,
        context.settings,
        findings.open_questions,
    )
