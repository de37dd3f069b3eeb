"""What the template's buttons run. Saved workbooks call these by name, so the names stay."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from teamsorter_xl.core.wording import quoted
from teamsorter_xl.excel.calls import ExcelError
from teamsorter_xl.excel.clicking import MOST_LINES, run_click, say
from teamsorter_xl.excel.desk import ExcelDesk, paint_placement, paint_report
from teamsorter_xl.excel.live_book import LiveBook, set_status
from teamsorter_xl.jobs.catalogue import JOBS, TEAM_JOBS
from teamsorter_xl.jobs.check import Check
from teamsorter_xl.jobs.doubles.fill_dates import filled_dates
from teamsorter_xl.jobs.job import AnyJob, function_of, run_job
from teamsorter_xl.jobs.publishing import JustQuestions
from teamsorter_xl.jobs.recording import record
from teamsorter_xl.jobs.sharing.parcels import jobs_to_share, parcel_of
from teamsorter_xl.jobs.undo import REDO, UNDO, last_job, step
from teamsorter_xl.reading.findings import Findings, SheetError
from teamsorter_xl.reading.settings.advice import on_the_sheet
from teamsorter_xl.report.ledger import Ledger
from teamsorter_xl.report.ownership import is_as_written
from teamsorter_xl.report.placing import Placement, free_title_for_the_old


def __getattr__(name: str) -> Callable[[], None]:
    """Each job has a function named after its button."""
    for job in JOBS:
        for caption, flags in job.buttons.items():
            if function_of(caption) == name:
                return partial(_click, partial(_run, job, flags))
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def check_roster() -> None:
    _click(_check)


def fill_dates() -> None:
    _click(_fill_dates)


def record_teams() -> None:
    _click(_record)


def undo() -> None:
    _click(partial(_step, UNDO), is_undo=True)


def redo() -> None:
    _click(partial(_step, REDO))


def share() -> None:
    _click(_share)


def _click(action: Callable[[LiveBook], None], *, is_undo: bool = False) -> None:
    def showing_problems(live: LiveBook) -> None:
        try:
            action(live)
        except SheetError as error:
            _show_problems(live, error)

    run_click(showing_problems, is_undo=is_undo)


def _check(live: LiveBook) -> None:
    check = Check(live, lambda job: ExcelDesk(job, live), {})
    lines = check.lines(on_the_sheet)
    _write_questions(live, check.findings)
    say(live.book, lines, "info")


def _fill_dates(live: LiveBook) -> None:
    findings = Findings()
    filled = filled_dates(live, findings)
    title, said = filled.sheet.title, [filled.summary]
    is_there = title in live.titles
    aside = {}
    if is_there and (
        filled.loses_something or live.formulas(title) or live.objects_on(title) is None
    ):
        aside[title] = free_title_for_the_old(title, live.taken_titles)
        said.append(f"The sheet as it was is kept as {quoted(aside[title])}.")
    paint_placement(live, Placement([filled.sheet], aside))
    say(live.book, [*said, *findings.worded_warnings(on_the_sheet)], "info")


def _job_in_view(live: LiveBook) -> AnyJob:
    """Of those that read the sheet that the button is on, or else of all, the last to run."""
    title = live.active_title
    return last_job(live, [job for job in JOBS if job.input_title == title] or JOBS)


def _record(live: LiveBook) -> None:
    job = last_job(live, TEAM_JOBS)
    say(live.book, record(job, ExcelDesk(job, live), {}), "info")


def _step(direction: int, live: LiveBook) -> None:
    job = _job_in_view(live)
    say(live.book, step(job, ExcelDesk(job, live), direction), "info")


def _share(live: LiveBook) -> None:
    from teamsorter_xl.files.share.folder import write_parcel

    job, source = _job_in_view(live), live.path
    jobs = jobs_to_share(job, live)
    said = []
    for parcel in [parcel_of(own, ExcelDesk(own, live), {}, source.stem) for own in jobs]:
        said.append(write_parcel(parcel, source, None).summary)
        said += parcel.findings.worded_warnings(on_the_sheet)
    say(live.book, said, "info")


def _run(job: AnyJob, flags: Mapping[str, Any], live: LiveBook) -> None:
    shown = -1

    def watch(done: float) -> bool:
        nonlocal shown
        if (tenths := int(done * 10)) > shown:
            shown = tenths
            set_status(live.book, f"searching, {tenths * 10}% of the most it will take")
        return False

    run = run_job(job, ExcelDesk(job, live), flags, watch, on_the_sheet)
    _remove_problems_sheet(live)
    if said := [*run.warnings, *filter(None, [run.replaced]), *(run.changes or ())]:
        say(live.book, [run.verdict, *said], "info")


def _show_problems(live: LiveBook, error: SheetError) -> None:
    problems, title = error.problems, _write_questions(live, error.findings)
    lines = ["Nothing was changed. Please mend this first:"]
    lines += (problem.worded(on_the_sheet) for problem in problems)
    if title and any(problem.question for problem in problems):
        lines[0] = f"Nothing was changed. Please answer on the sheet {title}, then click again."
    elif title and len(lines) > MOST_LINES:
        lines[0] = f"There are {len(problems):,} things to mend. The sheet {title} lists them all."
    else:
        sheet, _, cell = problems[0].place.rpartition("!")
        if sheet in live.titles:
            live.show(sheet, cell)
    say(live.book, lines, "critical")


def _write_questions(live: LiveBook, findings: Findings) -> str | None:
    """Returns its title, unless no sheet can be added."""
    if live.is_locked:
        return None
    _remove_problems_sheet(live)
    return paint_report(live, JustQuestions(findings))


def _remove_problems_sheet(live: LiveBook) -> None:
    """A workbook of format 1 may still have one."""
    stamp = Ledger.of(live).stamp("Problems")
    with suppress(ExcelError):  # the next click tries again
        if stamp and stamp.title in live.titles and is_as_written(live, stamp):
            live.delete(stamp.title)
            live.titles.remove(stamp.title)
