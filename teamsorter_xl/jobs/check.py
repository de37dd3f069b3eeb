"""Show how a workbook is read, without solving anything."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from teamsorter_xl.core.arithmetic import exact_decimals
from teamsorter_xl.core.wording import listed
from teamsorter_xl.jobs.catalogue import JOBS
from teamsorter_xl.jobs.job import AnyJob
from teamsorter_xl.jobs.running import read_job
from teamsorter_xl.reading.cells.grid import Book
from teamsorter_xl.reading.findings import Findings, SheetError
from teamsorter_xl.reading.settings.advice import Wording
from teamsorter_xl.season.season import Season


class ReadingReport:
    """Of every job that the workbook has input for."""

    @exact_decimals()
    def __init__(
        self, book: Book, season_for: Callable[[AnyJob], Season], flags: Mapping[str, Any]
    ) -> None:
        self.findings, self._jobs = Findings(), jobs_for(book, flags)
        for job in self._jobs:
            with suppress(SheetError):
                read_job(
                    job, season_for(job), job.flags_among(flags), self.findings, is_a_check=True
                )

    def lines(self, wording: Wording) -> list[str]:
        """A verdict, then the warnings and the notes. Problems are raised as a run would."""
        self.findings.stop_on_problems()
        ready = listed(
            f"the {job.input_title.lower()} is ready to {job.name}" for job in self._jobs
        )
        said = [*self.findings.worded_warnings(wording), *self.findings.notes]
        return [f"{ready.capitalize()}.", *dict.fromkeys(said)]

    def as_data(self) -> dict[str, Any]:
        findings, sheets = self.findings, list(self.findings.shown.values())
        return {
            "players": sheets[0].players() if sheets else [],
            "columns": [
                {"header": reading.header, "read_as": reading.read_as, "sheet": title}
                for title, sheet in findings.shown.items()
                for reading in sheet.readings()
            ],
            **doubts_as_data(findings),
            "warnings": findings.worded_warnings(),
            "notes": findings.notes,
        }


def doubts_as_data(findings: Findings) -> dict[str, Any]:
    """The open questions, those that stop a run first, and the other problems."""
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
            for question in sorted(findings.open_questions, key=lambda own: not own.stops)
        ],
        "problems": [p.worded() for p in dict.fromkeys(findings.problems) if not p.question],
    }


def jobs_for(book: Book, flags: Mapping[str, Any]) -> list[AnyJob]:
    """A job's module says whether the workbook is for it alone, or else also for it."""
    usual, others = JOBS[0], [job for job in JOBS if job.input_title != JOBS[0].input_title]
    alone = [job for job in others if job.code.recognises(book, flags)]
    return alone[:1] or [usual, *(job for job in others if job.code.has_input(book))]
