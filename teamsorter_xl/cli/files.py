"""The commands that work on spreadsheets."""

import os
import sys
from argparse import Namespace
from pathlib import Path
from typing import Any, cast

from teamsorter_xl.cli.progress import watching
from teamsorter_xl.core.errors import TeamSorterError
from teamsorter_xl.core.models import JobResult
from teamsorter_xl.core.wording import counted
from teamsorter_xl.files.desk import FileDesk
from teamsorter_xl.files.headless import WorkbookRun, run_on_file
from teamsorter_xl.files.opening import open_book
from teamsorter_xl.jobs.catalogue import JOBS
from teamsorter_xl.jobs.check import check_input, job_for
from teamsorter_xl.reading.findings import SheetError
from teamsorter_xl.reading.settings.advice import Advice, as_a_flag, on_the_sheet
from teamsorter_xl.reading.settings.definitions import SeasonSettings, Setting, settings_of

_MOST_SUMMARY_LINES = 40


def run(options: Namespace) -> int:
    """A bad file does not stop the rest."""
    job, several = options.job, len(options.files) > 1
    for flag in ("ics", "previous") if several else ():
        if getattr(options, flag, None):
            options.usage_error(f"--{flag} takes one file at a time")
    if several and options.output and not os.path.isdir(options.output):  # noqa: PTH112 (it never raises)
        options.usage_error("with several files, -o must be a folder that exists")
    flags = {s.name: getattr(options, s.name, None) for s in settings_of(job.settings)}
    failed = False
    for source in options.files:
        target = source if options.in_place else options.output
        try:
            with watching() as watcher:
                run = run_on_file(
                    job, source, target, flags, watcher, _wording, write_by_default=not options.json
                )
            if getattr(options, "ics", None):
                _write_calendars(run, source, options.ics)
        except TeamSorterError as error:
            _report(source, error)
            failed = True
            continue
        for note in (*run.notes, *run.warnings):
            print(f"{source}: {note}" if several else note, file=sys.stderr)
        print(
            run.result.to_json(None if several else 2) if options.json else _summary(run),
            flush=True,
        )
    return int(failed)


def check(options: Namespace) -> int:
    flags = {setting.name: getattr(options, setting.name, None) for setting in settings_of()}
    failed = False
    for source in options.files:
        try:
            job = job_for(book := open_book(source, JOBS[0].input_title), flags)
            lines = check_input(
                job, FileDesk(job, book, source, None, writes=False), flags, _wording
            )
            print(f"{source}: " + "\n  ".join(lines))
        except TeamSorterError as error:
            _report(source, error)
            failed = True
    return int(failed)


def _write_calendars(run: WorkbookRun[Any], source: Path, folder: Path) -> None:
    from teamsorter_xl.files.calendars import write_calendars, zone_for

    settings = cast(SeasonSettings, run.settings)
    zone = zone_for(settings.time_zone)
    written = write_calendars(run.result, folder, source, settings.minutes, zone)
    times = f"Their times are in {zone}."
    if zone is None:
        times = f"Their times have no zone. {Advice('To give one', 'time_zone').worded(_wording)}"
    run.notes.append(f"Wrote {counted(written, 'calendar')} in {folder}. {times}")


def _wording(setting: Setting, value: str) -> str:
    return f"add {as_a_flag(setting, value)}, or {on_the_sheet(setting, value)}"


def _report(source: Path, error: TeamSorterError) -> None:
    problems = error.problems if isinstance(error, SheetError) else []
    first, *more = [problem.worded(_wording) for problem in problems] or [str(error)]
    lines = [f"{len(more) + 1} things to mend:", first, *more] if more else [first]
    print(f"{source}: " + "\n  ".join(lines), file=sys.stderr)


def _summary(run: WorkbookRun[JobResult]) -> str:
    lines = run.result.summary().splitlines()
    if len(lines) > _MOST_SUMMARY_LINES:
        lines[_MOST_SUMMARY_LINES:] = ["..."]
    return "\n".join(
        ["", run.verdict, "", *lines, "", f"Wrote {run.path} (seed {run.result.seed})."]
    )
