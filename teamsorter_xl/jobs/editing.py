"""Change a result by hand at a door that has no sheets to type on."""

from collections.abc import Callable, Mapping

from teamsorter_xl.core.errors import InputError
from teamsorter_xl.core.limits import MAX_NAME_LENGTH
from teamsorter_xl.jobs.job import AnyJob, Desk
from teamsorter_xl.jobs.publishing import OldResult, merged
from teamsorter_xl.reading.findings import Findings
from teamsorter_xl.report.copies import as_typed
from teamsorter_xl.report.ledger import check_format
from teamsorter_xl.report.ownership import Shown
from teamsorter_xl.report.record import Record
from teamsorter_xl.report.screen import Spot

NOT_THERE = "That is no longer there to change. Reload the page, and try again."


class Editing:
    """The result with a change that its screen offers."""

    def __init__(self, job: AnyJob, record: Record) -> None:
        self._record, self._keys = record, job.results.keys
        self._view, self._table = job.view_class.of(record), record.current(self._keys)
        self._tiles = [t for shelf in self._view.screen(self._table).shelves for t in shelf.tiles]
        self._seats = [seat for tile in self._tiles for side in tile.sides for seat in side]

    def swapped(self, one: Spot, other: Spot) -> Record:
        offered = {seat.spot for seat in self._seats}
        offered |= {seat.spot for tile in self._tiles for seat in tile.substitutes}
        offered |= {spot for tile in self._tiles for spot in (tile.spot, tile.opening)}
        if not {one, other} <= offered:
            raise InputError(NOT_THERE)
        return self._record.as_left(self._view.swapped(self._table, one, other), self._keys)

    def typed_in(self, texts: Mapping[Spot, str]) -> Record:
        boxes = [*(tile.box for tile in self._tiles), *(seat.box for seat in self._seats)]
        if not texts.keys() <= {box.spot for box in boxes if box}:
            raise InputError(NOT_THERE)
        if any(len(text) > MAX_NAME_LENGTH for text in texts.values()):
            raise InputError(f"Type {MAX_NAME_LENGTH} characters at most.")
        table = self._table.with_cells(
            {spot: as_typed(text.strip()) if text.strip() else None for spot, text in texts.items()}
        )
        return self._record.as_left(table, self._keys)


def edit(job: AnyJob, desk: Desk, change: Callable[[Editing], Record]) -> list[str]:
    """Returns its warnings. It counts as a new result, so that Undo takes back just this."""
    check_format(desk.book)
    shown, findings = Shown(desk.book, job.results), Findings()
    if shown.record is None:
        raise InputError(NOT_THERE)
    record, entries = change(Editing(job, shown.record)), merged([shown])
    undone, keys = job.view_class.brought_back(shown.record, record), job.results.keys
    if undone.current(keys) != record.current(keys):  # a score outlasts Undo, and is no step
        entries.append(entries[-1])
    desk.publish(
        OldResult(job.results, findings, job.view_class, entries, len(entries) - 1, record), []
    )
    return findings.worded_warnings()
