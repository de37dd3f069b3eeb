"""The page's tasks. The browser holds the files, and sends them with each."""

from base64 import b64encode
from contextlib import suppress
from dataclasses import replace
from http import HTTPStatus
from typing import Any

from pydantic import TypeAdapter, ValidationError

from teamsorter_xl.core.arithmetic import exact_decimals
from teamsorter_xl.core.budget import Watcher
from teamsorter_xl.core.errors import InputError, TeamSorterError
from teamsorter_xl.core.packing import digest_of
from teamsorter_xl.files.opening import known_suffix
from teamsorter_xl.files.saving import safe_stem
from teamsorter_xl.files.share.contents import files_of, zipped
from teamsorter_xl.files.uploads import uploaded_season
from teamsorter_xl.files.workbooks import Source, saved, season_from
from teamsorter_xl.jobs import import_list as importing
from teamsorter_xl.jobs import new_season as ending
from teamsorter_xl.jobs import recording
from teamsorter_xl.jobs import undo as stepping
from teamsorter_xl.jobs.catalogue import JOBS, latest_job, without_endings
from teamsorter_xl.jobs.check import jobs_for
from teamsorter_xl.jobs.editing import NOT_THERE, Editing, edit
from teamsorter_xl.jobs.sharing.mailings import parcels_of
from teamsorter_xl.jobs.survey import ListSurvey
from teamsorter_xl.reading.findings import Findings, SheetError
from teamsorter_xl.reading.settings.advice import for_the_page
from teamsorter_xl.reading.settings.definitions import ANSWERS
from teamsorter_xl.report.documents import Mailing
from teamsorter_xl.report.record import Record
from teamsorter_xl.report.screen import Spot
from teamsorter_xl.season.flags import ADDING_UP
from teamsorter_xl.season.season import Season
from teamsorter_xl.season.storage.drawing import needs_saving
from teamsorter_xl.web import describing
from teamsorter_xl.web.messages import Order, Reply
from teamsorter_xl.web.running import (
    job_of,
    name_of,
    run_within_the_limit,
    source_of,
)

_SWAP, _TYPED = TypeAdapter(tuple[Spot, Spot]), TypeAdapter(list[tuple[Spot, str]])


def open_file(order: Order, watcher: Watcher) -> Reply:
    """Tell which job a new file is for, and who was ticked when it was last used."""
    known_suffix(order.file.name)
    source = source_of(order.file, job_of(order))
    season = source.season
    if season is None or not season.on_the_sheets:
        return Reply.of_data(
            {"job": jobs_for(source.book, {})[0].name, "has_results": False, "ticked": []}
        )
    ticked = describing.last_ticks(season)
    return Reply.of_data({"job": latest_job(season).name, "has_results": True, "ticked": ticked})


@exact_decimals()
def read(order: Order, watcher: Watcher) -> Reply:
    job, flags, season = job_of(order), _flags(order), _season(order)
    reading = describing.reading(job, season, flags)
    ListSurvey(season, flags, Findings()).mark_what_is_outdated()
    shown = {"result": describing.shown_result(job, season), "steps": describing.steps(season)}
    return Reply.of_data({"reading": reading, "renamed": describing.renamed(job, season), **shown})


def run(order: Order, watcher: Watcher) -> Reply:
    job, season = job_of(order), _season(order)
    before = season.record(job.results)
    done = run_within_the_limit(order, job, season, job.flags_among(_flags(order)), watcher)
    drops_changes = before is not None and before.was_changed and done.changes is None
    said = [*season.all_news, *done.warnings]
    return _changed(order, season, [*said, done.replaced] if drops_changes else said)


def import_list(order: Order, watcher: Watcher) -> Reply:
    """Merge `file`, which is a newer list, into `previous`, which may be just the earlier list."""
    season = _season(order)
    return _changed(order, season, importing.import_list(season, _answers(order)))


def new_season(order: Order, watcher: Watcher) -> Reply:
    return _changed(order, season := _season(order), ending.new_season(season, _flags(order)))


def try_swap(order: Order, watcher: Watcher) -> Reply:
    """Its file is just a result's record. That shows the effect far sooner than saving does."""
    job = job_of(order)
    if (shown := Record.unpacked(order.file.data.decode("ascii", "replace"))) is None:
        raise InputError(NOT_THERE)
    swapped = Editing(job, shown).swapped(*_edit(order, _SWAP))
    return Reply.of_data(describing.result(job, swapped))


def swap(order: Order, watcher: Watcher) -> Reply:
    spots, season = _edit(order, _SWAP), _season_as_it_stands(order)
    said = edit(season, job_of(order), lambda editing: editing.swapped(*spots))
    return _changed(order, season, said)


def type_in(order: Order, watcher: Watcher) -> Reply:
    texts, season = dict(_edit(order, _TYPED)), _season_as_it_stands(order)
    said = edit(season, job_of(order), lambda editing: editing.typed_in(texts))
    return _changed(order, season, said)


def undo(order: Order, watcher: Watcher) -> Reply:
    return _changed(order, season := _season_as_it_stands(order), stepping.undo(season))


def redo(order: Order, watcher: Watcher) -> Reply:
    return _changed(order, season := _season_as_it_stands(order), stepping.redo(season))


