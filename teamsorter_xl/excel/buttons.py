"""What the template's buttons run. Saved workbooks call these by name, so the names stay."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from teamsorter_xl.core.wording import quoted
from teamsorter_xl.excel.clicking import MOST_LINES, run_click, say
from teamsorter_xl.excel.live_book import LiveBook, set_status
from teamsorter_xl.excel.seasons import paint_placement, save, season_of
from teamsorter_xl.files.workbooks import offer_file
from teamsorter_xl.jobs import import_list as importing
from teamsorter_xl.jobs import new_season as ending
from teamsorter_xl.jobs import undo as stepping
from teamsorter_xl.jobs.catalogue import JOBS
from teamsorter_xl.jobs.check import ReadingReport
from teamsorter_xl.jobs.doubles.fill_dates import filled_dates
from teamsorter_xl.jobs.job import AnyJob, function_of
from teamsorter_xl.jobs.recording import record
from teamsorter_xl.jobs.running import run_job
from teamsorter_xl.jobs.sharing.mailings import jobs_to_share, parcels_of
from teamsorter_xl.reading.findings import Findings, SheetError
from teamsorter_xl.reading.settings.advice import on_the_sheet
from teamsorter_xl.report.titles import QUESTIONS
from teamsorter_xl.season.season import Season
from teamsorter_xl.season.storage.placing import Placement, free_title_for_the_old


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
    _click(partial(_change, partial(record, flags={})))


def import_list(path: str) -> None:
    """The macro asks for the file, and gives its path as the numbers of its UTF-16 code units."""
    chosen = Path(bytes.fromhex(path).decode("utf-16-be"))

    def merge_in(season: Season) -> list[str]:
        offer_file(season, chosen)
        return importing.import_list(season, {})

    _click(partial(_change, merge_in))


def new_season() -> None:
    _click(partial(_change, partial(ending.new_season, flags={})))


def undo() -> None:
    _click(partial(_change, stepping.undo), is_undo=True)


def redo() -> None:
    _click(partial(_change, stepping.redo))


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
    season = season_of(live)
    check = ReadingReport(live, lambda _: season, {})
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


def _change(change: Callable[[Season], list[str]], live: LiveBook) -> None:
    said = change(season := Season(live))
    say(live.book, [*said, *save(live, season)], "info")


def _share(live: LiveBook) -> None:
    from teamsorter_xl.files.share.folder import write_parcel

    season, source, title = season_of(live), live.path, live.active_title
    # A button on Roster or Availability shares what was made from that sheet.
    jobs = jobs_to_share(season, [job for job in JOBS if job.input_title == title] or JOBS)
    said = []
    for parcel in parcels_of(season, jobs, {}, source.stem):
        said.append(write_parcel(parcel, source, None, season).summary)
        said += parcel.findings.worded_warnings(on_the_sheet)
    warnings = [] if live.is_locked else save(live, season, shows=False)
    say(live.book, [*said, *season.all_news, *warnings], "info")


def _run(job: AnyJob, flags: Mapping[str, Any], live: LiveBook) -> None:
    shown = -1

    def watch(done: float) -> bool:
        nonlocal shown
        if (tenths := int(done * 10)) > shown:
            shown = tenths
            set_status(live.book, f"searching, {tenths * 10}% of the most it will take")
        return False

    run = run_job(job, season := season_of(live), flags, watch, on_the_sheet)
    warnings = [*run.warnings, *save(live, season)]
    said = [*warnings, *season.all_news, *filter(None, [run.replaced]), *(run.changes or ())]
    if said:
        say(live.book, [run.verdict, *dict.fromkeys(said)], "info")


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
    season = Season(live)
    season.questions = findings
    save(live, season)
    stamp = season.memory.stamp(QUESTIONS)
    return stamp.title if stamp else None
