"""Change a result by hand at a door that has no sheets to type on."""

from collections.abc import Mapping

from teamsorter_xl.core.errors import InputError
from teamsorter_xl.core.limits import MAX_NAME_LENGTH
from teamsorter_xl.jobs.job import AnyJob, Desk
from teamsorter_xl.jobs.publishing import OldResult, merged
from teamsorter_xl.reading.findings import Findings
from teamsorter_xl.report.copies import as_typed
from teamsorter_xl.report.ledger import Entry, check_format, shown_among
from teamsorter_xl.report.ownership import Shown
from teamsorter_xl.report.screen import Spot
from teamsorter_xl.report.tables import Table

_NOT_THERE = "That is no longer there to change. Reload the page, and try again."


class Editing:
    """Each change returns its warnings."""

    def __init__(self, job: AnyJob, desk: Desk) -> None:
        check_format(desk.book)
        self._job, self._desk, self._shown = job, desk, Shown(desk.book, job.results)
        if self._shown.record is None:
            raise InputError(f"This workbook has no {job.results.noun} to change.")
        self._record = self._shown.record
        self._view, self._table = (
            job.view_class.of(self._record),
            self._record.current(job.results.keys),
        )
        self._tiles = [t for shelf in self._view.screen(self._table).shelves for t in shelf.tiles]
        self._seats = [seat for tile in self._tiles for side in tile.sides for seat in side]

    def swap(self, one: Spot, other: Spot) -> list[str]:
        """It counts as a new result, so that Undo takes back just this."""
        offered = {own.spot for own in self._seats}
        offered |= {spot for tile in self._tiles for spot in (tile.spot, tile.opening)}
        if not {one, other} <= offered:
            raise InputError(_NOT_THERE)
        entries = merged([self._shown])
        table = self._view.swapped(self._table, one, other)
        return self._publish(table, [*entries, entries[-1]], len(entries))

    def type_in(self, texts: Mapping[Spot, str]) -> list[str]:
        boxes = [*(tile.box for tile in self._tiles), *(seat.box for seat in self._seats)]
        if not texts.keys() <= {box.spot for box in boxes if box}:
            raise InputError(_NOT_THERE)
        if any(len(text) > MAX_NAME_LENGTH for text in texts.values()):
            raise InputError(f"Type {MAX_NAME_LENGTH} characters at most.")
        table = self._table.with_cells(
            {spot: as_typed(text.strip()) if text.strip() else None for spot, text in texts.items()}
        )
        entries = self._shown.entries
        return self._publish(table, entries, shown_among(entries))

    def _publish(self, table: Table, entries: list[Entry], position: int) -> list[str]:
        results, findings = self._job.results, Findings()
        record = self._record.as_left(table, results.keys)
        self._desk.publish(
            OldResult(results, findings, self._job.view_class, entries, position, record), []
        )
        return findings.worded_warnings()
