"""What a job has to say of its result, as data that can be kept and drawn again."""

from abc import abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, Field

from teamsorter_xl.core.limits import MAX_EXACT_NUMBER
from teamsorter_xl.report.model import Sheet
from teamsorter_xl.report.record import Added, Record
from teamsorter_xl.report.screen import Panel, Screen, Spot, in_format
from teamsorter_xl.report.tables import ResultTable

Figure = str | int | float | None
Rename = Callable[[str], str]
OUT_OF_DATE = "This is out of date."


class Data(BaseModel):
    """Workbooks keep these. A field that is added needs a default."""

    model_config = ConfigDict(frozen=True, defer_build=True)


class Fact(Data):
    label: str
    value: Figure
    meaning: str
    format: str = "#,##0"


class FigureTable(Data):
    """A label and figures in each row."""

    headers: list[str]
    rows: list[list[Figure]]
    formats: list[str]
    """For each column of figures, or `by_row` for each row."""
    by_row: bool = False

    def texts(self) -> list[list[str]]:
        """With the headers first."""
        texts = [self.headers]
        for index, (label, *figures) in enumerate(self.rows):
            formats = [self.formats[index]] * len(figures) if self.by_row else self.formats
            texts.append([in_format(label), *map(in_format, figures, formats)])
        return texts


class Section(Data):
    heading: str
    lines: list[str] = []
    facts: list[Fact] = []
    figures: FigureTable | None = None

    def as_a_panel(self) -> Panel:
        facts = (f"{f.label}: {in_format(f.value, f.format)}. {f.meaning}" for f in self.facts)
        rows = self.figures.texts() if self.figures else []
        return Panel(self.heading, [*self.lines, *map(str.strip, facts)], rows)


@dataclass(frozen=True)
class Destination:
    """Where the sheets are going."""

    titles: Mapping[str, str]
    """By role."""
    takes_formulas: bool


class View(Data):
    verdict: str
    detail: str = ""
    is_good: bool = False
    changes: list[str] | None = None
    """Since the result that it carries on from, if there is one."""
    sections: list[Section] = []
    settings: list[str] = []
    warnings: list[str] = []
    notes: list[str] = []
    summary: str = Field(default="", exclude=True)
    """What the command prints, if that is not the result's own summary. It is not kept."""

    @classmethod
    def from_table(cls, record: Record) -> Self:
        """Return a view of a result that is known just by its sheet."""
        return cls(verdict=record.verdict)

    @abstractmethod
    def sheets(self, table: ResultTable, venue: Destination) -> list[Sheet]:
        """Under their usual titles. `table` is the first, with any edits."""

    def screen(self, table: ResultTable) -> Screen:
        """The same without the sections. A view that has no cards shows its table."""
        rows = zip(*map(table.texts, table.headers), strict=True)
        panel = Panel("The result", rows=[table.headers, *rows])
        return Screen(self.verdict, self.detail, self.is_good, [], "", panels=[panel])

    def swapped(self, table: ResultTable, one: Spot, other: Spot) -> ResultTable:
        """Both are on its screen. It raises `InputError` for a swap that makes no sense."""
        first, second = (table.rows[row][column] for row, column in (one, other))
        return table.with_cells({one: second, other: first})

    def judging(self, as_made: ResultTable, table: ResultTable) -> Self:
        """With a verdict on `table`, where that is not what the verdict was about."""
        return self

    def carried(self, added: Added, earlier: Record) -> Added:
        """The organiser's own cells, under the keys that their rows have now."""
        return added

    def renamed(self, player: Rename, team: Rename) -> Self:
        """Return the view with each player and team under the name that these give them."""
        return self

    def out_of_date(self, why: str) -> Self:
        """Return the view with a warning in place of its verdict. With no reason, it stays."""
        if not why:
            return self
        stale = self.amber(OUT_OF_DATE, f"When it was made: {self.verdict}")
        return stale.model_copy(update={"warnings": [why, *self.warnings]})

    @property
    def why_outdated(self) -> str:
        return self.warnings[0] if self.verdict == OUT_OF_DATE else ""

    def as_data(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_defaults=True)

    @classmethod
    def as_left(cls, record: Record) -> Self:
        view = cls.of(record)
        return view.judging(record.table, record.left) if record.left and record.view else view

    def amber(self, verdict: str, detail: str) -> Self:
        return self.model_copy(update={"verdict": verdict, "detail": detail, "is_good": False})

    @classmethod
    def of(cls, record: Record) -> Self:
        return cls.from_table(record) if record.view is None else cls.model_validate(record.view)


def fact(label: str, value: Figure, meaning: str, number_format: str = "#,##0") -> Fact:
    if isinstance(value, bool):
        value = "Yes" if value else "No"
    elif isinstance(value, int) and value > MAX_EXACT_NUMBER:
        value, meaning = format(Decimal(value), "f"), ""
    return Fact(label=label, value=value, meaning=meaning, format=number_format)


def run_facts(seed: int | None, timed_out: bool = False) -> list[Fact]:
    repeat = fact("Seed", seed, "Give this seed again to get the same result.", "0")
    cut = fact("Cut short", True, "The search was stopped, or ran into the time limit.")
    return [repeat] * (seed is not None) + [cut] * timed_out