def record(order: Order, watcher: Watcher) -> Reply:
    if not (job := job_of(order)).makes_teams:
        raise InputError("Only teams can be recorded.")
    return _changed(order, season := _season(order), recording.record(season, _flags(order), job))


def share(order: Order, watcher: Watcher) -> Reply:
    season = _season(order)
    parcel = _parcel(order, season)
    about = {
        "text": parcel.text,
        "pdfs": [name[0] for name in parcel.pdfs if not name[1:]],
        "warnings": list(map(for_the_page, parcel.findings.worded_warnings())),
    }
    return _changed(order, season, season.all_news, about)


def download(order: Order, watcher: Watcher) -> Reply:
    """One PDF by its name, or else everything."""
    parcel, stem = _parcel(order, _season(order)), safe_stem(_stem(order))
    name = (str(order.fields.get("pdf")),)
    parcel.findings = Findings()
    if name in parcel.pdfs:
        _, ending, data = next(files_of(replace(parcel, pdfs={name: parcel.pdfs[name]})))
        stem += f"-{name[0].lower()}"
    else:
        stem, ending, data = f"{stem}-share", ".zip", zipped(parcel)
    if unprintable := parcel.findings.worded_warnings():
        raise InputError(unprintable[0])
    return Reply.of_file(stem, ending, data)


TASKS = {
    task.__name__: task
    for task in (
        open_file,
        read,
        run,
        import_list,
        new_season,
        try_swap,
        swap,
        type_in,
        undo,
        redo,
        record,
        share,
        download,
    )
}


def refusal(error: TeamSorterError) -> Reply:
    findings = error.findings if isinstance(error, SheetError) else Findings()
    for line in [] if findings.problems else str(error).splitlines():
        findings.problem("", line)
    return Reply.of_data(describing.doubts(findings), HTTPStatus.UNPROCESSABLE_ENTITY)


def _flags(order: Order) -> dict[str, Any]:
    """Return the fields as flags. A field shows a whole list, so it replaces what is remembered."""
    lists = {
        name: ["", *text.splitlines()]
        for name in ADDING_UP
        if isinstance(text := order.fields.get(name), str)
    }
    return {**order.fields, **lists}


def _answers(order: Order) -> dict[str, Any]:
    return {name: order.fields.get(name) for name in ANSWERS}


def _season(order: Order) -> Season:
    job = job_of(order)
    earlier = _as_a_workbook(source_of(order.previous, job), order) if order.previous else None
    return uploaded_season(source_of(order.file, job), earlier, order.fields, is_a_newer_list=True)


def _as_a_workbook(earlier: Source, order: Order) -> Source | None:
    """Return the season so far. Before the first run that is just a list, which may be unsound."""
    if earlier.season is not None:
        return earlier
    with suppress(InputError):
        importing.import_list(season := season_from(earlier, None), _answers(order))
        return Source.of(saved(season)[0].to_bytes(), earlier.list_title)
    return None


def _season_as_it_stands(order: Order) -> Season:
    """Return the season without looking at the list beside it."""
    workbook = source_of(order.previous or order.file, job_of(order))
    return uploaded_season(workbook, None, {})


def _stem(order: Order) -> str:
    """Return what the season is called. A newer list does not rename it."""
    return without_endings((order.previous or order.file).name.stem)


def _parcel(order: Order, season: Season) -> Mailing:
    return parcels_of(season, [job_of(order)], _flags(order), _stem(order))[0]


def _edit(order: Order, shape: TypeAdapter[Any]) -> Any:
    try:
        return shape.validate_json(str(order.fields.get("edit")))
    except ValidationError:
        raise InputError(NOT_THERE) from None


def _changed(
    order: Order, season: Season, said: list[str], more: dict[str, Any] | None = None
) -> Reply:
    """Return what to say, and the workbook with its result if the season has changed."""
    data: dict[str, Any] = {**(more or {}), "said": list(map(for_the_page, said))}
    if not needs_saving(season):
        return Reply.of_data(data)
    season.memory.is_an_output = True
    package, warnings = saved(season)
    data["result"] = result = describing.shown_result(job_of(order), season)
    data["said"] = [
        own for own in (*data["said"], *warnings) if not result or own not in result["warnings"]
    ]
    data["steps"] = describing.steps(season)
    data["workbook"] = {
        "name": _lasting_name(order, season),
        "data": b64encode(package.to_bytes()).decode(),
        "stands_alone": not _needs_the_list(order, season),
    }
    data["renamed"] = describing.renamed(job_of(order), season)
    return Reply.of_data(data)


def _needs_the_list(order: Order, season: Season) -> bool:
    """Tell whether the browser is to keep its file beside the workbook, which lacks some of it.

    It is not, once Undo has taken back that file's import.
    """
    last = season.memory.register(job_of(order).input_title).last_list
    is_imported = last is not None and last.digest == digest_of(order.file.data)
    is_waiting = order.previous is not None and not is_imported and not season.steps.undone
    return (season.memory.is_a_copy and (is_imported or last is None)) or is_waiting


def _lasting_name(order: Order, season: Season) -> str:
    """One workbook holds every job's results, so it keeps the name that the first gave it."""
    so_far = (order.previous or order.file).name.stem
    first = next((own for own in JOBS if own.file_ending in so_far), job_of(order))
    return "".join(name_of(order.previous or order.file, first, season))
