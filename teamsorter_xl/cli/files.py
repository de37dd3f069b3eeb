"""Carry out the commands that run a job on spreadsheets, or check how they are read."""

import json
import os
import re
import sys
from argparse import Namespace
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar, cast

from teamsorter_xl.cli.asking import ask, can_ask
from teamsorter_xl.cli.progress import watch_progress
from teamsorter_xl.core.errors import FileError, TeamSorterError
from teamsorter_xl.core.models import JobResult
from teamsorter_xl.core.wording import count_of
from teamsorter_xl.files.headless import WorkbookRun, run_on_file
from teamsorter_xl.files.locating import FileRequest, LocatedSeason
from teamsorter_xl.files.opening import open_book, read_bytes
from teamsorter_xl.files.season_file import apply_to_season
from teamsorter_xl.files.text_file import decode_text
from teamsorter_xl.jobs.catalogue import JOBS, SCHEDULE, settings_of_command
from teamsorter_xl.jobs.check import ReadingReport
from teamsorter_xl.jobs.job import AnyJob
from teamsorter_xl.reading.findings import Problem, SheetError
from teamsorter_xl.reading.questions import Question
from teamsorter_xl.reading.settings.advice import at_a_terminal
from teamsorter_xl.reading.settings.definitions import SeasonSettings, settings_of
from teamsorter_xl.report.documents import CalendarSet
from teamsorter_xl.season.lists.players import identities_in
from teamsorter_xl.season.season import Season

Done = TypeVar("Done")

_MOST_SUMMARY_LINES, _MOST_QUESTIONS, _MOST_CHOICES = 40, 3, 8


def run(options: Namespace) -> int:
    """Run a job on each file, write its workbook and print the result.

    With `--json`, a workbook is written only if asked for. A bad file does not stop the rest.
    Return 1 if any file failed, or else 0.
    """
    job, several = options.job, len(options.files) > 1
    for flag in ("ics", "previous") if several else ():
        if getattr(options, flag, None):
            options.usage_error(f"--{flag} takes one file at a time")
    if several and options.output and not os.path.isdir(options.output):  # noqa: PTH112 (it never raises)
        options.usage_error("with several files, -o must be a folder that exists")
    flags = _read_tonight_files(
        {s.name: getattr(options, s.name, None) for s in settings_of_command(job)}
    )
    failed = False
    for source in options.files:
        try:
            run = _run_on_one_file(options, source, flags)
            if getattr(options, "ics", None):
                _write_calendars(run, source, options.ics)
        except TeamSorterError as error:
            print_error(source, error)
            failed = True
            continue
        prefix = f"{source}: " if several else ""
        if options.json:
            _print_what_needs_attention(run, prefix)
            print(run.result.to_json(None if several else 2), flush=True)
        else:
            # Below a long list of teams is where the eye comes to rest.
            print(_summary(run), flush=True)
            _print_what_needs_attention(run, prefix)
            print(f"Wrote {run.path} (seed {run.result.seed}).", flush=True)
    return int(failed)


def _print_what_needs_attention(run: WorkbookRun[Any], prefix: str) -> None:
    """Print a run's warnings, notices and open questions on standard error."""
    for message in dict.fromkeys([*run.warnings, *run.notices]):
        print(prefix + message, file=sys.stderr)
    _print_questions(run.questions)


def check(options: Namespace) -> int:
    """Print how each file is read, without solving. Return 1 if any failed, or else 0."""
    flags = _read_tonight_files({s.name: getattr(options, s.name, None) for s in settings_of()})
    failed = False
    for source in options.files:
        try:
            book = open_book(source, JOBS[0].input_title)
            checked = ReadingReport(book, partial(_season_to_check, source, flags), flags)
            if options.json:
                indent = None if options.files[1:] else 2
                print(json.dumps(checked.as_data(), indent=indent, ensure_ascii=False))
            else:
                print(f"{source}: " + "\n  ".join(checked.lines(at_a_terminal)))
                _print_questions(checked.findings.open_questions)
        except TeamSorterError as error:
            print_error(source, error)
            failed = True
    return int(failed)


def _season_to_check(source: Path, flags: dict[str, Any], job: AnyJob) -> Season:
    """Return the season that a run of this job on the file would start from."""
    return LocatedSeason(FileRequest(source, flags, job, is_a_run=True)).season


