"""From a result to the sheets of a workbook, which keeps the results before it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property
from typing import Protocol

from teamsorter_xl.core.wording import day_of_month
from teamsorter_xl.reading.cells.grid import Book, Grid
from teamsorter_xl.reading.findings import Findings
from teamsorter_xl.report.blocks import Venue, View
from teamsorter_xl.report.ledger import Entry, Ledger, latest
from teamsorter_xl.report.ownership import Holder, Shown
from teamsorter_xl.report.placing import Placement, Placing
from teamsorter_xl.report.questions import questions_sheet
from teamsorter_xl.report.record import Record
from teamsorter_xl.report.tables import Table
from teamsorter_xl.report.titles import QUESTIONS, Results


@dataclass(frozen=True)
class Earlier:
    """The workbook that holds a job's current result."""

    book: Book
    results: Results
    file_name: str = ""

    @cached_property
    def grid(self) -> Grid | None:
        """Its table as the organiser has left it. The title names the file, as a formula would."""
        grid = latest(self.book, self.results.roles[0])
        return (
            replace(grid, title=f"[{self.file_name}]{grid.title}")
            if grid and self.file_name
            else grid
        )

    @cached_property
    def record(self) -> Record | None:
        return Shown(self.book, self.results).record


class Report(Protocol):
    """Sheets that a desk is to write."""

    @property
    def findings(self) -> Findings: ...

    def place(self, holder: Holder, books: Sequence[Book], replaced: Book | None) -> Placement:
        """`books` hold the results to keep, the newest last. `replaced` is being written over."""


@dataclass
class NewResult:
    results: Results
    findings: Findings
    table: Table
    view: View
    seed: int
    flags: Mapping[str, str] = field(default_factory=dict)
    carried_on_from: Book | None = None
    replaces: Record | None = None
    """Known once it has been placed."""

    def place(self, holder: Holder, books: Sequence[Book], replaced: Book | None) -> Placement:
        results, findings = self.results, self.findings
        last = [self.carried_on_from] if self.carried_on_from not in (None, *books[-1:]) else []
        shown = {id(book): Shown(book, results) for book in (holder, *books, *last) if book}
        own, earlier = shown[id(holder)], [shown[id(book)] for book in (*books, *last)]
        placing = Placing(holder, own.ledger, findings)
        placing.reserve([*results.roles, QUESTIONS], own)
        said = {"warnings": findings.worded_warnings(), "notes": list(findings.notes)}
        view = self.view.model_copy(update=said)
        before = next((each.record for each in reversed(earlier) if each.record), None)
        record = Record(
            day=date.today().isoformat(),
            seed=self.seed,
            verdict=view.verdict,
            table=self.table,
            view=view.model_dump(mode="json", exclude_defaults=True),
            flags=dict(self.flags),
            added=view.carried(before.to_pass_on(results.keys), before) if before else {},
        )
        own.ledger.set_job(
            results.job, [*merged(earlier), Entry.of(results.job, record, is_shown=True)]
        )
        outgoing = shown.get(id(replaced))
        self.replaces = outgoing.record if outgoing and outgoing.stamp else None
        sheets = view.sheets(
            record.current(results.keys), Venue(placing.titles, holder.takes_formulas)
        )
        return placing.finished(
            [*sheets, questions_sheet(findings, shows_unused=holder.has_the_input)]
        )


@dataclass(frozen=True)
class OldResult:
    """One of `entries` is shown again."""

    results: Results
    findings: Findings
    view_class: type[View]
    entries: Sequence[Entry]
    position: int
    record: Record

    def place(self, holder: Holder, books: Sequence[Book], replaced: Book | None) -> Placement:
        results, own = self.results, Shown(holder, self.results)
        placing = Placing(holder, own.ledger, self.findings)
        placing.reserve(results.roles, own)
        entries = [entry._replace(is_shown=False) for entry in self.entries]
        entries[self.position] = Entry.of(results.job, self.record, is_shown=True)
        own.ledger.set_job(results.job, entries)
        venue = Venue(placing.titles, holder.takes_formulas)
        table = self.record.current(results.keys)
        return placing.finished(self.view_class.as_left(self.record).sheets(table, venue))


@dataclass(frozen=True)
class JustQuestions:
    findings: Findings

    def place(self, holder: Holder, books: Sequence[Book], replaced: Book | None) -> Placement:
        placing = Placing(holder, Ledger.of(holder), self.findings)
        placing.reserve([QUESTIONS])
        return placing.finished([questions_sheet(self.findings)])


def merged(books: Sequence[Shown]) -> list[Entry]:
    """Each once. One that was undone is kept, behind the one that was shown in its place."""
    entries: dict[str, Entry] = {}
    for shown in books:
        for entry in sorted(shown.entries, key=lambda entry: entry.is_shown):
            entries.pop(entry.packed, None)
            entries[entry.packed] = entry._replace(is_shown=False)
    return list(entries.values())


def described(results: Results, record: Record) -> str:
    """Such as `the teams of 3 Oct (seed 12)`."""
    day = record.day and f" of {day_of_month(date.fromisoformat(record.day))}"
    about = [f"seed {record.seed}"] * (record.seed is not None) + ["with your changes"] * bool(
        record.left and record.view
    )
    return f"the {results.noun}{day}" + f" ({', '.join(about)})" * bool(about)
