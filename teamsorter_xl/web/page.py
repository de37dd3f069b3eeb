"""The page's tasks. The browser holds the files, and sends them with each."""

from base64 import b64encode
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from http import HTTPStatus
from typing import Any

from pydantic import TypeAdapter, ValidationError

from teamsorter_xl.core.budget import Watcher
from teamsorter_xl.core.errors import InputError, TeamSorterError
from teamsorter_xl.core.wording import quoted
from teamsorter_xl.files.opening import known_suffix
from teamsorter_xl.files.saving import safe_stem
from teamsorter_xl.files.share.contents import files_of, zipped
from teamsorter_xl.files.uploads import UploadDesk
from teamsorter_xl.files.xlsx.book import XlsxBook
from teamsorter_xl.jobs.catalogue import JOBS
from teamsorter_xl.jobs.check import jobs_for
from teamsorter_xl.jobs.editing import NOT_THERE, Editing, edit
from teamsorter_xl.jobs.job import AnyJob
from teamsorter_xl.jobs.recording import record as record_teams
from teamsorter_xl.jobs.sharing.parcels import parcel_of
from teamsorter_xl.jobs.undo import REDO, UNDO, last_job, step
from teamsorter_xl.reading.findings import Findings, SheetError
from teamsorter_xl.reading.settings.advice import for_the_page
from teamsorter_xl.report.documents import Parcel
from teamsorter_xl.report.ledger import Entry, Ledger
from teamsorter_xl.report.ownership import Shown
from teamsorter_xl.report.screen import Spot
from teamsorter_xl.web import describing
from teamsorter_xl.web.messages import Order, Reply
from teamsorter_xl.web.running import desk_of, job_of, name_of, run_within_the_limit, stem_of

_SWAP, _TYPED = TypeAdapter(tuple[Spot, Spot]), TypeAdapter(list[tuple[Spot, str]])


def open_file(order: Order, watcher: Watcher) -> Reply:
    """Which job a new file is for, and the settings that it was last used with."""
    known_suffix(order.file.name)
    book = desk_of(order, job_of(order)).book
    ledger = Ledger.of(book)
    has_results = any(ledger.stamp(own.results.roles[0]) for own in JOBS)
    job = last_job(book) if ledger.entries else jobs_for(book, {})[0]
    return Reply.of_data(
        {"job": job.name, "has_results": has_results, **describing.last_time(book)}
    )


def read(order: Order, watcher: Watcher) -> Reply:
    desk = desk_of(order, job := job_of(order))
    return Reply.of_data(
        {
            "reading": describing.reading(job, desk, order.fields),
            "result": describing.shown_result(job, desk.of_the_result().book),
        }
    )


def run(order: Order, watcher: Watcher) -> Reply:
    desk = desk_of(order, job := job_of(order))
    before = Shown(desk.of_the_result().book, job.results).record
    done = run_within_the_limit(order, job, desk, job.flags_among(order.fields), watcher)
    drops_changes = before is not None and before.was_changed and done.changes is None
    return _changed(
        order, desk, desk.stands_alone, [*done.warnings, *[done.replaced] * drops_changes]
    )


def restart(order: Order, watcher: Watcher) -> Reply:
    desk, title = desk_of(order, job := job_of(order)).with_the_result_set_aside()
    done = run_within_the_limit(order, job, desk, job.flags_among(order.fields), watcher)
    kept = [f"The workbook keeps the last {job.results.noun} on the sheet {quoted(title)}."]
    return _changed(order, desk, desk.stands_alone, [*done.warnings, *kept * bool(title)])


def try_swap(order: Order, watcher: Watcher) -> Reply:
    """Its file is just a result's record. That shows the effect far sooner than saving does."""
    job = job_of(order)
    if (shown := Entry(job.name, order.file.data.decode("ascii", "replace")).record()) is None:
        raise InputError(NOT_THERE)
    swapped = Editing(job, shown).swapped(*_edit(order, _SWAP))
    return Reply.of_data(describing.result(job, swapped) | {"can_undo": True, "can_redo": False})


def swap(order: Order, watcher: Watcher) -> Reply:
    spots = _edit(order, _SWAP)
    return _change(order, partial(edit, change=lambda editing: editing.swapped(*spots)))


def type_in(order: Order, watcher: Watcher) -> Reply:
    texts = dict(_edit(order, _TYPED))
    return _change(order, partial(edit, change=lambda editing: editing.typed_in(texts)))


def undo(order: Order, watcher: Watcher) -> Reply:
    return _change(order, partial(step, direction=UNDO))


def redo(order: Order, watcher: Watcher) -> Reply:
    return _change(order, partial(step, direction=REDO))


def record(order: Order, watcher: Watcher) -> Reply:
    if not job_of(order).makes_teams:
        raise InputError("Only teams can be recorded.")
    flags = {"answer": order.fields.get("answer")}
    return _change(order, partial(record_teams, flags=flags))


def share(order: Order, watcher: Watcher) -> Reply:
    parcel = _parcel(order)
    return Reply.of_data(
        {
            "text": parcel.text,
            "pdfs": [name[0] for name in parcel.pdfs if not name[1:]],
            "warnings": list(map(for_the_page, parcel.findings.worded_warnings())),
        }
    )


def download(order: Order, watcher: Watcher) -> Reply:
    """One PDF by its name, or else everything."""
    parcel, stem = _parcel(order), safe_stem(stem_of(order))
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
        restart,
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


def _parcel(order: Order) -> Parcel:
    job = job_of(order)
    return parcel_of(job, desk_of(order, job), job.flags_among(order.fields), stem_of(order))


def _edit(order: Order, shape: TypeAdapter[Any]) -> Any:
    try:
        return shape.validate_json(str(order.fields.get("edit")))
    except ValidationError:
        raise InputError(NOT_THERE) from None


def _change(order: Order, change: Callable[[AnyJob, UploadDesk], list[str]]) -> Reply:
    """Of the result, in whichever of the two files has it."""
    whole = desk_of(order, job := job_of(order))
    desk = whole.of_the_result()
    said = change(job, desk)
    return _changed(order, desk, desk.stands_alone and desk.book is whole.book, said)


def _changed(order: Order, desk: UploadDesk, stands_alone: bool, said: list[str]) -> Reply:
    job, book = job_of(order), desk.published
    data: dict[str, Any] = {"said": list(map(for_the_page, said))}
    if book:
        data["result"] = result = describing.shown_result(job, book)
        data["said"] = [own for own in data["said"] if not result or own not in result["warnings"]]
        data["workbook"] = {
            "name": _lasting_name(order, job, book),
            "data": b64encode(book.data).decode(),
            "stands_alone": stands_alone,
        }
    return Reply.of_data(data)


def _lasting_name(order: Order, job: AnyJob, book: XlsxBook) -> str:
    """One workbook holds every job's results, so it keeps the name that the first gave it."""
    so_far = (order.previous or order.file).name.stem
    first = next((own for own in JOBS if own.file_ending in so_far), job)
    return "".join(name_of(order, first, book))
