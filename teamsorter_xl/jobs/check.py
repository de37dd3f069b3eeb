"""Show how a workbook is read, without solving anything."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from teamsorter_xl.core.arithmetic import exact_decimals
from teamsorter_xl.core.wording import list_of
from teamsorter_xl.jobs.catalogue import JOBS
from teamsorter_xl.jobs.job import AnyJob
from teamsorter_xl.jobs.running import read_job
from teamsorter_xl.reading.cells.grid import Book
from teamsorter_xl.reading.findings import Findings, SheetError
from teamsorter_xl.reading.settings.advice import Wording
from teamsorter_xl.season.season import Season


class ReadingReport:
    """The report of `check`, on how each job that finds input in a workbook reads it."""

    @exact_decimals()
    def __init__(
        self, book: Book, season_for: Callable[[AnyJob], Season], flags: Mapping[str, Any]
    ) -> None:
        """Read the input of each of those jobs, and keep any problems in `findings`."""
        self.findings, self._jobs = Findings(), jobs_for(book, flags)
        for job in self._jobs:
            with suppress(SheetError):
                read_job(
                    job, season_for(job), job.flags_among(flags), self.findings, is_a_check=True
                )

    def lines(self, wording: Wording) -> list[str]:
        """Return the lines to print: what is ready to run, then the warnings and the notes.

        Raises:
            SheetError: The input has problems that would stop a run.
        """
        self.findings.stop_on_problems()
        ready = list_of(
            f"the {job.input_title.lower()} is ready to {job.name}" for job in self._jobs
        )
        messages = [
            *self.findings.warning_messages(wording),
            *self.findings.notices_and_notes(wording),
        ]
        return [f"{ready.capitalize()}.", *dict.fromkeys(messages)]

    def as_data(self) -> dict[str, Any]:
        """Return the players, columns, questions, problems, warnings and notes for JSON."""
        findings, sheets = self.findings, list(self.findings.sheets_read.values())
        return {
            "players": sheets[0].players() if sheets else [],
            "columns": [
                {"header": reading.header, "read_as": reading.read_as, "sheet": title}
                for title, sheet in findings.sheets_read.items()
                for reading in sheet.readings()
            ],
            **doubts_as_data(findings),
            "warnings": findings.warning_messages(),
            "notes": findings.notices_and_notes(),
        }


def doubts_as_data(findings: Findings) -> dict[str, Any]:
    """Return the open questions and the other problems as plain data for JSON.

    The questions that stop a run come first.
    """
    return {
        "questions": [
            {
                "text": question.text,
                "place": question.place,
                "stops": question.stops,
                "has_default": question.has_default,
                "choices": [
                    {"text": text, "flags": ["--answer", question.flag_value(answer)]}
                    for answer, text in question.choices.items()
                ],
            }
            for question in sorted(findings.open_questions, key=lambda question: not question.stops)
        ],
        "problems": [
            problem.message_with_place()
            for problem in dict.fromkeys(findings.problems)
            if not problem.question
        ],
    }


def jobs_for(book: Book, flags: Mapping[str, Any]) -> list[AnyJob]:
    """Return the jobs that a workbook has input for.

    If its main list is an availability sheet, that is the doubles schedule alone. Otherwise Sort
    Teams always comes first, and the schedule follows if an Availability sheet is filled in.
    """
    default, others = JOBS[0], [job for job in JOBS if job.input_title != JOBS[0].input_title]
    sole_jobs = [job for job in others if job.code.recognises(book, flags)]
    return sole_jobs[:1] or [default, *(job for job in others if job.code.has_input(book))]
