"""The teams, the schedule and the answers that go from an old workbook into a new template."""

from contextlib import suppress
from pathlib import Path

from teamsorter_xl.core.errors import InputError
from teamsorter_xl.files.desk import FileDesk
from teamsorter_xl.files.opening import FileBook
from teamsorter_xl.jobs.catalogue import JOBS
from teamsorter_xl.jobs.job import AnyJob
from teamsorter_xl.jobs.publishing import JustQuestions, OldResult, Report
from teamsorter_xl.reading.cells.grid import Book
from teamsorter_xl.reading.findings import Findings
from teamsorter_xl.reading.questions import Answers
from teamsorter_xl.reading.questions_sheet import read_answers
from teamsorter_xl.report.ledger import latest
from teamsorter_xl.report.ownership import Shown
from teamsorter_xl.report.titles import QUESTIONS


def answers_in(book: FileBook, source: Path, given: Answers) -> Answers:
    answers = Answers()
    sheets = [grid for job in JOBS for grid in _desk(job, book, source).earlier_questions(None)]
    for grid in (*sheets, *filter(None, [latest(book, QUESTIONS)])):
        answers.update(read_answers(grid))
    answers.update(given)
    return answers


def carried_results(
    book: FileBook, source: Path, answers: Answers, notes: list[str]
) -> list[Report]:
    """With their edits, and the results before them."""
    reports: list[Report] = []
    for job in JOBS:
        holder: Book = book
        with suppress(InputError):  # the file's own, where an output of it is in doubt
            earlier = _desk(job, book, source).earlier(None, Findings())
            holder = earlier.book if earlier else book
        shown = Shown(holder, job.results)
        if shown.record:
            entries = shown.entries
            position = [entry.is_shown for entry in entries].index(True)
            reports.append(
                OldResult(job.results, Findings(), job.view_class, entries, position, shown.record)
            )
            notes.append(
                f"Copied the {job.results.noun}. To carry on from there, click "
                f"{next(iter(job.other_buttons))} or add --keep. {job.button} starts afresh."
            )
    return reports + [JustQuestions(Findings(answers))] * bool(answers.columns or answers.questions)


def _desk(job: AnyJob, book: FileBook, source: Path) -> FileDesk:
    return FileDesk(job, book, source, None, writes=False)