def _read_tonight_files(flags: dict[str, Any]) -> dict[str, Any]:
    """Return the flags with each file named by `--tonight` replaced by its text.

    Only at the command line may that list be a file, or `-` for standard input.
    """

    def list_text(given: str) -> str:
        """Return the text of the file or standard input that `given` names, or else `given`."""
        is_a_file = os.path.isfile(given) or re.fullmatch(r"[^\n,]+\.(?:txt|csv)", given)  # noqa: PTH113 (it never raises)
        if not is_a_file and given != "-":
            return given
        try:
            data = read_bytes(given if is_a_file else sys.stdin.buffer)
            if not data.strip():
                raise FileError("This list is empty.")
            return decode_text(data)
        except FileError as error:
            raise FileError(f"{given}: {error}") from None

    return (
        flags | {"tonight": [*map(list_text, flags["tonight"])]} if flags.get("tonight") else flags
    )


def _run_on_one_file(options: Namespace, source: Path, flags: dict[str, Any]) -> WorkbookRun[Any]:
    """Run the job on a file with a progress bar, asking any questions, and return the run."""

    def attempt(flags: dict[str, Any]) -> WorkbookRun[Any]:
        target = source if options.in_place else options.output
        with watch_progress() as watcher:
            return run_on_file(
                options.job,
                source,
                target,
                flags,
                watcher,
                at_a_terminal,
                write_by_default=not options.json,
            )

    return retry_with_answers(attempt, flags)


def retry_with_answers(attempt: Callable[[dict[str, Any]], Done], flags: dict[str, Any]) -> Done:
    """Call `attempt` with the flags, asking each question that stops it, and return its value.

    Each answer is added to the flags for the next try. The error is raised again if nobody is at a
    terminal, the input ends, or some problem is not a question.
    """
    while True:
        try:
            return attempt(flags)
        except SheetError as error:
            question = error.problems[0].question
            if not all(p.question for p in error.problems) or not question or not can_ask():
                raise
            if (answer := ask(question)) is None:
                raise
            flags = flags | {"answer": [*(flags.get("answer") or ()), question.flag_value(answer)]}


def _print_questions(questions: list[Question]) -> None:
    """Print the first few open questions and their choices on standard error."""
    for question in questions[:_MOST_QUESTIONS]:
        shorter = replace(question, choices=dict(islice(question.choices.items(), _MOST_CHOICES)))
        text = Problem(question.place, question.text, question=shorter).message_with_place(
            at_a_terminal
        )
        print(text, file=sys.stderr)
        if more := len(question.choices) - len(shorter.choices):
            print(f"    The Questions sheet has {count_of(more, 'more choice')}.", file=sys.stderr)
    if more := len(questions[_MOST_QUESTIONS:]):
        print(f"The Questions sheet has {count_of(more, 'more question')}.", file=sys.stderr)


def _write_calendars(run: WorkbookRun[Any], source: Path, folder: Path) -> None:
    """Write each player's calendar for a doubles run into `folder`.

    The season is saved again if the run wrote a workbook, and a line on what was written is added
    to the run's notices.
    """
    from teamsorter_xl.files.calendars import write_calendars
    from teamsorter_xl.report.doubles.appointments import appointments_of

    settings, result = cast(SeasonSettings, run.settings), run.result
    off = result.rained_out or []
    # Somebody who has left is no longer among the players, but keeps the games that they played.
    played = (name for game in result.sessions if game.kept for name in game.players)
    names = list(dict.fromkeys([*(player.name for player in result.players), *played]))
    appointments = appointments_of(names, result.sessions, settings.minutes)
    dates = {court.date for court in (*result.sessions, *result.empty_courts, *off)}
    corrected = {
        game.date for game in (*(session for session in result.sessions if session.kept), *off)
    }

    def write(season: Season) -> str:
        identities = identities_in(season.memory.register(SCHEDULE.input_title))
        calendars = CalendarSet(
            appointments, dates, corrected, settings.time_zone, SCHEDULE.name, identities
        )
        return write_calendars(calendars, folder, source, season)

    wanted = FileRequest(run.path or source, {}, SCHEDULE, reads_the_list=False)
    run.notices.append(apply_to_season(wanted, write, writes=run.path is not None)[0])


def print_error(source: Path, error: TeamSorterError) -> None:
    """Print an error about a file on standard error, with a line for each problem."""
    problems = error.problems if isinstance(error, SheetError) else []
    first, *more = [problem.message_with_place(at_a_terminal) for problem in problems] or [
        str(error)
    ]
    lines = [f"{len(more) + 1} things to settle:", first, *more] if more else [first]
    print(f"{source}: " + "\n  ".join(lines), file=sys.stderr)


def _summary(run: WorkbookRun[JobResult]) -> str:
    """Return the text to print after a run: verdict, start of the result, and any changes."""
    lines = run.summary.splitlines()
    if len(lines) > _MOST_SUMMARY_LINES:
        lines[_MOST_SUMMARY_LINES:] = ["..."]
    if run.changes is not None:
        lines += ["", "What changed:", *(run.changes or ["Nothing."])]
    return "\n".join(["", run.verdict, "", *lines, ""])
